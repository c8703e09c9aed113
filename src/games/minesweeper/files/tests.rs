use std::time::Duration;

use proptest::prelude::*;
use rand::{SeedableRng, rngs::ChaCha8Rng};

use super::{
    file::{MOST_TURNS, Replay},
    *,
};
use crate::games::minesweeper::{
    rules::{Cell, Layout, Occasion, Round, Setup, Turn},
    testing::shapes,
};

const REPLAY: &str = "Player: Jo\nWidth: 3\nHeight: 2\nMines: 1\nBoard:\n*00\n000\nEvents:\n\
    -0.50 rc 1 1 (8 8)\n-0.40 rr 1 1 (8 8)\n0.00 lc 2 2 (24 24)\n0.00 lr 2 2 (24 24)\n\
    0.50 lr (-3 900)\n1.00 lc (24 24)\n1.10 rc (24 24)\n1.25 lr (24 24)\n1.30 rr (24 24)\n";

pub(super) fn analyse(bytes: &[u8]) -> Result<Analysis, String> {
    read(bytes).map(|file| Analysis::of(&file)).map_err(|error| error.to_string())
}

#[track_caller]
pub(super) fn assert_log_reproduces(file: &File) {
    let replay = file.replay.as_ref().unwrap();
    let mut round = Round::new(replay.round.setup);
    round.field.lay(file.layout.clone());
    for (_, turn) in &replay.turns {
        round.take(turn).unwrap();
    }
    assert_eq!(round.field, replay.round.field);
    assert!(replay.turns.is_sorted_by_key(|(at, _)| *at));
}

#[test]
fn a_replay_keeps_its_turns_up_to_a_limit() {
    let with_waste = REPLAY.replace("0.50 lr (-3 900)", "0.50 lr (24 24)");
    let turns = read(with_waste.as_bytes()).unwrap().replay.unwrap().turns;
    let expected = [
        (0, Turn::Flag(Cell(0))),
        (0, Turn::Open(Cell(4))),
        (500, Turn::Open(Cell(4))),
        (1250, Turn::Chord(Cell(4))),
    ];
    assert_eq!(turns, expected.map(|(millis, turn)| (Duration::from_millis(millis), turn)));
    let endless = REPLAY.replace("0.50 lr (-3 900)\n", &"1 lr (24 24)\n".repeat(MOST_TURNS));
    assert!(analyse(endless.as_bytes()).unwrap_err().ends_with("over 400000 clicks"));
}

#[test]
fn a_replay_runs_through_the_rules() {
    let Replay { round, time, .. } = read(REPLAY.as_bytes()).unwrap().replay.unwrap();
    assert!(round.field.is_clear());
    let clicks = round.clicks;
    assert_eq!((time.as_millis(), clicks.left, clicks.right, clicks.chords), (1250, 2, 1, 1));
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    let utf16 = format!("\u{feff}{REPLAY}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants: [Vec<u8>; 6] = [
        REPLAY.replace('\n', " \r\n\r\n").into(),
        REPLAY.replace('\n', "\r").into(),
        format!("\u{feff}{}", REPLAY.to_uppercase()).into(),
        REPLAY.replace("Events:\n", "").into(),
        [b"Name: \xc0\xfe\n", REPLAY.as_bytes()].concat(),
        utf16,
    ];
    for variant in variants {
        assert_eq!(analyse(&variant), analyse(REPLAY.as_bytes()), "{}", variant.escape_ascii());
    }
    assert_eq!(analyse(b"\x03\x02\x00\x01\x00\x00"), analyse(b"*.0\r\n...  \n\n"));
}

#[test]
fn errors_name_the_line_and_the_cause() {
    let cases: [(Vec<u8>, &str); 10] = [
        (REPLAY.replace("Mines: 1", "Mines: 2").into(), "line 4: the header says 2 mines"),
        (REPLAY.repeat(2).into(), "line 22: a second board begins here"),
        (REPLAY.replace("Height: 2", "Height: two").into(), "line 3: Height must be"),
        (REPLAY[..20].into(), "line 2: the file ends before"),
        (REPLAY[..REPLAY.len() - 4].into(), "line 17: the rr event has no (x y)"),
        (REPLAY[..REPLAY.find("1.00").unwrap()].into(), "line 13: the replay ends before"),
        (b"*..\n..\n".into(), "line 2: this row has 2 cells"),
        (b"*.\n.\x1b\n".into(), "line 2: '?' in column 2"),
        (b"\x03\x02\x00\x02\x00\x00".into(), "as an MBF board, 2 mines take 8 bytes"),
        (vec![b'.'; LARGEST_FILE + 1], "the file is over 16 MiB"),
    ];
    for (bytes, start) in cases {
        let error = analyse(&bytes).unwrap_err();
        assert!(error.starts_with(start), "{error}");
    }
}

const BOARD: &str = "*...\n....\n..*.\n";

#[test]
fn a_board_is_read_in_the_forms_that_people_write() {
    let layout = read(BOARD.as_bytes()).unwrap().layout;
    for form in [
        "* . . .\n. . . .\n. . * .",
        "*\t.\t.\t.\n.\t.\t.\t.\n.\t.\t*\t.",
        "*, 0, 0, 0,\n0, 0, 0, 0,\n0, 0, *, 0,\n,,,,",
        "sep=;\n\"*\";.;.;.\n.;.;.;.\n.;.;\"*\";.",
        "+-------+\n|*|.|.|.|\n|.|.|.|.|\n|.|.|*|.|\n+-------+",
        "*100\n1211\n01*1",
        "x 1 . .\n1 2 1 1\n. 1 X 1",
        "Xooo\noooo\nooXo",
        "*---\n----\n--*-",
        "|----|\n|*...|\n|....|\n|..*.|\n|----|",
        "|*|-|-|-|\n|---|---|---|---|\n|-|-|-|-|\n|-|-|*|-|",
        "1000\n0000\n0010",
        "  1 2 3 4\n1 * . . .\n2 . . . .\n3 . . * .",
        "Easy\n   A B C D\n3: * . . .\n2: . . . .\n1: . . * .\nGood luck",
        ",0,1,2,3\n0,1,0,0,0\n1,0,0,0,0\n2,0,0,1,0",
        "|   | a | b | c | d |\n|---|---|---|---|---|\n| 1 | * | . | . | . |\n| 2 | . | . | . | . |\n| 3 | . | . | * | . |",
        "4x3/2\n  1 2 3 4\n1 * . . .\n2 . . . .\n3 . . * .",
        "|A|B|C|D|\n|-|-|-|-|\n|*|-|-|-|\n|-|-|-|-|\n|-|-|*|-|",
        "| |1|2|3|4|\n|:-:|:-:|:-:|:-:|:-:|\n|1|*|.|.|.|\n|2|.|.|.|.|\n|3|.|.|*|.|",
        "id,a,b,c,d\n0,1,0,0,0\n1,0,0,0,0\n2,0,0,1,0",
        "  1234\n1 *...\n2 ....\n3 ..*.",
        "A B C D\n* . . .\n. . . .\n. . * .",
        "Board: mine, 25 Dec\n====\n\n*...\n....\n..*.\nStart at x=2, y=1, counted from 0.",
        "# Easy\n4x3/2\n*...\n....\n..*.",
        "Easy\n*...\n\n....\n\n..*.",
        "3 4\n*...\n....\n..*.",
        "Width: 4\nHeight: 3\n*...\n....\n..*.",
        "Width: 4\nBoard:\n* 0 0 0\n0 0 0 0\n0 0 * 0",
        r#"{"height":3,"rows":["*...","....","..*."],"start":{"x":2,"y":1},"width":4}"#,
    ] {
        let windows = format!("\u{feff}{}\r\n", form.replace('\n', "\r\n"));
        let little = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big = windows.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [form.as_bytes().to_vec(), windows.into_bytes(), little, big] {
            assert_eq!(read(&bytes).map(|file| file.layout), Ok(layout.clone()), "{form}");
        }
    }
}

#[test]
fn a_board_that_could_mean_two_things_is_refused() {
    for (form, start) in [
        ("*1.\n12.", "line 2: '2' in column 2 does not match the mines around it, which are 1"),
        ("*1\n01", "line 2: '0' in column 1 does not match"),
        ("*.\n.x", "line 2: 'x' in column 2 and '*' could each be a mine"),
        ("--\n*0", "line 2: '0' in column 2 and '-' could each be a safe cell"),
        ("#.\n..", "line 1: '#' in column 1 could be a mine or a covered cell"),
        ("*,,\n,,*", "line 1: a blank could be a cell or spacing"),
        ("* 1   1 *\n1 1   1 1", "line 1: a blank could be a cell or spacing"),
        ("*1 1*\n11 11", "line 1: column 1 has several signs"),
        ("*.\n..\n\n.*\n..", "line 4: a second board begins here"),
        ("One\n*.\n..\nTwo\n.*\n..", "line 4: words stand between the rows"),
        ("{\"rows\":[\"*.\"]}\n{\"rows\":[\".*\"]}", "line 2: a second board begins here"),
        ("{\"width\":3,\"rows\":[\"*.\"]}", "line 1: the rows are 2x1"),
        ("{\"bbbv\":3}", "line 1: this is not a board from generate --json: missing field"),
        ("..qq\n*...", "line 1: 'q' in column 3 is not one of"),
        ("|*---|\n|----|\n|--*-|", "line 2: this could be a rule or a row of safe cells"),
        ("SSSS\n*...", "line 1: 'S' in column 1 is not one of"),
        ("  1 2\n1 * .\n3 . .", "line 2: this row has 3 cells"),
        ("  A B C D\n0 0 0 1\n1 0 0 0", "line 1: 'A' in column 1"),
        ("A B C\n_ _ _\n* _ _", "line 1: 'A' in column 1"),
        ("9x9\n*...\n....", "line 2: this row has 4 cells"),
    ] {
        let error = analyse(form.as_bytes()).unwrap_err();
        assert!(error.starts_with(start), "{form}: {error}");
    }
}

#[test]
fn labels_go_past_z_and_numbers_that_could_be_cells_are_cells() {
    let letters = ('A'..='Z').map(String::from).chain(["AA".into(), "AB".into()]);
    let row = ". ".repeat(27);
    let wide = format!("{}\n1 * {row}\n2 . {row}", letters.clone().collect::<Vec<_>>().join(" "));
    let plain = format!("* {row}\n. {row}");
    assert_eq!(read(wide.as_bytes()).unwrap().layout, read(plain.as_bytes()).unwrap().layout);
    let tall: String = letters.map(|label| format!("{label} o x o\n")).collect();
    let tall = read(format!("1 2 3\n{tall}").as_bytes()).unwrap().layout;
    assert_eq!(tall, read(".*.\n".repeat(28).as_bytes()).unwrap().layout);
    assert_eq!(read(b"0 1\n0 0\n1 0").unwrap().layout, read(b".*\n..\n*.").unwrap().layout);
}

#[test]
fn a_row_with_a_note_is_not_dropped_and_an_underline_is() {
    for (text, line) in
        [("*...\n....\n..*. <- here", 3), ("* . . . first\n. . . .", 1), ("top: *...\n....", 1)]
    {
        let error = read(text.as_bytes()).err().unwrap().to_string();
        assert!(error.contains(&format!("line {line}: words stand beside")), "{error}");
    }
    let underlined = read(b"An easy one\n----\n*...\n...*").unwrap();
    assert_eq!(underlined.layout.rows('.'), ["*...", "...*"]);
}

#[test]
fn a_position_takes_the_same_forms() {
    let numbers = |form: &str| {
        position(form.as_bytes(), Some(2))
            .map(|position| position.numbers)
            .map_err(|why| why.to_string())
    };
    let expected = Ok(vec![Some(1), None, None, None, Some(1), Some(1), None, None]);
    for form in ["1#..\n11..", "Stuck: help\n1 F ? ?\n1 1 ? ?", "1,x,.,.\n1,1,.,.", "1xxx\n11xx"] {
        assert_eq!(numbers(form), expected, "{form}");
    }
    for (form, start) in [
        ("1#.x\n11..", "line 1: 'x' in column 4 could be a known mine or a flag"),
        ("1#..\n11??", "line 2: '?' in column 3 and '.' could each be a hidden cell"),
        ("HHHH\n1#..\n11..", "line 1: 'H' in column 1 is not one of"),
        ("1#..\n11..\n1UU1", "line 3: 'U' in column 2 is not one of"),
        ("1#--\n11--", "line 1: '-' in column 3 could be hidden or open"),
    ] {
        let error = numbers(form).unwrap_err();
        assert!(error.starts_with(start), "{form}: {error}");
    }
}

const MINE_FILE: &str = "4x2x2\n1FHH\n11HH\n";

#[test]
fn a_mine_file_is_a_position_that_states_its_mines() {
    let expected = position(b"1#..\n11..", Some(2)).unwrap();
    for form in [
        MINE_FILE,
        "\u{feff}4X2X2\r\n1fhh\r\n\r\n11hh",
        "Stuck\n4 x 2 x 2\n1MH?\n11?H\nGame created by a coach",
        "4x2x2,,,\n1,F,H,H\n1,1,H,H",
        "4x2x2\n1F??\n11??",
    ] {
        for mines in [None, Some(2)] {
            assert_eq!(position(form.as_bytes(), mines), Ok(expected.clone()), "{form}");
        }
    }
    assert_eq!(position(b"2x2x1\nHH\nHH", None).unwrap().numbers, [None; 4]);
    // These are plain positions: under a size line, and with x for a mine.
    assert_eq!(position(b"4x2x2\n1#..\n11..", Some(2)), Ok(expected));
    assert_eq!(position(b"1x2x1\n11211", Some(2)).unwrap().shape.grid.height, 2);
}

#[test]
fn a_mine_file_that_is_at_odds_with_itself_is_refused() {
    let refusal = |form: &str, mines| position(form.as_bytes(), mines).unwrap_err().to_string();
    for (form, start) in [
        ("4x3x2\n1FHH\n11HH", "line 1: this says 4x3, but the rows are 4x2"),
        ("300x2x2\n1FHH\n11HH", "line 1: this says 300x2, but the rows are 4x2"),
        ("4x1x2\n1FHH\n11HH", "line 3: this row is beyond the stated height"),
        ("4x2x2\n1FHH\n11H", "line 3: this row has 3 cells"),
        ("4x2x2\n1FHH\n19HH", "line 3: '9' in column 2 is not one of 0 to 8, H"),
        ("4x2x70000\n1FHH\n11HH", "line 1: 70000 mines do not fit in 5 hidden cells"),
        (&MINE_FILE.repeat(2), "line 4: a second position begins here"),
        ("1#..\n11..", "the position does not say how many mines"),
        (REPLAY, "this is a RAWVF replay, not a position"),
    ] {
        let error = refusal(form, None);
        assert!(error.starts_with(start), "{form}: {error}");
    }
    assert_eq!(refusal(MINE_FILE, Some(3)), "line 1: this says 2 mines, but --mines says 3");
    assert!(analyse(MINE_FILE.as_bytes()).unwrap_err().starts_with("this is a .mine position"));
}

/// A replay with these options. Each event is its name and a cell's x and y, a second apart.
fn replay(options: &str, events: &str) -> String {
    let mut file = format!("{options}\nBoard:\n*0*00\n00000\nEvents:\n");
    for (second, event) in events.split(' ').enumerate() {
        let pixel = |digit: &str| 16 * digit.parse::<i32>().unwrap() + 8;
        file += &format!(
            "{second}.00 {} ({} {})\n",
            &event[..2],
            pixel(&event[2..3]),
            pixel(&event[3..])
        );
    }
    file
}

#[test]
fn the_options_of_a_replay_change_what_its_buttons_do() {
    let opening = "lc40 lr40 lc01 lr01";
    for (option, events, clicks) in [
        ("SuperClick: On", "rc00 rr00 lc01 lr01 rc20 rr20 lc31 lr31", (2, 2, 2)),
        ("SuperFlag: On", "lc10 lr10 lc11 lr11 rc01 rr01 rc20 rr20 mc11 mr11", (4, 2, 1)),
        ("ElmarTechnique: On", "lc10 lr00 lc11 lr00 lc21", (5, 0, 0)),
        ("NonoMouse: On", "lc10 mv10 mv11 mv21", (5, 0, 0)),
        (
            "QuestionMarks: On",
            "rc10 rr10 rc10 rr10 rc10 rr10 lc10 lr10 lc11 lr11 lc21 lr21",
            (5, 3, 0),
        ),
        ("Lives: 2", "lc00 lr00 lc10 lr10 lc11 lr11 lc21 lr21", (6, 0, 0)),
    ] {
        let play = |option| read(replay(option, &format!("{opening} {events}")).as_bytes());
        let file = play(option).unwrap();
        assert_log_reproduces(&file);
        let round = file.replay.unwrap().round;
        assert!(round.field.is_clear(), "{option}");
        assert_eq!(
            (round.clicks.left, round.clicks.right, round.clicks.chords),
            clicks,
            "{option}"
        );
        let without = play("Mode: Classic").ok().and_then(|file| file.replay);
        assert!(without.is_none_or(|replay| !replay.round.field.is_clear()), "{option}");
    }
}

#[test]
fn a_replay_that_stops_early_is_told_why() {
    let stopping = |option, end: &str| analyse((replay(option, "lc40 lr40") + end).as_bytes());
    assert!(stopping("", "nonstandard\nclosed 1 1").is_ok());
    assert!(stopping("", "2.00 defeat").is_ok());
    assert!(stopping("", "2.00 won").unwrap_err().contains("its clicks do not end it"));
    assert!(stopping("", "reset 1 1").unwrap_err().contains("dealt again"));
    assert!(stopping("Autoflag: On", "").unwrap_err().contains("flags that Autoflag placed"));
}

#[test]
fn an_export_gives_every_event_a_place_and_states_its_lives() {
    let layout = read(BOARD.as_bytes()).unwrap().layout;
    let setup = Setup { occasion: Occasion::Coop, ..Setup::custom(layout.shape(), false) };
    let turns = [
        Turn::Deal { mines: layout.to_bits(), first: Cell(1) },
        Turn::Open(Cell(0)),
        Turn::Question(Cell(4)),
    ];
    let file = write_rawvf(setup, &turns.map(|turn| (Duration::ZERO, turn))).unwrap();
    let clicks = "0.000 rc 1 2 (8 24)\n0.000 rr 1 2 (8 24)\n".repeat(2);
    assert!(file.ends_with(&format!("0.000 mt 1 2 (8 24)\n{clicks}0.000 nonstandard\n")), "{file}");
    assert!(file.contains("Mode: Cheat\nLives: 3\n"));
    let without_place = file.replace("mt 1 2 (8 24)", "mt");
    let field = |file: &str| read(file.as_bytes()).unwrap().replay.unwrap().round.field;
    assert_eq!(field(&without_place), field(&file));
}

proptest! {
    #![proptest_config(crate::testing::seeded(2000))]

    #[test]
    fn no_damage_causes_a_panic(
        sample in prop::sample::select(vec![REPLAY.as_bytes(), b"\x03\x02\x00\x01\x00\x00", b"*..\n...", b"1.#\n12.", b"3x2x1\n1FH\n11H", b"Easy\n2x2\nx,1\n1,1", br#"{"rows":["*.",".."]}"#]),
        damage in prop::collection::vec((any::<prop::sample::Index>(), prop_oneof![any::<u8>(), b'('..=b':']), 0..4),
        length: prop::sample::Index,
    ) {
        let mut bytes = sample.to_vec();
        for (place, byte) in damage {
            *place.get_mut(&mut bytes) = byte;
        }
        for bytes in [&bytes[..], &bytes[..length.index(bytes.len())]] {
            let report = analyse(bytes).map_or_else(|error| error, |analysis| analysis.to_string());
            prop_assert!(report.is_ascii() && !report.contains('\x1b'));
            if let Ok(Ok(odds)) = position(bytes, Some(1)).map(|position| position.odds()) {
                prop_assert!((odds.iter().flatten().sum::<f64>() - 1.0).abs() < 1e-9);
            }
        }
    }

    #[test]
    fn an_exported_game_reads_back_the_same(
        shape in shapes(6),
        seed: u64,
        clicks in prop::collection::vec((0..8u8, 0..36u16), 0..30),
        occasion in prop::sample::select(vec![Occasion::Solo, Occasion::Coop, Occasion::Race]),
    ) {
        let setup = Setup { occasion, ..Setup::custom(shape, false) };
        let is_by_mouse = clicks.iter().all(|&(kind, _)| kind < 5);
        let mines = Layout::random(shape, Cell(0), &mut ChaCha8Rng::seed_from_u64(seed)).to_bits();
        let mut round = Round::new(setup);
        let mut turns = vec![(Duration::ZERO, Turn::Deal { mines, first: Cell(0) })];
        round.take(&turns[0].1).unwrap();
        for (kind, cell) in clicks {
            let cell = Cell(cell % shape.grid.area() as u16);
            let turn = match kind {
                0 => Turn::Open(cell),
                1 => Turn::Chord(cell),
                5 => Turn::Flag(cell),
                6 => Turn::Question(cell),
                7 => Turn::Unmark(cell),
                _ => round.next_mark(cell, kind > 2),
            };
            if round.take(&turn).is_ok() {
                turns.push((Duration::from_millis(10 * turns.len() as u64), turn));
            }
        }
        let file = read(write_rawvf(setup, &turns).unwrap().as_bytes()).unwrap();
        assert_log_reproduces(&file);
        let read_back = file.replay.unwrap().round;
        prop_assert_eq!(read_back.field, round.field);
        prop_assert_eq!((read_back.clicks.left, read_back.clicks.chords), (round.clicks.left, round.clicks.chords));
        prop_assert!(!is_by_mouse || read_back.clicks.right == round.clicks.right);
    }
}
