//! Sign-in codes: a user name that is also a password.

use std::fmt;

use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// Twenty of these carry 99 bits. None can be mistaken for another.
const ALPHABET: &[u8] = b"23456789abcdefghjkmnpqrstuvwxyz";
const GROUPS: usize = 4;
const GROUP_LENGTH: usize = 5;

/// Has no `Debug`, so that it cannot slip into a log.
#[derive(Clone, PartialEq, Eq)]
pub struct Code(String);

/// A code is too random to be searched for, so a fast hash without salt is enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CodeHash(pub [u8; 32]);

impl Code {
    pub fn random() -> Self {
        let groups: Vec<String> = (0..GROUPS).map(|_| Self::letters(GROUP_LENGTH)).collect();
        Self(groups.join("-"))
    }

    /// Random letters and digits that are easy to read out.
    pub fn letters(count: usize) -> String {
        ALPHABET
            .choose_iter(&mut rand::rng())
            .into_iter()
            .flatten()
            .take(count)
            .map(|&c| char::from(c))
            .collect()
    }

    /// `None` unless the text has the shape of a code, which no display name has.
    pub fn parse(text: &str) -> Option<Self> {
        let is_group = |group: &str| {
            group.len() == GROUP_LENGTH && group.bytes().all(|c| c.is_ascii_alphanumeric())
        };
        (text.split('-').count() == GROUPS && text.split('-').all(is_group))
            .then(|| Self(text.to_ascii_lowercase()))
    }

    pub fn hash(&self) -> CodeHash {
        CodeHash(Sha256::digest(&self.0).into())
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_long_enough_and_ignores_case() {
        assert!((ALPHABET.len() as f64).log2() * (GROUPS * GROUP_LENGTH) as f64 >= 80.0);
        let code = Code::random();
        assert_eq!(Code::parse(&code.0.to_uppercase()).unwrap().hash(), code.hash());
        assert_ne!(Code::random().hash(), code.hash());
        assert!(Code::parse("a-very-long-user-name").is_none());
    }
}
