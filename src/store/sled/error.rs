//! Telling a damaged database from a disk or a machine that is in the way.

use std::{
    io::{self, ErrorKind},
    panic::{self, AssertUnwindSafe},
    sync::Once,
};

use crate::{
    store::{Error, damage::Damage},
    support::paths,
};

/// Why the database could not be opened or read.
#[derive(Debug, thiserror::Error)]
pub enum SledError {
    #[error(transparent)]
    Damaged(#[from] Damage),
    /// It may work later, or once the operator has done something about it.
    #[error("{0:#}")]
    Hindered(anyhow::Error),
}

impl SledError {
    /// Keeps a `Damage` where `downcast` finds it.
    pub fn into_error(self) -> anyhow::Error {
        match self {
            Self::Damaged(damage) => damage.into(),
            Self::Hindered(error) => error,
        }
    }
}

impl From<io::Error> for SledError {
    fn from(error: io::Error) -> Self {
        Self::Hindered(paths::explain(error))
    }
}

impl From<sled::Error> for SledError {
    fn from(error: sled::Error) -> Self {
        match error {
            // sled repeats an error in its `Debug` form.
            sled::Error::Io(error)
                if error.to_string().starts_with("Os {") && !points_at_nothing(&error) =>
            {
                io::Error::from(error.kind()).into()
            }
            sled::Error::Io(error) if !points_at_nothing(&error) => error.into(),
            sled::Error::Io(_) => Damage("a part of its files is missing".into()).into(),
            sled::Error::Corruption { .. } => {
                Damage("a part of it fails its checksum".into()).into()
            }
            _ => unreadable(),
        }
    }
}

impl From<SledError> for Error {
    fn from(fault: SledError) -> Self {
        Self::Unavailable(fault.to_string())
    }
}

fn points_at_nothing(error: &io::Error) -> bool {
    use ErrorKind::{InvalidData, InvalidInput, NotFound, UnexpectedEof};
    matches!(error.kind(), UnexpectedEof | NotFound | InvalidData | InvalidInput)
}

/// Runs a call into sled, which panics on some kinds of damage.
pub fn guarded<T>(call: impl FnOnce() -> sled::Result<T>) -> Result<T, SledError> {
    static QUIET: Once = Once::new();
    QUIET.call_once(hide_sleds_panics);
    Ok(panic::catch_unwind(AssertUnwindSafe(call)).map_err(|_| unreadable())??)
}

fn unreadable() -> SledError {
    Damage("sled cannot make sense of its files".into()).into()
}

/// They are reported as damage instead.
fn hide_sleds_panics() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !panic.location().is_some_and(|place| place.file().contains("sled-0.")) {
            usual(panic);
        }
    }));
}
