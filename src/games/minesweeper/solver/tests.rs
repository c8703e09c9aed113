use proptest::prelude::*;
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use super::{count::Counter, knowledge::Knowledge, *};
use crate::games::minesweeper::{
    files,
    rules::{Cell, Field, Layout, Metrics, PRESETS, Setup, Shape},
    testing::shapes,
};

fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// Every arrangement that fits, found without the solver.
fn arrangements(position: &Position) -> Vec<Layout> {
    let grid = position.shape.grid;
    let hidden: Vec<Cell> = grid.cells().filter(|&cell| position.number(cell).is_none()).collect();
    let sets =
        (0..1u32 << hidden.len()).filter(|set| set.count_ones() == u32::from(position.shape.mines));
    sets.map(|set| Layout::new(grid, knowledge::bits(set.into()).map(|bit| hidden[bit])))
        .filter(|layout| {
            grid.cells()
                .all(|cell| position.number(cell).is_none_or(|n| layout.number(cell) == Some(n)))
        })
        .collect()
}

/// Some safe cells open, and at most 14 cells hidden.
fn positions() -> impl Strategy<Value = Position> {
    let position = |(shape, seed): (Shape, u64)| {
        let mut rng = rng(seed);
        let layout = Layout::random(shape, Cell(0), &mut rng);
        let number = |cell| layout.number(cell).filter(|_| rng.random_bool(0.55));
        Position { shape, numbers: shape.grid.cells().map(number).collect() }
    };
    (shapes(6), any::<u64>()).prop_map(position).prop_filter("small enough", |position| {
        position.numbers.iter().filter(|number| number.is_none()).count() <= 14
    })
}

/// Plays by the public odds alone, opening only cells that cannot be mines.
fn needs_no_guess(layout: &Layout, first: Cell) -> bool {
    let mut field = Field::new(layout.shape());
    field.lay(layout.clone());
    let mut safe = vec![first];
    while !safe.is_empty() {
        for cell in safe {
            field.open(cell).ok();
        }
        let odds = Position::of(&field).odds().unwrap();
        safe = layout.grid.cells().filter(|cell| odds[cell.index()] == Some(0.0)).collect();
    }
    field.is_clear() && field.blown().is_empty()
}

proptest! {
    #![proptest_config(crate::testing::seeded(400))]

    #[test]
    fn odds_equal_brute_force(mut position in positions(), tamper in prop::option::weighted(0.3, 0..9u8)) {
        if let (Some(wrong), Some(number)) = (tamper, position.numbers.iter_mut().flatten().last()) {
            *number = wrong;
        }
        let all = arrangements(&position);
        let Ok(odds) = position.odds() else {
            prop_assert!(all.is_empty());
            return Ok(());
        };
        for cell in position.shape.grid.cells().filter(|&cell| position.number(cell).is_none()) {
            let share = all.iter().filter(|layout| layout.is_mine(cell)).count() as f64 / all.len() as f64;
            let odds = odds[cell.index()].unwrap();
            prop_assert!((odds - share).abs() < 1e-12, "{odds} for {share}");
            prop_assert_eq!((odds == 0.0, odds == 1.0), (share == 0.0, share == 1.0));
        }
    }

    #[test]
    fn advice_is_true_and_its_proof_is_enough(position in positions()) {
        let all = arrangements(&position);
        let odds = position.odds().unwrap();
        let advice = advise(&position, &[], Cell(0)).unwrap();
        let mines = all.iter().filter(|layout| layout.is_mine(advice.cell)).count();
        match advice.verdict {
            Judgement::Safe => prop_assert_eq!(mines, 0),
            Judgement::Mine => prop_assert_eq!(mines, all.len()),
            Judgement::Guess => prop_assert!(!odds.contains(&Some(0.0)) && !odds.contains(&Some(1.0))),
        }
        if advice.verdict != Judgement::Guess && !advice.reason.contains("count") {
            let grid = position.shape.grid;
            let hidden: Vec<Cell> = grid.cells().filter(|&cell| position.number(cell).is_none()).collect();
            for set in 0..1u64 << hidden.len() {
                let is_mine = |cell| hidden.iter().position(|&c| c == cell).is_some_and(|bit| set >> bit & 1 == 1);
                let fits = |&number: &Cell| {
                    Some(grid.neighbours(number).filter(|&near| is_mine(near)).count() as u8) == position.number(number)
                };
                if is_mine(advice.cell) != (advice.verdict == Judgement::Mine) {
                    prop_assert!(!advice.proof.iter().all(fits), "{advice:?}");
                }
            }
        }
    }

    #[test]
    fn the_dealer_accepts_exactly_the_boards_that_need_no_guess(shape in shapes(8), seed: u64) {
        let layout = Layout::random(shape, Cell(0), &mut rng(seed));
        let clears = deal::clears(Knowledge::new(shape), &layout, Cell(0), &mut Counter::new(Counter::THRIFTY));
        prop_assert_eq!(clears, needs_no_guess(&layout, Cell(0)));
    }
}

#[test]
fn no_guess_boards_need_no_guess_from_any_first_cell() {
    let custom = ["30x16/170", "50x50/500", "9x9/35", "30x24/667", "2x2/3"];
    let setups = (PRESETS[..4].iter().map(|preset| Setup::new(preset, true)))
        .chain(custom.map(|shape| Setup::custom(shape.parse().unwrap(), true)));
    for setup in setups {
        for first in [Cell(0), setup.shape.grid.middle()] {
            let Some(layout) = deal(setup, first, &mut rng(7)) else {
                assert_eq!(setup.shape.mines, 667, "no {} board", setup.shape);
                continue;
            };
            assert_eq!(layout.shape(), setup.shape);
            assert!(Metrics::new(&layout).bbbv() >= setup.preset.least_bbbv);
            assert!(needs_no_guess(&layout, first), "{}", setup.shape);
        }
    }
}

#[test]
fn a_board_that_must_need_a_guess_is_not_dealt() {
    assert_eq!(deal(Setup::custom("2x2/1".parse().unwrap(), true), Cell(0), &mut rng(1)), None);
}

#[test]
fn a_huge_board_keeps_its_precision() {
    let shape: Shape = "100x100/2000".parse().unwrap();
    let mut numbers = vec![None; shape.grid.area()];
    numbers[0] = Some(1);
    let odds = Position { shape, numbers }.odds().unwrap();
    assert!((odds[1].unwrap() - 1.0 / 3.0).abs() < 1e-12);
    assert!((odds[5000].unwrap() - 1999.0 / 9996.0).abs() < 1e-12);
}

#[test]
fn a_tangle_is_over_budget_and_not_estimated() {
    let shape: Shape = "60x60/900".parse().unwrap();
    let is_number = |(x, y): (i32, i32)| x % 2 == 1 && y % 2 == 1;
    let numbers =
        shape.grid.cells().map(|cell| is_number(shape.grid.xy(cell)).then_some(2)).collect();
    assert_eq!(Position { shape, numbers }.odds(), Err(Unsolved::OverBudget));
}

#[test]
fn the_coach_names_its_reason() {
    let advice = |rows: &str, mines| {
        let advice =
            advise(&files::position(rows.as_bytes(), mines).unwrap(), &[], Cell(0)).unwrap();
        (advice.verdict, advice.reason)
    };
    let by_count = "the count of mines that are left decides it";
    assert_eq!(advice("1...\n....", 1), (Judgement::Safe, by_count.into()));
    let by_pair = "one 1's mines also satisfy the 1 beside it";
    assert_eq!(advice("11..\n....\n....", 2), (Judgement::Safe, by_pair.into()));
    assert_eq!(advice("11\n..", 1).0, Judgement::Guess);
}

#[test]
fn the_autoplayer_wins_most_beginner_games() {
    let mut rng = rng(3);
    let mut player = Autoplayer::default();
    let first = Cell(30);
    let layouts = (0..300).map(|_| Layout::random(PRESETS[0].shape, first, &mut rng));
    assert!(layouts.filter(|layout| player.wins(layout, first)).count() > 280);
}
