//! What a screen puts on the bars around it.

use crate::{
    referee::GameId,
    term::Key,
    ui::{Action, Hint},
};

#[derive(Default)]
pub struct Chrome {
    pub title: String,
    pub note: Option<String>,
    /// A question with its answer as far as it has been typed. It takes the place of the note.
    pub prompt: Option<String>,
    /// The selected row takes typed text.
    pub has_text_field: bool,
    pub hints: Vec<Hint>,
    /// The game on show, once it is over and on disk, so that it has a page to link to.
    pub stored_game: Option<GameId>,
    /// The lobby's tabs take the place of a title.
    pub tab: Option<Tab>,
}

/// A page of the lobby.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Play,
    Today,
    People,
    Scores,
    Profile,
}

impl Tab {
    pub const ALL: [Self; 5] = [Self::Play, Self::Today, Self::People, Self::Scores, Self::Profile];

    pub const fn action(self) -> Action {
        match self {
            Self::Play => Action::new("tab.play", "Play", &[Key::Char('1')]),
            Self::Today => Action::new("tab.today", "Today", &[Key::Char('2')]),
            Self::People => Action::new("tab.people", "People", &[Key::Char('3')]),
            Self::Scores => Action::new("tab.scores", "Scores", &[Key::Char('4')]),
            Self::Profile => Action::new("tab.profile", "Profile", &[Key::Char('5')]),
        }
    }
}

impl Chrome {
    pub fn new(title: impl Into<String>, hints: impl Into<Vec<Hint>>) -> Self {
        Self { title: title.into(), hints: hints.into(), ..Self::default() }
    }

    pub fn noting(self, note: impl Into<String>) -> Self {
        Self { note: Some(note.into()).filter(|note| !note.is_empty()), ..self }
    }
}
