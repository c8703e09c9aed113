//! Each player's flag, score and blast, beside the board.

use ratatui::{
    layout::{Alignment, Rect, Size},
    style::Style,
};

use crate::{
    cabinet::{Seat, Viewer},
    games::minesweeper::{
        flags::rules::{FlagsGame, TO_WIN},
        view::palette::cloth,
        words::letter,
    },
    term::Hue,
    ui::{Action, Canvas, Input, Pixels, Sprite, below, centred, indented, kit, row, top},
};

const FLAGS: [Sprite; 2] = [
    Sprite::new(include_str!("../../art/cells/flag-7.txt")),
    Sprite::new(include_str!("../../art/cells/flag-left-7.txt")),
];
const HUES: [Hue; 2] = [Hue::Coral, Hue::Teal];
/// The most rows that a score takes.
const TALLEST_SCORE: u16 = 8;

/// For a viewer who is playing.
#[derive(Clone, Copy)]
pub struct BlastButton {
    pub action: Action,
    pub is_aiming: bool,
}

pub fn draw(
    canvas: &mut Canvas,
    area: Rect,
    game: &FlagsGame,
    viewer: Viewer,
    button: Option<BlastButton>,
) {
    if area.is_empty() {
        return;
    }
    let halves = [top(area, area.height / 2), below(area, area.height / 2)];
    for (seat, half) in Seat::BOTH.into_iter().zip(halves) {
        let is_own = viewer == Viewer::Seat(seat);
        let title = match viewer {
            Viewer::Watcher => letter(seat).into(),
            _ if is_own => format!("{} · You", letter(seat)),
            _ => format!("{} · Rival", letter(seat)),
        };
        let goal = format!("{} of {TO_WIN}", game.score(seat));
        let mut rest = kit::heading(canvas, half, &title, HUES[seat.index()], &goal);
        if canvas.has_pixels {
            let rows = rest.height.saturating_sub(3).min(TALLEST_SCORE);
            let above = u16::from(rest.height > rows + 3);
            draw_score(canvas, top(below(rest, above), rows), game, seat);
            rest = below(rest, above + rows);
        }
        draw_blast(canvas, row(rest, 1), game, seat, button.filter(|_| is_own));
    }
}

fn draw_score(canvas: &mut Canvas, area: Rect, game: &FlagsGame, seat: Seat) {
    let theme = canvas.theme;
    let flag = FLAGS[seat.index()];
    let zoom = if area.height >= flag.size.height && area.width >= 32 { 2 } else { 1 };
    let size = Size::new(zoom * flag.size.width, (zoom * flag.size.height).div_ceil(2));
    let place = centred(Rect { width: size.width.min(area.width), ..area }, size);
    let top_pixel = i32::from(zoom * flag.size.height % 2);
    Pixels::new(canvas, place).sprite_in((0, top_pixel), flag, zoom.into(), |paint| {
        if paint.letter == b'R' { cloth(theme, seat) } else { theme.text }
    });
    let score = format!("{:02}", game.score(seat));
    kit::big(canvas, indented(area, size.width + 1), &score, HUES[seat.index()], Alignment::Right);
}

fn draw_blast(
    canvas: &mut Canvas,
    line: Rect,
    game: &FlagsGame,
    seat: Seat,
    button: Option<BlastButton>,
) {
    let is_ready = game.check_blast(seat).is_ok();
    match (game.blast_of(seat), button) {
        (Some(blast), _) => canvas.pair(line, "Blast", &format!("found {}", blast.mines)),
        (None, Some(BlastButton { action, is_aiming })) if is_ready => {
            let label = if is_aiming { "Cancel blast" } else { "Blast" };
            kit::ribbon(canvas, line, label, canvas.theme.selected);
            canvas.button(line, Input::Act(action));
        }
        (None, _) if is_ready => canvas.pair(line, "Blast", "ready"),
        (None, _) => _ = canvas.text(line, "Blast if behind", Style::new().fg(canvas.theme.dim)),
    }
}
