use std::time::Duration;

use ratatui::layout::{Position, Size};

use super::SnakeView;
use crate::{
    cabinet::{Actor, Intent, Rules, Scene, Seat, View},
    games::snake::rules::{Garden, Square, Turn},
    term::{
        Button,
        Direction::{self, Down, Left, Right, Up},
        Display, Mouse, MouseAct, Picture, Theme,
    },
    ui::{Canvas, Input, settings::Settings},
};

/// What windows of 40x20, 80x24 and 160x48 leave.
const PHONE: Size = Size::new(40, 14);
const STANDARD: Size = Size::new(62, 21);
const LARGE: Size = Size::new(128, 45);

fn take(garden: &mut Garden, turn: Turn) {
    garden.apply(Actor::PLAYER, Duration::ZERO, &turn).unwrap();
}

/// After a step each of these ways.
fn after(ways: &[Direction]) -> Garden {
    let mut garden = Garden::default();
    take(&mut garden, Turn::Food(Square { x: 12, y: 8 }));
    for &way in ways {
        if garden.can_steer(way) {
            take(&mut garden, Turn::Steer(way));
        }
        take(&mut garden, Turn::Step);
    }
    garden
}

fn draw(view: &mut SnakeView, garden: &Garden, theme: &'static Theme, size: Size) -> Picture {
    let mut picture = Picture::new(size);
    let settings = Settings::default();
    let mut canvas = Canvas::new(&mut picture, theme, &settings);
    let area = canvas.area();
    view.draw(garden, &mut canvas, area, &Scene::default());
    picture
}

fn text(garden: &Garden, size: Size) -> String {
    draw(&mut SnakeView::default(), garden, Theme::ASCII, size).text()
}

#[test]
fn the_plain_snake_can_be_read_at_every_size() {
    assert!(text(&after(&[]), STANDARD).contains("[][]oo        ()"));
    assert!(text(&after(&[Down, Left]), Size::new(40, 18)).contains("<+"));
    assert!(text(&after(&[]), Size::new(40, 18)).contains("~=>    @"));
    assert!(text(&after(&[]), PHONE).contains("''P    *"));
    assert!(text(&after(&[Down]), PHONE).contains("'b    *"));
    assert!(text(&after(&[Up; 9]), STANDARD).contains("xx"));
}

#[test]
fn the_eyes_are_at_the_sides_of_the_way_that_it_goes() {
    const BLACK: u8 = 16;
    for (way, eyes, pupils) in [(Right, ":", &[1, 1][..]), (Up, "••", &[2]), (Down, "••", &[2])]
    {
        let draw = |size| draw(&mut SnakeView::default(), &after(&[way]), Theme::ALL[0], size);
        assert!(draw(STANDARD).text().contains(eyes));
        let picture = draw(LARGE);
        let pupils_in = |y: u16| {
            let halves = picture.row(y / 2).iter().map(|spot| spot.halves()[usize::from(y % 2)]);
            halves.filter(|&colour| colour == BLACK).count()
        };
        let rows: Vec<_> = (0..2 * LARGE.height).map(pupils_in).filter(|&n| n > 0).collect();
        assert_eq!(rows, pupils, "{way:?}");
    }
}

#[test]
fn a_tap_steers_to_its_side_of_the_head_on_a_phone() {
    let tap = |ways: &[Direction], x, y| {
        let garden = after(ways);
        let mut view = SnakeView::default();
        draw(&mut view, &garden, Theme::ALL[0], PHONE);
        let mouse = Mouse { act: MouseAct::Press(Button::Left), at: Position::new(x, y) };
        match view.input(&garden, Seat::First, &Input::Mouse(mouse), &Settings::default()) {
            Intent::Move(Turn::Steer(way)) => Some(way),
            _ => None,
        }
    };
    assert_eq!(tap(&[], 30, 7), Some(Right));
    assert_eq!(tap(&[], 30, u16::MAX), Some(Down));
    assert_eq!(tap(&[Right], 30, 7), Some(Up));
    assert_eq!(tap(&[Right], 30, 9), Some(Down));
    assert_eq!(tap(&[Up], 12, 0), Some(Left));
    assert_eq!(tap(&[Up], 14, 0), Some(Right));
}

#[test]
fn a_step_takes_few_bytes_however_long_the_snake() {
    for (size, budget) in [(PHONE, 160), (STANDARD, 450), (LARGE, 900)] {
        for length in [3, 100] {
            let mut garden = after(&[Right]);
            let coil = (0..length).map(|behind: u8| {
                let along = (behind + 19) % 28;
                let lap = (behind + 19) / 28;
                Square { x: if lap.is_multiple_of(2) { 27 - along } else { along }, y: 10 + lap }
            });
            garden.body = coil.collect();
            let mut display = Display::default();
            let mut bytes = Vec::new();
            for _ in 0..2 {
                take(&mut garden, Turn::Step);
                bytes.clear();
                let picture = draw(&mut SnakeView::default(), &garden, Theme::ALL[0], size);
                display.update(&picture, true, &mut bytes);
            }
            assert!(bytes.len() <= budget, "{size}, {length} long: {} bytes", bytes.len());
        }
    }
}
