//! Alternating inference chains, which include X-chains and XY-chains.

use super::{
    deduction::{Elimination, Pattern},
    possibilities::Possibilities,
};
use crate::games::sudoku::{
    grid::{Candidate, Grid},
    places::{CELL_COUNT, Cells, SIDE},
};

/// In candidates. A person could not be expected to find a longer one.
const LONGEST: usize = 14;

struct Links {
    candidates: Grid,
    /// By a candidate's index, those that are true if it is false.
    strong: Vec<Vec<Candidate>>,
}

impl Links {
    fn of(state: &Possibilities) -> Self {
        let candidates = state.candidates();
        let cells_of_two = state.cells_of_two();
        let mut strong = vec![Vec::new(); CELL_COUNT * SIDE];
        for own @ Candidate { cell, digit } in candidates.iter() {
            let partners: &mut Vec<Candidate> = &mut strong[own.index()];
            if cells_of_two.has(cell) {
                partners.extend(
                    candidates.within(Cells::only(cell)).iter().filter(|&other| other != own),
                );
            }
            for unit in cell.units() {
                let others = (state.places(digit) & unit.cells()) - Cells::only(cell);
                if !others.has_several() {
                    partners.extend(Candidate::in_cells(digit, others));
                }
            }
        }
        Self { candidates, strong }
    }

    /// Those that are false if it is true.
    fn weak(&self, Candidate { cell, digit }: Candidate) -> Grid {
        let mut rivals = self.candidates.within(Cells::only(cell));
        rivals.remove(digit, Cells::only(cell));
        rivals.add_all(digit, self.candidates.cells_of(digit) & cell.peers());
        rivals
    }

    /// Breadth first, from the assumption that `start` is false.
    fn shortest_from(&self, start: Candidate, longest: usize) -> Option<(Vec<Candidate>, Grid)> {
        let rivals = self.weak(start);
        let mut reached = Grid::from_iter([start]);
        let mut paths = vec![vec![start]];
        for _ in 0..longest / 2 {
            let mut longer = Vec::new();
            for path in paths {
                for &end in &self.strong[path.last()?.index()] {
                    let excluded = self.weak(end);
                    let struck = rivals.shared_with(&excluded);
                    if struck != Grid::default() {
                        return Some(([&path[..], &[end]].concat(), struck));
                    }
                    for next in excluded.without(&reached).iter() {
                        reached.add(next);
                        if !self.strong[next.index()].is_empty() {
                            longer.push([&path[..], &[end, next]].concat());
                        }
                    }
                }
            }
            paths = longer;
        }
        None
    }
}

pub fn shortest(state: &Possibilities) -> Option<Elimination> {
    let links = Links::of(state);
    let mut best: Option<(Vec<Candidate>, Grid)> = None;
    for start in links.candidates.iter() {
        let longest = best.as_ref().map_or(LONGEST, |(chain, _)| chain.len() - 1);
        best = links.shortest_from(start, longest).or(best);
    }
    let (chain, struck) = best?;
    Pattern::Chain(chain).striking(struck)
}
