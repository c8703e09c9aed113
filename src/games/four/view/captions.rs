//! The words on the board: the columns' numbers, and what a review says of them.

use std::cmp::Ordering;

use ratatui::style::Style;

use super::layout::{LETTERS, RackLayout};
use crate::{
    games::four::{
        bits::COLUMNS,
        review::ReviewedMove,
        rules::{Disc, letter},
    },
    ui::{Canvas, row},
};

/// `chosen` is the cursor's column.
pub fn draw_numbers(canvas: &mut Canvas, layout: &RackLayout, chosen: Option<usize>) {
    canvas.fill(layout.base, Style::new().bg(canvas.theme.bar));
    for column in 0..COLUMNS {
        let place = layout.part_of(layout.base, column);
        if chosen == Some(column) {
            canvas.fill(place, canvas.theme.selected);
        }
        canvas.centre(place, &(column + 1).to_string(), Style::new());
    }
}

/// Above each column, what a disc in it was worth. The one that was played stands out.
pub fn draw_scores(canvas: &mut Canvas, layout: &RackLayout, reviewed: &ReviewedMove) {
    let theme = canvas.theme;
    let line = row(layout.lane, layout.lane.height - 1);
    for (column, score) in reviewed.columns.into_iter().enumerate() {
        let Some(score) = score else { continue };
        let place = layout.part_of(line, column);
        let style = match score.sign() {
            _ if column == reviewed.disc.column => theme.selected,
            Some(Ordering::Greater) => theme.good.into(),
            Some(Ordering::Less) => theme.bad.into(),
            Some(Ordering::Equal) => theme.text.into(),
            None => theme.dim.into(),
        };
        canvas.fill(place, style);
        canvas.centre(place, &reviewed.tag(score), style);
    }
}

/// Marks the disc that lost the game, as a blunder is marked in chess.
pub fn draw_blunder(canvas: &mut Canvas, layout: &RackLayout, disc: Disc) {
    let place = layout.across_hole(disc.column, disc.height);
    let owner = if layout.scale == LETTERS { letter(disc.seat) } else { "" };
    canvas.fill(place, canvas.theme.danger);
    canvas.centre(place, &format!("{owner}??"), canvas.theme.danger);
}
