//! Text play through a channel without a terminal.

use russh::{Channel, ChannelMsg, client::Msg};
use serde_json::Value;
use tokio::time::timeout;

use super::{Client, Key, PATIENCE, Server, key};

pub struct Text {
    channel: Channel<Msg>,
    unread: String,
    _client: Client,
}

/// The rows of an object's state, end to end.
pub fn cells_of(object: &Value) -> String {
    object["state"]["rows"].as_array().unwrap().iter().map(|row| row.as_str().unwrap()).collect()
}

impl Text {
    /// In plain words.
    pub async fn open(server: &Server, key: &Key, command: &str) -> Self {
        let client = server.login("play", Some(key)).await;
        let channel = client.exec(&format!("{command} --text")).await;
        Self { channel, unread: String::new(), _client: client }
    }

    /// As a program, with the opening object.
    pub async fn json(server: &Server, key: &Key, command: &str) -> (Self, Value) {
        let mut text = Self::open(server, key, &format!("{command} --json")).await;
        let opening = text.object().await;
        (text, opening)
    }

    /// Key 1 challenges noor, who has key 2, and both open the match. Gives its id too.
    pub async fn correspond(server: &Server, game: &str) -> (String, [Self; 2]) {
        let made = server.ask(&key(1), &format!("challenge noor {game} --json")).await.json();
        let id = made["id"].as_str().unwrap().to_owned();
        let first = Self::open(server, &key(1), &format!("match {id}")).await;
        let mut second = Self::open(server, &key(2), &format!("match {id}")).await;
        second.hear("Type help").await;
        (id, [first, second])
    }

    pub async fn send(&self, line: &str) {
        self.channel.data(format!("{line}\n").as_bytes()).await.unwrap();
    }

    /// All that is unread, up to the end of the line that has these words.
    pub async fn hear(&mut self, words: &str) -> String {
        loop {
            if let Some(at) = self.unread.find(words)
                && let Some(length) = self.unread[at..].find('\n')
            {
                return self.unread.drain(..=at + length).collect();
            }
            match timeout(PATIENCE, self.channel.wait()).await {
                Ok(Some(ChannelMsg::Data { data } | ChannelMsg::ExtendedData { data, .. })) => {
                    self.unread += &String::from_utf8_lossy(&data);
                }
                Ok(Some(_)) => {}
                _ => panic!("never heard {words:?} in: {}", self.unread),
            }
        }
    }

    pub async fn say(&mut self, line: &str, words: &str) -> String {
        self.send(line).await;
        self.hear(words).await
    }

    pub async fn object(&mut self) -> Value {
        let line = self.hear("").await;
        serde_json::from_str(&line).unwrap_or_else(|_| panic!("not JSON: {line}"))
    }

    pub async fn ask(&mut self, line: &str) -> Value {
        self.send(line).await;
        self.object().await
    }

    /// Plays the columns in turn, this side first, each once its player has heard of the last.
    pub async fn play(&mut self, other: &mut Self, columns: &str) {
        let mut sides = [self, other];
        for column in columns.chars() {
            sides[0].say(&column.to_string(), "You dropped").await;
            sides[1].hear("dropped a disc").await;
            sides.reverse();
        }
    }
}
