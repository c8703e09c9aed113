//! Turns the screens into frames, and sends them. One is in flight at a time, and none is dropped.

use std::{
    cell::Cell,
    pin::Pin,
    sync::Arc,
    time::{Duration, Instant},
};

use futures_util::{FutureExt, future::BoxFuture};
use ratatui::layout::Size;
use tokio::time::{Sleep, sleep};

use super::wire::{Gone, Outlet, Wire};
use crate::{
    screens::{Context, Stack},
    sound::Cue,
    support::metrics::METRICS,
    term::{Background, Caps, Display, Picture, Spot, StrokeMode, Theme},
    ui::{
        Ticker,
        settings::{NOTIFICATIONS, Settings},
        to_next_second,
    },
};

/// A connection keeps a buffer the size of its largest write, so larger frames go in pieces.
const PIECE: usize = 6000;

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
    pub background: Background,
    pub strokes: StrokeMode,
    /// Requests to the terminal, which go out with the next frame.
    requests: Vec<u8>,
    display: Display,
    window: Size,
    caps: Caps,
    sending: Option<BoxFuture<'static, Result<(), Gone>>>,
    /// False until the first frame has set the terminal up.
    has_entered: bool,
    follows_mouse: bool,
    stale_at: Option<Instant>,
    retouch_at: Option<Instant>,
    /// With the moment at which it read its `time`.
    ticker: Option<(Ticker, Instant)>,
    /// Kept from one wait to the next, since most keys do not change when it is due.
    alarm: Pin<Box<Sleep>>,
}

impl Painter {
    pub fn new(caps: Caps, wire: Arc<dyn Wire>) -> Self {
        Self {
            wire,
            is_stale: true,
            cue: None,
            requests: Vec::new(),
            unanswered_since: None,
            display: Display::new(caps.erasing),
            window: Size::ZERO,
            caps,
            sending: None,
            has_entered: false,
            follows_mouse: false,
            background: Background::default(),
            strokes: StrokeMode::default(),
            stale_at: None,
            retouch_at: None,
            ticker: None,
            alarm: Box::pin(sleep(Duration::ZERO)),
        }
    }

    /// Also after a resize to the same size, in which a terminal may have reflowed its text.
    pub fn repaint(&mut self, window: Option<Size>) {
        self.display.forget();
        self.window = window.unwrap_or(self.window);
        self.is_stale = true;
    }

    /// Asks the terminal to put a text on the clipboard.
    pub fn copy(&mut self, text: &str) {
        self.request(Display::copy_request(text));
    }

    /// Asks the terminal for a desktop notification, if the player wants those.
    pub fn notify(&mut self, sentence: &str, settings: &Settings) {
        if settings.is_on(NOTIFICATIONS) {
            self.request(Display::notification_request(sentence));
        }
    }

    /// A client that takes no frames gets only the latest.
    fn request(&mut self, bytes: Vec<u8>) {
        if self.caps.takes_requests() {
            self.requests = bytes;
            self.is_stale = true;
        }
    }

    pub fn draw(&mut self, screens: &mut Stack, cx: &Context) {
        if !self.is_stale || self.sending.is_some() {
            return;
        }
        let settings = cx.settings();
        let chosen = cx.theme.or(settings.theme());
        let theme = self.caps.fit(chosen.unwrap_or(Theme::suiting(self.background)));
        let unicode = self.caps.unicode && !theme.plain;
        let mut picture = PICTURE.take();
        let mut bytes = Vec::with_capacity(64);
        picture.reshape(self.window);
        screens.may_retouch &= self.stale_at.is_none_or(|due| cx.now < due);
        if let Some(rows) = screens.retouch(self.display.shown(), &mut picture, theme, cx) {
            self.display.update_rows(&picture, rows, unicode, &mut bytes);
        } else {
            self.enter_once(&mut bytes);
            screens.draw(&mut picture, theme, unicode, cx);
            self.follow_strokes(screens.drawn.follows_strokes, &mut bytes);
            self.display.update(&picture, unicode, &mut bytes);
            self.follow_mouse(screens.drawn.follows_mouse, &mut bytes);
            self.stale_at = screens.drawn.stale_in.map(|wait| cx.now + wait);
            self.ticker = screens.drawn.ticker.map(|ticker| (ticker, cx.now));
        }
        self.retouch_at = screens.drawn.retouch_in.map(|wait| cx.now + wait);
        PICTURE.set(picture);
        // After the picture, which a terminal would otherwise hold back while it plays.
        if let Some(cue) = self.cue.take() {
            settings.terminal_sound().play(cue, settings.mixer(), &mut bytes);
        }
        bytes.extend(std::mem::take(&mut self.requests));
        self.is_stale = false;
        if let Some(since) = self.unanswered_since.take() {
            METRICS.drew_after(since.elapsed());
        }
        self.send(bytes);
    }

    fn enter_once(&mut self, bytes: &mut Vec<u8>) {
        if self.has_entered {
            return;
        }
        self.has_entered = true;
        bytes.extend(Display::ENTER);
        // The first frame does not wait for the answer, which may never come.
        if self.caps.takes_requests() {
            bytes.extend(Display::ASK_BACKGROUND);
        }
    }

    fn follow_mouse(&mut self, is_wanted: bool, bytes: &mut Vec<u8>) {
        if std::mem::replace(&mut self.follows_mouse, is_wanted) != is_wanted {
            bytes.extend(if is_wanted {
                Display::FOLLOW_MOUSE
            } else {
                Display::STOP_FOLLOWING_MOUSE
            });
        }
    }

    fn follow_strokes(&mut self, is_wanted: bool, bytes: &mut Vec<u8>) {
        let is_wanted = is_wanted && self.caps.takes_requests();
        if is_wanted && self.strokes == StrokeMode::Unasked {
            // A terminal that does not know the question may print some of it.
            self.display.forget();
        }
        self.strokes.switch(is_wanted, bytes);
    }

    fn send(&mut self, bytes: Vec<u8>) {
        let wire = self.wire.clone();
        self.sending = match bytes.len() {
            0 => None,
            1..=PIECE => Some(wire.send(Outlet::Out, bytes)),
            _ => Some(Box::pin(async move {
                for piece in bytes.chunks(PIECE) {
                    wire.clone().send(Outlet::Out, piece.into()).await?;
                }
                Ok(())
            })),
        };
        // At once, so that it is ahead of whatever else this visit goes on to wake.
        if let Some(result) = self.sending.as_mut().and_then(FutureExt::now_or_never) {
            self.sending = result.err().map(|gone| async { Err(gone) }.boxed());
        }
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
            let tick_at = self.ticker.map(|(ticker, at)| at + to_next_second(ticker.time));
            let Some(next) = [tick_at, self.stale_at, self.retouch_at].into_iter().flatten().min()
            else {
                return std::future::pending().await;
            };
            if self.alarm.deadline() != next.into() {
                self.alarm.as_mut().reset(next.into());
            }
            self.alarm.as_mut().await;
            if self.retouch_at == Some(next) {
                self.is_stale = true;
            } else if self.stale_at == Some(next) || !self.tick() {
                self.is_stale = true;
                self.stale_at = Some(next);
            }
        }
    }

    /// Writes the clock's digits and nothing else. False if they have outgrown their place.
    fn tick(&mut self) -> bool {
        let Some((ticker, at)) = &mut self.ticker else { return false };
        let now = Instant::now();
        ticker.time += now - *at;
        *at = now;
        let mut digits = [Spot::BLANK; 10];
        let mut seconds = ticker.time.as_secs();
        let Some(digits) = digits.get_mut(..ticker.digits.width.into()) else { return false };
        for digit in digits.iter_mut().rev() {
            *digit = ticker.ink.showing(char::from(b'0' + (seconds % 10) as u8));
            seconds /= 10;
        }
        let fits = seconds == 0 && digits.len() >= 3;
        let mut bytes = Vec::with_capacity(48);
        if fits {
            self.display.update_span(ticker.digits.as_position(), digits, false, &mut bytes);
            self.send(bytes);
        }
        fits
    }

    pub async fn restore(&mut self) -> Result<(), Gone> {
        self.sent().await?;
        self.wire.clone().send(Outlet::Out, Display::RESTORE.into()).await
    }
}
