//! Flags on screen: the cursor, the aiming of a blast, and input on its way to being a move.

mod board;
mod layout;
mod panel;
mod score_bar;
#[cfg(test)]
mod tests;

use std::time::Duration;

use ratatui::{
    layout::{Rect, Size},
    style::Style,
};

use self::{board::Highlights, layout::FlagsLayout, panel::BlastButton};
use super::rules::{FlagsGame, FlagsMove, GRID, TO_WIN};
use crate::{
    cabinet::{Dashboard, Intent, Refusal, Rules, Scene, Seat, View, Viewer},
    games::minesweeper::{
        rules::Cell,
        view::{palette::side_style, viewport::Viewport},
    },
    term::{Button, Direction, Key, Mouse, MouseAct, Theme},
    ui::{Action, Canvas, Hint, Input, format, keys, settings::Settings},
};

/// Takes the blast out, or puts it away.
pub const BLAST: Action = Action::new("blast", "Blast", &[Key::Char('b')]);

/// For how long a blast's square stays lit.
const FLASH: Duration = Duration::from_millis(450);
/// In rows, for a turn of the wheel and for a click on "more".
const WHEEL_STEP: u16 = 3;
const PAGE_STEP: u16 = 8;

#[derive(Clone)]
pub struct FlagsView {
    cursor: Cell,
    /// What a board that scrolls keeps in view: the cursor or the last move, whichever came later.
    focus: Cell,
    viewport: Viewport,
    /// The cursor is the middle of a blast's square.
    is_aiming: bool,
    /// While the left button is down on the board: where the cursor was before.
    pressed_from: Option<Cell>,
    /// The last picture was of an ended game. The rules alone cannot tell, after a resignation or
    /// on time.
    has_ended: bool,
}

impl Default for FlagsView {
    fn default() -> Self {
        Self {
            cursor: GRID.middle(),
            focus: GRID.middle(),
            viewport: Viewport::new(),
            is_aiming: false,
            pressed_from: None,
            has_ended: false,
        }
    }
}

/// A replay, which has only watchers, is `revealed` from its first move on.
fn has_ended(game: &FlagsGame, scene: &Scene) -> bool {
    game.winner().is_some() || scene.revealed.is_some() && scene.viewer != Viewer::Watcher
}

/// The viewer's seat, while the game goes on.
fn playing_seat(game: &FlagsGame, scene: &Scene) -> Option<Seat> {
    match scene.viewer {
        Viewer::Seat(seat) if !has_ended(game, scene) => Some(seat),
        _ => None,
    }
}

impl FlagsView {
    fn go_to(&mut self, cell: Cell) {
        self.cursor = cell;
        self.focus = cell;
    }

    /// Moves the cursor or the board. False if the input asks for neither.
    fn steer(&mut self, input: &Input, settings: &Settings) -> bool {
        match (input, settings.direction(input)) {
            (&Input::Nudge(_, direction), _) => self.scroll(direction, PAGE_STEP),
            (Input::Mouse(_), Some(direction)) => self.scroll(direction, WHEEL_STEP),
            (_, Some(direction)) if self.has_ended => self.scroll(direction, WHEEL_STEP),
            (_, Some(direction)) => self.step(direction, 1),
            (&Input::Key(Key::Far(direction)), _) => self.step(direction, GRID.width.into()),
            _ => return false,
        }
        true
    }

    fn step(&mut self, direction: Direction, cells: i32) {
        let (x, y) = GRID.xy(self.cursor);
        let (dx, dy) = direction.offset();
        self.go_to(GRID.nearest(x + dx * cells, y + dy * cells));
        self.viewport.leads = true;
    }

    fn scroll(&mut self, direction: Direction, cells: u16) {
        self.focus = self.viewport.pan(GRID, direction, cells, self.focus);
    }

    fn is_cursor_out_of_sight(&self) -> bool {
        let (x, y) = GRID.xy(self.cursor);
        let visible = self.viewport.visible;
        let is_visible = visible.contains((x as u16, y as u16).into());
        self.focus != self.cursor && !visible.is_empty() && !is_visible
    }

    /// Opens or blasts at the cursor.
    fn dig(&self, game: &FlagsGame, seat: Seat) -> Intent<FlagsMove> {
        if seat != game.turn() {
            return Intent::Refused(Refusal::NOT_YOUR_TURN);
        }
        let step = if self.is_aiming { FlagsMove::Blast } else { FlagsMove::Open }(self.cursor);
        match game.check(&step) {
            Ok(()) => Intent::Move(step),
            Err(why) => Intent::Refused(why),
        }
    }

    /// A release acts on the cell under the pointer. A blast cannot be taken back, so its first
    /// click only places the square.
    fn click(&mut self, game: &FlagsGame, seat: Seat, mouse: Mouse) -> Intent<FlagsMove> {
        let pressed_from = self.pressed_from.take();
        match (mouse.act, self.viewport.cell_at(GRID, mouse.at), pressed_from) {
            (MouseAct::Press(Button::Left), Some(cell), _) => {
                self.pressed_from = Some(self.cursor);
                // Under a mouse, the board must not slide.
                self.viewport.leads = false;
                self.go_to(cell);
            }
            (MouseAct::Press(Button::Right), ..) if self.is_aiming => self.is_aiming = false,
            (MouseAct::Drag, cell, Some(_)) => {
                self.pressed_from = pressed_from;
                self.go_to(cell.unwrap_or(self.cursor));
            }
            (MouseAct::Release(_), Some(cell), Some(from)) => {
                self.go_to(cell);
                if !self.is_aiming || cell == from {
                    return self.dig(game, seat);
                }
            }
            (MouseAct::Release(_), None, Some(_)) => {}
            _ => return Intent::Ignored,
        }
        Intent::Handled
    }

    fn play(
        &mut self,
        game: &FlagsGame,
        seat: Seat,
        input: &Input,
        settings: &Settings,
    ) -> Intent<FlagsMove> {
        match (settings.action(input, &[keys::SELECT, BLAST, keys::BACK]), input) {
            (Some(BLAST | keys::BACK), _) if self.is_aiming => self.is_aiming = false,
            (Some(BLAST), _) => match game.check_blast(seat) {
                Ok(()) => {
                    self.is_aiming = true;
                    self.focus = self.cursor;
                }
                Err(why) => return Intent::Refused(why),
            },
            // The opponent's move has scrolled the cursor out of view, so this press only brings it
            // back.
            (Some(keys::SELECT), _) if self.is_cursor_out_of_sight() => self.focus = self.cursor,
            (Some(keys::SELECT), _) => return self.dig(game, seat),
            (_, &Input::Mouse(mouse)) => return self.click(game, seat, mouse),
            _ => return Intent::Ignored,
        }
        Intent::Handled
    }

    fn hints(&self, game: &FlagsGame, seat: Seat) -> Vec<Hint> {
        if self.is_aiming {
            return vec![(keys::SELECT, "fire"), (BLAST, "cancel")];
        }
        let mut hints = vec![(keys::SELECT, "open")];
        if game.check_blast(seat).is_ok() {
            hints.push((BLAST, "blast"));
        }
        hints
    }

    fn note(&self, game: &FlagsGame, seat: Seat) -> Option<String> {
        let has_moved = game.digs().iter().any(|dig| dig.seat == seat);
        match game.digs().last() {
            _ if self.is_aiming => Some("Place the square, then click its middle to fire.".into()),
            Some(last) if last.is_blast => {
                let whose = if last.seat == seat { "Your" } else { "Their" };
                Some(format!("{whose} blast found {}.", format::plural(last.mines.into(), "mine")))
            }
            _ if seat != game.turn() => None,
            Some(last) if last.seat == seat => Some("A mine! Go again.".into()),
            _ if !has_moved => Some(format!("Open a mine to score. The first to {TO_WIN} wins.")),
            _ => None,
        }
    }
}

impl View<FlagsGame> for FlagsView {
    fn input(
        &mut self,
        game: &FlagsGame,
        seat: Seat,
        input: &Input,
        settings: &Settings,
    ) -> Intent<FlagsMove> {
        if self.steer(input, settings) {
            Intent::Handled
        } else if self.has_ended || game.winner().is_some() {
            Intent::Ignored
        } else {
            self.play(game, seat, input, settings)
        }
    }

    fn follow(&mut self, game: &FlagsGame, _step: &FlagsMove) {
        let Some(last) = game.digs().last() else { return };
        // The board must not scroll away from what the player is pointing at.
        if !self.is_aiming && self.pressed_from.is_none() {
            self.focus = last.cell;
        }
        let is_level = game.score(Seat::First) == game.score(Seat::Second);
        if last.is_blast || is_level {
            self.is_aiming = false;
        }
    }

    fn size(&self, _game: &FlagsGame) -> Size {
        layout::WHOLE
    }

    fn least_size(&self, _game: &FlagsGame) -> Size {
        layout::LEAST
    }

    fn draw(&mut self, game: &FlagsGame, canvas: &mut Canvas, area: Rect, scene: &Scene) {
        self.has_ended = has_ended(game, scene);
        let layout = FlagsLayout::fitting(canvas, area);
        self.viewport.fit_in(GRID, layout.scale, layout.room, layout.frame, self.focus);
        let is_playing = playing_seat(game, scene).is_some();
        let is_aiming = is_playing && self.is_aiming;
        let last_blast = game.digs().last().filter(|dig| dig.is_blast);
        let flash = last_blast.filter(|_| canvas.animate(scene.since_move, FLASH).is_some());
        let highlights = Highlights {
            cursor: is_playing.then_some(self.cursor),
            square: if is_aiming { Some(self.cursor) } else { flash.map(|dig| dig.cell) },
            shows_mines: self.has_ended && scene.revealed.is_some(),
        };
        board::draw(canvas, &layout, &self.viewport, game, highlights);
        score_bar::draw(canvas, layout.bar, game);
        let button = is_playing.then_some(BlastButton { action: BLAST, is_aiming });
        panel::draw(canvas, layout.panel, game, scene.viewer, button);
        canvas.mark_board(layout.kept_clear(self.viewport.area).intersection(area));
    }

    fn dashboard(&self, game: &FlagsGame, scene: &Scene) -> Dashboard {
        let counters = vec![
            ("Mines left", game.mines_left().to_string()),
            ("Moves", game.digs().len().to_string()),
        ];
        let mut dashboard = Dashboard { counters, ..Dashboard::default() };
        if let Some(seat) = playing_seat(game, scene) {
            dashboard.hints = self.hints(game, seat);
            dashboard.note = self.note(game, seat);
        }
        dashboard
    }

    fn badge(&self, theme: &Theme, seat: Seat) -> (&'static str, Style) {
        (score_bar::badge(seat), side_style(theme, seat))
    }
}
