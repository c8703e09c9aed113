//! FreeCell for the search.

use super::{
    position::{CELL, Position, Step, Target},
    search::SearchRules,
};
use crate::games::solitaire::{
    card::{Card, DECK_SIZE},
    table::{FREE_CELLS, longest_move},
};

// What each costs in an estimate. They were found by trial, on deals above 100,000.
const CARD_OUT: u32 = 4;
const FULL_CELL: u32 = 3;
const FULL_COLUMN: u32 = 1;
const CARD_OVER_A_WANTED_ONE: u32 = 1;
const BREAK_IN_A_RUN: u32 = 1;

pub struct FreeCellRules;

fn column_of(position: &Position, card: Card) -> Option<usize> {
    position.tops.iter().position(|&top| top == Some(card))
}

impl SearchRules for FreeCellRules {
    fn expand(&self, position: &Position, visit: &mut impl FnMut(Step, Position)) {
        let mut go = |card: Card, to: Target, from: Option<usize>| {
            let step = Step { card, to };
            visit(step, position.after(step, from));
        };
        let is_free = |card: &Card| position.support(*card) == CELL || position.is_on_top(*card);
        let homeward = || position.homes.wanted().filter(is_free);
        if let Some(card) = homeward().find(|&card| position.homes.can_spare(card)) {
            return go(card, Target::Home, column_of(position, card));
        }
        for card in homeward() {
            go(card, Target::Home, column_of(position, card));
        }

        let in_cells = || Card::deck().filter(|&card| position.support(card) == CELL);
        let free_cells = FREE_CELLS - in_cells().count();
        let empty_columns = position.tops.iter().filter(|top| top.is_none()).count();
        let empty = position.tops.iter().position(Option::is_none).map(|index| index as u8);
        for card in in_cells() {
            for to in position.fitting_columns(card).chain(empty) {
                go(card, Target::Column(to), None);
            }
        }
        for (from, top) in position.tops.into_iter().enumerate() {
            let Some(top) = top else { continue };
            for card in position.run(from).take(longest_move(free_cells, empty_columns)) {
                for to in position.fitting_columns(card) {
                    go(card, Target::Column(to), Some(from));
                }
            }
            // To an empty column goes what two signs of the notation would send there.
            if let Some(to) = empty.map(Target::Column) {
                let count =
                    if free_cells == 0 { 1 } else { longest_move(free_cells, empty_columns - 1) };
                go(position.run(from).take(count).last().unwrap_or(top), to, Some(from));
            }
            if free_cells > 0 {
                go(top, Target::Cell, Some(from));
            }
        }
    }

    fn estimate(&self, position: &Position) -> u32 {
        let out = (DECK_SIZE - position.homes.count()) as u32;
        let mut in_cells = out;
        let mut cost = CARD_OUT * out;
        for index in 0..position.tops.len() {
            cost += FULL_COLUMN * u32::from(position.tops[index].is_some());
            for (cards_over, card) in (0..).zip(position.column(index)) {
                in_cells -= 1;
                cost += CARD_OVER_A_WANTED_ONE * cards_over * u32::from(position.homes.takes(card));
                cost += BREAK_IN_A_RUN
                    * u32::from(position.under(card).is_some_and(|under| !card.fits_on(under)));
            }
        }
        cost + FULL_CELL * in_cells
    }
}
