use std::collections::BTreeSet;

use serde_json::json;

use super::{SITE, arcade, get, json, open, page, win};
use crate::support::{Response, eventually, includes, key};

#[tokio::test]
async fn the_page_the_json_and_the_metrics_tell_the_same_story() {
    let server = arcade(&[("METRICS", "127.0.0.1:0"), ("TITLE", "<b>Den")]);
    let (_, _playing) = win(&server).await;
    let fetch = async |path| get(&server, path).await;
    let (status, page) = fetch("/?board=beginner-ng&period=week").await;
    assert!(
        status == 200
            && page.contains("/players/mika")
            && page.contains(server.announced("Host key"))
            && !page.contains("<b>Den")
    );
    assert!(
        page.contains(&format!("ssh -t -p {} play@127.0.0.1", server.port))
            && !page.contains("http")
    );

    let over_ssh = server.ask(&key(2), "scores beginner-ng --json").await.json();
    assert_eq!(json(&server, "/api/scores/beginner-ng").await, over_ssh);
    assert_eq!(json(&server, "/api/who").await["players"][0]["playing"], "beginner-ng");
    for (path, status) in [
        ("/healthz", 200),
        ("/?board=daily", 200),
        ("/metrics", 404),
        ("/api/scores/%3Cb%3E", 404),
        ("/?period=x", 400),
    ] {
        assert_eq!(fetch(path).await.0, status, "{path}");
    }

    let (_, metrics) = server.get("Metrics", "/metrics").await;
    for line in [
        "arcade_players 1",
        r#"arcade_games_total{level="beginner-ng",outcome="won"} 1"#,
        "arcade_key_to_frame_seconds_count",
        "arcade_store_seconds_count",
    ] {
        assert!(metrics.contains(line), "{line} in {metrics}");
    }
}

/// Every path that a page names, with its query.
fn links(page: &str) -> Vec<String> {
    let attributes = ["href=\"", "src=\"", "srcset=\"", "data-frames=\"", "og:image\" content=\""];
    let values = attributes.iter().flat_map(|start| page.split(start).skip(1));
    let values = values.map(|rest| rest.split('"').next().unwrap().replace("&#38;", "&"));
    values.filter(|link| !link.starts_with('#')).collect()
}

#[tokio::test]
async fn every_link_from_the_front_page_on_leads_somewhere_on_this_server() {
    let server = arcade(&[("TITLE", "<i>\"&")]);
    let (id, _result) = win(&server).await;
    let mut waiting = vec!["/".to_string()];
    let mut seen = BTreeSet::new();
    while let Some(link) = waiting.pop() {
        assert!(link.starts_with('/') && !link.starts_with("//"), "{link}");
        if !seen.insert(link.split('?').next().unwrap().to_owned()) {
            continue;
        }
        assert!(seen.len() < 500, "there is no end of pages: {link}");
        let response = open(&server, &link.replace(' ', "%20")).await;
        assert_eq!(response.status, 200, "{link}");
        let headers = &response.headers;
        assert!(headers.contains("content-security-policy: default-src 'none';"), "{link}");
        assert!(!headers.contains("unsafe") && !headers.contains("set-cookie"), "{link}");
        if headers.contains("text/html") {
            let page = response.text().await;
            assert!(!page.contains("<i>") && !page.contains("style="), "{link}");
            waiting.extend(links(&page));
        }
    }
    let games =
        ["", "/frames", "/picture.svg", "/preview.png"].map(|end| format!("/games/{id}{end}"));
    let others = ["/today", "/scores/chess-slow", "/players/mika", "/players/mika/preview.png"];
    for path in games.iter().map(String::as_str).chain(others) {
        assert!(seen.contains(path), "{path} in {seen:?}");
    }
}

#[tokio::test]
async fn the_front_page_has_the_ssh_line_and_shows_a_demo_until_somebody_plays() {
    let server = arcade(&[]);
    let front = page(&server, "/").await;
    assert!(front.contains(&format!("<code>ssh -p {} play@127.0.0.1</code>", server.port)));
    assert!(front.contains("Windows") && front.contains("/demo/frames"));
    assert!(!front.contains("cells cleared"));

    let [mika, noor] = server.mika_and_noor().await;
    let mut playing = server.visit(&mika, "2048").await;
    playing.send("hjkl").await;
    let mut digging = server.visit(&noor, "endless").await;
    digging.see("Points").await;
    let is_up_to_date = async || {
        let front = page(&server, "/").await;
        front.contains("/watch/mika/frames") && front.contains("cells cleared")
    };
    eventually("a live game and the map", is_up_to_date).await;
}

#[tokio::test]
async fn a_player_and_a_game_are_the_same_as_json_as_over_ssh() {
    let server = arcade(&[]);
    let (id, _result) = win(&server).await;
    let player = json(&server, "/api/players/MIKA").await;
    assert_eq!((&player["name"], &player["bests"][0]["id"]), (&json!("mika"), &json!(id)));
    assert!(includes(&server.ask(&key(2), "profile mika --json").await.json(), &player));
    let game = json(&server, &format!("/api/games/{id}")).await;
    assert!(includes(&game, &server.latest_game(&key(1)).await));
    assert_eq!((&game["players"], &game["has_replay"]), (&json!(["mika"]), &json!(true)));
}

#[tokio::test]
async fn a_wrong_request_is_told_why_and_is_never_quoted_in_a_page() {
    let server = arcade(&[]);
    let (id, _result) = win(&server).await;
    let frames = format!("/games/{id}/frames");
    for (path, status, words) in [
        ("/nowhere", 404, "There is no such page."),
        ("/players/nobody", 404, "No player is called nobody."),
        ("/players/%3Cscript%3E", 404, "No player has that name."),
        ("/watch/%3Cscript%3E", 404, "No player has that name."),
        ("/games/%3Cscript%3E", 404, "No finished game has that id."),
        ("/games/12", 404, "No finished game has the id"),
        ("/api/games/12", 404, "no finished game has the id"),
        ("/scores/expert?view=%3Cscript%3E", 400, "The views are"),
        ("/assets/..%2FCargo.toml", 404, "no such file"),
        (&format!("{frames}?speed=NaN"), 400, "from 0 to 16"),
        (&format!("{frames}?speed=-1"), 400, "from 0 to 16"),
        (&format!("{frames}?from=99999999999"), 400, "from"),
        (&format!("{frames}?size=huge"), 400, "narrow"),
    ] {
        let (got, body) = get(&server, path).await;
        assert!(got == status && body.contains(words), "{path}: {got} {body}");
        assert!(!body.contains("<script>"), "{path}");
    }
    let posted = Response::to(server.address_of(SITE), "POST / HTTP/1.0\r\n\r\n").await;
    assert_eq!(posted.status, 405);
}

#[tokio::test]
async fn behind_a_proxy_that_has_them_in_a_folder_all_links_begin_with_that() {
    let server = arcade(&[("PUBLIC_URL", "https://example.org/play/")]);
    let front = page(&server, "/").await;
    assert!(front.contains(&format!("ssh -p {} play@example.org", server.port)));
    let links = links(&front);
    let whole: Vec<_> = links.iter().filter(|link| !link.starts_with("/play/")).collect();
    assert_eq!(whole, ["https://example.org/play/preview.png"]);
}
