//! An arcade that you play over SSH. docs/architecture.md is the map of this crate.

mod cli;
mod cluster;
mod config;
mod database;
mod games;
mod interrupt;
mod json;
mod limits;
mod listen;
mod metrics;
mod moment;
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
