//! Display names.

use std::{fmt, str::FromStr};

use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Name(String);

impl Name {
    pub const LONGEST: usize = 16;

    /// Whether a name may have this character.
    pub fn allows(c: char) -> bool {
        c.is_ascii_alphanumeric() || c == '_' || c == '-'
    }

    /// A random name, for a player who has not chosen one.
    pub fn generated() -> Self {
        const MOODS: [&str; 16] = [
            "bold", "brisk", "calm", "deft", "eager", "fond", "glad", "keen", "lucky", "merry",
            "neat", "quick", "sly", "spry", "warm", "wise",
        ];
        const ANIMALS: [&str; 16] = [
            "crab", "crow", "fox", "hare", "heron", "koala", "lynx", "mole", "moth", "newt",
            "otter", "owl", "seal", "stoat", "vole", "wren",
        ];
        let [mood, animal] =
            [MOODS, ANIMALS].map(|words| *words.choose(&mut rand::rng()).unwrap_or(&"new"));
        Self(format!("{mood}-{animal}{}", rand::random_range(10..10_000)))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Names that differ only in case are the same name.
    pub fn folded(&self) -> String {
        self.0.to_ascii_lowercase()
    }
}

impl FromStr for Name {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if !(2..=Self::LONGEST).contains(&text.len()) || !text.chars().all(Self::allows) {
            return Err("a name is 2 to 16 letters (A to Z), digits, _ or -");
        }
        if ["admin", "guest", "play"].iter().any(|reserved| text.eq_ignore_ascii_case(reserved)) {
            return Err("that name is reserved: choose another");
        }
        Ok(Self(text.into()))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rules_for_names() {
        for bad in ["a", "seventeen-letters", "a b", "é1", "Admin", "PLAY", "\x1b[2J"] {
            assert!(bad.parse::<Name>().is_err(), "{bad}");
        }
        for name in (0..1000).map(|_| Name::generated()) {
            assert_eq!(name.as_str().parse(), Ok(name));
        }
    }
}
