//! What a release has stored or dealt, and every later one must keep.

use std::time::Duration;

use rand::{SeedableRng, rngs::ChaCha8Rng};

use super::{
    levels,
    rules::{Mode, Step},
};
use crate::cabinet::{Due, Entry, Move, Seat};

/// Each line of the fixture is a mode, a game's figures, and its moves as `milliseconds:hex`. It is
/// never made again.
#[test]
fn the_games_that_were_stored_still_replay_to_their_figures() {
    let modes = [Mode::Sprint, Mode::Marathon, Mode::Ultra, Mode::Dig, Mode::Battle];
    let lines: Vec<&str> = include_str!("../../../tests/blocks-games.txt").lines().collect();
    assert_eq!(lines.len(), modes.len());
    for (mode, line) in modes.into_iter().zip(lines) {
        let mut words = line.split(' ');
        assert_eq!(words.next().unwrap(), format!("{mode:?}"));
        let stored: serde_json::Value = words.next().unwrap().parse().unwrap();
        let mut game = (levels::of(mode).start)();
        for (millis, hex) in words.map(|word| word.split_once(':').unwrap()) {
            let byte = |at: usize| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
            let what = Move((0..hex.len()).step_by(2).map(byte).collect());
            game.redo(&Entry::unsigned(Duration::from_millis(millis.parse().unwrap()), what))
                .unwrap();
        }
        let summary = game.summary(Seat::First, Duration::ZERO);
        assert_eq!(stored["outcome"], summary.outcome.name(), "{mode:?}");
        assert_eq!(stored["score"], serde_json::json!(summary.score), "{mode:?}");
        for (name, figure) in stored["figures"].as_object().unwrap() {
            assert!(
                (summary.figures[name] - figure.as_f64().unwrap()).abs() < 1e-9,
                "{mode:?} {name}"
            );
        }
    }
}

#[test]
fn a_seed_gives_the_same_garbage_and_pieces_in_every_version() {
    let mut rng = ChaCha8Rng::from_seed([7; 32]);
    let mut game = (levels::of(Mode::Dig).start)();
    let mut dealt = String::new();
    while let Some(Due::Chance(what)) = game.due(&mut rng) {
        dealt += &match what.read().unwrap() {
            Step::Bury(hole) => hole.to_string(),
            Step::Deal(shape) => format!("{shape:?}"),
            step => panic!("{step:?}"),
        };
        game.redo(&Entry::unsigned(Duration::ZERO, what)).unwrap();
    }
    assert_eq!(dealt, "5830820959TZSOLJ");
}
