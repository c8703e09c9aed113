//! The board in letters, for a small window or a terminal without block characters.

use ratatui::style::Style;

use super::{
    layout::RackLayout,
    palette::Palette,
    tableau::{NextDisc, Tableau},
};
use crate::{
    games::four::{
        bits::{COLUMNS, ROWS},
        rules::letter,
    },
    ui::{Canvas, row},
};

/// The last disc is in round brackets, and a winning line in square ones.
pub fn draw(canvas: &mut Canvas, layout: &RackLayout, tableau: &Tableau) {
    let palette = Palette::of(canvas.theme);
    draw_empty_grid(canvas, layout, &palette);
    for &disc in tableau.resting() {
        let letter = letter(disc.seat);
        let place = layout.across_hole(disc.column, disc.height);
        let style = palette.lettered(disc.seat);
        if tableau.is_lined_up(disc) {
            let lit = if canvas.theme.plain { style.reversed() } else { style.bg(palette.mark) };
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
        canvas.text(place, &format!(" {} ", letter(disc.seat)), palette.lettered(disc.seat));
    }
    if let Some(NextDisc { seat, column, may_drop }) = tableau.waiting {
        let place = layout.part_of(layout.lane, column);
        if may_drop {
            canvas.text(place, &format!(" {} ", letter(seat)), palette.lettered(seat));
        } else {
            canvas.text(place, " ▾ ", canvas.theme.dim);
        }
    }
}

fn draw_empty_grid(canvas: &mut Canvas, layout: &RackLayout, palette: &Palette) {
    canvas.fill(layout.grid, Style::new().bg(palette.rack));
    let hole = Style::new().fg(palette.mark).bg(palette.hole);
    for y in 0..layout.grid.height {
        let line = row(layout.grid, y);
        if canvas.theme.plain {
            canvas.text(line, "|", Style::new());
            canvas.right(line, "|", Style::new());
        }
        for column in 0..COLUMNS {
            let place = layout.part_of(line, column);
            canvas.text(place, " . ", hole);
        }
    }
}
