//! A crowd at every cabinet and in the lobby. Each player presses a key every two seconds, plays to a
//! result, looks at it, and begins again.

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

const LENGTH: Duration = Duration::from_secs(90);
const GAP: Duration = Duration::from_secs(2);
/// They begin over this time, so that their games do not all end at once.
const STAGGER: Duration = Duration::from_secs(14);
const TURNS_AT_RESULT: usize = 3;
/// In a script, a turn of waiting.
const WAIT: char = '_';

/// What some of the crowd do.
struct Role {
    name: &'static str,
    /// Of every hundred players.
    share: usize,
    /// A `#` stands for a bot's strength.
    command: &'static str,
    /// The keys of a game, round and round. Each changes the screen.
    script: &'static str,
    /// A game is longer than the run, so one player in five has pressed up to so many keys before it.
    head_start: usize,
}

const fn role(
    name: &'static str,
    share: usize,
    command: &'static str,
    script: &'static str,
    head_start: usize,
) -> Role {
    Role { name, share, command, script, head_start }
}

/// A walk round the middle, opening and flagging cells at a guess.
const SWEEP: &str = "(kk(k)h)h)jj(jj)jj(l(l[k(k)k]h";
const WORDS: &str = "crane\rmoist\rbuild\rfoggy\rwhelp\rvixen\r";

const ROLES: [Role; 16] = [
    role("lobby", 10, "", "lljhhk", 0),
    role("beginner", 10, "beginner", SWEEP, 0),
    role("expert", 15, "expert", SWEEP, 0),
    role("expert-ng", 5, "expert --no-guess", SWEEP, 0),
    role("endless", 2, "endless", "lkhjllkk)hjj", 0),
    role("flags", 4, "flags --bot # --side first", "l k h h j j l l xx", 0),
    role("four", 5, "four --bot # --side first", "4352617", 0),
    role("chess", 6, "chess --bot # --side first", "e3\rg3\rd3\rb3\ra3\rxx", 0),
    role("word", 9, "word", WORDS, 0),
    // By hints, which are the dearest keys that these games have.
    role("sudoku", 6, "sudoku easy", "i", 130),
    role("nonogram", 4, "nonogram 10", "i", 100),
    role("freecell", 4, "freecell", "i", 150),
    role("klondike", 4, "klondike", "i", 400),
    role("2048", 6, "2048", "<>", 80),
    // A turn shows only at the snake's next step, so the key that starts it is the one to time.
    role("snake", 4, "snake", "k_______", 0),
    role("blocks", 6, "blocks marathon", "__h l h l h l h l h l h l h l h l h l ", 0),
];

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
    /// In its role's script.
    place: usize,
    turns_at_result: usize,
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
        let mut member =
            Self { role, player, screen, place: 0, turns_at_result: 0, latencies: Vec::new() };
        let has_begun = |_: &Instant| !member.row(23, 80).trim().is_empty();
        member.player.frames().wait_for(has_begun).await.unwrap();
        if (number / 100).is_multiple_of(5) {
            member.get_ahead(role.head_start * (70 + number % 31) / 100).await;
        }
        member
    }

    fn row(&self, row: u16, columns: u16) -> String {
        self.screen.lock().unwrap().screen().contents_between(row, 0, row, columns)
    }

    fn is_over(&self) -> bool {
        self.row(23, 3).starts_with(" r ")
    }

    /// Empty for a turn of waiting.
    fn next_keys(&mut self) -> String {
        let is_match = self.role.command.contains("--bot");
        if self.is_over() {
            self.place = 0;
            self.turns_at_result = (self.turns_at_result + 1) % TURNS_AT_RESULT;
            return if self.turns_at_result == 0 { "r".into() } else { String::new() };
        }
        if is_match && self.row(2, 80).contains("Their turn") {
            return String::new();
        }
        let script = self.role.script.as_bytes();
        let key = char::from(script[self.place % script.len()]);
        self.place += 1;
        // An open cell would not change, nor would tiles that cannot slide, so another key goes along.
        match key {
            WAIT => String::new(),
            '<' => "hj".into(),
            '>' => "lk".into(),
            '(' => " l".into(),
            ')' => " h".into(),
            '[' => "fl".into(),
            ']' => "fh".into(),
            _ => key.into(),
        }
    }

    async fn get_ahead(&mut self, keys: usize) {
        for _ in 0..keys {
            if self.is_over() {
                return;
            }
            let keys = self.next_keys();
            self.player.time(keys.as_bytes()).await;
        }
    }

    async fn play(mut self, mut due: Instant, end: Instant) -> Self {
        while due < end {
            sleep_until(due.into()).await;
            let keys = self.next_keys();
            if !keys.is_empty() {
                self.latencies.push(self.player.time(keys.as_bytes()).await);
            }
            while due <= Instant::now() {
                due += GAP;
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
    // For the head starts.
    let arcade = Subject::with(Kind::Arcade, &[("ARCADE_LIMITS__INPUTS_PER_SECOND", "0")]);
    let memory = arcade.memory_kib();
    let arrive = |number| tokio::spawn(Member::arrive(arcade.port, number));
    let arrivals = stream::iter(0..count).map(arrive).buffer_unordered(16).map(Result::unwrap);
    let members: Vec<Member> = arrivals.collect().await;
    sleep(Duration::from_secs(3)).await;
    println!("{count} players have arrived");

    let cpu = arcade.cpu();
    let start = Instant::now();
    let playing = (0..).zip(members).map(|(index, member)| {
        tokio::spawn(member.play(start + STAGGER * index / count as u32, start + LENGTH))
    });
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
