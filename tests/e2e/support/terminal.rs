//! An emulated terminal on an SSH channel, or on an outside client's pipes.

use std::{
    io::{Read, Write},
    process::{Child, Command, Stdio},
};

use russh::{Channel, ChannelMsg, ChannelWriteHalf, client::Msg};
use tokio::{sync::mpsc, time::timeout};

use super::{Client, PATIENCE};

enum Link {
    Channel(ChannelWriteHalf<Msg>, Client),
    Process(Child),
}

/// The server sends a longer frame in pieces of this size. One may end with a full piece.
const PIECE: usize = 2400;
const BETWEEN_PIECES: std::time::Duration = std::time::Duration::from_millis(500);

enum Arrival {
    Bytes(Vec<u8>),
    Status(u32),
}

pub struct Terminal {
    link: Link,
    arrivals: mpsc::UnboundedReceiver<Arrival>,
    emulator: vt100::Parser,
    /// Every byte so far.
    pub received: Vec<u8>,
    status: Option<u32>,
}

fn size((columns, rows): (u32, u32)) -> (std::num::NonZeroU16, std::num::NonZeroU16) {
    let side = |side: u32, usual| {
        (if side == 0 { usual } else { side.min(500) as u16 }).try_into().unwrap()
    };
    (side(rows, 24), side(columns, 80))
}

impl Terminal {
    fn new(link: Link, arrivals: mpsc::UnboundedReceiver<Arrival>, window: (u32, u32)) -> Self {
        let (rows, columns) = size(window);
        Self {
            link,
            arrivals,
            emulator: vt100::Parser::new(rows, columns, 0),
            received: Vec::new(),
            status: None,
        }
    }

    pub fn on_channel(channel: Channel<Msg>, client: Client, window: (u32, u32)) -> Self {
        let (mut incoming, outgoing) = channel.split();
        let (sender, arrivals) = mpsc::unbounded_channel();
        tokio::spawn(async move {
            // A test must not look at half a frame.
            let mut frame = Vec::new();
            loop {
                let message = match timeout(BETWEEN_PIECES, incoming.wait()).await {
                    Ok(None) => break,
                    Ok(message) => message,
                    Err(_) => None,
                };
                if let Some(ChannelMsg::Data { data } | ChannelMsg::ExtendedData { data, .. }) =
                    &message
                {
                    frame.extend_from_slice(data);
                    if data.len() == PIECE {
                        continue;
                    }
                }
                if !frame.is_empty() {
                    sender.send(Arrival::Bytes(std::mem::take(&mut frame))).ok();
                }
                if let Some(ChannelMsg::ExitStatus { exit_status }) = message {
                    sender.send(Arrival::Status(exit_status)).ok();
                }
            }
            sender.send(Arrival::Bytes(frame)).ok();
        });
        Self::new(Link::Channel(outgoing, client), arrivals, window)
    }

    pub fn on_process(command: &mut Command) -> Self {
        let piped = command.env("TERM", "xterm").stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = piped.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let mut output = child.stdout.take().unwrap();
        let (sender, arrivals) = mpsc::unbounded_channel();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = output.read(&mut bytes) {
                sender.send(Arrival::Bytes(bytes[..length].into())).ok();
            }
        });
        Self::new(Link::Process(child), arrivals, (80, 24))
    }

    pub async fn send(&mut self, bytes: impl AsRef<[u8]>) {
        match &mut self.link {
            Link::Channel(channel, _) => channel.data(bytes.as_ref()).await.unwrap(),
            Link::Process(child) => {
                child.stdin.as_mut().unwrap().write_all(bytes.as_ref()).unwrap()
            }
        }
    }

    /// Sends the bytes, and waits for the text.
    pub async fn press(&mut self, bytes: &str, text: &str) {
        self.send(bytes).await;
        self.see(text).await;
    }

    /// Button 0 is the left one, 1 the middle and 2 the right. Places count from 0.
    pub async fn click(&mut self, button: u8, (column, row): (usize, usize)) {
        let report = format!("\x1b[<{button};{};{}", column + 1, row + 1);
        self.send(format!("{report}M{report}m")).await;
    }

    pub async fn click_on(&mut self, text: &str) {
        let place = self.see(text).await;
        self.click(0, place).await;
    }

    /// Scrolls the lobby's wall to the cards that follow the cabinets.
    pub async fn pass_the_cabinets(&mut self) -> &mut Self {
        self.see("q leave").await;
        self.press("\x1b[F", "The rules and the keys").await;
        self
    }

    pub async fn resize(&mut self, window: (u32, u32)) {
        let (Link::Channel(channel, _), (rows, columns)) = (&self.link, size(window)) else {
            panic!("a pipe has no size")
        };
        self.emulator.set_size(rows, columns);
        channel.window_change(window.0, window.1, 0, 0).await.unwrap();
    }

    /// Cuts the link without a goodbye to the game.
    pub async fn hang_up(self) {
        if let Link::Channel(_, client) = &self.link {
            client.0.disconnect(russh::Disconnect::ConnectionLost, "", "").await.unwrap();
        }
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    pub fn lines(&self) -> Vec<String> {
        self.screen().rows(0, self.screen().size().1.get()).collect()
    }

    pub fn text(&self) -> String {
        self.lines().join("\n")
    }

    /// The column and row where a text is. Several spaces in it stand for any number.
    pub fn find(&self, text: &str) -> Option<(usize, usize)> {
        let (start, rest) = text.split_once("  ").unwrap_or((text, ""));
        let column = |line: &String| {
            let goes_on =
                |at: &usize| line[at + start.len()..].trim_start().starts_with(rest.trim_start());
            let at = line.match_indices(start).map(|(at, _)| at).find(goes_on)?;
            Some(line[..at].chars().count())
        };
        self.lines().iter().enumerate().find_map(|(row, line)| Some((column(line)?, row)))
    }

    /// The word that follows a text.
    pub async fn word_after(&mut self, text: &str) -> String {
        self.see(text).await;
        self.text().split(text).nth(1).unwrap().split_whitespace().next().unwrap().into()
    }

    pub async fn see(&mut self, text: &str) -> (usize, usize) {
        self.until(text, |terminal| terminal.find(text)).await
    }

    pub async fn lose_sight_of(&mut self, text: &str) {
        let is_gone = |terminal: &Self| terminal.find(text).is_none().then_some(());
        self.until(&format!("the end of {text}"), is_gone).await;
    }

    /// Wins `INSTANT_WIN` until a result cannot be saved, and counts the wins. A full disk may have
    /// room for some in the blocks that the store has already.
    pub async fn win_until_unsaved(&mut self) -> u64 {
        for wins in 1..5000 {
            self.send(" ").await;
            let is_saved = |terminal: &Self| match terminal.find("i figures") {
                Some(_) => Some(true),
                None => terminal.find("not saved yet").map(|_| false),
            };
            if !self.until("a result", is_saved).await {
                return wins;
            }
            self.press("r", "This game").await;
        }
        panic!("every result was saved");
    }

    pub async fn until<T>(&mut self, what: &str, look: impl Fn(&Self) -> Option<T>) -> T {
        let watch = async {
            loop {
                if let Some(found) = look(self) {
                    return Some(found);
                }
                self.receive().await?;
            }
        };
        let found = timeout(PATIENCE, watch).await.ok().flatten();
        found.unwrap_or_else(|| panic!("never saw {what:?} in:\n{}", self.text()))
    }

    /// `None` once the link has closed.
    async fn receive(&mut self) -> Option<()> {
        let mut next = Some(self.arrivals.recv().await?);
        while let Some(arrival) = next {
            match arrival {
                Arrival::Status(status) => self.status = Some(status),
                Arrival::Bytes(bytes) => {
                    self.emulator.process(&bytes);
                    self.received.extend(bytes);
                }
            }
            next = self.arrivals.try_recv().ok();
        }
        Some(())
    }

    /// Waits for the end of the visit, checks that the terminal is as it was, and gives the status.
    pub async fn ended(&mut self) -> Option<u32> {
        timeout(PATIENCE, async { while self.receive().await.is_some() {} }).await.unwrap();
        let screen = self.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        match &mut self.link {
            Link::Process(child) => child.wait().unwrap().code().map(|code| code as u32),
            Link::Channel(..) => self.status,
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Link::Process(child) = &mut self.link {
            child.kill().ok();
            child.wait().ok();
        }
    }
}
