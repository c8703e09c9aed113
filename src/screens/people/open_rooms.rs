//! The rooms and quick matches that anybody may enter: a section for any page, and a screen.

use ratatui::{
    layout::{Alignment, Rect, Size},
    style::Style,
};

use super::code_field::CodeField;
use crate::{
    games::catalogue,
    matches::{MatchEntrance, Opponent, Proposal},
    presence::{OpenRoom, WayIn},
    rooms::{Entrance, RoomCode, party_levels},
    screens::{
        art,
        chrome::Chrome,
        requests::MatchEffect,
        screen::{Context, Effect, Screen},
        sign,
    },
    term::{Hue, Key},
    ui::{
        Action, Canvas, Input, Menu, below, centred, format, indented, inset, keys, kit, row, top,
    },
};

pub const ROOMS: Action = Action::new("rooms", "Open rooms", &[Key::Char('r')]);
const NEW_PARTY: Action = Action::new("rooms.new", "Open a public party", &[]);
const LIST: &str = "open rooms";
const NONE_OPEN: &str = "No room is open to all just now.";

/// Those that the viewer can enter.
pub fn listed(cx: &Context) -> Vec<&OpenRoom> {
    let is_own_search = |room: &OpenRoom| room.seeks_rival() && room.host == cx.visitor.player.id;
    let is_known = |room: &OpenRoom| catalogue::level(&room.level).is_some();
    let welcome = cx.crowd.rooms.iter().filter(|room| !cx.mailbox.circle.is_barred(room.host));
    welcome.filter(|room| !is_own_search(room) && is_known(room)).collect()
}

/// What takes the viewer there.
pub fn way_into(room: &OpenRoom) -> Effect {
    match &room.way_in {
        WayIn::Party(code) | WayIn::QuickRace(code) => Effect::Join(code.clone()),
        &WayIn::QuickMatch(clock) => {
            let proposal = Proposal {
                level: room.level.clone(),
                opponent: Opponent::Stranger,
                clock: Some(clock),
                seat: None,
            };
            Effect::Match(MatchEffect::Enter(MatchEntrance::New(proposal)))
        }
    }
}

fn open_party(cx: &mut Context) {
    let first = party_levels().next().cloned();
    cx.effects.extend(first.map(Entrance::Public).map(Effect::enter));
}

/// Answers the key `ROOMS`, and the clicks on what `draw` drew. False for any other input.
pub fn input(input: &Input, cx: &mut Context) -> bool {
    match input {
        &Input::PickIn(LIST, index) => {
            let way = listed(cx).get(index).map(|room| way_into(room));
            cx.effects.extend(way);
        }
        Input::Act(NEW_PARTY) => open_party(cx),
        _ if cx.settings().asks(input, ROOMS) => cx.open(OpenRooms::new()),
        _ => return false,
    }
    true
}

/// A heading, and as many rooms as fit. Its page passes input on to `input`.
pub fn draw(canvas: &mut Canvas, area: Rect, cx: &Context) {
    let theme = canvas.theme;
    let rooms = listed(cx);
    let key = cx.settings().key_name(ROOMS);
    let note = if rooms.len() >= area.height.into() {
        format!("{key} for all {}", rooms.len())
    } else {
        format!("{key} to join")
    };
    let inside = kit::heading(canvas, area, "Open rooms", Hue::Mint, &note);
    canvas.button(row(area, 0), Input::Act(ROOMS));
    let mut lines = inside.rows();
    for ((index, room), line) in rooms.iter().enumerate().zip(&mut lines) {
        draw_room(canvas, line, room, None);
        canvas.button(line, Input::PickIn(LIST, index));
    }
    if rooms.is_empty()
        && let Some(line) = lines.next()
    {
        canvas.text(line, NONE_OPEN, theme.dim);
    }
    if let Some(line) = lines.next() {
        canvas.link(line, &format!("+ {}", NEW_PARTY.label), theme.accent, Input::Act(NEW_PARTY));
    }
}

/// `selected` is the style of a selected row. The host and the seats go where there is no room.
pub fn draw_room(canvas: &mut Canvas, line: Rect, room: &OpenRoom, selected: Option<Style>) {
    const CODE_WIDTH: u16 = RoomCode::LENGTH as u16 + 1;
    const STAGE_WIDTH: u16 = 14;
    const MOST_DOTS: usize = 5;
    let theme = canvas.theme;
    let ink = |usual: Style| selected.unwrap_or(usual);
    let label = room.code().filter(|_| !room.seeks_rival()).unwrap_or("Quick");
    canvas.text(line, label, ink(Style::new().fg(theme.accent).bold()));
    let mut rest = indented(line, CODE_WIDTH);
    if line.width >= 56 {
        canvas.right(rest, &room.stage(), ink(theme.dim.into()));
        rest.width -= STAGE_WIDTH;
    }
    let seats = match room.members {
        count @ ..=MOST_DOTS if line.width >= 56 => {
            format!(" {}{}", "●".repeat(count), "○".repeat(MOST_DOTS - count))
        }
        count => format!(" ● {count}"),
    };
    rest = canvas.right(rest, &seats, ink(theme.good.into()));
    let game = format::shortened(&room.game(), rest.width.into());
    rest = canvas.text(rest, &game, ink(Style::new().fg(theme.text).bold()));
    let host = format!(" with {}", room.host_name);
    if host.len() <= rest.width.into() {
        canvas.text(rest, &host, ink(theme.dim.into()));
    }
}

/// Every open room, and after them the ways into one that is not listed.
pub struct OpenRooms {
    menu: Menu,
    code: CodeField,
    /// How many rooms the selection was made among.
    listed: usize,
}

/// A row of that screen.
enum RoomRow<'a> {
    Room(&'a OpenRoom),
    Code,
    NewParty,
}

fn rows(cx: &Context) -> Vec<RoomRow<'_>> {
    listed(cx).into_iter().map(RoomRow::Room).chain([RoomRow::Code, RoomRow::NewParty]).collect()
}

impl OpenRooms {
    pub fn new() -> Self {
        let code = CodeField::new();
        Self { menu: Menu::default(), code, listed: 0 }
    }

    /// A room that comes or goes must not take the selection off a half-typed code.
    fn keep_selection(&mut self, cx: &Context) {
        let count = listed(cx).len();
        if self.menu.selected == self.listed && !self.code.is_empty() {
            self.menu.selected = count;
        }
        self.listed = count;
    }

    fn is_at_code(&self, cx: &Context) -> bool {
        matches!(rows(cx).get(self.menu.selected), Some(RoomRow::Code))
    }
}

impl Screen for OpenRooms {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        self.keep_selection(cx);
        if self.is_at_code(cx) && self.code.input(input) {
            return;
        }
        let rows = rows(cx);
        match self.menu.input(input, cx.settings(), rows.len()).map(|index| &rows[index]) {
            Some(RoomRow::Room(room)) => cx.ask(way_into(room)),
            Some(RoomRow::Code) => self.code.join(CodeField::TYPE_THE_ROOMS, cx),
            Some(RoomRow::NewParty) => open_party(cx),
            None if cx.settings().asks(input, keys::BACK) => cx.ask(Effect::Close),
            None => {}
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        const SIGN_ROWS: u16 = 6;
        self.keep_selection(cx);
        let rows = rows(cx);
        let count = self.listed;
        let wanted = (rows.len() as u16 + SIGN_ROWS + 3).max(16);
        let mut page = centred(inset(body, 1, 0), Size::new(92, wanted));
        if page.height >= wanted && page.width >= 60 {
            page = sign::draw(canvas, page, SIGN_ROWS, art::PARTY, "Rooms");
        }
        let inside = kit::heading(canvas, page, "Open rooms", Hue::Mint, &format!("{count} open"));
        let blanks = self.code.shown();
        let list = top(inside, rows.len() as u16);
        self.menu.draw_rows(canvas, list, rows.len(), |canvas, line, index, selected| {
            let label = selected.unwrap_or(Style::new().fg(canvas.theme.text).bold());
            match rows[index] {
                RoomRow::Room(room) => draw_room(canvas, line, room, selected),
                RoomRow::Code => {
                    canvas.text(line, "Join with a code", label);
                    canvas.right(line, &blanks, label);
                }
                RoomRow::NewParty => _ = canvas.text(line, NEW_PARTY.label, label),
            }
        });
        if count == 0 {
            let words = format!("{NONE_OPEN} Open one, and every lobby lists it.");
            let place = inset(below(inside, list.height + 1), 1, 0);
            kit::wrapped(canvas, place, &words, canvas.theme.dim, Alignment::Left);
        }
        let note = match rows.get(self.menu.selected) {
            Some(RoomRow::Room(room)) => explain(room),
            _ => String::new(),
        };
        let hints =
            [(keys::UP, ""), (keys::DOWN, "choose"), (keys::SELECT, "go"), (keys::BACK, "back")];
        let has_text_field = self.is_at_code(cx);
        Chrome { has_text_field, ..Chrome::new("Open rooms", hints).noting(note) }
    }

    fn wants_crowd(&self) -> bool {
        true
    }
}

/// What entering it means, in a sentence or two.
pub fn explain(room: &OpenRoom) -> String {
    let host = &room.host_name;
    let is_coop = catalogue::level(&room.level).is_some_and(|level| level.is_coop());
    if room.seeks_rival() {
        format!("{host} is waiting for a rival. Rated.")
    } else if room.is_playing && !is_coop {
        format!("{host}'s party. You play its next round.")
    } else {
        format!("{host}'s party. Go straight in.")
    }
}
