//! The store's calls about what is between players.

use jiff::{Timestamp, civil::Date};
use tokio::sync::broadcast;

use super::{
    error::Reply,
    handle::{Store, own},
    job::{Queue, Urgency},
    operations::{
        Txn,
        friends::{circle_changes, circles, dares, days, notes, rivalries, showcases},
        matchmaking, players,
    },
};
use crate::{
    cabinet::Entry,
    friends::{Circle, CircleChange, Contact, Dare, DayResults, Mailbox, Rivalry, Showcase},
    players::{Name, Player, PlayerId},
    referee::GameId,
};

impl Store {
    /// The players whose mailboxes this node's own writes change.
    pub fn alerts(&self) -> broadcast::Receiver<PlayerId> {
        self.alerts.subscribe()
    }

    pub fn mailbox(&self, player: &Player) -> impl Reply<Mailbox> + use<> {
        let (queue, player) = own(player);
        self.read(queue, move |txn| {
            let own = players::id_of(txn, &player)?;
            let now = Timestamp::now();
            let all_dares = dares::read_dares(txn, own, now)?;
            let (dares, sent_dares) = all_dares.into_iter().partition(|dare| dare.to.id == own);
            let circle = circles::read_circle(txn, own)?;
            Ok(Mailbox { circle, notes: notes::read_notes(txn, own, now)?, dares, sent_dares })
        })
    }

    pub fn circle(&self, player: &Player) -> impl Reply<Circle> + use<> {
        let (queue, player) = own(player);
        self.read(queue, move |txn| {
            let own = players::id_of(txn, &player)?;
            circles::read_circle(txn, own)
        })
    }

    /// Gives the other player.
    pub fn change_circle(
        &self,
        player: &Player,
        other: Name,
        change: CircleChange,
    ) -> impl Reply<Contact> + use<> {
        let (queue, player) = own(player);
        self.alerting(queue, Urgency::Write, move |txn: &mut Txn| {
            circle_changes::change_circle(txn, &player, &other, change)
        })
    }

    /// The profile of the player with that name, or else the viewer's own.
    pub fn showcase(&self, viewer: &Player, name: Option<Name>) -> impl Reply<Showcase> + use<> {
        let (queue, viewer) = own(viewer);
        self.read(queue, move |txn| {
            let viewer = players::find_account(txn, &viewer)?.unwrap_or_else(|| viewer.clone());
            let player = match &name {
                Some(name) => players::require_named(txn, name)?,
                None => viewer.clone(),
            };
            showcases::read_showcase(txn, &player, viewer.id)
        })
    }

    /// Whether the player and the one with that name are kept apart by a block.
    pub fn is_barred(&self, player: &Player, other: Name) -> impl Reply<bool> + use<> {
        let (queue, player) = own(player);
        self.read(queue, move |txn| match players::find_named(txn, &other)? {
            Some(other) => circles::is_barred(txn, player.id, other.id),
            None => Ok(false),
        })
    }

    pub fn rivalries(&self, player: &Player) -> impl Reply<Vec<(Contact, Rivalry)>> + use<> {
        let (queue, player) = own(player);
        self.read(queue, move |txn| {
            let own = players::id_of(txn, &player)?;
            rivalries::read_rivalries(txn, own)
        })
    }

    /// How those whom the player follows have done at a day's dailies.
    pub fn friends_day(&self, player: &Player, day: Date) -> impl Reply<Vec<DayResults>> + use<> {
        let (queue, player) = own(player);
        self.read(queue, move |txn| {
            let own = players::id_of(txn, &player)?;
            days::read_day(txn, own, day)
        })
    }

    /// Whether an open match has this code.
    pub fn has_invitation(&self, code: String) -> impl Reply<bool> + use<> {
        self.read(Queue::Any, move |txn| matchmaking::has_invitation(txn, &code))
    }

    /// Leaves a note with the code of a room or a match. Gives the other player.
    pub fn invite(
        &self,
        player: &Player,
        other: Name,
        code: String,
    ) -> impl Reply<Contact> + use<> {
        let (queue, player) = own(player);
        self.alerting(queue, Urgency::Write, move |txn: &mut Txn| {
            notes::invite(txn, &player, &other, &code, Timestamp::now())
        })
    }

    pub fn dismiss_notes(&self, player: &Player, ids: Vec<u64>) -> impl Reply<()> + use<> {
        let (queue, player) = own(player);
        self.alerting(queue, Urgency::Write, move |txn: &mut Txn| {
            let own = players::id_of(txn, &player)?;
            notes::dismiss_notes(txn, own, &ids)
        })
    }

    /// Sends a finished game, or else the player's latest that can be sent.
    pub fn send_dare(
        &self,
        player: &Player,
        other: Name,
        game: Option<GameId>,
    ) -> impl Reply<Dare> + use<> {
        let (queue, player) = own(player);
        let id = GameId::random();
        self.alerting(queue, Urgency::Write, move |txn: &mut Txn| {
            dares::send_dare(txn, &player, &other, game, id, Timestamp::now())
        })
    }

    /// A dare that the player has yet to answer, with the sender's moves.
    pub fn dare(
        &self,
        player: &Player,
        id: GameId,
    ) -> impl Reply<Option<(Dare, Vec<Entry>)>> + use<> {
        let (queue, player) = own(player);
        self.read(queue, move |txn| {
            let own = players::id_of(txn, &player)?;
            dares::open_dare(txn, own, id)
        })
    }

    pub fn decline_dare(&self, player: &Player, id: GameId) -> impl Reply<()> + use<> {
        let (queue, player) = own(player);
        self.alerting(queue, Urgency::Write, move |txn: &mut Txn| {
            let own = players::id_of(txn, &player)?;
            dares::decline_dare(txn, own, id)
        })
    }
}
