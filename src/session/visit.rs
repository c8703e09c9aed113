//! The loop of a visit with a screen: take all input, carry out its effects, draw once.

use std::{
    pin::{Pin, pin},
    sync::Arc,
    time::{Duration, Instant},
};

use futures_util::StreamExt;
use tokio::time::{Sleep, sleep, timeout};

use super::{
    Arcade, Failure, Gone, Inbox, Wire,
    command::Door,
    company::Company,
    errands::{Errands, Subscription},
    keyboard::Keyboard,
    output::Output,
    painter::Painter,
    seats::Seat,
};
use crate::{
    screens::{Context, Departure, News, Stack, Visitor},
    store::{Ladder, Player},
    sync::or_never,
    term::{Caps, Event, Key, Theme},
};

const PING_EVERY: Duration = Duration::from_millis(250);
const PING_PATIENCE: Duration = Duration::from_secs(2);
/// A slow client must not keep the server from stopping.
const GOODBYE: Duration = Duration::from_secs(3);

pub struct Visit {
    pub(super) arcade: Arc<Arcade>,
    pub(super) cx: Context,
    pub(super) screens: Stack,
    pub(super) painter: Painter,
    /// The save that this visit owns, and how many screens deep its game is.
    pub(super) seat: Option<(Seat, usize)>,
    pub(super) errands: Errands,
    pub(super) company: Company,
    pub(super) end: Option<End>,
    keyboard: Keyboard,
    /// The leaderboard on show, and how many rows of it.
    pub(super) scores: Option<((Ladder, usize), Subscription)>,
    is_pinging: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Left,
    Idle,
    Restart,
    Deleted,
    Gone,
}

impl Visit {
    pub fn new(
        arcade: Arc<Arcade>,
        visitor: Visitor,
        caps: Caps,
        theme: Option<&'static Theme>,
        wire: Arc<dyn Wire>,
    ) -> Self {
        let keyboard = Keyboard::new(arcade.limits.inputs_per_second);
        Self {
            company: Company::new(&arcade, visitor.player.name.clone()),
            cx: Context { theme, ..Context::new(arcade.venue.clone(), visitor) },
            arcade,
            screens: Stack::new(),
            painter: Painter::new(caps, wire),
            seat: None,
            errands: Errands::new(),
            end: None,
            keyboard,
            scores: None,
            is_pinging: false,
        }
    }

    pub async fn run(
        mut self: Box<Self>,
        door: Door,
        key_owner: Option<Player>,
        inbox: &Inbox,
        output: &Output,
    ) -> Result<(), Failure> {
        self.later(self.arcade.closing.clone().cancelled_owned(), |visit, ()| {
            visit.end = Some(End::Restart)
        });
        self.listen_to_others();
        Box::pin(self.enter(door, key_owner)).await?;

        let mut alarm = pin!(sleep(Duration::ZERO));
        let end = loop {
            self.take_input(inbox).await;
            if let Some(end) = self.end {
                break end;
            }
            self.mingle();
            self.follow_scores();
            self.watch_link();
            self.cx.now = Instant::now();
            self.painter.draw(&mut self.screens, &self.cx);
            self.show_to_watchers();
            self.wait(inbox, alarm.as_mut()).await;
            self.settle().await;
        };

        self.cx.now = Instant::now();
        self.screens.close_all(Departure::FromArcade, &mut self.cx);
        self.settle().await;
        timeout(GOODBYE, self.painter.restore()).await.map_err(|_| Gone)??;
        match self.farewell(end) {
            Some(words) => Ok(output.print(&words).await?),
            None => Ok(()),
        }
    }

    fn farewell(&self, end: End) -> Option<String> {
        let kept = match (self.cx.is_unsaved, self.cx.visitor.profile.saves.is_empty()) {
            (true, _) => " The store is failing, so your latest moves may not be kept.",
            (false, true) => "",
            (false, false) => " Your game is saved.",
        };
        let why = match end {
            End::Gone => return None,
            End::Deleted => {
                return Some("Your account and all its games have been deleted.".into());
            }
            End::Left => "Thanks for playing.",
            End::Idle => "You were idle for a long time, so this visit has ended.",
            End::Restart => "The arcade is restarting. Come back in a moment.",
        };
        let way_back =
            self.cx.way_back().map(|line| format!("\nTo come back as the same player: {line}"));
        Some(format!("{why}{kept}{}", way_back.unwrap_or_default()))
    }

    async fn take_input(&mut self, inbox: &Inbox) {
        let (window, is_closed) = inbox.with(|mail| (mail.window.take(), mail.is_closed));
        if window.is_some() {
            self.painter.repaint(window);
        }
        while self.end.is_none() {
            self.cx.now = Instant::now();
            let Some(event) = self.keyboard.next(inbox, self.cx.now) else { break };
            self.painter.unanswered_since.get_or_insert(self.cx.now);
            match event {
                Event::Key(Key::Ctrl('c')) => self.end = Some(End::Left),
                Event::Key(Key::Ctrl('l')) => self.painter.repaint(None),
                event => self.screens.event(event, &mut self.cx),
            }
            self.painter.is_stale = true;
            self.settle().await;
        }
        self.end = self.end.or(is_closed.then_some(End::Gone));
    }

    async fn wait(&mut self, inbox: &Inbox, mut alarm: Pin<&mut Sleep>) {
        let idle_at = self.keyboard.last_byte
            + self.arcade.limits.idle_minutes.times(Duration::from_secs(60));
        let (wake_at, save_at) = (self.screens.wake_at(), self.screens.save_at());
        let next = [wake_at, save_at, self.keyboard.wake_at()]
            .into_iter()
            .flatten()
            .fold(idle_at, Instant::min);
        // An alarm that rings too early does no harm, and saves setting one for every key.
        if alarm.is_elapsed() || alarm.deadline() > next.into() {
            alarm.as_mut().reset(next.into());
        }
        tokio::select! {
            biased;
            handover = or_never(self.seat.as_mut().map(|(seat, _)| seat.claimed())) => Box::pin(self.yield_seat(handover)).await,
            due = self.painter.due() => self.end = due.err().map(|Gone| End::Gone),
            Some(then) = self.errands.next() => {
                self.cx.now = Instant::now();
                then(self);
            }
            () = alarm => {
                let now = Instant::now();
                self.end = (idle_at <= now).then_some(End::Idle);
                if wake_at.is_some_and(|due| due <= now) {
                    self.news(News::Woken);
                }
                if save_at.is_some_and(|due| due <= now) {
                    self.cx.now = now;
                    self.screens.news(&News::SaveDue, &mut self.cx);
                }
            }
            () = inbox.changed() => {}
        }
    }

    pub(super) fn news(&mut self, news: News) {
        self.cx.now = Instant::now();
        self.screens.news(&news, &mut self.cx);
        self.painter.is_stale = true;
    }

    /// For a change that the screens have not been told of.
    pub(super) fn redraw(&mut self) {
        (self.painter.is_stale, self.screens.may_retouch) = (true, false);
    }

    /// Buffers can hide a stalled link for minutes, so a real-time game asks.
    fn watch_link(&mut self) {
        if self.is_pinging || !self.screens.top().is_real_time() {
            return;
        }
        self.is_pinging = true;
        let mut ping = self.painter.wire.ping();
        let answered = async move {
            sleep(PING_EVERY).await;
            timeout(PING_PATIENCE, &mut ping).await.map_err(|_| ping)
        };
        self.later(answered, |visit, answered| match answered {
            Ok(()) => visit.is_pinging = false,
            Err(late) => {
                visit.news(News::Stalled);
                visit.later(late, |visit, ()| visit.is_pinging = false);
            }
        });
    }
}
