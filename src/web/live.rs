//! A live game for a browser. It is the terminal's own screen for watching, with a stranger before
//! it, so it keeps the same secrets.

use std::{
    convert::Infallible,
    net::IpAddr,
    sync::Arc,
    time::{Duration, Instant},
};

use axum::{
    Extension,
    extract::{Path, Query, State},
    response::{IntoResponse, Sse, sse},
};
use futures_util::stream;
use ratatui::layout::Size;
use serde_json::json;
use tokio::{
    task::yield_now,
    time::{sleep_until, timeout},
};

use super::{
    connections::Tenure,
    error::WebError,
    look::Look,
    paint::{self, Svg},
    site::{SharedSite, Site, read_name},
};
use crate::{
    players::Name,
    presence::Watching,
    screens::{Context, News, Screen, WatchScreen},
    support::limits::{Address, Pass},
    term::Picture,
    ui::Canvas,
};

/// A player's visit shows its game only once somebody watches.
const FIRST_SIGHT_WITHIN: Duration = Duration::from_millis(500);
/// The least time between two frames of a stream: with many streams, so much that together they
/// get a thousand a second.
const REST: Duration = Duration::from_millis(40);
const REST_PER_STREAM: Duration = Duration::from_millis(1);
/// Within the time after which a silent connection is closed, here or by a proxy.
const LONGEST_SILENCE: Duration = Duration::from_secs(10);
/// A browser then asks again, which lets the limits choose anew.
const LONGEST_STREAM: Duration = Duration::from_mins(30);
const ASK_AGAIN_AFTER: Duration = Duration::from_secs(3);

/// A screen for watching, with what it needs to be drawn.
struct Onlooker {
    screen: WatchScreen,
    cx: Context,
    look: Look,
    /// Or else why there is nothing to watch.
    watching: Result<Watching, String>,
}

/// One picture of a live game.
struct LivePicture {
    picture: Picture,
    status: String,
    /// When it goes out of date by itself.
    stale_in: Option<Duration>,
}

impl Onlooker {
    async fn arrive(site: &Site, name: Name, look: Look) -> Self {
        let (name, mut watching) = match site.arcade.presence.watch(&name).await {
            Ok((name, watching)) => (name, Ok(watching)),
            Err(why) => (name, Err(why)),
        };
        if let Ok(watching) = &mut watching {
            timeout(FIRST_SIGHT_WITHIN, watching.live.wait_for(Option::is_some)).await.ok();
        }
        let cx = Context::new(site.arcade.venue.clone(), site.stranger.clone());
        Self { screen: WatchScreen::new(name), cx, look, watching }
    }

    /// Takes in the latest moves. That reads the player's own log, so it is no work for the studio.
    async fn catch_up(&mut self) {
        let Ok(watching) = &mut self.watching else { return };
        let mut news = News::Live(watching.live.borrow_and_update().clone());
        loop {
            self.cx.now = Instant::now();
            self.screen.news(&news, &mut self.cx);
            self.cx.effects.clear();
            if self.screen.wake_at().is_none() {
                return;
            }
            news = News::Woken;
            yield_now().await;
        }
    }

    fn draw(&mut self) -> LivePicture {
        self.cx.now = Instant::now();
        let mut picture = Picture::new(self.screen.size_for(self.look.size.cells()));
        let settings = self.look.settings();
        let mut canvas = Canvas::new(&mut picture, self.look.theme(), &settings);
        let area = canvas.area();
        let chrome = self.screen.draw(&mut canvas, area, &self.cx);
        let stale_in = canvas.drawn.changes_in();
        let status = match &self.watching {
            Ok(_) => chrome.note.unwrap_or(chrome.title),
            Err(why) => format!("{why}."),
        };
        LivePicture { picture, status, stale_in }
    }
}

/// The frames of one browser. Each is drawn only once the one before has gone out, so nothing queues.
struct FrameStream {
    site: Arc<Site>,
    tenure: Arc<Tenure>,
    onlooker: Box<Onlooker>,
    shown: Picture,
    /// `None` before the first frame.
    sent_at: Option<Instant>,
    stale_in: Option<Duration>,
    ends_at: Instant,
    _places: (Pass, Pass<IpAddr>),
}

impl FrameStream {
    /// `None` once there is nothing more to show.
    async fn wait_for_change(&mut self) -> Option<()> {
        let Some(sent_at) = self.sent_at else { return Some(()) };
        let watching = self.onlooker.watching.as_mut().ok()?;
        let silence = self.stale_in.map_or(LONGEST_SILENCE, |wait| wait.min(LONGEST_SILENCE));
        tokio::select! {
            changed = watching.live.changed() => changed.ok()?,
            () = sleep_until((sent_at + silence).into()) => {}
            () = self.site.arcade.closing.cancelled() => return None,
        }
        let rest = REST.max(REST_PER_STREAM * self.site.streams.inside() as u32);
        sleep_until((sent_at + rest).into()).await;
        (Instant::now() < self.ends_at).then_some(())
    }

    async fn next(mut self) -> Option<(Result<sse::Event, Infallible>, Self)> {
        self.tenure.renew_for_stream();
        self.wait_for_change().await?;
        self.onlooker.catch_up().await;
        let mut onlooker = self.onlooker;
        let shown = self.shown;
        let draw = move || {
            let drawn = onlooker.draw();
            let Size { width, height } = drawn.picture.area().as_size();
            let runs = paint::changes(&shown, &drawn.picture);
            let frame =
                json!({ "columns": width, "rows": height, "status": drawn.status, "runs": runs });
            (frame.to_string(), drawn, onlooker)
        };
        let (frame, drawn, onlooker) = self.site.studio.draw(draw).await.ok()?;
        let event = sse::Event::default().retry(ASK_AGAIN_AFTER).data(frame);
        let sent_at = Some(Instant::now());
        let rest =
            Self { onlooker, shown: drawn.picture, stale_in: drawn.stale_in, sent_at, ..self };
        Some((Ok(event), rest))
    }
}

/// Server-sent events. For a player who cannot be watched there is one, and the browser asks again.
pub async fn frames(
    State(site): SharedSite,
    Path(name): Path<String>,
    Query(look): Query<Look>,
    Extension(tenure): Extension<Arc<Tenure>>,
    Extension(client): Extension<Address>,
) -> Result<impl IntoResponse, WebError> {
    let name = read_name(&name)?;
    let own_place = site.streams_by_address.enter_as(client.network());
    let own_place = own_place.ok_or_else(|| WebError::busy("web_streams_per_ip"))?;
    let place = site.streams.enter().ok_or_else(|| WebError::busy("web_streams"))?;
    let frames = FrameStream {
        onlooker: Box::new(Onlooker::arrive(&site, name, look).await),
        site,
        tenure,
        shown: Picture::default(),
        sent_at: None,
        stale_in: None,
        ends_at: Instant::now() + LONGEST_STREAM,
        _places: (place, own_place),
    };
    // nginx would otherwise hold the frames back.
    Ok(([("x-accel-buffering", "no")], Sse::new(stream::unfold(frames, FrameStream::next))))
}

pub async fn picture(
    State(site): SharedSite,
    Path(name): Path<String>,
    Query(look): Query<Look>,
) -> Result<Svg, WebError> {
    let mut onlooker = Onlooker::arrive(&site, read_name(&name)?, look.without_animations()).await;
    onlooker.catch_up().await;
    // It comes back, since leaving a game's audience is no work for the studio either.
    let draw = move || (Svg::of_picture(&onlooker.draw().picture), onlooker);
    let (picture, _) = site.studio.draw(draw).await?;
    Ok(picture)
}
