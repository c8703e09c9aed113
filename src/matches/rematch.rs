//! The match that follows one that has ended.

use jiff::Timestamp;

use super::{
    side::PlayedBy,
    state::Match,
    terms::{Origin, Pace},
};
use crate::cabinet::Seat;

/// The next match, with sides changed, once those who must ask for it have asked. By
/// correspondence it is a challenge from the first who does.
pub fn agreed_rematch(ended: &Match, now: Timestamp) -> Option<Match> {
    let asking = Seat::BOTH.into_iter().find(|&seat| ended.side(seat).wants_rematch)?;
    let origin = if ended.pace == Pace::Correspondence {
        Origin::Challenge(asking.other())
    } else if ended.bot().is_some() || ended.side(asking.other()).wants_rematch {
        Origin::Arranged
    } else {
        return None;
    };
    let occupants = Seat::BOTH.map(|seat| ended.side(seat.other()).occupant);
    let mut rematch = Match::new(&ended.known_level().ok()?, ended.pace, origin, occupants, now);
    for seat in Seat::BOTH {
        if ended.side(seat).played_by == PlayedBy::Program && ended.pace != Pace::Correspondence {
            rematch.side_mut(seat.other()).played_by = PlayedBy::Program;
        }
    }
    Some(rematch)
}
