//! Best-first search. It visits no position twice, so running out of positions is a proof.

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::FxHashSet;

use super::position::{Position, Step};
use crate::{games::solitaire::card::DECK_SIZE, support::interrupt};

const VISITS_BETWEEN_CHECKS: usize = 256;

#[derive(Debug, PartialEq, Eq)]
pub enum Verdict<M> {
    /// By these moves.
    Winnable(Vec<M>),
    Unwinnable,
    /// The budget ran out.
    Undecided,
}

pub trait SearchRules {
    /// If any way from here wins, one of these steps must lead to a win.
    fn expand(&self, position: &Position, visit: &mut impl FnMut(Step, Position));

    /// What is left to do, on a scale where a move costs 1. It errs high, for speed.
    fn estimate(&self, position: &Position) -> u32;

    /// The same for positions that have the same future.
    fn key(&self, position: &Position) -> u64 {
        position.fingerprint()
    }
}

struct Node {
    position: Position,
    /// The node before it, and the step from there.
    origin: Option<(u32, Step)>,
    depth: u32,
}

pub fn best_first(rules: &impl SearchRules, start: Position, budget: usize) -> Verdict<Step> {
    let mut nodes = vec![Node { position: start, origin: None, depth: 0 }];
    let mut seen = FxHashSet::from_iter([rules.key(&start)]);
    // Of equals, the newest comes first.
    let mut waiting = BinaryHeap::from([(Reverse(0), 0_u32)]);
    for visits in 1.. {
        let Some((_, index)) = waiting.pop() else { return Verdict::Unwinnable };
        let Node { position, depth, .. } = nodes[index as usize];
        if position.homes.count() == DECK_SIZE {
            return Verdict::Winnable(path_to(&nodes, index));
        }
        if nodes.len() >= budget || visits % VISITS_BETWEEN_CHECKS == 0 && interrupt::should_stop()
        {
            break;
        }
        rules.expand(&position, &mut |step, next| {
            if seen.insert(rules.key(&next)) {
                waiting.push((Reverse(depth + rules.estimate(&next)), nodes.len() as u32));
                nodes.push(Node { position: next, origin: Some((index, step)), depth: depth + 1 });
            }
        });
    }
    Verdict::Undecided
}

fn path_to(nodes: &[Node], last: u32) -> Vec<Step> {
    let origin = |index: u32| nodes[index as usize].origin;
    let origins = std::iter::successors(origin(last), |&(before, _)| origin(before));
    let mut steps: Vec<Step> = origins.map(|(_, step)| step).collect();
    steps.reverse();
    steps
}
