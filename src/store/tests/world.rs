//! The shared world: its saves, its rankings and its map.

use super::*;
use crate::cabinet::world::{Gains, Point};

on_both! {
    a_save_counts_once_and_not_at_all_from_a_node_that_has_lost_the_world,
    points_rank_by_period_and_follow_a_merge_and_go_with_a_deletion,
    the_map_sums_up_at_every_zoom_and_leads_to_the_nearest_edge,
}

/// The next save of a world that this store's node takes, with these points for these players.
async fn next_save(store: &Store, points: &[(&Player, i64)]) -> WorldSave {
    let WorldClaim::Granted(world, _, lease) = store.claim_world(None).await.unwrap() else {
        panic!()
    };
    let mut shares = Vec::new();
    for &(player, points) in points {
        let gains = [Gains { points, opened: 1, ..Gains::default() }, Gains::default()];
        shares.push(PlayerShare {
            player: store.arrive(player).await.unwrap().id,
            gains,
            at: None,
        });
    }
    WorldSave {
        world: world.number,
        lease,
        number: world.saves + 1,
        at: Timestamp::now(),
        chunks: Vec::new(),
        surveys: Vec::new(),
        clearers: Vec::new(),
        shares,
        given: 0,
        east: Point::ORIGIN,
    }
}

async fn points(store: &Store, period: Period, viewer: &Player) -> (Vec<u32>, Option<u32>) {
    let board = &catalogue::world_level().unwrap().leaderboards[0];
    let ladder = Ladder::new(board, period, Category::Unbroken);
    let page = store.scores(ladder, 2, Some(viewer.id)).await.unwrap();
    let listed = page.rows.iter().map(|row| row.game.summary.score.unwrap()).collect();
    (listed, page.own.and_then(|own| own.rank))
}

async fn a_save_counts_once_and_not_at_all_from_a_node_that_has_lost_the_world(store: Store) {
    let [old, new] = [1, 2].map(|node| Store { node: NodeId(node), ..store.clone() });
    let mika = keyed("mika");
    let first = Arc::new(next_save(&old, &[(&mika, 7)]).await);
    for _ in 0..2 {
        assert_eq!(old.save_world(first.clone()).await, Ok(WorldState::Current));
    }
    let late = Arc::new(next_save(&old, &[(&mika, 100)]).await);
    assert!(matches!(new.claim_world(None).await, Ok(WorldClaim::HeldBy(NodeId(1)))));
    assert!(matches!(new.claim_world(Some(old.node)).await, Ok(WorldClaim::Granted(..))));
    assert_eq!(old.save_world(late.clone()).await, Err(Error::Superseded));
    old.claim_world(Some(new.node)).await.unwrap();
    assert_eq!(old.save_world(late).await, Err(Error::Superseded));
    assert_eq!(store.holding(mika.id).await.unwrap().gains[0].points, 7);
    assert_eq!(store.worlds().await.unwrap()[0].all_gains().points, 7);
}

async fn points_rank_by_period_and_follow_a_merge_and_go_with_a_deletion(store: Store) {
    let [mika, noor, otto] = ["mika", "noor", "otto"].map(keyed);
    let long_ago = Timestamp::now() - SignedDuration::from_hours(40 * 24);
    let earlier =
        WorldSave { at: long_ago, ..next_save(&store, &[(&mika, 50), (&otto, 40)]).await };
    store.save_world(earlier.into()).await.unwrap();
    let today = next_save(&store, &[(&mika, -25), (&noor, 30), (&otto, 3)]).await;
    store.save_world(today.into()).await.unwrap();
    assert_eq!(points(&store, Period::All, &mika).await, (vec![43, 30], Some(3)));
    for period in [Period::Today, Period::Week, Period::Month] {
        assert_eq!(points(&store, period, &mika).await, (vec![30, 3], None));
    }

    let after_merge = next_save(&store, &[(&noor, 1)]).await;
    store.merge(noor.id, &mika).await.unwrap();
    store.save_world(after_merge.into()).await.unwrap();
    assert_eq!(points(&store, Period::All, &mika).await, (vec![56, 43], Some(1)));
    assert_eq!(points(&store, Period::Today, &mika).await, (vec![6, 3], Some(1)));

    let after_deletion = next_save(&store, &[(&mika, 1)]).await;
    store.delete(&mika).await.unwrap();
    store.save_world(after_deletion.into()).await.unwrap();
    assert_eq!(points(&store, Period::All, &otto).await, (vec![43], Some(1)));
    assert_eq!(store.worlds().await.unwrap()[0].all_gains().points, 100);
}

async fn the_map_sums_up_at_every_zoom_and_leads_to_the_nearest_edge(store: Store) {
    let mika = keyed("mika");
    let places = [Point::new(-30, -30), Point::new(5002, 2), Point::new(2, -70_002)];
    let survey = |at: Point, edge| ChunkSurvey { chunk: at.chunk(), cleared: vec![16; 64], edge };
    let mut save = next_save(&store, &[(&mika, 1)]).await;
    save.surveys = places.map(|at| survey(at, Some(at))).into();
    save.clearers = vec![(places[0], mika.id)];
    let world = save.world;
    store.save_world(save.into()).await.unwrap();

    let zooms = std::iter::successors(Some(Zoom::FINEST), |zoom| zoom.wider());
    for (zoom, fill) in zooms.zip([16, 16, 4, 1, 1]) {
        let request = MapRequest { world, zoom, middle: places[0], width: 9, height: 4 };
        let map = store.world_map(request).await.unwrap();
        let (x, y) = zoom.dot_of(places[0]);
        assert_eq!(map.dot(x, y), Some(MapDot { fill, colour: Some(mika.id.colour()) }));
        assert_eq!((map.at_middle, map.clearers.len()), (Some(mika.name.clone()), 1));
    }
    let from = Point::new(4000, -3000);
    assert_eq!(store.nearest_edges(world, from).await.unwrap(), [places[1], places[0], places[2]]);
    let mut save = next_save(&store, &[(&mika, 1)]).await;
    save.surveys = vec![survey(places[1], None)];
    store.save_world(save.into()).await.unwrap();
    assert_eq!(store.nearest_edges(world, from).await.unwrap(), [places[0], places[2]]);
}
