//! The pictures that chat programs show beside a link.

use axum::{
    extract::{Path, State},
    http::header,
    response::{IntoResponse, Response},
};
use ratatui::layout::{Alignment, Rect, Size};

use super::{
    error::WebError,
    look::Look,
    paint,
    site::{SharedSite, Site},
};
use crate::{
    friends::Showcase,
    games::catalogue,
    screens::{Avatar, outer_bars, sign},
    term::Hue,
    ui::{Canvas, Card, below, centred, inset, kit, top},
};

/// With the bars, this has the proportions of the PNG.
const BODY: Size = outer_bars::body_of(Size::new(100, 26));
const BESTS_SHOWN: usize = 6;

async fn preview(
    site: &Site,
    title: String,
    body: Size,
    draw_body: impl FnOnce(&mut Canvas, Rect) + Send + 'static,
) -> Result<Response, WebError> {
    let venue = site.arcade.venue.clone();
    let draw = move || {
        let size = outer_bars::around(body);
        let (picture, ()) = Look::default().without_animations().draw(size, |canvas, _| {
            let area = outer_bars::draw(canvas, &venue, &title);
            draw_body(canvas, area);
        });
        paint::png(&picture)
    };
    let file = site.draw_thread.draw(draw).await?.ok_or_else(WebError::undrawable)?;
    let headers = [(header::CONTENT_TYPE, "image/png"), (header::CACHE_CONTROL, "max-age=300")];
    Ok((headers, file).into_response())
}

pub async fn arcade(State(site): SharedSite) -> Result<Response, WebError> {
    let name = site.arcade.venue.title.clone();
    let title = "Games in your terminal, with nothing to install".into();
    preview(&site, title, BODY, move |canvas, area| draw_wall(canvas, area, &name)).await
}

/// The arcade's name, over as many posters as fit.
fn draw_wall(canvas: &mut Canvas, area: Rect, name: &str) {
    const ACROSS: u16 = 6;
    const PITCH: Size = Size::new(Card::SIZE.width + 2, Card::POSTER_ROWS + 1);
    let wall = inset(area, 3, 0);
    let letters = top(wall, 9);
    if sign::logo(canvas, letters, name).is_none() {
        kit::big(canvas, letters, name, Hue::Amber, Alignment::Left);
    }
    let posters = below(wall, 10);
    for (index, cabinet) in (0..2 * ACROSS).zip(catalogue::CABINETS) {
        let x = posters.x + index % ACROSS * PITCH.width;
        let y = posters.y + index / ACROSS * PITCH.height;
        cabinet.artwork().draw_poster(canvas, Rect::new(x, y, Card::SIZE.width, Card::POSTER_ROWS));
    }
}

/// Its last position, or its cabinet's sign if that may not be seen or is not kept.
pub async fn game(State(site): SharedSite, Path(id): Path<String>) -> Result<Response, WebError> {
    let recording = site.recording(&id).await?;
    let result = recording.result_in_words();
    match site.film(&recording).await {
        Ok(mut film) => {
            let title = format!("{} · {result}", recording.title());
            let body = film.size_for(BODY);
            preview(&site, title, body, move |canvas, area| film.draw_last(canvas, area)).await
        }
        Err(error) if error.status.is_server_error() => Err(error),
        Err(error) => {
            let level = catalogue::level(&recording.game.level);
            let cabinet = level.and_then(|level| catalogue::cabinet(level.cabinet.command));
            let cabinet = cabinet.ok_or(error)?;
            let draw = move |canvas: &mut Canvas, area: Rect| {
                let page = centred(area, Size::new(area.width - 6, 19));
                let rest = sign::draw(canvas, page, 12, cabinet.artwork(), cabinet.label().name);
                kit::big(canvas, rest, result.trim_end_matches('.'), Hue::Amber, Alignment::Left);
            };
            preview(&site, recording.title(), BODY, draw).await
        }
    }
}

pub async fn player(
    State(site): SharedSite,
    Path(name): Path<String>,
) -> Result<Response, WebError> {
    let showcase = site.showcase(&name).await?;
    let title = showcase.player.name.to_string();
    preview(&site, title, BODY, move |canvas, area| draw_player(canvas, area, &showcase)).await
}

fn draw_player(canvas: &mut Canvas, area: Rect, showcase: &Showcase) {
    const ZOOM: u16 = 3;
    let name = showcase.player.name.as_str();
    let avatar = Avatar::of(name);
    let beside = avatar.draw_at_left(canvas, inset(area, 4, 3), ZOOM);
    kit::big(canvas, top(beside, 7), name, avatar.hue, Alignment::Left);
    let Some(feats) = &showcase.feats else { return };
    let tally = feats.overall.in_words();
    let list = kit::heading(canvas, below(beside, 9), "Bests and ratings", Hue::Amber, &tally);
    let mut bests: Vec<_> = feats.standings.iter().collect();
    bests.sort_by_key(|best| best.rank);
    for (line, best) in list.rows().zip(bests).take(BESTS_SHOWN) {
        let standing = format!("{}  #{}", best.board.show(best.result), best.rank);
        canvas.pair(line, &best.board.title, &standing);
    }
}
