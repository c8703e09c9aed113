//! A mate to find. Its deal holds every winning line, so that no move needs a search.

use std::sync::Arc;

use cozy_chess::{Color as Side, Move};
use serde::{Deserialize, Serialize};

use super::{finder::Find, proof::mating_lines};
use crate::{
    cabinet::{
        Annotation, Meaning, Outcome, Refusal, Tries,
        puzzle::{Advice, Dice, Puzzle, Query},
    },
    games::chess::{
        line::Line,
        moves::{StoredMove, destination, piece_name, san, side_name},
        rules::cue_of,
        words::move_list,
    },
    sound::Cue,
};

pub const TRIES: u32 = 6;

/// Stored in saves and replays, so it never changes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Composition {
    /// Of the position before `blunder`.
    fen: String,
    blunder: StoredMove,
    mate_in: u8,
    /// Each way to mate, with the defender's answers.
    lines: Vec<Vec<StoredMove>>,
}

impl Composition {
    /// Slow: it searches for the lines.
    pub fn of(find: &Find) -> Self {
        let store = |line: Vec<Move>| line.into_iter().map(StoredMove::of).collect();
        Self {
            fen: find.blunder.before.to_string(),
            blunder: StoredMove::of(find.blunder.step),
            mate_in: find.mate_in,
            lines: mating_lines(&find.board(), find.mate_in).into_iter().map(store).collect(),
        }
    }

    /// The solver's moves in the first line.
    pub fn solution(&self) -> Vec<StoredMove> {
        self.lines.first().into_iter().flatten().step_by(2).copied().collect()
    }
}

/// Stored in saves and replays: add variants at the end only.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Attempt {
    Play(StoredMove),
    GiveUp,
}

#[derive(Clone)]
pub struct Problem {
    /// It begins with the move that allowed the mate.
    pub line: Line,
    pub solver: Side,
    pub mate_in: u8,
    pub tries: u32,
    /// The wrong moves that were tried in this position, the latest last.
    pub misses: Vec<Move>,
    is_lost: bool,
    /// What is left of each line that play has followed.
    ways: Arc<[Vec<StoredMove>]>,
}

impl Problem {
    /// The solver's moves that still have to be found.
    pub fn moves_left(&self) -> u32 {
        u32::from(self.mate_in).saturating_sub(self.moves())
    }

    /// What the solver should know now, in a sentence or two. It has the solution of a lost puzzle.
    pub fn situation(&self) -> String {
        let task = format!("{} mates in {}.", side_name(self.solver), self.moves_left());
        match (self.outcome(), self.misses.last()) {
            (Some(Outcome::Won), _) => format!("Solved: {}", move_list(&self.line.plies()[1..])),
            (Some(_), _) => format!("The mate was {}", move_list(&self.solved().plies()[1..])),
            (None, Some(&miss)) => format!(
                "Not {}. {task} This is try {} of {TRIES}.",
                san(self.line.board(), miss),
                self.tries,
            ),
            (None, None) if self.moves() > 0 => format!("Right. {task}"),
            (None, None) => format!("Your move. {task}"),
        }
    }

    /// The line, played to its end by the first of the ways.
    fn solved(&self) -> Line {
        let mut line = self.line.clone();
        for stored in self.ways.first().into_iter().flatten() {
            let Ok(step) = stored.on(line.board()) else { break };
            line.play(step);
        }
        line
    }

    fn play(&mut self, stored: StoredMove) -> Result<Option<Cue>, Refusal> {
        let step = stored.on(self.line.board())?;
        let followed: Vec<&[StoredMove]> =
            self.ways.iter().filter_map(|way| way.strip_prefix(&[stored])).collect();
        let Some(way) = followed.first() else { return self.miss(step) };
        self.line.play(step);
        let cue = self.line.plies().last().map(cue_of);
        if let Some(answer) = way.first() {
            self.line.play(answer.on(self.line.board())?);
        }
        self.ways = followed.iter().filter_map(|way| Some(way.get(1..)?.to_vec())).collect();
        self.misses.clear();
        Ok(cue)
    }

    fn miss(&mut self, step: Move) -> Result<Option<Cue>, Refusal> {
        if self.misses.contains(&step) {
            let name = san(self.line.board(), step);
            return Err(Refusal::new(format!("You have tried {name} already.")));
        }
        self.misses.push(step);
        self.is_lost = self.tries == TRIES;
        self.tries = TRIES.min(self.tries + 1);
        Ok(Some(Cue::Flag))
    }
}

impl Puzzle for Problem {
    type Deal = Composition;
    type Act = Attempt;

    const HAS_UNDO: bool = false;
    const CONCESSION: Option<Attempt> = Some(Attempt::GiveUp);

    fn dealt(composition: &Composition) -> Result<Self, Refusal> {
        let board = composition.fen.parse().map_err(|_| Refusal::new("That is no position."))?;
        let mut line = Line::starting_at(board);
        line.play(composition.blunder.on(line.board())?);
        if line.ending().is_some() || composition.lines.is_empty() || composition.mate_in == 0 {
            return Err(Refusal::new("That puzzle has no mate to find."));
        }
        Ok(Self {
            solver: line.board().side_to_move(),
            line,
            mate_in: composition.mate_in,
            tries: 1,
            misses: Vec::new(),
            is_lost: false,
            ways: composition.lines.as_slice().into(),
        })
    }

    fn act(&mut self, attempt: &Attempt) -> Result<Option<Cue>, Refusal> {
        match attempt {
            Attempt::Play(stored) => self.play(*stored),
            Attempt::GiveUp => {
                self.is_lost = true;
                Ok(None)
            }
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        if self.is_lost { Some(Outcome::Lost) } else { self.line.ending().map(|_| Outcome::Won) }
    }

    fn progress(&self) -> f64 {
        let is_won = self.outcome() == Some(Outcome::Won);
        if is_won { 1.0 } else { f64::from(self.moves()) / f64::from(self.mate_in) }
    }

    fn moves(&self) -> u32 {
        self.line.plies().len() as u32 / 2
    }

    fn figures(&self) -> Vec<(&'static str, f64)> {
        vec![(Tries::FIGURE, self.tries.into()), ("mate_in", self.mate_in.into())]
    }

    fn advise(&self, _query: Query, _last_plan: &[Attempt]) -> Advice<Attempt> {
        let board = self.line.board();
        let next = self.ways.iter().min_by_key(|way| way.len()).and_then(|way| way.first());
        let Some(step) = next.and_then(|stored| stored.on(board).ok()) else {
            return Advice::saying("There is no move left to find.");
        };
        let piece = board.piece_on(step.from).map_or("piece", piece_name);
        let squares = [step.from, destination(board, step)].map(|square| square as u16);
        let look = Annotation::new(format!("Look at the {piece} on {}.", step.from));
        let play = Annotation::new(format!("Play {}.", san(board, step)));
        Advice::new([
            look.marking(Meaning::Evidence, [squares[0]]),
            play.marking(Meaning::Good, squares),
        ])
        .planning([Attempt::Play(StoredMove::of(step))])
    }

    fn disguised(&self, _dice: &mut Dice) -> Self {
        let ways = if self.is_lost { self.ways.clone() } else { Arc::default() };
        Self { ways, ..self.clone() }
    }
}
