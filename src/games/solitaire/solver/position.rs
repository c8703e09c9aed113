//! A table as the search keeps it: what each card rests on. That takes little room, and two tables
//! that differ only in the order of their columns or cells come out the same.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::games::solitaire::{
    card::{Card, DECK_SIZE, Homes},
    table::Table,
};

/// A card's index, or one of the constants.
pub type Support = u8;
pub const FLOOR: Support = 52;
pub const CELL: Support = 53;
pub const HOME: Support = 54;
pub const TALON: Support = 55;

const MOST_COLUMNS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Column(u8),
    Cell,
    Home,
}

#[derive(Clone, Copy)]
pub struct Step {
    pub card: Card,
    pub to: Target,
}

#[derive(Clone, Copy)]
pub struct Position {
    rests_on: [Support; DECK_SIZE],
    pub tops: [Option<Card>; MOST_COLUMNS],
    pub homes: Homes,
    /// A bit for each card.
    face_down: u64,
    /// How many cards the waste has.
    pub turned: u8,
}

impl Position {
    pub fn of(table: &Table) -> Self {
        let mut position = Self {
            rests_on: [HOME; DECK_SIZE],
            tops: [None; MOST_COLUMNS],
            homes: table.homes,
            face_down: 0,
            turned: table.turned as u8,
        };
        for (index, column) in table.columns.iter().enumerate() {
            for (depth, &card) in column.cards.iter().enumerate() {
                position.lay(card, card, index);
                position.face_down |= u64::from(depth < column.face_down) << card.index();
            }
        }
        for card in table.cells.iter().flatten() {
            position.rests_on[card.index()] = CELL;
        }
        for card in &table.talon {
            position.rests_on[card.index()] = TALON;
        }
        position
    }

    /// Among a million positions, two have the same one about once in forty million searches.
    pub fn fingerprint(&self) -> u64 {
        FxBuildHasher.hash_one((self.rests_on, self.face_down, self.turned))
    }

    pub fn support(&self, card: Card) -> Support {
        self.rests_on[card.index()]
    }

    pub fn under(&self, card: Card) -> Option<Card> {
        Card::try_from(self.support(card)).ok()
    }

    pub fn is_face_down(&self, card: Card) -> bool {
        self.face_down >> card.index() & 1 == 1
    }

    pub fn face_down_count(&self) -> u32 {
        self.face_down.count_ones()
    }

    /// From its free card down.
    pub fn column(&self, index: usize) -> impl Iterator<Item = Card> {
        std::iter::successors(self.tops[index], |&card| self.under(card))
    }

    /// The cards of a column that can be taken, from its free card down.
    pub fn run(&self, index: usize) -> impl Iterator<Item = Card> {
        let carrier = |&card: &Card| {
            self.under(card).filter(|&under| card.fits_on(under) && !self.is_face_down(under))
        };
        std::iter::successors(self.tops[index], carrier)
    }

    pub fn is_on_top(&self, card: Card) -> bool {
        self.tops.contains(&Some(card))
    }

    /// The columns on whose free card it fits.
    pub fn fitting_columns(&self, card: Card) -> impl Iterator<Item = u8> {
        (0..).zip(self.tops).filter_map(move |(index, top)| card.fits_on(top?).then_some(index))
    }

    /// How many cards lie on a lower one in their column, and so have to move before they can go home.
    pub fn blockers(&self, index: usize) -> u32 {
        // The ranks above the card at hand that no lower card has been found for yet, a bit for each card.
        let mut unblocked: u64 = 0;
        let mut blockers = 0;
        for card in self.column(index) {
            let not_higher = (1 << (4 * card.rank())) - 1;
            blockers += (unblocked & !not_higher).count_ones();
            unblocked = unblocked & not_higher | 1 << card.index();
        }
        blockers
    }

    fn lay(&mut self, card: Card, last: Card, column: usize) {
        self.rests_on[card.index()] = self.tops[column].map_or(FLOOR, |top| top.index() as Support);
        self.tops[column] = Some(last);
    }

    /// `from` is the card's column, if it is in one. The step must be legal.
    pub fn after(mut self, Step { card, to }: Step, from: Option<usize>) -> Self {
        let mut last = card;
        if let Some(from) = from {
            last = self.tops[from].unwrap_or(card);
            self.tops[from] = self.under(card);
            self.face_down &= !self.under(card).map_or(0, |under| 1 << under.index());
        } else if self.support(card) == HOME {
            self.homes.remove(card);
        }
        match to {
            Target::Column(index) => self.lay(card, last, index.into()),
            Target::Cell => self.rests_on[card.index()] = CELL,
            Target::Home => {
                self.rests_on[card.index()] = HOME;
                self.homes.add(card);
            }
        }
        self
    }
}
