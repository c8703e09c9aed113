//! AVF, as Minesweeper Arbiter and FreeSweeper save it.
//!
//! A version, four spare bytes, the level and the mines; a summary in square brackets; events of
//! eight bytes; then a checksum and some text. Filler of no fixed length stands around the summary.

use super::{
    super::{file::File, player::MouseEvent},
    click_log::{ClickLog, Ending, Pixel},
    mine_list,
    mode::GameMode,
    reader::{ByteReader, unknown_event},
};
use crate::games::minesweeper::rules::{Grid, Shape};

const SQUARE_SIZE: u8 = 16;
/// Arbiter has its version here: 52 for 0.52.
const FREESWEEPER: u8 = 0;
/// These stand two bytes before the summary.
const MARKS_ON: u8 = 17;
const MARKS_OFF: u8 = 127;
const EVENT_LENGTH: usize = 8;

struct Event {
    code: u8,
    /// Counted from 1, as the game shows them. 0 ends the list.
    seconds: u16,
    hundredths: u8,
    pixel: Pixel,
}

impl Event {
    /// The bytes of its numbers are interleaved.
    fn new(bytes: [u8; EVENT_LENGTH]) -> Self {
        let [code, x_high, seconds_low, x_low, hundredths, y_high, seconds_high, y_low] = bytes;
        let x = i16::from_be_bytes([x_high, x_low]);
        let y = i16::from_be_bytes([y_high, y_low]);
        let seconds = u16::from_be_bytes([seconds_high, seconds_low]);
        Self { code, seconds, hundredths, pixel: Pixel::new(x, y) }
    }

    fn act(&self) -> Option<MouseEvent> {
        Some(match self.code {
            1 => MouseEvent::Move,
            3 => MouseEvent::LeftPress,
            11 => MouseEvent::ShiftPress,
            5 | 21 => MouseEvent::LeftRelease,
            9 => MouseEvent::RightPress,
            17 | 145 => MouseEvent::RightRelease,
            33 => MouseEvent::MiddlePress,
            65 | 193 => MouseEvent::MiddleRelease,
            _ => return None,
        })
    }

    fn millis(&self) -> u32 {
        1000 * u32::from(self.seconds.saturating_sub(1)) + 10 * u32::from(self.hundredths)
    }
}

/// Either sign is enough, so that a damaged file is still known.
pub fn recognises(bytes: &[u8]) -> bool {
    /// Room for the mines of all but the largest boards.
    const NEAR_START: usize = 2048;
    bytes.windows(5).take(NEAR_START).any(is_at_summary) || has_sound_header(bytes)
}

/// The filler can have a bracket too.
fn is_at_summary(bytes: &[u8]) -> bool {
    matches!(bytes, [MARKS_ON | MARKS_OFF, _, b'[', b'0'..=b'9', b'|', ..])
}

fn has_sound_header(bytes: &[u8]) -> bool {
    let mut reader = ByteReader::new(bytes);
    let Ok((FREESWEEPER | 35..=60, Shape { grid, mines })) = read_header(&mut reader) else {
        return false;
    };
    let mut places = reader.rest().as_chunks().0.iter().take(mines.into());
    places.all(|&[row, column]| grid.at(i32::from(column) - 1, i32::from(row) - 1).is_some())
}

pub fn read(bytes: &[u8]) -> Result<File, String> {
    let mut reader = ByteReader::new(bytes);
    let (version, shape) = read_header(&mut reader)?;
    reader.begin("mines");
    let places = reader.pairs(shape.mines)?.iter();
    let places = places.map(|&[row, column]| [i32::from(column) - 1, i32::from(row) - 1]);
    let layout = mine_list::lay(shape.grid, places)?;
    let mut click_log = ClickLog::new(layout, SQUARE_SIZE, GameMode::default())?;
    click_log.question_marks = read_summary(&mut reader)?;
    read_events(&mut reader, version, &mut click_log)?;
    click_log.play()
}

/// The version and the board.
fn read_header(reader: &mut ByteReader) -> Result<(u8, Shape), String> {
    let [version, _, _, _, _, level] = reader.array()?;
    let side = |less_one: u8| less_one.checked_add(1).ok_or("its board is over 255 cells a side");
    let (width, height, mines) = match level {
        3 => (8, 8, 10),
        4 => (16, 16, 40),
        5 => (30, 16, 99),
        6 => (side(reader.u8()?)?, side(reader.u8()?)?, reader.u16()?),
        _ => return Err(format!("it has the unknown level {level}: is the file damaged?")),
    };
    Ok((version, Shape { grid: Grid { width, height }, mines }))
}

/// Whether question marks are on. The summary's figures all follow from the game.
fn read_summary(reader: &mut ByteReader) -> Result<bool, String> {
    reader.begin("summary");
    while !is_at_summary(reader.rest()) {
        reader.skip(1)?;
    }
    let [marks, _, _] = reader.array()?;
    while reader.u8()? != b']' {}
    Ok(marks == MARKS_ON)
}

fn read_events(
    reader: &mut ByteReader,
    version: u8,
    click_log: &mut ClickLog,
) -> Result<(), String> {
    reader.begin("events");
    while !is_first_event(reader.rest()) {
        reader.skip(1)?;
    }
    let thousandths = if version == FREESWEEPER { after_checksum_mark(reader.rest()) } else { &[] };
    let mut thousandths = thousandths.iter().map(|byte| u32::from(byte & 0x0f));
    let mut first_open = None;
    loop {
        let offset = reader.offset();
        let event = Event::new(reader.array()?);
        if event.seconds == 0 {
            return Ok(());
        }
        let act = event.act().ok_or_else(|| unknown_event(event.code, offset))?;
        let millis = event.millis() + thousandths.next().unwrap_or(0);
        click_log.add(millis, act, event.pixel)?;
        // No outcome is stated, but a game that was won or lost stops at the click that did it.
        first_open = first_open.or((act == MouseEvent::LeftRelease).then_some(millis));
        let millis = millis.saturating_sub(first_open.unwrap_or(millis));
        click_log.ending = Ending { millis, is_decided: act != MouseEvent::Move, outcome: None };
    }
}

/// Filler can pass for one event in the first second, but hardly for one with another behind it.
fn is_first_event(bytes: &[u8]) -> bool {
    let &[first, second, ..] = bytes.as_chunks().0 else { return false };
    let first = Event::new(first);
    let second = Event::new(second);
    let is_sound = |event: &Event| event.act().is_some() && event.hundredths < 100;
    first.seconds == 1 && is_sound(&first) && is_sound(&second)
}

/// FreeSweeper keeps a byte there for the thousandths of each event.
fn after_checksum_mark(bytes: &[u8]) -> &[u8] {
    const MARK: &[u8] = b"cs=";
    let start = bytes.windows(MARK.len()).position(|window| window == MARK);
    start.map_or(&[], |start| &bytes[start + MARK.len()..])
}
