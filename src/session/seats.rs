//! A save has one owner at a time. The newer visit takes it over, once the older has saved.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::Duration,
};

use tokio::{sync::oneshot, time::timeout};

use crate::{games::LevelId, store::PlayerId, sync::lock};

const HANDOVER: Duration = Duration::from_secs(8);

type Place = (PlayerId, LevelId);
/// The newcomer waits until this is dropped.
pub type Handover = oneshot::Sender<()>;

#[derive(Clone, Default)]
pub struct Seats(Arc<Mutex<HashMap<Place, oneshot::Sender<Handover>>>>);

pub struct Seat {
    seats: Seats,
    place: Place,
    claims: oneshot::Receiver<Handover>,
}

impl Seats {
    pub async fn take(&self, player: PlayerId, level: LevelId) -> Seat {
        let (claim, claims) = oneshot::channel();
        let seat = Seat { seats: self.clone(), place: (player, level), claims };
        let sitting = lock(&self.0).insert(seat.place.clone(), claim);
        let (handover, handed_over) = oneshot::channel();
        if sitting.is_some_and(|sitting| sitting.send(handover).is_ok()) {
            timeout(HANDOVER, handed_over).await.ok();
        }
        seat
    }
}

impl Seat {
    /// Must not be awaited again once it has resolved.
    pub async fn claimed(&mut self) -> Option<Handover> {
        (&mut self.claims).await.ok()
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.claims.close();
        let mut seats = lock(&self.seats.0);
        if seats.get(&self.place).is_some_and(oneshot::Sender::is_closed) {
            seats.remove(&self.place);
        }
    }
}
