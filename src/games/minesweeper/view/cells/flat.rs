//! Cells without pixels: the `ascii` theme's signs, or a chequerboard in few colours.

use ratatui::style::Style;

use super::{
    super::{
        look::{Look, Sign, Tint},
        palette::side_style,
        scale::Scale,
    },
    glyphs::{text, text_and_pointer},
};
use crate::{
    term::Theme,
    ui::{Canvas, Tile},
};

pub fn tile(canvas: &Canvas, scale: Scale, look: Look) -> Tile {
    let theme = canvas.theme;
    let sign = match look.sign {
        // A client without Unicode would show the usual dot as a dash.
        Sign::Empty if look.tint == Some(Tint::Cursor) && !theme.plain => "_".into(),
        _ if !theme.plain => text_and_pointer(look),
        Sign::Covered => ".".into(),
        Sign::Empty => " ".into(),
        Sign::Flag => "#".into(),
        Sign::Mine => "*".into(),
        Sign::Blown => "X".into(),
        _ => text(look),
    };
    canvas.tile(&sign, style(theme, scale, look))
}

fn style(theme: &Theme, scale: Scale, look: Look) -> Style {
    let tile = Style::new().fg(theme.on_tile).bg(theme.tiles[usize::from(look.is_odd)]);
    let is_shaded = look.is_odd && scale != Scale::SMALL;
    let floor =
        Style::new().fg(theme.text).bg(if is_shaded { theme.floor_shade } else { theme.floor });
    let bold = |style: Style| if theme.plain { style } else { style.bold() };
    let filled = |tint: Tint| Style { bg: tint.fill(theme), ..Style::new().fg(theme.on_fill) };
    match (look.tint, look.sign) {
        (Some(Tint::Pressed), _) if !theme.plain => floor,
        (Some(Tint::Cursor | Tint::Pressed), _) => theme.selected,
        (Some(Tint::Latest), _) if theme.plain => theme.safe,
        (_, Sign::Found(seat)) => side_style(theme, seat),
        (Some(Tint::Latest), _) => floor.reversed(),
        (Some(Tint::Player(colour)), _) => theme.player(colour),
        (Some(Tint::Finder(colour)), _) if !theme.plain => theme.player(colour),
        (Some(Tint::Safe), _) => theme.safe,
        (Some(Tint::Won), _) if !theme.plain => theme.safe,
        (Some(tint @ Tint::Heat(_)), _) => filled(tint),
        (Some(tint @ (Tint::Guess | Tint::Proof)), _) => filled(tint).underlined(),
        (Some(Tint::Danger), _) | (_, Sign::Blown) => theme.danger,
        (_, Sign::Question | Sign::Mine) => bold(tile),
        (_, Sign::Flag) => bold(tile).fg(theme.alert_on_tile),
        (_, Sign::WrongFlag) => bold(floor).fg(theme.bad),
        (_, Sign::Empty) => floor,
        (_, Sign::Number(number)) => bold(floor).fg(theme.inks[usize::from(number) - 1]),
        _ => tile,
    }
}
