//! The puzzles against other people's programs and data.

use std::{fs, process::Command};

use serde_json::{Value, json};

use crate::support::{Server, Text, key, reference_puzzles, tool};

fn read(path: &str) -> String {
    fs::read_to_string(reference_puzzles(path)).unwrap()
}

fn objects(call: &str, input: &str) -> Vec<Value> {
    tool(call, input.as_bytes()).objects()
}

fn field(objects: &[Value], name: &str) -> Vec<String> {
    objects.iter().map(|object| object[name].as_str().unwrap().into()).collect()
}

#[test]
#[ignore = "needs qqwing"]
fn qqwing_finds_one_solution_to_a_thousand_of_each_grade() {
    for grade in ["easy", "medium", "hard", "expert", "master"] {
        let made = objects(&format!("sudoku generate {grade} --count 1000 --seed 1 --json"), "");
        let puzzles = field(&made, "puzzle").join("\n") + "\n";
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("puzzles");
        fs::write(&file, puzzles).unwrap();
        let mut qqwing = Command::new("qqwing");
        qqwing
            .args(["--solve", "--count-solutions", "--one-line"])
            .stdin(fs::File::open(file).unwrap());
        let found = String::from_utf8(qqwing.output().unwrap().stdout).unwrap();
        let expected =
            |solution: &String| format!("{solution}\nThe solution to the puzzle is unique.\n");
        assert_eq!(made.len(), 1000);
        assert_eq!(found, field(&made, "solution").iter().map(expected).collect::<String>());
    }
}

#[test]
#[ignore = "needs REFERENCE_PUZZLES: a folder with sudoku/"]
fn sudoku_reference_counts_and_solutions() {
    let counted = read("sudoku/tdoku-test-puzzles.txt");
    let solved = objects("sudoku solve - --json", &counted);
    assert_eq!(solved.len(), counted.lines().count());
    for (line, solved) in counted.lines().zip(solved) {
        let known: Vec<&str> = line.split(':').collect();
        assert_eq!(solved["solutions"], known[1].parse::<u64>().unwrap().min(2), "{line}");
        assert!(known[1] != "1" || solved["solution"] == known[2], "{line}");
    }
    let graded = read("sudoku/sgt-solo-graded.txt");
    let solved = objects("sudoku solve - --json", &graded);
    assert_eq!(solved.len(), graded.lines().count());
    for (line, solved) in graded.lines().zip(solved) {
        let known: Vec<&str> = line.split(' ').collect();
        assert_eq!(solved["solution"], known[2]);
        // Both programs call singles the easiest.
        assert_eq!(solved["grade"] == "easy", ["trivial", "basic"].contains(&known[0]), "{line}");
    }
}

#[test]
#[ignore = "needs REFERENCE_PUZZLES: a folder with nonogram/"]
fn nonogram_reference_goals() {
    let mut files = 0;
    for path in
        fs::read_dir(reference_puzzles("nonogram")).unwrap().map(|entry| entry.unwrap().path())
    {
        let text = fs::read_to_string(&path).unwrap();
        let Some((_, goal)) = text.split_once("goal \"") else { continue };
        let rows = objects("nonogram solve - --json", &text)[0]["solution"].to_string();
        let cells: String =
            rows.matches(['#', '.']).map(|sign| if sign == "#" { '1' } else { '0' }).collect();
        assert_eq!(cells, goal.split('"').next().unwrap(), "{}", path.display());
        files += 1;
    }
    assert!(files > 0);
    let ids = read("nonogram/sgt-pattern.txt");
    let solved = objects("nonogram solve - --json", &ids);
    assert_eq!(solved.len(), ids.lines().count());
    for (id, solved) in ids.lines().zip(solved) {
        let rows: Vec<String> = serde_json::from_value(solved["solution"].clone()).expect(id);
        let columns = (0..rows[0].len()).map(|at| rows.iter().map(|row| &row[at..=at]).collect());
        let clue = |line: String| {
            line.split('.')
                .filter(|run| !run.is_empty())
                .map(|run| run.len().to_string())
                .collect::<Vec<_>>()
                .join(".")
        };
        let clues: Vec<String> = columns.chain(rows.clone()).map(clue).collect();
        assert_eq!(clues.join("/"), id.split_once(':').unwrap().1);
    }
}

#[tokio::test]
#[ignore = "needs REFERENCE_PUZZLES: a folder with freecell/"]
async fn freecell_reference_deals_verdicts_and_solutions() {
    let server = Server::start();
    let mut solutions = 0;
    for line in read("freecell/ms-deals.txt").lines() {
        let [number, verdict, columns] = line.splitn(3, ' ').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let solved = tool(&format!("freecell solve {number} --json"), b"").json();
        assert_eq!(solved["solvable"], verdict == "solvable", "{number}");
        let (mut game, mut latest) =
            Text::json(&server, &key(1), &format!("freecell {number}")).await;
        let columns: Vec<Vec<&str>> =
            columns.split('|').map(|cards| cards.split(' ').collect()).collect();
        assert_eq!(latest["state"]["columns"], json!(columns), "{number}");

        let Ok(solution) =
            fs::read_to_string(reference_puzzles(&format!("freecell/solution-{number}.txt")))
        else {
            continue;
        };
        let moves = solution.split("This game").next().unwrap().split_whitespace().skip(1);
        for line in moves {
            latest = game.ask(line).await;
            assert!(latest["error"].is_null(), "{number} {line}: {latest}");
        }
        assert_eq!(latest["status"], "won");
        solutions += 1;
    }
    assert!(solutions > 0);
}
