//! Why a request gets no answer.

use axum::{
    Extension,
    http::StatusCode,
    response::{IntoResponse, Response},
};

use crate::{server::ReplayError, store, support::metrics::METRICS};

#[derive(Clone, Debug)]
pub struct WebError {
    pub status: StatusCode,
    /// A clause.
    pub why: String,
}

impl WebError {
    pub fn new(status: StatusCode, why: impl ToString) -> Self {
        Self { status, why: why.to_string() }
    }

    pub fn not_found(why: impl ToString) -> Self {
        Self::new(StatusCode::NOT_FOUND, why)
    }

    pub fn bad_request(why: impl ToString) -> Self {
        Self::new(StatusCode::BAD_REQUEST, why)
    }

    /// Counts a refusal under the name of its limit.
    pub fn busy(limit: &'static str) -> Self {
        METRICS.refused(limit);
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "the pages are busy; try again in a moment")
    }

    pub fn undrawable() -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "that cannot be drawn")
    }
}

impl From<store::Error> for WebError {
    fn from(error: store::Error) -> Self {
        match error {
            store::Error::Refused(why) => Self::not_found(why),
            _ => Self::new(StatusCode::SERVICE_UNAVAILABLE, "the store is not available"),
        }
    }
}

impl From<ReplayError> for WebError {
    fn from(error: ReplayError) -> Self {
        let status = match error {
            ReplayError::NoSuchGame(_) | ReplayError::UnknownLevel => StatusCode::NOT_FOUND,
            ReplayError::NotKept => StatusCode::GONE,
            ReplayError::StoreAway | ReplayError::Busy => StatusCode::SERVICE_UNAVAILABLE,
            ReplayError::Damaged => StatusCode::INTERNAL_SERVER_ERROR,
            ReplayError::OpenDaily => {
                let why = "this daily is still open, so its board is a secret until midnight UTC";
                return Self::new(StatusCode::FORBIDDEN, why);
            }
        };
        Self::new(status, error)
    }
}

/// Plain text. A page's route finds the error in the response, and makes a page of it.
impl IntoResponse for WebError {
    fn into_response(self) -> Response {
        let text = format!("{}\n", self.why);
        (self.status, Extension(self), text).into_response()
    }
}
