//! The kinds of value that keys have, and how each is read from text.

use std::{
    fmt,
    net::{IpAddr, Ipv6Addr, SocketAddr, ToSocketAddrs},
    num::NonZeroU32,
    path::PathBuf,
};

use ipnet::IpNet;

use crate::database::Url;

/// What the value should have been.
pub type Wanted = &'static str;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StoreKind {
    Sled,
    Postgres(Url),
}

/// Where players reach the arcade, for the `ssh` lines that they are shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicAddress {
    pub host: String,
    pub port: u16,
}

/// Where visitors reach the web pages, for links. It does not end in a slash.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicUrl {
    /// The scheme, the host and perhaps a port.
    pub origin: String,
    pub host: String,
    /// Empty, unless a proxy has the pages in a folder.
    pub path: String,
}

impl fmt::Display for PublicUrl {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.origin, self.path)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogFormat {
    Text,
    Json,
}

pub fn number(text: &str) -> Result<u32, Wanted> {
    text.parse().map_err(|_| "a whole number from 0 to 4294967295")
}

pub fn positive_number(text: &str) -> Result<NonZeroU32, Wanted> {
    text.parse().map_err(|_| "a whole number from 1 to 4294967295")
}

pub fn switch(text: &str) -> Result<bool, Wanted> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "on" | "yes" | "1" => Ok(true),
        "false" | "off" | "no" | "0" => Ok(false),
        _ => Err("true or false"),
    }
}

/// One line of text, of at most `LONGEST` characters.
pub fn line<const LONGEST: usize>(text: &str) -> Result<String, Wanted> {
    let fits = (1..=LONGEST).contains(&text.chars().count()) && !text.contains(char::is_control);
    fits.then(|| text.into())
        .ok_or("one short line: up to 20 characters for a title, and 78 for a greeting")
}

pub fn store(text: &str) -> Result<StoreKind, Wanted> {
    if text == "sled" { Ok(StoreKind::Sled) } else { text.parse().map(StoreKind::Postgres) }
}

pub fn path(text: &str) -> Result<PathBuf, Wanted> {
    (!text.is_empty()).then(|| text.into()).ok_or("a path")
}

pub fn optional_path(text: &str) -> Result<Option<PathBuf>, Wanted> {
    Ok(path(text).ok())
}

/// A port alone means every interface.
pub fn address(text: &str) -> Result<SocketAddr, Wanted> {
    let everywhere =
        text.trim_start_matches(':').parse().ok().map(|port| (Ipv6Addr::UNSPECIFIED, port).into());
    let named = || text.to_socket_addrs().ok()?.min_by_key(SocketAddr::is_ipv6);
    everywhere.or_else(named).ok_or("an address and a port, such as 0.0.0.0:2222")
}

pub fn address_or_off(text: &str) -> Result<Option<SocketAddr>, Wanted> {
    if ["", "off"].contains(&text) { Ok(None) } else { address(text).map(Some) }
}

pub fn networks(text: &str) -> Result<Vec<IpNet>, Wanted> {
    let words = text.split([',', ' ', '[', ']', '"']).filter(|word| !["", "none"].contains(word));
    let network = |word: &str| word.parse().or_else(|_| word.parse::<IpAddr>().map(IpNet::from));
    words
        .map(network)
        .collect::<Result<_, _>>()
        .map_err(|_| "a list of networks, such as 10.0.0.0/8")
}

pub fn log_format(text: &str) -> Result<LogFormat, Wanted> {
    match text {
        "text" => Ok(LogFormat::Text),
        "json" => Ok(LogFormat::Json),
        _ => Err("text or json"),
    }
}

pub fn public_url(text: &str) -> Result<Option<PublicUrl>, Wanted> {
    const WANTED: Wanted = "an address of up to 100 characters, such as https://arcade.example.org";
    const LONGEST: usize = 100;
    if text.is_empty() {
        return Ok(None);
    }
    let (scheme, rest) = text.trim_end_matches('/').split_once("://").ok_or(WANTED)?;
    let scheme = scheme.to_ascii_lowercase();
    let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
    let PublicAddress { host, .. } = public_address(authority).ok().flatten().ok_or(WANTED)?;
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "/._-~".contains(c);
    let is_sound = ["http", "https"].contains(&&*scheme)
        && path.chars().all(is_plain)
        && !path.contains("//")
        && text.len() <= LONGEST;
    let url = PublicUrl { origin: format!("{scheme}://{authority}"), host, path: path.into() };
    is_sound.then_some(Some(url)).ok_or(WANTED)
}

pub fn public_address(text: &str) -> Result<Option<PublicAddress>, Wanted> {
    const WANTED: Wanted = "a host name or address, with :PORT unless that is 22";
    let (host, port) = match text.rsplit_once(':') {
        _ if text.is_empty() => return Ok(None),
        Some((host, port)) if !port.ends_with(']') && text.parse::<Ipv6Addr>().is_err() => {
            (host, port.parse().map_err(|_| WANTED)?)
        }
        _ => (text, 22),
    };
    let host = host.trim_matches(['[', ']']);
    let is_name =
        !host.is_empty() && host.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c));
    (is_name || host.parse::<Ipv6Addr>().is_ok())
        .then(|| Some(PublicAddress { host: host.into(), port }))
        .ok_or(WANTED)
}
