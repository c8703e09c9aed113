//! The result of an ended match, for each of its players.

use super::{side::PlayedBy, state::Match, verdict::Verdict};
use crate::{
    cabinet::{Refusal, Seat},
    referee::{Finished, Marks},
};

/// Why the result is not rated, as a clause; `None` if it is.
pub fn why_unrated(played: &Match) -> Option<&'static str> {
    let winner = played.verdict().and_then(Verdict::winner);
    let is_programs = |seat: Seat| match played.side(seat).played_by {
        PlayedBy::Person => false,
        PlayedBy::Program => true,
        // Handing a game to a program must not be a way out of a loss or a draw.
        PlayedBy::PersonThenProgram => winner == Some(seat),
    };
    if played.bot().is_some() {
        Some("the bot is never rated")
    } else if Seat::BOTH.into_iter().any(is_programs) {
        Some("a program has played")
    } else if !Seat::BOTH.into_iter().all(|seat| played.has_moved(seat)) {
        Some("one side never moved")
    } else if !played.sides.iter().all(|side| side.has_key) {
        Some("a player has no SSH key")
    } else {
        None
    }
}

/// A seat's line in its player's history, still without a rating.
pub fn result_of(played: &Match, seat: Seat) -> Result<Finished, Refusal> {
    let level = played.known_level()?;
    let game = played.game()?;
    let mut summary = game.summary(seat, played.time());
    summary.outcome = played.status(seat).outcome();
    summary.score = None;
    summary.figures.insert(Finished::SIDE.into(), (seat.index() + 1) as f64);
    if let Some(strength) = played.bot() {
        summary.figures.insert("bot".into(), strength.number().into());
    }
    Ok(Finished {
        id: played.id.of_seat(seat),
        level: level.id,
        measure: level.measure,
        leaderboards: level.leaderboards.into_iter().map(|leaderboard| leaderboard.id).collect(),
        summary,
        marks: Marks {
            machine: played.side(seat).played_by != PlayedBy::Person,
            hinted: game.conduct().is_hinted,
            ..Marks::default()
        },
        ended_at: played.since,
    })
}
