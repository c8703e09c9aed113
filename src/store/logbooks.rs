//! The store's calls about a player's own records.

use std::collections::BTreeMap;

use super::{
    error::{Error, Reply, Result},
    handle::{Store, own},
    job::Queue,
    operations::{RecordKey, Txn, logbooks, players, results},
};
use crate::{
    cabinet::{Level, LevelId},
    leaderboards::PersonalRecords,
    players::{Logbook, Player, PlayerId},
    referee::{Finished, GameId},
};

const GAMES_AT_ONCE: usize = 200;
/// Each may have to be played through.
const WINS_AT_ONCE: usize = 20;
/// A player who keeps finishing games meanwhile is seen to at the next start.
const MOST_TRIES: usize = 3;

impl Store {
    pub fn records(&self, player: &Player, level: Level) -> impl Reply<PersonalRecords> + use<> {
        let (queue, player) = own(player);
        self.read(queue, move |txn| {
            let own = players::id_of(txn, &player)?;
            logbooks::read_records(txn, own, &level)
        })
    }

    /// Enters the wins that an earlier release has stored in logbooks, and under their specialities.
    pub(super) async fn catch_up_logbooks(&self) -> Result<()> {
        let mut rest = Some(RecordKey::players().family());
        let mut has_ranked = false;
        while let Some(range) = rest {
            let find = move |txn: &mut Txn| logbooks::players_behind(txn, range.clone());
            let (behind, next) = self.read(Queue::Any, find).await?;
            for player in behind {
                has_ranked = true;
                match self.rebuild_logbooks(player).await {
                    // Their records are a newer version's to look after.
                    Ok(()) | Err(Error::Newer) => {}
                    Err(error) => return Err(error),
                }
            }
            rest = next;
        }
        if has_ranked {
            self.announce_boards(None);
        }
        Ok(())
    }

    async fn rebuild_logbooks(&self, player: PlayerId) -> Result<()> {
        let queue = Queue::Of(player.0);
        for _ in 0..MOST_TRIES {
            let total = self.read(queue, move |txn| logbooks::total_games(txn, player)).await?;
            let wins = self.all_wins(player).await?;
            for some in wins.chunks(WINS_AT_ONCE) {
                let ids: Vec<GameId> = some.iter().map(|win| win.id).collect();
                self.read(queue, move |txn| logbooks::rank_again(txn, &ids)).await?;
            }
            let mut books: BTreeMap<LevelId, Logbook> = BTreeMap::new();
            for win in wins.iter().rev() {
                books.entry(win.level.clone()).or_default().add(win);
            }
            let replace =
                move |txn: &mut Txn| logbooks::replace_logbooks(txn, player, total, &books);
            if self.read(queue, replace).await? {
                break;
            }
        }
        Ok(())
    }

    /// Newest first, and without their figures, since there may be very many.
    async fn all_wins(&self, player: PlayerId) -> Result<Vec<Finished>> {
        let mut wins = Vec::new();
        let mut before = None;
        loop {
            let read =
                move |txn: &mut Txn| results::read_history(txn, player, before, GAMES_AT_ONCE);
            let games = self.read(Queue::Of(player.0), read).await?;
            let Some(last) = games.last() else { return Ok(wins) };
            before = Some(last.place());
            for mut win in games.into_iter().filter(logbooks::belongs_in_logbook) {
                win.summary.figures.clear();
                wins.push(win);
            }
        }
    }
}
