//! The solver's findings, put into words.

use super::{
    count::Counter,
    frontier::Unsolved,
    guess::best_guess,
    knowledge::{Knowledge, Known, Reason, State},
    position::Position,
};
use crate::{games::minesweeper::rules::Cell, ui::format};

/// What is known of the cell that advice is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgement {
    Safe,
    Mine,
    Guess,
}

/// A cell to play next, and why.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub cell: Cell,
    pub verdict: Judgement,
    /// The numbers that prove it.
    pub proof: Vec<Cell>,
    /// A clause for the view to build its sentence on.
    pub reason: String,
}

/// A certain cell near `cursor` with a short proof: a safe one, or else a mine without a flag.
/// Failing that, the best guess.
pub fn advise(position: &Position, flags: &[Cell], cursor: Cell) -> Result<Advice, Unsolved> {
    let mut case = Case::new(position);
    if let Some(advice) = case.certainty(State::Safe, &[], cursor)? {
        return Ok(advice);
    }
    if let Some(advice) = case.certainty(State::Mine, flags, cursor)? {
        return Ok(advice);
    }
    let guess = best_guess(&case.knowledge, &mut Counter::new(Counter::THRIFTY))?;
    let (spot, odds) = guess.ok_or(Unsolved::Contradiction(None))?;
    let reason = format!("is the best guess, at a risk of {}", risk(odds));
    Ok(Advice { cell: case.knowledge.cell(spot), verdict: Judgement::Guess, proof: vec![], reason })
}

/// What could have been done in the position in which `fatal` was opened.
pub fn post_mortem(position: &Position, fatal: Cell) -> Result<Advice, Unsolved> {
    if let Some(advice) = Case::new(position).certainty(State::Safe, &[], fatal)? {
        return Ok(advice);
    }
    let odds = position.odds()?;
    let lowest = odds.iter().flatten().copied().fold(1.0, f64::min);
    let own = odds[fatal.index()].unwrap_or(1.0);
    let reason = match (risk(own), risk(lowest)) {
        (own, lowest) if own == lowest => format!("no cell had a lower risk than your {own}"),
        (own, lowest) => format!("your cell had a risk of {own}, and the safest {lowest}"),
    };
    Ok(Advice { cell: fatal, verdict: Judgement::Guess, proof: vec![], reason })
}

/// Rounding must not make a risk look like a certainty.
fn risk(odds: f64) -> String {
    format::percent(if odds == 1.0 { odds } else { odds.clamp(0.01, 0.99) })
}

struct Case<'a> {
    position: &'a Position,
    knowledge: Knowledge,
    /// Where in the trail the deductions begin that needed the mine count.
    counted_from: Option<usize>,
}

impl<'a> Case<'a> {
    fn new(position: &'a Position) -> Self {
        let mut knowledge = position.knowledge();
        knowledge.deduce();
        Self { position, knowledge, counted_from: None }
    }

    /// Tries the simple deductions, then all numbers together, then the mine count as well.
    fn certainty(
        &mut self,
        state: State,
        except: &[Cell],
        near: Cell,
    ) -> Result<Option<Advice>, Unsolved> {
        if self.counted_from.is_none() && self.simplest(state, except, near).is_none() {
            let mut counter = Counter::new(Counter::GENEROUS);
            counter.count_locally(&self.knowledge)?.conclude(&mut self.knowledge);
            self.counted_from = Some(self.knowledge.trail.len());
            counter.count(&self.knowledge)?.conclude(&mut self.knowledge);
        }
        Ok(self.simplest(state, except, near))
    }

    fn simplest(&self, state: State, except: &[Cell], near: Cell) -> Option<Advice> {
        const CONSIDERED: usize = 40;
        let knowledge = &self.knowledge;
        let cell = |step: usize| knowledge.cell(knowledge.trail[step].0 as Known);
        let mut steps: Vec<usize> = (0..knowledge.trail.len())
            .filter(|&step| knowledge.state(knowledge.trail[step].0 as Known) == state)
            .filter(|&step| !except.contains(&cell(step)))
            .collect();
        steps.sort_by_key(|&step| {
            (self.needs_count(step), knowledge.grid.distance(cell(step), near))
        });
        let proofs = steps.into_iter().take(CONSIDERED).map(|step| (step, self.proof(step)));
        let (step, proof) =
            proofs.min_by_key(|(step, proof)| (self.needs_count(*step), proof.len()))?;
        let verdict = if state == State::Safe { Judgement::Safe } else { Judgement::Mine };
        let reason = self.reason(step, verdict, proof.len());
        let proof = proof.into_iter().map(|spot| knowledge.cell(spot)).collect();
        Some(Advice { cell: cell(step), verdict, proof, reason })
    }

    fn needs_count(&self, step: usize) -> bool {
        self.counted_from.is_some_and(|first| step >= first)
    }

    /// The numbers behind a deduction, and behind the earlier ones that it builds on.
    fn proof(&self, last: usize) -> Vec<Known> {
        let knowledge = &self.knowledge;
        let mut wanted = vec![false; knowledge.facts.len()];
        wanted[knowledge.trail[last].0 as Known] = true;
        let mut proof = Vec::new();
        for (step, &(spot, reason)) in knowledge.trail[..=last].iter().enumerate().rev() {
            // Cells that were settled together do not rest on each other.
            let is_sibling = step < last && reason == knowledge.trail[last].1;
            if !wanted[spot as Known] || is_sibling {
                continue;
            }
            let numbers = match reason {
                Reason::Single(a) => vec![a as Known],
                Reason::Pair(a, b) => vec![a as Known, b as Known],
                Reason::Counting => self.linked_numbers(spot as Known, self.needs_count(step)),
            };
            for number in numbers {
                for near in knowledge.neighbours(number) {
                    wanted[near] = true;
                }
                proof.push(number);
            }
        }
        proof.sort_unstable();
        proof.dedup();
        proof
    }

    /// The numbers linked to a cell by way of cells that simple deductions left open; with the
    /// mine count, every such number plays a part.
    fn linked_numbers(&self, from: Known, all: bool) -> Vec<Known> {
        let knowledge = &self.knowledge;
        let mut open_question: Vec<bool> =
            knowledge.facts.iter().map(|facts| facts.state == State::Unknown).collect();
        let counted = knowledge.trail.iter().filter(|(_, reason)| *reason == Reason::Counting);
        for &(spot, _) in counted {
            open_question[spot as Known] = true;
        }
        let mut cells = vec![from];
        if all {
            cells.extend((0..open_question.len()).filter(|&spot| open_question[spot]));
        }
        let mut numbers = Vec::new();
        while let Some(cell) = cells.pop() {
            if std::mem::take(&mut open_question[cell]) {
                let around = knowledge.neighbours(cell).into_iter();
                for number in around.filter(|&near| knowledge.state(near) == State::Open) {
                    numbers.push(number);
                    cells.extend(knowledge.neighbours(number));
                }
            }
        }
        numbers
    }

    fn reason(&self, step: usize, verdict: Judgement, numbers: usize) -> String {
        let number =
            |spot: u32| self.position.number(self.knowledge.cell(spot as Known)).unwrap_or(0);
        let is_safe = verdict == Judgement::Safe;
        match self.knowledge.trail[step].1 {
            _ if self.needs_count(step) => "the count of mines that are left decides it".into(),
            Reason::Single(a) if is_safe => match number(a) {
                0 => "no mine touches the blank cell beside it".into(),
                1 => "the 1 beside it already touches a certain mine".into(),
                n => format!("the {n} beside it already touches {n} certain mines"),
            },
            Reason::Single(a) => format!("the {} beside it has no other cells left", number(a)),
            Reason::Pair(a, b) if is_safe && number(a) == number(b) => {
                format!("one {0}'s mines also satisfy the {0} beside it", number(a))
            }
            Reason::Pair(a, b) if is_safe => {
                format!("the {1}'s mines also satisfy the {0} beside it", number(b), number(a))
            }
            Reason::Pair(a, b) => {
                format!("the {} needs more than it can share with the {}", number(a), number(b))
            }
            Reason::Counting => format!("nothing else fits all {numbers} marked numbers"),
        }
    }
}
