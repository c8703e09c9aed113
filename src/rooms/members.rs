//! Who is in a room, in the order of their coming, and the points of those who have gone.

use std::{collections::VecDeque, time::Instant};

use super::{bot::BotPace, error::JoinError, member::Member, points::Points};
use crate::players::PlayerId;

/// Not counting the bot.
pub const MOST_MEMBERS: usize = 16;
const MOST_REMEMBERED: usize = 48;

#[derive(Default)]
pub struct Members {
    pub all: Vec<Member>,
    departed: VecDeque<(PlayerId, Points)>,
    seats_given: u32,
}

impl Members {
    /// Those who are connected.
    pub fn present(&self) -> impl Iterator<Item = &Member> {
        self.all.iter().filter(|member| member.is_here())
    }

    pub fn here(&self) -> usize {
        self.present().count()
    }

    /// Of those who are here, whoever came first.
    pub fn host(&self) -> Option<PlayerId> {
        self.present().next()?.seat.player
    }

    pub fn seat_of(&self, player: PlayerId) -> Option<usize> {
        self.all.iter().position(|member| member.seat.player == Some(player))
    }

    pub fn is_full(&self, now: Instant) -> bool {
        self.all.iter().filter(|member| member.is_expected(now)).count() >= MOST_MEMBERS
    }

    /// Whether a member's node could not follow a change of game.
    pub fn has_earlier_release(&self) -> bool {
        self.all.iter().any(|member| !member.knows_parties && !member.has_left())
    }

    /// Makes room for one more person, by removing somebody who has gone if need be. During a race
    /// or matches, a member with a game is kept until they have their result.
    pub fn make_way(&mut self, has_rivals_playing: bool, now: Instant) -> Result<(), JoinError> {
        if self.all.iter().filter(|member| !member.is_bot()).count() >= MOST_MEMBERS {
            let awaits_result = |member: &Member| has_rivals_playing && member.game.is_some();
            let is_gone = |member: &Member| {
                !member.is_bot() && !member.is_expected(now) && !awaits_result(member)
            };
            let gone = self.all.iter().position(is_gone).ok_or(JoinError::Full)?;
            let gone = self.all.remove(gone);
            self.remember(gone);
        }
        Ok(())
    }

    /// Somebody who has been here before finds their points again.
    pub fn add(&mut self, player: Option<PlayerId>, name: String) -> &mut Member {
        self.seats_given = self.seats_given.wrapping_add(1);
        let mut member = Member::new(self.seats_given, player, name);
        let earlier = self.departed.iter().position(|(id, _)| Some(*id) == player);
        if let Some((_, points)) = earlier.and_then(|index| self.departed.remove(index)) {
            member.seat.points = points;
        }
        let seat = self.all.len();
        self.all.push(member);
        &mut self.all[seat]
    }

    /// Their opponent's pairing follows, since a match's players find each other by name.
    pub fn rename(&mut self, player: PlayerId, name: &str) {
        let Some(seat) = self.seat_of(player) else { return };
        let game = self.all[seat].game;
        for (index, member) in self.all.iter_mut().enumerate() {
            if index == seat {
                member.seat.name = name.into();
            } else if let Some(pairing) = &mut member.seat.pairing
                && member.game == game
            {
                pairing.rival = name.into();
            }
        }
    }

    /// The bot keeps its points for as long as it stays.
    pub fn seat_bot(&mut self, pace: Option<&BotPace>) {
        let Some(pace) = pace else { return self.all.retain(|member| !member.is_bot()) };
        let name = format!("[bot] {}", pace.name);
        if let Some(bot) = self.all.iter_mut().find(|member| member.is_bot()) {
            bot.seat.name = name;
        } else {
            self.add(None, name);
        }
    }

    pub fn remove_absent(&mut self) {
        let is_absent = |member: &mut Member| !member.is_here() && !member.is_bot();
        for gone in self.all.extract_if(.., is_absent).collect::<Vec<_>>() {
            self.remember(gone);
        }
    }

    fn remember(&mut self, gone: Member) {
        let Some(player) = gone.seat.player.filter(|_| gone.seat.points.total > 0) else { return };
        if self.departed.len() == MOST_REMEMBERED {
            self.departed.pop_front();
        }
        self.departed.push_back((player, gone.seat.points));
    }

    /// Notices lost links, and ends the freezes that are over.
    pub fn tick(&mut self, now: Instant) {
        for member in &mut self.all {
            if member.view.take_if(|view| view.is_closed()).is_some() {
                member.away_since = Some(now);
            }
            member.seat.is_present = member.is_here() || member.is_bot();
            member.seat.frozen_until.take_if(|until| *until <= now);
        }
    }

    pub fn clear_ready(&mut self) {
        for member in &mut self.all {
            member.seat.is_ready = false;
        }
    }

    /// Adds a round to every tally.
    pub fn award(&mut self, gain: impl Fn(&Member) -> Option<u32>) {
        for member in &mut self.all {
            let gain = gain(member);
            member.seat.points.add(gain);
        }
        for (_, points) in &mut self.departed {
            points.add(None);
        }
    }
}
