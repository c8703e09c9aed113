//! RMV 1 and 2, as Viennasweeper saves them.

use super::{
    super::{file::File, player::MouseEvent},
    click_log::{ClickLog, Ending, Pixel},
    mine_list,
    mode::GameMode,
    reader::{ByteReader, unknown_event},
};
use crate::{
    cabinet::Outcome,
    games::minesweeper::rules::{Grid, Layout},
};

const SIGNATURE: &[u8] = b"*rmv";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Version {
    One,
    Two,
}

/// The lengths of the sections that do not tell their own.
struct Header {
    version: Version,
    /// Words on the result and on the program.
    texts_length: usize,
    has_flags: bool,
    properties_length: usize,
}

pub fn recognises(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

pub fn read(bytes: &[u8]) -> Result<File, String> {
    let mut reader = ByteReader::new(bytes);
    let header = read_header(&mut reader)?;
    reader.skip(header.texts_length)?;
    let player_fields = reader.u16()?;
    reader.skip_fields(player_fields.into())?;
    let layout = read_board(&mut reader)?;

    reader.begin("flags");
    let flag_count = if header.has_flags { reader.u16()? } else { 0 };
    let flags = reader.pairs(flag_count)?;
    let mut click_log = read_properties(&mut reader, &header, layout)?;
    for &[x, y] in flags {
        click_log.add_flag(x, y)?;
    }
    read_events(&mut reader, header.version, &mut click_log)?;
    click_log.play()
}

fn read_header(reader: &mut ByteReader) -> Result<Header, String> {
    reader.skip(SIGNATURE.len())?;
    let version = match reader.u16()? {
        1 => Version::One,
        2 => Version::Two,
        other => return Err(format!("it has version {other}, and only 1 and 2 are read")),
    };
    if version == Version::Two {
        let [_program, _program_version] = reader.array()?;
    }
    // Some releases get this wrong.
    let _file_length = reader.u32()?;
    let result_length = if version == Version::One { reader.u16()? } else { 0 };
    let program_length = reader.u16()?;
    let _player_length = reader.u16()?;
    let _board_length = reader.u16()?;
    let has_flags = reader.u16()? > 0;
    let properties_length = reader.u16()?.into();
    if version == Version::Two {
        let _extensions_length = reader.u16()?;
    }
    let _events_length = reader.u32()?;
    let _checksum_length = reader.u16()?;
    let texts_length = usize::from(result_length) + usize::from(program_length);
    Ok(Header { version, texts_length, has_flags, properties_length })
}

fn read_board(reader: &mut ByteReader) -> Result<Layout, String> {
    reader.begin("mines");
    let _dealt_at = reader.u32()?;
    let [width, height] = reader.array()?;
    let count = reader.u16()?;
    let places = reader.pairs(count)?.iter().map(|place| place.map(i32::from));
    mine_list::lay(Grid { width, height }, places)
}

fn read_properties(
    reader: &mut ByteReader,
    header: &Header,
    layout: Layout,
) -> Result<ClickLog, String> {
    reader.begin("properties");
    let properties = reader.take(header.properties_length)?;
    let (marks, mode, square_size) = match (header.version, properties) {
        (Version::One, &[marks, _, mode, ..]) => (marks, mode, 16),
        (Version::Two, &[marks, _, mode, _, _, _, square_size, ..]) => (marks, mode, square_size),
        _ => return Err("it has too few properties: is the file damaged?".into()),
    };
    if header.version == Version::Two {
        // Each is a name and a value, and only its own program gives it a meaning.
        let extensions = reader.u16()?;
        reader.skip_fields(2 * usize::from(extensions))?;
    }
    let mut click_log = ClickLog::new(layout, square_size, GameMode(mode.into()))?;
    click_log.question_marks = marks != 0;
    Ok(click_log)
}

/// The press that opens the first cell is not among them, and its release is enough.
fn read_events(
    reader: &mut ByteReader,
    version: Version,
    click_log: &mut ClickLog,
) -> Result<(), String> {
    const LOST: u8 = 15;
    const GIVEN_UP: u8 = 17;
    reader.begin("events");
    loop {
        let offset = reader.offset();
        let code = reader.u8()?;
        if let Some(act) = mouse_act(code) {
            let millis = reader.u24()?;
            let _buttons = reader.u8()?;
            click_log.add(millis, act, read_pixel(reader, version)?)?;
            continue;
        }
        match (code, version) {
            // The time of day.
            (0, Version::One) => reader.skip(4)?,
            // What a cell shows, which follows from the mouse.
            (9..=14 | 18..=27, _) => reader.skip(2)?,
            // A short move. The next click has its whole time and place.
            (28, Version::Two) => reader.skip(2)?,
            (LOST..=GIVEN_UP, _) => {
                let outcome = match code {
                    LOST => Some(Outcome::Lost),
                    GIVEN_UP => None,
                    _ => Some(Outcome::Won),
                };
                click_log.ending =
                    Ending { millis: reader.u24()?, is_decided: outcome.is_some(), outcome };
                return Ok(());
            }
            _ => return Err(unknown_event(code, offset)),
        }
    }
}

fn mouse_act(code: u8) -> Option<MouseEvent> {
    Some(match code {
        1 => MouseEvent::Move,
        2 => MouseEvent::LeftPress,
        3 => MouseEvent::LeftRelease,
        4 => MouseEvent::RightPress,
        5 => MouseEvent::RightRelease,
        6 => MouseEvent::MiddlePress,
        7 => MouseEvent::MiddleRelease,
        _ => return None,
    })
}

fn read_pixel(reader: &mut ByteReader, version: Version) -> Result<Pixel, String> {
    let pixel = Pixel::new(reader.i16()?, reader.i16()?);
    Ok(match version {
        // It counts from the window's corner.
        Version::One => pixel.moved(-12, -56),
        Version::Two => pixel,
    })
}
