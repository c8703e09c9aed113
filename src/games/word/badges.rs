//! What Word honours.

use crate::cabinet::{Badge, Feat, Grade, Tries};

fn is_won_within(feat: &Feat, tries: u32) -> bool {
    Tries::of(feat.summary).is_some_and(|own| own.count <= tries)
}

pub const BADGES: &[Badge] = &[
    Badge {
        id: "word.first",
        title: "First word",
        about: "Find a word.",
        grade: Grade::Learning,
        is_earned: |feat| feat.is_win(),
    },
    Badge {
        id: "word.three",
        title: "Third time lucky",
        about: "Find a word within three guesses.",
        grade: Grade::Learning,
        is_earned: |feat| is_won_within(feat, 3),
    },
    Badge {
        id: "word.strict",
        title: "By the book",
        about: "Find a strict word within three guesses.",
        grade: Grade::Mastery,
        is_earned: |feat| feat.wins_at("word-strict") && is_won_within(feat, 3),
    },
    Badge {
        id: "word.streak",
        title: "Never lost for words",
        about: "Find twenty words in a row.",
        grade: Grade::Mastery,
        is_earned: |feat| feat.streak >= 20,
    },
];
