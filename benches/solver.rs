//! The solver's speed and skill on one thread, beside Simon Tatham's Mines.
//!
//! `cargo bench --bench solver [-- GAMES]`; needs `sgt-mines`, from Debian's sgt-puzzles.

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

use std::{
    hint::black_box,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use games::minesweeper::{
    coach::Findings,
    rules::{Cell, Field, Layout, PRESETS, Round, Setup, Turn},
    school::{
        course::{COURSE, Syllabus},
        drills::generate,
    },
    solver::{Autoplayer, Position, deal},
};
use rand::{SeedableRng, rngs::ChaCha8Rng};
use source::*;

fn main() {
    let games = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(100_000);
    let custom = |shape: &str| Setup::custom(shape.parse().unwrap(), true);
    dealing(Setup::new(&PRESETS[2], true), 5000, Some(1000));
    dealing(custom("30x16/170"), 1000, Some(100));
    dealing(custom("100x100/2000"), 100, None);
    odds();
    drills();
    reviews();
    autoplay(games);
}

fn rng() -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(1)
}

/// Sorted.
fn timings<T>(inputs: impl Iterator<Item = T>, mut work: impl FnMut(T)) -> Vec<Duration> {
    let time = |input| {
        let start = Instant::now();
        work(input);
        start.elapsed()
    };
    let mut timings: Vec<Duration> = inputs.map(time).collect();
    timings.sort();
    timings
}

fn dealing(setup: Setup, boards: u32, tathams_boards: Option<u32>) {
    let mut rng = rng();
    let shape = setup.shape;
    let all =
        timings(0..boards, |_| _ = black_box(deal(setup, shape.grid.middle(), &mut rng).unwrap()));
    let mean = all.iter().sum::<Duration>() / boards;
    print!("no-guess {shape}: mean {mean:.2?}, slowest of {boards} {:.2?}", all[all.len() - 1]);
    if let Some(boards) = tathams_boards {
        let start = Instant::now();
        let arguments =
            ["--generate".into(), boards.to_string(), shape.to_string().replace('/', "n")];
        let run = |program| Command::new(program).args(&arguments).stdout(Stdio::null()).status();
        let status = run("sgt-mines").or_else(|_| run("/usr/games/sgt-mines"));
        assert!(status.expect("sgt-mines is not installed").success());
        let theirs = start.elapsed() / boards;
        print!("; Tatham {theirs:.2?}, {:.1} times as long", theirs.div_duration_f64(mean));
    }
    println!();
}

/// Every position between a quarter and three quarters open, in games played by the lowest odds.
fn odds() {
    let mut rng = rng();
    let shape = PRESETS[2].shape;
    let first = Cell(93);
    let mut positions = Vec::new();
    while positions.len() < 20_000 {
        let mut field = Field::new(shape);
        field.lay(Layout::random(shape, first, &mut rng));
        let mut next = vec![first];
        while field.blown().is_empty() && 4 * field.opened() < 3 * shape.safe() {
            next.drain(..).for_each(|cell| _ = field.open(cell));
            let position = Position::of(&field);
            let odds = position.odds().unwrap();
            let lowest = odds.iter().flatten().copied().fold(1.0, f64::min);
            let safest = shape.grid.cells().filter(|cell| odds[cell.index()] == Some(lowest));
            next.extend(safest.take(if lowest == 0.0 { usize::MAX } else { 1 }));
            positions.extend((4 * field.opened() > shape.safe()).then_some(position));
        }
    }
    let all = timings(positions.iter(), |position| _ = black_box(position.odds()));
    println!(
        "exact odds, mid-game Expert: median {:.1?}, p99 {:.1?}",
        all[all.len() / 2],
        all[all.len() * 99 / 100]
    );
}

fn drills() {
    let mut rng = rng();
    for topic in &COURSE {
        let Syllabus::Drilled(skill, _) = topic.syllabus else { continue };
        let all = timings(0..200, |_| _ = black_box(generate(skill, &mut rng).unwrap()));
        println!("a drill for {}: median {:.1?}, slowest {:.1?}", topic.word, all[100], all[199]);
    }
}

/// Of whole Expert games in which safe cells are opened in reading order, so that many are guesses.
fn reviews() {
    let mut rng = rng();
    let setup = Setup::new(&PRESETS[2], false);
    let game = |_| {
        let layout = deal(setup, Cell(0), &mut rng).unwrap();
        let mut round = Round::new(setup);
        let first = Turn::Deal { mines: layout.to_bits(), first: Cell(0) };
        let safe = layout.grid.cells().filter(|&cell| !layout.is_mine(cell)).map(Turn::Open);
        let turns = [first].into_iter().chain(safe).filter(|turn| round.take(turn) == Ok(true));
        turns.map(|turn| (Duration::ZERO, turn)).collect()
    };
    let games: Vec<Vec<_>> = (0..200).map(game).collect();
    let all = timings(games.iter(), |turns| _ = black_box(Findings::of(Round::new(setup), turns)));
    println!("the review of an Expert game: median {:.1?}, slowest {:.1?}", all[100], all[199]);
}

fn autoplay(games: u32) {
    let mut rng = rng();
    let setup = Setup::new(&PRESETS[2], false);
    let mut player = Autoplayer::default();
    let first = setup.shape.grid.nearest(3, 3);
    let start = Instant::now();
    let wins =
        (0..games).filter(|_| player.wins(&deal(setup, first, &mut rng).unwrap(), first)).count();
    let rate = wins as f64 / f64::from(games);
    let speed = f64::from(games) / start.elapsed().as_secs_f64();
    let margin = 1.96 * (rate * (1.0 - rate) / f64::from(games)).sqrt();
    println!(
        "autoplay Expert: {:.2}% (±{:.2}) of {games} games, {speed:.0} a second",
        100.0 * rate,
        100.0 * margin
    );
}
