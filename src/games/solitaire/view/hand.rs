//! Keys and clicks as moves: where the cursor is, and what is held.

use ratatui::layout::Position;

use super::{
    cursor::PileCursor,
    layout::{Face, Spread},
    targets,
};
use crate::{
    cabinet::Refusal,
    games::solitaire::{
        card::Card,
        table::{Pile, Shift, Table, Variant},
    },
    term::{
        Button,
        Key::{Char, Enter},
        Mouse, MouseAct,
    },
    ui::{Action, Input, keys, settings::Settings},
};

pub const TAKE: Action = Action::new("solitaire.take", "Take or put", &[Char(' ')]);
pub const SEND: Action = Action::new("solitaire.send", "Move to the best place", &[Enter]);
pub const TO_CELL: Action = Action::new("solitaire.cell", "To a free cell", &[Char('f')]);
pub const TURN: Action = Action::new("solitaire.turn", "Turn the stock", &[Char('t'), Char('0')]);
pub const GO_HOME: Action = Action::new("solitaire.home", "Send home", &[Char('g'), Char('9')]);

/// A mouse button that is down on the held card.
#[derive(Clone, Copy)]
struct Grip {
    from: Position,
    now: Position,
    /// The card was held before, so that letting go in place is a second click.
    is_second: bool,
}

#[derive(Clone, Default)]
pub struct Hand {
    pub cursor: PileCursor,
    held: Option<Card>,
    grip: Option<Grip>,
    /// Of the latest picture.
    pub spread: Spread,
}

/// `None` for an input that only moved the cursor, or took a card.
type InputResult = Result<Option<Shift>, Refusal>;

impl Hand {
    /// The held card, or else the one at the cursor.
    fn release(&mut self, table: &Table) -> Result<Card, Refusal> {
        let card = self.held.take().or(self.cursor.cards(table).first().copied());
        card.ok_or(Refusal::new("There is no card to take there."))
    }

    fn held_pile(&self, table: &Table) -> Option<Pile> {
        Some(table.pick_up(self.held?)?.0)
    }

    /// At the cursor. Putting cards where they came from lets go of them.
    fn take_or_put(&mut self, table: &Table) -> InputResult {
        let pile = self.cursor.pile;
        let from = self.held_pile(table);
        match self.held.take() {
            _ if pile == Pile::Stock => return Ok(Some(Shift::Turn)),
            Some(_) if from == Some(pile) => {}
            Some(card) => return targets::put(table, card, pile).map(Some),
            None => self.held = Some(self.release(table)?),
        }
        Ok(None)
    }

    /// A run that has nowhere to go, or whose last card can go home, sends that card.
    fn send(&mut self, table: &Table) -> InputResult {
        if self.held.is_none() && self.cursor.pile == Pile::Stock {
            return Ok(Some(Shift::Turn));
        }
        let card = self.release(table)?;
        let last = table.pick_up(card).and_then(|(_, cards)| cards.last().copied()).unwrap_or(card);
        let whole = targets::send(table, card);
        let goes_whole = whole.is_ok() && !table.homes.takes(last);
        let shift = if goes_whole { whole? } else { targets::send(table, last)? };
        Ok(Some(shift))
    }

    fn put_on(&mut self, table: &Table, pile: Pile) -> InputResult {
        let card = self.release(table)?;
        targets::put(table, card, pile).map(Some)
    }

    fn press(&mut self, table: &Table, button: Button, at: Position) -> InputResult {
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
            let put = self.take_or_put(table);
            // What does not fit there gives way to the card that was clicked.
            self.held = card.filter(|_| put.is_err());
            return put;
        }
        self.grip = card.map(|_| Grip { from: at, now: at, is_second: self.held == card });
        self.held = card;
        Ok(None)
    }

    fn let_go(&mut self, table: &Table, at: Position) -> InputResult {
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
    pub fn input(
        &mut self,
        table: &Table,
        input: &Input,
        settings: &Settings,
    ) -> Option<InputResult> {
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

    pub fn held_cards(&self, table: &Table) -> Vec<Card> {
        self.held.and_then(|card| table.pick_up(card)).map(|(_, cards)| cards).unwrap_or_default()
    }

    /// Where a drag began, and where it is.
    pub fn drag(&self) -> Option<(Position, Position)> {
        self.grip.map(|grip| (grip.from, grip.now)).filter(|(from, now)| from != now)
    }

    pub fn drop_unless(&mut self, is_kept: impl Fn(Card) -> bool) {
        self.held = self.held.filter(|&card| is_kept(card));
        self.grip = self.grip.filter(|_| self.held.is_some());
    }
}
