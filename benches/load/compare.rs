//! Players at Expert, on the arcade and on its baselines.

use std::{
    sync::atomic::Ordering::Relaxed,
    time::{Duration, Instant},
};

use tokio::time::sleep;

use crate::{
    STANDARD, crowd, play,
    player::{BYTES_RECEIVED, begin_all},
    spread,
    subject::{Kind, Subject},
};

pub const KEYS_A_SECOND_EACH: f64 = 0.5;
const QUIET_PHASE: Duration = Duration::from_secs(5);

pub async fn measure_all(count: usize) {
    let kinds = [Kind::Floor, Kind::Ticking, Kind::Textbook, Kind::Arcade];
    measure(&kinds, count / 10).await;
    measure(&kinds, count).await;
    let subject = Subject::start(Kind::Arcade);
    let before = subject.memory_kib();
    let large = crowd(&subject, 0..count / 5, (200, 60), "expert").await;
    println!("arcade at 200x60: {} KiB a player", (subject.memory_kib() - before) / large.len());
}

pub async fn measure(kinds: &[Kind], count: usize) {
    for &kind in kinds {
        println!("{kind:?}, {count} players");
        measure_one(Subject::start(kind), count).await;
    }
}

async fn measure_one(subject: Subject, count: usize) {
    let memory = subject.memory_kib();
    let memory_each = || (subject.memory_kib() - memory) as f64 / count as f64;
    let start = Instant::now();
    let mut players = crowd(&subject, 0..count, STANDARD, "expert").await;
    println!("  {:.0} logins a second", count as f64 / start.elapsed().as_secs_f64());
    println!("  still screens: {}", without_keys(&subject).await);
    begin_all(&mut players).await;
    println!("  games begun, no keys: {}", without_keys(&subject).await);
    println!("  {:.1} KiB a player", memory_each());

    // russh's queue for a connection takes a second block at its 32nd frame. Only in the second
    // round have all servers paid for that.
    for round in 1..=2 {
        let before = subject.cpu();
        let played = play(&mut players, KEYS_A_SECOND_EACH).await;
        let cpu = (subject.cpu() - before) / played.0.len() as u32;
        println!(
            "  round {round}: {cpu:.0?} of CPU a key, clocks included; {:.1} KiB a player",
            memory_each()
        );
        println!("    {}", spread(&played));
    }
    if subject.kind == Kind::Arcade {
        let start = Instant::now();
        println!("  SIGTERM: {} after {:.1?}", subject.terminate().await, start.elapsed());
    }
}

async fn without_keys(subject: &Subject) -> String {
    sleep(Duration::from_secs(3)).await;
    let cpu = subject.cpu();
    let wake_ups = subject.wake_ups();
    let bytes = BYTES_RECEIVED.load(Relaxed);
    sleep(QUIET_PHASE).await;
    let share = 100.0 * (subject.cpu() - cpu).div_duration_f64(QUIET_PHASE);
    let wake_ups = subject.wake_ups().saturating_sub(wake_ups);
    let bytes = BYTES_RECEIVED.load(Relaxed) - bytes;
    format!("{share:.1}% of a core, {wake_ups} wake-ups and {bytes} bytes in {QUIET_PHASE:?}")
}
