//! The open screens, one on top of the other, and the bars around the top one.

use std::time::{Duration, Instant};

use ratatui::layout::{
    Constraint::{Fill, Length},
    Layout, Rect, Size,
};

use super::{
    bars::{CHOOSE_NAME, draw_link, draw_naming_offer, draw_note, draw_title},
    friends::Introduction,
    lobby::Lobby,
    news::{Departure, News},
    screen::{Context, Screen},
    share::ShareScreen,
    showing::Showing,
    stage::size_needed,
};
use crate::{
    games::catalogue,
    referee::{GameId, Stake},
    term::{Button, Event, Key, MouseAct, PackedPicture, Picture, Stroke, Theme},
    ui::{Action, Canvas, Drawn, Input, KeyPhase, draw_key_bar, inset, keys},
    world::Viewpoint,
};

const SMALLEST: Size = Size::new(24, 10);
const PASTE_DROPPED: &str = "That was pasted text, so it was not played.";

pub struct Stack {
    lobby: Lobby,
    above: Vec<Box<dyn Screen>>,
    pub drawn: Drawn,
    /// Since the latest picture only the top screen's own state can have changed.
    pub may_retouch: bool,
    /// The latest picture had a prompt or a text field.
    takes_text: bool,
    /// The latest picture had pixel art.
    has_pixels: bool,
    /// Of the game in the latest picture.
    link: Option<String>,
}

impl Stack {
    pub const USUAL_ESCAPE_PATIENCE: Duration = Duration::from_millis(100);

    pub fn new() -> Self {
        Self {
            lobby: Lobby::default(),
            above: Vec::new(),
            drawn: Drawn::default(),
            may_retouch: false,
            takes_text: false,
            has_pixels: false,
            link: None,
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

    pub fn is_timed(&self, cx: &Context) -> bool {
        self.above.iter().any(|screen| screen.is_timed(cx))
    }

    pub fn viewpoint(&self, cx: &Context) -> Option<Viewpoint> {
        self.above.iter().find_map(|screen| screen.viewpoint(cx))
    }

    pub fn match_on_show(&self) -> Option<GameId> {
        self.above.iter().find_map(|screen| screen.match_on_show())
    }

    /// Whether the visitor is among others under a name that they did not choose, with time to.
    pub fn offers_naming(&self, cx: &Context) -> bool {
        let is_in_company = matches!(self.top().showing(), Some(Showing::Shared(..)));
        !cx.visitor.player.is_named && !self.takes_text && is_in_company && !self.is_timed(cx)
    }

    pub fn depth(&self) -> usize {
        self.above.len()
    }

    pub fn open(&mut self, screen: Box<dyn Screen>) {
        // The buttons of the frame before belong to another screen.
        self.drawn = Drawn::default();
        self.may_retouch = false;
        self.link = None;
        self.above.push(screen);
    }

    pub fn close(&mut self, departure: Departure, cx: &mut Context) {
        self.drawn = Drawn::default();
        self.may_retouch = false;
        self.link = None;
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
        self.lobby.news(news, cx);
        for screen in &mut self.above {
            screen.news(news, cx);
        }
        self.may_retouch &= self.top().can_retouch_after(news);
        if self.top().gives_way_to_play() && self.is_timed(cx) {
            self.close(Departure::ToLobby, cx);
        }
    }

    pub fn save_at(&self) -> Option<Instant> {
        self.above.iter().find_map(|screen| screen.save_at())
    }

    pub fn wake_at(&self) -> Option<Instant> {
        if self.above.is_empty() {
            return self.lobby.wake_at();
        }
        self.above.iter().filter_map(|screen| screen.wake_at()).min()
    }

    /// How long an ESC waits for the rest of an arrow: the longer, the more Esc would cost.
    pub fn escape_patience(&self) -> Duration {
        match self.top().stake_of_escape().filter(|_| !self.takes_text) {
            Some(Stake::Running) => Duration::from_millis(1200),
            Some(Stake::Waiting) => Duration::from_millis(400),
            Some(Stake::Over) | None => Self::USUAL_ESCAPE_PATIENCE,
        }
    }

    /// Whether the top screen has an unfinished game, and no prompt.
    pub fn is_in_game(&self) -> bool {
        !self.takes_text
            && self.top().showing().is_some_and(|showing| showing.stake() != Stake::Over)
    }

    /// Whether a player presses this key over and over on the top screen.
    pub fn is_playing_key(&self, key: Key, cx: &Context) -> bool {
        let input = Input::Key(key);
        let cabinet = self.top().cabinet().and_then(|label| catalogue::cabinet(label.command));
        let own = cabinet.map_or(&[][..], |cabinet| cabinet.actions());
        let is_in_play = |action: Action| action.phase() == KeyPhase::Always;
        let is_digit = matches!(key, Key::Char('0'..='9'));
        is_digit
            || [&keys::MOVES[..], &[keys::SELECT], own]
                .iter()
                .any(|among| cx.action(&input, among).is_some_and(is_in_play))
    }

    pub fn event(&mut self, event: Event, cx: &mut Context) {
        cx.active_at = cx.now;
        let input = match event {
            Event::Key(key) => Input::Key(key),
            Event::Stroke(stroke) => match (stroke, self.top_mut().stroke(stroke, cx)) {
                (Stroke::Down(key), false) => Input::Key(key),
                (Stroke::Down(_), true) => return self.clear_notice(cx),
                _ => return,
            },
            Event::Paste(text) if self.takes_text => Input::Paste(text),
            Event::Paste(_) => return cx.tell(PASTE_DROPPED),
            Event::Background(_) | Event::KnowsStrokes => return,
            Event::Mouse(mouse) => match self.drawn.button_at(mouse.at) {
                Some(button) if mouse.act == MouseAct::Press(Button::Left) => button.clone(),
                _ => Input::Mouse(mouse),
            },
        };
        if !matches!(input, Input::Mouse(mouse) if !matches!(mouse.act, MouseAct::Press(_))) {
            self.clear_notice(cx);
        }
        cx.use_keys_of(self.top().cabinet());
        if self.offers_naming(cx) && cx.settings().asks(&input, CHOOSE_NAME) {
            let introduction = Introduction::new(None, cx);
            return cx.open(introduction);
        }
        // A replay's keys may have been given this one, and the next game may have begun.
        if cx.settings().asks(&input, keys::LINK)
            && cx.action(&input, &keys::IN_REPLAY).is_none()
            && !self.is_timed(cx)
            && let Some(link) = self.link.clone()
        {
            return ShareScreen::open_link(link, cx);
        }
        self.top_mut().input(&input, cx);
    }

    fn clear_notice(&mut self, cx: &mut Context) {
        self.may_retouch &= cx.notice.take().is_none();
    }

    /// Makes the same picture as `draw` would, in the rows that it returns; in the others that is
    /// the same as `shown`. `None` if the change is too wide for that.
    pub fn retouch(
        &mut self,
        shown: &PackedPicture,
        picture: &mut Picture,
        theme: &'static Theme,
        cx: &Context,
    ) -> Option<Vec<u16>> {
        if !self.may_retouch || cx.notice.is_some() || shown.area() != picture.area() {
            return None;
        }
        let mut canvas = Canvas::over(Some(shown), picture, theme, cx.settings());
        canvas.has_pixels = self.has_pixels;
        canvas.has_animations &= !cx.is_worker_busy;
        self.top_mut().retouch(&mut canvas, cx)?;
        self.drawn.retouch_in = canvas.drawn.retouch_in;
        Some(canvas.retouched)
    }

    pub fn draw(
        &mut self,
        picture: &mut Picture,
        theme: &'static Theme,
        unicode: bool,
        cx: &Context,
    ) {
        let mut canvas = Canvas::new(picture, theme, cx.settings());
        canvas.has_pixels &= unicode;
        canvas.has_animations &= !cx.is_worker_busy;
        self.has_pixels = canvas.has_pixels;
        let area = canvas.area();
        let is_too_small = area.width < SMALLEST.width || area.height < SMALLEST.height;
        // A narrow window gets two rows for the note and two for the keys, whether or not they are
        // used, so that the board never moves.
        let bar = Length(if area.width < 76 && area.height >= 18 { 2 } else { 1 });
        let [title, body, note, keys] =
            Layout::vertical([Length(1), Fill(1), bar, bar]).areas(area);
        let body = if is_too_small { Rect::ZERO } else { body };
        let mut chrome = self.top_mut().draw(&mut canvas, body, cx);
        self.takes_text = chrome.prompt.is_some() || chrome.has_text_field;
        let linked = chrome.stored_game.filter(|_| !self.takes_text);
        self.link = linked.and_then(|game| cx.venue.link_to(game));
        if self.link.is_some() {
            // Early, since the last keys go where there is no room.
            chrome.hints.insert(chrome.hints.len().min(1), (keys::LINK, "link"));
        }
        if is_too_small {
            canvas = Canvas::new(picture, theme, cx.settings());
            canvas.paragraph(area, size_needed(SMALLEST, area.as_size()));
        } else {
            draw_title(&mut canvas, title, &chrome, cx);
            if self.offers_naming(cx) {
                draw_naming_offer(&mut canvas, title, cx);
            }
            draw_note(&mut canvas, inset(note, 1, 0), &chrome, cx);
            draw_key_bar(&mut canvas, keys, &chrome.hints, chrome.has_text_field);
            if let Some(link) = &self.link {
                draw_link(&mut canvas, body.union(note), link);
            }
        }
        self.drawn = canvas.drawn.shrunk();
        self.may_retouch = !is_too_small;
    }
}
