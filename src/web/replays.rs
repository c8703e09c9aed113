//! A finished game or a demo for a browser: its frames, a stretch at a time, and its last picture.

use std::time::Duration;

use axum::{
    extract::{Path, Query, State},
    http::header,
    response::{IntoResponse, Response},
};
use serde::{Deserialize, Serialize};

use super::{
    error::WebError,
    look::Look,
    paint::{self, CellRun},
    site::{SharedSite, Site},
};
use crate::{screens::Film, term::Picture};

/// A stretch ends after this many pictures, or once it has this many runs.
const MOST_PICTURES: usize = 100;
const MOST_RUNS: usize = 10_000;
const FASTEST: f64 = 16.0;
/// Frames are cached, since the front page's replay loops.
const KEEP_A_MINUTE: &str = "private, max-age=60";

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct StretchQuery {
    /// In milliseconds, as all times here.
    from: u32,
    /// A faster replay needs fewer frames, and one that stands still needs one.
    speed: Option<f64>,
}

#[derive(Serialize)]
struct Stretch {
    columns: u16,
    rows: u16,
    length: u128,
    /// Where the next stretch begins. `None` at the end.
    next: Option<u128>,
    /// The first is whole, and each of the others has what has changed.
    frames: Vec<ReplayFrame>,
}

#[derive(Serialize)]
struct ReplayFrame {
    at: u128,
    /// Where a step of one move leads, back and on.
    earlier: u128,
    later: u128,
    runs: Vec<CellRun>,
}

/// `speed` is `None` for a replay that stands still.
fn draw_stretch(mut film: Film, look: Look, from: Duration, speed: Option<f64>) -> Stretch {
    let size = film.size_for(look.size.cells());
    let length = film.reel().length();
    let step = Film::SHORTEST_STEP.mul_f64(speed.unwrap_or_default());
    let (look, most_pictures) = match speed {
        Some(_) => (look, MOST_PICTURES),
        // A picture that stays must not be one from the middle of an animation.
        None => (look.without_animations(), 1),
    };
    let mut shown = Picture::default();
    let mut frames = Vec::new();
    let mut run_count = 0;
    let mut next = Some(from.min(length));
    for _ in 0..most_pictures {
        let Some(time) = next.filter(|_| run_count < MOST_RUNS) else { break };
        let (picture, later) = look.draw(size, |canvas, area| film.draw(canvas, area, time, step));
        next = later;
        let runs = paint::changes(&shown, &picture);
        shown = picture;
        run_count += runs.len();
        frames.push(ReplayFrame {
            at: time.as_millis(),
            earlier: film.reel().previous(time).as_millis(),
            later: film.reel().next(time).unwrap_or(length).as_millis(),
            runs,
        });
    }
    let next = next.map(|time| time.as_millis());
    Stretch { columns: size.width, rows: size.height, length: length.as_millis(), next, frames }
}

async fn frames(
    site: &Site,
    film: Film,
    look: Look,
    query: StretchQuery,
) -> Result<Response, WebError> {
    let speed = query.speed.unwrap_or(1.0);
    if !(0.0..=FASTEST).contains(&speed) {
        return Err(WebError::bad_request(format!("the speed is from 0 to {FASTEST}")));
    }
    let speed = Some(speed).filter(|&speed| speed > 0.0);
    let from = Duration::from_millis(query.from.into());
    let draw = move || axum::Json(draw_stretch(film, look, from, speed)).into_response();
    let stretch = site.draw_thread.draw(draw).await?;
    Ok(([(header::CACHE_CONTROL, KEEP_A_MINUTE)], stretch).into_response())
}

async fn last_picture(site: &Site, mut film: Film, look: Look) -> Result<Response, WebError> {
    let draw = move || {
        let size = film.size_for(look.size.cells());
        let still = look.without_animations();
        let (picture, ()) = still.draw(size, |canvas, area| film.draw_last(canvas, area));
        paint::Svg::of_picture(&picture)
    };
    Ok(site.draw_thread.draw(draw).await?.into_response())
}

pub async fn frames_of_game(
    State(site): SharedSite,
    Path(id): Path<String>,
    Query(look): Query<Look>,
    Query(query): Query<StretchQuery>,
) -> Result<Response, WebError> {
    let film = site.film(&site.recording(&id).await?).await?;
    frames(&site, film, look, query).await
}

pub async fn frames_of_demo(
    State(site): SharedSite,
    Query(look): Query<Look>,
    Query(query): Query<StretchQuery>,
) -> Result<Response, WebError> {
    frames(&site, site.demo().await?, look, query).await
}

pub async fn picture_of_game(
    State(site): SharedSite,
    Path(id): Path<String>,
    Query(look): Query<Look>,
) -> Result<Response, WebError> {
    let film = site.film(&site.recording(&id).await?).await?;
    last_picture(&site, film, look).await
}

pub async fn picture_of_demo(
    State(site): SharedSite,
    Query(look): Query<Look>,
) -> Result<Response, WebError> {
    last_picture(&site, site.demo().await?, look).await
}
