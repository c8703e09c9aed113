use serde_json::json;

use crate::support::{Board, Server, Text, key};

#[tokio::test]
async fn the_lobby_lists_only_what_can_be_entered_and_leads_there() {
    let server = Server::start();
    let mut private = server.visit(&key(9), "coop beginner").await;
    private.press("\r", ". . .").await;
    let mut host = server.visit(&server.named(1, "mika").await, "party --public").await;
    let code = host.word_after("Code:").await;
    let listed = server.ask(&key(8), "rooms --json").await.json()["rooms"].take();
    assert_eq!(listed.as_array().unwrap().len(), 1);
    assert_eq!(
        (&listed[0]["host"], &listed[0]["command"]),
        (&json!("mika"), &json!(format!("join {code}")))
    );
    let mut guest = server.visit(&server.named(2, "noor").await, "").await;
    guest.pass_the_cabinets().await.see("1 open").await;
    guest.press("r", "Minesweeper race, Beginner with mika").await;
    guest.press("\r", &format!("Code: {code}")).await;
    host.see("noor").await;

    let mut seeker = server.visit(&server.named(3, "otto").await, "four 5+3 --quick").await;
    let mut rival = server.visit(&server.named(4, "ines").await, "").await;
    rival.pass_the_cabinets().await.click_on("Party").await;
    rival.click_on("Four in a Row, 5+3").await;
    rival.see("otto").await;
    seeker.see("resign").await;
}

#[tokio::test]
async fn an_evening_has_a_race_a_latecomer_a_change_of_game_and_a_tally() {
    let server = Server::start();
    let mut mika = server.visit(&server.named(1, "mika").await, "party").await;
    let join = format!("join {}", mika.word_after("Code:").await);
    let mut noor = server.visit(&server.named(2, "noor").await, &join).await;
    noor.press(" ", "not ready").await;
    mika.see("1 of 2 ready").await;
    mika.press(" ", "Get ready").await;
    let board = Board::find(&mut mika, Board::BEGINNER).await;
    Board::find(&mut noor, Board::BEGINNER).await;
    let mut otto = server.visit(&server.named(3, "otto").await, &join).await;
    otto.see("You play the next round").await;

    let untouched = board.signs(&noor);
    board.win(&mut mika).await;
    noor.see("Last call").await;
    mika.press("v", "Watching noor").await;
    board.agree(&mut mika, &untouched).await;
    otto.press("e", "Good luck").await;
    otto.send("2").await;
    noor.see("otto: Good luck!").await;
    board.clear(&mut noor).await;
    noor.see("2nd place").await;
    assert!(noor.find("You lose").is_none());

    mika.see("podium").await;
    mika.press("g\x1b[F", "Matches, in pairs").await;
    mika.click_on("Four in a Row").await;
    noor.see("Next: Four in a Row").await;
    noor.hang_up().await;
    let mut noor = server.visit(&key(2), &join).await;
    noor.see("Next: Four in a Row").await;
    mika.press("r", "You play [bot] steady").await;
    noor.see("Your turn").await;
    noor.press("4", "Their turn").await;
    otto.see("Your turn").await;
    otto.press("x", "Press again").await;
    otto.press("x", "noor wins, as otto gave up").await;
    otto.press("v", "Watching mika").await;
    mika.press("4", "Their turn").await;
    mika.press("x", "Press again").await;
    mika.send("x").await;
    noor.see("podium").await;
    noor.press("b", "+5   8").await;
    noor.press("v", "noor played game").await;
}

#[tokio::test]
async fn a_party_is_played_as_text() {
    let server = Server::start();
    let (mut mika, opening) =
        Text::json(&server, &server.named(1, "mika").await, "party four").await;
    let join = format!("join {}", opening["code"].as_str().unwrap());
    let mut noor = Text::open(&server, &server.named(2, "noor").await, &join).await;
    noor.say("game 2048", "Only the host").await;
    noor.say("ready", "noor is ready.").await;
    mika.send("ready").await;
    mika.hear("Your turn").await;
    noor.hear("Waiting for mika").await;
    noor.say("1", "not your turn").await;
    for _ in 0..3 {
        mika.send("1").await;
        noor.hear("Your turn").await;
        noor.send("2").await;
        mika.hear("Your turn").await;
    }
    mika.send("1").await;
    let heard = noor.hear("Points after 1 round: mika 5, noor 1.").await;
    assert!(heard.contains("mika wins.") && !heard.contains("You lose"), "{heard}");
    noor.say("resign", "not under way").await;
    let result: serde_json::Value =
        serde_json::from_str(mika.hear("Points after").await.lines().last().unwrap()).unwrap();
    assert_eq!(
        (&result["status"], &result["party"]["members"][0]["points"]),
        (&json!("won"), &json!(5))
    );
    let game = server.latest_game(&key(2)).await;
    assert_eq!((&game["level"], &game["outcome"]), (&json!("four"), &json!("lost")));

    mika.send("game coop beginner").await;
    noor.hear("Next: Minesweeper co-op, Beginner").await;
    mika.send("start").await;
    noor.hear("Row  9").await;
    mika.send("ping 2 3").await;
    noor.hear("mika points at row 2, column 3.").await;
    noor.say("cheer 9", "from 1 to 6").await;
    noor.send("cheer 1").await;
    mika.hear("noor: Nice one!").await;
    mika.send("time").await;
    noor.hear("Last call: the round ends in 15 seconds.").await;
}

#[tokio::test]
async fn racers_at_2048_get_the_same_tiles_and_the_bot_races_snake() {
    let server = Server::start();
    let (mut first, opening) = Text::json(&server, &key(1), "race 2048").await;
    let join = format!("join {}", opening["code"].as_str().unwrap());
    let (mut second, _) = Text::json(&server, &key(2), &join).await;
    first.send("start").await;
    let mut trays = Vec::new();
    for racer in [&mut first, &mut second] {
        racer.hear("Go.").await;
        for line in ["left", "down", "right", "up", "left", "help"] {
            racer.send(line).await;
        }
        let heard = racer.hear("slide the tiles").await;
        let last: serde_json::Value = serde_json::from_str(heard.lines().last().unwrap()).unwrap();
        trays.push(last["state"].clone());
    }
    assert!(trays[0]["rows"].is_array() && trays[0] == trays[1], "{trays:?}");

    let mut racer = server.visit(&key(3), "race snake").await;
    racer.press("b", "[bot] gentle").await;
    racer.press("\r", "Apples").await;
    racer.press("k", "podium").await;
    let game = server.latest_game(&key(3)).await;
    assert_eq!(game["level"], "snake-race");
}

#[tokio::test]
async fn a_quick_match_says_what_others_wait_for_and_leads_there() {
    let server = Server::start();
    let mut mika = server.visit(&server.named(1, "mika").await, "race snake --quick").await;
    let mut noor = server.visit(&server.named(2, "noor").await, "four --quick").await;
    mika.see("noor is waiting at Four in a Row, 3+2").await;
    noor.see("mika is waiting at Snake race, 25 apples").await;
    noor.press("g", "Starting in").await;

    let mut otto = server.visit(&server.named(3, "otto").await, "race 2048 --quick").await;
    otto.see("mika is waiting at Snake race").await;
    otto.press("g", "Starting in").await;
    mika.see("otto").await;
    let listed = server.ask(&key(8), "rooms --json").await.json()["rooms"].take();
    assert_eq!((listed.as_array().unwrap().len(), &listed[0]["members"]), (1, &json!(3)));
}

#[tokio::test]
async fn a_quick_match_offers_the_bot_after_a_wait() {
    let server = Server::start();
    let mut racer = server.visit(&key(1), "race --quick").await;
    let mut seeker = server.visit(&key(2), "four --quick").await;
    racer.see("Looking for a rival").await;
    tokio::time::sleep(std::time::Duration::from_secs(12)).await;
    racer.see("Press Enter to race the bot").await;
    racer.press("\r", "Get ready").await;
    seeker.click_on("Play the bot instead").await;
    seeker.see("[bot] steady").await;
}

#[tokio::test]
async fn a_quick_match_in_text_is_listed_and_told_of_the_others_and_the_bot() {
    let server = Server::start();
    let mut mika = Text::open(&server, &server.named(1, "mika").await, "four 5+3 --quick").await;
    mika.hear("Type bot").await;
    let mut noor = Text::open(&server, &key(2), "race --quick").await;
    noor.hear(
        "mika is waiting at Four in a Row, 5+3. For that, type menu and then four 5+3 --quick.",
    )
    .await;
    mika.say("bot", "against [bot] steady").await;
    let listed = server.ask(&key(8), "rooms --json").await.json()["rooms"].take();
    assert_eq!(
        (listed.as_array().unwrap().len(), &listed[0]["level"]),
        (1, &json!("race intermediate"))
    );
}
