//! Many operations in one transaction, with a few trips to the database for all of them.
//!
//! Each round runs the operations on what has been fetched, and then fetches all that they lacked.
//! An operation is done with the first run that lacks nothing, and later ones see its writes.

use super::{
    connection::{Connection, Setback},
    query_job::{Fate, JobLane, Obstacle, QueryJob},
    transaction::Transaction,
    trial_run::{OnMiss, try_operation},
};
use crate::store::operations::Writes;

/// The first round stops each operation at its first miss, whose records decide its path. Then come
/// so many rounds of guessing. In the last round an operation fetches at each miss, which ends even
/// a long chain of reads or a random key.
const GUESSING_ROUNDS: usize = 6;

/// Gives each job's fate, once what was done has been committed.
pub fn run(
    connection: &mut Connection,
    lane: &JobLane,
    jobs: &mut [QueryJob],
) -> Result<Vec<Fate>, Setback> {
    let fates = Transaction::begin(connection, lane).and_then(|begun| run_in(begun, jobs));
    if fates.is_err() && connection.is_connected() {
        connection.script("ROLLBACK").ok();
    }
    fates
}

fn run_in(mut transaction: Transaction, jobs: &mut [QueryJob]) -> Result<Vec<Fate>, Setback> {
    let mut fates = vec![Fate::PutOff(Obstacle::Busy); jobs.len()];
    let mut pending: Vec<_> = jobs.iter_mut().zip(&mut fates).collect();
    let mut writes = Writes::new();
    let rounds = [OnMiss::Stop].into_iter().chain([OnMiss::Guess; GUESSING_ROUNDS]);
    for on_miss in rounds.chain([OnMiss::Fetch]) {
        for (job, fate) in std::mem::take(&mut pending) {
            match try_operation(&mut transaction, &mut writes, &mut *job.work, on_miss)? {
                Some(reached) => *fate = reached,
                None => pending.push((job, fate)),
            }
        }
        if pending.is_empty() {
            break;
        }
        transaction.fetch()?;
    }
    transaction.commit(writes)?;
    Ok(fates)
}
