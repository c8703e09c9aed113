//! Dates from a clock that may have been set wrong.

use jiff::{SignedDuration, Timestamp};

/// Whether only a clock that was set wrong can have given this date. Nodes' clocks differ a little.
pub fn is_in_future(moment: Timestamp) -> bool {
    moment.duration_since(Timestamp::now()) > SignedDuration::from_mins(5)
}
