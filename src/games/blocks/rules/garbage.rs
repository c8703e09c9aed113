//! The rows that rivals have sent, and that have not risen yet.

use std::{collections::VecDeque, time::Duration};

/// A player on a slow link gets to see a row coming before it can rise.
const WARNING: Duration = Duration::from_millis(500);
const MOST_AT_ONCE: usize = 8;
/// Twice what ends a game. More is dropped.
const MOST_WAITING: usize = 40;

#[derive(Clone, Copy, Debug)]
struct WaitingRow {
    hole: u8,
    rises_from: Duration,
}

/// The oldest first.
#[derive(Clone, Debug, Default)]
pub struct Garbage(VecDeque<WaitingRow>);

impl Garbage {
    pub fn rows(&self) -> u32 {
        self.0.len() as u32
    }

    pub fn receive(&mut self, rows: u8, hole: u8, now: Duration) {
        let row = WaitingRow { hole, rises_from: now + WARNING };
        self.0.extend(std::iter::repeat_n(row, rows.into()));
        self.0.truncate(MOST_WAITING);
    }

    /// Gives what is left of the attack.
    pub fn cancel(&mut self, attack: u32) -> u32 {
        let cancelled = attack.min(self.rows());
        self.0.drain(..cancelled as usize);
        attack - cancelled
    }

    /// The holes of the rows that rise with a lock that clears nothing.
    pub fn take_due(&mut self, now: Duration) -> impl Iterator<Item = u8> {
        let due = self.0.iter().take(MOST_AT_ONCE).take_while(|row| row.rises_from <= now).count();
        self.0.drain(..due).map(|row| row.hole)
    }
}
