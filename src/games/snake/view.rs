//! Snake on screen.

use std::time::Duration;

use rand::Rng;
use ratatui::{
    layout::{Position, Rect, Size},
    style::Style,
};

use super::rules::{Garden, HEIGHT, Square, Turn, WIDTH};
use crate::{
    cabinet::{Dashboard, Game, Intent, Move, Outcome, Refusal, Scene, Status, Summary},
    sound::Cue,
    term::{Direction, MouseAct},
    ui::{Canvas, Input, centred, format, keys, settings::Settings},
};

/// With the walls, in squares.
const WALLED: Size = Size::new(WIDTH as u16 + 2, HEIGHT as u16 + 2);

#[derive(Clone, Default)]
pub struct SnakeGame {
    garden: Garden,
    /// Where the head was drawn, for steering by mouse.
    head: Position,
}

impl SnakeGame {
    /// The turn that leads towards a click.
    fn towards(&self, click: Position) -> Direction {
        match self.garden.course() {
            Direction::Left | Direction::Right if click.y < self.head.y => Direction::Up,
            Direction::Left | Direction::Right => Direction::Down,
            _ if click.x < self.head.x => Direction::Left,
            _ => Direction::Right,
        }
    }
}

impl Game for SnakeGame {
    fn apply(&mut self, what: &Move) -> Result<Option<Cue>, Refusal> {
        let score = self.garden.score();
        self.garden.take(what.read()?)?;
        Ok((self.garden.score() > score).then_some(Cue::Score))
    }

    fn chance(&self, rng: &mut dyn Rng) -> Option<Move> {
        self.garden.chance(rng).map(|turn| Move::of(&turn))
    }

    fn beat(&self) -> Option<(Duration, Move)> {
        (self.status() == Status::Playing).then(|| (self.garden.pace(), Move::of(&Turn::Step)))
    }

    fn copy(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }

    fn status(&self) -> Status {
        self.garden.status
    }

    fn summary(&self, time: Duration) -> Summary {
        let score = Some(self.garden.score());
        Summary { score, ..Summary::new(self.status(), time, self.garden.steers) }
    }

    fn input(&mut self, input: &Input, settings: &Settings) -> Intent {
        let starts = self.status() == Status::Ready && settings.asks(input, keys::SELECT);
        let direction = match input {
            Input::Mouse(mouse) => {
                matches!(mouse.act, MouseAct::Press(_)).then(|| self.towards(mouse.at))
            }
            _ => settings.direction(input).or(starts.then(|| self.garden.course())),
        };
        match direction {
            Some(way) if self.garden.can_steer(way) => Intent::Move(Move::of(&Turn::Steer(way))),
            _ => Intent::Ignored,
        }
    }

    fn size(&self) -> Size {
        Size::new(2 * WALLED.width, WALLED.height)
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, _scene: &Scene) {
        let theme = canvas.theme;
        let least = self.size();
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
            match is_wall {
                true => paint(place(x, y), either("##", ""), Style::new().bg(theme.tiles[0])),
                false => paint(place(x, y), "", Style::new().bg(theme.floor)),
            }
        }
        if let Some(food) = self.garden.food {
            paint(inner(food), "()", theme.danger);
        }
        let skin = theme.safe.not_underlined();
        self.garden.body.iter().for_each(|&square| paint(inner(square), either("[]", ""), skin));
        let head = inner(self.garden.body[0]);
        match self.status() {
            Status::Over(Outcome::Lost) => paint(head, "xx", theme.danger),
            _ => paint(head, "oo", theme.selected),
        }
        self.head = head.as_position();
    }

    fn dashboard(&self, scene: &Scene) -> Dashboard {
        let is_ready = self.status() == Status::Ready;
        Dashboard {
            counters: vec![
                ("Score", self.garden.score().to_string()),
                ("Length", self.garden.body.len().to_string()),
                ("Speed", format!("{:.1}", 1.0 / self.garden.pace().as_secs_f64())),
                ("Time", format::clock(scene.clock)),
            ],
            note: is_ready.then(|| "Press an arrow key, or click, to start.".into()),
            hints: match self.status().is_over() {
                true => Vec::new(),
                false => {
                    vec![(keys::LEFT, ""), (keys::UP, ""), (keys::DOWN, ""), (keys::RIGHT, "steer")]
                }
            },
            ..Dashboard::default()
        }
    }
}
