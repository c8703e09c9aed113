//! Cards and piles as the numbers that hints and cursors go by.

use super::{card::Card, table::Pile};

/// An annotation's places are the cards, and from here on the piles. They are stored.
const FIRST_PILE: u16 = 64;

pub fn place_of_card(card: Card) -> u16 {
    card.index() as u16
}

pub fn place_of_pile(pile: Pile) -> u16 {
    FIRST_PILE
        + match pile {
            Pile::Column(index) => u16::from(index),
            Pile::Cell(index) => 8 + u16::from(index),
            Pile::Home(suit) => 12 + u16::from(suit),
            Pile::Waste => 16,
            Pile::Stock => 17,
        }
}
