//! The limits that an operator can set.

use std::time::Duration;

/// An upper bound, or none if it is zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit(pub u32);

impl Limit {
    /// The bound as a number to compare with.
    pub fn count(self) -> usize {
        if self.0 == 0 { usize::MAX } else { self.0 as usize }
    }

    /// "None" is a year, which can still be added to an instant.
    pub fn times(self, unit: Duration) -> Duration {
        let year = Duration::from_secs(365 * 86_400);
        if self.0 == 0 { year } else { (unit * self.0).min(year) }
    }

    pub fn seconds(self) -> Duration {
        self.times(Duration::from_secs(1))
    }
}

/// config/arcade.toml says what each one bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub sessions: Limit,
    pub sessions_per_ip: Limit,
    pub connects_per_minute_per_ip: Limit,
    pub handshakes: Limit,
    pub channels: Limit,
    pub inputs_per_second: Limit,
    pub login_seconds: Limit,
    pub idle_minutes: Limit,
    pub stall_seconds: Limit,
    pub wrong_codes_per_minute_per_ip: Limit,
    pub command_bytes: Limit,
    pub upload_bytes: Limit,
    pub solver_seconds_per_minute: Limit,
    pub sound_streams: Limit,
    pub web_streams: Limit,
    pub web_streams_per_ip: Limit,
    pub rooms_per_player: Limit,
    pub rooms_per_ip: Limit,
    pub script_moves_per_second: Limit,
}
