//! Turns the screens into frames, and sends them. One is in flight at a time, and none is dropped.

use std::{
    cell::Cell,
    sync::Arc,
    time::{Duration, Instant},
};

use futures_util::future::BoxFuture;
use ratatui::layout::Size;
use tokio::time::sleep_until;

use super::{Gone, Stream, Wire};
use crate::{
    metrics::METRICS,
    screens::{Context, Stack},
    sound::Cue,
    term::{Caps, Display, Picture, Spot},
    ui::Ticker,
};

thread_local! {
    /// One for each thread instead of one for each visitor, and never held across an await.
    static PICTURE: Cell<Picture> = Cell::default();
}

pub struct Painter {
    pub wire: Arc<dyn Wire>,
    pub is_stale: bool,
    /// The most important sound since the last frame.
    pub cue: Option<Cue>,
    /// When the oldest input that has had no frame yet was taken.
    pub unanswered_since: Option<Instant>,
    display: Display,
    window: Size,
    caps: Caps,
    sending: Option<BoxFuture<'static, Result<(), Gone>>>,
    /// What the next frame begins with.
    preamble: &'static [u8],
    stale_at: Option<Instant>,
    /// With the moment at which it read its `time`.
    ticker: Option<(Ticker, Instant)>,
}

impl Painter {
    pub fn new(caps: Caps, wire: Arc<dyn Wire>) -> Self {
        Self {
            wire,
            is_stale: true,
            cue: None,
            unanswered_since: None,
            display: Display::default(),
            window: Size::ZERO,
            caps,
            sending: None,
            preamble: Display::ENTER,
            stale_at: None,
            ticker: None,
        }
    }

    /// Also after a resize to the same size, in which a terminal may have reflowed its text.
    pub fn repaint(&mut self, window: Option<Size>) {
        self.display.forget();
        (self.window, self.is_stale) = (window.unwrap_or(self.window), true);
    }

    pub fn draw(&mut self, screens: &mut Stack, cx: &Context) {
        if !self.is_stale || self.sending.is_some() {
            return;
        }
        let settings = cx.settings();
        let theme = self.caps.fit(cx.theme.unwrap_or(settings.theme()));
        let unicode = self.caps.unicode && !theme.plain;
        let reused = Some(PICTURE.take()).filter(|picture| picture.area().as_size() == self.window);
        let (mut picture, mut bytes) =
            (reused.unwrap_or_else(|| Picture::new(self.window)), Vec::with_capacity(64));
        bytes.extend(std::mem::take(&mut self.preamble));
        screens.draw(&mut picture, theme, unicode, cx);
        self.display.update(&picture, unicode, &mut bytes);
        PICTURE.set(picture);
        // After the picture, which a terminal would otherwise hold back while it plays.
        if let Some(cue) = self.cue.take() {
            settings.terminal_sound().play(cue, settings.mixer(), &mut bytes);
        }
        self.is_stale = false;
        self.stale_at = screens.drawn.stale_in.map(|wait| cx.now + wait);
        self.ticker = screens.drawn.ticker.map(|ticker| (ticker, cx.now));
        self.unanswered_since
            .take()
            .into_iter()
            .for_each(|since| METRICS.drew_after(since.elapsed()));
        self.send(bytes);
    }

    fn send(&mut self, bytes: Vec<u8>) {
        self.sending = (!bytes.is_empty()).then(|| self.wire.send(Stream::Out, bytes));
    }

    async fn sent(&mut self) -> Result<(), Gone> {
        let Some(frame) = &mut self.sending else { return Ok(()) };
        let result = frame.await;
        self.sending = None;
        result
    }

    /// Sends the frame and keeps its clock going, until it is time to draw again. Can be cancelled.
    pub async fn due(&mut self) -> Result<(), Gone> {
        loop {
            self.sent().await?;
            if self.is_stale {
                return Ok(());
            }
            let tick_at = self.ticker.map(|(ticker, at)| {
                at + Duration::from_millis((1000 - ticker.time.subsec_millis()).into())
            });
            let Some(next) = tick_at.into_iter().chain(self.stale_at).min() else {
                return std::future::pending().await;
            };
            sleep_until(next.into()).await;
            self.is_stale = self.stale_at == Some(next) || !self.tick();
        }
    }

    /// Writes the clock's digits and nothing else. False if they have outgrown their place.
    fn tick(&mut self) -> bool {
        let Some((ticker, at)) = &mut self.ticker else { return false };
        let now = Instant::now();
        (ticker.time, *at) = (ticker.time + (now - *at), now);
        let digits: Vec<Spot> = format!("{:03}", ticker.time.as_secs())
            .chars()
            .map(|digit| ticker.ink.showing(digit))
            .collect();
        let (fits, mut bytes) =
            (digits.len() == usize::from(ticker.digits.width), Vec::with_capacity(48));
        if fits {
            self.display.update_span(ticker.digits.as_position(), &digits, false, &mut bytes);
            self.send(bytes);
        }
        fits
    }

    pub async fn restore(&mut self) -> Result<(), Gone> {
        self.sent().await?;
        self.wire.send(Stream::Out, Display::RESTORE.into()).await
    }
}
