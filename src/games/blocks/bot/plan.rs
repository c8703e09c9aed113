//! Choosing a place for the piece in play. It is chosen afresh for each key, so the same position
//! must give the same choice.

use std::{cmp::Reverse, hash::BuildHasher};

use rustc_hash::FxBuildHasher;

use super::worth::{Aim, Placed};
use crate::games::blocks::rules::{
    Control, Facing, Field, Footprint, Piece, Route, Shape, WIDTH, Way, routes,
};

/// How many of the best places are tried with the next piece.
const SHORTLIST: usize = 5;

/// How well a bot judges.
#[derive(Clone, Copy)]
pub struct Skill {
    /// The most by which it misjudges a place.
    pub blur: u64,
    pub holds: bool,
    pub goes_for_fours: bool,
    pub looks_ahead: bool,
}

/// What a player sees.
pub struct Position {
    pub field: Field,
    pub piece: Piece,
    pub hold: Option<Shape>,
    pub may_hold: bool,
    pub next: [Shape; 2],
    /// Varies the bot's misjudgements from piece to piece.
    pub piece_number: u32,
}

struct Candidate {
    first_key: Control,
    placed: Placed,
    /// Its misjudgement, less the keys that it takes.
    bias: i32,
    /// What could be played after it.
    followers: [Option<Shape>; 2],
}

impl Position {
    pub fn best_key(&self, skill: Skill) -> Option<Control> {
        let aim = if skill.goes_for_fours { Aim::boldest_in(&self.field) } else { Aim::Survive };
        let mut candidates = self.candidates(skill, aim);
        candidates.sort_by_cached_key(|one| Reverse(one.placed.worth() + one.bias));
        if skill.looks_ahead {
            candidates.truncate(SHORTLIST);
            candidates.sort_by_cached_key(|one| Reverse(one.worth_with_next(aim)));
        }
        candidates.first().map(|best| best.first_key)
    }

    fn candidates(&self, skill: Skill, aim: Aim) -> Vec<Candidate> {
        let candidate = |route: Route, followers: [Option<Shape>; 2]| {
            let blur = FxBuildHasher.hash_one((self.piece_number, route.end)) % (skill.blur + 1);
            Candidate {
                first_key: route.first_key,
                placed: Placed::new(self.field, route.end, aim),
                bias: blur as i32 - route.keys as i32,
                followers,
            }
        };
        let [next, after_next] = self.next;
        let direct = routes(self.piece, &self.field).into_iter();
        let mut all: Vec<Candidate> =
            direct.map(|route| candidate(route, [Some(next), self.hold])).collect();
        let (swapped, then) = self.hold.map_or((next, after_next), |held| (held, next));
        if let Some(piece) = Piece::entering(swapped, &self.field)
            && skill.holds
            && self.may_hold
        {
            for route in routes(piece, &self.field) {
                let route = Route { first_key: Control::Hold, keys: route.keys + 1, ..route };
                all.push(candidate(route, [Some(then), Some(self.piece.shape)]));
            }
        }
        all
    }
}

impl Candidate {
    fn worth_with_next(&self, aim: Aim) -> Option<i32> {
        let field = &self.placed.field;
        let ends = self.followers.into_iter().flatten().flat_map(|shape| drops(shape, field));
        let best = ends.map(|end| Placed::new(*field, end, aim).worth()).max()?;
        Some(self.placed.gain + best + self.bias)
    }
}

/// Straight down from every column, which is quicker than finding routes.
fn drops(shape: Shape, field: &Field) -> impl Iterator<Item = Footprint> {
    let facings = match shape {
        Shape::O => 1,
        Shape::I | Shape::S | Shape::Z => 2,
        Shape::T | Shape::J | Shape::L => 4,
    };
    let start = Piece::above_field(shape);
    let starts = Facing::ALL[..facings]
        .iter()
        .flat_map(move |&facing| (-2..WIDTH as i8).map(move |x| Piece { facing, x, ..start }));
    let entered = starts.filter_map(|piece| piece.stepped(Way::Down, field));
    entered.map(|piece| piece.slid(Way::Down, field).cells())
}
