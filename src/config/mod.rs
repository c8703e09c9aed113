//! The configuration: flags over the environment, over the file, over the defaults.

#[cfg(test)]
mod tests;
mod values;

use std::{
    io::Read,
    net::{IpAddr, Ipv6Addr, SocketAddr},
    num::NonZeroU32,
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow, bail};
use ipnet::IpNet;
pub use values::{LogFormat, PublicAddress, PublicUrl, StoreKind};

use self::values::{
    Wanted, address, address_or_off, line, log_format, networks, number, optional_path, path,
    positive_number, public_address, public_url, store, switch,
};
pub use crate::support::bounds::{Limit, Limits};
use crate::{support::text, term::printable};

const DEFAULT_FILE: &str = "config/arcade.toml";
const VARIABLE_PREFIX: &str = "ARCADE_";
const LARGEST_FILE: u64 = 1 << 20;

/// Everything that an operator can set. config/arcade.toml says what each key means.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Config {
    pub listen: SocketAddr,
    pub public_address: Option<PublicAddress>,
    pub data_dir: PathBuf,
    pub host_key: PathBuf,
    pub older_algorithms: bool,
    pub store: StoreKind,
    pub drain_seconds: u32,
    pub admin_keys: PathBuf,
    pub http: Option<SocketAddr>,
    pub public_url: Option<PublicUrl>,
    pub http_proxy_from: Vec<IpNet>,
    pub metrics: Option<SocketAddr>,
    pub proxy_from: Vec<IpNet>,
    pub log_format: LogFormat,
    pub title: String,
    pub greeting: String,
    pub backups: Backups,
    pub limits: Limits,
    pub max_moves_per_second: u32,
}

/// config/arcade.toml says what each one means.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Backups {
    pub dir: Option<PathBuf>,
    pub every_minutes: u32,
    pub keep_latest: NonZeroU32,
    pub keep_days: u32,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            listen: (Ipv6Addr::UNSPECIFIED, 2222).into(),
            public_address: None,
            data_dir: "data".into(),
            host_key: "keys/host_ed25519".into(),
            older_algorithms: true,
            store: StoreKind::Sled,
            drain_seconds: 0,
            admin_keys: "keys/admins".into(),
            http: None,
            public_url: None,
            http_proxy_from: Vec::new(),
            metrics: None,
            proxy_from: Vec::new(),
            log_format: LogFormat::Text,
            title: "ARCADE".into(),
            greeting: "Welcome! Choose a game with the arrow keys and Enter, or click one.".into(),
            backups: Backups {
                dir: None,
                every_minutes: 60,
                keep_latest: const { NonZeroU32::new(6).unwrap() },
                keep_days: 7,
            },
            limits: Limits {
                sessions: Limit(10_000),
                sessions_per_ip: Limit(64),
                connects_per_minute_per_ip: Limit(240),
                handshakes: Limit(512),
                channels: Limit(8),
                inputs_per_second: Limit(200),
                login_seconds: Limit(60),
                idle_minutes: Limit(30),
                stall_seconds: Limit(30),
                wrong_codes_per_minute_per_ip: Limit(10),
                command_bytes: Limit(1024),
                upload_bytes: Limit(16 << 20),
                solver_seconds_per_minute: Limit(20),
                sound_streams: Limit(64),
                web_streams: Limit(256),
                web_streams_per_ip: Limit(16),
                rooms_per_player: Limit(4),
                rooms_per_ip: Limit(32),
                script_moves_per_second: Limit(5),
            },
            max_moves_per_second: 15,
        }
    }
}

struct ConfigKey {
    name: &'static str,
    /// For `--help`.
    about: &'static str,
    set: fn(&mut Config, &str) -> Result<(), Wanted>,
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

const KEYS: &[ConfigKey] = &[
    key!(listen, address, "The address for SSH [default: port 2222 on every interface]"),
    key!(public_address, public_address, "HOST or HOST:PORT, for the ssh lines shown to players"),
    key!(
        data_dir,
        path,
        "The folder for the sled store, backups and waiting writes [default: data]"
    ),
    key!(host_key, path, "The host key, made at the first start [default: keys/host_ed25519]"),
    key!(
        older_algorithms,
        switch,
        "Also offer what older SSH libraries and phone apps need [default: true]"
    ),
    key!(store, store, "sled, or a postgres:// URL that several nodes share [default: sled]"),
    key!(
        drain_seconds,
        number,
        "How long /healthz turns a balancer away before a stop [default: 0]"
    ),
    key!(admin_keys, path, "The admins' public keys, one a line [default: keys/admins]"),
    key!(http, address_or_off, "The address for the web pages [default: off]"),
    key!(public_url, public_url, "Where visitors find the web pages, for links to games"),
    key!(
        http_proxy_from,
        networks,
        "Networks, with commas, whose HTTP requests name their client in X-Forwarded-For"
    ),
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
    key!(limits.web_streams),
    key!(limits.web_streams_per_ip),
    key!(limits.rooms_per_player),
    key!(limits.rooms_per_ip),
    key!(limits.script_moves_per_second),
    ConfigKey { name: "ranking.max_moves_per_second", ..key!(max_moves_per_second, number, "") },
];

impl Config {
    /// Whether connections from this address begin with a PROXY header.
    pub fn is_proxy(&self, address: IpAddr) -> bool {
        self.proxy_from.iter().any(|network| network.contains(&address.to_canonical()))
    }

    /// The keys outside every section, which are also flags, each with a line about it.
    pub fn flags() -> impl Iterator<Item = (&'static str, &'static str)> {
        KEYS.iter().filter(|key| !key.name.contains('.')).map(|key| (key.name, key.about))
    }

    /// The file and the environment. Flags go on top of this with [`Self::set`].
    pub fn load(
        file: Option<&Path>,
        environment: impl Iterator<Item = (String, String)>,
    ) -> anyhow::Result<Self> {
        let mut config = Self::default();
        if let Some(path) = file.or(Some(Path::new(DEFAULT_FILE)).filter(|path| path.exists())) {
            read(path)
                .and_then(|text| config.set_all(&text))
                .with_context(|| path.display().to_string())?;
        }
        for (variable, value) in environment {
            if let Some(name) = variable.strip_prefix(VARIABLE_PREFIX) {
                config
                    .set(&name.to_lowercase().replace("__", "."), &value)
                    .with_context(|| printable(&variable))?;
            }
        }
        Ok(config)
    }

    /// Sets a key by its dotted name, such as `limits.sessions`.
    pub fn set(&mut self, name: &str, value: &str) -> anyhow::Result<()> {
        let Some(key) = KEYS.iter().find(|key| key.name == name) else {
            let likeness = |key: &&ConfigKey| (strsim::jaro(key.name, name) * 100.0) as u32;
            let nearest = KEYS.iter().max_by_key(likeness).map_or("", |key| key.name);
            bail!("there is no key '{}'; the nearest is '{nearest}'", printable(name));
        };
        // The error must not quote a password, which even a mistyped URL may hold.
        let end = value.find("://").map(|scheme| scheme + 3);
        let end = end.or_else(|| value.find(|c: char| name == "store" && !c.is_ascii_alphabetic()));
        let shown = end.map_or(value.into(), |end| format!("{}...", &value[..end]));
        (key.set)(self, value.trim())
            .map_err(|wanted| anyhow!("{name} must be {wanted}, not '{}'", printable(&shown)))
    }

    fn set_all(&mut self, text: &str) -> anyhow::Result<()> {
        let table: toml::Table = text.parse().map_err(|error| syntax_error(text, &error))?;
        table.iter().try_for_each(|(name, value)| self.set_toml(name, value))
    }

    fn set_toml(&mut self, name: &str, value: &toml::Value) -> anyhow::Result<()> {
        let text =
            |value: &toml::Value| value.as_str().map_or_else(|| value.to_string(), String::from);
        match value {
            toml::Value::Table(table) => table
                .iter()
                .try_for_each(|(inner, value)| self.set_toml(&format!("{name}.{inner}"), value)),
            toml::Value::Array(items) => {
                self.set(name, &items.iter().map(text).collect::<Vec<_>>().join(","))
            }
            // The file does not name its code page, so such a byte cannot be decoded.
            toml::Value::String(value) if value.contains(char::REPLACEMENT_CHARACTER) => {
                bail!(
                    "{} has a character that is not UTF-8; save the file as that",
                    printable(name)
                )
            }
            value => self.set(name, &text(value)),
        }
    }
}

fn syntax_error(text: &str, error: &toml::de::Error) -> anyhow::Error {
    let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
    let index = before.matches('\n').count();
    // Web pages and word processors put these in, and they look like the plain ones.
    let lookalikes = ['\u{a0}', '\u{2018}', '\u{2019}', '\u{201c}', '\u{201d}'];
    let has_lookalike = text.lines().nth(index).is_some_and(|line| line.contains(lookalikes));
    let hint = if has_lookalike { "; it has a no-break space or a curly quote" } else { "" };
    anyhow!("line {}: {}{hint}", index + 1, error.message().replace('\n', "; "))
}

fn read(path: &Path) -> anyhow::Result<String> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
    anyhow::ensure!(bytes.len() as u64 <= LARGEST_FILE, "the file is over 1 MiB");
    Ok(text::decode(&bytes))
}
