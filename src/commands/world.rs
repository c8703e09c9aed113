//! The totals of the shared world and of those before it.

use serde_json::{Value, json};

use crate::{
    cabinet::{tool::Printed, world::Gains},
    players::Player,
    session::{Failure, table},
    store::{PlayerKind, Store, WorldTotals, with_timeout},
    ui::format,
};

fn by_kind(gains: [Gains; 2]) -> Value {
    let of = |kind: PlayerKind| {
        let Gains { points, opened, flagged, mistakes } = gains[kind as usize];
        json!({ "score": points, "opened": opened, "flagged": flagged, "mistakes": mistakes })
    };
    json!({ "people": of(PlayerKind::Person), "machines": of(PlayerKind::Program) })
}

/// What one player has done in all the worlds.
pub async fn own_json(store: &Store, player: &Player) -> Result<Value, Failure> {
    Ok(by_kind(with_timeout(store.holding(player.id)).await?.gains))
}

fn world_json(world: &WorldTotals) -> Value {
    let mut json = by_kind(world.gains);
    json["number"] = json!(world.number.0);
    json["began_at"] = json!(world.began_at.to_string());
    json["ended_at"] = json!(world.ended_at.map(|at| at.to_string()));
    json["cleared"] = json!(world.cleared());
    json["given"] = json!(world.given);
    json
}

fn world_row(world: &WorldTotals) -> Vec<String> {
    let all = world.all_gains();
    let by_programs = world.gains[PlayerKind::Program as usize].cleared();
    let counts = [world.cleared(), all.flagged, all.mistakes, by_programs];
    let mut row = vec![
        world.number.0.to_string(),
        format::day(world.began_at),
        world.ended_at.map_or("-".into(), format::day),
    ];
    row.extend(counts.map(|count| format::signed_count(count as i64)));
    row
}

pub async fn totals(store: &Store, player: &Player) -> Result<Printed, Failure> {
    let worlds = with_timeout(store.worlds()).await?;
    let own = with_timeout(store.holding(player.id)).await?.gains;
    let heading = ["world", "began", "ended", "cleared", "flagged", "mistakes", "by scripts"];
    let mut rows: Vec<Vec<String>> = vec![heading.map(String::from).into()];
    rows.extend(worlds.iter().map(world_row));
    let list =
        if worlds.is_empty() { "Nobody has been in the world yet.".into() } else { table(&rows) };
    let [as_person, as_program] = own.map(|gains| format::signed_count(gains.points));
    Ok(Printed {
        text: format!("{list}\n\nYour points: {as_person}, and {as_program} by scripts."),
        json: json!({
            "worlds": worlds.iter().map(world_json).collect::<Value>(),
            "own": by_kind(own),
        }),
    })
}
