//! The animal that stands for a player. It follows from the name, so nothing is stored.

use ratatui::layout::{Rect, Size};

use crate::{
    term::Hue,
    ui::{Canvas, Pixels, Sprite, indented},
};

#[derive(Clone, Copy)]
pub struct Avatar {
    kind: &'static str,
    pub sprite: Sprite,
    /// For the name beside it.
    pub hue: Hue,
}

macro_rules! avatar {
    ($kind:literal, $hue:ident) => {
        Avatar {
            kind: $kind,
            sprite: Sprite::new(include_str!(concat!("art/avatars/", $kind, ".txt"))),
            hue: Hue::$hue,
        }
    };
}

/// Those of the names that newcomers are given.
const ANIMALS: [Avatar; 16] = [
    avatar!("crab", Coral),
    avatar!("crow", Violet),
    avatar!("fox", Orange),
    avatar!("hare", Silver),
    avatar!("heron", Sky),
    avatar!("koala", Silver),
    avatar!("lynx", Orange),
    avatar!("mole", Violet),
    avatar!("moth", Violet),
    avatar!("newt", Mint),
    avatar!("otter", Orange),
    avatar!("owl", Orange),
    avatar!("seal", Sky),
    avatar!("stoat", Pink),
    avatar!("vole", Pink),
    avatar!("wren", Teal),
];

impl Avatar {
    pub const BOT: Self = avatar!("bot", Teal);
    /// For a seat that is still free.
    pub const NOBODY: Self = avatar!("nobody", Silver);

    /// The animal that the name mentions, or else one that is always the same for it.
    pub fn of(name: &str) -> Self {
        let name = name.to_ascii_lowercase();
        let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        let hash = name.bytes().fold(0x811c_9dc5, mix);
        let mentioned = ANIMALS.into_iter().find(|animal| name.contains(animal.kind));
        mentioned.unwrap_or(ANIMALS[(hash >> 8) as usize % ANIMALS.len()])
    }

    /// In characters.
    pub const fn size(zoom: u16) -> Size {
        Size::new(8 * zoom, (7 * zoom).div_ceil(2))
    }

    /// Stands it in the middle of the area's bottom edge. Without pixels there is nothing to see.
    pub fn draw(self, canvas: &mut Canvas, area: Rect, zoom: u16) {
        if !canvas.has_pixels {
            return;
        }
        let zoom = i32::from(zoom);
        let mut pixels = Pixels::new(canvas, area);
        let whole = pixels.whole();
        let x = (whole.width - zoom * i32::from(self.sprite.size.width)) / 2;
        let y = whole.height - zoom * i32::from(self.sprite.size.height);
        pixels.sprite((x, y), self.sprite, zoom);
    }

    /// Draws it at the top left, and gives the area beside it: all of it, without pixels.
    pub fn draw_at_left(self, canvas: &mut Canvas, area: Rect, zoom: u16) -> Rect {
        if !canvas.has_pixels {
            return area;
        }
        Pixels::new(canvas, area).sprite((0, 0), self.sprite, zoom.into());
        indented(area, Self::size(zoom).width + zoom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::players::Name;

    #[test]
    fn a_given_name_gets_its_own_animal() {
        for name in std::iter::repeat_with(Name::generated).take(300) {
            let kind = Avatar::of(name.as_str()).kind;
            assert!(name.as_str().contains(&format!("-{kind}")), "{name} is a {kind}");
        }
    }

    #[test]
    fn capitals_do_not_change_the_animal() {
        assert_eq!(Avatar::of("RedFOX").kind, "fox");
        assert_eq!(Avatar::of("MIKA").kind, Avatar::of("mika").kind);
    }

    #[test]
    fn all_are_of_one_size() {
        for avatar in ANIMALS.into_iter().chain([Avatar::BOT, Avatar::NOBODY]) {
            assert_eq!(avatar.sprite.size, Size::new(8, 7), "{}", avatar.kind);
        }
    }
}
