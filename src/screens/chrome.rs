//! What a screen puts on the bars around it.

use crate::ui::Hint;

#[derive(Default)]
pub struct Chrome {
    pub title: String,
    pub note: Option<String>,
    /// A question with its answer as far as it has been typed. It takes the place of the note.
    pub prompt: Option<String>,
    pub hints: Vec<Hint>,
    /// The screen has found a place of its own for a guest's way back.
    pub shows_way_back: bool,
}

impl Chrome {
    pub fn new(title: impl Into<String>, hints: impl Into<Vec<Hint>>) -> Self {
        Self { title: title.into(), hints: hints.into(), ..Self::default() }
    }

    pub fn noting(self, note: impl Into<String>) -> Self {
        Self { note: Some(note.into()).filter(|note| !note.is_empty()), ..self }
    }
}
