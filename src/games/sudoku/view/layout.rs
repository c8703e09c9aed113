//! Where the cells and the keypad go.

use ratatui::layout::{Rect, Size};

use crate::{
    games::sudoku::places::{Cell, SIDE},
    ui::{below, centred, kit},
};

#[derive(Clone, Copy)]
struct Scale {
    cell: Size,
    /// Of the lines between the cells of a box: 1, or 0 where there is no room for them.
    thin_line: u16,
}

const fn scale(width: u16, height: u16, thin_line: u16) -> Scale {
    Scale { cell: Size::new(width, height), thin_line }
}

const SMALLEST: Scale = scale(3, 1, 0);
/// From the largest to the smallest.
const SCALES: [Scale; 8] = [
    scale(11, 5, 1),
    scale(9, 4, 1),
    scale(7, 3, 1),
    scale(5, 2, 1),
    scale(5, 1, 1),
    scale(3, 1, 1),
    scale(5, 1, 0),
    SMALLEST,
];
const NARROWEST_KEYPAD: u16 = 3;
const WIDEST_KEYPAD: u16 = 9;

impl Scale {
    /// From the board's edge to the cell with this index, where cells are so long.
    fn offset(self, index: usize, length: u16) -> u16 {
        let thick_lines = 1 + index as u16 / 3;
        let thin_lines = index as u16 + 1 - thick_lines;
        index as u16 * length + thick_lines + thin_lines * self.thin_line
    }

    fn board(self) -> Size {
        Size::new(self.offset(SIDE, self.cell.width), self.offset(SIDE, self.cell.height))
    }

    fn fitting(room: Size) -> Self {
        let fits =
            |scale: &Self| scale.board().width <= room.width && scale.board().height <= room.height;
        SCALES.into_iter().find(fits).unwrap_or(SMALLEST)
    }
}

pub struct Layout {
    scale: Scale,
    /// With the line round it.
    pub board: Rect,
    keypad: Rect,
}

impl Layout {
    pub fn for_play(area: Rect) -> Self {
        let scale =
            Scale::fitting(Size::new(area.width.saturating_sub(NARROWEST_KEYPAD), area.height));
        let size = scale.board();
        let whole = centred(area, Size::new(size.width + WIDEST_KEYPAD, size.height));
        let board = Rect { width: size.width, ..whole };
        let beside = whole.width.saturating_sub(size.width);
        let gap = u16::from(beside > NARROWEST_KEYPAD);
        Self { scale, board, keypad: Rect { x: board.right() + gap, width: beside - gap, ..whole } }
    }

    /// With room for a banner instead of the keypad.
    pub fn for_result(area: Rect) -> Self {
        let spare = area.height.saturating_sub(SMALLEST.board().height);
        let room = below(area, kit::headroom(area).min(spare));
        let scale = Scale::fitting(room.as_size());
        Self { scale, board: centred(room, scale.board()), keypad: Rect::ZERO }
    }

    pub fn has_thin_lines(&self) -> bool {
        self.scale.thin_line > 0
    }

    pub fn cell(&self, cell: Cell) -> Rect {
        let Size { width, height } = self.scale.cell;
        let x = self.board.x + self.scale.offset(cell.column(), width);
        Rect::new(x, self.board.y + self.scale.offset(cell.row(), height), width, height)
    }

    /// With the lines at its right and under it, so that no tap is lost.
    pub fn touch_area(&self, cell: Cell) -> Rect {
        let place = self.cell(cell);
        Rect { width: place.width + 1, height: place.height + 1, ..place }
    }

    /// It stands beside the row with the same index.
    pub fn key(&self, index: usize) -> Rect {
        let beside = self.cell(Cell::at(index, 0));
        Rect { y: beside.y, height: beside.height, ..self.keypad }
    }
}
