//! A room as one member sees it. It crosses between nodes of two versions during an upgrade, so
//! its names are fixed, its enums take no new variants, and each new field has a default.

use std::{
    collections::BTreeMap,
    sync::Arc,
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};

use super::{
    bot::{bot_paces, has_place_for_bot},
    code::RoomCode,
    points::Points,
    remark::Remark,
};
use crate::{
    cabinet::{Glimpse, Level, LevelId, Outcome, Seat},
    games::catalogue,
    players::PlayerId,
    referee::{GameId, Live},
    store::result_id,
};

/// How far a room's round has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// Before the first round. A quick match starts by itself, a while after it has two racers.
    Waiting {
        #[serde(with = "crate::support::moment::optional")]
        starts_at: Option<Instant>,
    },
    Countdown {
        #[serde(with = "crate::support::moment")]
        until: Instant,
    },
    Playing,
    /// Until the next round.
    Over,
}

impl Phase {
    pub fn is_between_rounds(self) -> bool {
        matches!(self, Self::Waiting { .. } | Self::Over)
    }
}

/// What everybody in a room may know of one member.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MemberView {
    /// No other seat in the room has had it.
    pub number: u32,
    /// `None` for the bot.
    pub player: Option<PlayerId>,
    pub name: String,
    pub is_present: bool,
    /// In a race, how far they are; in a battle, the share of rivals that they have outlasted; in
    /// co-op, how much of the board they have opened; in a match, 1 for a win and a half for a draw.
    pub share: f64,
    pub cursor: Option<u16>,
    #[serde(with = "crate::support::moment::optional")]
    pub frozen_until: Option<Instant>,
    /// The time in which they won their game.
    pub finished_in: Option<Duration>,
    /// They have lost their game in a race, or given it up.
    pub is_out: bool,
    pub has_given_up: bool,
    /// The time after which they went out of a battle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lasted: Option<Duration>,
    /// Before and after a rated race.
    pub rating: Option<(u32, u32)>,
    /// For the next round.
    #[serde(rename = "wants_rematch")]
    pub is_ready: bool,
    /// They came after the latest round had begun, and have no part in it.
    pub is_late: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pairing: Option<Pairing>,
    /// The mistakes of theirs that this round has forgiven.
    pub mishaps: u32,
    pub is_watchable: bool,
    /// The number of the member whose game they are shown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub watching: Option<u32>,
    pub points: Points,
}

/// A member's part in a round of matches.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pairing {
    pub seat: Seat,
    pub rival: String,
    pub outcome: Option<Outcome>,
}

/// What lasts from round to round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PartyState {
    pub rounds_played: u32,
    pub next: LevelId,
    pub is_listed: bool,
    /// A member's node is of an earlier release, so that the game cannot be changed.
    pub is_fixed: bool,
    /// How the latest round ended, if it was a co-op's.
    pub shared_outcome: Option<Outcome>,
    /// When this round ends for those who have not finished.
    #[serde(with = "crate::support::moment::optional")]
    pub last_call: Option<Instant>,
    /// Of the last few seconds, the oldest first.
    pub remarks: Vec<Remark>,
}

/// What all members see alike.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoomState {
    pub code: RoomCode,
    #[serde(rename = "is_public")]
    pub is_quick_match: bool,
    pub phase: Phase,
    /// Who picks the game, and may start it.
    pub host: Option<PlayerId>,
    pub bot: Option<usize>,
    pub trouble: Option<Trouble>,
    pub fault: Option<Fault>,
    pub seats: Vec<MemberView>,
    /// `None` if a node of an earlier release runs the room.
    #[serde(default)]
    pub party: Option<PartyState>,
}

/// What is wrong with a room, which its members are told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trouble {
    NotDealt,
    NotSaved,
    /// The last view before its channel closes, if the room may yet be found again.
    Unreachable,
}

/// A server fault during a race, which makes it unrated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Fault {
    /// A racer's node was out of reach for a while.
    Interrupted,
    /// A racer's node died, and the race ended there.
    CutShort,
}

/// A room as one member sees it.
#[derive(Clone)]
pub struct RoomView {
    /// Of the latest round, or else of the first.
    pub level: Level,
    pub state: Arc<RoomState>,
    pub board: Option<Live>,
    /// The game of the member whom they watch.
    pub watched: Option<Live>,
    pub glimpses: Arc<Glimpses>,
}

/// Of the games of a battle, by their members' numbers.
pub type Glimpses = BTreeMap<u32, Glimpse>;

impl RoomView {
    /// Without the cheers and pings of the muted players.
    pub fn muting(mut self, is_muted: impl Fn(PlayerId) -> bool) -> Self {
        let goes = |remark: &Remark| is_muted(remark.from) && remark.kind.is_chosen();
        if self.state.remarks().iter().any(goes)
            && let Some(party) = &mut Arc::make_mut(&mut self.state).party
        {
            party.remarks.retain(|remark| !goes(remark));
        }
        self
    }

    /// The id of a member's result in the latest round, once that is on disk.
    pub fn stored_result(&self, player: PlayerId) -> Option<GameId> {
        let board = self.board.as_ref()?;
        let is_stored = board.revealed_at.is_some() && self.state.trouble.is_none();
        is_stored.then(|| result_id(board.id, player))
    }

    pub fn next_level(&self) -> &Level {
        let next = self.state.party.as_ref().map(|party| &party.next);
        catalogue::LEVELS.iter().find(|level| Some(&level.id) == next).unwrap_or(&self.level)
    }

    /// Whether the next round is a race that has nobody to race against yet.
    pub fn lacks_rival(&self) -> bool {
        self.next_level().is_race() && self.state.people().count() < 2 && self.state.bot.is_none()
    }

    pub fn has_place_for_bot(&self) -> bool {
        has_place_for_bot(self.next_level(), self.state.people().count(), self.state.is_quick_match)
    }

    /// The bot's paces come in turn, and after the fastest there is no bot.
    pub fn next_bot_pace(&self) -> Option<usize> {
        let next = self.state.bot.map_or(0, |pace| pace + 1);
        (next < bot_paces(self.next_level()).len()).then_some(next)
    }
}

impl MemberView {
    /// Whether they are in the round, and have neither won nor lost yet.
    pub fn is_playing(&self) -> bool {
        let has_verdict = self.pairing.as_ref().is_some_and(|pairing| pairing.outcome.is_some());
        self.finished_in.is_none() && !self.is_out && !self.is_late && !has_verdict
    }

    /// Which side of their game they play.
    pub fn side(&self) -> Seat {
        self.pairing.as_ref().map_or(Seat::First, |pairing| pairing.seat)
    }

    /// Sorts a round's standings: finishers by time, then the rest by how far they came, with those
    /// who gave up last.
    pub fn standing(&self) -> impl Ord + use<> {
        let time = self.finished_in.unwrap_or(Duration::MAX);
        let progress = (self.share * 1e6) as u32;
        (time, self.has_given_up, std::cmp::Reverse(progress))
    }
}

impl RoomState {
    pub fn seat_of(&self, player: PlayerId) -> Option<&MemberView> {
        self.seats.iter().find(|seat| seat.player == Some(player))
    }

    pub fn is_host(&self, seat: &MemberView) -> bool {
        seat.player.is_some() && seat.player == self.host
    }

    /// The member whose game this one is shown.
    pub fn watched_by(&self, watcher: &MemberView) -> Option<&MemberView> {
        self.seats.iter().find(|seat| Some(seat.number) == watcher.watching)
    }

    /// Whether it is a quick match with fewer than two racers.
    pub fn seeks_rival(&self) -> bool {
        self.is_quick_match && self.seats.len() < 2
    }

    pub fn is_listed(&self) -> bool {
        self.party.as_ref().is_some_and(|party| party.is_listed)
    }

    /// Those who have a part in the latest round.
    pub fn players(&self) -> impl Iterator<Item = &MemberView> {
        self.seats.iter().filter(|seat| !seat.is_late)
    }

    /// Those whom the next round waits for.
    pub fn people(&self) -> impl Iterator<Item = &MemberView> {
        self.seats.iter().filter(|seat| seat.is_present && seat.player.is_some())
    }

    /// Counted from one. Equals share a place.
    pub fn place(&self, seat: &MemberView) -> usize {
        1 + self.players().filter(|other| other.standing() < seat.standing()).count()
    }

    /// `None` where all have given up, since nobody is ahead then.
    pub fn shown_place(&self, seat: &MemberView) -> Option<usize> {
        let have_all_given_up = self.players().all(|player| player.has_given_up);
        (!have_all_given_up).then(|| self.place(seat))
    }

    pub fn place_in_words(&self, seat: &MemberView) -> String {
        match self.shown_place(seat) {
            Some(place) => format!("Place {place} of {}.", self.players().count()),
            None => "Everybody gave up.".into(),
        }
    }

    /// Everybody with their place by points, the leader first.
    pub fn tally(&self) -> Vec<(usize, &MemberView)> {
        let ahead_of = |seat: &MemberView| {
            self.seats.iter().filter(|other| other.points.total > seat.points.total).count()
        };
        let mut tally: Vec<_> = self.seats.iter().map(|seat| (1 + ahead_of(seat), seat)).collect();
        tally.sort_by_key(|&(place, _)| place);
        tally
    }

    /// In a race or a match that is over for them.
    pub fn outcome(&self, seat: &MemberView) -> Outcome {
        if let Some(pairing) = &seat.pairing {
            return pairing.outcome.unwrap_or(Outcome::Abandoned);
        }
        match seat.finished_in {
            Some(_) if self.place(seat) == 1 => Outcome::Won,
            None if self.fault.is_some() => Outcome::Abandoned,
            // The last ones in a battle have gone out together.
            None if seat.lasted.is_some() && !seat.has_given_up && self.place(seat) == 1 => {
                Outcome::Drawn
            }
            _ => Outcome::Lost,
        }
    }

    /// The points that the round which has just ended gives them.
    pub fn gain(&self, seat: &MemberView) -> Option<u32> {
        const BY_PLACE: [u32; 3] = [5, 3, 2];
        if seat.is_late {
            return None;
        }
        let has_tried = seat.share > 0.0 || seat.finished_in.or(seat.lasted).is_some();
        Some(match (&seat.pairing, self.shared_outcome()) {
            (Some(pairing), _) => match pairing.outcome {
                Some(Outcome::Won) => 5,
                Some(Outcome::Drawn) => 3,
                Some(Outcome::Lost) => 1,
                _ => 0,
            },
            _ if !has_tried => 0,
            // The same for all who helped, so that nobody gains by grabbing cells.
            (_, Some(Outcome::Won)) => 3,
            (_, Some(_)) => 1,
            (_, None) if seat.has_given_up => 1,
            (_, None) => BY_PLACE.get(self.place(seat) - 1).copied().unwrap_or(1),
        })
    }

    /// Of the latest round, or else of the first.
    pub fn is_rated(&self) -> bool {
        self.is_quick_match && self.seats.iter().all(|seat| seat.player.is_some())
    }

    /// Whether the next round starts only once all are ready, so that the host cannot overrule.
    pub fn needs_consent(&self) -> bool {
        self.is_quick_match && self.phase == Phase::Over && self.bot.is_none()
    }

    /// The members whose games this one may watch. A racer could join again with a second SSH key,
    /// so a race is shown only to those whose own part in it is over, and a rated one only to those
    /// who won their own game. A match is shown only if both its players allow it.
    pub fn watchable_by(&self, watcher: &MemberView) -> Vec<&MemberView> {
        let may_watch = |seat: &&MemberView| {
            let is_own_match = watcher.pairing.as_ref().is_some_and(|own| own.rival == seat.name);
            let is_open = match &seat.pairing {
                Some(pairing) => {
                    self.seats.iter().all(|rival| rival.is_watchable || rival.name != pairing.rival)
                }
                None if self.is_rated() => watcher.finished_in.is_some(),
                None => !watcher.is_late,
            };
            seat.is_watchable && seat.number != watcher.number && is_open && !is_own_match
        };
        if self.phase != Phase::Playing || watcher.is_playing() {
            return Vec::new();
        }
        self.players().filter(may_watch).collect()
    }

    pub fn rounds_played(&self) -> u32 {
        self.party.as_ref().map_or(0, |party| party.rounds_played)
    }

    pub fn shared_outcome(&self) -> Option<Outcome> {
        self.party.as_ref()?.shared_outcome
    }

    pub fn last_call(&self) -> Option<Instant> {
        self.party.as_ref()?.last_call
    }

    pub fn remarks(&self) -> &[Remark] {
        self.party.as_ref().map_or(&[], |party| &party.remarks)
    }
}
