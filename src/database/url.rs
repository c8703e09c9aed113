//! A database's URL, which is never shown whole.

use std::{fmt, str::FromStr};

use sqlx::postgres::PgConnectOptions;

/// sqlx would ignore any other, and a misspelt `sslmode` would turn TLS off. `connect_timeout` is
/// common and harmless, so it is let through and has no effect.
const PARAMETERS: [&str; 13] = [
    "sslmode",
    "sslrootcert",
    "sslcert",
    "sslkey",
    "host",
    "hostaddr",
    "port",
    "dbname",
    "user",
    "password",
    "application_name",
    "options",
    "connect_timeout",
];

#[derive(Clone, PartialEq, Eq)]
pub struct Url(String);

impl Url {
    pub(super) fn options(&self) -> sqlx::Result<PgConnectOptions> {
        self.0.parse()
    }
}

impl FromStr for Url {
    /// What it should have been.
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const SHAPE: &str = "sled or postgres://USER:PASSWORD@HOST:PORT/DATABASE, with any / ? # @ or % in the password written as %2F %3F %23 %40 or %25";
        let rest = ["postgres://", "postgresql://"]
            .iter()
            .find_map(|scheme| text.strip_prefix(scheme))
            .ok_or(SHAPE)?;
        // Half of such a password would be taken for the host, and shown.
        let is_cut = rest.split_once(['/', '?', '#']).is_some_and(|(_, after)| after.contains('@'));
        let pairs = rest.split_once('?').into_iter().flat_map(|(_, query)| query.split('&'));
        let mut names =
            pairs.filter_map(|pair| pair.split('=').next()).filter(|name| !name.is_empty());
        if is_cut {
            return Err(SHAPE);
        } else if !names.all(|name| PARAMETERS.contains(&name)) {
            return Err(
                "a URL with no parameters but sslmode, sslrootcert, sslcert, sslkey, host, hostaddr, port, dbname, user, password, application_name and options",
            );
        }
        let url = Self(text.into());
        match url.options() {
            Ok(_) => Ok(url),
            Err(error) if error.to_string().contains("ssl_mode") => {
                Err("a URL whose sslmode is disable, prefer, require, verify-ca or verify-full")
            }
            Err(_) => Err(SHAPE),
        }
    }
}

impl fmt::Display for Url {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Ok(options) = self.options() else { return f.write_str("the database") };
        let host = options
            .get_socket()
            .map_or(options.get_host().into(), |path| path.display().to_string());
        let name = options.get_database().unwrap_or(options.get_username());
        write!(f, "the database {name} at {host}:{}", options.get_port())
    }
}

impl fmt::Debug for Url {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
