//! The techniques below chains. Each gives the first pattern of its kind that strikes something.

use super::{
    deduction::{Elimination, Pattern, Subset},
    possibilities::Possibilities,
};
use crate::games::sudoku::{
    grid::{Candidate, Digit, Grid},
    places::{Cell, Cells, SIDE, Unit},
};

/// Nine rows of nine bits: which cells of a unit have which digits, or which lines cross where a
/// digit could go. Pairs, triples and fish are all one pattern in such a table.
type Table = [u16; SIDE];

fn table(is_set: impl Fn(usize, usize) -> bool) -> Table {
    std::array::from_fn(|row| (0..SIDE).map(|bit| u16::from(is_set(row, bit)) << bit).sum())
}

fn indices(bits: u16) -> impl Iterator<Item = usize> {
    (0..SIDE).filter(move |index| bits >> index & 1 == 1)
}

/// So many rows that have only so many bits between them, some of which another row has too. Gives
/// those rows and those bits.
fn closed_set(table: &Table, size: u32) -> Option<(u16, u16)> {
    fn extend(table: &Table, size: u32, from: usize, rows: u16, bits: u16) -> Option<(u16, u16)> {
        if bits.count_ones() > size {
            return None;
        }
        if rows.count_ones() == size {
            return indices(!rows).any(|other| table[other] & bits != 0).then_some((rows, bits));
        }
        let mut later = (from..SIDE).filter(|&row| table[row] != 0);
        later.find_map(|row| extend(table, size, row + 1, rows | 1 << row, bits | table[row]))
    }
    extend(table, size, 0, 0, 0)
}

fn only(digit: Digit, cells: Cells) -> Grid {
    let mut grid = Grid::default();
    grid.add_all(digit, cells);
    grid
}

pub fn locked(state: &Possibilities) -> Option<Elimination> {
    let in_unit = |digit: Digit, base: Unit| {
        let places =
            Some(state.places(digit) & base.cells()).filter(|places| places.has_several())?;
        let holds_all = |cover: &Unit| *cover != base && (places - cover.cells()).is_empty();
        let cover = places.first()?.units().into_iter().find(holds_all)?;
        let struck = (state.places(digit) & cover.cells()) - places;
        Pattern::Locked { digit, base, cover }.striking(only(digit, struck))
    };
    Digit::ALL.into_iter().find_map(|digit| Unit::all().find_map(|base| in_unit(digit, base)))
}

/// Pairs for a size of 2, and triples for 3.
pub fn subset(state: &Possibilities, size: u32) -> Option<Elimination> {
    Unit::all().find_map(|unit| subset_in(state, unit, size))
}

fn subset_in(state: &Possibilities, unit: Unit, size: u32) -> Option<Elimination> {
    // With fewer, the rest of the unit would be a smaller set that strikes the same.
    if (unit.cells() & state.open()).count() < 2 * size as usize {
        return None;
    }
    let candidates = state.candidates().within(unit.cells());
    let mut by_cell = Table::default();
    let mut by_digit = Table::default();
    for Candidate { cell, digit } in candidates.iter() {
        by_cell[unit.place_of(cell)] |= 1 << digit.index();
        by_digit[digit.index()] |= 1 << unit.place_of(cell);
    }
    let subset = |cell_bits: u16, digit_bits: u16| Subset {
        unit,
        cells: unit
            .cells()
            .iter()
            .filter(|&cell| cell_bits >> unit.place_of(cell) & 1 == 1)
            .collect(),
        digits: indices(digit_bits).map(|index| Digit::ALL[index]).collect(),
    };
    if let Some((cell_bits, digit_bits)) = closed_set(&by_cell, size) {
        let set = subset(cell_bits, digit_bits);
        let others = candidates.outside(set.cells).iter();
        let struck = others.filter(|own| set.digits.contains(&own.digit)).collect();
        return Pattern::NakedSet(set).striking(struck);
    }
    let (digit_bits, cell_bits) = closed_set(&by_digit, size)?;
    let set = subset(cell_bits, digit_bits);
    let own = candidates.within(set.cells).iter();
    let struck = own.filter(|own| !set.digits.contains(&own.digit)).collect();
    Pattern::HiddenSet(set).striking(struck)
}

/// An X-wing for a size of 2, and a swordfish for 3.
pub fn fish(state: &Possibilities, size: u32) -> Option<Elimination> {
    let along = |digit: Digit, base: fn(usize) -> Unit, cover: fn(usize) -> Unit| {
        let places = state.places(digit);
        let crossings = table(|one, other| places.meets(base(one).cells() & cover(other).cells()));
        let (bases, covers) = closed_set(&crossings, size)?;
        let bases: Vec<Unit> = indices(bases).map(base).collect();
        let covers: Vec<Unit> = indices(covers).map(cover).collect();
        let struck = (places & Unit::cells_of_all(&covers)) - Unit::cells_of_all(&bases);
        Pattern::Fish { digit, bases, covers }.striking(only(digit, struck))
    };
    Digit::ALL.into_iter().find_map(|digit| {
        along(digit, Unit::Row, Unit::Column).or_else(|| along(digit, Unit::Column, Unit::Row))
    })
}

pub fn xy_wing(state: &Possibilities) -> Option<Elimination> {
    let cells_of_two = state.cells_of_two();
    let around = |pivot: Cell, digit: Digit| {
        let own: Vec<Digit> =
            state.candidates().digits_at(pivot).filter(|&own| own != digit).collect();
        let [x, y] = own[..] else { return None };
        let near = pivot.peers() & cells_of_two & state.places(digit);
        let wings_with = |shared: Digit| Candidate::in_cells(shared, near & state.places(shared));
        let mut pairs = wings_with(x).flat_map(|one| wings_with(y).map(move |other| [one, other]));
        pairs.find_map(|wings| {
            let struck = state.places(digit) & wings[0].cell.peers() & wings[1].cell.peers();
            Pattern::XyWing { pivot, wings, digit }.striking(only(digit, struck))
        })
    };
    cells_of_two
        .iter()
        .find_map(|pivot| Digit::ALL.into_iter().find_map(|digit| around(pivot, digit)))
}
