//! The lobbies' line about the latest record. It is read from the leaderboard, so that it follows
//! a change of name, and goes when the game or its player is removed.

use std::{sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};
use tokio::{sync::watch, time::sleep};

use crate::{
    cabinet::LevelId,
    games::catalogue,
    leaderboards::{Ladder, Row},
    players::Name,
    presence::Presence,
    referee::{Finished, GameId},
    store::{Store, with_timeout},
};

const REST: Duration = Duration::from_millis(500);

/// A game that has taken the first place on its level's leaderboard.
#[derive(Clone, Serialize, Deserialize)]
pub struct NewRecord {
    pub level: LevelId,
    pub game: GameId,
}

/// `None` for a game without a result.
pub fn sentence(name: &Name, game: &Finished) -> Option<String> {
    let result = game.measure.show(game.achievement()?);
    Some(format!("{name} set the record for {}: {result}", catalogue::title(&game.level)))
}

/// Keeps the line true to the latest record, for as long as records are sent.
pub async fn follow(
    mut latest: watch::Receiver<Option<NewRecord>>,
    store: Store,
    presence: Arc<Presence>,
) {
    loop {
        let record = latest.borrow_and_update().clone();
        tokio::select! {
            biased;
            changed = latest.changed() => if changed.is_err() { return },
            Some(()) = keep_true(record, &store, &presence) => {}
        }
    }
}

/// Ends only if there is nothing to follow.
async fn keep_true(record: Option<NewRecord>, store: &Store, presence: &Presence) -> Option<()> {
    let record = record?;
    let ladder = Ladder::records(catalogue::level(&record.level)?.leaderboards.first()?);
    let mut changes = store.watch(&ladder.board);
    loop {
        sleep(REST).await;
        changes.mark_unchanged();
        let Ok(page) = with_timeout(store.scores(ladder.clone(), 1, None)).await else { continue };
        let holder: Option<&Row> = page.rows.iter().find(|row| row.game.id == record.game);
        presence.feed(holder.and_then(|row| sentence(&row.name, &row.game)));
        changes.changed().await.ok()?;
    }
}
