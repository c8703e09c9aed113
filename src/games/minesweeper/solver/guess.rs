//! Where to guess when nothing is certain.
//!
//! The safest cell is often not the best: a guess is worth its chance of surviving both itself
//! and the next move, and a little more where it brings certain progress.

use super::{
    count::Counter,
    endgame,
    frontier::Unsolved,
    knowledge::{Knowledge, Spot, State},
    wide::Wide,
};

/// These weights were tuned on Expert games.
const PROGRESS_BONUS: f64 = 0.05;
const SECOND_SAFEST_SHARE: f64 = 0.2;
/// Cells that are less safe than this, relative to the safest, are not considered.
const LEAST_RELATIVE_SAFETY: f64 = 0.88;
const MOST_CANDIDATES: usize = 24;
const MOST_INTERIOR_CANDIDATES: usize = 6;

struct Candidate {
    spot: Spot,
    safety: f64,
}

/// The cell to open and its odds of being a mine; `None` if no unknown cell is left.
pub fn best_guess(
    knowledge: &Knowledge,
    counter: &mut Counter,
) -> Result<Option<(Spot, f64)>, Unsolved> {
    let odds = counter.count(knowledge)?;
    let total = odds.total;
    let mut cells: Vec<Candidate> = (knowledge.spots(State::Unknown))
        .map(|spot| Candidate { spot, safety: 1.0 - odds.at(knowledge, spot) })
        .collect();
    let with_odds = |cells: &[Candidate], spot| {
        cells.iter().find(|cell| cell.spot == spot).map(|cell| (spot, 1.0 - cell.safety))
    };
    let is_endgame = cells.len() > 1 && total.over(Wide::ONE) <= endgame::MOST_ARRANGEMENTS;
    let exact = || if is_endgame { endgame::best_guess(knowledge) } else { None };
    if let Some(spot) = coin_flip(knowledge).or_else(exact) {
        return Ok(with_odds(&cells, spot));
    }

    shortlist(knowledge, &mut cells);
    let Some(safest) = cells.first() else { return Ok(None) };
    let mut best = safest.spot;
    let mut best_worth = 0.0;
    for cell in cells.iter().take(MOST_CANDIDATES) {
        let is_hopeless = cell.safety * (1.0 + PROGRESS_BONUS) <= best_worth;
        if is_hopeless || best_worth > 0.0 && cell.safety < safest.safety * LEAST_RELATIVE_SAFETY {
            break;
        }
        let worth = worth(knowledge, counter, cell, total, best_worth);
        if worth > best_worth {
            best = cell.spot;
            best_worth = worth;
        }
    }
    Ok(with_odds(&cells, best))
}

/// Sorts the safest first, and keeps of the interior only the cells likeliest to tell something:
/// those with few unknown neighbours of their own, such as corners.
fn shortlist(knowledge: &Knowledge, cells: &mut Vec<Candidate>) {
    let is_interior =
        |spot| knowledge.neighbours(spot).iter().all(|&near| knowledge.state(near) != State::Open);
    let mut interior: Vec<Candidate> =
        cells.extract_if(.., |cell| is_interior(cell.spot)).collect();
    interior.sort_by_cached_key(|cell| {
        let around = knowledge.unknown_neighbours(cell.spot);
        around.map(|near| if is_interior(near) { 3 } else { 1 }).sum::<u32>()
    });
    cells.extend(interior.into_iter().take(MOST_INTERIOR_CANDIDATES));
    cells.sort_by(|a, b| b.safety.total_cmp(&a.safety));
}

/// One of two cells that share a mine and that nothing can ever tell apart. The guess has to be
/// made some time, so it is best made while what it shows can still help.
fn coin_flip(knowledge: &Knowledge) -> Option<Spot> {
    knowledge.clues().find_map(|clue| {
        let mut cells = knowledge.unknown_neighbours(clue);
        let a = cells.next()?;
        let b = cells.next()?;
        let around_a = knowledge.neighbours(a);
        let around_b = knowledge.neighbours(b);
        let cannot_tell = |near: &Spot| {
            [a, b].contains(near)
                || around_a.contains(near) && around_b.contains(near)
                || matches!(knowledge.state(*near), State::Mine | State::Margin)
        };
        let is_pair = cells.next().is_none() && knowledge.facts[clue].need == 1;
        (is_pair && around_a.iter().chain(&around_b).all(cannot_tell)).then_some(a)
    })
}

/// Looks at each number that the cell could show. Gives up with zero once `to_beat` is out of
/// reach, and for a cell whose number is known already.
fn worth(
    knowledge: &Knowledge,
    counter: &mut Counter,
    cell: &Candidate,
    total: Wide,
    to_beat: f64,
) -> f64 {
    let facts = knowledge.facts[cell.spot];
    let mut worth = 0.0;
    let mut unseen = cell.safety;
    let mut numbers = 0;
    for more in 0..=facts.unknown.count_ones() as u8 {
        if unseen < 1e-9 {
            break;
        }
        if worth + unseen * (1.0 + PROGRESS_BONUS) <= to_beat {
            return 0.0;
        }
        let mut after = knowledge.clone();
        after.open(cell.spot, facts.need.unsigned_abs() + more);
        after.deduce();
        let Ok(odds) = counter.count(&after) else { continue };
        let chance = odds.total.over(total);
        let mut lowest = 1.0;
        let mut second = 1.0;
        let candidates = |&spot: &Spot| matches!(after.state(spot), State::Unknown | State::Safe);
        for risk in (0..after.facts.len()).filter(candidates).map(|spot| odds.at(&after, spot)) {
            if risk < second {
                second = risk.max(lowest);
                lowest = risk.min(lowest);
            }
        }
        let next = match (lowest, second) {
            (0.0 | 1.0, _) => 1.0 + PROGRESS_BONUS,
            _ => 1.0 - lowest - SECOND_SAFEST_SHARE * (second - lowest),
        };
        worth += chance * next;
        unseen -= chance;
        numbers += 1;
    }
    if numbers > 1 { worth } else { 0.0 }
}
