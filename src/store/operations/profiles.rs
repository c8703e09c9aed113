//! A player's tallies and saves. Each daily and each custom board adds to them, so a login reads
//! only the recent ones.

use jiff::{Span, Timestamp, civil::Date};

use super::{
    awards,
    keys::RecordKey,
    players,
    records::{Record, StreakV1 as Streak},
    tree::Order,
    txn::Txn,
};
use crate::{
    cabinet::{Daily, LevelId},
    games::catalogue,
    players::{Extent, OlderDailies, Player, PlayerId, Profile, Tally},
    referee::Save,
    store::Result,
};

const RECENT_DAYS: i64 = 7;
/// Of the levels that sort before the dailies, which is where the custom boards are.
const MOST_BEFORE_DAILIES: usize = 200;

fn days_before(day: Date, days: i64) -> Option<Date> {
    day.checked_sub(Span::new().try_days(days).ok()?).ok()
}

impl Streak {
    /// How many of its days there are up to and including this one.
    fn length_at(&self, day: Date) -> Option<i64> {
        let last: Date = self.last_day.parse().ok()?;
        let later = i64::from((last - day).get_days());
        Some(i64::from(self.length) - later).filter(|&length| later >= 0 && length > 0)
    }
}

pub fn read_profile(
    txn: &mut Txn,
    player: &Player,
    extent: Extent,
) -> Result<Option<(Player, Profile)>> {
    let Some(player) = players::find_account(txn, player)? else { return Ok(None) };
    let since = match extent {
        Extent::Recent => days_before(catalogue::today(), RECENT_DAYS),
        Extent::Whole => None,
    };
    let mut profile = Profile::default();
    for (level, tally) in by_level(txn, RecordKey::tallies(player.id), since)? {
        match level {
            Some(level) => _ = profile.levels.insert(level, tally),
            None => profile.overall = tally,
        }
    }
    profile.overall.correct_first_win(Timestamp::now());
    profile.saves = saves_of(txn, &player, since)?;
    profile.awards = txn.get_or_skip(&awards::key(player.id))?.unwrap_or_default();
    if let Some(before) = since {
        let goes_back = profile.has_won_daily(before);
        let streak = match days_before(before, 1) {
            Some(day) if goes_back => streak_ending(txn, player.id, day)?,
            _ => 0,
        };
        profile.older_dailies = Some(OlderDailies { before, streak: streak as usize });
    }
    Ok(Some((player, profile)))
}

/// The latest first.
fn saves_of(txn: &mut Txn, player: &Player, since: Option<Date>) -> Result<Vec<Save>> {
    let mut saves: Vec<(Save, usize)> = by_level(txn, RecordKey::saves(player.id), since)?;
    if let Some(level) = &player.at_game
        && saves.iter().all(|(save, _)| save.level != *level)
    {
        saves.extend(txn.get_or_skip(&RecordKey::save(player.id, level))?);
    }
    let mut saves: Vec<Save> = saves.into_iter().map(|(save, _)| save).collect();
    saves.sort_by_key(|save| std::cmp::Reverse(save.saved_at));
    Ok(saves)
}

/// The records whose keys go on with a level, without the dailies before `since`.
fn by_level<R: Record>(txn: &mut Txn, prefix: RecordKey, since: Option<Date>) -> Result<Vec<R>> {
    let Some(since) = since else {
        return txn.scan(prefix.family(), Order::Rising, usize::MAX);
    };
    // A newcomer is spared a scan between each two series of dailies.
    if !txn.has_any(&prefix)? {
        return Ok(Vec::new());
    }
    let of = |daily: Daily| prefix.clone().level(&daily.id());
    let mut skipped: Vec<_> =
        catalogue::dailies_on(since).map(|daily| of(daily.on(Date::ZERO))..of(daily)).collect();
    skipped.sort_by(|a, b| a.start.cmp(&b.start));
    let mut records = Vec::new();
    let mut from = prefix.clone();
    for range in skipped {
        let most = if from == prefix { MOST_BEFORE_DAILIES } else { usize::MAX };
        records.extend(txn.scan(from..range.start, Order::Rising, most)?);
        from = range.end;
    }
    records.extend(txn.scan(from..prefix.end(), Order::Rising, usize::MAX)?);
    Ok(records)
}

pub fn has_played(txn: &Txn, player: PlayerId) -> Result<bool> {
    Ok(txn.has_any(&RecordKey::tallies(player))?
        || txn.has_any(&RecordKey::open_matches(player))?
        || txn.has_any(&RecordKey::saves(player))?)
}

/// Writes down the streak that a won daily ends, so that it need not be counted again.
pub fn note_streak(txn: &mut Txn, player: PlayerId, day: Date) -> Result<()> {
    let length = streak_ending(txn, player, day)?;
    txn.put(RecordKey::streak(player), &Streak { last_day: day.to_string(), length });
    Ok(())
}

fn has_won_daily(txn: &mut Txn, player: PlayerId, day: Date) -> Result<bool> {
    for daily in catalogue::dailies_on(day) {
        let key = RecordKey::tally(player, Some(&daily.id()));
        let tally: Option<(Option<LevelId>, Tally)> = txn.get_or_skip(&key)?;
        if tally.is_some_and(|(_, tally)| tally.is_won_on(day)) {
            return Ok(true);
        }
    }
    Ok(false)
}

fn streak_ending(txn: &mut Txn, player: PlayerId, last: Date) -> Result<u32> {
    let known: Option<Streak> = txn.get(&RecordKey::streak(player))?;
    let mut length: i64 = 0;
    while let Some(day) = days_before(last, length) {
        if let Some(more) = known.as_ref().and_then(|known| known.length_at(day)) {
            length += more;
            continue;
        }
        if !has_won_daily(txn, player, day)? {
            break;
        }
        length += 1;
    }
    Ok(length as u32)
}
