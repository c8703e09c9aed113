//! The parameters of a database's URL: who reads each, and which have no effect.

use std::{net::IpAddr, path::PathBuf, time::Duration};

/// These are sqlx's to read. It would ignore any other, and a misspelt `sslmode` would turn TLS off.
const FOR_SQLX: [&str; 9] = [
    "sslmode",
    "host",
    "hostaddr",
    "port",
    "dbname",
    "user",
    "password",
    "application_name",
    "options",
];

/// Those of libpq and other drivers that hosts put in their URLs. None of them protects anything.
const WITHOUT_EFFECT: [&str; 22] = [
    "client_encoding",
    "fallback_application_name",
    "keepalives",
    "keepalives_count",
    "keepalives_idle",
    "keepalives_interval",
    "load_balance_hosts",
    "sslcompression",
    "sslnegotiation",
    "sslsni",
    "tcp_user_timeout",
    "connection_limit",
    "max_idle_connection_lifetime",
    "pool_max_conns",
    "pool_min_conns",
    "pool_timeout",
    "schema",
    "socket_timeout",
    "statement_cache_size",
    "supa",
    "uselibpqcompat",
    "workaround",
];

const LONGEST_CONNECT: Duration = Duration::from_secs(60);

/// The kind of server that `target_session_attrs` asks for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum ServerRole {
    #[default]
    Any,
    ReadWrite,
    ReadOnly,
    Primary,
    Standby,
}

/// The parameters that sqlx does not read, or not as psql does.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct UrlParameters {
    pub has_ssl_mode: bool,
    /// `hostaddr`, which sqlx reads but does not tell.
    pub address: Option<IpAddr>,
    pub root_file: Option<PathBuf>,
    pub certificate_file: Option<PathBuf>,
    pub key_file: Option<PathBuf>,
    pub requires_channel_binding: bool,
    pub role: ServerRole,
    pub connect_timeout: Option<Duration>,
    pub is_pooled: bool,
    pub without_effect: Vec<String>,
}

impl UrlParameters {
    /// Also gives the query that is left for sqlx. An error says what the URL should have been.
    pub fn take_from(query: &str) -> Result<(Self, String), &'static str> {
        let mut own = Self::default();
        let mut left = form_urlencoded::Serializer::new(String::new());
        let pairs = form_urlencoded::parse(query.as_bytes());
        let verifies =
            pairs.clone().any(|(name, value)| name == "sslmode" && value.starts_with("verify-"));
        for (name, value) in pairs {
            let (name, value) = match (&*name, &*value) {
                ("ssl", "true") if verifies => continue,
                // JDBC's way to say it, which psql takes too.
                ("ssl", "true") => ("sslmode", "require"),
                pair => pair,
            };
            own.has_ssl_mode |= name == "sslmode";
            if name == "hostaddr" {
                own.address = value.parse().ok();
            }
            if FOR_SQLX.contains(&name) {
                left.append_pair(name, value);
            } else {
                own.set(name, value)?;
            }
        }
        Ok((own, left.finish()))
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), &'static str> {
        match (name, value) {
            ("" | "sslrootcert" | "sslcert" | "sslkey", "") => {}
            ("sslrootcert", _) => self.root_file = Some(value.into()),
            ("sslcert", _) => self.certificate_file = Some(value.into()),
            ("sslkey", _) => self.key_file = Some(value.into()),
            ("channel_binding", "disable" | "prefer" | "require") => {
                self.requires_channel_binding = value == "require";
            }
            ("channel_binding", _) => {
                return Err("a URL whose channel_binding is disable, prefer or require");
            }
            ("gssencmode", "disable" | "prefer") => {}
            ("gssencmode", _) => return Err("a URL whose gssencmode is disable or prefer"),
            ("target_session_attrs", _) => self.role = role(value)?,
            ("connect_timeout", _) => self.connect_timeout = Some(connect_timeout(value)?),
            ("pgbouncer", _) => self.is_pooled = value != "false",
            _ if WITHOUT_EFFECT.contains(&name) => self.without_effect.push(name.into()),
            _ => {
                return Err(
                    "a URL whose parameters are sslmode, sslrootcert, sslcert, sslkey, channel_binding, target_session_attrs, connect_timeout, host, hostaddr, port, dbname, user, password, application_name, options, or others in docs/cluster.md",
                );
            }
        }
        Ok(())
    }
}

fn role(value: &str) -> Result<ServerRole, &'static str> {
    match value {
        "any" => Ok(ServerRole::Any),
        "read-write" => Ok(ServerRole::ReadWrite),
        "read-only" => Ok(ServerRole::ReadOnly),
        "primary" => Ok(ServerRole::Primary),
        "standby" => Ok(ServerRole::Standby),
        _ => Err(
            "a URL whose target_session_attrs is any, read-write, read-only, primary or standby",
        ),
    }
}

/// To psql, 0 or less means for ever.
fn connect_timeout(value: &str) -> Result<Duration, &'static str> {
    let seconds: i64 = value.parse().map_err(|_| "a URL whose connect_timeout is whole seconds")?;
    if seconds <= 0 {
        return Ok(LONGEST_CONNECT);
    }
    Ok(Duration::from_secs(seconds.unsigned_abs()).min(LONGEST_CONNECT))
}
