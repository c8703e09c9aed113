//! The open HTTP connections. A new one is always let in, so that idle ones cannot keep a health
//! check out: where there is no room, the address that has the most gives up its oldest.

use std::{collections::HashMap, net::IpAddr};

use tokio::task::AbortHandle;

use crate::support::limits::Address;

const MOST: usize = 256;

/// The oldest first.
#[derive(Default)]
pub struct OpenSockets(Vec<(IpAddr, AbortHandle)>);

impl OpenSockets {
    /// Takes a new connection in, and closes another if there are too many.
    pub fn admit(&mut self, address: Address, task: AbortHandle) {
        self.0.retain(|(_, task)| !task.is_finished());
        if self.0.len() >= MOST {
            self.close_one();
        }
        self.0.push((address.network(), task));
    }

    fn close_one(&mut self) {
        let mut counts: HashMap<IpAddr, usize> = HashMap::new();
        for (network, _) in &self.0 {
            *counts.entry(*network).or_default() += 1;
        }
        let most = counts.values().max();
        if let Some(oldest) = self.0.iter().position(|(network, _)| counts.get(network) == most) {
            let (_, task) = self.0.remove(oldest);
            task.abort();
        }
    }
}
