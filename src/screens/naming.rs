//! Typing a display name.

use super::screen::Context;
use crate::{
    players::Name,
    screens::requests::AccountEffect,
    term::Key,
    ui::{Action, Hint, Input, TextInput, keys},
};

const KEEP: Action = Action::new("keep", "Keep", &[Key::Enter]);

/// A prompt in which a player types a name for themselves.
pub struct Naming(TextInput);

/// What came of one input to the prompt.
#[derive(PartialEq, Eq)]
pub enum Named {
    /// `News::Renamed` tells when it is done.
    NotYet,
    Declined,
    /// The player clicked on something else.
    Elsewhere,
}

impl Naming {
    pub fn new(cx: &Context) -> Self {
        let suggestion = cx.visitor.suggested_name.as_ref().filter(|_| !cx.visitor.player.is_named);
        // One character too many is let in, so that a long name is refused and not cut short.
        Self(TextInput::new(suggestion.map_or("", Name::as_str), Name::LONGEST + 1, |c| {
            c != ' ' && !c.is_control()
        }))
    }

    pub fn input(&mut self, input: &Input, cx: &mut Context) -> Named {
        if self.0.input(input) {
            return Named::NotYet;
        }
        match (cx.action(input, &[KEEP, keys::BACK]), input) {
            (Some(KEEP), _) if !self.0.text().is_empty() => match self.0.text().parse() {
                Ok(name) => cx.ask_account(AccountEffect::Rename(name)),
                Err(why) => cx.tell(format!("Sorry, {why}.")),
            },
            (Some(_), _) => return Named::Declined,
            (None, Input::Act(_) | Input::Pick(_)) => return Named::Elsewhere,
            _ => {}
        }
        Named::NotYet
    }

    pub fn prompt(&self, question: &str) -> String {
        format!("{question}: {}_", self.0.text())
    }

    pub fn hints(&self, decline: &'static str) -> Vec<Hint> {
        let keep = (!self.0.text().is_empty()).then_some((KEEP, "keep this name"));
        keep.into_iter().chain([(keys::BACK, decline)]).collect()
    }
}
