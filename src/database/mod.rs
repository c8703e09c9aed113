//! PostgreSQL, for the store and the cluster alike: its URL, its schema, and connections on which
//! nothing waits for ever.

mod connector;
mod parameters;
mod roots;
mod tls;
mod url;

use std::{sync::Arc, time::Duration};

use anyhow::{Context, anyhow, bail, ensure};
use sqlx::{
    FromRow, PgConnection, Postgres, SqlSafeStr,
    migrate::{MigrateError, Migration, MigrationType, Migrator},
    postgres::{PgArguments, PgListener, PgRow},
    query::QueryAs,
    query_as,
};
use tokio::time::timeout;
pub use url::Url;

use self::connector::{Connector, within};

/// One for each version of the schema. A released one is never changed: its checksum is stored.
const MIGRATIONS: [&str; 2] = [include_str!("migrations/1.sql"), include_str!("migrations/2.sql")];

const CONNECT_WITHIN: Duration = Duration::from_secs(3);
const ANSWER_WITHIN: Duration = Duration::from_secs(5);
const MIGRATE_WITHIN: Duration = Duration::from_secs(600);

/// A node that is cut off must not keep its locks, or its place in the queue of notifications.
/// Every statement goes through an index, so one plan suits all its values.
const SESSION: &str =
    "SET statement_timeout = '5s'; SET idle_in_transaction_session_timeout = '3s';
    SET tcp_user_timeout = '15s'; SET tcp_keepalives_idle = 15; SET tcp_keepalives_interval = 5;
    SET default_transaction_isolation = 'read committed'; SET enable_seqscan = off; SET jit = off;
    SET plan_cache_mode = force_generic_plan";

/// A query with its values bound, which gives rows of this type.
pub type Statement<'q, Row> = QueryAs<'q, Postgres, Row, PgArguments>;

/// How to reach PostgreSQL. It holds no connection itself.
#[derive(Clone)]
pub struct Database(Arc<Connector>);

/// Whether a transaction failed only because of another, and should be run again.
pub fn is_collision(error: &sqlx::Error) -> bool {
    const NOT_SERIALIZABLE: &str = "40001";
    const DEADLOCK: &str = "40P01";
    const LOCK_TIMEOUT: &str = "55P03";
    let code = error.as_database_error().and_then(|error| error.code());
    matches!(code.as_deref(), Some(NOT_SERIALIZABLE | DEADLOCK | LOCK_TIMEOUT))
}

/// Without the line of PostgreSQL's own source, which would be taken for one of the configuration.
pub fn describe(error: &sqlx::Error) -> String {
    error.as_database_error().map_or_else(|| error.to_string(), |error| error.message().into())
}

impl Database {
    /// Brings the schema up to date. Nodes that start together do that in turn, under a lock.
    pub async fn open(url: &Url) -> anyhow::Result<Self> {
        let opened = async {
            let (database, mut connection) = Self::connect(url).await?;
            timeout(MIGRATE_WITHIN, migrate(&mut connection))
                .await
                .context("its upgrade took too long")??;
            anyhow::Ok(database)
        };
        opened.await.with_context(|| format!("cannot open {url}"))
    }

    /// Changes nothing, and so needs the tables to be there.
    pub async fn open_to_read(url: &Url) -> anyhow::Result<Self> {
        let opened = async {
            let (database, _) = Self::connect(url).await?;
            let tables = query_as("SELECT 1 WHERE to_regclass('arcade_records') IS NOT NULL");
            let tables: Vec<()> = database.link().fetch(tables).await?;
            ensure!(!tables.is_empty(), "it has no arcade in it");
            Ok(database)
        };
        opened.await.with_context(|| format!("cannot open {url}"))
    }

    async fn connect(url: &Url) -> anyhow::Result<(Self, PgConnection)> {
        let connector = Connector::new(url)?;
        // Only a start can afford a long wait: a running node's lease lasts five seconds.
        let limit = url.parameters.connect_timeout.unwrap_or(CONNECT_WITHIN);
        let connected = connector.connect::<PgConnection>(limit).await;
        let connection =
            connected.map_err(|why| anyhow!("{}; {}", describe(&why), remedy(&why)))?;
        Ok((Self(Arc::new(connector)), connection))
    }

    /// A connection that is made when it is first used.
    pub fn link(&self) -> Link {
        Link { connector: self.0.clone(), connection: None }
    }

    /// A connection that receives the notifications on these channels.
    pub async fn listen(&self, channels: [&str; 2]) -> sqlx::Result<PgListener> {
        let mut listener: PgListener = self.0.connect(CONNECT_WITHIN).await?;
        listener.eager_reconnect(false);
        within(CONNECT_WITHIN, sqlx::raw_sql(SESSION).execute(&mut listener)).await?;
        within(CONNECT_WITHIN, listener.listen_all(channels)).await?;
        Ok(listener)
    }
}

/// What to do about a first connection that failed.
fn remedy(error: &sqlx::Error) -> &'static str {
    let said = error.to_string();
    match error {
        sqlx::Error::Database(_) if said.contains("pg_hba.conf") => {
            "let this node in there, or check the user, database and sslmode in the store's URL"
        }
        sqlx::Error::Database(_) if said.contains("certificate") => {
            "check sslcert and sslkey in the store's URL"
        }
        sqlx::Error::Database(_) => "check the user, password and database in the store's URL",
        sqlx::Error::Tls(_) => tls::remedy(&said),
        sqlx::Error::Configuration(_) => "check the hosts in the store's URL",
        _ => "see that it is running, and check the host and port in the store's URL",
    }
}

async fn migrate(connection: &mut PgConnection) -> anyhow::Result<()> {
    let migration = |(version, sql): (i64, &'static str)| {
        Migration::new(
            version,
            "ssh-arcade".into(),
            MigrationType::Simple,
            sql.into_sql_str(),
            false,
        )
    };
    let mut migrator = Migrator::with_migrations((1..).zip(MIGRATIONS).map(migration).collect());
    migrator.dangerous_set_table_name("arcade_migrations");
    // Or each start would log that the table of migrations is there already.
    sqlx::raw_sql("SET client_min_messages = warning").execute(&mut *connection).await?;
    match migrator.run_direct(None, connection, false).await {
        Ok(()) => Ok(()),
        Err(MigrateError::VersionMissing(newer)) => bail!(
            "it has schema {newer}, and this version reads up to {}; run a newer ssh-arcade",
            MIGRATIONS.len()
        ),
        Err(MigrateError::Execute(why) | MigrateError::ExecuteMigration(why, _)) => {
            bail!("{}; its user must be able to create tables there", describe(&why))
        }
        Err(why) => bail!("{why}"),
    }
}

/// One connection, made when it is needed. It is dropped after a fault and when a call is
/// cancelled, and any open transaction goes with it.
pub struct Link {
    connector: Arc<Connector>,
    connection: Option<PgConnection>,
}

impl Link {
    pub fn is_connected(&self) -> bool {
        self.connection.is_some()
    }

    async fn take(&mut self) -> sqlx::Result<PgConnection> {
        if let Some(connection) = self.connection.take() {
            return Ok(connection);
        }
        let mut connection: PgConnection = self.connector.connect(CONNECT_WITHIN).await?;
        within(CONNECT_WITHIN, sqlx::raw_sql(SESSION).execute(&mut connection)).await?;
        Ok(connection)
    }

    fn keep<T>(&mut self, connection: PgConnection, result: sqlx::Result<T>) -> sqlx::Result<T> {
        self.connection = result.as_ref().err().is_none_or(is_collision).then_some(connection);
        result
    }

    /// Statements that take no parameters.
    pub async fn script(&mut self, sql: &'static str) -> sqlx::Result<()> {
        let mut connection = self.take().await?;
        let result = within(ANSWER_WITHIN, sqlx::raw_sql(sql).execute(&mut connection)).await;
        self.keep(connection, result.map(drop))
    }

    pub async fn fetch<Row>(&mut self, statement: Statement<'_, Row>) -> sqlx::Result<Vec<Row>>
    where
        Row: for<'r> FromRow<'r, PgRow> + Send + Unpin,
    {
        let mut connection = self.take().await?;
        let result = within(ANSWER_WITHIN, statement.fetch_all(&mut connection)).await;
        self.keep(connection, result)
    }

    pub async fn execute(&mut self, statement: Statement<'_, ()>) -> sqlx::Result<()> {
        self.fetch(statement).await.map(drop)
    }
}
