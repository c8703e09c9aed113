//! An arcade that you play over SSH. docs/architecture.md is the map of this crate.

mod cli;
mod config;
mod games;
mod json;
mod limits;
mod listen;
mod metrics;
mod paths;
mod play;
mod pool;
mod rooms;
mod screens;
mod session;
mod sound;
mod ssh;
mod store;
mod sync;
mod term;
#[cfg(test)]
mod testing;
mod ui;
mod web;

pub use cli::run;
