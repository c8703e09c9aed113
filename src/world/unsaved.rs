//! What has happened since the last save, and making a save of it.

use jiff::Timestamp;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    cabinet::world::{ChunkId, Gains, Land, MoveEffect, Point, Region, WorldRules},
    players::PlayerId,
    store::{ChunkSurvey, Lease, PlayerKind, PlayerShare, WorldNumber, WorldSave, Zoom},
};

#[derive(Default)]
pub struct UnsavedMoves {
    changed: FxHashSet<ChunkId>,
    /// Those in which a move may have become certain, or ceased to be.
    affected: FxHashSet<ChunkId>,
    /// By the dot of the finest map.
    clearers: FxHashMap<(i32, i32), (Point, PlayerId)>,
    shares: FxHashMap<PlayerId, PlayerShare>,
    given: u64,
}

impl UnsavedMoves {
    fn share_of(&mut self, player: PlayerId) -> &mut PlayerShare {
        let blank = PlayerShare { player, gains: [Gains::default(); 2], at: None };
        self.shares.entry(player).or_insert(blank)
    }

    /// Without a player, it is the world's own.
    pub fn add_effect(&mut self, effect: &MoveEffect, by: Option<(PlayerId, PlayerKind)>) {
        for &(at, _) in &effect.changes {
            self.changed.insert(at.chunk());
            self.affected.extend(Region::around(at, 1).chunks());
            if let Some((player, _)) = by {
                self.clearers.entry(Zoom::FINEST.dot_of(at)).or_insert((at, player));
            }
        }
        match by {
            Some((player, kind)) => self.share_of(player).gains[kind as usize] += effect.gains,
            None => self.given += effect.gains.cleared(),
        }
    }

    pub fn note_place(&mut self, player: PlayerId, at: Point) {
        self.share_of(player).at = Some(at);
    }

    /// Takes them all, with the land that they concern as it is now.
    pub fn take(&mut self, land: &Land, east: Point) -> SaveDraft {
        let moves = std::mem::take(self);
        let mut part = Land::default();
        for id in moves.affected.iter().flat_map(|id| id.region().widened(1).chunks()) {
            if let Some(chunk) = land.chunk(id) {
                part.insert(id, chunk.clone());
            }
        }
        SaveDraft { moves, land: part, east }
    }
}

pub struct SaveDraft {
    moves: UnsavedMoves,
    land: Land,
    east: Point,
}

impl SaveDraft {
    /// Slow: it looks for a certain move in every chunk that is affected.
    pub fn finish(
        self,
        rules: &dyn WorldRules,
        world: WorldNumber,
        lease: Lease,
        number: u64,
    ) -> WorldSave {
        let Self { moves, land, east } = self;
        let pack = |id: ChunkId| Some((id, rules.pack(land.chunk(id)?)));
        let survey = |chunk: ChunkId| ChunkSurvey {
            chunk,
            cleared: count_cleared(&land, chunk),
            edge: rules.edge(&land, chunk, chunk.region().middle()),
        };
        WorldSave {
            world,
            lease,
            number,
            at: Timestamp::now(),
            chunks: moves.changed.into_iter().filter_map(pack).collect(),
            surveys: moves.affected.into_iter().map(survey).collect(),
            clearers: moves.clearers.into_values().collect(),
            shares: moves.shares.into_values().collect(),
            given: moves.given,
            east,
        }
    }
}

/// For each dot of the finest map.
fn count_cleared(land: &Land, id: ChunkId) -> Vec<u8> {
    const CELLS: usize = ChunkId::SIDE as usize;
    const DOT: usize = Zoom::FINEST.cells() as usize;
    const DOTS: usize = CELLS / DOT;
    let mut counts = vec![0; DOTS * DOTS];
    for (index, plot) in land.chunk(id).into_iter().flat_map(|chunk| chunk.plots()).enumerate() {
        let row = index / CELLS / DOT;
        let column = index % CELLS / DOT;
        counts[row * DOTS + column] += u8::from(plot.is_cleared());
    }
    counts
}
