//! The ways into a race, a co-op board or a party.

use ratatui::{
    layout::{Alignment, Constraint, Layout, Rect, Size},
    style::Style,
};

use super::code_field::CodeField;
use super::open_rooms;
use crate::{
    cabinet::Level,
    games::catalogue,
    leaderboards::Ladder,
    rooms::{Entrance, MOST_MEMBERS, USUAL_BOT_PACE, bot_paces},
    screens::{
        art,
        avatar::Avatar,
        chrome::Chrome,
        leaderboard,
        screen::{Context, Effect, Screen},
        sign,
    },
    term::Hue,
    ui::{Artwork, Canvas, Card, Input, Item, Menu, below, centred, inset, keys, kit, row, top},
};

const EXPLANATION_ROWS: u16 = 3;

pub struct Together {
    purpose: Purpose,
    levels: Vec<&'static Level>,
    level: usize,
    pace: usize,
    code: CodeField,
    menu: Menu,
}

/// What its levels have in common.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Race,
    Coop,
    Party,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    QuickMatch,
    Bot,
    NewRoom,
    PublicRoom,
    Join,
    Level,
    /// Which of the open rooms.
    Listed(usize),
}

impl Purpose {
    fn sign(self) -> (&'static str, Artwork) {
        match self {
            Self::Race => ("Race", art::RACE),
            Self::Coop => ("Co-op", art::COOP),
            Self::Party => ("Party", art::PARTY),
        }
    }
}

impl Together {
    /// For the levels that `is_wanted` picks, of any cabinet.
    pub fn new(is_wanted: fn(&Level) -> bool) -> Self {
        let levels: Vec<&Level> =
            catalogue::LEVELS.iter().filter(|level| is_wanted(level)).collect();
        // Races and co-op boards open on their second level, the first game's middle one.
        let (purpose, level) = if levels.iter().all(|level| level.is_race()) {
            (Purpose::Race, 1)
        } else if levels.iter().all(|level| level.is_coop()) {
            (Purpose::Coop, 1)
        } else {
            (Purpose::Party, 0)
        };
        let code = CodeField::new();
        let level = level.min(levels.len() - 1);
        Self { purpose, level, levels, pace: USUAL_BOT_PACE, code, menu: Menu::default() }
    }

    fn level(&self) -> &'static Level {
        self.levels[self.level]
    }

    fn turn_level(&mut self, step: i32) {
        self.level = Menu::turn(self.level, self.levels.len(), step);
        self.pace = self.pace.min(bot_paces(self.level()).len() - 1);
    }

    /// The open rooms come last, so that the rest stay in place while those come and go.
    fn ways(&self, cx: &Context) -> Vec<Way> {
        let mut ways = Vec::new();
        if self.purpose == Purpose::Race {
            ways.extend([Way::QuickMatch, Way::Bot]);
        }
        ways.extend([Way::NewRoom, Way::PublicRoom, Way::Join, Way::Level]);
        ways.extend((0..open_rooms::listed(cx).len()).map(Way::Listed));
        ways
    }

    fn selected(&self, cx: &Context) -> Way {
        let ways = self.ways(cx);
        ways[self.menu.selected.min(ways.len() - 1)]
    }

    fn item(&self, way: Way, cx: &Context) -> Item {
        let level = self.level();
        match way {
            Way::QuickMatch => {
                let waiting = cx.crowd.waiting_for(&level.id);
                Item::new("Quick match", format!("rated, {waiting} waiting"))
                    .under(Some("Right now"))
            }
            Way::Bot => Item::adjustable("Race the bot", bot_paces(level)[self.pace].name),
            Way::NewRoom => Item::new("New room", "invite by code").under(Some("With friends")),
            Way::PublicRoom => Item::new("Public room", "listed for all"),
            Way::Join => Item::new("Join with a code", self.code.shown()),
            Way::Level => {
                let details = level.details().unwrap_or("for two");
                Item::adjustable(level.kind_name(), details).under(Some("Game"))
            }
            Way::Listed(index) => {
                let room = open_rooms::listed(cx)[index];
                Item::new(room.game(), format!("● {}", room.members))
                    .under((index == 0).then_some("Open rooms"))
            }
        }
    }

    fn explain(&self, way: Way, cx: &Context) -> String {
        match way {
            Way::QuickMatch => {
                match open_rooms::listed(cx).iter().find(|room| room.seeks_rival()) {
                    Some(room) => format!("{} is waiting at {}.", room.host_name, room.game()),
                    None => {
                        "Race whoever else wants this game. Your place moves your rating.".into()
                    }
                }
            }
            Way::Bot => "No waiting and no rating. You choose its pace.".into(),
            Way::NewRoom => {
                format!("You get one code for the evening. A room holds {MOST_MEMBERS}.")
            }
            Way::PublicRoom => "Every lobby lists it, and anybody may come in.".into(),
            Way::Join => "Type the five letters and digits that a friend has sent you.".into(),
            Way::Level => "The first game. The host can change it between rounds.".into(),
            Way::Listed(index) => open_rooms::explain(open_rooms::listed(cx)[index]),
        }
    }

    fn go(&self, way: Way, cx: &mut Context) {
        let level = self.level().clone();
        match way {
            Way::QuickMatch => cx.ask(Effect::enter(Entrance::QuickMatch(level))),
            Way::NewRoom => cx.ask(Effect::enter(Entrance::New(level))),
            Way::PublicRoom => cx.ask(Effect::enter(Entrance::Public(level))),
            Way::Bot => cx.ask(Effect::RaceBot(level.into(), self.pace)),
            Way::Join => self.code.join(CodeField::TYPE_THE_ROOMS, cx),
            Way::Level => {}
            Way::Listed(index) => cx.ask(open_rooms::way_into(open_rooms::listed(cx)[index])),
        }
    }

    fn shows_records(&self) -> bool {
        self.purpose == Purpose::Race
    }
}

/// How a room works, in three steps, over three avatars if those fit.
fn draw_steps(canvas: &mut Canvas, area: Rect, level: &Level, cx: &Context) {
    let last = "Play round after round, at any game, for points.";
    let steps = ["Open a room, and pass its code on.", level.blurb, last];
    let theme = canvas.theme;
    let mut rest = below(kit::heading(canvas, area, "How it works", Hue::Amber, ""), 1);
    for (number, step) in (1..).zip(steps) {
        let beside =
            canvas.text(rest, &format!("{number}  "), Style::new().fg(theme.accent).bold());
        let place = Rect { height: rest.height, ..beside };
        kit::wrapped(canvas, place, step, theme.text, Alignment::Left);
        rest = below(rest, kit::wrapped_rows(step, place.width) + 1);
    }
    let zoom = if rest.width >= 54 && rest.height >= 8 { 2 } else { 1 };
    let size = Avatar::size(zoom);
    if rest.height < size.height {
        return;
    }
    let company = ["heron", cx.visitor.player.name.as_str(), "newt"];
    let places = Layout::horizontal([Constraint::Fill(1); 3]).split(top(rest, size.height));
    for (&place, name) in places.iter().zip(company) {
        Avatar::of(name).draw(canvas, place, zoom);
    }
    if canvas.has_pixels {
        canvas.centre(row(rest, size.height), "you", Style::new().fg(theme.accent).bold());
    }
}

impl Screen for Together {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        let ways = self.ways(cx);
        if self.selected(cx) == Way::Join && self.code.input(input) {
            return;
        }
        let chosen = self.menu.input(input, cx.settings(), ways.len());

        match (
            ways[self.menu.selected],
            Menu::nudge(input, cx.settings()).map(|way| way.offset().0),
        ) {
            (Way::Bot, Some(step)) => {
                self.pace = Menu::turn(self.pace, bot_paces(self.level()).len(), step)
            }
            (_, Some(step)) => self.turn_level(step),
            (Way::Level, _) if chosen.is_some() => self.turn_level(1),
            (way, _) if chosen.is_some() => self.go(way, cx),
            _ if cx.settings().asks(input, keys::BACK) => cx.ask(Effect::Close),
            _ => {}
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        let level = self.level();
        let (title, artwork) = self.purpose.sign();
        let items: Vec<Item> = self.ways(cx).iter().map(|&way| self.item(way, cx)).collect();
        let menu_rows = Menu::height(&items);
        let is_large = body.height >= 38 && body.width >= 120;
        let large_rows = if self.shows_records() { 40 } else { 30 };
        let page =
            centred(body, if is_large { Size::new(126, large_rows) } else { Size::new(100, 21) });
        let page = below(page, u16::from(page.height > 12));
        let (left, right) = if page.width < 76 {
            (page, Rect::ZERO)
        } else {
            let share = if is_large { 4 } else { 3 };
            let columns = Layout::horizontal([4, share].map(Constraint::Fill)).spacing(2);
            columns.areas::<2>(inset(page, 1, 0)).into()
        };
        let sign_rows = match left.height {
            _ if is_large => 2 * Card::POSTER_ROWS,
            rows if rows >= (menu_rows + Card::POSTER_ROWS + 1).max(18) => Card::POSTER_ROWS,
            _ => 0,
        };
        let under_sign = sign::draw(canvas, inset(left, 1, 0), sign_rows, artwork, title);
        let ways = below(left, left.height - under_sign.height);
        self.menu.draw(canvas, top(ways, menu_rows), &items);
        let mut note = self.explain(self.selected(cx), cx);
        let about = inset(top(below(ways, menu_rows + 1), EXPLANATION_ROWS), 1, 0);
        if about.height >= kit::wrapped_rows(&note, about.width) {
            kit::wrapped(canvas, about, &note, canvas.theme.text, Alignment::Left);
            note = level.blurb.into();
        }
        if self.shows_records() {
            leaderboard::draw_records(canvas, right, level, cx);
            if is_large {
                let spare = below(ways, menu_rows + 1 + EXPLANATION_ROWS);
                draw_steps(canvas, inset(spare, 1, 0), level, cx);
            }
        } else {
            draw_steps(canvas, right, level, cx);
        }
        let hints = [
            (keys::UP, ""),
            (keys::DOWN, "choose"),
            (keys::LEFT, ""),
            (keys::RIGHT, "change"),
            (keys::SELECT, "go"),
            (keys::BACK, "back"),
        ];
        let has_text_field = self.selected(cx) == Way::Join;
        Chrome { has_text_field, ..Chrome::new(title, hints).noting(note) }
    }

    fn wants_scores(&self, _cx: &Context) -> Option<(Ladder, usize)> {
        leaderboard::records_of(self.level()).filter(|_| self.shows_records())
    }

    fn wants_crowd(&self) -> bool {
        true
    }
}
