//! The first screen.

use ratatui::{
    layout::{Constraint, Layout, Rect, Size},
    style::Color,
};

use super::{
    Chrome, Context, Effect, Screen,
    daily::{self, Daily},
    help::Help,
    leaderboard,
    levels::Levels,
    profile::ProfileScreen,
    scores::Scores,
    settings::SettingsScreen,
    together::Together,
    watch::{self, LiveGames},
};
use crate::{
    games::{Cabinet, Level, LevelId, Mode, catalogue},
    store::Ladder,
    term::Key,
    ui::{Action, Canvas, Input, Item, Menu, centred, format, inset, keys, row},
};

const LEAVE: Action = Action::new("leave", "Leave", &[Key::Char('q')]);

const LOGO_TEXT: &str = "ARCADE";
const LOGO: [[&str; 2]; 6] = [
    ["▄▀█", "█▀█"],
    ["█▀█", "█▀▄"],
    ["█▀▀", "█▄▄"],
    ["▄▀█", "█▀█"],
    ["█▀▄", "█▄▀"],
    ["█▀▀", "██▄"],
];

#[derive(Default)]
pub struct Lobby {
    menu: Menu,
    /// The latest save on show. A new one draws the selection to itself.
    latest_save: Option<crate::play::Save>,
}

enum Door {
    Continue(Level),
    Cabinet(&'static dyn Cabinet),
    Daily,
    Together(Mode),
    Watch,
    Scores,
    Profile,
    Settings,
    Help,
}

fn doors(cx: &Context) -> Vec<Door> {
    let saved = cx.visitor.profile.saves.first().and_then(|save| catalogue::level(&save.level));
    let cabinets = catalogue::CABINETS.iter().map(|&cabinet| Door::Cabinet(cabinet));
    let rest = [
        Door::Daily,
        Door::Together(Mode::Race),
        Door::Together(Mode::Coop),
        Door::Watch,
        Door::Scores,
        Door::Profile,
        Door::Settings,
        Door::Help,
    ];
    saved.map(Door::Continue).into_iter().chain(cabinets).chain(rest).collect()
}

/// The cabinet's level that the player has played most; for a newcomer, the one it offers first.
fn favourite(cabinet: &'static dyn Cabinet, cx: &Context) -> Option<Level> {
    let own = || {
        catalogue::LEVELS
            .iter()
            .filter(|level| level.cabinet.name() == cabinet.name() && level.mode == Mode::Solo)
    };
    let played =
        |level: &'static Level| Some((cx.visitor.profile.levels.get(&level.id)?.games, level));
    let most_played = own().filter_map(played).max_by_key(|(games, _)| *games);
    (most_played.map(|(_, level)| level.clone()))
        .or_else(|| cabinet.picker()?.highlighted(cx.settings()))
        .or_else(|| own().next().cloned())
}

impl Door {
    fn item(&self, cx: &Context) -> Item {
        match self {
            Self::Continue(level) => {
                let clock = cx.visitor.profile.saves.first().map(|save| format::clock(save.clock));
                let name = level.title.split(" · ").next().unwrap_or_default();
                Item::new("Continue", format!("{name}, {} in", clock.unwrap_or_default()))
            }
            Self::Cabinet(cabinet) if cabinet.picker().is_some() => {
                Item::new(cabinet.name(), "choose a level")
            }
            Self::Cabinet(cabinet) => {
                let standing = favourite(*cabinet, cx).map(|level| cx.standing(&level));
                Item::new(cabinet.name(), standing.unwrap_or_default())
            }
            Self::Daily => Item::new("Daily", daily::standing(&cx.visitor.profile)).under(Some("")),
            Self::Together(Mode::Race) => {
                Item::new("Race", format!("{} waiting", cx.crowd.racers_waiting))
            }
            Self::Together(_) => {
                Item::new("Co-op", format::plural(cx.crowd.open_boards, "open board"))
            }
            Self::Watch => Item::new("Watch", format::plural(cx.crowd.live_games, "live game")),
            Self::Scores => Item::new("Scores", "").under(Some("")),
            Self::Profile => Item::new("Profile", "history, name, sign-in"),
            Self::Settings => Item::new("Settings", "theme, keys, sound"),
            Self::Help => Item::new("Help", "how to play"),
        }
    }
}

impl Lobby {
    /// The level whose leaderboard is on show.
    fn featured(&self, cx: &Context) -> Option<Level> {
        match doors(cx).into_iter().nth(self.menu.selected) {
            Some(Door::Continue(level)) if !level.boards.is_empty() => Some(level),
            Some(Door::Cabinet(cabinet)) => favourite(cabinet, cx),
            Some(Door::Daily) => catalogue::level(&LevelId::daily(catalogue::today())),
            Some(Door::Together(Mode::Race)) => {
                catalogue::LEVELS.iter().find(|level| level.mode == Mode::Race).cloned()
            }
            _ => favourite(*catalogue::CABINETS.first()?, cx),
        }
    }

    fn follow_saves(&mut self, cx: &Context) {
        let latest = cx.visitor.profile.saves.first();
        if self.latest_save.as_ref() != latest {
            let shift = isize::from(latest.is_none()) - isize::from(self.latest_save.is_none());
            let kept = self.menu.selected.saturating_add_signed(-shift);
            self.menu.selected = if latest.is_some() { 0 } else { kept };
            self.latest_save = latest.cloned();
        }
    }
}

impl Screen for Lobby {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        self.follow_saves(cx);
        let mut doors = doors(cx);
        let chosen = self.menu.input(input, cx.settings(), doors.len());
        match (chosen.map(|index| doors.swap_remove(index)), cx.action(input, &[LEAVE, keys::HELP]))
        {
            (Some(Door::Continue(level)), _) => cx.ask(Effect::Start(level)),
            (Some(Door::Cabinet(cabinet)), _) => match cabinet.picker() {
                Some(picker) => cx.open(Levels::new(cabinet, picker)),
                None => cx.effects.extend(favourite(cabinet, cx).map(Effect::Start)),
            },
            (Some(Door::Daily), _) => cx.open(Daily::new(catalogue::today())),
            (Some(Door::Together(mode)), _) => cx.open(Together::new(mode)),
            (Some(Door::Watch), _) => cx.open(LiveGames::default()),
            (Some(Door::Scores), _) => cx.open(Scores::new(self.featured(cx).as_ref())),
            (Some(Door::Profile), _) => {
                cx.open(ProfileScreen::default());
                cx.ask(Effect::WholeProfile);
                cx.ask(Effect::History(None));
            }
            (Some(Door::Settings), _) => cx.open(SettingsScreen::default()),
            (Some(Door::Help), _) | (_, Some(keys::HELP)) => cx.open(Help::new(None)),
            (_, Some(LEAVE)) => cx.ask(Effect::Quit),
            _ => {}
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        self.follow_saves(cx);
        let page = centred(body, Size::new(100, 28));
        let logo_rows = Constraint::Length(if page.height >= 17 { 4 } else { 0 });
        let [logo, rest] = Layout::vertical([logo_rows, Constraint::Fill(1)]).areas(page);
        draw_logo(canvas, inset(logo, 0, 1), &cx.venue.title);

        let doors = doors(cx);
        let items: Vec<Item> = doors.iter().map(|door| door.item(cx)).collect();
        let (left, right) = leaderboard::split(rest);
        let inside = canvas.panel(left, "Play");
        self.menu.draw(canvas, inside, &items);
        let [records, live] =
            Layout::vertical([Constraint::Fill(3), Constraint::Fill(2)]).areas(right);
        if let Some(level) = self.featured(cx) {
            leaderboard::draw_records(canvas, records, &level, cx);
        }
        let live = inset(canvas.panel(live, "Live now"), 1, 0);
        if cx.crowd.games.is_empty() {
            canvas.text(live, "Nobody else is playing.", canvas.theme.dim);
        }
        for (place, game) in live.rows().zip(&cx.crowd.games) {
            watch::draw_activity(canvas, place, game, None);
        }

        let hints = [
            (keys::UP, ""),
            (keys::DOWN, "choose"),
            (keys::SELECT, "open"),
            (keys::HELP, "help"),
            (LEAVE, "leave"),
        ];
        let welcome = (!cx.visitor.profile.has_played()).then_some(&cx.venue.greeting);
        let note = cx.crowd.feed.as_ref().or(welcome).filter(|_| cx.way_back().is_none());
        Chrome::new("", hints).noting(note.cloned().unwrap_or_default())
    }

    fn wants_crowd(&self) -> bool {
        true
    }

    fn wants_scores(&self, cx: &Context) -> Option<(Ladder, usize)> {
        leaderboard::records_of(&self.featured(cx)?)
    }
}

fn draw_logo(canvas: &mut Canvas, area: Rect, title: &str) {
    if !canvas.has_blocks || title != LOGO_TEXT {
        let spaced: String = title.chars().flat_map(|letter| [' ', letter]).collect();
        canvas.centre(area, &format!("{spaced} "), canvas.theme.selected);
        return;
    }
    let theme = canvas.theme;
    let colours: [Color; 6] = [2, 4, 1, 5, 0, 3].map(|ink| theme.inks[ink]);
    let place = centred(area, Size::new(4 * LOGO.len() as u16 - 1, 2));
    for line in 0..2 {
        let mut rest = row(place, line);
        for (letter, colour) in LOGO.iter().zip(colours) {
            rest = canvas.text(rest, &format!("{} ", letter[usize::from(line)]), colour);
        }
    }
}
