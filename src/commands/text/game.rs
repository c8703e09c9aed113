//! What the driver needs of a game, however the player comes to be at it.

use std::time::Instant;

use serde_json::Value;

use crate::{
    cabinet::{Game, Level, Move, Outcome, Refusal, Seat, Status, Viewer},
    referee::{GameId, Live, Replica, Scoreboard},
    ui::format,
};

pub trait TextGame: Send {
    /// Its own commands, each with its help.
    const WORDS: &[(&str, &str)] = &[];

    /// The help for the lines that `take_phrase` takes.
    const PHRASES: &[(&str, &str)] = &[];

    fn standing(&self) -> Standing<'_>;

    /// Whether one of its `WORDS` is of any use here, and so is listed in the help.
    fn has_use_for(&self, _word: &str) -> bool {
        true
    }

    /// Answers a line of its own that is more than an instruction. `None` for any other line.
    fn take_phrase(
        &mut self,
        _words: &[&str],
    ) -> impl Future<Output = Option<Result<String, Refusal>>> + Send {
        async { None }
    }

    /// The sentences that are to be said once, and have not been yet.
    fn take_news(&mut self) -> Vec<String> {
        Vec::new()
    }

    /// What a program is told of the game's room.
    fn party(&self) -> Option<Value> {
        None
    }

    /// The game for those who watch this player. `earlier` is the last one made.
    fn live(&self, _earlier: Option<&Live>) -> Option<Live> {
        None
    }

    /// The game, once it is over and on disk, so that it has a page to link to.
    fn stored_game(&self) -> Option<GameId> {
        None
    }

    /// Whether it is safe to say what the best moves were.
    fn is_finished(&self) -> bool {
        self.standing().status.is_over()
    }

    /// Whether `changed` is about to bring an answer that the end of input should wait for.
    fn owes_answer(&self) -> bool {
        false
    }

    fn obey(&mut self, request: Instruction) -> impl Future<Output = Result<(), Refusal>> + Send;

    /// Resolves when the game may have changed by itself, or with why it cannot go on. Can be cancelled.
    fn changed(&mut self) -> impl Future<Output = Result<(), String>> + Send;

    /// Saves what there is to save, and may have a sentence about that.
    fn leave(self) -> impl Future<Output = Option<String>> + Send
    where
        Self: Sized,
    {
        async { None }
    }
}

/// What a line asks a game to do.
pub enum Instruction {
    Move(Move),
    /// What slow work came back with, such as the deal around a first click.
    Chance(Move),
    New,
    Resign,
    /// One of [`TextGame::WORDS`].
    Word(&'static str),
}

/// How a game stands for its viewer.
pub struct Standing<'a> {
    /// `None` while there is no game, as in a room that is waiting.
    pub position: Option<ShownGame<'a>>,
    /// The level that the viewer plays, for the others to know. `None` for one who only looks.
    pub playing: Option<&'a Level>,
    pub title: String,
    pub viewer: Viewer,
    pub status: Status,
    pub is_own_turn: bool,
    /// What the viewer should know besides the position. It is said whenever it changes.
    pub situation: String,
    /// Said after moves and on request. A change in it alone is not announced.
    pub clocks: String,
    /// For a friend to join with.
    pub code: Option<String>,
}

pub struct ShownGame<'a> {
    pub id: GameId,
    pub game: &'a dyn Game,
    /// Of its log.
    pub length: usize,
    /// It is over, but its secrets are kept until its result is on disk.
    pub is_withheld: bool,
}

impl<'a> ShownGame<'a> {
    pub fn of(replica: &'a Replica) -> Self {
        let is_withheld = replica.game.status().is_over() && replica.live.revealed_at.is_none();
        Self {
            id: replica.live.id,
            game: &*replica.game,
            length: replica.live.length(),
            is_withheld,
        }
    }
}

impl Standing<'_> {
    /// For one who only looks, before anything is filled in.
    pub fn onlooker(title: String, situation: String) -> Self {
        Self {
            position: None,
            playing: None,
            title,
            viewer: Viewer::Watcher,
            status: Status::Ready,
            is_own_turn: false,
            situation,
            clocks: String::new(),
            code: None,
        }
    }
}

/// Brings a copy all the way up to date, and lets others run between the parts of a long log.
pub async fn follow_to_end(replica: &mut Option<Replica>, live: Option<&Live>) {
    Replica::follow(replica, live, Instant::now());
    while replica.as_ref().is_some_and(|replica| replica.wake_at().is_some()) {
        tokio::task::yield_now().await;
        Replica::follow(replica, live, Instant::now());
    }
}

/// How a game for one has ended, as its player is told.
pub fn outcome_in_words(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Won => "You win.",
        Outcome::Lost => "You lose.",
        Outcome::Drawn => "A draw.",
        Outcome::Submitted => "Submitted.",
        Outcome::Abandoned => "Given up.",
    }
}

/// What each side of a match has left.
pub fn clocks_in_words(scoreboard: &Scoreboard) -> String {
    let clock = |seat: Seat| {
        let left = scoreboard.time_left(seat, Instant::now())?;
        Some(format!("{} has {}.", scoreboard.names[seat.index()], format::time_left(left)))
    };
    let clocks: Vec<String> = Seat::BOTH.into_iter().filter_map(clock).collect();
    if scoreboard.turn.is_some() { clocks.join(" ") } else { String::new() }
}
