//! The mines left, the face, the clock and the switches, in each form that the panel takes.

use ratatui::{
    layout::{Alignment, Rect, Size},
    style::Style,
};

use super::{
    cells::FLAG,
    controls,
    face::Mood,
    layout::{Panel, Plan},
};
use crate::{
    cabinet::{Outcome, Scene, Status, Viewer},
    games::minesweeper::rules::{Occasion, Round},
    term::Hue,
    ui::{Canvas, Input, below, centred, indented, keys, kit, row, to_next_second, top},
};

/// Of the switch with both of its sides on show.
const SWITCH_WIDTH: u16 = 15;
const TOGGLE_WIDTH: u16 = 6;
const ZOOM_WIDTH: u16 = 6;
const LABELLED_ZOOM_WIDTH: u16 = 12;

/// Where the parts go that every form has.
struct Places {
    face: Rect,
    switch: Rect,
    zoom: Rect,
}

pub struct Meters<'a> {
    pub plan: &'a Plan,
    /// A mouse button is down on a cell.
    pub is_pressed: bool,
    pub flag_mode: bool,
}

impl Meters<'_> {
    pub fn draw(&self, round: &Round, canvas: &mut Canvas, scene: &Scene) {
        let area = self.plan.meters;
        if round.setup.occasion == Occasion::Lesson {
            return self.draw_lesson_meters(round, canvas, scene);
        }
        let mines = match round.status() {
            _ if !round.setup.preset.shows_count => "---".into(),
            Status::Over(Outcome::Won) => "000".into(),
            _ => format!("{:03}", round.flags_left()),
        };
        let places = match self.plan.panel {
            Panel::Row => draw_row(canvas, area, &mines, scene),
            Panel::Band => draw_band(canvas, area, &mines, scene),
            Panel::Header => draw_header(canvas, area, &mines, scene),
            Panel::Column => draw_column(canvas, area, &mines, scene),
        };
        let mood = Mood::of(round.status(), self.is_pressed);
        let face = mood.draw(canvas, places.face);
        if scene.viewer == Viewer::Watcher {
            return;
        }
        if round.setup.occasion != Occasion::Daily {
            canvas.button(face, Input::Act(keys::NEW));
        }
        if canvas.settings.is_on(controls::FLAG_SWITCH) || self.flag_mode {
            self.draw_switch(canvas, places.switch.intersection(area));
        }
        if self.plan.scales.len() > 1 {
            draw_zoom(canvas, places.zoom.intersection(area));
        }
    }

    /// What a clock in pixels shows. One in text keeps itself going.
    pub fn pixel_seconds(&self, scene: &Scene) -> Option<u64> {
        matches!(self.plan.panel, Panel::Header | Panel::Column).then(|| scene.clock.as_secs())
    }

    pub fn ask_for_next_second(&self, canvas: &mut Canvas, scene: &Scene) {
        if scene.clock_runs && self.pixel_seconds(scene).is_some() {
            canvas.retouch_in(to_next_second(scene.clock));
        }
    }

    /// A lesson has no clock to beat, and no face to start it afresh.
    fn draw_lesson_meters(&self, round: &Round, canvas: &mut Canvas, scene: &Scene) {
        let line = self.plan.meters;
        canvas.text(line, &format!(" Mines left: {} ", round.flags_left()), canvas.theme.meter);
        if scene.viewer != Viewer::Watcher {
            let switch = indented(line, line.width.saturating_sub(TOGGLE_WIDTH));
            self.draw_switch(canvas, switch);
        }
    }

    /// Says what the left button does.
    fn draw_switch(&self, canvas: &mut Canvas, area: Rect) {
        let theme = canvas.theme;
        let toggle = Input::Act(controls::FLAG_MODE);
        if area.width < SWITCH_WIDTH {
            let (label, style) =
                if self.flag_mode { (" flag ", theme.danger) } else { (" dig  ", idle(canvas)) };
            canvas.link(area, label, style, toggle);
            return;
        }
        let place = centred(area, Size::new(SWITCH_WIDTH, 1));
        if self.flag_mode {
            let rest = canvas.link(place, "  dig  ", idle(canvas), toggle);
            canvas.text(rest, " ▸ flag ", theme.danger);
        } else {
            let rest = canvas.text(place, " ▸ dig ", theme.player(0).bold());
            canvas.link(rest, &format!(" {FLAG} flag "), idle(canvas), toggle);
        }
    }
}

/// The style of a button that is not lit.
fn idle(canvas: &Canvas) -> Style {
    Style::new().fg(canvas.theme.dim).bg(canvas.theme.bar)
}

fn draw_zoom(canvas: &mut Canvas, area: Rect) {
    let label = if area.width >= LABELLED_ZOOM_WIDTH { " zoom " } else { "" };
    let place = centred(area, Size::new(ZOOM_WIDTH + label.len() as u16, 1));
    let key = idle(canvas).fg(canvas.theme.accent).bold();
    let rest = canvas.link(place, " - ", key, Input::Act(controls::ZOOM_OUT));
    let rest = canvas.text(rest, label, canvas.theme.dim);
    canvas.link(rest, " + ", key, Input::Act(controls::ZOOM_IN));
}

/// The clock is text here, which a visit keeps going without drawing anything else.
fn draw_row(canvas: &mut Canvas, line: Rect, mines: &str, scene: &Scene) -> Places {
    let meter = canvas.theme.meter;
    canvas.text(line, &format!(" {mines} "), meter);
    canvas.seconds(line, scene.clock, scene.clock_runs, meter);
    let face = centred(line, Size::new(4, 1));
    let is_wide = line.width >= 56;
    let (gap, switch, zoom) = if is_wide {
        (4, SWITCH_WIDTH, LABELLED_ZOOM_WIDTH)
    } else {
        (1, TOGGLE_WIDTH, ZOOM_WIDTH)
    };
    let (gap, switch) = if canvas.theme.plain { (1, TOGGLE_WIDTH) } else { (gap, switch) };
    let has_room_for_zoom = face.x >= line.x + 5 + zoom + gap;
    Places {
        face,
        switch: Rect { x: face.right() + gap, width: switch, ..face },
        zoom: if has_room_for_zoom {
            Rect { x: face.x - gap - zoom, width: zoom, ..face }
        } else {
            Rect::ZERO
        },
    }
}

fn draw_band(canvas: &mut Canvas, area: Rect, mines: &str, scene: &Scene) -> Places {
    let theme = canvas.theme;
    canvas.text(row(area, 1), "MINES", Style::new().fg(theme.hue(Hue::Coral)).bold());
    canvas.right(row(area, 1), "TIME ", Style::new().fg(theme.hue(Hue::Amber)).bold());
    let mut places = draw_row(canvas, row(area, 2), mines, scene);
    places.face = area;
    if places.switch.width < SWITCH_WIDTH {
        // This face is wider than a row's.
        places.switch.x += 2;
        places.zoom.x = places.zoom.x.saturating_sub(3);
    }
    places
}

fn draw_header(canvas: &mut Canvas, area: Rect, mines: &str, scene: &Scene) -> Places {
    let area = below(area, u16::from(area.height > 6));
    let width = ((area.width - SWITCH_WIDTH) / 2 - 1).min(if area.height >= 8 { 34 } else { 17 });
    let left = Rect { width, ..area };
    let right = Rect { x: area.right() - width, ..left };
    draw_mines(canvas, left, mines);
    draw_clock(canvas, right, scene);
    let middle = Rect { x: left.right(), width: right.x - left.right(), ..area };
    let wing = middle.width.saturating_sub(2 * area.height.min(10)) / 2;
    if wing < SWITCH_WIDTH + 2 {
        let switch = row(middle, area.height - 1);
        return Places { face: top(middle, area.height - 1), switch, zoom: Rect::ZERO };
    }
    let zoom = Rect { width: wing, ..row(middle, area.height / 2) };
    Places { face: middle, switch: Rect { x: middle.right() - wing, ..zoom }, zoom }
}

fn draw_column(canvas: &mut Canvas, area: Rect, mines: &str, scene: &Scene) -> Places {
    let is_large = area.height >= 36 && area.width >= 34;
    let (figure_rows, face_rows, switch_rows) = match area.height {
        _ if is_large => (10, 10, 3),
        24.. => (5, 5, 3),
        _ => (5, 5, 2),
    };
    let spare = area.height.saturating_sub(2 * figure_rows + face_rows + switch_rows);
    let gap = (spare / 3).min(3);
    let mut rest = below(area, (spare - 3 * gap) / 2);
    let mut take = |rows| {
        let taken = top(rest, rows);
        rest = below(rest, rows + gap);
        taken
    };
    draw_mines(canvas, take(figure_rows), mines);
    let face = take(face_rows);
    draw_clock(canvas, take(figure_rows), scene);
    let switches = take(switch_rows);
    Places { face, switch: row(switches, 0), zoom: row(switches, switch_rows - 1) }
}

fn draw_mines(canvas: &mut Canvas, area: Rect, mines: &str) {
    let inside = kit::heading(canvas, area, "Mines left", Hue::Coral, "");
    kit::big(canvas, inside, mines, Hue::Coral, Alignment::Center);
}

fn draw_clock(canvas: &mut Canvas, area: Rect, scene: &Scene) {
    let inside = kit::heading(canvas, area, "Time", Hue::Amber, "");
    let seconds = format!("{:03}", scene.clock.as_secs());
    kit::big(canvas, inside, &seconds, Hue::Amber, Alignment::Center);
}
