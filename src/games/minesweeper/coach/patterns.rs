//! What one to four numbers prove between them.

use std::collections::BTreeMap;

use super::deduction::{Argument, Clue, Deduction};
use crate::games::minesweeper::{
    rules::{Cell, Grid},
    solver::Judgement,
};

/// The numbers that still touch a cell in doubt.
pub struct Clues {
    pub grid: Grid,
    pub by_cell: BTreeMap<Cell, Clue>,
}

/// The cells of the first list that are not in the second.
fn without(cells: &[Cell], others: &[Cell]) -> Vec<Cell> {
    cells.iter().copied().filter(|cell| !others.contains(cell)).collect()
}

/// A step for the mines and one for the safe cells, where there are any.
fn conclude(
    argument: Argument,
    clues: &[&Clue],
    mines: Vec<Cell>,
    safe: Vec<Cell>,
) -> Vec<Deduction> {
    let step = |(verdict, cells): (Judgement, Vec<Cell>)| Deduction {
        argument,
        clues: clues.iter().copied().cloned().collect(),
        verdict,
        cells,
    };
    let both = [(Judgement::Mine, mines), (Judgement::Safe, safe)];
    both.into_iter().filter(|(_, cells)| !cells.is_empty()).map(step).collect()
}

/// The mines that `more` must have in cells of its own, if those are all of them.
fn forced_by_pair(less: &Clue, more: &Clue) -> Option<Vec<Cell>> {
    let own = without(&more.unknown, &less.unknown);
    let shares_a_cell = own.len() < more.unknown.len();
    (shares_a_cell && more.need == less.need + own.len()).then_some(own)
}

impl Clues {
    pub fn all(&self) -> impl Iterator<Item = &Clue> + Clone {
        self.by_cell.values()
    }

    fn beside(&self, clue: &Clue, dx: i32, dy: i32) -> Option<&Clue> {
        let (x, y) = self.grid.xy(clue.at);
        self.by_cell.get(&self.grid.at(x + dx, y + dy)?)
    }

    /// Those that share a cell with this one.
    pub fn linked_to<'a>(&'a self, clue: &'a Clue) -> impl Iterator<Item = &'a Clue> {
        let offsets = (-2..=2).flat_map(|dy| (-2..=2).map(move |dx| (dx, dy)));
        let near = offsets.filter_map(|(dx, dy)| self.beside(clue, dx, dy));
        near.filter(|other| {
            other.at != clue.at && other.unknown.iter().any(|cell| clue.unknown.contains(cell))
        })
    }

    pub fn singles(&self) -> Vec<Deduction> {
        let single = |clue: &Clue| match clue.need {
            0 => conclude(Argument::OneNumber, &[clue], Vec::new(), clue.unknown.clone()),
            need if need == clue.unknown.len() => {
                conclude(Argument::OneNumber, &[clue], clue.unknown.clone(), Vec::new())
            }
            _ => Vec::new(),
        };
        self.all().flat_map(single).collect()
    }

    /// A line is made of pairs, and stands in for them.
    pub fn lines_and_pairs(&self) -> Vec<Deduction> {
        let lines = self.lines();
        let is_in_a_line = |one: &Clue, other: &Clue| {
            lines.iter().any(|line| line.clues.contains(one) && line.clues.contains(other))
        };
        let mut pairs = Vec::new();
        for less in self.all() {
            for more in self.linked_to(less).filter(|more| !is_in_a_line(less, more)) {
                if let Some(mines) = forced_by_pair(less, more) {
                    let safe = without(&less.unknown, &more.unknown);
                    pairs.extend(conclude(Argument::Pair, &[less, more], mines, safe));
                }
            }
        }
        [lines, pairs].concat()
    }

    fn lines(&self) -> Vec<Deduction> {
        const NEEDS: [&[usize]; 2] = [&[1, 2, 1], &[1, 2, 2, 1]];
        let mut found = Vec::new();
        for first in self.all().filter(|clue| clue.need == 1) {
            for (dx, dy) in [(1, 0), (0, 1)] {
                for needs in NEEDS {
                    let place = |(step, &need): (i32, &usize)| {
                        self.beside(first, dx * step, dy * step).filter(|clue| clue.need == need)
                    };
                    let line: Option<Vec<&Clue>> = (0..).zip(needs).map(place).collect();
                    found.extend(line.and_then(|line| line_of(&line)).unwrap_or_default());
                }
            }
        }
        found
    }

    pub fn corners(&self) -> Vec<Deduction> {
        let mut found = Vec::new();
        for middle in self.all() {
            for (dx, dy) in [(-1, -1), (1, -1), (-1, 1), (1, 1)] {
                if let Some(across) = self.beside(middle, dx, 0)
                    && let Some(down) = self.beside(middle, 0, dy)
                {
                    found.extend(corner_of(across, middle, down));
                }
            }
        }
        found
    }

    /// Numbers with no cell in common that need exactly so many mines, if a greedy search finds any.
    pub fn using_up(&self, mines: usize) -> Option<Vec<Clue>> {
        const MOST_STARTS: usize = 30;
        (0..self.by_cell.len().clamp(1, MOST_STARTS)).find_map(|start| {
            let mut chosen: Vec<Clue> = Vec::new();
            let mut taken: Vec<Cell> = Vec::new();
            for clue in self.all().skip(start).chain(self.all().take(start)) {
                if clue.unknown.iter().all(|cell| !taken.contains(cell)) {
                    taken.extend(&clue.unknown);
                    chosen.push(clue.clone());
                }
            }
            (chosen.iter().map(|clue| clue.need).sum::<usize>() == mines).then_some(chosen)
        })
    }
}

/// Each end forces a mine on the number next to it, and those two mines fill the whole line.
fn line_of(line: &[&Clue]) -> Option<Vec<Deduction>> {
    let last = line.len() - 1;
    let mut mines = forced_by_pair(line[0], line[1])?;
    mines.extend(forced_by_pair(line[last], line[last - 1])?);
    mines.sort_unstable();
    mines.dedup();
    let is_filled =
        |clue: &&Clue| clue.unknown.iter().filter(|cell| mines.contains(cell)).count() == clue.need;
    if !line.iter().all(is_filled) {
        return None;
    }
    let mut safe: Vec<Cell> = line.iter().flat_map(|clue| without(&clue.unknown, &mines)).collect();
    safe.sort_unstable();
    safe.dedup();
    Some(conclude(Argument::Line, line, mines, safe))
}

fn corner_of(one: &Clue, middle: &Clue, other: &Clue) -> Vec<Deduction> {
    let beyond_one = without(&one.unknown, &middle.unknown);
    let beyond_other = without(&other.unknown, &middle.unknown);
    let are_apart = without(&one.unknown, &other.unknown).len() == one.unknown.len();
    let both_share =
        beyond_one.len() < one.unknown.len() && beyond_other.len() < other.unknown.len();
    if !are_apart || !both_share {
        return Vec::new();
    }
    let own = without(&without(&middle.unknown, &one.unknown), &other.unknown);
    let beyond = [beyond_one, beyond_other].concat();
    let sides = one.need + other.need;
    let clues = [one, middle, other];
    if middle.need == sides + own.len() {
        conclude(Argument::FullCorner, &clues, own, beyond)
    } else if middle.need + beyond.len() == sides {
        conclude(Argument::SparseCorner, &clues, beyond, own)
    } else {
        Vec::new()
    }
}
