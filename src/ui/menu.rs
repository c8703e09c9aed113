//! A scrolling list with one selected item, for keys and mouse.

use ratatui::{
    layout::Rect,
    style::Style,
    widgets::{Row, Table},
};

use super::{
    action::{Input, keys},
    area::{inset, row},
    canvas::Canvas,
    kit,
    settings::Settings,
};
use crate::term::{Direction, Key};

/// A menu's row: a label at the left, and a detail at the right.
#[derive(Default)]
pub struct Item {
    pub label: String,
    pub detail: String,
    /// Starts a group: a line with this heading, which may be empty, goes above it.
    pub heading: Option<&'static str>,
    /// The detail is a value, between arrows that change it.
    pub adjustable: bool,
}

impl Item {
    pub fn new(label: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { label: label.into(), detail: detail.into(), ..Self::default() }
    }

    pub fn adjustable(label: impl Into<String>, value: impl Into<String>) -> Self {
        Self { adjustable: true, ..Self::new(label, value) }
    }

    /// Makes it the first of a group, if there is a heading.
    pub fn under(self, heading: Option<&'static str>) -> Self {
        Self { heading, ..self }
    }
}

/// Which item of a list is selected, and how far the list is scrolled.
#[derive(Default)]
pub struct Menu {
    pub selected: usize,
    top: usize,
}

impl Menu {
    /// Moves the selection. Returns the item's number if the input chose it.
    pub fn input(&mut self, input: &Input, settings: &Settings, count: usize) -> Option<usize> {
        const PAGE: usize = 10;
        let last = count.checked_sub(1)?;
        let at = self.selected.min(last);
        self.selected = match (input, settings.direction(input)) {
            (&Input::Pick(item) | &Input::Nudge(item, _), _) => item,
            (Input::Key(Key::Far(Direction::Up)), _) => at.saturating_sub(PAGE),
            (Input::Key(Key::Far(Direction::Down)), _) => at + PAGE,
            (Input::Key(Key::Far(Direction::Left)), _) => 0,
            (Input::Key(Key::Far(Direction::Right)), _) => last,
            (Input::Mouse(_), Some(Direction::Up)) => at.saturating_sub(1),
            (Input::Mouse(_), Some(Direction::Down)) => at + 1,
            (_, Some(Direction::Up)) => (at + last) % count,
            (_, Some(Direction::Down)) | (Input::Key(Key::Tab), _) => (at + 1) % count,
            _ => at,
        }
        .min(last);
        let chose = matches!(input, Input::Pick(_)) || settings.asks(input, keys::SELECT);
        chose.then_some(self.selected)
    }

    /// The value that follows this one in a ring; the first, if it is not among them.
    pub fn after<T: Clone + PartialEq>(all: &[T], current: &T) -> T {
        let next = all.iter().skip_while(|&one| one != current).nth(1);
        next.or(all.first()).unwrap_or(current).clone()
    }

    /// The place that is `step` away in a ring of `count` values.
    pub fn turn(place: usize, count: usize, step: i32) -> usize {
        (place as i32 + step).rem_euclid(count as i32) as usize
    }

    /// The way, left or right, in which the input changes the selected item.
    pub fn nudge(input: &Input, settings: &Settings) -> Option<Direction> {
        match input {
            Input::Nudge(_, direction) => Some(*direction),
            _ => settings.direction(input).filter(|direction| direction.offset().0 != 0),
        }
    }

    /// The rows that show all of these items, with their headings.
    pub fn height(items: &[Item]) -> u16 {
        let headings = items.iter().filter(|item| item.heading.is_some()).count();
        (items.len() + headings) as u16
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect, items: &[Item]) {
        let mut lines = Vec::new();
        for (index, item) in items.iter().enumerate() {
            lines.extend(item.heading.map(MenuRow::Heading));
            lines.push(MenuRow::Item(index));
        }
        for (place, index, selected) in self.draw_frame(canvas, area, &lines) {
            draw_item(canvas, place, index, &items[index], selected);
        }
    }

    /// For rows that the caller draws. It is given the style of the selected one.
    pub fn draw_rows(
        &mut self,
        canvas: &mut Canvas,
        area: Rect,
        count: usize,
        draw: impl Fn(&mut Canvas, Rect, usize, Option<Style>),
    ) {
        for (place, index, selected) in self.draw_frame(canvas, area, &MenuRow::items(count)) {
            draw(canvas, place, index, selected);
        }
    }

    /// For rows with columns, which `table` lays out. Only those in sight are asked for, and the
    /// selected one is given its style.
    pub fn draw_table<'a>(
        &mut self,
        canvas: &mut Canvas,
        area: Rect,
        count: usize,
        table: Table<'a>,
        row: impl Fn(usize, Option<Style>) -> Row<'a>,
    ) {
        let visible = self.draw_frame(canvas, area, &MenuRow::items(count));
        let rows = visible.into_iter().map(|(_, index, selected)| row(index, selected));
        canvas.widget(inset(area, 1, 0), table.rows(rows));
    }

    /// Scrolls, and draws all but the items. Returns each visible item's place and number, with
    /// the style of the selected one.
    fn draw_frame(
        &mut self,
        canvas: &mut Canvas,
        area: Rect,
        lines: &[MenuRow],
    ) -> Vec<(Rect, usize, Option<Style>)> {
        let height = usize::from(area.height).max(1);
        self.scroll_to_selection(lines, height);
        let theme = canvas.theme;
        let mut visible = Vec::new();
        for (place, line) in area.rows().zip(&lines[self.top..]) {
            match *line {
                MenuRow::Heading("") => {}
                MenuRow::Heading(heading) => {
                    let earlier = lines
                        .iter()
                        .take_while(|own| *own != line)
                        .filter(|own| matches!(own, MenuRow::Heading(_)));
                    kit::heading(
                        canvas,
                        inset(place, 1, 0),
                        heading,
                        kit::HEADING_HUES[earlier.count() % kit::HEADING_HUES.len()],
                        "",
                    );
                }
                MenuRow::Item(index) => {
                    let selected = (index == self.selected).then_some(theme.selected);
                    if let Some(style) = selected {
                        canvas.fill(place, style.not_bold());
                        canvas.text(place, "▸", Style::new());
                    }
                    canvas.button(place, Input::Pick(index));
                    visible.push((inset(place, 1, 0), index, selected));
                }
            }
        }
        let mut draw_arrow = |y, arrow, direction| {
            let edge = Rect { x: area.right(), width: 1, ..row(area, y) };
            canvas.link(edge, arrow, theme.accent, Input::Key(Key::Far(direction)));
        };
        if self.top > 0 {
            draw_arrow(0, "▴", Direction::Up);
        }
        if self.top + height < lines.len() {
            draw_arrow(area.height.saturating_sub(1), "▾", Direction::Down);
        }
        visible
    }

    fn scroll_to_selection(&mut self, lines: &[MenuRow], height: usize) {
        if let Some(&MenuRow::Item(last)) = lines.last() {
            self.selected = self.selected.min(last);
        }
        let at = lines.iter().position(|line| *line == MenuRow::Item(self.selected)).unwrap_or(0);
        let margin = usize::from(height > 2);
        self.top = self.top.min(at.saturating_sub(margin));
        self.top = self.top.max((at + 1 + margin).saturating_sub(height));
        self.top = self.top.min(lines.len().saturating_sub(height));
    }
}

#[derive(PartialEq, Eq)]
enum MenuRow {
    Heading(&'static str),
    Item(usize),
}

impl MenuRow {
    fn items(count: usize) -> Vec<Self> {
        (0..count).map(Self::Item).collect()
    }
}

fn draw_item(canvas: &mut Canvas, area: Rect, index: usize, item: &Item, selected: Option<Style>) {
    let label = selected.unwrap_or(Style::new().fg(canvas.theme.text).bold());
    let detail = selected.map_or(canvas.theme.dim.into(), |_| Style::new());
    let rest = canvas.text(area, &format!("{} ", item.label), label);
    if !item.adjustable {
        canvas.right(rest, &item.detail, detail);
        return;
    }
    let before = canvas.right(rest, &format!("◂ {} ▸", item.detail), detail);
    let arrow = |x: u16| Rect { x: x.saturating_sub(1), width: 3, ..area };
    canvas.button(arrow(before.right()), Input::Nudge(index, Direction::Left));
    canvas.button(arrow(rest.right().saturating_sub(1)), Input::Nudge(index, Direction::Right));
}
