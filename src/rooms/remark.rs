//! Cheers, pings and events that a room shows. There is no free text.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};

use crate::{cabinet::Game, players::PlayerId};

const SHOWN_FOR: Duration = Duration::from_secs(5);
const MOST_REMARKS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cheer {
    WellPlayed,
    GoodLuck,
    SoClose,
    Wow,
    Oops,
    OneMore,
}

impl Cheer {
    pub const ALL: [Self; 6] =
        [Self::WellPlayed, Self::GoodLuck, Self::SoClose, Self::Wow, Self::Oops, Self::OneMore];

    pub const fn words(self) -> &'static str {
        match self {
            Self::WellPlayed => "Nice one!",
            Self::GoodLuck => "Good luck!",
            Self::SoClose => "So close!",
            Self::Wow => "Wow!",
            Self::Oops => "Oops!",
            Self::OneMore => "One more?",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RemarkKind {
    Cheer(Cheer),
    /// At this place of a shared board, as a cursor would be.
    Ping(u16),
    LostLife,
    Arrived,
}

impl RemarkKind {
    /// Whether its member chose to say it.
    pub fn is_chosen(self) -> bool {
        matches!(self, Self::Cheer(_) | Self::Ping(_))
    }
}

/// Something that a member has said or done, which all are shown for a few seconds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Remark {
    /// Higher than that of any earlier one in its room.
    pub number: u64,
    pub from: PlayerId,
    pub name: String,
    pub kind: RemarkKind,
}

impl Remark {
    /// `game` is the one that a ping points into.
    pub fn sentence(&self, game: Option<&dyn Game>) -> String {
        let name = &self.name;
        match self.kind {
            RemarkKind::Cheer(cheer) => format!("{name}: {}", cheer.words()),
            RemarkKind::Ping(at) => {
                let place = game.and_then(|game| game.notation()?.write_cursor(at));
                format!("{name} points at {}.", place.as_deref().unwrap_or("the board"))
            }
            RemarkKind::LostLife => format!("{name} lost a life."),
            RemarkKind::Arrived => format!("{name} has come in."),
        }
    }
}

/// Those on show, the oldest first.
#[derive(Default)]
pub struct Remarks {
    shown: VecDeque<(Instant, Remark)>,
    count: u64,
}

impl Remarks {
    pub fn add(&mut self, from: PlayerId, name: &str, kind: RemarkKind, now: Instant) {
        // One of each kind from each member, so that nobody can crowd the others out.
        let is_replaced = |old: &Remark| {
            old.from == from && std::mem::discriminant(&old.kind) == std::mem::discriminant(&kind)
        };
        self.shown.retain(|(_, old)| !is_replaced(old));
        if self.shown.len() == MOST_REMARKS {
            self.shown.pop_front();
        }
        self.count += 1;
        let remark = Remark { number: self.count, from, name: name.into(), kind };
        self.shown.push_back((now + SHOWN_FOR, remark));
    }

    pub fn expire(&mut self, now: Instant) {
        self.shown.retain(|(until, _)| now < *until);
    }

    pub fn to_vec(&self) -> Vec<Remark> {
        self.shown.iter().map(|(_, remark)| remark.clone()).collect()
    }
}
