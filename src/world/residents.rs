//! What the host knows of each player who is in the world, or has just been.

use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::{messages::WorldScore, pacer::Pacer};
use crate::{
    cabinet::world::{Gains, MoveEffect, Point},
    players::PlayerId,
    store::{Holding, PlayerKind, WorldNumber},
};

pub struct Resident {
    /// By `PlayerKind`, with what is not saved yet.
    gains: [Gains; 2],
    pub at: Option<Point>,
    frozen_until: Instant,
    pub pacer: Pacer,
    stays: usize,
    /// When its last stay ended.
    left_at: Instant,
}

impl Resident {
    pub fn score(&self, kind: PlayerKind, now: Instant) -> WorldScore {
        WorldScore { gains: self.gains[kind as usize], frozen_for: self.frozen_for(now) }
    }

    pub fn frozen_for(&self, now: Instant) -> Duration {
        self.frozen_until.saturating_duration_since(now)
    }

    pub fn credit(&mut self, kind: PlayerKind, effect: &MoveEffect, now: Instant) {
        self.gains[kind as usize] += effect.gains;
        self.frozen_until = now + effect.freeze;
    }
}

/// A freeze and a pace are the player's, so that no new connection escapes them.
#[derive(Default)]
pub struct Residents {
    all: FxHashMap<PlayerId, Resident>,
    /// How often some have been forgotten. What was read from the store before may be out of date.
    pub sweeps: u64,
}

impl Residents {
    pub fn get(&mut self, player: PlayerId) -> Option<&mut Resident> {
        self.all.get_mut(&player)
    }

    /// One who is known here is ahead of what is `stored`.
    pub fn arrive(&mut self, player: PlayerId, stored: Holding, world: WorldNumber, now: Instant) {
        let resident = self.all.entry(player).or_insert(Resident {
            gains: stored.gains,
            at: stored.left_at.filter(|(own, _)| *own == world).map(|(_, point)| point),
            frozen_until: now,
            pacer: Pacer::default(),
            stays: 0,
            left_at: now,
        });
        resident.stays += 1;
    }

    pub fn leave(&mut self, player: PlayerId, now: Instant) {
        if let Some(resident) = self.get(player) {
            resident.stays = resident.stays.saturating_sub(1);
            resident.left_at = now;
        }
    }

    /// Forgets those who had left before a moment at which all was saved.
    pub fn sweep(&mut self, before: Instant) {
        let count = self.all.len();
        self.all.retain(|_, resident| {
            let is_done = resident.left_at.max(resident.frozen_until) < before;
            resident.stays > 0 || !is_done || !resident.pacer.is_rested(before)
        });
        self.sweeps += u64::from(self.all.len() < count);
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }
}
