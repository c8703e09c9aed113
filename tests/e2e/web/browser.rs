use serde_json::{Value, json};

use super::{SITE, arcade, latest_game_id, page, win};
use crate::support::{Browser, Server, Text, eventually, key};

const PICTURE: &str = "$('canvas').toDataURL()";
const POSITION: &str = "$('input').valueAsNumber";
const IS_PAINTED: &str = "!$('canvas').hidden";

async fn browser_at(server: &Server, path: &str, media: Value) -> Browser {
    let browser = Browser::start().await;
    browser.emulate("setEmulatedMedia", json!({ "features": media })).await;
    browser.open(&format!("{}{path}", server.announced(SITE))).await;
    browser
}

async fn picture_changes_from(browser: &Browser, before: &Value) {
    eventually("another picture", async || browser.value(PICTURE).await != *before).await;
}

/// Its replay takes ten seconds, since the moves of a match are shown apart.
async fn long_match(server: &Server) -> String {
    let [mika, noor] = server.mika_and_noor().await;
    let id = server.ask(&mika, "challenge noor four --side first --json").await.json()["id"].take();
    let command = format!("match {}", id.as_str().unwrap());
    let mut first = Text::open(server, &mika, &command).await;
    let mut second = Text::open(server, &noor, &command).await;
    second.hear("against mika").await;
    first.play(&mut second, "111111222222333333555555666666").await;
    first.say("4", "You win").await;
    latest_game_id(server, &mika).await
}

#[tokio::test]
#[ignore = "needs Chromium and its driver"]
async fn a_replay_advances_pauses_seeks_and_steps_by_keyboard() {
    let server = arcade(&[]);
    let path = format!("/games/{}", long_match(&server).await);
    let browser = browser_at(&server, &path, json!([])).await;
    browser.until(IS_PAINTED).await;
    let early = browser.value(PICTURE).await;
    picture_changes_from(&browser, &early).await;
    browser.until(&format!("{POSITION} > 600")).await;

    let tab_leads_to_the_picture = async || {
        browser.press(Browser::TAB).await;
        browser.value("document.activeElement.tagName").await == "CANVAS"
    };
    eventually("the focus on the picture", tab_leads_to_the_picture).await;
    browser.press(Browser::RIGHT).await;
    assert_eq!(browser.value("$('.play').textContent").await, "Play");
    browser.press(Browser::END).await;
    browser.until(&format!("{POSITION} == $('input').max")).await;
    let last = browser.value(PICTURE).await;
    for _ in 0..10 {
        browser.press(Browser::LEFT).await;
    }
    browser.press(Browser::HOME).await;
    browser.until(&format!("{POSITION} == 0")).await;
    let first = browser.value(PICTURE).await;
    assert_ne!(first, last);
    browser.press(Browser::RIGHT).await;
    picture_changes_from(&browser, &first).await;
    browser.press(Browser::LEFT).await;
    eventually("the first picture", async || browser.value(PICTURE).await == first).await;

    browser.click("input").await;
    browser.until(&format!("Math.abs({POSITION} / $('input').max - 0.5) < 0.1")).await;
    picture_changes_from(&browser, &first).await;
    browser.click("option[value='16']").await;
    browser.click(".play").await;
    browser
        .until(&format!("{POSITION} == $('input').max && $('.play').textContent == 'Play'"))
        .await;
    eventually("the last picture", async || browser.value(PICTURE).await == last).await;
    assert_eq!(browser.complaints().await, json!([]));
}

#[tokio::test]
#[ignore = "needs Chromium and its driver"]
async fn a_live_move_arrives_on_a_page_that_was_opened_before_its_player_came() {
    let server = arcade(&[]);
    let mika = server.named(1, "mika").await;
    let browser = browser_at(&server, "/watch/mika", json!([])).await;
    browser.until("$('.status').textContent == 'mika is not playing now.'").await;
    let mut game = Text::open(&server, &mika, "four --bot 1 --side first").await;
    browser.until("$('.status').textContent.includes('Four in a Row')").await;
    let before = browser.value(PICTURE).await;
    game.say("4", "You dropped").await;
    picture_changes_from(&browser, &before).await;
    game.send("resign").await;
    browser.until("$('.status').textContent.includes('by resignation')").await;
    assert_eq!(browser.complaints().await, json!([]));
}

#[tokio::test]
#[ignore = "needs Chromium and its driver"]
async fn the_front_pages_machine_goes_on_to_something_else_when_its_player_leaves() {
    let server = arcade(&[]);
    let mika = server.named(1, "mika").await;
    let mut game = Text::open(&server, &mika, "four --bot 1 --side first").await;
    game.say("4", "You dropped").await;
    eventually("a live game", async || page(&server, "/").await.contains("/watch/mika/frames"))
        .await;
    let browser = browser_at(&server, "/", json!([])).await;
    browser.until("$('.status').textContent.includes('playing')").await;
    game.send("quit").await;
    browser.until(&format!("$('.marquee').textContent.includes('Demo') && {IS_PAINTED}")).await;
    assert_eq!(browser.complaints().await, json!([]));
}

#[tokio::test]
#[ignore = "needs Chromium and its driver"]
async fn with_reduced_motion_or_without_scripts_a_page_shows_the_last_position() {
    let server = arcade(&[]);
    let path = format!("/games/{}", win(&server).await.0);
    let reduced = json!([{ "name": "prefers-reduced-motion", "value": "reduce" }]);
    let browser = browser_at(&server, &path, reduced).await;
    browser.until(&format!("{IS_PAINTED} && {POSITION} == $('input').max")).await;
    assert_eq!(browser.value("$('.play').textContent").await, "Play");

    browser.emulate("setScriptExecutionDisabled", json!({ "value": true })).await;
    browser.open(&format!("{}{path}", server.announced(SITE))).await;
    browser.until("$('img').naturalWidth > 0 && $('img').checkVisibility()").await;
    assert_eq!(browser.value("$('.controls').checkVisibility()").await, false);
}

#[tokio::test]
#[ignore = "needs Chromium and its driver"]
async fn every_page_fits_a_phone_and_the_ssh_line_can_be_copied() {
    let server = arcade(&[("TITLE", "The longest of names")]);
    let (id, _result) = win(&server).await;
    server.ask(&key(1), "name WWWWWWWWWWWWWWWW").await;
    let browser = Browser::start().await;
    let phone = json!({ "width": 320, "height": 640, "deviceScaleFactor": 2, "mobile": true });
    browser.emulate("setDeviceMetricsOverride", phone).await;
    let paths = [
        "/today",
        "/scores",
        "/scores/beginner-ng",
        "/players/WWWWWWWWWWWWWWWW",
        &format!("/games/{id}"),
        "/watch",
        "/watch/WWWWWWWWWWWWWWWW",
        "/",
    ];
    for path in paths {
        browser.open(&format!("{}{path}", server.announced(SITE))).await;
        assert_eq!(browser.value("document.documentElement.scrollWidth").await, 320, "{path}");
    }
    browser.until(IS_PAINTED).await;
    browser.value("$('.copy').focus()").await;
    browser.press(Browser::ENTER).await;
    browser.until("$('.copy').textContent == 'Copied'").await;
    assert_eq!(browser.complaints().await, json!([]));
}
