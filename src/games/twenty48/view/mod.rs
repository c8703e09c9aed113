//! 2048 on screen.

mod motion;
mod plain;
mod raised;
#[cfg(test)]
mod tests;

use ratatui::layout::{Position, Rect, Size};

use super::rules::{GOAL, Tray, Turn};
use crate::{
    cabinet::{Dashboard, Intent, Rules, Scene, Seat, Status, View},
    term::{Button, Direction, Mouse, MouseAct},
    ui::{Canvas, Input, below, format, keys, kit, settings::Settings},
};

const LEAST_SIZE: Size = Size::new(35, 10);

#[derive(Clone, Default)]
pub struct TrayView {
    drag_from: Option<Position>,
    /// Of the last picture.
    board: Rect,
}

/// The way in which a point mostly lies from another; `None` if it is not `least` columns away.
fn bearing(from: Position, to: Position, least: i32) -> Option<Direction> {
    // A row is as tall as two columns are wide.
    let across = i32::from(to.x) - i32::from(from.x);
    let down = 2 * (i32::from(to.y) - i32::from(from.y));
    let reach = |way: &Direction| way.offset().0 * across + way.offset().1 * down;
    Direction::ALL.into_iter().max_by_key(reach).filter(|way| reach(way) >= least)
}

impl TrayView {
    /// A swipe slides its own way, and a tap towards its side of the tray.
    fn gesture(&mut self, mouse: Mouse) -> Option<Direction> {
        if let MouseAct::Press(_) = mouse.act {
            self.drag_from = Some(mouse.at);
        }
        let from = self.drag_from.take_if(|_| matches!(mouse.act, MouseAct::Release(_)))?;
        let is_tap = mouse.act == MouseAct::Release(Button::Left) && !self.board.is_empty();
        let Rect { x, y, width, height } = self.board;
        let middle = Position::new(x + width / 2, y + height / 2);
        bearing(from, mouse.at, 2).or(bearing(middle, mouse.at, 3).filter(|_| is_tap))
    }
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
            Input::Mouse(mouse) => self.gesture(*mouse),
            _ => settings.direction(input),
        };
        direction.map_or(Intent::Ignored, |way| Intent::Move(Turn::Slide(way)))
    }

    fn size(&self, _tray: &Tray) -> Size {
        LEAST_SIZE
    }

    fn draw(&mut self, tray: &Tray, canvas: &mut Canvas, area: Rect, scene: &Scene) {
        if area.width < LEAST_SIZE.width || area.height < LEAST_SIZE.height {
            return;
        }
        let tiles = motion::tiles(tray, canvas, scene.since_move);
        self.board = if canvas.has_pixels {
            // An ended game makes way for its banner.
            let headroom = if tray.status().is_over() { kit::headroom(area) } else { 0 };
            let area = below(area, headroom.min(area.height - LEAST_SIZE.height));
            raised::draw(canvas, area, &tiles)
        } else {
            plain::draw(canvas, area, &tiles)
        };
        canvas.mark_board(self.board);
    }

    fn dashboard(&self, tray: &Tray, _scene: &Scene) -> Dashboard {
        let note = match tray.status() {
            Status::Ready => Some("Slide with the arrow keys, or swipe, or tap towards a side."),
            Status::Playing if tray.largest() >= GOAL => {
                Some("You made 2048! Play on for a higher score.")
            }
            Status::Playing => None,
            Status::Over(_) if tray.has_finished() => None,
            Status::Over(_) => Some("No tile can move."),
        };
        Dashboard {
            score: Some(("Score", format::count(tray.score))),
            counters: vec![
                ("Tile", tray.largest().to_string()),
                ("Moves", format::count(tray.slides)),
            ],
            note: note.map(String::from),
            hints: keys::arrow_hints("slide", !tray.status().is_over()),
            ..Dashboard::default()
        }
    }
}
