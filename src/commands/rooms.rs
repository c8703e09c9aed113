//! The list of open rooms, for those without a screen.

use serde_json::{Value, json};

use crate::{cabinet::tool::Printed, presence::OpenRoom, session::table};

pub fn list(rooms: &[OpenRoom]) -> Printed {
    let mut rows = vec![["game", "host", "people", "stage", "command"].map(String::from).into()];
    let mut listed: Vec<Value> = Vec::new();
    for room in rooms {
        let Some(command) = room.command() else { continue };
        listed.push(json!({
            "code": room.code(),
            "level": room.level.0,
            "host": room.host_name,
            "members": room.members,
            "playing": room.is_playing,
            "rated": room.seeks_rival(),
            "command": command,
        }));
        let people = room.members.to_string();
        rows.push(vec![room.game(), room.host_name.clone(), people, room.stage(), command]);
    }
    let text = if listed.is_empty() {
        "No room is open to all just now. `party --public` opens one.".into()
    } else {
        table(&rows)
    };
    Printed { text, json: json!({ "rooms": listed }) }
}
