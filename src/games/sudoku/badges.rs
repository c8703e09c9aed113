//! What Sudoku honours.

use std::time::Duration;

use crate::cabinet::{
    Badge, Grade,
    puzzle::{CORRECTIONS, UNDOS},
};

pub const BADGES: &[Badge] = &[
    Badge {
        id: "sudoku.first",
        title: "Nine by nine",
        about: "Solve a Sudoku.",
        grade: Grade::Learning,
        is_earned: |feat| feat.is_win(),
    },
    Badge {
        id: "sudoku.ink",
        title: "In ink",
        about: "Solve a hard Sudoku with no correction and no undo.",
        grade: Grade::Learning,
        is_earned: |feat| {
            feat.wins_at("sudoku-hard") && feat.has_no(CORRECTIONS) && feat.has_no(UNDOS)
        },
    },
    Badge {
        id: "sudoku.quick",
        title: "Quick pencil",
        about: "Solve a medium Sudoku in under five minutes.",
        grade: Grade::Mastery,
        is_earned: |feat| {
            feat.wins_at("sudoku-medium") && feat.is_quicker_than(Duration::from_secs(300))
        },
    },
    Badge {
        id: "sudoku.master",
        title: "Link by link",
        about: "Solve a master Sudoku.",
        grade: Grade::Mastery,
        is_earned: |feat| feat.wins_at("sudoku-master"),
    },
];
