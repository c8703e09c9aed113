//! What a choice is, and the choices that hold in the whole arcade.

use crate::term::CyrillicLayout;

/// A setting that has one of a few named values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub id: &'static str,
    pub label: &'static str,
    pub about: &'static str,
    pub values: &'static [&'static str],
    pub default: usize,
}

impl Choice {
    /// A choice between off and on.
    pub const fn switch(
        id: &'static str,
        label: &'static str,
        about: &'static str,
        on: bool,
    ) -> Self {
        Self { id, label, about, values: &["off", "on"], default: on as usize }
    }

    const fn volume(id: &'static str, label: &'static str, default: usize) -> Self {
        let about = "To hear music and effects, see: {ssh} help sound";
        let values = &["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10"];
        Self { id, label, about, values, default }
    }
}

pub const THEME: Choice = Choice {
    id: "theme",
    label: "Theme",
    about: "auto follows your terminal. high-contrast suits colour-blind players.",
    values: &["dark", "auto", "light", "classic", "high-contrast", "ascii"],
    default: 1,
};
pub const LAYOUT: Choice = Choice {
    id: "cyrillic_layout",
    label: "Cyrillic keys",
    about: "Letters work by their place. Russian also suits Ukrainian and Belarusian.",
    values: &CyrillicLayout::NAMES,
    default: 0,
};
pub const ANIMATIONS: Choice =
    Choice::switch("animations", "Animations", "They never delay your input.", true);
pub const EXPERT_FIGURES: Choice = Choice {
    id: "expert_figures",
    label: "Expert figures",
    about: "Shown with a result. auto: once you have won ten games.",
    values: &["auto", "on", "off"],
    default: 0,
};
pub const SECOND_PRESS: Choice = Choice::switch(
    "second_press",
    "New game asks twice",
    "Once a run is ten seconds old. F2 never asks.",
    true,
);
pub const PACE: Choice = Choice::switch(
    "pace",
    "Pace against your best",
    "How far you are ahead of your best run, or behind.",
    true,
);
pub const WATCHABLE: Choice = Choice::switch(
    "watchable",
    "Others may watch",
    "Watchers see what you see, and nothing more.",
    true,
);
pub const VISIBLE: Choice = Choice::switch(
    "visible",
    "Show that I am here",
    "off: you are in no list of who is here, and nobody can watch you.",
    true,
);

pub const PROFILE: Choice = Choice {
    id: "profile",
    label: "Profile is for",
    about: "friends: the people you follow. Leaderboards list your results either way.",
    values: &Openness::WORDS,
    default: 0,
};

pub const INVITATIONS: Choice = Choice {
    id: "invitations",
    label: "Invitations from",
    about: "Also challenges and dares. friends: the people you follow.",
    values: &Openness::WORDS,
    default: 0,
};

pub const PRIVACY: [Choice; 4] = [WATCHABLE, VISIBLE, PROFILE, INVITATIONS];

pub const NOTIFICATIONS: Choice = Choice::switch(
    "notifications",
    "Desktop notices",
    "For your turn, a challenge or an invitation, if your terminal can show them.",
    false,
);

/// Whom a player lets do something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Openness {
    Anybody,
    /// Those whom the player follows.
    Followed,
    Nobody,
}

impl Openness {
    pub(super) const ALL: [Self; 3] = [Self::Anybody, Self::Followed, Self::Nobody];
    const WORDS: [&str; 3] = ["anybody", "friends", "nobody"];
}

pub const TERMINAL_SOUND: Choice = Choice {
    id: "terminal_sound",
    label: "Terminal sound",
    about: "bell: at a win or loss. notes: in Windows Terminal, mintty and Contour.",
    values: &["off", "bell", "notes"],
    default: 0,
};
const MASTER: Choice = Choice::volume("volume.master", "Master", 7);
const MUSIC: Choice = Choice::volume("volume.music", "Music", 5);
const EFFECTS: Choice = Choice::volume("volume.effects", "Effects", 8);
pub const VOLUMES: [Choice; 3] = [MASTER, MUSIC, EFFECTS];
