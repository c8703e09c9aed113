//! Somebody else's finished game, to play the same game against.

use std::{sync::Arc, time::Duration};

use super::play::Play;
use crate::{
    cabinet::{Actor, Entry, Game, Level, Measure, Move, Refusal, Seat},
    support::interrupt,
};

/// How far a game has come.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Headway {
    /// From 0 to 1, for a game that has an end to reach.
    pub share: Option<f64>,
    pub score: Option<u32>,
}

impl Headway {
    pub fn of(game: &dyn Game, measure: Measure) -> Self {
        let score = match measure {
            Measure::Time | Measure::Tries => None,
            _ => game.summary(Seat::First, Duration::ZERO).score,
        };
        Self { share: game.progress(), score }
    }
}

struct Footprint {
    at: Duration,
    /// The player's own, up to here.
    moves: usize,
    headway: Headway,
}

pub struct Ghost {
    /// One for the start, and one for each change.
    trail: Vec<Footprint>,
    /// What chance did, in its order.
    pub luck: Arc<[Move]>,
}

fn own_moves(log: &[Entry]) -> usize {
    log.iter().filter(|entry| entry.by == Actor::PLAYER).count()
}

impl Ghost {
    /// Plays the run through, which may be slow.
    pub fn of(level: &Level, run: &[Entry]) -> Result<Self, Refusal> {
        let mut game = (level.start)();
        let start = Headway::of(&*game, level.measure);
        let mut trail = vec![Footprint { at: Duration::ZERO, moves: 0, headway: start }];
        let mut luck = Vec::new();
        let mut moves = 0;
        for entry in run {
            if interrupt::should_stop() {
                return Err(Refusal::new("Nobody is waiting for this game."));
            }
            match game.author(entry) {
                Actor::Chance => luck.push(entry.what.clone()),
                Actor::Timer => {}
                _ => moves += 1,
            }
            game.redo(entry)?;
            let headway = Headway::of(&*game, level.measure);
            if trail.last().is_none_or(|last| last.headway != headway) {
                trail.push(Footprint { at: entry.at, moves, headway });
            }
        }
        Ok(Self { trail, luck: luck.into() })
    }

    /// A game that is played at leisure is compared move for move, and any other by the clock.
    fn follows_clock(level: &Level) -> bool {
        level.measure.is_timed() || level.is_real_time
    }

    /// Where the ghost was at this point of its game.
    pub fn beside(&self, play: &Play, clock: Duration) -> Headway {
        let passed = if !play.has_begun() && !play.status().is_over() {
            1
        } else if Self::follows_clock(&play.level) {
            self.trail.partition_point(|step| step.at <= clock)
        } else {
            let moves = own_moves(play.log());
            self.trail.partition_point(|step| step.moves <= moves)
        };
        self.trail[..passed].last().map(|step| step.headway).unwrap_or_default()
    }

    /// How long the ghost stays where it is, if only time moves it on.
    pub fn moves_on_in(&self, level: &Level, clock: Duration) -> Option<Duration> {
        let next = self.trail.get(self.trail.partition_point(|step| step.at <= clock))?;
        Self::follows_clock(level).then(|| next.at - clock)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use super::*;
    use crate::{
        cabinet::{LevelId, Strength},
        games::catalogue,
        referee::GameId,
    };

    /// Plays so many moves of the bot's, or else the given game's, 100 ms apart.
    fn play_on(play: &mut Play, moves: impl Fn(&Play, usize) -> Option<Move>) {
        let start = Instant::now();
        for number in 0..60 {
            let Some(what) = moves(play, number) else { return };
            let now = start + Duration::from_millis(100 * number as u64);
            let by = play.game.author(&Entry::unsigned(Duration::ZERO, what.clone()));
            play.play(by, what, now).unwrap();
        }
    }

    fn bot_move(play: &Play, _: usize) -> Option<Move> {
        play.game.bot_move(Strength::ALL[0], &mut rand::rng())
    }

    #[test]
    fn the_same_moves_meet_the_same_luck_and_keep_level_with_the_ghost() {
        let level = catalogue::level(&LevelId("2048".into())).unwrap();
        let mut run = Play::new(level.clone());
        play_on(&mut run, bot_move);
        let stored: Vec<Entry> =
            run.log().iter().map(|entry| Entry::unsigned(entry.at, entry.what.clone())).collect();
        let ghost = Ghost::of(&level, &stored).unwrap();

        let mut answer =
            Play::answering(GameId(1), level.for_dares(), &[], ghost.luck.clone()).unwrap();
        let own: Vec<&Entry> = run.log().iter().filter(|entry| entry.by == Actor::PLAYER).collect();
        play_on(&mut answer, |answer, number| {
            let own_headway = Headway::of(&*answer.game, level.measure);
            assert_eq!(ghost.beside(answer, Duration::ZERO).score, own_headway.score);
            own.get(number).map(|entry| entry.what.clone())
        });
        let moves = |play: &Play| -> Vec<Move> {
            play.log().iter().map(|entry| entry.what.clone()).collect()
        };
        assert_eq!(moves(&answer), moves(&run));

        // Other moves leave some of the ghost's tiles no place, and the game goes on all the same.
        let mut other =
            Play::answering(GameId(1), level.for_dares(), &[], ghost.luck.clone()).unwrap();
        play_on(&mut other, bot_move);
        assert_eq!(other.log().len(), 2 + 2 * own_moves(other.log()));
    }
}
