//! Helpers for the unit tests.

#[path = "../tests/e2e/support/postgres.rs"]
pub mod postgres;
#[path = "../tests/e2e/support/stockfish.rs"]
pub mod stockfish;

use proptest::test_runner::{Config, RngSeed};
use ratatui::style::Color;

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2222), failure_persistence: None, ..Config::default() }
}

pub fn emulator(columns: u16, rows: u16) -> vt100::Parser {
    vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0)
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
