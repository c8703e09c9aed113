//! The field in pixels.
//!
//! The skin's markings belong to the squares and not to the segments, so that a step changes only
//! the two ends of the snake and the few places where its colour changes.

use ratatui::{layout::Rect, style::Style};

use super::scale::{Scale, walled};
use crate::{
    cabinet::Status,
    games::snake::rules::{Garden, HEIGHT, Square, WIDTH},
    term::{Bevel, Direction, Theme},
    ui::{Canvas, Patch, Pixels, Sprite, inset, kit},
};

/// The bands of colour, from the head to the tail.
type Skin = [Bevel; 4];

const GLOWING_SKIN: Skin = [
    Bevel::new(194, 156, 71),
    Bevel::new(157, 114, 29),
    Bevel::new(121, 42, 29),
    Bevel::new(79, 37, 23),
];
/// For a light floor.
const DEEP_SKIN: Skin = [
    Bevel::new(113, 70, 22),
    Bevel::new(78, 35, 22),
    Bevel::new(79, 36, 23),
    Bevel::new(73, 30, 23),
];
/// In segments.
const SHORTEST_BAND: usize = 5;
/// The tongue is out when the apple is this near.
const SCENT: u8 = 3;
/// The field's top left, in the pixels of the area that has the walls too.
const ORIGIN: (i32, i32) = (1, 2);

/// Gives the place of the field inside its walls.
pub fn draw(canvas: &mut Canvas, area: Rect, garden: &Garden) -> Rect {
    let scale = Scale::fitting(area);
    let place = kit::under_headroom(area, walled(scale.square));
    let theme = canvas.theme;
    let mut painter = FieldPainter { pixels: Pixels::new(canvas, place), scale, theme, garden };
    painter.paint_floor();
    painter.paint_body();
    if garden.has_crashed() {
        painter.paint_crash();
    }
    painter.paint_head();
    if let Some(apple) = garden.food {
        painter.stamp(scale.sprites.apple, painter.core(apple), Direction::Right, 0);
    }
    let board = inset(place, 1, 1);
    if scale.square == 2 {
        write_eyes(canvas, board, garden);
    }
    board
}

/// For a square of one row, where a pixel would be too large for an eye.
fn write_eyes(canvas: &mut Canvas, board: Rect, garden: &Garden) {
    let head = garden.body[0];
    let (eyes, indent) = match garden.heading {
        Direction::Left => (":", 1),
        Direction::Right => (":", 0),
        Direction::Up | Direction::Down => ("••", 0),
    };
    let place =
        Rect::new(board.x + 2 * u16::from(head.x) + indent, board.y + u16::from(head.y), 2, 1);
    canvas.text(place, eyes, Style::new().fg(canvas.theme.on_fill).bold());
}

struct FieldPainter<'p, 'c, 'a> {
    pixels: Pixels<'c, 'a>,
    scale: Scale,
    theme: &'static Theme,
    garden: &'p Garden,
}

impl FieldPainter<'_, '_, '_> {
    /// The part of a square that the body covers.
    fn core(&self, square: Square) -> Patch {
        let side = i32::from(self.scale.square);
        let x = ORIGIN.0 + side * i32::from(square.x);
        let y = ORIGIN.1 + side * i32::from(square.y);
        Patch::new(x, y, self.scale.girth, self.scale.girth)
    }

    /// The body from a segment to the one before it.
    fn link(&self, segment: usize) -> Patch {
        let one = self.core(self.garden.body[segment]);
        let other = self.core(self.garden.body[segment - 1]);
        Patch {
            x: one.x.min(other.x),
            y: one.y.min(other.y),
            width: one.width + (one.x - other.x).abs(),
            height: one.height + (one.y - other.y).abs(),
        }
    }

    fn skin(&self, segment: usize) -> Bevel {
        if self.theme.name == "high-contrast" {
            return Bevel::of(self.theme.good);
        }
        let bands = if self.theme.is_light() { DEEP_SKIN } else { GLOWING_SKIN };
        bands[segment / self.garden.body.len().div_ceil(bands.len()).max(SHORTEST_BAND)]
    }

    fn paint_floor(&mut self) {
        let side = i32::from(self.scale.square);
        let floor =
            Patch::new(ORIGIN.0, ORIGIN.1, side * i32::from(WIDTH), side * i32::from(HEIGHT));
        self.pixels.fill(floor.inset(-1), self.theme.frame);
        self.pixels.fill(floor, self.theme.floor);
        // Checks of one pixel would be a blur.
        let check = side.max(2);
        for row in 0..floor.height / check {
            for column in (row % 2..floor.width / check).step_by(2) {
                let patch =
                    Patch::new(floor.x + column * check, floor.y + row * check, check, check);
                self.pixels.fill(patch, self.theme.floor_shade);
            }
        }
    }

    /// The shade goes first, so that the face runs unbroken from link to link.
    fn paint_body(&mut self) {
        let body = &self.garden.body;
        let tail = body.len() - 1;
        for segment in (1..tail).rev() {
            self.pixels.fill(self.link(segment), self.skin(segment).shade);
        }
        let way = body[tail].way_to(body[tail - 1]).unwrap_or(Direction::Right);
        self.stamp(self.scale.sprites.tail, self.core(body[tail]), way, tail);
        let shade = if self.scale.girth > 1 { self.scale.zoom } else { 0 };
        for segment in (1..tail).rev() {
            let link = self.link(segment);
            let face = Patch { width: link.width - shade, height: link.height - shade, ..link };
            self.pixels.fill(face, self.skin(segment).face);
        }
        for (segment, &square) in body.iter().enumerate().take(tail).skip(2) {
            self.paint_marking(square, self.skin(segment));
        }
    }

    fn paint_marking(&mut self, square: Square, skin: Bevel) {
        let Scale { girth, zoom, .. } = self.scale;
        if girth > 2 && (square.x + square.y).is_multiple_of(2) {
            let core = self.core(square);
            self.pixels.fill(Patch::new(core.x + zoom, core.y + zoom, zoom, zoom), skin.shade);
        }
    }

    fn paint_head(&mut self) {
        let core = self.core(self.garden.body[0]);
        if self.scale.girth == 1 {
            return self.pixels.fill(core, self.theme.text);
        }
        self.stamp(self.scale.sprites.head, core, self.garden.heading, 0);
    }

    fn shows_tongue(&self) -> bool {
        let Garden { body, food, status, .. } = self.garden;
        *status == Status::Ready || food.is_some_and(|apple| apple.distance(body[0]) <= SCENT)
    }

    /// On the square or the wall that the head ran into.
    fn paint_crash(&mut self) {
        let core = self.core(self.garden.body[0]);
        let (across, down) = self.garden.heading.offset();
        // Near enough for a wall to leave room for it.
        let reach = self.scale.girth / 2 + 1;
        let hit = Patch { x: core.x + across * reach, y: core.y + down * reach, ..core };
        self.stamp(self.scale.sprites.crash, hit, Direction::Right, 0);
    }

    /// In the skin of a segment.
    fn stamp(&mut self, sprite: Sprite, core: Patch, way: Direction, segment: usize) {
        let skin = self.skin(segment);
        for (x, y, paint) in sprite.pixels() {
            let colour = match paint.letter {
                b'h' => skin.face,
                b'g' => skin.shade,
                b'P' if !self.shows_tongue() => continue,
                _ => self.theme.paint(paint),
            };
            self.pixels.fill(self.turned(sprite, (x, y), core, way), colour);
        }
    }

    /// Where a pixel of a sprite goes. Its lower side stays below or at the right, out of the light.
    fn turned(&self, sprite: Sprite, (x, y): (i32, i32), core: Patch, way: Direction) -> Patch {
        let Scale { girth, zoom, .. } = self.scale;
        let along = x * zoom + (girth - i32::from(sprite.size.width) * zoom) / 2;
        let across = y * zoom + (girth - i32::from(sprite.size.height) * zoom) / 2;
        let back = girth - zoom - along;
        let (x, y) = match way {
            Direction::Right => (along, across),
            Direction::Left => (back, across),
            Direction::Down => (across, along),
            Direction::Up => (across, back),
        };
        Patch::new(core.x + x, core.y + y, zoom, zoom)
    }
}
