//! 2048 in words.

use serde_json::{Value, json};

use super::rules::{SIDE, Tray, Turn};
use crate::{
    cabinet::{Notation, Reading, Refusal, Viewer, read_place},
    term::Direction,
};

const WAYS: [(&str, Direction); 4] = [
    ("left", Direction::Left),
    ("right", Direction::Right),
    ("up", Direction::Up),
    ("down", Direction::Down),
];

pub struct TrayNotation;

fn spoken(tiles: impl Iterator<Item = u32>) -> String {
    let word = |tile: u32| if tile == 0 { "empty".into() } else { tile.to_string() };
    tiles.map(word).collect::<Vec<_>>().join(" ")
}

fn row_of(tray: &Tray, row: usize) -> String {
    format!("Row {}: {}", row + 1, spoken(tray.tiles.into_iter().skip(row * SIDE).take(SIDE)))
}

fn column_of(tray: &Tray, column: usize) -> String {
    format!("Column {}: {}", column + 1, spoken(tray.tiles.into_iter().skip(column).step_by(SIDE)))
}

impl Notation<Tray> for TrayNotation {
    fn help(&self) -> String {
        "left, right, up, down: slide the tiles; the first letter is enough\n\
         row N, column N: say what is in it"
            .into()
    }

    fn read(&self, tray: &Tray, _viewer: Viewer, words: &[&str]) -> Result<Reading<Turn>, Refusal> {
        let unknown = || Refusal::new("The moves are left, right, up and down.");
        match *words {
            ["row", row] => Ok(Reading::Answer(row_of(tray, read_place(row, "row", SIDE)?))),
            ["column" | "col", column] => {
                Ok(Reading::Answer(column_of(tray, read_place(column, "column", SIDE)?)))
            }
            [word] => {
                let way = WAYS.into_iter().find(|(name, _)| word == *name || word == &name[..1]);
                Ok(Reading::Move(Turn::Slide(way.ok_or_else(unknown)?.1)))
            }
            _ => Err(unknown()),
        }
    }

    fn write(&self, _tray: &Tray, turn: &Turn) -> Option<String> {
        let Turn::Slide(direction) = *turn else { return None };
        WAYS.into_iter().find(|(_, way)| *way == direction).map(|(name, _)| name.into())
    }

    fn position(&self, tray: &Tray, _viewer: Viewer) -> String {
        let rows: Vec<String> = (0..SIDE).map(|row| row_of(tray, row)).collect();
        format!("{}\nScore {}.", rows.join("\n"), tray.score)
    }

    fn change(&self, before: &Tray, after: &Tray, _viewer: Viewer) -> String {
        let mut sentences = Vec::new();
        for (place, tile) in after.tiles.into_iter().enumerate() {
            let at = format!("row {}, column {}", place / SIDE + 1, place % SIDE + 1);
            match after.travels.iter().filter(|travel| travel.to == place).count() {
                0 if tile > 0 => sentences.push(format!("New {tile} at {at}.")),
                2 => sentences.insert(0, format!("Made {tile} at {at}.")),
                _ => {}
            }
        }
        if after.score > before.score {
            sentences.push(format!("Score {}.", after.score));
        }
        sentences.join(" ")
    }

    fn state(&self, tray: &Tray, _viewer: Viewer) -> Value {
        json!({ "rows": tray.tiles.chunks(SIDE).collect::<Vec<_>>(), "score": tray.score })
    }
}
