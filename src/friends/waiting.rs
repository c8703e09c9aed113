//! Everything that waits for a player, as one list.

use super::{
    dare::Dare,
    note::{Mailbox, Note, Subject},
};
use crate::{
    cabinet::Seat,
    games::catalogue,
    matches::{Match, Pace},
    referee::GameId,
};

#[derive(Clone, Copy)]
pub enum Waiting<'a> {
    /// A match in which a person waits for the player in this seat.
    Turn(&'a Match, Seat),
    Dare(&'a Dare),
    Note(&'a Note),
}

/// Identifies a waiting item. Each turn of a match has a new id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WaitingId(u64, usize);

impl<'a> Waiting<'a> {
    /// The most pressing first.
    pub fn list(mailbox: &'a Mailbox, matches: &'a [(Match, Seat)]) -> Vec<Self> {
        let turns =
            matches.iter().filter(|(open, seat)| open.awaits(*seat) && open.bot().is_none());
        let mut all: Vec<Self> = turns.map(|(open, seat)| Self::Turn(open, *seat)).collect();
        all.extend(mailbox.dares.iter().map(Self::Dare));
        all.extend(mailbox.notes.iter().map(Self::Note));
        all.sort_by_key(|waiting| !waiting.is_live());
        all
    }

    /// Whether somebody is waiting at this moment.
    fn is_live(self) -> bool {
        match self {
            Self::Turn(open, _) => open.pace != Pace::Correspondence,
            Self::Dare(_) => false,
            Self::Note(note) => matches!(note.subject, Subject::Invitation(_)),
        }
    }

    pub fn id(self) -> WaitingId {
        match self {
            Self::Turn(open, _) => WaitingId(open.id.0, open.log.len()),
            Self::Dare(dare) => WaitingId(dare.id.0, 0),
            Self::Note(note) => WaitingId(note.id, 0),
        }
    }

    pub fn match_id(self) -> Option<GameId> {
        match self {
            Self::Turn(open, _) => Some(open.id),
            Self::Dare(_) | Self::Note(_) => None,
        }
    }

    /// As JSON has it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Turn(open, seat) if open.challenger() == Some(seat.other()) => "challenge",
            Self::Turn(..) => "turn",
            Self::Dare(_) => "dare",
            Self::Note(note) => note.subject.word(),
        }
    }

    /// The name of the other player.
    pub fn other(self) -> &'a str {
        match self {
            Self::Turn(open, seat) => &open.side(seat.other()).name,
            Self::Dare(dare) => dare.from.name.as_str(),
            Self::Note(note) => note.from.name.as_str(),
        }
    }

    pub fn sentence(self) -> String {
        let other = self.other();
        match self {
            Self::Turn(open, seat) => {
                let game = catalogue::title(&open.level);
                match open.pace {
                    Pace::Live(_) => format!("Your clock is running against {other} at {game}."),
                    _ if open.challenger() == Some(seat.other()) => {
                        format!("{other} challenges you to {game}.")
                    }
                    _ => format!("It is your move against {other} at {game}."),
                }
            }
            Self::Dare(dare) => format!("{other} dares you to beat {}.", dare.target()),
            Self::Note(note) => note.sentence(),
        }
    }
}
