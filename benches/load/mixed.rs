//! A crowd at every cabinet and in the lobby. Each player takes a turn a second, plays to a result,
//! and begins again.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use futures_util::{StreamExt, future::join_all, stream};
use tokio::time::{sleep, sleep_until};

use crate::{
    player::{Player, Script, SharedScreen, blank_screen},
    spread,
    subject::{Kind, Subject},
};

const SECONDS: u32 = 100;

/// What some of the crowd do.
struct Role {
    name: &'static str,
    /// Of every hundred players.
    share: usize,
    /// A `#` stands for a bot's strength.
    command: &'static str,
    /// The keys for this turn of a game, or none for a turn of waiting. They always change the screen.
    keys: fn(usize) -> &'static str,
}

const ROLES: [Role; 16] = [
    Role { name: "lobby", share: 10, command: "", keys: |turn| ["l", "h"][turn % 2] },
    Role { name: "beginner", share: 10, command: "beginner", keys: sweep },
    Role { name: "expert", share: 15, command: "expert", keys: sweep },
    Role { name: "expert-ng", share: 5, command: "expert --no-guess", keys: sweep },
    Role { name: "endless", share: 2, command: "endless", keys: explore },
    Role { name: "flags", share: 4, command: "flags --bot # --side first", keys: hunt },
    Role { name: "four", share: 5, command: "four --bot # --side first", keys: drop_disc },
    Role { name: "chess", share: 6, command: "chess --bot # --side first", keys: open_and_resign },
    Role { name: "word", share: 9, command: "word", keys: guess },
    Role { name: "sudoku", share: 6, command: "sudoku easy", keys: |_| "ii" },
    Role { name: "nonogram", share: 4, command: "nonogram 10", keys: |_| "i" },
    Role { name: "freecell", share: 4, command: "freecell", keys: |_| "ii" },
    Role { name: "klondike", share: 4, command: "klondike", keys: |_| "iiii" },
    Role { name: "2048", share: 6, command: "2048", keys: |turn| ["hj", "lk"][turn % 2] },
    // A turn shows at the snake's next step, so only the key that starts it can be timed.
    Role {
        name: "snake",
        share: 4,
        command: "snake",
        keys: |turn| if turn == 0 { "k" } else { "" },
    },
    Role { name: "blocks", share: 6, command: "blocks marathon", keys: stack },
];

/// Walks to and fro, a row down at each end, and opens every cell on the way.
fn sweep(turn: usize) -> &'static str {
    match turn % 16 {
        _ if turn == 0 => "\x1b[H\x1b[5~ ",
        0 | 8 => "j ",
        1..8 => "l ",
        _ => "h ",
    }
}

fn hunt(turn: usize) -> &'static str {
    if turn < 30 { sweep(turn) } else { "x" }
}

fn explore(turn: usize) -> &'static str {
    ["nl", "h", "k", "j", "l", "h "][turn % 6]
}

fn drop_disc(turn: usize) -> &'static str {
    ["4", "3", "5", "2", "6", "1", "7"][turn % 7]
}

fn open_and_resign(turn: usize) -> &'static str {
    let moves =
        ["e3\r", "g3\r", "bg2\r", "ne2\r", "d3\r", "b3\r", "bb2\r", "nd2\r", "a3\r", "h3\r"];
    moves.get(turn).unwrap_or(&"x")
}

fn guess(turn: usize) -> &'static str {
    ["crane\r", "moist\r", "build\r", "foggy\r", "whelp\r", "vixen\r"][turn % 6]
}

/// After the countdown, it stacks the pieces in the middle until they reach the top.
fn stack(turn: usize) -> &'static str {
    if turn < 4 { "" } else { ["h", " ", "l", " "][turn % 4] }
}

impl Role {
    /// Neighbours differ, so that each role is spread over the second.
    fn of(number: usize) -> &'static Self {
        let mut places = ROLES.iter().flat_map(|role| std::iter::repeat_n(role, role.share));
        places.nth(number * 37 % 100).unwrap()
    }
}

struct Member {
    role: &'static Role,
    player: Player,
    screen: SharedScreen,
    latencies: Vec<Option<Duration>>,
}

impl Member {
    async fn arrive(port: u16, number: usize) -> Self {
        // With a name, so that no result asks for one.
        Script::log_in(port, number).await.run(&format!("name player{number}"), "You are").await;
        let role = Role::of(number);
        let strength = 1 + number / 100 % 4;
        let command = role.command.replace('#', &strength.to_string());
        let screen = blank_screen();
        let player = Player::with_screen(port, number, &command, screen.clone()).await;
        Self { role, player, screen, latencies: Vec::new() }
    }

    fn row(&self, row: u16) -> String {
        self.screen.lock().unwrap().screen().contents_between(row, 0, row, 80)
    }

    async fn play(mut self, first_turn_at: Instant) -> Self {
        let is_match = self.role.command.contains("--bot");
        let mut turn = 0;
        for second in 0..SECONDS {
            sleep_until((first_turn_at + Duration::from_secs(second.into())).into()).await;
            let keys = if self.row(23).contains(" replay") {
                turn = 0;
                if is_match { "r" } else { "\x1bOQ" }
            } else if is_match && self.row(2).contains("Their turn") {
                ""
            } else {
                turn += 1;
                (self.role.keys)(turn - 1)
            };
            if !keys.is_empty() {
                self.latencies.push(self.player.time(keys.as_bytes()).await);
            }
        }
        self
    }
}

fn summary<'a>(members: impl Iterator<Item = &'a Member>) -> String {
    let all: Vec<Option<Duration>> = members.flat_map(|member| member.latencies.clone()).collect();
    let mut answered: Vec<Duration> = all.iter().flatten().copied().collect();
    answered.sort();
    let dropped = all.len() - answered.len();
    spread(&(answered, dropped))
}

/// How many games have ended, by level.
async fn results(arcade: &Subject) -> BTreeMap<String, u64> {
    let mut results = BTreeMap::new();
    for line in arcade.metrics().await.lines() {
        if let Some(rest) = line.strip_prefix("arcade_games_total{level=\"") {
            let level = rest.split('"').next().unwrap();
            let count: u64 = rest.rsplit(' ').next().unwrap().parse().unwrap();
            *results.entry(level.into()).or_default() += count;
        }
    }
    results
}

pub async fn measure(count: usize) {
    let arcade = Subject::start(Kind::Arcade);
    let memory = arcade.memory_kib();
    let arrive = |number| tokio::spawn(Member::arrive(arcade.port, number));
    let arrivals = stream::iter(0..count).map(arrive).buffered(16).map(Result::unwrap);
    let members: Vec<Member> = arrivals.collect().await;
    sleep(Duration::from_secs(3)).await;
    println!("{count} players have arrived");

    let cpu = arcade.cpu();
    let start = Instant::now();
    // They begin over ten seconds, so that their games do not all end at once.
    let first_turn_at =
        |index: usize| start + Duration::from_secs(10) * index as u32 / count as u32;
    let playing = members.into_iter().enumerate();
    let playing = playing.map(|(index, member)| tokio::spawn(member.play(first_turn_at(index))));
    let members: Vec<Member> = join_all(playing).await.into_iter().map(Result::unwrap).collect();
    let share = 100.0 * (arcade.cpu() - cpu).div_duration_f64(start.elapsed());
    for role in &ROLES {
        let own = members.iter().filter(|member| member.role.name == role.name);
        println!("  {}: {}", role.name, summary(own));
    }
    println!("all: {}", summary(members.iter()));
    println!("{share:.0}% of a core; {} KiB a player", (arcade.memory_kib() - memory) / count);
    let results = results(&arcade).await;
    println!("{} results: {results:?}", results.values().sum::<u64>());
}
