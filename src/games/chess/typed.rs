//! Moves as people type them: `Nf3`, `nf3`, `0-0`, `e2-e4`, `exd5`, `e8Q`, `knight takes e5`.

use cozy_chess::{Board, File, Move, Piece, Rank, Square};

use super::{
    moves::{captured, destination, is_castling, legal_moves, piece_letter, piece_name, san},
    reach::{Wing, is_in_reach, why_illegal, why_no_castling},
};
use crate::cabinet::Refusal;

const FIGURINES: [&str; 6] = ["♙♟", "♘♞", "♗♝", "♖♜", "♕♛", "♔♚"];

/// A move that has been understood, and not yet held against a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TypedMove {
    Castling(Wing),
    /// There are two where a `b` can be a file or a bishop.
    Readings(Vec<Pattern>, Preference),
}

/// What to do if both readings of a `b` are legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preference {
    First,
    Ask,
}

/// All that was said of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// `None` is whatever stands on the square that it comes from.
    piece: Option<Piece>,
    file: Option<File>,
    rank: Option<Rank>,
    takes: bool,
    to: Square,
    promotion: Option<Piece>,
}

impl TypedMove {
    pub fn read(text: &str) -> Result<Self, Refusal> {
        let unknown = || Refusal::new("That is not a move. Type one like e4, Nf3, O-O or e2e4.");
        let signs = essential_signs(text);
        let lower = signs.to_lowercase();
        match lower.replace('0', "o").as_str() {
            "oo" | "castle" | "castleshort" | "castlekingside" => {
                return Ok(Self::Castling(Wing::King));
            }
            "ooo" | "castlelong" | "castlequeenside" => return Ok(Self::Castling(Wing::Queen)),
            _ => {}
        }
        let takes = lower.contains('x');
        let letters: Vec<char> = lower.chars().filter(|&sign| sign != 'x').collect();
        let (&first, rest) = letters.split_first().ok_or_else(unknown)?;
        let unnamed = Pattern::read(None, &letters, takes);
        let named = piece_of(first).and_then(|piece| Pattern::read(Some(piece), rest, takes));

        // Standard notation tells them apart by case. All in capitals says nothing.
        let is_bishop = signs.starts_with('B') && signs.contains(|sign| matches!(sign, 'a'..='h'));
        let has_origin = unnamed.is_some_and(|pattern| pattern.rank.is_some());
        let promotes = unnamed.is_some_and(|pattern| pattern.promotion.is_some());
        let is_standard = signs.starts_with('b') && takes;
        let preference = if is_bishop || is_standard { Preference::First } else { Preference::Ask };
        let readings = match named {
            Some(_) if is_bishop && !has_origin => [named, None],
            _ if is_bishop => [named, unnamed],
            _ if has_origin || promotes => [unnamed, None],
            _ => [unnamed, named],
        };
        let readings: Vec<Pattern> = readings.into_iter().flatten().collect();
        if readings.is_empty() { Err(unknown()) } else { Ok(Self::Readings(readings, preference)) }
    }

    /// From one square to another, as a click or the cursor gives it.
    pub fn between(from: Square, to: Square, promotion: Option<Piece>) -> Self {
        let file = Some(from.file());
        let rank = Some(from.rank());
        let pattern = Pattern { piece: None, file, rank, takes: false, to, promotion };
        Self::Readings(vec![pattern], Preference::First)
    }

    /// The one legal move that it means, or why there is none.
    pub fn on(&self, board: &Board) -> Result<Move, Refusal> {
        let (readings, preference) = match self {
            Self::Castling(wing) => return castling(board, *wing),
            Self::Readings(readings, preference) => (readings, *preference),
        };
        let mut fitting: Vec<Move> = Vec::new();
        for pattern in readings {
            if fitting.is_empty() || preference == Preference::Ask {
                fitting
                    .extend(legal_moves(board).into_iter().filter(|&own| pattern.fits(board, own)));
            }
        }
        match fitting[..] {
            [] => Err(Refusal::new(why_none_fits(board, readings))),
            [only] => Ok(only),
            _ => Err(Refusal::new(which_of(board, &fitting))),
        }
    }
}

/// The legal move that a text means.
pub fn read_move(board: &Board, text: &str) -> Result<Move, Refusal> {
    TypedMove::read(text)?.on(board)
}

/// Without a move's number, its comments and its separators, and with letters for words and figurines.
fn essential_signs(text: &str) -> String {
    let text = text.trim().trim_end_matches(['+', '#', '!', '?']);
    let text = ["e.p.", "e.p", "ep"].iter().find_map(|end| text.strip_suffix(end)).unwrap_or(text);
    let is_number = |start: &str| start.chars().all(|sign| sign.is_ascii_digit() || sign == '.');
    let text =
        text.rsplit_once('.').filter(|(start, _)| is_number(start)).map_or(text, |own| own.1);
    let mut signs = String::new();
    for word in text.split_whitespace() {
        let lower = word.to_lowercase();
        match Piece::ALL.into_iter().find(|&piece| piece_name(piece) == lower) {
            Some(piece) => signs.push(piece_letter(piece)),
            None if lower == "takes" => signs.push('x'),
            None if lower == "to" => {}
            None => signs.extend(word.chars().filter_map(essential_sign)),
        }
    }
    signs
}

fn essential_sign(sign: char) -> Option<char> {
    match FIGURINES.iter().position(|pair| pair.contains(sign)) {
        Some(index) => Some(piece_letter(Piece::ALL[index])),
        None if ":×".contains(sign) => Some('x'),
        None if "-–—=/()+#".contains(sign) => None,
        None => Some(sign),
    }
}

/// By its letter, in either case.
pub fn piece_of(letter: char) -> Option<Piece> {
    Piece::ALL.into_iter().find(|&piece| piece_letter(piece).eq_ignore_ascii_case(&letter))
}

fn castling(board: &Board, wing: Wing) -> Result<Move, Refusal> {
    let side = board.side_to_move();
    let step = |rook| Move { from: board.king(side), to: rook, promotion: None };
    let legal = wing.rook(board, side).map(step).filter(|&step| board.is_legal(step));
    legal.ok_or_else(|| Refusal::new(why_no_castling(board, wing)))
}

fn which_of(board: &Board, moves: &[Move]) -> String {
    let mut names: Vec<String> = moves.iter().map(|&step| san(board, step)).collect();
    let last = names.pop().unwrap_or_default();
    let is_one_pawn = moves.iter().all(|step| step.from == moves[0].from);
    let doubt = if is_one_pawn { "Say what the pawn becomes" } else { "That is ambiguous" };
    format!("{doubt}: {} or {last}.", names.join(", "))
}

/// By the reading that comes nearest to being a move.
fn why_none_fits(board: &Board, readings: &[Pattern]) -> String {
    let is_near = |pattern: &&Pattern| pattern.origin_in_reach(board).is_some();
    let nearest = readings.iter().find(is_near).or(readings.last());
    nearest.map(|pattern| pattern.why_not(board)).unwrap_or_default()
}

impl Pattern {
    /// Reads what follows a piece's letter: any of a file and a rank, a square, and a promotion.
    fn read(piece: Option<Piece>, letters: &[char], takes: bool) -> Option<Self> {
        let promotion = piece_of(*letters.last()?);
        let squares = &letters[..letters.len() - usize::from(promotion.is_some())];
        let (origin, &[to_file, to_rank]) = squares.split_last_chunk()?;
        let to = Square::new(to_file.try_into().ok()?, to_rank.try_into().ok()?);
        let (file, rank): (Option<File>, Option<Rank>) = match *origin {
            [] => (None, None),
            [file @ 'a'..='h'] => (file.try_into().ok(), None),
            [rank] if piece.is_some() => (None, Some(rank.try_into().ok()?)),
            [file, rank] => (Some(file.try_into().ok()?), Some(rank.try_into().ok()?)),
            _ => return None,
        };
        let piece = piece.or(rank.is_none().then_some(Piece::Pawn));
        // A pawn that is named by its square alone goes straight ahead.
        let is_push = piece == Some(Piece::Pawn) && file.is_none() && !takes;
        let file = if is_push { Some(to.file()) } else { file };
        Some(Self { piece, file, rank, takes, to, promotion })
    }

    fn allows_origin(&self, board: &Board, from: Square) -> bool {
        self.piece.is_none_or(|piece| board.pieces(piece).has(from))
            && self.file.is_none_or(|file| file == from.file())
            && self.rank.is_none_or(|rank| rank == from.rank())
    }

    fn has_squares_of(&self, board: &Board, step: Move) -> bool {
        let arrives = step.to == self.to || destination(board, step) == self.to;
        let is_meant = !is_castling(board, step) || !self.takes;
        arrives && is_meant && self.allows_origin(board, step.from)
    }

    fn fits(&self, board: &Board, step: Move) -> bool {
        self.has_squares_of(board, step)
            && (!self.takes || captured(board, step).is_some())
            && self.promotion.is_none_or(|piece| step.promotion == Some(piece))
    }

    fn origins(&self, board: &Board) -> Vec<Square> {
        let own = board.colors(board.side_to_move());
        own.into_iter().filter(|&from| self.allows_origin(board, from)).collect()
    }

    /// The nearest, which is the least likely to be blocked.
    fn origin_in_reach(&self, board: &Board) -> Option<Square> {
        let distance = |from: &Square| {
            let files = (from.file() as u8).abs_diff(self.to.file() as u8);
            files.max((from.rank() as u8).abs_diff(self.to.rank() as u8))
        };
        let origins = self.origins(board).into_iter();
        origins.filter(|&from| is_in_reach(board, from, self.to)).min_by_key(distance)
    }

    fn why_not(&self, board: &Board) -> String {
        let Self { to, .. } = *self;
        let name = self.piece.map_or("piece", piece_name);
        let near = legal_moves(board).into_iter().find(|&step| self.has_squares_of(board, step));
        if let Some(step) = near {
            return match step.promotion {
                _ if self.takes && captured(board, step).is_none() => {
                    format!("There is nothing to take on {to}.")
                }
                Some(_) => "A pawn becomes a queen, a rook, a bishop or a knight.".into(),
                None => "Only a pawn that reaches the last rank is promoted.".into(),
            };
        }
        match (self.origin_in_reach(board), &self.origins(board)[..], self.file, self.rank) {
            (Some(from), ..) | (None, &[from], ..) => why_illegal(board, from, to),
            (None, [], Some(file), Some(rank)) => format!("You have no {name} on {file}{rank}."),
            (None, [], Some(file), None) => format!("You have no {name} on the {file}-file."),
            (None, [], None, Some(rank)) => format!("You have no {name} on rank {rank}."),
            (None, [], None, None) => format!("You have no {name}."),
            _ => format!("No {name} of yours can reach {to}."),
        }
    }
}
