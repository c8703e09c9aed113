//! The Custom form and the Survey's introduction.

use ratatui::{layout::Rect, text::Line};

use super::{controls::NO_GUESS, guide};
use crate::{
    cabinet::{Level, Picked, Picker, PlayerRecords},
    games::minesweeper::{
        level,
        rules::{DENSITIES, Preset, Setup, Shape},
    },
    term::Direction,
    ui::{Canvas, Hint, Input, Item, Menu, TextInput, below, inset, keys, settings::Settings, top},
};

/// A whole number that can be typed, or stepped with the arrows.
struct Number(TextInput);

impl Number {
    fn new(value: impl Into<u32>) -> Self {
        Self(TextInput::new(&value.into().to_string(), 6, |c| c.is_ascii_digit()))
    }

    fn value(&self) -> u32 {
        self.0.text().parse().unwrap_or(0)
    }

    fn input(&mut self, input: &Input, settings: &Settings, least: u32, most: u32) {
        match Menu::nudge(input, settings) {
            Some(way) => {
                *self = Self::new(
                    self.value().saturating_add_signed(way.offset().0).min(most).max(least),
                );
            }
            None => {
                self.0.input(input);
            }
        }
    }

    /// The next digit starts the number afresh.
    fn settle(&mut self) {
        *self = Self::new(self.value());
    }
}

/// What the forms share: the last row starts the game, and so does Enter on any row.
fn outcome(
    form: &impl Picker,
    chosen: Option<usize>,
    last: usize,
    input: &Input,
    settings: &Settings,
) -> Picked {
    let starts = chosen.is_some_and(|row| row == last || !matches!(input, Input::Pick(_)));
    match form.highlighted(settings) {
        Some(level) if starts => Picked::Level(level.into()),
        _ if settings.asks(input, keys::BACK) => Picked::Back,
        _ => Picked::Nothing,
    }
}

/// The fields, whose first has the form's title over it. Gives the area that is left.
fn draw_fields(canvas: &mut Canvas, area: Rect, menu: &mut Menu, items: &[Item]) -> Rect {
    let rows = Menu::height(items);
    menu.draw(canvas, Rect { width: area.width.saturating_sub(1), ..top(area, rows) }, items);
    inset(below(area, rows + 1), 1, 0)
}

/// Says why the game cannot start.
fn draw_objection(canvas: &mut Canvas, area: Rect, why: String) {
    canvas.paragraph(area, Line::styled(why, canvas.theme.bad));
}

fn form_hints() -> Vec<Hint> {
    vec![(keys::DOWN, "next"), (keys::RIGHT, "change, or type"), (keys::SELECT, "play")]
}

pub struct CustomForm {
    menu: Menu,
    /// Width, height and mines.
    numbers: [Number; 3],
}

impl Default for CustomForm {
    fn default() -> Self {
        let Shape { grid, mines } = Preset::CUSTOM.shape;
        let numbers = [Number::new(grid.width), Number::new(grid.height), Number::new(mines)];
        Self { menu: Menu::default(), numbers }
    }
}

impl CustomForm {
    const GUESSING: usize = 3;
    const START: usize = 4;

    fn shape(&self) -> Result<Shape, String> {
        let [width, height, mines] = self.numbers.each_ref().map(Number::value);
        Shape::new(width, height, mines)
    }

    fn most_mines(&self) -> u32 {
        let side =
            |number: &Number| number.value().clamp(*Shape::SIDES.start(), *Shape::SIDES.end());
        side(&self.numbers[0]) * side(&self.numbers[1]) - 1
    }
}

impl Picker for CustomForm {
    fn input(&mut self, input: &Input, settings: &mut Settings) -> Picked {
        let before = self.menu.selected;
        let chosen = self.menu.input(input, settings, Self::START + 1);
        let row = self.menu.selected;
        let most_mines = self.most_mines();
        if row != before {
            for number in &mut self.numbers {
                number.settle();
            }
        }
        match row {
            0 | 1 => {
                self.numbers[row].input(input, settings, *Shape::SIDES.start(), *Shape::SIDES.end())
            }
            2 => self.numbers[row].input(input, settings, 1, most_mines),
            Self::GUESSING
                if matches!(input, Input::Pick(_)) || Menu::nudge(input, settings).is_some() =>
            {
                settings.turn(NO_GUESS, Direction::Right);
            }
            _ => {}
        }
        outcome(self, chosen, Self::START, input, settings)
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, records: &dyn PlayerRecords) {
        let labels = [
            "Width (2 to 100)".into(),
            "Height (2 to 100)".into(),
            format!("Mines (1 to {})", self.most_mines()),
        ];
        let mut items: Vec<Item> = labels
            .into_iter()
            .zip(&self.numbers)
            .map(|(label, n)| Item::adjustable(label, n.0.text()))
            .collect();
        let standing = self.highlighted(canvas.settings).map(|level| records.standing(&level));
        items.extend([
            Item::adjustable(NO_GUESS.label, canvas.settings.value(NO_GUESS)),
            Item::new("Play", standing.unwrap_or_default()).under(Some("")),
        ]);
        items[0].heading = Some("Custom");
        let rest = draw_fields(canvas, area, &mut self.menu, &items);
        match self.shape() {
            Ok(shape) => {
                let density = 100.0 * f64::from(shape.mines) / shape.grid.area() as f64;
                let text = format!(
                    "Density {density:.1}%: the share of cells with a mine. \
                     Beginner has 12.3% and Expert 20.6%."
                );
                guide::draw_about(canvas, rest, "Your board", &text, Some(shape.grid));
            }
            Err(why) => draw_objection(canvas, rest, format!("Not yet: {why}.")),
        }
    }

    fn highlighted(&self, settings: &Settings) -> Option<Level> {
        Some(level::of(Setup::custom(self.shape().ok()?, settings.is_on(NO_GUESS))))
    }

    fn hints(&self) -> Vec<Hint> {
        form_hints()
    }
}

pub struct SurveyForm {
    menu: Menu,
    size: Number,
    density: usize,
}

impl Default for SurveyForm {
    fn default() -> Self {
        let density = DENSITIES.iter().position(|density| density == Setup::SURVEY_DENSITY);
        Self {
            menu: Menu::default(),
            size: Number::new(Setup::SURVEY_SIZE),
            density: density.unwrap_or(0),
        }
    }
}

impl SurveyForm {
    const START: usize = 2;

    fn setup(&self) -> Option<Setup> {
        let size =
            self.size.value().try_into().ok().filter(|size| Setup::SURVEY_SIZES.contains(size))?;
        Some(Setup::survey(size, &DENSITIES[self.density]))
    }
}

impl Picker for SurveyForm {
    fn input(&mut self, input: &Input, settings: &mut Settings) -> Picked {
        let chosen = self.menu.input(input, settings, Self::START + 1);
        let sizes = Setup::SURVEY_SIZES;
        match (self.menu.selected, Menu::nudge(input, settings)) {
            (0, _) => {
                self.size.input(input, settings, (*sizes.start()).into(), (*sizes.end()).into())
            }
            (1, Some(way)) => {
                self.density = Menu::turn(self.density, DENSITIES.len(), way.offset().0);
            }
            _ => self.size.settle(),
        }
        outcome(self, chosen, Self::START, input, settings)
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, records: &dyn PlayerRecords) {
        let density = &DENSITIES[self.density];
        let standing = self.highlighted(canvas.settings).map(|level| records.standing(&level));
        let items = [
            Item::adjustable("Size (5 to 30)", self.size.0.text()).under(Some("Survey")),
            Item::adjustable("Density", format!("{} {}%", density.name, density.percent)),
            Item::new("Play", standing.unwrap_or_default()).under(Some("")),
        ];
        let rest = draw_fields(canvas, area, &mut self.menu, &items);
        let Some(Setup { shape, .. }) = self.setup() else {
            return draw_objection(canvas, rest, "The size goes from 5 to 30.".into());
        };
        let text = format!(
            "{0} mines, and only {0} flags. Each open cell earns 1 point and each correct flag 10; \
             every two moves cost 1. The survey ends on a mine, or when you submit. \
             Flag exactly the mines to win.",
            shape.mines
        );
        guide::draw_about(canvas, rest, "How it scores", &text, Some(shape.grid));
    }

    fn highlighted(&self, _settings: &Settings) -> Option<Level> {
        self.setup().map(level::of)
    }

    fn hints(&self) -> Vec<Hint> {
        form_hints()
    }
}
