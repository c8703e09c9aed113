//! Positions and moves in words, for a game and a puzzle alike.

use cozy_chess::{Board, Color as Side, File, Piece, Rank, Square};

use super::{
    line::{Line, Ply},
    moves::{
        after, captured, destination, is_castling, is_en_passant, is_in_check, legal_moves,
        numbered, piece_letter, piece_name, san, side_name,
    },
};
use crate::ui::format;

pub const HELP: &str = "\
    e4, Nf3, exd5, O-O, e8=Q, e2e4: a move; capitals matter only in Bxc3 against bxc3\n\
    board: the position as eight rows of letters, with White's in capitals\n\
    square e4, rank 4, file e: say what stands there\n\
    legal: list the moves that can be made\n\
    moves: list the moves so far\n\
    fen: the position in Forsyth-Edwards notation";

/// `None` unless the words, in lower case, are one of the questions.
pub fn answer(line: &Line, words: &[&str]) -> Option<String> {
    let board = line.board();
    Some(match *words {
        ["board"] => diagram(board),
        ["fen"] => board.to_string(),
        ["moves"] if line.plies().is_empty() => "No move has been made.".into(),
        ["moves"] => move_list(line.plies()),
        ["legal"] if line.ending().is_some() => "The game is over.".into(),
        ["legal"] => {
            let mut names: Vec<String> =
                legal_moves(board).iter().map(|&own| san(board, own)).collect();
            names.sort();
            names.join(" ")
        }
        ["square", square] => contents(board, [square.parse().ok()?]),
        ["rank", rank] => contents(board, rank.parse::<Rank>().ok()?.bitboard()),
        ["file", file] => contents(board, file.parse::<File>().ok()?.bitboard()),
        _ => return None,
    })
}

/// Such as `1. e4 e5 2. Nf3`.
pub fn move_list(plies: &[Ply]) -> String {
    let name = |(index, Ply { before, step }): (usize, &Ply)| {
        let needs_number = index == 0 || before.side_to_move() == Side::White;
        if needs_number { numbered(before, *step) } else { san(before, *step) }
    };
    plies.iter().enumerate().map(name).collect::<Vec<_>>().join(" ")
}

/// White's are capitals.
pub fn cased_letter(side: Side, piece: Piece) -> char {
    let letter = piece_letter(piece);
    if side == Side::White { letter } else { letter.to_ascii_lowercase() }
}

pub fn occupant(board: &Board, square: Square) -> Option<(Side, Piece)> {
    board.color_on(square).zip(board.piece_on(square))
}

fn diagram(board: &Board) -> String {
    let mut text = String::new();
    for rank in Rank::ALL.into_iter().rev() {
        text += &rank.to_string();
        for square in rank.bitboard() {
            let letter = occupant(board, square).map(|(side, piece)| cased_letter(side, piece));
            text.extend([' ', letter.unwrap_or('.')]);
        }
        text.push('\n');
    }
    text + "  a b c d e f g h"
}

fn contents(board: &Board, squares: impl IntoIterator<Item = Square>) -> String {
    let described = |square: Square| {
        let (side, piece) = occupant(board, square)?;
        Some(format!("{} {} on {square}", side_name(side), piece_name(piece)))
    };
    let found: Vec<String> = squares.into_iter().filter_map(described).collect();
    if found.is_empty() { "Empty.".into() } else { found.join(", ") + "." }
}

/// Such as `White: king e1; rooks a1 and h1.`
fn army(board: &Board, side: Side) -> String {
    let of_kind = |piece: Piece| {
        let squares = board.colored_pieces(side, piece);
        let plural = if squares.len() > 1 { "s" } else { "" };
        let text = format!("{}{plural} {}", piece_name(piece), format::listed(squares));
        (!squares.is_empty()).then_some(text)
    };
    let kinds: Vec<String> = Piece::ALL.into_iter().rev().filter_map(of_kind).collect();
    format!("{}: {}.", side_name(side), kinds.join("; "))
}

/// Both armies, the last move, and the end if it has come.
pub fn position(line: &Line) -> String {
    let mut lines: Vec<String> = Side::ALL.map(|side| army(line.board(), side)).into();
    lines.extend(line.plies().last().map(|last| format!("Last move: {}", told(last))));
    lines.extend(line.ending().map(|ending| ending.sentence()));
    lines.join("\n")
}

/// The plies after the first so many, and the end if it has come.
pub fn since(line: &Line, known: usize) -> String {
    let mut sentences: Vec<String> = line.plies().iter().skip(known).map(told).collect();
    sentences.extend(line.ending().map(|ending| ending.sentence()));
    sentences.join(" ")
}

/// Such as `White played Nxe5+: knight from f3 takes pawn on e5, check.`
fn told(Ply { before, step }: &Ply) -> String {
    let mover = before.piece_on(step.from).map_or("piece", piece_name);
    let from = step.from;
    let to = destination(before, *step);
    let mut deed = match captured(before, *step) {
        _ if is_castling(before, *step) => format!("castles, king to {to}"),
        _ if is_en_passant(before, *step) => format!("pawn from {from} takes en passant on {to}"),
        Some(victim) => format!("{mover} from {from} takes {} on {to}", piece_name(victim)),
        None => format!("{mover} from {from} to {to}"),
    };
    if let Some(piece) = step.promotion {
        deed += &format!(", and becomes a {}", piece_name(piece));
    }
    if is_in_check(&after(before, *step)) {
        deed += ", check";
    }
    format!("{} played {}: {deed}.", side_name(before.side_to_move()), san(before, *step))
}
