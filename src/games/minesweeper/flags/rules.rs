//! The rules of Flags.

use std::time::Duration;

use rand::{Rng, seq::index};
use serde::{Deserialize, Serialize};

use crate::{
    cabinet::{Actor, Due, Outcome, Refusal, Rules, Seat, Status, Summary, Viewer},
    games::minesweeper::rules::{Cell, Grid, Layout, Shape},
    sound::Cue,
};

pub const GRID: Grid = Grid { width: 16, height: 16 };
pub const SHAPE: Shape = Shape { grid: GRID, mines: 51 };
/// More than half of the mines, so that no game is drawn.
pub const TO_WIN: u16 = 26;
/// From the middle of a blast's square to its edge.
const BLAST_REACH: u32 = 2;

/// Stored in matches and replays: add variants at the end only.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FlagsMove {
    /// As `Layout::to_bits` gives them.
    Deal {
        mines: Vec<u8>,
    },
    Open(Cell),
    /// With the middle of its square.
    Blast(Cell),
}

/// A cell as everybody sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlagsCell {
    Hidden,
    /// Found mines count too.
    Number(u8),
    Found(Seat),
}

/// A player's move, and what came of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dig {
    pub seat: Seat,
    pub cell: Cell,
    pub is_blast: bool,
    pub mines: u16,
    /// How many safe cells it opened.
    pub cleared: u16,
}

/// One game. Both seats see all of it but the layout.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FlagsGame {
    /// `None` before the deal, and in a disguised game.
    layout: Option<Layout>,
    plots: Vec<FlagsCell>,
    digs: Vec<Dig>,
    scores: [u16; 2],
}

impl Default for FlagsGame {
    fn default() -> Self {
        let plots = vec![FlagsCell::Hidden; GRID.area()];
        Self { layout: None, plots, digs: Vec::new(), scores: [0; 2] }
    }
}

pub fn is_in_blast(middle: Cell, cell: Cell) -> bool {
    GRID.distance(middle, cell) <= BLAST_REACH
}

/// The edge of the board cuts the square off.
pub fn blast_square(middle: Cell) -> impl Iterator<Item = Cell> {
    let (x, y) = GRID.xy(middle);
    let reach = BLAST_REACH as i32;
    let row = move |y| (x - reach..=x + reach).filter_map(move |x| GRID.at(x, y));
    (y - reach..=y + reach).flat_map(row)
}

impl FlagsGame {
    pub fn plot(&self, cell: Cell) -> FlagsCell {
        self.plots[cell.index()]
    }

    pub fn is_hidden(&self, cell: Cell) -> bool {
        self.plot(cell) == FlagsCell::Hidden
    }

    /// In the order of play.
    pub fn digs(&self) -> &[Dig] {
        &self.digs
    }

    pub fn score(&self, seat: Seat) -> u16 {
        self.scores[seat.index()]
    }

    pub fn mines_left(&self) -> u16 {
        SHAPE.mines - self.scores.iter().sum::<u16>()
    }

    pub fn winner(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.score(seat) >= TO_WIN)
    }

    /// A secret until the match is over.
    pub fn hides_mine(&self, cell: Cell) -> bool {
        self.is_hidden(cell) && self.layout.as_ref().is_some_and(|layout| layout.is_mine(cell))
    }

    /// The seat's blast, once it has been used.
    pub fn blast_of(&self, seat: Seat) -> Option<Dig> {
        self.digs.iter().copied().find(|dig| dig.is_blast && dig.seat == seat)
    }

    /// Says why the seat may not blast, even on its turn.
    pub fn check_blast(&self, seat: Seat) -> Result<(), Refusal> {
        if self.blast_of(seat).is_some() {
            Err(Refusal::new("You have used your blast."))
        } else if self.score(seat) >= self.score(seat.other()) {
            Err(Refusal::new("You can blast only while you are behind."))
        } else {
            Ok(())
        }
    }

    /// Says why the seat whose turn it is may not make this move. It needs no secret.
    pub fn check(&self, step: &FlagsMove) -> Result<(), Refusal> {
        match *step {
            FlagsMove::Deal { .. } if self.is_dealt() => Err(Refusal::new("The mines are laid.")),
            FlagsMove::Open(cell) | FlagsMove::Blast(cell) if !GRID.contains(cell) => {
                Err(Refusal::new("That cell is not on the board."))
            }
            FlagsMove::Open(cell) => match self.plot(cell) {
                FlagsCell::Hidden => Ok(()),
                FlagsCell::Number(_) => Err(Refusal::new("That cell is already open.")),
                FlagsCell::Found(_) => Err(Refusal::new("That mine has been found already.")),
            },
            FlagsMove::Blast(middle) => {
                self.check_blast(self.turn())?;
                if blast_square(middle).any(|cell| self.is_hidden(cell)) {
                    Ok(())
                } else {
                    Err(Refusal::new("Nothing is hidden in that square."))
                }
            }
            FlagsMove::Deal { .. } => Ok(()),
        }
    }

    fn is_dealt(&self) -> bool {
        self.layout.is_some() || !self.digs.is_empty()
    }

    fn lay(&mut self, mines: &[u8]) -> Result<(), Refusal> {
        let layout = Layout::from_bits(GRID, mines).filter(|layout| layout.shape() == SHAPE);
        self.layout = Some(layout.ok_or(Refusal::new("That is not a board of Flags."))?);
        Ok(())
    }

    fn dig(&mut self, cell: Cell, is_blast: bool) -> Result<Cue, Refusal> {
        let seat = self.turn();
        let layout = self.layout.as_ref().ok_or(Refusal::new("The mines are not laid yet."))?;
        let mut dig = Dig { seat, cell, is_blast, mines: 0, cleared: 0 };
        let mut waiting = if is_blast { blast_square(cell).collect() } else { vec![cell] };
        while let Some(cell) = waiting.pop() {
            let plot = &mut self.plots[cell.index()];
            if *plot != FlagsCell::Hidden {
                continue;
            }
            let Some(number) = layout.number(cell) else {
                *plot = FlagsCell::Found(seat);
                dig.mines += 1;
                continue;
            };
            *plot = FlagsCell::Number(number);
            dig.cleared += 1;
            if number == 0 {
                waiting.extend(GRID.neighbours(cell));
            }
        }
        self.scores[seat.index()] += dig.mines;
        self.digs.push(dig);
        Ok(match dig {
            Dig { is_blast: true, .. } => Cue::Score,
            Dig { mines: 0, .. } => Cue::Open,
            _ => Cue::Flag,
        })
    }

    /// The most mines that the seat has found in one turn, without a blast.
    fn longest_run(&self, seat: Seat) -> usize {
        let is_find = |dig: &Dig| dig.seat == seat && !dig.is_blast && dig.mines > 0;
        self.digs.split(|dig| !is_find(dig)).map(<[Dig]>::len).max().unwrap_or(0)
    }
}

impl Rules for FlagsGame {
    type Move = FlagsMove;

    fn made_by(step: &FlagsMove) -> Option<Actor> {
        matches!(step, FlagsMove::Deal { .. }).then_some(Actor::Chance)
    }

    fn apply(
        &mut self,
        _by: Actor,
        _at: Duration,
        step: &FlagsMove,
    ) -> Result<Option<Cue>, Refusal> {
        self.check(step)?;
        match *step {
            FlagsMove::Deal { ref mines } => self.lay(mines).map(|()| None),
            FlagsMove::Open(cell) => self.dig(cell, false).map(Some),
            FlagsMove::Blast(middle) => self.dig(middle, true).map(Some),
        }
    }

    fn due(&self, rng: &mut dyn Rng) -> Option<Due<FlagsMove>> {
        if self.is_dealt() {
            return None;
        }
        let places = index::sample(rng, GRID.area(), SHAPE.mines.into());
        let layout = Layout::new(GRID, places.iter().map(|place| Cell(place as u16)));
        Some(Due::Chance(FlagsMove::Deal { mines: layout.to_bits() }))
    }

    fn turn(&self) -> Seat {
        match self.digs.last() {
            None => Seat::First,
            Some(last) if last.cleared == 0 => last.seat,
            Some(last) => last.seat.other(),
        }
    }

    fn status(&self) -> Status {
        match self.winner() {
            Some(seat) => Status::Over(Outcome::Won.for_seat(seat)),
            None if self.digs.is_empty() => Status::Ready,
            None => Status::Playing,
        }
    }

    fn summary(&self, seat: Seat, time: Duration) -> Summary {
        let moves = self.digs.iter().filter(|dig| dig.seat == seat).count();
        let mut summary = Summary::new(self.status().for_seat(seat), time, moves as u32);
        summary.figures.insert("found".into(), self.score(seat).into());
        summary.figures.insert("opponent_found".into(), self.score(seat.other()).into());
        summary.figures.insert("longest_run".into(), self.longest_run(seat) as f64);
        if let Some(blast) = self.blast_of(seat) {
            summary.figures.insert("blasted".into(), blast.mines.into());
        }
        summary
    }

    /// It has no hidden mines at all, so that nothing can be learnt from it.
    fn disguised(&self, _viewer: Viewer, _rng: &mut dyn Rng) -> Self {
        let mut disguised = self.clone();
        if self.winner().is_none() {
            disguised.layout = None;
        }
        disguised
    }
}
