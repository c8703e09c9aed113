//! A puzzle's level under test, played by keys, taps and lines as a screen would pass them on.

use std::time::Duration;

use ratatui::layout::{Position, Size};
use serde_json::Value;

use crate::{
    cabinet::{
        Actor, Entry, Game, Intent, Level, Move, Opening, Reading, Refusal, Scene, Seat, Viewer,
    },
    term::{Button, Key, Mouse, MouseAct, Picture, Theme},
    ui::{Canvas, Drawn, Input, settings::Settings},
};

/// What a window of 40x20 leaves.
pub const PHONE: Size = Size::new(40, 14);

pub struct TestPlayer {
    pub game: Box<dyn Game>,
    pub settings: Settings,
    pub size: Size,
    pub theme: &'static Theme,
    /// Why the latest input was refused.
    pub refusal: Option<String>,
}

impl TestPlayer {
    pub fn new(level: &Level, opening: &Opening) -> Self {
        let mut player = Self {
            game: (level.start)(),
            settings: Settings::default(),
            size: PHONE,
            theme: Theme::ASCII,
            refusal: None,
        };
        player.apply(Actor::Chance, opening.moves[0].clone()).unwrap();
        player
    }

    pub fn apply(&mut self, by: Actor, what: Move) -> Result<(), Refusal> {
        self.game.apply(&Entry { at: Duration::ZERO, by, what }).map(drop)
    }

    fn scene(&self) -> Scene {
        let revealed = self.game.status().is_over().then_some(Duration::MAX);
        Scene { since_move: Duration::MAX, revealed, ..Scene::default() }
    }

    fn draw(&mut self) -> (Picture, Drawn) {
        let scene = self.scene();
        let mut picture = Picture::new(self.size);
        let mut canvas = Canvas::new(&mut picture, self.theme, &self.settings);
        let area = canvas.area();
        self.game.draw(&mut canvas, area, &scene);
        let drawn = canvas.drawn;
        (picture, drawn)
    }

    pub fn screen(&mut self) -> String {
        self.draw().0.text()
    }

    pub fn note(&self) -> String {
        self.game.dashboard(&self.scene()).note.unwrap_or_default()
    }

    pub fn input(&mut self, input: Input) {
        self.draw();
        let done = match self.game.input(Seat::First, &input, &self.settings) {
            Intent::Move(what) | Intent::Assist(what) => self.apply(Actor::PLAYER, what),
            Intent::Refused(why) => Err(why),
            Intent::Set(choice, value) => {
                self.settings.set(choice, value);
                Ok(())
            }
            _ => Ok(()),
        };
        self.refusal = done.err().map(|why| why.to_string());
        if let Some(what) = self.game.work().and_then(|work| work().unwrap()) {
            self.apply(Actor::Chance, what).unwrap();
        }
    }

    pub fn keys(&mut self, keys: &str) {
        for key in keys.chars() {
            self.input(Input::Key(if key == '\n' { Key::Enter } else { Key::Char(key) }));
        }
    }

    pub fn mouse(&mut self, act: MouseAct, at: Position) {
        let button =
            self.draw().1.button_at(at).cloned().filter(|_| act == MouseAct::Press(Button::Left));
        self.input(button.unwrap_or(Input::Mouse(Mouse { act, at })));
    }

    pub fn tap(&mut self, at: Position) {
        self.mouse(MouseAct::Press(Button::Left), at);
        self.mouse(MouseAct::Release(Button::Left), at);
    }

    /// The lowest place where the screen shows this.
    pub fn find(&mut self, text: &str) -> Position {
        let screen = self.screen();
        let place = |(y, line): (usize, &str)| {
            Some(Position::new(line[..line.find(text)?].chars().count() as u16, y as u16))
        };
        screen
            .lines()
            .enumerate()
            .filter_map(place)
            .last()
            .unwrap_or_else(|| panic!("no {text} in\n{screen}"))
    }

    pub fn tap_on(&mut self, text: &str) {
        let at = self.find(text);
        self.tap(at);
    }

    /// What text play says to a line.
    pub fn say(&mut self, line: &str) -> Result<String, String> {
        let before = self.game.copy();
        let reading = self.game.notation().unwrap().read(Viewer::default(), line);
        let done = match reading.map_err(|why| why.to_string())? {
            Reading::Answer(answer) => return Ok(answer),
            Reading::SlowAnswer(work) => return Ok(work()),
            Reading::Move(what) => self.apply(Actor::PLAYER, what),
            Reading::Work(work) => self.apply(Actor::Chance, work().unwrap().unwrap()),
        };
        done.map_err(|why| why.to_string())?;
        Ok(self.game.notation().unwrap().change(&*before, Viewer::default()))
    }

    pub fn state(&self) -> Value {
        self.game.notation().unwrap().state(Viewer::default())
    }

    /// Plays each hint until the end, and gives them all.
    pub fn follow_hints(&mut self) -> Vec<String> {
        let mut hints = Vec::new();
        while !self.game.status().is_over() {
            let hint = self.say("hint").unwrap();
            self.say("ok").unwrap_or_else(|why| panic!("{hint}: {why}"));
            hints.push(hint);
            assert!(hints.len() < 1000, "{:#?}", &hints[990..]);
        }
        hints
    }
}
