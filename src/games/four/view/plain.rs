//! The board in letters, for a small window or a terminal without block characters.

use ratatui::style::Style;

use super::{
    layout::RackLayout,
    tableau::{NextDisc, Tableau, lettered},
};
use crate::{
    games::four::{
        bits::{COLUMNS, ROWS},
        rules::letter,
    },
    ui::Canvas,
};

/// The last disc is in round brackets, and a winning line in square ones.
pub fn draw(canvas: &mut Canvas, layout: &RackLayout, tableau: &Tableau) {
    let theme = canvas.theme;
    draw_empty_grid(canvas, layout);
    for &disc in tableau.resting() {
        let letter = letter(disc.seat);
        let place = layout.across_hole(disc.column, disc.height);
        let style = lettered(theme, disc.seat);
        if tableau.is_lined_up(disc) {
            let lit = if theme.plain { style.reversed() } else { theme.safe };
            canvas.text(place, &format!("[{letter}]"), lit);
        } else if tableau.is_last(disc) {
            canvas.text(place, &format!("({letter})"), style);
        } else {
            canvas.text(place, &format!(" {letter} "), style);
        }
    }
    if let Some((disc, fallen)) = tableau.falling() {
        let rows_down = (fallen * (ROWS - disc.height) as f64) as usize;
        let place = layout.across_hole(disc.column, (ROWS - 1).saturating_sub(rows_down));
        canvas.text(place, &format!(" {} ", letter(disc.seat)), lettered(theme, disc.seat));
    }
    if let Some(NextDisc { seat, column, may_drop }) = tableau.waiting {
        let place = layout.part_of(layout.lane, column);
        if may_drop {
            canvas.text(place, &format!(" {} ", letter(seat)), lettered(theme, seat));
        } else {
            canvas.text(place, " ▾ ", theme.dim);
        }
    }
}

fn draw_empty_grid(canvas: &mut Canvas, layout: &RackLayout) {
    let theme = canvas.theme;
    canvas.fill(layout.grid, Style::new().bg(theme.panel));
    for line in layout.grid.rows() {
        canvas.text(line, "|", theme.frame);
        canvas.right(line, "|", theme.frame);
        for column in 0..COLUMNS {
            canvas.text(layout.part_of(line, column), " . ", theme.dim);
        }
    }
}
