//! Why a move or a request was refused.

use std::borrow::Cow;

/// Why something was not done, as a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(Cow<'static, str>);

impl Refusal {
    pub const GAME_OVER: Self = Self(Cow::Borrowed("The game is over."));
    pub const NOT_YOUR_TURN: Self = Self(Cow::Borrowed("It is not your turn."));

    pub fn new(reason: impl Into<Cow<'static, str>>) -> Self {
        Self(reason.into())
    }
}
