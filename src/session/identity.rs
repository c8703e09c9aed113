//! From what a client proved to who they are.

use super::{Arcade, Failure};
use crate::{
    limits::Address,
    screens::Visitor,
    store::{Code, KeyPrint, Player, Profile, promptly},
};

/// Has no `Debug`: the user name may be a sign-in code.
#[derive(Clone, Default)]
pub struct Credentials {
    pub user: String,
    /// Only ever a key whose signature was verified.
    pub key: Option<KeyPrint>,
    pub is_admin: bool,
}

pub struct Arrival {
    pub visitor: Visitor,
    /// The player who has this connection's key, if a code named another.
    pub key_owner: Option<Player>,
}

pub async fn identify(
    arcade: &Arcade,
    credentials: &Credentials,
    address: Address,
) -> Result<Arrival, Failure> {
    let (store, key) = (&arcade.store, credentials.key.clone());
    let (mut key_owner, mut guest_code) = (None, None);
    let player = if let Some(code) = Code::parse(&credentials.user) {
        arcade.admission.may_try_code(address)?;
        let Some(found) = promptly(store.sign_in(code.hash(), key.clone())).await? else {
            arcade.admission.note_wrong_code(address);
            let ssh = arcade.venue.ssh("play");
            return Err(Failure::Failed(format!(
                "that sign-in code is not known; check it, or come in with: {ssh}"
            )));
        };
        key_owner = found.key_owner;
        found.player
    } else if key.is_some() {
        // Without its store the arcade still opens, and the draft stands in.
        let draft = Player::draft(key.clone(), None);
        promptly(store.arrive(&draft)).await.unwrap_or(draft)
    } else {
        Player::draft(None, Some(guest_code.insert(Code::random()).hash()))
    };

    let is_guest = guest_code.is_some();
    let stored =
        if is_guest { None } else { promptly(store.profile(&player)).await.ok().flatten() };
    let (player, profile) = stored.unwrap_or((player, Profile::default()));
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
    Ok(Arrival { visitor, key_owner })
}
