//! Klondike for the search. Turning the stock is no step: a step takes any card that turns can show.

use super::{
    position::{Position, Step, TALON, Target},
    search::SearchRules,
};
use crate::games::solitaire::{
    card::{Card, DECK_SIZE, KING, SUITS},
    table::Draw,
};

const COLUMNS: usize = 7;

// What each costs in an estimate. They were found by trial.
const CARD_OUT: u32 = 4;
const FACE_DOWN: u32 = 6;
const BLOCKER: u32 = 1;

pub struct KlondikeRules<'a> {
    pub draw: Draw,
    /// As it was at the start of the search.
    pub talon: &'a [Card],
}

impl KlondikeRules<'_> {
    fn talon(&self, position: &Position) -> impl Iterator<Item = Card> + Clone {
        self.talon.iter().copied().filter(|&card| position.support(card) == TALON)
    }

    /// The cards that turns can bring to the top of the waste, each with the number before it.
    fn reachable(&self, position: &Position) -> impl Iterator<Item = (u8, Card)> {
        let draw = self.draw.count() as u8;
        let length = self.talon(position).count() as u8;
        let turned = position.turned;
        let is_shown = move |count: u8| {
            let in_this_pass = count >= turned && (count - turned).is_multiple_of(draw);
            in_this_pass || count.is_multiple_of(draw) || count == length
        };
        (0..).zip(self.talon(position)).filter(move |(before, _)| is_shown(before + 1))
    }
}

/// Where a card can be laid. All empty columns are alike.
fn places_for(position: &Position, card: Card) -> impl Iterator<Item = Target> {
    let empty =
        position.tops[..COLUMNS].iter().position(Option::is_none).filter(|_| card.rank() == KING);
    position.fitting_columns(card).chain(empty.map(|index| index as u8)).map(Target::Column)
}

impl SearchRules for KlondikeRules<'_> {
    fn expand(&self, position: &Position, visit: &mut impl FnMut(Step, Position)) {
        let homes = position.homes;
        let is_safe = |card: Card| homes.takes(card) && homes.can_spare_for_good(card);
        let from_column = |from: usize, card: Card, to: Target| {
            (Step { card, to }, position.after(Step { card, to }, Some(from)))
        };
        let from_talon = |turned: u8, card: Card, to: Target| {
            let mut next = position.after(Step { card, to }, None);
            next.turned = turned;
            (Step { card, to }, next)
        };
        let tops = || (0..COLUMNS).filter_map(|from| Some((from, position.tops[from]?)));
        let safe_top = tops()
            .find(|&(_, card)| is_safe(card))
            .map(|(from, card)| from_column(from, card, Target::Home));
        let safe_in_talon = || {
            let (turned, card) = self
                .reachable(position)
                .find(|&(_, card)| self.draw == Draw::One && is_safe(card))?;
            Some(from_talon(turned, card, Target::Home))
        };
        let mut go = |(step, next): (Step, Position)| visit(step, next);
        if let Some(safe) = safe_top.or_else(safe_in_talon) {
            return go(safe);
        }

        for (turned, card) in self.reachable(position) {
            let home = homes.takes(card).then_some(Target::Home);
            for to in places_for(position, card).filter(|_| !is_safe(card)).chain(home) {
                go(from_talon(turned, card, to));
            }
        }
        for (from, top) in tops() {
            if homes.takes(top) {
                go(from_column(from, top, Target::Home));
            }
            // Splitting a run gains nothing, unless the card that it bares can go home.
            let is_useful = |card: &Card| {
                position
                    .under(*card)
                    .is_none_or(|under| position.is_face_down(under) || homes.takes(under))
            };
            for card in position.run(from).filter(is_useful) {
                for to in places_for(position, card) {
                    go(from_column(from, card, to));
                }
            }
        }
        for card in (0..SUITS)
            .filter_map(|suit| homes.top(suit))
            .filter(|&card| !homes.can_spare_for_good(card))
        {
            for to in places_for(position, card) {
                go((Step { card, to }, position.after(Step { card, to }, None)));
            }
        }
    }

    fn estimate(&self, position: &Position) -> u32 {
        let out = (DECK_SIZE - position.homes.count()) as u32;
        let blockers: u32 = (0..COLUMNS).map(|index| position.blockers(index)).sum();
        CARD_OUT * out + FACE_DOWN * position.face_down_count() + BLOCKER * blockers
    }

    /// A waste that ends where a pass would stop anyway shows the same cards as none.
    fn key(&self, position: &Position) -> u64 {
        let mut alike = *position;
        let turned = usize::from(position.turned);
        if turned.is_multiple_of(self.draw.count()) || turned == self.talon(position).count() {
            alike.turned = 0;
        }
        alike.fingerprint()
    }
}
