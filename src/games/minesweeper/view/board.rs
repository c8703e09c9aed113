//! Drawing the board and the meters above it.

use std::{borrow::Cow, time::Duration};

use ratatui::{
    layout::{Position, Rect, Size},
    style::Style,
};

use super::{
    MinesweeperView, controls,
    pointer::Gesture,
    retouch::{Conditions, Shown},
};
use crate::{
    cabinet::{Counters, Outcome, Scene, Status, Viewer},
    games::minesweeper::{
        rules::{Cell, Face, Layout, Round, Setup},
        solver::Judgement,
    },
    term::{Direction, Theme},
    ui::{Canvas, Input, centred, keys, row},
};

const METERS_WIDTH: u16 = 30;
/// The room that a Survey's row and column numbers take.
const LABELS: Size = Size::new(3, 2);
const FINALE: Duration = Duration::from_millis(700);
/// Both are one column wide in every terminal, and neither is an emoji.
const FLAG: &str = "⚑";
const MINE: &str = "✱";

/// The end of a game: its mines, and a wave that spreads from its last move.
struct Finale<'a> {
    layout: &'a Layout,
    centre: Cell,
    /// How far the wave has come; `None` once it is over.
    reach: Option<u32>,
}

impl MinesweeperView {
    pub fn whole_size(setup: Setup) -> Size {
        let grid = setup.shape.grid;
        let labels = labels(setup);
        let width = 2 * u16::from(grid.width) + labels.width;
        Size::new(width.max(METERS_WIDTH), 1 + labels.height + u16::from(grid.height))
    }

    /// Places the board in the area, and returns the meters' place above it.
    pub(super) fn lay_out(&mut self, round: &Round, theme: &Theme, area: Rect) -> Rect {
        let grid = round.field.grid();
        let labels = labels(round.setup);
        let above = (1 + labels.height).min(area.height);
        let beside = labels.width.min(area.width);
        let room =
            Rect::new(area.x + beside, area.y + above, area.width - beside, area.height - above);
        self.viewport.fit(grid, room, !theme.plain, self.cursor);
        let board = self.viewport.area;

        let width = board.width.max(METERS_WIDTH);
        let x = centred(if width > board.width { area } else { board }, Size::new(width, 1)).x;
        let y = board.y.saturating_sub(above + 1).max(area.y);
        Rect::new(x, y, width, 1).intersection(area)
    }

    pub fn draw_board(&mut self, round: &Round, canvas: &mut Canvas, area: Rect, scene: &Scene) {
        let grid = round.field.grid();
        let meters = self.lay_out(round, canvas.theme, area);
        self.draw_meters(round, canvas, meters, scene);
        self.draw_edges(round, canvas);
        if round.setup.is_survey() && !self.viewport.area.is_empty() {
            self.draw_labels(round, canvas);
        }

        let finale = round.disclosed().zip(scene.revealed).map(|(layout, age)| {
            let centre = self.last_move;
            let farthest = grid.width.max(grid.height);
            let reach = canvas.animate(age, FINALE).map(|done| (done * f64::from(farthest)) as u32);
            Finale { layout, centre: round.field.blown().last().copied().unwrap_or(centre), reach }
        });
        self.draw_cells(round, canvas, finale.as_ref());
        self.remember(round);
    }

    /// One cell of a game that is not over, if it is in view.
    pub(super) fn draw_cell(&self, round: &Round, canvas: &mut Canvas, cell: Cell) {
        let (x, y) = round.field.grid().xy(cell);
        let at = Position::new(x as u16, y as u16);
        if self.viewport.visible.contains(at) {
            let (sign, style) = self.look(round, canvas.theme, cell, None);
            canvas.stamp(self.viewport.place(at), &canvas.tile(&sign, style));
        }
    }

    /// Nearly always, nearly every cell looks like the others with its face and shade.
    fn draw_cells(&self, round: &Round, canvas: &mut Canvas, finale: Option<&Finale>) {
        let field = &round.field;
        let visible = self.viewport.visible;
        let is_eventful = finale.is_some()
            || self.pointer.pressed().is_some()
            || self.coach.advice().is_some()
            || self.coach.odds().is_some();
        let mut usual = [[None; 2]; 13];
        for y in visible.top()..visible.bottom() {
            let first = field.grid().nearest(visible.x.into(), y.into());
            for (x, cell) in (visible.left()..visible.right()).zip((first.0..).map(Cell)) {
                let is_singled_out = cell == self.cursor
                    || round.start == Some(cell)
                    || self.others.iter().any(|other| other.at == cell.0);
                let kind = match field.face(cell) {
                    Face::Number(number) => usize::from(number),
                    Face::Hidden => 9,
                    Face::Flag => 10,
                    Face::Question => 11,
                    _ => 12,
                };
                let mut own = None;
                let known = if is_eventful || is_singled_out {
                    &mut own
                } else {
                    &mut usual[kind][usize::from(x + y) % 2]
                };
                let tile = known.get_or_insert_with(|| {
                    let (sign, style) = self.look(round, canvas.theme, cell, finale);
                    canvas.tile(&sign, style)
                });
                canvas.stamp(self.viewport.place(Position::new(x, y)), tile);
            }
        }
    }

    pub(super) fn draw_meters(
        &self,
        round: &Round,
        canvas: &mut Canvas,
        area: Rect,
        scene: &Scene,
    ) {
        let theme = canvas.theme;
        let face = match round.status() {
            Status::Over(Outcome::Won) => " B) ",
            Status::Over(Outcome::Lost) => " :( ",
            Status::Over(_) => " :| ",
            _ if self.pointer.pressed().is_some() => " :o ",
            _ => " :) ",
        };
        let mines = match round.status() {
            _ if !round.setup.preset.shows_count => " --- ".into(),
            Status::Over(Outcome::Won) => " 000 ".into(),
            _ => format!(" {:03} ", round.flags_left()),
        };
        canvas.text(area, &mines, theme.meter);
        canvas.seconds(area, scene.clock, scene.clock_runs, theme.meter);
        let face = canvas.centre(area, face, theme.selected);
        if scene.viewer == Viewer::Watcher {
            return;
        }
        canvas.button(face, Input::Act(keys::NEW));
        if canvas.settings.is_on(controls::FLAG_SWITCH) || self.flag_mode {
            let (label, style) = if self.flag_mode {
                (" flag ", theme.danger)
            } else {
                (" dig  ", Style::new().fg(theme.dim).bg(theme.bar))
            };
            let place = Rect { x: face.right() + 1, width: 6, ..face }.intersection(area);
            canvas.link(place, label, style, Input::Act(controls::FLAG_MODE));
        }
    }

    /// Clickable signs on each side that hides more of the board.
    fn draw_edges(&self, round: &Round, canvas: &mut Canvas) {
        let board = self.viewport.area;
        let labels = labels(round.setup);
        let left = board.x.saturating_sub(1 + labels.width);
        let top = board.y.saturating_sub(1 + labels.height);
        let edges = [
            (Direction::Up, "▴", Rect { y: top, height: 1, ..board }),
            (Direction::Down, "▾", Rect { y: board.bottom(), height: 1, ..board }),
            (Direction::Left, "◂", Rect { x: left, width: 1, ..board }),
            (Direction::Right, "▸", Rect { x: board.right(), width: 1, ..board }),
        ];
        for (direction, arrow, edge) in edges.into_iter().filter(|_| !board.is_empty()) {
            let hidden = self.viewport.beyond(round.field.grid(), direction);
            if hidden == 0 {
                continue;
            }
            canvas.button(edge, Input::Nudge(0, direction));
            if direction.offset().0 == 0 {
                canvas.centre(edge, &format!("{arrow} {hidden} more {arrow}"), canvas.theme.accent);
            } else {
                for y in (1..edge.height).step_by(3) {
                    canvas.text(row(edge, y), arrow, canvas.theme.accent);
                }
            }
        }
    }

    fn draw_labels(&self, round: &Round, canvas: &mut Canvas) {
        let visible = self.viewport.visible;
        let theme = canvas.theme;
        let (cursor_x, cursor_y) = round.field.grid().xy(self.cursor);
        let colour = |n: u16, cursor| if i32::from(n) == cursor { theme.accent } else { theme.dim };
        for y in visible.top()..visible.bottom() {
            let place = self.viewport.place(Position::new(visible.x, y));
            let label = Rect::new(place.x - LABELS.width, place.y + (place.height - 1) / 2, 2, 1);
            canvas.right(label, &(y + 1).to_string(), colour(y, cursor_y));
        }
        for x in visible.left()..visible.right() {
            let place = self.viewport.place(Position::new(x, visible.y));
            let units = Rect { y: place.y - 1, ..place };
            let colour = colour(x, cursor_x);
            // Narrow columns are numbered downwards, tens over units.
            if place.width > 2 || x < 9 {
                canvas.centre(units, &(x + 1).to_string(), colour);
            } else {
                canvas.text(Rect { y: place.y - 2, ..place }, &((x + 1) / 10).to_string(), colour);
                canvas.text(units, &((x + 1) % 10).to_string(), colour);
            }
        }
    }

    #[inline(never)]
    fn look(
        &self,
        round: &Round,
        theme: &Theme,
        cell: Cell,
        finale: Option<&Finale>,
    ) -> (Cow<'static, str>, Style) {
        let field = &round.field;
        let grid = round.field.grid();
        let (x, y) = grid.xy(cell);
        let tile = Style::new().fg(theme.on_tile).bg(theme.tiles[(x + y) as usize % 2]);
        let is_shaded = self.viewport.cell.height > 1 && (x + y) % 2 == 1;
        let floor =
            Style::new().fg(theme.text).bg(if is_shaded { theme.floor_shade } else { theme.floor });
        let bold = |style: Style| if theme.plain { style } else { style.bold() };
        let either = |plain, fancy| if theme.plain { plain } else { fancy };
        let is_won = round.status() == Status::Over(Outcome::Won);

        let ahead = |finale: &Finale| {
            finale.reach.map(|reach| grid.distance(finale.centre, cell).cmp(&reach))
        };
        let face = match finale.filter(|finale| !ahead(finale).is_some_and(|a| a.is_gt())) {
            Some(finale) => round.true_face(finale.layout, cell),
            None => field.face(cell),
        };
        let (sign, mut style) = match face {
            Face::Hidden if round.start == Some(cell) => ("+", theme.safe),
            Face::Hidden => (either(".", " "), tile),
            Face::Question => ("?", bold(tile)),
            Face::Flag => (either("#", FLAG), bold(tile).fg(theme.alert_on_tile)),
            Face::Mine if is_won => (either("#", FLAG), bold(tile).fg(theme.alert_on_tile)),
            Face::Mine => (either("*", MINE), bold(tile)),
            Face::Blown => (either("X", MINE), theme.danger),
            Face::WrongFlag => ("x", bold(floor).fg(theme.bad)),
            Face::Number(0) => (" ", floor),
            Face::Number(n) => {
                let n = usize::from(n);
                (&"12345678"[n - 1..n], bold(floor).fg(theme.inks[n - 1]))
            }
        };
        let mut sign = Cow::from(sign);

        if let Some(odds) = self.coach.odds().and_then(|odds| odds[cell.index()])
            && field.can_open(cell)
        {
            let percent = || format!("{:2}", (odds * 100.0).round().clamp(1.0, 99.0)).into();
            // Side by side, the odds of cells that touch no number would be a wall of digits, so the
            // note gives those.
            let stands_apart = self.viewport.cell.height != 1 || cell == self.cursor;
            if odds == 0.0 {
                sign = "ok".into();
                style = theme.safe;
            } else if odds == 1.0 {
                sign = "!!".into();
                style = theme.danger;
            } else if field.touches_number(cell) {
                sign = percent();
                style = Style::new().fg(theme.on_fill).bg(theme.fills[(odds * 5.0) as usize]);
            } else if stands_apart {
                sign = percent();
                style = tile;
            }
        }
        if field.can_open(cell) && self.is_pressed(round, cell) {
            style = if theme.plain { theme.selected } else { floor };
        } else if finale.and_then(ahead).is_some_and(|a| a.is_eq())
            && (is_won || face == Face::Mine)
        {
            style = if is_won { theme.safe } else { theme.danger };
        } else if let Some(marked) = self.coached_style(round, theme, cell, finale.is_some()) {
            style = marked;
            let target = self.coach.advice().filter(|advice| advice.cell == cell && !theme.plain);
            match target.map(|advice| advice.verdict) {
                Some(Judgement::Safe) => sign = "ok".into(),
                Some(Judgement::Mine) => sign = "!!".into(),
                Some(Judgement::Guess) => sign = "??".into(),
                None => {}
            }
        } else if cell == self.cursor && !round.status().is_over() {
            style = theme.selected;
            // The cursor's colour hides whether a blank cell is open.
            if face == Face::Number(0) && !theme.plain {
                sign = "0".into();
            }
        } else if let Some(other) = self.others.iter().find(|other| other.at == cell.0) {
            style = theme.player(other.colour);
            if !theme.plain && sign.chars().count() == 1 {
                sign.to_mut().push(other.initial);
            }
        }
        (sign, style)
    }

    fn is_pressed(&self, round: &Round, cell: Cell) -> bool {
        self.pointer.pressed().is_some_and(|(gesture, pressed)| {
            round.field.grid().distance(pressed, cell) <= u32::from(gesture == Gesture::Chord)
        })
    }

    /// The cell that the coach points at, and the numbers that prove it right.
    fn coached_style(
        &self,
        round: &Round,
        theme: &Theme,
        cell: Cell,
        revealed: bool,
    ) -> Option<Style> {
        let is_over = round.status().is_over();
        let advice = self.coach.advice().filter(|_| !is_over || revealed)?;
        if cell == self.cursor && cell != advice.cell && !is_over {
            return None;
        }
        let fill =
            |index: usize| Style::new().fg(theme.on_fill).bg(theme.fills[index]).underlined();
        match advice.verdict {
            _ if cell != advice.cell => advice.proof.contains(&cell).then(|| fill(7)),
            Judgement::Guess if is_over => None,
            _ if theme.plain => Some(theme.selected),
            Judgement::Safe => Some(theme.safe),
            Judgement::Mine => Some(theme.danger),
            Judgement::Guess => Some(fill(2)),
        }
    }

    /// `None` where a cell's look or the note depends on more than that cell.
    fn conditions(&self, round: &Round) -> Option<Conditions> {
        let status = round.status();
        (!status.is_over() && self.coach.is_idle() && !round.setup.is_survey()).then(|| {
            Conditions {
                visible: self.viewport.visible,
                flag_mode: self.flag_mode,
                status,
                is_clear: round.field.is_clear(),
            }
        })
    }

    /// The cells that are under a cursor or a pressed button.
    fn singled_out(&self, round: &Round) -> impl Iterator<Item = Cell> {
        let grid = round.field.grid();
        let pressed = self
            .pointer
            .pressed()
            .into_iter()
            .flat_map(move |(_, cell)| grid.neighbours(cell).chain([cell]));
        let others =
            self.others.iter().map(|other| Cell(other.at)).filter(move |&cell| grid.contains(cell));
        pressed.chain(others).chain([self.cursor])
    }

    fn remember(&mut self, round: &Round) {
        self.shown = self.conditions(round).map(|conditions| Shown {
            conditions,
            is_pressed: self.pointer.pressed().is_some(),
            counters: Counters::Same,
            stale: self.singled_out(round).collect(),
        });
    }

    /// Draws only the cells that have changed. `None` if it takes a whole new picture.
    pub fn retouch_board(
        &mut self,
        round: &Round,
        canvas: &mut Canvas,
        area: Rect,
        scene: &Scene,
    ) -> Option<Counters> {
        let meters = self.lay_out(round, canvas.theme, area);
        let shown = self
            .shown
            .take()
            .filter(|shown| self.conditions(round).as_ref() == Some(&shown.conditions))?;
        if shown.counters == Counters::Changed
            || shown.is_pressed != self.pointer.pressed().is_some()
        {
            canvas.fill(meters, canvas.theme.text);
            self.draw_meters(round, canvas, meters, scene);
        }
        for cell in shown.stale.into_iter().chain(self.singled_out(round)) {
            self.draw_cell(round, canvas, cell);
        }
        self.remember(round);
        Some(shown.counters)
    }
}

fn labels(setup: Setup) -> Size {
    if setup.is_survey() { LABELS } else { Size::ZERO }
}

#[cfg(test)]
mod tests {
    use unicode_width::UnicodeWidthStr;

    #[test]
    fn the_boards_glyphs_are_narrow_in_every_terminal() {
        for glyph in [super::FLAG, super::MINE] {
            let as_emoji = format!("{glyph}\u{fe0f}");
            assert_eq!((glyph.width(), glyph.width_cjk(), as_emoji.width()), (1, 1, 1));
        }
    }
}
