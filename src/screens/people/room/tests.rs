use std::time::{Duration, Instant};

use ratatui::layout::Size;

use super::RoomScreen;
use crate::{
    games::catalogue,
    players::PlayerId,
    referee::{Live, Play},
    rooms::{
        Cheer, MemberView, PartyState, Phase, Points, Remark, RemarkKind, RoomCommand, RoomState,
        RoomView,
    },
    screens::{
        news::News,
        people::tests::context,
        screen::{Context, Effect},
        stack::Stack,
    },
    store::result_id,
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
        number: number as u32,
        finished_in: (number < 3).then(|| Duration::from_millis(20_500 + 1000 * number as u64)),
        rating: Some((1000, 1016)),
        ..MemberView::default()
    }
}

impl Race {
    fn new(phase: Phase, racers: usize) -> Self {
        Self::arranged(phase, racers, |_| {})
    }

    fn arranged(phase: Phase, racers: usize, arrange: impl Fn(&mut RoomState)) -> Self {
        let mut cx = context();
        let own = cx.visitor.player.id;
        let level = catalogue::LEVELS.iter().find(|level| level.is_race()).unwrap().clone();
        let board = Live::of(&Play::new(level.clone()), Some(cx.now), None);
        let mut state = RoomState {
            code: "P3K7T".parse().unwrap(),
            is_quick_match: true,
            phase,
            host: Some(own),
            bot: None,
            trouble: None,
            fault: None,
            seats: (0..racers).map(|number| racer(number, own)).collect(),
            party: None,
        };
        arrange(&mut state);
        let has_board = matches!(phase, Phase::Playing | Phase::Over)
            && state.players().any(|seat| seat.player == Some(own));
        let view = RoomView {
            glimpses: Default::default(),
            level,
            state: state.into(),
            board: has_board.then(|| board.clone()),
            watched: None,
        };
        let mut screens = Stack::new();
        screens.open(Box::new(RoomScreen::new(cx.now)));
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

/// Makes it the third round of a party, in which the viewer came second and the last is cheering.
fn as_party(state: &mut RoomState) {
    state.is_quick_match = false;
    for (number, seat) in (0..).zip(&mut state.seats) {
        seat.rating = None;
        seat.points = Points { total: 100 - number, recent: vec![Some(3), None, Some(5)] };
    }
    if let [own, other, ..] = &mut state.seats[..] {
        std::mem::swap(&mut own.finished_in, &mut other.finished_in);
    }
    let cheer = |seat: &MemberView| Remark {
        number: 1,
        from: seat.player.unwrap(),
        name: seat.name.clone(),
        kind: RemarkKind::Cheer(Cheer::Wow),
    };
    state.party = Some(PartyState {
        rounds_played: 3,
        next: crate::cabinet::LevelId("2048-race".into()),
        is_listed: true,
        is_fixed: false,
        shared_outcome: None,
        last_call: (state.phase == Phase::Playing)
            .then(|| Instant::now() + Duration::from_secs(90)),
        remarks: state.seats.last().map(cheer).into_iter().collect(),
    });
}

fn as_latecomer(state: &mut RoomState) {
    as_party(state);
    if let Some(own) = state.seats.first_mut() {
        own.is_late = true;
    }
}

/// Each page of a quick match, with the podium last.
fn pages(racers: usize) -> [Race; 5] {
    pages_arranged(racers, |_| {})
}

fn pages_arranged(racers: usize, arrange: fn(&mut RoomState)) -> [Race; 5] {
    let countdown = Phase::Countdown { until: Instant::now() + Duration::from_secs(3) };
    let phases =
        [Phase::Waiting { starts_at: None }, countdown, Phase::Playing, Phase::Over, Phase::Over];
    let mut pages = phases.map(|phase| Race::arranged(phase, racers, arrange));
    pages[4].press('b');
    pages
}

/// Those, a party's and a latecomer's, and the list of games.
fn all_pages(racers: usize) -> impl Iterator<Item = Race> {
    let mut games = Race::arranged(Phase::Over, racers, as_party);
    games.press('g');
    let others = [as_party, as_latecomer].map(|arrange| pages_arranged(racers, arrange));
    pages(racers).into_iter().chain(others.into_iter().flatten()).chain([games])
}

#[test]
fn a_phone_has_the_code_in_view_in_every_phase() {
    for mut page in all_pages(3) {
        page.cx.watchers = 12;
        for theme in Theme::ALL {
            let picture = page.draw(theme, 40, 20);
            assert!(picture.contains("Code: P3K7T"), "{picture}");
        }
    }
}

#[test]
fn every_page_draws_at_any_size() {
    for mut page in [0, 1, 4, 16].into_iter().flat_map(all_pages) {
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

#[test]
fn nobody_is_first_in_a_race_that_all_have_given_up() {
    let give_up = |state: &mut RoomState| {
        for seat in &mut state.seats {
            seat.finished_in = None;
            seat.is_out = true;
            seat.has_given_up = true;
        }
    };
    let [.., mut board, mut podium] = pages_arranged(2, give_up);
    let picture = board.draw(Theme::ASCII, 80, 24).to_lowercase();
    assert!(picture.contains("you gave up") && !picture.contains("1st"), "{picture}");
    assert!(!picture.contains("1 mika"), "{picture}");
    let narrow = board.draw(Theme::ASCII, 40, 20);
    assert!(narrow.contains("Done") && !narrow.contains("Place"), "{narrow}");
    for theme in Theme::ALL {
        let picture = podium.draw(theme, 80, 24);
        assert!(picture.contains("Everybody gave up") && !picture.contains("Place 1"), "{picture}");
    }
}

#[test]
fn a_partys_result_has_places_the_tally_and_the_next_game_and_no_loser() {
    let [.., mut board, mut podium] = pages_arranged(4, as_party);
    for theme in Theme::ALL {
        let picture = board.draw(theme, 80, 24);
        assert!(picture.contains("2nd place") && !picture.contains("lose"), "{picture}");
        let picture = podium.draw(theme, 80, 24).to_lowercase();
        for words in ["round 3", "tonight", "+3 100", "0 of 4 ready", "512 tile", "racer3: wow!"] {
            assert!(picture.contains(words), "{words} in:\n{picture}");
        }
    }
    podium.press('b');
    assert!(podium.draw(Theme::ASCII, 40, 20).contains("R3"));
}

#[test]
fn the_last_move_of_a_round_does_not_say_that_the_player_is_ready() {
    let mut party = Race::arranged(Phase::Over, 2, as_party);
    party.press(' ');
    assert!(party.cx.effects.is_empty());
    party.cx.now += Duration::from_secs(1);
    party.press(' ');
    assert!(matches!(party.cx.effects[..], [Effect::RoomCommand(RoomCommand::Ready(true))]));
}
