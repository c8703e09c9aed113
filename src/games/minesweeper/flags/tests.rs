use std::time::Duration;

use Seat::{First, Second};
use rand::{SeedableRng, rngs::ChaCha8Rng};
use serde_json::json;

use super::{
    bot::{FlagsBot, forecast},
    notation::FlagsNotation,
    rules::{FlagsCell, FlagsGame, FlagsMove, GRID},
};
use crate::{
    cabinet::{
        Actor, Bot, Due, Move, Notation, Outcome, Reading, Refusal, Rules, Seat, Status, Strength,
        Viewer,
    },
    games::minesweeper::rules::{Cell, Layout},
    sound::Cue,
};

const MASTER: Strength = Strength::ALL[5];

/// Rows and columns count from 1.
pub fn cell(row: i32, column: i32) -> Cell {
    GRID.at(column - 1, row - 1).unwrap()
}

fn deal(mines: impl IntoIterator<Item = Cell>) -> FlagsMove {
    FlagsMove::Deal { mines: Layout::new(GRID, mines).to_bits() }
}

pub fn apply(game: &mut FlagsGame, step: &FlagsMove) -> Result<Option<Cue>, Refusal> {
    game.apply(Actor::Seat(game.turn()), Duration::ZERO, step)
}

fn say(game: &mut FlagsGame, line: &str) -> Result<String, Refusal> {
    let words: Vec<&str> = line.split(' ').collect();
    let viewer = Viewer::Seat(game.turn());
    let before = game.clone();
    match FlagsNotation.read(game, viewer, &words)? {
        Reading::Move(step) => apply(game, &step)?,
        Reading::Answer(answer) => return Ok(answer),
        _ => panic!("{line} is slow"),
    };
    Ok(FlagsNotation.change(&before, game, viewer))
}

/// After these lines, on a board whose mines are rows 1 to 3, and 8 8, 12 3 and 16 16.
pub fn played(lines: &[&str]) -> FlagsGame {
    let mut game = FlagsGame::default();
    let mines = GRID.cells().take(48).chain([cell(8, 8), cell(12, 3), cell(16, 16)]);
    apply(&mut game, &deal(mines)).unwrap();
    for line in lines {
        say(&mut game, line).unwrap();
    }
    game
}

/// The seat to move finds so many more mines, in reading order.
pub fn find(game: &mut FlagsGame, count: usize) {
    for _ in 0..count {
        let mine = GRID.cells().find(|&cell| game.hides_mine(cell)).unwrap();
        apply(game, &FlagsMove::Open(mine)).unwrap();
    }
}

fn dealt(rng: &mut ChaCha8Rng) -> FlagsGame {
    let mut game = FlagsGame::default();
    let Some(Due::Chance(step)) = game.due(rng) else { panic!("no deal") };
    apply(&mut game, &step).unwrap();
    game
}

fn scores(game: &FlagsGame) -> [u16; 2] {
    Seat::BOTH.map(|seat| game.score(seat))
}

#[test]
fn a_mine_scores_and_keeps_the_turn_and_a_safe_cell_passes_it() {
    let mut game = played(&[]);
    assert_eq!(game.status(), Status::Ready);
    assert_eq!(apply(&mut game, &FlagsMove::Open(cell(8, 8))), Ok(Some(Cue::Flag)));
    assert_eq!((game.turn(), scores(&game)), (First, [1, 0]));
    assert_eq!(apply(&mut game, &FlagsMove::Open(cell(8, 9))), Ok(Some(Cue::Open)));
    assert_eq!((game.turn(), game.plot(cell(8, 9))), (Second, FlagsCell::Number(1)));

    let before = game.clone();
    for taken in [cell(8, 8), cell(8, 9), Cell(256), Cell(u16::MAX)] {
        assert!(apply(&mut game, &FlagsMove::Open(taken)).is_err());
    }
    assert!(apply(&mut game, &FlagsMove::Blast(Cell(256))).is_err());
    assert_eq!(game, before);
}

#[test]
fn a_zero_clears_up_to_the_numbers_and_scores_nothing() {
    let game = played(&["open 12 12"]);
    assert_eq!((game.turn(), scores(&game)), (Second, [0, 0]));
    assert_eq!(GRID.cells().filter(|&cell| game.is_hidden(cell)).count(), 51);
}

#[test]
fn a_blast_is_allowed_once_and_only_from_behind() {
    let mut game = played(&[]);
    let refusal = |game: &mut FlagsGame| say(game, "blast 3 3").unwrap_err().to_string();
    assert_eq!(refusal(&mut game), "You can blast only while you are behind.");
    find(&mut game, 16);
    assert_eq!(refusal(&mut game), "You can blast only while you are behind.");
    say(&mut game, "open 4 16").unwrap();

    // The edge cuts the square to rows 1 to 4 and columns 1 to 3.
    say(&mut game, "blast 2 1").unwrap();
    assert_eq!((game.turn(), scores(&game)), (First, [16, 6]));
    assert_eq!(game.plot(cell(1, 1)), FlagsCell::Found(First));
    assert_eq!(game.plot(cell(4, 3)), FlagsCell::Number(3));
    assert!(game.is_hidden(cell(2, 4)) && game.is_hidden(cell(5, 1)));
    say(&mut game, "open 4 15").unwrap();
    assert_eq!(refusal(&mut game), "You have used your blast.");
}

#[test]
fn a_blast_clears_from_its_zeros_and_is_not_wasted_on_open_ground() {
    let mut game = played(&["open 1 1", "open 4 1", "blast 8 8"]);
    assert_eq!(scores(&game), [1, 1]);
    assert_eq!(game.plot(cell(16, 1)), FlagsCell::Number(0));

    game = played(&["open 1 1", "open 12 12"]);
    let refusal = say(&mut game, "blast 12 12").unwrap_err();
    assert_eq!(refusal.to_string(), "Nothing is hidden in that square.");
}

#[test]
fn the_first_to_26_wins_and_only_then_are_the_other_mines_told() {
    let mut game = played(&["open 8 8", "open 4 1"]);
    find(&mut game, 25);
    let last_row = |game: &FlagsGame| FlagsNotation.state(game, Viewer::Watcher)["rows"][15].take();
    assert_eq!((game.status(), last_row(&game)), (Status::Playing, json!("................")));
    find(&mut game, 1);
    assert_eq!(game.status(), Status::Over(Outcome::Lost));
    assert_eq!(last_row(&game), "...............*");
    let summary = game.summary(Second, Duration::ZERO);
    let figures = ["found", "opponent_found", "longest_run"].map(|name| summary.figure(name));
    assert_eq!((summary.outcome, figures), (Outcome::Won, [26.0, 1.0, 26.0]));
}

#[test]
fn only_one_deal_is_taken_and_it_has_51_mines() {
    let mut game = FlagsGame::default();
    assert!(apply(&mut game, &FlagsMove::Open(Cell(0))).is_err());
    assert!(apply(&mut game, &deal(GRID.cells().take(50))).is_err());
    assert!(apply(&mut game, &FlagsMove::Deal { mines: vec![255] }).is_err());
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut game = dealt(&mut rng);
    assert_eq!(GRID.cells().filter(|&cell| game.hides_mine(cell)).count(), 51);
    assert!(game.due(&mut rng).is_none());
    assert!(apply(&mut game, &deal(GRID.cells().take(51))).is_err());
}

#[test]
fn moves_keep_their_stored_bytes() {
    let steps =
        [FlagsMove::Deal { mines: vec![7] }, FlagsMove::Open(Cell(9)), FlagsMove::Blast(Cell(255))];
    let bytes = steps.map(|step| Move::of(&step).0.to_vec());
    assert_eq!(bytes, [vec![0, 1, 7], vec![1, 9], vec![2, 251, 255, 0]]);
}

#[test]
fn moves_and_questions_are_told_in_words() {
    let mut game = played(&[]);
    let lines = [
        ("open 8 8", "You found a mine at 8 8.\nA has 1, and B has 0."),
        ("o 4 2", "You opened 4 2: 3."),
        ("edge", "1 number with a mine to find. 4 2: 3 among 8 hidden."),
        ("row 8", "Row 8, by column. 1 to 7: hidden. 8: A's mine. 9 to 16: hidden."),
        ("column 2", "Column 2, by row. 1 to 3: hidden. 4: 3. 5 to 16: hidden."),
        ("cell 4 2", "4 2: 3."),
        ("around 1 1", "1 1: hidden. Around it, 1 2: hidden. 2 1: hidden. 2 2: hidden."),
        ("open 17 1", "A row is a number from 1 to 16."),
        ("flag 1 1", "A move is open or blast, then a row and a column."),
        (
            "blast 1 16",
            "You blasted 1 16, and found 9 mines.\n\
             Row  1: . . . . . . . . . . . . . B B B\n\
             Row  2: . . . . . . . . . . . . . B B B\n\
             Row  3: . . . . . . . . . . . . . B B B\n\
             A has 1, and B has 9.",
        ),
        ("score", "A has 1, and B has 9. Mines left: 41. Only A has a blast."),
    ];
    for (line, answer) in lines {
        assert_eq!(say(&mut game, line).unwrap_or_else(|why| why.to_string()), answer);
    }
    // That blast opened no safe cell.
    assert_eq!(game.turn(), Second);
    let state = FlagsNotation.state(&game, Viewer::Watcher);
    assert_eq!([&state["scores"], &state["blasts_left"]], [&json!([1, 9]), &json!([1, 0])]);
    assert_eq!([&state["rows"][7], &state["last"]], [&json!(".......A........"), &json!([1, 16])]);
}

#[test]
fn several_moves_of_one_turn_are_all_told() {
    let after = played(&["open 8 8", "open 1 1", "open 4 1"]);
    assert_eq!(
        FlagsNotation.change(&played(&[]), &after, Viewer::Seat(Second)),
        "A found a mine at 8 8.\nA found a mine at 1 1.\nA opened 4 1: 2.\nA has 2, and B has 0."
    );
}

#[test]
fn a_disguised_game_has_no_hidden_mine() {
    let game = played(&["open 8 8", "open 4 1"]);
    let disguised = game.disguised(Viewer::Seat(Second), &mut ChaCha8Rng::seed_from_u64(1));
    assert!(GRID.cells().all(|cell| !disguised.hides_mine(cell)));
    assert!(GRID.cells().all(|cell| disguised.plot(cell) == game.plot(cell)));
}

#[test]
fn the_odds_allow_for_found_mines_and_a_cells_sequels_are_all_that_can_happen() {
    let game = played(&["open 8 8", "open 8 9", "open 4 1"]);
    let mut forecast = forecast(&game).unwrap();
    assert_eq!(forecast.odds[cell(8, 10).index()], 0.0);
    assert!((forecast.odds[cell(3, 1).index()] - 2.0 / 5.0).abs() < 1e-9);
    assert!((forecast.odds.iter().sum::<f64>() - 51.0).abs() < 1e-9);
    for asked in [cell(3, 1), cell(8, 10), cell(16, 1)] {
        let outcomes = [None].into_iter().chain((0..=8).map(Some));
        let sequels = outcomes.filter_map(|number| forecast.sequel(asked, number).ok());
        assert!((sequels.map(|sequel| sequel.chance).sum::<f64>() - 1.0).abs() < 1e-9);
    }
}

#[test]
fn the_bot_takes_a_sure_mine_and_plays_the_same_without_the_layout() {
    let game = played(&["open 12 12"]);
    let disguised = game.disguised(Viewer::Seat(Second), &mut ChaCha8Rng::seed_from_u64(1));
    for strength in Strength::ALL {
        let [step, blind] = [&game, &disguised]
            .map(|game| FlagsBot.choose(game, strength, &mut ChaCha8Rng::seed_from_u64(2)));
        assert!(matches!(step, Some(FlagsMove::Open(cell)) if game.hides_mine(cell)));
        assert_eq!(step, blind);
    }
}

#[test]
fn the_bot_keeps_its_blast_until_the_game_is_nearly_lost() {
    for (behind, is_blast) in [(5, false), (24, true)] {
        let mut game = played(&[]);
        find(&mut game, behind);
        say(&mut game, "open 8 9").unwrap();
        let step = FlagsBot.choose(&game, MASTER, &mut ChaCha8Rng::seed_from_u64(1));
        assert_eq!(matches!(step, Some(FlagsMove::Blast(_))), is_blast, "{behind} behind");
    }
}

#[test]
fn the_master_beats_the_novice_from_either_side() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for seat in Seat::BOTH {
        let mut game = dealt(&mut rng);
        while game.winner().is_none() {
            let strength = if game.turn() == seat { MASTER } else { Strength::ALL[0] };
            let step = FlagsBot.choose(&game, strength, &mut rng).unwrap();
            apply(&mut game, &step).unwrap();
        }
        assert_eq!(game.winner(), Some(seat));
        assert_eq!(FlagsBot.choose(&game, MASTER, &mut rng), None);
    }
}
