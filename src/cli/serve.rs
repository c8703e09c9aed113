//! Starting and stopping the server.

use std::{io::Write, sync::Arc, time::Duration};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use tokio::{
    signal::unix::{SignalKind, signal},
    time::timeout,
};

use crate::{
    config::{Config, PublicAddress},
    session::Arcade,
    ssh::{self, HostKey},
    store::Store,
};

/// Together these stay within the ten seconds that Docker allows.
const VISITS_END_WITHIN: Duration = Duration::from_secs(7);
const LAST_FLUSH_WITHIN: Duration = Duration::from_secs(2);

pub fn check(config: &Config) -> anyhow::Result<()> {
    HostKey::load(&config.host_key)?;
    Ok(writeln!(std::io::stdout(), "The configuration is valid.")?)
}

pub fn run(config: &Config) -> anyhow::Result<()> {
    tracing_subscriber::fmt().with_writer(std::io::stderr).with_target(false).init();
    // Each player takes a descriptor, and the usual soft limit is 1024.
    let files = getrlimit(Resource::Nofile);
    setrlimit(Resource::Nofile, Rlimit { current: files.maximum, ..files }).ok();
    let runtime = tokio::runtime::Runtime::new()?;
    let result = runtime.block_on(serve(config));
    runtime.shutdown_background();
    result
}

async fn serve(config: &Config) -> anyhow::Result<()> {
    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    let listener = ssh::bind(config.listen)?;
    let store = Store::open(&config.data_dir)?;
    let key = HostKey::load_or_create(&config.host_key)?;

    let local = listener.local_addr()?;
    let address = config.public_address.clone().unwrap_or_else(|| {
        let machine = || gethostname::gethostname().to_string_lossy().into_owned();
        PublicAddress {
            host: if local.ip().is_loopback() { local.ip().to_string() } else { machine() },
            port: local.port(),
        }
    });
    let arcade = Arc::new(Arcade::new(config, store, &address));
    let (ssh, fingerprint) = (arcade.venue.ssh("play"), key.fingerprint());
    // A daemon may have nowhere to print.
    writeln!(
        std::io::stdout(),
        "Listening on {local}\nPlay with:  {ssh}\nHost key:   {fingerprint}"
    )
    .ok();

    let presence = arcade.presence.clone();
    tokio::spawn(async move { presence.gossip().await });
    tokio::spawn(ssh::serve(listener, key, arcade.clone()));
    tokio::select! {
        _ = terminate.recv() => {}
        _ = interrupt.recv() => {}
    }
    tracing::info!("saving everybody and stopping");
    arcade.closing.cancel();
    arcade.tasks.close();
    timeout(VISITS_END_WITHIN, arcade.tasks.wait()).await.ok();
    let flushed = timeout(LAST_FLUSH_WITHIN, arcade.store.flush()).await;
    Ok(flushed.map_err(|_| anyhow::anyhow!("the store did not finish writing in time"))??)
}
