use std::time::Duration;

use ratatui::layout::{Position, Rect, Size};

use super::{RackView, layout::RackLayout};
use crate::{
    cabinet::{Intent, Scene, Seat, View, Viewer},
    games::four::{
        bits::{COLUMNS, ROWS},
        rules::Rack,
    },
    term::{Button, Direction, Key, Mouse, MouseAct, Picture, Spot, Theme},
    ui::{Canvas, Input, settings::Settings},
};

const SMALL: Size = Size::new(29, 8);
const SIZES: [Size; 6] = [
    SMALL,
    Size::new(40, 11),
    Size::new(38, 15),
    Size::new(62, 19),
    Size::new(100, 35),
    Size::new(176, 55),
];

/// A game as the first seat has it on screen.
struct Seated {
    rack: Rack,
    view: RackView,
    scene: Scene,
}

impl Seated {
    fn new(digits: &str) -> Self {
        let scene = Scene { since_move: Duration::MAX, ..Scene::default() };
        Self { rack: Rack::from_digits(digits).unwrap(), view: RackView::default(), scene }
    }

    fn draw(&mut self, theme: &'static Theme, size: Size) -> Picture {
        let mut picture = Picture::new(size);
        let settings = Settings::default();
        let mut canvas = Canvas::new(&mut picture, theme, &settings);
        let area = canvas.area();
        self.view.draw(&self.rack, &mut canvas, area, &self.scene);
        picture
    }

    fn text(&mut self) -> String {
        self.draw(Theme::ASCII, SMALL).text()
    }

    fn spots(&mut self, theme: &'static Theme, size: Size) -> Vec<Spot> {
        let picture = self.draw(theme, size);
        (0..size.height).flat_map(|y| picture.row(y).to_vec()).collect()
    }

    /// What the input comes to, in a word or two.
    fn input(&mut self, input: Input) -> String {
        match self.view.input(&self.rack, Seat::First, &input, &Settings::default()) {
            Intent::Move(step) => format!("drop {}", step.column() + 1),
            Intent::Refused(why) => why.to_string(),
            Intent::Ignored => "ignored".into(),
            _ => "handled".into(),
        }
    }

    fn press(&mut self, key: Key) -> String {
        self.input(Input::Key(key))
    }

    fn mouse(&mut self, act: MouseAct, at: Position) -> String {
        self.input(Input::Mouse(Mouse { act, at }))
    }

    fn note(&self) -> String {
        self.view.dashboard(&self.rack, &self.scene).note.unwrap_or_default()
    }
}

#[test]
fn keys_aim_and_drop_and_the_screens_keys_are_left_alone() {
    let mut seated = Seated::new("111111");
    assert_eq!(seated.press(Key::Enter), "drop 4");
    seated.press(Key::Arrow(Direction::Right));
    assert_eq!(seated.press(Key::Char(' ')), "drop 5");
    assert_eq!(seated.press(Key::Char('7')), "drop 7");
    assert_eq!(seated.press(Key::Char('1')), "Column 1 is full.");
    for mut seated in [seated, Seated::new("1212121")] {
        for key in "rxevtp?8".chars().map(Key::Char).chain([Key::Escape]) {
            assert_eq!(seated.press(key), "ignored");
        }
    }
}

#[test]
fn the_cursor_moves_out_of_turn_and_a_watcher_has_none() {
    let mut seated = Seated::new("4");
    assert_eq!(seated.press(Key::Char('2')), "It is not your turn.");
    assert_eq!(seated.press(Key::Arrow(Direction::Left)), "handled");
    assert!(seated.text().starts_with("  ▾\n"));
    seated.scene.viewer = Viewer::Watcher;
    assert!(seated.text().starts_with('\n'));
}

#[test]
fn a_click_finds_its_hole_at_every_size() {
    for size in SIZES {
        let mut seated = Seated::new("");
        let layout = RackLayout::fitting(seated.draw(Theme::ALL[0], size).area(), true).unwrap();
        for column in 0..COLUMNS {
            for height in 0..ROWS {
                for at in layout.across_hole(column, height).positions() {
                    assert_eq!(layout.height_at(at), Some(height));
                    seated.mouse(MouseAct::Press(Button::Left), at);
                    let dropped = seated.mouse(MouseAct::Release(Button::Left), at);
                    assert_eq!(dropped, format!("drop {}", column + 1));
                }
            }
        }
    }
}

#[test]
fn a_click_that_begins_or_ends_off_the_board_drops_nothing() {
    let mut seated = Seated::new("");
    seated.text();
    let on = Position::new(2, 3);
    assert_eq!(seated.mouse(MouseAct::Release(Button::Left), on), "ignored");
    seated.mouse(MouseAct::Press(Button::Left), on);
    assert_eq!(seated.mouse(MouseAct::Release(Button::Left), Position::new(50, 3)), "ignored");
}

#[test]
fn the_last_move_and_the_winning_line_need_no_colour() {
    assert!(Seated::new("4453").text().contains("| .   .  (O)  X   X   .   . |"));
    assert!(Seated::new("1122334").text().contains("|[X] [X] [X] [X]  .   .   . |"));
}

#[test]
fn a_disc_is_seen_to_fall_in_every_theme_and_size() {
    for theme in Theme::ALL {
        for size in SIZES {
            let mut seated = Seated::new("4");
            let frames = [0, 200, 1000].map(|millis| {
                seated.scene.since_move = Duration::from_millis(millis);
                seated.spots(theme, size)
            });
            assert!(frames[0] != frames[1] && frames[1] != frames[2], "{} {size}", theme.name);
        }
    }
}

#[test]
fn the_board_stays_inside_any_area() {
    for width in 0..130 {
        for height in 0..65 {
            let area = Rect::new(3, 2, width, height);
            let layout = RackLayout::fitting(area, true);
            assert_eq!(layout.is_some(), width >= SMALL.width && height >= SMALL.height);
            assert!(layout.is_none_or(|layout| area.union(layout.whole()) == area));
        }
    }
}

#[test]
fn the_review_is_walked_through_and_shows_nothing_before_the_end() {
    let mut seated = Seated::new("121212");
    let work = seated.view.work(&seated.rack).unwrap();
    assert!(seated.view.work(&seated.rack).is_none());
    assert!(work().unwrap().is_none());
    assert!(!seated.text().contains('?'));
    assert_eq!(seated.note(), "");

    // As when O resigns.
    seated.scene.revealed = Some(Duration::ZERO);
    assert!(seated.text().contains("O??"));
    assert_eq!(seated.note(), "After move 6, O was lost against best play.");
    assert_eq!(seated.press(Key::Char('1')), "ignored");
    seated.press(Key::Char('m'));
    assert!(seated.note().starts_with("The losing move"));
    assert!(seated.text().lines().next().unwrap().contains("L1"));
    seated.press(Key::Arrow(Direction::Left));
    assert!(!seated.text().contains("O??"));
    seated.mouse(MouseAct::Press(Button::Left), Position::new(2, 6));
    assert!(seated.note().starts_with("A mistake for X: column 1 loses"));
    seated.press(Key::Far(Direction::Right));
    assert_eq!(seated.note(), "After move 6, O was lost against best play.");
}

#[test]
fn a_review_that_the_pool_drops_is_asked_for_again_at_the_next_step() {
    let mut seated = Seated::new("1212121");
    let work = seated.view.work(&seated.rack);
    assert_eq!(seated.note(), "Reviewing the game...");
    drop(work);
    assert_eq!(seated.note(), "");
    assert!(seated.view.work(&seated.rack).is_none());
    seated.press(Key::Arrow(Direction::Left));
    assert!(seated.view.work(&seated.rack).is_some());
}

#[test]
fn a_phone_has_discs_in_play_and_under_a_banner() {
    let disc = |rows| RackLayout::fitting(Rect::new(0, 0, 40, rows), true).unwrap().scale.disc;
    assert_eq!([disc(14), disc(11)], [Size::new(3, 3), Size::new(3, 2)]);
}
