//! The effects that concern a match or an account.

use jiff::Timestamp;

use crate::{
    cabinet::Work,
    matches::{Act, MatchEntrance},
    players::{KeyPrint, Name, PlayerId},
    referee::GameId,
};

pub enum MatchEffect {
    Enter(MatchEntrance),
    /// In the match on show.
    Act(Act),
    /// For the match's view. Input goes on meanwhile.
    Work(Work),
}

pub enum AccountEffect {
    /// The next games of the history, older than this one.
    History(Option<(Timestamp, GameId)>),
    /// Reads the old dailies and custom boards that a login leaves out.
    WholeProfile,
    /// Reads the profile again, after a room or a match has written a result.
    Reread,
    KeepSettings,
    Rename(Name),
    NewCode,
    Unlink(KeyPrint),
    /// Takes over another player's games and keys.
    Merge(PlayerId),
    Delete,
}
