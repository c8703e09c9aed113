//! A game in Portable Game Notation, in its export format.

use cozy_chess::Board;

use super::{line::Line, words::move_list};
use crate::cabinet::{Credits, Forfeit, Outcome};

const WIDTH: usize = 79;

type Tag = (&'static str, String);

pub fn of_match(line: &Line, credits: &Credits) -> String {
    let result = match credits.outcome {
        Outcome::Won => "1-0",
        Outcome::Lost => "0-1",
        Outcome::Drawn => "1/2-1/2",
        Outcome::Submitted | Outcome::Abandoned => "*",
    };
    let name = |index: usize| credits.players.get(index).map_or("?", |player| &player.name);
    let is_rated = credits.players.iter().any(|player| player.rating.is_some());
    let event = if is_rated { "Rated game" } else { "Casual game" };
    let mut tags = roster(event, [name(0), name(1)], result, credits);
    for (tag, player) in ["WhiteElo", "BlackElo"].into_iter().zip(&credits.players) {
        tags.extend(player.rating.map(|rating| (tag, rating.to_string())));
    }
    let clock =
        credits.clock.map(|own| format!("{}+{}", own.base().as_secs(), own.increment_seconds));
    tags.push(("TimeControl", clock.unwrap_or("-".into())));
    let termination = match credits.forfeit {
        Some(Forfeit::Time) => "time forfeit",
        Some(Forfeit::Absence) => "abandoned",
        None => "normal",
    };
    tags.push(("Termination", termination.into()));
    write(tags, line, result)
}

/// As far as its player came.
pub fn of_puzzle(line: &Line, result: &str, credits: &Credits) -> String {
    let mut tags = roster("Puzzle", ["?", "?"], result, credits);
    let start: &Board = line.board_after(0);
    tags.extend([("SetUp", "1".into()), ("FEN", start.to_string())]);
    write(tags, line, result)
}

/// The seven tags that every game has, in their order, and its id.
fn roster(event: &str, [white, black]: [&str; 2], result: &str, credits: &Credits) -> Vec<Tag> {
    vec![
        ("Event", event.into()),
        ("Site", credits.site.clone()),
        ("Date", credits.ended_at.strftime("%Y.%m.%d").to_string()),
        ("Round", "-".into()),
        ("White", white.into()),
        ("Black", black.into()),
        ("Result", result.into()),
        ("GameId", credits.id.clone()),
    ]
}

fn write(tags: Vec<Tag>, line: &Line, result: &str) -> String {
    let mut text = String::new();
    for (name, value) in tags {
        let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
        text += &format!("[{name} \"{value}\"]\n");
    }
    let moves = format!("{} {result}", move_list(line.plies()));
    // Never at the hyphen of O-O or 1-0.
    let whole_words =
        textwrap::Options::new(WIDTH).word_splitter(textwrap::WordSplitter::NoHyphenation);
    format!("{text}\n{}\n", textwrap::fill(moves.trim_start(), whole_words))
}
