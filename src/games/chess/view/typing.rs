//! A move that is being typed.

use super::controls::{TYPE, TYPING};
use crate::{
    term::{Key, MouseAct},
    ui::{Input, TextInput, keys, settings::Settings},
};

const LONGEST: usize = 24;
/// The first signs of a pawn's move, a piece's and castling.
const OPENERS: &str = "abcdefghnrqkpo0";

#[derive(Clone, Default)]
pub struct Typing {
    /// `None` while nothing is being typed.
    field: Option<TextInput>,
}

pub enum Typed {
    /// The input was not for the field.
    Nothing,
    More,
    Line(String),
}

impl Typing {
    pub fn text(&self) -> Option<&str> {
        self.field.as_ref().map(TextInput::text)
    }

    fn open(&mut self) -> &mut TextInput {
        self.field.get_or_insert_with(|| TextInput::new("", LONGEST, |sign| !sign.is_control()))
    }

    pub fn input(&mut self, input: &Input, settings: &Settings) -> Typed {
        let is_open = self.field.is_some();
        match input {
            // It waits for Enter, like all that is typed.
            Input::Paste(_) => _ = self.open().input(input),
            _ if !is_open && settings.asks(input, TYPE) => _ = self.open(),
            &Input::Key(Key::Char(typed)) => {
                let key = settings.key_for(typed);
                let opens = settings.is_on(TYPING) && OPENERS.contains(key);
                if !is_open && !opens {
                    return Typed::Nothing;
                }
                // A capital tells a bishop from a pawn.
                let sign = if typed.is_uppercase() { key.to_ascii_uppercase() } else { key };
                self.open().input(&Input::Key(Key::Char(sign)));
            }
            _ if !is_open => return Typed::Nothing,
            _ => return self.edit(input, settings),
        }
        Typed::More
    }

    fn edit(&mut self, input: &Input, settings: &Settings) -> Typed {
        let text = self.text().unwrap_or_default().to_owned();
        match input {
            Input::Key(Key::Backspace) if text.chars().count() > 1 => _ = self.open().input(input),
            Input::Mouse(mouse) if !matches!(mouse.act, MouseAct::Press(_)) => {}
            _ => {
                self.field = None;
                return match settings.action(input, &[keys::SELECT, keys::BACK]) {
                    Some(keys::SELECT) if !text.is_empty() => Typed::Line(text),
                    Some(_) => Typed::More,
                    None if matches!(input, Input::Key(Key::Backspace | Key::Ctrl('u'))) => {
                        Typed::More
                    }
                    None => Typed::Nothing,
                };
            }
        }
        Typed::More
    }
}
