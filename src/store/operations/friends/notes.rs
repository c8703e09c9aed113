//! The notes that wait for a player, as one record.

use jiff::{SignedDuration, Timestamp};

use super::{
    invitation_limits,
    records::{NoteV1, moment},
};
use crate::{
    friends::{Contact, Note, Subject},
    players::{Name, Player, PlayerId},
    store::{
        Result,
        operations::{RecordKey, Txn, keys::Shelf, players},
    },
};

/// Beyond these the oldest go.
const MOST_NOTES: usize = 30;
const BETWEEN_INVITATIONS: SignedDuration = SignedDuration::from_mins(1);

/// The latest first, and without those that have expired.
fn stored_notes(txn: &mut Txn, own: PlayerId, now: Timestamp) -> Result<Vec<NoteV1>> {
    let mut notes: Vec<NoteV1> = txn.get(&RecordKey::shelf(own, Shelf::Notes))?.unwrap_or_default();
    notes.retain(|note| {
        now.duration_since(moment(note.at_ms)) < Subject::from(note.subject.clone()).lifetime()
    });
    Ok(notes)
}

fn keep_notes(txn: &mut Txn, own: PlayerId, mut notes: Vec<NoteV1>) {
    let key = RecordKey::shelf(own, Shelf::Notes);
    notes.sort_by_key(|note| std::cmp::Reverse(note.at_ms));
    notes.truncate(MOST_NOTES);
    if notes.is_empty() {
        txn.remove(key);
    } else {
        txn.put(key, &notes);
    }
    txn.alert(own);
}

/// Whether a new note makes an older one from the same player needless.
fn outdates(new: &Subject, old: &Subject) -> bool {
    match (new, old) {
        (Subject::Invitation(_), Subject::Invitation(_)) => true,
        (
            Subject::Overtaken(new) | Subject::RecordLost(new),
            Subject::Overtaken(old) | Subject::RecordLost(old),
        ) => new.level == old.level,
        _ => false,
    }
}

pub fn leave_note(
    txn: &mut Txn,
    from: PlayerId,
    to: PlayerId,
    subject: Subject,
    now: Timestamp,
) -> Result<()> {
    let mut notes = stored_notes(txn, to, now)?;
    notes.retain(|old| old.from != from.0 || !outdates(&subject, &old.subject.clone().into()));
    let at_ms = now.as_millisecond();
    notes.insert(0, NoteV1 { id: rand::random(), from: from.0, at_ms, subject: subject.into() });
    keep_notes(txn, to, notes);
    Ok(())
}

pub fn invite(
    txn: &mut Txn,
    player: &Player,
    name: &Name,
    code: &str,
    now: Timestamp,
) -> Result<Contact> {
    let (own, other) = players::with_other(txn, player, name, "you cannot invite yourself")?;
    let subject = Subject::Invitation(code.into());
    let is_just_sent = |note: &&NoteV1| {
        note.from == own.0 && now.duration_since(moment(note.at_ms)).abs() < BETWEEN_INVITATIONS
    };
    let notes = stored_notes(txn, other.id, now)?;
    if notes.iter().filter(is_just_sent).any(|note| note.subject == subject.clone().into()) {
        return Ok(Contact::from(&other));
    }
    invitation_limits::count_one(txn, own, &other, now)?;
    leave_note(txn, own, other.id, subject, now)?;
    Ok(Contact::from(&other))
}

/// Without those whose senders have left for good.
pub fn read_notes(txn: &mut Txn, own: PlayerId, now: Timestamp) -> Result<Vec<Note>> {
    let stored = stored_notes(txn, own, now)?;
    txn.prefetch(stored.iter().map(|note| RecordKey::player(PlayerId(note.from))))?;
    let mut notes = Vec::new();
    for NoteV1 { id, from, at_ms, subject } in stored {
        let sender = players::successor(txn, PlayerId(from))?;
        if let Some(sender) = sender.filter(|sender| sender.id != own) {
            let from = Contact::from(&sender);
            notes.push(Note { id, from, at: moment(at_ms), subject: subject.into() });
        }
    }
    Ok(notes)
}

fn drop_notes(txn: &mut Txn, own: PlayerId, goes: impl Fn(&NoteV1) -> bool) -> Result<()> {
    let mut notes = stored_notes(txn, own, Timestamp::now())?;
    if notes.iter().any(&goes) {
        notes.retain(|note| !goes(note));
        keep_notes(txn, own, notes);
    }
    Ok(())
}

pub fn dismiss_notes(txn: &mut Txn, own: PlayerId, ids: &[u64]) -> Result<()> {
    drop_notes(txn, own, |note| ids.contains(&note.id))
}

pub fn drop_notes_from(txn: &mut Txn, own: PlayerId, sender: PlayerId) -> Result<()> {
    drop_notes(txn, own, |note| note.from == sender.0)
}

pub fn hand_over_notes(txn: &mut Txn, from: PlayerId, to: PlayerId) -> Result<()> {
    let now = Timestamp::now();
    let notes = [stored_notes(txn, from, now)?, stored_notes(txn, to, now)?].concat();
    keep_notes(txn, to, notes);
    Ok(())
}
