//! Reading somebody's profile.

use super::{
    circles::{self, Relation},
    rivalries,
};
use crate::{
    friends::{Contact, Feats, Showcase},
    games::catalogue,
    players::{Extent, Player, PlayerId},
    store::operations::world::{rankings, settlers},
    store::{
        Result,
        operations::{Txn, awards, ladders, medals, profiles},
    },
    ui::settings::Openness,
};

/// Whether a viewer may see a player's profile, and their tries at the dailies.
pub fn is_shown_to(txn: &mut Txn, player: &Player, viewer: PlayerId) -> Result<bool> {
    match player.settings.profile_openness() {
        _ if player.id == viewer => Ok(true),
        Openness::Anybody => Ok(true),
        Openness::Followed => Relation::Follows.holds(txn, player.id, viewer),
        Openness::Nobody => Ok(false),
    }
}

pub fn read_showcase(txn: &mut Txn, player: &Player, viewer: PlayerId) -> Result<Showcase> {
    let is_shown =
        is_shown_to(txn, player, viewer)? && !circles::is_barred(txn, player.id, viewer)?;
    Ok(Showcase {
        player: Contact::from(player),
        feats: if is_shown { Some(read_feats(txn, player)?) } else { None },
        rivalry: rivalries::read_rivalry(txn, viewer, player.id)?,
        is_followed: Relation::Follows.holds(txn, viewer, player.id)?,
        follows_viewer: Relation::Follows.holds(txn, player.id, viewer)?,
        is_blocked: Relation::Blocks.holds(txn, viewer, player.id)?,
    })
}

fn read_feats(txn: &mut Txn, player: &Player) -> Result<Feats> {
    let stored = profiles::read_profile(txn, player, Extent::Recent)?;
    let profile = stored.map(|(_, profile)| profile).unwrap_or_default();
    let mut standings = ladders::read_standings(txn, player.id)?;
    standings.extend(rankings::read_standing(txn, player.id)?);
    let mut awards = awards::read_awards(txn, player.id)?;
    awards.extend(settlers::read_awards(txn, player.id)?);
    awards.sort_by_key(|award| award.at);
    Ok(Feats {
        overall: profile.overall,
        daily_streak: profile.daily_streak(catalogue::today()),
        standings,
        awards,
        medals: medals::medals_of(txn, player.id)?,
    })
}
