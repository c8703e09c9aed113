//! Two solvers: a search that counts solutions, and the reasoning of a person.

mod chains;
pub mod deduction;
mod patterns;
pub mod possibilities;
pub mod reasoning;
pub mod search;
