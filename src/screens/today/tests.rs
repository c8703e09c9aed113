//! A day with more puzzles than the cabinets declare so far.

use jiff::civil::date;
use ratatui::layout::Size;

use super::TodayScreen;
use crate::{
    cabinet::Daily,
    friends::{Attempt, Contact, DayCard, DayPuzzle, DayResults},
    games::catalogue,
    players::PlayerId,
    screens::{News, Screen, tests::context},
    term::{Picture, Theme},
    ui::{Canvas, Input},
};

const OWN: [Attempt; 7] = [
    Attempt::Won(Some(41_200)),
    Attempt::Won(Some(12)),
    Attempt::Lost,
    Attempt::Playing,
    Attempt::Won(None),
    Attempt::Untried,
    Attempt::Untried,
];

fn drawn(size: Size, selected: usize, theme: &'static Theme) -> String {
    let mut cx = context();
    let daily = Daily { series: "daily", day: date(2020, 1, 31) };
    let first_levels = catalogue::CABINETS.iter().map(|cabinet| cabinet.levels().remove(0));
    let puzzle = |(level, attempt): (crate::cabinet::Level, _)| DayPuzzle {
        level: level.as_daily(daily),
        attempt,
    };
    let puzzles = first_levels.take(3).cycle().zip(OWN).map(puzzle).collect();
    let day = DayCard { day: daily.day, streak: 3, puzzles };
    let friend = |name: &str, attempts: &[Attempt]| DayResults {
        player: Contact { id: PlayerId(1), name: name.parse().unwrap() },
        attempts: attempts.into(),
    };
    let friends = vec![
        friend("absent", &[]),
        friend(
            "otter",
            &[Attempt::Won(Some(47_000)), Attempt::Won(Some(30)), Attempt::Won(Some(11_480))],
        ),
        friend("a-very-long-name", &[Attempt::Won(Some(5_000_000)), Attempt::Playing]),
    ];
    let mut screen = TodayScreen::new(Some(daily), &mut cx);
    screen.news(&News::FriendsDay(daily.day, friends), &mut cx);
    screen.input(&Input::Pick(selected), &mut cx);
    let mut picture = Picture::new(size);
    let mut canvas = Canvas::new(&mut picture, theme, cx.settings());
    let area = canvas.area();
    screen.draw_day(&mut canvas, area, &day, &cx);
    picture.text()
}

#[test]
fn seven_puzzles_stand_side_by_side_with_a_star_for_each_best() {
    insta::assert_snapshot!("seven_puzzles", drawn(Size::new(78, 13), 0, Theme::ASCII));
}

#[test]
fn a_narrow_window_scrolls_to_the_selected_puzzle() {
    assert!(!drawn(Size::new(38, 10), 0, Theme::ASCII).contains("begun"));
    assert!(drawn(Size::new(38, 10), 3, Theme::ASCII).contains("begun"));
    for width in (22..140).step_by(3) {
        for height in [0, 1, 4, 9, 13, 26] {
            let text = drawn(Size::new(width, height), 6, Theme::ALL[0]);
            assert!(
                height < 4 || text.contains("untried") || text.contains("not played"),
                "{width}x{height}:\n{text}"
            );
        }
    }
}
