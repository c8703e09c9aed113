//! What a lock is worth: in points, in garbage, in words and in sound.

use super::piece::Spin;
use crate::sound::Cue;

/// By the count of a combo. A longer one sends as much as the last.
const COMBO_GARBAGE: [u32; 12] = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];

/// A lock that clears lines, or is a spin, or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clear {
    pub lines: u8,
    pub spin: Option<Spin>,
    pub is_back_to_back: bool,
    /// How many locks in a row had cleared lines before it.
    pub combo: u32,
    pub empties_field: bool,
}

/// What earlier locks add to the next.
#[derive(Clone, Copy, Debug, Default)]
pub struct Streak {
    clears_in_a_row: u32,
    /// The latest lines were cleared by a four or a spin.
    was_hard: bool,
}

impl Streak {
    pub fn judge(&mut self, lines: u8, spin: Option<Spin>, empties_field: bool) -> Option<Clear> {
        let mut clear = Clear { lines, spin, is_back_to_back: false, combo: 0, empties_field };
        if lines == 0 {
            self.clears_in_a_row = 0;
            return spin.map(|_| clear);
        }
        let is_hard = lines == 4 || spin.is_some();
        clear.is_back_to_back = is_hard && self.was_hard;
        clear.combo = self.clears_in_a_row;
        self.clears_in_a_row += 1;
        self.was_hard = is_hard;
        Some(clear)
    }
}

impl Clear {
    /// Its points at level 1 and its garbage, without any bonus.
    fn base(self) -> (u32, u32) {
        match (self.spin, self.lines) {
            (None, 0) => (0, 0),
            (None, 1) => (100, 0),
            (None, 2) => (300, 1),
            (None, 3) => (500, 2),
            (None, _) => (800, 4),
            (Some(Spin::Mini), 0) => (100, 0),
            (Some(Spin::Mini), 1) => (200, 0),
            (Some(Spin::Mini), 2) => (400, 1),
            (Some(_), 0) => (400, 0),
            (Some(_), 1) => (800, 2),
            (Some(_), 2) => (1200, 4),
            (Some(_), _) => (1600, 6),
        }
    }

    pub fn points(self, level: u32) -> u32 {
        let (base, _) = self.base();
        let for_lines = if self.is_back_to_back { base * 3 / 2 } else { base };
        let for_empty_field = if self.empties_field { 2000 } else { 0 };
        (for_lines + 50 * self.combo + for_empty_field).saturating_mul(level)
    }

    pub fn garbage(self) -> u32 {
        let (_, base) = self.base();
        let for_combo = COMBO_GARBAGE[(self.combo as usize).min(COMBO_GARBAGE.len() - 1)];
        let for_empty_field = if self.empties_field { 10 } else { 0 };
        base + u32::from(self.is_back_to_back) + for_combo + for_empty_field
    }

    pub fn name(self) -> String {
        let lines = ["", "Single", "Double", "Triple", "Four"][usize::from(self.lines)];
        let spin = match self.spin {
            None => return lines.into(),
            Some(Spin::Mini) => "Mini spin",
            Some(Spin::Full) => "Spin",
        };
        format!("{spin} {}", lines.to_lowercase()).trim_end().into()
    }

    pub fn cue(self) -> Cue {
        match self.lines {
            _ if self.empties_field => Cue::Sweep,
            _ if self.spin.is_some() => Cue::Flourish,
            2 => Cue::Double,
            3 => Cue::Triple,
            4 => Cue::Quadruple,
            _ => Cue::Score,
        }
    }
}
