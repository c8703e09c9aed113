//! The store on PostgreSQL: one table, and a serializable transaction for each operation.

mod archive;
mod pool;
mod table;
mod transaction;

pub use archive::{PostgresSnapshot, Restoration};
pub use pool::QueryThreads;

impl From<sqlx::Error> for super::Error {
    fn from(error: sqlx::Error) -> Self {
        Self::Unavailable(crate::database::describe(&error))
    }
}
