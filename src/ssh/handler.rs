//! Authentication and channel requests. Each request is answered, or its client would hang.
//! Forwarding of every kind is left to russh's defaults, which refuse it.

use std::sync::Arc;

use russh::{
    Channel, ChannelId, ChannelOpenFailure, Error, Pty,
    keys::{Certificate, HashAlg, ssh_key::public::KeyData},
    server::{
        self, Auth, ChannelOpenHandle, Msg, PublicKeyOffer, Response, Session, VerifiedPublicKey,
    },
};
use tokio_util::sync::CancellationToken;

use super::{channel::ChannelWire, cork::Cork, shared::Server, visit_count::VisitCount};
use crate::{
    commands::{self, Request, Terminal},
    players::{Code, KeyPrint},
    session::{Credentials, Inbox},
    support::limits::{Address, Pass},
    term::Caps,
};

/// Of a user name, a terminal's name or a variable. Nothing longer means anything here.
const LONGEST_TEXT: usize = 64;

/// Answers one connection's requests.
pub struct Handler {
    server: Arc<Server>,
    address: Address,
    /// Held until the first visit begins.
    handshake: Option<Pass>,
    credentials: Arc<Credentials>,
    /// The first key that the client offered. russh does not report a signature that fails.
    first_offer: Option<KeyPrint>,
    channels: Vec<ChannelState>,
    evict: CancellationToken,
    visits: Arc<VisitCount>,
    pub cork: Cork,
}

/// What a client has asked of one channel so far.
struct ChannelState {
    id: ChannelId,
    inbox: Arc<Inbox>,
    term: Option<String>,
    environment: Vec<(&'static str, String)>,
    is_in_use: bool,
}

impl ChannelState {
    fn new(id: ChannelId) -> Self {
        Self { id, inbox: Arc::default(), term: None, environment: Vec::new(), is_in_use: false }
    }
}

impl Drop for ChannelState {
    fn drop(&mut self) {
        self.inbox.close();
    }
}

fn print_of(key: &KeyData) -> KeyPrint {
    KeyPrint(key.fingerprint(HashAlg::Sha256).to_string())
}

fn clipped(text: &str) -> String {
    text.chars().take(LONGEST_TEXT).collect()
}

impl Handler {
    pub fn new(
        server: Arc<Server>,
        address: Address,
        handshake: Pass,
        evict: CancellationToken,
        visits: Arc<VisitCount>,
    ) -> Self {
        Self {
            server,
            address,
            handshake: Some(handshake),
            credentials: Arc::default(),
            first_offer: None,
            channels: Vec::new(),
            evict,
            visits,
            cork: Cork::default(),
        }
    }

    fn accept(&mut self, user: &str, key: Option<&KeyData>) -> Result<Auth, Error> {
        let key = key.filter(|_| user != "guest");
        let is_admin = key.is_some_and(|key| self.server.admins.include(key));
        let key = key.map(print_of);
        // Every offer is accepted, so a client moves on to another way in only after a failure.
        let needs_key = user != "guest" && Code::parse(user).is_none();
        let failed_key =
            self.first_offer.take().filter(|first| needs_key && Some(first) != key.as_ref());
        self.credentials = Credentials { user: clipped(user), key, failed_key, is_admin }.into();
        Ok(Auth::Accept)
    }

    fn state_of(&mut self, channel: ChannelId) -> Option<&mut ChannelState> {
        self.channels.iter_mut().find(|state| state.id == channel)
    }

    fn inbox(&mut self, channel: ChannelId, deliver: impl FnOnce(&Inbox)) -> Result<(), Error> {
        if let Some(state) = self.state_of(channel) {
            deliver(&state.inbox);
        }
        Ok(())
    }

    fn begin(
        &mut self,
        channel: ChannelId,
        command: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        let Some(state) = self.state_of(channel).filter(|state| !state.is_in_use) else {
            return session.channel_failure(channel);
        };
        state.is_in_use = true;
        let inbox = state.inbox.clone();
        let environment = std::mem::take(&mut state.environment);
        let detect =
            |term| Caps::detect(term, &environment).map_or(Terminal::Dumb, Terminal::Capable);
        let terminal = state.term.take().as_deref().map_or(Terminal::Absent, detect);
        self.handshake = None;
        let request = Request {
            credentials: self.credentials.clone(),
            address: self.address,
            command: command.into(),
            terminal,
        };
        let patience = self.server.arcade.limits.stall_seconds.seconds();
        let outlet = Arc::new(ChannelWire {
            handle: session.handle(),
            channel,
            patience,
            evict: self.evict.clone(),
            cork: self.cork.clone(),
        });
        // Boxed here, or the task would keep room for a second copy.
        let visit =
            Box::pin(commands::open(self.server.arcade.clone(), request, outlet.clone(), inbox));
        let visits = self.visits.clone();
        visits.note_start();
        self.server.arcade.tasks.spawn(async move {
            let status = visit.await;
            Box::pin(outlet.close(status)).await;
            visits.note_end();
        });
        session.channel_success(channel)
    }
}

impl server::Handler for Handler {
    type Error = Error;

    /// A client that is let in by `none` never shows its key, so only a guest is.
    async fn auth_none(&mut self, user: &str) -> Result<Auth, Error> {
        if user == "guest" { self.accept(user, None) } else { Ok(Auth::reject()) }
    }

    async fn auth_publickey_offered(
        &mut self,
        _: &str,
        offer: PublicKeyOffer<'_>,
    ) -> Result<Auth, Error> {
        self.first_offer.get_or_insert_with(|| print_of(offer.public_key.key_data()));
        Ok(Auth::Accept)
    }

    async fn auth_publickey(
        &mut self,
        user: &str,
        key: VerifiedPublicKey<'_>,
    ) -> Result<Auth, Error> {
        self.accept(user, Some(key.public_key.key_data()))
    }

    /// The player is the key in the certificate, so that a renewed one changes nothing.
    async fn auth_openssh_certificate(
        &mut self,
        user: &str,
        certificate: &Certificate,
    ) -> Result<Auth, Error> {
        self.accept(user, Some(certificate.public_key()))
    }

    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        user: &str,
        _: &str,
        _: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        self.accept(user, None)
    }

    /// For clients that have no other way in. The password means nothing, and is not looked at.
    async fn auth_password(&mut self, user: &str, _: &str) -> Result<Auth, Error> {
        self.accept(user, None)
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        // russh does not report the closing of a channel that this side closed first.
        self.channels.retain(|state| !state.is_in_use || Arc::strong_count(&state.inbox) > 1);
        if self.channels.len() >= self.server.arcade.limits.channels.count() {
            reply.reject(ChannelOpenFailure::ResourceShortage).await;
        } else {
            self.channels.reserve_exact(1);
            self.channels.push(ChannelState::new(channel.id()));
            reply.accept().await;
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        let Some(state) = self.state_of(channel) else {
            return session.channel_failure(channel);
        };
        state.term = Some(clipped(term));
        state.inbox.resize(columns, rows);
        session.channel_success(channel)
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        let known = Caps::VARIABLES.into_iter().find(|&known| known == name);
        let Some((state, name)) = self.state_of(channel).zip(known) else {
            return session.channel_failure(channel);
        };
        state.environment.retain(|(earlier, _)| *earlier != name);
        state.environment.push((name, clipped(value)));
        session.channel_success(channel)
    }

    async fn shell_request(
        &mut self,
        channel: ChannelId,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.begin(channel, b"", session)
    }

    async fn exec_request(
        &mut self,
        channel: ChannelId,
        command: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.begin(channel, command, session)
    }

    /// Such as sftp, which scp uses too. As a command it gets a refusal that a person can read.
    async fn subsystem_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.begin(channel, b"sftp", session)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }

    async fn window_change_request(
        &mut self,
        channel: ChannelId,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &mut Session,
    ) -> Result<(), Error> {
        self.inbox(channel, |inbox| inbox.resize(columns, rows))
    }

    async fn data(
        &mut self,
        channel: ChannelId,
        data: &[u8],
        _: &mut Session,
    ) -> Result<(), Error> {
        self.inbox(channel, |inbox| inbox.receive(data))
    }

    async fn channel_eof(&mut self, channel: ChannelId, _: &mut Session) -> Result<(), Error> {
        self.inbox(channel, Inbox::complete)
    }

    async fn channel_close(&mut self, channel: ChannelId, _: &mut Session) -> Result<(), Error> {
        self.channels.retain(|state| state.id != channel);
        Ok(())
    }
}
