//! Who may send a player an invitation, a challenge or a dare, and how often.

use jiff::{SignedDuration, Timestamp};

use super::{
    circles::{self, Relation},
    records::{SentV1, moment},
};
use crate::{
    players::{Player, PlayerId},
    store::{
        Result,
        error::refuse,
        operations::{RecordKey, Txn, keys::Shelf},
    },
    ui::settings::Openness,
};

const PERIOD: SignedDuration = SignedDuration::from_hours(1);
/// In one period, not counting those that led to a finished game.
const MOST_SENT: usize = 100;
const MOST_SENT_TO_ONE: usize = 20;

/// Refuses what the other player does not want. A block is refused in the words of a setting.
fn check_welcome(txn: &mut Txn, own: PlayerId, other: &Player) -> Result<()> {
    let name = &other.name;
    circles::check_not_blocking(txn, own, other)?;
    let is_wanted = match other.settings.openness() {
        Openness::Anybody => true,
        Openness::Followed => Relation::Follows.holds(txn, other.id, own)?,
        Openness::Nobody => false,
    };
    if !is_wanted || Relation::Blocks.holds(txn, other.id, own)? {
        return refuse(format!("{name} is not taking invitations or challenges"));
    }
    Ok(())
}

/// Counts one more, or refuses it.
pub fn count_one(txn: &mut Txn, own: PlayerId, other: &Player, now: Timestamp) -> Result<()> {
    check_welcome(txn, own, other)?;
    let key = RecordKey::shelf(own, Shelf::SentLately);
    let mut sent: Vec<SentV1> = txn.get(&key)?.unwrap_or_default();
    sent.retain(|earlier| now.duration_since(moment(earlier.at_ms)).abs() < PERIOD);
    if sent.len() >= MOST_SENT {
        return refuse(format!(
            "you have sent {MOST_SENT} invitations and challenges within an hour; try again later"
        ));
    }
    if sent.iter().filter(|earlier| earlier.to == other.id.0).count() >= MOST_SENT_TO_ONE {
        return refuse(format!(
            "{} has had {MOST_SENT_TO_ONE} invitations and challenges from you within an hour; \
             try again later",
            other.name
        ));
    }
    sent.push(SentV1 { to: other.id.0, at_ms: now.as_millisecond() });
    txn.put(key, &sent);
    Ok(())
}

/// The other has played, so the asking was welcome.
pub fn forgive(txn: &mut Txn, own: PlayerId, other: PlayerId) -> Result<()> {
    let key = RecordKey::shelf(own, Shelf::SentLately);
    let Some(mut sent) = txn.get::<Vec<SentV1>>(&key)? else { return Ok(()) };
    sent.retain(|earlier| earlier.to != other.0);
    if sent.is_empty() {
        txn.remove(key);
    } else {
        txn.put(key, &sent);
    }
    Ok(())
}
