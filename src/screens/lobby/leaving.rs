//! The ways in which people leave a shell, which work in the lobby too.

use crate::{
    term::Key,
    ui::{Action, Input, settings::Settings},
};

pub const LEAVE: Action = Action::new(
    "leave",
    "Leave",
    &[Key::Char('q'), Key::Ctrl('d'), Key::Ctrl('\\'), Key::Ctrl('z'), Key::Ctrl('q')],
);
/// Each is followed by Enter. `quit` and `:q` need no entry, since they have a `q`.
const WORDS: [&str; 4] = ["exit", "logout", "logoff", "bye"];
const LONGEST_WORD: usize = 6;

/// Listens to the lobby's input for a wish to leave.
#[derive(Default)]
pub struct Leaving {
    /// The latest characters.
    typed: String,
}

impl Leaving {
    /// Whether the latest key went on with one of the words, and so was meant as nothing else.
    pub fn is_being_spelled(&self) -> bool {
        let is_begun =
            |word: &&str| (2..=word.len()).any(|length| self.typed.ends_with(&word[..length]));
        WORDS.iter().any(is_begun)
    }

    pub fn is_asked(&mut self, input: &Input, settings: &Settings) -> bool {
        match *input {
            Input::Key(Key::Char(letter)) => {
                if self.typed.chars().count() == LONGEST_WORD {
                    self.typed.remove(0);
                }
                self.typed.push(settings.key_for(letter));
            }
            Input::Key(Key::Backspace) => _ = self.typed.pop(),
            Input::Key(Key::Enter) if WORDS.iter().any(|word| self.typed.ends_with(word)) => {
                return true;
            }
            _ => self.typed.clear(),
        }
        settings.asks(input, LEAVE)
    }
}
