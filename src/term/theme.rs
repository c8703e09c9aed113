//! Colours by role. They come from the fixed part of the 256-colour palette, which looks the same
//! in every terminal and so can be tested for contrast.

use ratatui::style::{Color, Modifier, Style};

use super::{
    input::Background,
    palette::{DEEP_RAMPS, GLOWING_RAMPS, Hue, Paint, Ramps},
};

#[derive(Debug, PartialEq, Eq)]
pub struct Theme {
    pub name: &'static str,
    /// Seven-bit, colourless, and never scaled.
    pub plain: bool,
    pub background: Color,
    pub text: Color,
    pub dim: Color,
    pub border: Color,
    pub bar: Color,
    /// A card's caption, and every second row of a table.
    pub panel: Color,
    /// The edge of a board.
    pub frame: Color,
    /// Each `Hue`, as it can be read on the background.
    hues: [Color; Hue::COUNT],
    ramps: Ramps,
    /// The letters of sprites that differ from their usual colour.
    repaints: &'static [(u8, u8)],
    pub accent: Color,
    pub good: Color,
    pub bad: Color,
    /// The selection and the cursor.
    pub selected: Style,
    pub danger: Style,
    pub safe: Style,
    /// A counter's display.
    pub meter: Style,
    /// The floor of a playing field, and eight colours that can be read on it.
    pub floor: Color,
    /// The floor's second shade, which tells large cells apart.
    pub floor_shade: Color,
    pub inks: [Color; 8],
    /// The two shades of a chequered cover, and what can be read on them.
    pub tiles: [Color; 2],
    pub on_tile: Color,
    pub alert_on_tile: Color,
    /// Bright backgrounds from cool to hot, which take `on_fill` text.
    pub fills: [Color; 11],
    pub on_fill: Color,
}

const fn colour(index: u8) -> Color {
    Color::Indexed(index)
}

const fn colours<const N: usize>(indices: [u8; N]) -> [Color; N] {
    let mut all = [Color::Reset; N];
    let mut i = 0;
    while i < N {
        all[i] = colour(indices[i]);
        i += 1;
    }
    all
}

const fn bold(text: u8, background: u8) -> Style {
    Style::new().fg(colour(text)).bg(colour(background)).add_modifier(Modifier::BOLD)
}

const DARK: Theme = Theme {
    name: "dark",
    plain: false,
    background: colour(233),
    text: colour(255),
    dim: colour(248),
    border: colour(239),
    bar: colour(236),
    panel: colour(235),
    frame: colour(60),
    hues: colours([221, 203, 114, 75, 141, 211, 80, 215, 252]),
    ramps: GLOWING_RAMPS,
    repaints: &[],
    accent: colour(221),
    good: colour(114),
    bad: colour(210),
    selected: bold(16, 221),
    danger: bold(231, 160),
    safe: bold(16, 114),
    meter: bold(203, 16),
    floor: colour(235),
    floor_shade: colour(234),
    inks: colours([75, 114, 203, 141, 215, 80, 255, 248]),
    tiles: colours([239, 240]),
    on_tile: colour(255),
    alert_on_tile: colour(210),
    fills: colours([253, 223, 216, 209, 203, 205, 177, 111, 80, 114, 220]),
    on_fill: colour(16),
};

const LIGHT: Theme = Theme {
    name: "light",
    background: colour(255),
    text: colour(235),
    dim: colour(240),
    border: colour(248),
    bar: colour(253),
    panel: colour(254),
    frame: colour(103),
    hues: colours([94, 124, 22, 25, 55, 125, 23, 94, 239]),
    ramps: DEEP_RAMPS,
    // White would be lost on this background.
    repaints: &[(b'W', 252)],
    accent: colour(25),
    good: colour(22),
    bad: colour(124),
    floor: colour(231),
    floor_shade: colour(255),
    inks: colours([26, 22, 160, 55, 94, 23, 16, 241]),
    tiles: colours([250, 249]),
    on_tile: colour(16),
    alert_on_tile: colour(124),
    fills: colours([230, 223, 216, 209, 203, 205, 177, 111, 80, 114, 220]),
    ..DARK
};

const CLASSIC: Theme = Theme {
    name: "classic",
    background: colour(250),
    text: colour(16),
    dim: colour(237),
    border: colour(243),
    bar: colour(253),
    panel: colour(252),
    frame: colour(243),
    hues: colours([52, 88, 17, 18, 54, 53, 17, 52, 236]),
    repaints: &[],
    accent: colour(18),
    good: colour(17),
    bad: colour(88),
    meter: bold(196, 16),
    floor: colour(253),
    floor_shade: colour(252),
    inks: colours([20, 22, 124, 17, 52, 23, 16, 239]),
    tiles: colours([246, 247]),
    alert_on_tile: colour(88),
    ..LIGHT
};

/// Blue against orange and light against dark: nothing depends on telling red from green.
const HIGH_CONTRAST: Theme = Theme {
    name: "high-contrast",
    background: colour(16),
    text: colour(231),
    dim: colour(252),
    border: colour(250),
    bar: colour(235),
    panel: colour(235),
    frame: colour(231),
    hues: colours([226, 214, 117, 117, 219, 219, 51, 214, 231]),
    ramps: [
        [226; 5], [214; 5], [117; 5], [117; 5], [219; 5], [219; 5], [51; 5], [214; 5], [231; 5],
    ],
    repaints: &[
        (b'r', 214),
        (b'R', 208),
        (b'h', 195),
        (b'g', 117),
        (b'G', 39),
        (b'H', 18),
        (b'j', 25),
    ],
    accent: colour(226),
    good: colour(117),
    bad: colour(214),
    selected: bold(16, 226),
    danger: bold(16, 208),
    safe: bold(16, 117),
    meter: bold(16, 231),
    floor: colour(16),
    floor_shade: colour(234),
    inks: colours([117, 231, 214, 219, 226, 51, 147, 250]),
    tiles: colours([25, 26]),
    on_tile: colour(231),
    alert_on_tile: colour(226),
    fills: colours([231, 195, 153, 117, 75, 147, 219, 223, 215, 208, 226]),
    ..DARK
};

const REVERSED: Style = Style::new().add_modifier(Modifier::REVERSED);
const BOLD: Style = Style::new().add_modifier(Modifier::BOLD);

impl Theme {
    /// The themes that a player can choose, the default first.
    pub const ALL: [&Self; 5] = [&DARK, &LIGHT, &CLASSIC, &HIGH_CONTRAST, Self::ASCII];
    pub const NAMES: [&str; 5] =
        [DARK.name, LIGHT.name, CLASSIC.name, HIGH_CONTRAST.name, Self::ASCII.name];

    /// For terminals with no colour, and for players who want none.
    pub const ASCII: &Self = &Self {
        name: "ascii",
        plain: true,
        background: Color::Reset,
        text: Color::Reset,
        dim: Color::Reset,
        border: Color::Reset,
        bar: Color::Reset,
        panel: Color::Reset,
        frame: Color::Reset,
        hues: [Color::Reset; Hue::COUNT],
        ramps: GLOWING_RAMPS,
        repaints: &[],
        accent: Color::Reset,
        good: Color::Reset,
        bad: Color::Reset,
        selected: REVERSED,
        danger: BOLD,
        safe: BOLD.add_modifier(Modifier::UNDERLINED),
        meter: BOLD,
        floor: Color::Reset,
        floor_shade: Color::Reset,
        inks: [Color::Reset; 8],
        tiles: [Color::Reset; 2],
        on_tile: Color::Reset,
        alert_on_tile: Color::Reset,
        fills: [Color::Reset; 11],
        on_fill: Color::Reset,
    };

    /// Stands in for the coloured themes where there are only sixteen colours.
    pub const CONSOLE: &Self = &Self {
        name: "console",
        plain: false,
        background: colour(0),
        text: colour(15),
        dim: colour(7),
        border: colour(7),
        bar: colour(4),
        panel: colour(0),
        frame: colour(7),
        hues: colours([11, 9, 10, 14, 13, 13, 14, 11, 15]),
        ramps: GLOWING_RAMPS,
        repaints: &[],
        accent: colour(11),
        good: colour(10),
        bad: colour(9),
        selected: Style::new().fg(colour(0)).bg(colour(3)),
        danger: bold(15, 1),
        safe: bold(15, 2),
        meter: bold(9, 0),
        floor: colour(0),
        floor_shade: colour(0),
        inks: colours([14, 10, 9, 13, 11, 12, 15, 7]),
        tiles: colours([4, 6]),
        on_tile: colour(15),
        alert_on_tile: colour(11),
        fills: colours([7, 6, 2, 3, 5, 1, 7, 6, 2, 5, 3]),
        on_fill: colour(0),
    };

    pub fn hue(&self, hue: Hue) -> Color {
        self.hues[hue as usize]
    }

    /// The colours of a pixel letter, from its top to its bottom.
    pub fn ramp(&self, hue: Hue) -> [Color; 5] {
        colours(self.ramps[hue as usize])
    }

    pub fn paint(&self, paint: Paint) -> Color {
        let repainted = self.repaints.iter().find(|(letter, _)| *letter == paint.letter);
        colour(repainted.map_or(paint.usual, |&(_, index)| index))
    }

    pub fn is_light(&self) -> bool {
        self.ramps == DEEP_RAMPS
    }

    /// Whether it has the colours that pixel art needs.
    pub fn has_art(&self) -> bool {
        self.can_show(colour(u8::MAX))
    }

    /// The colours of the player in this seat of a room.
    pub fn player(&self, seat: usize) -> Style {
        const UNLIKE_THE_CURSOR: [usize; 8] = [7, 5, 9, 3, 8, 6, 4, 0];
        let fill = self.fills[UNLIKE_THE_CURSOR[seat % UNLIKE_THE_CURSOR.len()]];
        if self.plain { self.safe } else { Style::new().fg(self.on_fill).bg(fill) }
    }

    /// Whether the terminals that get this theme have the colour.
    pub fn can_show(&self, colour: Color) -> bool {
        match colour {
            Color::Indexed(..16) => !self.plain,
            Color::Indexed(_) => !self.plain && self.name != Self::CONSOLE.name,
            _ => false,
        }
    }

    /// The theme for a player who has chosen none.
    pub fn suiting(background: Background) -> &'static Self {
        match background {
            Background::Dark => &DARK,
            Background::Light => &LIGHT,
        }
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        Self::ALL.into_iter().find(|theme| theme.name.eq_ignore_ascii_case(name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_text_has_a_contrast_of_four_and_a_half() {
        for theme in Theme::ALL.into_iter().filter(|theme| !theme.plain) {
            let words = [theme.text, theme.dim, theme.accent, theme.good, theme.bad];
            let styles = [theme.selected, theme.danger, theme.safe, theme.meter];
            let pairs = (theme.inks.iter().map(|&ink| (ink, theme.floor)))
                .chain(theme.inks.map(|ink| (ink, theme.floor_shade)))
                .chain(theme.tiles.map(|tile| (theme.on_tile, tile)))
                .chain(theme.fills.map(|fill| (theme.on_fill, fill)))
                .chain(words.map(|word| (word, theme.background)))
                .chain(words.map(|word| (word, theme.bar)))
                .chain(words.map(|word| (word, theme.panel)))
                .chain(theme.hues.map(|hue| (hue, theme.background)))
                .chain(theme.hues.map(|hue| (hue, theme.panel)))
                .chain(styles.map(|style| (style.fg.unwrap(), style.bg.unwrap())));
            for (text, background) in pairs {
                let contrast = crate::testing::contrast(text, background);
                assert!(contrast >= 4.5, "{}: {text} on {background} is {contrast}", theme.name);
            }
        }
    }
}
