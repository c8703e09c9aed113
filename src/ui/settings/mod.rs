//! A player's settings: named choices and remapped keys. Games bring their own of both.

mod bindings;
mod choices;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::choices::{
    ANIMATIONS, Choice, EXPERT_FIGURES, INVITATIONS, LAYOUT, NOTIFICATIONS, Openness, PACE,
    PRIVACY, PROFILE, SECOND_PRESS, TERMINAL_SOUND, THEME, VISIBLE, VOLUMES, WATCHABLE,
};
use super::action::{Action, Input, keys};
use crate::{
    sound::{Mixer, TerminalSound},
    term::{CyrillicLayout, Direction, Key, MouseAct, Theme},
};

/// Holds only what the player changed, by name, so that a new setting needs no migration.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings(pub BTreeMap<String, String>);

impl Settings {
    /// The index of the chosen value.
    pub fn get(&self, choice: Choice) -> usize {
        let chosen = self.0.get(choice.id);
        let index = chosen.and_then(|name| choice.values.iter().position(|value| value == name));
        index.unwrap_or(choice.default)
    }

    pub fn value(&self, choice: Choice) -> &'static str {
        choice.values[self.get(choice)]
    }

    pub fn is_on(&self, switch: Choice) -> bool {
        self.get(switch) != 0
    }

    /// Goes to the next value, or leftwards to the one before, round and round.
    pub fn turn(&mut self, choice: Choice, direction: Direction) {
        let count = choice.values.len();
        let step = if direction == Direction::Left { count - 1 } else { 1 };
        let value = choice.values[(self.get(choice) + step) % count];
        self.set(choice, value);
    }

    pub fn set(&mut self, choice: Choice, value: &str) {
        self.0.insert(choice.id.into(), value.into());
    }

    /// `None` if it is left to the terminal's background.
    pub fn theme(&self) -> Option<&'static Theme> {
        Theme::named(self.value(THEME))
    }

    /// A typed character as the key that it stands for: itself if the player has bound it, and else
    /// the one in its place on an English keyboard.
    pub fn key_for(&self, typed: char) -> char {
        let letter = bindings::fold(typed);
        if letter.is_ascii() || bindings::is_bound(&self.0, Key::Char(letter)) {
            return letter;
        }
        CyrillicLayout::ALL[self.get(LAYOUT)].english_key(letter).unwrap_or(letter)
    }

    /// Takes over what has been chosen about privacy elsewhere.
    pub fn adopt_privacy(&mut self, stored: &Self) {
        for choice in PRIVACY {
            if self.get(choice) != stored.get(choice) {
                self.set(choice, stored.value(choice));
            }
        }
    }

    pub fn is_visible(&self) -> bool {
        self.is_on(VISIBLE)
    }

    pub fn may_be_watched(&self) -> bool {
        self.is_on(WATCHABLE) && self.is_visible()
    }

    /// Who may send invitations, challenges and dares.
    pub fn openness(&self) -> Openness {
        Openness::ALL[self.get(INVITATIONS)]
    }

    pub fn profile_openness(&self) -> Openness {
        Openness::ALL[self.get(PROFILE)]
    }

    pub fn terminal_sound(&self) -> TerminalSound {
        [TerminalSound::Off, TerminalSound::Bell, TerminalSound::Notes][self.get(TERMINAL_SOUND)]
    }

    /// The volumes.
    pub fn mixer(&self) -> Mixer {
        let [master, music, effects] = VOLUMES.map(|volume| self.get(volume) as u8);
        Mixer { master, music, effects }
    }

    /// Gives the key to this action alone. Its default keys go on working, unless taken.
    pub fn bind(&mut self, action: Action, key: Key) {
        bindings::bind(&mut self.0, None, action, key);
    }

    pub fn reset_keys(&mut self) {
        bindings::reset(&mut self.0);
    }

    /// Like `bind`, for one cabinet. No other loses the key.
    pub fn bind_in(&mut self, cabinet: &str, action: Action, key: Key) {
        bindings::bind(&mut self.0, Some(cabinet), action, key);
    }

    /// The settings as they hold in a cabinet that has these actions of its own, or outside all
    /// cabinets. Keys are only ever looked up in what this gives.
    pub fn within(&self, cabinet: Option<&str>, own: &[Action]) -> Self {
        Self(bindings::within(&self.0, cabinet, own))
    }

    /// The keys that trigger an action, the player's own first.
    pub fn keys(&self, action: Action) -> impl Iterator<Item = Key> {
        bindings::keys_of(&self.0, action)
    }

    pub fn key_name(&self, action: Action) -> String {
        self.keys(action).next().map_or("no key".into(), |key| key.to_string())
    }

    /// Which of `among` the input asks for. The wheel counts as an arrow key.
    pub fn action(&self, input: &Input, among: &[Action]) -> Option<Action> {
        let key = match *input {
            Input::Act(action) => return among.contains(&action).then_some(action),
            Input::Key(Key::Char(c)) => Key::Char(self.key_for(c)),
            Input::Key(key) => key,
            Input::Mouse(mouse) => match mouse.act {
                MouseAct::Scroll(direction) => Key::Arrow(direction),
                _ => return None,
            },
            _ => return None,
        };
        among.iter().copied().find(|&action| self.keys(action).any(|own| own == key))
    }

    /// Whether the input is this action's key or button.
    pub fn asks(&self, input: &Input, action: Action) -> bool {
        self.action(input, &[action]).is_some()
    }

    pub fn direction(&self, input: &Input) -> Option<Direction> {
        self.action(input, &keys::MOVES)?.direction()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_remapped_key_leaves_its_old_action() {
        let mut settings = Settings::default();
        let typed = |c| Input::Key(Key::Char(c));
        assert_eq!(settings.direction(&typed('W')), Some(Direction::Up));
        settings.bind(keys::PAUSE, Key::Char('w'));
        settings.bind(keys::UP, Key::Char('Ц'));
        assert_eq!(settings.direction(&typed('w')), None);
        assert_eq!(settings.direction(&typed('ц')), Some(Direction::Up));
        assert!(settings.asks(&typed('w'), keys::PAUSE));
        settings.reset_keys();
        assert_eq!(settings, Settings::default());
    }

    #[test]
    fn a_key_that_is_rebound_in_one_cabinet_stays_as_it_was_in_the_others() {
        const DIG: Action = Action::new("dig", "Dig", &[Key::Char('f')]);
        let w = Input::Key(Key::Char('w'));
        let mut as_first_released = Settings::default();
        as_first_released.bind(DIG, Key::Char('w'));
        let mut scoped = Settings::default();
        scoped.bind_in("mine", DIG, Key::Char('w'));
        for stored in [as_first_released, scoped] {
            let inside = stored.within(Some("mine"), &[DIG]);
            assert!(inside.asks(&w, DIG) && inside.direction(&w).is_none());
            assert_eq!(stored.within(Some("other"), &[]).direction(&w), Some(Direction::Up));
            assert_eq!(stored.within(None, &[]).direction(&w), Some(Direction::Up));
        }
    }

    #[test]
    fn any_key_can_be_bound_and_is_taken_only_where_it_would_clash() {
        for key in Key::named().chain(['<', ' ', '7', 'é'].map(Key::Char)) {
            let mut settings = Settings::default();
            settings.bind(keys::PAUSE, key);
            assert_eq!(settings.keys(keys::PAUSE).next(), Some(key));
        }
        let mut stored = Settings::default();
        let v = Input::Key(Key::Char('v'));
        stored.bind(keys::PLAY, Key::Char('v'));
        assert!(stored.within(None, &[]).asks(&v, keys::REPLAY));
        stored.bind(keys::NEW, Key::Char('v'));
        let settings = stored.within(None, &[]);
        assert!(settings.asks(&v, keys::PLAY) && !settings.asks(&v, keys::REPLAY));
    }

    #[test]
    fn an_unknown_stored_value_falls_back_to_the_default() {
        let settings = Settings([("theme".into(), "sepia".into())].into());
        assert_eq!(settings.theme(), None);
    }

    #[test]
    fn every_theme_can_be_chosen() {
        assert!(Theme::NAMES.iter().all(|name| THEME.values.contains(name)));
    }
}
