//! The command `records`.

use serde_json::{Value, json};

use crate::{
    cabinet::{Level, tool::Printed},
    games::catalogue,
    leaderboards::{PersonalRecords, RankedBest},
    players::{Average, Profile, TryCounts},
    server::json,
    session::{Failure, table},
    term::printable,
    ui::format,
};

pub fn level(name: &str) -> Result<Level, Failure> {
    let has_records = |level: &Level| level.is_free_play() && level.measure.is_timed();
    catalogue::level_called(name).filter(has_records).ok_or_else(|| {
        Failure::WrongCall(format!(
            "'{}' is no level that is played against the clock, as {} is",
            printable(name),
            catalogue::MAIN_LEADERBOARD
        ))
    })
}

/// The timed level at which the player has the most wins.
pub fn most_won(profile: &Profile) -> Option<Level> {
    let won =
        profile.levels.iter().filter(|(id, tally)| tally.wins > 0 && catalogue::is_time_trial(id));
    catalogue::level(won.max_by_key(|(_, tally)| tally.wins)?.0)
}

pub fn print(level: &Level, records: &PersonalRecords) -> Printed {
    let average =
        |own: &Average| json!({ "of": own.of, "latest_ms": own.latest, "best_ms": own.best });
    let best = |own: &RankedBest| json!({ "board": own.board.id.0, "result": own.board.show(own.result), "rank": own.rank, "id": own.game.to_string() });
    let json = json!({
        "level": level.id.0,
        "top": records.top.iter().map(json::game).collect::<Value>(),
        "averages": records.averages.iter().map(average).collect::<Value>(),
        "bests": records.specialities.iter().map(best).collect::<Value>(),
    });
    let text = if records.top.is_empty() {
        "No win yet without a pause or a hint.".into()
    } else {
        [top(level, records), averages(records), bests(records)].join("\n\n")
    };
    Printed { text: format!("{}\n\n{}", level.id, text.trim_end()), json }
}

/// The counts cover every level of the cabinet.
pub fn print_tries(level: &Level, counts: &TryCounts) -> Printed {
    let json = json!({ "level": level.id.0, "wins_by_tries": counts.wins, "lost": counts.lost });
    let mut rows = vec![vec!["tries".into(), "games".into()]];
    rows.extend(counts.rows().map(|(tries, games)| vec![tries, games.to_string()]));
    Printed { text: format!("{}\n\n{}", level.cabinet.name, table(&rows)), json }
}

fn top(level: &Level, records: &PersonalRecords) -> String {
    let columns = level.columns();
    let titles =
        ["place"].into_iter().chain(columns.iter().map(|own| own.title)).chain(["date", "id"]);
    let mut rows = vec![titles.map(String::from).collect()];
    for (place, game) in (1..).zip(&records.top) {
        let mut row = vec![place.to_string()];
        row.extend(columns.iter().map(|column| (column.show)(&game.level, &game.summary)));
        row.extend([format::day(game.ended_at), game.id.to_string()]);
        rows.push(row);
    }
    table(&rows)
}

fn averages(records: &PersonalRecords) -> String {
    let mut rows = vec![["average of", "latest", "best"].map(String::from).into()];
    for average in records.averages {
        let [latest, best] = average.shown();
        rows.push(vec![average.of.to_string(), latest, best]);
    }
    table(&rows)
}

fn bests(records: &PersonalRecords) -> String {
    let mut rows = vec![["board", "best", "rank", "id"].map(String::from).into()];
    for RankedBest { board, result, rank, game } in &records.specialities {
        rows.push(vec![
            board.id.to_string(),
            board.show(*result),
            rank.to_string(),
            game.to_string(),
        ]);
    }
    if rows.len() > 1 { table(&rows) } else { String::new() }
}
