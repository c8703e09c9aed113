//! What passes between the games of a battle: a race in which each attacks the others, and the last
//! one standing wins.

use super::log::Move;

/// What the other games do to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RivalAct {
    /// In the game's own unit, as in `Conduct::attack`.
    Attack(u32),
    /// All of them are out.
    Yield,
}

/// What a game shows its rivals, in an encoding of its own. It is never stored.
pub type Glimpse = Move;

/// Another game of the viewer's battle.
#[derive(Clone, Debug)]
pub struct Rival {
    pub name: String,
    pub is_out: bool,
    pub glimpse: Glimpse,
}
