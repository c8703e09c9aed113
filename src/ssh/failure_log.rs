//! Telling the operator why a client could not negotiate, without letting scanners fill the log.

use std::{net::IpAddr, time::Instant};

use russh::{AlgorithmKind, Error};

use crate::{
    config::Limit,
    support::{
        limits::{Address, Allowance},
        metrics::METRICS,
    },
    term::printable,
};

const LINES_A_MINUTE: Limit = Limit(20);
/// For one address and cause, so that a client that keeps trying does not hide the others.
const REPEATS_A_MINUTE: Limit = Limit(2);
const MOST_NAMES: usize = 12;

pub struct FailureLog {
    lines: Allowance<()>,
    repeats: Allowance<(IpAddr, &'static str)>,
}

impl Default for FailureLog {
    fn default() -> Self {
        Self { lines: Allowance::new(LINES_A_MINUTE), repeats: Allowance::new(REPEATS_A_MINUTE) }
    }
}

impl FailureLog {
    /// Takes any error that has ended a connection.
    pub fn note(&self, address: Address, client: &str, error: &Error) {
        let Some(cause) = cause(error) else {
            return tracing::debug!(%address, %error, "connection lost");
        };
        METRICS.refused("negotiation");
        if !self.has_room(address, cause) {
            return;
        }
        let offered = match error {
            Error::NoCommonAlgo { theirs, .. } => Some(shortened(theirs)),
            _ => None,
        };
        tracing::info!(%address, client, offered, "negotiation failed: {cause}");
    }

    fn has_room(&self, address: Address, cause: &'static str) -> bool {
        let now = Instant::now();
        let repeat = (address.network(), cause);
        if !self.lines.has_some(&(), now) || !self.repeats.has_some(&repeat, now) {
            return false;
        }
        self.lines.spend((), 1.0, now);
        self.repeats.spend(repeat, 1.0, now);
        true
    }
}

/// `None` unless the error is one of negotiation.
fn cause(error: &Error) -> Option<&'static str> {
    Some(match error {
        Error::NoCommonAlgo { kind, .. } => match kind {
            AlgorithmKind::Kex => "no key exchange in common",
            AlgorithmKind::Key => "no host key algorithm in common",
            AlgorithmKind::Cipher => "no cipher in common",
            AlgorithmKind::Mac => "no MAC in common",
            AlgorithmKind::Compression => "the client insists on compression",
        },
        Error::Version => "the client does not speak SSH 2",
        Error::Kex | Error::KexInit => "the client's key exchange is not valid",
        Error::StrictKeyExchangeViolation { .. } => "a stray message in a strict key exchange",
        _ => return None,
    })
}

fn shortened(names: &[String]) -> String {
    let mut shown: Vec<_> = names.iter().take(MOST_NAMES).map(|name| printable(name)).collect();
    if names.len() > MOST_NAMES {
        shown.push("...".into());
    }
    shown.join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_address_gets_a_few_lines_and_all_together_a_few_more() {
        let log = FailureLog::default();
        let has_room = |host: u8| log.has_room(Address([192, 0, 2, host].into()), "cause");
        assert_eq!((0..100).filter(|_| has_room(0)).count(), 2);
        assert_eq!((1..100).filter(|&host| has_room(host)).count(), 18);
    }
}
