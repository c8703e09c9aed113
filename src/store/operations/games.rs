//! Entering results, and taking them out again.

use jiff::Timestamp;

use super::{
    awards, claims,
    friends::{dares, overtaking},
    keys::{RecordKey, Shelf},
    ladders, logbooks, logs, medals, players, profiles, results, saves,
    txn::Txn,
};
use crate::{
    cabinet::{Entry, LeaderboardId, LevelId, Seat},
    games::catalogue,
    leaderboards::Placing,
    players::{Award, Player, PlayerId, Tally},
    referee::{Finished, GameId, Save},
    store::{Result, error::Error, payloads::RECENT_REPLAYS},
};

pub fn finish(
    txn: &mut Txn,
    player: &Player,
    game: &Finished,
    log: &[Entry],
) -> Result<Option<Placing>> {
    txn.prefetch(keys_read_first(player.id, game))?;
    let player = players::enrol(txn, player)?.id;
    if let Some((owner, recorded)) = results::find_game(txn, game.id)? {
        let is_repeat = recorded.ended_at.as_millisecond() == game.ended_at.as_millisecond();
        return if is_repeat {
            ladders::read_placing(txn, owner, &recorded, None)
        } else {
            Err(Error::Superseded)
        };
    }
    // A result that waited out an outage still counts, unless its game has gone on elsewhere.
    let stored = logs::read_log(txn, game.id)?;
    if stored.len() > log.len() || !stored.iter().zip(log).all(|(a, b)| a.is_same_move(b)) {
        return Err(Error::Superseded);
    }
    let mut game = game.clone();
    if let Some(save) = saves::save_of(txn, player, &game.level)?
        && save.id == game.id
    {
        game.marks = game.marks.union(save.marks);
    }
    let game = &game;
    saves::close(txn, player, &game.level, game.id)?;
    if game.is_restart() {
        return enter_result(txn, player, game).map(|_| None);
    }
    logs::append(txn, game.id, 0, log);
    let before = ladders::read_standing(txn, player, game)?;
    overtaking::tell_those_passed(txn, player, game)?;
    dares::settle_dare(txn, player, game)?;
    record_and_prune(txn, player, game)?;
    ladders::read_placing(txn, player, game, before)
}

/// The records that decide what else entering a result has to read.
fn keys_read_first(player: PlayerId, game: &Finished) -> Vec<RecordKey> {
    let mut keys = vec![
        RecordKey::player(player),
        RecordKey::game(game.id),
        RecordKey::save(player, &game.level),
        RecordKey::tally(player, None),
        RecordKey::tally(player, Some(&game.level)),
        RecordKey::open_month(),
        awards::key(player),
    ];
    keys.extend(logbooks::keys(player, &game.level));
    keys.extend(ladders::keys_of_bests(player, game));
    keys
}

/// Records a game, and removes the logs that are no longer recent, ranked or in a logbook because of it.
pub fn record_and_prune(txn: &mut Txn, player: PlayerId, game: &Finished) -> Result<()> {
    if !game.leaderboards.is_empty() && game.result().is_some() {
        medals::award_medals(txn, Timestamp::now())?;
    }
    let mut expiring = enter_result(txn, player, game)?;
    let recent = results::recent_ids(txn, player, RECENT_REPLAYS + 1)?;
    expiring.extend(recent.get(RECENT_REPLAYS));
    for id in expiring.into_iter().filter(|id| !recent.iter().take(RECENT_REPLAYS).any(|r| r == id))
    {
        if !ladders::is_ranked(txn, player, id)? && !logbooks::lists(txn, player, id)? {
            txn.remove_all(&RecordKey::log(id))?;
        }
    }
    Ok(())
}

/// Enters a game in the history, tallies and leaderboards. Returns the games that it displaced.
fn enter_result(txn: &mut Txn, player: PlayerId, game: &Finished) -> Result<Vec<GameId>> {
    txn.put(RecordKey::game(game.id), &(player, game.clone()));
    let list = if game.is_restart() {
        RecordKey::shelf(player, Shelf::Restarts)
    } else {
        RecordKey::history(player)
    };
    txn.put(list.at(game.ended_at, game.id), &game.id);
    let mut tally = |level: Option<LevelId>, add: fn(&mut Tally, &Finished)| {
        let key = RecordKey::tally(player, level.as_ref());
        let (_, mut tally): (Option<LevelId>, Tally) = txn.get(&key)?.unwrap_or_default();
        add(&mut tally, game);
        txn.put(key, &(level, tally));
        Ok::<_, Error>(tally)
    };
    let overall = tally(None, Tally::add_to_overall)?;
    let own = tally(Some(game.level.clone()), Tally::add)?;
    let day = catalogue::daily(&game.level).map(|daily| daily.day);
    if let Some(day) = day
        && own.is_won_on(day)
    {
        profiles::note_streak(txn, player, day)?;
    }
    awards::award_badges(txn, player, game, own.streak)?;
    if !catalogue::is_lesson(&game.level) {
        logbooks::count_game(txn, player, overall.games)?;
    }
    match day {
        Some(_) if own.games > 1 => Ok(Vec::new()),
        Some(day) if !overall.has_won_before(day) => {
            let leaderboards = game.leaderboards.iter().map(LeaderboardId::for_newcomers).collect();
            ladders::enter_game(txn, player, &Finished { leaderboards, ..game.clone() })
        }
        _ => Ok([ladders::enter_game(txn, player, game)?, logbooks::enter_win(txn, player, game)?]
            .concat()),
    }
}

/// The player's next best takes its place. A match goes for both its players.
pub fn remove_game(txn: &mut Txn, id: GameId) -> Result<()> {
    let (_, game) = results::published_game(txn, id)?
        .ok_or_else(|| Error::Refused(format!("no finished game has the id {id}")))?;
    let results = match game.match_id() {
        Some(id) => Seat::BOTH.map(|seat| id.of_seat(seat)).into(),
        None => vec![id],
    };
    for id in results {
        let Some((player, game)) = results::find_game(txn, id)? else { continue };
        let mut games = withdraw(txn, player)?;
        games.retain(|game| game.id != id);
        medals::strike_medals(txn, |medal| medal.game == id)?;
        erase_game(txn, &game)?;
        record_all(txn, player, games)?;
    }
    Ok(())
}

fn erase_game(txn: &mut Txn, game: &Finished) -> Result<()> {
    txn.remove(RecordKey::game(game.id));
    match game.match_id() {
        Some(id) => release_match(txn, id),
        None => txn.remove_all(&RecordKey::log(game.id)),
    }
}

/// Takes a player's games out of everything that is derived from them, and returns them.
fn withdraw(txn: &mut Txn, player: PlayerId) -> Result<Vec<Finished>> {
    let mut games = results::read_history(txn, player, None, usize::MAX)?;
    games.extend(results::read_restarts(txn, player)?);
    for shelf in [Shelf::Restarts, Shelf::Logbooks, Shelf::GamesEntered] {
        txn.remove_all(&RecordKey::shelf(player, shelf))?;
    }
    ladders::unrank(txn, player)?;
    txn.remove_all(&RecordKey::history(player))?;
    txn.remove_all(&RecordKey::tallies(player))?;
    txn.remove(RecordKey::streak(player));
    txn.remove(awards::key(player));
    Ok(games)
}

/// Records games as if they had been played in order.
fn record_all(txn: &mut Txn, player: PlayerId, mut games: Vec<Finished>) -> Result<()> {
    games.sort_by_key(|game| (game.ended_at, game.id));
    games.iter().try_for_each(|game| enter_result(txn, player, game).map(drop))
}

/// Where both have a save of the same level, the later one stays.
pub fn hand_over_games(txn: &mut Txn, from: PlayerId, to: PlayerId) -> Result<()> {
    let games = [withdraw(txn, from)?, withdraw(txn, to)?].concat();
    record_all(txn, to, games)?;
    for moved in txn.all::<(Save, usize)>(&RecordKey::saves(from))? {
        let key = RecordKey::save(to, &moved.0.level);
        match txn.get::<(Save, usize)>(&key)? {
            Some((own, _)) if own.saved_at > moved.0.saved_at => continue,
            Some((own, _)) => txn.remove_all(&RecordKey::log(own.id))?,
            None => {}
        }
        let old_key = RecordKey::save(from, &moved.0.level);
        claims::move_claim(txn, &old_key, &key)?;
        txn.remove(old_key);
        txn.put(key, &moved);
    }
    Ok(())
}

/// For a merge that a release without restarts has made. It has added the totals up without them.
pub fn hand_over_restarts(txn: &mut Txn, from: PlayerId, to: PlayerId) -> Result<()> {
    let awards: Option<Vec<Award>> = txn.get(&awards::key(to))?;
    let games = [results::read_restarts(txn, from)?, withdraw(txn, to)?].concat();
    if let Some(awards) = awards {
        txn.put(awards::key(to), &awards);
    }
    record_all(txn, to, games)?;
    // That release's wins may lack a figure, which only catching up adds.
    txn.remove(RecordKey::shelf(to, Shelf::GamesEntered));
    Ok(())
}

pub fn erase_games(txn: &mut Txn, player: PlayerId) -> Result<()> {
    for game in withdraw(txn, player)? {
        erase_game(txn, &game)?;
    }
    for (save, _) in txn.all::<(Save, usize)>(&RecordKey::saves(player))? {
        txn.remove_all(&RecordKey::log(save.id))?;
    }
    txn.remove_all(&RecordKey::claim(&RecordKey::saves(player)))?;
    txn.remove_all(&RecordKey::saves(player))
}

/// Removes a finished match once neither result is left.
fn release_match(txn: &mut Txn, id: GameId) -> Result<()> {
    let [first, second] = Seat::BOTH.map(|seat| RecordKey::game(id.of_seat(seat)));
    if !txn.has_any(&first)? && !txn.has_any(&second)? {
        txn.remove(RecordKey::of_match(id));
    }
    Ok(())
}
