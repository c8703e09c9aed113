//! What the server counts, for Prometheus.

use std::{
    sync::{LazyLock, Mutex, atomic::AtomicU64},
    time::Duration,
};

use prometheus_client::{
    encoding::text,
    metrics::{
        counter::Counter,
        family::Family,
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
    },
    registry::Registry,
};
use tokio::runtime::{Handle, RuntimeMetrics};

use super::sync::lock;

pub static METRICS: LazyLock<ServerMetrics> = LazyLock::new(ServerMetrics::new);

pub struct ServerMetrics {
    registry: Registry,
    players: Gauge,
    tasks: Gauge,
    /// Besides the one that serves the metrics.
    runtimes: Mutex<Vec<RuntimeMetrics>>,
    backup_age: Gauge<f64, AtomicU64>,
    refusals: Family<[(&'static str, &'static str); 1], Counter>,
    games: Family<[(&'static str, String); 2], Counter>,
    key_to_frame: Histogram,
    store: Histogram,
}

impl ServerMetrics {
    fn new() -> Self {
        let latency = || Histogram::new(exponential_buckets(0.000_05, 2.0, 16));
        let players = Gauge::default();
        let refusals = Family::default();
        let games = Family::default();
        let tasks = Gauge::default();
        let key_to_frame = latency();
        let store = latency();
        let mut registry = Registry::with_prefix("arcade");
        registry.register("players", "Visits with a screen", players.clone());
        registry.register("tasks", "Tasks on the async runtime", tasks.clone());
        registry.register("refusals", "Connections and visits turned away", refusals.clone());
        registry.register("games", "Finished games", games.clone());
        registry.register(
            "key_to_frame_seconds",
            "From taking input to its frame",
            key_to_frame.clone(),
        );
        registry.register("store_seconds", "From asking the store to its answer", store.clone());
        let backup_age = Gauge::default();
        registry.register(
            "backup_age_seconds",
            "Since the newest scheduled backup; infinite while there is none",
            backup_age.clone(),
        );
        let runtimes = Mutex::default();
        Self {
            registry,
            players,
            tasks,
            runtimes,
            backup_age,
            refusals,
            games,
            key_to_frame,
            store,
        }
    }

    pub fn count_tasks_of(&self, runtime: &Handle) {
        lock(&self.runtimes).push(runtime.metrics());
    }

    /// Counts a refusal under the name of the limit that caused it.
    pub fn refused(&self, reason: &'static str) {
        self.refusals.get_or_create(&[("reason", reason)]).inc();
    }

    /// Sizes and dates are left out of the level, or there would be no end of labels.
    pub fn finished(&self, level: &str, outcome: &str) {
        let kind = level.split(|c: char| c.is_ascii_digit()).next().filter(|kind| !kind.is_empty());
        let level = kind.unwrap_or(level).trim_end_matches(['-', ' ']).to_owned();
        self.games.get_or_create(&[("level", level), ("outcome", outcome.into())]).inc();
    }

    pub fn drew_after(&self, time: Duration) {
        self.key_to_frame.observe(time.as_secs_f64());
    }

    pub fn store_answered_after(&self, time: Duration) {
        self.store.observe(time.as_secs_f64());
    }

    pub fn render(&self, players: usize, backup_age: Option<Duration>) -> String {
        self.backup_age.set(backup_age.map_or(f64::INFINITY, |age| age.as_secs() as f64));
        self.players.set(players as i64);
        let elsewhere: usize =
            lock(&self.runtimes).iter().map(RuntimeMetrics::num_alive_tasks).sum();
        self.tasks.set((Handle::current().metrics().num_alive_tasks() + elsewhere) as i64);
        let mut page = String::new();
        text::encode(&mut page, &self.registry).map(|()| page).unwrap_or_default()
    }
}
