//! The commands that print: a table for people, or JSON for scripts.

use serde_json::{Value, json};
use tokio::time::timeout;

use super::{friends, grammar::PrintCommand, matches, records, replay_file, rooms, world};
use crate::{
    cabinet::{Leaderboard, LevelId, Measure, Tries, tool::Printed},
    games::catalogue,
    leaderboards::{Category, Ladder, Page, Row, Scope},
    players::{Among, HistoryFilter, Name, Tally},
    pool::Requester,
    referee::Finished,
    screens::Visitor,
    server::{Arcade, Notice, json},
    session::{Failure, Inbox, Output, table},
    store::with_timeout,
    term::printable,
    ui::format,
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
        PrintCommand::Me => me(&visitor),
        PrintCommand::Export => return export(arcade, &visitor, output).await,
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
            let board = board(&name)?;
            let scope = if friends { Scope::Friends } else { Scope::Everybody };
            let ladder = Ladder { scope, ..Ladder::new(&board, period, view) };
            let page = with_timeout(store.scores(ladder, limit.into(), Some(player.id))).await?;
            let is_series = catalogue::all_dailies().any(|dailies| dailies.series == name);
            scores(if is_series { &name } else { &board.id.0 }, &board, &page)
        }
        PrintCommand::History { level, outcome, unbroken, limit } => {
            let filter =
                HistoryFilter { among: among(&level.join(" "))?, outcome, is_unbroken: unbroken };
            history(
                &store.search_history(player, &filter, None, limit.into()).await?.games,
                &filter,
            )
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
    Ok(output.print(&if as_json { printed.json.to_string() } else { printed.text }).await?)
}

pub async fn analyze(
    arcade: &Arcade,
    requester: Requester,
    as_json: bool,
    output: &Output,
    inbox: &Inbox,
) -> Result<(), Failure> {
    let failed = |why: String| Failure::Failed(why);
    let bytes = timeout(arcade.limits.login_seconds.seconds(), inbox.upload())
        .await
        .map_err(|_| failed("no whole file came in time; send one with: analyze < FILE".into()))?
        .ok_or_else(|| {
            failed(format!("the file is over the limit of {} bytes", arcade.upload_bytes()))
        })?;
    let analyzer = catalogue::analyzer().ok_or(failed("no game here reads files".into()))?;
    let work = move || (analyzer.analyze)(&bytes);
    let analysis = async {
        let analysis = arcade.pool.run(requester, work).await;
        analysis.map_err(|why| failed(why.to_string()))?.map_err(|why| failed(why.to_string()))
    };
    let analysis = inbox.unless_closed(analysis).await?;
    Ok(output.print(&if as_json { analysis.json.to_string() } else { analysis.text }).await?)
}

/// A page of games at a time, however many there are. Saves appear by name only, without a move.
async fn export(arcade: &Arcade, visitor: &Visitor, output: &Output) -> Result<(), Failure> {
    const PAGE: usize = 500;
    let store = &arcade.store;
    let matches = &matches::list(arcade, &visitor.player).await?.json["matches"];
    let friends = friends::export(arcade, visitor).await?;
    let world = world::own_json(store, &visitor.player).await?;
    let profile = me(visitor).json;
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

/// Of a level or a leaderboard. Without words, it is the main one's.
fn name_of(mut words: Vec<String>, no_guess: bool) -> String {
    if words.is_empty() {
        words.push(catalogue::MAIN_LEADERBOARD.into());
    }
    words.extend(no_guess.then(|| "ng".into()));
    words.join(" ")
}

fn among(name: &str) -> Result<Among, Failure> {
    if name.is_empty() {
        return Ok(Among::All);
    }
    let unknown = || Failure::WrongCall(format!("there is no game or level '{}'", printable(name)));
    Among::named(name).ok_or_else(unknown)
}

fn board(name: &str) -> Result<Leaderboard, Failure> {
    let found = catalogue::leaderboard(name);
    found.ok_or_else(|| {
        let listed: Vec<String> =
            catalogue::listed_leaderboards().map(|board| board.id.0).collect();
        let name = printable(name);
        Failure::WrongCall(format!(
            "there is no leaderboard '{name}'; there are {}",
            listed.join(", ")
        ))
    })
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

fn tally_json(tally: &Tally) -> Value {
    let Tally { games, wins, streak, best_streak, .. } = tally;
    json!({ "games": games, "wins": wins, "win_rate": tally.win_rate(), "streak": streak, "best_streak": best_streak })
}

fn me(visitor: &Visitor) -> Printed {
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

/// `name` is the board's as it was asked for, such as `daily`.
fn scores(name: &str, board: &Leaderboard, page: &Page) -> Printed {
    let line = |row: &Row| {
        let id = row.game.replay_id();
        [row.cells(row.name.to_string(), board), vec![id.map_or("-".into(), |id| id.to_string())]]
            .concat()
    };
    let heading = ["rank", "name"]
        .into_iter()
        .chain(board.columns.iter().map(|column| column.title))
        .chain(["id"]);
    let own_below = page.own.iter().filter(|own| !page.rows.contains(own));
    let rows: Vec<Vec<String>> = [heading.map(String::from).collect()]
        .into_iter()
        .chain(page.rows.iter().chain(own_below).map(line))
        .collect();
    let Ladder { period, view, scope, .. } = page.ladder;
    let scope = if scope == Scope::Friends { ", among friends" } else { "" };
    let view = if view != Category::Unbroken || Category::of(board).contains(&Category::All) {
        format!(", {}", view.title())
    } else {
        String::new()
    };
    let list = if page.rows.is_empty() { "Nobody yet.".into() } else { table(&rows) };
    Printed {
        text: format!("{}, {}{view}{scope}\n\n{list}", board.id, period.title()),
        json: json::scores(name, page),
    }
}

fn history(games: &[Finished], filter: &HistoryFilter) -> Printed {
    let line = |game: &Finished| {
        let summary = &game.summary;
        vec![
            game.public_id().to_string(),
            format::date(game.ended_at),
            game.level.to_string(),
            summary.outcome.name().into(),
            format::time(summary.time),
            summary.moves.to_string(),
            summary.score.map(|score| score.to_string()).unwrap_or_default(),
            game.marks.names().join(","),
        ]
    };
    let heading = ["id", "ended (UTC)", "level", "outcome", "time", "moves", "score", "marks"]
        .map(String::from)
        .into();
    let rows: Vec<Vec<String>> = [heading].into_iter().chain(games.iter().map(line)).collect();
    let none = if *filter == HistoryFilter::default() {
        "No finished games yet."
    } else {
        "No games like that."
    };
    Printed {
        text: if games.is_empty() { none.into() } else { table(&rows) },
        json: json!({ "games": games.iter().map(json::game).collect::<Value>() }),
    }
}
