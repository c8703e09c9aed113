//! What waits for the player, printed.

use serde_json::{Value, json};

use crate::{
    cabinet::tool::Printed,
    friends::{Dare, Note, Subject, Waiting},
    players::Player,
    server::Arcade,
    server::json::with_result,
    session::Failure,
    store::{MatchExtent, with_timeout},
};

pub fn dare_json(dare: &Dare) -> Value {
    let object = json!({
        "id": dare.id.to_string(),
        "from": dare.from.name.as_str(),
        "to": dare.to.name.as_str(),
        "level": dare.level.0,
        "sent_at": dare.sent_at.to_string(),
    });
    with_result(object, dare.measure, Some(dare.result))
}

pub fn note_json(note: &Note) -> Value {
    json!({
        "kind": note.subject.word(),
        "from": note.from.name.as_str(),
        "text": note.sentence(),
        "at": note.at.to_string(),
    })
}

/// The command that goes there. News leads nowhere.
fn command_for(waiting: Waiting) -> Option<String> {
    match waiting {
        Waiting::Turn(open, _) => Some(format!("match {}", open.id)),
        Waiting::Dare(dare) => Some(format!("beat {}", dare.id)),
        Waiting::Note(Note { subject: Subject::Invitation(code), .. }) => {
            Some(format!("join {code}"))
        }
        Waiting::Note(_) => None,
    }
}

/// Also gives the ids of the notes, for `--clear`.
pub async fn print(arcade: &Arcade, player: &Player) -> Result<(Printed, Vec<u64>), Failure> {
    let mailbox = with_timeout(arcade.store.mailbox(player)).await?;
    let matches = with_timeout(arcade.matches.list(player, MatchExtent::Open)).await?;
    let mut lines: Vec<String> = Vec::new();
    let mut listed: Vec<Value> = Vec::new();
    for waiting in Waiting::list(&mailbox, &matches) {
        let sentence = waiting.sentence();
        let command = command_for(waiting);
        listed.push(json!({
            "kind": waiting.word(),
            "from": waiting.other(),
            "text": sentence,
            "command": command,
        }));
        lines.push(match command {
            Some(command) => format!("{sentence} To play: {command}"),
            None => sentence,
        });
    }
    let text = if lines.is_empty() { "Nothing waits for you.".into() } else { lines.join("\n") };
    let notes = mailbox.notes.iter().map(|note| note.id).collect();
    Ok((Printed { text, json: json!({ "waiting": listed }) }, notes))
}
