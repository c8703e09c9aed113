//! A store that does not hold what was written to it.

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the store is damaged: {0}")]
pub struct Damage(pub String);
