//! A member on one node, and their room on another. Commands go one way and views the other.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tokio::{
    sync::{mpsc, watch},
    time::timeout,
};

use super::{
    code::RoomCode,
    error::JoinError,
    membership::{ANSWER_WITHIN, Membership},
    message::{RoomCommand, RoomMessage, Ticket},
    view::{Fault, Glimpses, RoomState, RoomView, Trouble},
};
use crate::{
    cabinet::{Glimpse, LevelId},
    cluster::{Cluster, Cut, PeerStream},
    games::catalogue,
    players::Player,
    referee::{Dispatch, Live},
    store::NodeId,
};

const MOST_COMMANDS: usize = 256;

#[derive(Serialize, Deserialize)]
struct Update {
    level: LevelId,
    /// `None` if it has not changed.
    /// Released nodes know it by this name.
    #[serde(rename = "table")]
    state: Option<RoomState>,
    board: Option<Dispatch>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    watched: Option<Dispatch>,
    /// By member, each with `None` if it has not changed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    glimpses: Vec<(u32, Option<Glimpse>)>,
}

impl Update {
    fn of(view: &RoomView, sent: Option<&RoomView>) -> Self {
        let state =
            sent.is_none_or(|sent| sent.state != view.state).then(|| RoomState::clone(&view.state));
        let board = dispatch(view.board.as_ref(), sent.and_then(|sent| sent.board.as_ref()));
        let watched = dispatch(view.watched.as_ref(), sent.and_then(|sent| sent.watched.as_ref()));
        let if_changed = |(&member, glimpse): (&u32, &Glimpse)| {
            let known = sent.and_then(|sent| sent.glimpses.get(&member));
            (member, (known != Some(glimpse)).then(|| glimpse.clone()))
        };
        let glimpses = view.glimpses.iter().map(if_changed).collect();
        Self { level: view.level.id.clone(), state, board, watched, glimpses }
    }

    fn open(self, earlier: Option<&RoomView>) -> Option<RoomView> {
        let known = earlier.map(|view| &view.level).filter(|level| level.id == self.level);
        let level = known.cloned().or_else(|| catalogue::level(&self.level))?;
        let state = self.state.map(Arc::new).or_else(|| Some(earlier?.state.clone()))?;
        let board = match self.board {
            Some(board) => Some(board.open(earlier.and_then(|view| view.board.as_ref()))?),
            None => None,
        };
        let watched = match self.watched {
            Some(board) => Some(board.open(earlier.and_then(|view| view.watched.as_ref()))?),
            None => None,
        };
        let or_known = |(member, changed): (u32, Option<Glimpse>)| {
            Some((member, changed.or_else(|| earlier?.glimpses.get(&member).cloned())?))
        };
        let glimpses: Glimpses = self.glimpses.into_iter().map(or_known).collect::<Option<_>>()?;
        Some(RoomView { level, state, board, watched, glimpses: Arc::new(glimpses) })
    }
}

fn dispatch(live: Option<&Live>, sent: Option<&Live>) -> Option<Dispatch> {
    live.map(|live| Dispatch::of(live, sent))
}

/// Asks a room on another node for a seat.
pub async fn join(
    cluster: &Arc<Cluster>,
    host: NodeId,
    code: RoomCode,
    player: &Player,
    ticket: Ticket,
) -> Result<Membership, JoinError> {
    let request = RoomRequest::Join(code, player.clone().into(), ticket.clone());
    let mut stream = cluster.call(host, &request);
    let answer = timeout(ANSWER_WITHIN, stream.receive::<Result<(), JoinError>>()).await;
    answer.ok().and_then(Result::ok).ok_or(JoinError::Unavailable)??;
    let (owner, commands) = mpsc::channel(MOST_COMMANDS);
    let (view, views) = watch::channel(None);
    tokio::spawn(relay(stream, commands, view));
    Ok(Membership { player: player.id, ticket, owner, views })
}

/// Runs on the member's node: sends their commands, and receives their views.
async fn relay(
    mut stream: PeerStream,
    mut commands: mpsc::Receiver<RoomMessage>,
    view: watch::Sender<Option<RoomView>>,
) {
    let cut = loop {
        tokio::select! {
            command = commands.recv() => match command {
                Some(RoomMessage::RoomCommand(_, command)) => {
                    let is_party = view.borrow().as_ref().is_some_and(|view| view.state.party.is_some());
                    if is_party || !command.needs_party() {
                        stream.send(&command);
                    }
                }
                _ => return,
            },
            update = stream.receive::<Update>() => {
                let next = update.and_then(|update| update.open(view.borrow().as_ref()).ok_or(Cut::Broken));
                match next {
                    Ok(next) => {
                        view.send_replace(Some(next));
                    }
                    Err(cut) => break cut,
                }
            }
        }
    };
    if cut != Cut::HungUp {
        view.send_modify(|view| {
            if let Some(view) = view {
                Arc::make_mut(&mut view.state).trouble = Some(Trouble::Unreachable);
            }
        });
    }
}

/// Runs on the room's node: receives the member's commands, and sends their views.
pub async fn serve(mut membership: Membership, mut stream: PeerStream) {
    let mut sent = None;
    let fault = loop {
        tokio::select! {
            changed = membership.views.changed() => {
                let Some(view) = changed.ok().and_then(|()| membership.views.borrow_and_update().clone()) else { return };
                stream.send(&Update::of(&view, sent.as_ref()));
                sent = Some(view);
            }
            command = stream.receive::<RoomCommand>() => match command {
                Ok(command) => {
                    membership.send(command);
                }
                Err(Cut::HungUp) => return,
                Err(Cut::Broken) => break Fault::Interrupted,
                Err(Cut::NodeGone) => break Fault::CutShort,
            },
        }
    };
    let message = RoomMessage::Fault(membership.player, fault);
    timeout(ANSWER_WITHIN, membership.owner.send(message)).await.ok();
}

/// The first message of a member's stream.
#[derive(Serialize, Deserialize)]
pub enum RoomRequest {
    Join(RoomCode, Box<Player>, Ticket),
}
