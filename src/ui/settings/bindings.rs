//! How remapped keys are stored among the settings, and which action loses a key to another.

use std::collections::BTreeMap;

use crate::{
    term::Key,
    ui::action::{Action, KeyPhase, keys},
};

/// The prefix of a key that is bound for the whole arcade. The first release stored its one
/// cabinet's keys under it too.
const KEY_PREFIX: &str = "key.";
/// Followed by a cabinet's command, for a key that holds only there.
const CABINET_KEY_PREFIX: &str = "keys.";

/// All of a player's settings, by name.
type StoredSettings = BTreeMap<String, String>;

fn prefix_of(cabinet: Option<&str>) -> String {
    cabinet.map_or(KEY_PREFIX.into(), |cabinet| format!("{CABINET_KEY_PREFIX}{cabinet}."))
}

/// In one cabinet, or else in the whole arcade. Another action of the same phase loses the key.
pub fn bind(stored: &mut StoredSettings, cabinet: Option<&str>, action: Action, key: Key) {
    let prefix = prefix_of(cabinet);
    let key = store_key(key);
    let is_rival =
        |name: &str| name.strip_prefix(&prefix).map(KeyPhase::of) == Some(action.phase());
    stored.retain(|name, value| !(is_rival(name) && *value == key));
    stored.insert(format!("{prefix}{}", action.id), key);
}

pub fn reset(stored: &mut StoredSettings) {
    stored.retain(|name, _| !name.starts_with(KEY_PREFIX) && !name.starts_with(CABINET_KEY_PREFIX));
}

/// A copy without the keys of other cabinets' actions, in which this cabinet's keys are bound as
/// if for the whole arcade.
pub fn within(stored: &StoredSettings, cabinet: Option<&str>, own: &[Action]) -> StoredSettings {
    let actions = || keys::REMAPPABLE.iter().chain(own);
    let mut holding = stored.clone();
    holding.retain(|name, _| {
        name.strip_prefix(KEY_PREFIX).is_none_or(|id| {
            KeyPhase::of(id) != KeyPhase::Always || actions().any(|action| action.id == id)
        })
    });
    if cabinet.is_some() && stored.keys().any(|name| name.starts_with(CABINET_KEY_PREFIX)) {
        let prefix = prefix_of(cabinet);
        for &action in actions() {
            let bound = stored.get(&format!("{prefix}{}", action.id));
            if let Some(key) = bound.and_then(|key| restore_key(key)) {
                bind(&mut holding, None, action, key);
            }
        }
    }
    holding
}

/// The keys that are bound for the whole arcade, each with its action's id.
fn all(stored: &StoredSettings) -> impl Iterator<Item = (&str, Key)> {
    stored
        .iter()
        .filter_map(|(name, key)| Some((name.strip_prefix(KEY_PREFIX)?, restore_key(key)?)))
}

pub fn is_bound(stored: &StoredSettings, key: Key) -> bool {
    all(stored).any(|(_, bound)| bound == key)
}

/// The key that the player has bound to an action, and then those of its defaults that are free.
pub fn keys_of(stored: &StoredSettings, action: Action) -> impl Iterator<Item = Key> {
    let own = all(stored).filter(move |(id, _)| *id == action.id).map(|(_, key)| key);
    let is_free = move |key: &Key| {
        // Keys such as that for a new game hold after a game and in a replay too.
        let is_rival = |id: &str| {
            KeyPhase::of(id) == action.phase() || keys::REMAPPABLE.iter().any(|own| own.id == id)
        };
        all(stored).all(|(id, bound)| bound != *key || !is_rival(id))
    };
    own.chain(action.keys.iter().copied().filter(is_free))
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
pub fn fold(key: char) -> char {
    key.to_lowercase().next().unwrap_or(key)
}
