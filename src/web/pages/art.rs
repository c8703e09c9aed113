//! The terminal's pixel art, for a page.

use ratatui::{layout::Size, style::Color};

use crate::{
    cabinet::Label,
    games::catalogue,
    screens::{Avatar, map_dots, sign},
    store::WorldMap,
    term::{Background, Picture, Theme},
    ui::{Canvas, Sprite, settings::Settings},
    web::{assets::class_of, paint::Svg},
};

/// A picture, and the class of the colour for the name beside it.
pub struct Emblem {
    pub picture: Svg,
    pub hue: String,
}

impl Emblem {
    pub fn of_player(name: &str) -> Self {
        let avatar = Avatar::of(name);
        Self { picture: Svg::of_sprite(avatar.sprite), hue: class_of(avatar.hue) }
    }

    /// Empty for a cabinet that this version does not have.
    pub fn of_cabinet(cabinet: Option<Label>) -> Self {
        const NOTHING: Sprite = Sprite::new(".\n");
        let cabinet = cabinet.and_then(|label| catalogue::cabinet(label.command));
        let art = cabinet.map(|cabinet| cabinet.artwork());
        Self {
            picture: Svg::of_sprite(art.map_or(NOTHING, |art| art.poster)),
            hue: art.map(|art| class_of(art.hue)).unwrap_or_default(),
        }
    }
}

/// `None` for a name that the pixel letters cannot spell.
pub fn logo(name: &str, background: Background) -> Option<Svg> {
    const ROOM: Size = Size::new(200, 4);
    let theme = Theme::suiting(background);
    let mut picture = Picture::new(ROOM);
    let settings = Settings::default();
    let mut canvas = Canvas::new(&mut picture, theme, &settings);
    let area = canvas.area();
    let width = sign::logo(&mut canvas, area, name)?;
    let pixel = |x: u16, y: u16| {
        let colour = picture.row(y / 2)[usize::from(x)].halves()[usize::from(y % 2)];
        (x.into(), y.into(), Color::Indexed(colour))
    };
    let pixels = (0..2 * ROOM.height).flat_map(|y| (0..width).map(move |x| pixel(x, y)));
    let painted = pixels.filter(|&(.., colour)| colour != theme.background);
    Some(Svg::of_pixels(width.into(), (2 * ROOM.height).into(), painted))
}

/// Cut down to the cleared land, so that a young world is more than a speck.
pub fn map(map: &WorldMap) -> Svg {
    const LEAST_REACH: i32 = 8;
    const MARGIN: i32 = 2;
    let (left, top) = map.request.corner();
    let columns = left..left + i32::from(map.request.width);
    let rows = top..top + i32::from(map.request.height);
    let places = rows.flat_map(|y| columns.clone().map(move |x| (x, y)));
    let land: Vec<(i32, i32, Color)> = places
        .filter_map(|(x, y)| Some((x, y, map.dot(x, y).filter(|dot| dot.fill > 0)?)))
        .map(|(x, y, dot)| (x, y, map_dots::colour_of(Theme::ALL[0], dot)))
        .collect();
    // The picture is twice as wide as it is high, with the origin in its middle.
    let reach = land.iter().map(|&(x, y, _)| y.abs().max(x.abs() / 2) + MARGIN).max();
    let reach = reach.unwrap_or_default().max(LEAST_REACH);
    let pixels = land.into_iter().map(|(x, y, colour)| (x + 2 * reach, y + reach, colour));
    Svg::of_pixels(4 * reach, 2 * reach, pixels)
}
