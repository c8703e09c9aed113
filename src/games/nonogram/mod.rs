//! Nonogram: a picture from the runs of its rows and columns.

mod badges;
mod board;
mod file;
mod gallery;
pub mod generator;
mod hints;
mod line;
mod notation;
mod rules;
mod solver;
mod stroke;
#[cfg(test)]
mod tests;
mod tools;
mod view;

use clap::{Arg, ArgMatches, value_parser};

use self::{
    board::Board,
    gallery::PICTURES,
    generator::{SIDES, read_side},
    notation::SheetNotation,
    rules::{NonogramDeal, Sheet},
    stroke::Stroke,
    tools::NonogramTool,
    view::{SheetView, picker::GalleryPicker},
};
use crate::{
    cabinet::{
        Badge, Cabinet, Column, Dailies, Label, Level, LevelId, Measure, Opening, Picker,
        puzzle::{self, Dice, Family, LevelList},
        tool::Tools,
    },
    term::Hue,
    ui::{Action, Artwork, artwork},
};

const FAMILY: Family = Family {
    cabinet: Label { command: "nonogram", name: "Nonogram" },
    start: puzzle::assemble::<Sheet, SheetView, SheetNotation>,
    measure: Measure::Time,
    columns: &[Column::TIME],
    thought: 20,
};
const ABOUT: &str = "The numbers beside each row and column are its runs of filled cells, in order, \
                     with a gap between each two. Fill them in, and a picture appears.";
const GALLERY_BLURB: &str = "Named pictures, which take on colour when they are solved.";
const GALLERY_ID: &str = "nonogram-picture-";
const DAILY_SIDE: usize = 15;

pub struct Nonogram;

fn opening(solution: &Board, picture: Option<u16>) -> Opening {
    puzzle::opening::<Sheet>(
        NonogramDeal { clues: solution.clues(), picture },
        Stroke::all_of(solution),
    )
}

fn level(side: usize) -> Level {
    let blurb = "A new shape each time, which can be solved one line at a time.";
    let deal = move |dice: &mut Dice| Some(opening(&generator::generate(side, dice)?, None));
    FAMILY.level(&format!("nonogram-{side}"), &format!("{side}x{side} Nonogram"), blurb, deal)
}

/// By its place from 0. It has no leaderboard, since a picture can be learnt by heart.
fn gallery_level(index: usize) -> Option<Level> {
    let picture = PICTURES.get(index)?;
    let number = index + 1;
    let deal = move |_: &mut Dice| Some(opening(&picture.solution(), Some(index as u16)));
    let title = format!("Nonogram picture {number}");
    let level = FAMILY.level(&format!("{GALLERY_ID}{number}"), &title, GALLERY_BLURB, deal);
    Some(Level { leaderboards: Vec::new(), ..level })
}

fn solo_levels() -> Vec<Level> {
    SIDES.map(level).into()
}

impl Cabinet for Nonogram {
    fn label(&self) -> Label {
        FAMILY.cabinet
    }

    fn artwork(&self) -> Artwork {
        artwork!("art", Hue::Teal)
    }

    fn levels(&self) -> Vec<Level> {
        FAMILY.with_races(solo_levels())
    }

    fn unlisted_level(&self, id: &LevelId) -> Option<Level> {
        let number: usize = id.0.strip_prefix(GALLERY_ID)?.parse().ok()?;
        gallery_level(number.checked_sub(1)?).filter(|level| level.id == *id)
    }

    fn help(&self) -> &'static str {
        include_str!("help.txt")
    }

    fn arguments(&self, command: clap::Command) -> clap::Command {
        let size = Arg::new("SIZE").value_parser(read_side).help("5, 10, 15 or 20");
        let numbers = value_parser!(u16).range(1..=PICTURES.len() as i64);
        let picture =
            Arg::new("picture").long("picture").value_name("NUMBER").value_parser(numbers);
        command.arg(size).arg(picture.conflicts_with("SIZE").help("A picture of the gallery"))
    }

    fn choose(&self, arguments: &ArgMatches) -> Result<Option<Level>, String> {
        Ok(match arguments.get_one::<u16>("picture") {
            Some(&number) => gallery_level(usize::from(number) - 1),
            None => arguments.get_one("SIZE").copied().map(level),
        })
    }

    fn other_names(&self) -> &'static [&'static str] {
        &["nonograms"]
    }

    fn picker(&self) -> Option<Box<dyn Picker>> {
        let gallery = || -> Box<dyn Picker> { Box::new(GalleryPicker::new(gallery_level)) };
        Some(Box::new(LevelList::new(solo_levels(), ABOUT).with_page(
            "Gallery",
            GALLERY_BLURB,
            gallery,
        )))
    }

    fn dailies(&self) -> Option<Dailies> {
        Some(Dailies {
            series: "nonogram-daily",
            level: |daily| level(DAILY_SIDE).as_daily(daily),
            about: "One 15x15 puzzle for everybody, ranked by time.",
        })
    }

    fn badges(&self) -> &'static [Badge] {
        badges::BADGES
    }

    fn actions(&self) -> &'static [Action] {
        &[
            view::FILL,
            view::CROSS,
            view::CLEAR,
            view::LINE,
            view::TAP,
            puzzle::HINT,
            puzzle::UNDO,
            puzzle::REDO,
            puzzle::START_OVER,
        ]
    }

    fn tools(&self) -> Option<Tools> {
        Some(Tools::of::<NonogramTool>())
    }
}
