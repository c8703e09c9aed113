//! Dealing only what the solver has won.

use serde::{Deserialize, Serialize};

use super::{
    card::Card,
    solver::{self, Budget, Verdict},
    table::{Draw, Shift, Table, Variant},
};
use crate::{cabinet::puzzle::Dice, support::interrupt};

/// The customary numbering ends here.
const LAST_NUMBER: u32 = (1 << 31) - 1;
/// About one Klondike deal in four is thrown away.
const MOST_DEALS: usize = 1000;

/// Add variants at the end only.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Deal {
    FreeCell(u32),
    /// A number that a player chose, which the solver has shown cannot be won.
    HopelessFreeCell(u32),
    Klondike(Draw, Vec<Card>),
}

impl Deal {
    pub fn random(variant: Variant, dice: &mut Dice) -> Self {
        match variant {
            Variant::FreeCell => Self::FreeCell(1 + dice.below(LAST_NUMBER as usize) as u32),
            Variant::Klondike(draw) => {
                let mut deck: Vec<Card> = Card::deck().collect();
                dice.shuffle(&mut deck);
                Self::Klondike(draw, deck)
            }
        }
    }

    /// `None` if its deck is not whole.
    pub fn table(&self) -> Option<Table> {
        match self {
            Self::FreeCell(number) | Self::HopelessFreeCell(number) => {
                Some(Table::freecell(*number))
            }
            Self::Klondike(draw, deck) => Table::klondike(*draw, deck),
        }
    }
}

pub fn read_number(word: &str) -> Result<u32, String> {
    let number = word.trim_start_matches('#').replace([',', '_'], "").parse().ok();
    number
        .filter(|number| (1..=LAST_NUMBER).contains(number))
        .ok_or(format!("a deal's number is from 1 to {LAST_NUMBER}"))
}

/// With the moves that win it. `None` if it was stopped.
pub fn winnable(variant: Variant, dice: &mut Dice) -> Option<(Deal, Vec<Shift>)> {
    (0..MOST_DEALS).take_while(|_| !interrupt::should_stop()).find_map(|_| {
        let deal = Deal::random(variant, dice);
        let Verdict::Winnable(plan) = solver::solve(&deal.table()?, Budget::DEALING) else {
            return None;
        };
        Some((deal, plan))
    })
}

/// Whether it can be won or not.
pub fn numbered(number: u32) -> (Deal, Vec<Shift>) {
    match solver::solve(&Table::freecell(number), Budget::ADVISING) {
        Verdict::Winnable(plan) => (Deal::FreeCell(number), plan),
        Verdict::Unwinnable => (Deal::HopelessFreeCell(number), Vec::new()),
        Verdict::Undecided => (Deal::FreeCell(number), Vec::new()),
    }
}
