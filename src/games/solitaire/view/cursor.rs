//! The keyboard's place on the table.

use super::layout::top_row;
use crate::{
    games::solitaire::{
        card::Card,
        table::{Pile, Table},
    },
    term::Direction,
    ui::Menu,
};

#[derive(Clone, Copy)]
pub struct PileCursor {
    pub pile: Pile,
    /// How many cards of the pile's run it leaves out. With none it takes the whole run.
    left_out: usize,
}

impl Default for PileCursor {
    fn default() -> Self {
        Self::on(Pile::Column(0))
    }
}

impl PileCursor {
    pub fn on(pile: Pile) -> Self {
        Self { pile, left_out: 0 }
    }

    /// On the whole run, if the card cannot be taken.
    pub fn at(table: &Table, pile: Pile, card: Card) -> Self {
        Self {
            pile,
            left_out: table.movable(pile).iter().position(|&own| own == card).unwrap_or(0),
        }
    }

    /// The cards that it would take.
    pub fn cards(self, table: &Table) -> Vec<Card> {
        let mut cards = table.movable(self.pile);
        cards.split_off(self.left_out.min(cards.len().saturating_sub(1)))
    }

    /// Up and down go through a run, and between a column and the pile above it.
    pub fn moved(self, table: &Table, direction: Direction) -> Self {
        let above = top_row(table);
        let mut own_row = if let Pile::Column(_) = self.pile {
            table.column_piles().collect()
        } else {
            above.clone()
        };
        let column = own_row.iter().position(|&pile| pile == self.pile).unwrap_or(0);
        let run = table.movable(self.pile).len();
        let left_out = run - self.cards(table).len();
        match (direction, self.pile) {
            (Direction::Left | Direction::Right, _) => {
                own_row.dedup();
                let place = own_row.iter().position(|&pile| pile == self.pile).unwrap_or(0);
                Self::on(own_row[Menu::turn(place, own_row.len(), direction.offset().0)])
            }
            (Direction::Up, Pile::Column(_)) if left_out > 0 => {
                Self { left_out: left_out - 1, ..self }
            }
            (Direction::Up, Pile::Column(_)) => Self::on(above[column]),
            (Direction::Down, Pile::Column(_)) => Self { left_out: left_out + 1, ..self },
            (Direction::Up | Direction::Down, _) => Self::on(Pile::Column(column as u8)),
        }
    }
}
