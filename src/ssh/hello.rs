//! A client's first words: its version line and its offer of algorithms (RFC 4253, 4.2 and 7.1).
//! They are read ahead of russh, which would make the server's offer without looking at them.

use std::time::Duration;

use russh::keys::ssh_encoding::{Decode, Decoder};
use tokio::{
    io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt},
    time::timeout,
};

use crate::term::printable;

const LONGEST_LINE: u64 = 255;
/// What every server must take (6.1). Of a longer packet, russh reads the rest.
const LONGEST_PACKET: u32 = 35_000;
/// A client may wait for the server's offer before it makes its own.
const OFFER_WITHIN: Duration = Duration::from_secs(1);
const KEXINIT: u8 = 20;

pub struct Hello {
    line: Vec<u8>,
    /// As much of the first packet as came in time.
    packet: Vec<u8>,
}

impl Hello {
    /// `None` if the other side hangs up or does not speak SSH, as with a health check or a scan.
    pub async fn read(socket: &mut (impl AsyncBufRead + Unpin)) -> Option<Self> {
        let mut line = Vec::new();
        socket.take(LONGEST_LINE).read_until(b'\n', &mut line).await.ok()?;
        if !line.starts_with(b"SSH-") {
            return None;
        }
        let mut packet = Vec::new();
        match timeout(OFFER_WITHIN, read_packet(socket, &mut packet)).await {
            Ok(None) => None,
            Ok(Some(())) | Err(_) => Some(Self { line, packet }),
        }
    }

    /// The version line, safe to log.
    pub fn software(&self) -> String {
        printable(String::from_utf8_lossy(&self.line).trim_end())
    }

    /// Whether the client has listed its kinds of host key, and this is not among them.
    pub fn lacks_host_key(&self, kind: &str) -> bool {
        self.host_keys().is_some_and(|kinds| !kinds.split(',').any(|listed| listed == kind))
    }

    fn host_keys(&self) -> Option<String> {
        const COOKIE: usize = 16;
        let [_, _, _, _, _padding, KEXINIT, payload @ ..] = &self.packet[..] else { return None };
        let mut lists = Decoder::new(payload.get(COOKIE..)?).ok()?;
        let _exchanges = String::decode(&mut lists).ok()?;
        String::decode(&mut lists).ok()
    }

    /// All that was read.
    pub fn into_bytes(self) -> Vec<u8> {
        [self.line, self.packet].concat()
    }
}

/// What has come stays in `packet` if this is cancelled. `None` if the connection ends first.
async fn read_packet(socket: &mut (impl AsyncBufRead + Unpin), packet: &mut Vec<u8>) -> Option<()> {
    socket.take(4).read_to_end(packet).await.ok()?;
    let length = u32::from_be_bytes(*packet.first_chunk()?).min(LONGEST_PACKET);
    let read = socket.take(length.into()).read_to_end(packet).await.ok()?;
    (read == length as usize).then_some(())
}
