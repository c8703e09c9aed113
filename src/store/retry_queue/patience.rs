//! How long a visitor waits for the store.

use std::time::Duration;

use tokio::time::timeout;

use crate::store::{Error, Result};

/// For an answer that a visitor is waiting for.
pub async fn with_timeout<T>(reply: impl Future<Output = Result<T>>) -> Result<T> {
    timeout(Duration::from_secs(5), reply)
        .await
        .unwrap_or(Err(Error::Unavailable("no answer".into())))
}
