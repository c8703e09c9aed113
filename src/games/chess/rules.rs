//! A game of chess between two seats.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{
    line::{Ending, Line, Ply, can_mate},
    moves::{StoredMove, after, captured, is_in_check, seat_of, side_of},
};
use crate::{
    cabinet::{Actor, Conduct, Entry, Outcome, Refusal, Rules, Seat, Status, Summary},
    sound::Cue,
};

/// Stored in saves and replays: add variants at the end only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ChessMove {
    Play(StoredMove),
    /// Takes back the last move of each side.
    Takeback,
}

#[derive(Clone, Debug, Default)]
pub struct ChessGame {
    pub line: Line,
    pub takebacks: u32,
}

impl ChessGame {
    /// The game that a log ends in, and for each of its plies how many entries lead up to it.
    pub fn retrace(log: &[Entry]) -> Result<(Self, Vec<usize>), Refusal> {
        let mut game = Self::default();
        let mut lengths = Vec::new();
        for (length, entry) in (1..).zip(log) {
            game.apply(entry.by, entry.at, &entry.what.read()?)?;
            lengths.resize(game.line.plies().len(), length);
        }
        Ok((game, lengths))
    }
}

/// Both sides hear a move, so a mate gets no fanfare here.
pub fn cue_of(Ply { before, step }: &Ply) -> Cue {
    if is_in_check(&after(before, *step)) {
        Cue::Threat
    } else if captured(before, *step).is_some() {
        Cue::Score
    } else {
        Cue::Open
    }
}

impl Rules for ChessGame {
    type Move = ChessMove;

    fn apply(&mut self, _: Actor, _: Duration, step: &ChessMove) -> Result<Option<Cue>, Refusal> {
        match step {
            ChessMove::Play(stored) => {
                self.line.play(stored.on(self.line.board())?);
                Ok(self.line.plies().last().map(cue_of))
            }
            ChessMove::Takeback => {
                let kept = self.line.plies().len().checked_sub(2);
                self.line.truncate(kept.ok_or(Refusal::new("You have not moved yet."))?);
                self.takebacks += 1;
                Ok(Some(Cue::Flag))
            }
        }
    }

    fn turn(&self) -> Seat {
        seat_of(self.line.board().side_to_move())
    }

    fn status(&self) -> Status {
        match self.line.ending() {
            Some(Ending::Checkmate { winner }) => {
                Status::Over(Outcome::Won.for_seat(seat_of(winner)))
            }
            Some(_) => Status::Over(Outcome::Drawn),
            None if self.line.plies().is_empty() && self.takebacks == 0 => Status::Ready,
            None => Status::Playing,
        }
    }

    fn summary(&self, seat: Seat, time: Duration) -> Summary {
        let is_own = |ply: &&Ply| ply.before.side_to_move() == side_of(seat);
        let moves = self.line.plies().iter().filter(is_own).count();
        let mut summary = Summary::new(self.status().for_seat(seat), time, moves as u32);
        let has_mated = self.line.ending() == Some(Ending::Checkmate { winner: side_of(seat) });
        summary.figures.insert("checkmate".into(), has_mated.into());
        summary.figures.insert("takebacks".into(), self.takebacks.into());
        summary
    }

    fn conduct(&self) -> Conduct {
        Conduct { is_hinted: self.takebacks > 0, ..Conduct::default() }
    }

    fn takeback(&self) -> Option<ChessMove> {
        (self.line.plies().len() >= 2).then_some(ChessMove::Takeback)
    }

    fn can_win(&self, seat: Seat) -> bool {
        can_mate(self.line.board(), side_of(seat))
    }
}
