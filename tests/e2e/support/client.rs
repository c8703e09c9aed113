//! An SSH client that needs no outside program.

use std::sync::Arc;

use rand::{SeedableRng, rngs::ChaCha8Rng};
use russh::{
    Channel, ChannelMsg,
    client::{self, Handle, KeyboardInteractiveAuthResponse, Msg},
    keys::{Algorithm, PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate},
};
use tokio::{net::TcpStream, time::timeout};

use super::{PATIENCE, Printed, Terminal};

pub type Key = Arc<PrivateKey>;

/// The same key for the same number.
pub fn key(number: u64) -> Key {
    Arc::new(
        PrivateKey::random(&mut ChaCha8Rng::seed_from_u64(number), Algorithm::Ed25519).unwrap(),
    )
}

/// The bytes after their length, as the protocol writes a string.
pub fn ssh_string(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u32).to_be_bytes(), bytes].concat()
}

pub struct Trusting;

impl client::Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

#[derive(Clone)]
pub struct Client(pub Arc<Handle<Trusting>>);

impl Client {
    pub async fn connect(port: u16, user: &str, key: Option<&Key>) -> Result<Self, russh::Error> {
        Self::over(
            TcpStream::connect(("127.0.0.1", port)).await?,
            client::Config::default(),
            user,
            key,
        )
        .await
    }

    /// Tries the methods in the order that OpenSSH does.
    pub async fn over(
        socket: TcpStream,
        config: client::Config,
        user: &str,
        key: Option<&Key>,
    ) -> Result<Self, russh::Error> {
        socket.set_nodelay(true)?;
        let mut handle = client::connect_stream(Arc::new(config), socket, Trusting).await?;
        let is_in = handle.authenticate_none(user).await?.success()
            || match key {
                Some(key) => handle
                    .authenticate_publickey(user, PrivateKeyWithHashAlg::new(key.clone(), None))
                    .await?
                    .success(),
                None => {
                    let answer = handle.authenticate_keyboard_interactive_start(user, None).await?;
                    matches!(answer, KeyboardInteractiveAuthResponse::Success)
                }
            };
        if is_in { Ok(Self(Arc::new(handle))) } else { Err(russh::Error::NotAuthenticated) }
    }

    pub async fn exec(&self, command: &str) -> Channel<Msg> {
        let channel = self.0.channel_open_session().await.unwrap();
        channel.exec(true, command).await.unwrap();
        channel
    }

    pub async fn run(&self, command: &str, input: &[u8]) -> Printed {
        let mut channel = self.exec(command).await;
        let mut printed = Printed::default();
        channel.data(input).await.ok();
        channel.eof().await.ok();
        while let Some(message) = timeout(PATIENCE, channel.wait()).await.unwrap() {
            match message {
                ChannelMsg::Data { data } => printed.bytes.extend_from_slice(&data),
                ChannelMsg::ExtendedData { data, .. } => {
                    printed.error += &String::from_utf8_lossy(&data)
                }
                ChannelMsg::ExitStatus { exit_status } => printed.status = Some(exit_status),
                _ => {}
            }
        }
        Printed { out: String::from_utf8_lossy(&printed.bytes).into(), ..printed }
    }

    /// In the `ascii` theme at 80x24, once the first frame is there.
    pub async fn visit(&self, command: &str) -> Terminal {
        let mut terminal =
            self.terminal("xterm", (80, 24), &format!("{command} --theme ascii")).await;
        terminal.see("ARCADE").await;
        terminal
    }

    pub async fn terminal(
        &self,
        term: &str,
        (columns, rows): (u32, u32),
        command: &str,
    ) -> Terminal {
        let channel = self.0.channel_open_session().await.unwrap();
        channel.request_pty(true, term, columns, rows, 0, 0, &[]).await.unwrap();
        channel.exec(true, command).await.unwrap();
        Terminal::on_channel(channel, self.clone(), (columns, rows))
    }
}
