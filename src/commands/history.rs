//! The command `history`.

use serde_json::{Value, json};

use crate::{
    cabinet::tool::Printed,
    players::{Among, HistoryFilter},
    referee::Finished,
    server::json,
    session::{Failure, table},
    term::printable,
    ui::format,
};

pub fn among(name: &str) -> Result<Among, Failure> {
    if name.is_empty() {
        return Ok(Among::All);
    }
    let unknown = || Failure::WrongCall(format!("there is no game or level '{}'", printable(name)));
    Among::named(name).ok_or_else(unknown)
}

pub fn print(games: &[Finished], filter: &HistoryFilter) -> Printed {
    let line = |game: &Finished| {
        let summary = &game.summary;
        vec![
            game.public_id().to_string(),
            format::date(game.ended_at),
            game.level.to_string(),
            summary.outcome.name().into(),
            format::time(summary.time),
            summary.moves.to_string(),
            summary.score.map(|score| score.to_string()).unwrap_or_default(),
            game.marks.names().join(","),
        ]
    };
    let heading = ["id", "ended (UTC)", "level", "outcome", "time", "moves", "score", "marks"]
        .map(String::from)
        .into();
    let rows: Vec<Vec<String>> = [heading].into_iter().chain(games.iter().map(line)).collect();
    let none = if *filter == HistoryFilter::default() {
        "No finished games yet."
    } else {
        "No games like that."
    };
    Printed {
        text: if games.is_empty() { none.into() } else { table(&rows) },
        json: json!({ "games": games.iter().map(json::game).collect::<Value>() }),
    }
}
