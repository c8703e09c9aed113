//! The one adapter from a game's own parts to [`Game`]. It encodes moves, and checks their authors.

use std::{any::Any, time::Duration};

use rand::Rng;
use ratatui::{
    layout::{Rect, Size},
    style::Style,
};
use serde::Serialize;
use serde_json::Value;

use super::{
    actor::{Actor, Seat, Viewer},
    annotation::Annotation,
    battle::{Glimpse, Rival, RivalAct},
    bot::{Bot, Strength},
    game::{AnyNotation, AnyRules, AnyView, Game},
    log::{Entry, Move},
    notation::{Notation, Reading},
    outcome::{Status, Summary},
    refusal::Refusal,
    rules::{Conduct, Due, Rules, Work, map_work},
    view::{Counters, Dashboard, Intent, Pointer, Scene, View},
};
use crate::{
    sound::Cue,
    term::Theme,
    ui::{Canvas, Input, settings::Settings},
};

#[derive(Clone)]
pub struct Assembly<R: Rules, V> {
    rules: R,
    view: V,
    bot: Option<&'static dyn Bot<R>>,
    notation: Option<&'static dyn Notation<R>>,
}

impl<R: Rules, V: View<R>> Assembly<R, V> {
    pub fn new(rules: R, view: V) -> Self {
        Self { rules, view, bot: None, notation: None }
    }

    pub fn with_notation(self, notation: &'static dyn Notation<R>) -> Self {
        Self { notation: Some(notation), ..self }
    }

    pub fn with_bot(self, bot: &'static dyn Bot<R>) -> Self {
        Self { bot: Some(bot), ..self }
    }

    pub fn boxed(self) -> Box<dyn Game> {
        Box::new(self)
    }
}

fn encoded<M: Serialize>(step: M) -> Move {
    Move::of(&step)
}

impl<R: Rules, V: View<R>> Game for Assembly<R, V> {
    fn copy(&self) -> Box<dyn Game> {
        self.clone().boxed()
    }

    fn disguised(&self, viewer: Viewer, rng: &mut dyn Rng) -> Box<dyn Game> {
        Self { rules: self.rules.disguised(viewer, rng), ..self.clone() }.boxed()
    }

    fn notation(&self) -> Option<Box<dyn AnyNotation + '_>> {
        Some(Box::new(InWords::<R, V> { game: self, notation: self.notation? }))
    }

    fn bot_move(&self, strength: Strength, rng: &mut dyn Rng) -> Option<Move> {
        self.bot?.choose(&self.rules, strength, rng).map(encoded)
    }

    fn bot_moves_at(&self, strength: Strength) -> Option<Duration> {
        self.bot?.moves_at(&self.rules, strength)
    }
}

impl<R: Rules, V: View<R>> AnyRules for Assembly<R, V> {
    fn apply(&mut self, entry: &Entry) -> Result<Option<Cue>, Refusal> {
        let step: R::Move = entry.what.read()?;
        if self.rules.status().is_over() {
            return Err(Refusal::GAME_OVER);
        }
        match R::made_by(&step) {
            Some(maker) if maker != entry.by => {
                return Err(Refusal::new("That is not your move to make."));
            }
            None if entry.by != Actor::Seat(self.rules.turn()) => {
                return Err(Refusal::NOT_YOUR_TURN);
            }
            _ => {}
        }
        let cue = self.rules.apply(entry.by, entry.at, &step)?;
        self.view.follow(&self.rules, &step);
        Ok(cue)
    }

    fn author(&self, entry: &Entry) -> Actor {
        let maker = entry.what.read().ok().and_then(|step| R::made_by(&step));
        maker.unwrap_or(Actor::Seat(self.rules.turn()))
    }

    fn due(&self, rng: &mut dyn Rng) -> Option<Due<Move>> {
        Some(match self.rules.due(rng)? {
            Due::Chance(step) => Due::Chance(encoded(step)),
            Due::Timer(wait, step) => Due::Timer(wait, encoded(step)),
            Due::At(time, step) => Due::At(time, encoded(step)),
        })
    }

    fn turn(&self) -> Seat {
        self.rules.turn()
    }

    fn status(&self) -> Status {
        self.rules.status()
    }

    fn summary(&self, seat: Seat, time: Duration) -> Summary {
        self.rules.summary(seat, time)
    }

    fn conduct(&self) -> Conduct {
        self.rules.conduct()
    }

    fn concession(&self) -> Option<Move> {
        self.rules.concession().map(encoded)
    }

    fn takeback(&self) -> Option<Move> {
        self.rules.takeback().map(encoded)
    }

    fn can_win(&self, seat: Seat) -> bool {
        self.rules.can_win(seat)
    }

    fn resumption(&self) -> Option<Move> {
        self.rules.resumption().map(encoded)
    }

    fn rival_move(&self, act: RivalAct, rng: &mut dyn Rng) -> Option<Move> {
        self.rules.rival_move(act, rng).map(encoded)
    }

    fn glimpse(&self) -> Option<Glimpse> {
        self.rules.glimpse()
    }

    fn progress(&self) -> Option<f64> {
        self.rules.progress()
    }
}

impl<R: Rules, V: View<R>> AnyView for Assembly<R, V> {
    fn input(&mut self, seat: Seat, input: &Input, settings: &Settings) -> Intent {
        self.view.input(&self.rules, seat, input, settings).map(encoded)
    }

    fn premove(&mut self, seat: Seat) -> Intent {
        self.view.premove(&self.rules, seat).map(encoded)
    }

    fn work(&mut self) -> Option<Work> {
        Some(map_work(self.view.work(&self.rules)?, encoded))
    }

    fn cursor(&self) -> Option<u16> {
        self.view.cursor()
    }

    fn point(&mut self, cursor: Option<u16>, others: Vec<Pointer>) {
        self.view.point(&self.rules, cursor, others);
    }

    fn annotate(&mut self, annotation: &Annotation) {
        self.view.annotate(&self.rules, annotation);
    }

    fn show_rivals(&mut self, rivals: Vec<Rival>) {
        self.view.show_rivals(rivals);
    }

    fn compare_with(&mut self, best: &Summary) {
        self.view.compare_with(best);
    }

    fn size(&self) -> Size {
        self.view.size(&self.rules)
    }

    fn least_size(&self) -> Size {
        self.view.least_size(&self.rules)
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, scene: &Scene) {
        self.view.draw(&self.rules, canvas, area, scene);
    }

    fn retouch(&mut self, canvas: &mut Canvas, area: Rect, scene: &Scene) -> Option<Counters> {
        self.view.retouch(&self.rules, canvas, area, scene)
    }

    fn has_panel(&self) -> bool {
        V::HAS_PANEL
    }

    fn draw_panel(&mut self, canvas: &mut Canvas, area: Rect, scene: &Scene) {
        self.view.draw_panel(&self.rules, canvas, area, scene);
    }

    fn dashboard(&self, scene: &Scene) -> Dashboard {
        self.view.dashboard(&self.rules, scene)
    }

    fn badge(&self, theme: &Theme, seat: Seat) -> (&'static str, Style) {
        self.view.badge(theme, seat)
    }
}

/// A game that has a notation.
struct InWords<'a, R: Rules, V> {
    game: &'a Assembly<R, V>,
    notation: &'static dyn Notation<R>,
}

impl<R: Rules, V: View<R>> AnyNotation for InWords<'_, R, V> {
    fn help(&self) -> String {
        self.notation.help()
    }

    fn read(&self, viewer: Viewer, line: &str) -> Result<Reading, Refusal> {
        let line = if self.notation.keeps_case() { line.into() } else { line.to_lowercase() };
        let line = line.replace(',', " ");
        let words: Vec<&str> = line.split_whitespace().collect();
        Ok(self.notation.read(&self.game.rules, viewer, &words)?.map(encoded))
    }

    fn write(&self, what: &Move) -> Option<String> {
        self.notation.write(&self.game.rules, &what.read().ok()?)
    }

    fn position(&self, viewer: Viewer) -> String {
        self.notation.position(&self.game.rules, viewer)
    }

    fn change(&self, before: &dyn Game, viewer: Viewer) -> String {
        match (before as &dyn Any).downcast_ref::<Assembly<R, V>>() {
            Some(before) => self.notation.change(&before.rules, &self.game.rules, viewer),
            None => self.position(viewer),
        }
    }

    fn state(&self, viewer: Viewer) -> Value {
        self.notation.state(&self.game.rules, viewer)
    }

    fn read_cursor(&self, words: &[&str]) -> Result<u16, Refusal> {
        self.notation.read_cursor(&self.game.rules, words)
    }

    fn write_cursor(&self, at: u16) -> Option<String> {
        self.notation.write_cursor(&self.game.rules, at)
    }
}
