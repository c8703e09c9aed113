//! Anybody's profile, printed.

use serde_json::{Value, json};

use crate::{
    cabinet::{Measure, Tries, tool::Printed},
    friends::{Feats, Rivalry, Showcase},
    leaderboards::{Medal, RankedBest},
    players::{Award, PlayerId},
    referee::GameId,
    session::table,
    ui::format,
};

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

pub fn rivalry_json(Rivalry { wins, losses, draws }: Rivalry) -> Value {
    json!({ "wins": wins, "losses": losses, "draws": draws })
}

fn standing_json(RankedBest { board, result, rank, game }: &RankedBest) -> Value {
    let id = (*game != GameId::NONE).then(|| game.to_string());
    let standing = json!({ "board": board.id.0, "rank": rank, "id": id });
    with_result(standing, board.measure, Some(*result))
}

fn award_json(award: &Award) -> Value {
    let badge = award.known_badge();
    json!({
        "id": award.badge,
        "title": badge.map(|badge| badge.title),
        "grade": badge.map(|badge| badge.grade.word()),
        "earned_at": award.at.to_string(),
    })
}

fn medal_json(medal: &Medal) -> Value {
    json!({ "month": medal.month.to_string(), "board": medal.board.0, "place": medal.place })
}

fn add_feats(json: &mut Value, feats: &Feats) {
    let standings = feats.standings.iter();
    let (ratings, bests): (Vec<&RankedBest>, Vec<&RankedBest>) =
        standings.partition(|standing| standing.board.measure == Measure::Rating);
    json["games"] = json!(feats.overall.games);
    json["wins"] = json!(feats.overall.wins);
    json["daily_streak"] = json!(feats.daily_streak);
    json["bests"] = bests.into_iter().map(standing_json).collect();
    json["ratings"] = ratings.into_iter().map(standing_json).collect();
    json["badges"] = feats.awards.iter().map(award_json).collect();
    json["medals"] = feats.medals.iter().map(medal_json).collect();
}

fn feats_in_words(feats: &Feats) -> Vec<String> {
    let games = format::plural(feats.overall.games as usize, "game");
    let streak = feats.daily_streak;
    let mut paragraphs =
        vec![format!("{games}, {} won, daily streak {streak}", feats.overall.wins)];
    if !feats.standings.is_empty() {
        let line = |RankedBest { board, result, rank, .. }: &RankedBest| {
            vec![board.id.to_string(), board.measure.show(*result), rank.to_string()]
        };
        let mut rows = vec![["board", "best", "rank"].map(String::from).into()];
        rows.extend(feats.standings.iter().map(line));
        paragraphs.push(table(&rows));
    }
    let medal = |medal: &Medal| format!("Place {} of the month: {}", medal.place, medal.occasion());
    let badges = feats.awards.iter().filter_map(Award::known_badge);
    let mut honours: Vec<String> = feats.medals.iter().map(medal).collect();
    honours.extend(badges.map(|badge| format!("{}: {}", badge.title, badge.about)));
    if !honours.is_empty() {
        paragraphs.push(honours.join("\n"));
    }
    paragraphs
}

pub fn print(showcase: &Showcase, viewer: PlayerId) -> Printed {
    let Showcase { player, feats, rivalry, is_followed, follows_viewer, is_blocked } = showcase;
    let mut json = json!({
        "name": player.name.as_str(),
        "private": feats.is_none(),
        "following": is_followed,
        "follows_you": follows_viewer,
        "blocked": is_blocked,
        "head_to_head": rivalry_json(*rivalry),
    });
    let mut paragraphs = vec![player.name.to_string()];
    match feats {
        Some(feats) => {
            add_feats(&mut json, feats);
            paragraphs.extend(feats_in_words(feats));
        }
        None if *is_blocked => paragraphs.push("You have blocked them.".into()),
        None => paragraphs.push("This profile is private.".into()),
    }
    if player.id != viewer && !rivalry.is_empty() {
        paragraphs.push(format!("Head to head: you {rivalry}."));
    }
    Printed { text: paragraphs.join("\n\n"), json }
}
