//! The ticking floor and the arcade by turns of a few seconds, each stopped while the other is measured.
//! A virtual machine's speed can change by a third within a minute, which one run after another would mistake
//! for a difference between the servers.

use std::{
    ops::Range,
    time::{Duration, Instant},
};

use rustix::process::{Resource, Signal, getrlimit};
use tokio::time::sleep;

use crate::{
    STANDARD,
    compare::KEYS_A_SECOND_EACH,
    crowd, play_for,
    player::{Player, begin_all},
    spread,
    subject::{Kind, Subject},
};

const LOGINS_IN_A_TURN: usize = 500;
/// So long that all have had their 32nd frame, at which russh's queue grows.
const WARMING_UP: Duration = Duration::from_secs(24);
const TURNS: usize = 8;
const TURN: Duration = Duration::from_secs(4);
/// For a server that has been stopped to bring its clocks up to date.
const CATCHING_UP: Duration = Duration::from_millis(1500);
/// A new arcade makes one every minute, and goes on counting while it is stopped. `compare` has them.
const NO_BACKUPS: (&str, &str) = ("ARCADE_BACKUPS__EVERY_MINUTES", "0");
/// The benchmark's own descriptors, besides those of its clients.
const OTHER_FILES: u64 = 40;

/// A server, its players, and what has been measured of it so far.
struct Contender {
    subject: Subject,
    players: Vec<Player>,
    logging_in: Duration,
    cpu: Duration,
    latencies: Vec<Duration>,
    dropped: usize,
}

impl Contender {
    fn start(kind: Kind) -> Self {
        Self {
            subject: Subject::with(kind, &[NO_BACKUPS]),
            players: Vec::new(),
            logging_in: Duration::ZERO,
            cpu: Duration::ZERO,
            latencies: Vec::new(),
            dropped: 0,
        }
    }

    async fn log_in(&mut self, numbers: Range<usize>) {
        let start = Instant::now();
        self.players.extend(crowd(&self.subject, numbers, STANDARD, "expert").await);
        self.logging_in += start.elapsed();
    }

    fn report_logins(&self) {
        let logins = self.players.len() as f64 / self.logging_in.as_secs_f64();
        println!("{:?}: {logins:.0} logins a second", self.subject.kind);
    }

    async fn warm_up(&mut self) {
        begin_all(&mut self.players).await;
        play_for(WARMING_UP, &mut self.players, KEYS_A_SECOND_EACH).await;
        self.subject.signal(Signal::STOP);
    }

    async fn take_turn(&mut self) {
        self.subject.signal(Signal::CONT);
        sleep(CATCHING_UP).await;
        let before = self.subject.cpu();
        let played = play_for(TURN, &mut self.players, KEYS_A_SECOND_EACH).await;
        let cpu = self.subject.cpu() - before;
        self.subject.signal(Signal::STOP);
        let cpu_a_key = cpu / played.0.len() as u32;
        println!("  {:?}: {cpu_a_key:.0?} of CPU a key; {}", self.subject.kind, spread(&played));
        self.cpu += cpu;
        self.latencies.extend(played.0);
        self.dropped += played.1;
    }

    fn report(mut self) {
        let cpu_a_key = self.cpu / self.latencies.len() as u32;
        self.latencies.sort();
        println!("{:?}, {} players", self.subject.kind, self.players.len());
        println!("  {cpu_a_key:.0?} of CPU a key, clocks included");
        println!("  {}", spread(&(self.latencies, self.dropped)));
    }
}

pub async fn measure(wanted: usize) {
    // Both crowds are in this process.
    let files = getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX);
    let count = wanted.min(((files - OTHER_FILES) / 2) as usize);
    let mut contenders = [Kind::Ticking, Kind::Arcade].map(Contender::start);
    for first in (0..count).step_by(LOGINS_IN_A_TURN) {
        for contender in &mut contenders {
            contender.log_in(first..count.min(first + LOGINS_IN_A_TURN)).await;
        }
    }
    contenders.iter().for_each(Contender::report_logins);
    for contender in &mut contenders {
        contender.warm_up().await;
    }
    for _ in 0..TURNS {
        for contender in &mut contenders {
            contender.take_turn().await;
        }
    }
    for contender in contenders {
        contender.report();
    }
}
