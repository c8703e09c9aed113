use proptest::prelude::*;
use rand::{SeedableRng, rngs::ChaCha8Rng};

use super::{count::Counter, knowledge::Knowledge, *};
use crate::games::minesweeper::{
    rules::{Cell, Field, Layout, Metrics, PRESETS, Setup, Shape},
    testing::{positions, shapes},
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
fn the_autoplayer_wins_most_beginner_games() {
    let mut rng = rng(3);
    let mut player = Autoplayer::default();
    let first = Cell(30);
    let layouts = (0..300).map(|_| Layout::random(PRESETS[0].shape, first, &mut rng));
    assert!(layouts.filter(|layout| player.wins(layout, first)).count() > 280);
}
