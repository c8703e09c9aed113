//! EVF 0 to 4, as Metasweeper saves them.

use std::time::Duration;

use super::{
    super::file::File,
    click_log::{ClickLog, Ending},
    evf_events, mine_list,
    mode::GameMode,
    reader::ByteReader,
};
use crate::{
    cabinet::Outcome,
    games::minesweeper::rules::{Cell, Grid, Layout},
};

const NEWEST: u8 = 4;

/// Bits of the summary.
const WON: u8 = 0x80;
const CONVERTED: u8 = 0x08;
const SUMMARY_RESERVED: u8 = 0x07;
/// Bits of the settings.
const QUESTION_MARKS: u8 = 0x80;
const SETTINGS_RESERVED: u8 = 0x1f;

struct Header {
    version: u8,
    summary: u8,
    settings: u8,
    grid: Grid,
    mines: u16,
    square_size: u8,
}

impl Header {
    fn read(reader: &mut ByteReader) -> Result<Self, String> {
        let [version, summary] = reader.array()?;
        let settings = if version >= 3 { reader.u8()? } else { 0 };
        let [height, width] = reader.array()?;
        let mines = reader.u16()?;
        let square_size = reader.u8()?;
        Ok(Self { version, summary, settings, grid: Grid { width, height }, mines, square_size })
    }
}

/// By a header that makes sense. A few versions to come are known too, to be named.
pub fn recognises(bytes: &[u8]) -> bool {
    let Ok(header) = Header::read(&mut ByteReader::new(bytes)) else { return false };
    let has_reserved_bits =
        header.summary & SUMMARY_RESERVED != 0 || header.settings & SETTINGS_RESERVED != 0;
    let has_room = (1..header.grid.area()).contains(&header.mines.into());
    header.version <= NEWEST + 3 && !has_reserved_bits && has_room && header.square_size >= 5
}

pub fn read(bytes: &[u8]) -> Result<File, String> {
    let mut reader = ByteReader::new(bytes);
    let header = Header::read(&mut reader)?;
    if header.version > NEWEST {
        return Err(format!("it has version {}, and only 0 to {NEWEST} are read", header.version));
    }
    let mode = GameMode(reader.u16()?);
    let _bbbv = reader.u16()?;
    let millis = if header.version >= 4 { reader.u32()? } else { reader.u24()? };
    skip_credits(&mut reader, &header)?;
    let layout = read_board(&mut reader, &header, mode)?;

    let mut click_log = ClickLog::new(layout, header.square_size, mode)?;
    click_log.question_marks = header.settings & QUESTION_MARKS != 0;
    let outcome = (header.summary & WON != 0).then_some(Outcome::Won);
    click_log.ending = Ending { millis, is_decided: outcome.is_some(), outcome };
    reader.begin("events");
    if header.version >= 4 {
        let figure_names = reader.u16()?;
        reader.skip_strings(figure_names.into())?;
        evf_events::read_relative(&mut reader, &mut click_log)?;
    } else {
        evf_events::read_absolute(&mut reader, &mut click_log)?;
    }
    play_either_way(click_log)
}

/// Who played, when, where and with what.
fn skip_credits(reader: &mut ByteReader, header: &Header) -> Result<(), String> {
    match header.version {
        0 | 1 => reader.skip_strings(7),
        2 | 3 => reader.skip_strings(8),
        _ => {
            // A country and two times of day.
            reader.skip(2 + 8 + 8)?;
            reader.skip_strings(if header.summary & CONVERTED != 0 { 6 } else { 4 })?;
            let device_length = reader.u16()?;
            reader.skip(device_length.into())
        }
    }
}

/// A bit a cell, the highest bit first.
fn read_board(reader: &mut ByteReader, header: &Header, mode: GameMode) -> Result<Layout, String> {
    reader.begin("mines");
    let grid = header.grid;
    mine_list::check_sides(grid)?;
    let bits = reader.take(grid.area().div_ceil(8))?;
    let is_mine = |cell: &Cell| bits[cell.index() / 8] & 0x80 >> (cell.0 % 8) != 0;
    let layout = Layout::new(grid, grid.cells().filter(is_mine));
    let stated = header.mines;
    let found = layout.shape().mines;
    if found < stated || found > stated && !mode.punishes_guesses() {
        return Err(format!("the header says {stated} mines, but the board has {found}"));
    }
    Ok(layout)
}

/// The specification has the bit for question marks mean off, Metasweeper has it mean on, and early
/// versions lack it. So the other reading is taken if only that one ends the game, and on time.
fn play_either_way(mut click_log: ClickLog) -> Result<File, String> {
    /// With a wider tolerance, the wrong reading could turn a game that was given up into a loss.
    const ON_TIME: Duration = Duration::from_millis(20);
    let as_stated = click_log.play();
    if end_of_game(&as_stated).is_some() {
        return as_stated;
    }
    click_log.question_marks = !click_log.question_marks;
    let other = click_log.play();
    match end_of_game(&other) {
        Some(time) if time.abs_diff(click_log.ending.time()) <= ON_TIME => other,
        _ => as_stated,
    }
}

/// When it was won or lost, if it was.
fn end_of_game(played: &Result<File, String>) -> Option<Duration> {
    let replay = played.as_ref().ok()?.replay.as_ref()?;
    replay.round.status().is_over().then_some(replay.time)
}
