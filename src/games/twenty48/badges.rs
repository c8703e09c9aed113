//! What 2048 honours.

use crate::cabinet::{Badge, Grade};

pub const BADGES: &[Badge] = &[
    Badge {
        id: "2048.256",
        title: "Cornered",
        about: "Make the 256 tile.",
        grade: Grade::Learning,
        is_earned: |feat| feat.summary.figure("tile") >= 256.0,
    },
    Badge {
        id: "2048.1024",
        title: "Halfway",
        about: "Make the 1024 tile.",
        grade: Grade::Learning,
        is_earned: |feat| feat.summary.figure("tile") >= 1024.0,
    },
    Badge {
        id: "2048.2048",
        title: "The namesake",
        about: "Make the 2048 tile.",
        grade: Grade::Mastery,
        is_earned: |feat| feat.summary.figure("tile") >= 2048.0,
    },
    Badge {
        id: "2048.4096",
        title: "And beyond",
        about: "Make the 4096 tile.",
        grade: Grade::Mastery,
        is_earned: |feat| feat.summary.figure("tile") >= 4096.0,
    },
];
