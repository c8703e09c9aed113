//! What FreeCell and Klondike honour.

use std::time::Duration;

use crate::cabinet::{Badge, Grade, puzzle::UNDOS};

pub const FREECELL: &[Badge] = &[
    Badge {
        id: "freecell.first",
        title: "Out of the cells",
        about: "Win a game of FreeCell.",
        grade: Grade::Learning,
        is_earned: |feat| feat.is_win(),
    },
    Badge {
        id: "freecell.clean",
        title: "Thought through",
        about: "Win FreeCell with no undo.",
        grade: Grade::Learning,
        is_earned: |feat| feat.is_win() && feat.has_no(UNDOS),
    },
    Badge {
        id: "freecell.quick",
        title: "Fast hands",
        about: "Win FreeCell in under two minutes.",
        grade: Grade::Mastery,
        is_earned: |feat| feat.is_win() && feat.is_quicker_than(Duration::from_secs(120)),
    },
    Badge {
        id: "freecell.streak",
        title: "Unbeaten",
        about: "Win twenty games of FreeCell in a row.",
        grade: Grade::Mastery,
        is_earned: |feat| feat.streak >= 20,
    },
];

pub const KLONDIKE: &[Badge] = &[
    Badge {
        id: "klondike.first",
        title: "Struck gold",
        about: "Win a game of Klondike.",
        grade: Grade::Learning,
        is_earned: |feat| feat.is_win(),
    },
    Badge {
        id: "klondike.three",
        title: "Three at a time",
        about: "Win Klondike, drawing three.",
        grade: Grade::Learning,
        is_earned: |feat| feat.wins_at("klondike-3"),
    },
    Badge {
        id: "klondike.clean",
        title: "No second thoughts",
        about: "Win Klondike, drawing three, with no undo.",
        grade: Grade::Mastery,
        is_earned: |feat| feat.wins_at("klondike-3") && feat.has_no(UNDOS),
    },
    Badge {
        id: "klondike.quick",
        title: "Gold rush",
        about: "Win Klondike in under two minutes.",
        grade: Grade::Mastery,
        is_earned: |feat| feat.is_win() && feat.is_quicker_than(Duration::from_secs(120)),
    },
];
