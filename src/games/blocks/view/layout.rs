//! Where the field goes, and what stands beside it.

use ratatui::layout::{Rect, Size};

use super::grid::{Grid, Scale};
use crate::ui::centred;

/// Between a panel and the field: a gap, which on the left is the meter, and a wall.
const MARGIN: u16 = 2;
const ROOMY_PANEL: u16 = 16;
const NARROW_PANEL: u16 = 12;
/// For one rival at the smallest scale, with its walls and a gap.
const ONE_RIVAL: u16 = 13;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Layout {
    /// With the row above it, if there is room.
    pub field: Grid,
    /// The field's visible rows, between its walls.
    pub board: Rect,
    pub left: Rect,
    pub right: Rect,
    pub rivals: Rect,
}

fn least_panel(scale: Scale) -> u16 {
    scale.size(4, 2).width + 2
}

/// For a game that is played alone.
pub fn least_size(scale: Scale) -> Size {
    let field = scale.field();
    Size::new(field.width + 2 * (MARGIN + least_panel(scale)), field.height)
}

impl Layout {
    /// `None` if not even the smallest fits. `rivals_want` gives the columns that rivals would like of
    /// an area, at a scale of the viewer's field.
    pub fn of(
        area: Rect,
        has_pixels: bool,
        rivals_want: impl Fn(Size, Scale) -> u16,
    ) -> Option<Self> {
        let for_one_rival = rivals_want(area.as_size(), Scale::HALF).min(ONE_RIVAL);
        let fits = |&scale: &Scale| {
            let least = least_size(scale);
            let width =
                if scale == Scale::HALF { least.width } else { least.width + for_one_rival };
            // A large scale is used only if the top row and the floor fit too.
            let height = if scale > Scale::WHOLE { least.height + scale.0 } else { least.height };
            width <= area.width && height <= area.height
        };
        let scale = Scale::offered(has_pixels).find(fits)?;
        let field = scale.field();
        let least = least_panel(scale);
        let free = area.width - least_size(scale).width;
        // The rivals come first, all but for a column on each side.
        let for_rivals = rivals_want(Size::new(free.saturating_sub(2), area.height), scale);
        let spare = free - for_rivals;
        let roomy = if scale == Scale::HALF { NARROW_PANEL } else { ROOMY_PANEL.max(least + 2) };
        // In a battle the left has the figures, and the right only the previews.
        let most_right = if for_rivals > 0 { least + 2 } else { roomy };
        let right = most_right.min(least + spare / 2);
        let left = roomy.min(2 * least + spare - right);
        let own_width = left + right + field.width + 2 * MARGIN;
        let rivals_width = rivals_want(Size::new(area.width - own_width, area.height), scale);
        let rows = (field.height + scale.size(0, 1).height).min(area.height);
        let whole = centred(area, Size::new(own_width + rivals_width, rows + 1));
        let column = |x: u16, width: u16| Rect::new(whole.x + x, whole.y, width, rows);
        let grid = column(left + MARGIN, field.width);
        let board = Rect { y: grid.bottom() - field.height, height: field.height, ..grid };
        // Beside the smallest field the previews need every row.
        let panel = |x: u16, width: u16| match scale {
            Scale::HALF => column(x, width),
            _ => Rect { y: board.y, height: board.height, ..column(x, width) },
        };
        Some(Self {
            field: Grid { area: grid, scale },
            board,
            left: panel(0, left),
            right: panel(own_width - right, right),
            rivals: Rect { x: whole.x + own_width, width: rivals_width, ..area },
        })
    }

    /// Beside the left wall.
    pub fn meter(&self) -> Rect {
        Rect { x: self.board.x - MARGIN, width: 1, ..self.board }
    }
}
