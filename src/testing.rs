//! Helpers for the unit tests.

#[path = "../tests/e2e/support/postgres.rs"]
pub mod postgres;
#[path = "../tests/e2e/support/stockfish.rs"]
pub mod stockfish;

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use proptest::test_runner::{Config, RngSeed};
use ratatui::style::Color;
use tempfile::TempDir;

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2222), failure_persistence: None, ..Config::default() }
}

pub fn emulator(columns: u16, rows: u16) -> vt100::Parser {
    vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0)
}

/// By their paths in a folder.
pub type Files = BTreeMap<PathBuf, Vec<u8>>;

pub fn files(folder: &Path) -> Files {
    let mut found = Files::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        if entry.path().is_dir() {
            found.extend(
                files(&entry.path()).into_iter().map(|(path, bytes)| (name.join(path), bytes)),
            );
        } else {
            found.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    found
}

pub fn folder_with(files: &Files) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (path, bytes) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

/// By WCAG 2, from 1 to 21.
pub fn contrast(text: Color, background: Color) -> f64 {
    let [a, b] = [text, background].map(|colour| luminance(colour) + 0.05);
    a.max(b) / a.min(b)
}

fn luminance(colour: Color) -> f64 {
    let Color::Indexed(index @ 16..) = colour else { panic!("{colour} is not fixed") };
    let [r, g, b] = crate::term::rgb(index).map(|channel| match f64::from(channel) / 255.0 {
        c @ ..=0.04045 => c / 12.92,
        c => ((c + 0.055) / 1.055).powf(2.4),
    });
    0.2126 * r + 0.7152 * g + 0.0722 * b
}
