//! Turns the screens into the next frame's bytes.

use std::cell::Cell;

use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect, Size},
};

use crate::{
    screens::{Context, Stack},
    sound::Cue,
    term::{Caps, Display},
};

thread_local! {
    /// One for each thread instead of one for each visitor, and never held across an await.
    static BUFFER: Cell<Buffer> = Cell::default();
}

pub struct Painter {
    pub display: Display,
    pub window: Size,
    /// The most important sound since the last frame.
    pub cue: Option<Cue>,
    caps: Caps,
}

impl Painter {
    pub fn new(caps: Caps) -> Self {
        Self { display: Display::default(), window: Size::ZERO, cue: None, caps }
    }

    pub fn frame(&mut self, screens: &mut Stack, cx: &Context) -> Vec<u8> {
        let settings = cx.settings();
        let theme = self.caps.fit(cx.theme.unwrap_or(settings.theme()));
        let unicode = self.caps.unicode && !theme.plain;
        let (mut buffer, mut bytes) = (BUFFER.take(), Vec::new());
        buffer.resize(Rect::from((Position::ORIGIN, self.window)));
        screens.draw(&mut buffer, theme, unicode, cx);
        self.display.update(&buffer, unicode, &mut bytes);
        BUFFER.set(buffer);
        // After the picture, which a terminal would otherwise hold back while it plays.
        if let Some(cue) = self.cue.take() {
            settings.terminal_sound().play(cue, settings.mixer(), &mut bytes);
        }
        bytes
    }
}
