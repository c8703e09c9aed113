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
        let Some(next) = state.next_tick(metronome.patience()) else { return };
        if state.tick_at.is_none_or(|set| next + JITTER < set) {
            state.tick_at = Some(next);
            let clock: Weak<Self> = Arc::downgrade(self);
            metronome.add(next, clock);
        }
    }
}

impl Ticking for Monitor {
    fn tick(&self, due: Instant, patience: Duration) -> Option<Instant> {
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
        state.tick_at = state.next_tick(patience);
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

    fn next_tick(&self, patience: Duration) -> Option<Instant> {
        let (ticker, read_at) = self.ticker?;
        Some(read_at + to_next_second(ticker.time) + patience)
    }
}

#[cfg(test)]
mod tests {
    use futures_util::{FutureExt, future::BoxFuture};
    use ratatui::layout::{Rect, Size};

    use super::*;
    use crate::{
        session::wire::{Gone, Outlet},
        term::Picture,
    };

    /// `None` for a client that has stalled.
    struct NotedWire(Mutex<Option<Vec<u8>>>);

    impl Wire for NotedWire {
        fn send(self: Arc<Self>, _: Outlet, _: Vec<u8>) -> BoxFuture<'static, Result<(), Gone>> {
            unreachable!("a tick never waits")
        }

        fn try_send(&self, bytes: &[u8]) -> bool {
            let Some(sent) = &mut *lock(&self.0) else { return false };
            sent.extend(bytes);
            true
        }

        fn ping(&self) -> BoxFuture<'static, ()> {
            unreachable!("a tick never pings")
        }
    }

    /// A clock that was drawn a second ago, with the time at which it is to tick.
    fn clock_at(seconds: u64, wire: &Arc<NotedWire>) -> (Arc<Monitor>, Instant) {
        let mut display = Display::default();
        display.update(&Picture::new(Size::new(10, 1)), false, &mut Vec::new());
        let monitor = Monitor::new(display, wire.clone(), Arc::default());
        let time = Duration::from_secs(seconds);
        let ticker = Ticker { digits: Rect::new(0, 0, 3, 1), ink: Spot::BLANK, time };
        let mut state = monitor.state();
        state.show_clock(Some(ticker), Instant::now() - Duration::from_secs(1));
        monitor.keep_ticking(&mut state, &Metronome::default());
        let due = state.tick_at.unwrap();
        drop(state);
        (monitor, due)
    }

    fn wakes_its_visit(monitor: &Monitor) -> bool {
        monitor.inbox.changed().now_or_never().is_some()
    }

    #[test]
    fn a_tick_goes_out_once_and_leaves_the_visit_asleep() {
        let wire = Arc::new(NotedWire(Mutex::new(Some(Vec::new()))));
        let (monitor, due) = clock_at(410, &wire);
        assert!(monitor.tick(due, Duration::ZERO).is_some_and(|next| next > due));
        assert!(lock(&wire.0).as_ref().unwrap().starts_with(b"\x1b[1;1H41"));
        assert_eq!(monitor.tick(due, Duration::ZERO), None);
        assert!(!wakes_its_visit(&monitor));
    }

    #[test]
    fn the_visit_is_woken_for_a_stalled_client_and_for_a_fourth_digit() {
        let (stalled, due) = clock_at(410, &Arc::new(NotedWire(Mutex::new(None))));
        stalled.tick(due, Duration::ZERO);
        assert!(!stalled.state().unsent.is_empty() && wakes_its_visit(&stalled));

        let (long, due) = clock_at(999, &Arc::new(NotedWire(Mutex::new(Some(Vec::new())))));
        long.tick(due, Duration::ZERO);
        assert!(long.state().is_outgrown && wakes_its_visit(&long));
    }
}
