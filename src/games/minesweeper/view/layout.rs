//! How large the cells are, and where the board and its meters go. None of it depends on how the
//! game stands, so the board never moves.

use ratatui::layout::{Margin, Rect, Size};

use super::{
    controls::{CELL_SIZE, cell_size_value},
    scale::Scale,
};
use crate::{
    cabinet::Viewer,
    games::minesweeper::rules::{Occasion, Setup},
    ui::{Canvas, below, centred, indented, inset, top},
};

const ROW_WIDTH: u16 = 30;
const BAND: Size = Size::new(38, 3);
const LEAST_HEADER: Size = Size::new(50, 5);
const MOST_HEADER_ROWS: u16 = 11;
const LEAST_COLUMN: Size = Size::new(18, 18);
const COLUMN_ROWS: u16 = 20;
/// The room that a Survey's row and column numbers take.
pub const LABELS: Size = Size::new(3, 2);
/// A size that the player has set gives way unless so many cells fit each way.
const FEWEST_IN_VIEW: Size = Size::new(4, 4);

/// The form that the meters take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Panel {
    /// One row of text above the board.
    #[default]
    Row,
    /// Three rows above the board, with a small face.
    Band,
    /// Pixel figures above the board.
    Header,
    /// Pixel figures beside the board.
    Column,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    pub scale: Scale,
    /// The sizes that there is room for, and the largest at which the board is whole.
    pub scales: &'static [Scale],
    pub fitting: Scale,
    /// For the cells and their frame.
    pub room: Rect,
    /// How thick the frame is. It is left out where there is no room for it.
    pub frame: Margin,
    pub panel: Panel,
    pub meters: Rect,
}

/// The least room for the whole board and a row of meters.
pub fn whole_size(setup: Setup) -> Size {
    let cells = Scale::SMALL.of_grid(setup.shape.grid);
    let labels = labels(setup, Scale::SMALL);
    Size::new((cells.width + labels.width).max(ROW_WIDTH), 1 + labels.height + cells.height)
}

/// Narrow columns are numbered downwards, which takes two rows.
pub fn labels(setup: Setup, scale: Scale) -> Size {
    match (setup.is_survey(), scale) {
        (false, _) => Size::ZERO,
        (true, Scale::SMALL) => LABELS,
        (true, _) => Size { height: 1, ..LABELS },
    }
}

fn frame(canvas: &Canvas, scale: Scale) -> Margin {
    if canvas.theme.plain {
        Margin::new(0, 0)
    } else if canvas.has_pixels && scale != Scale::SMALL {
        Margin::new(2, 1)
    } else {
        Margin::new(1, 1)
    }
}

/// Of the whole board, with its frame and its labels.
fn framed_size(setup: Setup, canvas: &Canvas, scale: Scale) -> Size {
    let cells = scale.of_grid(setup.shape.grid);
    let frame = frame(canvas, scale);
    let labels = labels(setup, scale);
    Size::new(
        cells.width + 2 * frame.horizontal + labels.width,
        cells.height + 2 * frame.vertical + labels.height,
    )
}

fn has_room_for_column(canvas: &Canvas, area: Rect, board: Size) -> bool {
    canvas.has_pixels
        && area.width >= board.width + LEAST_COLUMN.width
        && area.height >= LEAST_COLUMN.height
}

fn is_whole(setup: Setup, canvas: &Canvas, area: Rect, scale: Scale) -> bool {
    let board = framed_size(setup, canvas, scale);
    if has_room_for_column(canvas, area, board) && setup.occasion != Occasion::Lesson {
        // The gap above the first row of medium tiles can hold the top of the frame.
        board.height <= area.height + u16::from(scale == Scale::MEDIUM)
    } else {
        board.width <= area.width && board.height < area.height
    }
}

impl Plan {
    pub fn new(setup: Setup, canvas: &Canvas, area: Rect, viewer: Viewer) -> Self {
        let offered = Scale::offered(canvas);
        let whole = offered.iter().copied().rfind(|&scale| is_whole(setup, canvas, area, scale));
        let fitting = whole.unwrap_or_default();
        let has_room = |scale: &Scale| {
            let least = scale.of(FEWEST_IN_VIEW);
            // A watcher has no keys to scroll with.
            let may_scroll = viewer != Viewer::Watcher;
            scale.width <= fitting.width
                || may_scroll && least.width + 7 <= area.width && least.height + 4 <= area.height
        };
        let scales = &offered[..offered.partition_point(has_room)];
        let scale = match canvas.settings.value(CELL_SIZE).parse::<u16>() {
            Ok(width) => scales.iter().copied().rfind(|scale| scale.width <= width),
            Err(_) => None,
        };
        let scale = scale.unwrap_or(fitting);

        let board = framed_size(setup, canvas, scale);
        let (panel, meters, place) = if canvas.theme.plain {
            (Panel::Row, top(area, 1), below(area, 1))
        } else if setup.occasion == Occasion::Lesson {
            above(area, board, 0)
        } else if has_room_for_column(canvas, area, board) {
            beside(area, board)
        } else {
            let spare = area.height.saturating_sub(board.height);
            above(area, board, if canvas.has_pixels { spare } else { 0 })
        };
        let labels = labels(setup, scale);
        let room = indented(below(place, labels.height), labels.width);
        Self { scale, scales, fitting, room, frame: frame(canvas, scale), panel, meters }
    }

    /// Without a frame to stand on, the meters keep close to the cells that are in view.
    pub fn hug(&mut self, cells: Rect, area: Rect) {
        let width = cells.width.max(ROW_WIDTH);
        let x = centred(if width > cells.width { area } else { cells }, Size::new(width, 1)).x;
        let y = cells.y.saturating_sub(self.room.y - area.y + 1).max(area.y);
        self.meters = Rect::new(x, y, width, 1).intersection(area);
    }

    /// The value of the setting for so many sizes larger, if there is such a size.
    pub fn zoomed(&self, steps: isize) -> Option<&'static str> {
        let now = self.scales.iter().position(|&scale| scale == self.scale)?;
        let next = *self.scales.get(now.checked_add_signed(steps)?)?;
        if next == self.fitting {
            return Some(CELL_SIZE.values[CELL_SIZE.default]);
        }
        cell_size_value(next.width)
    }
}

/// The meters' form and place, and the board's place.
fn beside(area: Rect, board: Size) -> (Panel, Rect, Rect) {
    let widest = if area.height >= 32 { 41 } else { 28 };
    let width = (area.width - board.width).min(widest);
    let height = board.height.max(COLUMN_ROWS);
    // A spare row goes above, where the bar is. The row for notes is below.
    let area = below(area, u16::from(area.height > height));
    let both = centred(area, Size::new(width + board.width, height));
    let column = Rect { width, ..both };
    let place = centred(Rect { x: column.right(), width: board.width, ..both }, board);
    (Panel::Column, inset(column, if width > 20 { 2 } else { 1 }, 0), place)
}

/// `spare` is the rows that the meters may have beyond a line of text.
fn above(area: Rect, board: Size, spare: u16) -> (Panel, Rect, Rect) {
    let (panel, least) = if spare >= LEAST_HEADER.height && area.width >= LEAST_HEADER.width {
        (Panel::Header, Size { height: spare.min(MOST_HEADER_ROWS), ..LEAST_HEADER })
    } else if spare >= BAND.height && area.width >= BAND.width {
        (Panel::Band, BAND)
    } else {
        (Panel::Row, Size::new(ROW_WIDTH + 2, 1))
    };
    let both = centred(area, Size::new(board.width.max(least.width), least.height + board.height));
    (panel, inset(top(both, least.height), 1, 0), centred(below(both, least.height), board))
}
