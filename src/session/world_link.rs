//! A visit's stay in the shared world.

use std::time::Duration;

use futures_util::stream;
use tokio::{
    sync::watch,
    time::{Instant, sleep_until, timeout_at},
};

use super::{
    console::Console,
    pending_tasks::{PendingTasks, Subscription},
};
use crate::{
    cabinet::{Level, world::WorldGame},
    screens::{News, WorldScreen},
    store::{MapRequest, Store},
    world::{Medium, Stay, WorldAnswer, WorldRequest},
};

/// While the map is moved, it is read no more often than this.
const MAP_REST: Duration = Duration::from_millis(100);
const MAP_EVERY: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct WorldLink {
    entered: Option<Box<EnteredWorld>>,
    pub tasks: PendingTasks<Self>,
}

struct EnteredWorld {
    stay: Stay,
    /// How many screens deep the world's screen is.
    depth: usize,
    _sights: Subscription,
    map: Option<(watch::Sender<MapRequest>, Subscription)>,
}

impl WorldLink {
    /// Leaves the world if its screen has closed.
    pub fn release_above(&mut self, depth: usize) {
        self.entered.take_if(|entered| entered.depth > depth);
    }

    pub async fn enter(
        &mut self,
        console: &mut Console,
        level: Level,
        game: &'static WorldGame,
    ) -> Result<(), String> {
        let stay = console.arcade.enter_world(game, console.player(), Medium::Screen).await?;
        console.note_enrolled();
        let depth = console.open(WorldScreen::new(level, game, console.cx.now));
        let sights = stream::unfold(stay.changes(), |mut changes| async move {
            Some((changes.next().await?, changes))
        });
        let _sights =
            self.tasks.follow(sights, |_, console, sight| console.news(News::Sight(sight.into())));
        self.entered = Some(Box::new(EnteredWorld { stay, depth, _sights, map: None }));
        Ok(())
    }

    pub fn ask(&mut self, request: WorldRequest) {
        let Some(entered) = &self.entered else { return };
        let answer = entered.stay.ask(request);
        self.tasks.later(answer, |_, console, answer| console.news(News::WorldAnswer(answer)));
    }

    /// Follows where the screen looks, and the map that it wants.
    pub fn update(&mut self, console: &Console) {
        let Some(entered) = &mut self.entered else { return };
        if let Some(viewpoint) = console.screens.viewpoint(&console.cx) {
            entered.stay.look(viewpoint);
        }
        match (console.screens.top().wants_map(), &entered.map) {
            (None, _) => entered.map = None,
            (Some(request), Some((wanted, _))) if *wanted.borrow() == request => {}
            (Some(request), Some((wanted, _))) => _ = wanted.send_replace(request),
            (Some(request), None) => {
                let (wanted, requests) = watch::channel(request);
                let store = console.arcade.store.clone();
                let reader =
                    MapReader { store, stay: entered.stay.clone(), requests, read_at: None };
                let maps = stream::unfold(reader, |mut reader| async move {
                    Some((reader.next().await, reader))
                });
                entered.map =
                    Some((wanted, self.tasks.follow(maps, |_, console, news| console.news(news))));
            }
        }
    }
}

/// Has one read of the store under way at most, of the latest request.
struct MapReader {
    store: Store,
    stay: Stay,
    requests: watch::Receiver<MapRequest>,
    read_at: Option<Instant>,
}

impl MapReader {
    async fn next(&mut self) -> News {
        let map = loop {
            if let Some(read_at) = self.read_at {
                timeout_at(read_at + MAP_EVERY, self.requests.changed()).await.ok();
                sleep_until(read_at + MAP_REST).await;
            }
            let request = *self.requests.borrow_and_update();
            let map = self.store.world_map(request).await;
            self.read_at = Some(Instant::now());
            if let Ok(map) = map {
                break map;
            }
        };
        let people = match self.stay.ask(WorldRequest::People(map.request.middle)).await {
            WorldAnswer::People(people) => people,
            _ => Vec::new(),
        };
        News::WorldMap(map.into(), people)
    }
}
