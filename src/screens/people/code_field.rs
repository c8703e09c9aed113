//! Where a room's or an invitation's code is typed.

use crate::{
    rooms::RoomCode,
    screens::screen::{Context, Effect},
    ui::{Input, TextInput},
};

pub struct CodeField(TextInput);

impl CodeField {
    /// For a field whose code can only be a room's.
    pub const TYPE_THE_ROOMS: &str = "Type the room's five letters and digits, then press Enter.";

    pub fn new() -> Self {
        Self(TextInput::new("", RoomCode::LENGTH, |c| c.is_ascii_alphanumeric()))
    }

    /// Whether the input was typing.
    pub fn input(&mut self, input: &Input) -> bool {
        self.0.input(input)
    }

    pub fn is_empty(&self) -> bool {
        self.0.text().is_empty()
    }

    /// With a blank for each character that is still to come.
    pub fn shown(&self) -> String {
        format!("{:_<width$}", self.0.text().to_uppercase(), width = RoomCode::LENGTH)
    }

    /// Joins, or gives the advice if the code is not whole yet.
    pub fn join(&self, advice: &str, cx: &mut Context) {
        if self.0.text().len() == RoomCode::LENGTH {
            cx.ask(Effect::Join(self.0.text().into()));
        } else {
            cx.tell(advice);
        }
    }
}
