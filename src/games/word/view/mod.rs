//! Word on screen.

mod keyboard;
mod layout;
mod tiles;

use std::time::Duration;

use ratatui::{
    layout::{Rect, Size},
    style::Style,
};

use self::layout::Layout;
use super::{
    analysis::Verdict,
    clues::Mode,
    letters::{LENGTH, Letters},
    rules::{Keystroke, Riddle, TRIES},
};
use crate::{
    cabinet::{Annotation, Dashboard, Deferred, Intent, Scene, Work, puzzle::PuzzleView},
    term::{Hue, Key},
    ui::{Canvas, Input, centred, format, kit, settings::Settings},
};

/// A guess gets its marks one by one, in this time.
const TURNING: Duration = Duration::from_millis(400);
const TABLE_WIDTH: u16 = 38;

#[derive(Clone, Default)]
pub struct RiddleView {
    /// The latest act was a guess.
    is_turning: bool,
    guesses_seen: usize,
    /// The pool fills it in after the game.
    verdicts: Deferred<Vec<Verdict>>,
}

/// Letters of another alphabet count by their place on the keyboard.
fn letters_in(text: &str, settings: &Settings) -> Vec<u8> {
    let letters =
        text.chars().map(|typed| settings.key_for(typed)).filter(char::is_ascii_lowercase);
    letters.map(|letter| letter as u8).take(LENGTH).collect()
}

fn draw_table(canvas: &mut Canvas, area: Rect, answer: Letters, verdicts: &[Verdict]) {
    let area = Rect { y: area.y, ..centred(area, Size::new(TABLE_WIDTH, area.height)) };
    let theme = canvas.theme;
    // Only a game of one's own is analysed as it ends. A replay has the review.
    let note = if verdicts.is_empty() { "" } else { "answers left" };
    let inside = kit::heading(canvas, area, &format!("It was {answer}"), Hue::Mint, note);
    let left = |count: usize| if count == 0 { "won".into() } else { format::count(count as u32) };
    for (line, verdict) in inside.rows().zip(verdicts) {
        let own = format!("{} {:>5}   ", verdict.own.guess, left(verdict.after));
        let rest = canvas.text(line, &own, Style::new().fg(theme.text).bold());
        if verdict.is_best() {
            canvas.text(rest, "✓ no better guess", theme.good);
        } else {
            canvas.text(
                rest,
                &format!("solver: {} {:>5}", verdict.best.guess, left(verdict.best_after)),
                theme.dim,
            );
        }
    }
}

impl RiddleView {
    fn draw_rows(&self, riddle: &Riddle, canvas: &mut Canvas, layout: &Layout, scene: &Scene) {
        let turned = canvas.animate(scene.since_move, TURNING).filter(|_| self.is_turning);
        let turned = turned.map_or(LENGTH, |share| (share * LENGTH as f64) as usize + 1);
        for row in 0..TRIES {
            for place in 0..LENGTH {
                let is_hidden = row + 1 == riddle.clues.len() && place >= turned;
                let (letter, mark) = match riddle.clues.get(row) {
                    Some(clue) => (
                        Some(clue.guess.bytes()[place]),
                        Some(clue.marks[place]).filter(|_| !is_hidden),
                    ),
                    None if row == riddle.clues.len() => (riddle.typed.get(place).copied(), None),
                    None => (None, None),
                };
                tiles::draw_tile(canvas, layout.tile(row, place), letter, mark);
            }
        }
    }
}

impl PuzzleView<Riddle> for RiddleView {
    const LEAST_SIZE: Size = Size::new(40, 13);
    const SIZE: Size = Self::LEAST_SIZE;

    fn input(&mut self, _riddle: &Riddle, input: &Input, settings: &Settings) -> Intent<Keystroke> {
        let letters = match input {
            Input::Key(Key::Enter) => return Intent::Move(Keystroke::Enter),
            Input::Key(Key::Backspace) => return Intent::Move(Keystroke::Erase),
            Input::Key(Key::Char(typed)) => letters_in(&typed.to_string(), settings),
            Input::Paste(text) => letters_in(text, settings),
            _ => Vec::new(),
        };
        if letters.is_empty() { Intent::Ignored } else { Intent::Move(Keystroke::Type(letters)) }
    }

    fn follow(&mut self, riddle: &Riddle, _act: Option<&Keystroke>) {
        self.is_turning = riddle.clues.len() > self.guesses_seen;
        self.guesses_seen = riddle.clues.len();
    }

    fn work(&mut self, riddle: &Riddle) -> Option<Work<Keystroke>> {
        riddle.answer()?;
        self.verdicts.work(riddle, Riddle::verdicts)
    }

    fn draw(
        &mut self,
        riddle: &Riddle,
        canvas: &mut Canvas,
        area: Rect,
        scene: &Scene,
        _marks: Option<&Annotation>,
    ) {
        let answer = riddle.answer().filter(|_| scene.revealed.is_some());
        let verdicts = self.verdicts.get().map_or(&[][..], Vec::as_slice);
        let layout = match answer {
            Some(_) => Layout::for_result(area, canvas.has_pixels, 1 + verdicts.len() as u16),
            None => Layout::for_play(area, canvas.has_pixels),
        };
        self.draw_rows(riddle, canvas, &layout, scene);
        match answer {
            Some(answer) => draw_table(canvas, layout.foot, answer, verdicts),
            None => keyboard::draw(canvas, &layout, &riddle.clues),
        }
        canvas.mark_board(layout.board.union(layout.foot));
    }

    fn dashboard(&self, riddle: &Riddle, _scene: &Scene) -> Dashboard {
        let is_over = riddle.answer().is_some();
        let advice = match (riddle.clues.len(), riddle.mode) {
            _ if is_over => None,
            (0, Mode::Usual) => Some("Type any word of five letters, and press Enter."),
            (0, Mode::Strict) => {
                Some("Type a word. Later guesses must use the letters that you have found.")
            }
            (1, _) => {
                Some("Raised or = is in place. Round or ~ is elsewhere. Flat or - is absent.")
            }
            _ => None,
        };
        let missed = riddle
            .answer()
            .filter(|_| riddle.is_given_up)
            .map(|answer| format!("The word was {answer}."));
        let objection = riddle.objection.as_ref().map(ToString::to_string);
        let guess = riddle.clues.len() + usize::from(!is_over);
        Dashboard {
            counters: vec![("Guess", format!("{guess}/{TRIES}"))],
            note: missed.or(objection).or(advice.map(String::from)),
            takes_letters: !is_over,
            ..Dashboard::default()
        }
    }
}
