//! The cards on the table, and how they may move.

use serde::{Deserialize, Serialize};

use super::card::{Card, DECK_SIZE, Homes, KING, SUITS};
use crate::{cabinet::Refusal, ui::format};

pub const FREE_CELLS: usize = 4;

/// Add variants at the end only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Variant {
    FreeCell,
    Klondike(Draw),
}

impl Variant {
    /// Whether nothing is lost by having this card at home.
    pub fn can_spare(self, homes: Homes, card: Card) -> bool {
        match self {
            Self::FreeCell => homes.can_spare(card),
            Self::Klondike(_) => homes.can_spare_for_good(card),
        }
    }
}

/// How many cards a turn of the stock shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Draw {
    One,
    Three,
}

impl Draw {
    pub fn count(self) -> usize {
        match self {
            Self::One => 1,
            Self::Three => 3,
        }
    }
}

/// Each kind counts from 0, and homes go by suit. Add variants at the end only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pile {
    Column(u8),
    Cell(u8),
    Home(u8),
    Waste,
    Stock,
}

impl Pile {
    pub fn home_of(card: Card) -> Self {
        Self::Home(card.suit() as u8)
    }
}

/// Add variants at the end only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shift {
    /// With the cards that lie on it.
    Carry(Card, Pile),
    /// Turns the stock, or gathers the waste if there is no stock.
    Turn,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cascade {
    /// The last is the free one.
    pub cards: Vec<Card>,
    /// So many of the first.
    pub face_down: usize,
}

impl Cascade {
    pub fn face_up(&self) -> &[Card] {
        &self.cards[self.face_down..]
    }

    /// The cards at its end that each fit on the one before.
    pub fn run(&self) -> &[Card] {
        self.face_up().chunk_by(|&under, over| over.fits_on(under)).next_back().unwrap_or_default()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub variant: Variant,
    pub columns: Vec<Cascade>,
    pub cells: Vec<Option<Card>>,
    pub homes: Homes,
    /// The waste, and then the stock, in the order in which they are turned.
    pub talon: Vec<Card>,
    /// So many of the talon are the waste.
    pub turned: usize,
}

/// How many cards can move as one in FreeCell. The target does not count as an empty column.
pub fn longest_move(free_cells: usize, empty_columns: usize) -> usize {
    (free_cells + 1) << empty_columns
}

impl Table {
    /// By the customary numbers.
    pub fn freecell(number: u32) -> Self {
        let mut deck: Vec<Card> = Card::deck().collect();
        let mut columns = vec![Cascade::default(); 8];
        let mut seed = number;
        for dealt in 0..DECK_SIZE {
            seed = seed.wrapping_mul(214_013).wrapping_add(2_531_011) % (1 << 31);
            columns[dealt % 8].cards.push(deck.swap_remove((seed >> 16) as usize % deck.len()));
        }
        Self {
            variant: Variant::FreeCell,
            columns,
            cells: vec![None; FREE_CELLS],
            homes: Homes::default(),
            talon: Vec::new(),
            turned: 0,
        }
    }

    /// A column at a time, and the rest is the stock. `None` if that is not a whole deck.
    pub fn klondike(draw: Draw, deck: &[Card]) -> Option<Self> {
        if deck.len() != DECK_SIZE || !Card::deck().all(|card| deck.contains(&card)) {
            return None;
        }
        let mut deck = deck.iter().copied();
        let column = |face_down: usize| Cascade {
            cards: deck.by_ref().take(face_down + 1).collect(),
            face_down,
        };
        let columns = (0..7).map(column).collect();
        Some(Self {
            variant: Variant::Klondike(draw),
            columns,
            cells: Vec::new(),
            homes: Homes::default(),
            talon: deck.collect(),
            turned: 0,
        })
    }

    pub fn is_won(&self) -> bool {
        self.homes.count() == DECK_SIZE
    }

    pub fn waste(&self) -> &[Card] {
        &self.talon[..self.turned]
    }

    /// As many of the waste's last cards as a turn shows.
    pub fn open_waste(&self) -> &[Card] {
        let Variant::Klondike(draw) = self.variant else { return &[] };
        &self.waste()[self.turned.saturating_sub(draw.count())..]
    }

    pub fn stock(&self) -> &[Card] {
        &self.talon[self.turned..]
    }

    pub fn column_piles(&self) -> impl Iterator<Item = Pile> + use<> {
        (0..self.columns.len() as u8).map(Pile::Column)
    }

    /// All that a card can be taken from.
    pub fn piles(&self) -> impl Iterator<Item = Pile> + use<> {
        let cells = (0..self.cells.len() as u8).map(Pile::Cell);
        self.column_piles()
            .chain(cells)
            .chain([Pile::Waste])
            .chain((0..SUITS as u8).map(Pile::Home))
    }

    pub fn free_cell(&self) -> Option<Pile> {
        Some(Pile::Cell(self.cells.iter().position(Option::is_none)? as u8))
    }

    /// The cards that can be taken from a pile, the deepest first.
    pub fn movable(&self, pile: Pile) -> Vec<Card> {
        match pile {
            Pile::Column(index) => {
                self.columns.get(usize::from(index)).map(Cascade::run).unwrap_or_default().into()
            }
            Pile::Home(_) if self.variant == Variant::FreeCell => Vec::new(),
            _ => self.top(pile).into_iter().collect(),
        }
    }

    /// The card that lies open on a pile.
    pub fn top(&self, pile: Pile) -> Option<Card> {
        match pile {
            Pile::Column(index) => self.columns.get(usize::from(index))?.cards.last().copied(),
            Pile::Cell(index) => *self.cells.get(usize::from(index))?,
            Pile::Home(suit) => self.homes.top(suit.into()),
            Pile::Waste => self.waste().last().copied(),
            Pile::Stock => None,
        }
    }

    /// Where a card is that can be taken, with those that would go with it.
    pub fn pick_up(&self, card: Card) -> Option<(Pile, Vec<Card>)> {
        self.piles().find_map(|pile| {
            let mut cards = self.movable(pile);
            let depth = cards.iter().position(|&own| own == card)?;
            Some((pile, cards.split_off(depth)))
        })
    }

    pub fn empty_columns(&self) -> usize {
        self.columns.iter().filter(|column| column.cards.is_empty()).count()
    }

    pub fn free_cells(&self) -> usize {
        self.cells.iter().filter(|cell| cell.is_none()).count()
    }

    /// How many cards can go to this pile at once.
    fn capacity(&self, to: Pile) -> usize {
        match (to, self.variant) {
            (Pile::Column(_), Variant::FreeCell) => {
                let spare_columns = self.empty_columns() - usize::from(self.top(to).is_none());
                longest_move(self.free_cells(), spare_columns)
            }
            (Pile::Column(_), Variant::Klondike(_)) => KING.into(),
            _ => 1,
        }
    }

    /// Gives where the card is now, and the cards that move. A face-down card is refused like any
    /// other that is out of reach, so that a refusal tells no secret.
    pub fn check(&self, card: Card, to: Pile) -> Result<(Pile, Vec<Card>), Refusal> {
        let refuse =
            |why: &str| Refusal::new(format::capitalised(&format!("{} {why}.", card.in_words())));
        let (from, cards) = self.pick_up(card).ok_or_else(|| refuse("cannot be moved now"))?;
        let objection = match (to, self.top(to)) {
            _ if from == to => Some("is there already".into()),
            (Pile::Column(index), _) if usize::from(index) >= self.columns.len() => {
                Some("has no such column to go to".into())
            }
            (Pile::Column(_), Some(top)) => {
                (!card.fits_on(top)).then(|| format!("does not fit on {}", top.in_words()))
            }
            (Pile::Column(_), None) if self.variant == Variant::FreeCell || card.rank() == KING => {
                None
            }
            (Pile::Column(_), None) => Some("is no king, and only a king starts a column".into()),
            (Pile::Cell(index), None) if usize::from(index) < self.cells.len() => None,
            (Pile::Cell(_), _) => Some("needs a free cell".into()),
            (Pile::Home(_), _) if to == Pile::home_of(card) && self.homes.takes(card) => None,
            (Pile::Home(_), _) => Some("cannot go home yet".into()),
            (Pile::Waste | Pile::Stock, _) => Some("cannot go there".into()),
        };
        if let Some(why) = objection {
            return Err(refuse(&why));
        }
        let capacity = self.capacity(to);
        if cards.len() > capacity {
            return Err(Refusal::new(format!(
                "Those are {} cards, and there is room to move {capacity}.",
                cards.len()
            )));
        }
        Ok((from, cards))
    }

    /// The deepest card of one pile that can go to another.
    pub fn card_between(&self, from: Pile, to: Pile) -> Result<Card, Refusal> {
        let cards = self.movable(from);
        let fits = |card: &&Card| {
            self.top(to).is_some_and(|top| matches!(to, Pile::Column(_)) && card.fits_on(top))
        };
        let legal = cards.iter().find(|&&card| self.check(card, to).is_ok());
        // Else the card whose refusal says the most.
        let card = *legal
            .or(cards.iter().find(fits))
            .or(cards.last())
            .ok_or(Refusal::new("There is no card to take there."))?;
        self.check(card, to).map(|_| card)
    }

    /// A refusal changes nothing.
    pub fn shift(&mut self, shift: Shift) -> Result<(), Refusal> {
        let Shift::Carry(card, to) = shift else { return self.turn() };
        let (from, cards) = self.check(card, to)?;
        match from {
            Pile::Column(index) => {
                let column = &mut self.columns[usize::from(index)];
                column.cards.truncate(column.cards.len() - cards.len());
                column.face_down = column.face_down.min(column.cards.len().saturating_sub(1));
            }
            Pile::Cell(index) => self.cells[usize::from(index)] = None,
            Pile::Home(_) => self.homes.remove(card),
            Pile::Waste | Pile::Stock => {
                self.turned -= 1;
                self.talon.remove(self.turned);
            }
        }
        match to {
            Pile::Column(index) => self.columns[usize::from(index)].cards.extend(cards),
            Pile::Cell(index) => self.cells[usize::from(index)] = Some(card),
            _ => self.homes.add(card),
        }
        Ok(())
    }

    fn turn(&mut self) -> Result<(), Refusal> {
        let (Variant::Klondike(draw), false) = (self.variant, self.talon.is_empty()) else {
            return Err(Refusal::new("There is no stock to turn."));
        };
        self.turned = if self.stock().is_empty() {
            0
        } else {
            (self.turned + draw.count()).min(self.talon.len())
        };
        Ok(())
    }

    /// Sends home each card that is safe there, and gives those moves. When three are drawn, none
    /// from the waste is safe, since its going changes which cards the next pass shows.
    pub fn sweep(&mut self) -> Vec<Shift> {
        let mut shifts = Vec::new();
        let spares_waste = self.variant == Variant::Klondike(Draw::Three);
        loop {
            let piles = self.piles().filter(|&pile| pile != Pile::Waste || !spares_waste);
            let safe = piles
                .filter_map(|pile| self.top(pile))
                .find(|&card| self.homes.takes(card) && self.variant.can_spare(self.homes, card));
            match safe.map(|card| Shift::Carry(card, Pile::home_of(card))) {
                Some(shift) if self.shift(shift).is_ok() => shifts.push(shift),
                _ => return shifts,
            }
        }
    }
}
