//! Solitaire on screen.

mod cards;
mod cursor;
mod hand;
mod layout;
pub mod picker;
mod scenery;

use ratatui::layout::{Position, Rect, Size};

use self::{
    cursor::PileCursor,
    layout::{Face, Spread},
    scenery::Scenery,
};
use super::{
    card::{Card, DECK_SIZE},
    hints,
    rules::{HOPELESS, Handling, Patience},
    table::{Pile, Shift, Table, Variant},
};
use crate::{
    cabinet::{
        Annotation, Dashboard, Intent, Refusal, Scene,
        puzzle::{Puzzle, PuzzleView, WINNABLE},
    },
    term::{
        Button,
        Key::{Char, Enter},
        Mouse, MouseAct,
    },
    ui::{
        Action, Canvas, Input, below, format, keys, kit,
        settings::{Choice, Settings},
    },
};

pub const TAKE: Action = Action::new("solitaire.take", "Take or put", &[Char(' ')]);
pub const SEND: Action = Action::new("solitaire.send", "Move to the best place", &[Enter]);
pub const TO_CELL: Action = Action::new("solitaire.cell", "To a free cell", &[Char('f')]);
pub const TURN: Action = Action::new("solitaire.turn", "Turn the stock", &[Char('t'), Char('0')]);
pub const GO_HOME: Action = Action::new("solitaire.home", "Send home", &[Char('g'), Char('9')]);

const SWEEP_LABEL: &str = "Safe cards go home";
const SWEEP_ABOUT: &str = "After each move, cards that no other needs go home by themselves.";
pub const FREECELL_SWEEP: Choice = Choice::switch("freecell.sweep", SWEEP_LABEL, SWEEP_ABOUT, true);
pub const KLONDIKE_SWEEP: Choice = Choice::switch("klondike.sweep", SWEEP_LABEL, SWEEP_ABOUT, true);

/// A mouse button that is down on the held card.
#[derive(Clone, Copy)]
struct Grip {
    from: Position,
    now: Position,
    /// The card was held before, so that letting go in place is a second click.
    is_second: bool,
}

#[derive(Clone, Default)]
pub struct PatienceView {
    cursor: PileCursor,
    held: Option<Card>,
    grip: Option<Grip>,
    /// Of the latest picture.
    spread: Spread,
}

type Meant = Result<Option<Shift>, Refusal>;

fn handling(table: &Table, shift: Shift, settings: &Settings) -> Handling {
    let sweep = if table.variant == Variant::FreeCell { FREECELL_SWEEP } else { KLONDIKE_SWEEP };
    if settings.is_on(sweep) { Handling::ShiftAndSweep(shift) } else { Handling::Shift(shift) }
}

impl PatienceView {
    /// The held card, or else the one at the cursor.
    fn release(&mut self, table: &Table) -> Result<Card, Refusal> {
        let card = self.held.take().or(self.cursor.cards(table).first().copied());
        card.ok_or(Refusal::new("There is no card to take there."))
    }

    fn held_pile(&self, table: &Table) -> Option<Pile> {
        Some(table.pick_up(self.held?)?.0)
    }

    /// At the cursor. Putting cards where they came from lets go of them.
    fn take_or_put(&mut self, table: &Table) -> Meant {
        let pile = self.cursor.pile;
        let from = self.held_pile(table);
        match self.held.take() {
            _ if pile == Pile::Stock => return Ok(Some(Shift::Turn)),
            Some(_) if from == Some(pile) => {}
            Some(card) => return hand::put(table, card, pile).map(Some),
            None => self.held = Some(self.release(table)?),
        }
        Ok(None)
    }

    /// A run that has nowhere to go, or whose last card can go home, sends that card.
    fn send(&mut self, table: &Table) -> Meant {
        if self.held.is_none() && self.cursor.pile == Pile::Stock {
            return Ok(Some(Shift::Turn));
        }
        let card = self.release(table)?;
        let last = table.pick_up(card).and_then(|(_, cards)| cards.last().copied()).unwrap_or(card);
        let whole = hand::send(table, card);
        let goes_whole = whole.is_ok() && !table.homes.takes(last);
        if goes_whole { whole } else { hand::send(table, last) }.map(Some)
    }

    fn put_on(&mut self, table: &Table, pile: Pile) -> Meant {
        let card = self.release(table)?;
        hand::put(table, card, pile).map(Some)
    }

    fn press(&mut self, table: &Table, button: Button, at: Position) -> Meant {
        let Some(pile) = self.spread.pile_at(at) else {
            self.held = None;
            return Ok(None);
        };
        self.cursor = match self.spread.face_at(at).map(|placed| placed.face) {
            Some(Face::Card(card)) => PileCursor::at(table, pile, card),
            _ => PileCursor::on(pile),
        };
        let card = self.cursor.cards(table).first().copied();
        if button != Button::Left {
            self.held = None;
            return self.send(table);
        }
        if pile == Pile::Stock || self.held_pile(table).is_some_and(|from| from != pile) {
            return self.take_or_put(table).inspect_err(|_| self.held = card);
        }
        self.grip = card.map(|_| Grip { from: at, now: at, is_second: self.held == card });
        self.held = card;
        Ok(None)
    }

    fn let_go(&mut self, table: &Table, at: Position) -> Meant {
        let Some(grip) = self.grip.take() else { return Ok(None) };
        match self.spread.pile_at(at) {
            Some(pile) if Some(pile) != self.held_pile(table) && pile != Pile::Stock => {
                self.cursor = PileCursor::on(pile);
                self.put_on(table, pile)
            }
            Some(_) if grip.is_second && grip.from == at => self.send(table),
            Some(_) => Ok(None),
            None => {
                self.held = None;
                Ok(None)
            }
        }
    }

    /// `None` if the input is not for the table.
    fn meant(&mut self, table: &Table, input: &Input, settings: &Settings) -> Option<Meant> {
        let has_cells = table.variant == Variant::FreeCell;
        match settings.action(
            input,
            &[TAKE, SEND, if has_cells { TO_CELL } else { TURN }, GO_HOME, keys::BACK],
        ) {
            Some(TAKE) => return Some(self.take_or_put(table)),
            Some(SEND) => return Some(self.send(table)),
            Some(TO_CELL) => return Some(self.put_on(table, Pile::Cell(0))),
            Some(GO_HOME) => return Some(self.put_on(table, Pile::Home(0))),
            Some(TURN) => {
                self.held = None;
                self.cursor = PileCursor::on(Pile::Waste);
                return Some(Ok(Some(Shift::Turn)));
            }
            Some(_) => return self.held.take().map(|_| Ok(None)),
            None => {}
        }
        match (input, settings.direction(input)) {
            (_, Some(direction)) => self.cursor = self.cursor.moved(table, direction),
            (&Input::Key(Char(typed)), _) => {
                let number = typed.to_digit(10)? as usize;
                self.cursor = PileCursor::on(table.column_piles().nth(number.checked_sub(1)?)?);
                let is_again = self.held_pile(table) == Some(self.cursor.pile);
                return Some(if is_again { self.send(table) } else { self.take_or_put(table) });
            }
            (&Input::Mouse(Mouse { act: MouseAct::Press(button), at }), _) => {
                return Some(self.press(table, button, at));
            }
            (&Input::Mouse(Mouse { act: MouseAct::Release(_), at }), _) => {
                return Some(self.let_go(table, at));
            }
            (&Input::Mouse(Mouse { act: MouseAct::Drag, at }), _) => self.grip.as_mut()?.now = at,
            _ => return None,
        }
        Some(Ok(None))
    }

    fn held_cards(&self, table: &Table) -> Vec<Card> {
        self.held.and_then(|card| table.pick_up(card)).map(|(_, cards)| cards).unwrap_or_default()
    }

    fn holding_in_words(&self, table: &Table) -> Option<String> {
        let cards = self.held_cards(table);
        let first = cards::label(*cards.first()?);
        Some(match cards.len() {
            1 => format!("Holding {first}. Choose where it goes."),
            count => {
                format!("Holding {first}, {}. Choose where they go.", format::plural(count, "card"))
            }
        })
    }
}

impl PuzzleView<Patience> for PatienceView {
    const LEAST_SIZE: Size = Size::new(40, 13);
    const SIZE: Size = Size::new(56, 19);

    fn input(
        &mut self,
        Patience { table, .. }: &Patience,
        input: &Input,
        settings: &Settings,
    ) -> Intent<Handling> {
        match self.meant(table, input, settings) {
            None => Intent::Ignored,
            Some(Ok(None)) => Intent::Handled,
            Some(Ok(Some(shift))) => Intent::Move(handling(table, shift, settings)),
            Some(Err(why)) => Intent::Refused(why),
        }
    }

    fn as_own(patience: &Patience, own: Handling, settings: &Settings) -> Handling {
        own.shift().map_or(own, |shift| handling(&patience.table, shift, settings))
    }

    /// A racer's own move comes back late, when they may hold the next card.
    fn follow(&mut self, Patience { table, .. }: &Patience, act: Option<&Handling>) {
        self.held = self.held.filter(|&card| act.is_some() && table.pick_up(card).is_some());
        self.grip = self.grip.filter(|_| self.held.is_some());
    }

    fn cursor(&self) -> Option<u16> {
        Some(hints::place_of_pile(self.cursor.pile))
    }

    fn point(&mut self, Patience { table, .. }: &Patience, cursor: u16) {
        let card = Card::deck().find(|&card| hints::place_of_card(card) == cursor);
        let mut piles = table.column_piles().chain(layout::top_row(table));
        if let Some((card, (pile, _))) = card.and_then(|card| Some((card, table.pick_up(card)?))) {
            self.cursor = PileCursor::at(table, pile, card);
        } else if let Some(pile) = piles.find(|&pile| hints::place_of_pile(pile) == cursor) {
            self.cursor = PileCursor::on(pile);
        }
    }

    fn draw(
        &mut self,
        Patience { table, .. }: &Patience,
        canvas: &mut Canvas,
        area: Rect,
        _scene: &Scene,
        marks: Option<&Annotation>,
    ) {
        let area = if table.is_won() { below(area, kit::headroom(area)) } else { area };
        self.spread = Spread::new(area, table);
        let scenery = Scenery {
            table,
            spread: &self.spread,
            cursor: Some(self.cursor).filter(|_| !table.is_won()),
            held: self.held_cards(table),
            drag: self.grip.map(|grip| (grip.from, grip.now)).filter(|(from, now)| from != now),
            marks,
        };
        scenery.draw(canvas, area);
        canvas.mark_board(area);
    }

    fn dashboard(&self, patience: &Patience, _scene: &Scene) -> Dashboard {
        let table = &patience.table;
        let mut counters = vec![
            ("Moves", patience.moves().to_string()),
            ("Home", format!("{}/{DECK_SIZE}", table.homes.count())),
        ];
        let own_key = match (table.variant, patience.number()) {
            (Variant::Klondike(_), _) => (TURN, "turn"),
            (Variant::FreeCell, number) => {
                // No pile is the target, so every empty column counts.
                let room = ("Can move", table.capacity(Pile::Column(u8::MAX)).to_string());
                counters.push(number.map_or(room, |number| ("Deal", number.to_string())));
                (TO_CELL, "cell")
            }
        };
        let standing = match patience.moves() {
            _ if patience.is_hopeless => Some(HOPELESS),
            0 => Some("Build down in alternating colours, and bring each suit home."),
            _ => None,
        };
        let take = if self.held.is_some() { "put" } else { "take" };
        Dashboard {
            counters,
            note: self.holding_in_words(table).or(standing.map(String::from)),
            hints: vec![(TAKE, take), (SEND, "move"), own_key, (WINNABLE, "winnable?")],
            ..Dashboard::default()
        }
    }
}
