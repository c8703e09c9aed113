//! A kind of game: its levels, commands, settings and help.

use clap::ArgMatches;
use ratatui::layout::Rect;

use super::{
    badge::Badge,
    credits::Credits,
    game::Game,
    ids::{Daily, LevelId},
    level::{Label, Level},
    log::{Entry, Move},
    tool::{Analyzer, Tools},
};
use crate::ui::{
    Action, Artwork, Canvas, Hint, Input,
    settings::{Choice, Settings},
};

pub trait Cabinet: Sync {
    fn label(&self) -> Label;

    /// Its card in the lobby.
    fn artwork(&self) -> Artwork;

    /// Every level that has a fixed id, the one to show first at the front.
    fn levels(&self) -> Vec<Level>;

    /// A level that `levels` does not list, such as a board of the player's own size.
    fn unlisted_level(&self, _id: &LevelId) -> Option<Level> {
        None
    }

    /// The help page. A line that starts with `#` is a heading, a tab makes two columns, and
    /// `{id}` stands for the key of that action.
    fn help(&self) -> &'static str;

    /// Adds the cabinet's own arguments to its command.
    fn arguments(&self, command: clap::Command) -> clap::Command {
        command
    }

    /// The level that those arguments ask for; `None` leaves the choice to the player, and a level
    /// for two leaves it to the arguments that all matches have.
    fn choose(&self, _arguments: &ArgMatches) -> Result<Option<Level>, String> {
        Ok(self.levels().into_iter().next())
    }

    /// Whether this word alone is a command, short for the cabinet's command followed by the word.
    fn has_shortcut(&self, _word: &str) -> bool {
        false
    }

    /// What else people call the game, in small letters and digits alone. Its label's name needs no
    /// entry.
    fn other_names(&self) -> &'static [&'static str] {
        &[]
    }

    /// A level by a name other than its id, without the cabinet's.
    fn level_named(&self, _name: &str) -> Option<Level> {
        None
    }

    /// A way to choose among levels. Without one, the lobby opens the first level.
    fn picker(&self) -> Option<Box<dyn Picker>> {
        None
    }

    fn dailies(&self) -> Option<Dailies> {
        None
    }

    /// The level of a room that these words ask for, among those that `levels` lists for it.
    /// Without words it is the first, and otherwise the one whose id ends in that word.
    fn room_level(&self, offered: Vec<Level>, words: &[&str]) -> Result<Level, String> {
        let name =
            |level: &Level| level.id.0.rsplit([' ', '-']).next().unwrap_or_default().to_owned();
        let names: Vec<String> = offered.iter().map(name).collect();
        let found = offered.into_iter().find(|level| words.is_empty() || words == [name(level)]);
        found.ok_or_else(|| match names.len() {
            1 => format!("{} has only one level for that, so name none", self.label().name),
            _ => format!("the levels for that are {}", names.join(", ")),
        })
    }

    /// The level that the lobby shows off while nobody has a record. It is played by its deal's
    /// solution, or else by its bot.
    fn demo_level(&self) -> Option<Level> {
        self.levels().into_iter().next()
    }

    /// A game in mid-play, to show what a theme looks like.
    fn sample(&self) -> Option<Box<dyn Game>> {
        None
    }

    /// The opening moves that give another player the same game as this log, for a dare. Empty for
    /// a puzzle, and for a game that deals as it goes, since their deals are repeated anyway.
    fn opening_of(&self, _log: &[Entry]) -> Vec<Move> {
        Vec::new()
    }

    /// A few for learning the game, and a few for mastering it.
    fn badges(&self) -> &'static [Badge] {
        &[]
    }

    /// The cabinet's own settings.
    fn choices(&self) -> &'static [Choice] {
        &[]
    }

    /// The cabinet's own actions, whose keys a player can remap.
    fn actions(&self) -> &'static [Action] {
        &[]
    }

    /// A finished game as a file for other programs.
    fn export(
        &self,
        _level: &Level,
        _log: &[Entry],
        _credits: &Credits,
        format: &str,
    ) -> Result<String, String> {
        Err(format!("{} has no {format} format", self.label().name))
    }

    /// Subcommands of the program, which need no server.
    fn tools(&self) -> Option<Tools> {
        None
    }

    /// What `analyze` does with an uploaded file.
    fn analyzer(&self) -> Option<Analyzer> {
        None
    }
}

/// A cabinet's puzzle of each day.
#[derive(Clone, Copy)]
pub struct Dailies {
    /// See [`Daily::series`].
    pub series: &'static str,
    /// Usually [`Level::as_daily`] of one of its levels.
    pub level: fn(Daily) -> Level,
    /// What a player should know before their try.
    pub about: &'static str,
}

/// How the player at a picker has done.
pub trait PlayerRecords {
    /// Their save or their best at a level, in a few words.
    fn standing(&self, level: &Level) -> String;

    fn has_won(&self, level: &Level) -> bool;
}

pub trait Picker: Send {
    fn input(&mut self, input: &Input, settings: &mut Settings) -> Picked;

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, records: &dyn PlayerRecords);

    fn highlighted(&self, settings: &Settings) -> Option<Level>;

    /// A line about what is highlighted.
    fn note(&self, settings: &Settings) -> &'static str {
        self.highlighted(settings).map_or("", |level| level.blurb)
    }

    fn hints(&self) -> Vec<Hint>;

    /// Whether what is on show takes typed text.
    fn has_text_field(&self) -> bool {
        false
    }
}

pub enum Picked {
    Nothing,
    Level(Box<Level>),
    /// The list of its lessons.
    School,
    Back,
}
