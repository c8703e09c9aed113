//! What Snake honours.

use crate::cabinet::{Badge, Grade};

pub const BADGES: &[Badge] = &[
    Badge {
        id: "snake.10",
        title: "Peckish",
        about: "Score 10 at Snake.",
        grade: Grade::Learning,
        is_earned: |feat| feat.score() >= 10,
    },
    Badge {
        id: "snake.25",
        title: "Well fed",
        about: "Score 25 at Snake.",
        grade: Grade::Learning,
        is_earned: |feat| feat.score() >= 25,
    },
    Badge {
        id: "snake.75",
        title: "Python",
        about: "Score 75 at Snake, without a pause.",
        grade: Grade::Mastery,
        is_earned: |feat| feat.score() >= 75 && !feat.was_paused,
    },
    Badge {
        id: "snake.150",
        title: "Anaconda",
        about: "Score 150 at Snake, without a pause.",
        grade: Grade::Mastery,
        is_earned: |feat| feat.score() >= 150 && !feat.was_paused,
    },
];
