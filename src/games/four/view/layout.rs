//! Where the parts of the board go in the room that there is.

use ratatui::layout::{Position, Rect, Size};

use crate::{
    games::four::bits::{COLUMNS, ROWS},
    ui::{centred, kit, row},
};

/// The size of the discs and of the gaps between them, in pixels. A pixel is a column wide and half
/// a row high.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    pub disc: Size,
    pub gap: Size,
}

/// A letter for each disc, which any terminal can show.
pub const LETTERS: Scale = Scale { disc: Size::new(3, 2), gap: Size::new(1, 0) };

/// Round discs, from the smallest to the largest. Four pixels each way would look like a cross.
const ROUND: [Scale; 10] = [
    Scale { disc: Size::new(3, 2), gap: Size::new(2, 1) },
    Scale::round(3, 2, 1),
    Scale { disc: Size::new(5, 4), gap: Size::new(1, 1) },
    Scale { disc: Size::new(5, 4), gap: Size::new(2, 1) },
    Scale::round(6, 2, 1),
    Scale::round(8, 2, 1),
    Scale::round(8, 2, 2),
    Scale::round(10, 2, 2),
    Scale::round(12, 2, 2),
    Scale::round(14, 2, 2),
];

impl Scale {
    const fn round(diameter: u16, across: u16, down: u16) -> Self {
        Self { disc: Size::new(diameter, diameter), gap: Size::new(across, down) }
    }

    /// From one disc to the next, in pixels.
    fn pitch(self) -> Size {
        Size::new(self.disc.width + self.gap.width, self.disc.height + self.gap.height)
    }

    /// In columns and rows.
    fn grid_size(self) -> Size {
        let pitch = self.pitch();
        Size::new(COLUMNS as u16 * pitch.width + self.gap.width, ROWS as u16 * pitch.height / 2)
    }

    /// In columns and rows, with a lane that shows half of the waiting disc.
    pub fn least_size(self) -> Size {
        let grid = self.grid_size();
        Size::new(grid.width, self.disc.height.div_ceil(4) + grid.height + 1)
    }
}

/// From the top: the lane where a disc waits, the grid of holes, and a base with the columns' numbers.
#[derive(Clone, Copy, Debug)]
pub struct RackLayout {
    pub scale: Scale,
    pub lane: Rect,
    pub grid: Rect,
    pub base: Rect,
}

impl RackLayout {
    /// The largest that the area holds; `None` if it holds none.
    pub fn fitting(area: Rect, may_be_round: bool) -> Option<Self> {
        let fits = |scale: &Scale| {
            scale.least_size().width <= area.width && scale.least_size().height <= area.height
        };
        let round = ROUND.into_iter().rfind(fits).filter(|_| may_be_round);
        let scale = round.or(Some(LETTERS).filter(fits))?;
        let grid = scale.grid_size();
        let lane_rows = scale.disc.height.div_ceil(2).min(area.height - grid.height - 1);
        let middle = centred(area, Size::new(grid.width, lane_rows + grid.height + 1));
        // The lane counts towards a banner's room, which ends a row above the grid.
        let lowered = (area.y + kit::headroom(area) + 1).saturating_sub(lane_rows);
        let whole = Rect { y: lowered.clamp(middle.y, area.bottom() - middle.height), ..middle };
        Some(Self {
            scale,
            lane: Rect { height: lane_rows, ..whole },
            grid: Rect { y: whole.y + lane_rows, height: grid.height, ..whole },
            base: row(whole, whole.height - 1),
        })
    }

    /// The grid and the base together.
    pub fn rack(&self) -> Rect {
        self.grid.union(self.base)
    }

    /// The lane, the grid and the base together.
    pub fn whole(&self) -> Rect {
        self.lane.union(self.base)
    }

    /// The top left pixel of a hole, counted from that of the whole.
    pub fn hole(&self, column: usize, height: usize) -> Position {
        let Scale { disc, gap } = self.scale;
        let pitch = self.scale.pitch();
        let floor = 2 * (self.lane.height + self.grid.height);
        let x = gap.width + column as u16 * pitch.width;
        Position::new(x, floor - height as u16 * pitch.height - disc.height)
    }

    /// The row of characters through the middle of a hole.
    pub fn across_hole(&self, column: usize, height: usize) -> Rect {
        let middle = self.hole(column, height).y + (self.scale.disc.height - 1) / 2;
        self.part_of(row(self.whole(), middle / 2), column)
    }

    /// The part of a row of the board that is in line with a column's discs.
    pub fn part_of(&self, line: Rect, column: usize) -> Rect {
        Rect { x: self.grid.x + self.hole(column, 0).x, width: self.scale.disc.width, ..line }
    }

    /// The column under a point of the screen, if that is on the board.
    pub fn column_at(&self, at: Position) -> Option<usize> {
        if !self.whole().contains(at) {
            return None;
        }
        let x = (at.x - self.grid.x).saturating_sub(self.scale.gap.width / 2);
        Some(usize::from(x / self.scale.pitch().width).min(COLUMNS - 1))
    }

    /// The height of the holes beside a point of the screen, if that is on the grid.
    pub fn height_at(&self, at: Position) -> Option<usize> {
        if !self.grid.contains(at) {
            return None;
        }
        let pixels_up = 2 * (self.grid.bottom() - at.y) - 1;
        Some(usize::from(pixels_up / self.scale.pitch().height).min(ROWS - 1))
    }
}
