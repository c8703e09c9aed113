//! The first screen.

use ratatui::{
    layout::{Constraint, Layout, Rect, Size},
    style::Color,
};

use super::{
    daily::{self, DailyScreen},
    levels::Levels,
    scores::Scores,
};
use crate::{
    cabinet::{Cabinet, Daily, Level},
    games::catalogue,
    leaderboards::Ladder,
    matches::Pace,
    referee::Save,
    screens::{
        account::{ProfileScreen, SettingsScreen},
        chrome::Chrome,
        help::Help,
        leaderboard,
        people::{
            Together,
            watch::{self, LiveGames},
        },
        requests::AccountEffect,
        screen::{Context, Effect, Screen},
    },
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
    latest_save: Option<Save>,
}

enum LobbyItem {
    Continue(Box<Level>),
    Cabinet(&'static dyn Cabinet),
    Daily(Daily),
    Race,
    Coop,
    Watch,
    Scores,
    Profile,
    Settings,
    Help,
}

fn lobby_items(cx: &Context) -> Vec<LobbyItem> {
    let saved = cx.visitor.profile.saves.first().and_then(|save| catalogue::level(&save.level));
    let cabinets = catalogue::CABINETS.iter().map(|&cabinet| LobbyItem::Cabinet(cabinet));
    let dailies = catalogue::dailies_on(catalogue::today()).map(LobbyItem::Daily);
    let rest = [
        LobbyItem::Race,
        LobbyItem::Coop,
        LobbyItem::Watch,
        LobbyItem::Scores,
        LobbyItem::Profile,
        LobbyItem::Settings,
        LobbyItem::Help,
    ];
    saved
        .map(|level| LobbyItem::Continue(level.into()))
        .into_iter()
        .chain(cabinets)
        .chain(dailies)
        .chain(rest)
        .collect()
}

/// The cabinet's level that the player has played most; for a newcomer, the one it offers first.
fn favourite(cabinet: &'static dyn Cabinet, cx: &Context) -> Option<Level> {
    let own = || catalogue::levels_of(cabinet.label()).filter(|level| level.room.is_none());
    let played =
        |level: &'static Level| Some((cx.visitor.profile.levels.get(&level.id)?.games, level));
    let most_played = own().filter_map(played).max_by_key(|(games, _)| *games);
    (most_played.map(|(_, level)| level.clone()))
        .or_else(|| cabinet.picker()?.highlighted(cx.settings()))
        .or_else(|| own().next().cloned())
}

/// What choosing a cabinet leads to.
pub fn open_cabinet(cabinet: &'static dyn Cabinet, cx: &Context) -> Option<Effect> {
    match cabinet.picker() {
        Some(picker) => Some(Effect::Open(Box::new(Levels::new(cabinet, picker)))),
        None => favourite(cabinet, cx).map(Effect::Start),
    }
}

impl LobbyItem {
    fn item(&self, cx: &Context) -> Item {
        match self {
            Self::Continue(level) => {
                let clock = cx.visitor.profile.saves.first().map(|save| format::clock(save.clock));
                let name = level.title.split(" · ").next().unwrap_or_default();
                Item::new("Continue", format!("{name}, {} in", clock.unwrap_or_default()))
            }
            Self::Cabinet(cabinet) if cabinet.picker().is_some() => {
                Item::new(cabinet.label().name, "choose a level")
            }
            Self::Cabinet(cabinet)
                if let Some(level) = catalogue::level_for_two(cabinet.label()) =>
            {
                let waiting = cx
                    .matches
                    .iter()
                    .filter(|(open, seat)| open.level == level.id && open.awaits(*seat));
                let detail = match waiting.count() {
                    0 => "the bot or a person".into(),
                    1 => "1 match waits".into(),
                    count => format!("{count} matches wait"),
                };
                Item::new(cabinet.label().name, detail)
            }
            Self::Cabinet(cabinet) => {
                let standing = favourite(*cabinet, cx).map(|level| cx.standing(&level));
                Item::new(cabinet.label().name, standing.unwrap_or_default())
            }
            Self::Daily(daily) => {
                let is_first = catalogue::dailies_on(daily.day).next() == Some(*daily);
                let cabinet = catalogue::level(&daily.id())
                    .filter(|_| !is_first)
                    .map(|level| level.cabinet.name);
                let label = format!("Daily {}", cabinet.unwrap_or_default());
                Item::new(label.trim_end(), daily::standing(*daily, &cx.visitor.profile))
                    .under(is_first.then_some(""))
            }
            Self::Race => Item::new("Race", format!("{} waiting", cx.crowd.racers_waiting)),
            Self::Coop => Item::new("Co-op", format::plural(cx.crowd.open_boards, "open board")),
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
        match lobby_items(cx).into_iter().nth(self.menu.selected) {
            Some(LobbyItem::Continue(level)) if !level.leaderboards.is_empty() => Some(*level),
            Some(LobbyItem::Cabinet(cabinet)) => favourite(cabinet, cx),
            Some(LobbyItem::Daily(daily)) => catalogue::level(&daily.id()),
            Some(LobbyItem::Race) => {
                catalogue::LEVELS.iter().find(|level| level.is_race()).cloned()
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
        let mut lobby_items = lobby_items(cx);
        let chosen = self.menu.input(input, cx.settings(), lobby_items.len());
        match (
            chosen.map(|index| lobby_items.swap_remove(index)),
            cx.action(input, &[LEAVE, keys::HELP]),
        ) {
            (Some(LobbyItem::Continue(level)), _) => cx.ask(Effect::Start(*level)),
            (Some(LobbyItem::Cabinet(cabinet)), _) => cx.effects.extend(open_cabinet(cabinet, cx)),
            (Some(LobbyItem::Daily(daily)), _) => cx.open(DailyScreen::new(daily)),
            (Some(LobbyItem::Race), _) => cx.open(Together::new(Level::is_race)),
            (Some(LobbyItem::Coop), _) => cx.open(Together::new(Level::is_coop)),
            (Some(LobbyItem::Watch), _) => cx.open(LiveGames::default()),
            (Some(LobbyItem::Scores), _) => cx.open(Scores::new(self.featured(cx).as_ref())),
            (Some(LobbyItem::Profile), _) => {
                cx.open(ProfileScreen::default());
                cx.ask_account(AccountEffect::WholeProfile);
                cx.ask_account(AccountEffect::History(None));
            }
            (Some(LobbyItem::Settings), _) => cx.open(SettingsScreen::default()),
            (Some(LobbyItem::Help), _) | (_, Some(keys::HELP)) => cx.open(Help::new(None)),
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

        let lobby_items = lobby_items(cx);
        let items: Vec<Item> = lobby_items.iter().map(|lobby_item| lobby_item.item(cx)).collect();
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
        Chrome::new("", hints).noting(waiting_match(cx).or(note.cloned()).unwrap_or_default())
    }

    fn wants_matches(&self) -> bool {
        true
    }

    fn wants_crowd(&self) -> bool {
        true
    }

    fn wants_scores(&self, cx: &Context) -> Option<(Ladder, usize)> {
        leaderboard::records_of(&self.featured(cx)?)
    }
}

/// A line about a person who is waiting for the player's move, one on a live clock first.
fn waiting_match(cx: &Context) -> Option<String> {
    let waiting =
        cx.matches.iter().filter(|(open, seat)| open.awaits(*seat) && open.bot().is_none());
    let (open, seat) = waiting.min_by_key(|(open, _)| open.pace == Pace::Correspondence)?;
    let other = &open.side(seat.other()).name;
    let game = catalogue::title(&open.level);
    Some(match open.pace {
        Pace::Live(_) => format!("Your clock is running against {other} at {game}."),
        _ if open.challenger() == Some(seat.other()) => {
            format!("{other} challenges you to {game}.")
        }
        _ => format!("It is your move against {other} at {game}."),
    })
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
