//! Words about a position, with the places on the board that they speak of.

use serde::{Deserialize, Serialize};

use crate::ui::format;

/// A lesson's moves hold these, so none of the three types may change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Annotation {
    pub words: String,
    /// If two name the same place, the first is shown.
    pub highlights: Vec<Highlight>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Highlight {
    /// As `View::cursor` would give it.
    pub at: u16,
    pub meaning: Meaning,
}

/// Add variants at the end only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Meaning {
    /// A place that the argument rests on.
    Evidence,
    Good,
    Bad,
    /// Cannot be proved good or bad.
    Doubtful,
    /// The chance that it is bad, in percent.
    Risk(u8),
}

impl Meaning {
    /// For a chance between 0 and 1.
    pub fn percent(chance: f64) -> Self {
        Self::Risk(format::whole_percent(chance))
    }
}

impl Annotation {
    pub fn new(words: impl Into<String>) -> Self {
        Self { words: words.into(), highlights: Vec::new() }
    }

    pub fn marking(
        mut self,
        meaning: Meaning,
        places: impl IntoIterator<Item = impl Into<u16>>,
    ) -> Self {
        self.highlights.extend(places.into_iter().map(|at| Highlight { at: at.into(), meaning }));
        self
    }

    /// The place to look at first.
    pub fn focus(&self) -> Option<u16> {
        self.highlights.first().map(|highlight| highlight.at)
    }

    pub fn meaning_at(&self, at: u16) -> Option<Meaning> {
        self.highlights.iter().find(|own| own.at == at).map(|own| own.meaning)
    }
}
