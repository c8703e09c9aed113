//! Where the cells and the clues go, and which of them are in view.

use std::ops::Range;

use ratatui::layout::{Position, Rect, Size};

use crate::{
    games::nonogram::{
        board::{Clues, Square},
        line::Clue,
    },
    ui::{Canvas, centred},
};

/// From the largest to the smallest.
const IN_PIXELS: [Size; 5] =
    [Size::new(8, 4), Size::new(6, 3), Size::new(4, 2), Size::new(3, 1), Size::new(2, 1)];
/// Without colours, only a space keeps one column's clue apart from the next.
const IN_SIGNS: [Size; 1] = [Size::new(3, 1)];

#[derive(Clone, Copy, Default)]
pub struct Layout {
    pub cell: Size,
    /// Of the cells in view.
    pub grid: Rect,
    /// The cells, the clues and any row of scroll buttons.
    pub whole: Rect,
    /// The top left cell in view.
    pub first: Square,
    /// In cells.
    pub in_view: Size,
    pub board: Size,
}

/// How far above the grid each number of each column stands, from its last to its first. In narrow
/// cells one of two digits goes up until it touches none at its left.
pub fn stacked(columns: &[Clue], cell: Size) -> Vec<Vec<u16>> {
    let mut all: Vec<Vec<u16>> = Vec::new();
    for clue in columns {
        let neighbours = all.last().filter(|_| cell.width <= 2).cloned().unwrap_or_default();
        let mut levels = 0..;
        let level_of =
            |length: usize| levels.find(|level| length < 10 || !neighbours.contains(level));
        let own: Vec<u16> = clue.lengths().rev().filter_map(level_of).collect();
        // An empty clue is shown as a 0.
        all.push(if own.is_empty() { vec![0] } else { own });
    }
    all
}

impl Layout {
    /// With the largest cells that show the whole board, or else the smallest.
    pub fn new(canvas: &Canvas, area: Rect, clues: &Clues, first: Square) -> Self {
        let board = Size::new(clues.columns.len() as u16, clues.rows.len() as u16);
        let left =
            clues.rows.iter().map(|clue| clue.to_string().len() as u16 + 1).fold(2, u16::max);
        let top = |cell: Size| {
            let highest = stacked(&clues.columns, cell).into_iter().flatten().max();
            highest.map_or(1, |level| level + 1)
        };
        let room = |cell: Size| {
            Size::new(area.width.saturating_sub(left), area.height.saturating_sub(top(cell)))
        };
        let holds_all = |&cell: &Size| {
            let room = room(cell);
            cell.width * board.width <= room.width && cell.height * board.height <= room.height
        };
        let cells: &[Size] = if canvas.has_pixels { &IN_PIXELS } else { &IN_SIGNS };
        let cell = cells.iter().copied().find(holds_all).unwrap_or(cells[cells.len() - 1]);
        let foot = u16::from(!holds_all(&cell));
        let room = room(cell);
        let top = top(cell);
        let in_view = Size::new(
            (room.width / cell.width).min(board.width),
            (room.height.saturating_sub(foot) / cell.height).min(board.height),
        );
        let size = Size::new(in_view.width * cell.width, in_view.height * cell.height);
        let whole = centred(area, Size::new(left + size.width, top + size.height + foot));
        let grid = Rect::new(whole.x + left, whole.y + top, size.width, size.height);
        let mut layout = Self { cell, grid, whole, first, in_view, board };
        layout.scroll(0, 0);
        layout
    }

    pub fn scrolls(&self) -> bool {
        self.in_view != self.board
    }

    pub fn rows(&self) -> Range<u8> {
        self.first.row..self.first.row + self.in_view.height as u8
    }

    pub fn columns(&self) -> Range<u8> {
        self.first.column..self.first.column + self.in_view.width as u8
    }

    /// By so many cells, and not past the board's edge.
    pub fn scroll(&mut self, across: i32, down: i32) {
        let moved = |first: u8, step: i32, hidden: u16| {
            (i32::from(first) + step).clamp(0, hidden.into()) as u8
        };
        self.first.column = moved(self.first.column, across, self.board.width - self.in_view.width);
        self.first.row = moved(self.first.row, down, self.board.height - self.in_view.height);
    }

    /// Scrolls as little as brings the square into view.
    pub fn show(&mut self, square: Square) {
        let beyond =
            |own: u8, in_view: Range<u8>| i32::from(own) - i32::from(nearest(own, in_view));
        self.scroll(beyond(square.column, self.columns()), beyond(square.row, self.rows()));
    }

    pub fn nearest_in_view(&self, square: Square) -> Square {
        Square {
            row: nearest(square.row, self.rows()),
            column: nearest(square.column, self.columns()),
        }
    }

    /// The square must be in view.
    pub fn place(&self, square: Square) -> Rect {
        let x = self.grid.x + u16::from(square.column - self.first.column) * self.cell.width;
        let y = self.grid.y + u16::from(square.row - self.first.row) * self.cell.height;
        Rect::new(x, y, self.cell.width, self.cell.height)
    }

    /// Outside the grid it is the next square that way, so that a drag scrolls. `None` before the first picture.
    pub fn square_towards(&self, at: Position) -> Option<Square> {
        let index = |offset: i32, cell: u16, in_view: Range<u8>, count: u16| {
            let steps = offset.checked_div_euclid(cell.into())?.clamp(-1, in_view.len() as i32);
            Some((i32::from(in_view.start) + steps).clamp(0, i32::from(count) - 1) as u8)
        };
        Some(Square {
            row: index(
                i32::from(at.y) - i32::from(self.grid.y),
                self.cell.height,
                self.rows(),
                self.board.height,
            )?,
            column: index(
                i32::from(at.x) - i32::from(self.grid.x),
                self.cell.width,
                self.columns(),
                self.board.width,
            )?,
        })
    }
}

fn nearest(index: u8, within: Range<u8>) -> u8 {
    index.min(within.end.saturating_sub(1)).max(within.start)
}
