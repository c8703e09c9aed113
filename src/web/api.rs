//! The routes under `/api`. Scripts rely on their fields.

use axum::{
    Json,
    extract::{Path, Query, State},
};
use serde_json::{Value, json};

use super::{
    error::WebError,
    site::{LadderQuery, SharedSite},
};
use crate::server::{ReplayError, json};

pub async fn scores(
    State(site): SharedSite,
    Path(board): Path<String>,
    Query(query): Query<LadderQuery>,
) -> Result<Json<Value>, WebError> {
    let (_, page) = site.scores(&board, &query).await?;
    Ok(Json(json::scores(&board, &page)))
}

pub async fn who(State(site): SharedSite) -> Json<Value> {
    Json(json::who(&site.arcade.presence.who().await))
}

pub async fn player(
    State(site): SharedSite,
    Path(name): Path<String>,
) -> Result<Json<Value>, WebError> {
    Ok(Json(json::profile(&site.showcase(&name).await?)))
}

pub async fn game(
    State(site): SharedSite,
    Path(id): Path<String>,
) -> Result<Json<Value>, WebError> {
    let recording = site.recording(&id).await?;
    if !site.may_show(&recording.game.level) {
        return Err(ReplayError::OpenDaily.into());
    }
    let players = recording.credits(&site.arcade.venue.title).players;
    let mut game = json::game(&recording.game);
    game["name"] = json!(recording.player.as_str());
    game["players"] = players.into_iter().map(|player| player.name).collect();
    game["result"] = json!(recording.result_in_words());
    game["has_replay"] = json!(recording.has_log);
    Ok(Json(game))
}
