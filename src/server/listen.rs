//! Listening sockets.

use std::{
    io::{self, ErrorKind},
    net::{Ipv4Addr, SocketAddr},
    time::Duration,
};

use anyhow::anyhow;
use socket2::{Domain, Socket, Type};
use tokio::{
    net::{TcpListener, TcpStream},
    time::sleep,
};

const BACKLOG: i32 = 4096;
/// After an error such as running out of descriptors, which an instant retry would only repeat.
const BACK_OFF: Duration = Duration::from_millis(100);

/// The unspecified IPv6 address takes IPv4 too, and only IPv4 where there is no IPv6.
pub fn bind(address: SocketAddr) -> anyhow::Result<TcpListener> {
    let is_everywhere = address.is_ipv6() && address.ip().is_unspecified();
    let bound = listen(address).or_else(|error| match error.kind() {
        ErrorKind::AddrInUse | ErrorKind::PermissionDenied => Err(error),
        _ if is_everywhere => listen((Ipv4Addr::UNSPECIFIED, address.port()).into()),
        _ => Err(error),
    });
    bound.map_err(|error| {
        let remedy = match error.kind() {
            ErrorKind::AddrInUse => "stop the program that has that port, or choose another",
            ErrorKind::PermissionDenied => "a port below 1024 needs CAP_NET_BIND_SERVICE",
            _ => "choose an address of this machine",
        };
        anyhow!("cannot listen on {address}: {error}; {remedy}")
    })
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    socket.set_reuse_address(true)?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    TcpListener::from_std(socket.into())
}

/// No error ends the wait.
pub async fn accept(listener: &TcpListener) -> (TcpStream, SocketAddr) {
    loop {
        match listener.accept().await {
            Ok(accepted) => return accepted,
            Err(error) => tracing::warn!(%error, "cannot accept a connection"),
        }
        sleep(BACK_OFF).await;
    }
}
