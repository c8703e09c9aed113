//! The stored form of a match. A node takes a variant that it does not know for damage, so a new one
//! needs a new version of the record.

use std::time::Duration;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::records::{Record, Unreadable, decode_body, encode_version};
use crate::{
    cabinet::{Actor, Entry, LevelId, Move, Outcome, Seat, Strength, TimeControl},
    matches::{Cause, Match, MatchPhase, Occupant, Origin, Pace, PlayedBy, Side, Verdict},
    players::PlayerId,
    referee::GameId,
};

#[derive(Serialize, Deserialize)]
pub struct MatchV1 {
    id: u64,
    level: String,
    pace: PaceV1,
    origin: OriginV1,
    sides: [SideV1; 2],
    phase: MatchPhaseV1,
    /// Each move's time in milliseconds, author and bytes.
    log: Vec<(u64, u8, Vec<u8>)>,
    turn: u8,
    since_ms: i64,
    draw_offer: Option<u8>,
    rematch: Option<u64>,
    revision: u32,
}

/// Only a match that needs it is written so, since a node of an earlier version cannot read it.
#[derive(Serialize, Deserialize)]
struct MatchV2 {
    rest: MatchV1,
    left_at_ms: [Option<i64>; 2],
}

#[derive(Serialize, Deserialize)]
enum PaceV1 {
    Untimed,
    Live { minutes: u8, increment_seconds: u8 },
    Correspondence,
}

#[derive(Serialize, Deserialize)]
enum OriginV1 {
    Arranged,
    Invitation(String),
    QuickMatch { played_by: u8 },
    Challenge { seat: u8 },
}

#[derive(Serialize, Deserialize)]
enum MatchPhaseV1 {
    Waiting,
    Playing,
    Over { outcome: u8, cause: u8 },
}

#[derive(Serialize, Deserialize)]
enum OccupantV1 {
    Nobody,
    Player(u64),
    Bot(u8),
}

#[derive(Serialize, Deserialize)]
struct SideV1 {
    occupant: OccupantV1,
    played_by: u8,
    time_left_ms: u64,
    wants_rematch: bool,
    rating: Option<(u32, u32)>,
}

// A value is stored as its place in one of these lists, or in `Seat::BOTH`.
const ACTORS: [Actor; 4] =
    [Actor::Seat(Seat::First), Actor::Seat(Seat::Second), Actor::Chance, Actor::Timer];
const PLAYED_BY: [PlayedBy; 3] = [PlayedBy::Person, PlayedBy::Program, PlayedBy::PersonThenProgram];
const OUTCOMES: [Outcome; 5] =
    [Outcome::Won, Outcome::Lost, Outcome::Drawn, Outcome::Submitted, Outcome::Abandoned];
const CAUSES: [Cause; 9] = [
    Cause::Play,
    Cause::Resignation,
    Cause::Time,
    Cause::Agreement,
    Cause::Withdrawal,
    Cause::Expiry,
    Cause::NoFirstMove,
    Cause::Outage,
    // Only in version 2.
    Cause::Absence,
];

fn place_in<T: PartialEq>(list: &[T], value: T) -> u8 {
    list.iter().take_while(|other| **other != value).count() as u8
}

fn at_place<T: Copy>(list: &[T], place: u8) -> Option<T> {
    list.get(usize::from(place)).copied()
}

fn store_side(side: &Side) -> SideV1 {
    SideV1 {
        occupant: match side.occupant {
            Occupant::Nobody => OccupantV1::Nobody,
            Occupant::Player(player) => OccupantV1::Player(player.0),
            Occupant::Bot(strength) => OccupantV1::Bot(strength.number()),
        },
        played_by: place_in(&PLAYED_BY, side.played_by),
        time_left_ms: side.time_left.as_millis() as u64,
        wants_rematch: side.wants_rematch,
        rating: side.rating,
    }
}

fn restore_side(stored: SideV1) -> Option<Side> {
    let occupant = match stored.occupant {
        OccupantV1::Nobody => Occupant::Nobody,
        OccupantV1::Player(player) => Occupant::Player(PlayerId(player)),
        OccupantV1::Bot(strength) => Occupant::Bot(Strength::new(strength)?),
    };
    Some(Side {
        played_by: at_place(&PLAYED_BY, stored.played_by)?,
        wants_rematch: stored.wants_rematch,
        rating: stored.rating,
        ..Side::new(occupant, Duration::from_millis(stored.time_left_ms))
    })
}

fn restore_v2(stored: MatchV2) -> Option<Match> {
    let mut restored = Match::restore(stored.rest)?;
    for (side, millisecond) in restored.sides.iter_mut().zip(stored.left_at_ms) {
        side.left_at = millisecond.map(Timestamp::from_millisecond).transpose().ok()?;
    }
    Some(restored)
}

impl Record for Match {
    type Stored = MatchV1;

    fn encode(&self) -> Vec<u8> {
        let left_at_ms = self.sides.each_ref().map(|side| Some(side.left_at?.as_millisecond()));
        let is_claimed = self.verdict().is_some_and(|verdict| verdict.cause == Cause::Absence);
        if is_claimed || left_at_ms != [None; 2] {
            encode_version(2, &MatchV2 { rest: self.store(), left_at_ms })
        } else {
            encode_version(1, &self.store())
        }
    }

    fn decode(bytes: &[u8]) -> Result<Self, Unreadable> {
        let restored = match bytes {
            [1, body @ ..] => Self::restore(decode_body(body)?),
            [2, body @ ..] => restore_v2(decode_body(body)?),
            [3..=u8::MAX, ..] => return Err(Unreadable::Newer),
            _ => None,
        };
        restored.ok_or(Unreadable::Damaged)
    }

    fn store(&self) -> MatchV1 {
        let seat = |seat: Seat| place_in(&Seat::BOTH, seat);
        let entry = |entry: &Entry| {
            (entry.at.as_millis() as u64, place_in(&ACTORS, entry.by), entry.what.0.to_vec())
        };
        MatchV1 {
            id: self.id.0,
            level: self.level.0.clone(),
            pace: match self.pace {
                Pace::Untimed => PaceV1::Untimed,
                Pace::Live(TimeControl { minutes, increment_seconds }) => {
                    PaceV1::Live { minutes, increment_seconds }
                }
                Pace::Correspondence => PaceV1::Correspondence,
            },
            origin: match self.origin.clone() {
                Origin::Arranged => OriginV1::Arranged,
                Origin::Invitation(code) => OriginV1::Invitation(code),
                Origin::QuickMatch(played_by) => {
                    OriginV1::QuickMatch { played_by: place_in(&PLAYED_BY, played_by) }
                }
                Origin::Challenge(own) => OriginV1::Challenge { seat: seat(own) },
            },
            sides: self.sides.each_ref().map(store_side),
            phase: match self.phase {
                MatchPhase::Waiting => MatchPhaseV1::Waiting,
                MatchPhase::Playing => MatchPhaseV1::Playing,
                MatchPhase::Over(Verdict { outcome, cause }) => MatchPhaseV1::Over {
                    outcome: place_in(&OUTCOMES, outcome),
                    cause: place_in(&CAUSES, cause),
                },
            },
            log: self.log.iter().map(entry).collect(),
            turn: seat(self.turn),
            since_ms: self.since.as_millisecond(),
            draw_offer: self.draw_offer.map(seat),
            rematch: self.rematch.map(|id| id.0),
            revision: self.revision,
        }
    }

    fn restore(stored: MatchV1) -> Option<Self> {
        let seat = |place: u8| at_place(&Seat::BOTH, place);
        let entry = |(at, by, what): (u64, u8, Vec<u8>)| {
            Some(Entry {
                at: Duration::from_millis(at),
                by: at_place(&ACTORS, by)?,
                what: Move(what.into()),
            })
        };
        let [first, second] = stored.sides.map(restore_side);
        Some(Self {
            id: GameId(stored.id),
            level: LevelId(stored.level),
            pace: match stored.pace {
                PaceV1::Untimed => Pace::Untimed,
                PaceV1::Live { minutes, increment_seconds } => {
                    Pace::Live(TimeControl::new(minutes, increment_seconds))
                }
                PaceV1::Correspondence => Pace::Correspondence,
            },
            origin: match stored.origin {
                OriginV1::Arranged => Origin::Arranged,
                OriginV1::Invitation(code) => Origin::Invitation(code),
                OriginV1::QuickMatch { played_by } => {
                    Origin::QuickMatch(at_place(&PLAYED_BY, played_by)?)
                }
                OriginV1::Challenge { seat: place } => Origin::Challenge(seat(place)?),
            },
            sides: [first?, second?],
            phase: match stored.phase {
                MatchPhaseV1::Waiting => MatchPhase::Waiting,
                MatchPhaseV1::Playing => MatchPhase::Playing,
                MatchPhaseV1::Over { outcome, cause } => MatchPhase::Over(Verdict {
                    outcome: at_place(&OUTCOMES, outcome)?,
                    cause: at_place(&CAUSES, cause)?,
                }),
            },
            log: stored.log.into_iter().map(entry).collect::<Option<_>>()?,
            turn: seat(stored.turn)?,
            since: Timestamp::from_millisecond(stored.since_ms).ok()?,
            draw_offer: stored.draw_offer.and_then(seat),
            rematch: stored.rematch.map(GameId),
            revision: stored.revision,
        })
    }
}
