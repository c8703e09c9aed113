//! A match's clocks, and its review.

use rand::{SeedableRng, rngs::ChaCha8Rng};

use super::*;
use crate::{
    cabinet::{Level, Seat, Strength, TimeControl},
    matches::{Act, Match, Occupant, Origin, Pace},
    players::PlayerId,
};

const STRANGER: Occupant = Occupant::Player(PlayerId(2));
const LIVE: Pace = Pace::Live(TimeControl::new(11, 0));

fn make_move(current: &mut Match) {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let what = current.game().unwrap().bot_move(Strength::ALL[0], &mut rng).unwrap();
    let act = Act::moving(current.log.len(), what);
    current.act(current.turn, &act, Timestamp::now()).unwrap();
}

/// After both seats have moved, so that the first seat's clock runs.
fn under_way(id: &str, pace: Pace, opponent: Occupant) -> (Level, Match) {
    let level = catalogue::level(&LevelId(id.into())).unwrap();
    let occupants = [Occupant::Player(PlayerId(1)), opponent];
    let mut current = Match::new(&level, pace, Origin::Arranged, occupants, Timestamp::now());
    while !Seat::BOTH.iter().all(|&seat| current.has_moved(seat)) || current.turn != Seat::First {
        make_move(&mut current);
    }
    (level, current)
}

fn seated(level: &Level, current: &Match) -> Bench {
    let mut bench = Bench::new();
    let screen = MatchScreen::new(level.clone(), current.clone(), Seat::First, bench.cx.now);
    bench.screens.open(Box::new(screen));
    bench
}

fn check_retouches(level: &Level, current: &Match, size: Size, theme: &'static Theme) {
    let mut bench = seated(level, current);
    let mut client = client(size);
    bench.cx.now += Duration::from_secs(5);
    assert!(!bench.paint(&mut client, theme, size));
    // To a digit fewer, and on to the last ten seconds, which have another colour.
    for seconds in [1, 60, 585, 1] {
        assert!(bench.screens.drawn.retouch_in.is_some(), "{} at {size}", level.id.0);
        assert_eq!(bench.screens.drawn.stale_in, None, "{} at {size}", level.id.0);
        bench.cx.now += Duration::from_secs(seconds);
        assert!(bench.paint(&mut client, theme, size), "{} at {size}", level.id.0);
    }
    bench.event(Event::Key(Key::Arrow(Direction::Right)));
    assert!(!bench.paint(&mut client, theme, size));
}

#[test]
fn a_new_second_on_the_clock_is_a_retouch_that_looks_like_a_redraw() {
    for id in ["four", "flags", "chess"] {
        for opponent in [STRANGER, Occupant::Bot(Strength::USUAL)] {
            let (level, current) = under_way(id, LIVE, opponent);
            for size in [Size::new(40, 20), Size::new(80, 24), Size::new(160, 48)] {
                check_retouches(&level, &current, size, Theme::ALL[0]);
                check_retouches(&level, &current, size, Theme::ASCII);
            }
        }
    }
}

#[test]
fn the_wait_for_an_absent_opponent_is_drawn_whole() {
    let (level, mut current) = under_way("chess", LIVE, STRANGER);
    make_move(&mut current);
    current.act(Seat::Second, &Act::Drop, Timestamp::now()).unwrap();
    let mut bench = seated(&level, &current);
    assert!(bench.picture().contains("Wait"));
    let mut client = client(Size::new(80, 24));
    for _ in 0..2 {
        assert!(!bench.paint(&mut client, Theme::ASCII, Size::new(80, 24)));
        assert!(bench.screens.drawn.changes_in().is_some());
    }
}

#[test]
fn a_busy_worker_has_a_match_reviewed_only_once_its_player_steps_through_it() {
    let asks_for_review = |bench: &mut Bench| {
        let is_work = |effect: Effect| matches!(effect, Effect::Match(MatchEffect::Work(_)));
        bench.cx.effects.drain(..).any(is_work)
    };
    for id in ["four", "chess"] {
        for is_worker_busy in [false, true] {
            let (level, mut current) = under_way(id, Pace::Correspondence, STRANGER);
            let mut bench = seated(&level, &current);
            bench.cx.is_worker_busy = is_worker_busy;
            current.act(Seat::Second, &Act::Resign, Timestamp::now()).unwrap();
            bench.screens.news(&News::Match(current.into()), &mut bench.cx);
            assert_eq!(asks_for_review(&mut bench), !is_worker_busy, "{id}");
            bench.picture();
            bench.screens.event(Event::Key(Key::Arrow(Direction::Left)), &mut bench.cx);
            assert_eq!(asks_for_review(&mut bench), is_worker_busy, "{id}");
        }
    }
}

#[test]
fn esc_is_quick_in_a_match_by_correspondence() {
    let patience = |pace| {
        let (level, current) = under_way("four", pace, STRANGER);
        seated(&level, &current).screens.escape_patience()
    };
    assert_eq!(patience(LIVE), Duration::from_millis(1200));
    assert_eq!(patience(Pace::Correspondence), Duration::from_millis(400));
}
