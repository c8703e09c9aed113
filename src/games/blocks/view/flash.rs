//! The moment of light after a clear. The rows have gone already, so it holds nothing up.

use std::time::Duration;

use super::look::{Look, Looks};
use crate::{
    games::blocks::rules::{Clear, Cleared, VISIBLE_ROWS, WIDTH},
    term::{Hue, Theme},
    ui::Canvas,
};

const FRAMES: usize = 3;
const FRAME_MS: u64 = 60;

pub fn hue_of(clear: Clear) -> Hue {
    match clear.lines {
        _ if clear.spin.is_some() => Hue::Violet,
        2 => Hue::Sky,
        3 => Hue::Mint,
        4 => Hue::Amber,
        _ => Hue::Silver,
    }
}

pub fn add(canvas: &mut Canvas, looks: &mut Looks, cleared: Cleared, age: Duration) {
    let millis = u64::try_from(age.as_millis()).unwrap_or(u64::MAX);
    if millis >= FRAMES as u64 * FRAME_MS || !canvas.has_animations {
        return;
    }
    canvas.retouch_in(Duration::from_millis(FRAME_MS - millis % FRAME_MS));
    let frame = (millis / FRAME_MS) as usize;
    for (y, row) in looks.0[..VISIBLE_ROWS].iter_mut().enumerate() {
        // The rows above have come down already, and their holes must stay in sight.
        let is_empty = !row.iter().any(|look| look.is_solid());
        for (x, look) in row.iter_mut().enumerate().filter(|(_, look)| is_empty || look.is_solid())
        {
            *look = light(canvas.theme, cleared, frame, x, y).unwrap_or(*look);
        }
    }
}

fn light(theme: &Theme, cleared: Cleared, frame: usize, x: usize, y: usize) -> Option<Look> {
    let Cleared { clear, rows, .. } = cleared;
    if clear.empties_field {
        // A band of colours climbs the empty field.
        let in_band = y.checked_sub(frame * VISIBLE_ROWS / FRAMES).filter(|&row| row < 4)?;
        return Some(Look::Flash(theme.fills[[5, 10, 9, 7][in_band]]));
    }
    let from_wall = x.min(WIDTH - 1 - x);
    let is_lit = match clear.lines {
        _ if clear.spin.is_some() => from_wall >= 2 * frame,
        4 => x + y % 4 >= 4 * frame,
        _ => from_wall + 2 * frame < WIDTH / 2,
    };
    (rows.has(y) && is_lit).then(|| Look::Flash(theme.hue(hue_of(clear))))
}
