use std::collections::HashMap;

use jiff::civil::date;
use proptest::prelude::*;

use super::{
    clues::Clue,
    letters::signs,
    lists::GUESSES,
    solver::{answers_left, best_among, best_guess},
    *,
};
use crate::{
    cabinet::{Outcome, Status, puzzle::testing::TestPlayer},
    term::Key,
    ui::Input,
};

fn word(text: &str) -> Letters {
    Letters::of(text.as_bytes()).unwrap()
}

fn sit(answer: &str, mode: Mode) -> TestPlayer {
    TestPlayer::new(
        &level(mode),
        &puzzle::opening::<Riddle>(Secret { answer: word(answer), mode }, []),
    )
}

/// The rule said another way: a misplaced letter is marked if it is among the first so many of its
/// kind as the answer has misplaced.
fn marks_by_counting(guess: &str, answer: &str) -> String {
    let pairs: Vec<(char, char)> = guess.chars().zip(answer.chars()).collect();
    let sign = |(place, &(guessed, wanted)): (usize, &(char, char))| {
        let so_far = pairs[..=place].iter().filter(|(own, other)| *own == guessed && own != other);
        let in_answer = pairs.iter().filter(|(own, other)| *other == guessed && own != other);
        match (guessed == wanted, so_far.count() <= in_answer.count()) {
            (true, _) => '=',
            (false, true) => '~',
            (false, false) => '-',
        }
    };
    pairs.iter().enumerate().map(sign).collect()
}

proptest! {
    #![proptest_config(crate::testing::seeded(4000))]

    #[test]
    fn the_marks_agree_with_a_second_statement_of_the_rule(guess in "[abcz]{5}", answer in "[abcz]{5}") {
        prop_assert_eq!(signs(word(&guess).marks(word(&answer))), marks_by_counting(&guess, &answer));
    }
}

#[test]
fn a_letter_is_marked_only_as_often_as_the_answer_has_it() {
    for (guess, answer, marks) in
        [("speed", "abide", "--~-~"), ("geese", "these", "--==="), ("allay", "local", "-~~=-")]
    {
        assert_eq!(signs(word(guess).marks(word(answer))), marks);
    }
}

#[test]
fn the_lists_are_whole_and_screened() {
    assert!(GUESSES.len() > 11_000 && GUESSES.is_sorted_by(|a, b| a < b));
    assert!(ANSWERS.len() > 1900 && ANSWERS.iter().all(|&answer| lists::is_word(answer)));
    for left_out in ["whore", "cakes", "baked", "tries", "boxes"] {
        assert!(lists::is_word(word(left_out)) && !ANSWERS.contains(&word(left_out)), "{left_out}");
    }
}

#[test]
fn no_daily_answer_returns_within_three_years() {
    let mut last_seen = HashMap::new();
    let days = std::iter::successors(Some(date(2030, 1, 1)), |day| day.tomorrow().ok());
    for (number, day) in days.take(2600).enumerate() {
        let answer = lists::answer_of_day(&mut Dice::new([3; 32]), day);
        assert!(last_seen.insert(answer, number).is_none_or(|last| number - last > 3 * 366));
    }
    assert!(last_seen.len() < 2600);
}

#[test]
fn a_secret_and_a_day_always_give_the_same_answer() {
    let answer =
        |secret| lists::answer_of_day(&mut Dice::new([secret; 32]), date(2031, 1, 31)).lowercase();
    assert_eq!([answer(1), answer(2)], ["tract", "eerie"]);
}

#[test]
fn the_solvers_first_guess_is_the_best_of_the_answers() {
    assert_eq!(
        best_guess(Mode::Usual, &[], &ANSWERS),
        best_among(ANSWERS.iter().copied(), &ANSWERS)
    );
}

/// How many guesses the solver needs for the hardest answer that these clues leave.
fn deepest(clues: &[Clue]) -> usize {
    let answers = answers_left(clues);
    let guess = best_guess(Mode::Usual, clues, &answers).unwrap().guess;
    let mut next: Vec<Clue> = answers.iter().map(|&answer| Clue::of(guess, answer)).collect();
    next.sort_by_key(|clue| clue.marks);
    next.dedup();
    let depth = |clue: Clue| {
        if clue.is_solved() { clues.len() + 1 } else { deepest(&[clues, &[clue]].concat()) }
    };
    next.into_iter().map(depth).max().unwrap()
}

#[test]
fn the_solver_finds_every_answer_within_six_guesses() {
    assert_eq!(deepest(&[]), TRIES);
}

#[test]
fn what_is_no_guess_costs_nothing_and_says_why() {
    let mut player = sit("abide", Mode::Usual);
    assert_eq!(player.say("qqqqq").unwrap_err(), "QQQQQ is not in the list. That cost no guess.");
    assert_eq!(player.say("cat").unwrap_err(), "A guess has five letters, from A to Z.");
    assert!(player.say("Speed").unwrap().starts_with("1: SPEED --~-~ S no, P no, E elsewhere"));
    player.keys("abcdef\n");
    assert_eq!(player.note(), "ABCDE is not in the list. That cost no guess.");
    let expected =
        serde_json::json!({ "guesses": [{ "word": "speed", "marks": "--~-~" }], "answer": null });
    assert_eq!(player.state(), expected);
}

#[test]
fn a_strict_guess_has_to_use_what_was_found() {
    let mut player = sit("geese", Mode::Strict);
    player.say("elder").unwrap();
    assert_eq!(player.say("about").unwrap_err(), "The guess has to contain E 2 times.");
    player.say("tease").unwrap();
    assert_eq!(player.say("these").unwrap_err(), "The second letter has to be E.");
}

#[test]
fn the_answer_is_shown_after_the_sixth_guess_and_not_before() {
    let mut player = sit("abide", Mode::Usual);
    for guess in ["mummy", "fuzzy", "chuck", "poppy", "truth", "known"] {
        let shown =
            format!("{} {} {}", player.screen(), player.state(), player.say("letters").unwrap());
        assert!(!shown.to_lowercase().contains("abide"));
        assert!(player.say("review").is_err());
        player.keys(&format!("{guess}\n"));
    }
    assert_eq!(player.game.status(), Status::Over(Outcome::Lost));
    assert_eq!(player.state()["answer"], "abide");
    assert!(player.screen().contains("It was ABIDE"));
}

#[test]
fn a_phone_plays_by_touch_and_ends_with_the_analysis() {
    let mut player = sit("abide", Mode::Usual);
    for key in ["S", "P", "E", "E", "X", "del", "D", "enter"] {
        player.tap_on(key);
    }
    insta::assert_snapshot!(player.screen());
    player.input(Input::Paste("ABIDE\n".into()));
    player.input(Input::Key(Key::Enter));
    insta::assert_snapshot!(player.screen());
}

#[test]
fn a_hint_says_what_is_known_and_why_its_guess_helps() {
    let mut player = sit("match", Mode::Usual);
    player.say("catch").unwrap();
    insta::assert_snapshot!(player.say("hint").unwrap());
}
