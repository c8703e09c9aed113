use std::{collections::BTreeSet, fs, path::PathBuf};

use serde_json::{Value, json};

use crate::support::{files, program, run, tool};

#[test]
fn a_seed_always_gives_the_same_boards() {
    let boards = tool("generate beginner --no-guess --count 2 --seed 1 --json", b"").out;
    insta::assert_snapshot!(boards);
    assert_eq!(
        tool("autoplay beginner --games 200 --seed 1 --json", b"").json(),
        json!({ "games": 200, "wins": 192 })
    );
}

#[test]
fn a_generated_board_can_be_analysed() {
    let analysis =
        tool("analyze - --json", tool("generate 30x16/170 --no-guess", b"").out.as_bytes()).json();
    assert_eq!(
        (&analysis["width"], &analysis["mines"], analysis.get("won")),
        (&json!(30), &json!(170), None)
    );
    tool("generate 2x2/1 --no-guess", b"").fails(1, "found no 2x2/1 board");
    assert_eq!(tool("generate nothing", b"").status, Some(2));
}

#[test]
fn either_output_of_generate_is_one_board_to_analyse() {
    let analyse = |call: &str| tool("analyze - --json", tool(call, b"").out.as_bytes());
    let expected = analyse("generate expert --seed 1").json();
    assert_eq!(analyse("generate expert --seed 1 --json").json(), expected);
    analyse("generate expert --count 2").fails(1, "line 18: a second board");
    analyse("generate expert --count 2 --json").fails(1, "line 2: a second board");
}

#[test]
fn odds_are_by_row_and_a_contradiction_is_named() {
    assert_eq!(
        tool("odds - --mines 1 --json", b"11\r\n#.\r\n").json(),
        json!({ "odds": [[null, null], [0.5, 0.5]] })
    );
    tool("odds - --mines 2", b"11\n..").fails(1, "with --mines 2");
    tool("odds - --mines 1", b"13\n..").fails(1, "around row 1");
}

#[test]
fn a_mine_file_needs_no_count_and_a_plain_position_does() {
    let file = b"2x2x1\n11\nFH\n";
    let odds = json!({ "odds": [[null, null], [0.5, 0.5]] });
    assert_eq!(tool("odds - --json", file).json(), odds);
    assert_eq!(tool("odds - --mines 1 --json", file).json(), odds);
    tool("odds - --mines 2", file).fails(1, "this says 1 mines, but --mines says 2");
    tool("odds -", b"2x2x2\n11\nHH").fails(1, "with the file's mine count, 2");
    tool("odds -", b"11\n..").fails(2, "add --mines N");
}

const BOARD_COLUMNS: [&str; 7] =
    ["width", "height", "mines", "bbbv", "openings", "islands", "zini"];
const REPLAY_COLUMNS: [&str; 6] = ["won", "time_s", "solved_bbbv", "left", "right", "chords"];

/// The value of a column, and how far other programs may differ in it.
fn analysed(analysis: &Value, column: &str) -> (Option<f64>, f64) {
    match column {
        "time_s" => (analysis["time_ms"].as_f64().map(|millis| millis / 1000.0), 0.02),
        "won" => (analysis[column].as_bool().map(f64::from), 0.0),
        "zini" | "left" | "right" | "chords" => (analysis[column].as_f64(), 1.0),
        _ => (analysis[column].as_f64(), 0.0),
    }
}

#[test]
#[ignore = "needs REFERENCE_GAMES: a folder of real boards and replays, with expected.tsv"]
fn real_games_give_the_values_that_other_programs_do() {
    let folder = PathBuf::from(std::env::var("REFERENCE_GAMES").unwrap());
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let mut rows = table.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let heading = rows.next().unwrap();
    let is_game = |path: &PathBuf| {
        path.extension().is_some_and(|kind| kind != "md" && kind != "tsv")
            && !path.ends_with("LICENSES.txt")
    };
    let mut unread: BTreeSet<PathBuf> = files(&folder).into_keys().filter(is_game).collect();
    assert!(!unread.is_empty());
    let mut faults = Vec::new();
    for row in rows {
        let expected = |column: &str| row[heading.iter().position(|own| *own == column).unwrap()];
        let path = |extension: &str| folder.join(expected("name")).with_extension(extension);
        // Every game has a layout, one with an outcome has a replay, and some have a board file.
        let mut wanted = vec![(path("txt"), BOARD_COLUMNS.to_vec())];
        if expected("won") != "-" {
            wanted.push((path("rawvf"), [&BOARD_COLUMNS[..], &REPLAY_COLUMNS].concat()));
        }
        if unread.contains(&path("abf")) {
            wanted.push((path("abf"), BOARD_COLUMNS.to_vec()));
        }
        for (path, columns) in wanted {
            assert!(unread.remove(&path), "{} is missing", path.display());
            let analysis = run(program().args(["analyze", "--json"]).arg(&path), b"").json();
            for column in columns {
                let (found, tolerance) = analysed(&analysis, column);
                let found = found.unwrap_or_else(|| panic!("no {column} in {analysis}"));
                // The other programs give no clicks for some replays.
                if expected(column) == "-" && ["left", "right", "chords"].contains(&column) {
                    continue;
                }
                let expected: f64 = expected(column).parse().unwrap();
                if (found - expected).abs() > tolerance {
                    faults.push(format!("{}: {column} {found}, not {expected}", path.display()));
                }
            }
        }
    }
    assert!(faults.is_empty() && unread.is_empty(), "{faults:#?}, not in the table: {unread:#?}");
}

/// Where the table is wrong. Its program knows no question marks, and so loses track of this game:
/// no click opens a mine, the last one clears the board, and Arbiter has it as a high score.
const CORRECTIONS: [(&str, &str, &str); 2] = [
    ("avf-052-beg-marks-lost.avf", "won", "1"),
    ("avf-052-beg-marks-lost.avf", "solved_bbbv", "16"),
];

#[test]
#[ignore = "needs REFERENCE_REPLAYS: a folder of AVF, RMV and EVF replays, with expected.tsv"]
fn real_replays_give_the_values_that_other_programs_do() {
    let folder = PathBuf::from(std::env::var("REFERENCE_REPLAYS").unwrap());
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let mut rows = table.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let heading = rows.next().unwrap();
    let is_replay = |path: &PathBuf| {
        path.extension().is_some_and(|kind| kind == "avf" || kind == "rmv" || kind == "evf")
    };
    let mut unread: BTreeSet<PathBuf> = files(&folder).into_keys().filter(is_replay).collect();
    assert!(!unread.is_empty());
    let mut faults = Vec::new();
    for row in rows {
        let listed = |column: &str| row[heading.iter().position(|own| *own == column).unwrap()];
        let name = listed("name");
        assert!(unread.remove(&folder.join(name)), "{name} is missing");
        // By standard input, so that only the content tells the format.
        let analysis = tool("analyze - --json", &fs::read(folder.join(name)).unwrap()).json();
        for column in ["width", "height", "mines", "bbbv", "won", "solved_bbbv", "time_s"] {
            let (found, tolerance) = analysed(&analysis, column);
            let found = found.unwrap_or_else(|| panic!("no {column} in {analysis}"));
            let correction = CORRECTIONS.iter().find(|own| (own.0, own.1) == (name, column));
            let expected: f64 = correction.map_or(listed(column), |own| own.2).parse().unwrap();
            if (found - expected).abs() > tolerance {
                faults.push(format!("{name}: {column} {found}, not {expected}"));
            }
        }
    }
    assert!(faults.is_empty() && unread.is_empty(), "{faults:#?}, not in the table: {unread:#?}");
}
