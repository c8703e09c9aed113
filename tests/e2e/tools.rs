use std::{fs, path::Path};

use serde_json::{Value, json};

use crate::support::{program, run, tool};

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
fn odds_are_by_row_and_a_contradiction_is_named() {
    assert_eq!(
        tool("odds - --mines 1 --json", b"11\r\n#.\r\n").json(),
        json!({ "odds": [[null, null], [0.5, 0.5]] })
    );
    tool("odds - --mines 2", b"11\n..").fails(1, "with --mines 2");
    tool("odds - --mines 1", b"13\n..").fails(1, "around row 1");
}

#[test]
#[ignore = "needs REFERENCE_GAMES: a folder of real boards and replays, with expected.tsv"]
fn real_games_give_the_values_that_other_programs_do() {
    let folder = std::env::var("REFERENCE_GAMES").unwrap();
    let table = fs::read_to_string(Path::new(&folder).join("expected.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().map(|line| line.split('\t').collect()).collect();
    let (mut checked, mut faults) = (0, Vec::new());
    for (row, extension) in
        rows[1..].iter().flat_map(|row| ["txt", "abf", "rawvf"].map(|extension| (row, extension)))
    {
        let path = Path::new(&folder).join(row[0]).with_extension(extension);
        if !path.exists() {
            continue;
        }
        let analysis = run(program().args(["analyze", "--json"]).arg(&path), b"").json();
        for (&column, expected) in rows[0].iter().zip(row) {
            let (found, tolerance) = match (column, &analysis[column]) {
                ("time_s", _) => (analysis["time_ms"].as_f64().map(|ms| ms / 1000.0), 0.02),
                ("zini" | "left" | "right" | "chords", found) => (found.as_f64(), 1.0),
                (_, Value::Bool(won)) => (Some(f64::from(*won)), 0.0),
                (_, found) => (found.as_f64(), 0.0),
            };
            if let (Some(found), Ok(expected)) = (found, expected.parse::<f64>()) {
                checked += 1;
                faults.extend(
                    ((found - expected).abs() > tolerance).then(|| {
                        format!("{}.{extension}: {column} {found}, not {expected}", row[0])
                    }),
                );
            }
        }
        assert_eq!(analysis.get("won").is_some(), extension == "rawvf");
    }
    assert!(checked > 0 && faults.is_empty(), "{faults:#?}");
}
