//! A line of typed text.

use super::action::Input;
use crate::term::Key;

#[derive(Clone)]
pub struct TextInput {
    text: String,
    longest: usize,
    accepts: fn(char) -> bool,
    /// The text is a suggestion, which the first typed character replaces.
    suggested: bool,
}

impl TextInput {
    pub fn new(suggestion: &str, longest: usize, accepts: fn(char) -> bool) -> Self {
        let mut field = Self { text: String::new(), longest, accepts, suggested: true };
        field.suggest(suggestion);
        field
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Fills in a text that the player may keep or type over.
    pub fn suggest(&mut self, text: &str) {
        self.text = text.into();
        self.suggested = true;
    }

    /// Whether the input was typing.
    pub fn input(&mut self, input: &Input) -> bool {
        match input {
            Input::Key(Key::Char(c)) => self.push(*c),
            Input::Paste(text) => {
                for c in text.chars() {
                    self.push(c);
                }
            }
            Input::Key(Key::Backspace) => {
                self.text.pop();
                self.suggested = false;
            }
            Input::Key(Key::Ctrl('u')) => self.text.clear(),
            _ => return false,
        }
        true
    }

    fn push(&mut self, c: char) {
        if !(self.accepts)(c) {
            return;
        }
        if std::mem::take(&mut self.suggested) {
            self.text.clear();
        }
        if self.text.len() < self.longest {
            self.text.push(c);
        }
    }
}
