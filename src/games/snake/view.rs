//! Snake on screen.

use ratatui::{
    layout::{Position, Rect, Size},
    style::Style,
};

use super::rules::{Garden, HEIGHT, Square, Turn, WIDTH};
use crate::{
    cabinet::{Dashboard, Intent, Outcome, Scene, Seat, Status, View},
    term::{Direction, MouseAct},
    ui::{Canvas, Input, centred, format, keys, settings::Settings},
};

/// With the walls, in squares.
const WALLED: Size = Size::new(WIDTH as u16 + 2, HEIGHT as u16 + 2);

#[derive(Clone, Default)]
pub struct SnakeView {
    /// Where the head was drawn, for steering by mouse.
    head: Position,
}

impl SnakeView {
    /// The turn that leads towards a click.
    fn towards(&self, garden: &Garden, click: Position) -> Direction {
        match garden.course() {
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
        Size::new(2 * WALLED.width, WALLED.height)
    }

    fn draw(&mut self, garden: &Garden, canvas: &mut Canvas, area: Rect, _scene: &Scene) {
        let theme = canvas.theme;
        let least = self.size(garden);
        let scale = (area.width / least.width).min(area.height / least.height);
        let scale = if theme.plain { 1 } else { scale.max(1) };
        let walled = centred(area, Size::new(least.width * scale, least.height * scale));
        let place = |x: u16, y: u16| {
            Rect::new(walled.x + 2 * scale * x, walled.y + scale * y, 2 * scale, scale)
                .intersection(area)
        };
        let inner = |square: Square| place(u16::from(square.x) + 1, u16::from(square.y) + 1);
        let mut paint = |place, sign, style| canvas.stamp(place, &canvas.tile(sign, style));
        let either = |plain, fancy| if theme.plain { plain } else { fancy };

        for Position { x, y } in Rect::from((Position::ORIGIN, WALLED)).positions() {
            let is_wall = x == 0 || y == 0 || x == WALLED.width - 1 || y == WALLED.height - 1;
            if is_wall {
                paint(place(x, y), either("##", ""), Style::new().bg(theme.tiles[0]));
            } else {
                paint(place(x, y), "", Style::new().bg(theme.floor));
            }
        }
        if let Some(food) = garden.food {
            paint(inner(food), "()", theme.danger);
        }
        let skin = theme.safe.not_underlined();
        for &square in &garden.body {
            paint(inner(square), either("[]", ""), skin);
        }
        let head = inner(garden.body[0]);
        match garden.status {
            Status::Over(Outcome::Lost) => paint(head, "xx", theme.danger),
            _ => paint(head, "oo", theme.selected),
        }
        self.head = head.as_position();
    }

    fn dashboard(&self, garden: &Garden, scene: &Scene) -> Dashboard {
        let is_ready = garden.status == Status::Ready;
        Dashboard {
            counters: vec![
                ("Score", garden.score().to_string()),
                ("Length", garden.body.len().to_string()),
                ("Speed", format!("{:.1}", 1.0 / garden.pace().as_secs_f64())),
                ("Time", format::clock(scene.clock)),
            ],
            note: is_ready.then(|| "Press an arrow key, or click, to start.".into()),
            hints: keys::arrow_hints("steer", !garden.status.is_over()),
            ..Dashboard::default()
        }
    }
}
