//! The arguments of a tool that makes puzzles.

use super::dice::Dice;

#[derive(clap::Args)]
pub struct Quantity {
    /// How many puzzles
    #[arg(long, default_value_t = 1)]
    pub count: u64,
    /// The same seed gives the same puzzles
    #[arg(long)]
    seed: Option<u64>,
}

impl Quantity {
    pub fn dice(&self) -> Dice {
        Dice::numbered(self.seed)
    }
}
