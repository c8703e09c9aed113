//! The effects that concern a match, another player or an account.

use jiff::civil::Date;

use crate::{
    cabinet::{Label, Level, Work},
    friends::CircleChange,
    matches::{Act, MatchEntrance},
    players::{HistoryFilter, KeyPrint, Name, PlayerId},
    referee::{GameId, HistoryPlace},
};

pub enum MatchEffect {
    Enter(MatchEntrance),
    /// In the match on show.
    Act(Act),
    /// For the match's view. Input goes on meanwhile.
    Work(Work),
}

pub enum FriendEffect {
    /// Reads the mailbox again, at a moment when no clock runs.
    Reread,
    /// Opens that player's profile, or else the visitor's own.
    ShowProfile(Option<Name>),
    /// For `News::FriendsDay`.
    ReadDay(Date),
    ChangeCircle(CircleChange, Name),
    /// To beat this game of the visitor's.
    Dare(Name, GameId),
    /// With the code of a room or a match.
    Invite(Name, String),
    /// The notes with these ids.
    Dismiss(Vec<u64>),
    /// The dare with this id.
    Decline(GameId),
}

pub enum AccountEffect {
    /// The next games of the history, older than this place.
    History(HistoryFilter, Option<HistoryPlace>),
    /// For `News::Records`.
    Records(Box<Level>),
    /// For `News::Tries`.
    Tries(Label),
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
