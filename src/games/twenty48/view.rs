//! 2048 on screen.

use std::time::Duration;

use ratatui::{
    layout::{Position, Rect, Size},
    style::Style,
};

use super::rules::{GOAL, SIDE, Tray, Turn};
use crate::{
    cabinet::{Dashboard, Intent, Rules, Scene, Seat, Status, View},
    term::{Direction, Mouse, MouseAct},
    ui::{Canvas, Input, centred, format, keys, settings::Settings},
};

const SLIDE: Duration = Duration::from_millis(100);
const TILE_SIZES: [Size; 4] =
    [Size::new(6, 1), Size::new(8, 3), Size::new(12, 5), Size::new(20, 9)];
const GAP: Size = Size::new(2, 1);

#[derive(Clone, Default)]
pub struct TrayView {
    drag_from: Option<Position>,
}

fn tray_size(tile: Size) -> Size {
    let span = |tile, gap| SIDE as u16 * (tile + gap) + gap;
    Size::new(span(tile.width, GAP.width), span(tile.height, GAP.height))
}

impl TrayView {
    fn drag(&mut self, mouse: Mouse) -> Option<Direction> {
        if let MouseAct::Press(_) = mouse.act {
            self.drag_from = Some(mouse.at);
        }
        let from = self.drag_from.take_if(|_| matches!(mouse.act, MouseAct::Release(_)))?;
        // A row is as tall as two columns are wide.
        let across = i32::from(mouse.at.x) - i32::from(from.x);
        let down = 2 * (i32::from(mouse.at.y) - i32::from(from.y));
        let reach = |way: &Direction| way.offset().0 * across + way.offset().1 * down;
        Direction::ALL.into_iter().max_by_key(reach).filter(|way| reach(way) >= 2)
    }
}

fn draw_tile(canvas: &mut Canvas, place: Rect, value: u32) {
    let theme = canvas.theme;
    let style = match value.checked_ilog2() {
        None => Style::new().fg(theme.dim).bg(theme.floor),
        Some(_) if theme.plain => theme.selected,
        Some(rank) => Style::new()
            .fg(theme.on_fill)
            .bg(theme.fills[(rank as usize - 1) % theme.fills.len()])
            .bold(),
    };
    let text = match value {
        0 if theme.plain => ".".into(),
        0 => String::new(),
        _ => value.to_string(),
    };
    canvas.stamp(place, &canvas.tile(&text, style));
}

impl View<Tray> for TrayView {
    fn input(
        &mut self,
        tray: &Tray,
        _seat: Seat,
        input: &Input,
        settings: &Settings,
    ) -> Intent<Turn> {
        let direction = match input {
            _ if tray.status().is_over() => None,
            Input::Mouse(mouse) => self.drag(*mouse),
            _ => settings.direction(input),
        };
        direction.map_or(Intent::Ignored, |way| Intent::Move(Turn::Slide(way)))
    }

    fn size(&self, _tray: &Tray) -> Size {
        tray_size(TILE_SIZES[0])
    }

    fn draw(&mut self, tray: &Tray, canvas: &mut Canvas, area: Rect, scene: &Scene) {
        let fits = |&tile: &Size| {
            tray_size(tile).width <= area.width && tray_size(tile).height <= area.height
        };
        let tile = TILE_SIZES.into_iter().rfind(fits).unwrap_or(TILE_SIZES[0]);
        let frame = centred(area, tray_size(tile));
        let between = |from: usize, to: usize, done: f64| {
            let along = |from: usize, to: usize, step: u16| {
                ((from as f64 + (to as f64 - from as f64) * done) * f64::from(step)).round() as u16
            };
            let x = frame.x + GAP.width + along(from % SIDE, to % SIDE, tile.width + GAP.width);
            let y = frame.y + GAP.height + along(from / SIDE, to / SIDE, tile.height + GAP.height);
            Rect::new(x, y, tile.width, tile.height).intersection(frame)
        };
        canvas.fill(frame, Style::new().bg(canvas.theme.tiles[0]));
        let sliding = canvas.animate(scene.since_move, SLIDE).filter(|_| tray.slides > 0);
        for (place, value) in tray.tiles.into_iter().enumerate() {
            draw_tile(
                canvas,
                between(place, place, 0.0),
                if sliding.is_some() { 0 } else { value },
            );
        }
        if let Some(done) = sliding {
            // The first frame already shows movement, so that a key is never without an answer.
            for travel in &tray.travels {
                draw_tile(
                    canvas,
                    between(travel.from, travel.to, 0.25 + 0.75 * done),
                    travel.value,
                );
            }
        }
    }

    fn dashboard(&self, tray: &Tray, _scene: &Scene) -> Dashboard {
        let note = match tray.status() {
            Status::Ready => Some("Slide with the arrow keys, or drag with the mouse."),
            Status::Playing if tray.largest() >= GOAL => {
                Some("You made 2048! Play on for a higher score.")
            }
            Status::Playing => None,
            Status::Over(_) => Some("No tile can move."),
        };
        Dashboard {
            counters: vec![
                ("Score", format::count(tray.score)),
                ("Tile", tray.largest().to_string()),
                ("Moves", format::count(tray.slides)),
            ],
            note: note.map(String::from),
            hints: keys::arrow_hints("slide", !tray.status().is_over()),
            asking: false,
        }
    }
}
