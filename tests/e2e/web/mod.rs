//! The web pages, their JSON and their pictures.

mod browser;
mod limits;
mod pages;
mod replays;
mod secrets;
mod sharing;

use serde_json::Value;

use crate::support::{Board, Key, Response, Server, Terminal, eventually, key};

const SITE: &str = "Score page";

fn arcade(settings: &[(&str, &str)]) -> Server {
    Server::with(&[&[("HTTP", "127.0.0.1:0")], settings].concat())
}

async fn get(server: &Server, path: &str) -> (u16, String) {
    server.get(SITE, path).await
}

async fn open(server: &Server, path: &str) -> Response {
    Response::get(server.address_of(SITE), path, "").await
}

async fn page(server: &Server, path: &str) -> String {
    let (status, body) = get(server, path).await;
    assert_eq!(status, 200, "{path}: {body}");
    body
}

async fn json(server: &Server, path: &str) -> Value {
    serde_json::from_str(&page(server, path).await).unwrap()
}

/// Waits until the player has a finished game.
async fn latest_game_id(server: &Server, player: &Key) -> String {
    eventually("a finished game", async || server.latest_game(player).await.is_object()).await;
    server.latest_game(player).await["id"].as_str().unwrap().into()
}

/// mika, who has the first key, wins at Beginner. Gives the game's id, and its result on screen.
async fn win(server: &Server) -> (String, Terminal) {
    let mika = server.named(1, "mika").await;
    let client = server.login("play", Some(&mika)).await;
    let mut terminal = client.terminal("vt100", (80, 24), "beginner --no-guess").await;
    Board::find(&mut terminal, Board::BEGINNER).await.win(&mut terminal).await;
    terminal.see("Rank").await;
    (latest_game_id(server, &key(1)).await, terminal)
}

/// What a browser would show after these frames: each cell's glyph and ground.
#[derive(Clone, Default, PartialEq, Eq)]
struct Cells(std::collections::BTreeMap<(u64, u64), (char, u64)>);

impl Cells {
    fn paint(&mut self, frame: &Value) {
        for run in frame["runs"].as_array().unwrap() {
            let number = |index: usize| run[index].as_u64().unwrap();
            for (x, glyph) in (number(0)..).zip(run[5].as_str().unwrap().chars()) {
                self.0.insert((number(1), x), (glyph, number(3)));
            }
        }
    }

    fn of(frame: &Value) -> Self {
        let mut cells = Self::default();
        cells.paint(frame);
        cells
    }

    /// With one space for any run of them.
    fn text(&self) -> String {
        let text: String = self.0.values().map(|(glyph, _)| glyph).collect();
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Paints a live game's frames until they show these words.
    async fn follow(&mut self, stream: &mut Response, words: &str) {
        let paint = async {
            while !self.text().contains(words) {
                self.paint(&stream.event().await?);
            }
            Some(())
        };
        let found = tokio::time::timeout(crate::support::PATIENCE, paint).await;
        assert_eq!(found, Ok(Some(())), "never saw {words:?} in {}", self.text());
    }
}
