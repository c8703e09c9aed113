//! What Nonogram honours.

use std::time::Duration;

use crate::cabinet::{
    Badge, Grade,
    puzzle::{CORRECTIONS, UNDOS},
};

pub const BADGES: &[Badge] = &[
    Badge {
        id: "nonogram.first",
        title: "Get the picture",
        about: "Solve a nonogram.",
        grade: Grade::Learning,
        is_earned: |feat| feat.is_win(),
    },
    Badge {
        id: "nonogram.large",
        title: "Big canvas",
        about: "Solve a 20x20 nonogram.",
        grade: Grade::Learning,
        is_earned: |feat| feat.wins_at("nonogram-20"),
    },
    Badge {
        id: "nonogram.clean",
        title: "Steady hand",
        about: "Solve a 15x15 nonogram with no correction and no undo.",
        grade: Grade::Mastery,
        is_earned: |feat| {
            feat.wins_at("nonogram-15") && feat.has_no(CORRECTIONS) && feat.has_no(UNDOS)
        },
    },
    Badge {
        id: "nonogram.quick",
        title: "Lightning sketch",
        about: "Solve a 10x10 nonogram in under a minute.",
        grade: Grade::Mastery,
        is_earned: |feat| {
            feat.wins_at("nonogram-10") && feat.is_quicker_than(Duration::from_secs(60))
        },
    },
];
