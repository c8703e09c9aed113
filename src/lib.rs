//! An arcade that you play over SSH. docs/architecture.md is the map of this crate.

mod cabinet;
mod cli;
mod cluster;
mod commands;
mod config;
mod database;
mod friends;
mod games;
mod leaderboards;
mod matches;
mod players;
mod pool;
mod presence;
mod referee;
mod rooms;
mod screens;
mod server;
mod session;
mod sound;
mod ssh;
mod store;
mod support;
mod term;
mod ui;
mod web;
mod world;

#[cfg(test)]
mod testing;

pub use cli::run;
