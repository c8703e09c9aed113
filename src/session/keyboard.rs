//! A client's bytes on their way to being events, no faster than the limit.

use std::{
    collections::VecDeque,
    num::NonZeroU32,
    time::{Duration, Instant},
};

use governor::{DefaultDirectRateLimiter, Quota, RateLimiter, clock::Clock};

use super::inbox::Inbox;
use crate::{
    config::Limit,
    term::{Decoder, Event, Key},
};

pub struct Keyboard {
    decoder: Decoder,
    events: VecDeque<Event>,
    pub last_byte: Instant,
    pace: InputPace,
    held_until: Option<Instant>,
}

/// Holds a client to so many keys or lines a second.
pub struct InputPace(Option<DefaultDirectRateLimiter>);

impl InputPace {
    pub fn new(per_second: Limit) -> Self {
        Self(NonZeroU32::new(per_second.0).map(Quota::per_second).map(RateLimiter::direct))
    }

    /// Takes one input's turn, or else says how long to wait for one.
    pub fn admit(&self) -> Result<(), Duration> {
        let Some(limiter) = &self.0 else { return Ok(()) };
        limiter.check().map_err(|wait| wait.wait_time_from(limiter.clock().now()))
    }
}

impl Keyboard {
    pub fn new(per_second: Limit) -> Self {
        Self {
            decoder: Decoder::default(),
            events: VecDeque::new(),
            last_byte: Instant::now(),
            pace: InputPace::new(per_second),
            held_until: None,
        }
    }

    pub fn next(&mut self, inbox: &Inbox, now: Instant) -> Option<Event> {
        if self.events.is_empty() {
            let bytes = inbox.with(|mail| std::mem::take(&mut mail.bytes));
            if !bytes.is_empty() {
                self.decoder.feed(&bytes, &mut self.events);
                self.last_byte = now;
            } else if self.expires_at().is_some_and(|due| due <= now) {
                self.events.extend(self.decoder.expire());
            }
        }
        self.held_until = None;
        if !self.events.is_empty()
            && let Err(wait) = self.pace.admit()
        {
            self.held_until = Some(now + wait);
            return None;
        }
        self.events.pop_front()
    }

    /// Whether one is among the input that has not been taken yet.
    pub fn has_ctrl_c(&self, inbox: &Inbox) -> bool {
        const CTRL_C: u8 = 3;
        self.events.contains(&Event::Key(Key::Ctrl('c')))
            || inbox.with(|mail| mail.bytes.contains(&CTRL_C))
    }

    fn expires_at(&self) -> Option<Instant> {
        self.decoder.patience().map(|patience| self.last_byte + patience)
    }

    pub fn wake_at(&self) -> Option<Instant> {
        self.held_until.or(self.expires_at())
    }
}
