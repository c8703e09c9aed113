//! Flags on one thread: each strength of the bot against the one below, and its time for a move.
//!
//! `cargo bench --bench flags [-- GAMES]`

// The crate exports nothing but its entry point, so these modules are compiled in here.
#![allow(dead_code, unused_imports)]
#[path = "../src"]
mod source {
    pub mod cabinet;
    pub mod config;
    pub mod database;
    pub mod games;
    pub mod sound;
    pub mod support;
    pub mod term;
    pub mod testing;
    pub mod ui;
}

use std::time::{Duration, Instant};

use cabinet::{Actor, Bot, Due, Rules, Seat, Strength, Viewer};
use games::minesweeper::flags::{
    bot::{FlagsBot, forecast},
    rules::FlagsGame,
};
use rand::{SeedableRng, rngs::ChaCha8Rng};
use source::*;

/// So many standard errors hold 95% of a normal distribution.
const CONFIDENCE: f64 = 1.96;

/// Of the stronger bot of a pair.
#[derive(Default)]
struct Tally {
    wins: u32,
    wins_as_first: u32,
    /// Its mines less the other's, over all games.
    lead: i32,
    move_times: Vec<Duration>,
    /// The positions of its moves that the solver gave up on.
    uncounted: u32,
}

fn main() {
    let games = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(1000_u32);
    let games = games.max(1);
    for pair in Strength::ALL.windows(2) {
        let mut tally = Tally::default();
        for game in 0..games {
            let seed = u64::from(pair[1].number()) << 32 | u64::from(game);
            play(seed, Seat::BOTH[game as usize % 2], pair[1], pair[0], &mut tally);
        }
        report(pair[1], pair[0], games, tally);
    }
}

/// One game, with the stronger bot in this seat.
fn play(seed: u64, seat: Seat, stronger: Strength, weaker: Strength, tally: &mut Tally) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut game = FlagsGame::default();
    let Some(Due::Chance(deal)) = game.due(&mut rng) else { panic!("no deal") };
    game.apply(Actor::Chance, Duration::ZERO, &deal).unwrap();
    while game.winner().is_none() {
        let mover = game.turn();
        let seen = game.disguised(Viewer::Seat(mover), &mut rng);
        let strength = if mover == seat { stronger } else { weaker };
        let start = Instant::now();
        let step = FlagsBot.choose(&seen, strength, &mut rng).unwrap();
        if mover == seat {
            tally.move_times.push(start.elapsed());
            tally.uncounted += u32::from(forecast(&seen).is_none());
        }
        game.apply(Actor::Seat(mover), Duration::ZERO, &step).unwrap();
    }
    let has_won = game.winner() == Some(seat);
    tally.wins += u32::from(has_won);
    tally.wins_as_first += u32::from(has_won && seat == Seat::First);
    tally.lead += i32::from(game.score(seat)) - i32::from(game.score(seat.other()));
}

fn report(stronger: Strength, weaker: Strength, games: u32, mut tally: Tally) {
    let count = f64::from(games);
    let share = f64::from(tally.wins) / count;
    let margin = CONFIDENCE * (share * (1.0 - share) / count).sqrt();
    println!(
        "{} against {}: won {} of {games} ({} as first), {:.1}% +- {:.1}; mean lead {:.1} mines",
        stronger.title(),
        weaker.title(),
        tally.wins,
        tally.wins_as_first,
        100.0 * share,
        100.0 * margin,
        f64::from(tally.lead) / count,
    );
    let times = &mut tally.move_times;
    times.sort();
    println!(
        "  {} moves, {} without exact odds: median {:.1?}, p99 {:.1?}",
        times.len(),
        tally.uncounted,
        times[times.len() / 2],
        times[times.len() * 99 / 100],
    );
}
