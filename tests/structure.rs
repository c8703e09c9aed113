//! The shape of the source, as docs/architecture.md describes it. Test code is free of these rules.

#[path = "structure/source.rs"]
mod source;
#[path = "structure/tokens.rs"]
mod tokens;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use source::{Module, Source};
use tokens::Token;

/// The folders of src/. Each may import only from those after it.
const FOLDERS: [&str; 26] = [
    "cli",
    "web",
    "ssh",
    "commands",
    "session",
    "server",
    "screens",
    "rooms",
    "world",
    "presence",
    "cluster",
    "pool",
    "store",
    "friends",
    "matches",
    "leaderboards",
    "players",
    "referee",
    "games",
    "cabinet",
    "ui",
    "sound",
    "config",
    "support",
    "database",
    "term",
];

/// What games are called, besides the names of their folders.
const TITLES: [&str; 1] = ["2048"];

/// Names of games that the rest of the source needs in their everyday sense.
const COMMON_WORDS: [&str; 2] = ["blocks", "word"];

fn arcade() -> Source {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    Source::read(&|path| std::fs::read_to_string(folder.join(path)).ok())
}

fn upward_imports(source: &Source) -> Vec<String> {
    let mut faults = Vec::new();
    let depth = |folder: &String| FOLDERS.iter().position(|listed| listed == folder);
    for (module, file) in &source.files {
        let Some(folder) = module.first() else { continue };
        if depth(folder).is_none() {
            faults.push(format!("{} is in no folder of the list", file.path));
        }
        for target in source.imports(module).union(&source.exports(module)) {
            if target.first().and_then(depth) < depth(folder) {
                faults.push(format!("{} imports {}", file.path, source.files[target].path));
            }
        }
    }
    faults
}

type Graph<'a> = BTreeMap<&'a Module, BTreeSet<Module>>;

/// The files on the shortest way from a file back to itself.
fn circle_through<'a>(graph: &'a Graph, start: &'a Module) -> Option<Vec<&'a Module>> {
    let mut seen = BTreeSet::new();
    let mut ways = VecDeque::from([(start, vec![start])]);
    while let Some((end, way)) = ways.pop_front() {
        for next in &graph[end] {
            if next == start {
                return Some(way);
            }
            if seen.insert(next) {
                ways.push_back((next, [&way[..], &[next]].concat()));
            }
        }
    }
    None
}

fn circles(source: &Source) -> Vec<String> {
    let graph: Graph = source.files.keys().map(|module| (module, source.imports(module))).collect();
    let mut reported = BTreeSet::new();
    let mut faults = Vec::new();
    for circle in graph.keys().filter_map(|start| circle_through(&graph, start)) {
        let paths: Vec<&str> = circle.iter().map(|&module| &*source.files[module].path).collect();
        if reported.insert(BTreeSet::from_iter(circle)) {
            faults.push(format!("{} -> {}", paths.join(" -> "), paths[0]));
        }
    }
    faults
}

/// In lower case: `SnakeRules` and `SNAKE_RULES` are both `snake` and `rules`.
fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in text.replace("snake_case", "").chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    spaced.split(|letter: char| !letter.is_alphanumeric()).map(str::to_lowercase).collect()
}

fn games_named_outside(source: &Source) -> Vec<String> {
    let mut names = BTreeSet::from(TITLES);
    for (module, file) in &source.files {
        if let [folder, game] = &module[..]
            && folder == "games"
            && game != "catalogue"
            && file.path.ends_with("mod.rs")
            && !COMMON_WORDS.contains(&game.as_str())
        {
            names.insert(game);
        }
    }
    let mut faults = BTreeSet::new();
    for file in source.files.values().filter(|file| !file.path.starts_with("games/")) {
        for token in &file.tokens {
            let (Token::Word(text) | Token::Text(text)) = token else { continue };
            for word in words(text).iter().filter(|word| names.contains(word.as_str())) {
                faults.insert(format!("{} names {word}", file.path));
            }
        }
    }
    faults.into_iter().collect()
}

#[track_caller]
fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}

#[test]
fn imports_point_down_the_list_of_folders() {
    assert_none(&upward_imports(&arcade()));
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    assert_none(&circles(&arcade()));
}

#[test]
fn only_the_games_folder_names_a_game() {
    assert_none(&games_named_outside(&arcade()));
}

#[test]
fn each_kind_of_fault_is_found_and_tests_and_comments_are_passed_over() {
    let files = BTreeMap::from([
        ("lib.rs", "mod ui; mod games; mod web; #[cfg(test)] mod testing;"),
        ("web.rs", "use crate::ui::{self as look}; const SIZE: look::Menu = 2048; // Snake"),
        ("games/mod.rs", "mod snake;"),
        ("games/snake/mod.rs", "pub struct Snake;"),
        ("ui/mod.rs", "mod canvas; mod menu; pub use canvas::Canvas; pub use menu::Menu;"),
        ("ui/canvas.rs", r#"fn f<'a>() { g('"', "Play Snake"); super::Menu::new(); }"#),
        (
            "ui/menu.rs",
            "use crate::{ui::{Canvas}, web::SIZE}; #[cfg(test)] mod tests { use crate::games; }",
        ),
    ]);
    let source = Source::read(&|path| files.get(path).map(|text| text.to_string()));
    assert_eq!(upward_imports(&source), ["ui/menu.rs imports web.rs"]);
    assert_eq!(
        circles(&source),
        ["ui/canvas.rs -> ui/menu.rs -> ui/canvas.rs", "web.rs -> ui/menu.rs -> web.rs"]
    );
    assert_eq!(games_named_outside(&source), ["ui/canvas.rs names snake"]);
}

#[test]
fn no_two_types_outside_the_games_have_one_name() {
    let mut homes: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for file in arcade().files.values().filter(|file| !file.path.starts_with("games/")) {
        let text =
            std::fs::read_to_string(format!("{}/src/{}", env!("CARGO_MANIFEST_DIR"), file.path))
                .unwrap();
        for line in text.lines().map(|line| line.strip_prefix("pub ").unwrap_or(line)) {
            if let Some(("struct" | "enum" | "trait" | "type", rest)) = line.split_once(' ') {
                let name = rest.chars().take_while(char::is_ascii_alphanumeric).collect();
                homes.entry(name).or_default().push(file.path.clone());
            }
        }
    }
    assert!(homes.len() > 200);
    homes.retain(|_, files| files.len() > 1);
    assert_eq!(homes, BTreeMap::new());
}
