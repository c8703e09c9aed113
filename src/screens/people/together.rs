//! The ways into a race or a co-op board.

use ratatui::layout::{Rect, Size};

use crate::{
    cabinet::Level,
    games::catalogue,
    leaderboards::Ladder,
    rooms::{BOT_PACES, Entrance, RoomCode, RoomCommand},
    screens::{
        chrome::Chrome,
        leaderboard,
        screen::{Context, Effect, Screen},
    },
    ui::{Canvas, Input, Item, Menu, TextInput, centred, keys},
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
            &[Way::QuickMatch, Way::NewRoom, Way::Bot, Way::Join, Way::Level]
        } else {
            &[Way::NewRoom, Way::Join, Way::Level]
        }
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
        let (title, board) = level.title.split_once(" · ").unwrap_or_default();
        let item = |way: &Way| match way {
            Way::QuickMatch => {
                Item::new("Quick match", format!("rated, {} waiting", cx.crowd.racers_waiting))
            }
            Way::NewRoom => Item::new("New room", "invite by code"),
            Way::Bot => Item::adjustable("Race the bot", BOT_PACES[self.pace].0),
            Way::Join => Item::new(
                "Join with a code",
                format!("{:_<w$}", self.code.text().to_uppercase(), w = RoomCode::LENGTH),
            ),
            Way::Level => Item::adjustable("Board", board).under(Some("")),
        };
        let page = centred(body, Size::new(100, 14));
        let (left, right) = if level.leaderboards.is_empty() {
            (centred(page, Size::new(44, 6)), Rect::ZERO)
        } else {
            leaderboard::split(page)
        };
        let inside = canvas.panel(left, title);
        let items = self.ways().iter().map(item).collect::<Vec<_>>();
        self.menu.draw(canvas, inside, &items);
        leaderboard::draw_records(canvas, right, level, cx);
        let hints = [
            (keys::UP, ""),
            (keys::DOWN, "choose"),
            (keys::LEFT, ""),
            (keys::RIGHT, "change"),
            (keys::SELECT, "go"),
            (keys::BACK, "back"),
        ];
        Chrome::new(title, hints).noting(level.blurb)
    }

    fn wants_scores(&self, _cx: &Context) -> Option<(Ladder, usize)> {
        leaderboard::records_of(self.level())
    }

    fn wants_crowd(&self) -> bool {
        true
    }
}
