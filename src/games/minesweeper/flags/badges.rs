//! What Flags honours.

use super::rules::TO_WIN;
use crate::cabinet::{Badge, Feat, Grade};

/// Not by the opponent's resignation or clock.
fn is_won_on_the_board(feat: &Feat) -> bool {
    feat.summary.figure("found") >= f64::from(TO_WIN)
}

pub const BADGES: &[Badge] = &[
    Badge {
        id: "flags.first",
        title: "Flag bearer",
        about: "Win at Flags by finding 26 mines.",
        grade: Grade::Learning,
        is_earned: is_won_on_the_board,
    },
    Badge {
        id: "flags.run",
        title: "On a roll",
        about: "Find 7 mines in one turn of Flags, without a blast.",
        grade: Grade::Learning,
        is_earned: |feat| feat.summary.figure("longest_run") >= 7.0,
    },
    Badge {
        id: "flags.blast",
        title: "Comeback",
        about: "Win at Flags after a blast that found 5 mines or more.",
        grade: Grade::Learning,
        is_earned: |feat| is_won_on_the_board(feat) && feat.summary.figure("blasted") >= 5.0,
    },
    Badge {
        id: "flags.bot6",
        title: "Against the odds",
        about: "Beat the Flags bot at strength 6.",
        grade: Grade::Mastery,
        is_earned: |feat| feat.beats_bot(6),
    },
    Badge {
        id: "flags.rated",
        title: "Flag officer",
        about: "Reach a rating of 1,500 at Flags.",
        grade: Grade::Mastery,
        is_earned: |feat| feat.rating() >= 1500,
    },
];
