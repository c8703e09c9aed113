//! Any game in progress, with its own types erased. Each method is its namesake in [`Rules`],
//! [`View`], [`Notation`] or [`Bot`], over encoded moves.

use std::{any::Any, time::Duration};

use rand::Rng;
use ratatui::{
    layout::{Rect, Size},
    style::Style,
};
use serde_json::Value;

use super::{
    actor::{Actor, Seat, Viewer},
    annotation::Annotation,
    battle::{Glimpse, Rival, RivalAct},
    bot::Strength,
    log::{Entry, Move},
    notation::Reading,
    outcome::{Status, Summary},
    refusal::Refusal,
    rules::{Conduct, Due, Work},
    view::{Counters, Dashboard, Intent, Pointer, Scene},
};
use crate::{
    sound::Cue,
    term::Theme,
    ui::{Canvas, Input, settings::Settings},
};

pub trait Game: AnyRules + AnyView + Any + Send + Sync {
    /// The same game, for a checkpoint to go back to.
    fn copy(&self) -> Box<dyn Game>;

    fn disguised(&self, viewer: Viewer, rng: &mut dyn Rng) -> Box<dyn Game>;

    /// `None` for a game that cannot be played as text.
    fn notation(&self) -> Option<Box<dyn AnyNotation + '_>>;

    /// `None` if the game has no bot, or no move is left.
    fn bot_move(&self, strength: Strength, rng: &mut dyn Rng) -> Option<Move>;

    fn bot_moves_at(&self, strength: Strength) -> Option<Duration>;
}

pub trait AnyRules {
    /// Refuses a move that is not this author's to make.
    fn apply(&mut self, entry: &Entry) -> Result<Option<Cue>, Refusal>;

    /// Who made the next move of a log. Only a match's own record stores the authors.
    fn author(&self, entry: &Entry) -> Actor;

    /// Applies a move that has been accepted before.
    fn redo(&mut self, entry: &Entry) -> Result<Option<Cue>, Refusal> {
        match self.author(entry) {
            by if by == entry.by => self.apply(entry),
            by => self.apply(&Entry { by, ..entry.clone() }),
        }
    }

    fn due(&self, rng: &mut dyn Rng) -> Option<Due<Move>>;
    fn turn(&self) -> Seat;
    fn status(&self) -> Status;
    fn summary(&self, seat: Seat, time: Duration) -> Summary;
    fn conduct(&self) -> Conduct;
    fn concession(&self) -> Option<Move>;
    fn takeback(&self) -> Option<Move>;
    fn can_win(&self, seat: Seat) -> bool;
    fn resumption(&self) -> Option<Move>;
    fn rival_move(&self, act: RivalAct, rng: &mut dyn Rng) -> Option<Move>;
    fn glimpse(&self) -> Option<Glimpse>;
    fn progress(&self) -> Option<f64>;
}

pub trait AnyView {
    fn input(&mut self, seat: Seat, input: &Input, settings: &Settings) -> Intent;
    fn premove(&mut self, seat: Seat) -> Intent;
    fn work(&mut self) -> Option<Work>;
    fn cursor(&self) -> Option<u16>;
    fn point(&mut self, cursor: Option<u16>, others: Vec<Pointer>);
    fn annotate(&mut self, annotation: &Annotation);
    fn show_rivals(&mut self, rivals: Vec<Rival>);
    fn compare_with(&mut self, best: &Summary);
    fn size(&self) -> Size;
    fn least_size(&self) -> Size;
    fn draw(&mut self, canvas: &mut Canvas, area: Rect, scene: &Scene);
    fn retouch(&mut self, canvas: &mut Canvas, area: Rect, scene: &Scene) -> Option<Counters>;
    fn has_panel(&self) -> bool;
    fn draw_panel(&mut self, canvas: &mut Canvas, area: Rect, scene: &Scene);
    fn dashboard(&self, scene: &Scene) -> Dashboard;
    fn badge(&self, theme: &Theme, seat: Seat) -> (&'static str, Style);
}

pub trait AnyNotation {
    fn help(&self) -> String;
    fn read(&self, viewer: Viewer, line: &str) -> Result<Reading, Refusal>;
    fn write(&self, what: &Move) -> Option<String>;
    fn position(&self, viewer: Viewer) -> String;
    /// `before` is an earlier copy of this game.
    fn change(&self, before: &dyn Game, viewer: Viewer) -> String;
    fn state(&self, viewer: Viewer) -> Value;
    fn read_cursor(&self, words: &[&str]) -> Result<u16, Refusal>;
    fn write_cursor(&self, at: u16) -> Option<String>;
}
