//! Anybody's profile, printed.

use serde_json::{Value, json};

use crate::{
    cabinet::tool::Printed,
    friends::{Feats, Rivalry, Showcase},
    leaderboards::{Medal, RankedBest},
    players::{Award, PlayerId},
    server::json,
    session::table,
};

pub fn rivalry_json(Rivalry { wins, losses, draws }: Rivalry) -> Value {
    json!({ "wins": wins, "losses": losses, "draws": draws })
}

fn feats_in_words(feats: &Feats) -> Vec<String> {
    let tally = feats.overall.in_words();
    let mut paragraphs = vec![format!("{tally}, daily streak {}", feats.daily_streak)];
    if !feats.standings.is_empty() {
        let line = |RankedBest { board, result, rank, .. }: &RankedBest| {
            vec![board.id.to_string(), board.measure.show(*result), rank.to_string()]
        };
        let mut rows = vec![["board", "best", "rank"].map(String::from).into()];
        rows.extend(feats.standings.iter().map(line));
        paragraphs.push(table(&rows));
    }
    let badges = feats.awards.iter().filter_map(Award::known_badge);
    let mut honours: Vec<String> = feats.medals.iter().map(Medal::in_words).collect();
    honours.extend(badges.map(|badge| format!("{}: {}", badge.title, badge.about)));
    if !honours.is_empty() {
        paragraphs.push(honours.join("\n"));
    }
    paragraphs
}

pub fn print(showcase: &Showcase, viewer: PlayerId) -> Printed {
    let Showcase { player, feats, rivalry, is_followed, follows_viewer, is_blocked } = showcase;
    let mut json = json::profile(showcase);
    json["following"] = json!(is_followed);
    json["follows_you"] = json!(follows_viewer);
    json["blocked"] = json!(is_blocked);
    json["head_to_head"] = rivalry_json(*rivalry);
    let mut paragraphs = vec![player.name.to_string()];
    match feats {
        Some(feats) => paragraphs.extend(feats_in_words(feats)),
        None if *is_blocked => paragraphs.push("You have blocked them.".into()),
        None => paragraphs.push("This profile is private.".into()),
    }
    if player.id != viewer && !rivalry.is_empty() {
        paragraphs.push(format!("Head to head: you {rivalry}."));
    }
    Printed { text: paragraphs.join("\n\n"), json }
}
