use super::*;
use crate::{
    cabinet::Outcome,
    games::blocks::rules::{Mode, testing::Bench},
};

/// At its own pace, and with the pieces falling, for as long as the game goes on and has fewer lines.
fn play(bench: &mut Bench, strength: Strength, lines: u32) {
    while !bench.run.status.is_over() && bench.run.tally.lines < lines {
        bench.wait_until(BlocksBot.moves_at(&bench.run, strength).unwrap_or_default());
        if let Some(step) = BlocksBot.choose(&bench.run, strength, &mut bench.rng) {
            bench.play(step);
        }
    }
}

#[test]
fn at_its_best_it_clears_ten_thousand_lines_at_level_one() {
    let mut bench = Bench::new(Mode::Battle, 21);
    let mut lines = 0;
    while lines < 10_000 {
        play(&mut bench, Strength::ALL[5], 1);
        assert_eq!((bench.run.status, bench.run.tally.level()), (Status::Playing, 1), "{lines}");
        lines += std::mem::take(&mut bench.run.tally.lines);
    }
    assert!(bench.run.tally.fours > 2000);
}

#[test]
fn it_sprints_at_six_human_paces() {
    for (strength, pace) in Strength::ALL.into_iter().zip([0.5, 0.75, 1.15, 1.65, 2.3, 3.0]) {
        let mut speeds = 0.0;
        for seed in 0..4 {
            let mut bench = Bench::new(Mode::Sprint, seed);
            play(&mut bench, strength, u32::MAX);
            assert_eq!(bench.run.status, Status::Over(Outcome::Won));
            speeds += bench.run.tally.pieces_a_second();
        }
        assert!((speeds / 4.0 / pace - 1.0).abs() < 0.05, "{strength:?}: {}", speeds / 4.0);
    }
}

#[test]
fn it_digs_and_runs_a_marathon() {
    for (seed, mode) in (0..).zip([Mode::Dig, Mode::Dig, Mode::Marathon]) {
        let mut bench = Bench::new(mode, seed);
        play(&mut bench, Strength::ALL[5], u32::MAX);
        assert_eq!(bench.run.status, Status::Over(Outcome::Won));
    }
}
