//! EVF's events. Up to version 3 each has its time and place; from 4 on, the change in them.

use std::mem;

use super::{
    super::player::MouseEvent,
    click_log::{ClickLog, Pixel},
    reader::{ByteReader, unknown_event},
};

/// Some events do not say which button, or which way, so it takes this to read them.
#[derive(Default)]
struct Buttons {
    left: bool,
    right: bool,
    middle: bool,
}

impl Buttons {
    /// What a mouse event does. As in Metasweeper, a button cannot go the way that it already is.
    fn acts(&mut self, code: u8) -> [Option<MouseEvent>; 2] {
        let act = match code {
            2 => self.set_left(true),
            3 => self.set_left(false),
            4 => self.set_right(true),
            5 => self.set_right(false),
            6 => self.set_middle(true),
            7 => self.set_middle(false),
            8 => Some(MouseEvent::Flag),
            // Both are down now. The left goes first, so that the right places no flag.
            9 => return [self.set_left(true), self.set_right(true)],
            10 => self.set_left(!self.left),
            11 => self.set_right(!self.right),
            12 => self.set_middle(!self.middle),
            _ => Some(MouseEvent::Move),
        };
        [act, None]
    }

    fn set_left(&mut self, is_down: bool) -> Option<MouseEvent> {
        let act = if is_down { MouseEvent::LeftPress } else { MouseEvent::LeftRelease };
        (mem::replace(&mut self.left, is_down) != is_down).then_some(act)
    }

    fn set_right(&mut self, is_down: bool) -> Option<MouseEvent> {
        let act = if is_down { MouseEvent::RightPress } else { MouseEvent::RightRelease };
        (mem::replace(&mut self.right, is_down) != is_down).then_some(act)
    }

    /// Its release chords with or without a press.
    fn set_middle(&mut self, is_down: bool) -> Option<MouseEvent> {
        self.middle = is_down;
        Some(if is_down { MouseEvent::MiddlePress } else { MouseEvent::MiddleRelease })
    }
}

pub fn read_absolute(reader: &mut ByteReader, click_log: &mut ClickLog) -> Result<(), String> {
    let mut buttons = Buttons::default();
    loop {
        let offset = reader.offset();
        match reader.u8()? {
            // With a checksum to follow, or without.
            0 | 255 => return Ok(()),
            code @ 1..=12 => {
                let millis = reader.u24()?;
                let pixel = Pixel::new(reader.i16()?, reader.i16()?);
                for act in buttons.acts(code).into_iter().flatten() {
                    click_log.add(millis, act, pixel)?;
                }
            }
            code => return Err(unknown_event(code, offset)),
        }
    }
}

pub fn read_relative(reader: &mut ByteReader, click_log: &mut ClickLog) -> Result<(), String> {
    const PAUSE: u8 = 255;
    let mut buttons = Buttons::default();
    let mut millis: u32 = 0;
    let mut pixel = Pixel::default();
    loop {
        let offset = reader.offset();
        let code = reader.u8()?;
        let wait = match code {
            0 => return Ok(()),
            PAUSE => reader.u16()?,
            _ => reader.u8()?.into(),
        };
        millis = millis.saturating_add(wait.into());
        match code {
            1..=12 => {
                pixel = pixel.moved(reader.i16()?, reader.i16()?);
                for act in buttons.acts(code).into_iter().flatten() {
                    click_log.add(millis, act, pixel)?;
                }
            }
            // The game's state, which follows from the mouse.
            81..=99 | PAUSE => {}
            // So does what a cell shows.
            100..=121 => reader.skip(2)?,
            // One of the program's own figures: its index, and a number or a string.
            200 => reader.skip(2 + 8)?,
            201 => {
                reader.skip(2)?;
                reader.skip_strings(1)?;
            }
            _ => return Err(unknown_event(code, offset)),
        }
    }
}
