//! A client's bytes on their way to being events, no faster than the limit.

use std::{collections::VecDeque, num::NonZeroU32, time::Instant};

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
    limiter: Option<DefaultDirectRateLimiter>,
    held_until: Option<Instant>,
}

impl Keyboard {
    pub fn new(per_second: Limit) -> Self {
        let limiter = NonZeroU32::new(per_second.0).map(Quota::per_second).map(RateLimiter::direct);
        Self {
            decoder: Decoder::default(),
            events: VecDeque::new(),
            last_byte: Instant::now(),
            limiter,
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
        if let (Some(limiter), false) = (&self.limiter, self.events.is_empty())
            && let Err(wait) = limiter.check()
        {
            self.held_until = Some(now + wait.wait_time_from(limiter.clock().now()));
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
