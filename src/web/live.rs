//! A live game for a browser. It is the terminal's `WatchScreen` for a visitor who has never
//! played, so the same rules for secrets apply.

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
use tokio::time::{sleep_until, timeout};

use super::{
    connections::HttpConnection,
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
};

/// A player's visit shows its game only once somebody watches.
const FIRST_SIGHT_WITHIN: Duration = Duration::from_millis(500);
/// The least time between two frames of a stream. It grows with the number of streams, so that
/// together they get at most a thousand frames a second.
const REST: Duration = Duration::from_millis(40);
const REST_PER_STREAM: Duration = Duration::from_millis(1);
/// Within the time after which a silent connection is closed, here or by a proxy.
const LONGEST_SILENCE: Duration = Duration::from_secs(10);
/// The browser then reconnects, and has to pass the limits again.
const LONGEST_STREAM: Duration = Duration::from_mins(30);
const ASK_AGAIN_AFTER: Duration = Duration::from_secs(3);

/// A place among a player's watchers, or else why there is none. It shares locks with that player,
/// so it never goes to the thread that draws.
type WatcherSeat = Result<Watching, String>;

/// A screen for watching, with what it needs to be drawn.
struct WebWatcher {
    screen: WatchScreen,
    cx: Context,
    look: Look,
}

/// One picture of a live game.
struct LivePicture {
    picture: Picture,
    /// When it goes out of date by itself.
    stale_in: Option<Duration>,
}

/// With the game as it stands.
async fn arrive(site: &Site, name: Name, look: Look) -> (Box<WebWatcher>, WatcherSeat) {
    let (name, mut seat) = match site.arcade.presence.watch(&name).await {
        Ok((name, watching)) => (name, Ok(watching)),
        Err(why) => (name, Err(why)),
    };
    let cx = Context::new(site.arcade.venue.clone(), site.stranger.clone());
    let mut watcher = Box::new(WebWatcher { screen: WatchScreen::new(name), cx, look });
    if let Ok(watching) = &mut seat {
        timeout(FIRST_SIGHT_WITHIN, watching.live.wait_for(Option::is_some)).await.ok();
    }
    watcher.follow(&mut seat).await;
    (watcher, seat)
}

impl WebWatcher {
    /// Takes in the latest moves, in parts if there are many. It stops watching once there is no
    /// game, or it would learn when a player who has hidden leaves.
    async fn follow(&mut self, seat: &mut WatcherSeat) {
        let Ok(watching) = seat else { return };
        let live = watching.live.borrow_and_update().clone();
        if live.is_none() {
            *seat = Err(format!("{} is not playing now", self.screen.player()));
        }
        let mut news = News::Live(live);
        loop {
            self.cx.now = Instant::now();
            self.screen.news(&news, &mut self.cx);
            self.cx.effects.clear();
            let Some(due) = self.screen.wake_at() else { return };
            sleep_until(due.into()).await;
            news = News::Woken;
        }
    }

    fn draw(&mut self) -> LivePicture {
        self.cx.now = Instant::now();
        let size = self.screen.size_for(self.look.size.cells());
        let (picture, stale_in) = self.look.draw(size, |canvas, area| {
            self.screen.draw(canvas, area, &self.cx);
            canvas.drawn.changes_in()
        });
        LivePicture { picture, stale_in }
    }
}

/// The frames of one browser. Each is drawn only once the one before has gone out, so nothing queues.
struct FrameStream {
    site: Arc<Site>,
    connection: Arc<HttpConnection>,
    watcher: Box<WebWatcher>,
    seat: WatcherSeat,
    shown: Picture,
    /// `None` before the first frame.
    sent_at: Option<Instant>,
    stale_in: Option<Duration>,
    ends_at: Instant,
    _places: (Pass, Pass<IpAddr>),
}

impl FrameStream {
    /// Waits until there is more to show, and takes that in. `None` if there will be no more.
    async fn advance(&mut self) -> Option<()> {
        let Some(sent_at) = self.sent_at else { return Some(()) };
        let watching = self.seat.as_mut().ok()?;
        let silence = self.stale_in.map_or(LONGEST_SILENCE, |wait| wait.min(LONGEST_SILENCE));
        tokio::select! {
            changed = watching.live.changed() => changed.ok()?,
            () = sleep_until((sent_at + silence).into()) => {}
            () = self.site.arcade.closing.cancelled() => return None,
        }
        let rest = REST.max(REST_PER_STREAM * self.site.streams.inside() as u32);
        sleep_until((sent_at + rest).into()).await;
        self.watcher.follow(&mut self.seat).await;
        (Instant::now() < self.ends_at).then_some(())
    }

    async fn next(mut self) -> Option<(Result<sse::Event, Infallible>, Self)> {
        self.connection.renew_for_stream();
        self.advance().await?;
        let (status, is_going) = match &self.seat {
            Ok(_) => (self.watcher.screen.situation(), self.watcher.screen.is_going()),
            Err(why) => (format!("{why}."), false),
        };
        let mut watcher = self.watcher;
        let shown = self.shown;
        let draw = move || {
            let drawn = watcher.draw();
            let Size { width, height } = drawn.picture.area().as_size();
            let runs = paint::changes(&shown, &drawn.picture);
            let frame = json!({ "columns": width, "rows": height, "status": status, "going": is_going, "runs": runs });
            (frame.to_string(), drawn, watcher)
        };
        let (frame, drawn, watcher) = self.site.draw_thread.draw(draw).await.ok()?;
        let event = sse::Event::default().retry(ASK_AGAIN_AFTER).data(frame);
        let sent_at = Some(Instant::now());
        let rest =
            Self { watcher, shown: drawn.picture, stale_in: drawn.stale_in, sent_at, ..self };
        Some((Ok(event), rest))
    }
}

/// Server-sent events. For a player who cannot be watched there is one, and the browser asks again.
pub async fn frames(
    State(site): SharedSite,
    Path(name): Path<String>,
    Query(look): Query<Look>,
    Extension(connection): Extension<Arc<HttpConnection>>,
    Extension(client): Extension<Address>,
) -> Result<impl IntoResponse, WebError> {
    let name = read_name(&name)?;
    let own_place = site.streams_by_address.enter_as(client.network());
    let own_place = own_place.ok_or_else(|| WebError::busy("web_streams_per_ip"))?;
    let place = site.streams.enter().ok_or_else(|| WebError::busy("web_streams"))?;
    let (watcher, seat) = arrive(&site, name, look).await;
    let frames = FrameStream {
        watcher,
        seat,
        site,
        connection,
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
    let (mut watcher, _) = arrive(&site, read_name(&name)?, look.without_animations()).await;
    site.draw_thread.draw(move || Svg::of_picture(&watcher.draw().picture)).await
}
