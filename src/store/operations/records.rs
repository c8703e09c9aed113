//! The stored forms. They are types of their own, so that a refactoring cannot change the format.
//! To change one, add its next version beside it and go on reading this one.

use std::{collections::BTreeMap, time::Duration};

use bincode::config;
use jiff::Timestamp;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    cabinet::{Entry, LeaderboardId, LevelId, Measure, Move, Outcome, Summary, Tries},
    players::{Ban, CodeHash, KeyPrint, Player, PlayerId, Tally},
    referee::{Finished, GameId, Marks, Save},
    store::SavedRoom,
    ui::settings::Settings,
};

const VERSION: u8 = 1;
/// Without a limit, nine corrupt bytes can abort the process.
const LARGEST_RECORD: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    /// Its version is one that this build does not know.
    Newer,
    Damaged,
}

pub fn is_newer(record: &[u8]) -> bool {
    record.first().is_some_and(|&version| version > VERSION)
}

pub trait Record: Sized {
    type Stored: Serialize + DeserializeOwned;

    fn store(&self) -> Self::Stored;

    fn restore(stored: Self::Stored) -> Option<Self>;

    fn encode(&self) -> Vec<u8> {
        encode_version(VERSION, &self.store())
    }

    fn decode(bytes: &[u8]) -> Result<Self, Unreadable> {
        if is_newer(bytes) {
            return Err(Unreadable::Newer);
        }
        let [VERSION, body @ ..] = bytes else { return Err(Unreadable::Damaged) };
        Self::restore(decode_body(body)?).ok_or(Unreadable::Damaged)
    }
}

pub fn encode_version(version: u8, stored: &impl Serialize) -> Vec<u8> {
    // Plain data always encodes.
    bincode::serde::encode_to_vec((version, stored), config::standard()).unwrap_or_default()
}

/// What follows a record's version.
pub fn decode_body<T: DeserializeOwned>(body: &[u8]) -> Result<T, Unreadable> {
    let config = config::standard().with_limit::<LARGEST_RECORD>();
    match bincode::serde::decode_from_slice(body, config) {
        Ok((stored, length)) if length == body.len() => Ok(stored),
        _ => Err(Unreadable::Damaged),
    }
}

macro_rules! plain_records {
    ($($record:ty => $stored:ty, $store:expr, $restore:expr;)*) => {$(
        impl Record for $record {
            type Stored = $stored;

            fn store(&self) -> $stored {
                $store(self.clone())
            }

            fn restore(stored: $stored) -> Option<Self> {
                Some($restore(stored))
            }
        }
    )*};
}

pub(super) use plain_records;

plain_records! {
    u32 => u32, u32::from, u32::from;
    [u8; 32] => [u8; 32], <[u8; 32]>::from, <[u8; 32]>::from;
    PlayerId => u64, |PlayerId(id)| id, PlayerId;
    GameId => u64, |GameId(id)| id, GameId;
    BestV1 => BestV1, BestV1::from, BestV1::from;
    ClaimV1 => ClaimV1, ClaimV1::from, ClaimV1::from;
    SeatV1 => SeatV1, SeatV1::from, SeatV1::from;
    StreakV1 => StreakV1, StreakV1::from, StreakV1::from;
    TiesV1 => TiesV1, TiesV1::from, TiesV1::from;
}

fn millis(time: Duration) -> u64 {
    time.as_millis() as u64
}

fn store_marks(Marks { paused, hinted, practice, machine }: Marks) -> u8 {
    u8::from(paused) | u8::from(hinted) << 1 | u8::from(practice) << 2 | u8::from(machine) << 3
}

fn restore_marks(bits: u8) -> Marks {
    let [paused, hinted, practice, machine] = [1, 2, 4, 8].map(|bit| bits & bit != 0);
    Marks { paused, hinted, practice, machine }
}

#[derive(Serialize, Deserialize)]
pub struct PlayerV1 {
    id: u64,
    name: String,
    is_named: bool,
    keys: Vec<String>,
    code: Option<[u8; 32]>,
    settings: BTreeMap<String, String>,
    at_game: Option<String>,
}

impl Record for Player {
    type Stored = PlayerV1;

    fn store(&self) -> PlayerV1 {
        PlayerV1 {
            id: self.id.0,
            name: self.name.to_string(),
            is_named: self.is_named,
            keys: self.keys.iter().map(|key| key.0.clone()).collect(),
            code: self.code.map(|code| code.0),
            settings: self.settings.0.clone(),
            at_game: self.at_game.clone().map(|level| level.0),
        }
    }

    fn restore(stored: PlayerV1) -> Option<Self> {
        Some(Self {
            id: PlayerId(stored.id),
            name: stored.name.parse().ok()?,
            is_named: stored.is_named,
            keys: stored.keys.into_iter().map(KeyPrint).collect(),
            code: stored.code.map(CodeHash),
            settings: Settings(stored.settings),
            at_game: stored.at_game.map(LevelId),
        })
    }
}

#[derive(Serialize, Deserialize)]
pub struct SaveV1 {
    id: u64,
    level: String,
    clock_ms: u64,
    marks: u8,
    saved_at_ms: i64,
    entries: u32,
}

/// A save, and the length of its log.
impl Record for (Save, usize) {
    type Stored = SaveV1;

    fn store(&self) -> SaveV1 {
        let (save, entries) = self;
        SaveV1 {
            id: save.id.0,
            level: save.level.0.clone(),
            clock_ms: millis(save.clock),
            marks: store_marks(save.marks),
            saved_at_ms: save.saved_at.as_millisecond(),
            entries: *entries as u32,
        }
    }

    fn restore(stored: SaveV1) -> Option<Self> {
        let save = Save {
            id: GameId(stored.id),
            level: LevelId(stored.level),
            clock: Duration::from_millis(stored.clock_ms),
            marks: restore_marks(stored.marks),
            saved_at: Timestamp::from_millisecond(stored.saved_at_ms).ok()?,
        };
        Some((save, stored.entries as usize))
    }
}

/// A chunk of the log of a game for one, in which the kind of each move tells its author.
impl Record for Vec<Entry> {
    type Stored = Vec<(u64, Vec<u8>)>;

    fn store(&self) -> Self::Stored {
        self.iter().map(|entry| (millis(entry.at), entry.what.0.to_vec())).collect()
    }

    fn restore(stored: Self::Stored) -> Option<Self> {
        let entry = |(at, what): (u64, Vec<u8>)| {
            Entry::unsigned(Duration::from_millis(at), Move(what.into()))
        };
        Some(stored.into_iter().map(entry).collect())
    }
}

// A new measure or outcome needs a new version of the record: to an older node, a number that it
// does not know is damage.
fn store_measure(measure: Measure) -> u8 {
    match measure {
        // So a result in tries is stored as a time, and told from one by its figure.
        Measure::Time | Measure::Tries => 0,
        Measure::Score => 1,
        Measure::Rating => 2,
    }
}

fn restore_measure(number: u8) -> Option<Measure> {
    match number {
        0 => Some(Measure::Time),
        1 => Some(Measure::Score),
        2 => Some(Measure::Rating),
        _ => None,
    }
}

/// So a draw is stored as submitted, with this figure, which an older node keeps without reading.
const DRAWN: &str = "drawn";

fn store_outcome(outcome: Outcome) -> u8 {
    match outcome {
        Outcome::Won => 0,
        Outcome::Lost => 1,
        Outcome::Submitted | Outcome::Drawn => 2,
        Outcome::Abandoned => 3,
    }
}

fn restore_outcome(number: u8) -> Option<Outcome> {
    match number {
        0 => Some(Outcome::Won),
        1 => Some(Outcome::Lost),
        2 => Some(Outcome::Submitted),
        3 => Some(Outcome::Abandoned),
        _ => None,
    }
}

#[derive(Serialize, Deserialize)]
pub struct GameV1 {
    id: u64,
    player: u64,
    level: String,
    measure: u8,
    leaderboards: Vec<String>,
    outcome: u8,
    time_ms: u64,
    moves: u32,
    points: Option<u32>,
    score: Option<u32>,
    figures: BTreeMap<String, f64>,
    marks: u8,
    ended_at_ms: i64,
}

impl Record for (PlayerId, Finished) {
    type Stored = GameV1;

    fn store(&self) -> GameV1 {
        let (player, game @ Finished { summary, .. }) = self;
        let mut figures = summary.figures.clone();
        if summary.outcome == Outcome::Drawn {
            figures.insert(DRAWN.into(), 1.0);
        }
        GameV1 {
            id: game.id.0,
            player: player.0,
            level: game.level.0.clone(),
            measure: store_measure(game.measure),
            leaderboards: game.leaderboards.iter().map(|board| board.0.clone()).collect(),
            outcome: store_outcome(summary.outcome),
            time_ms: millis(summary.time),
            moves: summary.moves,
            points: summary.points,
            score: summary.score,
            figures,
            marks: store_marks(game.marks),
            ended_at_ms: game.ended_at.as_millisecond(),
        }
    }

    fn restore(stored: GameV1) -> Option<Self> {
        let GameV1 { moves, points, score, mut figures, .. } = stored;
        let outcome = match figures.remove(DRAWN) {
            Some(_) => Outcome::Drawn,
            None => restore_outcome(stored.outcome)?,
        };
        let measure = match restore_measure(stored.measure)? {
            Measure::Time if figures.contains_key(Tries::FIGURE) => Measure::Tries,
            measure => measure,
        };
        let time = Duration::from_millis(stored.time_ms);
        let game = Finished {
            id: GameId(stored.id),
            level: LevelId(stored.level),
            measure,
            leaderboards: stored.leaderboards.into_iter().map(LeaderboardId).collect(),
            summary: Summary { outcome, time, moves, points, score, figures },
            marks: restore_marks(stored.marks),
            ended_at: Timestamp::from_millisecond(stored.ended_at_ms).ok()?,
        };
        Some((PlayerId(stored.player), game))
    }
}

#[derive(Serialize, Deserialize)]
pub struct TallyV1 {
    level: Option<String>,
    games: u32,
    wins: u32,
    streak: u32,
    best_streak: u32,
    best: Option<u32>,
    first_win_ms: Option<i64>,
}

impl Record for (Option<LevelId>, Tally) {
    type Stored = TallyV1;

    fn store(&self) -> TallyV1 {
        let Tally { games, wins, streak, best_streak, best, first_win } = self.1;
        let level = self.0.clone().map(|level| level.0);
        let first_win_ms = first_win.map(Timestamp::as_millisecond);
        TallyV1 { level, games, wins, streak, best_streak, best, first_win_ms }
    }

    fn restore(stored: TallyV1) -> Option<Self> {
        let TallyV1 { level, games, wins, streak, best_streak, best, first_win_ms } = stored;
        let first_win = first_win_ms.map(Timestamp::from_millisecond).transpose().ok()?;
        Some((level.map(LevelId), Tally { games, wins, streak, best_streak, best, first_win }))
    }
}

#[derive(Serialize, Deserialize)]
pub struct RoomV1 {
    code: String,
    save: SaveV1,
    /// Each player's id, name and share.
    seats: Vec<(u64, String, f64)>,
}

/// A room, and the length of its log. Its held seats are records of their own.
impl Record for (SavedRoom, usize) {
    type Stored = RoomV1;

    fn store(&self) -> RoomV1 {
        let (room, entries) = self;
        let seats =
            room.seats.iter().map(|(player, name, share)| (player.0, name.to_string(), *share));
        RoomV1 {
            code: room.code.clone(),
            save: (room.save.clone(), *entries).store(),
            seats: seats.collect(),
        }
    }

    fn restore(stored: RoomV1) -> Option<Self> {
        let (save, entries) = <(Save, usize)>::restore(stored.save)?;
        let seat = |(player, name, share): (u64, String, f64)| {
            Some((PlayerId(player), name.parse().ok()?, share))
        };
        let seats = stored.seats.into_iter().map(seat).collect::<Option<_>>()?;
        Some((SavedRoom { code: stored.code, save, seats, held: Vec::new() }, entries))
    }
}

#[derive(Serialize, Deserialize)]
pub enum BanV1 {
    Player(u64),
    Network(String),
}

impl Record for Ban {
    type Stored = BanV1;

    fn store(&self) -> BanV1 {
        match self {
            Self::Player(id) => BanV1::Player(id.0),
            Self::Network(network) => BanV1::Network(network.to_string()),
        }
    }

    fn restore(stored: BanV1) -> Option<Self> {
        match stored {
            BanV1::Player(id) => Some(Self::Player(PlayerId(id))),
            BanV1::Network(network) => network.parse().ok().map(Self::Network),
        }
    }
}

/// A player's place on one ladder.
#[derive(Clone, Serialize, Deserialize)]
pub struct BestV1 {
    pub ladder: Vec<u8>,
    pub order: u32,
    pub ended_at_ms: i64,
    pub game: u64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ClaimV1 {
    pub node: i64,
    pub epoch: u64,
    pub taken_at_ms: i64,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatV1 {
    pub code: String,
    pub is_held: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct StreakV1 {
    pub last_day: String,
    pub length: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TiesV1 {
    pub blocks: Vec<TieBlockV1>,
    /// The end of the last rung's key.
    pub last: Vec<u8>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TieBlockV1 {
    /// No rung in the block has a key that ends in less.
    pub start: Vec<u8>,
    pub count: u32,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_record_of_a_known_version_decodes() {
        let player = Player::draft(Some(KeyPrint("SHA256:a".into())), None);
        let bytes = player.encode();
        assert_eq!(Player::decode(&bytes), Ok(player));
        let huge_length = [&[VERSION, 0, 253][..], &[0x7f; 8]].concat();
        let newer = [&[VERSION + 1], &bytes[1..]].concat();
        for damaged in [&bytes[..9], &[&bytes[..], &[0]].concat(), &[], &[0], &huge_length] {
            assert_eq!(Player::decode(damaged), Err(Unreadable::Damaged));
        }
        assert_eq!(Player::decode(&newer), Err(Unreadable::Newer));
    }

    #[test]
    fn measures_and_outcomes_keep_their_numbers() {
        let measures = [Measure::Time, Measure::Score, Measure::Rating];
        for (number, measure) in (0..).zip(measures) {
            assert_eq!(store_measure(measure), number);
            assert_eq!(restore_measure(number), Some(measure));
        }
        let outcomes = [Outcome::Won, Outcome::Lost, Outcome::Submitted, Outcome::Abandoned];
        for (number, outcome) in (0..).zip(outcomes) {
            assert_eq!(store_outcome(outcome), number);
            assert_eq!(restore_outcome(number), Some(outcome));
        }
    }
}
