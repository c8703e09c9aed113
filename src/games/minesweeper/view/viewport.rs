//! Which cells are on screen, where, and how large.

use ratatui::layout::{Margin, Position, Rect, Size};

use super::{layout::Plan, scale::Scale};
use crate::{
    games::minesweeper::rules::{Cell, Grid},
    term::Direction,
    ui::{Patch, centred},
};

/// How near the cursor may come to an edge that hides more.
const MARGIN: u16 = 2;

/// The part of the board that is on screen, and the size of its cells.
#[derive(Clone, Copy, Default)]
pub struct Viewport {
    /// The visible cells' place on screen.
    pub area: Rect,
    scale: Scale,
    /// The visible cells, in columns and rows of the grid.
    pub visible: Rect,
    /// Keep a margin around the cursor. Under a mouse, the board must not slide.
    pub leads: bool,
}

impl Viewport {
    pub fn new() -> Self {
        Self { leads: true, ..Self::default() }
    }

    pub fn fit(&mut self, grid: Grid, plan: &Plan, cursor: Cell) {
        self.fit_in(grid, plan.scale, plan.room, plan.frame, cursor);
    }

    /// The room is for the cells and, where that fits too, a frame of this thickness.
    pub fn fit_in(&mut self, grid: Grid, scale: Scale, room: Rect, frame: Margin, cursor: Cell) {
        let columns = u16::from(grid.width);
        let rows = u16::from(grid.height);
        // In pixels. Where not all fit, each end is left free for the sign that there is more.
        let width = fitting(columns, scale.width, room.width, frame.horizontal.max(1));
        let height = fitting(rows, scale.height, 2 * room.height, 2);
        let (x, y) = grid.xy(cursor);
        let margin = if self.leads { MARGIN } else { 0 };
        // A new size starts with the cursor in the middle. Scripts know where a bare board starts.
        let is_new = scale != self.scale || self.visible.is_empty();
        let margin = if is_new && frame.horizontal > 0 { columns.max(rows) } else { margin };
        let x = follow(self.visible.x, x as u16, columns, width, margin);
        let y = follow(self.visible.y, y as u16, rows, height, margin);
        self.scale = scale;
        self.visible = Rect::new(x, y, width, height);
        self.area = centred(room, scale.of(Size::new(width, height)));
    }

    pub fn cell_at(&self, grid: Grid, at: Position) -> Option<Cell> {
        self.area.contains(at).then(|| {
            let x = self.visible.x + (at.x - self.area.x) / self.scale.width;
            // A row that two cells share shows only the shadow of the upper one.
            let lower_pixel = 2 * (at.y - self.area.y) + 1;
            let y = self.visible.y + (lower_pixel / self.scale.height).min(self.visible.height - 1);
            grid.nearest(x.into(), y.into())
        })
    }

    /// The pixels of the visible cell in this column and row, within `area`.
    pub fn patch(&self, at: Position) -> Patch {
        let Scale { width, height } = self.scale;
        let x = (at.x - self.visible.x) * width;
        let y = (at.y - self.visible.y) * height;
        Patch::new(x.into(), y.into(), width.into(), height.into())
    }

    /// The characters that show nothing but the visible cell in this column and row.
    pub fn place(&self, at: Position) -> Rect {
        let Scale { width, height } = self.scale;
        let x = self.area.x + (at.x - self.visible.x) * width;
        let y = self.area.y + ((at.y - self.visible.y) * height).div_ceil(2);
        Rect::new(x, y, width, height / 2)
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
        let (dx, dy) = direction.offset();
        let in_view = if dx == 0 { self.visible.height } else { self.visible.width };
        // Some of what was in view stays there, so that no cell is skipped.
        let most = in_view.saturating_sub(2).max(1);
        let cells = i32::from(cells.min(most).min(self.beyond(grid, direction)));
        let (x, y) = grid.xy(cursor);
        self.visible.x = (i32::from(self.visible.x) + dx * cells) as u16;
        self.visible.y = (i32::from(self.visible.y) + dy * cells) as u16;
        self.leads = false;
        grid.nearest(x + dx * cells, y + dy * cells)
    }
}

/// Along one axis: how many cells are visible.
fn fitting(cells: u16, step: u16, room: u16, edge: u16) -> u16 {
    if cells * step <= room { cells } else { room.saturating_sub(2 * edge) / step }
}

/// Along one axis: the first of the `count` visible cells.
fn follow(first: u16, cursor: u16, cells: u16, count: u16, margin: u16) -> u16 {
    let margin = margin.min(count.saturating_sub(1) / 2);
    let first =
        first.min(cursor.saturating_sub(margin)).max((cursor + margin + 1).saturating_sub(count));
    first.min(cells - count)
}
