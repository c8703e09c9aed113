use std::time::{Duration, Instant};

use ratatui::layout::Size;

use super::RoomScreen;
use crate::{
    games::catalogue,
    players::PlayerId,
    referee::{Live, Play},
    rooms::{MemberView, Phase, RoomState, RoomView, result_id},
    screens::{
        news::News,
        people::tests::context,
        screen::{Context, Effect},
        stack::Stack,
    },
    term::{Event, Key, Picture, Theme},
};

const NAMES: [&str; 3] = ["mika", "lucky-heron-1234", "a_long_name_of16"];

/// A race as its first member sees it. The first three have finished.
struct Race {
    screens: Stack,
    cx: Context,
    board: Live,
}

fn racer(number: usize, own: PlayerId) -> MemberView {
    MemberView {
        player: Some(PlayerId(own.0.wrapping_add(number as u64))),
        name: NAMES.get(number).map_or(format!("racer{number}"), |&name| name.into()),
        is_present: true,
        share: if number < 3 { 1.0 } else { 1.0 / number as f64 },
        cursor: None,
        frozen_until: None,
        finished_in: (number < 3).then(|| Duration::from_millis(20_500 + 1000 * number as u64)),
        is_out: false,
        rating: Some((1000, 1016)),
        wants_rematch: false,
    }
}

impl Race {
    fn new(phase: Phase, racers: usize) -> Self {
        let mut cx = context();
        let own = cx.visitor.player.id;
        let level = catalogue::LEVELS.iter().find(|level| level.is_race()).unwrap().clone();
        let board = Live::of(&Play::new(level.clone()), Some(cx.now), None);
        let state = RoomState {
            code: "P3K7T".parse().unwrap(),
            is_public: true,
            phase,
            host: Some(own),
            bot: None,
            trouble: None,
            fault: None,
            seats: (0..racers).map(|number| racer(number, own)).collect(),
        };
        let has_board = matches!(phase, Phase::Playing | Phase::Over);
        let view = RoomView { level, state: state.into(), board: has_board.then(|| board.clone()) };
        let mut screens = Stack::new();
        screens.open(Box::<RoomScreen>::default());
        screens.news(&News::Room(view.into()), &mut cx);
        Self { screens, cx, board }
    }

    fn press(&mut self, key: char) {
        self.screens.event(Event::Key(Key::Char(key)), &mut self.cx);
    }

    fn draw(&mut self, theme: &'static Theme, width: u16, height: u16) -> String {
        let mut picture = Picture::new(Size::new(width, height));
        self.screens.draw(&mut picture, theme, true, &self.cx);
        picture.text()
    }
}

/// Each of a room's pages.
fn pages(racers: usize) -> [Race; 5] {
    let countdown = Phase::Countdown { until: Instant::now() + Duration::from_secs(3) };
    let phases =
        [Phase::Waiting { starts_at: None }, countdown, Phase::Playing, Phase::Over, Phase::Over];
    let mut pages = phases.map(|phase| Race::new(phase, racers));
    pages[4].press('b');
    pages
}

#[test]
fn a_phone_has_the_code_in_view_in_every_phase() {
    for mut page in pages(3) {
        page.cx.watchers = 12;
        for theme in Theme::ALL {
            let picture = page.draw(theme, 40, 20);
            assert!(picture.contains("Code: P3K7T"), "{picture}");
        }
    }
}

#[test]
fn every_page_draws_at_any_size() {
    for mut page in [0, 1, 4, 16].into_iter().flat_map(pages) {
        for width in [0, 24, 27, 40, 76, 80, 121, 160] {
            for height in [0, 10, 13, 20, 24, 39, 48] {
                for theme in [Theme::ALL[0], Theme::ASCII] {
                    assert!(page.draw(theme, width, height).lines().count() <= height.into());
                }
            }
        }
    }
}

#[test]
fn the_podium_has_whole_names_and_every_result() {
    let [.., mut podium] = pages(4);
    for theme in Theme::ALL {
        let picture = podium.draw(theme, 80, 24);
        let floor = picture.lines().nth(20).unwrap();
        assert!(NAMES.iter().all(|name| floor.contains(name)), "{picture}");
        for words in ["20.500 s", "21.500 s", "22.500 s", "racer3", "33%", "You win", "+16"] {
            assert!(picture.contains(words), "{words} in:\n{picture}");
        }
    }
}

#[test]
fn the_podium_follows_the_board_by_itself_only_where_there_are_pixels() {
    for (theme, then) in [(Theme::ALL[0], "b board"), (Theme::ASCII, "b podium")] {
        let mut race = Race::new(Phase::Over, 2);
        assert!(race.draw(theme, 80, 24).contains("b podium"));
        race.cx.now += Duration::from_secs(2);
        assert!(race.draw(theme, 80, 24).contains(then));
        race.press('b');
        assert!(!race.draw(theme, 80, 24).contains(then));
    }
}

#[test]
fn a_replay_is_of_the_members_own_result_and_waits_for_the_end() {
    let mut race = Race::new(Phase::Playing, 2);
    race.press('v');
    assert!(!race.cx.effects.iter().any(|effect| matches!(effect, Effect::Replay(_))));
    let mut race = Race::new(Phase::Over, 2);
    race.press('v');
    let own = result_id(race.board.id, race.cx.visitor.player.id);
    assert!(matches!(race.cx.effects[..], [Effect::Replay(id)] if id == own));
}
