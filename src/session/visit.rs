//! The loop of a visit with a screen: take all input, carry out its effects, draw once.

use std::{
    pin::{Pin, pin},
    sync::Arc,
    time::{Duration, Instant},
};

use tokio::time::{Sleep, sleep, timeout};

use super::{
    account::{offer_merge, warn_of_failed_key},
    client::{Client, End},
    console::Console,
    destination::Destination,
    effects::Effects,
    failure::Failure,
    farewell,
    identity::Arrival,
    inbox::Inbox,
    output::Output,
    painter::Painter,
    running_tasks::RunningTasks,
    wire::Gone,
    worker_load::is_worker_busy,
};
use crate::{
    players::{KeyPrint, Player},
    screens::{Context, Departure, News, Stack, naming_question},
    server::{Arcade, SaveLock},
    support::{alarm::ring_by, limits::Address, sync::or_never},
    term::{Event, Key, Theme},
};

/// A burst of input gives the worker's other tasks a turn this often.
const LONGEST_BURST: Duration = Duration::from_millis(1);
/// A slow client must not keep the server from stopping.
const GOODBYE: Duration = Duration::from_secs(3);

pub struct Visit {
    console: Console,
    client: Client,
    effects: Effects,
    tasks: RunningTasks,
    key_owner: Option<Box<Player>>,
    failed_key: Option<KeyPrint>,
}

impl Visit {
    /// `theme` is for this visit only.
    pub fn new(
        arcade: Arc<Arcade>,
        arrival: Arrival,
        address: Address,
        inbox: Arc<Inbox>,
        painter: Painter,
        theme: Option<&'static Theme>,
    ) -> Self {
        let client = Client::new(&arcade, inbox);
        let effects = Effects::new(&arcade, &arrival);
        let Arrival { visitor, key_owner, is_provisional, failed_key, .. } = arrival;
        let key_owner = key_owner.map(Box::new);
        let mut cx = Context::new(arcade.venue.clone(), visitor);
        cx.theme = theme;
        cx.is_unsaved = is_provisional;
        let console = Console { arcade, address, cx, screens: Stack::new(), painter };
        Self { console, client, effects, tasks: RunningTasks::default(), key_owner, failed_key }
    }

    pub async fn run(
        mut self: Box<Self>,
        destination: Destination,
        output: &Output,
    ) -> Result<(), Failure> {
        Box::pin(self.begin(destination)).await.map_err(Failure::Failed)?;
        let mut alarm = pin!(sleep(Duration::ZERO));
        let end = loop {
            self.take_input().await;
            if let Some(end) = self.client.end {
                break end;
            }
            self.effects.friends.update(&mut self.console);
            self.settle().await;
            self.show();
            self.save_if_due().await;
            self.wait(alarm.as_mut()).await;
            self.settle().await;
        };
        self.console.cx.now = Instant::now();
        self.console.screens.close_all(Departure::FromArcade, &mut self.console.cx);
        self.settle().await;
        timeout(GOODBYE, self.console.painter.restore()).await.map_err(|_| Gone)??;
        match farewell(&self.console.cx, end) {
            Some(words) => Ok(output.print(&words).await?),
            None => Ok(()),
        }
    }

    async fn begin(&mut self, destination: Destination) -> Result<(), String> {
        self.effects.begin(&mut self.console, &mut self.client, destination).await?;
        self.settle().await;
        self.effects.scores.begin(&mut self.console).await;
        if self.console.screens.offers_naming(&self.console.cx) && self.console.cx.notice.is_none()
        {
            let question = naming_question(&self.console.cx);
            self.console.tell(question);
        }
        if let Some(key_owner) = self.key_owner.take() {
            offer_merge(&mut self.console, &key_owner);
        }
        if let Some(key) = self.failed_key.take() {
            warn_of_failed_key(&mut self.console, &key);
        }
        Ok(())
    }

    async fn settle(&mut self) {
        self.effects.settle(&mut self.console, &mut self.client).await;
    }

    fn is_save_claimed(&self) -> bool {
        self.effects.recorder.lock().is_some_and(SaveLock::is_claimed)
    }

    async fn take_input(&mut self) {
        let (window, is_closed) =
            self.client.inbox.with(|mail| (mail.window.take(), mail.is_closed));
        if window.is_some() {
            self.console.painter.repaint(window);
        }
        let mut burst_began = Instant::now();
        while self.client.end.is_none() && !self.is_save_claimed() {
            let Console { cx, screens, painter, .. } = &mut self.console;
            cx.now = Instant::now();
            cx.use_keys_of(screens.top().cabinet());
            let Some(event) = self.client.keyboard.next(&self.client.inbox, screens, cx) else {
                break;
            };
            painter.unanswered_since.get_or_insert(cx.now);
            match event {
                Event::Key(Key::Ctrl('c')) => self.client.end = Some(End::Left),
                Event::Key(Key::Ctrl('l')) => painter.repaint(None),
                Event::Background(background) => {
                    painter.background = background;
                    screens.may_retouch = false;
                }
                Event::KnowsStrokes => {
                    painter.strokes.note_answer();
                    screens.may_retouch = false;
                }
                event => screens.event(event, cx),
            }
            painter.is_stale = true;
            self.settle().await;
            if burst_began.elapsed() > LONGEST_BURST {
                tokio::task::yield_now().await;
                burst_began = Instant::now();
            }
        }
        if is_closed {
            self.client.end.get_or_insert(End::Gone);
        }
        self.tell_of_escape().await;
    }

    /// A game goes on while an ESC may still become an arrow, and the player is shown why.
    async fn tell_of_escape(&mut self) {
        let doubt_at = self.client.keyboard.escape_in_doubt_at();
        let is_in_doubt = doubt_at.is_some_and(|due| due <= self.console.cx.now);
        if self.console.cx.is_escape_in_doubt != is_in_doubt {
            self.console.cx.is_escape_in_doubt = is_in_doubt;
            self.console.news(News::EscapeChanged);
            self.settle().await;
        }
    }

    /// Brings the client, the other visitors and the watchers up to date.
    fn show(&mut self) {
        // A game that is being taken over shows nothing more, such as a hint that came too late.
        let may_draw = !self.is_save_claimed();
        let console = &mut self.console;
        console.cx.use_keys_of(console.screens.top().cabinet());
        self.effects.social.update_presence(console);
        console.cx.now = Instant::now();
        console.cx.is_worker_busy = is_worker_busy(console.cx.now);
        if may_draw {
            console.painter.draw(&mut console.screens, &console.cx);
        }
        // After the picture, since only a large lobby has room for these.
        if std::mem::take(&mut console.painter.has_new_picture) {
            self.effects.scores.update(console);
            self.effects.attraction.update(console);
        }
        self.effects.world.update(console);
        self.effects.social.show_to_watchers(console);
    }

    /// After the frame, so that a key does not wait for it.
    async fn save_if_due(&mut self) {
        let is_save_claimed = self.is_save_claimed();
        let Console { cx, screens, .. } = &mut self.console;
        if !is_save_claimed && screens.save_at().is_some_and(|due| due <= cx.now) {
            screens.news(&News::SaveDue, cx);
            self.settle().await;
        }
    }

    async fn wait(&mut self, mut alarm: Pin<&mut Sleep>) {
        let is_save_claimed = self.is_save_claimed();
        let Self { console, client, effects, tasks, .. } = self;
        tasks.collect(effects, client);
        let idle_at = console.cx.active_at
            + console.arcade.limits.idle_minutes.times(Duration::from_secs(60));
        let wake_at = console.screens.wake_at();
        let save_at = console.screens.save_at();
        let doubt_at =
            client.keyboard.escape_in_doubt_at().filter(|_| !console.cx.is_escape_in_doubt);
        let next = [wake_at, save_at, doubt_at, client.keyboard.wake_at()]
            .into_iter()
            .flatten()
            .fold(idle_at, Instant::min);
        ring_by(alarm.as_mut(), next);
        tokio::select! {
            biased;
            due = console.painter.due(), if !is_save_claimed => client.end = client.end.or(due.err().map(|Gone| End::Gone)),
            () = or_never(effects.recorder.lock().map(SaveLock::claimed)) => effects.recorder.yield_save(console),
            Some(step) = tasks.next() => {
                console.cx.now = Instant::now();
                step(effects, client, console);
            }
            () = alarm => {
                let now = Instant::now();
                client.end = client.end.or((idle_at <= now).then_some(End::Idle));
                if wake_at.is_some_and(|due| due <= now) {
                    console.news(News::Woken);
                }
            }
            () = client.inbox.changed() => {}
        }
    }
}

fn farewell(cx: &Context, end: End) -> Option<String> {
    let kept = match (cx.is_unsaved, cx.visitor.profile.saves.is_empty()) {
        (true, _) => " The store is failing, so your latest moves may not be kept.",
        (false, true) => "",
        (false, false) => " Your game is saved.",
    };
    let why = match end {
        End::Gone => return None,
        End::Deleted => return Some("Your account and all its games have been deleted.".into()),
        End::Left => farewell::LEFT,
        End::Idle => farewell::IDLE,
        End::Restart => farewell::RESTART,
    };
    let way_back = cx.way_back().map(|line| format!("\n{} {line}", farewell::WAY_BACK));
    Some(format!("{why}{kept}{}", way_back.unwrap_or_default()))
}
