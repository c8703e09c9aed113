//! The messages that wait to be sent, and the numbering of their batches.

use std::{collections::HashMap, sync::Mutex};

use tokio::sync::Notify;

use super::message::{Batch, Message, Recipient};
use crate::{store::NodeId, support::sync::lock};

const MOST_WAITING: usize = 65_536;

#[derive(Default)]
pub struct Outbox {
    state: Mutex<Outgoing>,
    /// Notified of each new message.
    pub filled: Notify,
}

#[derive(Default)]
struct Outgoing {
    waiting: Vec<(Recipient, Message)>,
    numbers: HashMap<Recipient, u64>,
}

impl Outbox {
    /// Never waits: a full outbox drops what it holds.
    pub fn push(&self, to: Recipient, message: Message) {
        let Outgoing { waiting, numbers } = &mut *lock(&self.state);
        if waiting.len() >= MOST_WAITING {
            // A number for each, so that their recipients find the gap.
            for (to, _) in waiting.drain(..) {
                *numbers.entry(to).or_default() += 1;
            }
        }
        waiting.push((to, message));
        self.filled.notify_one();
    }

    /// Stops counting the batches to a node that has gone.
    pub fn forget(&self, node: NodeId) {
        lock(&self.state).numbers.remove(&Recipient::One(node));
    }

    /// Takes all that waits. The batch to everybody comes last, so that its pulse is never ahead
    /// of what it counts.
    pub fn pack(&self, from: NodeId, has_pulse: bool) -> Vec<Batch> {
        let Outgoing { waiting, numbers } = &mut *lock(&self.state);
        let mut sorted: HashMap<Recipient, Vec<Message>> = HashMap::new();
        for (to, message) in waiting.drain(..) {
            sorted.entry(to).or_default().push(message);
        }
        if has_pulse {
            sorted.entry(Recipient::All).or_default();
        }
        let numbered = |(to, messages)| {
            let number = numbers.entry(to).and_modify(|number| *number += 1).or_insert(1);
            Batch { from, to, number: *number, messages }
        };
        let mut batches: Vec<Batch> = sorted.into_iter().map(numbered).collect();
        batches.sort_by_key(|batch| batch.to == Recipient::All);
        let counts = numbers.iter().filter_map(|(to, number)| match to {
            Recipient::One(node) => Some((*node, *number)),
            Recipient::All => None,
        });
        if let Some(last) = batches.last_mut().filter(|_| has_pulse) {
            last.messages.push(Message::Pulse(counts.collect()));
        }
        batches
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_outbox_leaves_a_gap_that_the_pulse_tells_of() {
        let outbox = Outbox::default();
        let [slow, busy] = [2, 3].map(NodeId);
        outbox.push(Recipient::One(slow), Message::Reset);
        for _ in 0..MOST_WAITING {
            outbox.push(Recipient::One(busy), Message::Reset);
        }
        let [to_busy, to_all] = &outbox.pack(NodeId(1), true)[..] else { panic!() };
        assert!(to_busy.number > 1 && to_busy.messages.len() == 1);
        assert!(
            matches!(&to_all.messages[..], [Message::Pulse(counts)] if counts.contains(&(slow, 1)))
        );
    }
}
