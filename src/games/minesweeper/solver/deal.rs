//! Dealing boards, with or without the promise that logic alone clears them.

use rand::{Rng, RngExt, seq::IndexedRandom};

use super::{
    count::Counter,
    knowledge::{Knowledge, Spot, State},
};
use crate::{
    games::minesweeper::rules::{Cell, Layout, Metrics, Setup, Shape},
    support::interrupt,
};

/// Budgets count work, not time, so that a seed always gives the same boards.
/// These are in cells dealt or solved.
const CUSTOM_DRAWING_BUDGET: usize = 50_000;
const REPAIR_BUDGET: usize = 15_000_000;
/// About one standard board in ten passes, so this is never reached.
const STANDARD_DRAWS: usize = 100_000;

/// `None` if no board that needs no guess was found within the budget.
pub fn deal(setup: Setup, first: Cell, rng: &mut impl Rng) -> Option<Layout> {
    let shape = setup.shape;
    let draws =
        if setup.is_custom() { CUSTOM_DRAWING_BUDGET / shape.grid.area() } else { STANDARD_DRAWS };
    let least_bbbv = setup.preset.least_bbbv;
    let mut counter = Counter::new(Counter::THRIFTY);
    let blank = Knowledge::new(shape);
    // Rejecting whole boards keeps the draw even among those that pass.
    let tries = (0..draws).take_while(|_| !interrupt::should_stop());
    let drawn = tries.map(|_| Layout::random(shape, first, rng)).find(|layout| {
        (!setup.no_guess || clears(blank.clone(), layout, first, &mut counter))
            && (least_bbbv == 0 || Metrics::new(layout).bbbv() >= least_bbbv)
    });
    match drawn {
        None if setup.is_custom() => repair(shape, first, rng),
        drawn => drawn,
    }
}

fn start(mut knowledge: Knowledge, layout: &Layout, first: Cell) -> Knowledge {
    knowledge.open(knowledge.spot(first), layout.number(first).unwrap_or_default());
    knowledge.advance(layout);
    knowledge
}

/// Whether every safe cell has been opened.
pub(super) fn is_cleared(knowledge: &Knowledge) -> bool {
    knowledge.unknown as i32 == knowledge.mines
}

pub(super) fn clears(
    blank: Knowledge,
    layout: &Layout,
    first: Cell,
    counter: &mut Counter,
) -> bool {
    let mut knowledge = start(blank, layout, first);
    while !is_cleared(&knowledge) {
        if !counter.count(&knowledge).is_ok_and(|odds| odds.conclude(&mut knowledge)) {
            return false;
        }
        knowledge.advance(layout);
    }
    true
}

/// Moves mines wherever simple deductions give out, until a pass needs no more changes. A change
/// can undo an earlier deduction, so only a pass without any proves the board.
fn repair(shape: Shape, first: Cell, rng: &mut impl Rng) -> Option<Layout> {
    let sites = Layout::sites(shape, first);
    let blank = Knowledge::new(shape);
    let mut layout = Layout::random(shape, first, rng);
    let mut work = 0;
    let may_go_on = |work: usize| work < REPAIR_BUDGET && !interrupt::should_stop();
    while may_go_on(work) {
        // A pass costs about as much as ten searches for a place to mend.
        work += shape.grid.area();
        let mut knowledge = start(blank.clone(), &layout, first);
        let is_done = |knowledge: &Knowledge| is_cleared(knowledge) || knowledge.mines == 0;
        if is_done(&knowledge) {
            return Some(layout);
        }
        while !is_done(&knowledge) && may_go_on(work) {
            work += shape.grid.area().div_ceil(10);
            if !mend(&mut knowledge, &mut layout, rng) {
                shake(&knowledge, &mut layout, &sites, rng);
                break;
            }
            knowledge.advance(&layout);
        }
    }
    None
}

/// Makes one number's unknown cells all safe or all mines, trading with cells that no number sees.
fn mend(knowledge: &mut Knowledge, layout: &mut Layout, rng: &mut impl Rng) -> bool {
    let clues: Vec<Spot> = knowledge.clues().collect();
    let Some(&clue) = clues.choose(rng) else { return false };
    let is_mine = |&spot: &Spot| layout.is_mine(knowledge.cell(spot));
    let (mines, safe): (Vec<Spot>, Vec<Spot>) =
        knowledge.unknown_neighbours(clue).partition(is_mine);
    let is_unseen = |&spot: &Spot| {
        knowledge.neighbours(spot).iter().all(|&near| knowledge.state(near) != State::Open)
    };
    let (far_mines, far_safe): (Vec<Spot>, Vec<Spot>) =
        knowledge.spots(State::Unknown).filter(is_unseen).partition(is_mine);
    // Filling where the rest of the board is crowded keeps mines from piling up in the last corner.
    let crowding = far_mines.len() as f64 / (far_mines.len() + far_safe.len()).max(1) as f64;
    let fill = rng.random_bool(crowding);
    let (near, far) = if fill { (safe, far_mines) } else { (mines, far_safe) };
    if far.len() < near.len() {
        return false;
    }
    for (&near, &far) in near.iter().zip(far.sample(rng, near.len())) {
        layout.set(knowledge.cell(near), fill);
        layout.set(knowledge.cell(far), !fill);
        knowledge.renumber(near, if fill { 1 } else { -1 });
    }
    true
}

/// Moves one mine out of the part that was not solved, to anywhere.
fn shake(knowledge: &Knowledge, layout: &mut Layout, sites: &[Cell], rng: &mut impl Rng) {
    let grid = layout.grid;
    let state = |cell| knowledge.state(knowledge.spot(cell));
    let borders_unknown = |cell| grid.neighbours(cell).any(|near| state(near) == State::Unknown);
    let mut mines: Vec<Cell> = layout.mines().collect();
    // Safe cells may be walled in by known mines, with no unknown mine among them.
    mines.retain(|&mine| state(mine) == State::Unknown || borders_unknown(mine));
    let free: Vec<Cell> = sites.iter().copied().filter(|&cell| !layout.is_mine(cell)).collect();
    if let (Some(&from), Some(&to)) = (mines.choose(rng), free.choose(rng)) {
        layout.set(from, false);
        layout.set(to, true);
    }
}
