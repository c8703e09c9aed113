//! RAWVF, the replay text that Minesweeper programs share.

use std::{fmt::Write, time::Duration};

use super::{
    file::{File, FileError},
    text::{self, TextRow},
};
use crate::{
    cabinet::Status,
    games::minesweeper::rules::{Cell, Cover, Layout, Round, Setup, Turn},
    support::interrupt,
    term::printable,
};

const SQUARE_SIZE: i32 = 16;
/// The event that ends a game which was neither won nor lost on a mine.
const STOPPED: &str = "nonstandard";

#[derive(Default)]
struct Header {
    /// Each with the line that gives it.
    width: Option<(usize, i32)>,
    height: Option<(usize, i32)>,
    mines: Option<(usize, i32)>,
    square_size: Option<(usize, i32)>,
    marks: bool,
}

pub fn read(text: &str) -> Result<File, FileError> {
    let mut lines = text::lines(text).peekable();
    let (header, board_line) = read_header(&mut lines)?;
    let needed = |value: Option<(usize, i32)>, key: &str| {
        value.ok_or_else(|| FileError::Line(board_line, format!("no {key} comes before the board")))
    };
    let width = needed(header.width, "Width")?;
    let height = needed(header.height, "Height")?;
    let mines = needed(header.mines, "Mines")?;

    // An event has a space and a heading a colon. Any other line here is meant as a row.
    let rows = std::iter::from_fn(|| lines.next_if(|(_, line)| !line.contains([' ', '\t', ':'])));
    let layout = text::board(rows).map_err(|error| match error {
        FileError::Whole(cause) => FileError::Line(board_line, cause),
        error => error,
    })?;
    let shape = layout.shape();
    let claims = [
        (width, i32::from(shape.grid.width), "columns"),
        (height, shape.grid.height.into(), "rows"),
        (mines, shape.mines.into(), "mines"),
    ];
    for ((line, said), found, what) in claims {
        if said != found {
            let cause = format!("the header says {said} {what}, but the board has {found}");
            return Err(FileError::Line(line, cause));
        }
    }

    let square_size = match header.square_size {
        Some((line, 0)) => return Err(FileError::Line(line, "SquareSize cannot be 0".into())),
        size => size.map_or(SQUARE_SIZE, |(_, size)| size),
    };
    let mut player = RawPlayer::new(&layout, header.marks);
    let mut last = (board_line, "");
    for (number, line) in lines {
        last = (number, line);
        let error = |cause| FileError::Line(number, cause);
        if interrupt::should_stop() {
            return Err(error("nobody is waiting for the rest".into()));
        }
        if let Some((seconds, event, (x, y))) = read_event(line).map_err(error)? {
            let cell = shape.grid.at(x.div_euclid(square_size), y.div_euclid(square_size));
            player.event(seconds, &event, cell).map_err(error)?;
        }
    }
    if player.round.status() == Status::Playing && !last.1.ends_with(STOPPED) {
        let cause = "the replay ends before the game does: is the file cut short?";
        return Err(FileError::Line(last.0, cause.into()));
    }
    Ok(File { layout, game: player.finish() })
}

fn read_header<'a>(
    lines: &mut impl Iterator<Item = TextRow<'a>>,
) -> Result<(Header, usize), FileError> {
    let mut header = Header::default();
    let mut last_line = 1;
    for (number, line) in lines {
        last_line = number;
        let Some((key, value)) = line.split_once(':') else { continue };
        let key = key.trim();
        let value = value.trim();
        let error = |cause: &str| FileError::Line(number, format!("{key} {cause}"));
        let field = match key.to_ascii_lowercase().as_str() {
            "board" => return Ok((header, number)),
            "width" => &mut header.width,
            "height" => &mut header.height,
            "mines" => &mut header.mines,
            "squaresize" => &mut header.square_size,
            "marks" => {
                header.marks = value.eq_ignore_ascii_case("on");
                continue;
            }
            _ => continue,
        };
        let value = (value.parse::<u16>().map(i32::from))
            .map_err(|_| error(&format!("must be a whole number, not '{}'", printable(value))))?;
        if field.replace((number, value)).is_some_and(|(_, earlier)| earlier != value) {
            return Err(error("is given twice, with different values"));
        }
    }
    Err(FileError::Line(last_line, "the file ends before its 'Board:' line".into()))
}

type RawEvent = (f64, String, (i32, i32));

/// `seconds event [column row] (x y) [(buttons)]`; `None` for any other kind of line.
fn read_event(line: &str) -> Result<Option<RawEvent>, String> {
    let mut words = line.split_whitespace();
    let (Some(time), Some(event)) = (words.next(), words.next()) else { return Ok(None) };
    let event = event.to_ascii_lowercase();
    if !["lc", "lr", "rc", "rr", "mc", "mr", "mv", "sc", "mt"].contains(&event.as_str()) {
        return Ok(None);
    }
    let seconds = time.parse().ok().filter(|seconds: &f64| seconds.abs() < 1e7);
    let seconds = seconds.ok_or_else(|| format!("'{}' is not a time", printable(time)))?;
    let pixel = || {
        let (inside, _) = line.split_once('(')?.1.split_once(')')?;
        let mut numbers = inside.split_whitespace().map(str::parse);
        Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
    };
    match pixel().or((event == "mt").then_some((0, 0))) {
        Some(pixel) => Ok(Some((seconds, event, pixel))),
        None => Err(format!("the {event} event has no (x y): is the file cut short?")),
    }
}

/// Turns button events into the turns of a live game.
struct RawPlayer {
    round: Round,
    marks: bool,
    left: bool,
    right: bool,
    /// The next release chords.
    chording: bool,
    /// A chord was made, so that the left button's release does nothing.
    spent: bool,
    /// The right press hit no hidden cell, and counts as a click unless it turns into a chord.
    idle_right: Option<Cell>,
    /// When the first and the latest move were made.
    span: Option<(f64, f64)>,
}

impl RawPlayer {
    fn new(layout: &Layout, marks: bool) -> Self {
        let mut round = Round::new(Setup::custom(layout.shape(), false));
        round.field.lay(layout.clone());
        let (left, right, chording, spent) = Default::default();
        Self { round, marks, left, right, chording, spent, idle_right: None, span: None }
    }

    fn event(&mut self, seconds: f64, event: &str, cell: Option<Cell>) -> Result<(), String> {
        let Some(turn) = self.turn(event, cell) else { return Ok(()) };
        if self.round.take(&turn) == Ok(true) {
            let (first, latest) = self.span.unwrap_or((seconds, seconds));
            if seconds < latest - 0.1 && latest > 0.0 && seconds >= 0.0 {
                return Err(format!("time runs backwards, from {latest} to {seconds}"));
            }
            self.span = Some((first, seconds));
        }
        Ok(())
    }

    fn turn(&mut self, event: &str, cell: Option<Cell>) -> Option<Turn> {
        match event {
            "lc" | "sc" => {
                self.left = true;
                self.spent = false;
                self.chording = self.right || event == "sc";
            }
            "rc" => {
                self.right = true;
                self.chording = self.left;
                let cell = cell.filter(|_| !self.left)?;
                if self.round.field.cover(cell) != Cover::Open {
                    return Some(self.round.next_mark(cell, self.marks));
                }
                self.idle_right = Some(cell);
            }
            "lr" | "rr" => {
                *(if event == "lr" { &mut self.left } else { &mut self.right }) = false;
                if std::mem::take(&mut self.chording) {
                    self.spent = self.left;
                    self.idle_right = None;
                    return cell.map(Turn::Chord);
                }
                if event == "rr" {
                    return self.idle_right.take().map(Turn::Flag);
                }
                if std::mem::take(&mut self.spent) {
                    return None;
                }
                // A release beside the board is a wasted click, as other programs count it.
                self.round.clicks.left +=
                    u32::from(cell.is_none() && self.round.status() == Status::Playing);
                return cell.map(Turn::Open);
            }
            "mr" => return cell.map(Turn::Chord),
            "mt" => self.marks = !self.marks,
            _ => {}
        }
        None
    }

    /// A file without a move is just a board.
    fn finish(self) -> Option<(Round, Duration)> {
        let (first, last) = self.span?;
        // Programs give the flags that come before the first open negative times.
        let millis = ((last - first.max(0.0)) * 1000.0).round();
        Some((self.round, Duration::from_millis(millis as u64)))
    }
}

/// A game's turns as the mouse events that make them. `None` if no mines were ever laid.
pub fn write(setup: Setup, turns: &[(Duration, Turn)]) -> Option<String> {
    let grid = setup.shape.grid;
    let layout = turns.iter().find_map(|(_, turn)| match turn {
        Turn::Deal { mines, .. } | Turn::Give { mines, .. } => Layout::from_bits(grid, mines),
        _ => None,
    })?;
    let level = match setup.preset.id {
        "beginner" | "intermediate" | "expert" => setup.preset.title,
        _ => "Custom",
    };
    let mut file = format!(
        "RawVF_Version: Rev5\nProgram: ssh-arcade\nVersion: {}\nLevel: {level}\nWidth: {}\n\
         Height: {}\nMines: {}\nMarks: Off\nSquareSize: {SQUARE_SIZE}\nTime: {:.3}\n\
         Board:\n{}\nEvents:\n",
        env!("CARGO_PKG_VERSION"),
        grid.width,
        grid.height,
        setup.shape.mines,
        turns.last()?.0.as_secs_f64(),
        layout.rows('0').join("\n"),
    );
    let mut marks = false;
    let mut round = Round::new(setup);
    for (at, turn) in turns {
        if interrupt::should_stop() {
            return None;
        }
        let Some(cell) = turn.cell().filter(|&cell| grid.contains(cell)) else { continue };
        let was_flag = round.field.cover(cell) == Cover::Flag;
        round.take(turn).ok()?;
        let events = match turn {
            Turn::Deal { .. } | Turn::Open(_) => ["lc", "lr"],
            Turn::Chord(_) => ["mc", "mr"],
            Turn::Give { .. } => continue,
            _ => ["rc", "rr"],
        };
        let seconds = at.as_secs_f64();
        if events[0] == "rc" && was_flag && marks != matches!(turn, Turn::Question(_)) {
            marks = !marks;
            writeln!(file, "{seconds:.3} mt").ok()?;
        }
        let (x, y) = grid.xy(cell);
        let [left, top] = [x, y].map(|n| n * SQUARE_SIZE + SQUARE_SIZE / 2);
        for event in events {
            writeln!(file, "{seconds:.3} {event} {} {} ({left} {top})", x + 1, y + 1).ok()?;
        }
    }
    let has_ended = round.field.is_clear() || !round.field.blown().is_empty();
    if !has_ended {
        writeln!(file, "{:.3} {STOPPED}", turns.last()?.0.as_secs_f64()).ok()?;
    }
    Some(file)
}
