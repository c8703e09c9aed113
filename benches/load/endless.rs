//! The endless minefield at one and at ten million cleared cells. A script that knows the store's
//! secret clears them through SSH, which takes minutes; `WORLDS=FOLDER` keeps them for the next run.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    time::{Duration, Instant},
};

use futures_util::{StreamExt, future::join_all, stream};
use serde_json::Value;
use tempfile::TempDir;
use tokio::{
    sync::watch,
    time::{sleep, sleep_until, timeout},
};

use crate::{
    STANDARD, crowd,
    minefield::{Cell, Minefield},
    play,
    player::{Player, Script, SharedScreen, blank_screen},
    postgres::Postgres,
    spread,
    subject::{Kind, Subject, program},
};

const SIZES: [usize; 2] = [1_000_000, 10_000_000];
const SAMPLES: usize = 200;
const SECONDS: u32 = 20;
/// One player in this many reads their screen, and times their two neighbours' moves on it.
const OBSERVER_EVERY: usize = 10;
const PATIENCE: Duration = Duration::from_secs(5);
const AS_PROGRAM: &str = "endless --text --json";
/// The players of the crowd are numbered from 0.
const FIRST_SAMPLER: usize = 10_000;
const DIGGER: usize = 20_000;

fn settings(folder: &Path) -> [(&'static str, String); 5] {
    [
        ("ARCADE_DATA_DIR", folder.join("data").display().to_string()),
        ("ARCADE_HOST_KEY", folder.join("key").display().to_string()),
        ("ARCADE_LIMITS__INPUTS_PER_SECOND", "0".into()),
        ("ARCADE_LIMITS__SCRIPT_MOVES_PER_SECOND", "0".into()),
        ("ARCADE_BACKUPS__EVERY_MINUTES", "0".into()),
    ]
}

fn start(folder: &Path) -> Subject {
    Subject::with(Kind::Arcade, &settings(folder).each_ref().map(|(name, value)| (*name, &**value)))
}

fn backup(folder: &Path) -> Vec<u8> {
    let mut command = Command::new(program());
    command.args(["backup", "-"]).envs(settings(folder)).output().unwrap().stdout
}

fn copy(from: &Path, to: &Path) {
    assert!(Command::new("cp").arg("-rT").args([from, to]).status().unwrap().success());
}

pub async fn measure(count: usize) {
    let floor = Subject::start(Kind::Floor);
    let mut players = crowd(&floor, 0..count, STANDARD, "endless").await;
    println!("Floor, {count} players: {}", spread(&play(&mut players, 1.0).await));
    drop((players, floor));

    let scratch = TempDir::new().unwrap();
    let worlds = folder_of_worlds(&scratch);
    for (folder, field) in dig_worlds(&worlds, &SIZES).await {
        let used = TempDir::new().unwrap();
        copy(&folder, used.path());
        measure_world(used.path(), field, count).await;
    }
}

/// The smaller world on PostgreSQL, with one node and then with two.
pub async fn measure_across_nodes(count: usize) {
    let scratch = TempDir::new().unwrap();
    let (folder, field) = dig_worlds(&folder_of_worlds(&scratch), &SIZES[..1]).await.remove(0);
    let file = scratch.path().join("backup");
    fs::write(&file, backup(&folder)).unwrap();
    for node_count in [1, 2] {
        let postgres = Postgres::start();
        let url = postgres.url();
        let mut restore = Command::new(program());
        restore.arg("restore").arg(&file).env("ARCADE_STORE", &url).current_dir(&scratch);
        assert!(restore.output().unwrap().status.success());
        let settings = [("ARCADE_STORE", &*url), ("ARCADE_LIMITS__INPUTS_PER_SECOND", "0")];
        let nodes: Vec<_> =
            (0..node_count).map(|_| Subject::with(Kind::Arcade, &settings)).collect();
        println!("Nodes: {node_count}");
        time_a_crowd(&nodes, field.clone(), count).await;
    }
}

fn folder_of_worlds(scratch: &TempDir) -> PathBuf {
    std::env::var("WORLDS").map_or(scratch.path().join("worlds"), PathBuf::from)
}

/// A data folder for each size, unless it is there already.
async fn dig_worlds(worlds: &Path, sizes: &[usize]) -> Vec<(PathBuf, Minefield)> {
    let mut smaller = worlds.join("0");
    if !smaller.exists() {
        fs::create_dir_all(&smaller).unwrap();
        dig(&smaller, &[]).await;
    }
    let mut field = Minefield::of_backup(&backup(&smaller), 1);
    let mut dug = Vec::new();
    for &size in sizes {
        let folder = worlds.join(size.to_string());
        let lines = field.dig(size);
        if !folder.exists() {
            copy(&smaller, &folder);
            dig(&folder, &lines).await;
        }
        dug.push((folder.clone(), field.clone()));
        smaller = folder;
    }
    dug
}

async fn dig(folder: &Path, lines: &[String]) {
    let arcade = start(folder);
    let mut digger = Script::log_in(arcade.port, DIGGER).await;
    digger.run("endless --text", "Points").await;
    for batch in lines.chunks(5000) {
        digger.say(&format!("{}\nresign", batch.join("\n")), "nothing to give up").await;
    }
    assert!(arcade.terminate().await.success());
}

fn summary(mut times: Vec<Duration>) -> String {
    times.sort();
    format!("median {:.2?}, p99 {:.2?}", times[times.len() / 2], times[times.len() * 99 / 100])
}

async fn cleared(arcade: &Subject) -> u64 {
    let printed = Script::log_in(arcade.port, DIGGER).await.run("world --json", "worlds").await;
    serde_json::from_str::<Value>(&printed).unwrap()["worlds"][0]["cleared"].as_u64().unwrap()
}

async fn measure_world(folder: &Path, mut field: Minefield, count: usize) {
    let stored = backup(folder).len() as f64;
    let on_disk = fs::metadata(folder.join("data/sled/db")).unwrap().len() as f64;
    let arcade = start(folder);
    let cells = cleared(&arcade).await as f64;
    println!("{cells} cells cleared");
    println!(
        "  bytes a cell: {:.2} in records, {:.2} in sled's file",
        stored / cells,
        on_disk / cells
    );
    sleep(Duration::from_secs(3)).await;
    println!("  memory with nobody there: {} KiB", arcade.memory_kib());

    let mut arrivals = Vec::new();
    let mut moves = Vec::new();
    let mut scripts = Vec::new();
    for number in FIRST_SAMPLER..FIRST_SAMPLER + SAMPLES {
        let mut script = Script::log_in(arcade.port, number).await;
        let began = Instant::now();
        let opening = script.run(AS_PROGRAM, "state").await;
        arrivals.push(began.elapsed());
        let state = &serde_json::from_str::<Value>(&opening).unwrap()["state"];
        let [x, y] = ["x", "y"].map(|axis| state[axis].as_i64().unwrap() as i32);
        let at = field.playable((x + 16, y + 8), None);
        let line = field.play(at);
        let began = Instant::now();
        let answer = script.say(&line, "state").await;
        moves.push(began.elapsed());
        assert!(answer.contains(r#""error":null"#), "{answer}");
        scripts.push(script);
        sleep(Duration::from_millis(25)).await;
    }
    println!("  a newcomer's arrival: {}", summary(arrivals));
    println!("  a first move: {}", summary(moves));
    time_the_map(&arcade).await;
    println!("  memory with {SAMPLES} scripts there: {} KiB", arcade.memory_kib());
    drop(scripts);
    time_a_crowd(&[arcade], field, count).await;
}

/// A screen in the `ascii` theme, and word of its frames.
#[derive(Clone)]
struct Observer {
    screen: SharedScreen,
    frames: watch::Receiver<Instant>,
}

impl Observer {
    async fn arrive(port: u16, number: usize) -> (Player, Self) {
        let screen = blank_screen();
        let player =
            Player::with_screen(port, number, "endless --theme ascii", screen.clone()).await;
        let mut observer = Self { screen, frames: player.frames() };
        observer.until(|screen| screen.contents().contains("Points")).await.unwrap();
        (player, observer)
    }

    /// When the frame came that made it so.
    async fn until(&mut self, is_so: impl Fn(&vt100::Screen) -> bool) -> Option<Instant> {
        let shows = |_: &Instant| is_so(self.screen.lock().unwrap().screen());
        Some(*timeout(PATIENCE, self.frames.wait_for(shows)).await.ok()?.ok()?)
    }
}

/// Whether a cell is hidden, if it is on the screen. The cursor's place is known in both.
fn is_hidden(screen: &vt100::Screen, (x, y): Cell) -> Option<bool> {
    let strip = screen.rows(0, 80).nth(1)?;
    let (own_x, own_y) = strip.rsplit_once(" at ")?.1.trim().split_once(' ')?;
    let mut places = (2..22).flat_map(|row| (0..80).step_by(2).map(move |column| (row, column)));
    let (row, column) =
        places.find(|&(row, column)| screen.cell(row, column).unwrap().inverse())?;
    let row = i32::from(row) + y - own_y.parse::<i32>().ok()?;
    let column = i32::from(column) + 2 * (x - own_x.parse::<i32>().ok()?);
    let cell = screen.cell(row.try_into().ok()?, column.try_into().ok()?)?;
    (2..22).contains(&row).then(|| cell.contents() == ".")
}

async fn time_the_map(arcade: &Subject) {
    let mut times = [const { Vec::new() }; 5];
    for number in FIRST_SAMPLER..FIRST_SAMPLER + SAMPLES / 4 {
        let (mut player, mut observer) = Observer::arrive(arcade.port, number).await;
        for (zoom, times) in (1..).zip(&mut times) {
            let scale = format!("A dot is {}x", 4_u32.pow(zoom));
            let is_drawn = |screen: &vt100::Screen| {
                let note = screen.rows(0, 80).nth(22).unwrap();
                note.contains(&scale) && note.contains(',')
            };
            // Reads of the map rest for a moment.
            sleep(Duration::from_millis(110)).await;
            let began = Instant::now();
            player.send(if zoom == 1 { b"z" } else { b"-" }).await;
            times.extend(observer.until(is_drawn).await.map(|at| at - began));
        }
    }
    for (zoom, times) in (1..).zip(times) {
        println!("  the map at {} cells to a dot: {}", 4_u32.pow(zoom), summary(times));
    }
}

/// Walks to the nearest cell that can be played, and plays it right.
fn next_move(field: &mut Minefield, cursor: &mut Cell) -> (Cell, String) {
    let at = field.playable(*cursor, None);
    let steps =
        |by: i32, keys: [&str; 2]| keys[usize::from(by > 0)].repeat(by.unsigned_abs() as usize);
    let walk = steps(at.0 - cursor.0, ["\x1b[D", "\x1b[C"])
        + &steps(at.1 - cursor.1, ["\x1b[A", "\x1b[B"]);
    field.play(at);
    *cursor = at;
    (at, walk + if field.is_mine(at) { "f" } else { " " })
}

/// The players stand evenly along the edge, in order, and each has a moment of its own in the second.
/// Neighbours are on different nodes, if there are several.
async fn time_a_crowd(nodes: &[Subject], mut field: Minefield, count: usize) {
    let arcade = &nodes[0];
    let total_cpu = || nodes.iter().map(Subject::cpu).sum::<Duration>();
    let mut edge: Vec<Cell> = field.edge.iter().copied().collect();
    let angle = |&(x, y): &Cell| f64::from(y).atan2(x.into());
    edge.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
    let mut cursors: Vec<Cell> =
        (0..count).map(|number| edge[number * edge.len() / count]).collect();
    let arrive = |(number, (x, y)): (usize, Cell)| async move {
        let port = nodes[number % nodes.len()].port;
        let mut script = Script::log_in(port, number).await;
        script.run(AS_PROGRAM, "state").await;
        script.say(&format!("look {} {}", x - 16, y - 8), "state").await;
        if number % OBSERVER_EVERY == 1 {
            let (player, observer) = Observer::arrive(port, number).await;
            return (player, Some(observer));
        }
        (Player::arrive(Kind::Arcade, port, number, STANDARD, "endless").await, None)
    };
    let arrivals = stream::iter(cursors.clone().into_iter().enumerate()).map(arrive).buffered(16);
    let (players, observers): (Vec<Player>, Vec<Option<Observer>>) = arrivals.unzip().await;

    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by_key(|number| number * 617 % count);
    let mut plans = vec![Vec::new(); count];
    let planned_from = field.cleared;
    for turn in 0..SECONDS * count as u32 {
        let number = order[turn as usize % count];
        let due = Duration::from_secs(turn.into()) / count as u32;
        plans[number].push((due, next_move(&mut field, &mut cursors[number])));
    }
    sleep(Duration::from_secs(3)).await;
    let before = cleared(arcade).await;
    let cpu = total_cpu();
    let start = Instant::now();
    let games = players.into_iter().zip(plans).enumerate().map(|(number, (mut player, plan))| {
        let mut observer = [number + 1, number.wrapping_sub(1)]
            .into_iter()
            .find_map(|near| observers.get(near)?.clone());
        tokio::spawn(async move {
            let mut latencies = Vec::new();
            for (due, (at, keys)) in plan {
                sleep_until((start + due).into()).await;
                let is_in_view = |observer: &&mut Observer| {
                    is_hidden(observer.screen.lock().unwrap().screen(), at) == Some(true)
                };
                let observer = observer.as_mut().filter(is_in_view);
                let sent = Instant::now();
                player.send(keys.as_bytes()).await;
                if let Some(observer) = observer {
                    let seen = observer.until(|screen| is_hidden(screen, at) != Some(true)).await;
                    latencies.push(seen.map(|seen| seen.saturating_duration_since(sent)));
                }
            }
            (player, latencies)
        })
    });
    let played: Vec<(Player, Vec<Option<Duration>>)> =
        join_all(games).await.into_iter().map(Result::unwrap).collect();
    let cpu = (total_cpu() - cpu).div_duration_f64(start.elapsed());
    let latencies = || played.iter().flat_map(|(_, latencies)| latencies);
    sleep(Duration::from_secs(2)).await;
    println!(
        "  {count} players at a move a second: {:.0}% of a core, {} KiB",
        100.0 * cpu,
        arcade.memory_kib()
    );
    println!(
        "    cleared {} of {} cells planned",
        cleared(arcade).await - before,
        field.cleared - planned_from
    );
    println!(
        "    on a neighbour's screen: {}; {} of {} never seen",
        summary(latencies().flatten().copied().collect()),
        latencies().filter(|latency| latency.is_none()).count(),
        latencies().count()
    );
}
