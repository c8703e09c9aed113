//! A nonogram on screen.

mod grid;
mod layout;
mod margins;
mod painting;
pub mod picker;

use ratatui::{
    layout::{Rect, Size},
    style::Style,
};

use self::layout::Layout;
use super::{
    board::{Board, Ink, Line, Square},
    gallery,
    line::runs,
    rules::Sheet,
    stroke::Stroke,
};
use crate::{
    cabinet::{
        Annotation, Dashboard, Intent, Meaning, Scene,
        puzzle::{GridCursor, Puzzle, PuzzleView},
    },
    term::{
        Button, Direction,
        Key::{Backspace, Char, Enter},
        Mouse, MouseAct,
    },
    ui::{Action, Canvas, Input, below, format, keys, kit, row, settings::Settings, top},
};

pub const FILL: Action = Action::new("nonogram.fill", "Fill", &[Char(' '), Enter, Char('z')]);
pub const CROSS: Action = Action::new("nonogram.cross", "Cross", &[Char('x'), Char('c')]);
pub const CLEAR: Action = Action::new("nonogram.clear", "Clear", &[Backspace]);
pub const LINE: Action = Action::new("nonogram.line", "Start a line", &[Char('v')]);
pub const TAP: Action = Action::new("nonogram.tap", "What a tap does", &[Char('t')]);

/// So narrow a window keeps its bar of keys for what a finger cannot do on the board.
const PHONE_WIDTH: u16 = 50;

/// A stroke that has begun, and ends at the cursor.
#[derive(Clone, Copy)]
struct Begun {
    from: Square,
    /// `None` for one begun by a key, whose ink is chosen at its end.
    ink: Option<Ink>,
}

#[derive(Clone, Default)]
pub struct SheetView {
    cursor: Square,
    /// False for somebody who only looks on.
    has_had_input: bool,
    begun: Option<Begun>,
    /// For a touch screen, which has no second button.
    tap_crosses: bool,
    /// Of the latest picture.
    layout: Layout,
    /// Of the area that it had.
    width: u16,
}

/// An ink on a cell that has it clears the cell.
fn toggled(board: &Board, square: Square, ink: Ink) -> Ink {
    if board.ink(square) == ink { Ink::Blank } else { ink }
}

/// The square in line with `from` that is nearest to `to`.
fn in_line(from: Square, to: Square) -> Square {
    if from.column.abs_diff(to.column) >= from.row.abs_diff(to.row) {
        Square { row: from.row, ..to }
    } else {
        Square { column: from.column, ..to }
    }
}

/// Of the filled cells in this line that hang together with the one at `along`.
fn run_length(board: &Board, line: Line, along: u8) -> usize {
    runs(board.strip(line).filled)
        .find(|run| run.contains(&along.into()))
        .map_or(0, |run| run.len())
}

impl SheetView {
    /// As it would be drawn now.
    fn stroke(&self, ink: Ink) -> Stroke {
        let from = self.begun.map_or(self.cursor, |begun| begun.from);
        Stroke { from, to: in_line(from, self.cursor), ink }
    }

    fn finish_stroke(&mut self, ink: Ink) -> Intent<Stroke> {
        let stroke = self.stroke(ink);
        self.begun = None;
        Intent::Move(stroke)
    }

    /// With the stroke that has begun.
    fn shown_board(&self, sheet: &Sheet) -> Board {
        let mut board = sheet.board.clone();
        if let Some(ink) = self.begun.and_then(|begun| begun.ink) {
            self.stroke(ink).draw(&mut board);
        }
        board
    }

    fn mouse(&mut self, sheet: &Sheet, Mouse { act, at }: Mouse) -> Intent<Stroke> {
        let Some(square) = self.layout.square_towards(at) else { return Intent::Ignored };
        match (act, self.begun) {
            (MouseAct::Press(button), _) if self.layout.grid.contains(at) => {
                let ink = if (button == Button::Left) == self.tap_crosses {
                    Ink::Crossed
                } else {
                    Ink::Filled
                };
                self.cursor = square;
                self.begun =
                    Some(Begun { from: square, ink: Some(toggled(&sheet.board, square, ink)) });
            }
            (MouseAct::Drag, Some(Begun { from, ink: Some(_) })) => {
                self.cursor = in_line(from, square)
            }
            (MouseAct::Release(_), Some(Begun { from, ink: Some(ink) })) => {
                // Some terminals report no drags. What is out of view is reached only by those.
                if self.layout.grid.contains(at) {
                    self.cursor = in_line(from, square);
                }
                return self.finish_stroke(ink);
            }
            _ => return Intent::Ignored,
        }
        Intent::Handled
    }

    /// By half of what is in view.
    fn scroll(&mut self, direction: Direction) {
        let (across, down) = direction.offset();
        let half = |cells: u16| i32::from(cells.div_ceil(2));
        self.layout.scroll(
            across * half(self.layout.in_view.width),
            down * half(self.layout.in_view.height),
        );
        self.cursor = self.layout.nearest_in_view(self.cursor);
    }

    fn steer(&mut self, board: &Board, input: &Input, settings: &Settings) -> bool {
        let mut cursor =
            GridCursor { column: self.cursor.column.into(), row: self.cursor.row.into() };
        let has_moved =
            cursor.steer(input, settings, Size::new(board.width() as u16, board.height() as u16));
        self.cursor = Square { row: cursor.row as u8, column: cursor.column as u8 };
        has_moved
    }

    fn stroke_in_words(&self, sheet: &Sheet) -> Option<String> {
        let ink = self.begun?.ink;
        let stroke = self.stroke(ink.unwrap_or(Ink::Filled));
        let length = format::plural(stroke.squares().count(), "cell");
        let Square { row, column } = stroke.to;
        let mut board = sheet.board.clone();
        stroke.draw(&mut board);
        let run = match stroke.from.row == row {
            true => run_length(&board, Line::Row(row.into()), column),
            false => run_length(&board, Line::Column(column.into()), row),
        };
        Some(match ink {
            Some(Ink::Filled) => format!("{length}, in a run of {run}."),
            Some(_) => format!("{length}."),
            None => format!("{length}. Move to the other end, then fill or cross."),
        })
    }

    fn draw_solved(sheet: &Sheet, canvas: &mut Canvas, area: Rect) {
        let room = below(area, kit::headroom(area));
        let picture = gallery::picture_of(sheet);
        let place =
            painting::draw(canvas, top(room, room.height.saturating_sub(1)), &sheet.board, picture);
        if let Some(picture) = picture {
            let caption = row(room, place.bottom() - room.y);
            canvas.centre(caption, picture.name, Style::new().fg(canvas.theme.accent).bold());
        }
        canvas.mark_board(Rect { height: place.height + 1, ..place }.intersection(area));
    }
}

impl PuzzleView<Sheet> for SheetView {
    const LEAST_SIZE: Size = Size::new(32, 13);
    const SIZE: Size = Size::new(56, 19);

    fn input(&mut self, sheet: &Sheet, input: &Input, settings: &Settings) -> Intent<Stroke> {
        self.has_had_input = true;
        let from = self.stroke(Ink::Blank).from;
        // A line is cleared only by the key for that, so that it can go on from a finished cell.
        let ink_for =
            |ink: Ink| if from == self.cursor { toggled(&sheet.board, from, ink) } else { ink };
        match settings.action(input, &[FILL, CROSS, CLEAR, LINE, TAP, keys::BACK]) {
            Some(FILL) => return self.finish_stroke(ink_for(Ink::Filled)),
            Some(CROSS) => return self.finish_stroke(ink_for(Ink::Crossed)),
            Some(CLEAR) => return self.finish_stroke(Ink::Blank),
            Some(LINE | keys::BACK) if self.begun.is_some() => self.begun = None,
            Some(LINE) => self.begun = Some(Begun { from, ink: None }),
            Some(TAP) => self.tap_crosses = !self.tap_crosses,
            _ if self.steer(&sheet.board, input, settings) => {}
            _ => match *input {
                Input::Mouse(mouse) => return self.mouse(sheet, mouse),
                Input::Nudge(_, direction) => self.scroll(direction),
                _ => return Intent::Ignored,
            },
        }
        Intent::Handled
    }

    /// A racer's own stroke comes back late, when their cursor has moved on, so a player's cursor
    /// follows only one that is out of sight.
    fn follow(&mut self, _sheet: &Sheet, stroke: Option<&Stroke>) {
        let Some(stroke) = stroke else { return };
        if !self.has_had_input || self.layout.nearest_in_view(stroke.to) != stroke.to {
            self.cursor = stroke.to;
        }
    }

    fn cursor(&self) -> Option<u16> {
        Some(self.cursor.place())
    }

    fn point(&mut self, sheet: &Sheet, cursor: u16) {
        let square = Square::at_place(cursor);
        if sheet.board.has(square) {
            self.cursor = square;
        }
    }

    fn draw(
        &mut self,
        sheet: &Sheet,
        canvas: &mut Canvas,
        area: Rect,
        _scene: &Scene,
        marks: Option<&Annotation>,
    ) {
        if sheet.outcome().is_some() {
            return Self::draw_solved(sheet, canvas, area);
        }
        self.width = area.width;
        self.layout = Layout::new(canvas, area, &sheet.clues, self.layout.first);
        self.layout.show(self.cursor);
        let line_begun = self.begun.filter(|begun| begun.ink.is_none()).map(|_| {
            Annotation::default()
                .marking(Meaning::Doubtful, self.stroke(Ink::Blank).squares().map(Square::place))
        });
        grid::draw(
            canvas,
            &self.layout,
            &self.shown_board(sheet),
            self.cursor,
            line_begun.as_ref().or(marks),
        );
        margins::draw_clues(canvas, &self.layout, sheet, self.cursor);
        if self.layout.scrolls() {
            margins::draw_scroll_buttons(canvas, &self.layout);
        }
        canvas.mark_board(self.layout.whole);
    }

    fn dashboard(&self, sheet: &Sheet, _scene: &Scene) -> Dashboard {
        if sheet.outcome().is_some() {
            return Dashboard {
                counters: vec![("Corrections", sheet.corrections.to_string())],
                ..Dashboard::default()
            };
        }
        let Square { row, column } = self.cursor;
        let across = run_length(&sheet.board, Line::Row(row.into()), column);
        let down = run_length(&sheet.board, Line::Column(column.into()), row);
        let welcome = (sheet.strokes == 0)
            .then(|| "Each number is a run of filled cells in its row or column.".into());
        let tap = if self.tap_crosses { "tap: cross" } else { "tap: fill" };
        let mut hints = vec![(TAP, tap)];
        if self.width > PHONE_WIDTH {
            hints.splice(..0, [(FILL, "fill"), (CROSS, "cross"), (LINE, "line")]);
        }
        Dashboard {
            counters: vec![
                ("At", format!("r{}c{}", row + 1, column + 1)),
                ("Runs", format!("{across}×{down}")),
                ("Lines left", sheet.lines_left().to_string()),
            ],
            note: self.stroke_in_words(sheet).or(welcome),
            hints,
            ..Dashboard::default()
        }
    }
}
