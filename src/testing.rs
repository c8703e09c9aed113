//! Helpers for the unit tests.

#[path = "../tests/e2e/support/postgres.rs"]
pub mod postgres;

use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2222), failure_persistence: None, ..Config::default() }
}

pub fn emulator(columns: u16, rows: u16) -> vt100::Parser {
    vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0)
}
