//! The loop of a visit with a screen: take all input, carry out its effects, draw once.

use std::{
    pin::{Pin, pin},
    sync::Arc,
    time::{Duration, Instant},
};

use futures_util::StreamExt;
use tokio::time::{Sleep, sleep, timeout};

use super::{
    destination::Destination,
    failure::Failure,
    inbox::Inbox,
    keyboard::Keyboard,
    output::Output,
    painter::Painter,
    pending_tasks::{PendingTasks, Subscription},
    social::Social,
    wire::Gone,
};
use crate::{
    leaderboards::Ladder,
    players::{KeyPrint, Player},
    pool::Requester,
    screens::{Context, Departure, News, Stack, Visitor},
    server::{Arcade, SaveLock},
    support::{limits::Address, sync::or_never},
    term::{Event, Key},
};

/// A burst of input gives the worker's other tasks a turn this often.
const LONGEST_BURST: Duration = Duration::from_millis(1);
/// Slow work looks this often whether anybody still waits for it.
const LOOK_UP_EVERY: Duration = Duration::from_millis(100);
/// A slow client must not keep the server from stopping.
const GOODBYE: Duration = Duration::from_secs(3);

pub struct Visit {
    pub arcade: Arc<Arcade>,
    pub address: Address,
    inbox: Arc<Inbox>,
    pub cx: Context,
    pub screens: Stack,
    pub painter: Painter,
    /// The save that this visit owns, and how many screens deep its game is.
    pub save_lock: Option<(SaveLock, usize)>,
    pub pending_tasks: PendingTasks,
    pub social: Social,
    pub end: Option<End>,
    keyboard: Keyboard,
    /// The leaderboard on show, and how many rows of it.
    pub scores: Option<((Ladder, usize), Subscription)>,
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
        address: Address,
        inbox: Arc<Inbox>,
        painter: Painter,
    ) -> Self {
        let keyboard = Keyboard::new(arcade.limits.inputs_per_second);
        Self {
            social: Social::new(&arcade, visitor.player.name.clone()),
            cx: Context::new(arcade.venue.clone(), visitor),
            address,
            inbox,
            arcade,
            screens: Stack::new(),
            painter,
            save_lock: None,
            pending_tasks: PendingTasks::new(),
            end: None,
            keyboard,
            scores: None,
            is_pinging: false,
        }
    }

    pub async fn run(
        mut self: Box<Self>,
        destination: Destination,
        key_owner: Option<Player>,
        failed_key: Option<KeyPrint>,
        output: &Output,
    ) -> Result<(), Failure> {
        self.later(self.arcade.closing.clone().cancelled_owned(), |visit, ()| {
            visit.end = Some(End::Restart)
        });
        self.listen_to_others();
        Box::pin(self.enter(destination, key_owner)).await?;
        if let Some(key) = failed_key {
            self.warn_of_failed_key(&key);
        }

        let mut alarm = pin!(sleep(Duration::ZERO));
        let end = loop {
            self.take_input().await;
            if let Some(end) = self.end {
                break end;
            }
            self.cx.use_keys_of(self.screens.top().cabinet());
            self.update_presence();
            self.follow_scores();
            self.cx.now = Instant::now();
            // A game that is being taken over shows nothing more, such as a hint that came too late.
            if !self.is_save_claimed() {
                self.painter.draw(&mut self.screens, &self.cx);
            }
            self.show_to_watchers();
            self.wait(alarm.as_mut()).await;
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

    async fn take_input(&mut self) {
        let (window, is_closed) = self.inbox.with(|mail| (mail.window.take(), mail.is_closed));
        if window.is_some() {
            self.painter.repaint(window);
        }
        let mut burst_began = Instant::now();
        while self.end.is_none() && !self.is_save_claimed() {
            self.cx.now = Instant::now();
            let Some(event) = self.keyboard.next(&self.inbox, self.cx.now) else { break };
            self.painter.unanswered_since.get_or_insert(self.cx.now);
            match event {
                Event::Key(Key::Ctrl('c')) => self.end = Some(End::Left),
                Event::Key(Key::Ctrl('l')) => self.painter.repaint(None),
                event => self.screens.event(event, &mut self.cx),
            }
            self.painter.is_stale = true;
            self.settle().await;
            if burst_began.elapsed() > LONGEST_BURST {
                tokio::task::yield_now().await;
                burst_began = Instant::now();
            }
        }
        self.end = self.end.or(is_closed.then_some(End::Gone));
    }

    fn is_save_claimed(&self) -> bool {
        self.save_lock.as_ref().is_some_and(|(save_lock, _)| save_lock.is_claimed())
    }

    pub fn requester(&self) -> Requester {
        Requester { player: self.cx.visitor.player.id, address: self.address }
    }

    /// Waits for slow work. `None` if the visit or its game is ending, which stops the work.
    pub async fn unless_leaving<T>(&mut self, work: impl Future<Output = T>) -> Option<T> {
        let mut work = pin!(work);
        loop {
            if let Ok(result) = timeout(LOOK_UP_EVERY, &mut work).await {
                return Some(result);
            }
            if self.inbox.with(|mail| mail.is_closed) {
                self.end = Some(End::Gone);
            } else if self.keyboard.has_ctrl_c(&self.inbox) {
                self.end = Some(End::Left);
            } else if self.arcade.closing.is_cancelled() {
                self.end = Some(End::Restart);
            }
            if self.end.is_some() || self.is_save_claimed() {
                return None;
            }
        }
    }

    async fn wait(&mut self, mut alarm: Pin<&mut Sleep>) {
        let idle_at = self.keyboard.last_byte
            + self.arcade.limits.idle_minutes.times(Duration::from_secs(60));
        let wake_at = self.screens.wake_at();
        let save_at = self.screens.save_at();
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
            () = or_never(self.save_lock.as_ref().map(|(save_lock, _)| save_lock.claimed())) => Box::pin(self.yield_save()).await,
            due = self.painter.due() => self.end = due.err().map(|Gone| End::Gone),
            Some(then) = self.pending_tasks.next() => {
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
            () = self.inbox.changed() => {}
        }
    }

    pub fn news(&mut self, news: News) {
        self.cx.now = Instant::now();
        self.screens.news(&news, &mut self.cx);
        self.painter.is_stale = true;
    }

    /// For a change that the screens have not been told of.
    pub fn redraw(&mut self) {
        self.painter.is_stale = true;
        self.screens.may_retouch = false;
    }

    /// One at a time: the answer to an earlier one does as well.
    pub fn ping(&mut self) {
        if std::mem::replace(&mut self.is_pinging, true) {
            return;
        }
        let sent = Instant::now();
        self.later(self.painter.wire.ping(), move |visit, ()| {
            visit.is_pinging = false;
            visit.news(News::Answered(sent.elapsed()));
        });
    }
}
