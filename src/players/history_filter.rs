//! Which of a player's games to list.

use crate::{
    cabinet::{Label, LevelId, Outcome},
    games::catalogue,
    referee::{Finished, Marks},
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HistoryFilter {
    pub among: Among,
    pub outcome: Option<Outcome>,
    /// Only games without a mark.
    pub is_unbroken: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Among {
    #[default]
    All,
    Cabinet(Label),
    Level(LevelId),
}

impl HistoryFilter {
    pub fn lets_through(&self, game: &Finished) -> bool {
        self.outcome.is_none_or(|outcome| outcome == game.summary.outcome)
            && (!self.is_unbroken || game.marks == Marks::default())
            && self.among.includes(&game.level)
    }
}

impl Among {
    /// A game's name or a level's.
    pub fn named(name: &str) -> Option<Self> {
        match catalogue::cabinet_called(name) {
            Some(cabinet) => Some(Self::Cabinet(cabinet.label())),
            None => catalogue::level_called(name).map(|level| Self::Level(level.id)),
        }
    }

    pub fn title(&self) -> String {
        match self {
            Self::All => "all levels".into(),
            Self::Cabinet(label) => label.name.into(),
            Self::Level(id) => catalogue::title(id),
        }
    }

    pub fn includes(&self, id: &LevelId) -> bool {
        match self {
            Self::All => true,
            Self::Cabinet(label) => {
                catalogue::level(id).is_some_and(|level| level.cabinet == *label)
            }
            Self::Level(own) => own == id,
        }
    }
}
