//! Making a connection as psql would: to the first host that suits, with or without TLS.

use std::{env, io, net::IpAddr, time::Duration};

use sqlx::{
    ConnectOptions, Error, PgConnection,
    postgres::{PgConnectOptions, PgListener, PgPoolOptions, PgSslMode},
};
use tokio::{net::TcpStream, time::timeout};
use tracing::warn;

use super::{parameters::ServerRole, tls::TlsPolicy, url::Url};

/// The code with which `pg_hba.conf` turns a client away. A wrong password has another.
const NOT_AUTHORIZED: &str = "28000";

pub async fn within<T>(
    limit: Duration,
    work: impl Future<Output = sqlx::Result<T>>,
) -> sqlx::Result<T> {
    timeout(limit, work)
        .await
        .unwrap_or_else(|_| Err(io::Error::from(io::ErrorKind::TimedOut).into()))
}

/// A kind of connection: for statements, or for notifications.
pub trait Dial: Sized + Send {
    fn dial(options: &PgConnectOptions) -> impl Future<Output = sqlx::Result<Self>> + Send;

    /// Runs a query that gives one truth value.
    fn ask(&mut self, sql: &'static str) -> impl Future<Output = sqlx::Result<bool>> + Send;
}

impl Dial for PgConnection {
    async fn dial(options: &PgConnectOptions) -> sqlx::Result<Self> {
        options.connect().await
    }

    async fn ask(&mut self, sql: &'static str) -> sqlx::Result<bool> {
        sqlx::query_scalar(sql).fetch_one(self).await
    }
}

impl Dial for PgListener {
    async fn dial(options: &PgConnectOptions) -> sqlx::Result<Self> {
        let pool = PgPoolOptions::new().max_connections(1).connect_lazy_with(options.clone());
        Self::connect_with(&pool).await
    }

    async fn ask(&mut self, sql: &'static str) -> sqlx::Result<bool> {
        sqlx::query_scalar(sql).fetch_one(self).await
    }
}

pub struct Connector {
    hosts: Vec<PgConnectOptions>,
    /// Where to connect in place of the host, which then only names the server.
    address: Option<IpAddr>,
    tls: TlsPolicy,
    role: ServerRole,
}

impl Connector {
    /// Logs what the URL asks for in vain.
    pub fn new(url: &Url) -> anyhow::Result<Self> {
        let parameters = &url.parameters;
        for name in &parameters.without_effect {
            warn!("{name} in the store's URL has no effect");
        }
        if parameters.is_pooled {
            warn!(
                "pgbouncer in the store's URL has no effect: a node needs sessions of its own, so use the database's direct address or a pooler in session mode"
            );
        }
        let hosts = url.options()?;
        let mode = hosts.first().map(PgConnectOptions::get_ssl_mode).unwrap_or_default();
        let tls = TlsPolicy::new(mode, parameters)?;
        let hosts = hosts.into_iter().map(|host| tls.apply(with_name(host))).collect();
        // As sqlx does, this passes over a variable that is empty or no address.
        let address = parameters.address.or_else(|| env::var("PGHOSTADDR").ok()?.parse().ok());
        Ok(Self { hosts, address, tls, role: parameters.role })
    }

    /// The limit is for each host. If none will do, the error is the last one's, unless an
    /// earlier one answered with an error of its own, which says more.
    pub async fn connect<C: Dial>(&self, limit: Duration) -> sqlx::Result<C> {
        let mut error = Error::Configuration("there is no host".into());
        for host in &self.hosts {
            match within(limit, self.connect_to(host)).await {
                Ok(connection) => return Ok(connection),
                Err(_) if matches!(error, Error::Database(_)) => {}
                Err(why) => error = why,
            }
        }
        Err(error)
    }

    async fn connect_to<C: Dial>(&self, host: &PgConnectOptions) -> sqlx::Result<C> {
        let mut connection: C = match (host.get_ssl_mode(), &self.tls.roots) {
            (PgSslMode::VerifyCa | PgSslMode::VerifyFull, Some(roots)) => {
                let name = host.get_host().trim_matches(['[', ']']);
                let socket = match self.address {
                    Some(address) => TcpStream::connect((address, host.get_port())).await?,
                    None => TcpStream::connect((name, host.get_port())).await?,
                };
                let root = roots.signer_of(socket, name).await?;
                C::dial(&host.clone().ssl_root_cert_from_pem(root)).await?
            }
            _ => dial_either_way(host).await?,
        };
        let test = match self.role {
            ServerRole::Any => return Ok(connection),
            ServerRole::ReadWrite => "SELECT current_setting('transaction_read_only') = 'off'",
            ServerRole::ReadOnly => "SELECT current_setting('transaction_read_only') = 'on'",
            ServerRole::Primary => "SELECT NOT pg_is_in_recovery()",
            ServerRole::Standby => "SELECT pg_is_in_recovery()",
        };
        if !connection.ask(test).await? {
            return Err(Error::Configuration(
                "it is not what target_session_attrs asks for".into(),
            ));
        }
        Ok(connection)
    }
}

fn with_name(options: PgConnectOptions) -> PgConnectOptions {
    let name = options.get_application_name().unwrap_or("ssh-arcade").to_owned();
    options.application_name(&name).disable_statement_logging()
}

fn is_turned_away(error: &Error) -> bool {
    let code = error.as_database_error().and_then(|error| error.code());
    code.as_deref() == Some(NOT_AUTHORIZED)
}

/// `allow` and `prefer` try their other way if the server's rules refuse the first. A handshake
/// that fails is no such refusal, and never leads to plain text.
async fn dial_either_way<C: Dial>(host: &PgConnectOptions) -> sqlx::Result<C> {
    let refusal = match C::dial(host).await {
        Err(why) if is_turned_away(&why) => why,
        result => return result,
    };
    let other_mode = match host.get_ssl_mode() {
        PgSslMode::Allow => PgSslMode::Prefer,
        PgSslMode::Prefer => PgSslMode::Disable,
        _ => return Err(refusal),
    };
    match C::dial(&host.clone().ssl_mode(other_mode)).await {
        Err(why) if is_turned_away(&why) => Err(refusal),
        Ok(connection) if matches!(other_mode, PgSslMode::Disable) => {
            warn!("the database turned away a connection with TLS, so this one is not encrypted");
            Ok(connection)
        }
        result => result,
    }
}
