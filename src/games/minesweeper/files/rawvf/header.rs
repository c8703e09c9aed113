//! The `Key: value` lines before a replay's board.

use super::super::{file::FileError, player::MouseRules, text::TextRow};
use crate::{games::minesweeper::rules::Shape, term::printable};

/// The pixels of a cell, unless the header says otherwise.
pub const SQUARE_SIZE: i32 = 16;

/// A number, with the line that gives it.
type Stated = Option<(usize, u16)>;

#[derive(Default)]
pub struct Header {
    width: Stated,
    height: Stated,
    mines: Stated,
    square_size: Stated,
    lives: Stated,
    pub mouse: MouseRules,
    /// An option that is on, by which the program placed flags that are not among the events.
    pub own_flags: Option<(usize, &'static str)>,
    pub board_line: usize,
}

impl Header {
    /// Takes the lines up to `Board:`.
    pub fn read<'a>(lines: &mut impl Iterator<Item = TextRow<'a>>) -> Result<Self, FileError> {
        let mut header = Self::default();
        let mut last_line = 1;
        for (number, line) in lines {
            last_line = number;
            let Some((key, value)) = line.split_once(':') else { continue };
            let key = key.trim();
            if key.eq_ignore_ascii_case("board") {
                header.board_line = number;
                return Ok(header);
            }
            let set = header.set(number, &key.to_ascii_lowercase(), value.trim());
            set.map_err(|cause| FileError::Line(number, format!("{key} {cause}")))?;
        }
        Err(FileError::Line(last_line, "the file ends before its 'Board:' line".into()))
    }

    fn set(&mut self, line: usize, key: &str, value: &str) -> Result<(), String> {
        let is_on = ["on", "true", "yes", "1"].iter().any(|word| value.eq_ignore_ascii_case(word));
        match key {
            "width" => state(&mut self.width, line, value)?,
            "height" => state(&mut self.height, line, value)?,
            "mines" => state(&mut self.mines, line, value)?,
            "squaresize" if value.parse() == Ok(0) => return Err("cannot be 0".into()),
            "squaresize" => state(&mut self.square_size, line, value)?,
            "lives" if !value.is_empty() => state(&mut self.lives, line, value)?,
            // The second is FreeSweeper's name for it.
            "marks" | "questionmarks" => self.mouse.question_marks = is_on,
            "superclick" => self.mouse.left_chords = is_on,
            "superflag" => self.mouse.right_flags_around = is_on,
            "elmartechnique" => self.mouse.acts_on_press = is_on,
            "nonomouse" => self.mouse.acts_on_drag = is_on,
            "autoflag" if is_on => self.own_flags = Some((line, "Autoflag")),
            "lawnmower" if is_on => self.own_flags = Some((line, "Lawnmower")),
            _ => {}
        }
        Ok(())
    }

    pub fn square_size(&self) -> i32 {
        self.square_size.map_or(SQUARE_SIZE, |(_, size)| size.into())
    }

    /// How many mines end the game.
    pub fn lives(&self) -> usize {
        self.lives.map_or(1, |(_, lives)| lives.max(1).into())
    }

    /// No option has to be there, but one that is must fit the board.
    pub fn check(&self, shape: Shape) -> Result<(), FileError> {
        let claims = [
            (self.width, shape.grid.width.into(), "columns"),
            (self.height, shape.grid.height.into(), "rows"),
            (self.mines, shape.mines, "mines"),
        ];
        for (stated, found, what) in claims {
            if let Some((line, said)) = stated.filter(|&(_, said)| said != found) {
                let cause = format!("the header says {said} {what}, but the board has {found}");
                return Err(FileError::Line(line, cause));
            }
        }
        Ok(())
    }
}

fn state(field: &mut Stated, line: usize, value: &str) -> Result<(), String> {
    let number =
        value.parse().map_err(|_| format!("must be a whole number, not '{}'", printable(value)))?;
    if field.replace((line, number)).is_some_and(|(_, earlier)| earlier != number) {
        return Err("is given twice, with different values".into());
    }
    Ok(())
}
