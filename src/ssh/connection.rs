//! One connection, from admission to its end.

use std::{borrow::Cow, net::IpAddr, sync::Arc, time::Duration};

use futures_util::TryFutureExt;
use russh::{
    MethodKind, Preferred, SshId, mac,
    server::{Config, start_stream},
};
use tokio::{
    io::{AsyncWriteExt, BufReader},
    net::TcpStream,
    sync::watch,
    time::{sleep, timeout},
};
use tokio_util::sync::CancellationToken;

use super::{handler::Handler, host_key::HostKey, proxy, shared::Server};
use crate::{
    server::Arcade,
    support::{
        limits::Address,
        sync::{lock, seldom},
    },
};

const VERSION: &str = "SSH-2.0-ssh-arcade";
/// The time that a client gets to read its last bytes and hang up.
const LINGER: Duration = Duration::from_secs(1);

/// Room for a keypress, which russh would otherwise fetch with three system calls.
const READ_AHEAD: usize = 128;

/// russh's configuration, which all connections share.
pub fn protocol(key: HostKey) -> Config {
    Config {
        server_id: SshId::Standard(Cow::Borrowed(VERSION)),
        keys: vec![key.0],
        methods: [MethodKind::PublicKey, MethodKind::KeyboardInteractive][..].into(),
        // The default would add a second to every login, which begins with a rejected `none`.
        auth_rejection_time: Duration::ZERO,
        auth_rejection_time_initial: Some(Duration::ZERO),
        // These find dead links. Idleness is judged by the visit, since any traffic resets russh's timer.
        inactivity_timeout: None,
        keepalive_interval: Some(Duration::from_secs(60)),
        event_buffer_size: 1,
        // Only MACs that authenticate the ciphertext.
        preferred: Preferred {
            mac: Cow::Borrowed(&[mac::HMAC_SHA256_ETM, mac::HMAC_SHA512_ETM]),
            ..Preferred::default()
        },
        ..Config::default()
    }
}

/// Admits or refuses a client, and serves it to the end.
pub async fn run(mut socket: TcpStream, peer: IpAddr, server: Arc<Server>) {
    let arcade = &server.arcade;
    let handshake = match arcade.admission.knock() {
        Ok(handshake) => handshake,
        Err(refusal) => return refuse(socket, &refusal.note()).await,
    };
    let Some(address) = locate(&mut socket, peer, &server).await else { return };
    let _connection = match arcade.admission.connect(address) {
        Ok(connection) => connection,
        Err(refusal) => {
            drop(handshake);
            return refuse(socket, &refusal.note()).await;
        }
    };
    socket.set_nodelay(true).ok();
    let evicted = CancellationToken::new();
    let (visits, visit_count) = watch::channel(0);
    let handler = Handler::new(server.clone(), address, handshake, evicted.clone(), visits);
    let socket = BufReader::with_capacity(READ_AHEAD, socket);
    // russh's future is 17 KiB, and one that is both returned and awaited in place takes that twice.
    let starting = Box::pin(
        start_stream(server.protocol.clone(), socket, handler)
            .map_ok(|(_, running)| Box::pin(running)),
    );
    // Dropping this future is what closes the connection.
    let talk = async { starting.await?.await };
    let dismissed = async {
        tokio::select! {
            () = evicted.cancelled() => tracing::info!(%address, "dropped a client that stopped reading"),
            () = unused(visit_count, arcade) => {}
        }
    };
    tokio::select! {
        result = talk => {
            result.unwrap_or_else(|error| tracing::debug!(%address, %error, "connection lost"));
        }
        () = seldom(dismissed) => {}
    }
}

async fn locate(socket: &mut TcpStream, peer: IpAddr, server: &Server) -> Option<Address> {
    const HEADER_WITHIN: Duration = Duration::from_secs(5);
    if server.config.is_proxy(peer) {
        let header = timeout(HEADER_WITHIN, proxy::read_header(socket)).await.ok()?;
        let client =
            header.inspect_err(|error| tracing::debug!(%peer, %error, "connection lost")).ok()?;
        return Some(Address(client.unwrap_or(peer)));
    }
    if lock(&server.funnel).notices(peer) {
        tracing::warn!(
        address = %Address(peer),
        "everybody seems to come from one private address, and so shares its limits and bans; \
        behind a proxy, set proxy_from, and under Docker, turn its userland proxy off"
        );
    }
    Some(Address(peer))
}

/// Resolves once the connection has been without a visit for too long.
async fn unused(mut visits: watch::Receiver<usize>, arcade: &Arcade) {
    loop {
        tokio::select! {
            true = async { visits.wait_for(|&count| count > 0).await.is_ok() } => {}
            () = sleep(arcade.limits.login_seconds.seconds()) => return,
            () = arcade.closing.cancelled() => {}
        }
        visits.wait_for(|&count| count == 0).await.ok();
        if arcade.closing.is_cancelled() {
            return sleep(LINGER).await;
        }
    }
}

/// A disconnect message before any key exchange (RFC 4253, 6 and 11.1): it costs nothing, and
/// clients print its reason.
async fn refuse(mut socket: TcpStream, reason: &str) {
    const DISCONNECT: u8 = 1;
    const TOO_MANY_CONNECTIONS: u32 = 12;
    let length = (reason.len() as u32).to_be_bytes();
    let payload = [
        &[DISCONNECT][..],
        &TOO_MANY_CONNECTIONS.to_be_bytes(),
        &length,
        reason.as_bytes(),
        &[0; 4],
    ]
    .concat();
    let padding = 4 + (8 - (payload.len() + 9) % 8) % 8;
    let length = ((1 + payload.len() + padding) as u32).to_be_bytes();
    let bytes =
        [VERSION.as_bytes(), b"\r\n", &length, &[padding as u8], &payload, &vec![0; padding]]
            .concat();
    let tell = async {
        socket.write_all(&bytes).await?;
        // Closing with unread bytes would reset the connection, and the reason would be lost.
        tokio::io::copy(
            &mut tokio::io::AsyncReadExt::take(&mut socket, 16 << 10),
            &mut tokio::io::sink(),
        )
        .await
    };
    timeout(LINGER, tell).await.ok();
}
