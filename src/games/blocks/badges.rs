//! What Blocks honours.

use std::time::Duration;

use super::rules::figure;
use crate::cabinet::{Badge, Grade};

pub const BADGES: &[Badge] = &[
    Badge {
        id: "blocks.sprint",
        title: "Forty lines",
        about: "Finish a Blocks sprint.",
        grade: Grade::Learning,
        is_earned: |feat| feat.wins_at("blocks-sprint"),
    },
    Badge {
        id: "blocks.four",
        title: "Four at once",
        about: "Clear four lines with one piece.",
        grade: Grade::Learning,
        is_earned: |feat| feat.summary.figure(figure::FOURS) > 0.0,
    },
    Badge {
        id: "blocks.spin",
        title: "Corkscrew",
        about: "Clear a line with a spin.",
        grade: Grade::Learning,
        is_earned: |feat| feat.summary.figure(figure::SPINS) > 0.0,
    },
    Badge {
        id: "blocks.minute",
        title: "Inside a minute",
        about: "Finish a Blocks sprint in under a minute.",
        grade: Grade::Mastery,
        is_earned: |feat| {
            feat.wins_at("blocks-sprint") && feat.is_quicker_than(Duration::from_secs(60))
        },
    },
    Badge {
        id: "blocks.finesse",
        title: "Not a key wasted",
        about: "Finish a Blocks sprint without a finesse fault.",
        grade: Grade::Mastery,
        is_earned: |feat| feat.wins_at("blocks-sprint") && feat.has_no(figure::FAULTS),
    },
    Badge {
        id: "blocks.marathon",
        title: "The distance",
        about: "Finish a Blocks marathon, without a pause.",
        grade: Grade::Mastery,
        is_earned: |feat| feat.wins_at("blocks-marathon") && !feat.was_paused,
    },
];
