//! Minesweeper's badges.

use std::time::Duration;

use crate::cabinet::{Badge, Feat, Grade};

/// Whether it is a win at a preset, with or without guessing.
fn clears(feat: &Feat, preset: &str) -> bool {
    let id = &feat.level.id.0;
    feat.is_win() && id.strip_suffix("-ng").unwrap_or(id) == preset
}

/// Small boards are often cleared by luck.
fn clears_a_large_board(feat: &Feat) -> bool {
    clears(feat, "intermediate") || clears(feat, "expert")
}

pub const BADGES: &[Badge] = &[
    Badge {
        id: "minesweeper.first",
        title: "First clear",
        about: "Clear a board.",
        grade: Grade::Learning,
        is_earned: |feat| feat.is_win() && feat.level.room.is_none(),
    },
    Badge {
        id: "minesweeper.intermediate",
        title: "Forty mines",
        about: "Clear an Intermediate board.",
        grade: Grade::Learning,
        is_earned: |feat| clears(feat, "intermediate"),
    },
    Badge {
        id: "minesweeper.daily",
        title: "Daily sweeper",
        about: "Clear the daily board.",
        grade: Grade::Learning,
        is_earned: |feat| feat.is_win() && feat.level.daily.is_some(),
    },
    Badge {
        id: "minesweeper.expert",
        title: "Ninety-nine",
        about: "Clear an Expert board.",
        grade: Grade::Mastery,
        is_earned: |feat| clears(feat, "expert"),
    },
    Badge {
        id: "minesweeper.sub100",
        title: "Under 100",
        about: "Clear Expert in under 100 seconds, without a pause.",
        grade: Grade::Mastery,
        is_earned: |feat| clears(feat, "expert") && feat.is_quicker_than(Duration::from_secs(100)),
    },
    Badge {
        id: "minesweeper.efficient",
        title: "No click wasted",
        about: "Clear Intermediate or Expert at 100% efficiency or more.",
        grade: Grade::Mastery,
        is_earned: |feat| clears_a_large_board(feat) && feat.summary.figure("efficiency") >= 1.0,
    },
    Badge {
        id: "minesweeper.streak",
        title: "Five in a row",
        about: "Clear five Intermediate or Expert boards in a row.",
        grade: Grade::Mastery,
        is_earned: |feat| clears_a_large_board(feat) && feat.streak >= 5,
    },
];
