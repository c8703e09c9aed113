//! A playing card, and the piles on which the suits are built up.

use std::fmt;

use serde::{Deserialize, Serialize};

pub const DECK_SIZE: usize = 52;
pub const SUITS: usize = 4;
pub const KING: u8 = 13;

/// The deck's order is AC AD AH AS 2C and so on, on which FreeCell's deal numbers rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Card(u8);

impl TryFrom<u8> for Card {
    type Error = &'static str;

    fn try_from(index: u8) -> Result<Self, Self::Error> {
        if usize::from(index) < DECK_SIZE { Ok(Self(index)) } else { Err("no such card") }
    }
}

impl Card {
    pub fn deck() -> impl Iterator<Item = Self> {
        (0..DECK_SIZE as u8).map(Self)
    }

    pub fn of(rank: u8, suit: usize) -> Option<Self> {
        Self::try_from(rank.checked_sub(1)? * SUITS as u8 + suit as u8).ok()
    }

    /// Such as `TD` or `10d`.
    pub fn called(name: &str) -> Option<Self> {
        let name = name.to_uppercase().replace("10", "T");
        Self::deck().find(|card| card.to_string() == name)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    /// An ace is 1.
    pub fn rank(self) -> u8 {
        self.0 / SUITS as u8 + 1
    }

    /// Clubs, diamonds, hearts and spades, from 0.
    pub fn suit(self) -> usize {
        self.index() % SUITS
    }

    pub fn is_red(self) -> bool {
        matches!(self.suit(), 1 | 2)
    }

    /// Whether it may lie on that card in a column.
    pub fn fits_on(self, other: Self) -> bool {
        self.rank() + 1 == other.rank() && self.is_red() != other.is_red()
    }

    /// Such as `the jack of hearts`.
    pub fn in_words(self) -> String {
        let rank = match self.rank() {
            1 => "ace".into(),
            11 => "jack".into(),
            12 => "queen".into(),
            KING => "king".into(),
            number => number.to_string(),
        };
        format!("the {rank} of {}", ["clubs", "diamonds", "hearts", "spades"][self.suit()])
    }
}

/// Such as `TD`.
impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rank = char::from(b"A23456789TJQK"[self.index() / SUITS]);
        write!(f, "{rank}{}", char::from(b"CDHS"[self.suit()]))
    }
}

/// How many cards of each suit are home.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Homes([u8; SUITS]);

impl Homes {
    pub fn top(self, suit: usize) -> Option<Card> {
        Card::of(*self.0.get(suit)?, suit)
    }

    /// The next card of each suit that is not complete.
    pub fn wanted(self) -> impl Iterator<Item = Card> {
        (0..SUITS).filter_map(move |suit| Card::of(self.0[suit] + 1, suit))
    }

    pub fn count(self) -> usize {
        self.0.iter().map(|&own| usize::from(own)).sum()
    }

    pub fn has(self, card: Card) -> bool {
        card.rank() <= self.0[card.suit()]
    }

    pub fn takes(self, card: Card) -> bool {
        card.rank() == self.0[card.suit()] + 1
    }

    /// Whether no card needs to be laid on it: all that could be are home, or are aces.
    pub fn can_spare(self, card: Card) -> bool {
        let [clubs, diamonds, hearts, spades] = self.0;
        let other_colour = if card.is_red() { clubs.min(spades) } else { diamonds.min(hearts) };
        card.rank() <= (other_colour + 1).max(2)
    }

    /// Like `can_spare`, and also for cards that could come back from home to carry one of this
    /// card's colour.
    pub fn can_spare_for_good(self, card: Card) -> bool {
        let same_colour = self.0[SUITS - 1 - card.suit()];
        self.can_spare(card) && card.rank() <= same_colour + 3
    }

    pub fn add(&mut self, card: Card) {
        self.0[card.suit()] = card.rank();
    }

    pub fn remove(&mut self, card: Card) {
        self.0[card.suit()] = card.rank() - 1;
    }
}
