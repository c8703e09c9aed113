//! The ways into a race or a co-op board.

use ratatui::{
    layout::{Alignment, Constraint, Layout, Rect, Size},
    style::Style,
};

use crate::{
    cabinet::Level,
    games::catalogue,
    leaderboards::Ladder,
    rooms::{BOT_PACES, Entrance, MOST_MEMBERS, RoomCode, RoomCommand},
    screens::{
        art,
        avatar::Avatar,
        chrome::Chrome,
        leaderboard,
        screen::{Context, Effect, Screen},
        sign,
    },
    term::Hue,
    ui::{Canvas, Card, Input, Item, Menu, TextInput, below, centred, inset, keys, kit, row, top},
};

pub struct Together {
    levels: Vec<&'static Level>,
    level: usize,
    pace: usize,
    code: TextInput,
    menu: Menu,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    QuickMatch,
    NewRoom,
    Bot,
    Join,
    Level,
}

impl Together {
    /// For the levels that `is_wanted` picks, of any cabinet.
    pub fn new(is_wanted: fn(&Level) -> bool) -> Self {
        let levels: Vec<&Level> =
            catalogue::LEVELS.iter().filter(|level| is_wanted(level)).collect();
        let code = TextInput::new("", RoomCode::LENGTH, |c| c.is_ascii_alphanumeric());
        Self { level: 1.min(levels.len() - 1), levels, pace: 1, code, menu: Menu::default() }
    }

    fn level(&self) -> &'static Level {
        self.levels[self.level]
    }

    fn ways(&self) -> &'static [Way] {
        if self.level().is_race() {
            &[Way::QuickMatch, Way::Bot, Way::NewRoom, Way::Join, Way::Level]
        } else {
            &[Way::NewRoom, Way::Join, Way::Level]
        }
    }

    fn item(&self, way: Way, cx: &Context) -> Item {
        let level = self.level();
        match way {
            Way::QuickMatch => {
                let waiting = cx.crowd.waiting_for(&level.id);
                Item::new("Quick match", format!("rated, {waiting} waiting"))
                    .under(Some("Right now"))
            }
            Way::Bot => Item::adjustable("Race the bot", BOT_PACES[self.pace].0),
            Way::NewRoom => Item::new("New room", "invite by code").under(Some("With friends")),
            Way::Join => {
                let typed = self.code.text().to_uppercase();
                Item::new("Join with a code", format!("{typed:_<width$}", width = RoomCode::LENGTH))
            }
            Way::Level => {
                let (_, board) = level.title.split_once(" · ").unwrap_or_default();
                Item::adjustable("Board", board).under(Some(level.cabinet.name))
            }
        }
    }

    fn explain(&self, way: Way) -> String {
        match way {
            Way::QuickMatch => {
                "Race whoever else wants this board. Your place moves your rating.".into()
            }
            Way::Bot => {
                let seconds = BOT_PACES[self.pace].1 as f64 / 1000.0;
                format!("No waiting and no rating. At this pace the bot moves every {seconds} s.")
            }
            Way::NewRoom => {
                format!("You get a code to pass on. A room holds {MOST_MEMBERS}, and you start it.")
            }
            Way::Join => "Type the five letters and digits that a friend has sent you.".into(),
            Way::Level => "The board for your next game. A room that you join has its own.".into(),
        }
    }

    /// Gives the area under the menu and its explanation.
    fn draw_ways(&mut self, canvas: &mut Canvas, area: Rect, cx: &Context) -> Rect {
        const EXPLANATION_ROWS: u16 = 3;
        let items: Vec<Item> = self.ways().iter().map(|&way| self.item(way, cx)).collect();
        let rows = Menu::height(&items);
        self.menu.draw(canvas, top(area, rows), &items);
        let explanation = self.explain(self.ways()[self.menu.selected]);
        let place = top(below(area, rows + 1), EXPLANATION_ROWS);
        kit::wrapped(canvas, inset(place, 1, 0), &explanation, canvas.theme.text, Alignment::Left);
        below(area, rows + 1 + EXPLANATION_ROWS)
    }

    fn go(&self, way: Way, cx: &mut Context) {
        let level = self.level().clone();
        match way {
            Way::QuickMatch => cx.ask(Effect::Enter(Entrance::QuickMatch(level))),
            Way::NewRoom => cx.ask(Effect::Enter(Entrance::New(level))),
            Way::Bot => {
                cx.ask(Effect::Enter(Entrance::New(level)));
                cx.effects.extend(
                    [RoomCommand::Bot(Some(self.pace)), RoomCommand::Start]
                        .map(Effect::RoomCommand),
                );
            }
            Way::Join if self.code.text().len() == RoomCode::LENGTH => {
                cx.ask(Effect::Join(self.code.text().into()))
            }
            Way::Join => cx.tell("Type the room's five letters and digits, then press Enter."),
            Way::Level => {}
        }
    }
}

/// With a few of those whom one might meet, if there is room.
fn draw_steps(canvas: &mut Canvas, area: Rect, level: &Level, cx: &Context) {
    let last = if level.is_race() {
        "The first to finish takes the podium."
    } else {
        "You see each other's cursors, and win or lose as one."
    };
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
        let ways = self.ways();
        if ways[self.menu.selected] == Way::Join && self.code.input(input) {
            return;
        }
        let chosen = self.menu.input(input, cx.settings(), ways.len());

        match (
            ways[self.menu.selected],
            Menu::nudge(input, cx.settings()).map(|way| way.offset().0),
        ) {
            (Way::Bot, Some(step)) => self.pace = Menu::turn(self.pace, BOT_PACES.len(), step),
            (_, Some(step)) => self.level = Menu::turn(self.level, self.levels.len(), step),
            (Way::Level, _) if chosen.is_some() => {
                self.level = Menu::turn(self.level, self.levels.len(), 1)
            }
            (way, _) if chosen.is_some() => self.go(way, cx),
            _ if cx.settings().asks(input, keys::BACK) => cx.ask(Effect::Close),
            _ => {}
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        let level = self.level();
        let (title, _) = level.title.split_once(" · ").unwrap_or_default();
        let is_large = body.height >= 38 && body.width >= 120;
        let large_rows = if level.leaderboards.is_empty() { 24 } else { 40 };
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
            18.. => Card::POSTER_ROWS,
            _ => 0,
        };
        let artwork = if level.is_race() { art::RACE } else { art::COOP };
        let under_sign = sign::draw(canvas, inset(left, 1, 0), sign_rows, artwork, title);
        let spare = self.draw_ways(canvas, below(left, left.height - under_sign.height), cx);
        if level.leaderboards.is_empty() {
            draw_steps(canvas, right, level, cx);
        } else {
            leaderboard::draw_records(canvas, right, level, cx);
            if is_large {
                draw_steps(canvas, inset(spare, 1, 0), level, cx);
            }
        }
        let hints = [
            (keys::UP, ""),
            (keys::DOWN, "choose"),
            (keys::LEFT, ""),
            (keys::RIGHT, "change"),
            (keys::SELECT, "go"),
            (keys::BACK, "back"),
        ];
        let has_text_field = self.ways()[self.menu.selected] == Way::Join;
        Chrome { has_text_field, ..Chrome::new(title, hints).noting(level.blurb) }
    }

    fn wants_scores(&self, _cx: &Context) -> Option<(Ladder, usize)> {
        leaderboard::records_of(self.level())
    }

    fn wants_crowd(&self) -> bool {
        true
    }
}
