//! The SSH server: the only place that names russh.

mod admins;
mod channel;
mod connection;
mod handler;
mod host_key;
mod probe;
mod proxy;
mod shared;

use std::sync::{Arc, Mutex};

pub use admins::Admins;
pub use host_key::HostKey;
pub use probe::probe;
use tokio::net::TcpListener;

use self::shared::Server;
use crate::{
    config::Config,
    server::{Arcade, listen},
};

/// Accepts connections until the arcade closes. russh's own loop ends at the first error.
pub async fn serve(listener: TcpListener, key: HostKey, config: Config, arcade: Arc<Arcade>) {
    let protocol = Arc::new(connection::protocol(key));
    let admins = Admins::new(&config.admin_keys);
    let server = Arc::new(Server {
        arcade: arcade.clone(),
        config,
        protocol,
        admins,
        funnel: Mutex::default(),
    });
    while let Some((socket, peer)) =
        arcade.closing.run_until_cancelled(listen::accept(&listener)).await
    {
        arcade.tasks.spawn(connection::run(socket, peer.ip(), server.clone()));
    }
}
