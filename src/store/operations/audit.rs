//! Whether a store's records decode, and have the others that they refer to.

use std::collections::{HashMap, HashSet};

use super::{
    friends::records::{DareV1, NoteV1, RivalryV1, SentV1},
    journal::NewMoves,
    keys::{RecordKey, Shelf},
    records::{BestV1, Record, Unreadable},
    world::records::{PackedChunk, Settler, Sheet},
};
use crate::{
    cabinet::{Entry, LevelId},
    leaderboards::Medal,
    matches::Match,
    players::{Award, Ban, Logbook, Player, PlayerId, Tally},
    referee::{Finished, GameId, Save},
    store::{SavedRoom, WorldTotals},
};

/// Takes the records in any order.
#[derive(Default)]
pub struct Audit {
    pub records: usize,
    /// Damaged records that a server has met, logged and moved out of the way.
    pub set_aside: usize,
    /// Records of a newer version, which cannot be judged.
    pub newer: usize,
    /// What could not be checked.
    pub doubt: Option<&'static str>,
    undecodable: usize,
    players: HashSet<PlayerId>,
    games: HashSet<GameId>,
    wanted_players: HashSet<PlayerId>,
    wanted_games: HashSet<GameId>,
    matches: HashSet<GameId>,
    wanted_matches: HashSet<GameId>,
    /// The keys of the records that are set aside or newer, and so are not missing.
    excused: HashSet<RecordKey>,
    moves: HashMap<RecordKey, usize>,
    saved_moves: Vec<(GameId, usize)>,
}

impl Audit {
    pub fn add(&mut self, key: &RecordKey, value: &[u8]) {
        if key.is_local() {
            return;
        }
        self.records += 1;
        match self.read(key, value) {
            Ok(()) => {}
            Err(Unreadable::Damaged) => self.undecodable += 1,
            Err(Unreadable::Newer) => {
                self.newer += 1;
                self.excused.insert(key.clone());
            }
        }
    }

    /// The tables are those of `keys.rs`.
    fn read(&mut self, key: &RecordKey, value: &[u8]) -> Result<(), Unreadable> {
        match key.0.as_slice() {
            [b'?', old @ ..] => {
                self.set_aside += 1;
                self.excused.insert(RecordKey(old.into()));
            }
            [b'p', ..] => _ = self.players.insert(Player::decode(value)?.id),
            [b'n' | b'k' | b'c', ..] => _ = self.wanted_players.insert(PlayerId::decode(value)?),
            [b'h' | b'r', ..] => _ = self.wanted_games.insert(GameId::decode(value)?),
            [b'b', ..] => _ = self.wanted_games.insert(GameId(BestV1::decode(value)?.game)),
            [b'g', ..] => {
                let (player, game) = <(PlayerId, Finished)>::decode(value)?;
                self.wanted_players.insert(player);
                self.games.insert(game.id);
                self.wanted_matches.extend(game.match_id());
            }
            [b's', ..] => {
                let (save, moves) = <(Save, usize)>::decode(value)?;
                self.saved_moves.push((save.id, moves));
            }
            [b'o', ..] => {
                let (room, moves) = <(SavedRoom, usize)>::decode(value)?;
                self.saved_moves.push((room.save.id, moves));
            }
            [b'l', ..] => {
                let log = key.0.iter().copied().take(RecordKey::log(GameId(0)).0.len()).collect();
                *self.moves.entry(RecordKey(log)).or_default() +=
                    <Vec<Entry>>::decode(value)?.len();
            }
            [b'j', ..] => _ = <Vec<NewMoves>>::decode(value)?,
            [b'M', ..] => _ = self.matches.insert(Match::decode(value)?.id),
            [b'O' | b'D' | b'I' | b'Q', ..] => {
                _ = self.wanted_matches.insert(GameId::decode(value)?)
            }
            [b't', ..] => _ = <(Option<LevelId>, Tally)>::decode(value)?,
            [b'W', b'w', ..] => _ = WorldTotals::decode(value)?,
            [b'W', b'c', ..] => _ = PackedChunk::decode(value)?,
            [b'W', b'm', ..] => _ = Sheet::decode(value)?,
            [b'W', b'p', ..] => _ = Settler::decode(value)?,
            [b'W', b'r', ..] => _ = PlayerId::decode(value)?,
            [b'x', ..] => _ = Ban::decode(value)?,
            [b'F', _, _, _, _, _, _, _, _, shelf, ..] => read_shelved(*shelf, value)?,
            [b'A', ..] => _ = <Vec<Medal>>::decode(value)?,
            [b'#' | b'B', ..] => _ = u32::decode(value)?,
            [b'$'] => _ = <[u8; 32]>::decode(value)?,
            _ => {}
        }
        Ok(())
    }

    pub fn players(&self) -> usize {
        self.players.len()
    }

    pub fn games(&self) -> usize {
        self.games.len()
    }

    pub fn problems(&self) -> Vec<String> {
        let is_missing = |key: &RecordKey| !self.excused.contains(key);
        let players =
            self.wanted_players.difference(&self.players).map(|&id| RecordKey::player(id));
        let games = self.wanted_games.difference(&self.games).map(|&id| RecordKey::game(id));
        let matches =
            self.wanted_matches.difference(&self.matches).map(|&id| RecordKey::of_match(id));
        let is_cut = |&&(game, moves): &&(GameId, usize)| {
            let log = RecordKey::log(game);
            self.moves.get(&log).copied().unwrap_or(0) != moves
                && !self.excused.iter().any(|key| key.0.starts_with(&log.0))
        };
        let counts = [
            ("records that do not decode", self.undecodable),
            ("players who are missing", players.filter(is_missing).count()),
            ("finished games that are missing", games.filter(is_missing).count()),
            ("matches that are missing", matches.filter(is_missing).count()),
            ("saves that have lost moves", self.saved_moves.iter().filter(is_cut).count()),
        ];
        let found = counts.into_iter().filter(|&(_, count)| count > 0);
        found.map(|(what, count)| format!("{what}: {count}")).collect()
    }
}

/// The players whom it names may be gone, if an earlier release deleted them.
fn read_shelved(shelf: u8, value: &[u8]) -> Result<(), Unreadable> {
    match Shelf::ALL.into_iter().find(|&known| known as u8 == shelf) {
        Some(Shelf::Awards) => <Vec<Award>>::decode(value).map(drop),
        Some(Shelf::Blocked | Shelf::BlockedBy | Shelf::Following | Shelf::Followers) => {
            PlayerId::decode(value).map(drop)
        }
        Some(Shelf::Dares) => DareV1::decode(value).map(drop),
        Some(Shelf::Rivalries) => RivalryV1::decode(value).map(drop),
        Some(Shelf::Notes) => <Vec<NoteV1>>::decode(value).map(drop),
        Some(Shelf::SentLately) => <Vec<SentV1>>::decode(value).map(drop),
        Some(Shelf::GamesEntered) => u32::decode(value).map(drop),
        Some(Shelf::Logbooks) => Logbook::decode(value).map(drop),
        Some(Shelf::Restarts) => GameId::decode(value).map(drop),
        None => Ok(()),
    }
}
