//! Finding a player a move that is certain.

use tokio::task::spawn_blocking;

use super::host::{Host, store_away};
use crate::{
    cabinet::{
        Refusal,
        world::{ChunkId, Point, Region},
    },
    store::with_timeout,
};

const MOST_GIFTS: usize = 64;

/// Looks nearby, and then on the store's map. If the whole world has no certain move, the world opens
/// safe cells at its eastern end until it has one.
pub async fn nearest_edge(host: &Host, from: Point) -> Result<Point, Refusal> {
    if let Some(edge) = edge_near(host, from).await? {
        return Ok(edge);
    }
    let on_map = with_timeout(host.store.nearest_edges(host.world, from)).await;
    for place in on_map.map_err(|_| store_away())? {
        if let Some(edge) = edge_near(host, place).await? {
            return Ok(edge);
        }
    }
    for _ in 0..MOST_GIFTS {
        let east = host.state().east;
        if let Some(edge) = edge_near(host, east).await? {
            return Ok(edge);
        }
        host.give(east).await?;
    }
    Err(Refusal::new("No certain move has been found."))
}

/// In some direction from the origin, so that newcomers spread along the edge.
pub async fn any_edge(host: &Host) -> Result<Point, Refusal> {
    let radius = f64::from(host.state().east.x());
    let (sine, cosine) = rand::random_range(0.0..std::f64::consts::TAU).sin_cos();
    nearest_edge(host, Point::new((radius * cosine) as i64, (radius * sine) as i64)).await
}

/// In the point's chunk or one beside it, as they are now.
async fn edge_near(host: &Host, near: Point) -> Result<Option<Point>, Refusal> {
    let searched = near.chunk().region().widened(ChunkId::SIDE as u16);
    let needed: Region = searched.widened(1);
    let land = host.with_land(needed, |state| state.cache.land.part(needed)).await?;
    let rules = host.rules;
    // Not on the pool, whose shares are for work of no fixed size: a player's pace bounds these.
    let search = spawn_blocking(move || {
        let edges = searched.chunks().filter_map(|chunk| rules.edge(&land, chunk, near));
        edges.min_by_key(|edge| edge.distance_squared(near))
    });
    search.await.map_err(|_| Refusal::new("The solver hit a fault."))
}
