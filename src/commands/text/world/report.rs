//! What a text player is told of the world: an object for a program, and for a person what is new.

use std::time::Instant;

use serde_json::{Value, json};

use super::explorer::Explorer;
use crate::{
    cabinet::{
        Level, Refusal, Status,
        world::{Point, WorldGame, WorldNotation},
    },
    referee::GameId,
    ui::format,
};

pub struct Report {
    title: String,
    notation: &'static dyn WorldNotation,
    /// The window's corner and rows, as they were last said.
    told: Option<(Point, Vec<String>)>,
    told_points: Option<i64>,
}

impl Report {
    pub fn new(level: &Level, game: &WorldGame) -> Self {
        Self { title: level.title.clone(), notation: game.notation, told: None, told_points: None }
    }

    pub fn start_over(&mut self) {
        self.told = None;
        self.told_points = None;
    }

    fn rows(&self, explorer: &Explorer) -> Vec<String> {
        let land = explorer.land();
        let window = explorer.viewpoint.window;
        let row = |y: u16| window.row(y).map(|at| self.notation.sign(land.plot(at))).collect();
        (0..window.height).map(row).collect()
    }

    pub fn json(&self, explorer: &Explorer, answer: &Result<String, Refusal>) -> Value {
        let corner = explorer.viewpoint.window.corner;
        let frozen_for = explorer.frozen_until.saturating_duration_since(Instant::now());
        json!({
            "id": GameId(explorer.viewpoint.world.0.into()).to_string(),
            "status": Status::Playing.name(),
            "your_turn": frozen_for.is_zero(),
            "error": answer.as_ref().err().map(Refusal::to_string),
            "message": answer.as_deref().unwrap_or_default(),
            "state": {
                "x": corner.x(),
                "y": corner.y(),
                "rows": self.rows(explorer),
                "score": explorer.points,
                "frozen_ms": frozen_for.as_nanos().div_ceil(1_000_000) as u64,
            },
        })
    }

    pub fn words(&mut self, explorer: &Explorer, answer: Result<String, Refusal>) -> String {
        let window = explorer.viewpoint.window;
        let rows = self.rows(explorer);
        let told = self.told.take().filter(|(corner, _)| *corner == window.corner);
        let mut lines = Vec::new();
        if told.is_none() {
            let left = window.corner.x();
            let right = left + i32::from(window.width) - 1;
            lines.push(format!("{}. Each row has X from {left} to {right}.", self.title));
        }
        for (index, row) in rows.iter().enumerate() {
            if told.as_ref().is_none_or(|(_, known)| known.get(index) != Some(row)) {
                // Spaced, so that a screen reader does not take the signs for one number.
                let y = window.corner.y() + index as i32;
                lines.push(format!("Y {y:4}: {}", format::spaced(row)));
            }
        }
        self.told = Some((window.corner, rows));
        lines.push(answer.unwrap_or_else(|why| why.to_string()));
        if self.told_points.replace(explorer.points) != Some(explorer.points) {
            lines.push(format!("Points: {}.", format::signed_count(explorer.points)));
        }
        lines.retain(|line| !line.is_empty());
        lines.join("\n")
    }
}
