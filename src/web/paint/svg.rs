//! Pictures and pixel art as SVG, for a page or as a file.

use std::{
    collections::BTreeMap,
    fmt::{self, Write},
};

use askama::filters::HtmlSafe;
use axum::{
    http::header,
    response::{IntoResponse, Response},
};
use ratatui::style::Color;

use super::artboard::{Artboard, BASELINE, FONT_SIZE, PlacedLetter};
use crate::{
    term::{Picture, Theme, rgb},
    ui::{Patch, Sprite},
};

const FONTS: &str = "DejaVu Sans Mono, Menlo, Consolas, monospace";
/// After a sign that phones would otherwise draw as an emoji.
const AS_TEXT: char = '\u{fe0e}';

/// Markup in which all text is escaped. It is written into a page as it is.
#[derive(Clone)]
pub struct Svg {
    width: i32,
    height: i32,
    content: String,
}

pub fn css_colour(colour: Color) -> String {
    let Color::Indexed(index) = colour else { return "none".into() };
    let [red, green, blue] = rgb(index);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

impl Svg {
    pub fn of_picture(picture: &Picture) -> Self {
        let Artboard { whole: (width, height), grounds, shapes, letters } = Artboard::of(picture);
        let letters: String = letters.iter().map(text).collect();
        let content = format!(
            r#"{}{}<g font-family="{FONTS}" font-size="{FONT_SIZE}" text-anchor="middle">{letters}</g>"#,
            paths(grounds),
            paths(shapes),
        );
        Self { width, height, content }
    }

    /// Each pixel by its column and row, which begin at 0.
    pub fn of_pixels(
        width: i32,
        height: i32,
        pixels: impl Iterator<Item = (i32, i32, Color)>,
    ) -> Self {
        let mut patches: Vec<(Patch, u8)> = Vec::new();
        for (x, y, colour) in pixels {
            let Color::Indexed(index) = colour else { continue };
            match patches.last_mut() {
                Some((last, own)) if (*own, last.y, last.x + last.width) == (index, y, x) => {
                    last.width += 1;
                }
                _ => patches.push((Patch::new(x, y, 1, 1), index)),
            }
        }
        Self { width, height, content: paths(patches) }
    }

    pub fn of_sprite(sprite: Sprite) -> Self {
        let pixels = sprite.pixels().map(|(x, y, paint)| (x, y, Theme::ALL[0].paint(paint)));
        Self::of_pixels(sprite.size.width.into(), sprite.size.height.into(), pixels)
    }

    fn element(&self, attribute: &str) -> String {
        let Self { width, height, content } = self;
        format!(
            r#"<svg {attribute} viewBox="0 0 {width} {height}" width="{width}" height="{height}" shape-rendering="crispEdges">{content}</svg>"#
        )
    }
}

/// One for each colour, so that neighbours of a colour have no seam.
fn paths(patches: Vec<(Patch, u8)>) -> String {
    let mut outlines: BTreeMap<u8, String> = BTreeMap::new();
    for (Patch { x, y, width, height }, colour) in patches {
        // Writing to a `String` cannot fail.
        let _ = write!(outlines.entry(colour).or_default(), "M{x} {y}h{width}v{height}h-{width}z");
    }
    let path = |(colour, outline): (u8, String)| {
        format!(r#"<path fill="{}" d="{outline}"/>"#, css_colour(Color::Indexed(colour)))
    };
    outlines.into_iter().map(path).collect()
}

fn text(letter: &PlacedLetter) -> String {
    let x = letter.cell.x + letter.cell.width / 2;
    let y = letter.cell.y + BASELINE;
    let ink = css_colour(Color::Indexed(letter.ink));
    let weight = if letter.is_bold { r#" font-weight="bold""# } else { "" };
    let glyph = match letter.glyph {
        plain if plain.is_ascii_alphanumeric() => plain.to_string(),
        sign if sign.is_ascii() => format!("&#{};", u32::from(sign)),
        other => format!("&#{};{AS_TEXT}", u32::from(other)),
    };
    format!(r#"<text x="{x}" y="{y}" fill="{ink}"{weight}>{glyph}</text>"#)
}

/// In a page it is an ornament: the words beside it say what it is.
impl fmt::Display for Svg {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.element(r#"aria-hidden="true""#))
    }
}

impl HtmlSafe for Svg {}

impl IntoResponse for Svg {
    fn into_response(self) -> Response {
        let file = self.element(r#"xmlns="http://www.w3.org/2000/svg""#);
        ([(header::CONTENT_TYPE, "image/svg+xml")], file).into_response()
    }
}

#[cfg(test)]
mod tests {
    use ratatui::layout::Size;

    use super::*;
    use crate::ui::{Canvas, settings::Settings};

    #[test]
    fn text_stays_text_and_pixels_become_rectangles() {
        let mut picture = Picture::new(Size::new(5, 1));
        let settings = Settings::default();
        let mut canvas = Canvas::new(&mut picture, Theme::ALL[0], &settings);
        canvas.text(canvas.area(), "<a&▄", Color::Indexed(196));
        let svg = Svg::of_picture(&picture).to_string();
        assert!(svg.contains(r##"<text x="4" y="12" fill="#ff0000">&#60;</text>"##), "{svg}");
        assert!(svg.contains(">a</text>") && svg.contains(">&#38;</text>"), "{svg}");
        assert!(svg.contains(r##"<path fill="#121212" d="M0 0h40v16h-40z"/>"##), "{svg}");
        assert!(svg.contains(r##"<path fill="#ff0000" d="M24 8h8v8h-8z"/>"##), "{svg}");
    }
}
