//! What all visits share.

use std::sync::Arc;

use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::{audio::Speakers, seats::Seats};
use crate::{
    config::{Config, Limits, PublicAddress},
    games::minesweeper::files::LARGEST_FILE,
    limits::{Admission, Gate},
    pool::Pool,
    rooms::{Presence, Rooms, Services},
    screens::Venue,
    store::{Keeper, Store},
};

/// Each may hold a whole file in memory.
const UPLOADS_AT_ONCE: usize = 8;

pub struct Arcade {
    pub limits: Limits,
    pub admission: Admission,
    pub store: Store,
    pub presence: Arc<Presence>,
    pub venue: Arc<Venue>,
    /// Tells every visit to save and leave.
    pub closing: CancellationToken,
    /// What has to end before the process may.
    pub tasks: TaskTracker,
    pub(super) keeper: Keeper,
    pub(super) pool: Pool,
    pub(super) seats: Seats,
    pub(super) speakers: Speakers,
    pub(super) uploads: Gate,
    pub(super) rooms: Rooms,
}

impl Arcade {
    pub fn new(config: &Config, store: Store, address: &PublicAddress) -> Self {
        let port = if address.port == 22 { String::new() } else { format!("-p {} ", address.port) };
        let ssh_line = (format!("ssh {port}"), format!("@{}", address.host));
        let (limits, tasks) = (config.limits, TaskTracker::new());
        let services = Services {
            keeper: Keeper::new(store.clone(), tasks.clone()),
            pool: Pool::new(limits.solver_seconds_per_minute),
            presence: Arc::default(),
            closing: CancellationToken::new(),
            store,
            tasks,
        };
        let Services { store, keeper, pool, presence, closing, tasks } = services.clone();
        let (title, greeting) = (config.title.clone(), config.greeting.clone());
        Self {
            limits,
            admission: Admission::new(&limits),
            venue: Arc::new(Venue {
                ssh_line,
                title,
                greeting,
                max_pace: config.max_moves_per_second,
            }),
            closing,
            keeper,
            pool,
            presence,
            seats: Seats::default(),
            speakers: Speakers::new(limits.sound_streams),
            uploads: Gate::new(UPLOADS_AT_ONCE),
            rooms: Rooms::new(services),
            store,
            tasks,
        }
    }

    pub(super) fn upload_bytes(&self) -> usize {
        self.limits.upload_bytes.count().min(LARGEST_FILE)
    }
}
