//! Whether a table can be won, and how. The solver sees the face-down cards.

mod freecell;
mod klondike;
mod position;
mod search;

pub use self::search::Verdict;
use self::{
    freecell::FreeCellRules,
    klondike::KlondikeRules,
    position::{Position, Step, Target},
};
use super::table::{Pile, Shift, Table, Variant};

/// In positions reached, of about 130 bytes each. It bounds time and memory alike.
#[derive(Clone, Copy)]
pub struct Budget(pub usize);

impl Budget {
    /// For a deal that can as well be thrown away.
    pub const DEALING: Self = Self(20_000);
    /// For a player who asks, on a server that others share.
    pub const ADVISING: Self = Self(250_000);
    pub const TOOL: Self = Self(4_000_000);
}

/// A plan names every move, also those that could be left to `Table::sweep`. So it holds whether
/// the player's cards go home by themselves or not.
pub fn solve(table: &Table, Budget(budget): Budget) -> Verdict<Shift> {
    let start = Position::of(table);
    let verdict = match table.variant {
        Variant::FreeCell => search::best_first(&FreeCellRules, start, budget),
        Variant::Klondike(draw) => {
            search::best_first(&KlondikeRules { draw, talon: &table.talon }, start, budget)
        }
    };
    match verdict {
        Verdict::Winnable(steps) => {
            let plan = spell_out(table.clone(), &steps);
            debug_assert!(plan.is_some(), "the search and the rules disagree on {table:?}");
            plan.map_or(Verdict::Undecided, Verdict::Winnable)
        }
        Verdict::Unwinnable => Verdict::Unwinnable,
        Verdict::Undecided => Verdict::Undecided,
    }
}

/// Plays the steps by the rules, with the turns of the stock that they leave out. `None` if they do not win.
fn spell_out(mut table: Table, steps: &[Step]) -> Option<Vec<Shift>> {
    let mut plan = table.sweep();
    for &Step { card, to } in steps {
        // Two passes show every card that can be reached.
        let mut turns_left = 2 * (table.talon.len() + 1);
        while table.talon.contains(&card) && table.top(Pile::Waste) != Some(card) {
            turns_left = turns_left.checked_sub(1)?;
            table.shift(Shift::Turn).ok()?;
            plan.push(Shift::Turn);
            plan.extend(table.sweep());
        }
        let pile = match to {
            Target::Home if table.homes.has(card) => continue,
            Target::Home => Pile::home_of(card),
            Target::Cell => table.free_cell()?,
            Target::Column(index) => Pile::Column(index),
        };
        table.shift(Shift::Carry(card, pile)).ok()?;
        plan.push(Shift::Carry(card, pile));
        plan.extend(table.sweep());
    }
    table.is_won().then_some(plan)
}
