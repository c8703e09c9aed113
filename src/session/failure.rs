//! Why a visit ends with a status other than zero.

use super::wire::Gone;
use crate::support::limits::Denial;

pub enum Failure {
    WrongCall(String),
    Failed(String),
    Gone,
}

impl Failure {
    pub fn store_away() -> Self {
        Self::Failed("the store is not available; try again later".into())
    }
}

impl From<Denial> for Failure {
    fn from(refusal: Denial) -> Self {
        Self::Failed(refusal.note())
    }
}

impl From<Gone> for Failure {
    fn from(Gone: Gone) -> Self {
        Self::Gone
    }
}

impl From<crate::store::Error> for Failure {
    fn from(error: crate::store::Error) -> Self {
        Self::Failed(error.for_player())
    }
}
