//! A party in words: how it stands, and the lines that arrange it.

use serde_json::{Value, json};

use super::visit::TextVisit;
use crate::{
    cabinet::{Game, Level, Refusal},
    friends::Circle,
    players::PlayerId,
    presence::OpenRoom,
    rooms::{Cheer, MemberView, Phase, RoomCommand, RoomView, party_level, party_levels},
    ui::format,
};

pub const HELP: &[(&str, &str)] = &[
    ("ready, unready", "say whether you are ready for the next round"),
    ("games, game NAME", "list the games; pick the next, if you are the host"),
    ("public, private", "have the lobbies list the room or not, if you are the host"),
    ("points", "say the tally"),
    ("cheer NUMBER", "send a cheer; cheer alone lists them"),
    ("ping R C", "point at a cell of a shared board"),
    ("watch NAME", "see their game once yours is over; watch alone stops"),
    ("pass", "give this race or match up, and stay in the room"),
    ("time", "end this round in a few seconds, if you are the host"),
];

/// A room as one member has it.
pub struct PartyWords<'a> {
    pub view: &'a RoomView,
    pub player: PlayerId,
}

/// What one of a party's lines comes to.
pub enum PartyLine {
    Answer(String),
    Command(RoomCommand),
}

fn refuse<T>(why: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal::new(why.into()))
}

impl PartyWords<'_> {
    fn own(&self) -> Option<&MemberView> {
        self.view.state.seat_of(self.player)
    }

    fn is_host(&self) -> bool {
        self.view.state.host == Some(self.player)
    }

    /// `None` if the words are none of a party's. `game` is the member's own.
    pub fn read(
        &self,
        words: &[&str],
        game: Option<&dyn Game>,
    ) -> Option<Result<PartyLine, Refusal>> {
        let command = match *words {
            ["games" | "game"] => return Some(Ok(PartyLine::Answer(games()))),
            ["cheer"] => return Some(Ok(PartyLine::Answer(cheers()))),
            ["points" | "tally"] => return Some(Ok(PartyLine::Answer(self.tally()))),
            [word @ ("ready" | "unready")] => {
                self.check_between().map(|()| RoomCommand::Ready(word == "ready"))
            }
            ["game", ref name @ ..] => self.pick(name),
            [word @ ("public" | "private")] => {
                self.check_host().map(|()| RoomCommand::List(word == "public"))
            }
            ["cheer", number] => cheer(number),
            ["ping", ref place @ ..] => self.ping(place, game),
            ["watch"] => Ok(RoomCommand::Watch(None)),
            ["watch", name] => self.watch(name),
            ["pass"] => self.pass(),
            ["time"] => self.call_time(),
            _ => return None,
        };
        if self.view.state.party.is_none() {
            return Some(refuse("This room's server has to be upgraded before it can do that."));
        }
        Some(command.map(PartyLine::Command))
    }

    fn check_between(&self) -> Result<(), Refusal> {
        if self.view.state.phase.is_between_rounds() {
            return Ok(());
        }
        refuse("This game is still being played.")
    }

    fn check_host(&self) -> Result<(), Refusal> {
        if self.view.state.is_quick_match {
            refuse("A quick match cannot be changed.")
        } else if self.is_host() {
            Ok(())
        } else {
            refuse("Only the host can do that.")
        }
    }

    fn pick(&self, name: &[&str]) -> Result<RoomCommand, Refusal> {
        self.check_host()?;
        self.check_between()?;
        if self.view.state.party.as_ref().is_some_and(|party| party.is_fixed) {
            return refuse("The game can be changed once a member's server has been upgraded.");
        }
        let level = party_level(name).or_else(|why| refuse(format!("No such game: {why}.")))?;
        if party_levels().all(|listed| listed.id != level.id) {
            return refuse(
                "Such a board needs a room of its own. Type games for those that do not.",
            );
        }
        Ok(RoomCommand::Pick(level.id))
    }

    fn ping(&self, place: &[&str], game: Option<&dyn Game>) -> Result<RoomCommand, Refusal> {
        let is_shared = self.view.level.is_coop() && self.view.state.phase == Phase::Playing;
        match game.and_then(Game::notation).filter(|_| is_shared) {
            Some(notation) => notation.read_cursor(place).map(RoomCommand::Ping),
            None => refuse("Only a shared board can be pointed at."),
        }
    }

    fn watch(&self, name: &str) -> Result<RoomCommand, Refusal> {
        let allowed = self.own().map(|own| self.view.state.watchable_by(own)).unwrap_or_default();
        let is_named = |seat: &&&MemberView| {
            seat.name.eq_ignore_ascii_case(name) || name == "bot" && seat.player.is_none()
        };
        let names: Vec<&str> = allowed.iter().map(|seat| seat.name.as_str()).collect();
        match allowed.iter().find(is_named) {
            Some(seat) => Ok(RoomCommand::Watch(Some(seat.number))),
            None if names.is_empty() => refuse("There is nobody whom you may watch now."),
            None => refuse(format!("You may watch {}.", names.join(", "))),
        }
    }

    fn is_playing_rivals(&self) -> bool {
        !self.view.level.is_coop() && self.own().is_some_and(MemberView::is_playing)
    }

    fn pass(&self) -> Result<RoomCommand, Refusal> {
        if self.view.state.phase == Phase::Playing && self.is_playing_rivals() {
            return Ok(RoomCommand::GiveUp);
        }
        refuse("You have no race or match to give up.")
    }

    fn call_time(&self) -> Result<RoomCommand, Refusal> {
        self.check_host()?;
        if self.view.state.phase != Phase::Playing || self.view.level.matches.is_some() {
            refuse("Time is called only on a race or a shared board that is under way.")
        } else if self.is_playing_rivals() {
            refuse("Finish first, or type pass.")
        } else {
            Ok(RoomCommand::CallTime)
        }
    }

    fn tally(&self) -> String {
        let entry =
            |(_, seat): (usize, &MemberView)| format!("{} {}", seat.name, seat.points.total);
        let entries: Vec<String> = self.view.state.tally().into_iter().map(entry).collect();
        let rounds = format::plural(self.view.state.rounds_played() as usize, "round");
        format!("Points after {rounds}: {}.", entries.join(", "))
    }

    /// Before the first round.
    pub fn waiting(&self) -> String {
        let state = &self.view.state;
        let names: Vec<&str> = state.seats.iter().map(|seat| seat.name.as_str()).collect();
        let next = match (self.is_host(), self.view.level.is_race() && names.len() < 2) {
            (true, true) if state.is_quick_match => {
                "Looking for a rival. Or type bot to race the bot."
            }
            (true, true) => "Share the code, or type bot to race the bot.",
            (true, false) => "Type start to begin.",
            (false, _) => "Waiting for the host to start.",
        };
        let listed = if state.is_listed() { " The lobbies list this room." } else { "" };
        format!("Code: {}\nHere: {}. {next}{listed}", state.code, names.join(", "))
    }

    /// After a round: the tally, and what comes next. `None` where there is neither.
    pub fn interval(&self) -> Option<String> {
        let state = &self.view.state;
        if state.party.is_none() || state.phase != Phase::Over || state.is_quick_match {
            return None;
        }
        let advice = if self.is_host() {
            "Type start, or game NAME for another."
        } else {
            "Type ready when you are."
        };
        let next = self.view.next_level().full_name();
        Some(format!("{}\nNext: {next}. {advice}", self.tally()))
    }

    /// For a program.
    pub fn json(&self) -> Value {
        let state = &self.view.state;
        let member = |seat: &MemberView| {
            let has_place = state.phase == Phase::Over && !seat.is_late;
            json!({
                "name": seat.name,
                "host": state.is_host(seat),
                "present": seat.is_present,
                "ready": seat.is_ready,
                "place": has_place.then(|| state.place(seat)),
                "points": seat.points.total,
            })
        };
        json!({
            "rounds_played": state.rounds_played(),
            "level": self.view.level.id.0,
            "next": self.view.next_level().id.0,
            "members": state.seats.iter().map(member).collect::<Vec<_>>(),
        })
    }
}

/// What the others who want a quick match are waiting for, a sentence each.
pub fn others_waiting(visit: &TextVisit, circle: &Circle) -> Vec<String> {
    const MOST_TOLD: usize = 3;
    let sentence = |room: &OpenRoom| {
        let command = room.command()?;
        Some(format!(
            "{} is waiting at {}. For that, type menu and then {command}.",
            room.host_name,
            room.game()
        ))
    };
    let rooms = visit.arcade.open_rooms(circle);
    let others = rooms.iter().filter(|room| room.seeks_rival() && room.host != visit.player.id);
    others.filter_map(sentence).take(MOST_TOLD).collect()
}

/// The words that pick a level.
fn name_of(level: &Level) -> String {
    let command = level.cabinet.command;
    let is_alike = |other: &&Level| other.cabinet == level.cabinet && other.room == level.room;
    let mut words = vec![command];
    if level.is_coop() {
        words.insert(0, "coop");
    }
    if party_levels().filter(is_alike).count() > 1 {
        words.extend(level.id.0.rsplit([' ', '-']).next());
    }
    words.join(" ")
}

fn games() -> String {
    let line = |level: &Level| {
        let caveat = if level.is_real_time { ", which cannot be played as text" } else { "" };
        format!("game {}: {}{caveat}", name_of(level), level.full_name())
    };
    party_levels().map(line).collect::<Vec<_>>().join("\n")
}

fn cheers() -> String {
    let line = |(number, cheer): (usize, Cheer)| format!("cheer {number}: {}", cheer.words());
    (1..).zip(Cheer::ALL).map(line).collect::<Vec<_>>().join("\n")
}

fn cheer(number: &str) -> Result<RoomCommand, Refusal> {
    let index = number.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    match index.and_then(|index| Cheer::ALL.get(index)) {
        Some(&cheer) => Ok(RoomCommand::Cheer(cheer)),
        None => refuse(format!("A cheer is a number from 1 to {}.", Cheer::ALL.len())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_name_picks_its_game() {
        for level in party_levels() {
            let name = name_of(level);
            let words: Vec<&str> = name.split(' ').collect();
            assert_eq!(party_level(&words).unwrap().id, level.id, "{name}");
        }
    }
}
