//! The other fields of a battle, as large as lets them all be seen.

use ratatui::{
    layout::{Rect, Size},
    style::{Color, Style},
};

use super::{
    grid::{Grid, Scale},
    look::{Look, Looks},
};
use crate::{
    cabinet::{Rival, RivalState},
    games::blocks::rules::{FieldGlimpse, VISIBLE_ROWS, WIDTH},
    ui::{Canvas, below, centred, indented, inset, kit, row, top},
};

/// By the bits of the top left, top right, bottom left and bottom right cell.
const QUADRANTS: [&str; 16] =
    [" ", "▘", "▝", "▀", "▖", "▌", "▞", "▛", "▗", "▚", "▐", "▜", "▄", "▙", "▟", "█"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// With a heading and walls, and figures if there is room.
    Card(Scale),
    /// The name is over the field's top rows.
    Bare,
    /// The same, with four cells to a character.
    Tiny,
}

impl Form {
    /// With the gap at its left.
    fn size(self) -> Size {
        let half = Scale::HALF.field();
        match self {
            Self::Card(scale) => Size::new(scale.field().width + 3, scale.field().height + 2),
            Self::Bare => Size::new(half.width + 1, half.height),
            Self::Tiny => Size::new(half.width / 2 + 1, half.height),
        }
    }

    /// How many go side by side, and how many under each other.
    fn places(self, room: Size) -> (u16, u16) {
        let size = self.size();
        (room.width / size.width, (room.height + 1) / (size.height + 1))
    }

    /// Smaller than the viewer's own field, unless that is the smallest.
    fn fitting(room: Size, count: usize, own: Scale) -> Self {
        let cards = (1..own.0.max(2)).rev().map(|side| Self::Card(Scale(side)));
        let holds_all = |form: &Self| {
            let (across, down) = form.places(room);
            usize::from(across * down) >= count
        };
        cards.chain([Self::Bare]).find(holds_all).unwrap_or(Self::Tiny)
    }
}

/// How many columns of the room so many rivals take.
pub fn width(room: Size, count: usize, own: Scale) -> u16 {
    let form = Form::fitting(room, count, own);
    let (across, down) = form.places(room);
    (count as u16).div_ceil(down.max(1)).min(across) * form.size().width
}

/// Where not all fit, those who are out give way. `dealt` is how many pieces the viewer has been shown.
pub fn draw(canvas: &mut Canvas, area: Rect, rivals: &[Rival], own: Scale, dealt: u32) {
    let form = Form::fitting(area.as_size(), rivals.len(), own);
    let (across, down) = form.places(area.as_size());
    let mut shown: Vec<&Rival> = rivals.iter().collect();
    if shown.len() > usize::from(across * down) {
        shown.sort_by_key(|rival| rival.state == RivalState::Out);
        shown.truncate(usize::from(across * down));
    }
    let size = form.size();
    let rows = (shown.len() as u16).div_ceil(across.max(1));
    let pitch = ((area.height + 1) / rows.max(1)).min(size.height + 3);
    let block = centred(area, Size::new(area.width, (rows * pitch).saturating_sub(1)));
    for (index, rival) in (0..).zip(shown) {
        let Some(glimpse) = rival.glimpse.read::<FieldGlimpse>() else { continue };
        let column = indented(block, index % across * size.width + 1);
        let place = top(below(column, index / across * pitch), pitch - 1);
        if !canvas.has_pixels && !matches!(form, Form::Card(_)) {
            // Without colours, nothing else tells one field from the next.
            for line in top(place, size.height).rows() {
                canvas.text(Rect { x: line.x - 1, ..line }, "│", canvas.theme.border);
            }
        }
        draw_one(canvas, Rect { width: size.width - 1, ..place }, form, rival, &glimpse, dealt);
    }
}

fn draw_one(
    canvas: &mut Canvas,
    place: Rect,
    form: Form,
    rival: &Rival,
    glimpse: &FieldGlimpse,
    dealt: u32,
) {
    let theme = canvas.theme;
    let mut looks = Looks::of_stack(&glimpse.rows);
    if let Some(piece) = glimpse.piece_for(dealt) {
        looks.put(piece, Look::Block(piece.shape));
    }
    let is_out = rival.state == RivalState::Out;
    let colour = if is_out { theme.dim } else { theme.hue(rival.hue) };
    if is_out {
        for look in looks.0.as_flattened_mut().iter_mut().filter(|look| look.is_solid()) {
            *look = Look::Garbage;
        }
    }
    let mut board = top(place, form.size().height);
    match form {
        Form::Card(scale) => {
            board = top(below(inset(place, 1, 0), 1), scale.field().height);
            Grid { area: board, scale }.draw(canvas, &looks, None);
            kit::frame(canvas, board, below(place, 1), theme.frame);
            let figures = below(inset(place, 1, 0), board.height + 2);
            canvas.pair(row(figures, 0), "Sent", &glimpse.sent.to_string());
            canvas.pair(row(figures, 1), "Lines", &glimpse.lines.to_string());
        }
        Form::Bare => Grid { area: board, scale: Scale::HALF }.draw(canvas, &looks, None),
        Form::Tiny => draw_tiny(canvas, board, &looks, colour),
    }
    canvas.fill(row(place, 0), Style::new().bg(theme.bar));
    canvas.centre(place, &rival.name, Style::new().fg(colour).bold());
    let middle = row(board, board.height / 2);
    match rival.state {
        RivalState::Playing => {}
        RivalState::Away => kit::ribbon(canvas, middle, "away", theme.selected),
        RivalState::Out => kit::ribbon(canvas, middle, "out", theme.danger),
    }
}

fn draw_tiny(canvas: &mut Canvas, area: Rect, looks: &Looks, colour: Color) {
    let style = Style::new().fg(colour).bg(canvas.theme.floor);
    let grid = Grid { area, scale: Scale::HALF };
    for y in (0..VISIBLE_ROWS).step_by(2) {
        for x in (0..WIDTH).step_by(2) {
            let corners = [(x, y + 1), (x + 1, y + 1), (x, y), (x + 1, y)];
            let bit = |(index, (x, y))| usize::from(looks.at(x, y).is_solid()) << index;
            let bits: usize = (0usize..).zip(corners).map(bit).sum();
            grid.write(canvas, x / 2, y / 2, QUADRANTS[bits], style);
        }
    }
}
