//! A finished game, with its replay.

use askama::Template;
use axum::extract::{Path, State};

use super::{
    art::Emblem,
    layout::{PageLayout, Rendered, render},
    screen::{ScreenFigure, ScreenSource},
};
use crate::{
    cabinet::{Leaderboard, Level},
    games::catalogue,
    matches::{Occupant, Side},
    referee::Finished,
    screens::Film,
    store::Recording,
    ui::format,
    web::{look::ScreenSize, site::SharedSite},
};

#[derive(Template)]
#[template(path = "game.html")]
struct GamePage<'a> {
    layout: PageLayout<'a>,
    emblem: Emblem,
    level: String,
    players: Vec<Contestant>,
    result: String,
    /// Or else why there is none, as a sentence.
    screen: Result<ScreenFigure, String>,
    facts: Vec<(&'static str, String)>,
    position: Option<String>,
    board: Option<Leaderboard>,
}

struct Contestant {
    name: String,
    emblem: Emblem,
    has_page: bool,
}

fn contestants(recording: &Recording) -> Vec<Contestant> {
    let contestant = |name: &str, has_page: bool| Contestant {
        name: name.into(),
        emblem: Emblem::of_player(name),
        has_page,
    };
    let of_side =
        |side: &Side| contestant(&side.name, matches!(side.occupant, Occupant::Player(_)));
    match &recording.played {
        Some(played) => played.sides.iter().map(of_side).collect(),
        None => vec![contestant(recording.player.as_str(), true)],
    }
}

/// Without a film the figures are left out, since they would tell of a board that is still secret.
fn facts(recording: &Recording, film: Option<&mut Film>) -> Vec<(&'static str, String)> {
    let game = &recording.game;
    let mut facts = vec![("Ended", format!("{} UTC", format::date(game.ended_at)))];
    if let Some(played) = &recording.played {
        facts.push(("Clock", played.pace.title().to_string()));
    }
    let marks = game.marks.names();
    if !marks.is_empty() {
        facts.push(("Marked", marks.join(", ")));
    }
    if let Some(place) = game.summary.figures.get(Finished::PLACE) {
        facts.push(("Place in the race", place.to_string()));
    }
    if let Some(film) = film {
        facts.push(("Moves", format::count(game.summary.moves)));
        facts.extend(film.last_dashboard().details);
    }
    facts
}

pub async fn game(State(site): SharedSite, Path(id): Path<String>) -> Rendered {
    let recording = site.recording(&id).await?;
    let id = recording.game.public_id();
    let level = catalogue::level(&recording.game.level);
    let result = recording.result_in_words();
    let mut film = site.film(&recording).await;

    let mut layout = PageLayout::new(&site, recording.title());
    layout.preview = format!("/games/{id}");
    layout.description = format!("{result} {}", layout.description);
    if let Some(Level { cabinet, daily, .. }) = &level {
        let prefix = if daily.is_some() { "daily " } else { "" };
        layout = layout.opening(&format!("{prefix}{}", cabinet.command));
    }
    let screen = match &film {
        Ok(_) => Ok(ScreenFigure {
            path: format!("{}/games/{id}", site.root()),
            label: format!("{}. {result}", recording.title()),
            source: ScreenSource::Replay,
            largest: ScreenSize::Wide,
        }),
        Err(error) => Err(format!("{}.", format::capitalised(&error.why))),
    };
    let board = recording.game.leaderboards.first().and_then(|id| catalogue::leaderboard(&id.0));
    render(&GamePage {
        layout,
        emblem: Emblem::of_cabinet(level.as_ref().map(|level| level.cabinet)),
        level: recording.level_path(),
        players: contestants(&recording),
        result,
        screen,
        facts: facts(&recording, film.as_mut().ok()),
        position: film.as_mut().ok().and_then(Film::last_position_in_words),
        board,
    })
}
