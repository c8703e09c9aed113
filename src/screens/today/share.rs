//! The day's card to share.

use jiff::civil::Date;

use crate::{
    cabinet::Daily,
    friends::{Attempt, DayCard},
    players::Profile,
    screens::{screen::Context, share::ShareScreen},
};

/// One daily's result, for the line of a note.
pub fn share_in_a_line(daily: Daily, profile: &Profile) -> Option<String> {
    let card = DayCard::of(profile, daily.day);
    let puzzle = card.puzzles.iter().find(|puzzle| puzzle.level.daily == Some(daily))?;
    let streak = match puzzle.attempt {
        Attempt::Won(_) => format!(", streak {}", card.streak),
        Attempt::Lost => String::new(),
        Attempt::Untried | Attempt::Playing => return None,
    };
    Some(format!(
        "To share: ssh-arcade {} {}: {}{streak}",
        daily.series,
        daily.day,
        puzzle.outcome()
    ))
}

/// Copies that day's card and shows it.
pub fn share(day: Date, cx: &mut Context) {
    match DayCard::of(&cx.visitor.profile, day).to_share(&cx.venue.way_in()) {
        Some(card) => ShareScreen::open_card(card, cx),
        None => cx.tell("Finish one of the day's puzzles, and there is a card to share."),
    }
}
