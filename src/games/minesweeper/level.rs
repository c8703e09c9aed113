//! Setups under their names: commands, level ids and leaderboards.

use std::sync::Arc;

use clap::Parser;

use super::{
    dealing,
    notation::MinesweeperNotation,
    rules::{DENSITIES, Density, Guessing, PRESETS, Preset, Round, Setup},
    view::MinesweeperView,
};
use crate::{
    cabinet::{Assembly, Column, Game, Label, Leaderboard, Level, Measure},
    term::printable,
};

pub const LABEL: Label = Label { command: "minesweeper", name: "Minesweeper" };
const LEVEL_NAMES: &str = "the levels are beginner, intermediate, expert, evil, easy, medium, hard, hunt, survey and custom";
const TIMED_COLUMNS: &[Column] = &[
    Column::TIME,
    Column { title: "3BV/s", show: |_, game| format!("{:.2}", game.figure("bbbv_per_second")) },
];

/// A Survey's id is `survey-DENSITY-SIZE`.
const SURVEY_COLUMNS: &[Column] = &[
    Column { title: "difficulty", show: |id, _| id.0.split('-').nth(1).unwrap_or("").into() },
    Column { title: "size", show: |id, _| id.0.split('-').nth(2).unwrap_or("").into() },
    Column::MOVES,
    Column::SCORE,
];

/// Those that are played alone.
pub fn fixed_setups() -> impl Iterator<Item = Setup> {
    let presets = PRESETS.iter().flat_map(|preset| {
        let has_twin = preset.guessing == Guessing::PlayersChoice;
        [false, true].into_iter().take(1 + usize::from(has_twin)).map(|ng| Setup::new(preset, ng))
    });
    let sizes = |density| Setup::SURVEY_SIZES.map(move |size| Setup::survey(size, density));
    presets.chain(DENSITIES.iter().flat_map(sizes))
}

fn chose_no_guess(setup: Setup) -> bool {
    setup.no_guess && setup.preset.guessing == Guessing::PlayersChoice
}

fn id(setup: Setup) -> String {
    let name = setup.preset.id;
    let suffix = if chose_no_guess(setup) { "-ng" } else { "" };
    match setup.density {
        Some(density) => format!("{name}-{}-{}", density.name, setup.shape.grid.width),
        None if setup.is_custom() => format!("{name}{suffix} {}", setup.shape),
        None => format!("{name}{suffix}"),
    }
}

/// The level at which this setup is played.
pub fn of(setup: Setup) -> Level {
    let id = id(setup);
    let name = setup.preset.title;
    let suffix = if chose_no_guess(setup) { " · no guessing" } else { "" };
    let size = setup.shape.grid.width;
    let title = match setup.density {
        Some(density) => format!("{name} · {} {size}x{size}", density.name),
        None if setup.is_custom() => format!("{name} {}{suffix}", setup.shape),
        None => format!("{name}{suffix}"),
    };
    let (measure, columns) = if setup.is_survey() {
        (Measure::Score, SURVEY_COLUMNS)
    } else {
        (Measure::Time, TIMED_COLUMNS)
    };
    let ranked = |id: &str, title: &str| Leaderboard::new(id, title, measure, columns);
    let leaderboards = match setup.density {
        Some(Density { name: density, .. }) => vec![
            Leaderboard { listed: false, ..ranked(&id, &title) },
            ranked(&format!("survey-{density}"), &format!("{name} · {density}")),
        ],
        None if setup.is_custom() => Vec::new(),
        None => vec![ranked(&id, &title)],
    };
    Level {
        title,
        blurb: setup.preset.blurb,
        leaderboards,
        deal: Arc::new(move |seed| dealing::shared(setup, seed)),
        ..Level::new(LABEL, &id, measure, move || start(setup))
    }
}

/// A new game, with no mines laid yet.
pub fn start(setup: Setup) -> Box<dyn Game> {
    let game = Assembly::new(Round::new(setup), MinesweeperView::new(setup));
    game.with_notation(&MinesweeperNotation).boxed()
}

#[derive(Parser)]
#[command(no_binary_name = true, about = None)]
pub struct Options {
    /// beginner, intermediate, expert, evil, easy, medium, hard, hunt, survey or custom
    level: Option<String>,
    /// A custom board, such as 30x24/667
    #[arg(value_name = "WxH/M")]
    shape: Option<String>,
    /// Only boards that logic alone can clear
    #[arg(long)]
    no_guess: bool,
    /// A survey's side, from 5 to 30
    #[arg(long, value_name = "N")]
    size: Option<String>,
    /// A survey's: beginner, easy, medium or hardy
    #[arg(long, value_name = "NAME")]
    density: Option<String>,
}

/// The setup that a level's name stands for, before any options.
pub fn named(name: &str) -> Option<Setup> {
    match name {
        "custom" | "custom-ng" => Some(Setup::new(Preset::CUSTOM, name.ends_with("-ng"))),
        "survey" => Some(Setup::survey(Setup::SURVEY_SIZE, Setup::SURVEY_DENSITY)),
        _ => fixed_setups().find(|&setup| id(setup) == name),
    }
}

/// Reads a level's id, or a name with its options. `None` if the first word names no level.
pub fn parse(text: &str) -> Option<Result<Setup, String>> {
    let options = Options::try_parse_from(text.split(' ')).ok()?;
    named(options.level.as_deref()?)?;
    chosen(options).transpose()
}

/// `None` if the options name no level.
pub fn chosen(options: Options) -> Result<Option<Setup>, String> {
    let Some(name) = options.level.clone() else {
        let has_options = options.no_guess || options.size.is_some() || options.density.is_some();
        return if has_options { Err(LEVEL_NAMES.into()) } else { Ok(None) };
    };
    let base = named(&name).ok_or(LEVEL_NAMES)?;
    let usage = match base {
        _ if base.is_custom() => "a board as WxH/M, such as 30x24/667, and --no-guess",
        _ if base.is_survey() => "--size N and --density NAME",
        _ if base.preset.guessing == Guessing::Possible => "no options",
        _ => "only --no-guess",
    };
    let fits = options.shape.is_some() == base.is_custom()
        && (base.is_survey() || options.size.is_none() && options.density.is_none())
        && (!options.no_guess || base.preset.guessing != Guessing::Possible);
    if !fits {
        return Err(format!("{name} takes {usage}"));
    }
    adjust(base, options).map(Some)
}

fn adjust(mut setup: Setup, options: Options) -> Result<Setup, String> {
    setup.no_guess |= options.no_guess;
    if let Some(shape) = options.shape {
        setup.shape = shape.parse()?;
    }
    let Some(mut density) = setup.density else { return Ok(setup) };
    if let Some(name) = options.density {
        density = DENSITIES.iter().find(|density| density.name == name).ok_or_else(|| {
            format!(
                "the densities are beginner, easy, medium and hardy, not '{}'",
                printable(&name)
            )
        })?;
    }
    let size = options.size.map_or(Some(setup.shape.grid.width), |size| size.parse().ok());
    let size = size.filter(|size| Setup::SURVEY_SIZES.contains(size));
    Ok(Setup::survey(size.ok_or("a survey's size goes from 5 to 30")?, density))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(command: &str) -> Result<String, String> {
        parse(command).unwrap().map(id)
    }

    #[test]
    fn commands_name_levels() {
        let cases = [
            ("expert --no-guess", "expert-ng"),
            ("evil --no-guess", "evil"),
            ("custom 30x24/667", "custom 30x24/667"),
            ("custom --no-guess 30x16/170", "custom-ng 30x16/170"),
            ("survey", "survey-easy-10"),
            ("survey --size 5 --density hardy", "survey-hardy-5"),
        ];
        for (command, level) in cases {
            assert_eq!((parsed(command), parsed(level)), (Ok(level.into()), Ok(level.into())));
        }
    }

    #[test]
    fn wrong_commands_say_what_is_allowed() {
        let cases = [
            ("custom 3x3/9", "a 3x3 board takes 1 to 8 mines"),
            ("custom 101x3/9", "width and height go from 2 to 100"),
            ("survey --size 31", "a survey's size goes from 5 to 30"),
            ("hard --no-guess", "hard takes no options"),
            ("expert --size 9", "expert takes only --no-guess"),
        ];
        for (command, error) in cases {
            assert_eq!(parsed(command), Err(error.into()));
        }
    }
}
