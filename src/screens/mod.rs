//! What a visitor sees: state, update and draw. Screens do no I/O; they ask for it with effects.

mod account;
mod context;
mod game;
mod help;
mod history;
mod leaderboard;
mod levels;
mod lobby;
mod naming;
mod profile;
mod question;
mod replay;
mod result;
mod scores;
mod settings;
mod stack;
mod stage;
#[cfg(test)]
mod tests;

use std::time::Instant;

use ratatui::layout::Rect;

pub use context::{Context, Departure, Effect, News, Venue, Visitor};
pub use game::GameScreen;
pub use question::Question;
pub use replay::ReplayScreen;
pub use stack::Stack;

use crate::{
    store::Ladder,
    ui::{Canvas, Hint, Input},
};

pub trait Screen: Send {
    fn input(&mut self, input: &Input, cx: &mut Context);

    /// Draws between the bars, and says what goes on them.
    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome;

    fn news(&mut self, _news: &News, _cx: &mut Context) {}

    /// When the screen next wants `News::Woken`.
    fn wake_at(&self) -> Option<Instant> {
        None
    }

    /// The leaderboard to keep in `Context::scores`, and how many rows of it.
    fn wants_scores(&self, _cx: &Context) -> Option<(Ladder, usize)> {
        None
    }

    /// Whether the game moves by itself, so that a stalled link would cost the player.
    fn is_real_time(&self) -> bool {
        false
    }
}

#[derive(Default)]
pub struct Chrome {
    pub title: String,
    pub note: Option<String>,
    pub hints: Vec<Hint>,
    /// The screen has found a place of its own for a guest's way back.
    pub shows_way_back: bool,
}

impl Chrome {
    fn new(title: impl Into<String>, hints: impl Into<Vec<Hint>>) -> Self {
        Self { title: title.into(), hints: hints.into(), ..Self::default() }
    }

    fn noting(self, note: impl Into<String>) -> Self {
        Self { note: Some(note.into()).filter(|note| !note.is_empty()), ..self }
    }
}
