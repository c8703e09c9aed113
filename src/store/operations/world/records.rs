//! The stored forms of the world. To change one, add its next version beside it.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::{
    cabinet::world::{Gains, Point},
    leaderboards::Period,
    players::PlayerId,
    store::{
        MapDot,
        operations::records::{Record, plain_records},
        world_payloads::{PlayerKind, WorldNumber, WorldTotals},
    },
};

/// A chunk, as its game packs it.
#[derive(Clone)]
pub struct PackedChunk(pub Vec<u8>);

plain_records! {
    PackedChunk => Vec<u8>, |PackedChunk(bytes)| bytes, PackedChunk;
}

/// Points, opened, flagged, mistakes.
type GainsV1 = (i64, u64, u64, u64);

fn store_gains(gains: Gains) -> GainsV1 {
    (gains.points, gains.opened, gains.flagged, gains.mistakes)
}

fn restore_gains((points, opened, flagged, mistakes): GainsV1) -> Gains {
    Gains { points, opened, flagged, mistakes }
}

fn restore_time(millis: i64) -> Option<Timestamp> {
    Timestamp::from_millisecond(millis).ok()
}

#[derive(Serialize, Deserialize)]
pub struct WorldV1 {
    number: u32,
    began_at_ms: i64,
    ended_at_ms: Option<i64>,
    gains: [GainsV1; 2],
    given: u64,
    east: (i64, i64),
    saves: u64,
}

impl Record for WorldTotals {
    type Stored = WorldV1;

    fn store(&self) -> WorldV1 {
        WorldV1 {
            number: self.number.0,
            began_at_ms: self.began_at.as_millisecond(),
            ended_at_ms: self.ended_at.map(Timestamp::as_millisecond),
            gains: self.gains.map(store_gains),
            given: self.given,
            east: self.east.into(),
            saves: self.saves,
        }
    }

    fn restore(stored: WorldV1) -> Option<Self> {
        Some(Self {
            number: WorldNumber(stored.number),
            began_at: restore_time(stored.began_at_ms)?,
            ended_at: stored.ended_at_ms.and_then(restore_time),
            gains: stored.gains.map(restore_gains),
            given: stored.given,
            east: stored.east.into(),
            saves: stored.saves,
        })
    }
}

/// What a player has gained in one day, week or month, or in all time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PeriodGains {
    pub kind: PlayerKind,
    pub period: Period,
    /// See `Period::number`.
    pub number: u32,
    pub gains: Gains,
}

/// A player's part in all the worlds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settler {
    /// Only the latest of each kind.
    pub periods: Vec<PeriodGains>,
    pub left_at: Option<(WorldNumber, Point)>,
    pub played_at: Timestamp,
    /// They are not derived from games, so they are kept here and not with the other awards.
    pub badges: Vec<(String, Timestamp)>,
}

#[derive(Serialize, Deserialize)]
pub struct SettlerV1 {
    /// The kind of player, the period, the period's number, and what was gained.
    periods: Vec<(u8, u8, u32, GainsV1)>,
    left_at: Option<(u32, (i64, i64))>,
    played_at_ms: i64,
    badges: Vec<(String, i64)>,
}

impl Record for Settler {
    type Stored = SettlerV1;

    fn store(&self) -> SettlerV1 {
        let store_period = |own: &PeriodGains| {
            (own.kind as u8, own.period as u8, own.number, store_gains(own.gains))
        };
        SettlerV1 {
            periods: self.periods.iter().map(store_period).collect(),
            left_at: self.left_at.map(|(world, point)| (world.0, point.into())),
            played_at_ms: self.played_at.as_millisecond(),
            badges: self.badges.iter().map(|(id, at)| (id.clone(), at.as_millisecond())).collect(),
        }
    }

    fn restore(stored: SettlerV1) -> Option<Self> {
        let restore_period = |(kind, period, number, gains): (u8, u8, u32, GainsV1)| {
            Some(PeriodGains {
                kind: *PlayerKind::BOTH.get(usize::from(kind))?,
                period: Period::ALL.into_iter().find(|&known| known as u8 == period)?,
                number,
                gains: restore_gains(gains),
            })
        };
        let restore_badge = |(id, at_ms): (String, i64)| Some((id, restore_time(at_ms)?));
        Some(Self {
            periods: stored.periods.into_iter().map(restore_period).collect::<Option<_>>()?,
            left_at: stored.left_at.map(|(world, point)| (WorldNumber(world), point.into())),
            played_at: restore_time(stored.played_at_ms)?,
            badges: stored.badges.into_iter().map(restore_badge).collect::<Option<_>>()?,
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SheetDot {
    /// See `MapDot::fill`.
    pub fill: u8,
    pub clearer: Option<PlayerId>,
    /// A move is certain somewhere in it.
    pub has_edge: bool,
}

/// A square of the map's dots, in reading order.
#[derive(Clone, PartialEq, Eq)]
pub struct Sheet {
    /// Its column and row among the sheets of its zoom.
    pub at: (i32, i32),
    pub dots: Vec<SheetDot>,
}

impl Sheet {
    pub const SIDE: i32 = 16;
    const DOTS: usize = (Self::SIDE * Self::SIDE) as usize;
    const HAS_EDGE: u8 = 0x80;

    pub fn blank(at: (i32, i32)) -> Self {
        Self { at, dots: vec![SheetDot::default(); Self::DOTS] }
    }
}

#[derive(Serialize, Deserialize)]
pub struct SheetV1 {
    at: (i32, i32),
    players: Vec<u64>,
    /// Each one's fill, with `HAS_EDGE`; and 0, or its clearer's place in `players` counted from 1.
    dots: Vec<(u8, u16)>,
}

impl Record for Sheet {
    type Stored = SheetV1;

    fn store(&self) -> SheetV1 {
        let mut players: Vec<u64> =
            self.dots.iter().filter_map(|dot| Some(dot.clearer?.0)).collect();
        players.sort_unstable();
        players.dedup();
        let store_dot = |dot: &SheetDot| {
            let place = dot.clearer.and_then(|clearer| players.binary_search(&clearer.0).ok());
            let edge = if dot.has_edge { Self::HAS_EDGE } else { 0 };
            (dot.fill | edge, place.map_or(0, |place| place as u16 + 1))
        };
        let dots = self.dots.iter().map(store_dot).collect();
        SheetV1 { at: self.at, players, dots }
    }

    fn restore(stored: SheetV1) -> Option<Self> {
        let restore_dot = |&(state, place): &(u8, u16)| SheetDot {
            fill: (state & !Self::HAS_EDGE).min(MapDot::FULL),
            clearer: usize::from(place)
                .checked_sub(1)
                .and_then(|index| stored.players.get(index))
                .map(|&id| PlayerId(id)),
            has_edge: state & Self::HAS_EDGE != 0,
        };
        let dots: Vec<SheetDot> = stored.dots.iter().map(restore_dot).collect();
        let is_near = |place: i32| place.unsigned_abs() < 1 << 26;
        let is_whole = dots.len() == Self::DOTS && is_near(stored.at.0) && is_near(stored.at.1);
        is_whole.then_some(Self { at: stored.at, dots })
    }
}
