//! Who sees what. Everything is found by chunk, so that a change costs those who are near it.

use rustc_hash::FxHashMap;
use tokio::sync::watch;

use super::messages::{Neighbour, Sight, Viewpoint, WorldEntrant};
use crate::cabinet::world::{ChunkId, Land, Plot, Point};

/// A window shows no more cursors than this.
const MOST_NEIGHBOURS: usize = 24;
const MOST_LISTED: usize = 100;

/// The numbers of some stays, for each chunk that has any.
#[derive(Default)]
struct StaysByChunk(FxHashMap<ChunkId, Vec<u64>>);

impl StaysByChunk {
    fn at(&self, chunk: ChunkId) -> &[u64] {
        self.0.get(&chunk).map_or(&[], Vec::as_slice)
    }

    fn add(&mut self, chunk: ChunkId, number: u64) {
        self.0.entry(chunk).or_default().push(number);
    }

    fn remove(&mut self, chunk: ChunkId, number: u64) {
        let Some(numbers) = self.0.get_mut(&chunk) else { return };
        numbers.retain(|&own| own != number);
        if numbers.is_empty() {
            self.0.remove(&chunk);
        }
    }
}

struct Onlooker {
    entrant: WorldEntrant,
    viewpoint: Option<Viewpoint>,
    sight: watch::Sender<Sight>,
}

impl Onlooker {
    /// As the others see them, if they do.
    fn as_neighbour(&self, number: u64) -> Option<Neighbour> {
        let viewpoint = self.viewpoint.as_ref()?;
        Some(Neighbour {
            number,
            player: self.entrant.player,
            name: viewpoint.name.clone()?,
            at: viewpoint.cursor,
        })
    }

    fn may_see(&self, other: &Neighbour) -> bool {
        other.player != self.entrant.player && !self.entrant.barred.contains(&other.player)
    }

    fn has_in_view(&self, point: Point) -> bool {
        self.viewpoint.as_ref().is_some_and(|viewpoint| viewpoint.window.contains(point))
    }

    /// `None` for one who has gone.
    fn show_neighbour(&self, number: u64, other: Option<&Neighbour>) {
        let other = other.filter(|other| self.may_see(other) && self.has_in_view(other.at));
        self.sight.send_if_modified(|sight| {
            let neighbours = &mut sight.neighbours;
            match (neighbours.iter().position(|known| known.number == number), other) {
                (Some(place), Some(other)) if neighbours[place] == *other => return false,
                (Some(place), Some(other)) => neighbours[place] = other.clone(),
                (Some(place), None) => _ = neighbours.remove(place),
                (None, Some(other)) if neighbours.len() < MOST_NEIGHBOURS => {
                    neighbours.push(other.clone());
                }
                (None, _) => return false,
            }
            true
        });
    }
}

#[derive(Default)]
pub struct Audience {
    onlookers: FxHashMap<u64, Onlooker>,
    arrivals: u64,
    /// By the chunks of their windows' surroundings.
    viewers: StaysByChunk,
    cursors: StaysByChunk,
}

impl Audience {
    /// Gives the stay's number.
    pub fn admit(&mut self, entrant: WorldEntrant, sight: watch::Sender<Sight>) -> u64 {
        self.arrivals += 1;
        // A blocked player who is here already may not know of the block yet.
        for other in self.onlookers.values_mut().map(|other| &mut other.entrant) {
            if entrant.barred.contains(&other.player) && !other.barred.contains(&entrant.player) {
                other.barred.push(entrant.player);
            }
        }
        self.onlookers.insert(self.arrivals, Onlooker { entrant, viewpoint: None, sight });
        self.arrivals
    }

    pub fn dismiss(&mut self, number: u64) {
        self.set_viewpoint(number, None);
        self.onlookers.remove(&number);
    }

    pub fn is_in_view(&self, chunk: ChunkId) -> bool {
        !self.viewers.at(chunk).is_empty()
    }

    /// The land must have the window's surroundings.
    pub fn look(&mut self, number: u64, viewpoint: Viewpoint, land: &Land) {
        let window = viewpoint.window;
        self.set_viewpoint(number, Some(viewpoint));
        let Some(own) = self.onlookers.get(&number) else { return };
        if own.sight.borrow().window == Some(window) {
            return;
        }
        let near = window.chunks().flat_map(|chunk| self.cursors.at(chunk));
        let neighbours = near
            .filter_map(|&other| self.onlookers.get(&other)?.as_neighbour(other))
            .filter(|other| own.may_see(other) && window.contains(other.at))
            .take(MOST_NEIGHBOURS)
            .collect();
        own.sight.send_modify(|sight| {
            sight.window = Some(window);
            sight.land = land.part(Viewpoint::surroundings(window));
            sight.neighbours = neighbours;
        });
    }

    /// Files the stay under its new chunks, and tells those who see its cursor come, move or go.
    fn set_viewpoint(&mut self, number: u64, new: Option<Viewpoint>) {
        let Some(own) = self.onlookers.get_mut(&number) else { return };
        let old = std::mem::replace(&mut own.viewpoint, new.clone());
        let as_neighbour = own.as_neighbour(number);
        let window =
            |viewpoint: &Option<Viewpoint>| viewpoint.as_ref().map(|viewpoint| viewpoint.window);
        if window(&old) != window(&new) {
            for chunk in
                window(&old).into_iter().flat_map(|old| Viewpoint::surroundings(old).chunks())
            {
                self.viewers.remove(chunk, number);
            }
            for chunk in
                window(&new).into_iter().flat_map(|new| Viewpoint::surroundings(new).chunks())
            {
                self.viewers.add(chunk, number);
            }
        }
        let left = old.map(|viewpoint| viewpoint.cursor.chunk());
        let entered = new.map(|viewpoint| viewpoint.cursor.chunk());
        if let Some(chunk) = left {
            self.cursors.remove(chunk, number);
        }
        if let Some(chunk) = entered {
            self.cursors.add(chunk, number);
        }
        for chunk in left.filter(|_| left != entered).into_iter().chain(entered) {
            for viewer in self.viewers_of(chunk) {
                viewer.show_neighbour(number, as_neighbour.as_ref());
            }
        }
    }

    fn viewers_of(&self, chunk: ChunkId) -> impl Iterator<Item = &Onlooker> {
        self.viewers.at(chunk).iter().filter_map(|number| self.onlookers.get(number))
    }

    /// All who hold a changed chunk get its new state, but only those who can see a change are woken.
    pub fn show_changes(&self, changes: &[(Point, Plot)], land: &Land) {
        let mut chunks: Vec<ChunkId> = changes.iter().map(|(at, _)| at.chunk()).collect();
        chunks.sort_unstable();
        chunks.dedup();
        let mut numbers: Vec<u64> =
            chunks.iter().flat_map(|&chunk| self.viewers.at(chunk)).copied().collect();
        numbers.sort_unstable();
        numbers.dedup();
        for viewer in numbers.iter().filter_map(|number| self.onlookers.get(number)) {
            viewer.sight.send_if_modified(|sight| {
                for &id in &chunks {
                    if let Some(chunk) = land.chunk(id).filter(|_| sight.land.chunk(id).is_some()) {
                        sight.land.insert(id, chunk.clone());
                    }
                }
                // A cell just outside can make one inside playable.
                let seen = sight.window.map(|window| window.widened(1));
                seen.is_some_and(|seen| changes.iter().any(|&(at, _)| seen.contains(at)))
            });
        }
    }

    /// Whom a stay may see, each once: friends first, and then the nearest.
    pub fn people(&self, number: u64, from: Point) -> Vec<Neighbour> {
        let Some(own) = self.onlookers.get(&number) else { return Vec::new() };
        let all = self.onlookers.iter().filter_map(|(&number, other)| other.as_neighbour(number));
        let mut people: Vec<Neighbour> = all.filter(|other| own.may_see(other)).collect();
        people.sort_by_key(|other| (other.player, other.number));
        people.dedup_by_key(|other| other.player);
        people.sort_by_cached_key(|other| {
            (!own.entrant.friends.contains(&other.player), other.at.distance_squared(from))
        });
        people.truncate(MOST_LISTED);
        people
    }
}
