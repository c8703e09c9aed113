//! What is shared between players: co-op boards, and the secret behind the dailies.

use jiff::Timestamp;

use super::{
    claims, friends::rivalries, games, keys::RecordKey, ladders, logs, players, records::SeatV1,
    results, tree::Order, txn::Txn,
};
use crate::{
    cabinet::Entry,
    leaderboards::{Rating, RatingChange},
    players::PlayerId,
    referee::GameId,
    store::{
        Result,
        error::Error,
        lease::NodeId,
        payloads::{RoomResults, SavedRoom},
    },
};

pub fn read_secret(txn: &mut Txn) -> Result<[u8; 32]> {
    Ok(txn.get(&RecordKey::secret())?.unwrap_or_else(|| {
        let secret = rand::random();
        txn.put(RecordKey::secret(), &secret);
        secret
    }))
}

fn find_room(txn: &mut Txn, code: &str) -> Result<Option<(SavedRoom, usize)>> {
    txn.get(&RecordKey::room(code))
}

/// The claim is on the board's log and outlasts the room, so that no late write reopens it.
fn check_host(txn: &mut Txn, node: NodeId, board: GameId) -> Result<()> {
    if claims::is_held_elsewhere(txn, &RecordKey::log(board), node)? {
        Err(Error::Superseded)
    } else {
        Ok(())
    }
}

pub fn save_room(
    txn: &mut Txn,
    node: NodeId,
    room: &SavedRoom,
    from: usize,
    entries: &[Entry],
) -> Result<()> {
    check_host(txn, node, room.save.id)?;
    let stored = match find_room(txn, &room.code)? {
        Some((old, stored)) if old.save.id == room.save.id => stored,
        _ => remove_room(txn, &room.code).map(|()| 0)?,
    };
    let new = stored.checked_sub(from).and_then(|known| entries.get(known..));
    logs::append(
        txn,
        room.save.id,
        stored,
        new.ok_or(Error::Refused("earlier moves are missing".into()))?,
    );
    txn.put(RecordKey::room(&room.code), &(room.clone(), from + entries.len()));
    txn.prefetch(room.seats.iter().map(|&(player, ..)| RecordKey::seat(player, &room.code)))?;
    for &(player, ..) in &room.seats {
        let key = RecordKey::seat(player, &room.code);
        let seat = SeatV1 { code: room.code.clone(), is_held: room.held.contains(&player) };
        if txn.get(&key)?.as_ref() != Some(&seat) {
            txn.put(key, &seat);
        }
    }
    Ok(())
}

/// The latest saved room that the player has not left.
pub fn room_holding(txn: &mut Txn, player: PlayerId) -> Result<Option<SavedRoom>> {
    const MOST_SEATS: usize = 100;
    let seats: Vec<SeatV1> =
        txn.scan(RecordKey::seats(player).family(), Order::Rising, MOST_SEATS)?;
    let mut rooms = Vec::new();
    for seat in seats.into_iter().filter(|seat| seat.is_held) {
        match saved_room(txn, &seat.code)? {
            Some(room) if room.seats.iter().any(|&(own, ..)| own == player) => rooms.push(room),
            _ => txn.remove(RecordKey::seat(player, &seat.code)),
        }
    }
    Ok(rooms.into_iter().max_by_key(|room| room.save.saved_at))
}

/// Holds every seat of the rooms that the first release saved, since it did not say who had left.
pub fn hold_unlisted_seats(txn: &mut Txn) -> Result<()> {
    let mut seats = Vec::new();
    for (room, _) in txn.all::<(SavedRoom, usize)>(&RecordKey::rooms())? {
        seats.extend(room.seats.iter().map(|&(player, ..)| (player, room.code.clone())));
    }
    txn.prefetch(seats.iter().map(|(player, code)| RecordKey::seat(*player, code)))?;
    for (player, code) in seats {
        let key = RecordKey::seat(player, &code);
        if txn.get::<SeatV1>(&key)?.is_none() {
            txn.put(key, &SeatV1 { code, is_held: true });
        }
    }
    Ok(())
}

pub fn saved_room(txn: &mut Txn, code: &str) -> Result<Option<SavedRoom>> {
    Ok(find_room(txn, code)?.map(|(room, _)| room))
}

pub fn take_room(
    txn: &mut Txn,
    node: NodeId,
    code: &str,
) -> Result<Option<(SavedRoom, Vec<Entry>)>> {
    let Some((mut room, length)) = find_room(txn, code)? else { return Ok(None) };
    for &(player, ..) in &room.seats {
        if txn.get::<SeatV1>(&RecordKey::seat(player, code))?.is_none_or(|seat| seat.is_held) {
            room.held.push(player);
        }
    }
    claims::take_claim(txn, &RecordKey::log(room.save.id), node, Timestamp::now())?;
    let log = logs::read_log(txn, room.save.id)?;
    Ok((log.len() == length).then_some((room, log)))
}

pub fn finish_room(
    txn: &mut Txn,
    node: NodeId,
    results: &RoomResults,
) -> Result<Vec<RatingChange>> {
    if let Some(board) = results.board {
        check_host(txn, node, board)?;
        if saved_room(txn, &results.code)?.is_some_and(|room| room.save.id == board) {
            remove_room(txn, &results.code)?;
        }
    }
    count_meetings(txn, results)?;
    let ratings = rate_race(txn, results)?;
    let mut changes = Vec::new();
    for (index, (player, game, log)) in results.games.iter().enumerate() {
        let mut game = game.clone();
        if let Some(&(before, after)) = ratings.get(index) {
            after.write(before, &mut game.summary);
        }
        match games::finish(txn, player, &game, log) {
            Err(error @ (Error::Unavailable(_) | Error::Newer)) => return Err(error),
            // A refusal, as of a deleted account, comes before any write and concerns no other.
            Err(_) => continue,
            Ok(_) => {}
        }
        // From the record, which a repeat of this operation leaves as it was.
        if let Some((_, recorded)) = results::find_game(txn, game.id)? {
            changes.extend(RatingChange::of(player.id, &recorded.summary));
        }
    }
    Ok(changes)
}

/// For the head-to-head records, unless these results have been entered before.
fn count_meetings(txn: &mut Txn, results: &RoomResults) -> Result<()> {
    let meetings = results.meetings();
    if meetings.is_empty() {
        return Ok(());
    }
    let mut accounts: Vec<Option<PlayerId>> = Vec::new();
    for (player, game, _) in &results.games {
        if results::find_game(txn, game.id)?.is_some() {
            return Ok(());
        }
        accounts.push(match players::enrol(txn, player) {
            Ok(player) => Some(player.id),
            Err(Error::Refused(_)) => None,
            Err(error) => return Err(error),
        });
    }
    let between_accounts = |(one, other, verdict): (usize, usize, _)| {
        Some((accounts[one]?, accounts[other]?, verdict))
    };
    let games: Vec<_> = meetings.into_iter().filter_map(between_accounts).collect();
    rivalries::count_games(txn, &games, Timestamp::now())
}

/// Each racer's rating before and after; none unless the race is rated.
fn rate_race(txn: &mut Txn, results: &RoomResults) -> Result<Vec<(Rating, Rating)>> {
    let Some(places) = &results.places else { return Ok(Vec::new()) };
    let mut race = Vec::new();
    for ((player, game, _), &place) in results.games.iter().zip(places) {
        let player = players::id_of(txn, player)?;
        race.push((ladders::read_rating(txn, player, game)?, place));
    }
    Ok(race.iter().map(|&(before, _)| before).zip(Rating::after(&race)).collect())
}

fn remove_room(txn: &mut Txn, code: &str) -> Result<()> {
    let Some((room, _)) = find_room(txn, code)? else { return Ok(()) };
    txn.remove(RecordKey::room(code));
    for &(player, ..) in &room.seats {
        txn.remove(RecordKey::seat(player, code));
    }
    txn.remove_all(&RecordKey::log(room.save.id))
}

pub fn expire_rooms(txn: &mut Txn, before: Timestamp) -> Result<()> {
    let rooms = txn.all::<(SavedRoom, usize)>(&RecordKey::rooms())?;
    rooms
        .iter()
        .filter(|(room, _)| room.save.saved_at < before)
        .try_for_each(|(room, _)| remove_room(txn, &room.code))
}
