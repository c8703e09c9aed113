use std::collections::BTreeSet;

use proptest::prelude::*;
use ratatui::layout::Position;

use super::{
    board::{Clues, Ink, Line, Square},
    line::{Clue, LONGEST_LINE, Strip, first_bits},
    solver::Solved,
    *,
};
use crate::{
    cabinet::{
        Outcome, Status,
        puzzle::{Puzzle, testing::TestPlayer},
    },
    term::{Button, MouseAct},
    testing::seeded,
};

fn made(side: usize, seed: u64) -> Board {
    generator::generate(side, &mut Dice::numbered(Some(seed))).unwrap()
}

fn sit(solution: &Board) -> TestPlayer {
    TestPlayer::new(&level(solution.width()), &opening(solution, None))
}

fn cells(player: &TestPlayer, row: usize) -> String {
    player.state()["cells"][row].as_str().unwrap().into()
}

/// Tries every filling of the line.
fn by_brute_force(clue: &Clue, strip: Strip) -> Option<Strip> {
    let all = first_bits(strip.length);
    let fits = |&own: &u128| {
        own & strip.crossed == 0 && !own & strip.filled == 0 && Clue::of(own) == *clue
    };
    let as_strip = |own: u128| Strip { filled: own, crossed: all & !own, ..strip };
    let common = |one: Strip, other: Strip| Strip {
        filled: one.filled & other.filled,
        crossed: one.crossed & other.crossed,
        ..one
    };
    (0..=all).filter(fits).map(as_strip).reduce(common)
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn the_line_solver_agrees_with_brute_force(length in 1..=11_usize, bits: [u16; 4], is_true: bool) {
        let [goal, other, known, sparse] = bits.map(|own| u128::from(own) & first_bits(length));
        let known = known & sparse;
        let cells = if is_true { goal } else { other };
        let strip = Strip { length, filled: cells & known, crossed: !cells & known };
        let clue = Clue::of(goal);
        prop_assert_eq!(clue.fit(strip).map(|fit| fit.strip), by_brute_force(&clue, strip));
    }
}

#[test]
fn the_longest_line_is_solved_too() {
    let fit = |lengths: &[u8]| Clue(lengths.into()).fit(Strip::blank(LONGEST_LINE)).unwrap().strip;
    assert_eq!(fit(&[125]).filled, first_bits(LONGEST_LINE));
    assert_eq!(fit(&[]).crossed, first_bits(LONGEST_LINE));
    assert_eq!(fit(&[63]).filled, 1 << 62);
}

#[test]
fn the_gallery_has_named_pictures_that_lines_alone_solve() {
    assert!(PICTURES.len() >= 60);
    assert_eq!(PICTURES.iter().map(|own| own.name).collect::<BTreeSet<_>>().len(), PICTURES.len());
    for picture in PICTURES.iter() {
        let solution = picture.solution();
        assert!(SIDES.contains(&picture.side()), "{}", picture.name);
        assert_eq!(solver::solve(&solution.clues()), Solved::Whole(solution), "{}", picture.name);
    }
    assert!(Nonogram.unlisted_level(&LevelId("nonogram-picture-64".into())).is_some());
    assert!(Nonogram.unlisted_level(&LevelId("nonogram-picture-01".into())).is_none());
}

#[test]
fn a_generated_puzzle_is_a_shape_that_lines_alone_solve() {
    for (side, seed) in SIDES.into_iter().flat_map(|side| (0..20).map(move |seed| (side, seed))) {
        let solution = made(side, seed);
        let runs = Stroke::all_of(&solution).count();
        assert!(side == 5 || solution.filled_cells() > 3 * runs, "{:#?}", solution.rows_in_signs());
        assert_eq!(solver::solve(&solution.clues()), Solved::Whole(solution));
    }
}

#[test]
fn the_solver_says_when_lines_do_not_finish_and_when_nothing_can() {
    let clues = |text: &str| file::read(text).unwrap().remove(0);
    assert_eq!(solver::solve(&clues("2x2:1/1/1/1")), Solved::Partly(Board::blank(2, 2)));
    assert_eq!(solver::solve(&clues("2x2:2/2/1/1")), Solved::Impossible(Line::Row(0)));
}

#[test]
fn every_hint_is_sound_and_hints_alone_finish_after_mistakes() {
    for solution in SIDES
        .into_iter()
        .map(|side| made(side, 1))
        .chain(PICTURES.iter().step_by(7).map(|own| own.solution()))
    {
        let mut sheet =
            Sheet::dealt(&NonogramDeal { clues: solution.clues(), picture: None }).unwrap();
        sheet.act(&Stroke::along(Line::Row(1), 0..5, Ink::Filled)).unwrap();
        sheet.act(&Stroke::along(Line::Column(2), 2..5, Ink::Crossed)).unwrap();
        let wrong = |board: &Board| {
            board
                .squares()
                .filter(|&own| ![Ink::Blank, solution.ink(own)].contains(&board.ink(own)))
                .count()
        };
        while sheet.outcome().is_none() {
            let before = sheet.board.clone();
            sheet.act(&hints::advise(&sheet.clues, &before).plan[0]).unwrap();
            assert_eq!(wrong(&sheet.board), wrong(&before).saturating_sub(1));
            assert_ne!(sheet.board, before);
        }
    }
}

#[test]
fn hints_say_why() {
    insta::assert_snapshot!(sit(&PICTURES[7].solution()).follow_hints().join("\n"));
}

#[test]
fn a_run_is_finished_when_its_line_is_met_or_crosses_tie_it_to_an_edge() {
    let finished = |signs: &str| {
        let bits = |wanted: char| {
            signs.chars().rev().fold(0, |bits, sign| bits << 1 | u128::from(sign == wanted))
        };
        Clue(vec![2, 1, 2]).finished(Strip {
            length: signs.len(),
            filled: bits('#'),
            crossed: bits('x'),
        })
    };
    assert_eq!(finished(".##.#..##"), [true; 3]);
    assert_eq!(finished("x##......"), [true, false, false]);
    assert_eq!(finished(".##....##"), [false, false, true]);
    assert_eq!(finished("###...#x#"), [false; 3]);
}

#[test]
fn a_drag_keeps_to_its_line_shows_its_length_and_spares_the_other_ink() {
    let mut player = sit(&made(5, 1));
    player.keys("lx");
    let cross = player.find("x");
    let at = |column: u16, row: u16| Position::new(cross.x - 3 + 3 * column, cross.y + row);
    player.mouse(MouseAct::Press(Button::Left), at(0, 0));
    player.mouse(MouseAct::Drag, at(3, 1));
    assert_eq!(player.note(), "4 cells, in a run of 2.");
    player.mouse(MouseAct::Release(Button::Left), at(3, 1));
    assert_eq!([cells(&player, 0), cells(&player, 1)], ["#x##.", "....."]);
    player.keys("u");
    assert_eq!(cells(&player, 0), ".x...");
    player.keys("jvhhx");
    assert_eq!(cells(&player, 1), ".xxx.");
    assert_eq!(
        player.say("fill 1 1 2 2").unwrap_err(),
        "Both ends have to be in one row, or in one column."
    );
}

#[test]
fn a_phone_scrolls_by_touch_with_the_clues_in_view() {
    let mut player = sit(&made(20, 1));
    for _ in 0..4 {
        for arrow in ["▾", "▸"] {
            if player.screen().contains(arrow) {
                player.tap_on(arrow);
            }
        }
    }
    let corner = player.find("_.|");
    player.tap(corner);
    assert!(cells(&player, 19).contains('#'));
    insta::assert_snapshot!(player.screen());
}

#[test]
fn a_picture_of_the_gallery_is_named_only_when_it_is_solved() {
    let level = gallery_level(1).unwrap();
    let mut player = TestPlayer::new(&level, &(level.deal)([0; 32]).unwrap());
    let squares: Vec<Square> =
        Stroke::all_of(&PICTURES[1].solution()).flat_map(Stroke::squares).collect();
    let mut said = String::new();
    for Square { row, column } in squares {
        assert!(!(said + &player.screen()).contains("Toadstool"));
        said = player.say(&format!("fill {} {}", row + 1, column + 1)).unwrap();
    }
    assert_eq!(player.game.status(), Status::Over(Outcome::Won));
    assert!(said.ends_with("The picture is: Toadstool.") && player.screen().contains("Toadstool"));
}

#[test]
fn a_file_is_read_as_people_save_it() {
    let clues = |lines: &[&[u8]]| lines.iter().map(|own| Clue(own.to_vec())).collect();
    let expected =
        Clues { rows: clues(&[&[1, 1], &[], &[3]]), columns: clues(&[&[1, 1], &[1], &[1, 1]]) };
    for text in [
        &file::write(&expected),
        "title \"A # b\"\r\nWidth: 3\r\nheight 3\r\n\r\ncolumns\r\n1 1\r\n1 # one\r\n1, 1\r\n\r\nrows\r\n1,1\r\n\r\n3\r\n\r\n",
        "rows\n1,1\n0\n3\n\n# now the others\ncolumns\n1,1\n1\n1,1",
        "width 3\n\nheight 3\n\nrows\n\n1,1\n\n0\n\n3\n\ncolumns\n\n1,1\n\n1\n\n1,1\n\ngoal \"101000111\"",
        "3x3:1.1/1/1.1/1.1//3",
        r#"{"rows":[[1,1],[],[3]],"columns":[[1,1],[1],[1,1]],"solution":null}"#,
    ] {
        assert_eq!(
            file::read(&format!("{text}\n{text}")).unwrap(),
            [expected.clone(), expected.clone()],
            "{text}"
        );
    }
    for (text, cause) in [
        ("width 1\nheight 2\nrows\n1\ncolumns\n1", "line 3: 1 clues follow, and the size says 2"),
        ("rows\n1\n1,1\ncolumns\n1\n1", "line 3: this clue needs 3 cells, and there are 2"),
        ("rows\n1a\ncolumns\n1", "line 2: \"1a\" is not a number"),
        ("width 99999999999999999999", "line 1: \"99999999999999999999\" is not a number"),
        ("\nrows\n1", "line 2: there are rows, but no columns"),
        ("rows\ncolumns", "line 1: there are 0 rows"),
        ("1,2", "line 1: a clue has to stand under rows or columns"),
        ("", "there is no puzzle"),
    ] {
        let error = format!("{:#}", file::read(text).unwrap_err());
        assert!(error.starts_with(cause), "{error}");
    }
}
