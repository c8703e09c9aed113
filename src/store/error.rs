//! Why the store did not do something.

use crate::cabinet::Refusal;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The request is at fault, and would fail again.
    #[error("{0}")]
    Refused(String),
    /// A game or a match does not allow it.
    #[error("{0}")]
    AgainstRules(Refusal),
    #[error("the store is not available: {0}")]
    Unavailable(String),
    #[error("that game has gone on somewhere else")]
    Superseded,
    #[error("that level has another saved game")]
    Occupied,
    #[error("a newer version of the arcade has stored that; try again once it is upgraded here")]
    Newer,
}

impl Error {
    /// As a sentence for the player.
    pub fn refusal(&self) -> Refusal {
        match self {
            Self::AgainstRules(refusal) => refusal.clone(),
            other => Refusal::new(format!("Sorry, {}.", other.for_player())),
        }
    }

    /// Without the details of an outage, which name the server's files and are in its log.
    pub fn for_player(&self) -> String {
        match self {
            Self::Unavailable(_) => "the store is not available; try again later".into(),
            refusal => refusal.to_string(),
        }
    }
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

pub trait Reply<T>: Future<Output = Result<T>> + Send + 'static {}
impl<T, F: Future<Output = Result<T>> + Send + 'static> Reply<T> for F {}

pub fn refuse<T>(why: impl Into<String>) -> Result<T> {
    Err(Error::Refused(why.into()))
}
