//! Typing a display name.

use ratatui::{
    layout::{Alignment, Rect, Size},
    style::Style,
};

use super::{avatar::Avatar, screen::Context};
use crate::{
    cabinet::{Cabinet, Label},
    games::catalogue,
    players::Name,
    screens::requests::AccountEffect,
    term::{Hue, Key},
    ui::{Action, Canvas, Hint, Input, TextInput, below, centred, keys, kit, top},
};

const KEEP: Action = Action::new("keep", "Keep", &[Key::Enter]);
/// Not Enter, which makes moves too. The second key is for a player who has bound the first.
const CONFIRM: Action = Action::new("confirm", "Yes", &[Key::Char('y'), Key::Ctrl('y')]);

/// A prompt in which a player types a name for themselves.
pub struct Naming {
    field: TextInput,
    /// The actions of the game that has just ended. A name made only of their keys may be leftover
    /// play.
    game_actions: Vec<Action>,
    suggestion: String,
    /// The player has just been asked whether the text is meant as a name.
    is_in_doubt: bool,
}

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
        let suggestion = suggestion.map_or("", Name::as_str);
        // One character too many is let in, so that a long name is refused and not cut short.
        let field = TextInput::new(suggestion, Name::LONGEST + 1, |c| c != ' ' && !c.is_control());
        Self { field, game_actions: Vec::new(), suggestion: suggestion.into(), is_in_doubt: false }
    }

    /// A prompt that opens by itself, over a game of this cabinet and a result with these actions.
    pub fn after_game(cabinet: Label, result_actions: &[Action], cx: &Context) -> Self {
        let own = catalogue::cabinet(cabinet.command).map_or(&[][..], Cabinet::actions);
        Self { game_actions: [&keys::REMAPPABLE, own, result_actions].concat(), ..Self::new(cx) }
    }

    pub fn input(&mut self, input: &Input, cx: &mut Context) -> Named {
        if std::mem::take(&mut self.is_in_doubt) && cx.settings().asks(input, CONFIRM) {
            self.keep(cx);
            return Named::NotYet;
        }
        if self.field.input(input) {
            return Named::NotYet;
        }
        match (cx.action(input, &[KEEP, keys::BACK]), input) {
            (Some(KEEP), Input::Key(_)) if self.may_be_play(cx) => {
                self.is_in_doubt = true;
                let yes = cx.settings().key_name(CONFIRM);
                cx.tell(format!("Be called {}? {yes} if so.", self.field.text()));
            }
            (Some(KEEP), _) if !self.field.text().is_empty() => self.keep(cx),
            (Some(_), _) => return Named::Declined,
            (None, Input::Act(_) | Input::Pick(_)) => return Named::Elsewhere,
            _ => {}
        }
        Named::NotYet
    }

    /// Whether the input is, or may be meant as, a part of the name.
    pub fn would_take(&self, input: &Input) -> bool {
        match input {
            Input::Key(Key::Char(' ')) => self.field.text() != self.suggestion,
            input => matches!(input, Input::Key(Key::Char(_) | Key::Enter | Key::Backspace)),
        }
    }

    /// Whether the text would do as a name, but could have been typed by playing on.
    fn may_be_play(&self, cx: &Context) -> bool {
        let text = self.field.text();
        let is_game_key = |c| cx.action(&Input::Key(Key::Char(c)), &self.game_actions).is_some();
        text != self.suggestion && text.parse::<Name>().is_ok() && text.chars().all(is_game_key)
    }

    fn keep(&self, cx: &mut Context) {
        match self.field.text().parse() {
            Ok(name) => cx.ask_account(AccountEffect::Rename(name)),
            Err(why) => cx.tell(format!("Sorry, {why}.")),
        }
    }

    /// A page for it, with the animal that the name would get.
    pub fn draw(&self, canvas: &mut Canvas, body: Rect) {
        let name = self.field.text();
        let zoom = (body.height / 10).clamp(1, 4);
        let avatar_rows = if canvas.has_pixels { Avatar::size(zoom).height + 1 } else { 0 };
        let page = centred(body, Size::new(body.width.saturating_sub(2).min(60), avatar_rows + 8));
        let rest = kit::heading(canvas, page, "Your name", Hue::Sky, "");
        let avatar = if name.is_empty() { Avatar::NOBODY } else { Avatar::of(name) };
        avatar.draw(canvas, top(rest, avatar_rows), zoom);
        let rest = below(rest, avatar_rows + 1);
        let field = centred(top(rest, 1), Size::new(Name::LONGEST as u16 + 4, 1));
        let theme = canvas.theme;
        canvas.fill(field, Style::new().bg(theme.bar));
        canvas.centre(field, &format!("{name}_"), Style::new().fg(theme.accent).bold());
        let rules = format!(
            "Up to {} letters, digits, - and _. Everybody sees it, and it chooses your animal.",
            Name::LONGEST
        );
        kit::wrapped(canvas, below(rest, 2), &rules, theme.dim, Alignment::Center);
    }

    pub fn prompt(&self, question: &str) -> String {
        format!("{question}: {}_", self.field.text())
    }

    pub fn hints(&self, decline: &'static str) -> Vec<Hint> {
        let action = if self.is_in_doubt { CONFIRM } else { KEEP };
        let keep = (!self.field.text().is_empty()).then_some((action, "keep this name"));
        keep.into_iter().chain([(keys::BACK, decline)]).collect()
    }
}
