//! The next move of a line that wins, and what it is for.

use super::{
    card::Card,
    places::{place_of_card, place_of_pile},
    solver::{self, Budget, Verdict},
    table::{Pile, Shift, Table},
};
use crate::{
    cabinet::{
        Annotation, Meaning,
        puzzle::{Advice, Query},
    },
    ui::format,
};

pub fn advise(table: &Table, query: Query, last_plan: &[Shift]) -> Advice<Shift> {
    let verdict = match rest_of(last_plan, table) {
        Some(rest) => Verdict::Winnable(rest),
        None => solver::solve(table, Budget::ADVISING),
    };
    match (verdict, query) {
        (Verdict::Winnable(plan), Query::Hint) => Advice::new(explain(table, &plan)).planning(plan),
        (Verdict::Winnable(plan), Query::Winnable) => Advice::saying(format!(
            "Yes, this can be won. The solver's way takes {}.",
            format::plural(plan.len(), "move")
        )),
        (Verdict::Unwinnable, _) => Advice::saying("No line of play wins from here."),
        (Verdict::Undecided, _) => {
            Advice::saying("The solver ran out of its budget without a win. Undo may help.")
        }
    }
}

/// The shortest end of a plan that still wins. Hints that searched afresh each time could lead in a circle.
fn rest_of(plan: &[Shift], table: &Table) -> Option<Vec<Shift>> {
    let wins = |rest: &&[Shift]| {
        let mut table = table.clone();
        rest.iter().all(|&shift| table.shift(shift).is_ok()) && table.is_won()
    };
    (0..plan.len()).rev().map(|start| &plan[start..]).find(wins).map(Vec::from)
}

/// What a move achieves that a player would call progress, and the place to look at for it.
fn gain(table: &Table, shift: Shift) -> Option<(String, u16)> {
    let Shift::Carry(card, to) = shift else { return None };
    let (from, cards) = table.pick_up(card)?;
    let words = match (from, to) {
        (_, Pile::Home(_)) => format!("bring {} home", card.in_words()),
        (Pile::Waste, _) => format!("bring {} into play", card.in_words()),
        (Pile::Column(index), Pile::Column(_)) => {
            let column = &table.columns[usize::from(index)];
            match (column.face_up().len() == cards.len(), column.face_down) {
                (false, _) => return None,
                (true, 0) => format!("empty column {}", index + 1),
                (true, _) => format!("turn up a card in column {}", index + 1),
            }
        }
        _ => return None,
    };
    Some((words, place_of_card(card)))
}

/// The plan's first gain. It names no card that is face down.
fn aim(table: &Table, plan: &[Shift]) -> Option<Annotation> {
    let stock = table.stock();
    let mut table = table.clone();
    for (moves, &shift) in (1..).zip(plan) {
        if matches!(shift, Shift::Carry(card, _) if stock.contains(&card)) {
            return Some(Annotation::new("The next card to play is in the stock."));
        }
        if let Some((words, place)) = gain(&table, shift) {
            let words = match moves {
                // The move itself says that.
                1 if matches!(shift, Shift::Carry(_, Pile::Home(_))) => return None,
                1 => format!("You can {words} now."),
                _ => format!("Aim to {words}. It takes {moves} moves."),
            };
            return Some(Annotation::new(words).marking(Meaning::Evidence, [place]));
        }
        table.shift(shift).ok()?;
    }
    None
}

/// What a move does at once.
fn purpose(table: &Table, card: Card, to: Pile) -> Option<String> {
    let (from, cards) = table.pick_up(card)?;
    Some(match (from, to) {
        (_, Pile::Home(_)) if table.variant.can_spare(table.homes, card) => {
            "A card is no longer needed.".into()
        }
        (Pile::Cell(_), _) => "Free a cell.".into(),
        (Pile::Home(_), _) => "A card is needed back from home.".into(),
        (Pile::Column(index), _) => {
            let bared =
                table.columns[usize::from(index)].face_up().iter().rev().nth(cards.len())?;
            format!("Uncover {}.", bared.in_words())
        }
        _ => return None,
    })
}

fn first_move(table: &Table, shift: Shift) -> Annotation {
    let Shift::Carry(card, to) = shift else {
        return Annotation::new("Turn the stock.")
            .marking(Meaning::Good, [place_of_pile(Pile::Stock)]);
    };
    let target = match (to, table.top(to)) {
        (Pile::Column(_), Some(top)) => format!("onto {}", top.in_words()),
        (Pile::Column(index), None) => format!("to the empty column {}", index + 1),
        (Pile::Cell(_), _) => "to a free cell".into(),
        _ => "home".into(),
    };
    let sentences = [purpose(table, card, to), Some(format!("Move {} {target}.", card.in_words()))];
    Annotation::new(sentences.into_iter().flatten().collect::<Vec<_>>().join(" "))
        .marking(Meaning::Good, [place_of_card(card)])
        .marking(Meaning::Evidence, [table.top(to).map_or(place_of_pile(to), place_of_card)])
}

fn explain(table: &Table, plan: &[Shift]) -> Vec<Annotation> {
    aim(table, plan)
        .into_iter()
        .chain(plan.first().map(|&shift| first_move(table, shift)))
        .collect()
}
