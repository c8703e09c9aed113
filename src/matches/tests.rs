use std::time::Duration;

use Seat::{First, Second};
use jiff::{SignedDuration, Timestamp};
use rand::{SeedableRng, rngs::ChaCha8Rng, seq::SliceRandom};

use super::{
    Act, Cause, Match, MatchPhase, MatchTime, Occupant, Origin, Pace, PlayedBy, Verdict,
    agreed_rematch, expire, expire_before, result_of, situation, why_unrated,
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
    begin_at("four", pace, origin, occupants)
}

fn begin_at(id: &str, pace: Pace, origin: Origin, occupants: [Occupant; 2]) -> Match {
    let level = catalogue::LEVELS.iter().find(|level| level.id.0 == id).unwrap();
    let mut new = Match::new(level, pace, origin, occupants, at(0));
    for side in &mut new.sides {
        side.has_key = true;
    }
    new
}

fn read(current: &Match, text: &str) -> Move {
    let game = current.game().unwrap();
    match game.notation().unwrap().read(Viewer::Seat(current.turn), text) {
        Ok(Reading::Move(what)) => what,
        _ => panic!("{text}"),
    }
}

fn column(current: &Match, column: char, played_by: PlayedBy) -> Act {
    let what = read(current, &column.to_string());
    Act::Move { after: current.log.len(), what, played_by, lag: Duration::ZERO }
}

fn play(current: &mut Match, columns: &str, second: i64) {
    for each in columns.chars() {
        current.act(current.turn, &column(current, each, PlayedBy::Person), at(second)).unwrap();
    }
}

fn expired(current: &Match, second: i64) -> Option<Verdict> {
    let mut later = current.clone();
    expire(&mut later, MatchTime::at(at(second)));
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
    assert_eq!(expired(&current, 170), None);
    assert_eq!(expired(&current, 171), Some(Verdict::loss_of(Second, Cause::Time)));
    assert_eq!(expired(&current, 200), Some(Verdict::called_off(Cause::Outage)));
    for (steady_since, cause) in [(150, Cause::Time), (160, Cause::Outage)] {
        let mut later = current.clone();
        expire(&mut later, MatchTime { now: at(171), steady_since: at(steady_since) });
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
    assert_eq!(agreed_rematch(&current, at(0)), None);
    current.act(First, &Act::Rematch, at(0)).unwrap();
    let rematch = agreed_rematch(&current, at(0)).unwrap();
    assert_eq!((rematch.side(First).occupant, rematch.pace), (PEOPLE[1], BLITZ));
}

#[test]
fn the_bot_is_never_rated_and_never_runs_out_of_time() {
    let mut current = begin(BLITZ, Origin::Arranged, [PEOPLE[0], Occupant::Bot(Strength::ALL[0])]);
    play(&mut current, "121", 0);
    assert_eq!(expired(&current, 99 * DAY), None);
    play(&mut current, "2121", 0);
    assert!(current.is_over() && why_unrated(&current).is_some());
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
        assert!(result_of(&current, First).unwrap().marks.machine);
        why_unrated(&current).is_none()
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
    let current = begin_at("flags", pace, origin, occupants);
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
    Act::moving(after, what.clone())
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
    assert_eq!(expired(&current, 95), Some(Verdict::loss_of(First, Cause::Time)));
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

fn chess(pace: Pace, occupants: [Occupant; 2], moves: &str) -> Match {
    let mut current = begin_at("chess", pace, Origin::Arranged, occupants);
    play_chess(&mut current, moves, 0);
    current
}

fn play_chess(current: &mut Match, moves: &str, second: i64) {
    for text in moves.split_whitespace() {
        let act = after(current.log.len(), &read(current, text));
        current.act(current.turn, &act, at(second)).unwrap();
    }
}

#[test]
fn a_move_is_not_charged_for_its_lag_up_to_the_cap_and_may_beat_the_flag_by_that() {
    let left_after = |millisecond: i64, lag: u64| {
        let mut current = chess(Pace::Live(TimeControl::new(1, 0)), PEOPLE, "e4 e5");
        let what = read(&current, "Nf3");
        let lag = Duration::from_millis(lag);
        let act = Act::Move { after: 2, what, played_by: PlayedBy::Person, lag };
        let now = Timestamp::from_millisecond(millisecond).unwrap();
        expire_before(&mut current, First, &act, MatchTime::at(now));
        current.act(First, &act, now).ok()?;
        Some(current.time_left(First, now)?.as_millis())
    };
    assert_eq!(left_after(1_000, 0), Some(59_000));
    assert_eq!(left_after(1_000, 250), Some(59_250));
    assert_eq!(left_after(1_000, 9_000), Some(59_400));
    assert_eq!(left_after(100, 300), Some(60_000));
    assert_eq!(left_after(60_200, 250), Some(50));
    assert_eq!(left_after(60_200, 150), None);
    assert_eq!(left_after(60_400, 9_000), None);
}

#[test]
fn a_match_can_be_claimed_once_its_leaver_has_had_the_move_for_the_whole_grace() {
    let mut current = chess(Pace::Live(TimeControl::new(10, 0)), PEOPLE, "e4 e5");
    let claim = |current: &Match, second| {
        let mut claimed = current.clone();
        claimed.act(First, &Act::Claim, at(second)).map_err(|why| why.to_string())?;
        Ok(claimed.verdict().unwrap())
    };
    current.act(Second, &Act::Drop, at(10)).unwrap();
    assert_eq!(claim(&current, 90), Err("There is nothing to claim.".to_owned()));
    play_chess(&mut current, "Nf3", 100);
    assert_eq!(claim(&current, 140), Err("Your opponent has 0:05 more to come back.".into()));
    assert_eq!(claim(&current, 145), Ok(Verdict::loss_of(Second, Cause::Absence)));

    current.act(First, &Act::Drop, at(110)).unwrap();
    assert!(claim(&current, 200).is_err());
    current.attend(First, at(200));
    assert!(claim(&current, 244).is_err() && claim(&current, 245).is_ok());
    current.attend(Second, at(250));
    assert!(claim(&current, 400).is_err());
}

#[test]
fn only_a_live_match_between_people_at_a_level_with_a_grace_notes_who_left() {
    let with_bot = [PEOPLE[0], Occupant::Bot(Strength::USUAL)];
    for mut current in [
        chess(Pace::Correspondence, PEOPLE, "e4 e5"),
        chess(BLITZ, with_bot, "e4 e5"),
        begin(BLITZ, Origin::Arranged, PEOPLE),
    ] {
        let before = current.clone();
        current.act(First, &Act::Drop, at(1)).unwrap();
        assert_eq!(current, before);
    }
}

#[test]
fn only_the_bot_allows_a_takeback_and_it_marks_the_game() {
    let take_back = |occupants| {
        let mut current = chess(Pace::Untimed, occupants, "e4 e5");
        let what = current.game().unwrap().takeback().unwrap();
        current.act(First, &after(2, &what), at(0)).ok()?;
        play_chess(&mut current, "e4 f6 d4 g5 Qh5", 0);
        Some(result_of(&current, First).unwrap())
    };
    assert!(take_back(PEOPLE).is_none());
    let won = take_back([PEOPLE[0], Occupant::Bot(Strength::USUAL)]).unwrap();
    assert_eq!((won.summary.outcome, won.marks.hinted), (Outcome::Won, true));
}

#[test]
fn each_tempo_has_its_rating_and_a_game_that_one_side_never_moved_in_has_none() {
    let live = |minutes, seconds| Pace::Live(TimeControl::new(minutes, seconds));
    for (pace, leaderboard) in [
        (live(1, 0), "chess-fast"),
        (live(5, 3), "chess-fast"),
        (live(10, 0), "chess-slow"),
        (live(2, 12), "chess-slow"),
        (Pace::Correspondence, "chess-correspondence"),
    ] {
        for (moves, is_rated) in [("", false), ("e4", false), ("e4 e5", true)] {
            let mut current = chess(pace, PEOPLE, moves);
            current.act(Second, &Act::Resign, at(0)).unwrap();
            assert_eq!(why_unrated(&current).is_none(), is_rated);
            let result = result_of(&current, First).unwrap();
            assert_eq!(
                result.leaderboards.iter().map(|id| &id.0).collect::<Vec<_>>(),
                [leaderboard]
            );
        }
    }
}

#[test]
fn a_fallen_flag_draws_if_the_other_side_cannot_mate() {
    // White gives up everything but the king.
    let mut current = chess(BLITZ, PEOPLE, "");
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    while current.game().unwrap().can_win(First) {
        let game = current.game().unwrap();
        let Ok(Reading::Answer(legal)) = game.notation().unwrap().read(Viewer::Watcher, "legal")
        else {
            panic!()
        };
        let mut moves: Vec<&str> = legal.split(' ').filter(|own| !own.ends_with('#')).collect();
        moves.shuffle(&mut rng);
        let wanted = moves.iter().find(|own| own.contains('x') == (current.turn == Second));
        play_chess(&mut current, wanted.unwrap_or(&moves[0]), 0);
    }
    let flag_of = |seat| {
        let current = Match { turn: seat, ..current.clone() };
        expired(&current, current.deadline().unwrap().as_second() + 1).unwrap()
    };
    assert_eq!(flag_of(First), Verdict::loss_of(First, Cause::Time));
    assert_eq!(flag_of(Second), Verdict { outcome: Outcome::Drawn, cause: Cause::Time });
}

#[test]
fn a_takeback_gains_no_increment_and_a_move_that_had_not_seen_it_is_refused() {
    let mut current = chess(BLITZ, [PEOPLE[0], Occupant::Bot(Strength::USUAL)], "e4 e5 d4 d5");
    let unseen = after(4, &read(&current, "a3"));
    let takeback = after(4, &current.game().unwrap().takeback().unwrap());
    for _ in 0..2 {
        current.act(First, &takeback, at(10)).unwrap();
    }
    assert!(current.act(First, &unseen, at(10)).is_err());
    assert_eq!(current.log.len(), 5);
    assert_eq!(current.time_left(First, at(10)), Some(Duration::from_secs(52)));
}

#[test]
fn an_offer_of_a_draw_is_told_although_its_player_has_left() {
    let mut current = chess(BLITZ, PEOPLE, "e4 e5");
    for act in [Act::Draw, Act::Drop] {
        current.act(Second, &act, at(0)).unwrap();
    }
    let told = situation(&current, First);
    assert!(told.contains("has left.") && told.ends_with("offers a draw."), "{told}");
}
