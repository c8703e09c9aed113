//! The parts that give every screen the same look. Each has a plain form for a canvas without pixels.

use std::{borrow::Cow, time::Duration};

use ratatui::{
    layout::{Alignment, Margin, Rect, Size},
    style::{Color, Style},
};

use super::{
    action::{Action, Input},
    area::{below, centred, inset, row, top},
    canvas::Canvas,
    font::Lettering,
    format,
    pixels::{Patch, Pixels},
    sprite::Sprite,
};
use crate::term::Hue;

/// For one heading after another.
pub const HEADING_HUES: [Hue; 5] = [Hue::Mint, Hue::Sky, Hue::Violet, Hue::Pink, Hue::Teal];

/// Begins a section with a coloured title and a thin rule, with a note at its right end. Gives the
/// area under it.
pub fn heading(canvas: &mut Canvas, area: Rect, title: &str, hue: Hue, note: &str) -> Rect {
    let theme = canvas.theme;
    let shown = if theme.plain { title.into() } else { title.to_uppercase() };
    let mut rest = row(area, 0);
    if !title.is_empty() {
        rest = canvas.text(rest, &format!("{shown} "), Style::new().fg(theme.hue(hue)).bold());
    }
    if !note.is_empty() && note.chars().count() < rest.width.into() {
        rest = canvas.right(rest, &format!(" {note}"), theme.dim);
    }
    canvas.text(rest, &"─".repeat(rest.width.into()), theme.border);
    below(area, 1)
}

/// A page of at most this size in the middle of the body, with a margin at each side and, if it is
/// tall enough, one above.
pub fn page(body: Rect, largest: Size) -> Rect {
    let page = centred(body, largest);
    inset(below(page, u16::from(page.height >= 18)), 1, 0)
}

/// The rows above a board that a result's banner should have.
pub fn headroom(area: Rect) -> u16 {
    (area.height / 6).clamp(3, 7)
}

/// A board's place in the middle of the area, or as much lower as leaves it `headroom`.
pub fn under_headroom(area: Rect, size: Size) -> Rect {
    let middle = centred(area, size);
    let lowered = area.y + headroom(area).min(area.height - middle.height);
    Rect { y: middle.y.max(lowered), ..middle }
}

/// A text in the largest pixel font that fits the area, and else in bold. Gives the place that it took.
pub fn big(canvas: &mut Canvas, area: Rect, text: &str, hue: Hue, alignment: Alignment) -> Rect {
    let room = Size::new(area.width, 2 * area.height);
    let lettering = Lettering::fitting(text, room).filter(|_| canvas.has_pixels);
    let size = lettering
        .map_or(Size::new(text.chars().count() as u16, 1), |lettering| lettering.size(text));
    let middle = centred(area, Size::new(size.width, size.height.div_ceil(2)));
    let x = match alignment {
        Alignment::Left => area.x,
        Alignment::Center => middle.x,
        Alignment::Right => area.right() - middle.width,
    };
    let place = Rect { x, ..middle };
    let theme = canvas.theme;
    match lettering {
        // Letters of odd height stand on the bottom of their rows, clear of a heading.
        Some(lettering) => Pixels::new(canvas, place).write(
            (0, (size.height % 2).into()),
            text,
            lettering,
            &theme.ramp(hue),
        ),
        None => _ = canvas.text(place, text, Style::new().fg(theme.hue(hue)).bold()),
    }
    place
}

/// A sprite in the middle of the area, as large as fits up to `most_zoom`. Gives the place that it
/// took, or `None` if it could not be drawn.
pub fn picture(canvas: &mut Canvas, area: Rect, sprite: Sprite, most_zoom: u16) -> Option<Rect> {
    let zoom =
        (area.width / sprite.size.width).min(2 * area.height / sprite.size.height).min(most_zoom);
    if zoom == 0 || !canvas.has_pixels {
        return None;
    }
    let height = zoom * sprite.size.height;
    let place = centred(area, Size::new(zoom * sprite.size.width, height.div_ceil(2)));
    Pixels::new(canvas, place).sprite((0, (height % 2).into()), sprite, zoom.into());
    Some(place)
}

/// An edge that hugs a board, in the characters round it that are `within` an area.
pub fn frame(canvas: &mut Canvas, board: Rect, within: Rect, colour: Color) {
    let left = Rect { x: board.x.saturating_sub(1), width: board.x.min(1), ..board };
    let right = Rect { x: board.right(), width: 1, ..board };
    let above = Rect { y: board.y.saturating_sub(1), height: board.y.min(1), ..board };
    let under = Rect { y: board.bottom(), height: 1, ..board };
    let ink = Style::new().fg(colour);
    let edges = if canvas.has_pixels {
        let inverse = Style::new().fg(canvas.theme.background).bg(colour);
        [(left, "▐", ink), (right, "▌", ink), (above, "▂", ink), (under, "▆", inverse)]
    } else {
        [(left, "│", ink), (right, "│", ink), (above, "─", ink), (under, "─", ink)]
    };
    for (edge, sign, style) in edges {
        let edge = edge.intersection(within);
        let signs = sign.repeat(edge.width.into());
        for line in edge.rows() {
            canvas.text(line, &signs, style);
        }
    }
    if !canvas.has_pixels {
        let corners = [
            (left.x, above.y, "╭"),
            (right.x, above.y, "╮"),
            (left.x, under.y, "╰"),
            (right.x, under.y, "╯"),
        ];
        for (x, y, sign) in corners {
            let corner = Rect::new(x, y, 1, 1);
            if !corner.intersects(board) {
                canvas.text(corner.intersection(within), sign, ink);
            }
        }
    }
}

/// The mark of the selection, in the gutter round a card.
pub fn ring(canvas: &mut Canvas, card: Rect) {
    let outer = card.outer(Margin::new(1, 1));
    let colour = canvas.theme.accent;
    let line = "━".repeat(card.width.into());
    canvas.text(outer, &format!("┏{line}┓"), colour);
    canvas.text(row(outer, outer.height - 1), &format!("┗{line}┛"), colour);
    for y in 1..outer.height - 1 {
        canvas.text(row(outer, y), "┃", colour);
        canvas.right(row(outer, y), "┃", colour);
    }
}

/// Writes the text over as many rows as it needs, and gives the area under it. Where the rows run
/// out, it ends in an ellipsis.
pub fn wrapped(
    canvas: &mut Canvas,
    area: Rect,
    text: &str,
    style: impl Into<Style>,
    alignment: Alignment,
) -> Rect {
    let style = style.into();
    let mut lines = wrap(text, area.width);
    let last_row = usize::from(area.height).saturating_sub(1);
    if lines.len() > last_row + 1 {
        let rest = lines.split_off(last_row).join(" ");
        lines.push(format::shortened(&rest, area.width.into()).into());
    }
    for (line, text) in area.rows().zip(&lines) {
        match alignment {
            Alignment::Left => canvas.text(line, text, style),
            Alignment::Center => canvas.centre(line, text, style),
            Alignment::Right => canvas.right(line, text, style),
        };
    }
    below(area, lines.len() as u16)
}

/// How many rows `wrapped` takes.
pub fn wrapped_rows(text: &str, width: u16) -> u16 {
    wrap(text, width).len() as u16
}

/// Not at hyphens, which names and codes have.
pub fn wrap(text: &str, width: u16) -> Vec<Cow<'_, str>> {
    let options = textwrap::Options::new(usize::from(width).max(1));
    textwrap::wrap(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
}

/// A label that fills the area's first row, as for an outcome.
pub fn ribbon(canvas: &mut Canvas, area: Rect, text: &str, style: Style) {
    canvas.fill(row(area, 0), style.not_underlined());
    canvas.centre(area, text, style);
}

/// A button in the middle of the area's first row.
pub fn button(canvas: &mut Canvas, area: Rect, label: &str, input: Input) {
    let place = canvas.centre(area, &format!("  {label}  "), canvas.theme.selected);
    canvas.button(place, input);
}

/// What stands where there is nothing yet: a picture if there is room, and a line that invites.
pub fn invitation(canvas: &mut Canvas, area: Rect, sprite: Sprite, words: &str) {
    let rows = wrapped_rows(words, area.width);
    let art_rows = sprite.size.height.div_ceil(2) + 1;
    let has_room = canvas.has_pixels && area.height >= art_rows + rows;
    let art_rows = if has_room { art_rows } else { 0 };
    let place = centred(area, Size::new(area.width, art_rows + rows));
    picture(canvas, top(place, art_rows), sprite, 1);
    wrapped(canvas, below(place, art_rows), words, canvas.theme.dim, Alignment::Center);
}

/// Falls for a moment, and then hangs still. It is drawn first, so that it hides nothing.
pub fn confetti(canvas: &mut Canvas, area: Rect, age: Duration) {
    const FALL: Duration = Duration::from_millis(1800);
    const HUES: [Hue; 5] = [Hue::Pink, Hue::Teal, Hue::Amber, Hue::Violet, Hue::Mint];
    const CHARACTERS_A_PIECE: u32 = 26;
    if !canvas.has_pixels || area.is_empty() {
        return;
    }
    let done = canvas.animate(age, FALL).unwrap_or(1.0);
    let theme = canvas.theme;
    let mut pixels = Pixels::new(canvas, area);
    let Patch { width, height, .. } = pixels.whole();
    for piece in 0..(area.area() / CHARACTERS_A_PIECE).min(120) {
        // Steps of these two shares spread points evenly, with no pattern to be seen.
        let across = (f64::from(piece) * 0.754_877).fract();
        let down = (f64::from(piece) * 0.569_840).fract();
        let y = (down - (1.0 - done).powi(2)) * f64::from(height);
        let hue = HUES[piece as usize % HUES.len()];
        pixels.set((across * f64::from(width)) as i32, y.floor() as i32, theme.hue(hue));
    }
}

/// Choices at the right of the area's first row, each of which a click or its key turns on.
pub fn filters(canvas: &mut Canvas, area: Rect, choices: &[(&str, Action)]) {
    let style = Style::new().fg(canvas.theme.text).bg(canvas.theme.bar);
    let mut rest = row(area, 0);
    for &(title, action) in choices.iter().rev() {
        let before = canvas.right_link(rest, &format!(" {title} ▾"), style, Input::Act(action));
        rest = canvas.right(before, " ", Style::new());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        term::{Picture, Theme},
        ui::settings::Settings,
    };

    #[test]
    fn wrapped_text_ends_in_an_ellipsis_only_where_its_rows_run_out() {
        let shown = |rows| {
            let mut picture = Picture::new(Size::new(9, rows));
            let settings = Settings::default();
            let mut canvas = Canvas::new(&mut picture, Theme::ALL[0], &settings);
            let area = canvas.area();
            wrapped(&mut canvas, area, "one two th-ee four five", Style::new(), Alignment::Left);
            picture.text()
        };
        assert_eq!(shown(1), "one two …");
        assert_eq!(shown(2), "one two\nth-ee fo…");
        assert_eq!(shown(3), "one two\nth-ee\nfour five");
    }
}
