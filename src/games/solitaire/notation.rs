//! Solitaire as text: a move is the pile that it leaves, and the pile that it goes to.

use serde_json::{Value, json};

use super::{
    card::{Card, SUITS},
    rules::{CardAct, HOPELESS, Patience},
    table::{Cascade, Pile, Shift, Table, Variant},
};
use crate::{
    cabinet::{
        Reading, Refusal,
        puzzle::{PuzzleNotation, PuzzleReading},
    },
    ui::format,
};

const FACE_DOWN: &str = "??";

pub struct PatienceNotation;

fn sign_of(pile: Pile) -> char {
    match pile {
        Pile::Column(index) => char::from(b'1' + index),
        Pile::Cell(index) => char::from(b'a' + index),
        Pile::Home(_) => 'h',
        Pile::Waste => 'w',
        Pile::Stock => 's',
    }
}

/// `h` stands for all four homes.
fn piles_with(table: &Table, sign: char) -> Result<Vec<Pile>, Refusal> {
    let has_waste = table.variant != Variant::FreeCell;
    let piles: Vec<Pile> = table
        .piles()
        .filter(|&pile| sign_of(pile) == sign && (has_waste || pile != Pile::Waste))
        .collect();
    if piles.is_empty() { Err(not_a_move(table)) } else { Ok(piles) }
}

fn not_a_move(table: &Table) -> Refusal {
    Refusal::new(match table.variant {
        Variant::FreeCell => {
            "Type from and to, such as 5a: 1 to 8 is a column, a to d a cell, h home."
        }
        Variant::Klondike(_) => {
            "Type s, or from and to, such as w5: 1 to 7 is a column, w the waste, h home."
        }
    })
}

/// The first that is legal, and else the first refusal.
fn first_legal(
    tries: impl Iterator<Item = Result<Shift, Refusal>>,
    table: &Table,
) -> Result<Shift, Refusal> {
    tries
        .reduce(|first, next| if first.is_err() && next.is_ok() { next } else { first })
        .ok_or_else(|| not_a_move(table))?
}

/// `count` is how many cards. Without it they are as many as can go, but for one case: with every cell
/// full a single card goes to an empty column, since it has no other way there.
fn read_piles(table: &Table, from: char, to: char, count: Option<usize>) -> Result<Shift, Refusal> {
    let between = |from: Pile, to: Pile| {
        let is_single = table.variant == Variant::FreeCell
            && table.free_cells() == 0
            && table.top(to).is_none();
        let cards = table.movable(from);
        let card = match count.or(is_single.then_some(1)).filter(|_| !cards.is_empty()) {
            Some(count) => *cards
                .iter()
                .rev()
                .nth(count - 1)
                .ok_or(Refusal::new("The run there is not so long."))?,
            None => table.card_between(from, to)?,
        };
        table.check(card, to).map(|_| Shift::Carry(card, to))
    };
    let targets = piles_with(table, to)?;
    let pairs = piles_with(table, from)?
        .into_iter()
        .flat_map(|from| targets.iter().map(move |&to| (from, to)));
    first_legal(pairs.map(|(from, to)| between(from, to)), table)
}

/// Freecell Solver writes it in hexadecimal.
fn read_count(signs: &[char]) -> Result<usize, Refusal> {
    let word: String = signs.iter().collect();
    let count = word.parse().or_else(|_| usize::from_str_radix(&word, 16)).ok();
    count
        .filter(|&count| count > 0)
        .ok_or(Refusal::new("After v comes how many cards, such as 18v3."))
}

fn read_named(table: &Table, name: &str, to: char) -> Result<Shift, Refusal> {
    let card =
        Card::called(name).ok_or(Refusal::new("A card is its rank and suit, such as 7H or TD."))?;
    first_legal(
        piles_with(table, to)?
            .into_iter()
            .map(|to| table.check(card, to).map(|_| Shift::Carry(card, to))),
        table,
    )
}

fn read_shift(table: &Table, words: &[&str]) -> Result<Shift, Refusal> {
    let signs = |words: &[&str]| words.concat().chars().collect::<Vec<char>>();
    match *words {
        ["move", name, to] if let [to] = signs(&[to])[..] => read_named(table, name, to),
        _ => match signs(words)[..] {
            ['s'] => Ok(Shift::Turn),
            [from, to] => read_piles(table, from, to, None),
            [from, to, 'v', ref count @ ..] => {
                read_piles(table, from, to, Some(read_count(count)?))
            }
            _ => Err(not_a_move(table)),
        },
    }
}

/// In two signs wherever those mean it. `None` if it is not legal.
pub fn write_shift(table: &Table, shift: Shift) -> Option<String> {
    let Shift::Carry(card, to) = shift else { return Some(sign_of(Pile::Stock).into()) };
    let (from, cards) = table.check(card, to).ok()?;
    let piles = format!("{}{}", sign_of(from), sign_of(to));
    let forms = [piles.clone(), format!("{piles}v{}", cards.len())];
    let short = forms.into_iter().find(|form| read_shift(table, &[form]) == Ok(shift));
    Some(short.unwrap_or_else(|| format!("move {card} {}", sign_of(to))))
}

fn names(cards: &[Card]) -> Vec<String> {
    cards.iter().map(Card::to_string).collect()
}

fn column_names(column: &Cascade) -> Vec<String> {
    [vec![FACE_DOWN.into(); column.face_down], names(column.face_up())].concat()
}

fn homes(table: &Table) -> Vec<Card> {
    (0..SUITS).filter_map(|suit| table.homes.top(suit)).collect()
}

/// A line for each column and each other kind of pile.
fn lines(table: &Table) -> Vec<String> {
    let line = |label: String, items: Vec<String>| {
        format!("{label}: {}", if items.is_empty() { "empty".into() } else { items.join(" ") })
    };
    let mut lines = vec![line("Home".into(), names(&homes(table)))];
    match table.variant {
        Variant::FreeCell => {
            let cell = |(index, cell): (u8, &Option<Card>)| {
                format!(
                    "{} {}",
                    sign_of(Pile::Cell(index)),
                    cell.map_or("empty".into(), |card| card.to_string())
                )
            };
            lines.push(format!(
                "Cells: {}",
                (0..).zip(&table.cells).map(cell).collect::<Vec<_>>().join(", ")
            ));
        }
        Variant::Klondike(_) => {
            lines.push(format!("Stock: {}", format::plural(table.stock().len(), "card")));
            lines.push(line("Waste".into(), names(table.open_waste())));
        }
    }
    lines.extend(
        (1..)
            .zip(&table.columns)
            .map(|(number, column)| line(format!("Column {number}"), column_names(column))),
    );
    lines
}

impl PuzzleNotation<Patience> for PatienceNotation {
    const HELP: &str = "FROM TO: such as 18; a digit is a column, h home, a to d a cell, w the waste\n\
                        s: in Klondike, turn the stock\n\
                        18v3, move TD 8: so many cards, or that card\n\
                        auto, FROM TO auto: send the safe cards home, now or after that move";

    fn read(patience: &Patience, words: &[&str]) -> PuzzleReading<Patience> {
        Ok(Reading::Move(match words {
            ["auto"] => CardAct::Sweep,
            [shift @ .., "auto"] => CardAct::ShiftAndSweep(read_shift(&patience.table, shift)?),
            shift => CardAct::Shift(read_shift(&patience.table, shift)?),
        }))
    }

    fn write(patience: &Patience, &act: &CardAct) -> Option<String> {
        match act {
            CardAct::Shift(shift) => write_shift(&patience.table, shift),
            CardAct::ShiftAndSweep(shift) => Some(write_shift(&patience.table, shift)? + " auto"),
            CardAct::Sweep => Some("auto".into()),
        }
    }

    fn position(patience: &Patience) -> String {
        let mut lines = lines(&patience.table);
        lines.extend(patience.is_hopeless.then(|| HOPELESS.into()));
        lines.join("\n")
    }

    fn change(before: &Patience, after: &Patience) -> String {
        let old = lines(&before.table);
        let mut new = lines(&after.table);
        new.retain(|line| !old.contains(line));
        new.extend(after.number().map(|number| format!("That was deal {number}.")));
        new.join("\n")
    }

    fn state(Patience { table, .. }: &Patience) -> Value {
        let cells: Vec<Option<String>> =
            table.cells.iter().map(|cell| cell.map(|card| card.to_string())).collect();
        let mut state = json!({ "columns": table.columns.iter().map(column_names).collect::<Value>(), "cells": cells });
        if table.variant != Variant::FreeCell {
            state["stock"] = vec![FACE_DOWN; table.stock().len()].into();
            state["waste"] = names(table.waste()).into();
            state["home"] = names(&homes(table)).into();
        }
        state
    }
}
