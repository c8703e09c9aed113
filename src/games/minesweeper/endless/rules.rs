//! What a move does, and what it earns.

use std::time::Duration;

use rand::seq::IteratorRandom;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{
    edges,
    ground::{Clue, Ground, is_playable},
    mines::Mines,
    packing,
};
use crate::cabinet::{
    Move, Refusal,
    world::{Chunk, ChunkId, Gains, Land, MoveEffect, Point, REACH, Region, WorldMove, WorldRules},
};

const FOR_A_FLAG: i64 = 5;
pub const FOR_A_MISTAKE: i64 = -25;
pub const FREEZE: Duration = Duration::from_secs(10);

/// Nodes of different versions exchange these, so a new one goes at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verb {
    Open,
    Flag,
    /// Opens all around a number whose mines are found.
    Chord,
}

impl Verb {
    pub fn at(self, at: Point) -> WorldMove {
        WorldMove { at, what: Move::of(&self) }
    }
}

pub struct EndlessRules;

impl WorldRules for EndlessRules {
    fn play(
        &self,
        seed: &[u8; 32],
        land: &Land,
        step: &WorldMove,
        colour: u8,
    ) -> Result<MoveEffect, Refusal> {
        let at = step.at;
        let verb: Verb = step.what.read()?;
        // Checked before the mines are looked at, so that a refusal gives none away.
        check(land, verb, at)?;
        let mut mines = Mines::new(seed);
        Ok(match (verb, mines.is_mine(at)) {
            (Verb::Chord, _) => clear(&mut mines, land, at, at.neighbours().collect()),
            (Verb::Open, false) => clear(&mut mines, land, at, vec![at]),
            (Verb::Open, true) => mistake(at, Ground::Blown),
            (Verb::Flag, false) => mistake(at, Ground::Misflagged(mines.number(at))),
            (Verb::Flag, true) => MoveEffect {
                changes: vec![(at, Ground::Flag(colour).plot())],
                gains: Gains { points: FOR_A_FLAG, flagged: 1, ..Gains::default() },
                freeze: Duration::ZERO,
            },
        })
    }

    fn edge(&self, land: &Land, chunk: ChunkId, near: Point) -> Option<Point> {
        edges::certain_clue(land, chunk, near)
    }

    fn gift(&self, seed: &[u8; 32], land: &Land, near: Point) -> Option<WorldMove> {
        let mut mines = Mines::new(seed);
        let playable = Region::around(near, REACH - 1).points().filter(|&at| is_playable(land, at));
        let safe = playable.filter(|&at| !mines.is_mine(at));
        // At random, since choosing the nearest would give away that all nearer cells are mines.
        safe.choose(&mut rand::rng()).map(|at| Verb::Open.at(at))
    }

    fn pack(&self, chunk: &Chunk) -> Vec<u8> {
        packing::pack(chunk)
    }

    fn unpack(&self, seed: &[u8; 32], id: ChunkId, packed: &[u8]) -> Option<Chunk> {
        packing::unpack(&mut Mines::new(seed), id, packed)
    }
}

fn check(land: &Land, verb: Verb, at: Point) -> Result<(), Refusal> {
    let why = match (verb, Clue::at(land, at)) {
        (Verb::Chord, None) => "Only a number can be chorded.",
        (Verb::Chord, Some(Clue { hidden: 0, .. })) => "Nothing is left to open there.",
        (Verb::Chord, Some(Clue { missing_mines: 1.., .. })) => "Flag that number's mines first.",
        (Verb::Chord, Some(_)) => return Ok(()),
        (_, Some(_)) => "That cell is open already.",
        _ if Ground::at(land, at).is_found_mine() => "That mine has been found already.",
        _ if !is_playable(land, at) => "A cell can be played only beside an open one.",
        _ => return Ok(()),
    };
    Err(Refusal::new(why))
}

fn mistake(at: Point, ground: Ground) -> MoveEffect {
    let gains = Gains { points: FOR_A_MISTAKE, mistakes: 1, ..Gains::default() };
    MoveEffect { changes: vec![(at, ground.plot())], gains, freeze: FREEZE }
}

/// Opens these safe cells, and on from every zero. Where that stops at the move's reach, the zeros
/// on its rim are left to be chorded.
fn clear(mines: &mut Mines, land: &Land, middle: Point, mut waiting: Vec<Point>) -> MoveEffect {
    let bounds = Region::around(middle, REACH);
    let mut seen: FxHashSet<Point> = FxHashSet::default();
    let mut changes = Vec::new();
    while let Some(at) = waiting.pop() {
        if !bounds.contains(at) || land.plot(at).is_cleared() || !seen.insert(at) {
            continue;
        }
        let number = mines.number(at);
        changes.push((at, Ground::Open(number).plot()));
        if number == 0 {
            waiting.extend(at.neighbours());
        }
    }
    let opened = changes.len() as u64;
    let gains = Gains { points: opened as i64, opened, ..Gains::default() };
    MoveEffect { changes, gains, freeze: Duration::ZERO }
}
