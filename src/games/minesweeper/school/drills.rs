//! Positions in which just one pattern is needed.
//!
//! A small board is played with every other pattern first. Where the wanted one is all that is left,
//! play stops, and that is the drill.

use rand::{Rng, RngExt};

use super::{
    course::{Skill, risks_of, safest_of, with_risks},
    exercise::{Exercise, Manner, Snapshot, Task, blank_round},
};
use crate::{
    cabinet::Annotation,
    games::minesweeper::{
        coach::{Deduction, Pattern, Reasoner, Sight},
        rules::{Cell, Grid, Layout, Round, Shape, Turn},
        solver::Judgement,
    },
    support::interrupt,
    ui::format,
};

/// It fits a phone under the lesson's words.
const GRID: Grid = Grid { width: 9, height: 6 };
const MINES: std::ops::RangeInclusive<u16> = 8..=13;
/// The rarest pattern takes some hundreds of boards.
const MOST_BOARDS: usize = 20_000;
const MOST_TO_FIND: usize = 7;
/// Of a guess: few enough cells to reckon with, and a best that stands out by this much.
const MOST_TO_WEIGH: usize = 14;
const CLEAR_LEAD: f64 = 0.1;

/// `None` if none was found within the budget.
pub fn generate(skill: Skill, rng: &mut dyn Rng) -> Option<Exercise> {
    (0..MOST_BOARDS).take_while(|_| !interrupt::should_stop()).find_map(|_| {
        let first = Cell(rng.random_range(..GRID.area() as u16));
        let layout =
            Layout::random(Shape { grid: GRID, mines: rng.random_range(MINES) }, first, rng);
        play_until_needed(skill, &layout, first)
    })
}

fn play_until_needed(skill: Skill, layout: &Layout, first: Cell) -> Option<Exercise> {
    let mut round = blank_round(layout.clone());
    round.take(&Turn::Open(first)).ok()?;
    while !round.status().is_over() {
        let sight = Sight::of(&round);
        let found = Reasoner::trusting(&sight).next(first).ok()?;
        let (wanted, others): (Vec<&Deduction>, Vec<&Deduction>) =
            found.iter().partition(|step| teaches(skill, step));
        let to_play = match (wanted.first(), others.is_empty()) {
            (None, true) if skill == Skill::Guessing => return guess_drill(layout, &round),
            (None, true) => return None,
            (Some(_), true) if makes_a_drill(&wanted) => {
                return pattern_drill(layout, &round, &wanted);
            }
            (Some(&first), true) => vec![first],
            (_, false) => others,
        };
        for step in to_play {
            play(&mut round, step);
        }
    }
    None
}

/// Only a reduction's drill has numbers that differ from its pattern's name.
fn teaches(skill: Skill, step: &Deduction) -> bool {
    let is_plain = match step.pattern() {
        Pattern::OneOne => step.name() == "1-1",
        Pattern::OneTwo => step.name() == "1-2",
        Pattern::Corner => !step.is_reduced(),
        Pattern::MineCount => step.is_simple_count(),
        _ => true,
    };
    skill == Skill::Pattern(step.pattern()) && is_plain
}

/// The pattern is there just once, and opens a cell.
fn makes_a_drill(steps: &[&Deduction]) -> bool {
    steps.iter().all(|step| step.clues == steps[0].clues)
        && steps.iter().any(|step| step.verdict == Judgement::Safe)
        && steps.iter().map(|step| step.cells.len()).sum::<usize>() <= MOST_TO_FIND
}

pub fn play(round: &mut Round, step: &Deduction) {
    for &cell in &step.cells {
        let turn =
            if step.verdict == Judgement::Mine { Turn::Flag(cell) } else { Turn::Open(cell) };
        // Another step may have settled the cell, or ended the game.
        round.take(&turn).ok();
    }
}

/// The cells that have exactly this risk.
pub fn certain(risks: &[(Cell, f64)], risk: f64) -> Vec<Cell> {
    risks.iter().filter(|&&(_, own)| own == risk).map(|&(cell, _)| cell).collect()
}

fn pattern_drill(layout: &Layout, round: &Round, steps: &[&Deduction]) -> Option<Exercise> {
    let risks = risks_of(&Sight::of(round))?;
    let words: Vec<String> = steps.iter().map(|step| step.words()).collect();
    let marked = |words: String| {
        steps.iter().fold(Annotation::new(words), |page, step| step.marked_on(page))
    };
    let prompt = match steps[0].pattern() {
        Pattern::MineCount => "No number can do more. Count the mines that are left, and open every cell that is safe.".into(),
        Pattern::Reduction => "Take the flags off the numbers, and find the pattern. Open and flag all that it proves.".into(),
        _ => format!("Find the {}. Open and flag all that it proves.", steps[0].name()),
    };
    Some(Exercise {
        board: Snapshot::of(layout, round),
        manner: Manner::Drill,
        task: Task::Settle(steps.iter().flat_map(|step| step.cells.clone()).collect()),
        safe: certain(&risks, 0.0),
        mines: certain(&risks, 1.0),
        focus: GRID.middle(),
        prompt: Annotation::new(prompt),
        solution: steps.iter().map(|step| step.marked_on(Annotation::new(step.words()))).collect(),
        closing: marked(format!("Right! {}", words[0])),
    })
}

fn guess_drill(layout: &Layout, round: &Round) -> Option<Exercise> {
    let risks = risks_of(&Sight::of(round))?;
    let safest = safest_of(&risks);
    let &(_, least) = risks.first()?;
    let &(_, next) = risks.get(safest.len())?;
    if risks.len() > MOST_TO_WEIGH || 2 * safest.len() > risks.len() || next - least < CLEAR_LEAD {
        return None;
    }
    let least = format::honest_percent(least);
    let told = |words: String| with_risks(Annotation::new(words), &risks);
    Some(Exercise {
        board: Snapshot::of(layout, round),
        manner: Manner::Drill,
        task: Task::ChooseSafest,
        safe: safest,
        mines: Vec::new(),
        focus: GRID.middle(),
        prompt: Annotation::new(
            "No cell is certain. Weigh the numbers and the mines left, and open a cell with the lowest risk.",
        ),
        solution: vec![told(format!("These are the risks, in percent. The lowest is {least}."))],
        closing: told(format!("Right! No cell has a lower risk than {least}.")),
    })
}
