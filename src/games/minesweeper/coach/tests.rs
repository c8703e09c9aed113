use std::time::Duration;

use proptest::prelude::*;
use rand::{SeedableRng, rngs::ChaCha8Rng};

use super::*;
use crate::{
    cabinet::{Annotation, Meaning, Notation, Reading, Viewer},
    games::minesweeper::{
        notation::MinesweeperNotation,
        rules::{Cell, Layout, PRESETS, Preset, Round, Setup, Shape, Turn},
        solver::{Judgement, Position},
        testing::{self, positions},
    },
};

/// A line of a narrow window, less the number of the step.
const LONGEST_WORDS: usize = 73;

fn bare(position: Position) -> Sight {
    Sight { position, flags: Vec::new(), blown: Vec::new(), knows_count: true }
}

/// Digits are open, and `#` is a flag.
fn sight(rows: &str, mines: u16) -> Sight {
    let signs: Vec<char> = rows.chars().filter(|&sign| sign != '\n').collect();
    let height = rows.lines().count();
    let shape = Shape::new((signs.len() / height) as u32, height as u32, mines.into()).unwrap();
    let numbers = signs.iter().map(|sign| sign.to_digit(9).map(|number| number as u8)).collect();
    let flags = shape.grid.cells().filter(|cell| signs[cell.index()] == '#').collect();
    Sight { flags, ..bare(Position { shape, numbers }) }
}

fn words(pages: &[Annotation]) -> Vec<&str> {
    pages.iter().map(|page| page.words.as_str()).collect()
}

/// Whether the step follows from its own numbers and the cells that are marked on its page.
fn follows(sight: &Sight, step: &Deduction, page: &Annotation) -> bool {
    let grid = sight.grid();
    let is_in_doubt = |cell: &Cell| step.cells.contains(cell) || page.meaning_at(cell.0).is_none();
    let is_covered = |cell: &Cell| sight.position.number(*cell).is_none();
    let marked = |meaning| -> Vec<Cell> {
        let is_marked =
            |cell: &Cell| page.meaning_at(cell.0) == Some(meaning) && !is_in_doubt(cell);
        grid.cells().filter(is_marked).collect()
    };
    let mut part = Position { numbers: vec![None; grid.area()], ..sight.position.clone() };
    for number in step.numbers() {
        part.numbers[number.index()] = sight.position.number(number);
    }
    let safe =
        [marked(Meaning::Good), grid.cells().filter(|cell| !is_covered(cell)).collect()].concat();
    let judged = part.judge_locally(&marked(Meaning::Bad), &safe).unwrap();
    step.cells.iter().all(|cell| judged[cell.index()] == step.verdict)
}

proptest! {
    #![proptest_config(crate::testing::seeded(600))]

    #[test]
    fn every_certain_cell_has_a_proof_whose_steps_rest_only_on_what_is_marked(position in positions()) {
        let sight = bare(position);
        let odds = sight.odds().unwrap();
        for cell in sight.grid().cells().filter(|cell| odds[cell.index()].is_some()) {
            let proof = Proof::find(&sight, Wanted::This(cell)).unwrap();
            let expected = match odds[cell.index()] {
                Some(0.0) => Some(Judgement::Safe),
                Some(1.0) => Some(Judgement::Mine),
                _ => None,
            };
            prop_assert_eq!(proof.as_ref().map(|proof| proof.last.verdict), expected);
            let Some(proof) = proof else { continue };
            let steps = proof.earlier.iter().chain([&proof.last]);
            for (step, page) in steps.rev().zip(proof.pages().iter().rev()).take(7) {
                prop_assert!(page.words.len() <= LONGEST_WORDS, "{}", page.words);
                prop_assert!(step.pattern() == Pattern::MineCount || follows(&sight, step, page), "{step:?}");
            }
        }
    }
}

#[test]
fn each_pattern_is_known_by_its_name() {
    let cases = [
        ("...\n11.", 2, "1-1"),
        (".....\n.121.", 3, "1-2-1"),
        ("......\n.1221.", 4, "1-2-2-1"),
        (".......\n1212221", 4, "1-2-1"),
        (".....\n12321\n01#10", 3, "2-3-2 as 1-2-1"),
    ];
    for (rows, mines, name) in cases {
        let sight = sight(rows, mines);
        let found = Reasoner::new(&sight).next(Cell(0)).unwrap();
        let names: Vec<String> = found.iter().map(Deduction::name).collect();
        assert!(names.iter().any(|own| own == name), "{rows}: {names:?}");
    }
}

#[test]
fn a_hint_shows_the_mine_before_it_builds_on_it_unless_that_is_flagged() {
    let unflagged = advise(&sight("1..\n11.\n01.", 2), Cell(0)).unwrap();
    assert_eq!(
        words(&unflagged),
        [
            "The 1 has no other room for its mine: the marked cell is a mine.",
            "The 1 already touches its mine, so its other cells are safe."
        ]
    );
    assert!(unflagged.iter().all(|page| page.meaning_at(1) == Some(Meaning::Bad)));
    let flagged = advise(&sight("1#.\n11.\n00.", 1), Cell(0)).unwrap();
    assert_eq!(flagged.len(), 1);
}

#[test]
fn a_wrong_flag_is_pointed_out_first() {
    let pages = advise(&sight("1.#\n11.", 1), Cell(0)).unwrap();
    assert_eq!(pages[0].words, "The marked flag is wrong: its cell is certainly safe.");
    assert_eq!(pages[0].focus(), Some(2));
}

#[test]
fn a_level_without_a_counter_is_not_told_the_count() {
    let counted = sight("1...\n....", 1);
    assert!(advise(&counted, Cell(0)).unwrap()[0].words.contains("has the last mine"));
    let hidden = advise(&Sight { knows_count: false, ..counted }, Cell(0)).unwrap();
    assert_eq!(words(&hidden), ["The numbers prove no cell. The marked one is the best guess."]);
}

#[test]
fn a_loss_is_explained_from_the_mine_onwards() {
    let first = |rows, mines, fatal| {
        explain_loss(&sight(rows, mines), Cell(fatal), None).unwrap().remove(0).words
    };
    assert_eq!(
        first("1..\n11.", 1, 1),
        "That had to be a mine: the marked 1 had no other room for it."
    );
    assert_eq!(
        first("...\n11.", 1, 0),
        "That was a guess: the cell had a 50% risk of being a mine."
    );
    assert_eq!(
        first("..\n11", 1, 0),
        "A guess was forced, and no cell had a lower risk than your 50%."
    );
}

#[test]
fn text_play_says_why_a_game_was_lost() {
    let mut round = testing::round(Preset::CUSTOM, ".*.*.\n.....\n.....");
    let why = |round: &Round| MinesweeperNotation.read(round, Viewer::default(), &["why"]);
    round.take(&Turn::Open(Cell(12))).unwrap();
    assert!(why(&round).is_err());
    round.take(&Turn::Open(Cell(1))).unwrap();
    let Ok(Reading::SlowAnswer(answer)) = why(&round) else { panic!() };
    assert!(answer().starts_with("That had to be a mine, by 1-2-1. Mines: 1 2"));
}

#[test]
fn a_review_tells_needless_from_forced_and_finds_the_waits_and_the_waste() {
    // The top row is a 1-2-1, and the pair at the bottom a coin flip.
    let round =
        testing::round(Preset::CUSTOM, ".....\n.*.*.\n.....\n.....\n.....\n..***\n..**.\n..*.*");
    let turns = [
        (0, Turn::Open(Cell(15))),
        (100, Turn::Open(Cell(15))),
        (200, Turn::Open(Cell(34))),
        (4200, Turn::Open(Cell(7))),
        (4300, Turn::Flag(Cell(6))),
        (4400, Turn::Unmark(Cell(6))),
    ];
    let findings = Findings::of(round, &turns.map(|(at, turn)| (Duration::from_millis(at), turn)));
    let found: Vec<_> = findings.list.iter().map(|own| (own.kind, own.turn)).collect();
    let expected = [
        (Kind::WastedClick, 1),
        (Kind::NeedlessGuess, 2),
        (Kind::Hesitation, 3),
        (Kind::WastedClick, 5),
    ];
    assert_eq!(found, expected);
    assert_eq!(findings.list[2].pattern.as_deref(), Some("1-2-1"));
    assert_eq!(findings.verdict(), "1 needless guess, 0 forced, 1 hesitation, 2 wasted clicks.");

    // The 2s prove both mines beside them, and nothing proves a cell behind those.
    let blunder = testing::round(Preset::CUSTOM, "..\n..\n**\n*.");
    let turns = [Turn::Open(Cell(0)), Turn::Open(Cell(4))].map(|turn| (Duration::ZERO, turn));
    assert_eq!(
        Findings::of(blunder, &turns).list[0].annotation.words,
        "You opened a certain mine, proved by single numbers."
    );

    let coin_flip = testing::round(Preset::CUSTOM, "..\n..\n*.");
    let turns = [Turn::Open(Cell(0)), Turn::Open(Cell(5))].map(|turn| (Duration::ZERO, turn));
    let [only] = &Findings::of(coin_flip, &turns).list[..] else { panic!() };
    assert_eq!((only.kind, only.risk, only.least_risk), (Kind::ForcedGuess, Some(0.5), Some(0.5)));
}

#[test]
fn following_the_coach_never_makes_a_needless_guess() {
    let setup = Setup::new(&PRESETS[1], false);
    let start = setup.shape.grid.middle();
    for seed in 0..6 {
        let layout = Layout::random(setup.shape, start, &mut ChaCha8Rng::seed_from_u64(seed));
        let mut round = Round::new(setup);
        let mut turns = Vec::new();
        let mut turn = Turn::Deal { mines: layout.to_bits(), first: start };
        while round.take(&turn).unwrap() && !round.status().is_over() {
            turns.push((Duration::ZERO, turn));
            let pages = advise(&Sight::of(&round), start).unwrap();
            assert!(pages.iter().all(|page| page.words.len() <= LONGEST_WORDS), "{pages:?}");
            let first = pages.last().unwrap().highlights[0];
            turn =
                if first.meaning == Meaning::Bad { Turn::Flag } else { Turn::Open }(Cell(first.at));
        }
        assert!(round.status().is_over());
        assert_eq!(Findings::of(Round::new(setup), &turns).count(Kind::NeedlessGuess), 0);
    }
}
