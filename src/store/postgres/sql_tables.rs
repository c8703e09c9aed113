//! `arcade_players` and `arcade_games`, which show the records to an operator. No node reads them.

use std::collections::BTreeMap;

use sqlx::query_as;

use crate::{
    database::Link,
    players::{Name, Player, PlayerId},
    referee::{Finished, GameId},
    store::operations::{Record, RecordKey},
};

/// What some writes mean for the two tables. `None` removes a row.
#[derive(Default)]
pub struct RowChanges {
    players: BTreeMap<PlayerId, Option<Name>>,
    games: BTreeMap<(GameId, PlayerId), Option<Finished>>,
}

/// As games' ids are shown everywhere.
pub fn id_text(id: u64) -> String {
    GameId(id).to_string()
}

fn decode<R: Record>(value: Option<&Vec<u8>>) -> Option<R> {
    R::decode(value?).ok()
}

impl RowChanges {
    /// For a record whose value changes from `old` to `new`.
    pub fn add(&mut self, key: &RecordKey, old: Option<&Vec<u8>>, new: Option<&Vec<u8>>) {
        if key.0.starts_with(&RecordKey::players().0)
            && let Some(id) = key.player_id()
        {
            let [old, new] = [old, new].map(|value| decode(value).map(|own: Player| own.name));
            if new.is_none() || new != old {
                self.players.insert(id, new);
            }
        } else if key.0.starts_with(&RecordKey::games().0) {
            if let Some((player, game)) = decode::<(PlayerId, Finished)>(old) {
                self.games.entry((game.public_id(), player)).or_default();
            }
            if let Some((player, game)) = decode::<(PlayerId, Finished)>(new) {
                self.games.insert((game.public_id(), player), Some(game));
            }
        }
    }
}

pub async fn write(link: &mut Link, changes: RowChanges) -> sqlx::Result<()> {
    if !changes.players.is_empty() {
        write_players(link, &changes.players).await?;
    }
    if !changes.games.is_empty() {
        write_games(link, &changes.games).await?;
    }
    Ok(())
}

async fn write_players(
    link: &mut Link,
    players: &BTreeMap<PlayerId, Option<Name>>,
) -> sqlx::Result<()> {
    let ids: Vec<String> = players.keys().map(|id| id_text(id.0)).collect();
    let names: Vec<Option<&str>> =
        players.values().map(|name| name.as_ref().map(Name::as_str)).collect();
    let statement = query_as(
        "WITH changed AS (SELECT * FROM unnest($1::text[], $2::text[]) AS changed (id, name)),
         removed AS (
             DELETE FROM arcade_players
             WHERE id = ANY(ARRAY(SELECT id FROM changed WHERE name IS NULL))
         )
         INSERT INTO arcade_players SELECT * FROM changed WHERE name IS NOT NULL
         ON CONFLICT (id) DO UPDATE SET name = excluded.name",
    );
    link.execute(statement.bind(ids).bind(names)).await
}

async fn write_games(
    link: &mut Link,
    games: &BTreeMap<(GameId, PlayerId), Option<Finished>>,
) -> sqlx::Result<()> {
    fn column<'a, T>(
        games: &'a BTreeMap<(GameId, PlayerId), Option<Finished>>,
        field: impl Fn(&'a Finished) -> Option<T>,
    ) -> Vec<Option<T>> {
        games.values().map(|game| game.as_ref().and_then(&field)).collect()
    }
    let ids: Vec<String> = games.keys().map(|(game, _)| id_text(game.0)).collect();
    let players: Vec<String> = games.keys().map(|(_, player)| id_text(player.0)).collect();
    let statement = query_as(
        "WITH changed AS (
             SELECT * FROM unnest($1::text[], $2::text[], $3::text[], $4::text[],
                 $5::bigint[], $6::bigint[], $7::bigint[])
             AS changed (id, player, level, outcome, time_ms, score, ended_ms)
         ),
         removed AS (
             DELETE FROM arcade_games
             WHERE id = ANY(ARRAY(SELECT id FROM changed WHERE level IS NULL))
             AND id || player = ANY(ARRAY(SELECT id || player FROM changed WHERE level IS NULL))
         )
         INSERT INTO arcade_games
         SELECT id, player, level, outcome, time_ms, score,
             timestamptz 'epoch' + ended_ms * interval '1 millisecond'
         FROM changed WHERE level IS NOT NULL
         ON CONFLICT (id, player) DO UPDATE SET (level, outcome, time_ms, score, ended_at) =
             (excluded.level, excluded.outcome, excluded.time_ms, excluded.score, excluded.ended_at)",
    );
    let statement = statement
        .bind(ids)
        .bind(players)
        .bind(column(games, |game| Some(game.level.0.as_str())))
        .bind(column(games, |game| Some(game.summary.outcome.name())))
        .bind(column(games, |game| i64::try_from(game.summary.time.as_millis()).ok()))
        .bind(column(games, |game| game.summary.score.map(i64::from)))
        .bind(column(games, |game| Some(game.ended_at.as_millisecond())));
    link.execute(statement).await
}
