//! Signals. One that ended the server at once would lose moves, and leave terminals in a mess.

use std::io;

use futures_util::future::select_all;
use rustix::process::Signal;
use tokio::signal::unix::{self, SignalKind};

/// The signals that stop the server.
pub struct Signals {
    stops: Vec<unix::Signal>,
}

fn catch(signal: Signal) -> io::Result<unix::Signal> {
    unix::signal(SignalKind::from_raw(signal.as_raw()))
}

/// As under `nohup`. Only Linux tells.
fn is_ignored(signal: Signal) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal.as_raw() - 1) & 1 == 1)
}

impl Signals {
    pub fn catch() -> io::Result<Self> {
        let mut stops = vec![catch(Signal::TERM)?, catch(Signal::INT)?];
        for signal in [Signal::HUP, Signal::QUIT] {
            if !is_ignored(signal) {
                stops.push(catch(signal)?);
            }
        }
        // Once caught, these do nothing. Passing a limit on file size is then an error like a full disk.
        for signal in [Signal::XFSZ, Signal::USR1, Signal::USR2] {
            drop(catch(signal)?);
        }
        Ok(Self { stops })
    }

    /// Resolves at the next signal that asks for a stop.
    pub async fn stop(&mut self) {
        select_all(self.stops.iter_mut().map(|signal| Box::pin(signal.recv()))).await;
    }
}
