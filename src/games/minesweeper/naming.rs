//! A level as people name it, in a command, a room, a leaderboard or a tool.

use clap::Args;

use super::{
    level,
    rules::{DENSITIES, Density, Guessing, Preset, Setup, Shape},
};
use crate::term::printable;

const LEVEL_NAMES: &str = "the levels are beginner, intermediate, expert, evil, easy, medium, hard, hunt, survey and custom";
/// Words that may come with a level's name, and add nothing to it.
const FILLERS: [&str; 5] = ["minesweeper", "hazard", "level", "board", "mines"];

#[derive(Args, Default)]
pub struct Options {
    /// beginner, intermediate, expert, evil, easy, medium, hard, hunt, survey, or custom WxH/M
    pub level: Vec<String>,
    /// Only boards that logic alone can clear
    #[arg(long, aliases = ["ng", "noguess", "no-guessing"])]
    pub no_guess: bool,
    /// A survey's side, from 5 to 30
    #[arg(long, value_name = "N")]
    pub size: Option<String>,
    /// A survey's: beginner, easy, medium or hardy
    #[arg(long, value_name = "NAME")]
    pub density: Option<String>,
}

/// A name taken apart.
#[derive(Default)]
struct LevelWords {
    /// The level's, and then perhaps a survey's density.
    names: Vec<String>,
    numbers: Vec<u32>,
    no_guess: bool,
}

impl LevelWords {
    fn of(text: &str) -> Self {
        let text = text.to_lowercase().replace("--", "");
        let mut read = Self::default();
        let words = text.split([' ', ',', '/', '_', ':', '·']).filter(|word| !word.is_empty());
        let mut parts = words.flat_map(|word| word.split('-')).peekable();
        while let Some(part) = parts.next() {
            let says_no_guess = ["ng", "noguess"].contains(&part)
                || part == "no" && parts.next_if(|next| next.starts_with("guess")).is_some();
            if says_no_guess {
                read.no_guess = true;
            } else if let Some(numbers) = numbers_in(part) {
                read.numbers.extend(numbers);
            } else if !FILLERS.contains(&part) {
                read.names.push(part.into());
            }
        }
        read
    }
}

/// Of `30` or `30x16`. A lone `x` has none.
fn numbers_in(part: &str) -> Option<Vec<u32>> {
    let numbers = part.split(['x', '×', '*']).filter(|number| !number.is_empty());
    numbers.map(|number| number.parse().ok()).collect::<Option<_>>().filter(|_| !part.is_empty())
}

fn base(name: &str) -> Option<Setup> {
    match name {
        "custom" => Some(Setup::new(Preset::CUSTOM, false)),
        "survey" => Some(Setup::survey(Setup::SURVEY_SIZE, Setup::SURVEY_DENSITY)),
        _ => level::fixed_setups().find(|setup| setup.preset.id == name),
    }
}

/// Whether a command that begins with this word is about a level.
pub fn begins_name(word: &str) -> bool {
    let words = LevelWords::of(word);
    let is_flag = word.starts_with('-');
    match words.names.first() {
        Some(name) => base(name).is_some(),
        None => words.numbers.len() > 1 || word == "hazard" || words.no_guess && !is_flag,
    }
}

/// A level's id, or its name in any of the usual ways.
pub fn parse(text: &str) -> Result<Setup, String> {
    let options = Options { level: vec![text.into()], ..Options::default() };
    options.setup()?.ok_or(LEVEL_NAMES.into())
}

impl Options {
    /// `None` if they name no level.
    pub fn setup(self) -> Result<Option<Setup>, String> {
        let mut words = LevelWords::of(&self.level.join(" "));
        words.no_guess |= self.no_guess;
        let has_survey_options = self.size.is_some() || self.density.is_some();
        let name = match (words.names.is_empty(), words.numbers.is_empty()) {
            (false, _) => words.names.remove(0),
            (true, false) => "custom".into(),
            _ if words.no_guess || has_survey_options => return Err(LEVEL_NAMES.into()),
            _ => return Ok(None),
        };
        let mut setup = base(&name).ok_or(LEVEL_NAMES)?;
        let wrong_call = || format!("{name} takes {}", usage(setup));
        if words.no_guess && setup.preset.guessing == Guessing::Possible {
            return Err(wrong_call());
        }
        if setup.is_survey() {
            words.numbers.dedup();
            let (Some(density), Some(size)) =
                (at_most_one(words.names), at_most_one(words.numbers))
            else {
                return Err(wrong_call());
            };
            let size = self.size.or(size.map(|size| size.to_string()));
            return survey(size, self.density.or(density)).map(Some);
        }
        match words.numbers[..] {
            _ if has_survey_options || !words.names.is_empty() => return Err(wrong_call()),
            [width, height, mines] if setup.is_custom() => {
                setup.shape = Shape::new(width, height, mines)?
            }
            [] if !setup.is_custom() => {}
            _ => return Err(wrong_call()),
        }
        setup.no_guess |= words.no_guess;
        Ok(Some(setup))
    }
}

fn usage(setup: Setup) -> &'static str {
    match setup {
        _ if setup.is_custom() => "a board as WxH/M, such as 30x24/667, and --no-guess",
        _ if setup.is_survey() => "--size N and --density NAME",
        _ if setup.preset.guessing == Guessing::Possible => "no options",
        _ => "only --no-guess",
    }
}

/// `None` if there are more.
fn at_most_one<T>(mut all: Vec<T>) -> Option<Option<T>> {
    (all.len() <= 1).then(|| all.pop())
}

fn survey(size: Option<String>, density_name: Option<String>) -> Result<Setup, String> {
    let density = density_name.as_deref().map_or(Ok(Setup::SURVEY_DENSITY), density)?;
    let size = size.map_or(Some(Setup::SURVEY_SIZE), |size| size.parse().ok());
    let size = size.filter(|size| Setup::SURVEY_SIZES.contains(size));
    Ok(Setup::survey(size.ok_or("a survey's size goes from 5 to 30")?, density))
}

fn density(name: &str) -> Result<&'static Density, String> {
    DENSITIES.iter().find(|density| density.name == name).ok_or_else(|| {
        format!("the densities are beginner, easy, medium and hardy, not '{}'", printable(name))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn id_of(name: &str) -> Result<String, String> {
        parse(name).map(|setup| level::of(setup).id.0)
    }

    #[test]
    fn a_level_is_named_by_its_id_and_by_its_title() {
        for level in level::fixed_setups().map(level::of) {
            assert_eq!(id_of(&level.id.0), Ok(level.id.0.clone()));
            assert_eq!(id_of(&level.title), Ok(level.id.0));
        }
    }

    #[test]
    fn a_level_is_named_in_other_words() {
        let cases = [
            (
                "expert-ng",
                "Expert NG|expert no guess|no-guess expert|Minesweeper expert --no-guess",
            ),
            ("evil", "EVIL|evil ng"),
            ("hunt", "hazard-hunt"),
            ("custom 30x24/99", "custom 30 24 99|30X24/99|30x24x99|30 x 24, 99 mines|30×24:99"),
            ("custom-ng 30x16/170", "custom-ng 30x16/170|30 16 170 ng"),
            ("survey-easy-10", "survey|survey easy|survey-easy"),
            ("survey-hardy-5", "survey 5 Hardy|survey hardy 5x5"),
        ];
        for (id, names) in cases {
            for name in names.split('|') {
                assert_eq!(id_of(name), Ok(id.into()), "{name}");
            }
        }
    }

    #[test]
    fn wrong_names_say_what_is_allowed() {
        let cases = [
            ("custom 3x3/9", "a 3x3 board takes 1 to 8 mines"),
            ("custom 101x3/9", "width and height go from 2 to 100"),
            ("custom 9x9/-5", "custom takes a board as WxH/M, such as 30x24/667, and --no-guess"),
            ("custom 30 24", "custom takes a board as WxH/M, such as 30x24/667, and --no-guess"),
            ("survey 31", "a survey's size goes from 5 to 30"),
            ("hard --no-guess", "hard takes no options"),
            ("survey 10x20", "survey takes --size N and --density NAME"),
            ("expert 9", "expert takes only --no-guess"),
            ("expert evil", "expert takes only --no-guess"),
        ];
        for (name, error) in cases {
            assert_eq!(id_of(name), Err(error.into()));
        }
    }
}
