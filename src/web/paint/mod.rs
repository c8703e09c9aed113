//! A terminal's picture in forms that the web knows: runs of cells for the script, SVG and PNG.

mod artboard;
mod raster;
mod runs;
mod shapes;
mod svg;

pub use raster::png;
pub use runs::{CellRun, changes};
use serde_json::{Map, Value, json};
pub use svg::{Svg, css_colour};

use crate::ui::Patch;

/// What the script needs to paint runs: the colours, a cell's measures, and the glyphs that are rectangles.
pub fn paints() -> Value {
    let colour = |index: u8| css_colour(ratatui::style::Color::Indexed(index));
    let corners = |patch: Patch| json!([patch.x, patch.y, patch.width, patch.height]);
    let shape = |glyph: char| {
        Some((glyph.to_string(), shapes::of(glyph)?.into_iter().map(corners).collect()))
    };
    let shapes: Map<String, Value> = shapes::GLYPHS.filter_map(shape).collect();
    json!({
        "colours": (0..=u8::MAX).map(colour).collect::<Value>(),
        "cell": [shapes::CELL.width, shapes::CELL.height],
        "shapes": shapes,
        "underline": corners(artboard::UNDERLINE),
        "fontSize": artboard::FONT_SIZE,
        "baseline": artboard::BASELINE,
    })
}
