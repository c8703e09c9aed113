//! A visit's line to the world. It lasts when the world changes owners.

use std::time::{Duration, Instant};

use tokio::{
    sync::{mpsc, oneshot, watch},
    time::{sleep_until, timeout},
};

use super::messages::{Sight, Viewpoint, WorldAnswer, WorldRequest};

pub const MOST_WAITING: usize = 64;
/// Longer than it takes to find that an owner has died.
const ANSWER_WITHIN: Duration = Duration::from_secs(20);
/// In a crowd, a stay is shown this many changes a second at once, and the rest together.
const QUICK_CHANGES: u32 = 30;
const REST_IN_A_CROWD: Duration = Duration::from_millis(100);

pub struct AskedOfWorld {
    pub request: WorldRequest,
    pub at: Instant,
    pub reply: oneshot::Sender<WorldAnswer>,
}

/// The visit's end. The stay is over once every copy is dropped.
#[derive(Clone)]
pub struct Stay {
    viewpoint: watch::Sender<Option<Viewpoint>>,
    requests: mpsc::Sender<AskedOfWorld>,
    pub sight: watch::Receiver<Sight>,
}

/// The end that a host attends to.
pub struct StayEnd {
    pub viewpoint: watch::Receiver<Option<Viewpoint>>,
    pub requests: mpsc::Receiver<AskedOfWorld>,
    pub sight: watch::Sender<Sight>,
}

impl Stay {
    pub fn open() -> (Self, StayEnd) {
        let (viewpoint, viewpoints) = watch::channel(None);
        let (asking, requests) = mpsc::channel(MOST_WAITING);
        let (showing, sight) = watch::channel(Sight::default());
        (
            Self { viewpoint, requests: asking, sight },
            StayEnd { viewpoint: viewpoints, requests, sight: showing },
        )
    }

    pub fn look(&self, viewpoint: Viewpoint) {
        if self.viewpoint.borrow().as_ref() != Some(&viewpoint) {
            self.viewpoint.send_replace(Some(viewpoint));
        }
    }

    /// The request is sent at once, and answered in its turn.
    pub fn ask(&self, request: WorldRequest) -> impl Future<Output = WorldAnswer> + use<> {
        let (reply, answer) = oneshot::channel();
        let asked = AskedOfWorld { request, at: Instant::now(), reply };
        let is_sent = self.requests.try_send(asked).is_ok();
        async move {
            if !is_sent {
                return WorldAnswer::Refused("That came too fast, and was not played.".into());
            }
            let answer = timeout(ANSWER_WITHIN, answer).await.ok().and_then(Result::ok);
            answer.unwrap_or_else(WorldAnswer::out_of_reach)
        }
    }

    pub fn changes(&self) -> SightChanges {
        let now = Instant::now();
        SightChanges { sight: self.sight.clone(), counted_since: now, count: 0, rests_until: now }
    }

    /// Whether the sight has come to be so, within the time of an answer.
    pub async fn sees(&mut self, is_so: impl FnMut(&Sight) -> bool) -> bool {
        timeout(ANSWER_WITHIN, self.sight.wait_for(is_so)).await.is_ok_and(|seen| seen.is_ok())
    }
}

/// A stay's sights, at a rate that a crowd cannot raise.
pub struct SightChanges {
    sight: watch::Receiver<Sight>,
    counted_since: Instant,
    count: u32,
    rests_until: Instant,
}

impl SightChanges {
    /// `None` once the stay is over. Can be cancelled.
    pub async fn next(&mut self) -> Option<Sight> {
        if Instant::now() < self.rests_until {
            sleep_until(self.rests_until.into()).await;
        }
        self.sight.changed().await.ok()?;
        let now = Instant::now();
        if now > self.counted_since + Duration::from_secs(1) {
            self.counted_since = now;
            self.count = 0;
        }
        self.count += 1;
        if self.count >= QUICK_CHANGES {
            self.rests_until = now + REST_IN_A_CROWD;
        }
        Some(self.sight.borrow_and_update().clone())
    }

    /// Without waiting, whatever the rate.
    pub fn take(&mut self) -> Option<Sight> {
        let sight = self.sight.borrow_and_update();
        sight.has_changed().then(|| sight.clone())
    }
}
