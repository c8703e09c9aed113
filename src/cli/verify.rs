//! `verify`: whether a store or a backup is whole.

use std::{
    io::{self, Write},
    path::Path,
};

use anyhow::{Context, bail};
use serde_json::json;

use super::archive::must_exist;
use crate::{
    cabinet::tool::open_input,
    config::{Config, StoreKind},
    store::{self, Audit, Damage},
};

/// The inner error is damage that stopped the reading.
async fn read(config: &Config, backup: Option<&Path>) -> anyhow::Result<Result<Audit, Damage>> {
    if let Some(path) = backup {
        let file = open_input(path).with_context(|| format!("cannot read {}", path.display()))?;
        return Ok(store::verify_backup(file).map_err(|why| Damage(why.to_string())));
    }
    must_exist(config)?;
    match store::verify_store(config).await {
        Ok(audit) => Ok(Ok(audit)),
        Err(error) => error.downcast().map(Err),
    }
}

fn summary(audit: &Audit) -> String {
    let mut text =
        format!("players {}, games {}, records {}", audit.players(), audit.games(), audit.records);
    if audit.set_aside > 0 {
        text += &format!(", set aside earlier {}", audit.set_aside);
    }
    if audit.newer > 0 {
        text += &format!(", too new to check {}", audit.newer);
    }
    text
}

pub async fn run(config: &Config, backup: Option<&Path>, as_json: bool) -> anyhow::Result<()> {
    let reading = read(config, backup).await?;
    let problems = match &reading {
        Ok(audit) => audit.problems(),
        Err(Damage(why)) => vec![why.clone()],
    };
    let audit = reading.ok();
    if as_json {
        let json = json!({
            "ok": problems.is_empty(),
            "problems": problems,
            "players": audit.as_ref().map(Audit::players),
            "games": audit.as_ref().map(Audit::games),
            "records": audit.as_ref().map(|audit| audit.records),
        });
        writeln!(io::stdout(), "{json}")?;
    }
    if !problems.is_empty() {
        let problems = problems.join("; ");
        if let Some(path) = backup {
            bail!("{}: {problems}", path.display());
        }
        let first = match config.store {
            StoreKind::Sled => "",
            StoreKind::Postgres(_) => "a restore needs an empty database; ",
        };
        bail!("{}; {first}{}", Damage(problems), store::advice(config));
    }
    if let Some(doubt) = audit.as_ref().and_then(|audit| audit.doubt) {
        writeln!(io::stderr(), "ssh-arcade: {doubt}")?;
    }
    if let Some(audit) = audit.filter(|_| !as_json) {
        let subject = if backup.is_some() { "backup" } else { "store" };
        writeln!(io::stdout(), "The {subject} is whole: {}.", summary(&audit))?;
    }
    Ok(())
}
