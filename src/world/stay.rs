//! A visit's line to the world. It lasts when the world changes owners.

use std::time::Duration;

use tokio::{
    sync::{mpsc, oneshot, watch},
    time::timeout,
};

use super::messages::{Gaze, Sight, WorldAnswer, WorldRequest};

pub const MOST_WAITING: usize = 64;
/// Longer than it takes to find that an owner has died.
const ANSWER_WITHIN: Duration = Duration::from_secs(15);

pub type AskedOfWorld = (WorldRequest, oneshot::Sender<WorldAnswer>);

/// The visit's end. The stay is over once every copy is dropped.
#[derive(Clone)]
pub struct Stay {
    gaze: watch::Sender<Option<Gaze>>,
    requests: mpsc::Sender<AskedOfWorld>,
    pub sight: watch::Receiver<Sight>,
}

/// The end that a host attends to.
pub struct StayEnd {
    pub gaze: watch::Receiver<Option<Gaze>>,
    pub requests: mpsc::Receiver<AskedOfWorld>,
    pub sight: watch::Sender<Sight>,
}

impl Stay {
    pub fn open() -> (Self, StayEnd) {
        let (gaze, gazes) = watch::channel(None);
        let (asking, requests) = mpsc::channel(MOST_WAITING);
        let (showing, sight) = watch::channel(Sight::default());
        (Self { gaze, requests: asking, sight }, StayEnd { gaze: gazes, requests, sight: showing })
    }

    pub fn look(&self, gaze: Gaze) {
        if self.gaze.borrow().as_ref() != Some(&gaze) {
            self.gaze.send_replace(Some(gaze));
        }
    }

    /// The request is sent at once, and answered in its turn.
    pub fn ask(&self, request: WorldRequest) -> impl Future<Output = WorldAnswer> + use<> {
        let (reply, answer) = oneshot::channel();
        let is_sent = self.requests.try_send((request, reply)).is_ok();
        async move {
            if !is_sent {
                return WorldAnswer::Refused("That came too fast, and was not played.".into());
            }
            let answer = timeout(ANSWER_WITHIN, answer).await.ok().and_then(Result::ok);
            answer.unwrap_or_else(WorldAnswer::out_of_reach)
        }
    }

    /// Whether the sight has come to be so, within the time of an answer.
    pub async fn sees(&mut self, is_so: impl FnMut(&Sight) -> bool) -> bool {
        timeout(ANSWER_WITHIN, self.sight.wait_for(is_so)).await.is_ok_and(|seen| seen.is_ok())
    }
}
