//! A position with something to do in it.

use serde::{Deserialize, Serialize};

use crate::{
    cabinet::Annotation,
    games::minesweeper::rules::{Cell, Cover, Grid, Layout, Occasion, Round, Setup, Shape, Turn},
};

/// Stored in saves and replays, so neither this nor its parts may change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exercise {
    pub board: Snapshot,
    pub manner: Manner,
    pub task: Task,
    /// The cells that may be opened.
    pub safe: Vec<Cell>,
    /// The cells that may be flagged.
    pub mines: Vec<Cell>,
    /// Where the cursor starts.
    pub focus: Cell,
    pub prompt: Annotation,
    /// A page at a time, for whoever misses or asks.
    pub solution: Vec<Annotation>,
    /// Once it is solved.
    pub closing: Annotation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Manner {
    /// A wrong move costs nothing, and the next exercise follows at once.
    Guided,
    /// It comes back until it is solved without help.
    Drill,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Task {
    /// Open or flag each of these.
    Settle(Vec<Cell>),
    Chord(Cell),
    OpenAnySafe,
    /// Point out any of `safe`, which are only the safest, and so stay covered.
    ChooseSafest,
}

/// A board in mid-play, with a bit for each cell in each list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    width: u8,
    height: u8,
    mines: Vec<u8>,
    open: Vec<u8>,
    flags: Vec<u8>,
}

/// A game on this board, with nothing open.
pub fn blank_round(layout: Layout) -> Round {
    let setup = Setup { occasion: Occasion::Lesson, ..Setup::custom(layout.shape(), false) };
    let mut round = Round::new(setup);
    round.field.lay(layout);
    round
}

impl Snapshot {
    pub fn new(
        layout: &Layout,
        open: impl Iterator<Item = Cell>,
        flags: impl Iterator<Item = Cell>,
    ) -> Self {
        let grid = layout.grid;
        Self {
            width: grid.width,
            height: grid.height,
            mines: layout.to_bits(),
            open: Layout::new(grid, open).to_bits(),
            flags: Layout::new(grid, flags).to_bits(),
        }
    }

    /// `round` is a game on that layout.
    pub fn of(layout: &Layout, round: &Round) -> Self {
        let with =
            |cover| layout.grid.cells().filter(move |&cell| round.field.cover(cell) == cover);
        Self::new(layout, with(Cover::Open), with(Cover::Flag))
    }

    /// `None` if it is no board.
    pub fn round(&self) -> Option<Round> {
        let grid = Grid { width: self.width, height: self.height };
        let layout = Layout::from_bits(grid, &self.mines)?;
        Shape::new(grid.width.into(), grid.height.into(), layout.shape().mines.into()).ok()?;
        let mut round = blank_round(layout);
        for flag in Layout::from_bits(grid, &self.flags)?.mines() {
            round.take(&Turn::Flag(flag)).ok()?;
        }
        for cell in Layout::from_bits(grid, &self.open)?.mines() {
            round.take(&Turn::Open(cell)).ok()?;
        }
        Some(round)
    }
}

impl Exercise {
    /// The game in which it begins. `None` if it names a cell that its board does not have.
    pub fn round(&self) -> Option<Round> {
        let round = self.board.round()?;
        let asked = match &self.task {
            Task::Settle(cells) => &cells[..],
            Task::Chord(cell) => std::slice::from_ref(cell),
            Task::OpenAnySafe | Task::ChooseSafest => &[],
        };
        let grid = round.field.grid();
        asked.iter().chain([&self.focus]).all(|&cell| grid.contains(cell)).then_some(round)
    }
}
