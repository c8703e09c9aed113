//! The puzzles on one thread, beside other programs in the same run.
//!
//! `cargo bench --bench puzzles [-- word|sudoku|nonogram|freecell|klondike]`
//!
//! It needs Debian's `sgt-puzzles` and `freecell-solver-bin`.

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
    fmt,
    hint::black_box,
    process::Command,
    time::{Duration, Instant},
};

use cabinet::puzzle::Dice;
use games::{
    nonogram,
    solitaire::{
        dealer::{self, Deal},
        solver::{self, Budget, Verdict},
        table::{Draw, Table, Variant},
    },
    sudoku::{self, solver::reasoning::Difficulty},
    word::{
        analysis,
        clues::{Clue, Mode},
        lists::{ANSWERS, GUESSES},
    },
};
use source::*;

const COUNT: u32 = 1000;

/// Sorted.
struct Timings(Vec<Duration>);

impl Timings {
    /// The work is given its number, from 1.
    fn of<T>(mut work: impl FnMut(u32) -> T) -> Self {
        let time = |number: u32| {
            let start = Instant::now();
            black_box(work(number));
            start.elapsed()
        };
        let mut all: Vec<Duration> = (1..=COUNT).map(time).collect();
        all.sort();
        Self(all)
    }

    fn mean(&self) -> Duration {
        self.0.iter().sum::<Duration>() / COUNT
    }

    /// `baseline` is another program's mean.
    fn beside(&self, name: &str, baseline: Duration) -> String {
        let ratio = baseline.as_secs_f64() / self.mean().as_secs_f64();
        format!("  {name}: mean {baseline:.2?}, so ours has {ratio:.2} times its speed")
    }
}

impl fmt::Display for Timings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let p99 = self.0[self.0.len() * 99 / 100];
        write!(
            f,
            "mean {:.2?}, p99 {p99:.2?}, slowest of {COUNT} {:.2?}",
            self.mean(),
            self.0[self.0.len() - 1]
        )
    }
}

/// How long a command takes, and what it prints.
fn run(line: &str) -> (Duration, String) {
    let mut words = line.split(' ');
    let mut command = Command::new(words.next().unwrap());
    command.args(words).env("PATH", format!("{}:/usr/games", std::env::var("PATH").unwrap()));
    let start = Instant::now();
    let output = command.output().unwrap_or_else(|why| panic!("{line}: {why}"));
    assert!(output.status.success(), "{line}: {}", output.status);
    (start.elapsed(), String::from_utf8_lossy(&output.stdout).into())
}

/// For one puzzle, without the time that the program takes to start.
fn tathams_mean(program: &str, parameters: &str, count: u32) -> Duration {
    let time = |count: u32| run(&format!("{program} --generate {count} {parameters}#1")).0;
    let start_up = (0..3).map(|_| run(&format!("{program} --version")).0).min().unwrap();
    time(count).saturating_sub(start_up) / count
}

fn dice() -> Dice {
    Dice::numbered(Some(1))
}

/// Six guesses at random leave more answers than a person's do, and so cost more.
fn word() {
    let mut dice = dice();
    let timings = Timings::of(|_| {
        let answer = ANSWERS[dice.below(ANSWERS.len())];
        let clues: Vec<Clue> =
            (0..6).map(|_| Clue::of(GUESSES[dice.below(GUESSES.len())], answer)).collect();
        analysis::analyse(Mode::Usual, &clues, answer)
    });
    println!("Word, the analysis of six guesses at random: {timings}");
}

fn sudoku() {
    for grade in Difficulty::ALL {
        let mut dice = dice();
        let timings = Timings::of(|_| sudoku::generator::generate(grade, &mut dice).unwrap());
        println!("Sudoku, {}: {timings}", grade.word());
        if grade == Difficulty::Hard {
            println!(
                "{}",
                timings.beside("sgt-solo 3x3da", tathams_mean("sgt-solo", "3x3da", 200))
            );
        }
    }
}

fn nonogram() {
    for side in nonogram::generator::SIDES {
        let mut dice = dice();
        let timings = Timings::of(|_| nonogram::generator::generate(side, &mut dice).unwrap());
        println!("Nonogram, {side}x{side}: {timings}");
        let baseline = tathams_mean("sgt-pattern", &format!("{side}x{side}"), 5 * COUNT);
        println!("{}", timings.beside("sgt-pattern", baseline));
    }
}

fn freecell() {
    let mut moves = 0;
    let timings =
        Timings::of(|number| match solver::solve(&Table::freecell(number), Budget::TOOL) {
            Verdict::Winnable(plan) => moves += plan.len(),
            verdict => panic!("deal {number}: {verdict:?}"),
        });
    println!(
        "FreeCell, deals 1 to {COUNT}, all won in {} moves on average: {timings}",
        moves / COUNT as usize
    );
    // Without a limit, its default takes minutes and 10 GB.
    for options in ["--max-iters 200000", "--load-config looking-glass"] {
        let (time, printed) =
            run(&format!("freecell-solver-range-parallel-solve 1 {COUNT} {COUNT} {options}"));
        let unsolved = printed.matches("Intractable").count() + printed.matches("Unsolved").count();
        println!(
            "{}",
            timings
                .beside(&format!("Freecell Solver {options}, {unsolved} unsolved"), time / COUNT)
        );
    }
    dealing("FreeCell", Variant::FreeCell);
}

fn dealing(name: &str, variant: Variant) {
    let mut dice = dice();
    let timings = Timings::of(|_| dealer::winnable(variant, &mut dice).unwrap());
    let verdict =
        |_| solver::solve(&Deal::random(variant, &mut dice).table().unwrap(), Budget::DEALING);
    let verdicts: Vec<_> = (0..COUNT).map(verdict).collect();
    let share = |wanted| {
        100.0 * verdicts.iter().filter(|&own| *own == wanted).count() as f64 / f64::from(COUNT)
    };
    println!("{name}, a winnable deal: {timings}");
    println!(
        "  discarded: {:.1}% lost, {:.1}% undecided",
        share(Verdict::Unwinnable),
        share(Verdict::Undecided)
    );
}

fn klondike() {
    dealing("Klondike, draw 1", Variant::Klondike(Draw::One));
    dealing("Klondike, draw 3", Variant::Klondike(Draw::Three));
}

fn main() {
    let parts: [(&str, fn()); 5] = [
        ("word", word),
        ("sudoku", sudoku),
        ("nonogram", nonogram),
        ("freecell", freecell),
        ("klondike", klondike),
    ];
    let asked: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, part) in parts {
        if asked.is_empty() || asked.iter().any(|word| word == name) {
            part();
        }
    }
}
