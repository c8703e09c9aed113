//! The commands about other players, and about the day's dailies.

mod circle;
mod profile;
mod today;
mod waiting;

use clap::{Subcommand, ValueEnum};
use serde_json::{Value, json};

use crate::{
    cabinet::tool::Printed,
    friends::{CircleChange, Contact, Rivalry},
    players::Name,
    referee::GameId,
    rooms::{JoinError, RoomCode},
    screens::Visitor,
    server::Arcade,
    session::Failure,
    store::with_timeout,
    ui::settings::{PROFILE, VISIBLE},
};

#[derive(Subcommand)]
pub enum FriendCommand {
    /// The day's dailies, your streak and a card to share
    Today,
    /// Your turns, dares, invitations and news
    Waiting {
        /// Then forget the invitations and the news
        #[arg(long)]
        clear: bool,
    },
    /// Somebody's bests, ratings and badges
    Profile {
        #[arg(allow_hyphen_values = true)]
        name: Option<Name>,
    },
    /// Whom you follow and block
    Friends,
    /// See their dailies, and hear when they pass you
    Follow(Other),
    /// Stops following
    Unfollow(Other),
    /// Stops everything from that player
    Block(Other),
    /// Stops blocking
    Unblock(Other),
    /// Sends your last run for them to beat
    Dare {
        #[arg(allow_hyphen_values = true)]
        name: Name,
        /// Another of your games, as `history` lists it
        id: Option<GameId>,
    },
    /// Sends the code of your room or match
    Invite {
        #[arg(allow_hyphen_values = true)]
        name: Name,
        code: String,
    },
    /// Hides your profile, and that you are here
    Private {
        #[arg(value_name = "on|off")]
        switch: Switch,
    },
}

#[derive(clap::Args)]
pub struct Other {
    #[arg(allow_hyphen_values = true)]
    name: Name,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Switch {
    On,
    Off,
}

impl FriendCommand {
    fn only_reads(&self) -> bool {
        matches!(self, Self::Today | Self::Waiting { .. } | Self::Profile { .. } | Self::Friends)
    }
}

pub async fn run(
    arcade: &Arcade,
    visitor: &Visitor,
    command: FriendCommand,
) -> Result<Printed, Failure> {
    if visitor.is_guest && !command.only_reads() {
        let why =
            "a guest cannot keep friends or settings; come with an SSH key or your sign-in code";
        return Err(Failure::Failed(why.into()));
    }
    let store = &arcade.store;
    let player = &visitor.player;
    let take =
        |change: CircleChange, Other { name }| circle::change_circle(store, player, name, change);
    match command {
        FriendCommand::Today => today::print(arcade, visitor).await,
        FriendCommand::Waiting { clear } => {
            let (printed, notes) = waiting::print(arcade, player).await?;
            if clear && !notes.is_empty() {
                with_timeout(store.dismiss_notes(player, notes)).await?;
            }
            Ok(printed)
        }
        FriendCommand::Profile { name } => {
            let showcase = with_timeout(store.showcase(player, name)).await?;
            Ok(profile::print(&showcase, player.id))
        }
        FriendCommand::Friends => Ok(circle::print(&with_timeout(store.circle(player)).await?)),
        FriendCommand::Follow(other) => take(CircleChange::Follow, other).await,
        FriendCommand::Unfollow(other) => take(CircleChange::Unfollow, other).await,
        FriendCommand::Block(other) => take(CircleChange::Block, other).await,
        FriendCommand::Unblock(other) => take(CircleChange::Unblock, other).await,
        FriendCommand::Dare { name, id } => {
            let dare = with_timeout(store.send_dare(player, name, id)).await?;
            Ok(Printed { text: dare.confirmation(), json: waiting::dare_json(&dare) })
        }
        FriendCommand::Invite { name, code } => {
            let code = code.parse::<RoomCode>().map_err(|why| Failure::Failed(why.to_string()))?;
            if !arcade.rooms.has(code).await
                && !with_timeout(store.has_invitation(code.to_string())).await?
            {
                return Err(Failure::Failed(JoinError::Unknown.to_string()));
            }
            let other = with_timeout(store.invite(player, name, code.to_string())).await?.name;
            let json = json!({ "name": other.as_str(), "code": code.to_string() });
            Ok(Printed { text: format!("{other} is invited."), json })
        }
        FriendCommand::Private { switch } => keep_private(arcade, visitor, switch).await,
    }
}

async fn keep_private(
    arcade: &Arcade,
    visitor: &Visitor,
    switch: Switch,
) -> Result<Printed, Failure> {
    let (profile, visible, text) = match switch {
        Switch::On => {
            ("nobody", "off", "Your profile is private, and you are in no list of who is here.")
        }
        Switch::Off => ("anybody", "on", "Anybody can see your profile, and that you are here."),
    };
    let mut settings = visitor.player.settings.clone();
    settings.set(PROFILE, profile);
    settings.set(VISIBLE, visible);
    with_timeout(arcade.store.keep_settings(&visitor.player, settings)).await?;

    Ok(Printed { text: text.into(), json: json!({ "private": switch == Switch::On }) })
}

/// The player's part of `export`.
pub async fn export(arcade: &Arcade, visitor: &Visitor) -> Result<Value, Failure> {
    let store = &arcade.store;
    let player = &visitor.player;
    let mailbox = with_timeout(store.mailbox(player)).await?;
    let rivalries = with_timeout(store.rivalries(player)).await?;
    let own = profile::print(&with_timeout(store.showcase(player, None)).await?, player.id).json;
    let rivalry = |(rival, rivalry): &(Contact, Rivalry)| {
        let mut json = profile::rivalry_json(*rivalry);
        json["name"] = json!(rival.name.as_str());
        json
    };
    let dares = mailbox.dares.iter().chain(&mailbox.sent_dares);
    let mut json = circle::print(&mailbox.circle).json;
    json["head_to_head"] = rivalries.iter().map(rivalry).collect();
    json["dares"] = dares.map(waiting::dare_json).collect();
    json["notes"] = mailbox.notes.iter().map(waiting::note_json).collect();
    json["badges"] = own["badges"].clone();
    json["medals"] = own["medals"].clone();
    Ok(json)
}
