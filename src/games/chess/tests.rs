use std::{collections::HashSet, time::Duration};

use cozy_chess::{Board, Color as Side};
use proptest::prelude::*;
use rand::{SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};

use super::{
    analysis::{Analysis, Fault},
    book,
    bot::choose_move,
    line::{Ending, Line},
    moves::{StoredMove, legal_moves, san, uci},
    review::review,
    rules::{ChessGame, ChessMove},
    typed::read_move,
    words,
};
use crate::{
    cabinet::{Actor, Entry, Move, Outcome, Rules, Seat, Status, Strength},
    testing::seeded,
};

pub const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
pub const ROOKS: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";
pub const PROMOTING: &str = "3r4/4P3/8/8/8/k7/7p/4K3 w - - 0 1";
/// A pawn and a bishop can both take on c3.
const TWO_BS: &str = "4k3/8/8/8/8/2n5/1P1B4/4K3 w - - 0 1";
pub const SCHOLARS_MATE: &str = "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7";

pub fn play(game: &mut ChessGame, step: ChessMove) {
    assert!(!game.status().is_over());
    game.apply(Actor::Seat(game.turn()), Duration::ZERO, &step).unwrap();
}

pub fn typed(game: &ChessGame, text: &str) -> ChessMove {
    let step = read_move(game.line.board(), text).unwrap_or_else(|why| panic!("{text}: {why}"));
    ChessMove::Play(StoredMove::of(step))
}

pub fn game(fen: &str, moves: &str) -> ChessGame {
    let mut game = ChessGame { line: Line::starting_at(fen.parse().unwrap()), takebacks: 0 };
    for text in moves.split_whitespace() {
        let step = typed(&game, text);
        play(&mut game, step);
    }
    game
}

fn ending(fen: &str, moves: &str) -> Option<Ending> {
    let game = game(fen, moves);
    let is_drawn = !matches!(game.line.ending(), None | Some(Ending::Checkmate { .. }));
    assert_eq!(game.status() == Status::Over(Outcome::Drawn), is_drawn);
    game.line.ending()
}

/// The move's standard name, or why it is refused.
fn reading(board: &Board, text: &str) -> String {
    read_move(board, text).map_or_else(|why| why.to_string(), |step| san(board, step))
}

fn perft(game: &ChessGame, depth: u32) -> usize {
    if depth == 0 {
        return 1;
    }
    let below = |step| {
        let mut next = game.clone();
        play(&mut next, ChessMove::Play(StoredMove::of(step)));
        perft(&next, depth - 1)
    };
    legal_moves(game.line.board()).into_iter().map(below).sum()
}

#[test]
fn perft_through_the_rules_gives_the_published_counts() {
    for (fen, depth, count) in [
        (START, 4, 197_281),
        (KIWIPETE, 3, 97_862),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 5, 674_624),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 4, 422_333),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 3, 62_379),
        ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 3, 89_890),
    ] {
        assert_eq!(perft(&game(fen, ""), depth), count, "{fen}");
    }
}

#[test]
fn of_all_that_can_be_stored_only_the_legal_moves_are_taken() {
    for (fen, legal) in [(KIWIPETE, 48), (PROMOTING, 11)] {
        let mut taken = 0;
        for from in 0..66_u8 {
            for to in 0..66_u8 {
                for promotion in [None].into_iter().chain((0..5_u8).map(Some)) {
                    let step = Move::of(&(0_u8, from, to, promotion)).read().unwrap();
                    let done = game(fen, "").apply(Actor::PLAYER, Duration::ZERO, &step);
                    taken += usize::from(done.is_ok());
                }
            }
        }
        assert_eq!(taken, legal);
    }
}

#[test]
fn mate_wins_and_stalemate_draws() {
    assert_eq!(game(START, SCHOLARS_MATE).status(), Status::Over(Outcome::Won));
    assert_eq!(game(START, "f3 e5 g4 Qh4").status(), Status::Over(Outcome::Lost));
    assert_eq!(ending("7k/8/5K2/6Q1/8/8/8/8 w - - 0 1", "Qg6"), Some(Ending::Stalemate));
}

#[test]
fn fifty_quiet_moves_draw_unless_the_last_one_mates() {
    let fen = "7k/8/6K1/8/8/8/P7/1R6 w - - 99 80";
    assert_eq!(ending(&fen.replace("99", "98"), "Rc1"), None);
    assert_eq!(ending(fen, "Rc1"), Some(Ending::FiftyMoves));
    assert_eq!(ending(fen, "a3"), None);
    assert_eq!(ending(fen, "Rb8"), Some(Ending::Checkmate { winner: Side::White }));
}

#[test]
fn a_game_is_drawn_when_neither_side_has_the_pieces_to_mate() {
    assert_eq!(ending("7k/8/8/8/8/8/r7/K7 w - - 0 1", "Kxa2"), Some(Ending::InsufficientMaterial));
    for (black, white, can_win) in [
        ("k7", "KN6", [false, false]),
        ("k7", "KB6", [false, false]),
        ("k1b5", "KB6", [false, false]),
        ("k7", "KB1B4", [false, false]),
        ("kb6", "KB6", [true, true]),
        ("kn6", "KB6", [true, true]),
        ("kn6", "KN6", [true, true]),
        ("k7", "KNN5", [true, false]),
        ("kq6", "KN6", [false, true]),
        ("kr6", "KN6", [true, true]),
        ("kr6", "KB6", [false, true]),
        ("k7", "KR6", [true, false]),
    ] {
        let fen = format!("{black}/8/8/8/8/8/8/{white} w - - 0 1");
        assert_eq!(Seat::BOTH.map(|seat| game(&fen, "").can_win(seat)), can_win, "{fen}");
        assert_eq!(ending(&fen, "").is_some(), can_win == [false; 2], "{fen}");
    }
}

/// How many plies of the shuffle, after the start, it takes to draw.
fn plies_to_repeat(fen: &str, start: &str, shuffle: &str) -> usize {
    let plies: Vec<&str> = shuffle.split(' ').cycle().take(20).collect();
    let after = |count: usize| ending(fen, &format!("{start} {}", plies[..count].join(" ")));
    let count = (0..20).find(|&count| after(count).is_some()).unwrap();
    assert_eq!(after(count), Some(Ending::Repetition));
    count
}

#[test]
fn the_third_repetition_draws_and_a_lost_right_to_castle_makes_another_position() {
    assert_eq!(plies_to_repeat(START, "", "Nf3 Nf6 Ng1 Ng8"), 8);
    assert_eq!(plies_to_repeat(&ROOKS.replace("KQkq", "-"), "", "Rg1 Rg8 Rh1 Rh8"), 8);
    assert_eq!(plies_to_repeat(&ROOKS.replace("KQkq", "K"), "", "Rg1 Rg8 Rh1 Rh8"), 9);
    assert_eq!(plies_to_repeat(ROOKS, "", "Rg1 Rg8 Rh1 Rh8"), 10);
}

#[test]
fn a_right_to_take_en_passant_makes_another_position_only_if_it_can_be_used() {
    let plies = |fen| plies_to_repeat(fen, "d5", "Kh2 Kh7 Kh1 Kh8");
    assert_eq!(plies("7k/3p4/8/4P3/8/8/8/7K b - - 0 1"), 9);
    assert_eq!(plies("7k/3p4/8/5P2/8/8/8/7K b - - 0 1"), 8);
    // A bishop can go to the passed square, but takes nothing there.
    assert_eq!(plies("7k/3p4/8/2B5/8/8/8/7K b - - 0 1"), 8);
    let pinned = "4r2k/3p4/8/4P3/8/8/8/4K3 b - - 0 1";
    assert_eq!(plies_to_repeat(pinned, "d5", "Ke2 Kh7 Ke1 Kh8"), 8);
}

#[test]
fn a_takeback_restores_the_position_with_its_rights_and_its_repetitions() {
    let mut played = game(ROOKS, "O-O O-O-O");
    play(&mut played, ChessMove::Takeback);
    assert_eq!(played.line.board().to_string(), ROOKS);
    assert!(played.conduct().is_hinted && played.takeback().is_none());
    assert!(played.apply(Actor::PLAYER, Duration::ZERO, &ChessMove::Takeback).is_err());

    let mut played = game(START, "Nf3 Nf6 Ng1 Ng8");
    for _ in 0..3 {
        play(&mut played, ChessMove::Takeback);
        for text in ["Ng1", "Ng8"] {
            let step = typed(&played, text);
            play(&mut played, step);
        }
    }
    assert_eq!(played.status(), Status::Playing);
}

#[test]
fn moves_are_read_as_people_type_them() {
    for (fen, moves, forms, meant) in [
        (START, "", "Nf3|nf3|NF3|g1f3|Ng1-f3|1. Nf3!?|1.nf3|♘f3|knight to f3| n f3 ", "Nf3"),
        (START, "", "e4|E4|e2-e4|e2e4|e2 e4|Pe4|pawn e4|e2–e4", "e4"),
        (START, "e4", "1... e5|...e5|1...e7e5", "e5"),
        (START, "e4 d5", "exd5|ed5|e4xd5|e4:d5|EXD5|pawn takes d5|xd5", "exd5"),
        (START, "e4 a6 e5 d5", "exd6|exd6 e.p.|exd6ep|e5d6", "exd6"),
        (START, "e4 e5", "Bc4|BC4|bc4|f1c4", "Bc4"),
        (START, "", "b4|B4|b2b4|B2B4", "b4"),
        (ROOKS, "", "O-O|0-0|o-o|oo|00|e1g1|e1h1|Kg1|castle|O-O+", "O-O"),
        (ROOKS, "", "O-O-O|0-0-0|ooo|e1c1|castle queenside", "O-O-O"),
        (PROMOTING, "", "e8Q|e8=Q|e8q|e7e8q|e8(Q)|e8/Q|e8 queen", "e8=Q"),
        (PROMOTING, "", "exd8=N|ed8n|e7d8n", "exd8=N"),
        (PROMOTING, "", "e8b|e8=B", "e8=B"),
        (TWO_BS, "", "bxc3|b2c3", "bxc3"),
        (TWO_BS, "", "Bxc3|Bc3|d2c3|bishop takes c3", "Bxc3"),
    ] {
        for form in forms.split('|') {
            assert_eq!(reading(game(fen, moves).line.board(), form), meant, "{form}");
        }
    }
}

#[test]
fn an_illegal_or_ambiguous_move_says_why() {
    let attacked_f1 = "4kr2/8/8/8/8/8/8/R3K2R w KQ - 0 1";
    for (fen, moves, text, why) in [
        (START, "", "hello", "That is not a move."),
        (START, "", "e9", "That is not a move."),
        (START, "", "e5", "The pawn on e2 cannot reach e5."),
        (START, "", "Nd4", "No knight of yours can reach d4."),
        (START, "", "Bc4", "The bishop on f1 is blocked at e2."),
        (START, "", "Nd2", "Your own pawn is on d2."),
        (START, "", "exd3", "There is nothing to take on d3."),
        (START, "", "Nxf3", "There is nothing to take on f3."),
        (START, "", "e7e5", "You have no piece on e7."),
        (START, "", "bxa8=Q", "The pawn on b2 cannot reach a8."),
        (START, "e4 e5", "b1c4", "The knight on b1 cannot reach c4."),
        (START, "", "e4=Q", "Only a pawn that reaches the last rank is promoted."),
        (START, "", "O-O", "You cannot castle: a piece stands between"),
        (START, "e4 e5", "e5", "A pawn cannot take straight ahead"),
        (START, "d4 e6 Nc3 Bb4", "Ne4", "The knight on c3 is pinned to your king."),
        (START, "d4 e6 e4 Bb4", "a3", "You are in check"),
        (START, "Nf3 a6 d4 a5", "Nd2", "That is ambiguous: Nbd2 or Nfd2."),
        (START, "e4 a6 e5 d5 a3 a5", "exd6", "There is nothing to take on d6."),
        (TWO_BS, "", "bc3", "That is ambiguous: bxc3 or Bxc3."),
        (PROMOTING, "", "e8", "Say what the pawn becomes: e8=N, e8=B, e8=R or e8=Q."),
        (PROMOTING, "", "e8K", "A pawn becomes a queen, a rook, a bishop or a knight."),
        (PROMOTING, "", "Qd1", "You have no queen."),
        (PROMOTING, "", "Kd1", "Your king would be in check on d1."),
        (attacked_f1, "", "0-0", "You cannot castle through check"),
        (ROOKS, "Rg1 Rg8 Rh1 Rh8", "e1g1", "You cannot castle there"),
    ] {
        let said = reading(game(fen, moves).line.board(), text);
        assert!(said.starts_with(why), "{text}: {said}");
    }
}

fn random_line(seed: u64, plies: usize) -> Line {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut line = Line::default();
    while line.plies().len() < plies && line.ending().is_none() {
        line.play(*legal_moves(line.board()).choose(&mut rng).unwrap());
    }
    line
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_legal_move_is_read_back_by_its_names(seed: u64, plies in 0..200_usize) {
        let line = random_line(seed, plies);
        let board = line.board();
        for step in legal_moves(board) {
            for name in [san(board, step), uci(board, step), uci(board, step).to_uppercase()] {
                prop_assert_eq!(read_move(board, &name), Ok(step), "{} in {}", name, board);
            }
        }
    }

    #[test]
    fn any_text_is_a_legal_move_or_a_sentence(
        seed: u64,
        texts in prop::collection::vec("[nbrqkNBP]?[a-h]?[1-8]?x?[a-h][1-8][qk]?|\\PC{0,6}", 50),
    ) {
        let line = random_line(seed, 60);
        for text in texts {
            match read_move(line.board(), &text) {
                Ok(step) => prop_assert!(line.board().is_legal(step)),
                Err(why) => prop_assert!(why.to_string().ends_with('.'), "{}", text),
            }
        }
    }
}

#[test]
fn a_position_and_a_move_are_told_in_words() {
    let line = game(ROOKS, "O-O Rxa1").line;
    assert_eq!(
        words::since(&line, 0),
        "White played O-O: castles, king to g1. Black played Rxa1: rook from a8 takes rook on a1."
    );
    assert!(words::position(&line).starts_with("White: king g1; rook f1.\nBlack: king e8; rooks"));
    let answer = |question: &[&str]| words::answer(&line, question).unwrap();
    assert_eq!(answer(&["file", "a"]), "Black rook on a1.");
    assert_eq!(answer(&["moves"]), "1. O-O Rxa1");
    assert!(answer(&["board"]).contains("\n1 r . . . . R K .\n"));
}

fn choice(line: &Line, strength: Strength, seed: u64) -> String {
    let step = choose_move(line, strength, &mut ChaCha8Rng::seed_from_u64(seed));
    san(line.board(), step.unwrap())
}

#[test]
fn the_books_lines_are_legal_and_vary_the_best_bots_openings() {
    for line in book::LINES.lines() {
        assert!(game(START, line).line.plies().len() >= 8, "{line}");
    }
    for moves in ["", "e4"] {
        let line = game(START, moves).line;
        let chosen: HashSet<String> =
            (0..40).map(|seed| choice(&line, Strength::ALL[5], seed)).collect();
        assert!(chosen.len() >= 3, "{chosen:?}");
    }
}

#[test]
fn every_strength_mates_in_one_and_only_the_weakest_leave_a_queen_hanging() {
    let mate = game("6k1/5ppp/8/8/8/8/7r/R5K1 w - - 0 1", "").line;
    let bait = game("6k1/5pp1/4p2p/3p4/8/8/5PPP/3Q2K1 w - - 0 1", "").line;
    let bites = |strength| (0..20).filter(|&seed| choice(&bait, strength, seed) == "Qxd5").count();
    for strength in Strength::ALL {
        assert!((0..10).all(|seed| choice(&mate, strength, seed) == "Ra8#"));
    }
    assert!(bites(Strength::ALL[0]) > 0);
    assert_eq!(bites(Strength::ALL[4]), 0);
}

#[test]
fn a_strong_bot_mates_a_bare_king_with_a_queen_or_a_rook() {
    for piece in ['Q', 'R'] {
        let mut line = game(&format!("8/8/8/4k3/8/8/8/K{piece}6 w - - 0 1"), "").line;
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        while let Some(step) = choose_move(&line, Strength::ALL[4], &mut rng) {
            line.play(step);
        }
        assert_eq!(line.ending(), Some(Ending::Checkmate { winner: Side::White }));
    }
}

#[test]
fn the_review_finds_the_blunder_and_a_better_move() {
    let analysis = Analysis::of(&game(START, SCHOLARS_MATE).line);
    let blunders: Vec<_> = analysis.faults().filter(|own| own.1 == Fault::Blunder).collect();
    assert_eq!(blunders, [(5, Fault::Blunder)]);
    let words = analysis.comment(5).unwrap().words;
    assert!(words.starts_with("3... Nf6 (#1) is a blunder. "), "{words}");
    assert!(["g6", "Qe7", "Qf6"].iter().any(|better| words.contains(better)), "{words}");
    assert_eq!(analysis.verdict(), "White made 0 blunders, and Black made 1 blunder.");
    let chances = analysis.chances();
    assert!(chances.len() == 8 && (0.4..0.6).contains(&chances[0]) && chances[7] == 1.0);
}

#[test]
fn a_replays_review_passes_over_what_was_taken_back() {
    let mut played = ChessGame::default();
    let mut log = Vec::new();
    for text in "e4 e5 back f3 e5 g4 Qh4".split(' ') {
        let step = if text == "back" { ChessMove::Takeback } else { typed(&played, text) };
        let by = Actor::Seat(played.turn());
        log.push(Entry { at: Duration::ZERO, by, what: Move::of(&step) });
        play(&mut played, step);
    }
    let review = review(&log);
    let last = review.moments.last().unwrap();
    assert_eq!((last.after_moves, review.balance.len()), (6, 8));
    assert!(last.annotation.words.starts_with("2. g4 (#-1) is a blunder."));
}
