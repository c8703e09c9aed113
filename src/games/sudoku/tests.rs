use std::collections::BTreeSet;

use proptest::prelude::*;

use super::{
    grid::{Candidate, Digit, Grid},
    places::{Cell, Cells},
    solver::{
        reasoning,
        search::{self, BUDGET, Solutions},
    },
    *,
};
use crate::{
    cabinet::{
        Outcome, Status,
        puzzle::{Puzzle, testing::TestPlayer},
    },
    testing::seeded,
};

fn made(grade: Difficulty, seed: u64) -> Generated {
    generator::generate(grade, &mut Dice::numbered(Some(seed))).unwrap()
}

fn sit(grade: Difficulty) -> TestPlayer {
    TestPlayer::new(&level(grade), &opening(made(grade, 1), &mut Dice::numbered(Some(1))))
}

/// With only a 5 in the top left corner.
fn sit_at_bare_grid() -> TestPlayer {
    let five = Candidate { cell: Cell::at(0, 0), digit: Digit::ALL[4] };
    TestPlayer::new(&level(Difficulty::Easy), &puzzle::opening::<Sheet>(vec![five], []))
}

fn grid(text: &str) -> Grid {
    file::read(text).unwrap()[0]
}

#[test]
fn a_puzzle_has_one_solution_and_needs_its_grade_and_no_more() {
    for (rank, grade) in Difficulty::ALL.into_iter().enumerate() {
        for seed in 0..8 {
            let Generated { puzzle, solution } = made(grade, seed);
            assert_eq!(search::solve(&puzzle, BUDGET), Solutions::One(solution));
            assert!(solution.filled() == Cells::ALL && solution.conflicts().is_empty());
            assert_eq!(reasoning::grade(&puzzle, Difficulty::Master), Some(grade));
            assert!(
                Difficulty::ALL[..rank]
                    .iter()
                    .all(|&less| reasoning::grade(&puzzle, less).is_none())
            );
            assert!(puzzle.filled().iter().all(|cell| puzzle.filled().has(cell.opposite())));
        }
    }
}

#[test]
fn every_hint_is_sound_and_hints_alone_finish_whatever_was_written_before() {
    let mut techniques = BTreeSet::new();
    for (grade, seed) in
        Difficulty::ALL.into_iter().flat_map(|grade| (0..30).map(move |seed| (grade, seed)))
    {
        let Generated { puzzle, solution } = made(grade, seed);
        let mut sheet = Sheet::new(puzzle);
        let mut dice = Dice::numbered(Some(seed));
        let mut candidates: Vec<Candidate> = sheet.candidates().iter().collect();
        dice.shuffle(&mut candidates);
        if seed % 3 == 0 {
            sheet.write(&Writing::Strike(candidates[2..8].into())).unwrap();
            sheet.write(&Writing::Put(candidates[0])).unwrap();
            sheet.write(&Writing::Put(candidates[1])).unwrap();
        }
        while sheet.outcome().is_none() {
            let advice = hints::advise(&sheet);
            let words = advice.words();
            match advice.plan.first().unwrap_or_else(|| panic!("{puzzle}: {words}")) {
                Writing::Put(right) | Writing::Note(right) => {
                    assert!(solution.has(*right), "{words}")
                }
                Writing::Strike(wrong) => {
                    assert!(wrong.iter().all(|&own| !solution.has(own)), "{words}")
                }
                Writing::Erase(cell) => {
                    assert_ne!(sheet.digits.digit_at(*cell), solution.digit_at(*cell))
                }
                Writing::NoteAll => panic!("{words}"),
            }
            assert!(advice.pages.last().unwrap().focus().is_some(), "{words}");
            techniques.insert(words.split([':', '.']).next().unwrap().to_owned());
            sheet.write(&advice.plan[0]).unwrap();
        }
    }
    insta::assert_debug_snapshot!(techniques);
}

#[test]
fn each_technique_is_explained() {
    let mut seen = BTreeSet::new();
    let hints = Difficulty::ALL.into_iter().flat_map(|grade| sit(grade).follow_hints());
    let firsts: Vec<String> =
        hints.filter(|hint| seen.insert(hint.split(':').next().unwrap().to_owned())).collect();
    insta::assert_snapshot!(firsts.join("\n"));
}

#[test]
fn a_search_tells_none_from_several_and_says_when_its_budget_runs_out() {
    let Generated { puzzle, solution } = made(Difficulty::Master, 1);
    let wrong = Sheet::new(puzzle).candidates().without(&solution).iter().next().unwrap();
    assert_eq!(search::solve(&puzzle.iter().chain([wrong]).collect(), BUDGET), Solutions::None);
    assert_eq!(search::solve(&grid(&format!("11{}", ".".repeat(79))), BUDGET), Solutions::None);
    assert_eq!(search::solve(&Grid::default(), BUDGET), Solutions::Several);
    assert_eq!(search::solve(&puzzle, 1), Solutions::Undecided);
}

#[test]
fn notes_follow_the_digits_and_return_with_an_undo() {
    let mut player = sit_at_bare_grid();
    for line in ["note 2 2 7", "note r2c2 3", "note 2 9 7"] {
        player.say(line).unwrap();
    }
    player.say("2 9 7").unwrap();
    assert_eq!(player.say("cell 2 2").unwrap(), "r2c2 is empty. Notes: 3.");
    player.say("undo").unwrap();
    assert_eq!(player.say("cell 2 2").unwrap(), "r2c2 is empty. Notes: 3 and 7.");
    player.say("strike 2 2 1 2 2 2").unwrap();
    assert_eq!(player.say("candidates 2 2").unwrap(), "Candidates of r2c2: 3, 4, 6, 7, 8 and 9.");
    assert_eq!(player.say("1 1 0").unwrap_err(), "The digit in r1c1 is given, and stays.");
    assert_eq!(player.say("1 1 5").unwrap_err(), "The digit in r1c1 is given, and stays.");
    assert_eq!(
        player.say("1 9 5").unwrap(),
        "r1c9 is 5.\n79 cells to fill. In conflict: r1c1 and r1c9."
    );
    assert_eq!(player.state()["cells"], format!("5.......5{}", ".".repeat(72)));
}

#[test]
fn with_automatic_candidates_a_note_strikes_one_out_and_puts_it_back() {
    let mut player = sit_at_bare_grid();
    player.settings.set(view::AUTOMATIC, "on");
    player.keys("ln2");
    player.screen();
    assert_eq!(player.note(), "Notes: 1, 3, 4, 6, 7, 8 and 9.");
    player.keys("n@");
    player.screen();
    assert_eq!(player.note(), "Notes: 1, 2, 3, 4, 6, 7, 8 and 9.");
}

#[test]
fn a_phone_solves_a_puzzle_by_touch() {
    let mut player = sit(Difficulty::Easy);
    let Generated { puzzle, solution } = made(Difficulty::Easy, 1);
    insta::assert_snapshot!(player.screen());
    for Candidate { cell, digit } in solution.without(&puzzle).iter() {
        let offset = |index: usize, length: usize| (1 + index * length + index / 3) as u16;
        player.tap((offset(cell.column(), 3), offset(cell.row(), 1)).into());
        player.tap((35, offset(digit.index(), 1)).into());
    }
    assert_eq!(player.game.status(), Status::Over(Outcome::Won));
}

#[test]
fn a_file_is_read_as_people_save_it() {
    let Generated { puzzle, solution } = made(Difficulty::Easy, 1);
    let line = puzzle.to_string();
    let rows: Vec<&str> = (0..9).map(|row| &line[9 * row..][..9]).collect();
    let each_row =
        |write: &dyn Fn(&str) -> String| rows.iter().map(|row| write(row)).collect::<String>();
    let joined = |row: &str, by: &str| row.chars().map(String::from).collect::<Vec<_>>().join(by);
    for text in [
        line.replace('.', "0"),
        line.replace('.', "-"),
        format!("quiz,solution\r\n\"{line}\",{solution}\r\n"),
        format!(
            "# from a friend\n{{\"grade\":\"easy\",\"puzzle\":\"{line}\",\"solution\":\"{solution}\"}}"
        ),
        format!("Grid 01\r{}", rows.join("\r")),
        joined(&line, ", "),
        format!("```\n{}```", each_row(&|row| joined(&row.replace('.', "0"), ".0,") + ".0\n")),
        each_row(&|row| {
            format!("+---+---+---+\n| {} | {} | {} |\n", &row[..3], &row[3..6], &row[6..])
        }),
        each_row(&|row| joined(row, ",").replace('.', "") + "\n"),
        format!("Mine,,,,,,,,\n,,,,,,,,\n{},,,,,,,,\n", each_row(&|row| joined(row, ",") + "\n")),
        each_row(&|row| joined(row, "\t").replace('.', "") + "\n"),
    ] {
        assert_eq!(file::read(&text).unwrap(), [puzzle], "{text}");
    }
    for (text, cause) in [
        (format!("{line}\n{}", &line[1..]), "line 2: 80 cells; a row has 9, and a puzzle 81"),
        (
            format!("\n{}\n{line}", rows[0]),
            "line 2: the grid that starts here has only 1 of 9 rows",
        ),
        (format!("z{}", &line[1..]), "line 1: 'z' is no cell"),
        ("n/a,1,,,,,,,".into(), "line 1: 'n' is no cell"),
        ("# nothing".into(), "there is no puzzle"),
    ] {
        let error = format!("{:#}", file::read(&text).unwrap_err());
        assert!(error.starts_with(cause), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_digits_are_solved_or_refused_without_a_panic(text in "[1-9.]{0,12}\\.{69}[1-9.]{0,12}") {
        for puzzle in file::read(&text).unwrap_or_default() {
            prop_assert!(matches!(search::solve(&puzzle, BUDGET), Solutions::None | Solutions::Several));
        }
    }
}
