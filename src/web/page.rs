//! The leaderboards and who is playing, as a page and as JSON.

use std::sync::Arc;

use askama::Template;
use axum::{
    Json,
    extract::{Path, Query, State},
    http::{StatusCode, header},
    response::{Html, IntoResponse},
};
use serde::Deserialize;
use serde_json::Value;

use crate::{
    cabinet::Leaderboard,
    games::catalogue,
    leaderboards::{Category, Ladder, Page, Period},
    server::{Arcade, json},
    store::with_timeout,
};

const ROWS: usize = 50;
const PLAYERS_SHOWN: usize = 50;
const NOTHING_FROM_OUTSIDE: &str = "default-src 'none'; style-src 'unsafe-inline'";

/// How a handler is given the arcade.
pub type Shared = State<Arc<Arcade>>;
type HttpError = (StatusCode, &'static str);

/// Which leaderboard a request asks for.
#[derive(Deserialize)]
pub struct PageQuery {
    board: Option<String>,
    period: Option<String>,
    view: Option<String>,
}

struct Hyperlink {
    href: String,
    label: String,
    is_current: bool,
}

#[derive(Template)]
#[template(path = "page.html")]
struct ScorePage<'a> {
    title: &'a str,
    ssh: String,
    fingerprint: &'a str,
    board: &'a Leaderboard,
    boards: Vec<Hyperlink>,
    /// Periods, views, and sizes or days.
    tabs: Vec<Vec<Hyperlink>>,
    rows: Vec<Vec<String>>,
    online: usize,
    playing: Vec<(String, String)>,
}

async fn fetch(
    arcade: &Arcade,
    board: &str,
    choice: &PageQuery,
) -> Result<(Leaderboard, Page), HttpError> {
    let board = catalogue::leaderboard(board)
        .ok_or((StatusCode::NOT_FOUND, "there is no such leaderboard\n"))?;
    let period = choice.period.as_deref().map_or(Ok(Period::All), Period::named);
    let period =
        period.map_err(|_| (StatusCode::BAD_REQUEST, "the periods are all, week and today\n"))?;
    let view = choice.view.as_deref().map_or(Ok(Category::Unbroken), Category::named);
    let view =
        view.map_err(|_| (StatusCode::BAD_REQUEST, "the views are unbroken, all and machine\n"))?;
    let page =
        with_timeout(arcade.store.scores(Ladder::new(&board, period, view), ROWS, None)).await;
    Ok((
        board,
        page.map_err(|_| (StatusCode::SERVICE_UNAVAILABLE, "the store is not available\n"))?,
    ))
}

pub async fn scores(
    State(arcade): Shared,
    Path(board): Path<String>,
    Query(choice): Query<PageQuery>,
) -> Result<Json<Value>, HttpError> {
    Ok(Json(json::scores(&board, &fetch(&arcade, &board, &choice).await?.1)))
}

pub async fn who(State(arcade): Shared) -> Json<Value> {
    Json(json::who(&arcade.presence.who().await))
}

pub async fn html(
    State(arcade): Shared,
    Query(choice): Query<PageQuery>,
) -> Result<impl IntoResponse, HttpError> {
    let (board, page) =
        fetch(&arcade, choice.board.as_deref().unwrap_or(catalogue::MAIN_LEADERBOARD), &choice)
            .await?;
    let current = &page.ladder;
    let link = |board: &Leaderboard, period: Period, view: Category, label: &str| Hyperlink {
        href: format!("?board={}&period={}&view={}", board.id, period.word(), view.word()),
        label: label.into(),
        is_current: Ladder::new(board, period, view) == *current,
    };
    let Ladder { period, view, .. } = *current;
    let views = Category::of(&board).iter().copied().filter(|_| Category::of(&board).len() > 1);
    let tabs = vec![
        Period::ALL.into_iter().map(|period| link(&board, period, view, period.title())).collect(),
        views.map(|view| link(&board, period, view, view.title())).collect(),
        catalogue::related_leaderboards(&board)
            .into_iter()
            .map(|other| {
                let last_word = other.title.rsplit(' ').next().unwrap_or_default();
                link(
                    &other,
                    period,
                    view,
                    if other.specialities.is_empty() { last_word } else { "time" },
                )
            })
            .collect(),
    ];
    let who = arcade.presence.who().await;
    let playing = who.iter().map(|(name, level)| {
        (name.to_string(), level.as_ref().map(catalogue::title).unwrap_or_default())
    });
    let page = ScorePage {
        title: &arcade.venue.title,
        ssh: arcade.venue.ssh("play"),
        fingerprint: &arcade.fingerprint,
        boards: catalogue::listed_leaderboards()
            .map(|other| link(&other, period, view, &other.title))
            .collect(),
        tabs,
        rows: page.rows.iter().map(|row| row.cells(row.shown_name(), &board)).collect(),
        online: who.len(),
        playing: playing.take(PLAYERS_SHOWN).collect(),
        board: &board,
    };
    let html = page
        .render()
        .map_err(|_| (StatusCode::INTERNAL_SERVER_ERROR, "the page cannot be drawn\n"))?;
    Ok(([(header::CONTENT_SECURITY_POLICY, NOTHING_FROM_OUTSIDE)], Html(html)))
}
