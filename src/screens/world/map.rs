//! The world from above: the cleared land in its clearers' colours, and where people are.

use std::sync::Arc;

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect, Size,
    },
    style::Style,
};

use crate::{
    cabinet::world::{self, Point},
    screens::{chrome::Chrome, map_dots},
    store::{MapDot, MapRequest, WorldMap, WorldNumber, Zoom},
    term::{Button, Direction, Hue, Key, MouseAct},
    ui::{
        Action, Canvas, Input, below, centred, format, inset, keys, kit, row, settings::Settings,
    },
    world::Neighbour,
};

const NEARER: Action = Action::new("zoom_in", "Nearer", &[Key::Char('+'), Key::Char('=')]);
const FARTHER: Action = Action::new("zoom_out", "Farther", &[Key::Char('-')]);
const PANEL_WIDTH: u16 = 22;
/// In characters, of which each has two dots.
const LARGEST: Size = Size::new(250, 100);
const DOTS_A_KEY: i32 = 2;
const DOTS_A_LEAP: i32 = 16;
const MOST_NAMED: usize = 12;

pub enum MapChoice {
    Nothing,
    Back,
    Go(Point),
}

pub struct MapPane {
    world: WorldNumber,
    zoom: Zoom,
    /// Under the crosshair.
    middle: Point,
    /// Of the latest picture's dots.
    area: Rect,
    /// The latest to have come, which may be of an earlier place.
    map: Option<Arc<WorldMap>>,
    people: Vec<Neighbour>,
}

impl MapPane {
    pub fn new(world: WorldNumber, middle: Point) -> Self {
        Self { world, zoom: Zoom::FINEST, middle, area: Rect::ZERO, map: None, people: Vec::new() }
    }

    pub fn request(&self) -> Option<MapRequest> {
        let Self { world, zoom, middle, area, .. } = *self;
        let width = area.width as u8;
        let height = 2 * area.height as u8;
        (!area.is_empty()).then_some(MapRequest { world, zoom, middle, width, height })
    }

    pub fn show(&mut self, map: Arc<WorldMap>, people: Vec<Neighbour>) {
        self.map = Some(map);
        self.people = people;
    }

    fn shift(&mut self, dx: i32, dy: i32) {
        self.middle = self.middle.offset(dx * self.zoom.cells(), dy * self.zoom.cells());
    }

    fn pan(&mut self, direction: Direction, dots: i32) {
        let (dx, dy) = direction.offset();
        self.shift(dx * dots, dy * dots);
    }

    /// The character that a cell is in, if it is on show.
    fn place_of(&self, point: Point) -> Option<Rect> {
        let (left, top) = self.request()?.corner();
        let (x, y) = self.zoom.dot_of(point);
        let column = u16::try_from(x - left).ok().filter(|&column| column < self.area.width)?;
        let row =
            u16::try_from((y - top).div_euclid(2)).ok().filter(|&row| row < self.area.height)?;
        Some(Rect::new(self.area.x + column, self.area.y + row, 1, 1))
    }

    /// A click brings its place under the crosshair, and one on the crosshair goes there.
    pub fn input(&mut self, input: &Input, settings: &Settings) -> MapChoice {
        let actions =
            [keys::SELECT, keys::BACK, world::keys::MAP, world::keys::ORIGIN, NEARER, FARTHER];
        match (input, settings.direction(input), settings.action(input, &actions)) {
            (Input::Key(Key::Far(direction)), ..) => self.pan(*direction, DOTS_A_LEAP),
            (_, Some(direction), _) => self.pan(direction, DOTS_A_KEY),
            (.., Some(keys::SELECT)) => return MapChoice::Go(self.middle),
            (.., Some(NEARER)) => self.zoom = self.zoom.finer().unwrap_or(self.zoom),
            (.., Some(FARTHER)) => self.zoom = self.zoom.wider().unwrap_or(self.zoom),
            (.., Some(world::keys::ORIGIN)) => self.middle = Point::ORIGIN,
            (.., Some(_)) => return MapChoice::Back,
            (Input::Mouse(mouse), ..)
                if mouse.act == MouseAct::Press(Button::Left) && self.area.contains(mouse.at) =>
            {
                let Some(crosshair) = self.place_of(self.middle) else { return MapChoice::Nothing };
                if crosshair.contains(mouse.at) {
                    return MapChoice::Go(self.middle);
                }
                let columns = i32::from(mouse.at.x) - i32::from(crosshair.x);
                let rows = i32::from(mouse.at.y) - i32::from(crosshair.y);
                self.shift(columns, 2 * rows);
            }
            _ => {}
        }
        MapChoice::Nothing
    }

    /// `own` is where the player is.
    pub fn draw(&mut self, canvas: &mut Canvas, body: Rect, own: Point) -> Chrome {
        let panel_width = if body.width >= 70 { PANEL_WIDTH } else { 0 };
        let [area, panel] = Layout::horizontal([Fill(1), Length(panel_width)]).areas(body);
        self.area = centred(area, LARGEST);
        self.draw_land(canvas);
        self.draw_people(canvas, own);
        self.draw_panel(canvas, inset(panel, 1, 0));

        let mut hints = keys::arrow_hints("move", true);
        hints.extend([
            (NEARER, ""),
            (FARTHER, "zoom"),
            (keys::SELECT, "go there"),
            (keys::BACK, "back"),
        ]);
        Chrome::new("", hints).noting(self.note())
    }

    fn note(&self) -> String {
        let scale = format!("A dot is {0}x{0} cells.", self.zoom.cells());
        let (x, y) = self.zoom.dot_of(self.middle);
        let current = self.map.as_ref().filter(|map| Some(map.request) == self.request());
        let there = match current.map(|map| (&map.at_middle, map.dot(x, y))) {
            Some((Some(name), _)) => format!(", cleared by {name}"),
            Some((None, Some(MapDot { fill: 0, .. }))) => ", untouched".into(),
            _ => String::new(),
        };
        format!("At {}{there}. {scale}", self.middle)
    }

    fn draw_land(&self, canvas: &mut Canvas) {
        canvas.fill(self.area, Style::new().bg(canvas.theme.floor));
        let map = self.map.as_ref().filter(|map| map.request.zoom == self.zoom);
        if let Some((map, request)) = map.zip(self.request()) {
            map_dots::draw(canvas, self.area, map, request.corner());
        }
    }

    /// Each is an `@`, with a name beside it or in a row nearby if that covers no other.
    fn draw_people(&self, canvas: &mut Canvas, own: Point) {
        let theme = canvas.theme;
        let style = Style::new().fg(theme.text).bg(theme.background).bold();
        let others = self.people.iter().map(|other| (other.at, other.name.as_str(), style));
        let all = [(own, "you", style.fg(theme.accent))].into_iter().chain(others);
        let shown: Vec<(Rect, &str, Style)> =
            all.filter_map(|(at, name, style)| Some((self.place_of(at)?, name, style))).collect();
        let mut taken: Vec<Rect> = shown.iter().map(|&(place, ..)| place).collect();
        for &(place, name, style) in shown.iter().take(MOST_NAMED) {
            let rows = [place.y, place.y + 1, place.y.saturating_sub(1)];
            let mut labels =
                rows.into_iter().map(|y| Rect::new(place.right(), y, name.len() as u16, 1));
            let is_free = |label: &Rect| {
                self.area.union(*label) == self.area
                    && !taken.iter().any(|other| other.intersects(*label))
            };
            if let Some(label) = labels.find(is_free) {
                canvas.text(label, name, style);
                taken.push(label);
            }
        }
        for &(place, _, style) in shown.iter().rev() {
            canvas.text(place, "@", style);
        }
        if let Some(crosshair) = self.place_of(self.middle) {
            canvas.text(crosshair, "+", theme.selected);
        }
    }

    fn draw_panel(&self, canvas: &mut Canvas, area: Rect) {
        let Some(map) = &self.map else { return };
        let theme = canvas.theme;
        let gains = map.totals.all_gains();
        let inside = kit::heading(canvas, area, "The world", Hue::Violet, "");
        let count = |count: u64| format::signed_count(count as i64);
        let totals = [
            ("cleared", count(map.totals.cleared())),
            ("flagged", count(gains.flagged)),
            ("mistakes", count(gains.mistakes)),
            ("since", format::day(map.totals.began_at)),
        ];
        for (line, (label, value)) in inside.rows().zip(&totals) {
            canvas.pair(line, label, value);
        }
        let rest = below(inside, totals.len() as u16 + 1);
        let inside = kit::heading(canvas, rest, "Cleared here by", Hue::Amber, "");
        for (index, (name, colour)) in (0..).zip(&map.clearers) {
            let line = row(inside, index);
            let swatch = if theme.plain { "" } else { "  " };
            let line = canvas.text(line, swatch, theme.player((*colour).into()));
            canvas.text(line, &format!(" {name}"), theme.text);
        }
    }
}
