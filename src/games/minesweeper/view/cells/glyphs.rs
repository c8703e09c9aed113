//! A cell's sign as characters.

use std::borrow::Cow;

use super::super::look::{Look, Sign, Tint};
use crate::games::minesweeper::{solver::Judgement, words::letter};

/// Both are one column wide in every terminal, and neither is an emoji.
pub const FLAG: &str = "⚑";
pub const MINE: &str = "✱";
/// Points at the cell of another player's cursor. An initial could be taken for a digit.
pub const POINTER: &str = "◂";

/// A cell's sign in one or two characters.
pub fn text(look: Look) -> Cow<'static, str> {
    Cow::from(match look.sign {
        // The cursor's colour hides the floor, so a dot says that the cell is open.
        Sign::Empty if matches!(look.tint, Some(Tint::Cursor | Tint::Player(_) | Tint::Latest)) => {
            "·"
        }
        Sign::Covered | Sign::Empty => " ",
        Sign::Start => "+",
        Sign::Question => "?",
        Sign::Ping => "!",
        Sign::Flag => FLAG,
        Sign::Found(seat) => letter(seat),
        Sign::Number(number) => &"012345678"[usize::from(number)..][..1],
        Sign::Mine | Sign::Blown => MINE,
        Sign::WrongFlag => "x",
        Sign::Odds(percent) => return format!("{percent:2}").into(),
        Sign::Verdict(Judgement::Safe) => "ok",
        Sign::Verdict(Judgement::Mine) => "!!",
        Sign::Verdict(Judgement::Guess) => "??",
    })
}

/// With the mark of another player's cursor or of the last move after it, if there is room.
pub fn text_and_pointer(look: Look) -> Cow<'static, str> {
    let text = text(look);
    let is_pointed_at =
        matches!(look.tint, Some(Tint::Player(_) | Tint::Latest)) && text.chars().count() == 1;
    if is_pointed_at { text + POINTER } else { text }
}
