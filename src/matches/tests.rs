use std::time::Duration;

use Seat::{First, Second};
use jiff::{SignedDuration, Timestamp};

use super::{
    Act, Cause, Match, MatchPhase, MatchTime, Occupant, Origin, Pace, PlayedBy, Verdict, situation,
};
use crate::{
    cabinet::{Actor, Entry, Move, Outcome, Reading, Seat, Status, Strength, TimeControl, Viewer},
    games::{
        catalogue,
        minesweeper::flags::rules::{FlagsMove, GRID},
    },
    players::PlayerId,
};

const PEOPLE: [Occupant; 2] = [Occupant::Player(PlayerId(1)), Occupant::Player(PlayerId(2))];
const BLITZ: Pace = Pace::Live(TimeControl::new(1, 2));
const DAY: i64 = 86_400;

fn at(second: i64) -> Timestamp {
    Timestamp::UNIX_EPOCH + SignedDuration::from_secs(second)
}

fn begin(pace: Pace, origin: Origin, occupants: [Occupant; 2]) -> Match {
    let level = catalogue::LEVELS.iter().find(|level| level.id.0 == "four").unwrap();
    let mut new = Match::new(level, pace, origin, occupants, at(0));
    for side in &mut new.sides {
        side.has_key = true;
    }
    new
}

fn column(current: &Match, column: char, played_by: PlayedBy) -> Act {
    let game = current.game().unwrap();
    let Ok(Reading::Move(what)) =
        game.notation().unwrap().read(Viewer::Seat(current.turn), &column.to_string())
    else {
        panic!()
    };
    Act::Move { after: current.log.len(), what, played_by }
}

fn play(current: &mut Match, columns: &str, second: i64) {
    for each in columns.chars() {
        current.act(current.turn, &column(current, each, PlayedBy::Person), at(second)).unwrap();
    }
}

fn expired(current: &Match, second: i64) -> Option<Verdict> {
    let mut later = current.clone();
    later.expire(MatchTime::at(at(second)));
    later.verdict()
}

#[test]
fn a_clock_runs_from_a_sides_second_move_and_gains_its_increment() {
    let mut current = begin(BLITZ, Origin::Arranged, PEOPLE);
    assert_eq!(expired(&current, 60), Some(Verdict::called_off(Cause::NoFirstMove)));
    play(&mut current, "4", 50);
    play(&mut current, "4", 100);
    play(&mut current, "3", 110);
    let left = Seat::BOTH.map(|seat| current.time_left(seat, at(115)));
    assert_eq!(left, [52, 55].map(|seconds| Some(Duration::from_secs(seconds))));
    assert_eq!(expired(&current, 169), None);
    assert_eq!(expired(&current, 170), Some(Verdict::loss_of(Second, Cause::Time)));
    assert_eq!(expired(&current, 200), Some(Verdict::called_off(Cause::Outage)));
    for (steady_since, cause) in [(150, Cause::Time), (160, Cause::Outage)] {
        let mut later = current.clone();
        later.expire(MatchTime { now: at(171), steady_since: at(steady_since) });
        assert_eq!(later.verdict().unwrap().cause, cause);
    }
}

#[test]
fn a_challenge_expires_until_it_is_accepted_and_is_lost_on_time_after() {
    let mut current = begin(Pace::Correspondence, Origin::Challenge(First), PEOPLE);
    play(&mut current, "4", DAY);
    assert_eq!((current.phase, expired(&current, 4 * DAY - 1)), (MatchPhase::Waiting, None));
    assert_eq!(expired(&current, 4 * DAY), Some(Verdict::called_off(Cause::Expiry)));
    play(&mut current, "4", 2 * DAY);
    assert_eq!((current.phase, expired(&current, 5 * DAY - 1)), (MatchPhase::Playing, None));
    assert_eq!(expired(&current, 50 * DAY), Some(Verdict::loss_of(First, Cause::Time)));
}

#[test]
fn a_repeated_move_is_harmless_and_a_stale_or_early_one_is_refused() {
    let mut current = begin(BLITZ, Origin::Arranged, PEOPLE);
    let [four, five] = ['4', '5'].map(|each| column(&current, each, PlayedBy::Person));
    assert!(current.act(Second, &four, at(0)).is_err());
    play(&mut current, "44", 0);
    let before = current.clone();
    assert_eq!(current.act(First, &four, at(9)), Ok(()));
    assert!(current.act(First, &five, at(9)).is_err());
    assert_eq!(current, before);
}

#[test]
fn a_draw_needs_both_and_a_move_declines_it() {
    let mut current = begin(BLITZ, Origin::Arranged, PEOPLE);
    for _ in 0..2 {
        current.act(First, &Act::Draw, at(0)).unwrap();
    }
    play(&mut current, "4", 0);
    assert!(situation(&current, Second).ends_with("offers a draw."));
    play(&mut current, "4", 0);
    current.act(Second, &Act::Draw, at(0)).unwrap();
    assert!(!current.is_over());
    current.act(First, &Act::Draw, at(0)).unwrap();
    assert_eq!(
        current.verdict(),
        Some(Verdict { outcome: Outcome::Drawn, cause: Cause::Agreement })
    );
}

#[test]
fn a_live_rematch_needs_both_and_changes_sides() {
    let mut current = begin(BLITZ, Origin::Arranged, PEOPLE);
    assert!(current.act(First, &Act::Rematch, at(0)).is_err());
    play(&mut current, "1212121", 0);
    current.act(Second, &Act::Rematch, at(0)).unwrap();
    assert_eq!(current.agreed_rematch(at(0)), None);
    current.act(First, &Act::Rematch, at(0)).unwrap();
    let rematch = current.agreed_rematch(at(0)).unwrap();
    assert_eq!((rematch.side(First).occupant, rematch.pace), (PEOPLE[1], BLITZ));
}

#[test]
fn the_bot_is_never_rated_and_never_runs_out_of_time() {
    let mut current = begin(BLITZ, Origin::Arranged, [PEOPLE[0], Occupant::Bot(Strength::ALL[0])]);
    play(&mut current, "121", 0);
    assert_eq!(expired(&current, 99 * DAY), None);
    play(&mut current, "2121", 0);
    assert!(current.is_over() && current.why_unrated().is_some());
}

#[test]
fn a_program_unrates_a_match_but_is_no_way_out_of_a_loss_or_a_draw() {
    let is_rated = |pace: Pace, by_people: &str, ending: &[(Seat, Act)]| {
        let mut current = begin(pace, Origin::Arranged, PEOPLE);
        play(&mut current, by_people, 0);
        current.act(First, &column(&current, '7', PlayedBy::Program), at(0)).unwrap();
        play(&mut current, "7", 0);
        for (seat, act) in ending {
            current.act(*seat, act, at(0)).unwrap();
        }
        assert!(current.result(First).unwrap().marks.machine);
        current.why_unrated().is_none()
    };
    let endings: [&[(Seat, Act)]; 3] = [
        &[(Second, Act::Resign)],
        &[(First, Act::Draw), (Second, Act::Draw)],
        &[(First, Act::Resign)],
    ];
    let cases = |pace, by_people| endings.map(|ending| is_rated(pace, by_people, ending));
    assert_eq!(cases(Pace::Correspondence, ""), [false; 3]);
    assert_eq!(cases(Pace::Correspondence, "44"), [false, true, true]);
    assert_eq!(cases(BLITZ, ""), [false, true, true]);
}

/// A match of a game in which a find keeps the turn, and three finds that its first seat can make.
fn with_finds(pace: Pace, origin: Origin, occupants: [Occupant; 2]) -> (Match, Vec<Move>) {
    let level = catalogue::LEVELS.iter().find(|level| level.id.0 == "flags").unwrap();
    let current = Match::new(level, pace, origin, occupants, at(0));
    let keeps_turn = |what: &Move| {
        let mut game = current.game().unwrap();
        let entry = Entry { at: Duration::ZERO, by: Actor::Seat(First), what: what.clone() };
        game.apply(&entry).is_ok() && game.turn() == First
    };
    let moves = GRID.cells().map(|cell| Move::of(&FlagsMove::Open(cell)));
    let finds = moves.filter(keeps_turn).take(3).collect();
    (current, finds)
}

fn after(after: usize, what: &Move) -> Act {
    Act::Move { after, what: what.clone(), played_by: PlayedBy::Person }
}

#[test]
fn chance_deals_each_match_afresh_and_is_no_move_of_a_players() {
    let (one, _) = with_finds(BLITZ, Origin::Arranged, PEOPLE);
    let (mut other, _) = with_finds(BLITZ, Origin::Arranged, PEOPLE);
    assert_eq!((one.log.len(), one.log[0].by), (1, Actor::Chance));
    assert_ne!(one.log, other.log);
    assert_eq!(one.status(First), Status::Ready);
    assert!(other.act(First, &after(1, &one.log[0].what), at(0)).is_err());
}

#[test]
fn a_kept_turn_keeps_the_clock_running_and_each_move_gains_the_increment() {
    let (mut current, finds) = with_finds(BLITZ, Origin::Arranged, PEOPLE);
    for (index, second) in [30, 40, 50].into_iter().enumerate() {
        current.act(First, &after(1 + index, &finds[index]), at(second)).unwrap();
        assert!(current.awaits(First) && !current.awaits(Second));
    }
    let left = Seat::BOTH.map(|seat| current.time_left(seat, at(54)));
    assert_eq!(left, [40, 60].map(|seconds| Some(Duration::from_secs(seconds))));
    assert_eq!(expired(&current, 94), Some(Verdict::loss_of(First, Cause::Time)));
}

#[test]
fn a_person_may_run_ahead_of_the_answers_to_their_own_moves_and_the_bot_may_not() {
    let (mut current, finds) = with_finds(Pace::Correspondence, Origin::Challenge(First), PEOPLE);
    for what in finds.iter().chain(&finds) {
        current.act(First, &after(1, what), at(0)).unwrap();
    }
    assert_eq!((current.log.len(), current.phase), (4, MatchPhase::Waiting));
    assert!(situation(&current, Second).ends_with("has kept the turn."));

    let occupants = [Occupant::Bot(Strength::USUAL), PEOPLE[0]];
    let (mut current, finds) = with_finds(Pace::Untimed, Origin::Arranged, occupants);
    current.act(First, &after(1, &finds[0]), at(0)).unwrap();
    assert!(current.act(First, &after(1, &finds[1]), at(0)).is_err());
    assert!(current.act(First, &after(9, &finds[1]), at(0)).is_err());
}
