//! When a visit draws a frame that no key has asked for.

use std::{pin::Pin, time::Instant};

use tokio::{
    sync::oneshot::{self, error::TryRecvError},
    time::{Sleep, sleep_until},
};

use super::frame_queue::FrameQueue;

pub struct FrameSchedule {
    /// When the picture has to be drawn whole.
    pub stale_at: Option<Instant>,
    retouch_at: Option<Instant>,
    /// Kept from one wait to the next, since most keys do not change when it is due.
    alarm: Option<Pin<Box<Sleep>>>,
    /// Kept too, or a visit with much news would go to the back of the queue again and again.
    place: PlaceInQueue,
}

enum PlaceInQueue {
    None,
    Waiting(oneshot::Receiver<()>),
    Called,
}

impl FrameSchedule {
    pub fn new() -> Self {
        Self { stale_at: None, retouch_at: None, alarm: None, place: PlaceInQueue::Called }
    }

    pub fn skip_queue(&mut self) {
        self.place = PlaceInQueue::Called;
    }

    /// Joins the queue, and says whether the frame may be drawn now.
    pub fn may_draw(&mut self) -> bool {
        match &mut self.place {
            PlaceInQueue::None => {
                self.place = FrameQueue::join().map_or(PlaceInQueue::Called, PlaceInQueue::Waiting);
            }
            PlaceInQueue::Waiting(call) => {
                if call.try_recv() != Err(TryRecvError::Empty) {
                    self.place = PlaceInQueue::Called;
                }
            }
            PlaceInQueue::Called => {}
        }
        matches!(self.place, PlaceInQueue::Called)
    }

    /// Can be cancelled.
    pub async fn until_called(&mut self) {
        if !self.may_draw()
            && let PlaceInQueue::Waiting(call) = &mut self.place
        {
            call.await.ok();
            self.place = PlaceInQueue::Called;
        }
    }

    pub fn note_frame(&mut self, retouch_at: Option<Instant>) {
        self.place = PlaceInQueue::None;
        self.retouch_at = retouch_at;
    }

    /// Resolves once the picture has gone out of date by itself.
    pub async fn until_stale(&mut self) {
        let Some(next) = [self.stale_at, self.retouch_at].into_iter().flatten().min() else {
            self.alarm = None;
            return std::future::pending().await;
        };
        let alarm = self.alarm.get_or_insert_with(|| Box::pin(sleep_until(next.into())));
        if alarm.deadline() != next.into() {
            alarm.as_mut().reset(next.into());
        }
        alarm.await;
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_visit_that_is_woken_for_something_else_keeps_its_place() {
        let mut schedule = FrameSchedule::new();
        schedule.note_frame(None);
        assert!(FrameQueue::join().is_none());
        assert!(!schedule.may_draw());
        let behind = FrameQueue::join().unwrap();
        assert!(schedule.until_called().now_or_never().is_none());
        behind.await.unwrap();
        assert!(schedule.may_draw());
    }
}
