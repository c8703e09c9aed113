//! Snake on screen.

mod field;
mod plain;
mod scale;
#[cfg(test)]
mod tests;

use ratatui::layout::{Position, Rect, Size};

use self::scale::walled;
use super::rules::{Garden, HEIGHT, Turn, WIDTH};
use crate::{
    cabinet::{Dashboard, Intent, Scene, Seat, Status, View},
    term::{Direction, MouseAct},
    ui::{Canvas, Input, format, keys, settings::Settings},
};

#[derive(Clone, Default)]
pub struct SnakeView {
    /// Where the head was drawn, for steering by mouse.
    head: Position,
}

impl SnakeView {
    /// The turn that leads towards a click. The first click may also be straight ahead.
    fn towards(&self, garden: &Garden, click: Position) -> Direction {
        // A client may report a click anywhere, also far outside its window.
        let aside = click.y.abs_diff(self.head.y).saturating_mul(2);
        let is_ahead = click.x > self.head.x.saturating_add(aside);
        match garden.course() {
            Direction::Right if garden.status == Status::Ready && is_ahead => Direction::Right,
            Direction::Left | Direction::Right if click.y < self.head.y => Direction::Up,
            Direction::Left | Direction::Right => Direction::Down,
            _ if click.x < self.head.x => Direction::Left,
            _ => Direction::Right,
        }
    }
}

impl View<Garden> for SnakeView {
    fn input(
        &mut self,
        garden: &Garden,
        _seat: Seat,
        input: &Input,
        settings: &Settings,
    ) -> Intent<Turn> {
        let starts = garden.status == Status::Ready && settings.asks(input, keys::SELECT);
        let direction = match input {
            Input::Mouse(mouse) => {
                matches!(mouse.act, MouseAct::Press(_)).then(|| self.towards(garden, mouse.at))
            }
            _ => settings.direction(input).or(starts.then(|| garden.course())),
        };
        match direction {
            Some(way) if garden.can_steer(way) => Intent::Move(Turn::Steer(way)),
            _ => Intent::Ignored,
        }
    }

    fn size(&self, _garden: &Garden) -> Size {
        walled(2)
    }

    fn least_size(&self, _garden: &Garden) -> Size {
        walled(1)
    }

    fn draw(&mut self, garden: &Garden, canvas: &mut Canvas, area: Rect, _scene: &Scene) {
        if area.width < walled(1).width || area.height < walled(1).height {
            return;
        }
        let draw = if canvas.has_pixels { field::draw } else { plain::draw };
        let board = draw(canvas, area, garden);
        canvas.mark_board(board);
        let middle = |square: u8, squares: u8, length: u16| {
            (2 * u16::from(square) + 1) * length / (2 * u16::from(squares))
        };
        self.head = Position {
            x: board.x + middle(garden.body[0].x, WIDTH, board.width),
            y: board.y + middle(garden.body[0].y, HEIGHT, board.height),
        };
    }

    fn dashboard(&self, garden: &Garden, scene: &Scene) -> Dashboard {
        let is_ready = garden.status == Status::Ready;
        let label = if garden.goal.is_some() { "Apples" } else { "Score" };
        Dashboard {
            score: Some((label, garden.score().to_string())),
            counters: vec![
                ("Length", garden.body.len().to_string()),
                ("Time", format::clock(scene.clock)),
                ("Speed", format!("{:.1}", 1.0 / garden.pace().as_secs_f64())),
            ],
            note: is_ready
                .then(|| "Press an arrow key to start, or tap where it should go.".into()),
            hints: keys::arrow_hints("steer", !garden.status.is_over()),
            ..Dashboard::default()
        }
    }
}
