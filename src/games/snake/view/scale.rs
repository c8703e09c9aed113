//! The sizes at which the field is drawn in pixels, and the art of each.

use ratatui::layout::{Rect, Size};

use crate::{
    games::snake::rules::{HEIGHT, WIDTH},
    ui::Sprite,
};

/// In characters, with the walls, if a square is so many pixels each way.
pub const fn walled(square: u16) -> Size {
    Size::new(WIDTH as u16 * square + 2, HEIGHT as u16 * square / 2 + 2)
}

/// Each is centred on a square's part of the body. The head and the tail are on their way right,
/// and their `h` and `g` stand for the skin's face and shade. `P` is the tongue.
#[derive(Clone, Copy)]
pub struct Sprites {
    pub head: Sprite,
    pub tail: Sprite,
    pub apple: Sprite,
    pub crash: Sprite,
}

macro_rules! sprites {
    ($size:literal) => {
        Sprites {
            head: Sprite::new(include_str!(concat!("../art/", $size, "/head.txt"))),
            tail: Sprite::new(include_str!(concat!("../art/", $size, "/tail.txt"))),
            apple: Sprite::new(include_str!(concat!("../art/", $size, "/apple.txt"))),
            crash: Sprite::new(include_str!(concat!("../art/", $size, "/crash.txt"))),
        }
    };
}

const DOTS: Sprites = Sprites {
    head: Sprite::new("w\n"),
    tail: Sprite::new("h\n"),
    apple: Sprite::new("r\n"),
    crash: Sprite::new("r.r\n.y.\nr.r\n"),
};
const SMALL: Sprites = sprites!("small");
const MEDIUM: Sprites = sprites!("medium");
const LARGE: Sprites = sprites!("large");

#[derive(Clone, Copy)]
pub struct Scale {
    /// A square's side, in pixels.
    pub square: u16,
    /// The body's width, in pixels.
    pub girth: i32,
    pub sprites: Sprites,
    pub zoom: i32,
}

/// From the smallest to the largest.
const SCALES: [Scale; 8] = [
    Scale { square: 1, girth: 1, sprites: DOTS, zoom: 1 },
    Scale { square: 2, girth: 2, sprites: SMALL, zoom: 1 },
    Scale { square: 3, girth: 3, sprites: MEDIUM, zoom: 1 },
    Scale { square: 4, girth: 3, sprites: MEDIUM, zoom: 1 },
    Scale { square: 5, girth: 4, sprites: LARGE, zoom: 1 },
    Scale { square: 6, girth: 6, sprites: MEDIUM, zoom: 2 },
    Scale { square: 7, girth: 6, sprites: MEDIUM, zoom: 2 },
    Scale { square: 9, girth: 8, sprites: LARGE, zoom: 2 },
];

impl Scale {
    /// The largest that the area holds, or else the smallest.
    pub fn fitting(area: Rect) -> Self {
        let fits = |scale: &Self| {
            let size = walled(scale.square);
            size.width <= area.width && size.height <= area.height
        };
        SCALES.into_iter().rfind(fits).unwrap_or(SCALES[0])
    }
}
