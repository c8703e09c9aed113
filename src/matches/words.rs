//! A match as players and watchers are told of it, on a screen and in text alike.

use std::time::{Duration, Instant};

use jiff::Timestamp;

use super::{
    results::why_unrated,
    state::{Match, MatchPhase},
    terms::Origin,
    verdict::{Cause, Verdict},
};
use crate::{
    cabinet::{Level, Seat, Viewer},
    referee::{Live, Scoreboard},
};

/// What a seat should know now, in a sentence or two.
pub fn situation(current: &Match, seat: Seat) -> String {
    let other = &current.side(seat.other()).name;
    match (current.phase, &current.origin) {
        (MatchPhase::Over(verdict), _) => {
            let mut sentences = vec![verdict_in_words(current, verdict, Viewer::Seat(seat))];
            if let Some((before, after)) = current.side(seat).rating {
                sentences.push(format!("Your rating goes from {before} to {after}."));
            } else if let Some(why) = why_unrated(current)
                && current.bot().is_none()
                && !verdict.is_called_off()
            {
                sentences.push(format!("Not rated: {why}."));
            }
            if current.side(seat.other()).wants_rematch {
                // Early, since a screen cuts a long line short.
                sentences.insert(1, format!("{other} wants a rematch."));
            } else if current.side(seat).wants_rematch && current.rematch.is_none() {
                sentences.push("You have asked for a rematch.".into());
            }
            sentences.join(" ")
        }
        (MatchPhase::Waiting, Origin::Invitation(_)) => "Waiting for your friend to join.".into(),
        (MatchPhase::Waiting, Origin::QuickMatch(_)) => "Looking for an opponent.".into(),
        (MatchPhase::Waiting, _) => {
            match (current.challenger() == Some(seat), current.awaits(seat)) {
                (true, true) => format!("Your move. {other} then accepts by moving."),
                (true, false) => format!("Waiting for {other} to accept by moving."),
                (false, true) => {
                    format!("{other} challenges you. Move to accept, or resign to decline.")
                }
                (false, false) if current.has_moved(seat.other()) => {
                    format!("{other} challenges you, and has kept the turn.")
                }
                (false, false) => {
                    format!("{other} challenges you, and has yet to make the first move.")
                }
            }
        }
        (MatchPhase::Playing, _) => {
            let turn = if current.awaits(seat) {
                "Your move.".into()
            } else {
                format!("{other} is to move.")
            };
            let turn = absence_in_words(current, seat).unwrap_or(turn);
            match current.draw_offer {
                Some(offering) if offering == seat => format!("{turn} You have offered a draw."),
                Some(_) => format!("{turn} {other} offers a draw."),
                None => turn,
            }
        }
    }
}

/// `None` unless the other player is away.
fn absence_in_words(current: &Match, seat: Seat) -> Option<String> {
    let other = current.side(seat.other());
    other.left_at?;
    let name = &other.name;
    Some(match current.time_to_claim(seat, Timestamp::now()) {
        Some(Duration::ZERO) => format!("{name} has not come back. You can claim the match."),
        Some(_) => format!("{name} has left. You can soon claim the match."),
        None if current.awaits(seat) => format!("Your move. {name} has left."),
        None => format!("{name} is to move, and has left."),
    })
}

/// The same in a few words, for a list.
pub fn standing(current: &Match, seat: Seat) -> &'static str {
    match current.verdict() {
        Some(verdict) => verdict.outcome.for_seat(seat).name(),
        None if current.awaits(seat) && current.challenger() == Some(seat.other()) => {
            "move to accept"
        }
        None if current.awaits(seat) => "your turn",
        None if current.phase == MatchPhase::Waiting => "waiting",
        None => "their turn",
    }
}

/// `None` while the match goes on.
pub fn verdict_for_watchers(current: &Match) -> Option<String> {
    current.verdict().map(|verdict| verdict_in_words(current, verdict, Viewer::Watcher))
}

fn verdict_in_words(current: &Match, verdict: Verdict, viewer: Viewer) -> String {
    let result = match (verdict.winner(), viewer) {
        (Some(winner), Viewer::Seat(seat)) if winner == seat => "You win".into(),
        (Some(_), Viewer::Seat(_)) => "You lose".into(),
        (Some(winner), Viewer::Watcher) => format!("{} wins", current.side(winner).name),
        (None, _) if verdict.is_called_off() => "Called off".into(),
        (None, _) => "A draw".into(),
    };
    let is_drawn = verdict.winner().is_none();
    let cause = match verdict.cause {
        Cause::Play => "",
        Cause::Resignation => " by resignation",
        Cause::Time if is_drawn => ": a clock ran out, but the other side could not win",
        Cause::Absence if is_drawn => ": a player left, but the other could not win",
        Cause::Time => " on time",
        Cause::Absence => " by absence",
        Cause::Agreement => " by agreement",
        Cause::Withdrawal => " before it began",
        Cause::Expiry => ": nobody accepted in time",
        Cause::NoFirstMove => ": a first move did not come in time",
        Cause::Outage => ": a clock ran out while the arcade was down",
    };
    format!("{result}{cause}.")
}

pub fn scoreboard(current: &Match) -> Scoreboard {
    let now = Timestamp::now();
    Scoreboard {
        names: current.sides.clone().map(|side| side.name),
        clocks: Seat::BOTH.map(|seat| current.time_left(seat, now)),
        turn: current.awaits(current.turn).then_some(current.turn),
        running_since: current.is_on_the_clock(current.turn).then(Instant::now),
        verdict: verdict_for_watchers(current),
    }
}

/// The match for those who follow it. `earlier` is the last one made.
pub fn live(current: &Match, level: &Level, earlier: Option<&Live>) -> Live {
    Live::of_match(current.id, level, &current.log, scoreboard(current), earlier)
}
