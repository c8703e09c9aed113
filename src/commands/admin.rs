//! Looking after a running arcade.

use std::net::IpAddr;

use ipnet::IpNet;
use serde_json::json;

use super::request::Request;
use crate::{
    players::{Ban, Name, Player},
    referee::GameId,
    server::{Arcade, Notice},
    session::{Failure, Output, table},
    store::{self, Backup, with_timeout},
    term::printable,
};

const LONGEST_ANNOUNCEMENT: usize = 78;

#[derive(clap::Subcommand)]
pub enum Admin {
    /// Players, bans, the store and its backup
    Status,
    /// A copy of everything; add > FILE
    Backup,
    /// Keeps them out
    Ban {
        #[arg(value_name = "NAME|NETWORK")]
        player_or_network: String,
    },
    /// Lets them in again
    Unban {
        #[arg(value_name = "NAME|NETWORK")]
        player_or_network: String,
    },
    /// Changes a player's name
    Rename { old: Name, new: Name },
    /// Deletes a game
    RemoveScore { id: GameId },
    /// Deletes a player's points in the shared world
    RemovePoints { name: Name },
    /// Begins a new shared world; all points and totals stay
    NewWorld,
    /// Shows a line to everybody
    Announce {
        #[arg(required = true, trailing_var_arg = true, value_name = "TEXT")]
        words: Vec<String>,
    },
}

pub async fn run(
    arcade: &Arcade,
    request: &Request,
    act: Admin,
    as_json: bool,
    output: &Output,
) -> Result<(), Failure> {
    let credentials = &request.credentials;
    let address = request.address;
    let key = credentials.key.as_ref().map_or("none", |key| &key.0);
    if !credentials.is_admin {
        tracing::warn!(key, %address, "refused an admin command");
        return Err(Failure::Failed("admin commands are for the keys in admin_keys only".into()));
    }
    let result = carry_out(arcade, act, as_json, output).await;
    // `Debug` escapes whatever in the command could act on a terminal or split a line.
    let command = String::from_utf8_lossy(&request.command);
    tracing::info!(key, %address, ?command, succeeded = result.is_ok(), "admin");
    result
}

async fn carry_out(
    arcade: &Arcade,
    act: Admin,
    as_json: bool,
    output: &Output,
) -> Result<(), Failure> {
    let store = &arcade.store;
    let done = match act {
        Admin::Status => return status(arcade, as_json, output).await,
        Admin::Backup => return backup(arcade, output).await,
        Admin::Ban { player_or_network } => set_ban(arcade, &player_or_network, true).await?,
        Admin::Unban { player_or_network } => set_ban(arcade, &player_or_network, false).await?,
        Admin::Rename { old, new } => {
            let renamed =
                with_timeout(store.rename(&named(arcade, old.clone()).await?, new)).await?;
            arcade.notices.publish(Notice::Renamed(renamed.id, renamed.name.clone()));
            format!("{old} is now {}.", renamed.name)
        }
        Admin::RemoveScore { id } => {
            with_timeout(store.remove_game(id)).await.map(|()| format!("Removed game {id}."))?
        }
        Admin::RemovePoints { name } => {
            let player = named(arcade, name).await?;
            with_timeout(store.remove_points(player.id)).await?;
            format!("Removed the points of {}.", player.name)
        }
        Admin::NewWorld => {
            format!("World {} has begun.", with_timeout(store.replace_world()).await?.number.0)
        }
        Admin::Announce { words } => {
            let text = words.join(" ");
            if text.chars().count() > LONGEST_ANNOUNCEMENT || text.contains(char::is_control) {
                return Err(Failure::WrongCall(format!(
                    "an announcement is one line of up to {LONGEST_ANNOUNCEMENT} characters"
                )));
            }
            arcade.notices.publish(Notice::Announcement(text));
            "Announced.".into()
        }
    };
    Ok(output.print(&if as_json { json!({ "done": done }).to_string() } else { done }).await?)
}

async fn named(arcade: &Arcade, name: Name) -> Result<Player, Failure> {
    with_timeout(arcade.store.named(name.clone()))
        .await?
        .ok_or(Failure::Failed(format!("no player is called {name}")))
}

async fn set_ban(arcade: &Arcade, target: &str, is_banned: bool) -> Result<String, Failure> {
    let network =
        target.parse().or_else(|_| target.parse().map(|ip: IpAddr| IpNet::from(ip.to_canonical())));
    let ban = match (network, target.parse()) {
        (Ok(network), _) => Ban::Network(network.trunc()),
        (_, Ok(name)) => Ban::Player(named(arcade, name).await?.id),
        _ => {
            return Err(Failure::WrongCall(format!(
                "'{}' is neither a name nor a network, such as 192.0.2.0/24",
                printable(target)
            )));
        }
    };
    if !is_banned && !arcade.notices.current.borrow().bans.iter().any(|banned| banned.ban == ban) {
        return Err(Failure::Failed(format!(
            "{target} is not banned; admin status lists the bans"
        )));
    }
    with_timeout(arcade.store.set_ban(ban, is_banned)).await?;
    arcade.notices.publish(Notice::Bans);
    // At once here, so that it holds by the time that the admin is told.
    arcade.notices.load_bans().await.ok();
    Ok(format!("{target} is {}.", if is_banned { "banned" } else { "no longer banned" }))
}

async fn status(arcade: &Arcade, as_json: bool, output: &Output) -> Result<(), Failure> {
    let version = env!("CARGO_PKG_VERSION");
    let uptime = arcade.started.elapsed().as_secs();
    let online = arcade.presence.online();
    let is_healthy = arcade.health.is_good().await;
    let nodes = 1 + arcade.cluster.as_ref().map_or(0, |cluster| cluster.reports.borrow().len());
    let bans: Vec<String> = with_timeout(arcade.store.bans())
        .await
        .unwrap_or_default()
        .into_iter()
        .map(|banned| banned.name)
        .collect();
    let damage = arcade.store.damage();
    let backup = arcade.backups.folder.newest();
    let waiting = arcade.retry_queue.waiting();
    if as_json {
        let json = json!({
            "version": version,
            "uptime_seconds": uptime,
            "nodes": nodes,
            "online": online,
            "store_ok": is_healthy,
            "damage": damage.map(|damage| damage.0),
            "waiting_writes": waiting,
            "backup_age_seconds": backup.as_ref().map(|file| file.age().as_secs()),
            "backup_file": backup.as_ref().map(|file| file.path.to_string_lossy()),
            "backup_failure": arcade.backups.failure(),
            "bans": bans,
        });
        return Ok(output.print(&json.to_string()).await?);
    }
    let store = match damage {
        Some(_) => format!("DAMAGED, with {waiting} writes waiting; the log says what to do"),
        None if is_healthy && waiting == 0 => "ok".into(),
        None if is_healthy => format!("ok, with {waiting} writes on their way"),
        None => format!("CANNOT WRITE, with {waiting} writes waiting"),
    };
    let mut backup = match backup {
        Some(file) => format!("{} min ago, {}", file.age().as_secs() / 60, file.path.display()),
        None => "none".into(),
    };
    if let Some(failure) = arcade.backups.failure() {
        backup += &format!("; the last try FAILED: {failure}");
    } else if !arcade.backups.is_on() {
        backup += "; scheduled backups are off";
    }
    let lines = [
        ["Version".into(), version.into()],
        ["Up".into(), format!("{uptime} s")],
        ["Nodes".into(), nodes.to_string()],
        ["Online".into(), online.to_string()],
        ["Store".into(), store],
        ["Backup".into(), backup],
        ["Bans".into(), if bans.is_empty() { "none".into() } else { bans.join(", ") }],
    ];
    Ok(output.print(&table(&lines.map(Vec::from))).await?)
}

async fn backup(arcade: &Arcade, output: &Output) -> Result<(), Failure> {
    if output.is_terminal {
        return Err(Failure::WrongCall(
            "a backup is not for a terminal; leave out -t and add > FILE".into(),
        ));
    }
    // Unlike a player, an admin is told the details.
    let failed = |error: store::Error| Failure::Failed(error.to_string());
    let mut backup = Backup::on_request(&arcade.store, &arcade.host_key).await.map_err(failed)?;
    while let Some(piece) = backup.next().await.map_err(failed)? {
        output.bytes(piece).await?;
    }
    Ok(())
}
