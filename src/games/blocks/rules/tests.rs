use std::{collections::HashSet, time::Duration};

use super::{
    Control::{Drop, Hold, Shift, Slide},
    Way::{Down, Left, Right},
    clear::Streak,
    falling::row_time,
    finesse::fewest_keys,
    kicks::kicks,
    piece::{Kick, Spin},
    testing::Bench,
    *,
};
use crate::cabinet::{Actor, Outcome, Rules, Seat, Status};

const CLOCKWISE: Control = Control::Turn(Turn::Clockwise);
const REPEAT: Repeat = Repeat { delay_ms: 100, every_ms: 20 };
const FOUR_READY: [&str; 5] =
    ["#.........", "#########.", "#########.", "#########.", "#########."];
const INTO_THE_SHAFT: [Control; 3] = [CLOCKWISE, Slide(Right), Drop];

fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// In a field that is full but for where the piece is and where one kick puts it, a turn takes that
/// kick, unless those cells happen to have room for an earlier one.
fn check_kicks(shape: Shape, from: Facing, turn: Turn, expected: &[(i8, i8)]) {
    assert_eq!(
        kicks(shape, from, turn).collect::<Vec<_>>(),
        expected,
        "{shape:?} {from:?} {turn:?}"
    );
    let start = Piece { shape, facing: from, x: 3, y: 8 };
    let kicked = |&(x, y): &(i8, i8)| Piece { facing: from.after(turn), x: 3 + x, y: 8 + y, shape };
    for target in expected.iter().map(kicked) {
        let free = [start.cells(), target.cells()].concat();
        let mut field = Field { rows: [FULL_ROW; field::HEIGHT] };
        for &(x, y) in &free {
            field.rows[y as usize] &= !(1 << x);
        }
        let fits = |offset| kicked(offset).cells().iter().all(|cell| free.contains(cell));
        let first = expected.iter().position(fits).unwrap();
        assert_eq!(start.turned(turn, &field), Some((kicked(&expected[first]), Kick(first))));
    }
}

#[test]
#[ignore = "needs REFERENCE_PUZZLES"]
fn the_reference_kicks_are_all_taken() {
    let folder = std::env::var("REFERENCE_PUZZLES").unwrap();
    let table = std::fs::read_to_string(format!("{folder}/blocks/srs-kicks.txt")).unwrap();
    let facing = |sign: &str| Facing::ALL["0R2L".find(sign).unwrap()];
    let mut checked = 0;
    for line in table.lines() {
        let words: Vec<&str> = line.split(' ').collect();
        let (from, to) = words[1].split_once('>').unwrap();
        let is_clockwise = facing(from).after(Turn::Clockwise) == facing(to);
        let turn = if is_clockwise { Turn::Clockwise } else { Turn::Anticlockwise };
        let offsets = words[2..].iter().map(|pair| pair.split_once(',').unwrap());
        let offsets: Vec<_> =
            offsets.map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap())).collect();
        for shape in Shape::ALL.into_iter().filter(|shape| words[0].contains(&format!("{shape:?}")))
        {
            check_kicks(shape, facing(from), turn, &offsets);
            checked += offsets.len();
        }
    }
    assert_eq!(checked, 6 * 8 * 5);
}

/// The system's other definition: a kick is the difference of two facings' offsets.
#[test]
fn the_kicks_follow_from_the_offsets_of_each_facing() {
    let of_i = [
        [(0, 0), (-1, 0), (2, 0), (-1, 0), (2, 0)],
        [(-1, 0), (0, 0), (0, 0), (0, 1), (0, -2)],
        [(-1, 1), (1, 1), (-2, 1), (1, 0), (-2, 0)],
        [(0, 1), (0, 1), (0, 1), (0, -1), (0, 2)],
    ];
    let to_the_side = |x: i8| [(0, 0), (x, 0), (x, -1), (0, 2), (x, 2)];
    let of_others = [[(0, 0); 5], to_the_side(1), [(0, 0); 5], to_the_side(-1)];
    for shape in Shape::ALL.into_iter().filter(|&shape| shape != Shape::O) {
        let offsets = if shape == Shape::I { of_i } else { of_others };
        for from in Facing::ALL {
            for turn in [Turn::Clockwise, Turn::Anticlockwise] {
                let pairs =
                    offsets[from as usize].into_iter().zip(offsets[from.after(turn) as usize]);
                let raw: Vec<(i8, i8)> = pairs.map(|(a, b)| (a.0 - b.0, a.1 - b.1)).collect();
                let expected: Vec<_> =
                    raw.iter().map(|(x, y)| (x - raw[0].0, y - raw[0].1)).collect();
                check_kicks(shape, from, turn, &expected);
            }
        }
    }
}

#[test]
fn a_half_turn_on_the_floor_lifts_the_piece() {
    let mut bench = Bench::with(&[], Shape::T);
    bench.tap(&[Slide(Down), Control::Turn(Turn::Half)]);
    assert_eq!(bench.piece().footprint(), [(3, 1), (4, 0), (4, 1), (5, 1)]);
}

#[test]
fn spins_on_drawn_positions() {
    let into_slot = [CLOCKWISE, Shift(Left), Slide(Down), CLOCKWISE, Drop];
    let along_floor = [Slide(Down), Slide(Left), CLOCKWISE, Drop];
    let cases: [(&[&str], &[Control], &str, u32); 10] = [
        (&["###.......", "##...#####", "###.######"], &into_slot, "Spin double", 1200),
        (&["###.......", "##...####.", "###.######"], &into_slot, "Spin single", 800),
        (&["###.......", "##...####.", "###.#####."], &into_slot, "Spin", 400),
        // Two corners are not enough.
        (&["##........", "##...#####", "###.######"], &into_slot, "Double", 300),
        (&[".#########"], &along_floor, "Mini spin single", 200),
        (&[".########."], &along_floor, "Mini spin", 100),
        // The same place, but the last move is a fall.
        (&[".#########"], &[CLOCKWISE, Slide(Left), Drop], "Single", 100),
        (
            &["##........", "#.........", "#.########", "#..#######", "#.########"],
            &along_floor,
            "Spin triple",
            1600,
        ),
        // One front corner is open, and the fifth kick makes it a full spin all the same.
        (
            &["##........", "#.........", "#.########", "#..#######", "#..#######"],
            &along_floor,
            "Spin double",
            1200,
        ),
        // A key that moves nothing does not undo a spin.
        (
            &[".#########"],
            &[Slide(Down), Slide(Left), CLOCKWISE, Shift(Left), Shift(Down), Drop],
            "Mini spin single",
            200,
        ),
    ];
    for (rows, keys, name, score) in cases {
        let mut bench = Bench::with(rows, Shape::T);
        bench.tap(keys);
        let clear = bench.run.latest_clear.unwrap().clear;
        assert_eq!((clear.name().as_str(), bench.run.tally.score), (name, score), "{rows:?}");
    }
    let boxed_in = Field { rows: [FULL_ROW; field::HEIGHT] };
    assert_eq!(Piece::above_field(Shape::L).spin(Kick(0), &boxed_in), None);
}

#[test]
fn the_tables_of_points_and_garbage() {
    let full = Some(Spin::Full);
    let mini = Some(Spin::Mini);
    let table = [
        (1, None, 100, 0),
        (2, None, 300, 1),
        (3, None, 500, 2),
        (4, None, 800, 4),
        (0, full, 400, 0),
        (1, full, 800, 2),
        (2, full, 1200, 4),
        (3, full, 1600, 6),
        (0, mini, 100, 0),
        (1, mini, 200, 0),
        (2, mini, 400, 1),
    ];
    for (lines, spin, points, garbage) in table {
        let worth = |clear: Option<Clear>| clear.map(|clear| (clear.points(3), clear.garbage()));
        assert_eq!(worth(Streak::default().judge(lines, spin, false)), Some((3 * points, garbage)));

        let mut streak = Streak::default();
        streak.judge(4, None, false);
        assert_eq!(streak.judge(0, None, false), None);
        let is_hard = lines == 4 || spin.is_some() && lines > 0;
        let expected =
            if is_hard { (3 * points * 3 / 2, garbage + 1) } else { (3 * points, garbage) };
        assert_eq!(worth(streak.judge(lines, spin, false)), Some(expected));
        // Only an easy clear ends a run of hard ones.
        assert_eq!(streak.judge(4, None, false).unwrap().is_back_to_back, is_hard || lines == 0);
    }
    let mut streak = Streak::default();
    for (count, garbage) in (0..).zip([0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5]) {
        let single = streak.judge(1, None, false).unwrap();
        assert_eq!((single.points(2), single.garbage()), (2 * (100 + 50 * count), garbage));
    }
    let mut bench = Bench::with(&FOUR_READY[1..], Shape::I);
    bench.tap(&INTO_THE_SHAFT);
    assert_eq!((bench.run.tally.score, bench.run.tally.sent), (2800, 14));
}

#[test]
fn each_bag_is_a_permutation_and_no_log_has_more_than_the_previews() {
    let mut orders = HashSet::new();
    for seed in 0..20 {
        let mut bench = Bench::new(Mode::Marathon, seed);
        let mut played = Vec::new();
        for _ in 0..70 {
            played.push(bench.piece().shape);
            let deals = bench.log.iter().filter(|(_, step)| matches!(step, Step::Deal(_)));
            assert_eq!(deals.count(), played.len() + 5);
            bench.tap(&[Drop]);
            bench.run.well = well::Well::EMPTY;
        }
        for bag in played.chunks(7) {
            assert_eq!(bag.iter().collect::<HashSet<_>>().len(), 7);
            orders.insert(bag.to_vec());
        }
    }
    assert!(orders.len() > 190);
    let mut run = Run::new(Mode::Sprint);
    let mut deal = || run.apply(Actor::Chance, Duration::ZERO, &Step::Deal(Shape::I));
    assert!(deal().is_ok() && deal().is_err());
}

#[test]
fn a_piece_locks_half_a_second_after_landing_and_moves_put_that_off_fifteen_times() {
    for moves in [0, 1, 15, 16] {
        let mut bench = Bench::with(&[], Shape::O);
        bench.tap(&[Slide(Down)]);
        for number in 0..moves {
            bench.wait(200);
            bench.tap(&[[Shift(Left), CLOCKWISE, Shift(Right)][number % 3]]);
        }
        bench.wait_until(millis(200 * moves.min(15) as u64 + 499));
        assert_eq!(bench.run.tally.pieces, 0, "{moves}");
        bench.wait(1);
        assert_eq!(bench.run.tally.pieces, 1, "{moves}");
    }
}

#[test]
fn a_lower_row_gives_the_resets_back_and_turning_cannot_stall_for_ever() {
    let mut bench = Bench::with(&["######...."], Shape::O);
    bench.tap(&[Slide(Down)]);
    bench.tap(&[CLOCKWISE; 20]);
    bench.tap(&[Slide(Right), Shift(Down)]);
    for _ in 0..15 {
        bench.wait(400);
        bench.tap(&[CLOCKWISE]);
    }
    assert_eq!(bench.run.tally.pieces, 0);

    // The keys of a packet have no tick between them.
    let there_and_back = [CLOCKWISE, Control::Turn(Turn::Anticlockwise)];
    let packets = [&[CLOCKWISE][..], &there_and_back, &[Control::Turn(Turn::Half); 2]];
    for (shape, packet) in Shape::ALL.into_iter().flat_map(|shape| packets.map(|own| (shape, own)))
    {
        let mut bench = Bench::with(&[], shape);
        bench.tap(&[Slide(Down)]);
        for _ in 0..100 {
            bench.wait(300);
            bench.tap(packet);
        }
        assert!(bench.run.tally.pieces > 0, "{shape:?} {packet:?}");
    }
}

#[test]
fn gravity_follows_the_level_and_wakes_only_for_a_row() {
    for level in 1..=20 {
        let seconds = (0.8 - 0.007 * f64::from(level - 1)).powi(level as i32 - 1);
        assert!((row_time(level).as_secs_f64() - seconds).abs() < 1e-8);
    }
    let mut bench = Bench::new(Mode::Marathon, 1);
    assert_eq!(bench.next_tick(), None);
    bench.play(Step::Start);
    let row = bench.piece().y;
    let moves = bench.log.len();
    bench.wait(5000);
    assert_eq!((bench.piece().y, bench.log.len()), (row - 5, moves + 5));

    bench.run.tally.lines = 140;
    bench.tap(&[Drop]);
    let row = bench.piece().y;
    bench.wait(64);
    assert_eq!(row - bench.piece().y, 9);
}

#[test]
fn a_drop_that_comes_just_after_a_timed_lock_spares_the_next_piece() {
    for (late_ms, pieces) in [(150, 1), (250, 2)] {
        let mut bench = Bench::with(&[], Shape::T);
        bench.tap(&[Slide(Down)]);
        bench.wait(500 + late_ms);
        bench.tap(&[Drop]);
        assert_eq!(bench.run.tally.pieces, pieces);
    }
}

#[test]
fn a_piece_can_be_held_once() {
    let mut bench = Bench::new(Mode::Sprint, 2);
    let first = bench.piece().shape;
    let second = bench.run.supply.next[0];
    bench.tap(&[Hold, Hold]);
    assert_eq!((bench.run.supply.hold, bench.piece().shape), (Some(first), second));
    bench.tap(&[Drop, Hold]);
    assert_eq!(bench.piece().shape, first);
}

#[test]
fn a_held_key_repeats_after_its_delay_and_sleeps_at_the_wall() {
    let mut bench = Bench::with(&[], Shape::O);
    bench.play(Step::Press(Left, REPEAT));
    let columns = [99, 1, 19, 1, 20].map(|wait| {
        bench.wait(wait);
        bench.piece().x
    });
    assert_eq!(columns, [3, 2, 2, 1, 0]);
    assert_eq!(bench.next_tick(), Some(millis(1000)));

    // It stays charged for the next piece.
    bench.wait(100);
    bench.tap(&[Drop]);
    bench.wait(60);
    assert_eq!(bench.piece().footprint()[0].0, 0);
    bench.play(Step::Release(Left));
    bench.tap(&[Shift(Right)]);
    bench.wait(300);
    assert_eq!(bench.piece().footprint()[0].0, 1);
}

#[test]
fn the_later_of_two_held_keys_counts_and_a_rate_of_nothing_goes_all_the_way() {
    let instant = Repeat { every_ms: 0, ..REPEAT };
    let mut bench = Bench::with(&[], Shape::O);
    bench.play(Step::Press(Left, instant));
    bench.wait(100);
    assert_eq!(bench.piece().x, 0);
    bench.play(Step::Press(Right, instant));
    bench.wait(100);
    assert_eq!(bench.piece().x, 8);
    bench.play(Step::Release(Right));
    bench.wait(99);
    assert_eq!(bench.piece().x, 8);
    bench.wait(1);
    bench.play(Step::Press(Down, Repeat { delay_ms: 0, every_ms: 0 }));
    assert_eq!((bench.piece().x, bench.piece().y, bench.run.tally.pieces), (0, 0, 0));
}

#[test]
fn a_key_that_went_down_before_the_game_repeats_at_once_and_counts_as_held() {
    let mut bench = Bench::with(&[], Shape::O);
    bench.play(Step::KeepDown(Left, REPEAT));
    bench.play(Step::KeepDown(Left, REPEAT));
    assert_eq!(
        (bench.piece().x, bench.run.tally.keys, bench.run.tally.has_held_keys),
        (3, 1, true)
    );
}

#[test]
fn no_key_stays_down_when_its_release_is_lost() {
    let is_stuck = |wait_ms: u64, then: Option<Step>| {
        let mut bench = Bench::with(&[], Shape::O);
        bench.play(Step::Press(Left, REPEAT));
        bench.wait(wait_ms);
        if let Some(step) = then {
            bench.play(step);
        }
        bench.wait(600);
        bench.tap(&[Slide(Right)]);
        bench.wait(200);
        bench.piece().x < 8
    };
    assert!(is_stuck(200, None) && is_stuck(1000, Some(Step::KeepDown(Left, REPEAT))));
    assert!(!is_stuck(1000, None));
    assert!(!is_stuck(200, Some(Step::ReleaseAll)) && !is_stuck(200, Some(Step::Resume)));
}

#[test]
fn after_a_pause_the_piece_waits_however_far_the_clock_has_run() {
    let mut bench = Bench::with(&[], Shape::O);
    let before = bench.piece();
    bench.now += Duration::from_secs(600);
    bench.play(Step::Resume);
    bench.wait(799);
    assert_eq!(bench.piece(), before);
    bench.wait(1);
    assert_eq!(bench.piece().y, before.y - 1);
}

#[test]
fn finesse_is_the_fewest_keys_in_an_empty_field() {
    let fewest = |shape, facing, columns: std::ops::Range<i8>| -> Vec<u32> {
        columns.map(|x| fewest_keys(Piece { shape, facing, x, y: 9 }).unwrap()).collect()
    };
    assert_eq!(fewest(Shape::O, Facing::Up, 0..9), [1, 2, 2, 1, 0, 1, 2, 2, 1]);
    assert_eq!(fewest(Shape::T, Facing::Up, 0..8), [1, 2, 1, 0, 1, 2, 2, 1]);
    assert_eq!(fewest(Shape::I, Facing::Right, -2..8), [2, 2, 2, 2, 1, 1, 2, 2, 2, 2]);

    let cases: [(&[Control], u32); 4] = [
        (&[Slide(Right)], 0),
        (&[Shift(Right); 4], 1),
        (&[Shift(Left), Shift(Down), Shift(Right)], 1),
        (&[Slide(Down), Shift(Left), Shift(Left), Shift(Left), Shift(Left)], 0),
    ];
    for (keys, faults) in cases {
        let mut bench = Bench::with(&["##........", "", ""], Shape::O);
        bench.tap(keys);
        bench.tap(&[Drop]);
        assert_eq!(bench.run.tally.faults, faults);
        assert_eq!(bench.run.tally.keys_a_piece(), keys.len() as f64 + 1.0);
    }
}

#[test]
fn clears_cancel_garbage_and_the_rest_rises_with_a_lock_that_clears_nothing() {
    let mut bench = Bench::with(&FOUR_READY, Shape::I);
    bench.play(Step::Garbage { rows: 3, hole: 0 });
    bench.play(Step::Garbage { rows: 11, hole: 7 });
    bench.tap(&INTO_THE_SHAFT);
    assert_eq!((bench.run.garbage.rows(), bench.run.tally.sent), (10, 0));
    // It has not been on show for long enough.
    bench.tap(&[Drop]);
    assert_eq!(bench.run.garbage.rows(), 10);
    bench.wait(500);
    bench.tap(&[Drop]);
    assert_eq!(bench.run.garbage.rows(), 2);
    assert_eq!(bench.run.well.field.rows[..8], [FULL_ROW ^ 1 << 7; 8]);

    bench.draw(&FOUR_READY, Shape::I);
    bench.tap(&INTO_THE_SHAFT);
    assert_eq!((bench.run.garbage.rows(), bench.run.conduct().attack), (0, 3));
}

#[test]
fn each_mode_ends_as_it_should() {
    for (mode, lines) in [(Mode::Sprint, 36), (Mode::Marathon, 146)] {
        for (before, status) in [(lines - 1, Status::Playing), (lines, Status::Over(Outcome::Won))]
        {
            let mut bench = Bench::new(mode, 0);
            bench.run.tally.lines = before;
            bench.draw(&FOUR_READY, Shape::I);
            bench.tap(&INTO_THE_SHAFT);
            assert_eq!(bench.run.status, status);
            assert_eq!(bench.run.tally.score, 800 * (1 + before / 10));
        }
    }
    let mut ultra = Bench::new(Mode::Ultra, 0);
    ultra.play(Step::Start);
    ultra.now = millis(110_000);
    ultra.wait(9_999);
    assert_eq!(ultra.run.status, Status::Playing);
    ultra.wait(1);
    let summary = ultra.run.summary(Seat::First, millis(120_002));
    assert_eq!((summary.outcome, summary.time), (Outcome::Won, millis(120_000)));

    let mut dig = Bench::new(Mode::Dig, 0);
    let rows = dig.run.well.field.rows;
    assert_eq!(dig.run.well.field.height(), 10);
    assert!(rows[..10].windows(2).all(|pair| pair[0] != pair[1] && pair[0].count_ones() == 9));
    dig.play(Step::Start);
    dig.draw(&FOUR_READY[1..], Shape::I);
    dig.tap(&INTO_THE_SHAFT);
    assert_eq!(dig.run.status, Status::Over(Outcome::Won));

    let mut idle = Bench::new(Mode::Battle, 0);
    idle.wait(300_000);
    assert_eq!(idle.run.status, Status::Over(Outcome::Lost));
}
