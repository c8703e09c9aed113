//! A room's code: five characters that are easy to read out.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::error::JoinError;
use crate::players::Code;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RoomCode([u8; Self::LENGTH]);

impl RoomCode {
    pub const LENGTH: usize = 5;

    pub fn random() -> Self {
        let letters = Code::letters(Self::LENGTH).to_ascii_uppercase().into_bytes();
        Self(std::array::from_fn(|index| letters[index]))
    }
}

impl FromStr for RoomCode {
    type Err = JoinError;

    fn from_str(text: &str) -> Result<Self, JoinError> {
        let letters = text.trim().to_ascii_uppercase().into_bytes().try_into().ok().map(Self);
        letters
            .filter(|code| code.0.iter().all(u8::is_ascii_alphanumeric))
            .ok_or(JoinError::Unknown)
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.escape_ascii().fmt(f)
    }
}
