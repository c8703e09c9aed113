//! One step of a proof, and how to say it.

use crate::{
    cabinet::{Annotation, Meaning},
    games::minesweeper::{rules::Cell, solver::Judgement},
    ui::format,
};

/// A number, with the cells round it that are still in doubt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clue {
    pub at: Cell,
    pub shown: u8,
    /// The number, less the known mines that it touches.
    pub need: usize,
    pub unknown: Vec<Cell>,
}

/// How a deduction argues.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    OneNumber,
    /// The second number needs so many more than the first that they fill its own cells.
    Pair,
    /// 1-2-1 or 1-2-2-1.
    Line,
    /// The middle number takes all that its sides can give, as in 1-3-1.
    FullCorner,
    /// The middle number takes the least that its sides must give, as in 2-2-2.
    SparseCorner,
    /// No other arrangement fits these numbers.
    Tangle,
    /// Numbers that share no cell need all the mines that are left.
    UsedUp {
        left: usize,
    },
    /// No other arrangement has as many mines as are left.
    WholeCount {
        left: usize,
    },
}

/// What a player has to know for a deduction, the easiest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pattern {
    OneNumber,
    OneOne,
    OneTwo,
    OneTwoOne,
    OneTwoTwoOne,
    Reduction,
    Corner,
    Tangle,
    MineCount,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deduction {
    pub argument: Argument,
    pub clues: Vec<Clue>,
    /// Never `Guess`.
    pub verdict: Judgement,
    pub cells: Vec<Cell>,
}

fn joined(numbers: impl Iterator<Item = usize>) -> String {
    numbers.map(|number| number.to_string()).collect::<Vec<_>>().join("-")
}

impl Deduction {
    pub fn pattern(&self) -> Pattern {
        match self.argument {
            Argument::OneNumber => Pattern::OneNumber,
            Argument::Pair | Argument::Line if self.is_reduced() => Pattern::Reduction,
            Argument::Pair if self.clues[0].need == self.clues[1].need => Pattern::OneOne,
            Argument::Pair => Pattern::OneTwo,
            Argument::Line if self.clues.len() == 3 => Pattern::OneTwoOne,
            Argument::Line => Pattern::OneTwoTwoOne,
            Argument::FullCorner | Argument::SparseCorner => Pattern::Corner,
            Argument::Tangle => Pattern::Tangle,
            Argument::UsedUp { .. } | Argument::WholeCount { .. } => Pattern::MineCount,
        }
    }

    /// Whether known mines have to be taken off a number before the pattern shows.
    pub fn is_reduced(&self) -> bool {
        self.clues.iter().any(|clue| usize::from(clue.shown) != clue.need)
    }

    /// Whether a few numbers need all the mines that are left.
    pub fn is_simple_count(&self) -> bool {
        matches!(self.argument, Argument::UsedUp { left: 1.. })
    }

    pub fn numbers(&self) -> impl Iterator<Item = Cell> + '_ {
        self.clues.iter().map(|clue| clue.at)
    }

    /// Such as `1-2-1`, or `2-3 as 1-2` after a reduction.
    pub fn name(&self) -> String {
        let shown = joined(self.clues.iter().map(|clue| clue.shown.into()));
        match self.pattern() {
            Pattern::OneNumber => "single numbers".into(),
            Pattern::Reduction => {
                format!("{shown} as {}", joined(self.clues.iter().map(|clue| clue.need)))
            }
            Pattern::Corner => format!("{shown} corner"),
            Pattern::Tangle => format!("{} numbers together", self.clues.len()),
            Pattern::MineCount => "the mine count".into(),
            _ => shown,
        }
    }

    /// It fits a line of a narrow window together with the number of its step.
    pub fn words(&self) -> String {
        let is_mine = self.verdict == Judgement::Mine;
        let is_one = self.cells.len() == 1;
        let cell_is = if is_one { "cell is" } else { "cells are" };
        let so = match (is_mine, is_one) {
            (true, true) => format!("{cell_is} a mine"),
            (true, false) => format!("{cell_is} mines"),
            (false, _) => format!("{cell_is} safe"),
        };
        let name = self.name();
        match (self.argument, &self.clues[..]) {
            (Argument::OneNumber, [clue]) => one_number_in_words(clue, is_mine, &so),
            (Argument::Pair, [less, more]) if is_mine => {
                format!(
                    "{name}: they share at most {}, so the {}'s own {so}.",
                    less.need, more.shown
                )
            }
            (Argument::Pair, [less, more]) if less.need == more.need => {
                let mines = if less.need == 1 { "mine" } else { "mines" };
                format!("{name}: both count the same {mines}, so the extra {so}.")
            }
            (Argument::Pair, [less, _]) => {
                format!("{name}: the shared cells fill the {}, so its own {so}.", less.shown)
            }
            (Argument::Line, clues) => {
                let which = if clues.len() == 3 { "outer" } else { "inner" };
                let rest = if is_mine { "" } else { ", not here" };
                format!("{name}: the mines face the {which} numbers{rest}.")
            }
            (Argument::FullCorner, _) if is_mine => {
                format!("{name}: the sides hold too few, so the corner {so}.")
            }
            (Argument::FullCorner, _) => {
                format!("{name}: the sides are used up, so their far {so}.")
            }
            (Argument::SparseCorner, _) if is_mine => {
                format!("{name}: the sides need more, so their far {so}.")
            }
            (Argument::SparseCorner, _) => {
                format!("{name}: the sides fill it, so the corner {so}.")
            }
            (Argument::UsedUp { left: 0 }, _) => "Every mine is found, so the rest is safe.".into(),
            (Argument::UsedUp { left: 1 }, _) => {
                format!("The marked number has the last mine, so the other {so}.")
            }
            (Argument::UsedUp { left }, _) => {
                format!("These numbers have the last {left} mines, so the other {so}.")
            }
            (Argument::WholeCount { left }, _) => {
                format!(
                    "With {} left, nothing else fits: the marked {so}.",
                    format::plural(left, "mine")
                )
            }
            (_, clues) => {
                format!("Nothing else fits these {} numbers: the marked {so}.", clues.len())
            }
        }
    }

    pub fn meaning(&self) -> Meaning {
        if self.verdict == Judgement::Mine { Meaning::Bad } else { Meaning::Good }
    }

    /// Marks its cells, and the numbers that prove it.
    pub fn marked_on(&self, annotation: Annotation) -> Annotation {
        annotation
            .marking(self.meaning(), self.cells.iter().copied())
            .marking(Meaning::Evidence, self.numbers())
    }
}

fn one_number_in_words(clue: &Clue, is_mine: bool, so: &str) -> String {
    let Clue { shown, need, .. } = *clue;
    match (shown, is_mine) {
        (0, _) => format!("No mine touches a blank, so the marked {so}."),
        (1, false) => format!("The 1 already touches its mine, so its other {so}."),
        (_, false) => format!("The {shown} already touches its {shown} mines, so its other {so}."),
        _ if usize::from(shown) == need => {
            let mines = if shown == 1 { "mine" } else { "mines" };
            format!("The {shown} has no other room for its {mines}: the marked {so}.")
        }
        _ => format!("The {shown} needs {need} more, and has no other room: the marked {so}."),
    }
}
