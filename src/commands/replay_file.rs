//! The command `replay ID --format`: a cabinet's own formats, and asciicast v2 for any game.

use std::{sync::Arc, time::Duration};

use ratatui::layout::Size;
use serde_json::json;

use crate::{
    games::catalogue,
    pool::Requester,
    referee::GameId,
    screens::{Film, Venue, Visitor, outer_bars},
    server::Arcade,
    session::{Failure, Output},
    support::interrupt,
    term::{Display, Picture, Theme, printable},
    ui::{Canvas, settings::Settings},
};

const CAST: &str = "cast";
/// With its bars, it fills the usual terminal.
const BODY: Size = outer_bars::body_of(Size::new(80, 24));
/// A long game's pictures are further apart.
const MOST_PICTURES: u32 = 20_000;
/// The file is sent in pieces of about this many bytes, so that it is never in memory whole.
const PIECE: usize = 64 << 10;

pub async fn print(
    arcade: &Arcade,
    visitor: &Visitor,
    requester: Requester,
    id: GameId,
    format: &str,
    output: &Output,
) -> Result<(), Failure> {
    let opened = arcade.replays.open(id, &visitor.profile, requester).await;
    let (recording, log) = opened.map_err(Failure::Failed)?;
    if format.eq_ignore_ascii_case(CAST) {
        let theme = visitor.player.settings.theme().unwrap_or(Theme::ALL[0]);
        let film = Film::of(&recording, log);
        let cast = Cast::new(film, arcade.venue.clone(), recording.title(), theme);
        return print_cast(arcade, requester, cast, output).await;
    }
    let credits = recording.credits(&arcade.venue.title);
    let cabinet = catalogue::cabinet(log.level.cabinet.command);
    let cabinet = cabinet.ok_or(Failure::Failed("this version does not have that game".into()))?;
    let format = printable(format);
    let export = move || cabinet.export(&log.level, &log.entries, &credits, &format);
    let file = arcade.pool.run(requester, export).await;
    let file = file.map_err(|why| Failure::Failed(why.to_string()))?;
    let file = file.map_err(|why| Failure::Failed(format!("{why}; every game has {CAST}")))?;
    Ok(output.print(&file).await?)
}

async fn print_cast(
    arcade: &Arcade,
    requester: Requester,
    mut cast: Cast,
    output: &Output,
) -> Result<(), Failure> {
    output.write(cast.header()).await?;
    while cast.next.is_some() {
        let drawn = arcade.pool.run(requester, move || (cast.next_piece(), cast)).await;
        let (piece, rest) = drawn.map_err(|why| Failure::Failed(why.to_string()))?;
        cast = rest;
        output.write(piece).await?;
    }
    Ok(output.write(cast.last_event()).await?)
}

/// A game as the bytes that would show it in a terminal, each with its time.
struct Cast {
    film: Film,
    venue: Arc<Venue>,
    title: String,
    theme: &'static Theme,
    picture: Picture,
    display: Display,
    /// The time of the next picture.
    next: Option<Duration>,
}

impl Cast {
    fn new(mut film: Film, venue: Arc<Venue>, title: String, theme: &'static Theme) -> Self {
        let body = film.size_for(BODY);
        let picture = Picture::new(outer_bars::around(body));
        let display = Display::default();
        Self { film, venue, title, theme, picture, display, next: Some(Duration::ZERO) }
    }

    fn header(&self) -> String {
        let header = json!({
            "version": 2,
            "width": self.picture.area().width,
            "height": self.picture.area().height,
            "duration": self.film.reel().length().as_secs_f64(),
            "title": self.title,
            "env": { "TERM": "xterm-256color" },
        });
        format!("{header}\n{}", event(Duration::ZERO, Display::BEGIN_RECORDING))
    }

    fn next_piece(&mut self) -> String {
        let settings = Settings::default();
        let step = Film::SHORTEST_STEP.max(self.film.reel().length() / MOST_PICTURES);
        let mut piece = String::new();
        while let Some(time) = self.next
            && piece.len() < PIECE
            && !interrupt::should_stop()
        {
            let mut canvas = Canvas::new(&mut self.picture, self.theme, &settings);
            let body = outer_bars::draw(&mut canvas, &self.venue, &self.title);
            self.next = self.film.draw(&mut canvas, body, time, step);
            let mut bytes = Vec::new();
            self.display.update(&self.picture, !self.theme.plain, &mut bytes);
            if !bytes.is_empty() {
                piece += &event(time, &bytes);
            }
        }
        piece
    }

    fn last_event(&self) -> String {
        event(self.film.reel().length(), &self.display.end_recording())
    }
}

fn event(time: Duration, bytes: &[u8]) -> String {
    let seconds = time.as_millis() as f64 / 1000.0;
    format!("{}\n", json!([seconds, "o", String::from_utf8_lossy(bytes)]))
}
