//! Searching a player's history, a page to each operation.

use super::{error::Result, handle::Store, retry_queue::with_timeout};
use crate::{
    cabinet::{Label, Measure},
    players::{Among, HistoryFilter, Player, TryCounts},
    referee::{Finished, HistoryPlace},
};

const GAMES_AT_ONCE: usize = 500;
/// So one search looks at 20,000 games at most.
const MOST_PAGES: usize = 40;

pub struct HistoryPage {
    /// Newest first.
    pub games: Vec<Finished>,
    /// Where to go on, unless the history ends here.
    pub next: Option<HistoryPlace>,
}

impl Store {
    /// It is asked for after each game, so the search ends with the games that the tallies know of.
    pub async fn try_counts(&self, player: &Player, cabinet: Label) -> Result<TryCounts> {
        let profile = with_timeout(self.whole_profile(player)).await?;
        let tallies = profile.map(|(_, profile)| profile.levels).unwrap_or_default();
        let filter = HistoryFilter { among: Among::Cabinet(cabinet), ..HistoryFilter::default() };
        let own = tallies.iter().filter(|(level, _)| filter.among.includes(level));
        let played: usize = own.map(|(_, tally)| tally.games as usize).sum();
        let limit = played.clamp(1, TryCounts::MOST_GAMES);
        let mut games = self.search_history(player, &filter, None, limit).await?.games;
        games.retain(|game| game.measure == Measure::Tries);
        Ok(TryCounts::of(&games))
    }

    pub async fn search_history(
        &self,
        player: &Player,
        filter: &HistoryFilter,
        mut before: Option<HistoryPlace>,
        limit: usize,
    ) -> Result<HistoryPage> {
        let at_once = if *filter == HistoryFilter::default() { limit } else { GAMES_AT_ONCE };
        let mut games = Vec::new();
        for _ in 0..MOST_PAGES {
            let page = with_timeout(self.history(player, before, at_once)).await?;
            if page.is_empty() {
                return Ok(HistoryPage { games, next: None });
            }
            for game in page {
                before = Some(game.place());
                games.extend(Some(game).filter(|game| filter.lets_through(game)));
                if games.len() == limit {
                    return Ok(HistoryPage { games, next: before });
                }
            }
        }
        Ok(HistoryPage { games, next: before })
    }
}
