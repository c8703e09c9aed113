//! The commands that can follow `ssh play@host`.

use clap::{CommandFactory, Parser};

use super::{
    Terminal,
    admin::{self, Admin},
};
use crate::{
    cabinet::Level,
    config::Limit,
    games::catalogue,
    leaderboards::{Category, Period},
    players::Name,
    referee::GameId,
    screens::Venue,
    session::{Failure, table},
    term::{Caps, Theme, printable},
};

pub struct Invocation {
    pub command: Command,
    pub json: bool,
    pub theme: Option<&'static Theme>,
}

pub enum Command {
    Help,
    Health,
    Admin(Admin),
    Player(Service),
}

/// What takes one of the arcade's places, and needs to know who is asking.
pub enum Service {
    Screen(Caps, Destination),
    Report(Report),
    Analyze,
    Sound,
}

/// Where a visit with a screen begins.
pub enum Destination {
    /// The lobby, or the game that the player left.
    Usual,
    Level(Level),
    Replay(GameId),
    /// As typed: a wrong code is not a wrong call.
    Room(String),
    Watch(Name),
}

#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true, disable_help_subcommand = true)]
enum Words {
    Help,
    Health,
    #[command(subcommand, arg_required_else_help = false)]
    Admin(Admin),
    Replay {
        id: GameId,
        #[arg(long)]
        format: Option<String>,
    },
    Analyze {
        #[arg(value_parser = ["-"])]
        file: Option<String>,
    },
    Sound,
    Join {
        code: String,
    },
    Watch {
        #[arg(allow_hyphen_values = true)]
        name: Name,
    },
    #[command(flatten)]
    Report(Report),
}

#[derive(clap::Subcommand)]
pub enum Report {
    Name {
        #[arg(allow_hyphen_values = true)]
        new: String,
    },
    Me,
    Who,
    Export,
    Scores {
        board: Option<String>,
        #[arg(long, value_enum, default_value_t)]
        period: Period,
        #[arg(long, value_enum, default_value_t)]
        view: Category,
        #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..=1000))]
        limit: u16,
    },
    History {
        #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u16).range(1..=1000))]
        limit: u16,
    },
    #[command(skip)]
    ReplayFile(GameId, String),
}

const SCREENS: &[(&str, &str)] = &[
    ("join CODE", "a friend's room"),
    ("watch NAME", "a game being played now"),
    ("replay ID", "a finished game, from history or scores"),
];

const REPORTS: &[(&str, &str)] = &[
    ("me", "your name and statistics"),
    ("name NEW", "sets your name"),
    ("scores [BOARD] [--limit N]", "a leaderboard"),
    ("  [--period all|week|today]", ""),
    ("  [--view unbroken|all|machine]", ""),
    ("history [--limit N]", "your games, newest first"),
    ("who", "who is here, and at what"),
    ("replay ID --format rawvf", "a replay as a file"),
    ("export", "all your data, as JSON"),
    ("analyze < FILE", "3BV and more of a board or replay"),
    ("sound | mpv -", "music, and the effects of your game"),
    ("help", "this text"),
];

pub fn help(venue: &Venue, is_admin: bool) -> String {
    let rows = |usage: &[(&str, &str)]| {
        table(
            &usage
                .iter()
                .map(|(call, what)| vec![format!("  {call:34}"), (*what).into()])
                .collect::<Vec<_>>(),
        )
    };
    let games = catalogue::CABINETS.iter().flat_map(|cabinet| cabinet.usage());
    let screens: Vec<_> = [("(nothing)", "the lobby, or the game that you left")]
        .iter()
        .chain(games)
        .chain(SCREENS)
        .copied()
        .collect();
    let ssh = venue.ssh("play");
    let themes = Theme::NAMES.join("|");
    format!(
        "To play: {} [COMMAND] [--theme NAME]\n\n{}\n\n  Themes: {themes}\n\nTo print: {ssh} COMMAND [--json]\n\n{}",
        venue.ssh_with_terminal(),
        rows(&screens),
        rows(&[REPORTS, if is_admin { admin::USAGE } else { &[] }].concat()),
    )
}

pub fn parse(line: &[u8], terminal: Terminal, longest: Limit) -> Result<Invocation, Failure> {
    let parsed = || {
        if line.len() > longest.count() {
            return Err(format!("a command has at most {} bytes", longest.0));
        }
        // The client's shell has taken its own quotes off, so a lone one is an apostrophe.
        let line = String::from_utf8_lossy(line);
        let mut words = shlex::split(&line)
            .unwrap_or_else(|| line.split_whitespace().map(String::from).collect());
        let json = words.extract_if(.., |word| word == "--json").count() > 0;
        let theme = take_theme(&mut words)?;
        words.iter_mut().take(1).for_each(|name| name.make_ascii_lowercase());
        let command = command(&words.iter().map(String::as_str).collect::<Vec<_>>(), terminal)?;
        Ok(Invocation { command, json, theme })
    };
    parsed().map_err(Failure::WrongCall)
}

fn take_theme(words: &mut Vec<String>) -> Result<Option<&'static Theme>, String> {
    let Some(at) = words.iter().position(|word| word == "--theme" || word.starts_with("--theme="))
    else {
        return Ok(None);
    };
    let name = match words.remove(at).split_once('=') {
        Some((_, name)) => name.into(),
        None if at < words.len() => words.remove(at),
        None => String::new(),
    };
    Theme::named(&name)
        .map(Some)
        .ok_or_else(|| format!("the themes are {}", Theme::NAMES.join(", ")))
}

fn command(words: &[&str], terminal: Terminal) -> Result<Command, String> {
    let screen = |destination| match terminal {
        Terminal::Capable(caps) => Ok(Command::Player(Service::Screen(caps, destination))),
        Terminal::Absent => Err("this needs a terminal: add -t after ssh".into()),
        Terminal::Dumb => {
            Err("a dumb terminal cannot show a game; use one with TERM=xterm or vt100".into())
        }
    };
    if words.is_empty() {
        return if terminal == Terminal::Absent {
            Ok(Command::Help)
        } else {
            screen(Destination::Usual)
        };
    }
    if words.iter().any(|word| ["--help", "-h"].contains(word)) {
        return Ok(Command::Help);
    }
    if ["sftp", "scp", "rsync"].contains(&words[0]) {
        return Err("this is an arcade, and has no files to transfer; come and play instead".into());
    }
    if let Some(level) = catalogue::parse(words) {
        return screen(Destination::Level(level?));
    }
    match Words::try_parse_from(words).map_err(|error| explain(&error, words[0]))? {
        Words::Help => Ok(Command::Help),
        Words::Health => Ok(Command::Health),
        Words::Admin(act) => Ok(Command::Admin(act)),
        Words::Replay { id, format: None } => screen(Destination::Replay(id)),
        Words::Replay { id, format: Some(format) } => {
            Ok(Command::Player(Service::Report(Report::ReplayFile(id, format))))
        }
        Words::Analyze { .. } if terminal != Terminal::Absent => {
            Err("send the file without -t: analyze < FILE".into())
        }
        Words::Analyze { .. } => Ok(Command::Player(Service::Analyze)),
        Words::Sound if terminal != Terminal::Absent => {
            Err("sound is not for a terminal; leave out -t and pipe it to a player: sound | mpv -"
                .into())
        }
        Words::Sound => Ok(Command::Player(Service::Sound)),
        Words::Join { code } => screen(Destination::Room(code)),
        Words::Watch { name } => screen(Destination::Watch(name)),
        Words::Report(report) => Ok(Command::Player(Service::Report(report))),
    }
}

/// One line, in which nothing that the client sent can act on a terminal.
fn explain(error: &clap::Error, name: &str) -> String {
    if Words::command().find_subcommand(name).is_some() {
        let text = error.to_string();
        let words = text.split("\n\n").next().unwrap_or_default().split_whitespace().skip(1);
        return format!(
            "{}; see the command help",
            words.take(40).map(printable).collect::<Vec<_>>().join(" ")
        );
    }
    format!(
        "there is no command '{}', and no shell here; the command help lists them",
        printable(name)
    )
}
