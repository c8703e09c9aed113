//! Turns the screens into frames, and sends them. One is in flight at a time, and none is dropped.

use std::{cell::Cell, sync::Arc, time::Instant};

use futures_util::future::BoxFuture;
use ratatui::layout::Size;

use super::{
    frame_schedule::FrameSchedule,
    inbox::Inbox,
    monitor::{Monitor, MonitorState},
    wire::{Gone, Outlet, Wire},
};
use crate::{
    screens::{Context, Stack},
    server::Metronome,
    sound::Cue,
    support::metrics::METRICS,
    term::{Background, Caps, Display, Picture, StrokeMode, Theme},
    ui::settings::{NOTIFICATIONS, Settings},
};

thread_local! {
    /// One for each thread instead of one for each visitor, and never held across an await.
    static PICTURE: Cell<Picture> = Cell::default();
    /// A frame grows here, and is then copied at its exact size.
    static FRAME: Cell<Vec<u8>> = Cell::default();
}

pub struct Painter {
    pub wire: Arc<dyn Wire>,
    pub is_stale: bool,
    /// A picture has been drawn whole since this was last cleared.
    pub has_new_picture: bool,
    /// The most important sound since the last frame.
    pub cue: Option<Cue>,
    /// When the oldest input that has had no frame yet was taken.
    pub unanswered_since: Option<Instant>,
    pub background: Background,
    pub strokes: StrokeMode,
    /// Requests to the terminal, which go out with the next frame.
    requests: Vec<u8>,
    monitor: Arc<Monitor>,
    window: Size,
    caps: Caps,
    sending: Option<BoxFuture<'static, Result<(), Gone>>>,
    /// False until the first frame has set the terminal up.
    has_entered: bool,
    follows_mouse: bool,
    schedule: FrameSchedule,
}

impl Painter {
    pub fn new(caps: Caps, wire: Arc<dyn Wire>, inbox: Arc<Inbox>) -> Self {
        Self {
            monitor: Monitor::new(Display::new(caps.erasing), wire.clone(), inbox),
            wire,
            is_stale: true,
            has_new_picture: false,
            cue: None,
            requests: Vec::new(),
            unanswered_since: None,
            window: Size::ZERO,
            caps,
            sending: None,
            has_entered: false,
            follows_mouse: false,
            background: Background::default(),
            strokes: StrokeMode::default(),
            schedule: FrameSchedule::new(),
        }
    }

    /// Also after a resize to the same size, in which a terminal may have reflowed its text.
    pub fn repaint(&mut self, window: Option<Size>) {
        self.monitor.state().display.forget();
        self.window = window.unwrap_or(self.window);
        self.schedule.skip_queue();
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
        let monitor = self.monitor.clone();
        let mut state = monitor.state();
        if !(self.is_stale || state.is_outgrown) || state.is_sending {
            return;
        }
        self.is_stale = true;
        if self.unanswered_since.is_none() && !self.schedule.may_draw() {
            return;
        }
        let settings = cx.settings();
        let chosen = cx.theme.or(settings.theme());
        let theme = self.caps.fit(chosen.unwrap_or(Theme::suiting(self.background)));
        let unicode = self.caps.unicode && !theme.plain;
        let mut picture = PICTURE.take();
        let mut bytes = FRAME.take();
        bytes.clear();
        bytes.extend(std::mem::take(&mut state.unsent));
        picture.reshape(self.window);
        screens.may_retouch &=
            !state.is_outgrown && self.schedule.stale_at.is_none_or(|due| cx.now < due);
        if let Some(rows) = screens.retouch(state.display.shown(), &mut picture, theme, cx) {
            state.display.update_rows(&picture, rows, unicode, &mut bytes);
            state.advance_clock(cx.now);
            state.write_clock(&mut bytes);
        } else {
            self.enter_once(&mut bytes);
            screens.draw(&mut picture, theme, unicode, cx);
            self.has_new_picture = true;
            self.follow_strokes(screens.drawn.follows_strokes, &mut state.display, &mut bytes);
            state.display.update(&picture, unicode, &mut bytes);
            self.follow_mouse(screens.drawn.follows_mouse, &mut bytes);
            self.schedule.stale_at = screens.drawn.stale_in.map(|wait| cx.now + wait);
            state.show_clock(screens.drawn.ticker, cx.now);
            monitor.keep_ticking(&mut state, &Metronome::of_this_thread());
        }
        let retouch_at = screens.drawn.retouch_in.map(|wait| cx.now + wait);
        self.schedule.note_frame(retouch_at);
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
        self.send(&mut state, &bytes);
        FRAME.set(bytes);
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

    fn follow_strokes(&mut self, is_wanted: bool, display: &mut Display, bytes: &mut Vec<u8>) {
        let is_wanted = is_wanted && self.caps.takes_requests();
        if is_wanted && self.strokes == StrokeMode::Unasked {
            // A terminal that does not know the question may print some of it.
            display.forget();
        }
        self.strokes.switch(is_wanted, bytes);
    }

    /// At once if it can, so that the frame is ahead of whatever else this visit goes on to wake.
    fn send(&mut self, state: &mut MonitorState, bytes: &[u8]) {
        if bytes.is_empty() || self.wire.try_send(bytes) {
            return;
        }
        self.sending = Some(self.wire.clone().send_frame(bytes.into()));
        state.is_sending = true;
    }

    /// Resolves once the frame, and a tick that could not be sent at once, have gone.
    async fn sent(&mut self) -> Result<(), Gone> {
        loop {
            if let Some(sending) = &mut self.sending {
                let result = sending.await;
                self.sending = None;
                result?;
            }
            let monitor = self.monitor.clone();
            let mut state = monitor.state();
            state.is_sending = false;
            let mut tick = std::mem::take(&mut state.unsent);
            // A second may have passed while the frame was being sent.
            state.write_clock(&mut tick);
            self.is_stale |= state.is_outgrown;
            self.send(&mut state, &tick);
            if self.sending.is_none() {
                return Ok(());
            }
        }
    }

    /// Sends the frame, and resolves when it is time to draw again. Can be cancelled.
    pub async fn due(&mut self) -> Result<(), Gone> {
        self.sent().await?;
        if !self.is_stale {
            self.schedule.until_stale().await;
            self.is_stale = true;
        }
        if self.unanswered_since.is_none() {
            self.schedule.until_called().await;
        }
        Ok(())
    }

    /// Until the next picture that is drawn whole.
    pub fn stop_clock(&mut self) {
        self.monitor.state().show_clock(None, Instant::now());
    }

    pub async fn restore(&mut self) -> Result<(), Gone> {
        self.stop_clock();
        self.sent().await?;
        self.wire.clone().send(Outlet::Out, Display::RESTORE.into()).await
    }
}
