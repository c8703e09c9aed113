//! RAWVF, the replay text that Minesweeper programs share.

mod export;
mod header;

pub use export::write;

use self::header::Header;
use super::{
    board,
    file::{File, FileError},
    player::{ClockStart, MouseEvent, MousePlayer},
    signs::SignGrid,
    text,
};
use crate::{support::interrupt, term::printable};

enum RawEvent {
    Mouse {
        seconds: f64,
        act: MouseEvent,
        pixel: (i32, i32),
    },
    /// The game was won or lost.
    Decided,
    /// The game ended in some other way.
    Stopped,
    /// Such as what a cell shows, which follows from the mouse.
    Other,
}

/// A board's title may have a colon too, so it takes the keys of a replay.
pub fn recognises(text: &str) -> bool {
    let has = |key: &str| {
        let mut pairs = text::lines(text).filter_map(|(_, line)| line.split_once(':'));
        pairs.any(|(own, _)| own.trim().eq_ignore_ascii_case(key))
    };
    let ends_in_header = || text::lines(text).last().is_some_and(|(_, line)| line.contains(':'));
    has("rawvf_version") || has("events") || has("width") && (has("board") || ends_in_header())
}

pub fn read(text: &str) -> Result<File, FileError> {
    let mut lines = text::lines(text).peekable();
    let header = Header::read(&mut lines)?;
    // An event has a space and a heading a colon. Any other line here is meant as a row.
    let is_row = |line: &str| !line.contains([' ', '\t', ':']) || is_spaced_row(line);
    let rows = std::iter::from_fn(|| lines.next_if(|(_, line)| is_row(line)));
    let signs = SignGrid::from_rows(rows).map_err(|error| match error {
        FileError::Whole(cause) => FileError::Line(header.board_line, cause),
        error => error,
    })?;
    let layout = board::read(&signs)?;
    header.check(layout.shape())?;

    let size = header.square_size();
    let mut player = MousePlayer::new(&layout, header.mouse, header.lives());
    let mut last_line = header.board_line;
    let mut decided_line = None;
    let mut is_stopped = false;
    for (number, line) in lines {
        last_line = number;
        let error = |cause| FileError::Line(number, cause);
        if interrupt::should_stop() {
            return Err(error("nobody is waiting for the rest".into()));
        }
        match read_event(line).map_err(error)? {
            RawEvent::Mouse { seconds, act, pixel: (x, y) } => {
                let cell = signs.grid.at(x.div_euclid(size), y.div_euclid(size));
                player.event(seconds, act, cell).map_err(error)?;
            }
            RawEvent::Decided => decided_line = Some(number),
            RawEvent::Stopped => is_stopped = true,
            RawEvent::Other => {}
        }
    }
    if player.is_in_mid_game() && !is_stopped {
        return Err(why_unfinished(&header, decided_line, last_line));
    }
    Ok(File { layout, replay: player.finish(ClockStart::FirstMove) })
}

fn is_spaced_row(line: &str) -> bool {
    line.split_whitespace().all(|cell| cell.len() == 1)
}

fn why_unfinished(header: &Header, decided_line: Option<usize>, last_line: usize) -> FileError {
    if let Some((line, option)) = header.own_flags {
        let cause = format!("the game cannot be followed without the flags that {option} placed");
        return FileError::Line(line, cause);
    }
    if let Some(line) = decided_line {
        let cause = "the file says that the game ends here, but its clicks do not end it";
        return FileError::Line(line, cause.into());
    }
    let cause = "the replay ends before the game does: is the file cut short?";
    FileError::Line(last_line, cause.into())
}

/// A mouse event is `seconds event [column row] (x y) [(buttons)]`. Others may have no time.
fn read_event(line: &str) -> Result<RawEvent, String> {
    let line = line.to_ascii_lowercase();
    let mut words = line.split_whitespace();
    let first = words.next().unwrap_or_default();
    let second = words.next().unwrap_or_default();
    let Some(act) = act_named(second) else {
        let has_time = first.parse::<f64>().is_ok();
        return match if has_time { second } else { first } {
            "won" | "lost" | "boom" => Ok(RawEvent::Decided),
            "nonstandard" | "defeat" => Ok(RawEvent::Stopped),
            "board:" => Err("a second board begins here; give one game on one board".into()),
            "reset" => {
                Err("the mines are dealt again here, and the file does not say where".into())
            }
            _ => Ok(RawEvent::Other),
        };
    };
    let seconds = first.parse().ok().filter(|seconds: &f64| seconds.abs() < 1e7);
    let seconds = seconds.ok_or_else(|| format!("'{}' is not a time", printable(first)))?;
    match read_pixel(&line) {
        Some(pixel) => Ok(RawEvent::Mouse { seconds, act, pixel }),
        // Older exports of ours have it so.
        None if act == MouseEvent::ToggleMarks => {
            Ok(RawEvent::Mouse { seconds, act, pixel: (0, 0) })
        }
        None => Err(format!("the {second} event has no (x y): is the file cut short?")),
    }
}

fn act_named(name: &str) -> Option<MouseEvent> {
    Some(match name {
        "lc" => MouseEvent::LeftPress,
        "sc" => MouseEvent::ShiftPress,
        "lr" => MouseEvent::LeftRelease,
        "rc" => MouseEvent::RightPress,
        "rr" => MouseEvent::RightRelease,
        "mc" => MouseEvent::MiddlePress,
        "mr" => MouseEvent::MiddleRelease,
        "mv" => MouseEvent::Move,
        "mt" => MouseEvent::ToggleMarks,
        _ => return None,
    })
}

fn read_pixel(line: &str) -> Option<(i32, i32)> {
    let (inside, _) = line.split_once('(')?.1.split_once(')')?;
    let mut numbers =
        inside.split([' ', '\t', ',']).filter(|number| !number.is_empty()).map(str::parse);
    Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
}
