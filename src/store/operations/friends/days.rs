//! How the people whom a player follows have done at a day's dailies.

use jiff::civil::Date;

use super::{
    circles::{self, Relation},
    showcases,
};
use crate::{
    cabinet::{Daily, LevelId},
    friends::{Attempt, Contact, DayResults},
    games::catalogue,
    players::{PlayerId, Tally},
    referee::Save,
    store::{
        Result,
        operations::{RecordKey, Txn},
    },
};

/// In the order of their names, without those who keep their profile from the player.
pub fn read_day(txn: &mut Txn, own: PlayerId, day: Date) -> Result<Vec<DayResults>> {
    let dailies: Vec<Daily> = catalogue::dailies_on(day).collect();
    let followed = Relation::Follows.targets(txn, own)?;
    let keys = |player: PlayerId, daily: &Daily| {
        [RecordKey::tally(player, Some(&daily.id())), RecordKey::save(player, &daily.id())]
    };
    let of_player = |&player: &PlayerId| dailies.iter().flat_map(move |daily| keys(player, daily));
    txn.prefetch(followed.iter().flat_map(of_player))?;

    let mut all = Vec::new();
    for friend in circles::find_players(txn, &followed)? {
        if !showcases::is_shown_to(txn, &friend, own)? {
            continue;
        }
        let mut attempts = Vec::new();
        for daily in &dailies {
            let [tally, save] = keys(friend.id, daily);
            let tally: Option<(Option<LevelId>, Tally)> = txn.get_or_skip(&tally)?;
            let save: Option<(Save, usize)> = txn.get_or_skip(&save)?;
            // A game under way would tell that its player is here.
            let save = save.map(|(save, _)| save).filter(|_| friend.settings.is_visible());
            attempts.push(Attempt::of(*daily, tally.unwrap_or_default().1, save.as_ref()));
        }
        all.push(DayResults { player: Contact::from(&friend), attempts });
    }
    Ok(all)
}
