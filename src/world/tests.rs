use std::time::Instant;

use tokio::sync::watch;

use super::{audience::Audience, chunk_cache::ChunkCache, *};
use crate::{
    cabinet::world::{Chunk, Land, Plot, Point, Region},
    players::PlayerId,
    store::WorldNumber,
};

struct Scene {
    audience: Audience,
    land: Land,
}

impl Scene {
    fn new() -> Self {
        let mut land = Land::default();
        for id in Region::around(Point::ORIGIN, 300).chunks() {
            land.insert(id, Chunk::untouched());
        }
        Self { audience: Audience::default(), land }
    }

    fn admit(&mut self, player: u64, barred: &[u64], x: i64) -> (u64, watch::Receiver<Sight>) {
        let (sight, seen) = watch::channel(Sight::default());
        let entrant = WorldEntrant {
            player: PlayerId(player),
            medium: Medium::Screen,
            friends: vec![PlayerId(3)],
            barred: barred.iter().copied().map(PlayerId).collect(),
        };
        let number = self.audience.admit(entrant, sight);
        self.look(number, x, Some("somebody"));
        (number, seen)
    }

    fn look(&mut self, number: u64, x: i64, name: Option<&str>) {
        let cursor = Point::new(x, 0);
        let window = Region::centred(cursor, 20, 10);
        let name = name.map(|name| name.parse().unwrap());
        self.audience.look(
            number,
            Viewpoint { world: WorldNumber(1), window, cursor, name },
            &self.land,
        );
    }

    fn clear(&mut self, x: i64) {
        self.land.set(Point::new(x, 0), Plot(1));
        self.audience.show_changes(&[(Point::new(x, 0), Plot(1))], &self.land);
    }
}

fn cursors(sight: &watch::Receiver<Sight>) -> Vec<i32> {
    sight.borrow().neighbours.iter().map(|other| other.at.x()).collect()
}

#[test]
fn a_move_wakes_only_those_who_can_see_it_and_one_who_does_not_read_has_only_the_latest() {
    let mut scene = Scene::new();
    let mut sights = [(1, 0), (2, 18), (3, 200)].map(|(player, x)| scene.admit(player, &[], x).1);
    sights.iter_mut().for_each(watch::Receiver::mark_unchanged);
    for x in 0..5 {
        scene.clear(x);
    }
    assert_eq!(sights.each_ref().map(|sight| sight.has_changed().unwrap()), [true, false, false]);
    let has =
        |sight: &watch::Receiver<Sight>| sight.borrow().land.plot(Point::new(4, 0)).is_cleared();
    assert_eq!(sights.each_ref().map(has), [true, true, false]);
}

#[test]
fn a_cursor_is_seen_while_it_is_in_the_window_unless_it_hides_or_is_blocked() {
    let mut scene = Scene::new();
    let (_, mika) = scene.admit(1, &[], 0);
    let (_, blocking) = scene.admit(9, &[], 100);
    let (noor, seen_by_noor) = scene.admit(2, &[9], 5);
    assert_eq!((cursors(&mika), cursors(&seen_by_noor)), (vec![5], vec![0]));
    for (x, name, seen) in [
        (-3, Some("noor"), vec![-3]),
        (-3, None, vec![]),
        (9, Some("noor"), vec![9]),
        (100, Some("noor"), vec![]),
    ] {
        scene.look(noor, x, name);
        assert_eq!(cursors(&mika), seen);
    }
    assert!(cursors(&blocking).is_empty() && cursors(&seen_by_noor).is_empty());
    scene.look(noor, 2, Some("noor"));
    scene.audience.dismiss(noor);
    assert!(cursors(&mika).is_empty());
}

#[test]
fn people_are_listed_once_with_friends_first_and_then_the_nearest() {
    let mut scene = Scene::new();
    let [own, ..] = [(1, 0), (2, 50), (2, 60), (3, 200), (4, -20), (5, 1), (1, 2)]
        .map(|(player, x)| scene.admit(player, &[5], x).0);
    let people = scene.audience.people(own, Point::ORIGIN);
    assert_eq!(people.iter().map(|other| other.player.0).collect::<Vec<_>>(), [3, 4, 2]);
}

#[test]
fn only_chunks_in_view_or_lately_used_stay_in_memory() {
    let mut scene = Scene::new();
    let (number, _sight) = scene.admit(1, &[], 0);
    let mut cache = ChunkCache::default();
    let start = Instant::now();
    let later = start + std::time::Duration::from_secs(1);
    for id in cache.touch(Region::around(Point::ORIGIN, 300), start) {
        cache.add(id, Chunk::untouched(), start);
    }
    assert!(cache.touch(Region::around(Point::new(200, 200), 0), later).is_empty());
    cache.sweep(later, |chunk| scene.audience.is_in_view(chunk));
    assert_eq!(cache.land.chunks().count(), 4 + 1);
    scene.audience.dismiss(number);
    cache.sweep(later, |chunk| scene.audience.is_in_view(chunk));
    assert_eq!(cache.land.chunks().count(), 1);
}
