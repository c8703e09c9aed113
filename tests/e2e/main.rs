//! The real program, on a real socket. Tests marked `ignore` need outside programs or files, and
//! `.ci/run` runs them.

mod accounts;
mod clients;
mod commands;
mod fixtures;
mod operating;
mod playing;
mod saving;
mod sound;
mod support;
mod together;
mod tools;
