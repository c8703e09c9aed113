//! Finding out where a client really is.

use std::{
    io::{self, ErrorKind},
    net::IpAddr,
};

use ppp::{HeaderResult, v1, v2};
use tokio::io::{AsyncRead, AsyncReadExt};

const LONGEST_V1: usize = 107;
const FIXED_V2: usize = 16;
const LONGEST_V2: usize = 4096;

/// Version 2's LOCAL command.
pub const LOCAL_HEADER: &[u8] = b"\r\n\r\n\0\r\nQUIT\n\x20\0\0\0";

/// Whom a PROXY header speaks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sender {
    /// The proxy itself, which relays nobody.
    Proxy,
    /// The proxy itself, or a client without an IP address.
    Unknown,
    At(IpAddr),
}

/// Reads a PROXY header and not a byte more.
pub async fn read_header(socket: &mut (impl AsyncRead + Unpin)) -> io::Result<Sender> {
    let invalid = || {
        io::Error::new(
            ErrorKind::InvalidData,
            "a connection from proxy_from has no valid PROXY header",
        )
    };
    let mut header = vec![socket.read_u8().await?];
    match header[0] {
        b'P' => {
            while !header.ends_with(b"\n") && header.len() < LONGEST_V1 {
                header.push(socket.read_u8().await?);
            }
        }
        b'\r' => {
            header.resize(FIXED_V2, 0);
            socket.read_exact(&mut header[1..]).await?;
            header.resize(
                LONGEST_V2
                    .min(FIXED_V2 + usize::from(u16::from_be_bytes([header[14], header[15]]))),
                0,
            );
            socket.read_exact(&mut header[FIXED_V2..]).await?;
        }
        _ => return Err(invalid()),
    }
    Ok(match HeaderResult::parse(&header) {
        HeaderResult::V1(header) => match header.map_err(|_| invalid())?.addresses {
            v1::Addresses::Tcp4(ends) => Sender::At(ends.source_address.into()),
            v1::Addresses::Tcp6(ends) => Sender::At(ends.source_address.into()),
            v1::Addresses::Unknown => Sender::Unknown,
        },
        HeaderResult::V2(header) => {
            match header.map(|header| (header.command, header.addresses)).map_err(|_| invalid())? {
                (v2::Command::Proxy, v2::Addresses::IPv4(ends)) => {
                    Sender::At(ends.source_address.into())
                }
                (v2::Command::Proxy, v2::Addresses::IPv6(ends)) => {
                    Sender::At(ends.source_address.into())
                }
                (v2::Command::Proxy, _) => Sender::Unknown,
                (v2::Command::Local, _) => Sender::Proxy,
            }
        }
    })
}

/// Notices a proxy that hides the clients' addresses, such as Docker's userland proxy.
#[derive(Default)]
pub struct Funnel {
    latest: Option<IpAddr>,
    in_a_row: usize,
}

impl Funnel {
    const SUSPICIOUS: usize = 30;

    /// True once, when enough connections in a row have come from one private address.
    /// Loopback is left out, since health checks come from there.
    pub fn notices(&mut self, address: IpAddr) -> bool {
        let address = address.to_canonical();
        if address.is_loopback() {
            return false;
        }
        self.in_a_row = if self.latest.replace(address) == Some(address) {
            self.in_a_row.saturating_add(1)
        } else {
            1
        };
        self.in_a_row == Self::SUSPICIOUS
            && match address {
                IpAddr::V4(address) => address.is_private(),
                IpAddr::V6(address) => address.is_unique_local(),
            }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn both_versions_are_read_to_their_last_byte() {
        let v2 = b"\r\n\r\n\0\r\nQUIT\n\x21\x11\0\x0c\xc0\0\x02\x07\x7f\0\0\x01\0\x01\0\x02SSH";
        let local = [LOCAL_HEADER, b"SSH"].concat();
        let cases: [(&[u8], _); 4] = [
            (b"PROXY TCP4 192.0.2.7 127.0.0.1 1 2\r\nSSH", Sender::At([192, 0, 2, 7].into())),
            (v2, Sender::At([192, 0, 2, 7].into())),
            (b"PROXY UNKNOWN\r\nSSH", Sender::Unknown),
            (&local, Sender::Proxy),
        ];
        for (mut bytes, source) in cases {
            assert_eq!((read_header(&mut bytes).await.unwrap(), bytes), (source, &b"SSH"[..]));
        }
        for mut bytes in
            [&b"SSH-2.0-x\r\n"[..], b"PROXY TCP4 nonsense\r\n", &v2[..20], &[b'P'; 500]]
        {
            assert!(read_header(&mut bytes).await.is_err());
        }
    }

    #[test]
    fn only_a_run_from_one_private_address_is_suspicious() {
        let warnings = |address: [u8; 4]| {
            let mut funnel = Funnel::default();
            (0..100).filter(|_| funnel.notices(address.into())).count()
        };
        assert_eq!([[172, 17, 0, 1], [192, 0, 2, 7], [127, 0, 0, 1]].map(warnings), [1, 0, 0]);
    }
}
