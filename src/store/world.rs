//! The store's calls about the shared world.

use std::sync::Arc;

use jiff::Timestamp;

use super::{
    error::{Reply, Result, refuse},
    handle::Store,
    job::{Queue, Urgency},
    lease::NodeId,
    operations::{
        Txn,
        world::{edges, land, map, settlers},
    },
    world_map::{MapRequest, WorldMap, Zoom},
    world_payloads::{Holding, WorldClaim, WorldNumber, WorldSave, WorldState, WorldTotals},
};
use crate::{
    cabinet::world::{ChunkId, Point},
    games::catalogue,
    players::PlayerId,
};

/// A claim must not overtake the last save of the owner before.
const IN_ORDER: Queue = Queue::Of(0);

impl Store {
    /// Makes this node the world's owner, unless another is that is not known to be `dead`.
    pub fn claim_world(&self, dead: Option<NodeId>) -> impl Reply<WorldClaim> + use<> {
        let node = self.node;
        self.write(IN_ORDER, move |txn| land::claim_world(txn, node, dead))
    }

    /// Fails with `Superseded` once another node has claimed the world.
    pub fn save_world(&self, save: Arc<WorldSave>) -> impl Reply<WorldState> + use<> {
        let node = self.node;
        let has_points = !save.chunks.is_empty();
        let urgency = if save.is_empty() { Urgency::Read } else { Urgency::Write };
        let write = move |txn: &mut Txn| land::save_world(txn, node, &save);
        let saved = self.engine.run(IN_ORDER, urgency, write);
        let store = self.clone();
        async move {
            let state = saved.await?;
            if has_points {
                store.announce_points();
            }
            Ok(state)
        }
    }

    fn announce_points(&self) {
        let boards = catalogue::world_level().into_iter().flat_map(|level| &level.leaderboards);
        self.announce_boards(Some(boards.map(|board| board.id.clone()).collect()));
    }

    /// With the player's badges there. The land and the world's totals stay.
    pub async fn remove_points(&self, player: PlayerId) -> Result<()> {
        self.write(IN_ORDER, move |txn| settlers::erase(txn, player)).await?;
        self.announce_points();
        Ok(())
    }

    /// Ends the current world, and gives the new one.
    pub fn replace_world(&self) -> impl Reply<WorldTotals> + use<> {
        let now = Timestamp::now();
        self.write(IN_ORDER, move |txn| land::replace_world(txn, now))
    }

    /// The newest first.
    pub fn worlds(&self) -> impl Reply<Vec<WorldTotals>> + use<> {
        self.read(Queue::Any, land::list_worlds)
    }

    /// As their game has packed them; `None` for one that nobody has touched.
    pub fn world_chunks(
        &self,
        world: WorldNumber,
        ids: Vec<ChunkId>,
    ) -> impl Reply<Vec<Option<Vec<u8>>>> + use<> {
        self.read(Queue::Any, move |txn| land::read_chunks(txn, world, &ids))
    }

    pub fn holding(&self, player: PlayerId) -> impl Reply<Holding> + use<> {
        self.read(Queue::Any, move |txn| settlers::read_holding(txn, player))
    }

    pub fn world_map(&self, request: MapRequest) -> impl Reply<WorldMap> + use<> {
        self.read(Queue::Any, move |txn| match land::find_world(txn, request.world)? {
            Some(totals) => map::read_map(txn, request, totals),
            None => refuse("there is no such world"),
        })
    }

    /// The current world round its origin, at the finest zoom at which a square of its area has at
    /// most so many dots to a side. `None` if nobody has been there.
    pub async fn whole_world(&self, dots_across: u64) -> Result<Option<WorldMap>> {
        let Some(world) = self.worlds().await?.into_iter().next() else { return Ok(None) };
        let fits = |zoom: &Zoom| world.cleared().isqrt() <= dots_across * zoom.cells() as u64;
        let mut zooms = std::iter::successors(Some(Zoom::FINEST), |zoom| zoom.wider());
        let zoom = zooms.find(fits).unwrap_or(Zoom::WIDEST);
        let request =
            MapRequest { world: world.number, zoom, middle: Point::ORIGIN, width: 110, height: 80 };
        self.world_map(request).await.map(Some)
    }

    /// Places at which a move was certain at the last save, the nearest first.
    pub fn nearest_edges(&self, world: WorldNumber, from: Point) -> impl Reply<Vec<Point>> + use<> {
        self.read(Queue::Any, move |txn| edges::nearest_edges(txn, world, from))
    }
}
