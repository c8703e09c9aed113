//! Choosing the game of a challenge.

use ratatui::layout::{Alignment, Rect, Size};

use crate::{
    cabinet::Level,
    games::catalogue,
    matches::{MatchEntrance, Opponent, Proposal},
    players::Name,
    screens::{
        avatar::Avatar,
        chrome::Chrome,
        requests::MatchEffect,
        screen::{Context, Effect, Screen},
    },
    term::Hue,
    ui::{Canvas, Input, Item, Menu, below, centred, keys, kit, top},
};

pub struct ChallengeScreen {
    opponent: Name,
    menu: Menu,
}

impl ChallengeScreen {
    pub fn new(opponent: Name) -> Self {
        Self { opponent, menu: Menu::default() }
    }
}

impl Screen for ChallengeScreen {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        let levels: Vec<&Level> = catalogue::levels_for_two().collect();
        if let Some(chosen) = self.menu.input(input, cx.settings(), levels.len()) {
            let level = levels[chosen].id.clone();
            let opponent = Opponent::Named(self.opponent.clone());
            let proposal = Proposal { level, opponent, clock: None, seat: None };
            cx.ask(Effect::Close);
            cx.ask_match(MatchEffect::Enter(MatchEntrance::New(proposal)));
        } else if cx.settings().asks(input, keys::BACK) {
            cx.ask(Effect::Close);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, _cx: &Context) -> Chrome {
        const ABOUT: &str = "Each of you has three days for a move, so neither needs to be here.";
        let items: Vec<Item> =
            catalogue::levels_for_two().map(|level| Item::new(level.cabinet.name, "")).collect();
        let width = body.width.saturating_sub(2).min(60);
        let has_room = canvas.has_pixels && body.height >= 18;
        let avatar_rows = if has_room { Avatar::size(2).height + 1 } else { 0 };
        let rows = avatar_rows + 3 + kit::wrapped_rows(ABOUT, width) + Menu::height(&items);
        let page = centred(body, Size::new(width, rows));
        let title = format!("Challenge {}", self.opponent);
        let rest = kit::heading(canvas, page, &title, Hue::Coral, "");
        Avatar::of(self.opponent.as_str()).draw(canvas, top(rest, avatar_rows), 2);
        let words = below(rest, avatar_rows + 1);
        let rest = kit::wrapped(canvas, words, ABOUT, canvas.theme.dim, Alignment::Center);
        self.menu.draw(canvas, below(rest, 1), &items);
        Chrome::new(title, [(keys::SELECT, "challenge"), (keys::BACK, "back")])
    }
}
