//! Minesweeper. `rules`, `solver` and `files` know nothing of the screen; `view` is the screen.

mod badges;
pub mod coach;
mod dealing;
pub mod endless;
pub mod files;
pub mod flags;
pub mod level;
mod naming;
mod notation;
pub mod rules;
pub mod school;
pub mod solver;
mod specialities;
#[cfg(test)]
mod testing;
mod together;
mod tools;
mod view;
mod words;

use std::time::Duration;

use clap::{ArgMatches, Args, FromArgMatches};
use serde_json::json;

use self::{
    files::Analysis,
    naming::Options,
    rules::{Cell, Occasion, Setup, Turn},
    tools::MinesweeperTool,
    view::{LevelPicker, controls},
};
use crate::{
    cabinet::{
        Badge, Cabinet, Credits, Dailies, Entry, Game, Label, Level, LevelId, Move, Picker,
        tool::{Analyzer, Printed, Tools},
    },
    term::Hue,
    ui::{Action, Artwork, artwork, settings::Choice},
};

pub struct Minesweeper;

/// Of any level that is not a daily.
fn setup_of(id: &LevelId) -> Option<Setup> {
    match id.0.split_once(' ') {
        Some(("race", board)) => together::parse(Occasion::Race, &[board]).ok(),
        Some(("coop", board)) => together::parse(Occasion::Coop, &[board]).ok(),
        _ => naming::parse(&id.0).ok(),
    }
}

fn level_of(setup: Setup) -> Level {
    if setup.occasion == Occasion::Solo { level::of(setup) } else { together::level_in_room(setup) }
}

fn analyze(file: &[u8]) -> Result<Printed, String> {
    let analysis = Analysis::of(&files::read(file).map_err(|why| why.to_string())?);
    Ok(Printed { text: analysis.to_string(), json: json!(analysis) })
}

impl Cabinet for Minesweeper {
    fn label(&self) -> Label {
        level::LABEL
    }

    fn artwork(&self) -> Artwork {
        artwork!("art", Hue::Coral)
    }

    fn levels(&self) -> Vec<Level> {
        let setups = level::fixed_setups().chain(together::fixed_setups());
        setups.map(level_of).chain(school::levels()).collect()
    }

    fn unlisted_level(&self, id: &LevelId) -> Option<Level> {
        setup_of(id).map(level_of)
    }

    fn help(&self) -> &'static str {
        include_str!("help.txt")
    }

    fn badges(&self) -> &'static [Badge] {
        badges::BADGES
    }

    fn arguments(&self, command: clap::Command) -> clap::Command {
        Options::augment_args(command)
            .about("Minesweeper; a level's name alone will do, as in: expert --no-guess")
    }

    fn choose(&self, arguments: &ArgMatches) -> Result<Option<Level>, String> {
        let options = Options::from_arg_matches(arguments).map_err(|why| why.to_string())?;
        Ok(options.setup()?.map(level::of))
    }

    fn has_shortcut(&self, word: &str) -> bool {
        naming::begins_name(word)
    }

    fn other_names(&self) -> &'static [&'static str] {
        &["mines", "mine", "sweeper"]
    }

    fn level_named(&self, name: &str) -> Option<Level> {
        naming::parse(name).ok().map(level::of)
    }

    fn picker(&self) -> Option<Box<dyn Picker>> {
        Some(Box::<LevelPicker>::default())
    }

    fn dailies(&self) -> Option<Dailies> {
        let about = "One Intermediate board for everybody, with no guessing.";
        // The first release named these before there were others.
        Some(Dailies { series: "daily", level: together::daily, about })
    }

    fn room_level(&self, offered: Vec<Level>, words: &[&str]) -> Result<Level, String> {
        let occasion =
            if offered.iter().any(Level::is_race) { Occasion::Race } else { Occasion::Coop };
        together::parse(occasion, words).map(together::level_in_room)
    }

    /// A race's deal comes with its solution.
    fn demo_level(&self) -> Option<Level> {
        together::parse(Occasion::Race, &[]).ok().map(together::level_in_room)
    }

    /// A position that shows every digit and mark.
    fn sample(&self) -> Option<Box<dyn Game>> {
        const ROWS: &str = "***.***...\n*.*.*.*...\n***.**....\n..........\n***..***..\n*.*..*.*..\n*.........\n..........";
        let layout = files::read(ROWS.as_bytes()).ok()?.layout;
        let mut game = level::start(Setup::custom(layout.shape(), false));
        let safe = layout.grid.cells().filter(|&cell| !layout.is_mine(cell) && cell.0 % 10 != 3);
        let turns =
            [Turn::Give { mines: layout.to_bits(), start: Cell(11) }, Turn::Question(Cell(4))];
        let flags = layout.mines().skip(4).step_by(3).map(Turn::Flag);
        for turn in turns.into_iter().chain(flags).chain(safe.map(Turn::Open)) {
            game.redo(&Entry::unsigned(Duration::ZERO, Move::of(&turn))).ok()?;
        }
        Some(game)
    }

    fn opening_of(&self, log: &[Entry]) -> Vec<Move> {
        log.iter().find_map(|entry| dealing::given_again(&entry.what)).into_iter().collect()
    }

    fn choices(&self) -> &'static [Choice] {
        &controls::CHOICES
    }

    fn actions(&self) -> &'static [Action] {
        &controls::REMAPPABLE
    }

    fn export(
        &self,
        level: &Level,
        log: &[Entry],
        _credits: &Credits,
        format: &str,
    ) -> Result<String, String> {
        if !["rawvf", "review"].contains(&format) {
            return Err("the formats for Minesweeper are rawvf and review".into());
        }
        let setup = if level.daily.is_some() {
            Some(together::daily_setup())
        } else {
            setup_of(&level.id.dared().unwrap_or_else(|| level.id.clone()))
        };
        let setup = setup.ok_or("that is a lesson, and not a whole game")?;
        if format == "review" {
            return Ok(notation::review_in_words(setup.shape.grid, &level::findings(setup, log)));
        }
        let turns = log.iter().map(|entry| entry.what.read().map(|turn| (entry.at, turn)));
        let turns: Vec<_> = turns.collect::<Result<_, _>>().map_err(|error| error.to_string())?;
        files::write_rawvf(setup, &turns).ok_or("that game ended before its mines were laid".into())
    }

    fn tools(&self) -> Option<Tools> {
        Some(Tools::of::<MinesweeperTool>())
    }

    fn analyzer(&self) -> Option<Analyzer> {
        Some(Analyzer { largest_file: files::LARGEST_FILE, analyze })
    }
}
