//! Where each card lies on the screen.

use ratatui::layout::{Position, Rect, Size};

use crate::{
    games::solitaire::{
        card::{Card, SUITS},
        table::{Cascade, Pile, Table, Variant},
    },
    ui::{below, centred, top},
};

/// A card's size, and the columns from one pile to the next. From the largest to the smallest.
const SCALES: [(Size, u16); 6] = [
    (Size::new(18, 10), 19),
    (Size::new(11, 7), 12),
    (Size::new(9, 5), 10),
    (Size::new(7, 4), 8),
    (Size::new(7, 4), 7),
    (Size::new(5, 2), 5),
];
/// Under the top row, a column of so many cards should fit without being folded.
const USUAL_COLUMN: u16 = 11;
/// What a card of the waste has to show of itself to be read.
const FAN_STEP: u16 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Face {
    Card(Card),
    /// So many cards face down.
    Backs(usize),
    /// So many cards from the middle of a run, for which there is no room.
    Folded(usize),
    Empty,
}

#[derive(Clone, Copy)]
pub struct Placed {
    pub face: Face,
    pub pile: Pile,
    pub area: Rect,
}

/// In the order of drawing, so that later ones cover earlier ones.
#[derive(Clone, Default)]
pub struct Spread {
    pub placed: Vec<Placed>,
    pub whole: Rect,
    card: Size,
    pitch: u16,
}

/// The pile that stands above each column.
pub fn top_row(table: &Table) -> Vec<Pile> {
    let mut piles = match table.variant {
        Variant::FreeCell => (0..table.cells.len() as u8).map(Pile::Cell).collect(),
        Variant::Klondike(_) => vec![Pile::Stock, Pile::Waste, Pile::Waste],
    };
    piles.extend((0..SUITS as u8).map(Pile::Home));
    piles
}

/// A column in at most so many rows. The face-down cards give way first, and then the middle of its
/// run, which follows from its ends.
fn strips(column: &Cascade, rows: usize) -> Vec<Face> {
    let mut cards: Vec<Face> = column.face_up().iter().copied().map(Face::Card).collect();
    let backs = match column.face_down {
        count if count <= 1 || column.cards.len() <= rows => vec![Face::Backs(1); count],
        count => vec![Face::Backs(count)],
    };
    let excess = (backs.len() + cards.len()).saturating_sub(rows);
    let first = cards.len() - column.run().len() + 1;
    let folded = (excess + 1).min(column.run().len().saturating_sub(2));
    if folded > 1 {
        cards.splice(first..first + folded, [Face::Folded(folded)]);
    }
    [backs, cards].concat()
}

impl Spread {
    pub fn new(area: Rect, table: &Table) -> Self {
        let columns = table.columns.len() as u16;
        let fits = |&(card, pitch): &(Size, u16)| {
            pitch * columns <= area.width && 2 * card.height + USUAL_COLUMN <= area.height
        };
        let (card, pitch) = SCALES.into_iter().find(fits).unwrap_or(SCALES[SCALES.len() - 1]);
        let whole = centred(area, Size::new(pitch * (columns - 1) + card.width, area.height));
        // A margin above the cards where the longest usual column leaves room for one.
        let whole = below(whole, u16::from(2 * card.height + USUAL_COLUMN + 1 < area.height));
        let mut spread = Self { placed: Vec::new(), whole, card, pitch };
        spread.lay_top_row(table);
        for (index, column) in (0..).zip(&table.columns) {
            spread.lay_column(index, column);
        }
        spread
    }

    fn lay(&mut self, face: Face, pile: Pile, x: u16, y: u16) {
        let area = Rect::new(self.whole.x + x, y, self.card.width, self.card.height)
            .intersection(self.whole);
        self.placed.push(Placed { face, pile, area });
    }

    fn lay_top_row(&mut self, table: &Table) {
        let mut piles: Vec<(u16, Pile)> =
            (0..).step_by(self.pitch.into()).zip(top_row(table)).collect();
        piles.dedup_by_key(|(_, pile)| *pile);
        for (x, pile) in piles {
            match (pile, table.top(pile)) {
                (Pile::Stock, _) if !table.stock().is_empty() => {
                    self.lay(Face::Backs(table.stock().len()), pile, x, self.whole.y)
                }
                (Pile::Waste, Some(_)) => self.lay_waste(table.open_waste(), x),
                (_, top) => self.lay(top.map_or(Face::Empty, Face::Card), pile, x, self.whole.y),
            }
        }
    }

    /// In a fan; or where that has no room, with the covered cards in a pile at its left.
    fn lay_waste(&mut self, cards: &[Card], x: u16) {
        let y = self.whole.y;
        for (index, &card) in (0..).zip(cards) {
            let (x, y) = match self.pitch >= 2 * FAN_STEP {
                true => (x + index * (self.pitch / 2), y),
                false if usize::from(index) + 1 == cards.len() => {
                    (x + index.min(1) * self.pitch, y)
                }
                false => (x, y + index),
            };
            let area = Rect::new(self.whole.x + x, y, self.card.width, self.card.height);
            let area = area.intersection(top(self.whole, self.card.height));
            self.placed.push(Placed { face: Face::Card(card), pile: Pile::Waste, area });
        }
    }

    fn lay_column(&mut self, index: u8, column: &Cascade) {
        let first_row = self.whole.y + self.card.height + 1;
        let mut faces = strips(column, self.whole.bottom().saturating_sub(first_row).into());
        faces.extend(faces.is_empty().then_some(Face::Empty));
        for (y, face) in (first_row..).zip(faces) {
            self.lay(face, Pile::Column(index), u16::from(index) * self.pitch, y);
        }
    }

    /// As on a phone, which has no keys to speak of.
    pub fn is_smallest(&self) -> bool {
        self.card == SCALES[SCALES.len() - 1].0
    }

    pub fn face_at(&self, at: Position) -> Option<Placed> {
        self.placed.iter().rfind(|placed| placed.area.contains(at)).copied()
    }

    /// The felt under a column counts as that column.
    pub fn pile_at(&self, at: Position) -> Option<Pile> {
        let is_under = |placed: &&Placed| {
            let Rect { x, y, .. } = placed.area;
            matches!(placed.pile, Pile::Column(_))
                && at.y >= y
                && (x..x + self.pitch).contains(&at.x)
        };
        self.face_at(at).or(self.placed.iter().find(is_under).copied()).map(|placed| placed.pile)
    }
}
