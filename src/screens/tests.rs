//! Snapshots of the screens at 80x24. `cargo insta review` shows what a change did to them.

use std::{sync::Arc, time::Duration};

use jiff::Timestamp;
use proptest::prelude::*;
use ratatui::layout::{Position, Size};

use self::bench::Bench;
use super::*;
use crate::{
    cabinet::{LevelId, Move},
    games::{
        catalogue,
        minesweeper::{
            files,
            rules::{Cell, Turn},
        },
    },
    leaderboards::{Category, Page, Placing, Row},
    players::{Player, Profile},
    referee::{Live, Marks, Play, ReplayLog, demo},
    store::Lease,
    term::{Button, Direction, Display, Erasing, Event, Key, Mouse, MouseAct, Picture, Theme},
    ui::settings::{ANIMATIONS, SECOND_PRESS},
};

mod bench;
mod friends;
mod matches;

const BOARD: &str = "*.*......\n.........\n.........\n.......**\n.........\n.........\n*........\n**.....*.\n*.....*..";

const WINNING_KEYS: &str = " kkkkhhh jjjjjjjj llllll l k ";

pub fn context() -> Context {
    Bench::new().cx
}

#[test]
fn the_lobby_and_its_forms() {
    let mut bench = Bench::new();
    insta::assert_snapshot!("lobby", bench.picture());
    insta::assert_snapshot!("levels", bench.keys("\r").picture());
    insta::assert_snapshot!("custom", bench.keys("kkk\r30j24j667").picture());
    insta::assert_snapshot!("survey", bench.keys("\x1bk\r12\r").picture());
}

#[test]
fn the_school_and_a_newcomers_way_into_it() {
    insta::assert_snapshot!("school", Bench::new().keys("\rkk\rjjj").picture());
    insta::assert_snapshot!("first_lesson", Bench::new().keys("\r\rt ").picture());
}

#[test]
fn a_still_page_asks_for_no_other_picture() {
    for (width, height) in [(40, 20), (80, 24), (160, 48)] {
        // Today is left out, since it has a clock.
        for tab in ["1", "3", "4", "5"] {
            let mut bench = Bench::new();
            // A large lobby takes two pictures.
            bench.keys(tab).draw(Theme::ALL[0], width, height);
            bench.draw(Theme::ALL[0], width, height);
            assert_eq!((bench.screens.drawn.stale_in, bench.screens.wake_at()), (None, None));
        }
    }
}

#[test]
fn the_lobby_follows_a_leaderboard_only_where_it_shows_one() {
    let mut bench = Bench::new();
    for (width, height, is_shown) in [(80, 24, false), (160, 48, true), (120, 36, false)] {
        let picture = bench.draw(Theme::ALL[0], width, height);
        assert_eq!(picture.contains("RECORDS"), is_shown);
        assert_eq!(bench.screens.top().wants_scores(&bench.cx).is_some(), is_shown);
    }
}

#[test]
fn the_machine_shows_its_poster_only_if_it_has_no_game() {
    let mut bench = Bench::new();
    let pixels = |bench: &mut Bench| bench.draw(Theme::ALL[0], 160, 48).matches('▄').count();
    let first_picture = pixels(&mut bench);
    let dark = pixels(&mut bench);
    assert!(dark > first_picture);
    bench.screens.news(&News::NoAttraction(catalogue::CABINETS[1].label()), &mut bench.cx);
    assert_eq!(pixels(&mut bench), dark);
    bench.screens.news(&News::NoAttraction(catalogue::CABINETS[0].label()), &mut bench.cx);
    assert!(pixels(&mut bench) > dark);
}

#[test]
fn the_attract_mode_moves_for_half_a_minute_and_only_with_animations() {
    let level = catalogue::CABINETS[0].demo_level().unwrap();
    let log = Arc::new(ReplayLog::new(level.clone(), demo(&level, [1; 32]).unwrap()).unwrap());
    let seconds_of_motion = |bench: &mut Bench| {
        let start = bench.keys("1").cx.now;
        let attraction = Attraction { log: log.clone(), holder: None };
        bench.screens.news(&News::Attraction(attraction), &mut bench.cx);
        bench.draw(Theme::ALL[0], 120, 36);
        while let Some(due) = bench.screens.wake_at() {
            bench.cx.now = due;
            bench.screens.news(&News::Woken, &mut bench.cx);
            bench.draw(Theme::ALL[0], 120, 36);
        }
        (bench.cx.now - start).as_secs()
    };
    let mut bench = Bench::new();
    assert!((27..30).contains(&seconds_of_motion(&mut bench)));
    bench.cx.change_settings(|settings| settings.set(ANIMATIONS, "off"));
    assert_eq!(seconds_of_motion(&mut bench), 0);
    let mut busy = Bench::new();
    busy.cx.is_worker_busy = true;
    assert_eq!(seconds_of_motion(&mut busy), 0);
}

#[test]
fn a_busy_worker_shows_a_win_at_once_and_asks_for_no_more_frames() {
    for is_worker_busy in [false, true] {
        let mut bench = Bench::at_board();
        bench.cx.is_worker_busy = is_worker_busy;
        bench.keys(WINNING_KEYS).draw(Theme::ALL[0], 80, 24);
        assert_eq!(bench.screens.drawn.stale_in.is_none(), is_worker_busy);
    }
}

#[test]
fn a_game_from_start_to_win() {
    let mut bench = Bench::at_board();
    insta::assert_snapshot!("playing", bench.keys(" lllkf").picture());
    insta::assert_snapshot!("paused", bench.keys("p").picture());
    let mut bench = Bench::at_board();
    insta::assert_snapshot!("won", bench.keys(WINNING_KEYS).picture());
}

#[test]
fn space_deals_again_once_play_has_stopped_and_f2_at_any_time() {
    let is_new = |bench: &mut Bench| !bench.draw(Theme::ASCII, 80, 24).contains("You win");
    let mut bench = Bench::at_board();
    bench.keys(WINNING_KEYS);
    bench.cx.now += Duration::from_secs(1);
    bench.event(Event::Key(Key::Char('a')));
    bench.event(Event::Key(Key::Char(' ')));
    assert!(!is_new(&mut bench));
    bench.cx.now += Duration::from_millis(400);
    bench.event(Event::Key(Key::Char(' ')));
    assert!(is_new(&mut bench));

    let presses_needed = |key: Key, second_press: &str| {
        let mut bench = Bench::at_board();
        bench.cx.change_settings(|settings| settings.set(SECOND_PRESS, second_press));
        bench.keys(" ");
        bench.cx.now += Duration::from_secs(11);
        (1..=2).find(|_| {
            bench.event(Event::Key(key));
            bench.draw(Theme::ASCII, 80, 24).contains("Moves          0")
        })
    };
    assert_eq!(presses_needed(Key::Char('r'), "on"), Some(2));
    assert_eq!(presses_needed(Key::Char('r'), "off"), Some(1));
    assert_eq!(presses_needed(Key::Function(2), "on"), Some(1));
}

#[test]
fn the_name_is_asked_for_only_once_the_keys_have_stopped() {
    let mut bench = Bench::at_board();
    bench.keys(WINNING_KEYS);
    let wait = |bench: &mut Bench, millis| {
        bench.cx.now += Duration::from_millis(millis);
        bench.screens.news(&News::Woken, &mut bench.cx);
        bench.draw(Theme::ASCII, 80, 24)
    };
    for key in [Key::Char('w'), Key::Char('a'), Key::Char('f'), Key::Char('d')] {
        assert!(!wait(&mut bench, 900).contains("Your name"));
        bench.event(Event::Key(key));
    }
    assert!(wait(&mut bench, 1000).contains("Your name for the leaderboard: _"));
}

#[test]
fn a_loss_by_a_wrong_flag() {
    insta::assert_snapshot!("lost", Bench::at_board().keys(" kkkkhhhfjl ").picture());
}

#[test]
fn a_long_run_is_not_spoiled_by_one_press() {
    let mut bench = Bench::at_board();
    bench.keys(" hlhlhlhlhlhl");
    assert!(bench.keys("i").picture().contains("Press again to get help"));
    assert!(bench.keys("r").picture().contains("Press again to give this game up"));
    assert!(bench.keys("r").picture().contains("Moves          0"));
}

#[test]
fn a_result_that_is_not_on_disk_shows_no_mines_and_no_rank() {
    let mut bench = Bench::at_board();
    bench.keys(" lllk");
    bench.screens.event(Event::Key(Key::Char(' ')), &mut bench.cx);
    let picture = bench.picture();
    assert!(
        picture.contains("You lose") && picture.contains("not saved yet") && !picture.contains('*')
    );
}

#[test]
fn the_clock_goes_past_999() {
    let mut bench = Bench::at_board();
    bench.keys(" ").cx.now += Duration::from_secs(1233);
    assert!(bench.picture().contains(" 1234 "));
}

fn at_level(level: &str) -> Bench {
    let mut bench = Bench::new();
    bench.screens.open(Box::new(GameScreen::new(
        Play::new(catalogue::level(&LevelId(level.into())).unwrap()),
        Lease::Held(0),
    )));
    bench
}

fn client(size: Size) -> (Display, vt100::Parser) {
    (Display::new(Erasing::ToPen), crate::testing::emulator(size.width, size.height))
}

#[test]
fn a_move_touches_as_few_rows_on_the_largest_board_as_on_a_small_one() {
    for level in ["expert", "custom 100x100/3000"] {
        let mut bench = at_level(level);
        let size = Size::new(240, 110);
        let mut client = client(size);
        assert!(!bench.keys("f").paint(&mut client, Theme::ASCII, size));
        // The cursor's row; its two rows; then its row, the meters and the panel of counters.
        for (key, most) in [("l", 1), ("j", 2), ("f", 10)] {
            let bench = bench.keys(key);
            let mut picture = Picture::new(size);
            let rows =
                bench.screens.retouch(client.0.shown(), &mut picture, Theme::ASCII, &bench.cx);
            assert!((1..=most).contains(&rows.unwrap().len()), "{level}: {key}");
        }
    }
}

#[test]
fn a_clock_in_pixels_needs_only_a_retouch_each_second() {
    for size in [Size::new(80, 24), Size::new(70, 50), Size::new(160, 48)] {
        let mut bench = Bench::at_board();
        let mut client = client(size);
        bench.keys(" ").paint(&mut client, Theme::ALL[0], size);
        for _ in 0..3 {
            assert_eq!(bench.screens.drawn.stale_in, None);
            bench.cx.now += bench.screens.drawn.retouch_in.take().unwrap();
            let mut picture = Picture::new(size);
            let (display, terminal) = &mut client;
            let rows =
                bench.screens.retouch(display.shown(), &mut picture, Theme::ALL[0], &bench.cx);
            assert_eq!(bench.screens.drawn.retouch_in, Some(Duration::from_secs(1)));
            let mut bytes = Vec::new();
            display.update_rows(&picture, rows.unwrap(), true, &mut bytes);
            assert!(!bytes.is_empty());
            terminal.process(&bytes);
            assert!(bench.paint(&mut client, Theme::ALL[0], size));
        }
    }
}

fn game_events() -> impl Strategy<Value = Event> {
    let keys = prop::sample::select("hjklhjklhjklfff   nmpior?\x1b".chars().collect::<Vec<_>>());
    let key = keys.prop_map(|key| {
        Event::Key(if key == '\x1b' { Key::Far(Direction::Left) } else { Key::Char(key) })
    });
    let buttons = [Button::Left, Button::Middle, Button::Right];
    let acts =
        buttons.into_iter().flat_map(|button| [MouseAct::Press(button), MouseAct::Release(button)]);
    let acts = prop::sample::select(
        acts.chain([MouseAct::Drag, MouseAct::Scroll(Direction::Down)]).collect::<Vec<_>>(),
    );
    let mouse = (acts, 15..40u16, 2..14u16)
        .prop_map(|(act, x, y)| Event::Mouse(Mouse { act, at: Position::new(x, y) }));
    prop_oneof![3 => key, 1 => mouse]
}

proptest! {
    #![proptest_config(crate::testing::seeded(120))]
    #[test]
    fn the_player_and_a_watcher_always_see_what_a_full_redraw_shows(
        level in prop::sample::select(vec!["beginner", "expert", "hard", "hunt", "survey", "custom 60x40/60", "custom 4x4/2"]),
        (width, height) in prop_oneof![Just((80, 24)), (20..130u16, 8..45u16)],
        theme in 0..Theme::ALL.len(),
        bursts in prop::collection::vec(prop::collection::vec(game_events(), 1..3), 0..40),
    ) {
        let mut player = at_level(level);
        let mut watcher = Bench::new();
        let size = Size::new(width, height);
        watcher.screens.open(Box::new(WatchScreen::new("noor".parse().unwrap())));
        let mut clients = [client(size), client(size)];
        let mut live = None;
        for burst in bursts {
            for event in burst {
                player.event(event);
            }
            player.paint(&mut clients[0], Theme::ALL[theme], size);
            if let Some(Showing::Own(play, revealed_at)) = player.screens.showing() {
                live = Some(Live::of(play, revealed_at, live.as_ref()));
            }
            watcher.screens.news(&News::Live(live.clone()), &mut watcher.cx);
            watcher.paint(&mut clients[1], Theme::ALL[theme], size);
        }
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(150))]
    #[test]
    fn any_input_at_any_size_draws(steps in prop::collection::vec((
        prop_oneof![
            prop::sample::select("\r\r\r\x1bjjjkhlll gnvt?f923451".chars().collect::<Vec<_>>()).prop_map(Ok),
            (0..80u16, 0..24u16).prop_map(Err),
        ],
        prop_oneof![Just((80, 24)), Just((40, 20)), (0..200u16, 0..60u16), (20..30u16, 8..14u16)],
        0..Theme::ALL.len(),
    ), 0..60)) {
        let mut bench = Bench::new();
        for (input, (width, height), theme) in steps {
            match input {
                Ok(key) => _ = bench.keys(&key.to_string()),
                Err((x, y)) => [MouseAct::Press(Button::Left), MouseAct::Release(Button::Left), MouseAct::Scroll(Direction::Down)]
                    .into_iter()
                    .for_each(|act| bench.event(Event::Mouse(Mouse { act, at: Position::new(x, y) }))),
            }
            prop_assert!(bench.draw(Theme::ALL[theme], width, height).lines().count() <= height.into());
        }
    }
}

#[test]
fn the_word_of_a_game_that_is_given_up_is_told_only_once_its_result_is_stored() {
    let level = catalogue::level(&LevelId("word".into())).unwrap();
    let play = Play::new(level);
    let deal = play.missing_deal().unwrap();
    let mut bench = Bench::new();
    bench.screens.open(Box::new(GameScreen::new(play, Lease::Held(0))));
    bench.screens.news(&News::Worked(deal()), &mut bench.cx);
    bench.keys("cakes\r");
    bench.screens.event(Event::Key(Key::Function(2)), &mut bench.cx);
    assert!(!bench.draw(Theme::ASCII, 80, 24).contains("The word was"));
    let Effect::Finish(given_up, _) = bench.cx.effects.remove(0) else { panic!("no result") };
    // The next word is dealt, and given up unseen by a second press.
    bench.settle();
    bench.event(Event::Key(Key::Function(2)));
    assert!(!bench.draw(Theme::ASCII, 80, 24).contains("The word was"));
    bench.record(given_up);
    assert!(bench.draw(Theme::ASCII, 80, 24).contains("The word was"));
}
