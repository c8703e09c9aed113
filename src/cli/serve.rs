//! Starting and stopping the server.

use std::{io::Write, time::Duration};

use anyhow::Context;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use tokio::time::timeout;
use tracing_subscriber::{
    filter::{LevelFilter, Targets},
    prelude::*,
};

use super::{archive::open_store, signals::Signals};
use crate::{
    config::{Config, LogFormat, PublicAddress, StoreKind},
    server::{Arcade, listen},
    ssh::{self, Admins, HostKey, Workers},
    store::BackupFolder,
    web,
};

/// Together these stay within the ten seconds that Docker allows.
const VISITS_END_WITHIN: Duration = Duration::from_secs(6);
const LAST_FLUSH_WITHIN: Duration = Duration::from_secs(2);
const LEAVE_WITHIN: Duration = Duration::from_millis(500);

/// Finds what would keep the server from starting, without starting it.
pub fn check(config: &Config) -> anyhow::Result<()> {
    HostKey::load(&config.host_key)?;
    BackupFolder::of(config).check()?;
    if let Some(fault) = Admins::new(&config.admin_keys).faults().into_iter().next() {
        anyhow::bail!(fault);
    }
    let untried = if config.store == StoreKind::Sled { "" } else { " The database was not tried." };
    Ok(writeln!(std::io::stdout(), "The configuration is valid.{untried}")?)
}

/// Asks the running server whether it takes connections.
pub async fn health(config: &Config) -> anyhow::Result<()> {
    timeout(Duration::from_secs(8), ssh::probe(config))
        .await
        .context("the server did not answer in time")??;
    Ok(writeln!(std::io::stdout(), "ok")?)
}

fn start_log(format: LogFormat) {
    // Its own complaints would panic where the log's disk is full.
    let log = tracing_subscriber::fmt()
        .with_writer(std::io::stderr)
        .with_target(false)
        .log_internal_errors(false);
    // sqlx would quote a line of a password file that it cannot read.
    let own = Targets::new().with_default(LevelFilter::INFO).with_target("sqlx", LevelFilter::OFF);
    match format {
        LogFormat::Text => log.finish().with(own).init(),
        LogFormat::Json => log.json().flatten_event(true).finish().with(own).init(),
    }
}

/// Serves until a signal says to stop.
pub async fn run(config: Config) -> anyhow::Result<()> {
    start_log(config.log_format);
    // Each player takes a descriptor, and the usual soft limit is 1024.
    let files = getrlimit(Resource::Nofile);
    setrlimit(Resource::Nofile, Rlimit { current: files.maximum, ..files }).ok();
    let mut signals = Signals::catch()?;

    let listener = listen::bind(config.listen)?;
    let pages_listener = config.http.map(listen::bind).transpose()?;
    let metrics_listener = config.metrics.map(listen::bind).transpose()?;
    let store = open_store(&config).await?;
    let key = HostKey::load_or_create(&config.host_key)?;

    let workers = Workers::start().context("cannot start the threads for connections")?;

    let local = listener.local_addr()?;
    let address = config.public_address.clone().unwrap_or_else(|| {
        let host = match &config.public_url {
            Some(url) => url.host.clone(),
            None if local.ip().is_loopback() => local.ip().to_string(),
            None => gethostname::gethostname().to_string_lossy().into_owned(),
        };
        PublicAddress { host, port: local.port() }
    });
    let arcade = Arcade::open(&config, store, &address, key.to_bytes()?, key.fingerprint()).await?;
    let mut greeting = format!("Listening on {local}\n");
    if let Some(listener) = pages_listener {
        greeting += &format!("Score page: http://{}\n", listener.local_addr()?);
        let routes = web::public(arcade.clone(), &config)?;
        tokio::spawn(web::serve(listener, routes, arcade.closing.clone()));
    }
    if let Some(listener) = metrics_listener {
        greeting += &format!("Metrics:    http://{}\n", listener.local_addr()?);
        tokio::spawn(web::serve(listener, web::metrics(arcade.clone()), arcade.closing.clone()));
    }
    // A daemon may have nowhere to print.
    writeln!(
        std::io::stdout(),
        "{greeting}Play with:  {}\nHost key:   {}",
        arcade.venue.ssh("play"),
        arcade.fingerprint
    )
    .ok();

    arcade.look_after_store(&config);
    let drain = Duration::from_secs(config.drain_seconds.into());
    tokio::spawn(ssh::serve(listener, key, config, workers, arcade.clone()));
    signals.stop().await;
    arcade.draining.cancel();
    if !drain.is_zero() {
        tracing::info!(seconds = drain.as_secs(), "turning the balancer away");
        timeout(drain, signals.stop()).await.ok();
    }
    tracing::info!("saving everybody and stopping");
    arcade.closing.cancel();
    arcade.tasks.close();
    timeout(VISITS_END_WITHIN, arcade.tasks.wait()).await.ok();
    if !matches!(timeout(LAST_FLUSH_WITHIN, arcade.store.flush()).await, Ok(Ok(()))) {
        tracing::warn!("the store is not available");
    }
    let stopped = arcade.retry_queue.stop().await;
    timeout(LEAVE_WITHIN, arcade.leave_cluster()).await.ok();
    stopped
}
