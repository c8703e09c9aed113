//! What a room shows to those outside it: the lobbies, and the roster of the cluster.

use std::time::Instant;

use super::{
    members::MOST_MEMBERS,
    room::{Access, Room},
};
use crate::{
    cabinet::LevelId,
    cluster::RoomEntry,
    presence::{OpenRoom, WayIn},
};

/// The room's level, while it is a quick match that takes more racers.
pub fn seeking(room: &Room) -> Option<LevelId> {
    (room.access() == Access::Quick && room.is_waiting() && room.members.all.len() < MOST_MEMBERS)
        .then(|| room.level.id.clone())
}

/// What the roster is to say of the room.
pub fn roster_entry(room: &Room, now: Instant) -> RoomEntry {
    RoomEntry { seeking: seeking(room), seated: room.seated(now) }
}

/// What the lobbies are to say of the room, if anybody may enter.
pub fn advert(room: &Room, now: Instant) -> Option<OpenRoom> {
    let code = room.code.to_string();
    let way_in = match room.access() {
        _ if room.members.is_full(now) => return None,
        Access::Quick if room.is_waiting() => WayIn::QuickRace(code),
        Access::Listed => WayIn::Party(code),
        Access::Quick | Access::Private => return None,
    };
    let host = room.members.present().next()?;
    Some(OpenRoom {
        way_in,
        level: room.next.id.clone(),
        host: host.seat.player?,
        host_name: OpenRoom::name_of(&host.seat.name, &host.player.as_ref()?.settings),
        members: room.members.here(),
        rounds_played: room.rounds_played(),
        is_playing: !room.phase.is_between_rounds(),
    })
}
