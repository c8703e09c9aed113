//! A game that the bot plays from its first move, for showing a cabinet off.

use std::time::{Duration, Instant};

use rand::{SeedableRng, rngs::ChaCha8Rng};

use super::{play::Play, record::Marks};
use crate::cabinet::{Actor, Entry, Level, Seed, Strength};

const LONGEST: Duration = Duration::from_secs(150);
const SOLO_PACE: Duration = Duration::from_millis(260);
const PACE_FOR_TWO: Duration = Duration::from_millis(600);

/// The log of a game by the deal's solution, or else by the bot. `None` if the level has neither.
pub fn demo(level: &Level, seed: Seed) -> Option<Vec<Entry>> {
    let opening = (level.deal)(seed)?;
    let mut play = Play::given(level.clone(), &opening.moves, Some(seed), Marks::default()).ok()?;
    let mut solution = opening.solution.into_iter();
    let mut rng = ChaCha8Rng::from_seed(seed);
    // A weaker bot can lose a game for two within a few seconds.
    let strength = Strength::new(5)?;
    // Thought is shown at a quarter of its length, which is enough to follow.
    let solo_pace = SOLO_PACE * level.thought.div_ceil(4);
    let pace = if level.matches.is_some() { PACE_FOR_TWO } else { solo_pace };
    let start = Instant::now();
    let mut now = if level.is_puzzle() { start + pace } else { start };
    while !play.status().is_over() && now - start < LONGEST {
        let clock = play.clock.read(now);
        let is_waiting = play.game.bot_moves_at(strength).is_some_and(|time| clock < time);
        if !is_waiting
            && let Some(what) = solution.next().or_else(|| play.game.bot_move(strength, &mut rng))
        {
            play.play(Actor::Seat(play.game.turn()), what, now).ok();
        }
        let own_pace = play.game.bot_moves_at(strength).filter(|&time| clock < time);
        let next = own_pace.map(|time| now + (time - clock)).into_iter().chain(play.next_beat());
        now = next.min().unwrap_or(now + pace);
        if let Some(what) = play.beat(now) {
            play.play(Actor::Timer, what, now).ok()?;
        }
    }
    Some(play.log).filter(|log| log.last().is_some_and(|entry| !entry.at.is_zero()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        cabinet::Cabinet,
        games::catalogue::CABINETS,
        referee::{Replay, ReplayLog},
    };

    #[test]
    fn every_cabinet_has_a_demo_that_is_worth_watching() {
        let has_games = |cabinet: &&&dyn Cabinet| cabinet.levels()[0].world.is_none();
        for cabinet in CABINETS.iter().filter(has_games) {
            let level = cabinet.demo_level().unwrap();
            let log = demo(&level, [1; 32]).unwrap_or_else(|| panic!("{}", level.id));
            let replay = Replay::new(ReplayLog::new(level, log).unwrap().into());
            assert!(replay.length() > Duration::from_secs(4), "{}", replay.log.level.id);
        }
    }
}
