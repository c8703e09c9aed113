//! A cursor on a grid of cells.

use ratatui::layout::Size;

use crate::{
    term::{Key, MouseAct},
    ui::{Input, settings::Settings},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GridCursor {
    pub column: u16,
    pub row: u16,
}

impl GridCursor {
    /// A step goes round the edge, but the wheel stops there, and a far key goes there. False if the
    /// input is none of those.
    pub fn steer(&mut self, input: &Input, settings: &Settings, grid: Size) -> bool {
        let (direction, reach) = match (input, settings.direction(input)) {
            (&Input::Key(Key::Far(direction)), _) => (direction, i32::from(u16::MAX)),
            (_, Some(direction)) => (direction, 1),
            _ => return false,
        };
        let is_wheel =
            matches!(input, Input::Mouse(mouse) if matches!(mouse.act, MouseAct::Scroll(_)));
        let wraps = reach == 1 && !is_wheel;
        let moved = |from: u16, step: i32, length: u16| {
            let to = i32::from(from) + step * reach;
            let length = i32::from(length);
            let within = if wraps { to.rem_euclid(length) } else { to.clamp(0, length - 1) };
            within as u16
        };
        let (across, down) = direction.offset();
        self.column = moved(self.column, across, grid.width);
        self.row = moved(self.row, down, grid.height);
        true
    }
}
