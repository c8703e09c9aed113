//! The commands `me` and `export`: a player's own data.

use serde_json::{Value, json};

use super::{friends, matches, world};
use crate::{
    cabinet::{Measure, Tries, tool::Printed},
    games::catalogue,
    players::Tally,
    screens::Visitor,
    server::{Arcade, json},
    session::{Failure, Output, table},
    store::with_timeout,
    ui::format,
};

fn tally_json(tally: &Tally) -> Value {
    let Tally { games, wins, streak, best_streak, .. } = tally;
    json!({ "games": games, "wins": wins, "win_rate": tally.win_rate(), "streak": streak, "best_streak": best_streak })
}

pub fn print(visitor: &Visitor) -> Printed {
    let Visitor { player, profile, is_guest, .. } = visitor;
    let row = |name: &str, tally: &Tally, best: String| {
        let counts = [tally.games, tally.wins, tally.streak, tally.best_streak]
            .map(|count| count.to_string());
        [&[name.into()], &counts[..], &[format::percent(tally.win_rate()), best]].concat()
    };
    let heading = ["level", "games", "wins", "streak", "best streak", "win rate", "best"]
        .map(String::from)
        .into();
    let mut rows = vec![heading, row("all", &profile.overall, String::new())];
    let mut levels = Vec::new();
    for (id, tally) in &profile.levels {
        let measure = catalogue::level(id).map_or(Measure::Time, |level| level.measure);
        rows.push(row(&id.0, tally, tally.best.map(|best| measure.show(best)).unwrap_or_default()));
        let mut level = tally_json(tally);
        level["level"] = json!(id.0);
        match measure {
            Measure::Time => level["best_time_ms"] = json!(tally.best),
            Measure::Score | Measure::Rating => level["best_score"] = json!(tally.best),
            Measure::Tries => {
                let best = tally.best.map(Tries::unpacked);
                level["best_tries"] = json!(best.map(|best| best.count));
                level["best_time_ms"] = json!(best.map(|best| best.time.as_millis()));
            }
        }
        levels.push(level);
    }
    let mut json = tally_json(&profile.overall);
    json["name"] = json!(player.name.as_str());
    json["guest"] = json!(is_guest);
    json["levels"] = json!(levels);
    json["daily_streak"] = json!(profile.daily_streak(catalogue::today()));
    json["keys"] = player.keys.iter().map(|key| key.0.as_str()).collect();
    json["saves"] = profile
        .saves
        .iter()
        .map(|save| json!({ "level": save.level.0, "time_ms": save.clock.as_millis() }))
        .collect();
    let text =
        format!("{}{}\n\n{}", player.name, if *is_guest { " (a guest)" } else { "" }, table(&rows));
    Printed { text, json }
}

/// A page of games at a time, however many there are. Saves appear by name only, without a move.
pub async fn export(arcade: &Arcade, visitor: &Visitor, output: &Output) -> Result<(), Failure> {
    const PAGE: usize = 500;
    let store = &arcade.store;
    let matches = &matches::list(arcade, &visitor.player).await?.json["matches"];
    let friends = friends::export(arcade, visitor).await?;
    let world = world::own_json(store, &visitor.player).await?;
    let profile = print(visitor).json;
    let settings = json!(visitor.player.settings.0);
    output
        .write(format!(
            r#"{{"profile":{profile},"settings":{settings},"matches":{matches},"friends":{friends},"world":{world},"games":["#
        ))
        .await?;
    let mut before = None;
    loop {
        let games = with_timeout(store.history(&visitor.player, before, PAGE)).await?;
        let Some(last) = games.last() else { return Ok(output.print("]}").await?) };
        let page: Vec<String> = games.iter().map(|game| json::game(game).to_string()).collect();
        output
            .write(format!("{}{}", if before.is_some() { "," } else { "" }, page.join(",")))
            .await?;
        before = Some(last.place());
    }
}
