//! What all requests share, and the one way in which they read the arcade: as a stranger would.

use std::{
    net::{IpAddr, Ipv4Addr},
    sync::Arc,
};

use axum::extract::State;
use serde::Deserialize;

use super::{draw_thread::DrawThread, error::WebError, overview::LatestOverview};
use crate::{
    cabinet::{Leaderboard, LevelId},
    friends::Showcase,
    games::catalogue,
    leaderboards::{Category, Ladder, Page, Period},
    players::Name,
    pool::Requester,
    screens::{Film, Visitor},
    server::{Arcade, ReplayError},
    store::{Recording, with_timeout},
    support::limits::{Address, Gate},
};

const ROWS: usize = 50;

/// How a handler is given the site.
pub type SharedSite = State<Arc<Site>>;

pub struct Site {
    pub arcade: Arc<Arcade>,
    pub draw_thread: DrawThread,
    pub overview: LatestOverview,
    /// Stands for every visitor of the web.
    pub stranger: Visitor,
    pub streams: Gate,
    pub streams_by_address: Gate<IpAddr>,
}

/// Which order of a leaderboard a request asks for.
#[derive(Deserialize)]
pub struct LadderQuery {
    pub board: Option<String>,
    pub period: Option<String>,
    pub view: Option<String>,
}

impl Site {
    pub fn new(arcade: Arc<Arcade>) -> std::io::Result<Self> {
        Ok(Self {
            draw_thread: DrawThread::start()?,
            overview: LatestOverview::default(),
            stranger: Visitor::stranger(),
            streams: Gate::new(arcade.limits.web_streams.count()),
            streams_by_address: Gate::new(arcade.limits.web_streams_per_ip.count()),
            arcade,
        })
    }

    /// What every path in a page begins with.
    pub fn root(&self) -> &str {
        self.arcade.venue.url.as_ref().map_or("", |url| &url.path)
    }

    /// Whether games at this level may be seen, which those of an open daily may not.
    pub fn may_show(&self, level: &LevelId) -> bool {
        self.stranger.profile.may_see(level, catalogue::today())
    }

    /// The whole web has one player's share of the pool.
    fn requester(&self) -> Requester {
        let address = Address(Ipv4Addr::UNSPECIFIED.into());
        Requester { player: self.stranger.player.id, address }
    }

    pub async fn scores(
        &self,
        board: &str,
        query: &LadderQuery,
    ) -> Result<(Leaderboard, Page), WebError> {
        let board = catalogue::leaderboard(board);
        let board = board.ok_or_else(|| WebError::not_found("there is no such leaderboard"))?;
        let period = query.period.as_deref().map_or(Ok(Period::All), Period::named);
        let period = period.map_err(WebError::bad_request)?;
        let view = query.view.as_deref().map_or(Ok(Category::Unbroken), Category::named);
        let view = view.map_err(WebError::bad_request)?;
        let ladder = Ladder::new(&board, period, view);
        let page = with_timeout(self.arcade.store.scores(ladder, ROWS, None)).await?;
        Ok((board, page))
    }

    pub async fn showcase(&self, name: &str) -> Result<Showcase, WebError> {
        let read = self.arcade.store.showcase(&self.stranger.player, Some(read_name(name)?));
        Ok(with_timeout(read).await?)
    }

    pub async fn recording(&self, id: &str) -> Result<Recording, WebError> {
        let id = id.parse().map_err(|_| WebError::not_found("no finished game has that id"))?;
        Ok(self.arcade.replays.find(id).await?)
    }

    pub async fn film(&self, recording: &Recording) -> Result<Film, WebError> {
        let log = self.arcade.replays.log_of(recording, &self.stranger.profile, self.requester());
        Ok(Film::of(recording, log.await?))
    }

    /// Only of the first cabinet: some bots would take the web's whole share of the pool.
    pub async fn demo(&self) -> Result<Film, WebError> {
        let log = self.arcade.replays.demo(catalogue::CABINETS[0].label(), self.requester()).await;
        log.map(Film::of_demo).ok_or(ReplayError::Busy.into())
    }
}

pub fn read_name(name: &str) -> Result<Name, WebError> {
    name.parse().map_err(|_| WebError::not_found("no player has that name"))
}
