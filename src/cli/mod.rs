//! The program's own subcommands.

mod archive;
mod serve;
mod signals;

mod verify;

use std::{
    ffi::OsString,
    io::{ErrorKind, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::Context;
use clap::{Arg, ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::{cabinet::tool::WrongCall, config::Config, games::catalogue};

/// An arcade that you play over SSH. With no command, it serves.
#[derive(Parser)]
#[command(
    version,
    after_help = "config/arcade.toml lists every key. Each can also be set in the environment, as ARCADE_LISTEN or ARCADE_LIMITS__SESSIONS."
)]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Run the arcade
    Serve,
    /// Validate the configuration
    Check,
    /// Ask the running server whether it is well
    Health,
    /// Write the store and the host key to one file; on sled, with the server stopped
    Backup {
        /// The file, or - for standard output
        file: PathBuf,
    },
    /// Fill an empty or damaged store from a backup, and take over its host key
    Restore {
        /// The file, or - for standard input
        file: PathBuf,
    },
    /// Check the store and say what is wrong with it; on sled, with the server stopped
    Verify {
        /// Check this backup instead; - is standard input
        backup: Option<PathBuf>,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
    /// Print a shell's completions
    Completions { shell: clap_complete::Shell },
}

/// The subcommands that take the configuration's flags.
const CONFIGURED: [&str; 6] = ["serve", "check", "health", "backup", "restore", "verify"];

fn command_line() -> clap::Command {
    let with_flags = |command: clap::Command| {
        let file = Arg::new("config")
            .long("config")
            .value_name("FILE")
            .value_parser(clap::value_parser!(PathBuf));
        let keys = Config::flags().map(|(key, about)| {
            Arg::new(key).long(key.replace('_', "-")).value_name("VALUE").help(about)
        });
        command
            .arg(file.help("The configuration file [default: config/arcade.toml, if it is there]"))
            .args(keys)
    };
    let program =
        catalogue::tools().fold(Cli::command(), |program, tools| (tools.augment)(program));
    CONFIGURED
        .into_iter()
        .fold(with_flags(program), |command, name| command.mut_subcommand(name, with_flags))
}

/// Flags count before the subcommand and after it.
fn config(matches: &ArgMatches) -> anyhow::Result<Config> {
    let all: Vec<&ArgMatches> =
        [matches].into_iter().chain(matches.subcommand().map(|(_, own)| own)).collect();
    let file = all.iter().rev().find_map(|matches| matches.get_one::<PathBuf>("config"));
    let text = |text: OsString| text.to_string_lossy().into_owned();
    let environment = std::env::vars_os().map(|(name, value)| (text(name), text(value)));
    let mut config = Config::load(file.map(PathBuf::as_path), environment)?;
    for (key, _) in Config::flags() {
        for value in all.iter().filter_map(|matches| matches.get_one::<String>(key)) {
            config.set(key, value).map_err(|why| WrongCall(why.to_string()))?;
        }
    }
    Ok(config)
}

fn block_on(work: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    let runtime = tokio::runtime::Runtime::new()?;
    let result = runtime.block_on(work);
    // A search that is still running is not worth waiting for.
    runtime.shutdown_background();
    result
}

fn dispatch(matches: &ArgMatches) -> anyhow::Result<()> {
    let name = matches.subcommand_name().unwrap_or_default();
    if let Some(tools) = catalogue::tools().find(|tools| (tools.has)(name)) {
        let mut out = std::io::BufWriter::new(std::io::stdout().lock());
        (tools.run)(matches, &mut out)?;
        return Ok(out.flush()?);
    }
    match Cli::from_arg_matches(matches).context("cannot read the command line")?.command {
        None | Some(CliCommand::Serve) => block_on(serve::run(config(matches)?)),
        Some(CliCommand::Check) => serve::check(&config(matches)?),
        Some(CliCommand::Health) => block_on(serve::health(&config(matches)?)),
        Some(CliCommand::Backup { file }) => block_on(archive::backup(&config(matches)?, &file)),
        Some(CliCommand::Restore { file }) => block_on(archive::restore(&config(matches)?, &file)),
        Some(CliCommand::Verify { backup, json }) => {
            block_on(verify::run(&config(matches)?, backup.as_deref(), json))
        }
        Some(CliCommand::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command_line(), "ssh-arcade", &mut script);
            Ok(std::io::stdout().write_all(&script)?)
        }
    }
}

/// With the names of subcommands and flags in small letters. Files and values keep their case.
fn with_lowercase_names(mut words: Vec<OsString>) -> Vec<OsString> {
    let program = command_line();
    let mut command = &program;
    let mut rest = words.iter_mut().skip(1).take_while(|word| *word != "--");
    while let Some(word) = rest.next() {
        let Some(text) = word.to_str() else { continue };
        if let Some(text) = text.strip_prefix("--") {
            let (flag, value) = text.split_at(text.find('=').unwrap_or(text.len()));
            let flag = flag.to_lowercase();
            if value.is_empty() && takes_value(command, &flag) {
                rest.next();
            }
            *word = format!("--{flag}{value}").into();
        } else if let Some(named) = command.find_subcommand(text.to_lowercase()) {
            *word = named.get_name().into();
            command = named;
        }
    }
    words
}

fn takes_value(command: &clap::Command, flag: &str) -> bool {
    let argument = command.get_arguments().find(|argument| argument.get_long() == Some(flag));
    argument.is_some_and(|argument| argument.get_action().takes_values())
}

/// Runs the program with the process's own arguments.
pub fn run() -> ExitCode {
    let words = with_lowercase_names(std::env::args_os().collect());
    let matches = command_line().try_get_matches_from(&words).unwrap_or_else(|_| {
        // clap quotes the word that it stumbled on, so it is given the words again without URLs.
        let without_url = |word: OsString| match word.to_string_lossy().split_once("://") {
            Some((scheme, _)) => format!("{scheme}://...").into(),
            None => word,
        };
        command_line().get_matches_from(words.into_iter().map(without_url))
    });
    let Err(error) = dispatch(&matches) else { return ExitCode::SUCCESS };
    // A reader such as `head` has had enough.
    if error
        .downcast_ref::<std::io::Error>()
        .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    eprintln!("ssh-arcade: {error:#}");
    ExitCode::from(if error.is::<WrongCall>() { 2 } else { 1 })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flags_value_keeps_its_case_even_if_it_names_a_subcommand() {
        for (typed, meant) in [
            ("--Data-Dir Backup CHECK", "--data-dir Backup check"),
            ("--Config=Serve Verify --JSON Four", "--config=Serve verify --json Four"),
        ] {
            let words =
                |line: &str| format!("ssh-arcade {line}").split(' ').map(OsString::from).collect();
            let expected: Vec<OsString> = words(meant);
            assert_eq!(with_lowercase_names(words(typed)), expected);
        }
    }
}
