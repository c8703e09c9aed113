//! Players' keys and the health check, alone and beside browsers that ask for all that they can.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use tokio::{task::JoinSet, time::sleep};

use crate::{
    PHASE, STANDARD, crowd,
    fair::{in_longest_game, longest_game},
    http::Response,
    play,
    player::{Player, Script},
    spread,
    subject::{Kind, Subject},
};

const PLAYERS: usize = 200;
const STREAMS: usize = 256;
/// Each has an address of its own.
const ASKERS: usize = 120;

pub async fn measure() {
    let settings = [
        ("ARCADE_HTTP", "127.0.0.1:0"),
        ("ARCADE_HTTP_PROXY_FROM", "127.0.0.1"),
        ("ARCADE_LIMITS__INPUTS_PER_SECOND", "0"),
    ];
    let subject = Subject::with(Kind::Arcade, &settings);
    let site = subject.site();
    let game = finished_game(&subject).await;
    let paths = [
        "/".to_owned(),
        format!("/games/{game}"),
        format!("/games/{game}/frames"),
        format!("/games/{game}/preview.png"),
    ];
    for path in &paths {
        let start = Instant::now();
        let bytes = Response::get(&site, path, "").await.bytes().await.len();
        println!("{path}: {bytes} bytes in {:.1?}", start.elapsed());
    }

    crowd(&subject, 0..1, STANDARD, "name star").await;
    let mut players = crowd(&subject, 0..PLAYERS, STANDARD, "expert").await;
    report("alone", &subject, &mut players).await;

    let answers = Arc::new(AtomicUsize::new(0));
    let mut browsers = JoinSet::new();
    for number in 0..STREAMS {
        let mut stream = Response::get(&site, "/watch/star/frames", &from(number)).await;
        assert_eq!(stream.status, 200);
        let answers = answers.clone();
        browsers.spawn(async move {
            while stream.event().await.is_some() {
                answers.fetch_add(1, Relaxed);
            }
        });
    }
    report(&format!("beside {STREAMS} streams"), &subject, &mut players).await;
    println!("  {} frames a second", answers.load(Relaxed) as u64 / PHASE.as_secs());
    browsers.shutdown().await;

    report_beside_askers(&paths, &subject, &mut players).await;

    let author = PLAYERS + 1;
    crowd(&subject, author..author + 1, STANDARD, "name slow").await;
    let longest = longest_game(&subject, author).await;
    let _playing = in_longest_game(&subject, author).await;
    let paths = [
        format!("/games/{longest}"),
        format!("/games/{longest}/picture.svg"),
        "/watch/slow/picture.svg".to_owned(),
    ];
    println!("Of the longest games that there can be, one finished and one live:");
    report_beside_askers(&paths, &subject, &mut players).await;
}

async fn report_beside_askers(paths: &[String], subject: &Subject, players: &mut Vec<Player>) {
    let answers = Arc::new(AtomicUsize::new(0));
    let mut askers = JoinSet::new();
    for (number, path) in paths.iter().cycle().take(ASKERS).enumerate() {
        askers.spawn(ask_again_and_again(subject.site(), path.clone(), number, answers.clone()));
    }
    report(&format!("beside {ASKERS} askers"), subject, players).await;
    println!("  {} answers a second", answers.load(Relaxed) as u64 / PHASE.as_secs());
}

fn from(number: usize) -> String {
    format!("X-Forwarded-For: 10.0.{}.{}\r\n", number / 256, number % 256)
}

async fn finished_game(subject: &Subject) -> String {
    let mut script = Script::log_in(subject.port, PLAYERS).await;
    script.run("2048 --text --json", "ready").await;
    for direction in ["left", "down", "right", "up"].into_iter().cycle().take(60) {
        script.say(direction, "status").await;
        sleep(Duration::from_millis(100)).await;
    }
    let ended: serde_json::Value =
        serde_json::from_str(&script.say("resign", "status").await).unwrap();
    ended["id"].as_str().unwrap().into()
}

async fn ask_again_and_again(site: String, path: String, number: usize, answers: Arc<AtomicUsize>) {
    loop {
        let response = Response::get(&site, &path, &from(number)).await;
        answers.fetch_add((response.status == 200).into(), Relaxed);
        response.bytes().await;
    }
}

async fn report(phase: &str, subject: &Subject, players: &mut Vec<Player>) {
    let site = subject.site();
    let check_health = async {
        let start = Instant::now();
        let mut slowest = Duration::ZERO;
        while start.elapsed() < PHASE {
            let asked = Instant::now();
            assert_eq!(Response::get(&site, "/healthz", "").await.status, 200);
            slowest = slowest.max(asked.elapsed());
            sleep(Duration::from_millis(100)).await;
        }
        slowest
    };
    let before = subject.cpu();
    let (played, slowest) = tokio::join!(play(players, 5.0), check_health);
    let share = 100.0 * (subject.cpu() - before).div_duration_f64(PHASE);
    println!("{PLAYERS} players {phase}: {}", spread(&played));
    println!("  slowest /healthz {slowest:.1?}; {share:.0}% of a core");
}
