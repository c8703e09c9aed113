mod writers;

use proptest::prelude::*;

use self::writers::{End, Game, STEP};
use crate::{
    cabinet::{Outcome, Status},
    games::minesweeper::{
        files::{
            self,
            file::{LARGEST_FILE, MOST_TURNS, Replay},
            tests::{analyse, assert_log_reproduces},
        },
        rules::{Cell, Turn},
        testing::layout,
    },
};

/// Two opens, a flag, a chord with both buttons, a flag and a chord with the middle one.
const WIN: Game = Game {
    events: "lc40 lr40 mv11 lc01 lr01 rc00 rr00 lc01 rc01 lr01 rr01 rc20 rr20 mc31 mr31",
    end: End::Won,
    question_marks: false,
    mode: 0,
};

#[track_caller]
fn replay(bytes: &[u8]) -> Replay {
    let file = files::read(bytes).unwrap();
    assert_eq!(file.layout, layout("*.*..\n....."));
    assert_log_reproduces(&file);
    file.replay.unwrap()
}

/// Left, right and chords, of a game that is won.
#[track_caller]
fn winning_clicks(bytes: &[u8]) -> [u32; 3] {
    let round = replay(bytes).round;
    assert_eq!(round.status(), Status::Over(Outcome::Won));
    [round.clicks.left, round.clicks.right, round.clicks.chords]
}

#[track_caller]
fn assert_refused(bytes: &[u8], cause: &str) {
    let error = analyse(bytes).unwrap_err();
    assert!(error.contains(cause), "{error}");
}

#[test]
fn every_version_of_every_format_gives_the_same_game() {
    for (_, file) in WIN.files() {
        assert_eq!(winning_clicks(&file), [2, 2, 2]);
        // Arbiter has only hundredths.
        let millis = if matches!(file[0], 35 | 52) { 3930 } else { 3939 };
        assert_eq!(replay(&file).time.as_millis(), millis);
    }
}

#[test]
fn a_game_is_lost_at_a_mine_and_timed_to_its_end_if_given_up() {
    let lost = Game { events: "lc40 lr40 lc20 lr20", end: End::Lost, ..WIN };
    let given_up = Game { events: "lc40 lr40 lc01 lr01 mv11", end: End::GivenUp, ..WIN };
    for (game, status) in [(lost, Status::Over(Outcome::Lost)), (given_up, Status::Playing)] {
        for (_, file) in game.files() {
            let replay = replay(&file);
            assert_eq!(replay.round.status(), status);
            assert_eq!(replay.time.as_millis() / 10, u128::from(game.millis() / 10));
        }
    }
}

#[test]
fn a_stated_win_whose_clicks_hit_a_mine_is_refused() {
    let false_win = Game { events: "lc40 lr40 lc20 lr20", ..WIN };
    for file in [false_win.rmv(2), false_win.evf(4)] {
        assert_refused(&file, "it says won, but by its clicks the game is lost");
    }
}

#[test]
fn flags_before_the_first_open_do_not_start_the_clock() {
    let listed = Game { events: "pf00 pf20 lc40 lr40 lc01 lr01 mr01 mr31", ..WIN };
    let clicked = Game { events: "rc00 rr00 rc20 rr20 lc40 lr40 lc01 lr01 mr01 mr31", ..WIN };
    for file in [listed.rmv(1), listed.rmv(2), listed.evf(3), clicked.evf(4), clicked.avf(0)] {
        assert_eq!(winning_clicks(&file), [2, 2, 2]);
        let replay = replay(&file);
        let times: Vec<_> = replay.turns.iter().map(|(at, _)| at.as_millis() as u32).collect();
        assert_eq!(times, [0, 0, 0, 2 * STEP, 3 * STEP, 4 * STEP]);
        assert_eq!(replay.time.as_millis() as u32, 4 * STEP);
    }
}

#[test]
fn question_marks_are_followed() {
    let events = "lc40 lr40 rc10 rr10 rc10 rr10 rc10 rr10 lc10 lr10 lc01 lr01 lc11 lr11 lc21 lr21";
    let game = Game { events, question_marks: true, ..WIN };
    for (_, file) in game.files() {
        assert_eq!(replay(&file).turns[2].1, Turn::Question(Cell(1)));
        assert_eq!(winning_clicks(&file), [5, 3, 0]);
    }
    let without = Game { question_marks: false, ..game };
    assert_refused(&without.avf(52), "the game is over, but its clicks do not end it");
    assert_refused(&without.rmv(2), "the game is over, but its clicks do not end it");
    assert_eq!(winning_clicks(&without.evf(4)), [5, 3, 0]);
    // With question marks, the last click would open a mine.
    let events = "lc40 lr40 rc00 rr00 rc00 rr00 rc00 rr00 lc00 lr00 mv11";
    let given_up = Game { events, end: End::GivenUp, ..WIN };
    assert_eq!(replay(&given_up.evf(4)).round.status(), Status::Playing);
}

#[test]
fn each_format_s_own_mouse_events_are_read() {
    let shift = "lc40 lr40 lc01 lr01 rc00 rr00 sc01 sr01 lc21 lr21";
    assert_eq!(winning_clicks(&Game { events: shift, ..WIN }.avf(52)), [3, 1, 1]);
    for events in [
        "lc40 lr40 l_01 l_01 r_00 r_00 lc01 cc01 r_01 l_01 rc20 rr20 m_31 m_31",
        "lc40 lr40 lc01 lr01 rc00 cc01 lr01 rr01 rc20 rr20 cc31 rr31",
        // A release without a press, and a second press, do nothing.
        "lc40 lr40 lr20 lc01 lr01 rc00 rc00 rr00 mr01 rc20 rr20 mr31",
    ] {
        for version in [3, 4] {
            assert_eq!(winning_clicks(&Game { events, ..WIN }.evf(version)), [2, 2, 2], "{events}");
        }
    }
}

#[test]
fn a_standard_avf_level_has_no_size_and_its_mines_are_by_row() {
    let lost = Game { events: "lc70 lr70", end: End::Lost, ..WIN }.avf(52);
    for (level, width, height, count) in [(3, 8, 8, 10), (4, 16, 16, 40), (5, 30, 16, 99)] {
        let mines = (0..count).flat_map(|index| [1 + index / width, 1 + index % width]);
        let file = [&lost[..5], &[level], &mines.collect::<Vec<u8>>(), &lost[14..]].concat();
        let layout = files::read(&file).unwrap().layout;
        assert_eq!((layout.grid.width, layout.grid.height), (width, height));
        assert!(layout.mines().eq((0..count.into()).map(Cell)));
    }
}

#[test]
fn a_mode_with_other_rules_is_named() {
    let survived = Game { events: "lc40 lr40 lc20 lr20 lc01 lr01 lc11 lr11", ..WIN };
    for write in [|game: Game| game.rmv(2), |game: Game| game.evf(4)] {
        for mode in 0..=10 {
            assert_eq!(winning_clicks(&write(Game { mode, ..WIN })), [2, 2, 2]);
        }
        assert_refused(&write(Game { mode: 11, ..WIN }), "its game mode, 11, is recursive");
        assert_refused(&write(Game { mode: 2, ..survived }), "in cheat mode");
        assert_refused(&write(Game { mode: 40, ..survived }), "mode, 40, are not known");
        assert_refused(&write(survived), "it lasts 1.82 s, but its clicks end the game at 0.61 s");
    }
    // The mine that a needless guess brought is not in the count.
    let guess = Game { events: "lc40 lr40 lc20 lr20", end: End::Lost, mode: 6, ..WIN };
    assert_eq!(replay(&changed(guess.evf(3), 6, 1)).round.status(), Status::Over(Outcome::Lost));
}

fn changed(mut file: Vec<u8>, offset: usize, byte: u8) -> Vec<u8> {
    file[offset] = byte;
    file
}

#[test]
fn damage_is_named_with_its_format() {
    let stray_flag = Game { events: "pf70 lc40 lr40", ..WIN };
    for (file, cause) in [
        (changed(WIN.avf(52), 5, 9), "as an AVF replay, it has the unknown level 9"),
        (changed(WIN.avf(52), 6, 255), "as an AVF replay, its board is over 255 cells a side"),
        (changed(WIN.avf(52), 10, 0), "as an AVF replay, mine 1 at x=0, y=-1 is off the board"),
        (changed(WIN.avf(52), 13, 1), "as an AVF replay, mine 2 at x=0, y=0 is there twice"),
        (changed(WIN.avf(52), 97, 2), "as an AVF replay, byte 97 has the unknown event 2"),
        (changed(WIN.rmv(2), 5, 3), "as an RMV replay, it has version 3"),
        (changed(WIN.rmv(2), 21, 6), "as an RMV replay, it has too few properties"),
        (changed(WIN.rmv(2), 41, 0), "as an RMV replay, it has no width or no height"),
        (changed(WIN.rmv(2), 55, 0), "as an RMV replay, its squares have a size of 0"),
        (changed(WIN.rmv(2), 67, 8), "as an RMV replay, byte 67 has the unknown event 8"),
        (stray_flag.rmv(1), "as an RMV replay, the flag at x=7, y=0 is off the board"),
        (WIN.evf(5), "as an EVF replay, it has version 5"),
        (
            changed(WIN.evf(3), 6, 1),
            "as an EVF replay, the header says 1 mines, but the board has 2",
        ),
        (changed(WIN.evf(3), 41, 13), "as an EVF replay, byte 41 has the unknown event 13"),
        (b"\x09\x09\0\x01\x09\0".into(), "as an MBF board, mine 1 at x=9, y=0 is off the board"),
        (b"\x09\x09\0\x01\0\0\n".into(), "as an MBF board, 1 mines take 6 bytes, but there are 7"),
    ] {
        assert_refused(&file, cause);
    }
}

#[test]
fn a_file_that_is_cut_short_is_named_unless_its_game_is_whole() {
    /// Fewer bytes could be anything.
    const SHORTEST: usize = 10;
    for (start, file) in WIN.files() {
        let is_refused = |&length: &usize| files::read(&file[..length]).is_err();
        let last_refused = (0..file.len()).rfind(is_refused).unwrap();
        for length in SHORTEST..=last_refused {
            assert_refused(&file[..length], &format!("{start}it ends in its"));
        }
        assert_eq!(winning_clicks(&file[..last_refused + 1]), [2, 2, 2]);
    }
}

#[test]
fn a_replay_is_bounded_in_bytes_and_in_clicks() {
    let mut file = WIN.evf(3);
    file.truncate(41);
    file.extend([7, 0, 0, 0, 0, 0, 0, 0].repeat(MOST_TURNS + 1));
    file.push(0);
    assert_refused(&file, "as an EVF replay, the game has over 400000 clicks");
    file.resize(LARGEST_FILE + 1, 0);
    assert_refused(&file, "the file is over 16 MiB");
}

#[test]
fn a_format_that_is_not_read_is_named() {
    let mines: Vec<u8> = (0..10).flat_map(|index| [index % 8, index / 8]).collect();
    let board = [&[8, 8, 0, 10], &mines[..]].concat();
    assert!(analyse(&board).is_ok());
    let set = [b"\0\0\x20one.evf\0\0\0\x01\0", &WIN.evf(4)[..]].concat();
    let zipped = [b"PK\x03\x04", &WIN.avf(52)[..]].concat();
    for (file, name) in [
        (&b"\x11Minesweeper Clone 0.97\0\x01"[..], "an MVF replay"),
        (b"\0\0\0\0\0\0\0\x06\x11\x07\xd8\x0c\0\0", "an MVF replay"),
        (&[&board[..], &[0; 200]].concat(), "an MVF replay"),
        (b"*umf\0\x01", "a UMF replay"),
        (&set, "an EVFS set of replays"),
        (&zipped, "a zip archive"),
        (b"\x1f\x8b\x08\0\0\0", "a gzip archive"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a PNG image"),
        (b"BM\x36\x10\0\0\0\0\0\0\x36\0", "a BMP image"),
        (b"\xf3\x9c\xe1\x07\0\x88\xfa", "a binary file of no known kind"),
    ] {
        assert_refused(file, &format!("this is {name}"));
        let error = files::position(file, Some(1)).unwrap_err().to_string();
        assert!(error.contains(name) && error.ends_with("not a position"), "{error}");
    }
    assert!(analyse(b"GIF89a is the title\n*.\n..").is_ok());
}

proptest! {
    #![proptest_config(crate::testing::seeded(4000))]

    #[test]
    fn no_damage_to_a_replay_causes_a_panic(
        (_, mut bytes) in prop::sample::select(WIN.files()),
        damage in prop::collection::vec((any::<prop::sample::Index>(), prop_oneof![any::<u8>(), 0..13u8]), 0..5),
        length: prop::sample::Index,
    ) {
        for (place, byte) in damage {
            *place.get_mut(&mut bytes) = byte;
        }
        for bytes in [&bytes[..], &bytes[..length.index(bytes.len())]] {
            let report = analyse(bytes).map_or_else(|error| error, |analysis| analysis.to_string());
            prop_assert!(report.chars().all(|c| c == '\n' || c == ' ' || c.is_ascii_graphic()));
            if let Some(file) = files::read(bytes).ok().filter(|file| file.replay.is_some()) {
                assert_log_reproduces(&file);
            }
        }
    }
}
