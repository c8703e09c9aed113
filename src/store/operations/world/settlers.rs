//! Each player's points, place and badges. They outlast a world.

use jiff::Timestamp;

use super::records::{PeriodGains, Settler};
use crate::{
    cabinet::{Feat, world::Gains},
    games::catalogue,
    leaderboards::Period,
    players::{Award, PlayerId},
    referee::GameId,
    store::{
        Result,
        operations::{RecordKey, Txn, players},
        world_payloads::{Holding, PlayerKind, PlayerShare, WorldSave},
    },
};

impl PeriodGains {
    /// Its key on its leaderboard, which lists only those who are ahead.
    pub(super) fn rung(&self, player: PlayerId) -> Option<RecordKey> {
        let points = u64::try_from(self.gains.points).ok().filter(|&points| points > 0)?;
        let ladder = RecordKey::world_ladder(self.kind, self.period, self.number);
        Some(ladder.number(u64::MAX - points).number(player.0))
    }
}

impl Settler {
    pub(super) fn period(&self, kind: PlayerKind, period: Period) -> Option<PeriodGains> {
        self.periods.iter().find(|own| own.kind == kind && own.period == period).copied()
    }

    fn of_all_time(&self, kind: PlayerKind) -> Gains {
        self.period(kind, Period::All).map(|own| own.gains).unwrap_or_default()
    }

    /// Another day, week or month takes the place of the one before.
    fn add(&mut self, mut new: PeriodGains) {
        if let Some(old) = self.period(new.kind, new.period) {
            self.periods.retain(|own| *own != old);
            if old.number == new.number {
                new.gains += old.gains;
            }
        }
        self.periods.push(new);
    }

    fn award(&mut self, badge: &str, at: Timestamp) {
        if self.badges.iter().all(|(held, _)| held != badge) {
            self.badges.push((badge.into(), at));
        }
    }

    fn add_share(&mut self, share: &PlayerShare, save: &WorldSave) {
        self.left_at = share.at.map(|point| (save.world, point)).or(self.left_at);
        for (kind, gains) in PlayerKind::BOTH.into_iter().zip(share.gains) {
            if gains == Gains::default() {
                continue;
            }
            self.played_at = save.at;
            for period in Period::ALL {
                self.add(PeriodGains { kind, period, number: period.number(save.at), gains });
            }
        }
        let Some(level) = catalogue::world_level() else { return };
        let summary = self.of_all_time(PlayerKind::Person).summary();
        for badge in catalogue::badges_earned(&Feat::in_world(level, &summary)) {
            self.award(badge.id, save.at);
        }
    }
}

pub(super) fn read_settler(txn: &mut Txn, player: PlayerId) -> Result<Settler> {
    Ok(txn.get(&RecordKey::settler(player))?.unwrap_or_default())
}

/// Keeps the player's rungs in step with their record.
fn amend(txn: &mut Txn, player: PlayerId, change: impl FnOnce(&mut Settler)) -> Result<()> {
    let old = read_settler(txn, player)?;
    let mut new = old.clone();
    change(&mut new);
    if new.periods != old.periods {
        for rung in old.periods.iter().filter_map(|own| own.rung(player)) {
            txn.remove(rung);
        }
        for rung in new.periods.iter().filter_map(|own| own.rung(player)) {
            txn.put(rung, &player);
        }
    }
    if new == Settler::default() {
        txn.remove(RecordKey::settler(player));
    } else {
        txn.put(RecordKey::settler(player), &new);
    }
    Ok(())
}

/// The share of an account that has been deleted meanwhile counts only in the world's totals.
pub fn add_shares(txn: &mut Txn, save: &WorldSave) -> Result<()> {
    let ids = save.shares.iter().map(|share| share.player);
    txn.prefetch(ids.flat_map(|id| [RecordKey::player(id), RecordKey::settler(id)]))?;
    for share in &save.shares {
        if let Some(player) = players::successor(txn, share.player)? {
            amend(txn, player.id, |settler| settler.add_share(share, save))?;
        }
    }
    Ok(())
}

pub fn read_holding(txn: &mut Txn, player: PlayerId) -> Result<Holding> {
    let settler = read_settler(txn, player)?;
    Ok(Holding {
        gains: PlayerKind::BOTH.map(|kind| settler.of_all_time(kind)),
        left_at: settler.left_at,
    })
}

pub fn read_awards(txn: &mut Txn, player: PlayerId) -> Result<Vec<Award>> {
    let badges = read_settler(txn, player)?.badges.into_iter();
    Ok(badges.map(|(badge, at)| Award { badge, game: GameId::NONE, at }).collect())
}

pub fn hand_over(txn: &mut Txn, from: PlayerId, to: PlayerId) -> Result<()> {
    let given = read_settler(txn, from)?;
    if given == Settler::default() {
        return Ok(());
    }
    erase(txn, from)?;
    amend(txn, to, |heir| {
        for more in given.periods {
            if heir.period(more.kind, more.period).is_none_or(|own| own.number <= more.number) {
                heir.add(more);
            }
        }
        for (badge, at) in &given.badges {
            heir.award(badge, *at);
        }
        heir.left_at = heir.left_at.or(given.left_at);
        heir.played_at = heir.played_at.max(given.played_at);
    })
}

/// The land that they cleared stays, without their name.
pub fn erase(txn: &mut Txn, player: PlayerId) -> Result<()> {
    amend(txn, player, |settler| *settler = Settler::default())
}
