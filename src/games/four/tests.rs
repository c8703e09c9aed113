use std::time::Duration;

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use serde_json::json;

use super::{
    bits::COLUMNS,
    bot::RackBot,
    notation::RackNotation,
    review::RackReview,
    rules::{Rack, RackMove},
    score::ScoreRange,
    solver::{Precision, Prover},
};
use crate::{
    cabinet::{Bot, Move, Notation, Outcome, Reading, Rules, Seat, Status, Strength, Viewer},
    support::interrupt,
};

const DRAWN: &str = "121212212121343434434343565656656565777777";

fn rack(digits: &str) -> Rack {
    Rack::from_digits(digits).unwrap()
}

fn seeded(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// A game of random moves that nobody has won.
fn random_rack(discs: usize, rng: &mut ChaCha8Rng) -> Rack {
    let mut rack = Rack::default();
    while rack.discs().len() < discs {
        let _full = rack.play(rng.random_range(0..COLUMNS));
        if rack.status().is_over() {
            rack = Rack::default();
        }
    }
    rack
}

/// Counted from 1.
fn bots_column(digits: &str, strength: Strength, seed: u64) -> usize {
    RackBot.choose(&rack(digits), strength, &mut seeded(seed)).unwrap().column() + 1
}

fn answer(rack: &Rack, words: &[&str]) -> String {
    match RackNotation.read(rack, Viewer::Seat(Seat::First), words) {
        Ok(Reading::Answer(text)) => text,
        Ok(Reading::SlowAnswer(work)) => work(),
        Ok(_) => "a move".into(),
        Err(why) => why.to_string(),
    }
}

#[test]
fn four_win_along_every_slope_and_a_full_board_draws() {
    for digits in ["1212121", "1122334", "12233434464", "76655454424"] {
        assert_eq!(rack(digits).status(), Status::Over(Outcome::Won), "{digits}");
        assert_eq!(rack(digits).winning_lines().len(), 1, "{digits}");
        assert_eq!(rack(&digits[..digits.len() - 1]).status(), Status::Playing, "{digits}");
    }
    let lost = rack("71212121");
    assert_eq!(lost.summary(Seat::First, Duration::ZERO).outcome, Outcome::Lost);
    assert_eq!(lost.summary(Seat::Second, Duration::ZERO).outcome, Outcome::Won);
    assert_eq!(rack(DRAWN).status(), Status::Over(Outcome::Drawn));
}

#[test]
fn the_bits_and_a_walk_over_the_discs_agree_on_what_is_a_line() {
    let mut rng = seeded(1);
    for _ in 0..300 {
        let mut rack = Rack::default();
        while !rack.status().is_over() {
            let _full = rack.play(rng.random_range(0..COLUMNS));
            assert_eq!(rack.bits().is_won(), !rack.winning_lines().is_empty(), "{}", rack.digits());
        }
    }
}

#[test]
fn a_refused_move_changes_nothing() {
    for (digits, column) in [("111111", 0), ("", 7), ("", 255), ("1212121", 3)] {
        let mut refusing = rack(digits);
        assert!(refusing.play(column).is_err());
        assert_eq!(refusing, rack(digits));
    }
}

#[test]
fn a_stored_move_keeps_its_bytes() {
    assert_eq!(Move::of(&RackMove::into_column(6)), Move(vec![0, 6].into()));
}

#[test]
fn the_solver_agrees_with_an_independent_one() {
    let mut other = connect_four_ai::Solver::new();
    let mut rng = seeded(2);
    for discs in (0..=8).chain(18..=36).cycle().take(280) {
        let rack = random_rack(discs, &mut rng);
        let position = connect_four_ai::Position::from_moves(&rack.digits()).unwrap();
        let score = Prover::new(u64::MAX).solve(rack.bits());
        assert_eq!(score, Some(other.solve(&position)), "{}", rack.digits());
    }
}

#[test]
fn a_search_ends_with_its_budget_or_when_it_is_told_to() {
    let hard = rack("177126623").bits();
    let mut frugal = Prover::new(500);
    let range = frugal.narrow(hard, ScoreRange::UNKNOWN, Precision::Exact, u64::MAX);
    assert!(range.least < range.most);
    assert_eq!(frugal.spent, 500);

    let mut stopped = Prover::new(u64::MAX);
    assert_eq!(interrupt::checked_by(|| true, || stopped.solve(hard)), None);
    assert!(stopped.spent < 10_000);
}

#[test]
fn every_strength_takes_a_win_and_has_no_move_after_the_end() {
    for strength in Strength::ALL {
        for seed in 0..3 {
            assert_eq!(bots_column("121212", strength, seed), 1);
            assert_eq!(bots_column("1223343446", strength, seed), 4);
            assert_eq!(bots_column(&DRAWN[..41], strength, seed), 7);
        }
        assert_eq!(RackBot.choose(&rack(DRAWN), strength, &mut seeded(0)), None);
    }
}

#[test]
fn a_novice_overlooks_a_diagonal_more_often_than_a_column() {
    let blocks = |digits, strength, column| {
        (0..100).filter(|&seed| bots_column(digits, strength, seed) == column).count()
    };
    let upright = blocks("12121", Strength::ALL[0], 1);
    // X has three on the diagonal that rises to the left, and can finish it in column 1.
    let diagonal = blocks("43322121671", Strength::ALL[0], 1);
    assert!(upright >= 75, "{upright}");
    assert!((20..=60).contains(&diagonal), "{diagonal}");
    assert!(blocks("43322121671", Strength::ALL[3], 1) >= 90);
}

#[test]
fn each_strength_beats_the_one_below_on_the_whole() {
    let mut rng = seeded(3);
    // The master's games are too slow for a test; it is held to perfect play instead.
    for (pair, games) in Strength::ALL.windows(2).zip([60, 60, 40, 20]) {
        let mut lead = 0;
        for seat in Seat::BOTH.into_iter().cycle().take(games) {
            let mut rack = Rack::default();
            while let Some(step) =
                RackBot.choose(&rack, pair[usize::from(rack.turn() == seat)], &mut rng)
            {
                rack.play(step.column()).unwrap();
            }
            match rack.status().outcome().for_seat(seat) {
                Outcome::Won => lead += 1,
                Outcome::Lost => lead -= 1,
                _ => {}
            }
        }
        assert!(lead > 0, "{} leads by {lead}", pair[1].title());
    }
}

#[test]
fn the_master_gives_nothing_away_in_the_opening_or_the_ending() {
    let mut rng = seeded(4);
    let score = |rack: &Rack| Prover::new(u64::MAX).solve(rack.bits()).unwrap();
    for discs in (0..=7).chain(22..=33) {
        let mut rack = random_rack(discs, &mut rng);
        let before = score(&rack);
        let step = RackBot.choose(&rack, Strength::ALL[5], &mut rng).unwrap();
        rack.play(step.column()).unwrap();
        assert_eq!(-score(&rack).signum(), before.signum(), "{}", rack.digits());
    }
}

#[test]
fn the_review_marks_the_move_that_lost() {
    // X throws a won game away with the first disc, but O fails to block the column.
    let review = RackReview::of(&rack("1212121"), 100_000);
    assert!(review.moves[0].is_mistake());
    assert_eq!(review.losing_move(), Some(5));
    assert_eq!(review.verdict(), "Move 6 lost the game for O.");
    assert!(
        review
            .comment(5)
            .unwrap()
            .starts_with("The losing move for O: column 2 loses in 1; column 1")
    );
    assert_eq!(review.comment(6).unwrap(), "Best for X: column 1 makes four.");
    assert_eq!(review.comment(7), None);
}

#[test]
fn no_move_is_blamed_for_a_loss_to_perfect_play() {
    let review = RackReview::of(&rack("444443"), 0);
    assert_eq!(review.losing_move(), None);
    assert_eq!(review.verdict(), "On the board, X still had a forced win.");
    let played_out = RackReview::of(&rack("4141414"), 100_000);
    assert!(played_out.verdict().starts_with("X had a forced win"), "{}", played_out.verdict());
}

#[test]
fn a_review_without_a_budget_claims_only_what_is_so() {
    let game = random_rack(30, &mut seeded(5));
    let review = RackReview::of(&game, 0);
    for (index, reviewed) in review.moves.iter().enumerate().skip(20) {
        let score = -Prover::new(u64::MAX).solve(game.rewound(index + 1).bits()).unwrap();
        assert!((reviewed.score().least..=reviewed.score().most).contains(&score));
    }
}

#[test]
fn questions_are_answered_in_words() {
    let game = rack("4453");
    assert_eq!(answer(&game, &["row", "6"]), "Row 6: empty empty O X X empty empty");
    assert_eq!(answer(&game, &["row", "1"]), "Row 1: all empty");
    assert_eq!(answer(&game, &["column", "4"]), "Column 4, from the bottom: X O, then 4 empty");
    assert_eq!(answer(&game, &["moves"]), "Columns played: 4 4 5 3");
    assert_eq!(answer(&game, &["8"]), "A column is a number from 1 to 7.");
    assert_eq!(answer(&game, &["row", "7"]), "A row is a number from 1 to 6.");
    assert!(answer(&rack("1212121"), &["review"]).ends_with("\nMove 6 lost the game for O."));
    assert_eq!(RackNotation.state(&game, Viewer::Watcher), json!({ "moves": "4453" }));
}

#[test]
fn a_change_says_who_moved_where_and_names_the_line() {
    let change =
        |before, after| RackNotation.change(&rack(before), &rack(after), Viewer::default());
    assert_eq!(change("", "4"), "You dropped a disc in column 4, row 6.");
    assert_eq!(change("44444", "444444"), "O dropped a disc in column 4, row 1, and filled it.");
    assert_eq!(
        change("112233", "1122334"),
        "You dropped a disc in column 4, row 6. \
         X has four in a row, from column 1, row 6 to column 4, row 6."
    );
}
