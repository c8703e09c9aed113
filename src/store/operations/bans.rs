//! Who is kept out.

use super::{keys::RecordKey, records::Record, tree::Order, txn::Txn};
use crate::{
    players::{Ban, Banned, Player},
    store::Result,
};

pub fn set_ban(txn: &mut Txn, ban: Ban, is_banned: bool) -> Result<()> {
    let key = RecordKey::bans().bytes(&ban.encode());
    if is_banned {
        txn.put(key, &ban)
    } else {
        txn.remove(key)
    }
    Ok(())
}

pub fn list_bans(txn: &mut Txn) -> Result<Vec<Banned>> {
    let bans = txn.scan(RecordKey::bans().family(), Order::Rising, usize::MAX)?.into_iter();
    bans.map(|ban| {
        let (name, keys) = match ban {
            Ban::Network(network) => (network.to_string(), Vec::new()),
            Ban::Player(id) => txn
                .get_or_skip::<Player>(&RecordKey::player(id))?
                .map(|player| (player.name.to_string(), player.keys))
                .unwrap_or_default(),
        };
        Ok(Banned { ban, name, keys })
    })
    .collect()
}
