//! What calls to the store carry in and out.

use std::{cmp::Ordering, sync::Arc};

use super::lease::Lease;
use crate::{
    cabinet::{CreditedPlayer, Credits, Entry, LeaderboardId, Measure, Outcome, Seat, Tries},
    games::catalogue,
    matches::{Match, Side},
    players::{Name, Player, PlayerId},
    referee::{Finished, GameId, Save},
    ui::format,
};

/// Besides these of each player, the replay of every game on a leaderboard or in a logbook is kept.
pub const RECENT_REPLAYS: usize = 50;

/// The moves that a save has gained.
#[derive(Clone, Debug)]
pub struct Progress {
    pub save: Save,
    /// The place in the log of the first of `entries`.
    pub from: usize,
    pub entries: Vec<Entry>,
    /// The player is at this game, so that their next visit should open it.
    pub is_open: bool,
    pub lease: Lease,
}

/// A level's save, if it has one, and the right to write there.
pub struct Taken {
    pub lease: Lease,
    pub saved: Option<(Save, Vec<Entry>)>,
}

/// The leaderboards that a write has changed; `None` if it may be any.
pub type ChangedLeaderboards = Option<Vec<LeaderboardId>>;

/// An unfinished co-op board.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedRoom {
    pub code: String,
    pub save: Save,
    /// Everybody who has played on it, with their share of the board.
    pub seats: Vec<(PlayerId, Name, f64)>,
    /// Those of them who have not left on purpose. Only `take_room` reads this back.
    pub held: Vec<PlayerId>,
}

/// The end of a race or a co-op board.
pub struct RoomResults {
    pub code: String,
    /// A co-op's game.
    pub board: Option<GameId>,
    pub games: Vec<(Player, Finished, Arc<[Entry]>)>,
    /// In a rated race, the place of each of `games`, counted from one.
    pub places: Option<Vec<usize>>,
}

/// The id of a member's result on a board. It is the same every time, so that a board which a crash
/// brings back cannot count twice.
pub fn result_id(board: GameId, player: PlayerId) -> GameId {
    GameId(board.0.wrapping_add(player.0))
}

impl RoomResults {
    /// Each two results that were against each other, by their places in `games`, with `Greater`
    /// if the first is the better.
    pub fn meetings(&self) -> Vec<(usize, usize, Ordering)> {
        let count = if self.board.is_some() { 0 } else { self.games.len() };
        let pairs = (0..count).flat_map(|one| (one + 1..count).map(move |other| (one, other)));
        pairs.filter_map(|(one, other)| Some((one, other, self.verdict(one, other)?))).collect()
    }

    /// All racers meet. In matches only the two at one board do. This goes by the results alone,
    /// since those are all that the file of waiting writes keeps.
    fn verdict(&self, one: usize, other: usize) -> Option<Ordering> {
        let (player, game, _) = &self.games[one];
        let (rival, rivals_game, _) = &self.games[other];
        let place = |game: &Finished| game.summary.figures.get(Finished::PLACE).copied();
        if let Some((own, theirs)) = place(game).zip(place(rivals_game)) {
            return Some(theirs.total_cmp(&own));
        }
        let board = GameId(game.id.0.wrapping_sub(player.id.0));
        (result_id(board, rival.id) == rivals_game.id).then(|| game.summary.outcome.verdict())
    }
}

/// A finished game.
pub struct Recording {
    pub player: Name,
    pub game: Finished,
    /// The match that it is one side of.
    pub played: Option<Match>,
    /// Its moves are still kept.
    pub has_log: bool,
}

impl Recording {
    /// Who played it; in a match, the first seat first.
    pub fn players(&self) -> String {
        match &self.played {
            Some(Match { sides: [first, second], .. }) => {
                format!("{} and {}", first.name, second.name)
            }
            None => self.player.to_string(),
        }
    }

    /// What was played, with its cabinet's name.
    pub fn level_path(&self) -> String {
        let level = catalogue::level(&self.game.level);
        level.map_or(self.game.level.to_string(), |level| level.path())
    }

    pub fn title(&self) -> String {
        format!("{} · {}", self.players(), self.level_path())
    }

    /// `site` is what the arcade is called.
    pub fn credits(&self, site: &str) -> Credits {
        let alone = Credits {
            id: self.game.public_id().to_string(),
            site: site.into(),
            players: vec![CreditedPlayer { name: self.player.to_string(), rating: None }],
            clock: None,
            ended_at: self.game.ended_at,
            outcome: self.game.summary.outcome,
            forfeit: None,
        };
        let Some(played) = &self.played else { return alone };
        let credited = |side: &Side| CreditedPlayer {
            name: side.name.clone(),
            rating: side.rating.map(|(before, _)| before),
        };
        Credits {
            players: played.sides.iter().map(credited).collect(),
            clock: played.pace.clock(),
            outcome: played.status(Seat::First).outcome(),
            forfeit: played.verdict().and_then(|verdict| verdict.cause.forfeit()),
            ..alone
        }
    }

    /// That, with the time or score of a game for one.
    pub fn result_in_words(&self) -> String {
        let Finished { summary, measure, .. } = &self.game;
        let outcome = format::capitalised(summary.outcome.name());
        let seconds = format::time(summary.time);
        match (measure, measure.of(summary)) {
            _ if self.played.is_some() => self.verdict(),
            (Measure::Score, Some(score)) => format!("Scored {}.", measure.show(score)),
            (Measure::Tries, Some(tries)) => {
                let tries = Tries::unpacked(tries).count_in_words();
                format!("Solved in {tries} and {seconds} seconds.")
            }
            _ if summary.outcome == Outcome::Won => format!("Won in {seconds} seconds."),
            _ => format!("{outcome} after {seconds} seconds."),
        }
    }

    /// How it ended, for somebody who looks on.
    pub fn verdict(&self) -> String {
        let of_match = self.played.as_ref().and_then(crate::matches::verdict_for_watchers);
        of_match.unwrap_or_else(|| format!("{}.", self.game.summary.outcome.name()))
    }
}
