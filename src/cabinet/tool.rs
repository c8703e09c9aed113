//! What a cabinet offers besides play: subcommands of the program, and a reader of uploads.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::Path,
};

use anyhow::{Context, ensure};
use clap::{ArgMatches, Subcommand};
use serde_json::Value;

use crate::support::text;

const LARGEST_TEXT: usize = 16 << 20;

#[derive(Clone, Copy)]
pub struct Tools {
    /// Adds the subcommands to the program's.
    pub augment: fn(clap::Command) -> clap::Command,
    pub has: fn(&str) -> bool,
    /// Is given the program's matches, whose subcommand is one of these.
    pub run: fn(&ArgMatches, &mut dyn Write) -> anyhow::Result<()>,
}

/// A cabinet's subcommands, as an enum that derives [`Subcommand`].
pub trait Tool: Subcommand {
    fn run(self, out: &mut dyn Write) -> anyhow::Result<()>;
}

impl Tools {
    pub fn of<T: Tool>() -> Self {
        Self {
            augment: T::augment_subcommands,
            has: T::has_subcommand,
            run: |matches, out| T::from_arg_matches(matches)?.run(out),
        }
    }
}

/// A call that is wrong in itself, and so exits with 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct WrongCall(pub String);

/// `-` is standard input.
pub fn open_input(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// Reads a file, or standard input for `-`. It stops one byte past `largest`, so that the caller
/// can tell that the file is too long.
pub fn read_input(path: &Path, largest: usize) -> io::Result<Vec<u8>> {
    let source = open_input(path)?;
    let mut bytes = Vec::new();
    source.take(largest as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Parses a whole text file, so that a mistake in it is not found only after a long search. An error
/// names the file.
pub fn read_text<T>(path: &Path, parse: fn(&str) -> anyhow::Result<T>) -> anyhow::Result<T> {
    let read = || {
        let bytes = read_input(path, LARGEST_TEXT)?;
        ensure!(bytes.len() <= LARGEST_TEXT, "the file is larger than {} MiB", LARGEST_TEXT >> 20);
        parse(&text::decode(&bytes))
    };
    read().with_context(|| path.display().to_string())
}

/// A tool's choice between its two forms of output.
#[derive(clap::Args)]
pub struct Printing {
    /// One JSON object a line
    #[arg(long)]
    json: bool,
}

impl Printing {
    /// At once, since the next may take seconds.
    pub fn print(&self, out: &mut dyn Write, printed: Printed) -> io::Result<()> {
        writeln!(out, "{}", printed.into_string(self.json))?;
        out.flush()
    }
}

#[derive(Clone, Copy)]
pub struct Analyzer {
    pub largest_file: usize,
    /// Runs on the pool.
    pub analyze: fn(&[u8]) -> Result<Printed, String>,
}

/// The same facts for a person and for a program.
pub struct Printed {
    pub text: String,
    pub json: Value,
}

impl Printed {
    pub fn into_string(self, as_json: bool) -> String {
        if as_json { self.json.to_string() } else { self.text }
    }
}
