//! The field in characters, for a terminal without pixels.

use ratatui::{
    layout::{Rect, Size},
    style::Style,
};

use crate::{
    games::snake::rules::{Garden, HEIGHT, Square, WIDTH},
    term::{Direction, Theme},
    ui::{Canvas, centred, inset, kit},
};

/// With its walls, in squares of two columns.
const ASCII_SIZE: Size = Size::new(2 * (WIDTH as u16 + 2), HEIGHT as u16 + 2);

/// What is on a square.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Across,
    Upright,
    Bend,
    Tail,
    Head(Direction),
    Crash,
    Apple,
}

impl Part {
    /// For a square of two columns, and for one of one.
    fn signs(self) -> [&'static str; 2] {
        match self {
            Self::Across => ["==", "="],
            Self::Upright => ["||", "|"],
            Self::Bend => ["++", "+"],
            Self::Tail => ["~~", "~"],
            Self::Head(Direction::Up) => ["/\\", "^"],
            Self::Head(Direction::Down) => ["\\/", "v"],
            Self::Head(Direction::Left) => ["<:", "<"],
            Self::Head(Direction::Right) => [":>", ">"],
            Self::Crash => ["XX", "X"],
            Self::Apple => ["()", "@"],
        }
    }

    /// Programs read the `ascii` theme's full-sized field, so its signs stay as they are.
    fn ascii_sign(self) -> &'static str {
        match self {
            Self::Head(_) => "oo",
            Self::Crash => "xx",
            Self::Apple => "()",
            Self::Across | Self::Upright | Self::Bend | Self::Tail => "[]",
        }
    }

    /// For the upper half of a character, and for the lower.
    fn half_signs(self) -> [&'static str; 2] {
        match self {
            Self::Head(_) => ["P", "b"],
            Self::Crash => ["X", "x"],
            Self::Apple => ["*", "o"],
            _ => ["'", "."],
        }
    }

    fn style(self, theme: &Theme) -> Style {
        match self {
            Self::Head(_) => theme.selected,
            Self::Crash | Self::Apple => theme.danger,
            _ if theme.plain => theme.selected,
            _ => theme.safe,
        }
    }
}

/// The most important last.
fn parts(garden: &Garden) -> Vec<(Square, Part)> {
    let body = &garden.body;
    let trunk = (1..body.len()).map(|segment| {
        let ahead = body[segment - 1];
        let part = match body.get(segment + 1) {
            None => Part::Tail,
            Some(behind) if behind.y == ahead.y => Part::Across,
            Some(behind) if behind.x == ahead.x => Part::Upright,
            Some(_) => Part::Bend,
        };
        (body[segment], part)
    });
    let head = if garden.has_crashed() { Part::Crash } else { Part::Head(garden.heading) };
    trunk.chain(garden.food.map(|apple| (apple, Part::Apple))).chain([(body[0], head)]).collect()
}

/// Gives the place of the field inside its walls.
pub fn draw(canvas: &mut Canvas, area: Rect, garden: &Garden) -> Rect {
    let theme = canvas.theme;
    if theme.plain && area.width >= ASCII_SIZE.width && area.height >= ASCII_SIZE.height {
        return draw_ascii(canvas, centred(area, ASCII_SIZE), garden);
    }
    let room = inset(area, 1, 1);
    let columns = room.width / u16::from(WIDTH);
    let rows = room.height / u16::from(HEIGHT);
    let height = if theme.plain { 1 } else { rows.min(columns / 2).max(1) };
    let square = Size::new(columns.min(2 * height), height);
    let size = match rows {
        0 => Size::new(WIDTH.into(), (HEIGHT / 2).into()),
        _ => Size::new(square.width * u16::from(WIDTH), square.height * u16::from(HEIGHT)),
    };
    let board = centred(room, size);
    canvas.fill(board, Style::new().bg(theme.floor));
    kit::frame(canvas, board, area, theme.frame);
    if rows == 0 {
        draw_halved(canvas, board, garden);
        return board;
    }
    for (at, part) in parts(garden) {
        let x = board.x + u16::from(at.x) * square.width;
        let y = board.y + u16::from(at.y) * square.height;
        let tile = canvas.tile(part.signs()[usize::from(square.width == 1)], part.style(theme));
        canvas.stamp(Rect::new(x, y, square.width, square.height), &tile);
    }
    board
}

fn draw_ascii(canvas: &mut Canvas, walled: Rect, garden: &Garden) -> Rect {
    let theme = canvas.theme;
    for line in walled.rows() {
        canvas.text(line, &"#".repeat(line.width.into()), Style::new());
    }
    let board = inset(walled, 2, 1);
    canvas.fill(board, Style::new());
    for (at, part) in parts(garden) {
        let place = Rect::new(board.x + 2 * u16::from(at.x), board.y + u16::from(at.y), 2, 1);
        canvas.text(place, part.ascii_sign(), part.style(theme));
    }
    board
}

/// Two rows of the field to a row of characters, each sign high or low in it.
fn draw_halved(canvas: &mut Canvas, board: Rect, garden: &Garden) {
    let theme = canvas.theme;
    for (at, part) in parts(garden) {
        let sign = part.half_signs()[usize::from(at.y % 2)];
        let shares = garden.body.contains(&Square { y: at.y ^ 1, ..at });
        let (sign, colour) = match part {
            Part::Head(_) => (sign, theme.accent),
            Part::Crash | Part::Apple => (sign, theme.bad),
            _ if shares => (":", theme.good),
            _ => (sign, theme.good),
        };
        let place = Rect::new(board.x + u16::from(at.x), board.y + u16::from(at.y / 2), 1, 1);
        canvas.text(place, sign, Style::new().fg(colour).bold());
    }
}
