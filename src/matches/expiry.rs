//! Ending a match whose deadline has passed.

use super::{
    act::{Act, MOST_LAG},
    state::{Match, MatchPhase},
    terms::Pace,
    time::MatchTime,
    verdict::{Cause, Verdict},
};
use crate::cabinet::Seat;

/// Ends the match if its time is up.
pub fn expire(current: &mut Match, time: MatchTime) {
    if current.is_overdue(time.now) {
        run_out(current, time);
    }
}

/// Like `expire`, just before an act. A move is allowed only its own link's lag.
pub fn expire_before(current: &mut Match, seat: Seat, act: &Act, time: MatchTime) {
    let lag = if seat == current.turn { act.credit() } else { MOST_LAG };
    if current.deadline_with(lag).is_some_and(|deadline| deadline <= time.now) {
        run_out(current, time);
    }
}

fn run_out(current: &mut Match, time: MatchTime) {
    if current.is_over() {
        return;
    }
    let is_excused = current.deadline().is_some_and(|deadline| time.excuses(deadline));
    let verdict = if current.phase == MatchPhase::Waiting {
        Verdict::called_off(Cause::Expiry)
    } else if !current.is_on_the_clock(current.turn) {
        Verdict::called_off(Cause::NoFirstMove)
    } else if is_excused && current.pace != Pace::Correspondence {
        Verdict::called_off(Cause::Outage)
    } else {
        current.forfeit(Cause::Time)
    };
    current.end(verdict, time.now);
}
