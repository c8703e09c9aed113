//! Each key's name, and how its value is read.

use std::{
    net::{IpAddr, Ipv6Addr, SocketAddr, ToSocketAddrs},
    num::NonZeroU32,
    path::PathBuf,
};

use ipnet::IpNet;

use super::{Config, Limit, LogFormat, PublicAddress, StoreKind};

/// What the value should have been.
type Wanted = &'static str;

pub struct ConfigKey {
    pub name: &'static str,
    /// For `--help`.
    pub about: &'static str,
    pub set: fn(&mut Config, &str) -> Result<(), Wanted>,
}

macro_rules! key {
    (limits.$field:ident) => {
        ConfigKey {
            name: concat!("limits.", stringify!($field)),
            about: "",
            set: |config, text| number(text).map(|limit| config.limits.$field = Limit(limit)),
        }
    };
    (backups.$field:ident, $read:expr) => {
        ConfigKey {
            name: concat!("backups.", stringify!($field)),
            about: "",
            set: |config, text| $read(text).map(|value| config.backups.$field = value),
        }
    };
    ($field:ident, $read:expr, $about:literal) => {
        ConfigKey {
            name: stringify!($field),
            about: $about,
            set: |config, text| $read(text).map(|value| config.$field = value),
        }
    };
}

pub const KEYS: &[ConfigKey] = &[
    key!(listen, address, "The address for SSH [default: port 2222 on every interface]"),
    key!(public_address, public_address, "HOST or HOST:PORT, for the ssh lines shown to players"),
    key!(
        data_dir,
        path,
        "The folder for the sled store, backups and waiting writes [default: data]"
    ),
    key!(host_key, path, "The host key, made at the first start [default: keys/host_ed25519]"),
    key!(store, store, "sled, or a postgres:// URL that several nodes share [default: sled]"),
    key!(
        drain_seconds,
        number,
        "How long /healthz turns a balancer away before a stop [default: 0]"
    ),
    key!(admin_keys, path, "The admins' public keys, one a line [default: keys/admins]"),
    key!(http, address_or_off, "The address for the score page [default: off]"),
    key!(metrics, address_or_off, "The address for /metrics [default: off]"),
    key!(
        proxy_from,
        networks,
        "Networks, with commas, whose connections start with a PROXY header"
    ),
    key!(log_format, log_format, "text or json [default: text]"),
    key!(title, line::<20>, "The arcade's name [default: ARCADE]"),
    key!(greeting, line::<78>, "The line that welcomes a newcomer"),
    key!(backups.dir, optional_path),
    key!(backups.every_minutes, number),
    key!(backups.keep_latest, positive_number),
    key!(backups.keep_days, number),
    key!(limits.sessions),
    key!(limits.sessions_per_ip),
    key!(limits.connects_per_minute_per_ip),
    key!(limits.handshakes),
    key!(limits.channels),
    key!(limits.inputs_per_second),
    key!(limits.login_seconds),
    key!(limits.idle_minutes),
    key!(limits.stall_seconds),
    key!(limits.wrong_codes_per_minute_per_ip),
    key!(limits.command_bytes),
    key!(limits.upload_bytes),
    key!(limits.solver_seconds_per_minute),
    key!(limits.sound_streams),
    key!(limits.rooms_per_player),
    key!(limits.rooms_per_ip),
    ConfigKey { name: "ranking.max_moves_per_second", ..key!(max_moves_per_second, number, "") },
];

fn number(text: &str) -> Result<u32, Wanted> {
    text.parse().map_err(|_| "a whole number from 0 to 4294967295")
}

fn positive_number(text: &str) -> Result<NonZeroU32, Wanted> {
    text.parse().map_err(|_| "a whole number from 1 to 4294967295")
}

fn line<const LONGEST: usize>(text: &str) -> Result<String, Wanted> {
    let fits = (1..=LONGEST).contains(&text.chars().count()) && !text.contains(char::is_control);
    fits.then(|| text.into())
        .ok_or("one short line: up to 20 characters for a title, and 78 for a greeting")
}

fn store(text: &str) -> Result<StoreKind, Wanted> {
    if text == "sled" { Ok(StoreKind::Sled) } else { text.parse().map(StoreKind::Postgres) }
}

fn path(text: &str) -> Result<PathBuf, Wanted> {
    (!text.is_empty()).then(|| text.into()).ok_or("a path")
}

fn optional_path(text: &str) -> Result<Option<PathBuf>, Wanted> {
    Ok(path(text).ok())
}

/// A port alone means every interface.
fn address(text: &str) -> Result<SocketAddr, Wanted> {
    let everywhere =
        text.trim_start_matches(':').parse().ok().map(|port| (Ipv6Addr::UNSPECIFIED, port).into());
    let named = || text.to_socket_addrs().ok()?.min_by_key(SocketAddr::is_ipv6);
    everywhere.or_else(named).ok_or("an address and a port, such as 0.0.0.0:2222")
}

fn address_or_off(text: &str) -> Result<Option<SocketAddr>, Wanted> {
    if ["", "off"].contains(&text) { Ok(None) } else { address(text).map(Some) }
}

fn networks(text: &str) -> Result<Vec<IpNet>, Wanted> {
    let words = text.split([',', ' ', '[', ']', '"']).filter(|word| !["", "none"].contains(word));
    let network = |word: &str| word.parse().or_else(|_| word.parse::<IpAddr>().map(IpNet::from));
    words
        .map(network)
        .collect::<Result<_, _>>()
        .map_err(|_| "a list of networks, such as 10.0.0.0/8")
}

fn log_format(text: &str) -> Result<LogFormat, Wanted> {
    match text {
        "text" => Ok(LogFormat::Text),
        "json" => Ok(LogFormat::Json),
        _ => Err("text or json"),
    }
}

fn public_address(text: &str) -> Result<Option<PublicAddress>, Wanted> {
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
