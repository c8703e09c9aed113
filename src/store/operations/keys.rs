//! The keys of the one tree. Numbers are big-endian and texts end in a zero, so that keys sort as
//! their parts do. This layout is part of the store's format.

use std::ops::Range;

use jiff::Timestamp;

use crate::{
    cabinet::{LeaderboardId, LevelId, TimeControl, world::ChunkId},
    leaderboards::{Category, Month, Period},
    matches::PlayedBy,
    players::{CodeHash, KeyPrint, Name, PlayerId},
    referee::GameId,
    store::{PlayerKind, WorldNumber, Zoom},
};

/// The kinds of record under [`RecordKey::social`].
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Shelf {
    Awards = b'a',
    Blocked = b'b',
    BlockedBy = b'c',
    Dares = b'd',
    Following = b'f',
    Followers = b'g',
    Rivalries = b'h',
    /// How many of the player's games their logbooks and specialities have seen.
    GamesEntered = b'k',
    Logbooks = b'l',
    Notes = b'n',
    SentLately = b'r',
    Restarts = b's',
}

impl Shelf {
    pub const ALL: [Self; 12] = [
        Self::Awards,
        Self::Blocked,
        Self::BlockedBy,
        Self::Dares,
        Self::Following,
        Self::Followers,
        Self::Rivalries,
        Self::Notes,
        Self::SentLately,
        Self::GamesEntered,
        Self::Logbooks,
        Self::Restarts,
    ];
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RecordKey(pub Vec<u8>);

impl RecordKey {
    fn table(tag: u8) -> Self {
        Self(vec![tag])
    }

    pub fn bytes(mut self, bytes: &[u8]) -> Self {
        self.0.extend(bytes);
        self
    }

    pub fn number(self, number: u64) -> Self {
        self.bytes(&number.to_be_bytes())
    }

    fn text(self, text: &str) -> Self {
        self.bytes(text.as_bytes()).bytes(&[0])
    }

    pub fn level(self, level: &LevelId) -> Self {
        self.text(&level.0)
    }

    /// From this key to the last.
    pub fn onwards(self) -> Range<Self> {
        self..Self::table(u8::MAX)
    }

    /// Every key that starts with this one.
    pub fn family(&self) -> Range<Self> {
        self.clone()..self.end()
    }

    /// The very next key.
    pub fn successor(&self) -> Self {
        self.clone().bytes(&[0])
    }

    /// Past every key that starts with this one.
    pub fn end(&self) -> Self {
        let mut end = self.0.clone();
        while end.pop_if(|byte| *byte == u8::MAX).is_some() {}
        if let Some(last) = end.last_mut() {
            *last += 1;
        }
        Self(end)
    }

    pub fn heartbeat() -> Self {
        Self::table(b'!')
    }

    /// A record that did not decode, under its old key.
    pub fn set_aside(old: &Self) -> Self {
        Self::table(b'?').bytes(&old.0)
    }

    /// The node that may write what is under another key.
    pub fn claim(of: &Self) -> Self {
        Self::table(b'@').bytes(&of.0)
    }

    /// Of all the other records. Only sled has one.
    pub fn checksum() -> Self {
        Self::table(b'=')
    }

    /// Claims and the checksum mean nothing in another store, so backups leave them out.
    pub fn is_local(&self) -> bool {
        *self == Self::checksum() || self.0.starts_with(&Self::claim(&Self::default()).0)
    }

    pub fn secret() -> Self {
        Self::table(b'$')
    }

    pub fn rooms() -> Self {
        Self::table(b'o')
    }

    pub fn room(code: &str) -> Self {
        Self::rooms().text(code)
    }

    pub fn seats(player: PlayerId) -> Self {
        Self::table(b'm').number(player.0)
    }

    /// Whether a saved room keeps the player's seat for their return.
    pub fn seat(player: PlayerId, code: &str) -> Self {
        Self::seats(player).text(code)
    }

    pub fn of_match(id: GameId) -> Self {
        Self::table(b'M').number(id.0)
    }

    /// Each key that starts with one of the next four leads to a match's id.
    pub fn open_matches(player: PlayerId) -> Self {
        Self::table(b'O').number(player.0)
    }

    pub fn deadlines() -> Self {
        Self::table(b'D')
    }

    pub fn invitation(code: &str) -> Self {
        Self::table(b'I').text(code)
    }

    pub fn quick_match(level: &LevelId, clock: TimeControl, played_by: PlayedBy) -> Self {
        let is_program = played_by == PlayedBy::Program;
        Self::table(b'Q').level(level).bytes(&[
            clock.minutes,
            clock.increment_seconds,
            is_program.into(),
        ])
    }

    pub fn open_match(player: PlayerId, id: GameId) -> Self {
        Self::open_matches(player).number(id.0)
    }

    /// The totals of every world. The current one's owner has its claim on this key.
    pub fn worlds() -> Self {
        Self::table(b'W').bytes(b"w")
    }

    pub fn world(world: WorldNumber) -> Self {
        Self::worlds().bytes(&world.0.to_be_bytes())
    }

    pub fn chunks(world: WorldNumber) -> Self {
        Self::table(b'W').bytes(b"c").bytes(&world.0.to_be_bytes())
    }

    pub fn world_chunk(world: WorldNumber, id: ChunkId) -> Self {
        Self::chunks(world).bytes(&id.x.to_be_bytes()).bytes(&id.y.to_be_bytes())
    }

    pub fn sheets(world: WorldNumber, zoom: Zoom) -> Self {
        Self::table(b'W').bytes(b"m").bytes(&world.0.to_be_bytes()).bytes(&[zoom.0])
    }

    pub fn sheet(world: WorldNumber, zoom: Zoom, (x, y): (i32, i32)) -> Self {
        Self::sheets(world, zoom).bytes(&x.to_be_bytes()).bytes(&y.to_be_bytes())
    }

    /// Not under `social`, which earlier releases would erase without the player's rungs.
    pub fn settler(player: PlayerId) -> Self {
        Self::table(b'W').bytes(b"p").number(player.0)
    }

    /// A rung's key goes on with its points, counted down, and its player.
    pub fn world_ladder(kind: PlayerKind, period: Period, number: u32) -> Self {
        Self::table(b'W').bytes(&[b'r', kind as u8, period as u8]).bytes(&number.to_be_bytes())
    }

    pub fn bans() -> Self {
        Self::table(b'x')
    }

    /// Says that a player deleted their account, so that a late write cannot bring it back.
    pub fn deleted(id: PlayerId) -> Self {
        Self::table(b'd').number(id.0)
    }

    /// Leads from an account that was linked or merged away to the one that it became.
    pub fn moved(id: PlayerId) -> Self {
        Self::table(b'v').number(id.0)
    }

    /// The two tables of the accounts that are gone.
    pub fn departures() -> [Range<Self>; 2] {
        [Self::table(b'd').family(), Self::table(b'v').family()]
    }

    /// Whose key of `players` or of `departures` this is.
    pub fn player_id(&self) -> Option<PlayerId> {
        let id = self.0.get(1..)?.try_into().ok()?;
        Some(PlayerId(u64::from_be_bytes(id)))
    }

    /// A player's badges, logbooks and restarts, and what is between them and others.
    pub fn social(player: PlayerId) -> Self {
        Self::table(b'F').number(player.0)
    }

    pub fn shelf(player: PlayerId, shelf: Shelf) -> Self {
        Self::social(player).bytes(&[shelf as u8])
    }

    /// On a shelf that has a record for each other player, or for each dare.
    pub fn shelved(player: PlayerId, shelf: Shelf, id: u64) -> Self {
        Self::shelf(player, shelf).number(id)
    }

    pub fn all_medals() -> Self {
        Self::table(b'A')
    }

    pub fn medals(month: Month) -> Self {
        Self::all_medals().number(month.0.into())
    }

    /// The first month that has had no medals yet.
    pub fn open_month() -> Self {
        Self::table(b'B')
    }

    pub fn players() -> Self {
        Self::table(b'p')
    }

    pub fn player(id: PlayerId) -> Self {
        Self::players().number(id.0)
    }

    /// Each of these three leads to a player's id.
    pub fn name(name: &Name) -> Self {
        Self::table(b'n').text(&name.folded())
    }

    pub fn public_key(key: &KeyPrint) -> Self {
        Self::table(b'k').text(&key.0)
    }

    pub fn code(code: CodeHash) -> Self {
        Self::table(b'c').bytes(&code.0)
    }

    pub fn saves(player: PlayerId) -> Self {
        Self::table(b's').number(player.0)
    }

    pub fn save(player: PlayerId, level: &LevelId) -> Self {
        Self::saves(player).level(level)
    }

    /// Only sled has one, and no backup does.
    pub fn journal() -> Self {
        Self::table(b'j')
    }

    pub fn journal_page(number: u64) -> Self {
        Self::journal().number(number)
    }

    pub fn log(game: GameId) -> Self {
        Self::table(b'l').number(game.0)
    }

    pub fn chunk(game: GameId, first_entry: usize) -> Self {
        Self::log(game).number(first_entry as u64)
    }

    pub fn games() -> Self {
        Self::table(b'g')
    }

    pub fn game(id: GameId) -> Self {
        Self::games().number(id.0)
    }

    pub fn history(player: PlayerId) -> Self {
        Self::table(b'h').number(player.0)
    }

    /// Orders games by their end.
    pub fn at(self, ended_at: Timestamp, game: GameId) -> Self {
        self.number(ended_at.as_millisecond() as u64).number(game.0)
    }

    pub fn tallies(player: PlayerId) -> Self {
        Self::table(b't').number(player.0)
    }

    /// The overall tally has no level.
    pub fn tally(player: PlayerId, level: Option<&LevelId>) -> Self {
        Self::tallies(player).text(level.map_or("", |level| &level.0))
    }

    /// A run of won dailies that has been counted before.
    pub fn streak(player: PlayerId) -> Self {
        Self::table(b'w').number(player.0)
    }

    pub fn bests(player: PlayerId) -> Self {
        Self::table(b'b').number(player.0)
    }

    pub fn bests_on(player: PlayerId, board: &LeaderboardId) -> Self {
        Self::bests(player).text(&board.0)
    }

    pub fn best(player: PlayerId, board: &LeaderboardId, view: Category, period: Period) -> Self {
        Self::bests_on(player, board).bytes(&[view as u8, period as u8])
    }

    pub fn ladders(board: &LeaderboardId) -> Self {
        Self::table(b'r').text(&board.0)
    }

    /// A rung's key goes on with its order and its game's end.
    pub fn ladder(board: &LeaderboardId, view: Category, period: Period, number: u32) -> Self {
        Self::ladders(board).bytes(&[view as u8, period as u8]).bytes(&number.to_be_bytes())
    }

    /// The blocks of the rungs that start with this key, which all have the same result.
    pub fn ties(equals: &Self) -> Self {
        Self::table(b'e').bytes(&equals.0)
    }

    /// How many rungs of a ladder have an order that starts with these `depth` bytes.
    pub fn rung_count(ladder: &Self, depth: usize, start_of_order: &[u8]) -> Self {
        Self::table(b'#').bytes(&ladder.0).bytes(&[depth as u8]).bytes(start_of_order)
    }
}
