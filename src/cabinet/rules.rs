//! A game's state and moves. No terminal, no input, no storage and no clock of its own.

use std::time::Duration;

use rand::Rng;
use serde::{Serialize, de::DeserializeOwned};

use super::{
    actor::{Actor, Seat, Viewer},
    battle::{Glimpse, RivalAct},
    log::Move,
    outcome::{Status, Summary},
    refusal::Refusal,
};
use crate::sound::Cue;

pub trait Rules: Clone + Send + Sync + 'static {
    /// Stored in saves and replays, so later versions may only add variants at its end.
    type Move: Serialize + DeserializeOwned + Send + 'static;

    /// Chance, the timer or a rival, for a kind of move that only they make; `None` for a player's.
    fn made_by(_step: &Self::Move) -> Option<Actor> {
        None
    }

    /// The only way in which the state changes: the same moves always give the same state, and a
    /// refused move changes nothing. The author has been checked against `made_by` and `turn`.
    fn apply(&mut self, by: Actor, at: Duration, step: &Self::Move)
    -> Result<Option<Cue>, Refusal>;

    /// What happens next without a player.
    fn due(&self, _rng: &mut dyn Rng) -> Option<Due<Self::Move>> {
        None
    }

    /// The seat that may move.
    fn turn(&self) -> Seat {
        Seat::First
    }

    fn status(&self) -> Status;

    /// A seat's result as the game stands.
    fn summary(&self, seat: Seat, time: Duration) -> Summary;

    fn conduct(&self) -> Conduct {
        Conduct::default()
    }

    /// The move to make when a solo player gives up, for a game that then shows the answer.
    fn concession(&self) -> Option<Self::Move> {
        None
    }

    /// In a match: the move that takes back the last one of the seat to move, if there is one. Only
    /// the bot allows it.
    fn takeback(&self) -> Option<Self::Move> {
        None
    }

    /// In a match: false if this seat cannot win by any play. If the other then runs out of time,
    /// it is a draw.
    fn can_win(&self, _seat: Seat) -> bool {
        true
    }

    /// The move that the timer makes after a pause, for a game that has to know about pauses.
    fn resumption(&self) -> Option<Self::Move> {
        None
    }

    /// For a game in a battle: the move that does this to it.
    fn rival_move(&self, _act: RivalAct, _rng: &mut dyn Rng) -> Option<Self::Move> {
        None
    }

    /// For a game in a battle.
    fn glimpse(&self) -> Option<Glimpse> {
        None
    }

    /// From 0 to 1, where the player may know it.
    fn progress(&self) -> Option<f64> {
        None
    }

    /// This game with all that the viewer cannot see dealt afresh or left out. A bot is given only
    /// this, and a test holds that it looks and reads the same as the real one.
    fn disguised(&self, _viewer: Viewer, _rng: &mut dyn Rng) -> Self {
        self.clone()
    }
}

/// A move that no player makes.
pub enum Due<M> {
    /// At once.
    Chance(M),
    /// So long after the last such move.
    Timer(Duration, M),
    /// The timer's too, when the game's clock reads this. Any move may change that time.
    At(Duration, M),
}

/// How a game has been played, for marks and penalties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conduct {
    /// The mistakes that the game has forgiven.
    pub mishaps: usize,
    pub is_hinted: bool,
    /// How often the timer has settled something that the player might have done better.
    pub timeouts: u32,
    /// All that it has sent to its rivals in a battle.
    pub attack: u32,
    /// How many acts it has taken, by which its pace is judged; 0 if luck could explain any pace.
    pub effort: u32,
}

/// Runs on the pool, and may come back with a move of chance's.
pub type Work<M = Move> = Box<dyn FnOnce() -> Result<Option<M>, Refusal> + Send>;

/// The same work, with its move turned into another type.
pub fn map_work<M: 'static, N: 'static>(work: Work<M>, turn: fn(M) -> N) -> Work<N> {
    Box::new(move || Ok(work()?.map(turn)))
}
