//! The commands that can follow `ssh play@host`, as clap knows them. Each cabinet adds its own.

use clap::{Args, CommandFactory, Parser, Subcommand};
use jiff::civil::Date;

use super::{admin::Admin, friends::FriendCommand};
use crate::{
    cabinet::{Cabinet, Label, Outcome, Seat, Strength, TimeControl},
    games::catalogue,
    leaderboards::{Category, Period},
    players::Name,
    referee::GameId,
    term::Theme,
};

#[derive(Parser)]
#[command(no_binary_name = true, disable_help_subcommand = true, args_override_self = true, about = None)]
struct CommandLine {
    #[command(flatten)]
    flags: Flags,
    #[command(subcommand)]
    words: Option<ArcadeCommand>,
}

#[derive(Args)]
pub struct Flags {
    /// Print JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// Play a line at a time, in plain words
    #[arg(long, global = true)]
    pub text: bool,
    /// The theme for this visit
    #[arg(long, global = true, value_name = "NAME", value_parser = theme)]
    pub theme: Option<&'static Theme>,
}

#[derive(Subcommand)]
pub enum ArcadeCommand {
    #[command(flatten)]
    Opening(PlayCommand),
    #[command(flatten)]
    Report(PrintCommand),
    /// A board's or a replay's figures; add < FILE
    Analyze {
        #[arg(value_parser = ["-"], hide = true)]
        file: Option<String>,
    },
    /// The lobby or the game that you left, in plain words
    Text,
    /// Music, and your game's effects; see help sound
    Sound,
    /// This text, or one command's options
    Help { command: Option<String> },
    #[command(hide = true)]
    Health,
    /// Looking after the arcade
    #[command(subcommand, arg_required_else_help = false)]
    Admin(Admin),
}

/// The commands that open something, besides the cabinets' own.
#[derive(Subcommand)]
pub enum PlayCommand {
    /// Everybody's puzzle of the day
    Daily {
        game: Option<String>,
        /// An earlier day's, such as 2031-01-31
        #[arg(long, value_name = "DATE")]
        day: Option<Date>,
    },
    /// Lessons and drills
    School { lesson: Vec<String> },
    /// A new room for races, co-op and matches
    Party(RoomArguments),
    /// A new room to race in
    Race {
        #[command(flatten)]
        room: RoomArguments,
        /// Race whoever else asks for the same, rated
        #[arg(long, conflicts_with = "public")]
        quick: bool,
    },
    /// A new room with one board for all
    Coop(RoomArguments),
    /// A friend's room or match
    Join { code: String },
    /// One of your matches
    Match { id: GameId },
    /// Answers a dare; without an id, the oldest
    Beat { id: Option<GameId> },
    /// A game being played now
    Watch {
        #[arg(allow_hyphen_values = true)]
        name: Name,
    },
    /// A finished game; with --format, as a file
    Replay {
        id: GameId,
        /// Print it for other programs, as cast, rawvf or pgn; or --format review
        #[arg(long)]
        format: Option<String>,
    },
}

#[derive(Args)]
pub struct RoomArguments {
    /// May be left out for the first game that has such rooms
    pub game: Option<String>,
    pub level: Vec<String>,
    /// List the room in the lobby, for anybody to join
    #[arg(long)]
    pub public: bool,
    /// Every shared board is dealt so anyway
    #[arg(long, hide = true, aliases = ["ng", "noguess"])]
    no_guess: bool,
}

/// What the command of every game for two takes.
#[derive(Args)]
#[command(about = None)]
pub struct MatchArguments {
    /// Minutes for the game and seconds for each move, such as 5+3
    pub clock: Option<TimeControl>,
    /// Play the bot at once, at a strength from 1 to 6
    #[arg(long, value_name = "STRENGTH", group = "opponent")]
    pub bot: Option<Strength>,
    /// Play the next stranger who asks for the same clock
    #[arg(long, group = "opponent")]
    pub quick: bool,
    /// Get a code for a friend to join with
    #[arg(long, group = "opponent")]
    pub friend: bool,
    /// The side that you play against the bot or a friend
    #[arg(long, requires = "opponent", conflicts_with = "quick")]
    pub side: Option<Seat>,
}

#[derive(Subcommand)]
pub enum PrintCommand {
    /// Your name and statistics
    Me,
    /// Sets your name
    Name {
        #[arg(allow_hyphen_values = true)]
        new: String,
    },
    /// A leaderboard
    Scores {
        board: Vec<String>,
        #[arg(long, hide = true, aliases = ["ng", "noguess"])]
        no_guess: bool,
        /// all, month, week or today
        #[arg(long, value_parser = Period::named, default_value = "all")]
        period: Period,
        /// unbroken, all or machine
        #[arg(long, value_parser = Category::named, default_value = "unbroken")]
        view: Category,
        /// Only you and those whom you follow
        #[arg(long)]
        friends: bool,
        /// How many rows
        #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..=1000))]
        limit: u16,
    },
    /// Your games, newest first
    History {
        /// Only this game's or this level's
        level: Vec<String>,
        /// Only won, lost, drawn, submitted or abandoned
        #[arg(long, value_parser = Outcome::named)]
        outcome: Option<Outcome>,
        /// Only those without a pause, a hint or any other mark
        #[arg(long)]
        unbroken: bool,
        /// How many games
        #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u16).range(1..=1000))]
        limit: u16,
    },
    /// Your top ten, averages and bests at a timed level
    Records {
        level: Vec<String>,
        #[arg(long, hide = true, aliases = ["ng", "noguess"])]
        no_guess: bool,
    },
    /// Starts a match at three days a move
    Challenge {
        #[arg(allow_hyphen_values = true)]
        name: Name,
        game: String,
        /// The side that you play; without it, first
        #[arg(long)]
        side: Option<Seat>,
    },
    /// Your matches, and whose turn it is
    Matches,
    /// The totals of the shared world, and of those before it
    World,
    /// Who is here, and at what
    Who,
    /// The rooms and quick matches that anybody may enter
    Rooms,
    #[command(flatten)]
    Friends(FriendCommand),
    /// All your data, as JSON
    Export,
    #[command(skip)]
    ReplayFile(GameId, String),
}

fn theme(name: &str) -> Result<&'static Theme, String> {
    Theme::named(name).ok_or_else(|| format!("the themes are {}", Theme::NAMES.join(", ")))
}

pub fn grammar() -> clap::Command {
    let own = |cabinet: &&dyn Cabinet| {
        let Label { command, name } = cabinet.label();
        let mut own = clap::Command::new(command);
        if catalogue::level_for_two(cabinet.label()).is_some() {
            own = MatchArguments::augment_args(own);
        }
        cabinet.arguments(own.about(name))
    };
    CommandLine::command().subcommands(catalogue::CABINETS.iter().map(own))
}
