//! What a world's game provides.

use std::time::Duration;

use ratatui::layout::Rect;
use serde::{Deserialize, Serialize};

use super::{
    gains::Gains,
    geometry::{ChunkId, Point, Region},
    land::{Chunk, Land, Plot},
};
use crate::{
    cabinet::{log::Move, refusal::Refusal},
    ui::{
        Canvas, Hint, Input,
        settings::{Choice, Settings},
    },
};

/// A move reads and changes no cell farther than this from its own, which bounds its time.
pub const REACH: u16 = 24;

/// The keys that the arcade answers in a world. A cabinet lists them among its actions.
pub mod keys {
    use crate::{
        term::Key::{Char, Tab},
        ui::Action,
    };

    pub const EDGE: Action = Action::new("edge", "To a certain move", &[Char('n'), Tab]);
    pub const FRIEND: Action = Action::new("friend", "To a friend", &[Char('g')]);
    pub const ORIGIN: Action = Action::new("origin", "To the origin", &[Char('o')]);
    pub const MAP: Action = Action::new("map", "Map", &[Char('z')]);
    pub const SCORES: Action = Action::new("scores", "Scores", &[Char('t')]);
    pub const ALL: [Action; 5] = [EDGE, FRIEND, ORIGIN, MAP, SCORES];
}

pub struct WorldGame {
    pub rules: &'static dyn WorldRules,
    pub notation: &'static dyn WorldNotation,
    pub view: fn() -> Box<dyn WorldView>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WorldMove {
    pub at: Point,
    pub what: Move,
}

/// What a move does.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct MoveEffect {
    /// Only cells that were untouched, so that nobody undoes anybody else.
    pub changes: Vec<(Point, Plot)>,
    pub gains: Gains,
    /// How long its player cannot move.
    pub freeze: Duration,
}

/// The `seed` decides all that is hidden in one world, and never leaves its owner.
pub trait WorldRules: Sync {
    /// `colour` is the player's, among those of `Theme::player`.
    fn play(
        &self,
        seed: &[u8; 32],
        land: &Land,
        step: &WorldMove,
        colour: u8,
    ) -> Result<MoveEffect, Refusal>;

    /// A cell of the chunk beside which a move is certain, as near to `near` as is easy to find.
    /// It reads one cell beyond the chunk, and takes a bounded time.
    fn edge(&self, land: &Land, chunk: ChunkId, near: Point) -> Option<Point>;

    /// A move that the world makes itself where none is certain, within `REACH` of a cleared cell.
    /// The first is at the origin.
    fn gift(&self, seed: &[u8; 32], land: &Land, near: Point) -> Option<WorldMove>;

    /// What has to be stored of a chunk. This is part of the store's format.
    fn pack(&self, chunk: &Chunk) -> Vec<u8>;

    fn unpack(&self, seed: &[u8; 32], id: ChunkId, packed: &[u8]) -> Option<Chunk>;
}

pub trait WorldNotation: Sync {
    /// `None` if the verb is none of its own.
    fn read(&self, verb: &str, at: Point) -> Option<WorldMove>;

    fn sign(&self, plot: Plot) -> char;

    fn word(&self, plot: Plot) -> String;

    /// What a player is told of a move that has left this at its cell.
    fn tell(&self, plot: Plot, gains: Gains) -> String;

    fn help(&self) -> &'static str;
}

/// Another player's cursor.
#[derive(Clone, Copy)]
pub struct Marker<'a> {
    pub at: Point,
    pub name: &'a str,
    pub colour: u8,
}

pub struct WorldScene<'a> {
    pub land: &'a Land,
    pub others: Vec<Marker<'a>>,
}

pub enum WorldIntent {
    Ignored,
    Handled,
    Move(WorldMove),
    /// Gives one of the player's settings this value.
    Set(Choice, &'static str),
}

/// One player's window on the land, with their cursor.
pub trait WorldView: Send {
    fn input(&mut self, land: &Land, input: &Input, settings: &Settings) -> WorldIntent;

    fn cursor(&self) -> Point;

    /// Puts the cursor there, and in view.
    fn go_to(&mut self, point: Point);

    /// The cells of the latest picture.
    fn window(&self) -> Region;

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, scene: &WorldScene);

    /// Draws only what has changed since the latest picture. `None` if all must be drawn.
    fn retouch(&mut self, canvas: &mut Canvas, scene: &WorldScene) -> Option<()>;

    /// The keys that play.
    fn hints(&self) -> Vec<Hint>;
}
