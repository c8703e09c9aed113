//! What the endless minefield honours. A feat is all that its player has done there.

use crate::cabinet::{Badge, Feat, Grade, world::Gains};

fn opened(feat: &Feat) -> f64 {
    feat.summary.figure(Gains::OPENED)
}

fn flagged(feat: &Feat) -> f64 {
    feat.summary.figure(Gains::FLAGGED)
}

pub const BADGES: &[Badge] = &[
    Badge {
        id: "endless.flag",
        title: "Claim staked",
        about: "Flag a mine in the endless minefield.",
        grade: Grade::Learning,
        is_earned: |feat| flagged(feat) >= 1.0,
    },
    Badge {
        id: "endless.thousand",
        title: "Homesteader",
        about: "Open 1,000 cells of the endless minefield.",
        grade: Grade::Learning,
        is_earned: |feat| opened(feat) >= 1000.0,
    },
    Badge {
        id: "endless.sure",
        title: "Sure-footed",
        about: "Flag 500 endless mines, with 100 for each mistake.",
        grade: Grade::Mastery,
        is_earned: |feat| {
            flagged(feat) >= 500.0 && flagged(feat) >= 100.0 * feat.summary.figure(Gains::MISTAKES)
        },
    },
    Badge {
        id: "endless.pioneer",
        title: "Pioneer",
        about: "Open 25,000 cells of the endless minefield.",
        grade: Grade::Mastery,
        is_earned: |feat| opened(feat) >= 25_000.0,
    },
];
