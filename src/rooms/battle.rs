//! What the games of a battle do to each other.

use std::time::Instant;

use rand::{SeedableRng, rngs::ChaCha8Rng};

use super::member::Member;
use crate::{
    cabinet::{Move, RivalAct, Seed},
    referee::Play,
};

pub struct Battle {
    rng: ChaCha8Rng,
    /// For each game.
    attackers: Vec<Attacker>,
}

struct Attacker {
    /// How much of its attack has been passed on.
    delivered: u32,
    /// The game that it attacked last. Its rivals are attacked in turn.
    target: usize,
}

impl Battle {
    pub fn new(seed: Seed, games: usize) -> Self {
        let mut rng = ChaCha8Rng::from_seed(seed);
        // The games draw from the low streams of the same seed.
        rng.set_stream(u64::MAX);
        Self {
            rng,
            attackers: (0..games).map(|target| Attacker { delivered: 0, target }).collect(),
        }
    }

    /// The moves that are due from rivals, each with the game that it is for. `standing` are the
    /// games that are still in it, in rising order.
    pub fn rival_moves(&mut self, plays: &[&Play], standing: &[usize]) -> Vec<(usize, Move)> {
        let mut acts = Vec::new();
        for (own, (attacker, play)) in self.attackers.iter_mut().zip(plays).enumerate() {
            let attack = play.game.conduct().attack;
            let fresh = attack.saturating_sub(attacker.delivered);
            attacker.delivered = attack;
            let rivals = || standing.iter().copied().filter(|&game| game != own);
            let next = rivals().find(|&game| game > attacker.target).or(rivals().next());
            if let Some(target) = next.filter(|_| fresh > 0) {
                attacker.target = target;
                acts.push((target, RivalAct::Attack(fresh)));
            }
        }
        if let [last] = *standing {
            acts = vec![(last, RivalAct::Yield)];
        }
        let as_move = |(target, act): (usize, RivalAct)| {
            Some((target, plays[target].game.rival_move(act, &mut self.rng)?))
        };
        acts.into_iter().filter_map(as_move).collect()
    }

    /// A racer's share is that of their rivals whom they have outlasted, so those who go out
    /// together have the same place.
    pub fn rank(members: &mut [Member], plays: &[&Play], now: Instant) {
        let rivals = plays.len().saturating_sub(1).max(1);
        let outs = members.iter().filter(|member| member.seat.is_out).count();
        for member in members {
            let Some(play) = member.game.and_then(|game| plays.get(game)) else { continue };
            if member.seat.is_out {
                member.seat.lasted.get_or_insert(play.clock.read(now));
            } else {
                member.seat.share = outs as f64 / rivals as f64;
            }
        }
    }
}
