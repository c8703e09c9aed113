//! The JSON that commands and the score page have in common. Scripts rely on these fields.

use serde_json::{Value, json};

use crate::{
    cabinet::LevelId,
    leaderboards::{Page, Row},
    players::Name,
    referee::Finished,
};

pub fn game(game: &Finished) -> Value {
    let summary = &game.summary;
    let mut json = json!({
        "id": game.replay_id().map(|id| id.to_string()),
        "level": game.level.0,
        "outcome": summary.outcome.name(),
        "time_ms": summary.time.as_millis(),
        "moves": summary.moves,
        "points": summary.points,
        "score": summary.score,
        "marks": game.marks.names(),
        "ended_at": game.ended_at.to_string(),
    });
    for (name, &figure) in &summary.figures {
        json[name] = if figure.fract() == 0.0 { json!(figure as i64) } else { json!(figure) };
    }
    json
}

/// `board` is its name as it was asked for, such as `daily`.
pub fn scores(board: &str, page: &Page) -> Value {
    let entry = |row: &Row| {
        let mut json = game(&row.game);
        json["rank"] = json!(row.rank);
        json["name"] = json!(row.name.as_str());
        json["new"] = json!(row.rank.is_none());
        json["medal"] = json!(row.medal);
        json
    };
    let entries: Value = page.rows.iter().map(entry).collect();
    json!({ "board": board.to_lowercase(), "entries": entries, "own": page.own.as_ref().map(entry) })
}

pub fn who(players: &[(Name, Option<LevelId>)]) -> Value {
    let entry = |(name, level): &(Name, Option<LevelId>)| json!({ "name": name.as_str(), "playing": level.as_ref().map(|level| &level.0) });
    json!({ "players": players.iter().map(entry).collect::<Value>() })
}
