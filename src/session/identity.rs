//! From what a client proved to who they are.

use super::failure::Failure;
use crate::{
    players::{Code, KeyPrint, Player, Profile},
    screens::Visitor,
    server::Arcade,
    store::with_timeout,
    support::limits::Address,
};

/// Has no `Debug`: the user name may be a sign-in code.
#[derive(Default)]
pub struct Credentials {
    pub user: String,
    /// Only ever a key whose signature was verified.
    pub key: Option<KeyPrint>,
    /// A key that was offered and never proved, so that its owner may be here as somebody else.
    pub failed_key: Option<KeyPrint>,
    pub is_admin: bool,
}

pub struct Arrival {
    pub visitor: Visitor,
    /// The player who has this connection's key, if a code named another.
    pub key_owner: Option<Player>,
    /// The store was away, so that the visitor is only a draft of whoever has their key.
    pub is_provisional: bool,
    /// The player was stored by this login, and so has no mail and no matches.
    pub is_new: bool,
    /// See [`Credentials::failed_key`].
    pub failed_key: Option<KeyPrint>,
}

pub async fn identify(
    arcade: &Arcade,
    credentials: &Credentials,
    address: Address,
) -> Result<Arrival, Failure> {
    let store = &arcade.store;
    let key = credentials.key.clone();
    let mut key_owner = None;
    let mut guest_code = None;
    let mut is_new = false;
    // Without its store the arcade still opens, and `draft` stands in.
    let (draft, stored) = if let Some(code) = Code::parse(&credentials.user) {
        arcade.admission.may_try_code(address)?;
        let Some(found) = with_timeout(store.sign_in(code.hash(), key.clone())).await? else {
            arcade.admission.note_wrong_code(address);
            let ssh = arcade.venue.ssh("play");
            return Err(Failure::Failed(format!(
                "that sign-in code is not known; check it, or come in with: {ssh}"
            )));
        };
        key_owner = found.key_owner;
        let stored = with_timeout(store.profile(&found.player)).await;
        (found.player, stored)
    } else if key.is_some() {
        let draft = Player::draft(key.clone(), None);
        let stored = with_timeout(store.log_in(&draft)).await;
        is_new = matches!(&stored, Ok(Some((player, _))) if player.id == draft.id);
        (draft, stored)
    } else {
        let code = guest_code.insert(Code::random());
        (Player::draft(None, Some(code.hash())), Ok(None))
    };

    let is_guest = guest_code.is_some();
    let is_provisional = stored.is_err();
    let stored = stored.ok().flatten();
    let (player, profile) = stored.unwrap_or((draft, Profile::default()));
    let suggested_name = credentials.user.parse().ok();
    let visitor = Visitor {
        player,
        profile,
        is_guest,
        is_enrolled: !is_guest,
        key,
        code: guest_code,
        suggested_name,
    };
    let failed_key = credentials.failed_key.clone();
    Ok(Arrival { visitor, key_owner, is_provisional, is_new, failed_key })
}
