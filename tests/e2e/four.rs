use std::fs;

use serde_json::{Value, json};

use crate::support::{reference_puzzles, tool};

#[test]
fn positions_are_solved_a_line_at_a_time() {
    let input = "\u{feff}# Openings\r\n4\r\n\r\n 112233, 18\r1212121\r\n";
    assert_eq!(tool("four solve -", input.as_bytes()).out, "4 -1\n112233 18\n1212121 -18\n");
    let solved = tool("four solve - --json", b"112233").json();
    assert_eq!(solved, json!({ "moves": "112233", "score": 18 }));
}

#[test]
fn positions_are_read_in_the_forms_that_people_write() {
    for form in [
        "Two openings\n1 1 2 2 3 3\n4 4",
        "1,1,2,2,3,3\n4\t4",
        "1-1-2-2-3-3\n44",
        "moves;score\n\"112233\";18\n44;1\n;",
        "{\"moves\":\"112233\",\"score\":18}\n{\"moves\":\"44\"}",
    ] {
        let windows = format!("\u{feff}{}", form.replace('\n', "\r\n"));
        let bytes: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(tool("four solve -", &bytes).out, "112233 18\n44 1\n", "{form}");
    }
    assert_eq!(tool("four solve -", b"1 2\n2 1\n").out, "1 2\n2 1\n");
}

#[test]
fn a_bad_position_is_named_by_its_line() {
    let solve = |input: &[u8]| tool("four solve -", input);
    solve(b"44\n\n448\n").fails(1, "line 3: move 3: '8' is not a column");
    solve(b"1111111").fails(1, "line 1: move 7: Column 1 is full");
    solve(b"12121212").fails(1, "line 1: move 8: The game is over");
    solve(b"44 53 1").fails(1, "line 1: separate all the columns or none");
    solve(b"4 4").fails(1, "line 1: this could be two columns, or a column and its score");
    solve(b"4453\nsolved").fails(1, "line 2: move 1: 's' is not a column");
    solve(b"\n").fails(1, "there is no position");
    solve(b"4\xff").fails(1, "line 1: move 2");
    assert_eq!(tool("four solve", b"").status, Some(2));
    assert_eq!(tool("four", b"").status, Some(2));
}

#[test]
#[ignore = "needs REFERENCE_PUZZLES: a folder whose four/*.txt hold positions and their scores"]
fn four_reference_scores() {
    let mut checked = 0;
    for entry in fs::read_dir(reference_puzzles("four")).unwrap() {
        let path = entry.unwrap().path();
        let text = fs::read_to_string(&path).unwrap();
        let known: Vec<_> = text.lines().map(|line| line.split_once(' ').unwrap()).collect();
        let positions: Vec<&str> = known.iter().map(|(moves, _)| *moves).collect();
        let printed = tool("four solve - --json", positions.join("\n").as_bytes());
        assert_eq!(printed.out.lines().count(), known.len(), "{}", printed.error);
        for (line, (moves, score)) in printed.out.lines().zip(known) {
            let solved: Value = serde_json::from_str(line).unwrap();
            assert_eq!(solved["score"].to_string(), score, "{}: {moves}", path.display());
            checked += 1;
        }
    }
    assert!(checked > 0);
}
