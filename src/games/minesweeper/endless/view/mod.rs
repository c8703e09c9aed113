//! One player's window on the minefield: the cursor, the panning, and input on its way to being a move.

mod labels;
mod picture;

use std::sync::LazyLock;

use ratatui::layout::{Margin, Position, Rect};

use self::picture::Drawing;
use super::{
    ground::{Clue, Ground},
    rules::Verb,
};
use crate::{
    cabinet::world::{self, Land, Point, Region, WorldIntent, WorldScene, WorldView},
    games::minesweeper::{
        rules::{Cell, Grid},
        view::{
            controls::{self, FLAG_MODE, MARK, OPEN, ZOOM_IN, ZOOM_OUT},
            scale::Scale,
            viewport::Viewport,
        },
    },
    term::{Button, Direction, Key, Mouse, MouseAct},
    ui::{
        Action, Canvas, Hint, Input,
        settings::{Choice, Settings},
    },
};

const IN_PLAY: [Action; 5] = [OPEN, MARK, FLAG_MODE, ZOOM_IN, ZOOM_OUT];
pub static ACTIONS: LazyLock<Vec<Action>> = LazyLock::new(|| [IN_PLAY, world::keys::ALL].concat());

pub const CELL_SIZE: Choice = Choice {
    id: "endless.cell_size",
    about: "In columns. auto is 4 in a large window. In the game, + and - change it.",
    ..controls::CELL_SIZE
};

/// How near the cursor comes to the window's side before the land scrolls.
const MARGIN: u16 = 3;
const CELLS_A_NOTCH: i32 = 3;
/// A button that slips by fewer cells than this is still a click.
const LEAST_DRAG: i32 = 2;
/// In cells. A larger window is not filled.
const LARGEST_WINDOW: Grid = Grid { width: 200, height: 100 };
/// Cells are larger only where the window then still has Expert's size.
const LEAST_WINDOW: Grid = Grid { width: 30, height: 16 };

/// A button, while it is down.
#[derive(Clone, Copy)]
struct Grip {
    /// The cell that it went down on.
    held: Point,
    /// What its release does.
    verb: Verb,
    is_dragging: bool,
}

pub struct EndlessView {
    cursor: Point,
    window: Region,
    viewport: Viewport,
    scale: Scale,
    /// The sizes that the latest picture could have had.
    scales: &'static [Scale],
    grip: Option<Grip>,
    /// A click on a hidden cell flags it.
    flag_mode: bool,
    /// The latest picture, if it can be retouched.
    shown: Option<Drawing>,
}

impl Default for EndlessView {
    fn default() -> Self {
        Self {
            cursor: Point::ORIGIN,
            window: Region::around(Point::ORIGIN, 0),
            viewport: Viewport::new(),
            scale: Scale::SMALL,
            scales: &[],
            grip: None,
            flag_mode: false,
            shown: None,
        }
    }
}

fn cells_in(area: Rect, scale: Scale) -> Grid {
    let width = (area.width / scale.width).clamp(1, LARGEST_WINDOW.width.into());
    let height = (2 * area.height / scale.height).clamp(1, LARGEST_WINDOW.height.into());
    Grid { width: width as u8, height: height as u8 }
}

fn choose_scale(canvas: &Canvas, area: Rect) -> Scale {
    let holds = |scale: &&Scale, least: Grid| {
        let cells = cells_in(area, **scale);
        cells.width >= least.width && cells.height >= least.height
    };
    let offered = Scale::offered(canvas).iter();
    let fitting = match canvas.settings.value(CELL_SIZE).parse::<u16>() {
        Ok(wanted) => {
            let mut possible = offered.filter(|scale| holds(scale, Grid { width: 5, height: 3 }));
            possible.rfind(|scale| scale.width <= wanted)
        }
        Err(_) => offered.take(2).rfind(|scale| holds(scale, LEAST_WINDOW)),
    };
    fitting.copied().unwrap_or_default()
}

impl EndlessView {
    fn grid(&self) -> Grid {
        Grid { width: self.window.width as u8, height: self.window.height as u8 }
    }

    fn point_at(&self, on_screen: Position) -> Option<Point> {
        let (x, y) = self.grid().xy(self.viewport.cell_at(self.grid(), on_screen)?);
        Some(self.window.corner.offset(x, y))
    }

    /// Where the cursor can be without the land scrolling.
    fn inner_window(&self) -> Region {
        let Region { corner, width, height } = self.window;
        let margin = MARGIN.min((width.min(height) - 1) / 2);
        let corner = corner.offset(margin.into(), margin.into());
        Region { corner, width: width - 2 * margin, height: height - 2 * margin }
    }

    fn step(&mut self, dx: i32, dy: i32) {
        self.cursor = self.cursor.offset(dx, dy);
        let (beyond_x, beyond_y) =
            self.cursor.relative_to(self.inner_window().nearest(self.cursor));
        // A click may have left the cursor in the margin, and then only going on outwards scrolls.
        let outwards = |beyond: i32, step: i32| if beyond * step > 0 { step } else { 0 };
        self.pan(outwards(beyond_x, dx), outwards(beyond_y, dy));
    }

    fn pan(&mut self, dx: i32, dy: i32) {
        self.window.corner = self.window.corner.offset(dx, dy);
        self.cursor = self.window.nearest(self.cursor);
    }

    /// By half a window, with the cursor.
    fn leap(&mut self, direction: Direction) {
        let (dx, dy) = direction.offset();
        let dx = dx * i32::from(self.window.width / 2);
        let dy = dy * i32::from(self.window.height / 2);
        self.cursor = self.cursor.offset(dx, dy);
        self.pan(dx, dy);
    }

    fn zoom(&self, step: isize) -> WorldIntent {
        let place = self.scales.iter().position(|&scale| scale == self.scale);
        let next = place.and_then(|place| self.scales.get(place.checked_add_signed(step)?));
        match next.and_then(|scale| controls::cell_size_value(scale.width)) {
            Some(value) => WorldIntent::Set(CELL_SIZE, value),
            None => WorldIntent::Handled,
        }
    }

    /// At the cursor. On a number either verb chords, and where all is done nothing happens.
    fn play(&self, land: &Land, verb: Verb) -> WorldIntent {
        let verb = match Clue::at(land, self.cursor) {
            Some(Clue { hidden: 0, .. }) => return WorldIntent::Handled,
            Some(_) => Verb::Chord,
            None if Ground::at(land, self.cursor).is_found_mine() => return WorldIntent::Handled,
            None => verb,
        };
        WorldIntent::Move(verb.at(self.cursor))
    }

    fn usual_verb(&self) -> Verb {
        if self.flag_mode { Verb::Flag } else { Verb::Open }
    }

    fn follow_mouse(&mut self, land: &Land, mouse: Mouse, settings: &Settings) -> WorldIntent {
        let opening =
            if settings.is_on(controls::SWAP_BUTTONS) { Button::Right } else { Button::Left };
        match (mouse.act, self.point_at(mouse.at)) {
            (MouseAct::Scroll(direction), _) => {
                let (dx, dy) = direction.offset();
                self.pan(dx * CELLS_A_NOTCH, dy * CELLS_A_NOTCH);
            }
            (MouseAct::Press(button), Some(point)) => {
                self.cursor = point;
                // Nothing acts before the release, since a flag is judged at once, and may
                // be the first half of a chord with both buttons.
                let verb = match button {
                    _ if self.grip.is_some() || button == Button::Middle => Verb::Chord,
                    _ if button == opening => self.usual_verb(),
                    _ => Verb::Flag,
                };
                self.grip = Some(Grip { held: point, verb, is_dragging: false });
            }
            (MouseAct::Drag, Some(point)) => self.drag(point),
            (MouseAct::Release(_), point) => {
                if let Some(point) = point {
                    self.drag(point);
                }
                let click = self.grip.take().filter(|grip| !grip.is_dragging && point.is_some());
                let is_on_number = Clue::at(land, self.cursor).is_some();
                match click.map(|grip| grip.verb) {
                    Some(Verb::Chord) if !is_on_number => {}
                    Some(Verb::Open) if is_on_number && !settings.is_on(controls::LEFT_CHORDS) => {}
                    Some(verb) => return self.play(land, verb),
                    None => {}
                }
            }
            _ => {}
        }
        WorldIntent::Handled
    }

    /// Keeps the cell that is held under the pointer.
    fn drag(&mut self, under_pointer: Point) {
        let Some(grip) = &mut self.grip else { return };
        let (dx, dy) = grip.held.relative_to(under_pointer);
        grip.is_dragging |= dx.abs().max(dy.abs()) >= LEAST_DRAG;
        if grip.is_dragging {
            self.pan(dx, dy);
        }
    }
}

impl WorldView for EndlessView {
    fn input(&mut self, land: &Land, input: &Input, settings: &Settings) -> WorldIntent {
        match (input, settings.direction(input)) {
            (Input::Mouse(mouse), _) => return self.follow_mouse(land, *mouse, settings),
            (Input::Key(Key::Far(direction)), _) => self.leap(*direction),
            (_, Some(direction)) => {
                let (dx, dy) = direction.offset();
                self.step(dx, dy);
            }
            _ => match settings.action(input, &IN_PLAY) {
                Some(OPEN) => return self.play(land, self.usual_verb()),
                Some(MARK) => return self.play(land, Verb::Flag),
                Some(ZOOM_IN) => return self.zoom(1),
                Some(ZOOM_OUT) => return self.zoom(-1),
                Some(FLAG_MODE) => {
                    self.flag_mode = !self.flag_mode;
                    self.shown = None;
                }
                _ => return WorldIntent::Ignored,
            },
        }
        // The cursor may have left the cell that a button is held on.
        self.grip = None;
        WorldIntent::Handled
    }

    fn cursor(&self) -> Point {
        self.cursor
    }

    fn go_to(&mut self, point: Point) {
        self.cursor = point;
        self.grip = None;
        if !self.inner_window().contains(point) {
            self.window = Region::centred(point, self.window.width, self.window.height);
        }
    }

    fn window(&self) -> Region {
        self.window
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, scene: &WorldScene) {
        self.shown = None;
        self.scales = Scale::offered(canvas);
        self.scale = choose_scale(canvas, area);
        if area.width < self.scale.width || 2 * area.height < self.scale.height {
            return;
        }
        let grid = cells_in(area, self.scale);
        if grid != self.grid() {
            self.window = Region::centred(self.cursor, grid.width.into(), grid.height.into());
        }
        self.viewport.fit_in(grid, self.scale, area, Margin::new(0, 0), Cell(0));
        let drawing = Drawing::of(scene, self.window, self.cursor, self.scale, canvas.theme);
        drawing.draw(canvas, &self.viewport);
        // Larger cells share characters, and do not cover what was there before.
        self.shown = (self.scale == Scale::SMALL).then_some(drawing);
    }

    fn retouch(&mut self, canvas: &mut Canvas, scene: &WorldScene) -> Option<()> {
        let before = self.shown.take()?;
        if choose_scale(canvas, self.viewport.area) != self.scale {
            return None;
        }
        let drawing = Drawing::of(scene, self.window, self.cursor, self.scale, canvas.theme);
        drawing.retouch(canvas, &self.viewport, &before);
        self.shown = Some(drawing);
        Some(())
    }

    fn hints(&self) -> Vec<Hint> {
        if self.flag_mode {
            vec![(OPEN, "flag"), (FLAG_MODE, "stop flagging")]
        } else {
            vec![(OPEN, "open"), (MARK, "flag"), (FLAG_MODE, "mode")]
        }
    }
}
