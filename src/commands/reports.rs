//! The commands that print: a table for people, or JSON for scripts.

use serde_json::json;

use super::{
    friends, grammar::PrintCommand, history, matches, me, records, replay_file, rooms, scores,
    world,
};
use crate::{
    cabinet::{LevelId, Measure, tool::Printed},
    games::catalogue,
    leaderboards::{Ladder, Scope},
    players::{HistoryFilter, Name},
    pool::Requester,
    screens::Visitor,
    server::{Arcade, Notice, json},
    session::{Failure, Output, table},
    store::with_timeout,
};

pub async fn print(
    arcade: &Arcade,
    mut visitor: Visitor,
    requester: Requester,
    report: PrintCommand,
    as_json: bool,
    output: &Output,
) -> Result<(), Failure> {
    let store = &arcade.store;
    if matches!(report, PrintCommand::Me | PrintCommand::Export)
        && let Some((_, whole)) = with_timeout(store.whole_profile(&visitor.player)).await?
    {
        visitor.profile = whole;
    }
    let player = &visitor.player;
    let printed = match report {
        PrintCommand::Me => me::print(&visitor),
        PrintCommand::Export => return me::export(arcade, &visitor, output).await,
        PrintCommand::Who => who(&arcade.presence.who().await),
        PrintCommand::Rooms => rooms::list(&arcade.open_rooms(&arcade.circle(player).await)),
        PrintCommand::Friends(command) => friends::run(arcade, &visitor, command).await?,
        PrintCommand::World => world::totals(store, player).await?,
        PrintCommand::Matches => matches::list(arcade, player).await?,
        PrintCommand::Challenge { .. } if let Err(why) = visitor.may_challenge() => {
            return Err(Failure::Failed(why.into()));
        }
        PrintCommand::Challenge { name, game, side } => {
            matches::challenge(arcade, player, name, &game, side).await?
        }
        PrintCommand::Name { .. } if visitor.is_guest => {
            return Err(Failure::Failed(
                "a guest cannot keep a name; come with an SSH key or your sign-in code".into(),
            ));
        }
        PrintCommand::Name { new } => {
            let name = new.parse().map_err(|why: &str| Failure::Failed(why.into()))?;
            let name = with_timeout(store.rename(player, name)).await?.name;
            arcade.notices.publish(Notice::Account(player.id));
            Printed { text: format!("You are now {name}."), json: json!({ "name": name.as_str() }) }
        }
        PrintCommand::Scores { board: words, no_guess, period, view, friends, limit } => {
            let name = name_of(words, no_guess);
            let board = scores::board(&name)?;
            let scope = if friends { Scope::Friends } else { Scope::Everybody };
            let ladder = Ladder { scope, ..Ladder::new(&board, period, view) };
            let page = with_timeout(store.scores(ladder, limit.into(), Some(player.id))).await?;
            let is_series = catalogue::all_dailies().any(|dailies| dailies.series == name);
            scores::print(if is_series { &name } else { &board.id.0 }, &board, &page)
        }
        PrintCommand::History { level, outcome, unbroken, limit } => {
            let filter = HistoryFilter {
                among: history::among(&level.join(" "))?,
                outcome,
                is_unbroken: unbroken,
            };
            let page = store.search_history(player, &filter, None, limit.into()).await?;
            history::print(&page.games, &filter)
        }
        PrintCommand::Records { level, no_guess } => {
            let usual =
                records::most_won(&visitor.profile).filter(|_| level.is_empty() && !no_guess);
            let level = usual.map_or_else(|| records::level(&name_of(level, no_guess)), Ok)?;
            if level.measure == Measure::Tries {
                records::print_tries(&level, &store.try_counts(player, level.cabinet).await?)
            } else {
                records::print(&level, &with_timeout(store.records(player, level.clone())).await?)
            }
        }
        PrintCommand::ReplayFile(id, format) => {
            return replay_file::print(arcade, &visitor, requester, id, &format, output).await;
        }
    };
    Ok(output.print(&printed.into_string(as_json)).await?)
}

/// The name of a level or a leaderboard. Without words, that of the main leaderboard.
fn name_of(mut words: Vec<String>, no_guess: bool) -> String {
    if words.is_empty() {
        words.push(catalogue::MAIN_LEADERBOARD.into());
    }
    words.extend(no_guess.then(|| "ng".into()));
    words.join(" ")
}

fn who(players: &[(Name, Option<LevelId>)]) -> Printed {
    let line = |(name, level): &(Name, Option<LevelId>)| {
        vec![name.to_string(), level.as_ref().map_or("-".into(), LevelId::to_string)]
    };
    let rows: Vec<Vec<String>> = [vec!["name".into(), "playing".into()]]
        .into_iter()
        .chain(players.iter().map(line))
        .collect();
    Printed { text: table(&rows), json: json::who(players) }
}
