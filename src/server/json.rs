//! The JSON that commands and the web have in common. Scripts rely on these fields.

use serde_json::{Value, json};

use crate::{
    cabinet::{LevelId, Measure, Tries},
    friends::Showcase,
    leaderboards::{Medal, Page, RankedBest, Row},
    players::{Award, Name},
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

/// The object with a result in this measure, under that measure's names.
pub fn with_result(mut object: Value, measure: Measure, result: Option<u32>) -> Value {
    match measure {
        Measure::Time => object["time_ms"] = json!(result),
        Measure::Score => object["score"] = json!(result),
        Measure::Rating => object["rating"] = json!(result),
        Measure::Tries => {
            let tries = result.map(Tries::unpacked);
            object[Tries::FIGURE] = json!(tries.map(|tries| tries.count));
            object["time_ms"] = json!(tries.map(|tries| tries.time.as_millis()));
        }
    }
    object
}

fn standing(best @ RankedBest { board, result, rank, .. }: &RankedBest) -> Value {
    let id = best.replay_id().map(|id| id.to_string());
    let object = json!({ "board": board.id.0, "rank": rank, "id": id });
    with_result(object, board.measure, Some(*result))
}

fn award(award: &Award) -> Value {
    let badge = award.known_badge();
    json!({
        "id": award.badge,
        "title": badge.map(|badge| badge.title),
        "grade": badge.map(|badge| badge.grade.word()),
        "earned_at": award.at.to_string(),
    })
}

fn medal(medal: &Medal) -> Value {
    json!({ "month": medal.month.to_string(), "board": medal.board.0, "place": medal.place })
}

/// What the viewer may see of a player, without what is between the two.
pub fn profile(showcase: &Showcase) -> Value {
    let name = showcase.player.name.as_str();
    let mut json = json!({ "name": name, "private": showcase.feats.is_none() });
    let Some(feats) = &showcase.feats else { return json };
    let standings = feats.standings.iter();
    let (ratings, bests): (Vec<&RankedBest>, Vec<&RankedBest>) =
        standings.partition(|own| own.board.measure == Measure::Rating);
    json["games"] = json!(feats.overall.games);
    json["wins"] = json!(feats.overall.wins);
    json["daily_streak"] = json!(feats.daily_streak);
    json["bests"] = bests.into_iter().map(standing).collect();
    json["ratings"] = ratings.into_iter().map(standing).collect();
    json["badges"] = feats.awards.iter().map(award).collect();
    json["medals"] = feats.medals.iter().map(medal).collect();
    json
}
