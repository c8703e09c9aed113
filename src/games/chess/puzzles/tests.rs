use std::collections::{BTreeMap, BTreeSet, HashSet};

use cozy_chess::Board;
use jiff::{ToSpan, civil::date};

use super::{
    bank::{self, DAILIES, PRACTICE},
    finder::Find,
    level, opening,
    proof::mating_lines,
    rules::{Attempt, Composition, Problem},
};
use crate::{
    cabinet::{
        Outcome, Status,
        puzzle::{Dice, Puzzle, testing::TestPlayer},
    },
    games::chess::{
        moves::{StoredMove, after, legal_moves, uci},
        typed::read_move,
    },
    testing::stockfish::Stockfish,
};

/// Morphy's mate in two: 1. Ra6.
const MORPHY: &str = "2 d6b8 k1K5/pp6/1P1b4/8/8/8/8/R7 b - - 0 1";

fn bank() -> impl Iterator<Item = &'static str> {
    DAILIES.lines().chain(PRACTICE.lines())
}

fn check(line: &str) {
    let find = Find::read(line).unwrap_or_else(|| panic!("{line}"));
    assert_eq!(find.to_string(), line);
    assert!(find.is_subtle() || !DAILIES.contains(line), "{line}");
    let opening = opening(line).unwrap();
    assert!(opening.moves[0].0.len() < 2048, "{line}");
    let mut player = TestPlayer::new(&level(find.mate_in), &opening);
    assert_eq!(player.follow_hints().len(), usize::from(find.mate_in));
    assert_eq!(player.game.status(), Status::Over(Outcome::Won));
}

#[test]
fn a_sample_of_the_bank_is_proved_and_solved() {
    for line in bank().step_by(50) {
        check(line);
    }
}

#[test]
#[ignore = "takes a minute"]
fn the_whole_bank_is_proved_and_solved() {
    for line in bank() {
        check(line);
    }
}

#[test]
fn no_position_comes_twice_and_no_daily_within_a_year() {
    let position = |line: &str| {
        let [_, step, fen] = line.splitn(3, ' ').collect::<Vec<_>>()[..] else { panic!() };
        let before: Board = fen.parse().unwrap();
        after(&before, read_move(&before, step).unwrap()).hash()
    };
    assert_eq!(bank().map(position).collect::<HashSet<_>>().len(), bank().count());
    let days = date(2027, 1, 1).series(1.day()).take(366);
    let year: Vec<&str> =
        days.map(|day| bank::of_day(day, &mut Dice::new([7; 32])).unwrap()).collect();
    assert_eq!(year.iter().collect::<HashSet<_>>().len(), 366);
    // Every node must deal the same puzzle on a day, whatever its version.
    assert_eq!(year[0], "3 c2g6 r4rk1/pp1q1pp1/n2p4/2pN2BQ/2B5/P6P/1Pb2PP1/R3R1K1 b - - 0 18");
}

/// How many moves each first move mates in, for those that do so within `most`.
///
/// A search of all moves may settle for a longer mate, so each of `claimed` gets one of its own too.
fn mates_by(
    stockfish: &mut Stockfish,
    board: &Board,
    most: u8,
    claimed: &BTreeSet<String>,
) -> BTreeMap<String, u8> {
    let position = format!("fen {board}");
    let mut said = stockfish.go(&position, "depth 10");
    for step in claimed {
        said.extend(stockfish.go(&position, &format!("mate {most} depth 60 searchmoves {step}")));
    }
    let mate = |line: &String| {
        let moves: u8 = line.split_once("score mate ")?.1.split(' ').next()?.parse().ok()?;
        let first = line.split_once(" pv ")?.1.split(' ').next()?;
        (moves <= most).then(|| (first.to_owned(), moves))
    };
    said.iter().filter_map(mate).collect()
}

/// Plays every way to the end, and holds the moves that are accepted at each turn against Stockfish's.
fn compare(stockfish: &mut Stockfish, problem: &Problem) {
    let board = problem.line.board();
    let mut accepted = BTreeSet::new();
    for step in legal_moves(board) {
        let mut next = problem.clone();
        next.act(&Attempt::Play(StoredMove::of(step))).unwrap();
        if next.tries == 1 {
            accepted.insert(uci(board, step));
        }
        match next.outcome() {
            None if next.tries == 1 => compare(stockfish, &next),
            outcome => assert_eq!(outcome == Some(Outcome::Won), next.tries == 1),
        }
    }
    let mates = mates_by(stockfish, board, problem.moves_left() as u8, &accepted);
    if problem.moves() == 0 {
        assert_eq!(mates.values().collect::<Vec<_>>(), [&problem.mate_in], "{board}");
    }
    assert_eq!(accepted, mates.into_keys().collect(), "{board}");
}

#[test]
#[ignore = "needs Stockfish"]
fn stockfish_agrees_on_every_mating_move_of_200_puzzles() {
    let mut stockfish = Stockfish::start();
    // A line for every move, since it prunes quiet mates from a short list.
    stockfish.send("setoption name MultiPV value 256");
    let lines: Vec<&str> = DAILIES.lines().take(100).chain(PRACTICE.lines().take(100)).collect();
    assert_eq!(lines.len(), 200);
    for line in lines {
        let composition = Composition::of(&Find::read(line).unwrap());
        compare(&mut stockfish, &Problem::dealt(&composition).unwrap());
    }
}

fn player(line: &str) -> TestPlayer {
    TestPlayer::new(&level(2), &opening(line).unwrap())
}

#[test]
fn a_wrong_move_costs_one_try_and_the_sixth_loses() {
    let mut player = player(MORPHY);
    assert_eq!(player.note(), "Your move. White mates in 2.");
    assert_eq!(player.say("ra2").unwrap(), "Not Ra2. White mates in 2. This is try 2 of 6.");
    assert_eq!(player.say("ra2").unwrap_err(), "You have tried Ra2 already.");
    assert!(player.say("rb2").is_err());
    player.keys("ra3\nra4\nra5\nrb1\n");
    assert_eq!(player.state()["tries"], 6);
    assert!(player.say("rc1").unwrap().starts_with("The mate was 2. Ra6"));
    assert_eq!(player.game.status(), Status::Over(Outcome::Lost));
}

#[test]
fn every_mating_continuation_is_accepted() {
    let ways = |line: &str| mating_lines(&Find::read(line).unwrap().board(), 2);
    let line = bank().find(|line| line.starts_with('2') && ways(line).len() > 1).unwrap();
    for way in ways(line) {
        let mut player = player(line);
        assert!(player.say(&way[0].to_string()).unwrap().contains("Right."));
        assert!(player.say(&way[2].to_string()).unwrap().contains("Solved"));
        assert_eq!(player.state()["tries"], 1);
    }
}
