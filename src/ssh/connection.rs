//! One connection, from admission to its end.

use std::{net::IpAddr, sync::Arc, time::Duration};

use futures_util::TryFutureExt;
use russh::server::start_stream;
use tokio::{
    io::{AsyncWriteExt, BufReader},
    net::TcpStream,
    time::{sleep, timeout},
};
use tokio_util::{sync::CancellationToken, task::AbortOnDropHandle};

use super::{
    cork::Corked,
    handler::Handler,
    hello::Hello,
    protocol::GREETING,
    proxy::{self, Sender},
    resumed::Resumed,
    shared::Server,
    visit_count::VisitCount,
};
use crate::{
    server::Arcade,
    support::{
        limits::{Address, Denial},
        sync::lock,
    },
};

/// The time that a client gets to read its last bytes and hang up.
const LINGER: Duration = Duration::from_secs(1);

/// Room for a keypress, which russh would otherwise fetch with three system calls.
const READ_AHEAD: usize = 128;

type Socket = BufReader<TcpStream>;

/// When a connection counts against its address's rate.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Charge {
    AtOnce,
    /// It may be a balancer's health check, which hangs up before that.
    AtKeyExchange,
    Never,
}

/// Admits or refuses a client, and serves it to the end. The early steps are boxed, so that the task
/// does not keep room for them.
pub async fn run(socket: std::net::TcpStream, peer: IpAddr, server: Arc<Server>) {
    let Ok(socket) = TcpStream::from_std(socket) else { return };
    let arcade = &server.arcade;
    let admission = &arcade.admission;
    socket.set_nodelay(true).ok();
    let mut socket = BufReader::with_capacity(READ_AHEAD, socket);
    let handshake = match admission.knock() {
        Ok(handshake) => handshake,
        Err(denial) => {
            greet(&mut socket).await;
            return Box::pin(refuse(socket, denial)).await;
        }
    };
    let Some((address, charge)) = Box::pin(locate(&mut socket, peer, &server)).await else {
        return;
    };
    let charge_if = |due| if charge == due { admission.charge(address) } else { Ok(()) };
    let connection = charge_if(Charge::AtOnce).and_then(|()| admission.connect(address));
    let Some(()) = greet(&mut socket).await else { return };
    let _connection = match connection {
        Ok(connection) => connection,
        Err(denial) => {
            drop(handshake);
            return Box::pin(refuse(socket, denial)).await;
        }
    };
    let evicted = CancellationToken::new();
    let visits = Arc::<VisitCount>::default();
    // Dropping this future is what closes the connection.
    let talk = async {
        let Some(hello) = Box::pin(Hello::read(&mut socket)).await else { return };
        if let Err(denial) = charge_if(Charge::AtKeyExchange) {
            drop(handshake);
            return Box::pin(refuse(socket, denial)).await;
        }
        let handler =
            Handler::new(server.clone(), address, handshake, evicted.clone(), visits.clone());
        converse(socket, hello, handler, address, &server).await;
    };
    let dismissed = async {
        tokio::select! {
            () = evicted.cancelled() => tracing::info!(%address, "dropped a client that stopped reading"),
            () = unused(&visits, arcade) => {}
        }
    };
    tokio::select! {
        () = talk => {}
        () = dismissed => {}
    }
}

/// Hands the connection to russh.
fn converse(
    socket: Socket,
    hello: Hello,
    handler: Handler,
    address: Address,
    server: &Server,
) -> impl Future<Output = ()> {
    let software = hello.software();
    let protocol = server.protocol.suiting(&hello);
    let socket = Resumed::new(socket, hello.into_bytes(), GREETING.len());
    // Boxed, since russh's future keeps room for two.
    let socket = Box::new(Corked::new(socket, handler.cork.clone()));
    // In a task of its own, so that a key touches nothing else of the connection's. That future is
    // 12 KiB, and one that is both returned and awaited in place would take that twice.
    let start_task = |(_, running)| AbortOnDropHandle::new(tokio::spawn(running));
    let starting = Box::pin(start_stream(protocol, socket, handler).map_ok(start_task));
    async move {
        // The task fails only by a panic, which has been printed.
        let talk = async { starting.await?.await.unwrap_or(Ok(())) };
        if let Err(error) = talk.await {
            server.failure_log.note(address, &software, &error);
        }
    }
}

async fn locate(socket: &mut Socket, peer: IpAddr, server: &Server) -> Option<(Address, Charge)> {
    const HEADER_WITHIN: Duration = Duration::from_secs(5);
    if server.config.is_proxy(peer) {
        let header = timeout(HEADER_WITHIN, proxy::read_header(socket)).await.ok()?;
        let sender =
            header.inspect_err(|error| tracing::debug!(%peer, %error, "connection lost")).ok()?;
        return Some(match sender {
            Sender::Proxy => (Address(peer), Charge::Never),
            Sender::Unknown => (Address(peer), Charge::AtKeyExchange),
            // In version 1, HAProxy's checks name its own address, as a player on its machine would.
            Sender::At(ip) if server.config.is_proxy(ip) => (Address(ip), Charge::AtKeyExchange),
            Sender::At(ip) => (Address(ip), Charge::AtOnce),
        });
    }
    if lock(&server.funnel).notices(peer) {
        tracing::warn!(
        address = %Address(peer),
        "everybody seems to come from one private address, and so shares its limits and bans; \
        behind a proxy, set proxy_from, and under Docker, turn its userland proxy off"
        );
    }
    Some((Address(peer), Charge::AtOnce))
}

/// Resolves once the connection has been without a visit for too long.
async fn unused(visits: &VisitCount, arcade: &Arcade) {
    loop {
        let is_in_time = async {
            tokio::select! {
                () = visits.until(|count| count > 0) => true,
                () = sleep(arcade.limits.login_seconds.seconds()) => false,
                () = arcade.closing.cancelled() => true,
            }
        };
        if !Box::pin(is_in_time).await {
            return;
        }
        visits.until(|count| count == 0).await;
        if arcade.closing.is_cancelled() {
            return sleep(LINGER).await;
        }
    }
}

async fn greet(socket: &mut Socket) -> Option<()> {
    socket.write_all(GREETING.as_bytes()).await.ok()
}

/// A disconnect message after the greeting and before any key exchange (RFC 4253, 6 and 11.1): it
/// costs nothing, and clients print its reason.
async fn refuse(mut socket: Socket, denial: Denial) {
    const DISCONNECT: u8 = 1;
    const TOO_MANY_CONNECTIONS: u32 = 12;
    let reason = denial.note();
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
    let bytes = [&length[..], &[padding as u8], &payload, &vec![0; padding]].concat();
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
