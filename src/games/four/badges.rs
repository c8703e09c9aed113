//! What Four in a Row honours.

use crate::cabinet::{Badge, Grade};

pub const BADGES: &[Badge] = &[
    Badge {
        id: "four.first",
        title: "Lined up",
        about: "Win at Four in a Row, with four discs played or more.",
        grade: Grade::Learning,
        is_earned: |feat| feat.is_win() && feat.summary.moves >= 4,
    },
    Badge {
        id: "four.bot3",
        title: "Looking ahead",
        about: "Beat the Four in a Row bot at strength 3 or more.",
        grade: Grade::Learning,
        is_earned: |feat| feat.beats_bot(3),
    },
    Badge {
        id: "four.bot5",
        title: "Giant killer",
        about: "Beat the Four in a Row bot at strength 5 or more.",
        grade: Grade::Mastery,
        is_earned: |feat| feat.beats_bot(5),
    },
    Badge {
        id: "four.rated",
        title: "Highly rated",
        about: "Reach a rating of 1,700 at Four in a Row.",
        grade: Grade::Mastery,
        is_earned: |feat| feat.rating() >= 1700,
    },
];
