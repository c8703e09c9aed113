//! A letter on a tile or a key. Its mark is a colour, and also a sign.

use ratatui::{
    layout::{Rect, Size},
    style::{Color, Style},
};

use crate::{
    games::word::letters::{Mark, capital},
    term::{Bevel, Theme},
    ui::{Canvas, Font, Lettering, Patch, Pixels, row},
};

/// The colours of the letter and of the tile. `None` is for a letter that has no mark yet.
pub fn colours(theme: &Theme, mark: Option<Mark>) -> (Color, Color) {
    let of = |style: Style| (style.fg.unwrap_or(theme.text), style.bg.unwrap_or(theme.background));
    match mark {
        Some(Mark::InPlace) => of(theme.safe),
        Some(Mark::Elsewhere) => of(theme.selected),
        Some(Mark::Absent) => (theme.dim, theme.panel),
        None => (theme.on_tile, theme.tiles[0]),
    }
}

fn text_style(theme: &Theme, mark: Option<Mark>) -> Style {
    let (ink, face) = colours(theme, mark);
    match mark {
        Some(Mark::InPlace) if theme.plain => theme.selected,
        Some(Mark::Absent) => Style::new().fg(ink).bg(face),
        _ => Style::new().fg(ink).bg(face).bold(),
    }
}

/// With its mark's sign on both sides.
pub fn label(letter: u8, mark: Option<Mark>) -> String {
    let sign = mark.map_or(' ', Mark::sign);
    format!("{sign}{}{sign}", capital(letter))
}

/// A tile of more than a row leaves its lowest pixels as a gap.
pub fn draw_text(canvas: &mut Canvas, place: Rect, text: &str, mark: Option<Mark>) {
    let style = text_style(canvas.theme, mark);
    if !canvas.has_pixels || place.height == 1 {
        canvas.fill(row(place, 0), style);
        canvas.centre(place, text, style);
        return;
    }
    let face = colours(canvas.theme, mark).1;
    let mut pixels = Pixels::new(canvas, place);
    let whole = pixels.whole();
    // Text takes both pixels of its row, so it stands in the middle of an even number of them.
    let patch = match place.height {
        2 => Patch { height: 3, ..whole },
        _ => Patch { y: 1, height: whole.height - 2, ..whole },
    };
    pixels.fill(patch, face);
    canvas.centre(row(place, (place.height - 1) / 2), text, style);
}

/// `letter` is `None` for a tile that is still empty.
pub fn draw_tile(canvas: &mut Canvas, place: Rect, letter: Option<u8>, mark: Option<Mark>) {
    let lettering = [Font::Large, Font::Medium]
        .map(|font| font.zoomed(1))
        .into_iter()
        .find(|lettering| lettering.font.height() + 3 <= 2 * place.height);
    match (lettering.filter(|_| canvas.has_pixels), letter) {
        (Some(lettering), _) => draw_in_pixels(canvas, place, lettering, letter, mark),
        (None, Some(letter)) => draw_text(canvas, place, &label(letter, mark), mark),
        (None, None) => draw_text(canvas, place, "·", Some(Mark::Absent)),
    }
}

/// A letter in place has a raised square, one that is elsewhere a round tile, and an absent one lies flat.
fn draw_in_pixels(
    canvas: &mut Canvas,
    place: Rect,
    lettering: Lettering,
    letter: Option<u8>,
    mark: Option<Mark>,
) {
    let theme = canvas.theme;
    let (ink, face) = colours(theme, mark);
    let mut pixels = Pixels::new(canvas, place);
    let patch = Patch { height: pixels.whole().height - 1, ..pixels.whole() };
    let Some(letter) = letter else { return pixels.outline(patch, theme.border) };
    match mark {
        Some(Mark::InPlace) => pixels.raise(patch, Bevel::of(face)),
        Some(Mark::Elsewhere) => pixels.fill_rounded(patch, face),
        Some(Mark::Absent) | None => pixels.fill(patch, face),
    }
    let text = capital(letter).to_string();
    let size: Size = lettering.size(&text);
    pixels.write(patch.centre(size), &text, lettering, &[ink]);
}
