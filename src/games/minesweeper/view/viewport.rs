//! Which cells are on screen, where, and how large.

use ratatui::layout::{Position, Rect, Size};

use crate::{
    games::minesweeper::rules::{Cell, Grid},
    term::Direction,
    ui::centred,
};

/// A character is about twice as tall as it is wide, so these are nearly square.
const CELL_SIZES: [Size; 4] = [Size::new(2, 1), Size::new(4, 2), Size::new(5, 3), Size::new(9, 5)];
/// How near the cursor may come to an edge that hides more.
const MARGIN: u16 = 2;

/// The part of the board that is on screen, and the size of its cells.
#[derive(Clone, Copy, Default)]
pub struct Viewport {
    /// The visible cells' place on screen.
    pub area: Rect,
    pub cell: Size,
    /// The visible cells, in columns and rows of the grid.
    pub visible: Rect,
    /// Keep a margin around the cursor. Under a mouse, the board must not slide.
    pub leads: bool,
}

impl Viewport {
    pub fn fit(&mut self, grid: Grid, room: Rect, may_scale: bool, cursor: Cell) {
        let columns = u16::from(grid.width);
        let rows = u16::from(grid.height);
        let fits =
            |cell: &Size| columns * cell.width <= room.width && rows * cell.height <= room.height;
        let scaled = CELL_SIZES.into_iter().rfind(fits).filter(|_| may_scale);
        self.cell = scaled.unwrap_or(CELL_SIZES[0]);
        let (x, y) = grid.xy(cursor);
        let margin = if self.leads { MARGIN } else { 0 };
        let (x, width) =
            follow(self.visible.x, x as u16, columns, room.width, self.cell.width, margin);
        let (y, height) =
            follow(self.visible.y, y as u16, rows, room.height, self.cell.height, margin);
        self.visible = Rect::new(x, y, width, height);
        self.area = centred(room, Size::new(width * self.cell.width, height * self.cell.height));
    }

    pub fn cell_at(&self, grid: Grid, at: Position) -> Option<Cell> {
        self.area.contains(at).then(|| {
            let x = self.visible.x + (at.x - self.area.x) / self.cell.width;
            let y = self.visible.y + (at.y - self.area.y) / self.cell.height;
            grid.nearest(x.into(), y.into())
        })
    }

    /// The screen area of the visible cell in this column and row.
    pub fn place(&self, at: Position) -> Rect {
        let x = self.area.x + (at.x - self.visible.x) * self.cell.width;
        let y = self.area.y + (at.y - self.visible.y) * self.cell.height;
        Rect::new(x, y, self.cell.width, self.cell.height)
    }

    /// How many columns or rows are out of sight that way.
    pub fn beyond(&self, grid: Grid, direction: Direction) -> u16 {
        match direction {
            Direction::Up => self.visible.y,
            Direction::Left => self.visible.x,
            Direction::Down => u16::from(grid.height) - self.visible.bottom(),
            Direction::Right => u16::from(grid.width) - self.visible.right(),
        }
    }

    /// Scrolls, and returns where the cursor ends up if it goes along.
    pub fn pan(&mut self, grid: Grid, direction: Direction, cells: u16, cursor: Cell) -> Cell {
        let cells = i32::from(cells.min(self.beyond(grid, direction)));
        let (dx, dy) = direction.offset();
        let (x, y) = grid.xy(cursor);
        self.visible.x = (i32::from(self.visible.x) + dx * cells) as u16;
        self.visible.y = (i32::from(self.visible.y) + dy * cells) as u16;
        self.leads = false;
        grid.nearest(x + dx * cells, y + dy * cells)
    }
}

/// Along one axis: the first visible cell and how many are. Where not all fit, a character is
/// left free at each end for the sign that there is more.
fn follow(first: u16, cursor: u16, cells: u16, room: u16, step: u16, margin: u16) -> (u16, u16) {
    if cells * step <= room {
        return (0, cells);
    }
    let count = room.saturating_sub(2) / step;
    let margin = margin.min(count.saturating_sub(1) / 2);
    let first =
        first.min(cursor.saturating_sub(margin)).max((cursor + margin + 1).saturating_sub(count));
    (first.min(cells - count), count)
}
