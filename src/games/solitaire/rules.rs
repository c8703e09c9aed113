//! A game of solitaire as a puzzle of the arcade's.

use serde::{Deserialize, Serialize};

use super::{
    card::{Card, DECK_SIZE},
    dealer::Deal,
    hints,
    table::{Pile, Shift, Table},
};
use crate::{
    cabinet::{
        Outcome, Refusal,
        puzzle::{Advice, Dice, Puzzle, Query},
    },
    sound::Cue,
};

pub const HOPELESS: &str = "This deal cannot be won: every line of play has been tried.";

/// Add variants at the end only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CardAct {
    Shift(Shift),
    /// And then the safe cards go home.
    ShiftAndSweep(Shift),
    Sweep,
}

impl CardAct {
    pub fn shift(self) -> Option<Shift> {
        match self {
            Self::Shift(shift) | Self::ShiftAndSweep(shift) => Some(shift),
            Self::Sweep => None,
        }
    }
}

#[derive(Clone)]
pub struct Patience {
    pub table: Table,
    number: Option<u32>,
    pub is_hopeless: bool,
    moves: u32,
}

impl Patience {
    /// The deal's number. `None` until the game is won, since a solution can be looked up by it. It
    /// is not among the figures either, since a daily's are public.
    pub fn number(&self) -> Option<u32> {
        self.number.filter(|_| self.table.is_won())
    }
}

impl Puzzle for Patience {
    type Deal = Deal;
    type Act = CardAct;

    const HAS_DEAD_ENDS: bool = true;

    fn dealt(deal: &Deal) -> Result<Self, Refusal> {
        let table = deal.table().ok_or(Refusal::new("That is not a whole deck."))?;
        let number = if let Deal::FreeCell(number) = *deal { Some(number) } else { None };
        Ok(Self { table, number, is_hopeless: matches!(deal, Deal::HopelessFreeCell(_)), moves: 0 })
    }

    fn act(&mut self, &act: &CardAct) -> Result<Option<Cue>, Refusal> {
        let at_home = self.table.homes.count();
        match act {
            CardAct::Shift(shift) => self.table.shift(shift)?,
            CardAct::ShiftAndSweep(shift) => {
                self.table.shift(shift)?;
                // A card that was fetched from home would go straight back.
                if self.table.homes.count() >= at_home {
                    self.table.sweep();
                }
            }
            CardAct::Sweep => {
                let swept = self.table.sweep();
                if swept.is_empty() {
                    return Err(Refusal::new("No card is safe to go home."));
                }
            }
        }
        self.moves += 1;
        Ok(Some(match act.shift() {
            _ if self.table.homes.count() > at_home => Cue::Score,
            Some(Shift::Carry(_, Pile::Column(_))) => Cue::Open,
            _ => Cue::Flag,
        }))
    }

    fn outcome(&self) -> Option<Outcome> {
        self.table.is_won().then_some(Outcome::Won)
    }

    fn progress(&self) -> f64 {
        self.table.homes.count() as f64 / DECK_SIZE as f64
    }

    fn moves(&self) -> u32 {
        self.moves
    }

    fn advise(&self, query: Query, last_plan: &[CardAct]) -> Advice<CardAct> {
        let last_plan: Vec<Shift> = last_plan.iter().filter_map(|own| own.shift()).collect();
        hints::advise(&self.table, query, &last_plan).map(CardAct::Shift)
    }

    fn disguised(&self, dice: &mut Dice) -> Self {
        let mut disguised = self.clone();
        let Table { columns, talon, turned, .. } = &mut disguised.table;
        let face_down = columns.iter_mut().flat_map(|column| &mut column.cards[..column.face_down]);
        let places: Vec<&mut Card> = face_down.chain(&mut talon[*turned..]).collect();
        let mut cards: Vec<Card> = places.iter().map(|card| **card).collect();
        dice.shuffle(&mut cards);
        for (place, card) in places.into_iter().zip(cards) {
            *place = card;
        }
        disguised
    }
}
