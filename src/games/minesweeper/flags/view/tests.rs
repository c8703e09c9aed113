use std::time::Duration;

use ratatui::layout::{Position, Rect, Size};

use super::{BLAST, FlagsView};
use crate::{
    cabinet::{Intent, Notation, Scene, Seat, View, Viewer},
    games::minesweeper::flags::{
        notation::FlagsNotation,
        rules::{FlagsGame, FlagsMove, GRID},
        tests::{apply, cell, find, played},
    },
    term::{Button, Direction, Key, Mouse, MouseAct, Picture, Spot, Theme},
    ui::{Canvas, Drawn, Input, settings::Settings},
};

/// What windows of 40x20, 80x24, 160x48 and 200x60 leave.
const PHONE: Size = Size::new(40, 14);
const STANDARD: Size = Size::new(62, 20);
const SIZES: [Size; 4] = [PHONE, STANDARD, Size::new(128, 44), Size::new(168, 56)];

/// B is to move, and behind.
const OPENING: [&str; 6] = ["open 8 8", "open 3 2", "open 8 9", "open 3 3", "open 4 2", "open 4 3"];

/// A game as the second seat has it on screen.
struct Seated {
    game: FlagsGame,
    view: FlagsView,
    scene: Scene,
}

impl Seated {
    fn new(lines: &[&str]) -> Self {
        let viewer = Viewer::Seat(Seat::Second);
        let scene = Scene { since_move: Duration::MAX, viewer, ..Scene::default() };
        Self { game: played(lines), view: FlagsView::default(), scene }
    }

    fn draw(&mut self, theme: &'static Theme, size: Size) -> (Picture, Drawn) {
        let mut picture = Picture::new(size);
        let settings = Settings::default();
        let mut canvas = Canvas::new(&mut picture, theme, &settings);
        let area = canvas.area();
        self.view.draw(&self.game, &mut canvas, area, &self.scene);
        let drawn = canvas.drawn;
        (picture, drawn)
    }

    fn text(&mut self, size: Size) -> String {
        self.draw(Theme::ASCII, size).0.text()
    }

    /// What the input comes to, in a few words.
    fn input(&mut self, input: Input) -> String {
        match self.view.input(&self.game, Seat::Second, &input, &Settings::default()) {
            Intent::Move(step) => FlagsNotation.write(&self.game, &step).unwrap(),
            Intent::Refused(why) => why.to_string(),
            Intent::Ignored => "ignored".into(),
            _ => "handled".into(),
        }
    }

    fn press(&mut self, key: Key) -> String {
        self.input(Input::Key(key))
    }

    /// Of a cell in the latest picture.
    fn place(&self, row: u16, column: u16) -> Rect {
        self.view.viewport.place(Position::new(column - 1, row - 1))
    }

    fn drag(&mut self, from: Position, to: Position) -> String {
        self.input(Input::Mouse(Mouse { act: MouseAct::Press(Button::Left), at: from }));
        self.input(Input::Mouse(Mouse { act: MouseAct::Drag, at: to }));
        self.input(Input::Mouse(Mouse { act: MouseAct::Release(Button::Left), at: to }))
    }

    fn click(&mut self, row: u16, column: u16) -> String {
        let at = self.place(row, column).as_position();
        self.drag(at, at)
    }

    fn spots(&mut self, theme: &'static Theme, size: Size, row: u16, column: u16) -> Vec<Spot> {
        let (picture, _) = self.draw(theme, size);
        let place = self.place(row, column);
        place.positions().map(|at| picture.row(at.y)[usize::from(at.x)]).collect()
    }
}

#[test]
fn the_pictures_are_as_they_were() {
    let mut seated = Seated::new(&OPENING);
    insta::assert_snapshot!("ascii", seated.text(STANDARD));
    seated.press(Key::Char('b'));
    insta::assert_snapshot!("aiming", seated.draw(Theme::ALL[0], STANDARD).0.text());
    insta::assert_snapshot!("phone", Seated::new(&OPENING).text(PHONE));
}

#[test]
fn keys_open_and_blast_and_the_screens_keys_are_left_alone() {
    let mut seated = Seated::new(&OPENING);
    assert_eq!(seated.press(Key::Enter), "open 9 9");
    seated.press(Key::Arrow(Direction::Up));
    assert_eq!(seated.press(Key::Enter), "That cell is already open.");
    seated.press(Key::Far(Direction::Right));
    seated.press(Key::Char('b'));
    assert_eq!(seated.press(Key::Char(' ')), "blast 8 16");
    assert_eq!(seated.press(Key::Escape), "handled");
    assert_eq!(seated.press(Key::Char(' ')), "open 8 16");
    for key in "rxevtp?".chars().map(Key::Char).chain([Key::Escape]) {
        assert_eq!(seated.press(key), "ignored");
    }

    let mut waiting = Seated::new(&[]);
    assert_eq!(waiting.press(Key::Enter), "It is not your turn.");
    assert_eq!(waiting.press(Key::Char('b')), "You can blast only while you are behind.");
}

#[test]
fn a_release_opens_the_cell_under_it_at_every_size_and_off_the_board_nothing() {
    for size in SIZES {
        let mut seated = Seated::new(&OPENING);
        seated.draw(Theme::ALL[0], size);
        let pressed = seated.place(6, 1).as_position();
        for at in seated.place(10, 16).positions() {
            assert_eq!(seated.drag(pressed, at), "open 10 16", "{size}");
        }
        assert_eq!(seated.drag(pressed, Position::ORIGIN), "handled");
        assert_eq!(seated.drag(Position::ORIGIN, pressed), "ignored");
    }
}

#[test]
fn a_mouse_alone_places_a_blast_and_then_fires_or_cancels_it() {
    let mut seated = Seated::new(&OPENING);
    let press_button = |seated: &mut Seated| {
        let (picture, drawn) = seated.draw(Theme::ALL[0], STANDARD);
        let button = picture.area().positions().find_map(|at| drawn.button_at(at)).unwrap();
        assert_eq!(*button, Input::Act(BLAST));
        seated.input(button.clone());
    };
    press_button(&mut seated);
    assert_eq!(seated.click(3, 12), "handled");
    assert_eq!(seated.click(3, 12), "blast 3 12");
    press_button(&mut seated);
    assert_eq!(seated.click(3, 12), "open 3 12");
    press_button(&mut seated);
    seated.input(Input::Mouse(Mouse { act: MouseAct::Press(Button::Right), at: Position::ORIGIN }));
    assert_eq!(seated.click(3, 12), "open 3 12");
}

#[test]
fn a_small_window_follows_the_last_move_and_shows_the_cursor_before_it_digs() {
    let mut seated = Seated::new(&[]);
    seated.text(PHONE);
    seated.press(Key::Far(Direction::Down));
    assert!(seated.text(PHONE).contains("▴ 5 more ▴"));
    let step = FlagsMove::Open(cell(4, 1));
    apply(&mut seated.game, &step).unwrap();
    seated.view.follow(&seated.game, &step);
    assert!(seated.text(PHONE).contains("2 . . ."));
    assert_eq!(seated.press(Key::Enter), "handled");
    assert!(seated.text(PHONE).contains("▴ 5 more ▴"));
    assert_eq!(seated.press(Key::Enter), "open 16 9");
}

#[test]
fn the_last_move_is_marked_in_every_theme_and_size() {
    for theme in Theme::ALL.into_iter().chain([Theme::CONSOLE]) {
        for size in SIZES {
            for (line, column) in [("open 8 8", 8), ("open 8 9", 9)] {
                let marked = Seated::new(&[line]).spots(theme, size, 8, column);
                let earlier = Seated::new(&[line, "open 4 4"]).spots(theme, size, 8, column);
                assert!(marked != earlier, "{line} in {} at {size}", theme.name);
            }
        }
    }
}

#[test]
fn the_mines_show_only_once_the_match_has_ended() {
    let mut seated = Seated::new(&OPENING);
    let mines = |seated: &mut Seated| seated.text(STANDARD).matches('*').count();
    assert_eq!(mines(&mut seated), 0);

    // As when somebody resigns.
    seated.scene.revealed = Some(Duration::ZERO);
    assert_eq!(mines(&mut seated), 48);
    assert_eq!(seated.press(Key::Enter), "ignored");

    // A replay keeps them for its end.
    seated.scene.viewer = Viewer::Watcher;
    assert_eq!(mines(&mut seated), 0);
    find(&mut seated.game, 25);
    assert_eq!(mines(&mut seated), 23);
}

#[test]
fn the_cells_grow_with_the_window() {
    let width = |size| {
        let mut seated = Seated::new(&[]);
        seated.draw(Theme::ALL[0], size);
        seated.view.viewport.area.width / u16::from(GRID.width)
    };
    assert_eq!(SIZES.map(width), [2, 2, 4, 6]);
}
