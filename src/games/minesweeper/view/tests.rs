use ratatui::layout::Position;

use super::{controls::CELL_SIZE, layout::Panel, palette::Palette, scale::Scale, *};
use crate::{
    games::minesweeper::{
        rules::{PRESETS, Preset},
        testing,
    },
    term::{Key, Picture, Theme},
    ui::Drawn,
};

/// What a game has to itself in windows of 40x20, 80x24 and 160x48.
const PHONE: Size = Size::new(40, 14);
const USUAL: Size = Size::new(62, 21);
const LARGE: Size = Size::new(128, 45);

struct Bench {
    round: Round,
    view: MinesweeperView,
    settings: Settings,
    theme: &'static Theme,
    scene: Scene,
}

impl Bench {
    fn of(round: Round) -> Self {
        let view = MinesweeperView::new(round.setup);
        let theme = Theme::ALL[0];
        Self { round, view, settings: Settings::default(), theme, scene: Scene::default() }
    }

    fn at(id: &str) -> Self {
        let preset = PRESETS.iter().find(|preset| preset.id == id).unwrap();
        Self::of(Round::new(Setup::new(preset, false)))
    }

    /// Its top left cell is empty, with a 1 beside it.
    fn begun() -> Self {
        let mut bench = Self::of(testing::round(Preset::CUSTOM, "..*..\n....*\n....."));
        bench.take(Turn::Open(Cell(0)));
        bench
    }

    fn take(&mut self, turn: Turn) {
        self.round.take(&turn).unwrap();
        self.view.follow(&self.round, &turn);
    }

    fn draw(&mut self, size: Size) -> (Picture, Drawn) {
        let mut picture = Picture::new(size);
        let mut canvas = Canvas::new(&mut picture, self.theme, &self.settings);
        let area = canvas.area();
        self.view.draw(&self.round, &mut canvas, area, &self.scene);
        let drawn = canvas.drawn;
        (picture, drawn)
    }

    fn input(&mut self, input: &Input) {
        let intent = self.view.input(&self.round, Seat::First, input, &self.settings);
        if let Intent::Set(choice, value) = intent {
            self.settings.set(choice, value);
        }
    }

    /// The characters of the cell in this column of the first row.
    fn text_of(&mut self, x: u16) -> String {
        let (picture, _) = self.draw(USUAL);
        let place = self.view.viewport.place(Position::new(x, 0));
        place.positions().map(|at| picture.row(at.y)[usize::from(at.x)].glyph()).collect()
    }
}

#[test]
fn each_level_takes_the_largest_cells_at_which_it_is_whole() {
    let cases = [
        ("beginner", PHONE, 2, Panel::Band),
        ("beginner", USUAL, 4, Panel::Column),
        ("beginner", LARGE, 9, Panel::Column),
        ("easy", USUAL, 4, Panel::Column),
        ("intermediate", USUAL, 2, Panel::Column),
        ("intermediate", LARGE, 4, Panel::Column),
        ("expert", USUAL, 2, Panel::Band),
        ("expert", LARGE, 4, Panel::Header),
        ("evil", USUAL, 2, Panel::Row),
    ];
    for (id, size, width, panel) in cases {
        let mut bench = Bench::at(id);
        bench.draw(size);
        let Plan { scale, panel: shown, .. } = bench.view.plan;
        assert_eq!((scale.width, shown), (width, panel), "{id} in {size}");
        let in_view = bench.view.viewport.visible.area() as usize;
        assert_eq!(in_view, bench.round.field.grid().area(), "{id} in {size}");
    }
}

#[test]
fn experts_clock_ticks_without_a_redraw() {
    let mut bench = Bench::at("expert");
    bench.scene.clock_runs = true;
    let (_, drawn) = bench.draw(USUAL);
    assert!(drawn.ticker.is_some() && drawn.stale_in.is_none());
}

#[test]
fn a_click_finds_the_cell_that_is_drawn_there_at_every_size() {
    for size in CELL_SIZE.values {
        let mut bench = Bench::at("expert");
        bench.settings.set(CELL_SIZE, size);
        bench.draw(LARGE);
        let viewport = bench.view.viewport;
        let grid = bench.round.field.grid();
        assert!(
            size.parse().is_ok_and(|width: u16| width == bench.view.plan.scale.width)
                || *size == "auto"
        );
        for at in viewport.visible.positions() {
            for character in viewport.place(at).positions() {
                let cell = grid.at(at.x.into(), at.y.into());
                assert_eq!(viewport.cell_at(grid, character), cell, "size {size}");
            }
        }
    }
}

#[test]
fn the_zoom_keys_step_through_the_sizes_and_back_to_auto() {
    let mut bench = Bench::at("beginner");
    for (key, value) in [('-', "2"), ('-', "2"), ('+', "auto"), ('+', "6"), ('-', "auto")] {
        bench.draw(USUAL);
        bench.input(&Input::Key(Key::Char(key)));
        assert_eq!(bench.settings.value(CELL_SIZE), value);
    }
    let widths = Scale::WITH_PIXELS.map(|scale| scale.width.to_string());
    assert_eq!(widths, CELL_SIZE.values[1..]);
}

#[test]
fn on_a_phone_the_buttons_reach_every_cell_and_the_flags() {
    for size in ["auto", "4"] {
        let mut bench = Bench::at("evil");
        bench.settings.set(CELL_SIZE, size);
        let mut press = |input: Input| {
            let (picture, drawn) = bench.draw(PHONE);
            let is_offered =
                picture.area().positions().any(|at| drawn.button_at(at) == Some(&input));
            if is_offered {
                bench.input(&input);
            }
            is_offered.then_some(()).ok_or(bench.view.viewport.visible)
        };
        let mut scroll = |way| (0..30).find_map(|_| press(Input::Nudge(0, way)).err()).unwrap();
        assert_eq!(scroll(Direction::Left).x, 0);
        assert_eq!(scroll(Direction::Up).y, 0);
        assert_eq!(scroll(Direction::Right).right(), 30);
        assert_eq!(scroll(Direction::Down).bottom(), 20);
        assert!(press(Input::Act(controls::FLAG_MODE)).is_ok() && bench.view.flag_mode);
    }
}

#[test]
fn no_cursor_adds_a_digit_to_its_cell() {
    let mut bench = Bench::begun();
    bench.settings.set(CELL_SIZE, "2");
    assert_eq!(bench.text_of(0), "· ");
    bench.view.point(&bench.round, Some(0), vec![Pointer { at: 1, colour: 0, is_ping: false }]);
    assert_eq!(bench.text_of(1), "1◂");
    bench.theme = Theme::ASCII;
    assert_eq!([0, 1, 2].map(|x| bench.text_of(x)), ["  ", "1 ", ". "]);
}

#[test]
fn the_board_keeps_its_place_and_any_area_will_do() {
    let sizes = [0, 1, 3, 7, 19, 33, 50]
        .map(|rows| [0, 2, 9, 31, 56, 140].map(|columns| Size::new(columns, rows)));
    for theme in [Theme::ALL[0], Theme::ALL[2], Theme::CONSOLE, Theme::ASCII] {
        for (size, cell) in sizes.as_flattened().iter().zip(CELL_SIZE.values.iter().cycle()) {
            let survey = Bench::of(Round::new(Setup::survey(12, Setup::SURVEY_DENSITY)));
            for mut bench in [Bench::begun(), survey] {
                bench.theme = theme;
                bench.settings.set(CELL_SIZE, cell);
                let before = bench.draw(*size).1.board;
                if bench.round.field.is_laid() {
                    bench.take(Turn::Open(Cell(2)));
                    bench.scene.revealed = Some(std::time::Duration::MAX);
                }
                assert_eq!(bench.draw(*size).1.board, before);
            }
        }
    }
}

#[test]
fn only_a_level_with_odds_offers_them() {
    for preset in &PRESETS {
        let bench = Bench::at(preset.id);
        let hints = bench.view.dashboard(&bench.round, &bench.scene).hints;
        assert_eq!(hints.contains(&(controls::ODDS, "odds")), preset.id != "hard");
    }
}

#[test]
fn a_result_has_plain_words_and_keeps_its_figures_apart() {
    let mut bench = Bench::begun();
    bench.take(Turn::Open(Cell(2)));
    bench.scene.revealed = Some(std::time::Duration::ZERO);
    let Dashboard { counters, details, .. } = bench.view.dashboard(&bench.round, &bench.scene);
    // Ten of the thirteen safe cells.
    assert_eq!(
        counters[1..],
        [("Cleared", "76%".into()), ("Moves", "2".into()), ("Est. time", "-".into())]
    );
    assert_eq!(details[0].0, "3BV");
}

#[test]
fn every_sign_has_a_contrast_of_four_and_a_half_with_its_tile() {
    for theme in Theme::ALL.into_iter().filter(|theme| theme.has_art()) {
        let Palette { covered, flagged, spent, mine, cursor, safe, danger, .. } =
            *Palette::of(theme);
        let coats = [covered, flagged, spent, mine, cursor, safe, danger];
        let mut pairs = coats.map(|coat| (coat.ink, coat.bevel.face)).to_vec();
        pairs.push((theme.bad, theme.floor));
        for (ink, face) in pairs {
            let contrast = crate::testing::contrast(ink, face);
            assert!(contrast >= 4.5, "{}: {ink} on {face} is {contrast}", theme.name);
        }
    }
}
