//! Chess on one thread: each bot's rating and time, against Debian's Stockfish held to a given Elo.
//!
//! `cargo bench --bench chess [-- GAMES [STRENGTH:OPPONENT]...]`, where an opponent is an Elo,
//! another strength, or 0 for moves at random.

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

use cabinet::Strength;
use cozy_chess::{Color as Side, Move};
use games::chess::{
    bot::choose_move,
    line::{Ending, Line},
    moves::{legal_moves, uci},
    typed::read_move,
};
use rand::{SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};
use source::*;
use testing::stockfish::Stockfish;

/// Stockfish goes no lower than 1350, so the weakest are measured against the next strength.
const PAIRINGS: [&str; 8] = ["6:1800", "6:2200", "5:1800", "4:1600", "3:1350", "2:3", "1:2", "1:0"];
const STOCKFISH_MOVE: &str = "movetime 100";

enum Player {
    Random,
    Bot(Strength),
    Stockfish(Stockfish),
}

impl Player {
    fn numbered(number: u16) -> Self {
        match number {
            0 => Self::Random,
            1..=6 => Self::Bot(Strength::ALL[usize::from(number) - 1]),
            elo => {
                let mut engine = Stockfish::start();
                engine.send("setoption name UCI_LimitStrength value true");
                engine.send(&format!("setoption name UCI_Elo value {elo}"));
                Self::Stockfish(engine)
            }
        }
    }

    fn choose(&mut self, line: &Line, rng: &mut ChaCha8Rng) -> Move {
        match self {
            Self::Random => *legal_moves(line.board()).choose(rng).unwrap(),
            Self::Bot(strength) => choose_move(line, *strength, rng).unwrap(),
            Self::Stockfish(engine) => {
                let moves: Vec<String> =
                    line.plies().iter().map(|ply| uci(&ply.before, ply.step)).collect();
                let said =
                    engine.go(&format!("startpos moves {}", moves.join(" ")), STOCKFISH_MOVE);
                read_move(line.board(), said.last().unwrap().split(' ').nth(1).unwrap()).unwrap()
            }
        }
    }
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let games = arguments.iter().find_map(|argument| argument.parse().ok()).unwrap_or(40);
    let asked: Vec<&str> =
        arguments.iter().skip(1).map(String::as_str).filter(|own| own.contains(':')).collect();
    for pairing in if asked.is_empty() { &PAIRINGS[..] } else { &asked } {
        let (own, other) = pairing.split_once(':').unwrap();
        play_match(own.parse().unwrap(), other.parse().unwrap(), games);
    }
}

/// With sides changed after each game, and every game played to its end.
fn play_match(own: u16, other: u16, games: usize) {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut bot = Player::numbered(own);
    let mut times: Vec<Duration> = Vec::new();
    let mut won = 0;
    let mut drawn = 0;
    for side in Side::ALL.into_iter().cycle().take(games) {
        let mut opponent = Player::numbered(other);
        let mut line = Line::default();
        while line.ending().is_none() {
            let start = Instant::now();
            if line.board().side_to_move() == side {
                line.play(bot.choose(&line, &mut rng));
                times.push(start.elapsed());
            } else {
                line.play(opponent.choose(&line, &mut rng));
            }
        }
        match line.ending() {
            Some(Ending::Checkmate { winner }) => won += usize::from(winner == side),
            _ => drawn += 1,
        }
    }
    let share = (won as f64 + drawn as f64 / 2.0) / games as f64;
    times.sort();
    println!(
        "{own} against {other}: won {won}, drew {drawn}, lost {}; {:+.0} Elo; a move: median {:.1?}, \
         slowest of {} {:.1?}",
        games - won - drawn,
        400.0 * (share / (1.0 - share)).log10(),
        times[times.len() / 2],
        times.len(),
        times[times.len() - 1],
    );
}
