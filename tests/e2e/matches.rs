use rustix::process::Signal;
use serde_json::{Value, json};

use crate::support::{Key, Server, Terminal, Text, eventually, key, run};

const FIRST_WINS: &str = "1212121";

async fn challenge(server: &Server, from: &Key, words: &str) -> String {
    let made = server.ask(from, &format!("challenge {words} --json")).await.json();
    made["id"].as_str().unwrap().into()
}

async fn listed(server: &Server, player: &Key, list: &str) -> Vec<Value> {
    let printed = server.ask(player, &format!("{list} --json")).await.json();
    printed.as_object().unwrap().values().find_map(Value::as_array).unwrap().clone()
}

/// Mika against Noor by correspondence, in plain text, after these moves.
async fn correspond(server: &Server, columns: &str) -> (String, [Text; 2]) {
    let (id, [mut first, mut second]) = Text::correspond(server, "four").await;
    first.play(&mut second, columns).await;
    (id, [first, second])
}

async fn play(first: &mut Terminal, second: &mut Terminal, columns: &str) {
    let mut sides = [first, second];
    for column in columns.chars() {
        sides[0].see("Your move").await;
        sides[0].send(column.to_string()).await;
        sides[0].lose_sight_of("Your move").await;
        sides.reverse();
    }
}

#[tokio::test]
async fn a_correspondence_move_survives_a_kill_and_the_match_ends_in_one_rated_record() {
    let mut server = Server::start();
    let [mika, noor] = server.mika_and_noor().await;
    let id = challenge(&server, &mika, "NOOR four --side second").await;
    let own = &listed(&server, &noor, "matches").await[0];
    let fields = ["id", "game", "opponent", "status", "your_turn"].map(|field| own[field].clone());
    assert_eq!(fields, [json!(id), json!("four"), json!("mika"), json!("ready"), json!(true)]);
    server.ask(&key(3), &format!("match {id} --text")).await.fails(1, "you have no match");

    for (column, player) in FIRST_WINS.chars().zip([&noor, &mika].into_iter().cycle()) {
        let mut text = Text::open(&server, player, &format!("match {id}")).await;
        text.say(&column.to_string(), "You dropped").await;
        server.restart(Signal::KILL).await;
    }
    let [won, lost] =
        [listed(&server, &noor, "history").await, listed(&server, &mika, "history").await];
    assert_eq!([&won[0]["id"], &lost[0]["id"]], [&json!(id); 2]);
    assert_eq!([&won[0]["outcome"], &lost[0]["outcome"]], ["won", "lost"]);
    assert_eq!(listed(&server, &mika, "matches").await[0]["status"], "lost");
    let ratings = listed(&server, &mika, "scores four").await;
    assert_eq!([&ratings[0]["name"], &ratings[1]["name"]], ["noor", "mika"]);
    assert!(ratings[0]["score"].as_u64() > Some(1000) && ratings[1]["score"].as_u64() < Some(1000));
    server.visit(&key(3), &format!("replay {id}")).await.press("\x1b[F", "noor wins.").await;

    server.stop(Signal::TERM).await;
    assert_eq!(run(server.command().arg("verify"), b"").status, Some(0));
}

#[tokio::test]
async fn a_program_hears_each_move_of_the_other_seat_and_is_refused_out_of_turn() {
    let server = Server::start();
    let [mika, noor] = server.mika_and_noor().await;
    let id = challenge(&server, &mika, "noor four").await;
    let (mut first, _) = Text::json(&server, &mika, &format!("match {id}")).await;
    let (mut second, opening) = Text::json(&server, &noor, &format!("match {id}")).await;
    assert_eq!(opening["your_turn"], false);
    assert_eq!(second.ask("4").await["error"], "It is not your turn.");
    let mut sides = [&mut first, &mut second];
    for (index, column) in FIRST_WINS.char_indices() {
        let moves = json!({ "moves": FIRST_WINS[..=index] });
        assert!(sides[0].ask("review").await["error"].is_string());
        assert_eq!(sides[0].ask(&column.to_string()).await["state"], moves);
        assert_eq!(sides[1].object().await["state"], moves);
        sides.reverse();
    }
    assert_eq!(second.ask("show").await["status"], "lost");
    assert_eq!(listed(&server, &mika, "history").await[0]["marks"], json!(["machine"]));
    assert!(listed(&server, &mika, "scores four").await.is_empty());
}

#[tokio::test]
async fn friends_play_by_code_under_a_watcher_and_change_sides_for_the_rematch() {
    let server = Server::start();
    let [mika, noor] = server.mika_and_noor().await;
    let mut host = server.visit(&mika, "four 5+3 --friend --side first").await;
    let code = host.word_after("Code:").await;
    let mut guest = server.visit(&noor, &format!("join {}", code.to_lowercase())).await;
    server.ask(&key(3), &format!("join {code} --text")).await.fails(1, "both its players");
    guest.see("5:00").await;
    guest.press("4", "not your turn").await;
    play(&mut host, &mut guest, "1212").await;

    guest.hang_up().await;
    let mut guest = server.visit(&noor, "").await;
    let mut watcher = server.visit(&key(3), "watch mika").await;
    watcher.see("noor").await;
    play(&mut host, &mut guest, "121").await;
    host.see("Your rating goes from 1000").await;
    guest.see("You lose").await;
    watcher.see("mika wins.").await;

    guest.send("r").await;
    host.see("noor wants a rematch").await;
    host.send("r").await;
    play(&mut guest, &mut host, "44").await;
    host.send("e").await;
    guest.see("mika offers a draw").await;
    guest.press("e", "A draw by agreement").await;
    watcher.see("A draw by agreement").await;
    assert_eq!(listed(&server, &mika, "history").await[0]["outcome"], "drawn");
}

#[tokio::test]
async fn a_newcomer_hears_of_a_challenge_on_their_first_visit() {
    let server = Server::start();
    let mika = server.named(1, "mika").await;
    let mut newcomer = server.visit(&key(2), "").await;
    newcomer.see("Minesweeper").await;
    let me = server.ask(&key(2), "me --json").await.json();
    challenge(&server, &mika, &format!("{} four --side second", me["name"].as_str().unwrap()))
        .await;
    newcomer.see("mika challenges you").await;
}

#[tokio::test]
async fn an_opponents_new_name_shows_without_a_move() {
    let server = Server::start();
    let [mika, noor] = server.mika_and_noor().await;
    let mut host = server.visit(&mika, "four 5+3 --friend").await;
    let code = host.word_after("Code:").await;
    let _guest = server.visit(&noor, &format!("join {code}")).await;
    host.see("noor").await;
    server.ask(&noor, "name ines").await;
    host.see("ines").await;
}

#[tokio::test]
async fn a_quick_match_pairs_strangers_who_are_still_there_and_want_the_same_clock() {
    let server = Server::start();
    let [mika, noor] = server.mika_and_noor().await;
    let mut gone = server.visit(&key(3), "four --quick").await;
    gone.see("Looking for an opponent").await;
    gone.hang_up().await;
    eventually("no seeker", async || listed(&server, &key(3), "matches").await.is_empty()).await;
    let mut slower = server.visit(&key(4), "four 10+0 --quick").await;
    let (_program, _) = Text::json(&server, &key(5), "four --quick").await;

    let mut one = server.visit(&mika, "four").await;
    one.click_on("Quick match").await;
    one.see("Looking for an opponent").await;
    let mut other = server.visit(&noor, "four --quick").await;
    one.see("noor").await;
    other.press("x", "Press again to resign").await;
    other.send("x").await;
    one.see("You win by resignation.").await;
    slower.see("Looking for an opponent").await;
    assert!(listed(&server, &mika, "scores four").await.is_empty());
}

#[tokio::test]
async fn the_bot_is_labelled_answers_and_waits_for_a_player_who_leaves() {
    let mut server = Server::start();
    let mut screen = server.visit(&key(1), "four --bot 6 --side second").await;
    screen.see("[bot] master").await;
    screen.see("Your move").await;
    screen.send("1").await;
    screen.see("Moves      3").await;
    server.restart(Signal::KILL).await;

    server.visit(&key(1), "").await.see("Moves      3").await;
    let (mut text, mut game) = Text::json(&server, &key(1), "four --bot 6").await;
    assert_eq!(game["state"]["moves"].as_str().unwrap().len(), 3);
    for column in "1177".chars().chain(('1'..='7').cycle()) {
        game = text.ask(&column.to_string()).await;
        if game["error"].is_null() && game["status"] == "playing" {
            game = text.object().await;
        }
        if game["status"] != "playing" {
            break;
        }
    }
    assert_eq!(game["status"], "lost");
    assert!(text.ask("review").await["message"].as_str().unwrap().contains("Move 1"));
    server.visit(&key(2), &format!("replay {}", game["id"])).await.see("[bot] master").await;
    let rematch = text.ask("new").await;
    assert_eq!((&rematch["side"], &rematch["status"]), (&json!("first"), &json!("ready")));
    assert!(listed(&server, &key(1), "scores four").await.is_empty());
}

#[tokio::test]
async fn challenges_are_checked_and_limited() {
    let server = Server::start();
    let [mika, noor] = server.mika_and_noor().await;
    server.ask(&mika, "challenge nobody four").await.fails(1, "no player is called nobody");
    server.ask(&mika, "challenge mika four").await.fails(1, "yourself");
    server.ask(&mika, "challenge noor snake").await.fails(2, "the games for two are: four");
    server.login("guest", None).await.run("challenge noor four", b"").await.fails(1, "a guest");
    let mut lobby = server.visit(&noor, "").await;
    let mut ids = Vec::new();
    for _ in 0..5 {
        ids.push(challenge(&server, &mika, "noor four --side second").await);
    }
    server.ask(&mika, "challenge noor four").await.fails(1, "yet to answer 5");
    lobby.see("5 matches").await;
    lobby.see("mika challenges you to Four in a Row.").await;
    let (mut declining, _) = Text::json(&server, &noor, &format!("match {}", ids[0])).await;
    assert_eq!(declining.ask("resign").await["status"], "abandoned");
    assert!(listed(&server, &noor, "history").await.is_empty());
    challenge(&server, &mika, "noor four").await;
}

#[tokio::test]
async fn deleting_an_account_resigns_its_matches_and_removing_a_match_takes_both_results() {
    let mut server = Server::start();
    let admin = server.appoint_admin();
    let [mika, noor] = server.mika_and_noor().await;
    let (removed, _) = correspond(&server, FIRST_WINS).await;
    assert_eq!(server.ask(&admin, &format!("admin remove-score {removed}")).await.status, Some(0));
    assert!(listed(&server, &noor, "history").await.is_empty());
    assert!(listed(&server, &noor, "scores four").await.is_empty());

    let (id, _) = correspond(&server, "44").await;
    let mut leaving = server.visit(&mika, "").await;
    for text in ["Profile", "name, sign-in code", "Delete your account", "Delete everything"] {
        leaving.click_on(text).await;
    }
    leaving.ended().await;
    let own = &listed(&server, &noor, "matches").await[0];
    assert_eq!([&own["status"], &own["opponent"]], ["won", "a former player"]);
    server.visit(&noor, &format!("replay {id}")).await.see("a former player").await;
    server.stop(Signal::TERM).await;
    assert_eq!(run(server.command().arg("verify"), b"").status, Some(0));
}

#[tokio::test]
#[ignore = "needs faketime"]
async fn after_three_days_a_challenge_has_expired_and_a_match_is_lost() {
    let mut server = Server::start();
    let [mika, noor] = server.mika_and_noor().await;
    correspond(&server, "44").await;
    correspond(&server, "4").await;
    for (later, statuses) in [("+71h", vec!["playing"; 2]), ("+73h", vec!["won"])] {
        server.stop(Signal::TERM).await;
        let mut ahead = server.command_under_faketime();
        ahead.env("FAKETIME", later);
        server.launch_as(ahead);
        eventually(later, async || {
            listed(&server, &noor, "matches").await.iter().map(|own| &own["status"]).eq(&statuses)
        })
        .await;
    }
    assert_eq!(listed(&server, &mika, "history").await.len(), 1);
}

#[tokio::test]
#[ignore = "waits a minute for a clock"]
async fn a_fallen_flag_loses_whether_or_not_anybody_is_there() {
    let server = Server::start();
    let mut pairs = Vec::new();
    for [one, other] in [[1, 2], [3, 4]] {
        let mut first = server.visit(&key(one), "four 1+0 --friend --side first").await;
        let mut second =
            server.visit(&key(other), &format!("join {}", first.word_after("Code:").await)).await;
        play(&mut first, &mut second, "44").await;
        pairs.push([first, second]);
    }
    for terminal in pairs.pop().unwrap() {
        terminal.hang_up().await;
    }
    tokio::time::sleep(std::time::Duration::from_secs(50)).await;
    pairs[0][0].see("You lose on time").await;
    eventually("a win on time", async || {
        listed(&server, &key(4), "history")
            .await
            .first()
            .is_some_and(|game| game["outcome"] == "won")
    })
    .await;
}

#[tokio::test]
async fn a_guest_gives_nobody_a_rating() {
    let server = Server::start();
    let mut host = server.visit(&key(1), "four --friend --side first").await;
    let code = host.word_after("Code:").await;
    let mut guest = server.login("guest", None).await.visit(&format!("join {code}")).await;
    play(&mut host, &mut guest, FIRST_WINS).await;
    host.see("You win. Not rated: a player has no SSH key.").await;
    assert!(listed(&server, &key(1), "scores four").await.is_empty());
}

#[tokio::test]
async fn a_script_that_sends_one_move_a_visit_gets_the_bots_answer() {
    let server = Server::start();
    let client = server.login("play", Some(&key(1))).await;
    for length in [2, 4] {
        let printed = client.run("four --bot 1 --text --json", b"4\n").await;
        let last: Value = serde_json::from_str(printed.out.lines().last().unwrap()).unwrap();
        assert_eq!(
            (last["state"]["moves"].as_str().unwrap().len(), &last["your_turn"]),
            (length, &json!(true))
        );
    }
}

#[tokio::test]
async fn a_declined_rematch_can_be_asked_for_again() {
    let server = Server::start();
    let [mika, noor] = server.mika_and_noor().await;
    let (id, _) = correspond(&server, FIRST_WINS).await;
    for _ in 0..2 {
        let (mut asking, _) = Text::json(&server, &noor, &format!("match {id}")).await;
        let rematch = asking.ask("new").await;
        assert_eq!((&rematch["status"], &rematch["side"]), (&json!("ready"), &json!("first")));
        let (mut declining, _) =
            Text::json(&server, &mika, &format!("match {}", rematch["id"])).await;
        assert_eq!(declining.ask("resign").await["status"], "abandoned");
    }
}

#[tokio::test]
async fn a_match_is_played_by_touch_on_a_phone_and_ends_with_the_keys_of_every_result() {
    let server = Server::start();
    let [mika, noor] = server.mika_and_noor().await;
    let mut phone = server.visit(&mika, "four 5+3 --friend --side first").await;
    let code = phone.word_after("Code:").await;
    phone.resize((40, 20)).await;
    phone.until("its code", |phone| phone.find(&code).filter(|at| at.0 < 30)).await;
    let mut guest = server.visit(&noor, &format!("join {code}")).await;
    for answer in ["7", "7", "7", ""] {
        phone.see(">mika").await;
        let players = &phone.lines()[1];
        assert!(players.contains("noor") && players.matches(':').count() == 2, "{players}");
        phone.click(0, (7, 8)).await;
        phone.lose_sight_of(">mika").await;
        play(&mut guest, &mut phone, answer).await;
    }
    for words in ["You win", "r rematch", "v replay", "t scores", "esc back"] {
        phone.see(words).await;
    }
}
