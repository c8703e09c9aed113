//! As much of an HTTP client as the tests need.

use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::TcpStream,
};

/// A response whose body is still to be read.
pub struct Response {
    pub status: u16,
    /// In lower case.
    pub headers: String,
    pub socket: BufReader<TcpStream>,
}

impl Response {
    /// `address` is a host and a port, and `request` all that is sent.
    pub async fn to(address: &str, request: &str) -> Self {
        let mut socket = BufReader::new(TcpStream::connect(address).await.unwrap());
        socket.write_all(request.as_bytes()).await.unwrap();
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            assert_ne!(socket.read_line(&mut head).await.unwrap(), 0, "cut off: {head}");
        }
        Self { status: head[9..12].parse().unwrap(), headers: head.to_lowercase(), socket }
    }

    /// In HTTP 1.0, so that no body comes in chunks. Each of `headers` ends its line.
    pub async fn get(address: &str, path: &str, headers: &str) -> Self {
        Self::to(address, &format!("GET {path} HTTP/1.0\r\n{headers}\r\n")).await
    }

    pub async fn bytes(mut self) -> Vec<u8> {
        let length = self.headers.lines().find_map(|line| line.strip_prefix("content-length:"));
        let length = length.map_or(u64::MAX, |length| length.trim().parse().unwrap());
        let mut body = Vec::new();
        (&mut self.socket).take(length).read_to_end(&mut body).await.unwrap();
        body
    }

    pub async fn text(self) -> String {
        String::from_utf8(self.bytes().await).unwrap()
    }

    /// The data of the next server-sent event. `None` at the end.
    pub async fn event(&mut self) -> Option<serde_json::Value> {
        loop {
            let mut line = String::new();
            if self.socket.read_line(&mut line).await.ok()? == 0 {
                return None;
            }
            if let Some(data) = line.strip_prefix("data: ") {
                return Some(serde_json::from_str(data).unwrap());
            }
        }
    }
}
