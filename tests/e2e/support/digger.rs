//! A program in the endless minefield that knows where the mines are.

use serde_json::Value;

use super::{Key, Minefield, Server, Text};

pub struct Digger {
    pub text: Text,
    pub field: Minefield,
}

impl Digger {
    /// Into a world in which nobody has moved yet.
    pub async fn enter(server: &Server, player: &Key) -> Self {
        let (mut text, opening) = Text::json(server, player, "endless").await;
        let backup = server.ask(&server.appoint_admin(), "admin backup").await.bytes;
        let world = u32::from_str_radix(opening["id"].as_str().unwrap(), 16).unwrap();
        let mut field = Minefield::of_backup(&backup, world);
        // The world may have opened more, to make a move certain.
        for (x, y, sign) in Self::survey(&mut text).await {
            if sign != '.' {
                field.play((x, y));
            }
        }
        Self { text, field }
    }

    /// Every cell within 48 of the origin.
    pub async fn survey(text: &mut Text) -> Vec<(i32, i32, char)> {
        let mut cells = Vec::new();
        for top in (-48..48).step_by(16) {
            for left in [-48, -16, 16] {
                let seen = text.ask(&format!("look {left} {top}")).await;
                assert_eq!(seen["error"], Value::Null);
                for (y, row) in (top..).zip(seen["state"]["rows"].as_array().unwrap()) {
                    let signs = (left..).zip(row.as_str().unwrap().chars());
                    cells.extend(signs.map(|(x, sign)| (x, y, sign)));
                }
            }
        }
        cells
    }

    /// Clears at least so many cells more, and gives the score.
    pub async fn dig(&mut self, cells: usize) -> i64 {
        let mut answer = Value::Null;
        for line in self.field.dig(self.field.cleared + cells) {
            answer = self.text.ask(&line).await;
            assert_eq!(answer["error"], Value::Null, "{line}");
        }
        answer["state"]["score"].as_i64().unwrap()
    }

    /// Checks that the land, the world's totals and the leaderboard all say the same. Gives the points.
    pub async fn check_books(server: &Server, player: &Key) -> i64 {
        let (mut text, opening) = Text::json(server, player, "endless").await;
        let cells = Self::survey(&mut text).await;
        text.ask("quit").await;
        let count = |is_meant: fn(char) -> bool| {
            cells.iter().filter(|cell| is_meant(cell.2)).count() as i64
        };
        let mut world = Value::Null;
        let is_saved = async || {
            world = server.ask(player, "world --json").await.json()["worlds"][0].take();
            world["cleared"] == count(|sign| sign != '.')
        };
        super::eventually("the totals are those of the land", is_saved).await;
        let opened = count(|sign| sign.is_ascii_digit()) - world["given"].as_i64().unwrap();
        let points = opened + 5 * count(|sign| sign == '#');
        let scores = server.ask(player, "scores endless --view machine --json").await.json();
        let listed = scores["entries"].as_array().unwrap().iter();
        assert_eq!(listed.map(|entry| entry["score"].as_i64().unwrap()).sum::<i64>(), points);
        assert_eq!(world["machines"]["score"], points);
        assert_eq!(opening["state"]["score"], scores["own"]["score"].as_i64().unwrap_or(0));
        points
    }
}
