//! Following and blocking.

use serde_json::json;

use crate::{
    cabinet::tool::Printed,
    friends::{Circle, CircleChange, Contact},
    players::{Name, Player},
    session::Failure,
    store::{Store, with_timeout},
};

pub async fn change_circle(
    store: &Store,
    player: &Player,
    name: Name,
    change: CircleChange,
) -> Result<Printed, Failure> {
    let other = with_timeout(store.change_circle(player, name, change)).await?.name;
    let mut json = json!({ "name": other.as_str() });
    match change {
        CircleChange::Follow | CircleChange::Unfollow => {
            json["following"] = json!(change == CircleChange::Follow)
        }
        CircleChange::Block | CircleChange::Unblock => {
            json["blocked"] = json!(change == CircleChange::Block)
        }
    }
    Ok(Printed { text: change.confirmation(&other), json })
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
