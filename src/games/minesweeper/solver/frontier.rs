//! Every way to put mines on the unknown cells that touch a number.
//!
//! Cells that touch the same numbers form a group, and groups linked by numbers form a component.
//! A component is swept group by group. Partial arrangements that leave the same needs and use the
//! same count of mines merge into one node, so the work follows the frontier's width, not its length.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::knowledge::{Knowledge, Spot, State};
use crate::{games::minesweeper::rules::Cell, support::interrupt};

/// A node's key holds four bits for each half-swept number, and the count of mines above those.
const SLOTS: u32 = 28;
const MINES_SHIFT: u32 = 4 * SLOTS;

/// `CHOOSE[n][k]` for the sizes that a group can have.
const CHOOSE: [[f64; 9]; 9] = {
    let mut table = [[1.0; 9]; 9];
    let mut i = 0;
    while i < 81 {
        let n = i / 9;
        let k = i % 9;
        if k > 0 {
            table[n][k] = if n == 0 { 0.0 } else { table[n - 1][k - 1] + table[n - 1][k] };
        }
        i += 1;
    }
    table
};

/// Why a position has no odds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsolved {
    /// Near this number, or else with the mine count.
    #[error("no arrangement of mines fits the numbers")]
    Contradiction(Option<Cell>),
    #[error("this position is too tangled to count exactly within the solver's budget")]
    OverBudget,
}

struct Group {
    cells: Range<usize>,
    edges: Range<usize>,
}

/// Groups of cells that are linked by numbers, and so are counted together.
pub struct Component {
    /// Its complete arrangements, one node for each count of mines.
    pub ends: Range<usize>,
}

/// The partial arrangements that leave the same needs and use as many mines.
pub struct Node {
    key: u128,
    /// The arrangements that lead here.
    pub ways: f64,
    /// The weight of all that can follow.
    pub weight: f64,
}

impl Node {
    pub fn mines(&self) -> usize {
        (self.key >> MINES_SHIFT) as usize
    }
}

struct Edge {
    from: u32,
    to: u32,
    mines: u8,
}

/// A number, some of whose cells have been swept.
#[derive(Clone, Copy)]
struct Clue {
    spot: Spot,
    shift: u32,
    need: i32,
    cells_left: i32,
}

/// Kept between counts for the sake of its allocations.
#[derive(Default)]
pub struct Frontier {
    pub cells: Vec<Spot>,
    groups: Vec<Group>,
    pub components: Vec<Component>,
    pub nodes: Vec<Node>,
    edges: Vec<Edge>,
    swept: Vec<bool>,
    clues: Vec<Clue>,
    touched: Vec<Clue>,
    slots_in_use: u32,
    layer_index: FxHashMap<u128, u32>,
}

impl Frontier {
    /// Finds every arrangement, in at most `budget` steps.
    pub fn sweep(&mut self, knowledge: &Knowledge, budget: usize) -> Result<(), Unsolved> {
        if interrupt::should_stop() {
            return Err(Unsolved::OverBudget);
        }
        self.cells.clear();
        self.groups.clear();
        self.components.clear();
        self.nodes.clear();
        self.edges.clear();
        self.clues.clear();
        self.slots_in_use = 0;
        self.swept.clear();
        self.swept.resize(knowledge.facts.len(), false);
        for (spot, facts) in knowledge.facts.iter().enumerate() {
            if facts.state != State::Open {
                continue;
            }
            if facts.unknown == 0 && facts.need != 0 {
                return Err(Unsolved::Contradiction(Some(knowledge.cell(spot))));
            }
            if facts.unknown != 0 && !self.swept[spot] {
                self.sweep_component(knowledge, spot, budget)?;
            }
        }
        Ok(())
    }

    fn sweep_component(
        &mut self,
        knowledge: &Knowledge,
        first: Spot,
        budget: usize,
    ) -> Result<(), Unsolved> {
        let mut layer = self.nodes.len()..self.nodes.len() + 1;
        self.nodes.push(Node { key: 0, ways: 1.0, weight: 0.0 });
        let mut next = Some(first);
        while let Some(clue) = next {
            let cells = self.next_group(knowledge, clue)?;
            let first_edge = self.edges.len();
            layer = self.extend(layer, cells.len() as i32);
            self.groups.push(Group { cells, edges: first_edge..self.edges.len() });
            if layer.is_empty() {
                return Err(Unsolved::Contradiction(Some(knowledge.cell(clue))));
            }
            if self.edges.len() > budget {
                return Err(Unsolved::OverBudget);
            }
            // Finishing numbers as soon as possible keeps the layers small.
            next = self.clues.iter().min_by_key(|clue| clue.cells_left).map(|clue| clue.spot);
        }
        if self.nodes[layer.clone()].iter().any(|end| end.ways > 1e280) {
            return Err(Unsolved::OverBudget);
        }
        self.components.push(Component { ends: layer });
        Ok(())
    }

    /// Takes a group from among a number's unswept cells, and notes the numbers that it touches.
    fn next_group(&mut self, knowledge: &Knowledge, clue: Spot) -> Result<Range<usize>, Unsolved> {
        let numbers = |cell| {
            let mut numbers = [0; 8];
            let open = |&near: &Spot| knowledge.state(near) == State::Open;
            let around = knowledge.neighbours(cell).into_iter().filter(open);
            for (number, near) in numbers.iter_mut().zip(around) {
                *number = near;
            }
            numbers
        };
        let start = self.cells.len();
        let mut shared = None;
        for cell in knowledge.unknown_neighbours(clue) {
            if self.swept[cell] {
                continue;
            }
            let own = numbers(cell);
            if *shared.get_or_insert(own) == own {
                self.swept[cell] = true;
                self.cells.push(cell);
            }
        }
        self.touched.clear();
        for spot in shared.into_iter().flatten().take_while(|&spot| spot != 0) {
            self.touch(knowledge, spot, (self.cells.len() - start) as i32)?;
        }
        for clue in self.touched.iter().filter(|clue| clue.cells_left == 0) {
            self.slots_in_use &= !(1 << (clue.shift / 4));
        }
        self.clues.retain(|clue| clue.cells_left > 0);
        Ok(start..self.cells.len())
    }

    fn touch(&mut self, knowledge: &Knowledge, spot: Spot, cells: i32) -> Result<(), Unsolved> {
        if !std::mem::replace(&mut self.swept[spot], true) {
            let slot = self.slots_in_use.trailing_ones();
            if slot >= SLOTS {
                return Err(Unsolved::OverBudget);
            }
            self.slots_in_use |= 1 << slot;
            let facts = knowledge.facts[spot];
            let cells_left = facts.unknown.count_ones() as i32;
            self.clues.push(Clue { spot, shift: 4 * slot, need: facts.need.into(), cells_left });
        }
        if let Some(clue) = self.clues.iter_mut().find(|clue| clue.spot == spot) {
            clue.cells_left -= cells;
            self.touched.push(*clue);
        }
        Ok(())
    }

    /// Gives the group each count of mines that its numbers allow. Returns the new layer.
    fn extend(&mut self, layer: Range<usize>, size: i32) -> Range<usize> {
        let one_mine =
            self.touched.iter().fold(1 << MINES_SHIFT, |sum, c| sum + (1u128 << c.shift));
        let finished = self.touched.iter().filter(|clue| clue.cells_left == 0);
        let keep = finished.fold(u128::MAX, |mask, clue| mask & !(0xf << clue.shift));
        self.layer_index.clear();
        for from in layer.clone() {
            let Node { key, ways, .. } = self.nodes[from];
            let mut least = 0;
            let mut most = size;
            for clue in &self.touched {
                let need = clue.need - (key >> clue.shift & 0xf) as i32;
                least = least.max(need - clue.cells_left);
                most = most.min(need);
            }
            for mines in least..=most {
                let key = (key + mines as u128 * one_mine) & keep;
                let to = *self.layer_index.entry(key).or_insert_with(|| {
                    self.nodes.push(Node { key, ways: 0.0, weight: 0.0 });
                    self.nodes.len() as u32 - 1
                });
                self.nodes[to as usize].ways += ways * CHOOSE[size as usize][mines as usize];
                self.edges.push(Edge { from: from as u32, to, mines: mines as u8 });
            }
        }
        layer.end..self.nodes.len()
    }

    /// Once the ends have their weights: calls `found` with each group's cells and their odds.
    pub fn weigh_back(&mut self, mut found: impl FnMut(&[Spot], f64)) {
        for group in self.groups.iter().rev() {
            let size = group.cells.len();
            let mut mine = 0.0;
            let mut safe = 0.0;
            for edge in &self.edges[group.edges.clone()] {
                let mines = usize::from(edge.mines);
                let weight = CHOOSE[size][mines] * self.nodes[edge.to as usize].weight;
                let from = &mut self.nodes[edge.from as usize];
                from.weight += weight;
                mine += from.ways * weight * mines as f64;
                safe += from.ways * weight * (size - mines) as f64;
            }
            found(&self.cells[group.cells.clone()], chance(mine, safe));
        }
    }
}

/// Exactly 0 or 1 only if one of the weights is exactly zero.
pub fn chance(mine: f64, safe: f64) -> f64 {
    match (mine > 0.0, safe > 0.0) {
        (false, _) => 0.0,
        (_, false) => 1.0,
        _ => (mine / (mine + safe)).clamp(f64::MIN_POSITIVE, 1.0 - f64::EPSILON),
    }
}
