//! A stay on one node, and the world on another. Only what its visit can see crosses.

use std::collections::VecDeque;

use base64::{Engine, engine::general_purpose::STANDARD};
use futures_util::{StreamExt, stream::FuturesOrdered};
use serde::{Deserialize, Serialize};
use tokio::sync::oneshot;

use super::{
    attendant::Parting,
    messages::{
        Neighbour, Sight, Viewpoint, WorldAnswer, WorldEntrant, WorldRequest, WorldTrouble,
    },
    stay::{AskedOfWorld, MOST_WAITING, Stay, StayEnd},
};
use crate::{
    cabinet::world::{Chunk, ChunkId, Plot, Region},
    cluster::PeerStream,
    store::WorldNumber,
};

/// The first message of a stay's stream.
#[derive(Serialize, Deserialize)]
pub enum WorldCall {
    EnterWorld(WorldEntrant),
}

#[derive(Serialize, Deserialize)]
enum ToHost {
    Look(Viewpoint),
    Ask(WorldRequest),
}

#[derive(Serialize, Deserialize)]
enum FromHost {
    Sight(SightChange),
    /// To the oldest request that has had none.
    Answer(WorldAnswer),
}

#[derive(Serialize, Deserialize)]
struct SightChange {
    world: Option<WorldNumber>,
    admission: u64,
    window: Option<Region>,
    /// Of each chunk that is new or has changed: the first cell that differs, and in base64 the plots
    /// from there to the last that does.
    chunks: Vec<(ChunkId, usize, String)>,
    neighbours: Vec<Neighbour>,
    trouble: Option<WorldTrouble>,
}

impl SightChange {
    fn of(sight: &Sight, sent: &Sight) -> Self {
        let untouched = Chunk::untouched();
        let change = |(id, chunk): (ChunkId, &Chunk)| {
            let known = sent.land.chunk(id).unwrap_or(&untouched);
            if known == chunk {
                return None;
            }
            let known = known.plots();
            let differs = |&index: &usize| chunk.plots()[index] != known[index];
            let first = (0..ChunkId::CELLS).find(differs)?;
            let last = (0..ChunkId::CELLS).rfind(differs)?;
            let bytes: Vec<u8> = chunk.plots()[first..=last].iter().map(|plot| plot.0).collect();
            Some((id, first, STANDARD.encode(bytes)))
        };
        Self {
            world: sight.world,
            admission: sight.admission,
            window: sight.window,
            chunks: sight.land.chunks().filter_map(change).collect(),
            neighbours: sight.neighbours.clone(),
            trouble: sight.trouble,
        }
    }

    fn applied_to(self, earlier: &Sight) -> Option<Sight> {
        let Self { world, admission, window, chunks, neighbours, trouble } = self;
        let mut sight = Sight { world, admission, window, neighbours, trouble, ..Sight::default() };
        for id in window.into_iter().flat_map(|window| Viewpoint::surroundings(window).chunks()) {
            sight.land.insert(id, earlier.land.chunk(id).cloned().unwrap_or_else(Chunk::untouched));
        }
        for (id, first, encoded) in chunks {
            let mut chunk = sight.land.chunk(id)?.clone();
            let plots = chunk.plots_mut().get_mut(first..)?;
            for (plot, byte) in plots.iter_mut().zip(STANDARD.decode(encoded).ok()?) {
                *plot = Plot(byte);
            }
            sight.land.insert(id, chunk);
        }
        Some(sight)
    }
}

/// Runs on the visit's node, in the place of the host.
pub async fn relay(mut stream: PeerStream, end: &mut StayEnd) -> Parting {
    let mut replies: VecDeque<oneshot::Sender<WorldAnswer>> = VecDeque::new();
    let mut received = Sight::default();
    end.viewpoint.mark_changed();
    loop {
        tokio::select! {
            biased;
            changed = end.viewpoint.changed() => match (changed, end.viewpoint.borrow_and_update().clone()) {
                (Err(_), _) => return Parting::VisitLeft,
                (Ok(()), Some(viewpoint)) => stream.send(&ToHost::Look(viewpoint)),
                (Ok(()), None) => {}
            },
            asked = end.requests.recv(), if replies.len() < MOST_WAITING => {
                let Some(AskedOfWorld { request, reply, .. }) = asked else { return Parting::VisitLeft };
                stream.send(&ToHost::Ask(request));
                replies.push_back(reply);
            }
            message = stream.receive() => match message {
                Ok(FromHost::Sight(change)) => {
                    let Some(sight) = change.applied_to(&received) else { return Parting::HostLost };
                    received = sight;
                    end.sight.send_replace(received.clone());
                }
                Ok(FromHost::Answer(answer)) => {
                    if let Some(reply) = replies.pop_front() {
                        reply.send(answer).ok();
                    }
                }
                Err(_) => return Parting::HostLost,
            },
        }
    }
}

/// Runs on the host's node, in the place of the visit, until either hangs up.
pub async fn serve(stay: Stay, mut stream: PeerStream) {
    let mut answers = FuturesOrdered::new();
    let mut sights = stay.changes();
    let mut sent = Sight::default();
    loop {
        let (sight, answer) = tokio::select! {
            sight = sights.next() => match sight {
                Some(sight) => (Some(sight), None),
                None => return,
            },
            // A move's land goes before its answer.
            Some(answer) = answers.next() => (sights.take(), Some(answer)),
            message = stream.receive() => {
                match message {
                    Ok(ToHost::Look(viewpoint)) if viewpoint.is_bounded() => stay.look(viewpoint),
                    Ok(ToHost::Ask(request)) => answers.push_back(stay.ask(request)),
                    _ => return,
                }
                continue;
            }
        };
        if let Some(sight) = sight {
            stream.send(&FromHost::Sight(SightChange::of(&sight, &sent)));
            sent = sight;
        }
        if let Some(answer) = answer {
            stream.send(&FromHost::Answer(answer));
        }
    }
}
