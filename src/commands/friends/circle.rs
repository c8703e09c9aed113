//! Following and blocking.

use serde_json::json;

use crate::{
    cabinet::tool::Printed,
    friends::{Circle, Contact, Stance},
    players::{Name, Player},
    session::Failure,
    store::{Store, with_timeout},
};

pub async fn take_stance(
    store: &Store,
    player: &Player,
    name: Name,
    stance: Stance,
) -> Result<Printed, Failure> {
    let other = with_timeout(store.take_stance(player, name, stance)).await?.name;
    let mut json = json!({ "name": other.as_str() });
    match stance {
        Stance::Follow | Stance::Unfollow => json["following"] = json!(stance == Stance::Follow),
        Stance::Block | Stance::Unblock => json["blocked"] = json!(stance == Stance::Block),
    }
    Ok(Printed { text: stance.confirmation(&other), json })
}

fn names(contacts: &[Contact]) -> Vec<&str> {
    contacts.iter().map(|contact| contact.name.as_str()).collect()
}

pub fn print(circle: &Circle) -> Printed {
    let following = names(&circle.following);
    let blocked = names(&circle.blocked);
    let mut text = match following[..] {
        [] => "You follow nobody. To start: follow NAME".into(),
        _ => format!("You follow: {}", following.join(", ")),
    };
    if !blocked.is_empty() {
        text += &format!("\nYou block: {}", blocked.join(", "));
    }
    Printed { text, json: json!({ "following": following, "blocked": blocked }) }
}
