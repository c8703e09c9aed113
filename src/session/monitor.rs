//! A client's screen, which two write to: the visit its frames, and the metronome its clock's digits.

use std::{
    sync::{Arc, Mutex, MutexGuard, Weak},
    time::{Duration, Instant},
};

use super::{inbox::Inbox, wire::Wire};
use crate::{
    server::{Metronome, Ticking},
    support::sync::lock,
    term::{Display, Spot},
    ui::{Ticker, to_next_second},
};

/// A new second waits this long for a key's frame to carry it, which saves a packet.
const TICK_DELAY: Duration = Duration::from_millis(100);

/// Each frame reads the clock to the millisecond, which moves its next second a little.
const JITTER: Duration = Duration::from_millis(5);

pub struct Monitor {
    state: Mutex<MonitorState>,
    wire: Arc<dyn Wire>,
    /// Wakes the visit.
    inbox: Arc<Inbox>,
}

pub struct MonitorState {
    /// What the client will show once it has had `unsent`.
    pub display: Display,
    /// Bytes that the visit has to send, since that may have to wait.
    pub unsent: Vec<u8>,
    /// The visit is sending. A tick would overtake that, and so is left out.
    pub is_sending: bool,
    /// The clock's digits have outgrown their place, so that all has to be drawn.
    pub is_outgrown: bool,
    /// With the moment at which it read its `time`.
    ticker: Option<(Ticker, Instant)>,
    /// The second that the client shows.
    second: u64,
    /// When the metronome will call. Any other call was asked for earlier, and no longer counts.
    tick_at: Option<Instant>,
}

impl Monitor {
    pub fn new(display: Display, wire: Arc<dyn Wire>, inbox: Arc<Inbox>) -> Arc<Self> {
        let state = MonitorState {
            display,
            unsent: Vec::new(),
            is_sending: false,
            is_outgrown: false,
            ticker: None,
            second: 0,
            tick_at: None,
        };
        Arc::new(Self { state: Mutex::new(state), wire, inbox })
    }

    pub fn state(&self) -> MutexGuard<'_, MonitorState> {
        lock(&self.state)
    }

    /// Has the metronome call in time for the clock that is on show.
    pub fn keep_ticking(self: &Arc<Self>, state: &mut MonitorState, metronome: &Metronome) {
        let Some(next) = state.next_tick() else { return };
        if state.tick_at.is_none_or(|set| next + JITTER < set) {
            state.tick_at = Some(next);
            let clock: Weak<Self> = Arc::downgrade(self);
            metronome.add(next, clock);
        }
    }
}

impl Ticking for Monitor {
    fn tick(&self, due: Instant) -> Option<Instant> {
        let mut state = self.state();
        if state.tick_at != Some(due) {
            return None;
        }
        let mut bytes = Vec::with_capacity(48);
        state.advance_clock(Instant::now());
        if !state.is_sending && state.unsent.is_empty() {
            state.write_clock(&mut bytes);
        }
        if !bytes.is_empty() && !self.wire.try_send(&bytes) {
            state.unsent = bytes;
        }
        if state.is_outgrown || !state.unsent.is_empty() {
            self.inbox.wake();
        }
        state.tick_at = state.next_tick();
        state.tick_at
    }
}

impl MonitorState {
    /// For a picture that has just been drawn whole.
    pub fn show_clock(&mut self, ticker: Option<Ticker>, now: Instant) {
        self.ticker = ticker.map(|ticker| (ticker, now));
        self.second = ticker.map_or(0, |ticker| ticker.time.as_secs());
        self.is_outgrown = false;
    }

    pub fn advance_clock(&mut self, now: Instant) {
        if let Some((ticker, read_at)) = &mut self.ticker {
            ticker.time += now.saturating_duration_since(*read_at);
            *read_at = now.max(*read_at);
        }
    }

    /// Writes the clock's digits, if they have changed.
    pub fn write_clock(&mut self, bytes: &mut Vec<u8>) {
        const FEWEST_DIGITS: usize = 3;
        let Some((ticker, _)) = self.ticker else { return };
        let mut rest = ticker.time.as_secs();
        if std::mem::replace(&mut self.second, rest) == rest {
            return;
        }
        let mut digits = [Spot::BLANK; 10];
        let digits = digits.get_mut(..ticker.digits.width.into()).unwrap_or_default();
        for digit in digits.iter_mut().rev() {
            *digit = ticker.ink.showing(char::from(b'0' + (rest % 10) as u8));
            rest /= 10;
        }
        if rest == 0 && digits.len() >= FEWEST_DIGITS {
            self.display.update_span(ticker.digits.as_position(), digits, false, bytes);
        } else {
            self.is_outgrown = true;
        }
    }

    fn next_tick(&self) -> Option<Instant> {
        let (ticker, read_at) = self.ticker?;
        Some(read_at + to_next_second(ticker.time) + TICK_DELAY)
    }
}
