//! What every screen does.

use std::time::Instant;

use ratatui::layout::Rect;

use super::context::{Context, News};
use crate::{
    cabinet::{Game, Label, Level},
    leaderboards::Ladder,
    referee::{Play, Replica},
    ui::{Canvas, Hint, Input},
};

pub trait Screen: Send {
    fn input(&mut self, input: &Input, cx: &mut Context);

    /// Draws between the bars, and says what goes on them.
    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome;

    /// Draws only what input or a watched move has changed. `None` if all must be drawn.
    fn retouch(&mut self, _canvas: &mut Canvas, _cx: &Context) -> Option<()> {
        None
    }

    fn news(&mut self, _news: &News, _cx: &mut Context) {}

    /// When the screen next wants `News::Woken`.
    fn wake_at(&self) -> Option<Instant> {
        None
    }

    /// When the screen next wants `News::SaveDue`, which changes nothing on show.
    fn save_at(&self) -> Option<Instant> {
        None
    }

    /// The leaderboard to keep in `Context::scores`, and how many rows of it.
    fn wants_scores(&self, _cx: &Context) -> Option<(Ladder, usize)> {
        None
    }

    /// Whether to keep `Context::crowd` up to date.
    fn wants_crowd(&self) -> bool {
        false
    }

    /// The cabinet whose keys hold on this screen.
    fn cabinet(&self) -> Option<Label> {
        self.showing().map(|showing| showing.level().cabinet)
    }

    fn showing(&self) -> Option<Showing<'_>> {
        None
    }
}

/// The game that a visitor is playing.
pub enum Showing<'a> {
    /// With the moment when its secrets became safe to show.
    Own(&'a Play, Option<Instant>),
    /// A room's, which may not have begun.
    Shared(&'a Level, Option<&'a Replica>),
}

impl Showing<'_> {
    pub fn level(&self) -> &Level {
        match self {
            Self::Own(play, _) => &play.level,
            Self::Shared(level, _) => level,
        }
    }

    pub fn game(&self) -> Option<&dyn Game> {
        match self {
            Self::Own(play, _) => Some(&*play.game),
            Self::Shared(_, replica) => replica.map(|replica| &*replica.game),
        }
    }
}

/// What a screen puts on the bars around it.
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
