//! Four in a Row on one thread: the bots' speed and skill, the review, and the solver beside that
//! of `connect-four-ai`.
//!
//! `cargo bench --bench four [-- GAMES]`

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

use cabinet::{Bot, Outcome, Rules, Seat, Strength};
use games::four::{
    bot::RackBot,
    review::{REVIEW_NODES, RackReview},
    rules::Rack,
    solver::Prover,
};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use source::*;

const NOVICE: Strength = Strength::ALL[0];
const STEADY: Strength = Strength::ALL[2];
const MASTER: Strength = Strength::ALL[5];

fn main() {
    let games = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(100);
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut first_use = Timings::default();
    first_use.time(|| RackBot.choose(&Rack::default(), MASTER, &mut rng));
    println!("the master's first move, which makes the tables: {:.1?}", first_use.total());
    for (discs, positions) in [(24, 200), (16, 100), (12, 30), (9, 10)] {
        solving(discs, positions, &mut rng);
    }
    for strength in Strength::ALL {
        ladder(strength, games, &mut rng);
    }
    out_of_book(games, &mut rng);
    reviewing(games.div_ceil(10), &mut rng);
}

#[derive(Default)]
struct Timings(Vec<Duration>);

impl Timings {
    fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        self.0.push(start.elapsed());
        result
    }

    fn total(&self) -> Duration {
        self.0.iter().sum()
    }

    fn summary(&self) -> String {
        let mut sorted = self.0.clone();
        sorted.sort();
        let median = sorted[sorted.len() / 2];
        let slowest = sorted[sorted.len() - 1];
        format!("median {median:.1?}, slowest of {} {slowest:.1?}", sorted.len())
    }
}

fn play_bots_move(rack: &mut Rack, strength: Strength, rng: &mut ChaCha8Rng) {
    let step = RackBot.choose(rack, strength, rng).unwrap();
    rack.play(step.column()).unwrap();
}

/// A game that is not over after so many discs: four at random, and the rest by a middling bot.
fn position(discs: usize, rng: &mut ChaCha8Rng) -> Rack {
    let mut rack = Rack::default();
    while rack.discs().len() < discs {
        if rack.discs().len() < 4 {
            rack.play(rng.random_range(0..7)).unwrap();
        } else {
            play_bots_move(&mut rack, STEADY, rng);
        }
        if rack.status().is_over() {
            rack = Rack::default();
        }
    }
    rack
}

/// Both solvers keep their tables from one position to the next.
fn solving(discs: usize, positions: u32, rng: &mut ChaCha8Rng) {
    let mut baseline = connect_four_ai::Solver::new();
    let mut ours = Timings::default();
    let mut theirs = Timings::default();
    for _ in 0..positions {
        let rack = position(discs, rng);
        let same = connect_four_ai::Position::from_moves(&rack.digits()).unwrap();
        let score = ours.time(|| Prover::new(u64::MAX).solve(rack.bits()));
        assert_eq!(score, Some(theirs.time(|| baseline.solve(&same))), "{}", rack.digits());
    }
    println!(
        "solve at {discs} discs: mean {:.1?}, {}; connect-four-ai mean {:.1?}, {}",
        ours.total() / positions,
        ours.summary(),
        theirs.total() / positions,
        theirs.summary()
    );
}

/// Against the strength below, with sides changed after each game. The novice meets itself.
fn ladder(strength: Strength, games: usize, rng: &mut ChaCha8Rng) {
    let weaker = Strength::new(strength.number() - 1).unwrap_or(NOVICE);
    let mut timings = Timings::default();
    let mut outcomes = Vec::new();
    for seat in Seat::BOTH.into_iter().cycle().take(games) {
        let mut rack = Rack::default();
        while !rack.status().is_over() {
            if rack.turn() == seat {
                timings.time(|| play_bots_move(&mut rack, strength, rng));
            } else {
                play_bots_move(&mut rack, weaker, rng);
            }
        }
        outcomes.push(rack.status().outcome().for_seat(seat));
    }
    let count = |wanted| outcomes.iter().filter(|&&outcome| outcome == wanted).count();
    println!(
        "{} against {}: won {}, drew {}, lost {}; a move: {}",
        strength.title(),
        weaker.title(),
        count(Outcome::Won),
        count(Outcome::Drawn),
        count(Outcome::Lost),
        timings.summary()
    );
}

/// The master's hardest case: the first move that the book does not give, in an unfamiliar game.
fn out_of_book(positions: usize, rng: &mut ChaCha8Rng) {
    let mut timings = Timings::default();
    for _ in 0..positions {
        let mut rack = position(8, rng);
        timings.time(|| play_bots_move(&mut rack, MASTER, rng));
    }
    println!("master, just out of the book: {}", timings.summary());
}

fn reviewing(games: usize, rng: &mut ChaCha8Rng) {
    let mut timings = Timings::default();
    let mut scores = Vec::new();
    let mut decided = 0;
    let mut explained = 0;
    for _ in 0..games {
        let mut rack = position(4, rng);
        while !rack.status().is_over() {
            play_bots_move(&mut rack, STEADY, rng);
        }
        let review = timings.time(|| RackReview::of(&rack, REVIEW_NODES));
        scores.extend(review.moves.iter().map(|reviewed| reviewed.score()));
        decided += usize::from(rack.bits().is_won());
        explained += usize::from(review.losing_move().is_some() || review.is_won_throughout());
    }
    let exact = scores.iter().filter(|score| score.exact().is_some()).count();
    println!(
        "review: {}; {exact} of {} moves exact; {explained} of {decided} wins explained",
        timings.summary(),
        scores.len()
    );
}
