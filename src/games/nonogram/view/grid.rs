//! The cells in view.

use ratatui::{
    layout::Rect,
    style::{Color, Style},
};

use super::layout::Layout;
use crate::{
    cabinet::{Annotation, Meaning, puzzle::mark_style},
    games::nonogram::board::{Board, Ink, Square},
    term::Theme,
    ui::{Canvas, Patch, Pixels, indented},
};

/// Blocks of so many cells help the eye to count.
const BLOCK: u8 = 5;

pub fn draw(
    canvas: &mut Canvas,
    layout: &Layout,
    board: &Board,
    cursor: Square,
    marks: Option<&Annotation>,
) {
    let theme = canvas.theme;
    for row in layout.rows() {
        for column in layout.columns() {
            let square = Square { row, column };
            let emphasis = match marks.and_then(|marks| marks.meaning_at(square.place())) {
                Some(Meaning::Evidence) | None if square == cursor => Some(theme.selected),
                meaning => meaning.map(|meaning| mark_style(theme, meaning)),
            };
            let draw_cell = match layout.cell.height {
                1 if theme.plain => draw_plain,
                1 => draw_small,
                _ => draw_large,
            };
            draw_cell(canvas, layout.place(square), square, board.ink(square), emphasis);
        }
    }
}

fn ends_block(index: u8) -> bool {
    index % BLOCK == BLOCK - 1
}

fn ground(theme: &Theme, square: Square) -> Color {
    [theme.bar, theme.background][usize::from((square.row / BLOCK + square.column / BLOCK) % 2)]
}

fn draw_plain(canvas: &mut Canvas, place: Rect, square: Square, ink: Ink, emphasis: Option<Style>) {
    let sign = match ink {
        Ink::Filled => "##",
        Ink::Crossed => " x",
        Ink::Blank if ends_block(square.row) => "_.",
        Ink::Blank => " .",
    };
    let rest = canvas.text(place, sign, emphasis.unwrap_or_default());
    canvas.text(rest, if ends_block(square.column) { "|" } else { " " }, Style::new());
}

/// Sixteen colours have no bright background, so it is the reverse of the text.
fn filled(theme: &Theme) -> Style {
    Style::new().fg(theme.text).bg(theme.floor).reversed()
}

/// A filled cell has a sign too, by which its run can be counted.
fn draw_small(canvas: &mut Canvas, place: Rect, square: Square, ink: Ink, emphasis: Option<Style>) {
    let theme = canvas.theme;
    let open = Style::new().bg(ground(theme, square));
    let (sign, style) = match (ink, emphasis) {
        (Ink::Filled, Some(style)) => (" ■", style),
        (Ink::Filled, None) => (" ·", filled(theme)),
        (Ink::Crossed, _) => (" ×", emphasis.unwrap_or(open.fg(theme.alert_on_tile))),
        (Ink::Blank, _) => (" ·", emphasis.unwrap_or(open.fg(theme.dim))),
    };
    canvas.fill(place, style);
    canvas.text(place, sign, style);
}

/// With a gap at its right and under it, which is a line after each block.
fn draw_large(canvas: &mut Canvas, place: Rect, square: Square, ink: Ink, emphasis: Option<Style>) {
    let theme = canvas.theme;
    let lit = emphasis.and_then(|style| style.bg);
    let mut pixels = Pixels::new(canvas, place);
    let whole = pixels.whole();
    let face = Patch { width: whole.width - 1, height: whole.height - 1, ..whole };
    let ground = lit.unwrap_or(theme.bar);
    let colour = if lit.is_some() { theme.on_fill } else { theme.alert_on_tile };
    pixels.fill(face, ground);
    if ends_block(square.column) {
        pixels.fill(Patch { x: face.width, width: 1, ..whole }, theme.frame);
    }
    if ends_block(square.row) {
        pixels.fill(Patch { y: face.height, height: 1, ..whole }, theme.frame);
    }
    match ink {
        Ink::Filled if lit.is_some() => pixels.fill(face.inset(1), theme.on_fill),
        Ink::Filled => pixels.fill(face, theme.text),
        // Three pixels across would look like a chequerboard.
        Ink::Crossed if face.width <= 3 => {
            _ = canvas.text(indented(place, 1), "×", Style::new().fg(colour).bg(ground).bold())
        }
        Ink::Crossed => {
            let cross = face.inset(1);
            for step in 0..cross.width {
                pixels.set(cross.x + step, cross.y + step, colour);
                pixels.set(cross.x + cross.width - 1 - step, cross.y + step, colour);
            }
        }
        Ink::Blank => {}
    }
}
