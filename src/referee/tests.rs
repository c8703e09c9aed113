use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use super::*;
use crate::{
    cabinet::{Actor, Daily, Game, Intent, Level, LevelId, Move, Outcome, Seat, Status},
    games::{
        catalogue,
        minesweeper::{
            files,
            rules::{Cell, Turn},
        },
    },
    term::Key,
    ui::{Input, settings::Settings},
};

fn level(id: &str) -> Level {
    catalogue::level(&LevelId(id.into())).unwrap()
}

/// A win on a board that needs just so many clicks.
fn win(clicks: u16, millis: u64) -> Finished {
    let rows = ["*", "."].map(|sign| sign.repeat(clicks.into())).join("\n");
    let mines = files::read(rows.as_bytes()).unwrap().layout.to_bits();
    let opening = Move::of(&Turn::Give { mines, start: Cell(clicks) });
    let level = level(&format!("custom {clicks}x2/{clicks}"));
    let mut play = Play::given(level, &[opening], None, Marks::default()).unwrap();
    let start = Instant::now();
    let end = start + Duration::from_millis(millis);
    for click in 0..clicks {
        let at = if click == 0 { start } else { end };
        play.play(Actor::PLAYER, Move::of(&Turn::Open(Cell(clicks + click))), at).unwrap();
    }
    assert_eq!(play.status(), Status::Over(Outcome::Won));
    play.finish(end, 15)
}

#[test]
fn a_win_is_a_machines_by_its_moves_however_small_the_board() {
    let cases = [(2, 0, false), (3, 20, true), (3, 400, false), (6, 132, true), (6, 900, false)];
    for (clicks, millis, is_machine) in cases {
        assert_eq!(win(clicks, millis).marks.machine, is_machine, "{clicks} in {millis} ms");
    }
}

fn flagging(moves: usize) -> Play {
    let mut play = Play::new(level("expert"));
    for index in 0..moves {
        let cell = Cell((index / 2 % 400) as u16);
        let turn = if index % 2 == 0 { Turn::Flag(cell) } else { Turn::Unmark(cell) };
        play.play(Actor::PLAYER, Move::of(&turn), Instant::now()).unwrap();
    }
    play
}

fn moves(game: &dyn Game) -> usize {
    game.summary(Seat::First, Duration::ZERO).moves as usize
}

#[test]
fn a_long_replay_goes_back_without_starting_afresh() {
    const LENGTH: usize = 5 * MOVES_AT_ONCE + 7;
    let play = flagging(LENGTH);
    let starts = Arc::new(AtomicUsize::new(0));
    let counted = starts.clone();
    let start = play.level.start.clone();
    let start = Arc::new(move || {
        counted.fetch_add(1, Relaxed);
        start()
    });
    let log =
        ReplayLog::new(Level { start, ..Level::clone(&play.level) }, play.log.clone()).unwrap();
    let mut replay = Replay::new(log.into());
    let before = starts.load(Relaxed);
    let mut expected: usize = 0;
    for step in [isize::MAX, -1, -6, -1, 1, 1, -5000, 3000, -20_000, 1] {
        replay.step(step);
        expected = expected.saturating_add_signed(step).min(LENGTH);
        assert_eq!(moves(&*replay.game), expected);
    }
    assert_eq!(starts.load(Relaxed), before);
}

#[test]
fn a_watcher_catches_up_on_a_long_game_a_part_at_a_time() {
    let live = Live::of(&flagging(2 * MOVES_AT_ONCE + 1), None, None);
    let mut replica = None;
    for (applied, is_behind) in
        [(MOVES_AT_ONCE, true), (2 * MOVES_AT_ONCE, true), (2 * MOVES_AT_ONCE + 1, false)]
    {
        assert_eq!(Replica::follow(&mut replica, Some(&live), Instant::now()), None);
        let replica = replica.as_ref().unwrap();
        assert_eq!((moves(&*replica.game), replica.wake_at().is_some()), (applied, is_behind));
    }
}

#[test]
fn a_watcher_follows_a_game_that_goes_back() {
    let mut play = flagging(3);
    let now = Instant::now();
    let checkpoint = play.checkpoint(now);
    play.play(Actor::PLAYER, Move::of(&Turn::Flag(Cell(9))), now).unwrap();
    let live = Live::of(&play, None, None);
    let mut replica = None;
    Replica::follow(&mut replica, Some(&live), now);

    play.rewind(checkpoint, now);
    play.unpause(now);
    play.play(Actor::PLAYER, Move::of(&Turn::Flag(Cell(20))), now).unwrap();
    Replica::follow(&mut replica, Some(&Live::of(&play, None, Some(&live))), now);
    assert_eq!(replica.unwrap().game.cursor(), Some(20));
}

#[test]
fn a_late_answer_is_a_stall_for_a_moment_and_a_slow_link_is_none() {
    let mut link = link::LinkWatch::default();
    let mut now = Instant::now();
    let mut length = 0;
    let mut ping = |millis: u64| {
        length += 1;
        assert!(link.ask(&flagging(length), now));
        now += Duration::from_millis(millis);
        link.note_answer(Duration::from_millis(millis), now);
        now += Duration::from_millis(400);
        (link.has_stalled(now), link.safe_point().map(play::Checkpoint::length).unwrap())
    };
    assert_eq!([20, 250, 30].map(&mut ping), [(false, 1), (false, 2), (false, 3)]);
    assert_eq!([900, 20, 20, 20].map(&mut ping), [(true, 3), (true, 3), (true, 3), (false, 7)]);
    assert_eq!([1200; 12].map(&mut ping).last(), Some(&(false, 19)));
}

#[test]
fn a_timeout_waits_for_the_round_trip_up_to_a_limit_whatever_keys_come() {
    for (round_trip, waited) in [(0, 500), (150, 650), (290, 700)] {
        let start = Instant::now();
        let mut play = Play::new(level("blocks-sprint"));
        let mut guard = StallGuard::default();
        let press = |key: char, play: &mut Play, guard: &mut StallGuard, now: Instant| {
            let intent =
                play.game.input(Seat::First, &Input::Key(Key::Char(key)), &Settings::default());
            let Intent::Move(what) = intent else { panic!("no move") };
            play.play(Actor::PLAYER, what, now).unwrap();
            guard.note_key(play, now);
        };
        press('f', &mut play, &mut guard, start);
        let mut now = start + Duration::from_millis(round_trip);
        guard.note_answer(&play, now - start, now);
        while play.game.conduct().timeouts == 0 {
            now = guard.wake_at(&play).unwrap();
            // It moves nothing, and so gains nothing.
            press('f', &mut play, &mut guard, now);
            if let NextBeat::Play(what) = guard.wake(&mut play, now) {
                play.play(Actor::Timer, what, now).unwrap();
            }
        }
        assert_eq!((now - start).as_millis(), waited);
    }
}

#[test]
fn the_clock_runs_from_the_first_move_and_not_in_a_pause() {
    let mut play = Play::new(level("beginner"));
    let start = Instant::now();
    let after = |millis| start + Duration::from_millis(millis);
    play.play(Actor::PLAYER, Move::of(&Turn::Flag(Cell(0))), after(5000)).unwrap();
    play.pause(after(5250));
    play.unpause(after(9000));
    let finished = play.finish(after(9001), 15);
    assert_eq!(finished.summary.time, Duration::from_millis(251));
    assert_eq!(
        (finished.summary.outcome, finished.marks.names()),
        (Outcome::Abandoned, vec!["paused"])
    );
}

#[test]
fn a_puzzles_clock_runs_from_when_it_is_dealt() {
    let mut play = Play::new(level("word"));
    let shown = Instant::now() + Duration::from_secs(60);
    assert!(!play.has_begun() && !play.is_worth_saving(true));
    let deal = play.missing_deal().unwrap()().unwrap().unwrap();
    play.play(Actor::Chance, deal, shown).unwrap();
    assert!(play.missing_deal().is_none() && play.first_save_at().is_some());
    let later = shown + Duration::from_secs(5);
    play.pause(later);
    assert_eq!(play.clock.read(later), Duration::from_secs(5));
    assert!(play.save(later).marks.paused);
}

#[test]
fn a_puzzle_that_was_shown_before_midnight_is_still_that_days_try() {
    let daily = Daily { series: "word-daily", day: catalogue::today().yesterday().unwrap() };
    let level = catalogue::level(&daily.id()).unwrap();
    let opening = (level.deal)([1; 32]).unwrap();
    let mut play = Play::given(level, &opening.moves, None, Marks::default()).unwrap();
    play.play(Actor::PLAYER, opening.solution[0].clone(), Instant::now()).unwrap();
    assert!(!play.is_practice());
}

#[test]
fn any_level_makes_a_daily_with_an_id_and_a_leaderboard_of_its_own() {
    let daily = Daily { series: "2048-daily", day: jiff::civil::date(2031, 1, 31) };
    let level = level("2048").as_daily(daily);
    assert_eq!(
        (&*level.id.0, &*level.leaderboards[0].id.0),
        ("2048-daily-2031-01-31", "2048-daily-2031-01-31")
    );
    assert_eq!(Daily::of(daily.series, &level.id), Some(daily));
    assert_eq!(catalogue::daily(&level.id), None);
}
