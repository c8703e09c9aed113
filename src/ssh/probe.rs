//! Asking the server on this machine whether it is well, the way a player would reach it.

use std::{
    net::{Ipv4Addr, SocketAddr},
    sync::Arc,
};

use anyhow::{Context, bail, ensure};
use russh::{ChannelMsg, client, keys::PublicKeyOrCertificate};
use tokio::{io::AsyncWriteExt, net::TcpStream};

use super::proxy;
use crate::config::Config;

/// The probe sends nothing secret, so any host key will do.
struct Trusting;

impl client::Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

/// Connects to the configured port, to see that the server answers.
pub async fn probe(config: &Config) -> anyhow::Result<()> {
    let ip = Some(config.listen.ip())
        .filter(|ip| !ip.is_unspecified())
        .unwrap_or(Ipv4Addr::LOCALHOST.into());
    let address = SocketAddr::new(ip, config.listen.port());
    let mut socket = TcpStream::connect(address)
        .await
        .with_context(|| format!("no server answers at {address}"))?;
    if config.is_proxy(socket.local_addr()?.ip()) {
        socket.write_all(proxy::LOCAL_HEADER).await?;
    }
    let mut connection = client::connect_stream(Arc::default(), socket, Trusting).await?;
    ensure!(
        connection.authenticate_none("guest").await?.success(),
        "the server at {address} is not an arcade"
    );
    let mut channel = connection.channel_open_session().await?;
    channel.exec(true, "health").await?;
    while let Some(message) = channel.wait().await {
        if let ChannelMsg::ExitStatus { exit_status } = message {
            ensure!(exit_status == 0, "the server is up, but its store cannot write; see its log");
            return Ok(());
        }
    }
    bail!("the server hung up")
}
