//! The arcade at a glance, read once for all who ask at about the same time.

use std::{
    collections::BTreeMap,
    sync::Arc,
    time::{Duration, Instant},
};

use tokio::sync::Mutex;

use crate::{
    cabinet::{Label, Leaderboard, LeaderboardId},
    games::catalogue,
    leaderboards::{Ladder, Row},
    presence::Crowd,
    server::Arcade,
    store::{self, Store, WorldMap, with_timeout},
};

const FRESH_FOR: Duration = Duration::from_secs(1);
/// A slow store is read more rarely, so that this takes only a tenth of its time.
const FRESH_FOR_READS: u32 = 9;
const STALE_AFTER: Duration = Duration::from_secs(10);
const LEADERS: usize = 3;
const DOTS_ACROSS: u64 = 44;

pub struct Overview {
    pub crowd: Crowd,
    /// The first few of each listed leaderboard. Empty while the store is away.
    leaders: BTreeMap<LeaderboardId, Vec<Row>>,
    pub world: Option<WorldMap>,
}

impl Overview {
    async fn read(arcade: &Arcade) -> Self {
        let stored = with_timeout(read_stored(&arcade.store)).await;
        let (leaders, world) = stored.unwrap_or_default();
        Self { crowd: arcade.presence.survey_all(), leaders, world }
    }

    pub fn has_scores(&self) -> bool {
        !self.leaders.is_empty()
    }

    pub fn leaders(&self, board: &Leaderboard) -> &[Row] {
        self.leaders.get(&board.id).map_or(&[], Vec::as_slice)
    }

    /// The first of the cabinet's leaderboards that has anybody on it, or else its first.
    pub fn main_board(&self, cabinet: Label) -> Option<Leaderboard> {
        let mut boards = catalogue::leaderboards_of(cabinet);
        let in_use = boards.find(|board| !self.leaders(board).is_empty());
        in_use.or_else(|| catalogue::leaderboards_of(cabinet).next())
    }
}

/// One read at a time, so that players' writes come between them.
async fn read_stored(
    store: &Store,
) -> store::Result<(BTreeMap<LeaderboardId, Vec<Row>>, Option<WorldMap>)> {
    let boards: Vec<Leaderboard> = catalogue::listed_leaderboards().collect();
    let mut leaders = BTreeMap::new();
    for board in boards {
        let page = store.scores(Ladder::records(&board), LEADERS, None).await?;
        leaders.insert(board.id, page.rows);
    }
    Ok((leaders, store.whole_world(DOTS_ACROSS).await?))
}

/// With the moment until which it is used.
#[derive(Default)]
pub struct LatestOverview(Mutex<Option<(Arc<Overview>, Instant)>>);

impl LatestOverview {
    pub async fn get(&self, arcade: &Arcade) -> Arc<Overview> {
        let mut latest = self.0.lock().await;
        if let Some((overview, fresh_until)) = &*latest
            && Instant::now() < *fresh_until
        {
            return overview.clone();
        }
        let began = Instant::now();
        let overview = Arc::new(Overview::read(arcade).await);
        let fresh_for = (FRESH_FOR_READS * began.elapsed()).clamp(FRESH_FOR, STALE_AFTER);
        *latest = Some((overview.clone(), Instant::now() + fresh_for));
        overview
    }
}
