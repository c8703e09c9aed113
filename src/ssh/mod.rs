//! The SSH server: the only place that names russh.

mod admins;
mod channel;
mod connection;
mod cork;
mod failure_log;
mod handler;
mod hello;
mod host_key;
mod key_list;
mod probe;
mod protocol;
mod proxy;
mod resumed;
mod shared;
mod visit_count;
mod workers;

use std::sync::{Arc, Mutex};

pub use admins::Admins;
pub use host_key::HostKey;
pub use probe::probe;
use tokio::net::TcpListener;
pub use workers::Workers;

use self::{failure_log::FailureLog, protocol::Protocol, shared::Server};
use crate::{
    config::Config,
    server::{Arcade, listen},
};

/// Accepts connections until the arcade closes. russh's own loop ends at the first error.
pub async fn serve(
    listener: TcpListener,
    key: HostKey,
    config: Config,
    workers: Workers,
    arcade: Arc<Arcade>,
) {
    let protocol = Protocol::new(&key, config.older_algorithms, arcade.limits.channels);
    let admins = Admins::new(&config.admin_keys);
    let server = Arc::new(Server {
        arcade: arcade.clone(),
        config,
        protocol,
        admins,
        funnel: Mutex::default(),
        failure_log: FailureLog::default(),
    });
    while let Some((socket, peer)) =
        arcade.closing.run_until_cancelled(listen::accept(&listener)).await
    {
        // The worker's own runtime is to watch the socket.
        let Ok(socket) = socket.into_std() else { continue };
        workers.spawn(arcade.tasks.track_future(connection::run(
            socket,
            peer.ip(),
            server.clone(),
        )));
    }
}
