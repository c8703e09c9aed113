//! The host's list of the games that can be played next.

use ratatui::layout::{Constraint, Layout, Rect, Size};

use crate::{
    cabinet::{Level, Sharing},
    games::catalogue,
    rooms::{RoomCommand, party_levels},
    screens::{
        chrome::Chrome,
        screen::{Context, Effect},
    },
    term::Hue,
    ui::{Canvas, Input, Item, Menu, below, centred, inset, keys, kit},
};

pub struct GameChooser {
    /// The races, then the co-op boards, then the matches.
    levels: Vec<&'static Level>,
    menu: Menu,
}

/// The headings, in their order.
const KINDS: [&str; 3] = ["Races", "Together", "Matches, in pairs"];

fn kind(level: &Level) -> usize {
    match level.room {
        Some(Sharing::Race { .. } | Sharing::Battle) => 0,
        Some(Sharing::Coop) => 1,
        None => 2,
    }
}

impl GameChooser {
    pub fn new(current: &Level) -> Self {
        let mut levels: Vec<&Level> = party_levels().collect();
        levels.sort_by_key(|level| kind(level));
        let mut menu = Menu::default();
        menu.selected = levels.iter().position(|level| level.id == current.id).unwrap_or(0);
        Self { levels, menu }
    }

    /// True once it should close.
    pub fn input(&mut self, input: &Input, cx: &mut Context) -> bool {
        let Some(index) = self.menu.input(input, cx.settings(), self.levels.len()) else {
            return cx.settings().asks(input, keys::BACK);
        };
        cx.ask(Effect::RoomCommand(RoomCommand::Pick(self.levels[index].id.clone())));
        true
    }

    fn items(&self) -> Vec<Item> {
        let mut last_kind = None;
        let item = |level: &&Level| {
            let own_kind = kind(level);
            let is_first = last_kind.replace(own_kind) != Some(own_kind);
            let heading = is_first.then_some(KINDS[own_kind]);
            Item::new(level.cabinet.name, level.details().unwrap_or_default()).under(heading)
        };
        self.levels.iter().map(item).collect()
    }

    pub fn draw(&mut self, canvas: &mut Canvas, body: Rect) -> Chrome {
        let items = self.items();
        let page = centred(inset(body, 1, 0), Size::new(100, Menu::height(&items)));
        let poster_width = if page.width >= 70 { page.width * 2 / 5 } else { 0 };
        let columns = [Constraint::Fill(1), Constraint::Length(poster_width)];
        let [list, poster] = Layout::horizontal(columns).areas(page);
        self.menu.draw(canvas, list, &items);
        let hints =
            [(keys::UP, ""), (keys::DOWN, "choose"), (keys::SELECT, "pick"), (keys::BACK, "back")];
        let chrome = Chrome::new("The next game", hints);
        let Some(level) = self.levels.get(self.menu.selected) else { return chrome };
        if !poster.is_empty() {
            draw_poster(canvas, inset(poster, 1, 0), level);
        }
        chrome.noting(level.blurb)
    }
}

fn draw_poster(canvas: &mut Canvas, area: Rect, level: &Level) {
    let inside = below(kit::heading(canvas, area, &level.kind_name(), Hue::Amber, ""), 1);
    if let Some(cabinet) = catalogue::cabinet(level.cabinet.command) {
        cabinet.artwork().draw_poster_centred(canvas, inside, 2);
    }
}
