//! A database's URL, which is never shown whole.

use std::{fmt, str::FromStr};

use sqlx::postgres::PgConnectOptions;

use super::parameters::UrlParameters;

const SHAPE: &str = "sled or postgres://USER:PASSWORD@HOST:PORT/DATABASE, with any / ? # @ or % in the password written as %2F %3F %23 %40 or %25";
const MOST_HOSTS: usize = 8;

#[derive(Clone, PartialEq, Eq)]
pub struct Url {
    /// A URL for each host, with only the parameters that sqlx reads.
    hosts: Vec<String>,
    pub(super) parameters: Box<UrlParameters>,
}

impl Url {
    /// For each host, in the order to try them.
    pub(super) fn options(&self) -> sqlx::Result<Vec<PgConnectOptions>> {
        self.hosts.iter().map(|host| host.parse()).collect()
    }
}

impl FromStr for Url {
    /// What it should have been.
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let rest = ["postgres://", "postgresql://"]
            .iter()
            .find_map(|scheme| text.strip_prefix(scheme))
            .ok_or(SHAPE)?;
        let (authority, rest) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
        // Half of such a password would be taken for the host, and shown.
        if rest.contains('@') {
            return Err(SHAPE);
        }
        let (login, hosts) = authority.split_at(authority.rfind('@').map_or(0, |at| at + 1));
        let rest = rest.split('#').next().unwrap_or_default();
        let (path, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (parameters, query) = UrlParameters::take_from(query)?;
        let hosts: Vec<String> = hosts
            .split(',')
            .map(|host| format!("postgres://{login}{host}{path}?{query}"))
            .collect();
        if hosts.len() > MOST_HOSTS {
            return Err("a URL with at most eight hosts");
        }
        let url = Self { hosts, parameters: Box::new(parameters) };
        match url.options() {
            Ok(_) => Ok(url),
            Err(error) if error.to_string().contains("ssl_mode") => Err(
                "a URL whose sslmode is disable, allow, prefer, require, verify-ca or verify-full",
            ),
            Err(_) => Err(SHAPE),
        }
    }
}

fn address(options: &PgConnectOptions) -> String {
    let socket = options.get_socket().map(|path| path.display().to_string());
    format!("{}:{}", socket.as_deref().unwrap_or(options.get_host()), options.get_port())
}

impl fmt::Display for Url {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let hosts = self.options().unwrap_or_default();
        let Some(first) = hosts.first() else { return f.write_str("the database") };
        let name = first.get_database().unwrap_or(first.get_username());
        let addresses: Vec<String> = hosts.iter().map(address).collect();
        write!(f, "the database {name} at {}", addresses.join(" or "))
    }
}

impl fmt::Debug for Url {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_urls_of_hosted_databases_are_taken() {
        for query in [
            "sslmode=require&channel_binding=require",
            "sslmode=verify-full&sslrootcert=system&sslnegotiation=direct",
            "target_session_attrs=read-write&connect_timeout=10&gssencmode=disable",
            "pgbouncer=true&connection_limit=1&pool_timeout=0&schema=public",
            "options=endpoint%3Dep-1&keepalives=1&keepalives_idle=30&ssl=true",
        ] {
            let url: Url = format!("postgresql://me:p,w@db/arcade?{query}").parse().unwrap();
            assert_eq!(url.to_string(), "the database arcade at db:5432");
        }
        let url: Url = "postgres://me:p,w@a:1,[::1]:2/arcade?options=-c%20a%3Db".parse().unwrap();
        assert_eq!(url.to_string(), "the database arcade at a:1 or [::1]:2");
        assert_eq!(url.options().unwrap()[1].get_options(), Some("-c a=b"));
    }

    #[test]
    fn ssl_true_never_weakens_a_stated_mode() {
        let mode = |query: &str| {
            let url: Url = format!("postgres://db/arcade?{query}").parse().unwrap();
            format!("{:?}", url.options().unwrap()[0].get_ssl_mode())
        };
        assert_eq!(mode("ssl=true"), "Require");
        assert_eq!(mode("sslmode=disable&ssl=true"), "Require");
        assert_eq!(mode("sslmode=verify-full&ssl=true"), "VerifyFull");
        assert_eq!(mode("ssl=true&sslmode=verify-full"), "VerifyFull");
    }

    #[test]
    fn a_protection_that_would_be_lost_is_refused() {
        for (query, words) in [
            ("sslmod=require", "whose parameters are"),
            ("sslcrl=revoked.crl", "whose parameters are"),
            ("require_auth=scram-sha-256", "whose parameters are"),
            ("gssencmode=require", "gssencmode"),
            ("channel_binding=yes", "channel_binding"),
            ("target_session_attrs=writer", "target_session_attrs"),
            ("connect_timeout=soon", "connect_timeout"),
        ] {
            let wanted = format!("postgres://db/arcade?{query}").parse::<Url>().unwrap_err();
            assert!(wanted.contains(words), "{query}: {wanted}");
        }
    }
}
