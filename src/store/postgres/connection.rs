//! A connection for a thread that may block.

use tokio::runtime::Runtime;

use super::query_job::Obstacle;
use crate::{
    database::{Link, is_collision},
    store::Error,
};

pub struct Connection {
    link: Link,
    runtime: Runtime,
}

/// Why a transaction failed.
pub enum Setback {
    /// Only because of another one.
    PutOff(Obstacle),
    Failure(Error),
}

impl Connection {
    pub fn new(link: Link) -> std::io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        Ok(Self { link, runtime })
    }

    pub fn is_connected(&self) -> bool {
        self.link.is_connected()
    }

    pub fn wait<T>(
        &mut self,
        statement: impl AsyncFnOnce(&mut Link) -> sqlx::Result<T>,
    ) -> Result<T, Setback> {
        self.runtime.block_on(statement(&mut self.link)).map_err(|error| {
            if is_collision(&error) {
                Setback::PutOff(Obstacle::Crowded)
            } else {
                Setback::Failure(error.into())
            }
        })
    }

    /// Runs statements that take no values and give no rows.
    pub fn script(&mut self, sql: &'static str) -> Result<(), Setback> {
        self.wait(async |link| link.script(sql).await)
    }
}
