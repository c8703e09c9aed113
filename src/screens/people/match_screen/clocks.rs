//! A match's clocks, which remember their places so that a new second draws nothing else.

use std::time::Instant;

use ratatui::{
    layout::{Alignment, Rect},
    style::Style,
};

use crate::{
    cabinet::{Game, Seat},
    referee::Scoreboard,
    screens::{
        people::scoreboard::{HURRY, clocks_change_in, draw_players},
        stage::Stage,
    },
    term::Hue,
    ui::{Canvas, format, kit},
};

/// Where a picture has its clocks.
#[derive(Clone, Copy)]
pub struct ClockPlaces {
    /// The player's own.
    pub seat: Seat,
    /// Of both players' names and times.
    pub row: Rect,
    pub side: SideClocks,
}

/// The clocks again, in large figures.
#[derive(Clone, Copy)]
pub enum SideClocks {
    None,
    /// Above and below the game's own panel.
    Bare {
        theirs: Rect,
        own: Rect,
    },
    /// With a heading each, at the top of this stage's side.
    Labelled(Stage),
}

impl ClockPlaces {
    /// Over a picture that may have them already.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        scoreboard: &Scoreboard,
        game: &dyn Game,
        now: Instant,
    ) {
        draw_players(canvas, self.row, scoreboard, game, now);
        match self.side {
            SideClocks::None => {}
            SideClocks::Bare { theirs, own } => {
                draw_bare(canvas, theirs, scoreboard, self.seat.other(), now);
                draw_bare(canvas, own, scoreboard, self.seat, now);
            }
            SideClocks::Labelled(mut stage) => {
                for (seat, label) in [(self.seat, "Your clock"), (self.seat.other(), "Their clock")]
                {
                    if let Some(left) = scoreboard.time_left(seat, now) {
                        stage.figure(
                            canvas,
                            label,
                            &format::time_left(left),
                            hue_of(scoreboard, seat),
                        );
                    }
                }
            }
        }
        if let Some(wait) = clocks_change_in(scoreboard, now) {
            canvas.retouch_in(wait);
        }
    }
}

impl SideClocks {
    /// Takes the rows for each clock that there is off the stage's side.
    pub fn reserve_labelled(canvas: &Canvas, stage: &mut Stage, scoreboard: &Scoreboard) -> Self {
        let clocks = Self::Labelled(*stage);
        for _ in scoreboard.clocks.iter().flatten() {
            stage.take(stage.figure_rows(canvas));
        }
        clocks
    }
}

fn hue_of(scoreboard: &Scoreboard, seat: Seat) -> Hue {
    if scoreboard.turn == Some(seat) { Hue::Amber } else { Hue::Silver }
}

/// It takes the column of margin at its right, which `10:00` needs.
fn draw_bare(canvas: &mut Canvas, area: Rect, scoreboard: &Scoreboard, seat: Seat, now: Instant) {
    let Some(left) = scoreboard.time_left(seat, now) else { return };
    let hue = if left < HURRY { Hue::Coral } else { hue_of(scoreboard, seat) };
    let area = Rect { width: area.width + 1, ..area };
    canvas.fill(area, Style::new());
    kit::big(canvas, area, &format::time_left(left), hue, Alignment::Center);
}
