//! The files that every page loads. They are compiled in.

use std::{fmt::Write, sync::LazyLock};

use axum::{extract::Path, http::header, response::IntoResponse};
use ratatui::style::Color;

use super::{
    error::WebError,
    paint::{self, Svg},
};
use crate::{
    games::catalogue,
    term::{Background, Hue, Theme},
};

const SCRIPT: &str = "text/javascript; charset=utf-8";

static STYLES: LazyLock<String> = LazyLock::new(|| {
    let dark = variables(Theme::suiting(Background::Dark));
    let light = variables(Theme::suiting(Background::Light));
    let own = include_str!("assets/arcade.css");
    format!("{dark}\n@media (prefers-color-scheme: light) {{ {light} }}\n{own}")
});
static PAINTS: LazyLock<String> = LazyLock::new(|| paint::paints().to_string());
static ICON: LazyLock<Svg> =
    LazyLock::new(|| Svg::of_sprite(catalogue::CABINETS[0].artwork().poster));

/// The class that sets `--hue` to this one.
pub fn class_of(hue: Hue) -> String {
    format!("{hue:?}").to_lowercase()
}

/// The pages have the terminal's colours.
fn variables(theme: &Theme) -> String {
    let Theme { background, panel, bar, border, frame, floor, text, dim, accent, .. } = *theme;
    let roles: [(&str, Color); 9] = [
        ("page", background),
        ("panel", panel),
        ("bar", bar),
        ("border", border),
        ("frame", frame),
        ("floor", floor),
        ("text", text),
        ("dim", dim),
        ("accent", accent),
    ];
    let mut css = String::new();
    // Writing to a `String` cannot fail.
    for (role, colour) in roles {
        let _ = write!(css, ":root {{ --{role}: {} }} ", paint::css_colour(colour));
    }
    for hue in Hue::ALL {
        let class = class_of(hue);
        let _ = write!(css, ".{class} {{ --hue: {} }} ", paint::css_colour(theme.hue(hue)));
    }
    css
}

pub async fn file(Path(name): Path<String>) -> Result<impl IntoResponse, WebError> {
    let (kind, text): (&str, &str) = match &*name {
        "arcade.css" => ("text/css; charset=utf-8", &STYLES),
        "arcade.js" => (SCRIPT, include_str!("assets/arcade.js")),
        "live.js" => (SCRIPT, include_str!("assets/live.js")),
        "painter.js" => (SCRIPT, include_str!("assets/painter.js")),
        "replay.js" => (SCRIPT, include_str!("assets/replay.js")),
        "paints.json" => ("application/json", &PAINTS),
        "icon.svg" => return Ok(ICON.clone().into_response()),
        _ => return Err(WebError::not_found("there is no such file")),
    };
    let headers = [(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, "max-age=300")];
    Ok((headers, text).into_response())
}
