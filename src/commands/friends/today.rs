//! The day's dailies, printed.

use serde_json::{Value, json};

use crate::{
    cabinet::{Level, tool::Printed},
    friends::{Attempt, DayCard, DayResults},
    games::catalogue,
    screens::Visitor,
    server::{Arcade, json::with_result},
    session::{Failure, table},
    store::with_timeout,
    ui::format,
};

fn attempt_json(level: &Level, attempt: Attempt) -> Value {
    let object = json!({ "game": level.cabinet.command, "status": attempt.word() });
    with_result(object, level.measure, attempt.result())
}

fn attempt_in_words(level: &Level, attempt: Attempt) -> String {
    match attempt.result() {
        Some(result) => format!("{} {}", attempt.word(), level.measure.show(result)),
        None => attempt.word().into(),
    }
}

/// A column for each puzzle, and a row for the player and each friend.
fn results_table(card: &DayCard, friends: &[DayResults]) -> String {
    let levels = || card.puzzles.iter().map(|puzzle| &puzzle.level);
    let line = |name: &str, attempts: &[Attempt]| -> Vec<String> {
        let results =
            levels().zip(attempts).map(|(level, &attempt)| attempt_in_words(level, attempt));
        [name.into()].into_iter().chain(results).collect()
    };
    let games = levels().map(|level| level.cabinet.command);
    let own: Vec<Attempt> = card.puzzles.iter().map(|puzzle| puzzle.attempt).collect();
    let mut rows =
        vec![["name"].into_iter().chain(games).map(String::from).collect(), line("you", &own)];
    rows.extend(friends.iter().map(|friend| line(friend.player.name.as_str(), &friend.attempts)));
    table(&rows)
}

pub async fn print(arcade: &Arcade, visitor: &Visitor) -> Result<Printed, Failure> {
    let card = DayCard::of(&visitor.profile, catalogue::today());
    let friends = with_timeout(arcade.store.friends_day(&visitor.player, card.day)).await?;
    let share = card.to_share(&arcade.venue.way_in());
    let left = catalogue::time_to_tomorrow();

    let of_friend = |friend: &DayResults| {
        let attempts = card.puzzles.iter().zip(&friend.attempts);
        let puzzles: Value =
            attempts.map(|(puzzle, &attempt)| attempt_json(&puzzle.level, attempt)).collect();
        json!({ "name": friend.player.name.as_str(), "puzzles": puzzles })
    };
    let own = card.puzzles.iter().map(|puzzle| attempt_json(&puzzle.level, puzzle.attempt));
    let json = json!({
        "day": card.day.to_string(),
        "streak": card.streak,
        "puzzles": own.collect::<Value>(),
        "next_in_seconds": left.as_secs(),
        "friends": friends.iter().map(of_friend).collect::<Value>(),
        "share": share,
    });
    let last = match share {
        Some(share) => format!("To share:\n{share}"),
        None => format!("To play: {} daily", arcade.venue.ssh_with_terminal()),
    };
    let text = format!(
        "{}, streak {}. New puzzles in {}.\n\n{}\n\n{last}",
        card.day,
        card.streak,
        format::time_left(left),
        results_table(&card, &friends),
    );
    Ok(Printed { text, json })
}
