use std::time::Duration;

use ratatui::layout::{Position, Size};

use super::{TrayView, motion};
use crate::{
    cabinet::{Intent, Scene, Seat, View},
    games::twenty48::rules::{Travel, Tray, Turn},
    term::{
        Button,
        Direction::{Down, Left, Right, Up},
        Mouse, MouseAct, Picture, Theme,
    },
    ui::{Canvas, Input, settings::Settings},
};

const PHONE: Size = Size::new(40, 14);

fn tray(first_tiles: &[u32]) -> Tray {
    let mut tray = Tray::default();
    tray.tiles[..first_tiles.len()].copy_from_slice(first_tiles);
    tray
}

fn draw(view: &mut TrayView, tray: &Tray, theme: &'static Theme) -> Picture {
    let mut picture = Picture::new(PHONE);
    let settings = Settings::default();
    let mut canvas = Canvas::new(&mut picture, theme, &settings);
    let area = canvas.area();
    view.draw(tray, &mut canvas, area, &Scene::default());
    picture
}

#[test]
fn small_tiles_have_their_numbers_in_the_middle() {
    let text = |theme| draw(&mut TrayView::default(), &tray(&[2, 128, 0, 16384]), theme).text();
    assert!(text(Theme::ASCII).contains("2      128      .     16384"));
    assert_eq!(text(Theme::ALL[0]).lines().nth(2), Some("       2      128            16384"));
}

#[test]
fn a_swipe_slides_its_own_way_and_a_tap_towards_its_side() {
    let tray = tray(&[2]);
    let mut view = TrayView::default();
    draw(&mut view, &tray, Theme::ALL[0]);
    let mut touch = |from: (u16, u16), to: (u16, u16)| {
        let mut send = |act, at| {
            let input = Input::Mouse(Mouse { act, at: Position::from(at) });
            view.input(&tray, Seat::First, &input, &Settings::default())
        };
        send(MouseAct::Press(Button::Left), from);
        match send(MouseAct::Release(Button::Left), to) {
            Intent::Move(Turn::Slide(way)) => Some(way),
            _ => None,
        }
    };
    let taps = [(20, 1), (18, 12), (4, 6), (38, 9), (19, 7)].map(|at| touch(at, at));
    assert_eq!(taps, [Some(Up), Some(Down), Some(Left), Some(Right), None]);
    assert_eq!(touch((2, 6), (8, 6)), Some(Right));
}

#[test]
fn tiles_slide_from_the_first_frame_and_then_pop_and_rest() {
    let mut tray = tray(&[4, 2]);
    tray.slides = 1;
    tray.travels = [0, 2].map(|from| Travel { from, to: 0, value: 2 }).into();
    let frame = |millis| {
        let mut picture = Picture::new(PHONE);
        let settings = Settings::default();
        let mut canvas = Canvas::new(&mut picture, Theme::ALL[0], &settings);
        let tiles = motion::tiles(&tray, &mut canvas, Duration::from_millis(millis));
        let tiles: Vec<_> =
            tiles.iter().map(|tile| (tile.column, tile.value, tile.swell)).collect();
        (tiles, canvas.drawn.stale_in.is_some())
    };
    assert_eq!(frame(0), (vec![(0.0, 2, 0), (1.4, 2, 0)], true));
    assert_eq!(frame(120), (vec![(0.0, 4, 1), (1.0, 2, -1)], true));
    assert_eq!(frame(160), (vec![(0.0, 4, 0), (1.0, 2, 0)], false));
}
