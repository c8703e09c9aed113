//! Who gets in: counts and rates, in all and for each address.

use std::{
    collections::HashMap,
    fmt,
    hash::Hash,
    net::{IpAddr, Ipv6Addr},
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use super::{
    bounds::{Limit, Limits},
    metrics::METRICS,
    sync::lock,
};

/// A client's address, which for IPv6 is limited as its /64: that is what one customer gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address(pub IpAddr);

impl Address {
    /// What limits are counted by: an IPv4 address, or the /64 of an IPv6 one.
    pub fn network(self) -> IpAddr {
        match self.0.to_canonical() {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
            v4 => v4,
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.to_canonical().fmt(f)
    }
}

/// Lets so many in at once under each key.
pub struct Gate<K = ()> {
    most: usize,
    inside: Arc<Mutex<HashMap<K, usize>>>,
}

/// A place inside a gate, until it is dropped.
pub struct Pass<K: Hash + Eq = ()> {
    key: K,
    inside: Arc<Mutex<HashMap<K, usize>>>,
}

impl<K: Hash + Eq + Clone> Gate<K> {
    pub fn new(most: usize) -> Self {
        Self { most, inside: Arc::default() }
    }

    /// `None` if the gate is full for this key.
    pub fn enter_as(&self, key: K) -> Option<Pass<K>> {
        let mut inside = lock(&self.inside);
        let count = inside.entry(key.clone()).or_default();
        (*count < self.most).then(|| {
            *count += 1;
            Pass { key, inside: self.inside.clone() }
        })
    }
}

impl Gate {
    pub fn enter(&self) -> Option<Pass> {
        self.enter_as(())
    }

    pub fn inside(&self) -> usize {
        lock(&self.inside).values().sum()
    }
}

impl<K: Hash + Eq> Drop for Pass<K> {
    fn drop(&mut self) {
        let mut inside = lock(&self.inside);
        match inside.get_mut(&self.key) {
            Some(count @ 2..) => *count -= 1,
            _ => {
                inside.remove(&self.key);
            }
        }
    }
}

/// So much a minute for each key, and a minute's worth at once. It is paid after the fact, since
/// only then is it known whether a code was wrong or how long a search took; governor's limiters
/// can only charge in advance.
pub struct Allowance<K> {
    per_minute: Limit,
    /// When each key will have its whole allowance again.
    repaid_at: Mutex<HashMap<K, Instant>>,
}

const MINUTE: Duration = Duration::from_secs(60);

impl<K: Hash + Eq> Allowance<K> {
    pub fn new(per_minute: Limit) -> Self {
        Self { per_minute, repaid_at: Mutex::default() }
    }

    /// Whether at least one unit is left.
    pub fn has_some(&self, key: &K, now: Instant) -> bool {
        let is_within =
            |&repaid_at: &Instant| repaid_at - now + MINUTE / self.per_minute.0.max(1) <= MINUTE;
        lock(&self.repaid_at).get(key).is_none_or(is_within)
    }

    /// Charges a key, even beyond what it has left.
    pub fn spend(&self, key: K, units: f64, now: Instant) {
        if self.per_minute.0 == 0 {
            return;
        }
        let mut all = lock(&self.repaid_at);
        // Forgetting the repaid before each growth keeps the map in proportion to a minute's keys.
        if all.len() == all.capacity() {
            all.retain(|_, repaid_at| *repaid_at > now);
            let len = all.len();
            all.reserve(len);
        }
        let repaid_at = all.entry(key).or_insert(now);
        let cost = (MINUTE / self.per_minute.0).mul_f64(units);
        *repaid_at = (*repaid_at).max(now) + cost;
    }
}

/// Why a client is turned away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Denial {
    #[error("the arcade is full; try again in a while")]
    Full,
    #[error("too many visits come from your address; close one first")]
    Crowded,
    #[error("your address is connecting too often; wait a minute")]
    TooOften,
    #[error("too many people are at the door; try again in a moment")]
    Handshakes,
    #[error("too many wrong sign-in codes came from your address; wait a minute")]
    WrongCodes,
    #[error("you are banned from this arcade")]
    Banned,
}

impl Denial {
    /// Counts the refusal, and gives its words.
    pub fn note(self) -> String {
        METRICS.refused(match self {
            Self::Full => "sessions",
            Self::Crowded => "sessions_per_ip",
            Self::TooOften => "connects_per_minute_per_ip",
            Self::Handshakes => "handshakes",
            Self::WrongCodes => "wrong_codes_per_minute_per_ip",
            Self::Banned => "banned",
        });
        self.to_string()
    }
}

/// The limits on connections, visits and sign-in codes.
pub struct Admission {
    handshakes: Gate,
    connections: Gate<IpAddr>,
    connects: Allowance<IpAddr>,
    visits: Gate,
    visits_by_address: Gate<IpAddr>,
    wrong_codes: Allowance<IpAddr>,
}

impl Admission {
    pub fn new(limits: &Limits) -> Self {
        /// A few more than the visits, so that the one too many can log in and be told why.
        const SPARE_CONNECTIONS: usize = 8;
        Self {
            handshakes: Gate::new(limits.handshakes.count()),
            connections: Gate::new(
                limits.sessions_per_ip.count().saturating_add(SPARE_CONNECTIONS),
            ),
            connects: Allowance::new(limits.connects_per_minute_per_ip),
            visits: Gate::new(limits.sessions.count()),
            visits_by_address: Gate::new(limits.sessions_per_ip.count()),
            wrong_codes: Allowance::new(limits.wrong_codes_per_minute_per_ip),
        }
    }

    /// A place among those who have not logged in.
    pub fn knock(&self) -> Result<Pass, Denial> {
        self.handshakes.enter().ok_or(Denial::Handshakes)
    }

    /// Counts a new connection against its address's rate.
    pub fn charge(&self, address: Address) -> Result<(), Denial> {
        let network = address.network();
        let now = Instant::now();
        if !self.connects.has_some(&network, now) {
            return Err(Denial::TooOften);
        }
        self.connects.spend(network, 1.0, now);
        Ok(())
    }

    /// A place among its address's open connections.
    pub fn connect(&self, address: Address) -> Result<Pass<IpAddr>, Denial> {
        self.connections.enter_as(address.network()).ok_or(Denial::Crowded)
    }

    pub fn enter(&self, address: Address) -> Result<(Pass, Pass<IpAddr>), Denial> {
        let own = self.visits_by_address.enter_as(address.network()).ok_or(Denial::Crowded)?;
        Ok((self.visits.enter().ok_or(Denial::Full)?, own))
    }

    /// Fails while the address has given too many wrong sign-in codes.
    pub fn may_try_code(&self, address: Address) -> Result<(), Denial> {
        let has_tries = self.wrong_codes.has_some(&address.network(), Instant::now());
        if has_tries { Ok(()) } else { Err(Denial::WrongCodes) }
    }

    pub fn note_wrong_code(&self, address: Address) {
        self.wrong_codes.spend(address.network(), 1.0, Instant::now());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ipv6_network_is_one_address_and_a_place_is_free_once_left() {
        let limits = Limits {
            sessions: Limit(2),
            sessions_per_ip: Limit(1),
            ..crate::config::Config::default().limits
        };
        let admission = Admission::new(&limits);
        let enter = |ip: &str| admission.enter(Address(ip.parse().unwrap()));
        let first = enter("2001:db8::1");
        let _second = enter("192.0.2.1");
        assert_eq!(enter("2001:db8::ffff:2").err(), Some(Denial::Crowded));
        assert_eq!(enter("::ffff:192.0.2.1").err(), Some(Denial::Crowded));
        assert_eq!(enter("2001:db8:0:1::1").err(), Some(Denial::Full));
        drop(first);
        assert!(enter("2001:db8::2").is_ok());
    }

    #[test]
    fn an_allowance_runs_out_and_comes_back() {
        let allowance = Allowance::new(Limit(3));
        let now = Instant::now();
        for _ in 0..3 {
            assert!(allowance.has_some(&'a', now));
            allowance.spend('a', 1.0, now);
        }
        assert!(!allowance.has_some(&'a', now + Duration::from_secs(19)));
        assert!(allowance.has_some(&'a', now + Duration::from_secs(20)));
        assert!(allowance.has_some(&'b', now));
    }
}
