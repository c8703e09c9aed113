//! Sudoku on screen.

mod cells;
mod layout;
mod lines;

use ratatui::{
    layout::{Rect, Size},
    style::Style,
};

use self::{cells::CellPainter, layout::Layout};
use super::{
    grid::{Candidate, Digit, Grid},
    hints,
    notation::digits_in_words,
    places::{Cell, Cells, SIDE},
    sheet::{Sheet, Writing},
};
use crate::{
    cabinet::{
        Annotation, Dashboard, Intent, Scene,
        puzzle::{GridCursor, Puzzle, PuzzleView},
    },
    term::Key::{self, Backspace, Char},
    ui::{
        Action, Canvas, Input,
        settings::{Choice, Settings},
    },
};

pub const NOTES: Action = Action::new("sudoku.notes", "Notes or digits", &[Char('n'), Char(' ')]);
pub const ERASE: Action = Action::new("sudoku.erase", "Erase", &[Char('0'), Backspace, Char('.')]);
pub const NOTE_ALL: Action = Action::new("sudoku.note_all", "Note every candidate", &[Char('f')]);

pub const AUTOMATIC: Choice = Choice::switch(
    "sudoku.candidates",
    "Automatic candidates",
    "Each empty cell shows what could go there. A note strikes one out.",
    false,
);
pub const CONFLICTS: Choice = Choice::switch(
    "sudoku.conflicts",
    "Show conflicts",
    "Marks a digit that stands twice in a row, a column or a box.",
    true,
);
pub const SAME_DIGIT: Choice = Choice::switch(
    "sudoku.highlight",
    "Highlight a digit",
    "Lights up the digit that you last met or typed, in notes too.",
    true,
);

/// Shift with each digit, on an American keyboard.
const SHIFTED_DIGITS: &str = "!@#$%^&*(";
const BOARD: Size = Size::new(SIDE as u16, SIDE as u16);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Pen {
    #[default]
    Digits,
    Notes,
}

#[derive(Clone, Default)]
pub struct SheetView {
    cursor: GridCursor,
    pen: Pen,
    highlighted: Option<Digit>,
    /// What the latest picture had no room for in the cursor's cell.
    cut_notes: Option<String>,
}

fn shown_notes(sheet: &Sheet, settings: &Settings) -> Grid {
    if settings.is_on(AUTOMATIC) { sheet.candidates() } else { sheet.notes() }
}

impl SheetView {
    fn cell(&self) -> Cell {
        Cell::at(self.cursor.row.into(), self.cursor.column.into())
    }

    fn go_to(&mut self, sheet: &Sheet, cell: Cell) {
        self.cursor = GridCursor { column: cell.column() as u16, row: cell.row() as u16 };
        self.highlighted = sheet.digits.digit_at(cell).or(self.highlighted);
    }

    /// On a given, a digit is only highlighted.
    fn type_digit(
        &mut self,
        sheet: &Sheet,
        digit: Digit,
        pen: Pen,
        settings: &Settings,
    ) -> Intent<Writing> {
        self.highlighted = Some(digit);
        let candidate = Candidate { cell: self.cell(), digit };
        if sheet.givens.has(candidate.cell) {
            return Intent::Handled;
        }
        Intent::Move(match pen {
            Pen::Digits => Writing::Put(candidate),
            Pen::Notes if shown_notes(sheet, settings).has(candidate) => {
                Writing::Strike(vec![candidate])
            }
            Pen::Notes => Writing::Note(candidate),
        })
    }

    /// Each key says how many of its digit are missing, where it has the room.
    fn draw_keypad(&self, sheet: &Sheet, canvas: &mut Canvas, layout: &Layout) {
        let theme = canvas.theme;
        for digit in Digit::ALL {
            let place = layout.key(digit.index());
            let missing = SIDE.saturating_sub(sheet.digits.cells_of(digit).count());
            let style = match self.pen {
                _ if missing == 0 => Style::new().fg(theme.dim).bg(theme.panel),
                Pen::Digits => {
                    Style::new().fg(theme.on_tile).bg(theme.tiles[digit.index() % 2]).bold()
                }
                Pen::Notes => theme.safe,
            };
            let label = match missing {
                _ if place.width < 5 => digit.to_string(),
                0 => format!("{digit}  ✓"),
                _ => format!("{digit} ×{missing}"),
            };
            canvas.stamp(place, &canvas.tile(&label, style));
            canvas.button(place, Input::Key(Char(digit.sign())));
        }
    }
}

impl PuzzleView<Sheet> for SheetView {
    const LEAST_SIZE: Size = Size::new(35, 13);
    const SIZE: Size = Size::new(61, 19);

    fn input(&mut self, sheet: &Sheet, input: &Input, settings: &Settings) -> Intent<Writing> {
        match settings.action(input, &[NOTES, ERASE, NOTE_ALL]) {
            Some(NOTES) => {
                self.pen = if self.pen == Pen::Digits { Pen::Notes } else { Pen::Digits };
                return Intent::Handled;
            }
            Some(ERASE) => return Intent::Move(Writing::Erase(self.cell())),
            Some(NOTE_ALL) => return Intent::Move(Writing::NoteAll),
            _ => {}
        }
        if self.cursor.steer(input, settings, BOARD) {
            self.go_to(sheet, self.cell());
            return Intent::Handled;
        }
        match *input {
            Input::Pick(index) => self.point(sheet, index as u16),
            Input::Key(Key::Char(typed)) => {
                let shifted =
                    SHIFTED_DIGITS.find(typed).map(|index| (Digit::ALL[index], Pen::Notes));
                return match Digit::of(typed).map(|digit| (digit, self.pen)).or(shifted) {
                    Some((digit, pen)) => self.type_digit(sheet, digit, pen, settings),
                    None => Intent::Ignored,
                };
            }
            _ => return Intent::Ignored,
        }
        Intent::Handled
    }

    fn follow(&mut self, sheet: &Sheet, writing: Option<&Writing>) {
        if let Some(&(Writing::Put(Candidate { cell, .. }) | Writing::Erase(cell))) = writing {
            self.go_to(sheet, cell);
        }
    }

    fn cursor(&self) -> Option<u16> {
        Some(self.cell().index() as u16)
    }

    fn point(&mut self, sheet: &Sheet, cursor: u16) {
        if let Some(cell) = hints::cell_at(cursor) {
            self.go_to(sheet, cell);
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
        let settings = canvas.settings;
        let is_solved = sheet.outcome().is_some();
        let layout = if is_solved { Layout::for_result(area) } else { Layout::for_play(area) };
        let is_full = sheet.digits.filled() == Cells::ALL;
        let painter = CellPainter {
            sheet,
            notes: cells::notes_under(marks, sheet, shown_notes(sheet, settings)),
            conflicts: if settings.is_on(CONFLICTS) || is_full {
                sheet.digits.conflicts()
            } else {
                Cells::NONE
            },
            highlighted: self
                .highlighted
                .filter(|_| settings.is_on(SAME_DIGIT) && !is_solved && marks.is_none()),
            cursor: Some(self.cell()).filter(|_| !is_solved),
            marks,
            is_chequered: canvas.has_pixels && !layout.has_thin_lines(),
        };
        lines::draw(canvas, &layout);
        if marks.is_some() {
            lines::number(canvas, &layout);
        }
        for cell in Cell::all() {
            painter.draw(canvas, layout.cell(cell), cell);
            canvas.button(layout.touch_area(cell), Input::Pick(cell.index()));
        }
        if !is_solved {
            self.draw_keypad(sheet, canvas, &layout);
        }
        let is_cut =
            painter.notes.digits_at(self.cell()).count() > layout.cell(self.cell()).area() as usize;
        self.cut_notes =
            is_cut.then(|| format!("Notes: {}.", digits_in_words(&painter.notes, self.cell())));
        canvas.mark_board(layout.board);
    }

    fn dashboard(&self, sheet: &Sheet, _scene: &Scene) -> Dashboard {
        let left = (Cells::ALL - sheet.digits.filled()).count();
        let (pen, other_pen) = match self.pen {
            Pen::Digits => ("digits", "notes"),
            Pen::Notes => ("notes", "digits"),
        };
        let mut counters = vec![("Left", left.to_string()), ("Writing", pen.into())];
        let advice = if sheet.outcome().is_some() {
            counters = vec![("Corrections", sheet.corrections.to_string())];
            None
        } else if left == 0 {
            Some("The grid is full, but the digits marked ! stand twice.")
        } else {
            (sheet.digits_written == 0).then_some("Fill each row, column and box with 1 to 9.")
        };
        Dashboard {
            counters,
            note: self.cut_notes.clone().or(advice.map(String::from)),
            hints: vec![(NOTES, other_pen), (ERASE, "erase"), (NOTE_ALL, "note all")],
            ..Dashboard::default()
        }
    }
}
