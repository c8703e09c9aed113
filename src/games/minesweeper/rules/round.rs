//! One game: a setup, and the turns taken so far.

use std::{sync::OnceLock, time::Duration};

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::{
    field::{Cover, Face, Field},
    grid::Cell,
    layout::Layout,
    metrics::{Figures, Metrics},
    setup::{Goal, Occasion, Setup},
};
use crate::{
    cabinet::{Actor, Conduct, Entry, Outcome, Refusal, Rules, Seat, Status, Summary, Viewer},
    sound::Cue,
};

/// Stored in saves and replays: add variants at the end only.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Turn {
    /// Lays the mines and opens the first cell.
    Deal {
        mines: Vec<u8>,
        first: Cell,
    },
    /// Lays the mines of a known board, and points out where to start.
    Give {
        mines: Vec<u8>,
        start: Cell,
    },
    Open(Cell),
    Chord(Cell),
    Flag(Cell),
    Question(Cell),
    Unmark(Cell),
    Submit,
    Hint,
    ShowOdds(bool),
}

impl Turn {
    /// A log's turns with their times, as far as it can be read.
    pub fn all_of(log: &[Entry]) -> Vec<(Duration, Self)> {
        log.iter().map_while(|entry| Some((entry.at, entry.what.read().ok()?))).collect()
    }

    pub fn cell(&self) -> Option<Cell> {
        match *self {
            Self::Deal { first: cell, .. }
            | Self::Give { start: cell, .. }
            | Self::Open(cell)
            | Self::Chord(cell)
            | Self::Flag(cell)
            | Self::Question(cell)
            | Self::Unmark(cell) => Some(cell),
            Self::Submit | Self::Hint | Self::ShowOdds(_) => None,
        }
    }
}

/// Every click, whether or not it did anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clicks {
    pub left: u32,
    pub right: u32,
    pub chords: u32,
}

impl Clicks {
    pub fn total(self) -> u32 {
        self.left + self.right + self.chords
    }
}

/// One game of Minesweeper.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    pub setup: Setup,
    pub field: Field,
    /// The cell that was opened first, or that was given for that.
    pub start: Option<Cell>,
    /// The opens, chords and marks that were carried out.
    pub moves: u32,
    pub clicks: Clicks,
    /// Every flag that was placed, even if it was taken off again.
    pub flags_placed: u32,
    pub hinted: bool,
    /// The latest turn was a click that did nothing.
    pub was_wasted: bool,
    /// Where the last cells were opened from, if by a chord.
    last_chord: Option<Cell>,
    submitted: bool,
    /// Worked out once, since that takes longer than any move.
    zini: OnceLock<u32>,
}

impl Round {
    pub fn new(setup: Setup) -> Self {
        Self {
            setup,
            field: Field::new(setup.shape),
            start: None,
            moves: 0,
            clicks: Clicks::default(),
            flags_placed: 0,
            hinted: false,
            was_wasted: false,
            last_chord: None,
            submitted: false,
            zini: OnceLock::new(),
        }
    }

    /// `Ok(false)` is a click that did nothing, which still counts against efficiency.
    /// A Survey refuses those instead.
    pub fn take(&mut self, turn: &Turn) -> Result<bool, Refusal> {
        if self.status().is_over() {
            return Err(Refusal::GAME_OVER);
        }
        if turn.cell().is_some_and(|cell| !self.field.grid().contains(cell)) {
            return Err(Refusal::new("That cell is off the board."));
        }
        let done = match *turn {
            Turn::Deal { ref mines, first } => {
                self.field.check_open(first)?;
                self.lay(mines, first)?;
                self.field.open(first)
            }
            Turn::Give { ref mines, start } => return self.lay(mines, start).map(|()| true),
            Turn::Flag(cell) => self.flag(cell),
            Turn::Question(cell) => self.field.mark(cell, Cover::Question),
            Turn::Unmark(cell) => self.field.mark(cell, Cover::Hidden),
            _ if !self.field.is_laid() => return Err(Refusal::new("Open a cell first.")),
            Turn::Open(cell) => self.open(cell),
            Turn::Chord(cell) => self.chord(cell),
            Turn::Submit if self.setup.is_survey() => {
                self.submitted = true;
                return Ok(true);
            }
            Turn::Submit => return Err(Refusal::new("Only a Survey is submitted.")),
            Turn::Hint | Turn::ShowOdds(_) if !self.setup.has_coach() => {
                return Err(Refusal::new("There is no coach on a board that others play too."));
            }
            Turn::Hint | Turn::ShowOdds(_) => {
                self.hinted = true;
                return Ok(true);
            }
        };
        let has_effect = match done {
            Err(why) if self.setup.is_survey() => return Err(why),
            done => done.is_ok(),
        };
        match turn {
            Turn::Deal { .. } | Turn::Open(_) => self.clicks.left += 1,
            Turn::Chord(_) => self.clicks.chords += 1,
            _ => self.clicks.right += 1,
        }
        self.moves += u32::from(has_effect);
        Ok(has_effect)
    }

    fn lay(&mut self, bits: &[u8], start: Cell) -> Result<(), Refusal> {
        let layout = Layout::from_bits(self.field.grid(), bits)
            .filter(|layout| layout.shape() == self.setup.shape && !self.field.is_laid())
            .ok_or(Refusal::new("Those mines do not fit this game."))?;
        self.field.lay(layout);
        self.start = Some(start);
        Ok(())
    }

    fn open(&mut self, cell: Cell) -> Result<(), Refusal> {
        self.field.open(cell)?;
        self.last_chord = None;
        Ok(())
    }

    fn chord(&mut self, cell: Cell) -> Result<(), Refusal> {
        self.field.chord(cell)?;
        self.last_chord = Some(cell);
        Ok(())
    }

    fn flag(&mut self, cell: Cell) -> Result<(), Refusal> {
        if self.setup.is_survey() && self.flags_left() == 0 && self.field.can_open(cell) {
            return Err(Refusal::new("No flags are left: take one off first, or submit."));
        }
        self.field.mark(cell, Cover::Flag)?;
        self.flags_placed += 1;
        Ok(())
    }

    /// The next step of hidden, flag, question mark, hidden.
    pub fn next_mark(&self, cell: Cell, question_marks: bool) -> Turn {
        match self.field.cover(cell) {
            Cover::Flag if question_marks => Turn::Question(cell),
            Cover::Flag | Cover::Question => Turn::Unmark(cell),
            _ => Turn::Flag(cell),
        }
    }

    pub fn status(&self) -> Status {
        let all_flagged = || self.flags_left() == 0;
        let won = match self.setup.preset.goal {
            Goal::Clear => self.field.is_clear(),
            Goal::ClearAndFlag => self.field.is_clear() && all_flagged(),
            Goal::Survey => self.submitted && all_flagged() && self.wrong_flags() == 0,
        };
        if self.field.blown().len() >= self.setup.lives() {
            Status::Over(Outcome::Lost)
        } else if won {
            Status::Over(Outcome::Won)
        } else if self.submitted {
            Status::Over(Outcome::Submitted)
        } else if self.moves == 0 {
            Status::Ready
        } else {
            Status::Playing
        }
    }

    /// Mines less flags, and less those that were survived.
    pub fn flags_left(&self) -> i32 {
        let survived = self.field.blown().len().min(self.setup.lives() - 1);
        i32::from(self.setup.shape.mines) - (self.field.flags() + survived) as i32
    }

    fn is_wrong_flag(&self, cell: Cell) -> bool {
        self.field.cover(cell) == Cover::Flag && !self.field.is_mine(cell)
    }

    fn wrong_flags(&self) -> usize {
        self.field.grid().cells().filter(|&cell| self.is_wrong_flag(cell)).count()
    }

    /// The mines, once the game is over. A lost daily keeps them hidden, since others have yet to
    /// play it.
    pub fn disclosed(&self) -> Option<&Layout> {
        let is_secret = self.setup.occasion == Occasion::Daily && !self.field.is_clear();
        self.field.layout().filter(|_| self.status().is_over() && !is_secret)
    }

    /// A secret while the game goes on.
    pub fn metrics(&self) -> Option<Metrics<'_>> {
        self.field.layout().map(Metrics::new)
    }

    /// As secret as `metrics`.
    pub fn zini(&self) -> Option<u32> {
        let layout = self.field.layout()?;
        Some(*self.zini.get_or_init(|| Metrics::new(layout).zini()))
    }

    /// How the game has gone. As secret as `metrics`.
    pub fn figures(&self) -> Option<Figures> {
        let metrics = self.metrics()?;
        Some(Figures {
            bbbv: metrics.bbbv(),
            solved: metrics.solved(&self.field),
            clicks: self.clicks.total(),
        })
    }

    /// A cell's face with the mines shown. `layout` is what `disclosed` gave.
    pub fn true_face(&self, layout: &Layout, cell: Cell) -> Face {
        match (self.field.face(cell), layout.is_mine(cell)) {
            (Face::Flag, false) => Face::WrongFlag,
            (Face::Hidden | Face::Question, true) => Face::Mine,
            (face, _) => face,
        }
    }

    /// An ended Survey's points and score. Earlier, they would tell which flags are right.
    pub fn points_and_score(&self) -> Option<(u32, u32)> {
        (self.setup.is_survey() && self.status().is_over()).then(|| {
            let correct = self.field.flags() - self.wrong_flags();
            let points = (self.field.opened() + 10 * correct) as u32;
            (points, points.saturating_sub(self.moves / 2))
        })
    }

    fn effort(&self) -> u32 {
        /// A lucky first click and a quick second one can arrive together.
        const LUCKY_MOVES: u32 = 2;
        /// Below this, one lucky opening is too large a part of the 3BV.
        const LEAST_BBBV_TO_JUDGE: u32 = 10;
        if self.status() != Status::Over(Outcome::Won) || self.moves <= LUCKY_MOVES {
            return 0;
        }
        let bbbv = self.metrics().as_ref().map(Metrics::bbbv);
        self.moves.max(bbbv.filter(|&bbbv| bbbv >= LEAST_BBBV_TO_JUDGE).unwrap_or(0))
    }

    /// The wrong flag that made a chord set off a mine.
    pub fn fatal_flag(&self) -> Option<Cell> {
        let chord = self.last_chord.filter(|_| self.status() == Status::Over(Outcome::Lost))?;
        self.field.grid().neighbours(chord).find(|&near| self.is_wrong_flag(near))
    }
}

impl Rules for Round {
    type Move = Turn;

    fn made_by(turn: &Turn) -> Option<Actor> {
        matches!(turn, Turn::Deal { .. } | Turn::Give { .. }).then_some(Actor::Chance)
    }

    fn apply(&mut self, _by: Actor, _at: Duration, turn: &Turn) -> Result<Option<Cue>, Refusal> {
        let blown = self.field.blown().len();
        self.was_wasted = !self.take(turn)?;
        Ok(match turn {
            _ if self.was_wasted => None,
            _ if self.field.blown().len() > blown => Some(Cue::Loss),
            Turn::Deal { .. } | Turn::Open(_) | Turn::Chord(_) => Some(Cue::Open),
            Turn::Flag(_) | Turn::Question(_) | Turn::Unmark(_) => Some(Cue::Flag),
            _ => None,
        })
    }

    fn status(&self) -> Status {
        Round::status(self)
    }

    fn summary(&self, _seat: Seat, time: Duration) -> Summary {
        let mut summary = Summary::new(self.status(), time, self.moves);
        if let Some((points, score)) = self.points_and_score() {
            summary.points = Some(points);
            summary.score = Some(score);
        }
        let Some((own, zini)) = self.figures().zip(self.zini()) else { return summary };
        let figures = [
            ("bbbv", own.bbbv.into()),
            ("solved_bbbv", own.solved.into()),
            ("bbbv_per_second", own.bbbv_per_second(time).unwrap_or(0.0)),
            ("efficiency", own.efficiency()),
            ("zini", zini.into()),
            ("flags", self.flags_placed.into()),
            ("clicks", own.clicks.into()),
        ];
        summary.figures = figures.map(|(name, value)| (name.into(), value)).into();
        summary
    }

    fn conduct(&self) -> Conduct {
        Conduct {
            mishaps: self.field.blown().len(),
            is_hinted: self.hinted,
            effort: self.effort(),
            ..Conduct::default()
        }
    }

    fn progress(&self) -> Option<f64> {
        let share = self.field.opened() as f64 / self.field.shape.safe() as f64;
        self.setup.preset.shows_count.then_some(share)
    }

    fn disguised(&self, _viewer: Viewer, rng: &mut dyn Rng) -> Self {
        let mut round = self.clone();
        if self.disclosed().is_none() {
            round.field.shuffle_unseen(rng);
        }
        round
    }
}
