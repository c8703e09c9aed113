//! One client with a key of its own.

use std::{
    num::NonZeroU16,
    sync::{
        Arc, Mutex,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use rand::{SeedableRng, rngs::ChaCha8Rng};
use russh::{
    Channel, ChannelId, ChannelMsg, ChannelWriteHalf,
    client::{self, Handle, Msg, Session},
    keys::{Algorithm, PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate},
};
use tokio::{
    sync::watch,
    time::{sleep_until, timeout},
};

use crate::subject::Kind;

const PATIENCE: Duration = Duration::from_secs(5);
/// A key's frame has one of these, and a tick of the clock has neither: the start of a background
/// that only cells have, and the edge of a covered cell.
const OF_CELLS: [&[u8]; 2] = [b"48;5;2", "▐".as_bytes()];

/// The arcade sends a longer frame in pieces of this size.
const PIECE: usize = 2400;

/// By all the clients together.
pub static BYTES_RECEIVED: AtomicUsize = AtomicUsize::new(0);

/// Only for a client that has to read its screen, which costs more than all else that it does.
pub type SharedScreen = Arc<Mutex<vt100::Parser>>;

struct Eyes {
    kind: Kind,
    /// When the latest frame that could be a key's came.
    saw: watch::Sender<Instant>,
    screen: Option<SharedScreen>,
    /// A piece of the frame that is arriving says that it is no tick.
    is_of_key: bool,
}

impl Eyes {
    fn new(kind: Kind, saw: watch::Sender<Instant>, screen: Option<SharedScreen>) -> Self {
        Self { kind, saw, screen, is_of_key: false }
    }
}

impl client::Handler for Eyes {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }

    async fn data(
        &mut self,
        _: ChannelId,
        data: &[u8],
        _: &mut Session,
    ) -> Result<(), Self::Error> {
        BYTES_RECEIVED.fetch_add(data.len(), Relaxed);
        if let Some(screen) = &self.screen {
            screen.lock().unwrap().process(data);
        }
        self.is_of_key |= self.screen.is_some()
            || self.kind != Kind::Arcade && data != crate::baselines::TICK
            || data.starts_with(b"You are")
            || OF_CELLS.iter().any(|&sign| data.windows(sign.len()).any(|bytes| bytes == sign));
        if self.is_of_key {
            let is_last = data.len() != PIECE;
            self.is_of_key = !is_last;
            // A whole piece wakes nobody, but counts if no more follows.
            self.saw.send_if_modified(|at| {
                *at = Instant::now();
                is_last
            });
        }
        Ok(())
    }
}

pub struct Player {
    connection: Handle<Eyes>,
    channel: ChannelWriteHalf<Msg>,
    saw: watch::Receiver<Instant>,
    presses: usize,
}

async fn log_in(port: u16, number: usize, mut config: client::Config, eyes: Eyes) -> Handle<Eyes> {
    let key = PrivateKey::random(&mut ChaCha8Rng::seed_from_u64(number as u64), Algorithm::Ed25519)
        .unwrap();
    config.nodelay = true;
    let config = Arc::new(config);
    let mut connection = client::connect(config, ("127.0.0.1", port), eyes).await.unwrap();
    let key = PrivateKeyWithHashAlg::new(Arc::new(key), None);
    assert!(connection.authenticate_publickey("play", key).await.unwrap().success());
    connection
}

pub fn blank_screen() -> SharedScreen {
    let [rows, columns] = [24, 80].map(|side| NonZeroU16::new(side).unwrap());
    Arc::new(Mutex::new(vt100::Parser::new(rows, columns, 0)))
}

/// Starts their clocks, evenly over four seconds.
pub async fn begin_all(players: &mut [Player]) {
    let start = Instant::now();
    let gap = Duration::from_secs(4) / players.len() as u32;
    for (index, player) in (0..).zip(players) {
        sleep_until((start + gap * index).into()).await;
        player.begin().await;
    }
}

/// A client without a terminal.
pub struct Script {
    _connection: Handle<Eyes>,
    channel: Channel<Msg>,
}

impl Script {
    pub async fn log_in(port: u16, number: usize) -> Self {
        let eyes = Eyes::new(Kind::Arcade, watch::Sender::new(Instant::now()), None);
        let connection = log_in(port, number, client::Config::default(), eyes).await;
        Self { channel: connection.channel_open_session().await.unwrap(), _connection: connection }
    }

    /// Gives the first message that has these words.
    pub async fn run(&mut self, command: &str, words: &str) -> String {
        self.channel.exec(false, command).await.unwrap();
        self.hear(words).await
    }

    pub async fn say(&mut self, lines: &str, words: &str) -> String {
        self.channel.data(format!("{lines}\n").as_bytes()).await.unwrap();
        self.hear(words).await
    }

    async fn hear(&mut self, words: &str) -> String {
        loop {
            let message = timeout(6 * PATIENCE, self.channel.wait()).await.unwrap().unwrap();
            if let ChannelMsg::Data { data } = message
                && let Ok(text) = str::from_utf8(&data)
                && text.contains(words)
            {
                return text.into();
            }
        }
    }
}

impl Player {
    /// Tells when the latest frame came.
    pub fn frames(&self) -> watch::Receiver<Instant> {
        self.saw.clone()
    }

    async fn connect(
        kind: Kind,
        port: u16,
        number: usize,
        config: client::Config,
        window: (u32, u32),
        command: &str,
        screen: Option<SharedScreen>,
    ) -> Self {
        let (sender, saw) = watch::channel(Instant::now());
        let connection = log_in(port, number, config, Eyes::new(kind, sender, screen)).await;
        let (_, channel) = connection.channel_open_session().await.unwrap().split();
        channel.request_pty(false, "xterm", window.0, window.1, 0, 0, &[]).await.unwrap();
        channel.exec(false, command).await.unwrap();
        Self { connection, channel, saw, presses: 2 * number }
    }

    /// Returns once the first frame is there.
    pub async fn arrive(
        kind: Kind,
        port: u16,
        number: usize,
        window: (u32, u32),
        command: &str,
    ) -> Self {
        let mut player =
            Self::connect(kind, port, number, client::Config::default(), window, command, None)
                .await;
        timeout(6 * PATIENCE, player.saw.changed()).await.unwrap().unwrap();
        player
    }

    /// At 80x24.
    pub async fn with_screen(
        port: u16,
        number: usize,
        command: &str,
        screen: SharedScreen,
    ) -> Self {
        let config = client::Config::default();
        Self::connect(Kind::Arcade, port, number, config, crate::STANDARD, command, Some(screen))
            .await
    }

    /// Starts a game and its clock, and reads nothing.
    pub async fn stall(port: u16, number: usize) -> Self {
        let mut config = client::Config::default();
        config.window_size = 1;
        let mut player =
            Self::connect(Kind::Arcade, port, number, config, crate::STANDARD, "expert", None)
                .await;
        player.begin().await;
        player
    }

    /// Opens the middle cell and goes to a corner.
    pub async fn begin(&mut self) {
        self.send(b" \x1b[H\x1b[5~").await;
    }

    pub async fn send(&mut self, keys: &[u8]) {
        self.channel.data(keys).await.unwrap();
    }

    /// Moves the cursor; one time in five with a flag before it, so that there is something to save.
    pub async fn press(&mut self) -> Option<Duration> {
        self.presses += 1;
        let keys =
            &[b"fh", b"fl"][self.presses % 2][usize::from(!self.presses.is_multiple_of(5))..];
        self.time(keys).await
    }

    /// From sending the keys to their frame.
    pub async fn time(&mut self, keys: &[u8]) -> Option<Duration> {
        let sent = Instant::now();
        self.channel.data(keys).await.ok()?;
        self.frame_after(sent).await
    }

    pub async fn frame_after(&mut self, sent: Instant) -> Option<Duration> {
        timeout(PATIENCE, self.saw.wait_for(|&at| at > sent)).await.ok();
        self.saw.borrow().checked_duration_since(sent)
    }

    pub async fn leave(self) {
        self.channel.data(&b"lj?\x03"[..]).await.unwrap();
        self.connection.disconnect(russh::Disconnect::ByApplication, "", "").await.unwrap();
    }
}
