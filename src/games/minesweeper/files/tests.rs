use std::time::Duration;

use proptest::prelude::*;
use rand::{SeedableRng, rngs::ChaCha8Rng};

use super::*;
use crate::games::minesweeper::{
    rules::{Cell, Layout, Round, Setup, Turn},
    testing::shapes,
};

const REPLAY: &str = "Player: Jo\nWidth: 3\nHeight: 2\nMines: 1\nBoard:\n*00\n000\nEvents:\n\
    -0.50 rc 1 1 (8 8)\n-0.40 rr 1 1 (8 8)\n0.00 lc 2 2 (24 24)\n0.00 lr 2 2 (24 24)\n\
    0.50 lr (-3 900)\n1.00 lc (24 24)\n1.10 rc (24 24)\n1.25 lr (24 24)\n1.30 rr (24 24)\n";

fn analyse(bytes: &[u8]) -> Result<Analysis, String> {
    read(bytes).map(|file| Analysis::of(&file)).map_err(|error| error.to_string())
}

#[test]
fn a_replay_runs_through_the_rules() {
    let (round, time) = read(REPLAY.as_bytes()).unwrap().game.unwrap();
    assert!(round.field.is_clear());
    let clicks = round.clicks;
    assert_eq!((time.as_millis(), clicks.left, clicks.right, clicks.chords), (1250, 2, 1, 1));
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    let utf16 = format!("\u{feff}{REPLAY}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants: [Vec<u8>; 6] = [
        REPLAY.replace('\n', " \r\n\r\n").into(),
        REPLAY.replace('\n', "\r").into(),
        format!("\u{feff}{}", REPLAY.to_uppercase()).into(),
        REPLAY.replace("Events:\n", "").into(),
        [b"Name: \xc0\xfe\n", REPLAY.as_bytes()].concat(),
        utf16,
    ];
    for variant in variants {
        assert_eq!(analyse(&variant), analyse(REPLAY.as_bytes()), "{}", variant.escape_ascii());
    }
    assert_eq!(analyse(b"\x03\x02\x00\x01\x00\x00"), analyse(b"*.0\r\n...  \n\n"));
}

#[test]
fn errors_name_the_line_and_the_cause() {
    let cases: [(Vec<u8>, &str); 10] = [
        (REPLAY.replace("Mines: 1", "Mines: 2").into(), "line 4: the header says 2 mines"),
        (REPLAY.replace("Width: 3\n", "").into(), "line 4: no Width"),
        (REPLAY.replace("Height: 2", "Height: two").into(), "line 3: Height must be"),
        (REPLAY[..20].into(), "line 2: the file ends before"),
        (REPLAY[..REPLAY.len() - 4].into(), "line 17: the rr event has no (x y)"),
        (REPLAY[..REPLAY.find("1.00").unwrap()].into(), "line 13: the replay ends before"),
        (b"*..\n..\n".into(), "line 2: this row has 2 cells"),
        (b"*.\n.\x1b\n".into(), "line 2: '?' in column 2"),
        (b"\x03\x02\x00\x02\x00\x00".into(), "as an MBF board, 2 mines take 8 bytes"),
        (vec![b'.'; LARGEST_FILE + 1], "the file is over 16 MiB"),
    ];
    for (bytes, start) in cases {
        let error = analyse(&bytes).unwrap_err();
        assert!(error.starts_with(start), "{error}");
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(2000))]

    #[test]
    fn no_damage_causes_a_panic(
        sample in prop::sample::select(vec![REPLAY.as_bytes(), b"\x03\x02\x00\x01\x00\x00", b"*..\n...", b"1.#\n12."]),
        damage in prop::collection::vec((any::<prop::sample::Index>(), prop_oneof![any::<u8>(), b'('..=b':']), 0..4),
        length: prop::sample::Index,
    ) {
        let mut bytes = sample.to_vec();
        for (place, byte) in damage {
            *place.get_mut(&mut bytes) = byte;
        }
        for bytes in [&bytes[..], &bytes[..length.index(bytes.len())]] {
            let report = analyse(bytes).map_or_else(|error| error, |analysis| analysis.to_string());
            prop_assert!(report.is_ascii() && !report.contains('\x1b'));
            if let Ok(Ok(odds)) = position(bytes, 1).map(|position| position.odds()) {
                prop_assert!((odds.iter().flatten().sum::<f64>() - 1.0).abs() < 1e-9);
            }
        }
    }

    #[test]
    fn an_exported_game_reads_back_the_same(
        shape in shapes(6),
        seed: u64,
        clicks in prop::collection::vec((0..5u8, 0..36u16), 0..30),
    ) {
        let setup = Setup::custom(shape, false);
        let mines = Layout::random(shape, Cell(0), &mut ChaCha8Rng::seed_from_u64(seed)).to_bits();
        let mut round = Round::new(setup);
        let mut turns = vec![(Duration::ZERO, Turn::Deal { mines, first: Cell(0) })];
        round.take(&turns[0].1).unwrap();
        for (kind, cell) in clicks {
            let cell = Cell(cell % shape.grid.area() as u16);
            let turn = match kind {
                0 => Turn::Open(cell),
                1 => Turn::Chord(cell),
                _ => round.next_mark(cell, kind > 2),
            };
            if round.take(&turn).is_ok() {
                turns.push((Duration::from_millis(10 * turns.len() as u64), turn));
            }
        }
        let (read_back, _) = read(write_rawvf(setup, &turns).unwrap().as_bytes()).unwrap().game.unwrap();
        prop_assert_eq!((read_back.field, read_back.clicks), (round.field, round.clicks));
    }
}
