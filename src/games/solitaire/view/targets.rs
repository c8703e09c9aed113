//! Where a card goes when a player puts it on a pile, or leaves the choice to the game.

use crate::{
    cabinet::Refusal,
    games::solitaire::{
        card::Card,
        table::{Pile, Shift, Table},
    },
};

/// Any home stands for the card's own. If the card does not go there but another of its run does,
/// that one is meant, so that a finger need only hit the column.
pub fn put(table: &Table, card: Card, to: Pile) -> Result<Shift, Refusal> {
    let (from, cards) = table.pick_up(card).ok_or(Refusal::new("That card has moved."))?;
    let to = match (to, cards.last()) {
        (Pile::Home(_), Some(&last)) => Pile::home_of(last),
        (Pile::Cell(_), _) if table.top(to).is_some() => table.free_cell().unwrap_or(to),
        _ => to,
    };
    let meant = if table.check(card, to).is_ok() { card } else { table.card_between(from, to)? };
    Ok(Shift::Carry(meant, to))
}

/// Home, onto another card, to an empty column, or to a cell: the first of those that takes it.
pub fn send(table: &Table, card: Card) -> Result<Shift, Refusal> {
    let (taken, empty): (Vec<Pile>, Vec<Pile>) =
        table.column_piles().partition(|&pile| table.top(pile).is_some());
    let is_whole_column = table.columns.iter().any(|column| column.cards.first() == Some(&card));
    let empty = empty.into_iter().filter(|_| !is_whole_column);
    let cell = table.free_cell().filter(|_| !table.cells.contains(&Some(card)));
    let mut targets = [Pile::home_of(card)].into_iter().chain(taken).chain(empty).chain(cell);
    let to = targets.find(|&to| table.check(card, to).is_ok());
    to.map(|to| Shift::Carry(card, to)).ok_or(Refusal::new("That card has nowhere to go."))
}
