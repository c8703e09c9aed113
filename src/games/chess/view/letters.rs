//! The board with a glyph or a letter for each piece, and the coordinates round any board.

use cozy_chess::{Color as Side, File, Piece, Rank, Square};
use ratatui::{
    layout::{Rect, Size},
    style::Style,
};

use super::{
    controls::PieceStyle,
    diagram::{BLACK, Diagram, MARKER, SquareLook, Tint, WHITE},
    layout::{BoardLayout, turned},
};
use crate::{
    games::chess::words::cased_letter,
    term::Theme,
    ui::{Canvas, centred, indented, row},
};

/// Solid for both sides: a hollow one is lost on a coloured square.
pub fn glyph(piece: Piece) -> char {
    ['♟', '♞', '♝', '♜', '♛', '♚'][piece as usize]
}

pub fn draw(canvas: &mut Canvas, layout: &BoardLayout, diagram: &Diagram) {
    for look in diagram.squares() {
        draw_square(canvas, layout.cells(look.square), look, layout.style);
    }
}

fn draw_square(canvas: &mut Canvas, cells: Rect, look: &SquareLook, style: PieceStyle) {
    let theme = canvas.theme;
    let has_colours = theme.has_art();
    let (ground, marker) = if has_colours {
        (Style::new().bg(look.ground()), Style::new().fg(MARKER).bold())
    } else {
        (Style::new().bg(theme.tiles[usize::from(look.is_light())]), theme.accent.into())
    };
    canvas.fill(cells, ground);
    let middle = centred(cells, Size::new(3, 1));
    canvas.text(middle, brackets(look), marker);
    let (sign, ink) = match look.piece {
        Some((side, piece)) if style == PieceStyle::Glyphs => {
            (glyph(piece), Style::new().fg(if side == Side::White { WHITE } else { BLACK }))
        }
        Some((side, piece)) => (cased_letter(side, piece), letter_style(theme, side)),
        None if look.is_target => ('•', marker),
        None if theme.plain && !look.is_light() => ('.', Style::new()),
        None => return,
    };
    canvas.text(indented(middle, 1), &sign.to_string(), ink);
}

/// White's in white and Black's in black, where the theme has colours.
fn letter_style(theme: &Theme, side: Side) -> Style {
    match side {
        Side::White if theme.has_art() => Style::new().fg(WHITE).bold(),
        Side::Black if theme.has_art() => Style::new().fg(BLACK).bold(),
        // Sixteen colours have no middle tone, so the side's colour goes behind the letter.
        Side::White => Style::new().fg(theme.background).bg(theme.dim),
        Side::Black => Style::new().fg(theme.text).bg(theme.background),
    }
}

/// What stands on either side of a square's piece.
fn brackets(look: &SquareLook) -> &'static str {
    match look.tint {
        _ if look.has_cursor => "[ ]",
        _ if look.is_target && look.piece.is_some() => "• •",
        Some(Tint::Held) => "( )",
        Some(Tint::LastMove) => "' '",
        Some(Tint::Check) => "+ +",
        Some(Tint::Premove) => "> <",
        Some(Tint::Offer) => "= =",
        Some(Tint::Good) => "{ }",
        Some(Tint::Bad) => "? ?",
        None => "",
    }
}

pub fn draw_coordinates(canvas: &mut Canvas, layout: &BoardLayout) {
    let dim = canvas.theme.dim;
    for rank in Rank::ALL {
        let cells = centred(layout.cells(Square::new(File::A, rank)), Size::new(1, 1));
        canvas.text(Rect { x: layout.board.x - 2, ..cells }, &rank.to_string(), dim);
    }
    for file in File::ALL {
        let square = turned(Square::new(file, Rank::First), layout.near);
        let cells = layout.cells(square);
        let letter = square.file().to_string();
        if layout.files.is_empty() {
            canvas.text(row(cells, cells.height - 1), &letter, MARKER);
        } else {
            canvas.centre(Rect { y: layout.files.y, ..cells }, &letter, dim);
        }
    }
}
