//! Reasoning as a person does: one named pattern at a time, from what is on the screen.
//!
//! `patterns` finds what a few numbers prove, and `reasoner` takes the easiest of those first.
//! `proof` chains them up to a cell, and `advice` and `review` put that before a player.

mod advice;
mod deduction;
mod patterns;
mod proof;
mod reasoner;
mod review;
mod sight;
#[cfg(test)]
mod tests;

pub use advice::{advise, explain_loss};
pub use deduction::{Deduction, Pattern};
pub use proof::{Proof, Wanted};
pub use reasoner::Reasoner;
pub use review::{Finding, Findings, Kind};
pub use sight::Sight;
