//! What stands round the cells: the clues, and the buttons that scroll.

use ratatui::{layout::Rect, style::Style};

use super::layout::{Layout, stacked};
use crate::{
    games::nonogram::{
        board::{Line, Square},
        rules::Sheet,
    },
    term::{Direction, Hue, Theme},
    ui::{Canvas, Input, centred, row},
};

/// A clue's numbers from the last to the first. A finished one is faint, and the others are bold.
fn numbers(theme: &Theme, sheet: &Sheet, line: Line) -> Vec<(String, Style)> {
    let clue = sheet.clues.of(line);
    let faint = if theme.plain { Style::new() } else { Style::new().fg(theme.frame) };
    let is_broken = sheet.is_broken(line);
    let style = |is_finished: bool| match (is_broken, is_finished) {
        (true, _) => theme.danger.underlined(),
        (false, true) => faint,
        (false, false) => Style::new().bold(),
    };
    if clue.0.is_empty() {
        return vec![(clue.to_string(), style(true))];
    }
    let finished = clue.finished(sheet.board.strip(line));
    clue.lengths()
        .zip(finished)
        .rev()
        .map(|(length, is_finished)| (length.to_string(), style(is_finished)))
        .collect()
}

/// Stripes and two colours keep clues apart, and the cursor's own stand out.
fn stripe(theme: &Theme, index: u8, cursor: u8) -> Style {
    match index {
        _ if index == cursor => theme.selected.not_bold(),
        _ if index.is_multiple_of(2) => Style::new().fg(theme.text).bg(theme.bar),
        _ => Style::new().fg(theme.hue(Hue::Sky)),
    }
}

pub fn draw_clues(canvas: &mut Canvas, layout: &Layout, sheet: &Sheet, cursor: Square) {
    let theme = canvas.theme;
    let Layout { whole, grid, first, cell, .. } = *layout;
    // Large cells end in a gap, which their stripes leave out.
    let gap = u16::from(cell.height > 1);
    for index in layout.rows() {
        let beside = layout.place(Square { row: index, ..first });
        let margin =
            Rect { x: whole.x, width: grid.x - whole.x, ..row(beside, (cell.height - 1) / 2) };
        canvas.fill(margin, stripe(theme, index, cursor.row));
        let mut rest = margin;
        for (number, style) in numbers(theme, sheet, Line::Row(index.into())) {
            rest.width = rest.width.saturating_sub(1);
            rest = canvas.right(rest, &number, style);
        }
    }
    let levels = stacked(&sheet.clues.columns, cell);
    for index in layout.columns() {
        let under = layout.place(Square { column: index, ..first });
        let margin =
            Rect { y: whole.y, height: grid.y - whole.y, width: under.width - gap, ..under };
        canvas.fill(margin, stripe(theme, index, cursor.column));
        let digits = centred(margin, (2, margin.height).into());
        let numbers = numbers(theme, sheet, Line::Column(index.into()));
        for (level, (number, style)) in levels[usize::from(index)].iter().zip(numbers) {
            canvas.right(row(digits, digits.height - 1 - level), &number, style);
        }
    }
}

/// A button for each way in which there is more, with how many lines lie that way.
pub fn draw_scroll_buttons(canvas: &mut Canvas, layout: &Layout) {
    let hidden = [
        (Direction::Left, '◂', layout.columns().start),
        (Direction::Up, '▴', layout.rows().start),
        (Direction::Down, '▾', layout.board.height as u8 - layout.rows().end),
        (Direction::Right, '▸', layout.board.width as u8 - layout.columns().end),
    ];
    let foot = row(layout.whole, layout.whole.height.saturating_sub(1));
    let width = foot.width / 4;
    for (slot, (direction, arrow, count)) in (0..).zip(hidden).filter(|(_, (.., count))| *count > 0)
    {
        let place = Rect { x: foot.x + slot * width, width, ..foot };
        canvas.centre(place, &format!("{arrow} {count} more"), canvas.theme.accent);
        canvas.button(place, Input::Nudge(0, direction));
    }
}
