//! Runs that wait to be beaten.

use jiff::Timestamp;

use super::{
    invitation_limits, notes,
    records::{DareV1, moment},
    rivalries,
};
use crate::{
    cabinet::{Entry, LevelId},
    friends::{Contact, Contest, Dare, Subject},
    games::catalogue,
    players::{Name, Player, PlayerId},
    referee::{Finished, GameId},
    store::{
        Result,
        error::refuse,
        operations::{RecordKey, Txn, keys::Shelf, logs, players, results},
    },
};

/// Unanswered dares: those that a player has sent, those that they have got, and those from one.
const MOST_SENT: usize = 20;
const MOST_RECEIVED: usize = 20;
const MOST_BETWEEN: usize = 5;
/// How far back the last run that can be sent is looked for.
const RECENT_GAMES: usize = 20;

impl DareV1 {
    fn keys(&self) -> [RecordKey; 2] {
        [self.from, self.to].map(|party| RecordKey::shelved(PlayerId(party), Shelf::Dares, self.id))
    }

    fn has_expired(&self, now: Timestamp) -> bool {
        now.duration_since(moment(self.sent_at_ms)) > Dare::LIFETIME
    }

    fn put(&self, txn: &mut Txn) {
        for key in self.keys() {
            txn.put(key, self);
        }
        txn.alert(PlayerId(self.from));
        txn.alert(PlayerId(self.to));
    }

    fn unlist(&self, txn: &mut Txn) {
        for key in self.keys() {
            txn.remove(key);
        }
        txn.alert(PlayerId(self.from));
        txn.alert(PlayerId(self.to));
    }

    fn erase(&self, txn: &mut Txn) -> Result<()> {
        self.unlist(txn);
        txn.remove_all(&RecordKey::log(GameId(self.run)))
    }

    /// `None` if either player has left for good.
    fn with_names(&self, txn: &mut Txn) -> Result<Option<Dare>> {
        let from = players::find_player(txn, PlayerId(self.from))?;
        let to = players::find_player(txn, PlayerId(self.to))?;
        let level = LevelId(self.level.clone());
        Ok(from.zip(to).map(|(from, to)| Dare {
            id: GameId(self.id),
            from: Contact::from(&from),
            to: Contact::from(&to),
            measure: self.measure.at(&level),
            level,
            result: self.result,
            sent_at: moment(self.sent_at_ms),
        }))
    }
}

/// Both those sent and those received.
fn stored_dares(txn: &mut Txn, own: PlayerId) -> Result<Vec<DareV1>> {
    txn.all(&RecordKey::shelf(own, Shelf::Dares))
}

fn received_dare(txn: &mut Txn, own: PlayerId, id: GameId) -> Result<Option<DareV1>> {
    let found: Option<DareV1> = txn.get(&RecordKey::shelved(own, Shelf::Dares, id.0))?;
    Ok(found.filter(|dare| dare.to == own.0))
}

fn drop_dares(txn: &mut Txn, own: PlayerId, goes: impl Fn(&DareV1) -> bool) -> Result<()> {
    for dare in stored_dares(txn, own)? {
        if goes(&dare) {
            dare.erase(txn)?;
        }
    }
    Ok(())
}

/// Both those sent and those received, the oldest first.
pub fn read_dares(txn: &mut Txn, own: PlayerId, now: Timestamp) -> Result<Vec<Dare>> {
    let mut dares = Vec::new();
    for stored in stored_dares(txn, own)? {
        if !stored.has_expired(now) {
            dares.extend(stored.with_names(txn)?);
        }
    }
    dares.sort_by_key(|dare| dare.sent_at);
    Ok(dares)
}

/// A dare that the player has yet to answer, with the sender's moves.
pub fn open_dare(txn: &mut Txn, own: PlayerId, id: GameId) -> Result<Option<(Dare, Vec<Entry>)>> {
    let found = received_dare(txn, own, id)?.filter(|dare| !dare.has_expired(Timestamp::now()));
    let Some(stored) = found else { return Ok(None) };
    let run = logs::read_log(txn, GameId(stored.run))?;
    Ok(stored.with_names(txn)?.map(|dare| (dare, run)))
}

/// The game to send and its result: the one with this id, or else the latest that can be sent.
fn own_run(txn: &mut Txn, own: PlayerId, id: Option<GameId>) -> Result<(Finished, u32)> {
    let games = match id {
        None => results::read_history(txn, own, None, RECENT_GAMES)?,
        Some(id) => match results::find_game(txn, id)? {
            Some((player, game)) if player == own => vec![game],
            _ => return refuse(format!("no finished game of yours has the id {id}")),
        },
    };
    let run = games.into_iter().find_map(|game| Dare::result_to_beat(&game).map(|own| (game, own)));
    match run {
        Some(run) => Ok(run),
        None => refuse("a dare needs a win or a score of yours at a ranked level, without hints"),
    }
}

/// `id` is the new dare's, so that a repeat of this operation makes no second one.
pub fn send_dare(
    txn: &mut Txn,
    player: &Player,
    name: &Name,
    game: Option<GameId>,
    id: GameId,
    now: Timestamp,
) -> Result<Dare> {
    let (own, other) = players::with_other(txn, player, name, "you cannot dare yourself")?;
    let (game, result) = own_run(txn, own, game)?;
    drop_dares(txn, own, |dare| dare.has_expired(now))?;
    drop_dares(txn, other.id, |dare| dare.has_expired(now))?;
    let theirs = stored_dares(txn, other.id)?;
    if let Some(sent) = theirs.iter().find(|dare| dare.to == other.id.0 && dare.game == game.id.0)
        && let Some(sent) = sent.with_names(txn)?
    {
        return Ok(sent);
    }
    invitation_limits::count_one(txn, own, &other, now)?;
    check_room(txn, own, &other, &theirs)?;

    let moves = logs::read_log(txn, game.id)?;
    if moves.is_empty() {
        return refuse("the moves of that game are no longer kept");
    }
    if moves.len() > Dare::LONGEST_RUN {
        return refuse("that game is too long to send");
    }
    let run = GameId::random();
    logs::append(txn, run, 0, &moves);
    let stored = DareV1 {
        id: id.0,
        from: own.0,
        to: other.id.0,
        level: game.level.0,
        measure: game.measure.into(),
        result,
        game: game.id.0,
        run: run.0,
        sent_at_ms: now.as_millisecond(),
    };
    stored.put(txn);
    stored.with_names(txn)?.map_or_else(|| refuse("that player has left for good"), Ok)
}

/// `theirs` are the other player's dares.
fn check_room(txn: &mut Txn, own: PlayerId, other: &Player, theirs: &[DareV1]) -> Result<()> {
    let name = &other.name;
    let mut sent = stored_dares(txn, own)?;
    sent.retain(|dare| dare.from == own.0);
    if sent.len() >= MOST_SENT {
        return refuse(format!("you have {MOST_SENT} dares waiting; let some be answered first"));
    }
    if sent.iter().filter(|dare| dare.to == other.id.0).count() >= MOST_BETWEEN {
        return refuse(format!("{name} has yet to answer {MOST_BETWEEN} dares of yours"));
    }
    if theirs.iter().filter(|dare| dare.to == other.id.0).count() >= MOST_RECEIVED {
        return refuse(format!("{name} has too many dares waiting; try again later"));
    }
    Ok(())
}

/// If this game answers a dare, counts it between the two and tells the sender.
pub fn settle_dare(txn: &mut Txn, own: PlayerId, answer: &Finished) -> Result<()> {
    if catalogue::dared_level(&answer.level).is_none() {
        return Ok(());
    }
    let Some(dare) = received_dare(txn, own, answer.id)? else { return Ok(()) };
    dare.erase(txn)?;
    let sender = PlayerId(dare.from);
    if dare.has_expired(answer.ended_at) || players::find_player(txn, sender)?.is_none() {
        return Ok(());
    }
    let level = LevelId(dare.level);
    let contest = Contest {
        measure: dare.measure.at(&level),
        level,
        yours: dare.result,
        theirs: Dare::result_of_answer(answer),
    };
    rivalries::count_games(txn, &[(sender, own, contest.verdict())], answer.ended_at)?;
    notes::leave_note(txn, own, sender, Subject::DareAnswered(contest), Timestamp::now())
}

/// Turns a dare down. It counts for neither.
pub fn decline_dare(txn: &mut Txn, own: PlayerId, id: GameId) -> Result<()> {
    match received_dare(txn, own, id)? {
        Some(dare) => dare.erase(txn),
        None => Ok(()),
    }
}

pub fn drop_dares_between(txn: &mut Txn, own: PlayerId, other: PlayerId) -> Result<()> {
    drop_dares(txn, own, |dare| dare.from == other.0 || dare.to == other.0)
}

/// A dare between the two accounts goes, and so do those for which there is no room.
pub fn hand_over_dares(txn: &mut Txn, from: PlayerId, to: PlayerId) -> Result<()> {
    drop_dares_between(txn, from, to)?;
    let room = (MOST_SENT + MOST_RECEIVED).saturating_sub(stored_dares(txn, to)?.len());
    let heir = |party: u64| if party == from.0 { to.0 } else { party };
    for old in stored_dares(txn, from)?.into_iter().take(room) {
        old.unlist(txn);
        DareV1 { from: heir(old.from), to: heir(old.to), ..old }.put(txn);
    }
    erase_dares(txn, from)
}

pub fn erase_dares(txn: &mut Txn, own: PlayerId) -> Result<()> {
    drop_dares(txn, own, |_| true)
}
