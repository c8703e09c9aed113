//! Adding what earlier releases do not write.
//!
//! It is done at every start, since in a rolling upgrade a node of such a release goes on writing
//! until the last new one starts. So most of it need not wait for the disk, and is queued as reading.

use jiff::{SignedDuration, Timestamp};

use super::{
    error::Result,
    handle::Store,
    job::Queue,
    operations::{RecordKey, Txn, backfill, friends::departures, medals, rooms},
    postgres,
};
use crate::{games::catalogue, leaderboards::Category};

impl Store {
    pub async fn catch_up(&self) -> Result<()> {
        let backfill = match self.database() {
            Some(database) => postgres::fill_sql_tables(database).await?,
            None => None,
        };
        self.read(Queue::Any, rooms::hold_unlisted_seats).await?;
        self.list_among_all().await?;
        self.list_by_month().await?;
        self.settle_departed().await?;
        self.catch_up_logbooks().await?;
        match backfill {
            Some(backfill) => backfill.finish().await,
            None => Ok(()),
        }
    }

    async fn list_among_all(&self) -> Result<()> {
        for board in catalogue::LEADERBOARDS.iter().filter(|board| board.is_real_time) {
            let mut from = None;
            loop {
                let list = move |txn: &mut Txn| backfill::list_among_all(txn, board, from.clone());
                from = self.read(Queue::Any, list).await?;
                if from.is_none() {
                    break;
                }
            }
        }
        Ok(())
    }

    /// The whole month the first time, and later the day that an upgrade may have taken.
    async fn list_by_month(&self) -> Result<()> {
        // Before any best of a new month displaces one of the last.
        self.award_medals().await?;
        let now = Timestamp::now();
        let is_first_time = self.read(Queue::Any, medals::open_month).await?.is_none();
        let days = if is_first_time { 31 } else { 1 };
        let since = now - SignedDuration::from_hours(days * 24);
        for board in catalogue::LEADERBOARDS.iter() {
            for &view in Category::of(board) {
                let mut rest = Some(backfill::rungs_since(board, view, since));
                while let Some(rungs) = rest {
                    let list = move |txn: &mut Txn| {
                        backfill::list_by_month(txn, board, view, since, rungs.clone())
                    };
                    rest = self.read(Queue::Any, list).await?;
                }
            }
        }
        self.write(Queue::Any, move |txn| medals::begin_medals(txn, now)).await
    }

    async fn settle_departed(&self) -> Result<()> {
        for accounts in RecordKey::departures() {
            let mut rest = Some(accounts);
            while let Some(accounts) = rest {
                let settle =
                    move |txn: &mut Txn| departures::settle_departed(txn, accounts.clone());
                rest = self.read(Queue::Any, settle).await?;
            }
        }
        Ok(())
    }
}
