//! A player's settings: named choices and remapped keys. Games bring their own of both.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::action::{Action, Input, KeyPhase, keys};
use crate::{
    sound::{Mixer, TerminalSound},
    term::{CyrillicLayout, Direction, Key, MouseAct, Theme},
};

/// A setting that has one of a few named values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub id: &'static str,
    pub label: &'static str,
    pub about: &'static str,
    pub values: &'static [&'static str],
    pub default: usize,
}

impl Choice {
    /// A choice between off and on.
    pub const fn switch(
        id: &'static str,
        label: &'static str,
        about: &'static str,
        on: bool,
    ) -> Self {
        Self { id, label, about, values: &["off", "on"], default: on as usize }
    }

    const fn volume(id: &'static str, label: &'static str, default: usize) -> Self {
        let about = "To hear music and effects, see: {ssh} help sound";
        let values = &["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10"];
        Self { id, label, about, values, default }
    }
}

pub const THEME: Choice = Choice {
    id: "theme",
    label: "Theme",
    about: "auto follows your terminal. high-contrast suits colour-blind players.",
    values: &["dark", "auto", "light", "classic", "high-contrast", "ascii"],
    default: 1,
};
pub const LAYOUT: Choice = Choice {
    id: "cyrillic_layout",
    label: "Cyrillic keys",
    about: "Letters work by their place. Russian also suits Ukrainian and Belarusian.",
    values: &CyrillicLayout::NAMES,
    default: 0,
};
pub const ANIMATIONS: Choice =
    Choice::switch("animations", "Animations", "They never delay your input.", true);
pub const EXPERT_FIGURES: Choice = Choice {
    id: "expert_figures",
    label: "Expert figures",
    about: "Shown with a result. auto: once you have won ten games.",
    values: &["auto", "on", "off"],
    default: 0,
};
pub const SECOND_PRESS: Choice = Choice::switch(
    "second_press",
    "New game asks twice",
    "Once a run is ten seconds old. F2 never asks.",
    true,
);
pub const PACE: Choice = Choice::switch(
    "pace",
    "Pace against your best",
    "How far you are ahead of your best run, or behind.",
    true,
);
pub const WATCHABLE: Choice = Choice::switch(
    "watchable",
    "Others may watch",
    "Watchers see what you see, and nothing more.",
    true,
);
pub const VISIBLE: Choice = Choice::switch(
    "visible",
    "Show that I am here",
    "off: you are in no list of who is here, and nobody can watch you.",
    true,
);

pub const PROFILE: Choice = Choice {
    id: "profile",
    label: "Profile is for",
    about: "friends: the people you follow. Leaderboards list your results either way.",
    values: &Openness::WORDS,
    default: 0,
};

pub const INVITATIONS: Choice = Choice {
    id: "invitations",
    label: "Invitations from",
    about: "Also challenges and dares. friends: the people you follow.",
    values: &Openness::WORDS,
    default: 0,
};

pub const PRIVACY: [Choice; 4] = [WATCHABLE, VISIBLE, PROFILE, INVITATIONS];

pub const NOTIFICATIONS: Choice = Choice::switch(
    "notifications",
    "Desktop notices",
    "For your turn, a challenge or an invitation, if your terminal can show them.",
    false,
);

/// Whom a player lets do something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Openness {
    Anybody,
    /// Those whom the player follows.
    Followed,
    Nobody,
}

impl Openness {
    const ALL: [Self; 3] = [Self::Anybody, Self::Followed, Self::Nobody];
    const WORDS: [&str; 3] = ["anybody", "friends", "nobody"];
}

pub const TERMINAL_SOUND: Choice = Choice {
    id: "terminal_sound",
    label: "Terminal sound",
    about: "bell: at a win or loss. notes: in Windows Terminal, mintty and Contour.",
    values: &["off", "bell", "notes"],
    default: 0,
};
const MASTER: Choice = Choice::volume("volume.master", "Master", 7);
const MUSIC: Choice = Choice::volume("volume.music", "Music", 5);
const EFFECTS: Choice = Choice::volume("volume.effects", "Effects", 8);
pub const VOLUMES: [Choice; 3] = [MASTER, MUSIC, EFFECTS];

/// Holds only what the player changed, by name, so that a new setting needs no migration.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings(pub BTreeMap<String, String>);

/// The prefix of a key that is bound for the whole arcade. The first release stored its one
/// cabinet's keys under it too.
const KEY_PREFIX: &str = "key.";
/// Followed by a cabinet's command, for a key that holds only there.
const CABINET_KEY_PREFIX: &str = "keys.";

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
        let letter = fold(typed);
        if letter.is_ascii() || self.bindings().any(|(_, bound)| bound == Key::Char(letter)) {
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
        self.bind_under(KEY_PREFIX, action, key);
    }

    fn bind_under(&mut self, prefix: &str, action: Action, key: Key) {
        let key = store_key(key);
        let is_rival =
            |name: &str| name.strip_prefix(prefix).map(KeyPhase::of) == Some(action.phase());
        self.0.retain(|name, value| !(is_rival(name) && *value == key));
        self.0.insert(format!("{prefix}{}", action.id), key);
    }

    pub fn reset_keys(&mut self) {
        self.0.retain(|name, _| {
            !name.starts_with(KEY_PREFIX) && !name.starts_with(CABINET_KEY_PREFIX)
        });
    }

    /// Like `bind`, for one cabinet. No other loses the key.
    pub fn bind_in(&mut self, cabinet: &str, action: Action, key: Key) {
        self.bind_under(&format!("{CABINET_KEY_PREFIX}{cabinet}."), action, key);
    }

    /// The settings as they hold in a cabinet that has these actions of its own, or outside all
    /// cabinets. Keys are only ever looked up in what this gives.
    pub fn within(&self, cabinet: Option<&str>, own: &[Action]) -> Self {
        let actions = || keys::REMAPPABLE.iter().chain(own);
        let mut settings = self.clone();
        settings.0.retain(|name, _| {
            name.strip_prefix(KEY_PREFIX).is_none_or(|id| {
                KeyPhase::of(id) != KeyPhase::Always || actions().any(|action| action.id == id)
            })
        });
        let Some(cabinet) = cabinet else { return settings };
        for &action in actions() {
            let bound = self.0.get(&format!("{CABINET_KEY_PREFIX}{cabinet}.{}", action.id));
            if let Some(key) = bound.and_then(|key| restore_key(key)) {
                settings.bind(action, key);
            }
        }
        settings
    }

    fn bindings(&self) -> impl Iterator<Item = (&str, Key)> {
        self.0
            .iter()
            .filter_map(|(name, key)| Some((name.strip_prefix(KEY_PREFIX)?, restore_key(key)?)))
    }

    /// The keys that trigger an action, the player's own first.
    pub fn keys(&self, action: Action) -> impl Iterator<Item = Key> {
        let own = self.bindings().filter(move |(id, _)| *id == action.id).map(|(_, key)| key);
        let is_free = move |key: &Key| {
            // Keys such as that for a new game hold after a game and in a replay too.
            let is_rival = |id: &str| {
                KeyPhase::of(id) == action.phase()
                    || keys::REMAPPABLE.iter().any(|own| own.id == id)
            };
            self.bindings().all(|(id, bound)| bound != *key || !is_rival(id))
        };
        own.chain(action.keys.iter().copied().filter(is_free))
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

/// A character stands for itself. The first release reads only the `<` of any other key.
fn store_key(key: Key) -> String {
    match key {
        Key::Char(typed) => fold(typed).to_string(),
        named => format!("<{named}>"),
    }
}

fn restore_key(stored: &str) -> Option<Key> {
    match stored.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')) {
        Some(name) => Key::from_name(name),
        None => stored.chars().next().map(Key::Char),
    }
}

/// Caps Lock must not change what a key does.
fn fold(key: char) -> char {
    key.to_lowercase().next().unwrap_or(key)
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
