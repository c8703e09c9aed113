//! How a card looks. Its first and last column are half filled, which keeps cards apart in little room.

use ratatui::{
    layout::{Rect, Size},
    style::{Color, Style},
};

use super::layout::Face;
use crate::{
    games::solitaire::{
        card::{Card, SUITS},
        table::Pile,
    },
    term::{Paint, Theme},
    ui::{Canvas, Pixels, Sprite, below, centred, inset, row},
};

/// Cards are white in every theme, and a theme's own red may be too pale for that.
const RED: Color = Color::Indexed(160);
const SUIT_SIGNS: [char; SUITS] = ['♣', '♦', '♥', '♠'];
const SMALL_PIPS: [Sprite; SUITS] = [
    Sprite::new(".kkk.\n.kkk.\nkk.kk\nkkkkk\n..k..\n"),
    Sprite::new("..k..\n.kkk.\nkkkkk\n.kkk.\n..k..\n"),
    Sprite::new("kk.kk\nkkkkk\nkkkkk\n.kkk.\n..k..\n"),
    Sprite::new("..k..\n.kkk.\nkkkkk\nkkkkk\n..k..\n"),
];
const LARGE_PIPS: [Sprite; SUITS] = [
    Sprite::new("..kkk..\n..kkk..\nkk.k.kk\nkkkkkkk\nkk.k.kk\n...k...\n..kkk..\n"),
    Sprite::new("...k...\n..kkk..\n.kkkkk.\nkkkkkkk\n.kkkkk.\n..kkk..\n...k...\n"),
    Sprite::new(".kk.kk.\nkkkkkkk\nkkkkkkk\nkkkkkkk\n.kkkkk.\n..kkk..\n...k...\n"),
    Sprite::new("...k...\n..kkk..\n.kkkkk.\nkkkkkkk\nkkkkkkk\n...k...\n..kkk..\n"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Glow {
    None,
    /// Every second card of a column is a shade darker.
    Striped,
    Cursor,
    Held,
    /// The card that a hint moves.
    Hinted,
    /// Where a hint looks.
    Aimed,
}

fn paint(theme: &Theme, letter: u8) -> Color {
    Paint::of(letter).map_or(theme.text, |paint| theme.paint(paint))
}

pub fn felt(canvas: &Canvas) -> Style {
    let theme = canvas.theme;
    if canvas.has_pixels {
        Style::new().fg(paint(theme, b'c')).bg(paint(theme, b'j'))
    } else {
        Style::new()
    }
}

/// Such as `10♥`.
pub fn label(card: Card) -> String {
    format!("{}{}", card.to_string()[..1].replace('T', "10"), SUIT_SIGNS[card.suit()])
}

fn empty_sign(pile: Pile) -> String {
    match pile {
        Pile::Home(suit) => SUIT_SIGNS[usize::from(suit)].into(),
        Pile::Stock => "○".into(),
        _ => String::new(),
    }
}

pub fn draw(canvas: &mut Canvas, area: Rect, face: Face, pile: Pile, glow: Glow) {
    if !canvas.has_pixels {
        return draw_plain(canvas, area, face, pile, glow);
    }
    let theme = canvas.theme;
    let colour = paint(
        theme,
        match (glow, face) {
            (Glow::Held, _) => b'y',
            (Glow::Cursor, _) => b'f',
            (Glow::Hinted, _) => b'h',
            (Glow::Aimed, _) => b'e',
            (_, Face::Empty) => b'H',
            (Glow::Striped, Face::Backs(_)) => b'I',
            (_, Face::Backs(_)) => b'i',
            (Glow::Striped, _) | (_, Face::Folded(_)) => b'W',
            (Glow::None, _) => b'w',
        },
    );
    let inside = draw_blank(canvas, area, colour);
    let is_dark =
        matches!(glow, Glow::None | Glow::Striped) && matches!(face, Face::Empty | Face::Backs(_));
    let ink = paint(theme, if is_dark { b'l' } else { b'k' });
    let middle = centred(inside, Size::new(inside.width, 1));
    match face {
        Face::Card(card) => draw_face(canvas, inside, card, colour),
        Face::Backs(1) if pile != Pile::Stock => _ = canvas.centre(inside, "· ·", ink),
        Face::Backs(count) if pile == Pile::Stock => {
            _ = canvas.centre(middle, &count.to_string(), ink)
        }
        Face::Backs(count) => _ = canvas.centre(inside, &format!("×{count}"), ink),
        Face::Folded(count) => _ = canvas.centre(inside, &format!("+{count}"), ink),
        Face::Empty => _ = canvas.centre(middle, &empty_sign(pile), ink),
    }
}

/// Gives the area between its edges.
fn draw_blank(canvas: &mut Canvas, area: Rect, colour: Color) -> Rect {
    let edge = felt(canvas).fg(colour).not_bold();
    for line in area.rows() {
        canvas.text(line, "▐", edge);
        canvas.right(line, "▌", edge);
    }
    let inside = inset(area, 1, 0);
    canvas.fill(inside, Style::new().bg(colour));
    inside
}

fn draw_face(canvas: &mut Canvas, inside: Rect, card: Card, colour: Color) {
    let ink = if card.is_red() { RED } else { paint(canvas.theme, b'k') };
    let style = Style::new().fg(ink).bg(colour).bold();
    canvas.text(inside, &label(card), style);
    let room = below(inside, 1);
    let zoom = |pip: Sprite| (room.width / pip.size.width).min(2 * room.height / pip.size.height);
    let Some(pip) = [LARGE_PIPS, SMALL_PIPS]
        .map(|pips| pips[card.suit()])
        .into_iter()
        .find(|&pip| zoom(pip) > 0)
    else {
        return;
    };
    let mut pixels = Pixels::new(canvas, room);
    let corner =
        pixels.whole().centre(Size::new(zoom(pip) * pip.size.width, zoom(pip) * pip.size.height));
    pixels.sprite_in(corner, pip, zoom(pip).into(), |_| ink);
}

/// One row, in which a red card has round brackets and a black one square ones.
fn draw_plain(canvas: &mut Canvas, area: Rect, face: Face, pile: Pile, glow: Glow) {
    let theme = canvas.theme;
    let (text, own) = match face {
        Face::Card(card) if card.is_red() => {
            (format!("({:>3})", label(card)), Style::new().fg(theme.bad))
        }
        Face::Card(card) => (format!("[{:>3}]", label(card)), Style::new().fg(theme.text).bold()),
        Face::Backs(1) if pile != Pile::Stock => (" ### ".into(), Style::new().fg(theme.dim)),
        Face::Backs(count) => (format!(" #{count:<2} "), Style::new().fg(theme.dim)),
        Face::Folded(count) => (format!(" +{count:<2} "), Style::new().fg(theme.dim)),
        Face::Empty => (format!(" _{:_<1}_ ", empty_sign(pile)), Style::new().fg(theme.dim)),
    };
    let emphasis = match glow {
        Glow::None | Glow::Striped => Style::new(),
        Glow::Cursor => theme.selected,
        Glow::Held | Glow::Hinted => theme.selected.underlined(),
        Glow::Aimed => Style::new().underlined(),
    };
    canvas.fill(row(area, 0), Style::new());
    canvas.centre(area, &text, own.patch(emphasis));
}
