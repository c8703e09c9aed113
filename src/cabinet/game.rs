//! One game in progress. It knows nothing of SSH, storage, the wall clock or other players.

use std::{borrow::Cow, collections::BTreeMap, time::Duration};

use rand::Rng;
use ratatui::layout::{Rect, Size};

use super::log::Move;
use crate::{
    sound::Cue,
    ui::{Canvas, Hint, Input, settings::Settings},
};

pub trait Game: Send + Sync {
    /// The only way in which the state changes: the same moves always give the same state, and a
    /// refused move changes nothing.
    fn apply(&mut self, what: &Move) -> Result<Option<Cue>, Refusal>;

    /// The same game, for a checkpoint to go back to.
    fn copy(&self) -> Box<dyn Game>;

    /// The move that chance makes now, if it is chance's turn.
    fn chance(&self, _rng: &mut dyn Rng) -> Option<Move> {
        None
    }

    /// For a real-time game: the move that time makes, and how long after the last such move.
    fn beat(&self) -> Option<(Duration, Move)> {
        None
    }

    fn status(&self) -> Status;

    /// The game as it stands; a game that is not over counts as abandoned.
    fn summary(&self, time: Duration) -> Summary;

    /// From 0 to 1, where the player may know it.
    fn progress(&self) -> Option<f64> {
        None
    }

    /// The mistakes that the game has forgiven.
    fn mishaps(&self) -> usize {
        0
    }

    /// Whether the player has had help.
    fn hinted(&self) -> bool {
        false
    }

    /// How many acts a win has taken, by which its pace is judged; 0 if luck could explain any pace.
    fn effort(&self) -> u32 {
        0
    }

    /// Turns input into a move. It may move a cursor, but not change the state.
    fn input(&mut self, input: &Input, settings: &Settings) -> Intent;

    /// Where the cursor is, as a number that means something to this game only.
    fn cursor(&self) -> Option<u16> {
        None
    }

    /// Moves the cursor, and shows other players' cursors.
    fn point(&mut self, _cursor: Option<u16>, _others: Vec<Pointer>) {}

    /// Slow work that the game wants done before the next input.
    fn work(&mut self) -> Option<Work> {
        None
    }

    /// The room in which the game can be seen whole.
    fn size(&self) -> Size;

    /// The least room in which it can be played.
    fn least_size(&self) -> Size {
        self.size()
    }

    /// Must cope with any area, however small.
    fn draw(&mut self, canvas: &mut Canvas, area: Rect, scene: &Scene);

    /// Draws only what input and moves have changed since the last picture, in the same area.
    /// `None` if more has changed than it keeps track of, and then all is drawn afresh.
    fn retouch(&mut self, _canvas: &mut Canvas, _area: Rect, _scene: &Scene) -> Option<Counters> {
        None
    }

    fn dashboard(&self, scene: &Scene) -> Dashboard;
}

/// The values of a dashboard's counters after a retouch. The rest of it must be as it was.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Counters {
    Same,
    Changed,
}

/// Runs on the solver pool, and may come back with a move.
pub type Work = Box<dyn FnOnce() -> Result<Option<Move>, Refusal> + Send>;

/// Why something was not done, as a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(Cow<'static, str>);

impl Refusal {
    pub fn new(reason: impl Into<Cow<'static, str>>) -> Self {
        Self(reason.into())
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum Intent {
    /// Not for this game: the screen may have a use for it.
    Ignored,
    Handled,
    Refused(Refusal),
    Move(Move),
    /// A move that takes the game off the leaderboard, which a slip should not do.
    Assist(Move),
    /// Starts a practice game that opens with this move.
    Practise(Move),
    Leave,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Ready,
    Playing,
    Over(Outcome),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won,
    Lost,
    Submitted,
    Abandoned,
}

impl Status {
    pub fn is_over(self) -> bool {
        matches!(self, Self::Over(_))
    }

    pub fn outcome(self) -> Outcome {
        match self {
            Self::Over(outcome) => outcome,
            _ => Outcome::Abandoned,
        }
    }
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Lost => "lost",
            Self::Submitted => "submitted",
            Self::Abandoned => "abandoned",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub outcome: Outcome,
    pub time: Duration,
    pub moves: u32,
    pub points: Option<u32>,
    /// Where score ranks, a game without one does not.
    pub score: Option<u32>,
    /// The game's own measures, by their names in JSON.
    pub figures: BTreeMap<String, f64>,
}

impl Summary {
    pub fn new(status: Status, time: Duration, moves: u32) -> Self {
        let outcome = status.outcome();
        Self { outcome, time, moves, points: None, score: None, figures: BTreeMap::new() }
    }

    pub fn figure(&self, name: &str) -> f64 {
        self.figures.get(name).copied().unwrap_or_default()
    }
}

/// What a picture depends on besides the game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scene {
    pub clock: Duration,
    pub clock_runs: bool,
    pub since_move: Duration,
    /// How long ago the game's secrets became safe to show.
    pub revealed: Option<Duration>,
    /// The viewer cannot play: this is a replay, or somebody else's game.
    pub spectating: bool,
}

/// What the screen shows around the game.
#[derive(Debug, Default)]
pub struct Dashboard {
    pub counters: Vec<(&'static str, String)>,
    pub note: Option<String>,
    pub hints: Vec<Hint>,
    /// The game is asking something, so that the screen's own keys do not apply.
    pub asking: bool,
}

/// Another player's cursor.
#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub at: u16,
    pub initial: char,
    /// Which of the theme's colours for players.
    pub colour: usize,
}
