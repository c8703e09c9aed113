//! Where the board, the score bar and the players' panel go. None of it depends on how the game
//! stands, so the board never moves.

use ratatui::layout::{Margin, Rect, Size};

use crate::{
    games::minesweeper::{flags::rules::GRID, view::scale::Scale},
    ui::{Canvas, below, centred, indented, top},
};

/// The smallest cells, the sides of their frame, and the score bar.
pub const WHOLE: Size = Size::new(34, 17);
/// Some of the rows.
pub const LEAST: Size = Size::new(WHOLE.width, 8);

const LEAST_PANEL: Size = Size::new(16, 16);
const WIDEST_PANEL: u16 = 34;
/// Between the panel and the board, and at the panel's left.
const GAP: u16 = 2;

pub struct FlagsLayout {
    pub scale: Scale,
    pub frame: Margin,
    /// For the cells and their frame.
    pub room: Rect,
    pub bar: Rect,
    /// Empty where there is no room for it.
    pub panel: Rect,
}

fn frame(canvas: &Canvas, scale: Scale) -> Margin {
    match scale {
        _ if canvas.theme.plain => Margin::new(0, 0),
        Scale::MEDIUM => Margin::new(2, 1),
        _ => Margin::new(1, 1),
    }
}

/// Of the whole board, with its frame.
fn framed(canvas: &Canvas, scale: Scale) -> Size {
    let frame = frame(canvas, scale);
    let cells = scale.of_grid(GRID);
    Size::new(cells.width + 2 * frame.horizontal, cells.height + 2 * frame.vertical)
}

impl FlagsLayout {
    pub fn fitting(canvas: &Canvas, area: Rect) -> Self {
        let is_whole = |scale: &Scale| {
            let board = framed(canvas, *scale);
            board.width <= area.width && board.height < area.height
        };
        let scale = Scale::offered(canvas).iter().copied().rfind(is_whole).unwrap_or_default();
        let board = framed(canvas, scale);
        let spare_rows = area.height.saturating_sub(board.height);
        let is_bar_thick = canvas.has_pixels && scale != Scale::SMALL && spare_rows >= 3;
        // A plain board has no frame to part it from the bar.
        let gap_rows = u16::from(canvas.theme.plain && spare_rows >= 2);
        let bar_rows = if is_bar_thick { 3 } else { 1 };

        let spare_columns = area.width.saturating_sub(board.width + 2 * GAP);
        let has_panel = spare_columns >= LEAST_PANEL.width && area.height > LEAST_PANEL.height;
        let panel_width = if has_panel { spare_columns.min(WIDEST_PANEL) } else { 0 };
        let left = if has_panel { panel_width + GAP } else { 0 };

        let all = Size::new(left + board.width, board.height + gap_rows + bar_rows);
        // A spare row goes above, where a result's ribbon can have it.
        let all = centred(below(area, u16::from(area.height > all.height)), all);
        let column = indented(all, left);
        let room = top(column, column.height.saturating_sub(gap_rows + bar_rows));
        let bar = below(column, room.height + gap_rows);
        let panel = Rect { x: all.x, width: panel_width, ..room };
        Self { scale, frame: frame(canvas, scale), room, bar, panel }
    }

    /// What a banner must leave in view.
    pub fn kept_clear(&self, cells: Rect) -> Rect {
        Rect { height: self.bar.bottom().saturating_sub(cells.y), ..cells }
    }
}
