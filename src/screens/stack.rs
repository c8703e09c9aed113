//! The open screens, one on top of the other, and the bars around the top one.

use std::time::Instant;

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect, Size,
    },
    style::Style,
};

use super::{
    chrome::Chrome,
    lobby::Lobby,
    news::{Departure, News},
    screen::{Context, Screen},
    showing::Showing,
};
use crate::{
    term::{Button, Event, MouseAct, Picture, Theme},
    ui::{Canvas, Drawn, Input, inset},
};

const SMALLEST: Size = Size::new(24, 10);
const DELAYED: &str = "Saving is delayed until the store is back. You can play on.";

pub struct Stack {
    lobby: Lobby,
    above: Vec<Box<dyn Screen>>,
    pub drawn: Drawn,
    /// Since the latest picture only the top screen's own state can have changed.
    pub may_retouch: bool,
}

impl Stack {
    pub fn new() -> Self {
        Self {
            lobby: Lobby::default(),
            above: Vec::new(),
            drawn: Drawn::default(),
            may_retouch: false,
        }
    }

    pub fn top(&self) -> &dyn Screen {
        self.above.last().map_or(&self.lobby, |screen| &**screen)
    }

    fn top_mut(&mut self) -> &mut dyn Screen {
        self.above.last_mut().map_or(&mut self.lobby, |screen| &mut **screen)
    }

    pub fn showing(&self) -> Option<Showing<'_>> {
        self.above.iter().find_map(|screen| screen.showing())
    }

    pub fn depth(&self) -> usize {
        self.above.len()
    }

    pub fn open(&mut self, screen: Box<dyn Screen>) {
        // The buttons of the frame before belong to another screen.
        self.drawn = Drawn::default();
        self.may_retouch = false;
        self.above.push(screen);
    }

    pub fn close(&mut self, departure: Departure, cx: &mut Context) {
        self.drawn = Drawn::default();
        self.may_retouch = false;
        if let Some(mut screen) = self.above.pop() {
            screen.news(&News::Closing(departure), cx);
        }
    }

    pub fn close_all(&mut self, departure: Departure, cx: &mut Context) {
        while !self.above.is_empty() {
            self.close(departure, cx);
        }
    }

    /// Covered screens hear too: a game under its help still has to save.
    pub fn news(&mut self, news: &News, cx: &mut Context) {
        self.may_retouch &= matches!(news, News::SaveDue | News::Live(_));
        self.lobby.news(news, cx);
        for screen in &mut self.above {
            screen.news(news, cx);
        }
    }

    pub fn save_at(&self) -> Option<Instant> {
        self.above.iter().find_map(|screen| screen.save_at())
    }

    pub fn wake_at(&self) -> Option<Instant> {
        self.above.iter().filter_map(|screen| screen.wake_at()).min()
    }

    pub fn event(&mut self, event: Event, cx: &mut Context) {
        let input = match event {
            Event::Key(key) => Input::Key(key),
            Event::Paste(text) => Input::Paste(text),
            Event::Mouse(mouse) => match self.drawn.button_at(mouse.at) {
                Some(button) if mouse.act == MouseAct::Press(Button::Left) => button.clone(),
                _ => Input::Mouse(mouse),
            },
        };
        if !matches!(input, Input::Mouse(mouse) if !matches!(mouse.act, MouseAct::Press(_))) {
            self.may_retouch &= cx.notice.take().is_none();
        }
        cx.use_keys_of(self.top().cabinet());
        self.top_mut().input(&input, cx);
    }

    /// Makes the same picture as `draw` would, in the rows that it returns; in the others that is
    /// the same as `shown`. `None` if the change is too wide for that.
    pub fn retouch(
        &mut self,
        shown: &Picture,
        picture: &mut Picture,
        theme: &'static Theme,
        cx: &Context,
    ) -> Option<Vec<u16>> {
        if !self.may_retouch || cx.notice.is_some() || shown.area() != picture.area() {
            return None;
        }
        let mut canvas = Canvas::over(Some(shown), picture, theme, cx.settings());
        self.top_mut().retouch(&mut canvas, cx).map(|()| canvas.retouched)
    }

    pub fn draw(
        &mut self,
        picture: &mut Picture,
        theme: &'static Theme,
        unicode: bool,
        cx: &Context,
    ) {
        let mut canvas = Canvas::new(picture, theme, cx.settings());
        canvas.has_blocks = unicode;
        let area = canvas.area();
        let is_too_small = area.width < SMALLEST.width || area.height < SMALLEST.height;
        // A narrow window gets two rows for the note and two for the keys, whether or not they are
        // used, so that the board never moves.
        let bar = Length(if area.width < 76 && area.height >= 18 { 2 } else { 1 });
        let [title, body, note, keys] =
            Layout::vertical([Length(1), Fill(1), bar, bar]).areas(area);
        let body = if is_too_small { Rect::ZERO } else { body };
        let chrome = self.top_mut().draw(&mut canvas, body, cx);
        if is_too_small {
            canvas = Canvas::new(picture, theme, cx.settings());
            canvas.paragraph(area, "Please make the window larger.");
        } else {
            draw_title(&mut canvas, title, &chrome.title, cx);
            draw_note(&mut canvas, inset(note, 1, 0), &chrome, cx);
            canvas.hints(keys, &chrome.hints);
        }
        self.drawn = canvas.drawn;
        self.may_retouch = !is_too_small;
    }
}

fn draw_title(canvas: &mut Canvas, area: Rect, title: &str, cx: &Context) {
    let theme = canvas.theme;
    canvas.fill(area, Style::new().bg(theme.bar));
    let rest = canvas.text(area, &format!(" {} ", cx.venue.title), theme.selected);
    let rest = canvas.text(rest, &format!(" {title} "), theme.text);
    let name = &cx.visitor.player.name;
    let audience = match cx.watchers {
        0 if title.is_empty() => format!(" · {} online", cx.online),
        0 => String::new(),
        watchers => format!(" · {watchers} watching"),
    };
    let (text, style) = if cx.is_unsaved {
        (" NOT BEING SAVED ".into(), theme.danger)
    } else {
        (format!("{name}{audience} "), theme.dim.into())
    };
    // Where the name does not fit, the rest still has to be seen.
    let fits = usize::from(rest.width) >= text.chars().count();
    let shorter = if cx.is_unsaved { &text } else { &format!("{audience} ") };
    canvas.right(area, if fits { &text } else { shorter }, style);
}

fn draw_note(canvas: &mut Canvas, area: Rect, chrome: &Chrome, cx: &Context) {
    let theme = canvas.theme;
    let way_back = cx.way_back().filter(|_| !chrome.shows_way_back);
    let announcement =
        cx.announcement.as_ref().filter(|(_, until)| cx.now < *until && chrome.prompt.is_none());
    if let Some((_, until)) = announcement {
        canvas.stale_in(*until - cx.now);
    }
    let urgent =
        cx.notice.as_ref().or(chrome.prompt.as_ref()).or(announcement.map(|(text, _)| text));
    let (text, colour) = match (urgent, &chrome.note, way_back) {
        (Some(notice), ..) => (notice.clone(), theme.accent),
        (_, Some(note), _) => (note.clone(), theme.text),
        _ if cx.is_unsaved => (DELAYED.into(), theme.accent),
        (.., Some(line)) if line.len() + 14 > area.width.into() => (line, theme.dim),
        (.., Some(line)) => (format!("To come back: {line}"), theme.dim),
        _ => return,
    };
    if area.height == 1 {
        canvas.text(area, &text, colour);
    } else {
        canvas.paragraph(area, ratatui::text::Line::styled(text, colour));
    }
}
