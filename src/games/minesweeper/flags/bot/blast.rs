//! When the bot blasts, and where.

use crate::{
    cabinet::Rules,
    games::minesweeper::{
        flags::rules::{FlagsGame, GRID, TO_WIN, blast_square},
        rules::Cell,
    },
};

/// With the opponent this near to winning, there may be no later turn.
const LAST_CHANCE: u16 = 3;

/// The middle of the square to blast now, if any. A blast shows the opponent much, so the bot keeps
/// it until it is likely to win the game, or the game is nearly lost.
pub fn worthwhile(game: &FlagsGame, odds: &[f64], has_sure_mine: bool) -> Option<Cell> {
    let seat = game.turn();
    game.check_blast(seat).ok()?;
    let own = game.score(seat);
    let other = game.score(seat.other());
    // A sure mine comes first, unless it would level the scores and so forbid the blast.
    if has_sure_mine && own + 1 < other {
        return None;
    }
    let mines_in = |middle: Cell| -> f64 {
        let hidden = blast_square(middle).filter(|&cell| game.is_hidden(cell));
        hidden.map(|cell| odds[cell.index()]).sum()
    };
    let squares = GRID.cells().map(|middle| (middle, mines_in(middle)));
    let (middle, expected) = squares.max_by(|a, b| a.1.total_cmp(&b.1))?;
    let is_likely_win = expected >= f64::from(TO_WIN - own);
    let is_last_chance = !has_sure_mine && TO_WIN - other <= LAST_CHANCE;
    (is_likely_win || is_last_chance).then_some(middle)
}
