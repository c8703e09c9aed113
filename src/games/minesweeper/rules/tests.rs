use proptest::prelude::*;
use rand::{SeedableRng, rngs::ChaCha8Rng};

use super::{round::Clicks, *};
use crate::{
    cabinet::{Outcome, Status},
    games::minesweeper::testing::{layout, round, shapes},
};

const WON: Status = Status::Over(Outcome::Won);

fn take(round: &mut Round, turns: &[Turn]) {
    for turn in turns {
        assert_eq!(round.take(turn), Ok(true), "{turn:?}");
    }
}

#[test]
fn a_flag_stops_a_flood_and_a_question_mark_does_not() {
    let mut round = round(Preset::CUSTOM, "....\n....\n...*");
    take(&mut round, &[Turn::Flag(Cell(1)), Turn::Question(Cell(4)), Turn::Open(Cell(0))]);
    assert_eq!(round.field.face(Cell(1)), Face::Flag);
    assert_eq!(round.field.face(Cell(4)), Face::Number(0));
    assert_eq!(round.take(&Turn::Open(Cell(1))), Ok(false));
    assert_eq!(round.status(), Status::Playing);
    take(&mut round, &[Turn::Unmark(Cell(1)), Turn::Open(Cell(1))]);
    assert_eq!(round.status(), WON);
}

#[test]
fn a_chord_needs_its_flags_and_trusts_them() {
    let mut round = round(Preset::CUSTOM, "*..\n...\n...");
    take(&mut round, &[Turn::Open(Cell(4))]);
    assert_eq!(round.take(&Turn::Chord(Cell(4))), Ok(false));
    take(&mut round, &[Turn::Flag(Cell(1)), Turn::Chord(Cell(4))]);
    assert_eq!(round.status(), Status::Over(Outcome::Lost));
    assert_eq!(round.fatal_flag(), Some(Cell(1)));
    assert_eq!(round.true_face(round.disclosed().unwrap(), Cell(1)), Face::WrongFlag);
    assert_eq!((round.moves, round.clicks), (3, Clicks { left: 1, right: 1, chords: 2 }));
}

#[test]
fn the_counter_goes_below_zero() {
    let mut round = round(Preset::CUSTOM, "*.\n..");
    take(&mut round, &[Turn::Flag(Cell(0)), Turn::Flag(Cell(1))]);
    assert_eq!(round.flags_left(), -1);
}

#[test]
fn a_hunt_needs_its_flags() {
    let mut round = round(&PRESETS[7], "*..\n...\n...");
    take(&mut round, &[Turn::Open(Cell(8))]);
    assert_eq!((round.status(), round.disclosed()), (Status::Playing, None));
    take(&mut round, &[Turn::Flag(Cell(0))]);
    assert_eq!(round.status(), WON);
}

#[test]
fn a_survey_refuses_at_no_cost_and_scores_when_it_ends() {
    let mut round = round(Preset::SURVEY, "*.*\n...\n...");
    take(&mut round, &[Turn::Open(Cell(8)), Turn::Flag(Cell(0)), Turn::Flag(Cell(1))]);
    let before = round.clone();
    for turn in [Turn::Flag(Cell(2)), Turn::Open(Cell(8)), Turn::Open(Cell(0)), Turn::Open(Cell(9))]
    {
        assert!(round.take(&turn).is_err());
    }
    assert_eq!((&round, round.points_and_score()), (&before, None));

    take(&mut round, &[Turn::Submit]);
    assert_eq!(round.status(), Status::Over(Outcome::Submitted));
    assert_eq!(round.points_and_score(), Some((16, 15)));

    let mut round = before;
    take(&mut round, &[Turn::Unmark(Cell(1)), Turn::Flag(Cell(2)), Turn::Submit]);
    assert_eq!((round.status(), round.points_and_score()), (WON, Some((26, 24))));
}

#[test]
fn survey_densities_round_down() {
    assert_eq!(DENSITIES.each_ref().map(|d| Setup::survey(5, d).shape.mines), [2, 5, 6, 8]);
    assert_eq!(Setup::survey(30, &DENSITIES[3]).shape.mines, 315);
}

#[test]
fn metrics_of_a_known_board() {
    let layout = layout("..*..\n..*..\n..*..\n*****\n.....");
    let metrics = Metrics::new(&layout);
    assert_eq!((metrics.openings(), metrics.islands(), metrics.bbbv()), (2, 1, 7));
    let ring = crate::games::minesweeper::testing::layout("...\n.*.\n...");
    assert_eq!((Metrics::new(&ring).bbbv(), Metrics::new(&ring).zini()), (8, 5));
}

/// ZiNi by its definition: each premium is found by making the chord on a copy of the field.
fn zini_by_trial(layout: &Layout) -> u32 {
    let grid = layout.grid;
    let metrics = Metrics::new(layout);
    let chorded = |field: &Field, cell: Cell| {
        let mut field = field.clone();
        let mut clicks = 1 + u32::from(field.open(cell).is_ok());
        for near in grid.neighbours(cell) {
            if !layout.is_mine(near) {
                field.open(near).ok();
            } else if field.cover(near) != Cover::Flag {
                field.mark(near, Cover::Flag).unwrap();
                clicks += 1;
            }
        }
        (field, clicks)
    };
    let mut safe: Vec<Cell> = grid.cells().filter(|&cell| !layout.is_mine(cell)).collect();
    safe.sort_by_key(|&cell| grid.xy(cell));
    let mut field = Field::new(layout.shape());
    field.lay(layout.clone());
    let mut total = 0;
    loop {
        let solved = metrics.solved(&field);
        let premium = |(after, clicks): &(Field, u32)| {
            (metrics.solved(after) - solved) as i32 - *clicks as i32
        };
        let chords = safe.iter().rev().map(|&cell| chorded(&field, cell));
        if let Some((after, clicks)) = chords.max_by_key(premium).filter(|best| premium(best) >= 0)
        {
            field = after;
            total += clicks;
            continue;
        }
        let is_lone = |cell| grid.neighbours(cell).all(|near| layout.number(near) != Some(0));
        let is_unsolved = |&&cell: &&Cell| {
            field.can_open(cell) && (layout.number(cell) == Some(0) || is_lone(cell))
        };
        let Some(&next) = safe.iter().find(is_unsolved) else { return total };
        field.open(next).unwrap();
        total += 1;
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(300))]

    #[test]
    fn zini_is_what_trying_every_chord_gives(shape in shapes(10), thinning in 1..5u16, seed: u64) {
        let shape = Shape { mines: shape.mines.div_ceil(thinning), ..shape };
        let layout = Layout::random(shape, Cell(0), &mut ChaCha8Rng::seed_from_u64(seed));
        prop_assert_eq!(Metrics::new(&layout).zini(), zini_by_trial(&layout));
    }

    #[test]
    fn the_first_cell_is_safe_and_a_zero_where_there_is_room(shape in shapes(12), first: u16, seed: u64) {
        let first = Cell(first % shape.grid.area() as u16);
        let layout = Layout::random(shape, first, &mut ChaCha8Rng::seed_from_u64(seed));
        prop_assert_eq!(layout.shape(), shape);
        let has_room = shape.safe() > shape.grid.neighbours(first).count();
        prop_assert_eq!(layout.number(first).map(|number| number == 0), Some(has_room));
        prop_assert_eq!(Layout::from_bits(shape.grid, &layout.to_bits()), Some(layout));
    }

    #[test]
    fn clicking_zeros_first_wins_in_exactly_3bv_clicks(shape in shapes(12), seed: u64) {
        let layout = Layout::random(shape, Cell(0), &mut ChaCha8Rng::seed_from_u64(seed));
        let mut round = round(Preset::CUSTOM, &layout.rows('.').join("\n"));
        let mut safe: Vec<Cell> = shape.grid.cells().filter(|&cell| !layout.is_mine(cell)).collect();
        safe.sort_by_key(|&cell| layout.number(cell));
        for cell in safe {
            if round.field.can_open(cell) {
                prop_assert_eq!(round.take(&Turn::Open(cell)), Ok(true));
            }
        }
        prop_assert_eq!(round.status(), WON);
        let metrics = Metrics::new(&layout);
        prop_assert_eq!((metrics.bbbv(), metrics.solved(&round.field)), (round.moves, round.moves));
        prop_assert!(metrics.zini() <= round.moves);
    }

    #[test]
    fn counters_match_the_cells_after_any_turns(
        shape in shapes(6),
        seed: u64,
        turns in prop::collection::vec((0..5usize, 0..36u16), 0..40),
    ) {
        let layout = Layout::random(shape, Cell(0), &mut ChaCha8Rng::seed_from_u64(seed));
        let mut round = round(Preset::CUSTOM, &layout.rows('.').join("\n"));
        for (kind, cell) in turns {
            let turn = [Turn::Open, Turn::Chord, Turn::Flag, Turn::Question, Turn::Unmark][kind](Cell(cell));
            let before = round.clone();
            if round.take(&turn).is_err() {
                prop_assert_eq!(&round, &before);
            }
            let count = |cover| shape.grid.cells().filter(|&cell| round.field.cover(cell) == cover).count();
            prop_assert_eq!((round.field.opened(), round.field.flags()), (count(Cover::Open), count(Cover::Flag)));
            prop_assert_eq!(round.status() == Status::Over(Outcome::Lost), count(Cover::Blown) > 0);
        }
    }
}

#[test]
fn mines_fall_evenly() {
    let shape = "5x5/5".parse::<Shape>().unwrap();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut hits = [0; 25];
    for _ in 0..4200 {
        for mine in Layout::random(shape, Cell(0), &mut rng).mines() {
            hits[mine.index()] += 1;
        }
    }
    for (cell, hits) in hits.into_iter().enumerate() {
        let expected = if [0, 1, 5, 6].contains(&cell) { 0..1 } else { 900..1100 };
        assert!(expected.contains(&hits), "cell {cell}: {hits}");
    }
}

#[test]
fn a_disguise_moves_the_unseen_mines_and_keeps_every_number() {
    use rand::{SeedableRng, rngs::ChaCha8Rng};

    use crate::cabinet::{Rules, Viewer};

    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let setup = Setup::new(&PRESETS[2], false);
    let first = setup.shape.grid.middle();
    let mines = Layout::random(setup.shape, first, &mut rng).to_bits();
    let mut round = Round::new(setup);
    round.take(&Turn::Deal { mines, first }).unwrap();
    let disguised = round.disguised(Viewer::Watcher, &mut rng);
    assert_ne!(disguised.field.layout(), round.field.layout());
    assert_eq!(disguised.field.layout().unwrap().shape(), setup.shape);
    assert!(
        setup.shape.grid.cells().all(|cell| disguised.field.face(cell) == round.field.face(cell))
    );
}
