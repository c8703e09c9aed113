//! The game modes, which RMV and EVF number alike.

/// Most modes only choose or move the mines, and the file has them where they ended up.
#[derive(Clone, Copy, Default)]
pub struct GameMode(pub u16);

impl GameMode {
    pub fn check(self) -> Result<(), String> {
        match self.0 {
            number @ 11..=16 => Err(format!(
                "its game mode, {number}, is recursive: chords or flags go on by themselves, \
                 which the rules here do not follow"
            )),
            _ => Ok(()),
        }
    }

    /// A needless guess loses, and the program may add a mine under it.
    pub fn punishes_guesses(self) -> bool {
        matches!(self.0, 6 | 7)
    }

    /// Why a game in this mode might not go as it would here.
    pub fn own_rules(self) -> Option<String> {
        match self.0 {
            2 => Some("it was played in cheat mode, whose rules differ".into()),
            _ if self.punishes_guesses() => Some("in its game mode a safe guess can lose".into()),
            number @ 17.. => Some(format!("the rules of its game mode, {number}, are not known")),
            _ => None,
        }
    }
}
