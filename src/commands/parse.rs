//! From the bytes of a command to what it asks for.

use std::cell::RefCell;

use clap::{ArgMatches, FromArgMatches, error::ErrorKind};
use jiff::civil::Date;

use super::{
    admin::Admin,
    grammar::{
        ArcadeCommand, Flags, MatchArguments, PlayCommand, PrintCommand, RoomArguments, grammar,
    },
    request::Terminal,
    spelling::{nearest_command, normalise},
};
use crate::{
    cabinet::{Cabinet, Daily, Level},
    config::Limit,
    games::catalogue::{self, CABINETS},
    matches::{MatchEntrance, Opponent, Proposal},
    rooms::{Entrance, party_level, room_level},
    session::{Destination, Failure},
    sound::pipe_advice,
    term::{Caps, Theme, printable},
};

thread_local! {
    /// Building it costs more than all the rest of a login's parsing and drawing.
    static GRAMMAR: RefCell<clap::Command> = RefCell::new(grammar());
}

pub struct Invocation {
    pub command: Command,
    pub json: bool,
    pub theme: Option<&'static Theme>,
}

pub enum Command {
    /// For the named command, or for all.
    Help(Option<String>),
    Health,
    Admin(Admin),
    Player(Service),
}

/// What takes one of the arcade's places, and needs to know who is asking.
pub enum Service {
    Screen(Caps, Destination),
    Text(Destination),
    Report(PrintCommand),
    Analyze,
    Sound,
}

pub fn parse(line: &[u8], terminal: Terminal, longest: Limit) -> Result<Invocation, Failure> {
    if line.len() > longest.count() {
        return Err(Failure::WrongCall(format!("a command has at most {} bytes", longest.0)));
    }
    // The client's shell has taken its own quotes off, so a lone one is an apostrophe.
    let line = String::from_utf8_lossy(line);
    let words =
        shlex::split(&line).unwrap_or_else(|| line.split_whitespace().map(String::from).collect());
    invocation(words, terminal).map_err(Failure::WrongCall)
}

fn invocation(mut words: Vec<String>, terminal: Terminal) -> Result<Invocation, String> {
    // Most logins have no command, and need no grammar.
    if words.is_empty() {
        return Ok(Invocation { command: usual(terminal)?, json: false, theme: None });
    }
    let name = normalise(&mut words);
    if ["sftp", "scp", "rsync"].contains(&name.as_str()) {
        return Err("this is an arcade, and has no files to transfer; come and play instead".into());
    }
    let matches = match GRAMMAR.with_borrow_mut(|grammar| grammar.try_get_matches_from_mut(words)) {
        Ok(matches) => matches,
        Err(error) if error.kind() == ErrorKind::DisplayHelp => {
            return Ok(Invocation { command: Command::Help(Some(name)), json: false, theme: None });
        }
        Err(error) => return Err(explain(&error, &name)),
    };
    let explained = |error: clap::Error| explain(&error, &name);
    let Flags { json, text, theme } = Flags::from_arg_matches(&matches).map_err(explained)?;
    // Text is played the same on every terminal, and without one.
    let to_play_on = if text { Terminal::Dumb } else { terminal };
    let command = match (matches.subcommand(), catalogue::cabinet(&name)) {
        (None, _) => usual(to_play_on)?,
        (Some((_, arguments)), Some(cabinet)) => {
            to_play(at_cabinet(cabinet, arguments)?, to_play_on)?
        }
        (Some(_), None) => command(
            ArcadeCommand::from_arg_matches(&matches).map_err(explained)?,
            terminal,
            to_play_on,
        )?,
    };
    Ok(Invocation { command, json, theme })
}

fn usual(terminal: Terminal) -> Result<Command, String> {
    if terminal == Terminal::Absent {
        Ok(Command::Help(None))
    } else {
        to_play(Destination::Usual, terminal)
    }
}

fn to_play(destination: Destination, terminal: Terminal) -> Result<Command, String> {
    match terminal {
        Terminal::Capable(caps) => Ok(Command::Player(Service::Screen(caps, destination))),
        Terminal::Absent => Err("this needs a terminal: add -t after ssh, or add --text".into()),
        Terminal::Dumb => Ok(Command::Player(Service::Text(destination))),
    }
}

fn at_cabinet(
    cabinet: &'static dyn Cabinet,
    arguments: &ArgMatches,
) -> Result<Destination, String> {
    Ok(match cabinet.choose(arguments)? {
        None => Destination::Cabinet(cabinet),
        Some(level) if level.matches.is_some() => {
            let arguments =
                MatchArguments::from_arg_matches(arguments).map_err(|error| explain(&error, ""))?;
            to_match(&level, &arguments)
        }
        Some(level) => Destination::Level(level.into()),
    })
}

fn to_match(level: &Level, arguments: &MatchArguments) -> Destination {
    let MatchArguments { clock, bot, quick, friend, side } = *arguments;
    let opponent = match bot {
        Some(strength) => Opponent::Bot(strength),
        None if quick => Opponent::Stranger,
        None if friend => Opponent::Friend,
        None => return Destination::Opponents(level.clone().into(), clock),
    };
    Destination::Match(MatchEntrance::New(Proposal {
        level: level.id.clone(),
        opponent,
        clock,
        seat: side,
    }))
}

fn command(
    words: ArcadeCommand,
    terminal: Terminal,
    to_play_on: Terminal,
) -> Result<Command, String> {
    let has_terminal = terminal != Terminal::Absent;
    Ok(match words {
        ArcadeCommand::Help { command } => Command::Help(command),
        ArcadeCommand::Health => Command::Health,
        ArcadeCommand::Text => Command::Player(Service::Text(Destination::Usual)),
        ArcadeCommand::Admin(act) => Command::Admin(act),
        ArcadeCommand::Report(report) => Command::Player(Service::Report(report)),
        ArcadeCommand::Analyze { .. } if has_terminal => {
            return Err("send the file without -t: analyze < FILE".into());
        }
        ArcadeCommand::Analyze { .. } => Command::Player(Service::Analyze),
        ArcadeCommand::Sound if has_terminal => {
            return Err(format!("sound is not for a terminal. {}", pipe_advice()));
        }
        ArcadeCommand::Sound => Command::Player(Service::Sound),
        ArcadeCommand::Opening(PlayCommand::Replay { id, format: Some(format) }) => {
            Command::Player(Service::Report(PrintCommand::ReplayFile(id, format)))
        }
        ArcadeCommand::Opening(opening) => to_play(destination(opening)?, to_play_on)?,
    })
}

fn destination(opening: PlayCommand) -> Result<Destination, String> {
    Ok(match opening {
        PlayCommand::Daily { game, day } => Destination::Level(daily(game.as_deref(), day)?.into()),
        PlayCommand::School { lesson } => school(&lesson)?,
        PlayCommand::Party(room) => new_room(party_level(&words_of(&room))?, &room),
        PlayCommand::Race { room, quick } => match room_level(Level::is_race, &words_of(&room))? {
            level if quick => Destination::Room(Entrance::QuickMatch(level).into()),
            level => new_room(level, &room),
        },
        PlayCommand::Coop(room) => new_room(room_level(Level::is_coop, &words_of(&room))?, &room),
        PlayCommand::Join { code } => Destination::Code(code),
        PlayCommand::Match { id } => Destination::Match(MatchEntrance::Own(id)),
        PlayCommand::Beat { id } => Destination::Dare(id),
        PlayCommand::Watch { name } => Destination::Watch(name),
        PlayCommand::Replay { id, .. } => Destination::Replay(id),
    })
}

fn games_that(what: &str, has_one: impl Fn(&dyn Cabinet) -> bool) -> String {
    let commands: Vec<&str> = CABINETS
        .iter()
        .filter(|&&cabinet| has_one(cabinet))
        .map(|cabinet| cabinet.label().command)
        .collect();
    format!("{what} is offered only for: {}", commands.join(", "))
}

fn daily(game: Option<&str>, day: Option<Date>) -> Result<Level, String> {
    let dailies = match game {
        Some(command) => catalogue::cabinet(command).and_then(|cabinet| cabinet.dailies()),
        None => catalogue::all_dailies().next(),
    };
    let dailies =
        dailies.ok_or_else(|| games_that("a daily", |cabinet| cabinet.dailies().is_some()))?;
    let daily = Daily { series: dailies.series, day: day.unwrap_or_else(catalogue::today) };
    catalogue::level(&daily.id()).ok_or("that day has not come yet".into())
}

/// A lesson goes by its word or its title, however that is spaced or hyphenated.
fn school(words: &[String]) -> Result<Destination, String> {
    let lessons =
        || catalogue::LEVELS.iter().filter_map(|level| Some((level, level.lesson.as_ref()?.word)));
    let is_game = |word: &&String| catalogue::cabinet_called(word).is_some();
    let name =
        catalogue::letters_of(&words.iter().skip_while(is_game).cloned().collect::<String>());
    if name.is_empty() {
        let (first, _) = lessons().next().ok_or("no game here has lessons")?;
        return Ok(Destination::School(first.cabinet));
    }
    let is_named = |(level, word): &(&Level, &str)| {
        [Some(*word), level.details()]
            .into_iter()
            .flatten()
            .any(|own| catalogue::letters_of(own) == name)
    };
    let (level, _) = lessons().find(is_named).ok_or_else(|| {
        format!(
            "the lessons are {}",
            lessons().map(|(_, word)| word).collect::<Vec<_>>().join(", ")
        )
    })?;
    Ok(Destination::Level(level.clone().into()))
}

fn words_of(arguments: &RoomArguments) -> Vec<&str> {
    arguments.game.iter().chain(&arguments.level).map(String::as_str).collect()
}

fn new_room(level: Level, arguments: &RoomArguments) -> Destination {
    let entrance = if arguments.public { Entrance::Public(level) } else { Entrance::New(level) };
    Destination::Room(entrance.into())
}

/// One line, in which nothing that the client sent can act on a terminal.
fn explain(error: &clap::Error, name: &str) -> String {
    if name.is_empty() || grammar().find_subcommand(name).is_some() {
        let text = error.to_string();
        let words = text.split("\n\n").next().unwrap_or_default().split_whitespace().skip(1);
        return format!(
            "{}; see the command help",
            words.take(40).map(printable).collect::<Vec<_>>().join(" ")
        );
    }
    if let Some(nearest) = nearest_command(name) {
        return format!(
            "there is no command '{}'; did you mean {nearest}? The command help lists them",
            printable(name)
        );
    }
    format!(
        "there is no command '{}', and no shell here; the command help lists them",
        printable(name)
    )
}
