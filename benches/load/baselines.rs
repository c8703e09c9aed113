//! The floor, which echoes a few bytes for each key; the floor with clocks; and the textbook server, which gives each
//! visitor a ratatui `Terminal` on crossterm and redraws an Expert-sized board for each key.

use std::{
    io::{self, Write},
    sync::{Arc, Mutex},
    time::Duration,
};

use futures_util::TryFutureExt;
use ratatui::{
    Terminal, TerminalOptions, Viewport,
    layout::Rect,
    style::{Color, Style},
    widgets::Block,
};
use ratatui_crossterm::CrosstermBackend;
use russh::{
    Channel, ChannelId, Error,
    keys::{Algorithm, PrivateKey},
    server::{self, Auth, ChannelOpenHandle, Msg, Session, VerifiedPublicKey},
};
use tokio::{io::BufReader, net::TcpSocket, time::MissedTickBehavior};

use crate::subject::Kind;

pub const TICK: &[u8] = b"\x1b[3;60H1";

#[derive(Clone, Default)]
struct Sink(Arc<Mutex<Vec<u8>>>);

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Visitor {
    kind: Kind,
    terminal: Option<(Terminal<CrosstermBackend<Sink>>, Sink)>,
    cursor: u16,
}

impl Visitor {
    fn frame(&mut self) -> Vec<u8> {
        let Some((terminal, sink)) = &mut self.terminal else { return b"\x1b[2;2Hok".into() };
        self.cursor ^= 1;
        let draw = |frame: &mut ratatui::Frame| {
            frame.render_widget(Block::bordered().title("Expert"), frame.area());
            for (x, y) in (0..16).flat_map(|y| (0..30).map(move |x| (x, y))) {
                let colour = if (x, y) == (self.cursor, 0) { 221 } else { 239 + (x + y) as u8 % 2 };
                frame.buffer_mut().set_string(
                    2 + 2 * x,
                    4 + y,
                    "  ",
                    Style::new().bg(Color::Indexed(colour)),
                );
            }
        };
        terminal.draw(draw).unwrap();
        std::mem::take(&mut sink.0.lock().unwrap())
    }
}

impl server::Handler for Visitor {
    type Error = Error;

    async fn auth_publickey(&mut self, _: &str, _: VerifiedPublicKey<'_>) -> Result<Auth, Error> {
        Ok(Auth::Accept)
    }

    async fn channel_open_session(
        &mut self,
        _: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        reply.accept().await;
        Ok(())
    }

    async fn exec_request(
        &mut self,
        channel: ChannelId,
        _: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        session.data(channel, self.frame())
    }

    async fn data(
        &mut self,
        channel: ChannelId,
        keys: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        if self.kind == Kind::Ticking && keys.starts_with(b" ") {
            let handle = session.handle();
            let mut seconds = tokio::time::interval(Duration::from_secs(1));
            seconds.set_missed_tick_behavior(MissedTickBehavior::Skip);
            tokio::spawn(async move {
                while handle.data(channel, TICK).await.is_ok() {
                    seconds.tick().await;
                }
            });
        }
        session.data(channel, self.frame())
    }
}

pub async fn serve(kind: Kind) {
    let mut config = server::Config::default();
    config.keys = vec![PrivateKey::random(&mut rand::rng(), Algorithm::Ed25519).unwrap()];
    config.auth_rejection_time = Duration::ZERO;
    config.inactivity_timeout = None;
    let config = Arc::new(config);
    let socket = TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let listener = socket.listen(4096).unwrap();
    println!("{}", listener.local_addr().unwrap());
    while let Ok((socket, _)) = listener.accept().await {
        socket.set_nodelay(true).unwrap();
        let terminal = (kind == Kind::Textbook).then(|| {
            let sink = Sink::default();
            let viewport = Viewport::Fixed(Rect::new(0, 0, 80, 24));
            (
                Terminal::with_options(
                    CrosstermBackend::new(sink.clone()),
                    TerminalOptions { viewport },
                )
                .unwrap(),
                sink,
            )
        });
        // Tuned as the arcade's connections are.
        let socket = BufReader::with_capacity(128, socket);
        let started =
            server::start_stream(config.clone(), socket, Visitor { kind, terminal, cursor: 0 });
        let started = Box::pin(started.map_ok(|(_, running)| Box::pin(running)));
        tokio::spawn(async { started.await?.await });
    }
}
