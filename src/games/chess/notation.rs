//! A game of chess in text play.

use serde_json::{Value, json};

use super::{
    analysis::Analysis,
    line::Line,
    moves::{StoredMove, san, side_name, side_of, uci},
    rules::{ChessGame, ChessMove},
    typed::TypedMove,
    words,
};
use crate::cabinet::{Notation, Reading, Refusal, Rules, Viewer};

pub struct ChessNotation;

/// The answer, if the words are a question about the position.
pub fn answer_question(line: &Line, words: &[&str]) -> Option<String> {
    let lower = words.join(" ").to_lowercase();
    words::answer(line, &lower.split(' ').collect::<Vec<_>>())
}

/// By its squares, which read the same in any case.
pub fn write_move(line: &Line, stored: StoredMove) -> Option<String> {
    Some(uci(line.board(), stored.on(line.board()).ok()?))
}

pub fn state_of(line: &Line) -> Value {
    let last_move = line.plies().last().map(|last| san(&last.before, last.step));
    json!({ "fen": line.board().to_string(), "last_move": last_move })
}

impl Notation<ChessGame> for ChessNotation {
    fn help(&self) -> String {
        format!("{}\nreview: after the game, list its mistakes and the better moves", words::HELP)
    }

    fn keeps_case(&self) -> bool {
        true
    }

    fn read(
        &self,
        game: &ChessGame,
        viewer: Viewer,
        words: &[&str],
    ) -> Result<Reading<ChessMove>, Refusal> {
        if let Some(answer) = answer_question(&game.line, words) {
            return Ok(Reading::Answer(answer));
        }
        let text = words.join(" ");
        if text.eq_ignore_ascii_case("review") {
            let line = game.line.clone();
            return Ok(Reading::SlowAnswer(Box::new(move || Analysis::of(&line).in_words())));
        }
        let typed = TypedMove::read(&text)?;
        match viewer {
            Viewer::Watcher => Err(Refusal::new("You are only looking on.")),
            Viewer::Seat(seat) if seat != game.turn() => Err(Refusal::NOT_YOUR_TURN),
            Viewer::Seat(_) => {
                let step = typed.on(game.line.board())?;
                Ok(Reading::Move(ChessMove::Play(StoredMove::of(step))))
            }
        }
    }

    fn write(&self, game: &ChessGame, step: &ChessMove) -> Option<String> {
        match step {
            ChessMove::Play(stored) => write_move(&game.line, *stored),
            ChessMove::Takeback => None,
        }
    }

    fn position(&self, game: &ChessGame, viewer: Viewer) -> String {
        let position = words::position(&game.line);
        match viewer {
            Viewer::Seat(seat) => format!("You are {}.\n{position}", side_name(side_of(seat))),
            Viewer::Watcher => position,
        }
    }

    fn change(&self, before: &ChessGame, after: &ChessGame, _viewer: Viewer) -> String {
        if after.takebacks > before.takebacks {
            let position = words::position(&after.line);
            return format!("A move was taken back, which marks the game as hinted.\n{position}");
        }
        words::since(&after.line, before.line.plies().len())
    }

    fn state(&self, game: &ChessGame, _viewer: Viewer) -> Value {
        state_of(&game.line)
    }
}
