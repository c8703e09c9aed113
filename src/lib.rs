#![allow(dead_code, unused_imports)]
mod games;
mod sound;
mod term;
#[cfg(test)]
mod testing;
mod ui;
