//! The store on PostgreSQL: one table of records, on which batches of operations run.
//!
//! The [`agenda`] sorts waiting operations into batches, and each thread of the [`pool`] runs one
//! [`batch`] at a time as a [`transaction`]. A writer [`locks`] the groups of records that it touches.

mod agenda;
mod archive;
mod backfill;
mod batch;
mod connection;
mod excerpt;
mod locks;
mod pool;
mod query_job;
mod sql_tables;
mod table;
mod transaction;
mod trial_run;

pub use archive::{PostgresSnapshot, Restoration};
pub use backfill::fill_sql_tables;
pub use pool::QueryThreads;

impl From<sqlx::Error> for super::Error {
    fn from(error: sqlx::Error) -> Self {
        Self::Unavailable(crate::database::describe(&error))
    }
}
