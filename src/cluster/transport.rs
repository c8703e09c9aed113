//! Letters between nodes, over LISTEN and NOTIFY.
//!
//! A notification is lost if its listener is away, so parcels are numbered for each recipient, and
//! every node announces its latest numbers each second. Nothing is sent twice: whoever finds a gap
//! cuts their lines to that node, and a new line begins with a snapshot.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, atomic::Ordering::Relaxed},
    time::Duration,
};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sqlx::{postgres::PgListener, query_as};
use tokio::{
    sync::Notify,
    time::{Instant, sleep, timeout, timeout_at},
};

use super::{Cluster, ClusterEvent, json, streams::Cut};
use crate::{
    database::{Database, Link},
    store::NodeId,
    support::sync::lock,
};

/// A payload has to be under 8,000 bytes, its heading included.
const PIECE: usize = 7900;
const MOST_WAITING: usize = 65_536;
const PULSE: Duration = Duration::from_secs(1);
/// A node hears its own pulse, so a silence this long means a dead connection.
const LONGEST_SILENCE: Duration = Duration::from_secs(5);
const RECONNECT_EVERY: Duration = Duration::from_millis(500);
/// The numbers for a node that has been silent for this long are forgotten.
const MEMORY: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Recipient {
    One(NodeId),
    All,
}

impl Recipient {
    fn channel(self) -> String {
        match self {
            Self::One(node) => format!("arcade_{node}"),
            Self::All => "arcade".into(),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub enum Message {
    /// The number of the latest parcel to each node.
    Pulse(Vec<(NodeId, u64)>),
    News(Value),
    /// The sender has missed something, and has cut all lines between the two.
    Reset,
    Dial(u64, Value),
    Say(u64, Value),
    End(u64, Cut),
}

/// JSON, so that two versions can talk during an upgrade.
#[derive(Serialize, Deserialize)]
struct Batch {
    from: NodeId,
    to: Recipient,
    number: u64,
    letters: Vec<Message>,
}

#[derive(Default)]
pub struct Outbox {
    state: Mutex<Outgoing>,
    filled: Notify,
}

#[derive(Default)]
struct Outgoing {
    waiting: Vec<(Recipient, Message)>,
    numbers: HashMap<Recipient, u64>,
}

impl Outbox {
    pub fn post(&self, to: Recipient, letter: Message) {
        let Outgoing { waiting, numbers } = &mut *lock(&self.state);
        if waiting.len() >= MOST_WAITING {
            // A number for each, so that their recipients find the gap.
            waiting.drain(..).for_each(|(to, _)| *numbers.entry(to).or_default() += 1);
        }
        waiting.push((to, letter));
        self.filled.notify_one();
    }

    /// The one to everybody comes last, so that its pulse is never ahead of what it counts.
    fn pack(&self, from: NodeId, has_pulse: bool) -> Vec<Batch> {
        let Outgoing { waiting, numbers } = &mut *lock(&self.state);
        let mut sorted: HashMap<Recipient, Vec<Message>> = HashMap::new();
        waiting.drain(..).for_each(|(to, letter)| sorted.entry(to).or_default().push(letter));
        if has_pulse {
            sorted.entry(Recipient::All).or_default();
        }
        let numbered = |(to, letters)| {
            let number = numbers.entry(to).and_modify(|number| *number += 1).or_insert(1);
            Batch { from, to, number: *number, letters }
        };
        let mut parcels: Vec<Batch> = sorted.into_iter().map(numbered).collect();
        parcels.sort_by_key(|parcel| parcel.to == Recipient::All);
        let counts = numbers.iter().filter_map(|(to, number)| match to {
            Recipient::One(node) => Some((*node, *number)),
            Recipient::All => None,
        });
        if let Some(last) = parcels.last_mut().filter(|_| has_pulse) {
            last.letters.push(Message::Pulse(counts.collect()));
        }
        parcels
    }
}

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

/// A parcel's pieces are sent in one transaction, so no other's come between them.
fn gather(text: &mut String, payload: &str) -> Option<Batch> {
    let (more, piece) = payload.split_once(' ')?;
    text.push_str(piece);
    let whole = (more == "0").then(|| std::mem::take(text))?;
    let unreadable = |error: &serde_json::Error| tracing::warn!(kind = ?error.classify(), "a notification cannot be read");
    serde_json::from_str(&whole).inspect_err(unreadable).ok()
}

/// Whatever gathers during one statement goes with the next, so a busy node sends no more of them.
pub async fn send(cluster: Arc<Cluster>, mut link: Link) {
    let mut pulse_at = Instant::now();
    let mut is_last = false;
    while !is_last {
        let waiting = timeout_at(pulse_at, cluster.outbox.filled.notified());
        is_last = cluster.leaving.run_until_cancelled(waiting).await.is_none();
        let has_pulse = pulse_at <= Instant::now();
        if has_pulse {
            pulse_at = Instant::now() + PULSE;
        }
        let mut channels = Vec::new();
        let mut payloads = Vec::new();
        for parcel in cluster.outbox.pack(cluster.node, has_pulse) {
            payloads.extend(split(&json(&parcel).to_string()));
            channels.resize(payloads.len(), parcel.to.channel());
        }
        let statement = query_as(
            "SELECT count(pg_notify(channel, payload)) FROM unnest($1::text[], $2::text[]) AS sent (channel, payload)",
        );
        if !payloads.is_empty()
            && link.execute(statement.bind(channels).bind(payloads)).await.is_err()
        {
            cluster.leaving.run_until_cancelled(sleep(RECONNECT_EVERY)).await;
        }
    }
}

pub async fn listen(database: &Database, node: NodeId) -> sqlx::Result<PgListener> {
    database.listen([&Recipient::All.channel(), &Recipient::One(node).channel()]).await
}

pub async fn receive(cluster: Arc<Cluster>, database: Database, first: PgListener) {
    let mut listener = Some(first);
    let mut inbox = Received::default();
    loop {
        if let Some(mut listener) = listener {
            let mut text = String::new();
            while let Ok(Ok(Some(piece))) = timeout(LONGEST_SILENCE, listener.try_recv()).await {
                gather(&mut text, piece.payload())
                    .into_iter()
                    .for_each(|parcel| inbox.open(&cluster, parcel));
            }
        }
        sleep(RECONNECT_EVERY).await;
        listener = listen(&database, cluster.node).await.ok();
        // Their sender may be gone by now, and then no pulse would tell.
        cluster.has_missed_news.fetch_or(listener.is_some(), Relaxed);
    }
}

#[derive(Default)]
struct Received(HashMap<NodeId, Heard>);

/// The numbers of one node's latest parcels.
struct Heard {
    to_all: u64,
    to_this: u64,
    at: Instant,
}

impl Received {
    fn open(&mut self, cluster: &Arc<Cluster>, Batch { from, to, number, letters }: Batch) {
        if from == cluster.node {
            for (gone, _) in self.0.extract_if(|_, heard| heard.at.elapsed() > MEMORY) {
                lock(&cluster.outbox.state).numbers.remove(&Recipient::One(gone));
            }
            return;
        }
        let heard =
            self.0.entry(from).or_insert(Heard { to_all: 0, to_this: 0, at: Instant::now() });
        heard.at = Instant::now();
        let reset = || {
            tracing::info!(%from, "letters from another node were lost; catching up");
            cluster.outbox.post(Recipient::One(from), Message::Reset);
            cluster.lines.cut(Cut::Broken, |peer, _| peer == from);
        };
        let latest = if to == Recipient::All { &mut heard.to_all } else { &mut heard.to_this };
        match (std::mem::replace(latest, number).wrapping_add(1) == number, to) {
            (true, _) => {}
            (false, Recipient::All) => cluster.has_missed_news.store(true, Relaxed),
            (false, Recipient::One(_)) => reset(),
        }
        for letter in letters {
            match letter {
                Message::Pulse(counts) => {
                    let sent = counts
                        .iter()
                        .find(|(node, _)| *node == cluster.node)
                        .map_or(0, |(_, sent)| *sent);
                    if std::mem::replace(&mut heard.to_this, sent) != sent {
                        reset();
                    }
                }
                Message::News(news) => {
                    _ = cluster.has_missed_news.fetch_or(
                        cluster.events.try_send(ClusterEvent::News(news)).is_err(),
                        Relaxed,
                    )
                }
                Message::Reset => cluster.lines.cut(Cut::Broken, |peer, _| peer == from),
                Message::Dial(line, first) => cluster.answer(from, line, first),
                Message::Say(line, message) => cluster.deliver(from, line, message),
                Message::End(line, why) => cluster.lines.end(line, why),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_letter_goes_in_distinct_pieces_under_the_limit_and_arrives_whole() {
        let outbox = Outbox::default();
        let news = Value::from("é".repeat(20_000));
        outbox.post(Recipient::All, Message::News(news.clone()));
        let pieces = split(&json(&outbox.pack(NodeId(1), false)[0]).to_string());
        assert!(pieces.iter().all(|piece| piece.len() < 8000) && pieces[1] != pieces[2]);
        let mut text = String::new();
        let parcels: Vec<Batch> =
            pieces.iter().filter_map(|piece| gather(&mut text, piece)).collect();
        assert!(matches!(&parcels[0].letters[..], [Message::News(whole)] if *whole == news));
    }

    #[test]
    fn a_full_outbox_leaves_a_gap_that_the_pulse_tells_of() {
        let outbox = Outbox::default();
        let [slow, busy] = [2, 3].map(NodeId);
        outbox.post(Recipient::One(slow), Message::Reset);
        (0..MOST_WAITING).for_each(|_| outbox.post(Recipient::One(busy), Message::Reset));
        let [to_busy, to_all] = &outbox.pack(NodeId(1), true)[..] else { panic!() };
        assert!(to_busy.number > 1 && to_busy.letters.len() == 1);
        assert!(
            matches!(&to_all.letters[..], [Message::Pulse(counts)] if counts.contains(&(slow, 1)))
        );
    }
}
