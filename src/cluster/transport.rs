//! Messages between nodes, over LISTEN and NOTIFY.
//!
//! A notification is lost if its listener is away, so batches are numbered for each recipient, and
//! every node announces its latest numbers each second. Nothing is sent twice: whoever finds a gap
//! cuts their streams to that node, and a new stream begins with a snapshot.

use std::{
    collections::HashMap,
    sync::{Arc, atomic::Ordering::Relaxed},
    time::Duration,
};

use sqlx::{postgres::PgListener, query_as};
use tokio::time::{Instant, sleep, timeout, timeout_at};

use super::{
    message::{Batch, Cut, Message, Recipient, json},
    state::{ClusterEvent, NodeState},
};
use crate::{
    database::{Database, Link},
    store::NodeId,
};

/// A payload has to be under 8,000 bytes, its heading included.
const PIECE: usize = 7900;
const PULSE: Duration = Duration::from_secs(1);
/// A node hears its own pulse, so a silence this long means a dead connection.
const LONGEST_SILENCE: Duration = Duration::from_secs(5);
const RECONNECT_EVERY: Duration = Duration::from_millis(500);
/// The numbers for a node that has been silent for this long are forgotten.
const MEMORY: Duration = Duration::from_secs(60);

/// Each begins with how many pieces follow it, which also keeps PostgreSQL from merging equal ones.
fn split(mut text: &str) -> Vec<String> {
    let mut pieces = Vec::new();
    while !text.is_empty() {
        let (piece, rest) = text.split_at(text.floor_char_boundary(PIECE));
        pieces.push(piece);
        text = rest;
    }
    (0..pieces.len()).rev().zip(pieces).map(|(more, piece)| format!("{more} {piece}")).collect()
}

/// A batch's pieces are sent in one transaction, so no other's come between them.
fn gather(text: &mut String, payload: &str) -> Option<Batch> {
    let (more, piece) = payload.split_once(' ')?;
    text.push_str(piece);
    let whole = (more == "0").then(|| std::mem::take(text))?;
    let unreadable = |error: &serde_json::Error| tracing::warn!(kind = ?error.classify(), "a notification cannot be read");
    serde_json::from_str(&whole).inspect_err(unreadable).ok()
}

/// Whatever gathers during one statement goes with the next, so a busy node sends no more of them.
pub async fn send(state: Arc<NodeState>, mut link: Link) {
    let mut pulse_at = Instant::now();
    let mut is_last = false;
    while !is_last {
        let waiting = timeout_at(pulse_at, state.outbox.filled.notified());
        is_last = state.leaving.run_until_cancelled(waiting).await.is_none();
        let has_pulse = pulse_at <= Instant::now();
        if has_pulse {
            pulse_at = Instant::now() + PULSE;
        }
        let mut channels = Vec::new();
        let mut payloads = Vec::new();
        for batch in state.outbox.pack(state.node, has_pulse) {
            payloads.extend(split(&json(&batch).to_string()));
            channels.resize(payloads.len(), batch.to.channel());
        }
        let statement = query_as(
            "SELECT count(pg_notify(channel, payload)) FROM unnest($1::text[], $2::text[]) AS sent (channel, payload)",
        );
        if !payloads.is_empty()
            && link.execute(statement.bind(channels).bind(payloads)).await.is_err()
        {
            state.leaving.run_until_cancelled(sleep(RECONNECT_EVERY)).await;
        }
    }
}

/// Subscribes to the batches for this node and for all.
pub async fn listen(database: &Database, node: NodeId) -> sqlx::Result<PgListener> {
    database.listen([&Recipient::All.channel(), &Recipient::One(node).channel()]).await
}

/// Hands on what arrives, for ever, and listens again whenever the connection is lost.
pub async fn receive(state: Arc<NodeState>, database: Database, first: PgListener) {
    let mut listener = Some(first);
    let mut received = Received::default();
    loop {
        if let Some(mut listener) = listener {
            let mut text = String::new();
            while let Ok(Ok(Some(piece))) = timeout(LONGEST_SILENCE, listener.try_recv()).await {
                if let Some(batch) = gather(&mut text, piece.payload()) {
                    received.open(&state, batch);
                }
            }
        }
        sleep(RECONNECT_EVERY).await;
        listener = listen(&database, state.node).await.ok();
        // Their sender may be gone by now, and then no pulse would tell.
        state.has_missed_news.fetch_or(listener.is_some(), Relaxed);
    }
}

#[derive(Default)]
struct Received(HashMap<NodeId, Heard>);

/// The numbers of one node's latest batches.
struct Heard {
    to_all: u64,
    to_this: u64,
    at: Instant,
}

impl Received {
    fn open(&mut self, state: &NodeState, Batch { from, to, number, messages }: Batch) {
        if from == state.node {
            for (gone, _) in self.0.extract_if(|_, heard| heard.at.elapsed() > MEMORY) {
                state.outbox.forget(gone);
            }
            return;
        }
        let heard =
            self.0.entry(from).or_insert(Heard { to_all: 0, to_this: 0, at: Instant::now() });
        heard.at = Instant::now();
        let reset = || {
            tracing::info!(%from, "messages from another node were lost; catching up");
            state.outbox.push(Recipient::One(from), Message::Reset);
            state.streams.cut(Cut::Broken, |peer, _| peer == from);
        };
        let latest = if to == Recipient::All { &mut heard.to_all } else { &mut heard.to_this };
        let has_gap = latest.wrapping_add(1) != number;
        *latest = number;
        if has_gap && to == Recipient::All {
            state.has_missed_news.store(true, Relaxed);
        } else if has_gap {
            reset();
        }
        for message in messages {
            match message {
                Message::Pulse(counts) => {
                    let sent = counts
                        .iter()
                        .find(|(node, _)| *node == state.node)
                        .map_or(0, |(_, sent)| *sent);
                    if std::mem::replace(&mut heard.to_this, sent) != sent {
                        reset();
                    }
                }
                Message::News(news) => {
                    if state.events.try_send(ClusterEvent::News(news)).is_err() {
                        state.has_missed_news.store(true, Relaxed);
                    }
                }
                Message::Reset => state.streams.cut(Cut::Broken, |peer, _| peer == from),
                Message::Dial(stream, first) => state.answer(from, stream, first),
                Message::Say(stream, message) => state.streams.deliver(from, stream, message),
                Message::End(stream, why) => state.streams.end(stream, why),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;
    use crate::cluster::outbox::Outbox;

    #[test]
    fn a_long_message_goes_in_distinct_pieces_under_the_limit_and_arrives_whole() {
        let outbox = Outbox::default();
        let news = Value::from("é".repeat(20_000));
        outbox.push(Recipient::All, Message::News(news.clone()));
        let pieces = split(&json(&outbox.pack(NodeId(1), false)[0]).to_string());
        assert!(pieces.iter().all(|piece| piece.len() < 8000) && pieces[1] != pieces[2]);
        let mut text = String::new();
        let batches: Vec<Batch> =
            pieces.iter().filter_map(|piece| gather(&mut text, piece)).collect();
        assert!(matches!(&batches[0].messages[..], [Message::News(whole)] if *whole == news));
    }

    #[test]
    fn a_batch_from_the_released_version_is_read() {
        let payload = r#"0 {"from":1,"to":"All","number":7,"letters":["Reset"]}"#;
        let batch = gather(&mut String::new(), payload).unwrap();
        assert!(matches!(batch.messages[..], [Message::Reset]));
    }
}
