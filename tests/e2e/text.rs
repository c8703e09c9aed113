use std::process::Command;

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::support::{
    Board, Disk, INSTANT_WIN, Printed, Server, Text, cells_of, key, make_key, openssh, run,
};

async fn script(server: &Server, command: &str, lines: &str) -> Printed {
    server.login("play", Some(&key(1))).await.run(command, lines.as_bytes()).await
}

#[tokio::test]
async fn a_program_gets_one_object_a_line_and_its_game_goes_on_where_it_left() {
    let server = Server::start();
    let lines = format!("open 99 1\r\n\n{}\nhelp\nOPEN 8 15\nrow 8", "x".repeat(999));
    let first = script(&server, "Expert --text --json", &lines).await.objects();
    let errors: Vec<bool> = first.iter().map(|object| object["error"].is_string()).collect();
    assert_eq!(errors, [false, true, false, true, false, false, false]);
    assert_eq!((&first[0]["status"], &first[6]["status"]), (&json!("ready"), &json!("playing")));
    assert_eq!(cells_of(&first[4]), ".".repeat(480));
    assert!(cells_of(&first[5]).contains('0') && !cells_of(&first[5]).contains('*'));

    let second = script(&server, "expert --text --json", "resign\nopen 1 1\nnew\n").await.objects();
    assert_eq!((&second[0]["id"], &second[0]["state"]), (&first[0]["id"], &first[6]["state"]));
    assert_eq!(
        (&second[1]["status"], &second[1]["your_turn"]),
        (&json!("abandoned"), &json!(false))
    );
    assert!(second[2]["error"].is_string() && second[3]["id"] != first[0]["id"]);
    let history = server.ask(&key(1), "history --json").await.json();
    assert_eq!(history["games"][0]["marks"], json!(["paused", "machine"]));
}

#[tokio::test]
async fn a_programs_result_is_listed_among_machines_and_a_persons_among_people() {
    let server = Server::start();
    let lines = "left\ndown\nright\ndown\nup\n".repeat(400) + "resign\n";
    for (flag, view) in [("--json", "machine"), ("", "unbroken")] {
        let scores = format!("scores 2048 --view {view} --json");
        assert_eq!(server.ask(&key(1), &scores).await.json()["own"], Value::Null);
        assert_eq!(script(&server, &format!("2048 --text {flag}"), &lines).await.status, Some(0));
        assert_eq!(server.ask(&key(1), &scores).await.json()["own"]["rank"], 1);
    }
}

#[tokio::test]
async fn plain_text_says_what_changed_and_answers_questions() {
    let server = Server::start();
    let mut text = Text::open(&server, &key(1), "beginner").await;
    let opening = text.hear("Type help").await;
    assert!(
        opening.contains("Row  9: . . . . . . . . .")
            && opening.bytes().all(|c| c == b'\n' || (32..127).contains(&c))
    );
    assert_eq!(text.say("flag 4 5", "Mines left").await, "4 5: flag.\nMines left to flag: 9.\n");
    assert!(text.say("around 4 4", "Around it").await.contains("4 5: flag."));
    assert_eq!(
        text.say("row 4", "Row 4").await,
        "Row 4, by column. 1 to 4: hidden. 5: flag. 6 to 9: hidden.\n"
    );
    text.say("quit", "Your game is saved.").await;
}

#[tokio::test]
async fn a_dumb_terminal_gets_a_prompt_with_echo_and_no_escapes() {
    let server = Server::start();
    let mut dumb = server.login("guest", None).await.terminal("dumb", (100, 50), "").await;
    dumb.see("Type a game").await;
    dumb.press("snake\r", "cannot be played as text").await;
    dumb.press("four\r", "four --bot 1").await;
    dumb.press("scores 2048\r", "Nobody yet").await;
    dumb.press("2049\x7f8\r", "Row 4:").await;
    dumb.press("left\rup\rright\r\x04", "To come back as the same player").await;
    assert_eq!(dumb.ended().await, Some(0));
    assert!(dumb.received.is_ascii() && !dumb.received.contains(&0x1b));
}

#[tokio::test]
async fn what_text_cannot_play_is_a_wrong_call_and_too_long_a_script_is_cut_with_a_reason() {
    let server = Server::with(&[("LIMITS__INPUTS_PER_SECOND", "500")]);
    script(&server, "snake --text", "").await.fails(2, "cannot be played as text");
    script(&server, "four --text --json", "").await.fails(2, "--bot");
    script(&server, "four --bot 7 --text", "").await.fails(2, "from 1 to 6");
    script(&server, "2048 --text", &format!("{}\n", " ".repeat(199)).repeat(5000))
        .await
        .fails(1, "sent ahead");
}

#[tokio::test]
async fn a_save_passes_between_text_and_a_screen_and_survives_a_restart() {
    let mut server = Server::start();
    let mut text = Text::open(&server, &key(1), "expert").await;
    text.say("flag 1 1", "1 1: flag").await;
    let mut screen = server.visit(&key(1), "expert").await;
    text.hear("taken over").await;
    screen.press("p", "Moves      1").await;
    let (mut text, opening) = Text::json(&server, &key(1), "expert").await;
    screen.see("taken over").await;
    assert!(cells_of(&opening).starts_with("#."));
    text.ask("flag 1 2").await;
    server.restart(Signal::TERM).await;
    assert!(cells_of(&Text::json(&server, &key(1), "expert").await.1).starts_with("##."));
}

#[tokio::test]
async fn the_daily_has_one_try_in_text_too_and_is_hidden_from_text_watchers() {
    let server = Server::start();
    server.ask(&key(1), "name mika").await;
    let (mut player, opening) = Text::json(&server, &key(1), "daily").await;
    let start = cells_of(&opening).find('+').unwrap();
    player.ask(&format!("open {} {}", start / 16 + 1, start % 16 + 1)).await;
    assert!(player.ask("new").await["error"].is_string());
    let (mut watcher, _) = Text::json(&server, &key(2), "watch mika").await;
    assert_eq!(player.ask("resign").await["status"], "abandoned");
    assert_eq!(watcher.ask("show").await["state"], Value::Null);
    script(&server, "daily --text", "").await.fails(1, "had your try");
}

#[tokio::test]
async fn a_game_can_be_watched_and_replayed_in_words() {
    let server = Server::start();
    server.ask(&key(1), "name mika").await;
    let mut player = Text::open(&server, &key(1), "beginner").await;
    player.say("flag 1 1", "1 1: flag").await;
    let mut watcher = Text::open(&server, &key(2), "watch mika").await;
    watcher.hear("Row  1: # .").await;
    player.say("flag 2 2", "2 2: flag").await;
    watcher.hear("2 2: flag").await;
    watcher.say("flag 3 3", "only looking on").await;
    player.say("resign", "Given up").await;

    let id = server.latest_game(&key(1)).await["id"].clone();
    let mut replay = Text::open(&server, &key(2), &format!("replay {id}")).await;
    replay.hear("the move: flag 1 1").await;
    replay.say("next", "1 1: flag").await;
    replay.say("last", "The end: abandoned").await;
}

#[tokio::test]
async fn a_program_shares_a_board_with_a_screen_and_marks_it() {
    let server = Server::start();
    let (mut program, opening) = Text::json(&server, &key(1), "coop beginner").await;
    let mut screen = server.visit(&key(2), &format!("join {}", opening["code"])).await;
    program.object().await;
    let mut begun = program.ask("start").await;
    while begun["state"].is_null() {
        begun = program.object().await;
    }
    let board = Board::find(&mut screen, Board::BEGINNER).await;
    let start = cells_of(&begun).find('+').unwrap();
    let opened = program.ask(&format!("open {} {}", start / 9 + 1, start % 9 + 1)).await;
    assert!(opened["error"].is_null() && cells_of(&opened).contains('0'), "{opened}");
    screen
        .until("the opening", |screen| board.signs(screen).concat().contains('1').then_some(()))
        .await;
    board.win(&mut screen).await;
    program.hear(r#""status":"won""#).await;
    crate::support::eventually("the result", async || {
        server.latest_game(&key(1)).await["marks"] == json!(["machine"])
    })
    .await;
}

#[tokio::test]
#[ignore = "mounts a small disk"]
async fn the_mines_are_withheld_and_a_match_move_is_refused_while_the_disk_is_full() {
    let disk = Disk::of_mebibytes(8);
    let server = Server::on(&disk, &[]);
    let (mut versus, _) = Text::json(&server, &key(2), "four --bot 1").await;
    let (mut text, _) = Text::json(&server, &key(1), INSTANT_WIN).await;
    disk.fill();
    let mut won = text.ask("open 2 2").await;
    while !won["message"].as_str().unwrap().contains("not saved yet") {
        text.ask("new").await;
        won = text.ask("open 2 2").await;
    }
    assert_eq!((&won["status"], cells_of(&won)), (&json!("won"), ".".repeat(9)));
    let refused = versus.ask("4").await;
    assert!(refused["error"].is_string() && refused["state"]["moves"] == "", "{refused}");
    disk.free();
    assert_eq!(cells_of(&text.object().await), "####8####");
}

#[tokio::test]
#[ignore = "needs OpenSSH and Python"]
async fn the_example_bot_plays_a_game_to_its_end() {
    let server = Server::start();
    make_key(&server, "ed25519");
    let mut ssh = openssh("ssh", &server, Some("ed25519"));
    ssh.args(["-q", "play@127.0.0.1"]);
    let played = run(Command::new("examples/four_bot.py").arg("ssh").args(ssh.get_args()), b"");
    let history = run(ssh.args(["history", "--json"]), b"").json();
    let game = &history["games"][0];
    let said = format!("{} {}", game["outcome"], game["id"]).replace('"', "");
    assert!(played.out.starts_with(&said), "{played:?}");
    assert_eq!((&game["marks"], &game["bot"]), (&json!(["machine"]), &json!(1)));
}

#[tokio::test]
async fn the_prompt_can_be_gone_back_to_and_hears_announcements() {
    let server = Server::start();
    let admin = server.appoint_admin();
    let mut text = Text::open(&server, &key(1), "text").await;
    text.say("name mika", "You are now mika").await;
    text.say("expert", "Type help").await;
    text.say("flag 1 1", "1 1: flag").await;
    assert_eq!(
        server.ask(&key(2), "who --json").await.json()["players"][0],
        json!({ "name": "mika", "playing": "expert" })
    );
    server.ask(&admin, "admin announce Tea is served").await;
    text.hear("Announcement: Tea is served").await;
    assert!(text.say("MENU", "Type a game").await.contains("Your game is saved."));
    text.say("minesweeper", "Your saved game goes on").await;
}
