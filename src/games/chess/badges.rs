//! What chess honours.

use crate::cabinet::{Badge, Grade, Tries};

pub const BADGES: &[Badge] = &[
    Badge {
        id: "chess.mate",
        title: "Checkmate",
        about: "Win a game of chess by mate.",
        grade: Grade::Learning,
        is_earned: |feat| feat.summary.figure("checkmate") > 0.0,
    },
    Badge {
        id: "chess.puzzle",
        title: "Saw it all",
        about: "Solve a mate in three without a wrong move.",
        grade: Grade::Learning,
        is_earned: |feat| {
            let is_flawless = feat.is_win() && feat.summary.figure(Tries::FIGURE) == 1.0;
            is_flawless && feat.summary.figure("mate_in") == 3.0
        },
    },
    Badge {
        id: "chess.bot3",
        title: "Club player",
        about: "Beat the chess bot at strength 3 or more.",
        grade: Grade::Learning,
        is_earned: |feat| feat.beats_bot(3),
    },
    Badge {
        id: "chess.bot5",
        title: "Deep thinker",
        about: "Beat the chess bot at strength 5 or more.",
        grade: Grade::Mastery,
        is_earned: |feat| feat.beats_bot(5),
    },
    Badge {
        id: "chess.rated",
        title: "Top board",
        about: "Reach a rating of 1,700 at chess.",
        grade: Grade::Mastery,
        is_earned: |feat| feat.rating() >= 1700,
    },
];
