//! A client's events on their way to the screens: without pastes, and no faster than the limit.

use std::{
    collections::VecDeque,
    num::NonZeroU32,
    time::{Duration, Instant},
};

use governor::{DefaultDirectRateLimiter, Quota, RateLimiter, clock::Clock};

use super::{
    burst::{BurstFilter, KeyUse},
    inbox::Inbox,
    key_queue::MOST_EVENTS,
};
use crate::{
    config::Limit,
    screens::{Context, Stack},
    term::{Event, Key, MouseAct},
};

pub struct Keyboard {
    bursts: BurstFilter,
    events: VecDeque<Event>,
    pace: InputPace,
    /// Motion has a limit of its own, so that it cannot use up a click's turn.
    motion_pace: InputPace,
    held_until: Option<Instant>,
    /// When the decoder next has something to say without a new byte.
    expires_at: Option<Instant>,
    escape_since: Option<Instant>,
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
            bursts: BurstFilter::default(),
            events: VecDeque::new(),
            pace: InputPace::new(per_second),
            motion_pace: InputPace::new(per_second),
            held_until: None,
            expires_at: None,
            escape_since: None,
        }
    }

    /// Ctrl-C waits only for those keys before it that need not wait themselves.
    pub fn next(&mut self, inbox: &Inbox, screens: &Stack, cx: &Context) -> Option<Event> {
        let is_interrupted = self.collect(inbox, screens, cx);
        self.next_in_turn(cx.now).or(is_interrupted.then_some(Event::Key(Key::Ctrl('c'))))
    }

    /// True if Ctrl-C has come.
    fn collect(&mut self, inbox: &Inbox, screens: &Stack, cx: &Context) -> bool {
        let patience = screens.escape_patience();
        let (arrived, is_interrupted, is_closed) = inbox.with(|mail| {
            let keys = mail.keys.get_or_insert_default();
            let arrived = keys.take(cx.now, patience);
            self.expires_at = keys.decoder().expires_at(patience);
            self.escape_since = keys.decoder().escape_since();
            (arrived, keys.is_interrupted(), mail.is_closed)
        });
        let mut passed = self.bursts.sift(arrived, cx.now, &TopScreen { screens, cx });
        if is_interrupted || is_closed {
            passed.extend(self.bursts.release());
        }
        passed.truncate(MOST_EVENTS.saturating_sub(self.events.len()));
        self.events.extend(passed);
        is_interrupted
    }

    fn next_in_turn(&mut self, now: Instant) -> Option<Event> {
        self.held_until = None;
        loop {
            let is_motion = self.events.front()?.is_motion();
            let pace = if is_motion { &self.motion_pace } else { &self.pace };
            match pace.admit() {
                Ok(()) => return self.events.pop_front(),
                // A key may act where the mouse is, and has a limit of its own to pass.
                Err(_) if self.is_hover_before_key() => return self.events.pop_front(),
                // Motion is dropped rather than keep what follows it waiting.
                Err(_) if is_motion && self.events.len() > 1 => _ = self.events.pop_front(),
                Err(wait) => {
                    self.held_until = Some(now + wait);
                    return None;
                }
            }
        }
    }

    fn is_hover_before_key(&self) -> bool {
        matches!(self.events.front(), Some(Event::Mouse(mouse)) if mouse.act == MouseAct::Hover)
            && matches!(self.events.get(1), Some(Event::Key(_)))
    }

    /// When a lone ESC has been waiting for longer than it would on most screens.
    pub fn escape_in_doubt_at(&self) -> Option<Instant> {
        self.escape_since.map(|since| since + Stack::USUAL_ESCAPE_PATIENCE)
    }

    pub fn wake_at(&self) -> Option<Instant> {
        [self.held_until, self.expires_at, self.bursts.wake_at()].into_iter().flatten().min()
    }
}

struct TopScreen<'a> {
    screens: &'a Stack,
    cx: &'a Context,
}

impl KeyUse for TopScreen<'_> {
    fn is_playing_key(&self, key: Key) -> bool {
        self.screens.is_playing_key(key, self.cx)
    }

    fn is_game(&self) -> bool {
        self.screens.is_in_game()
    }
}
