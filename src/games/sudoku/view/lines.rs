//! The lines between the cells.

use ratatui::{layout::Rect, style::Style};

use super::layout::Layout;
use crate::{
    games::sudoku::places::{Cell, SIDE},
    ui::Canvas,
};

/// What a row or a column of characters is part of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Track {
    FirstEdge,
    Cells,
    Thin,
    Thick,
    LastEdge,
}

impl Track {
    const ALL: [Self; 5] = [Self::FirstEdge, Self::Cells, Self::Thin, Self::Thick, Self::LastEdge];
}

/// By the row's track, and then by the column's.
const FINE: [&str; 5] = ["┏━┯┳┓", "┃ │┃┃", "┠─┼╂┨", "┣━┿╋┫", "┗━┷┻┛"];
/// Without the heavy signs, boxes can be told apart only if the thin lines are left out.
const PLAIN: [&str; 5] = ["┌──┬┐", "│  ││", "│  ││", "├──┼┤", "└──┴┘"];

/// `spans` are where each of the nine cells starts and ends.
fn tracks(spans: [(u16, u16); SIDE]) -> Vec<Track> {
    let mut tracks = vec![Track::FirstEdge];
    for (index, &(start, end)) in spans.iter().enumerate() {
        tracks.extend((start..end).map(|_| Track::Cells));
        match spans.get(index + 1) {
            None => tracks.push(Track::LastEdge),
            Some(_) if index % 3 == 2 => tracks.push(Track::Thick),
            Some(&(next, _)) => tracks.extend((end..next).map(|_| Track::Thin)),
        }
    }
    tracks
}

pub fn draw(canvas: &mut Canvas, layout: &Layout) {
    let theme = canvas.theme;
    let diagonal: [Rect; SIDE] = std::array::from_fn(|index| layout.cell(Cell::at(index, index)));
    let columns = tracks(diagonal.map(|place| (place.left(), place.right())));
    let rows = tracks(diagonal.map(|place| (place.top(), place.bottom())));
    let signs = if canvas.has_pixels { FINE } else { PLAIN };
    for (line, row) in layout.board.rows().zip(rows) {
        let tile_in = |column: Track| {
            let is_thin =
                [row, column].iter().all(|track| matches!(track, Track::Cells | Track::Thin));
            let style =
                Style::new().fg(if is_thin { theme.border } else { theme.frame }).bg(theme.floor);
            let sign = signs[row as usize].chars().nth(column as usize).unwrap_or(' ');
            canvas.tile(sign.encode_utf8(&mut [0; 4]), style)
        };
        let tiles = Track::ALL.map(tile_in);
        for (place, &column) in line.columns().zip(&columns) {
            canvas.stamp_each(place.as_position(), &[tiles[column as usize]]);
        }
    }
}

/// Numbers the columns and the rows, for a hint that names them. Notes lean left, so the rows
/// have theirs at the right.
pub fn number(canvas: &mut Canvas, layout: &Layout) {
    for index in 0..SIDE {
        let cell = layout.cell(Cell::at(index, index));
        let above = Rect { y: layout.board.y, ..cell };
        let beside = Rect::new(layout.board.right() - 1, cell.y + (cell.height - 1) / 2, 1, 1);
        for edge in [above, beside] {
            canvas.centre(edge, &(index + 1).to_string(), canvas.theme.accent);
        }
    }
}
