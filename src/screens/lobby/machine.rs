//! The arcade machine that stands beside the wall in a large window.

use ratatui::{
    layout::{
        Alignment,
        Constraint::{Fill, Length},
        Layout, Rect, Size,
    },
    style::{Color, Style},
    text::Line,
};

use super::offers::Offer;
use crate::{
    screens::{art, screen::Context},
    term::{Paint, Theme},
    ui::{Canvas, Input, Lettering, Patch, Pixels, below, format, inset, keys, kit, row, top},
};

const MARQUEE_ROWS: u16 = 6;
const DESK_ROWS: u16 = 3;

/// Draws the machine with the offer's name on its marquee, and gives the place of its screen.
pub fn draw(canvas: &mut Canvas, area: Rect, offer: Offer) -> Rect {
    let theme = canvas.theme;
    let marquee_rows = if canvas.has_pixels { MARQUEE_ROWS } else { 2 };
    let [marquee, screen, desk] =
        Layout::vertical([Length(marquee_rows), Fill(1), Length(DESK_ROWS)]).areas(area);
    let screen = inset(screen, 3, 1);
    if canvas.has_pixels {
        draw_case(canvas, area);
        draw_marquee(canvas, inset(marquee, 3, 0), offer);
        canvas.fill(screen, Style::new());
    } else {
        kit::ribbon(canvas, inset(marquee, 2, 0), offer.name(), theme.selected);
        kit::frame(canvas, screen, area, theme.frame);
    }
    let verb = if matches!(offer, Offer::Cabinet(_)) { "Play" } else { "Open" };
    let label = format!("{}  {verb} {}", canvas.settings.key_name(keys::SELECT), offer.name());
    kit::button(canvas, row(desk, 1), &label, Input::Act(keys::SELECT));
    screen
}

fn paint(theme: &Theme, letter: u8) -> Color {
    Paint::of(letter).map_or(theme.frame, |paint| theme.paint(paint))
}

fn draw_case(canvas: &mut Canvas, area: Rect) {
    let theme = canvas.theme;
    let mut pixels = Pixels::new(canvas, area);
    let Patch { width, height, .. } = pixels.whole();
    let desk = Patch::new(0, height - 2 * i32::from(DESK_ROWS), width, 2 * i32::from(DESK_ROWS));
    pixels.fill_rounded(Patch::new(1, 0, width - 2, desk.y + 1), paint(theme, b'I'));
    pixels.fill_rounded(desk, paint(theme, b'i'));
    pixels.fill(Patch::new(1, desk.y, width - 2, 1), paint(theme, b'x'));
    pixels.sprite((6, desk.y - 2), art::JOYSTICK, 1);
    if width >= 60 {
        pixels.sprite((width - 18, desk.y + 2), art::BUTTONS, 1);
    }
}

/// With the icon at both ends if there is room.
fn draw_marquee(canvas: &mut Canvas, area: Rect, offer: Offer) {
    let theme = canvas.theme;
    let art = offer.artwork();
    let mut pixels = Pixels::new(canvas, area);
    let whole = pixels.whole();
    let sign = Patch { y: 1, height: whole.height - 1, ..whole };
    pixels.fill(sign, paint(theme, b'k'));
    let room = Size::new(area.width.saturating_sub(2), 7);
    // The marquee is lit from behind, whatever the theme's own background.
    let lit = if theme.is_light() { Theme::ALL[0] } else { theme };
    let Some(lettering) = Lettering::fitting(offer.name(), room) else {
        let spaced = format::spaced(&offer.name().to_uppercase());
        canvas.centre(
            row(area, area.height / 2),
            &spaced,
            Style::new().fg(lit.hue(art.hue)).bold(),
        );
        return;
    };
    let size = lettering.size(offer.name());
    let (x, y) = sign.centre(size);
    pixels.write((x, y), offer.name(), lettering, &lit.ramp(art.hue));
    let icon_width = i32::from(art.icon.size.width);
    if x >= icon_width + 5 {
        let (_, y) = sign.centre(art.icon.size);
        let margin = (x - icon_width) / 2;
        pixels.sprite((margin, y), art.icon, 1);
        pixels.sprite((whole.width - margin - icon_width, y), art.icon, 1);
    }
}

/// What the screen shows while it has no game: the poster, and a line about it.
pub fn draw_title_screen(canvas: &mut Canvas, screen: Rect, offer: Offer, cx: &Context) {
    let art = offer.artwork();
    let poster = inset(top(screen, screen.height.saturating_sub(3)), 2, 1);
    art.draw_poster_centred(canvas, poster, 3);
    let words = Line::styled(offer.about(cx), canvas.theme.text).alignment(Alignment::Center);
    canvas.paragraph(inset(below(screen, screen.height.saturating_sub(3)), 2, 0), words);
}
