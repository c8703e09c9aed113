//! The keyboard on the screen, which also shows what is known of each letter.

use ratatui::layout::Rect;

use super::{
    layout::{KEYS_IN_A_ROW, Layout},
    tiles,
};
use crate::{
    games::word::clues::{self, Clue},
    term::Key,
    ui::{Canvas, Input},
};

const ROWS: [&str; 3] = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];

/// The gaps belong to the keys too, so that no tap is lost.
pub fn draw(canvas: &mut Canvas, layout: &Layout, clues: &[Clue]) {
    let key = layout.scale.key;
    let foot = layout.foot;
    let place = |row: u16, x: u16, width: u16| {
        Rect::new(foot.x + x, foot.y + row * key.height, width, key.height).intersection(foot)
    };
    let face = |place: Rect| Rect { width: place.width.saturating_sub(1), ..place };
    for (row, letters) in (0..).zip(ROWS) {
        let indent = (KEYS_IN_A_ROW - letters.len() as u16) * key.width / 2;
        for (column, letter) in (0..).zip(letters.bytes()) {
            let place = place(row, indent + column * key.width, key.width);
            let mark = clues::best_mark(clues, letter);
            tiles::draw_text(canvas, face(place), &tiles::label(letter, mark), mark);
            canvas.button(place, Input::Key(Key::Char(letter.into())));
        }
    }
    let wide = 3 * key.width / 2;
    for (x, label, key) in
        [(0, "enter", Key::Enter), (foot.width.saturating_sub(wide), "del", Key::Backspace)]
    {
        let place = place(2, x, wide);
        tiles::draw_text(canvas, face(place), label, None);
        canvas.button(place, Input::Key(key));
    }
}
