//! Solitaire: FreeCell and Klondike, two cabinets at one table.

mod badges;
mod card;
pub mod dealer;
mod hints;
mod notation;
mod places;
mod rules;
pub mod solver;
pub mod table;
#[cfg(test)]
mod tests;
mod tools;
mod view;

use clap::{Arg, ArgMatches};

use self::{
    dealer::{Deal, read_number},
    notation::PatienceNotation,
    rules::{CardAct, Patience},
    table::{Draw, Shift, Variant},
    tools::FreeCellTool,
    view::{PatienceView, picker::NumberPicker},
};
use crate::{
    cabinet::{
        Badge, Cabinet, Column, Dailies, Label, Level, LevelId, Measure, Opening, Picker,
        puzzle::{self, Dice, Family, HINT, LevelList, REDO, START_OVER, UNDO, WINNABLE},
        tool::Tools,
    },
    term::Hue,
    ui::{Action, Artwork, artwork, settings::Choice},
};

const FREECELL: Family = Family {
    cabinet: Label { command: "freecell", name: "FreeCell" },
    start: puzzle::assemble::<Patience, PatienceView, PatienceNotation>,
    measure: Measure::Time,
    columns: &[Column::TIME, Column::MOVES],
    thought: 8,
};
const KLONDIKE: Family =
    Family { cabinet: Label { command: "klondike", name: "Klondike" }, thought: 4, ..FREECELL };

const FREECELL_ABOUT: &str = "Bring each suit home, from the ace to the king. Build down in alternating \
                              colours, and park up to four cards in the free cells.";
const KLONDIKE_ABOUT: &str = "Bring each suit home, from the ace to the king. Build down in alternating \
                              colours, turn up the hidden cards, and draw from the stock.";
const NUMBERED_BLURB: &str = "A deal by its customary number. It is practice, and does not rank.";
/// It begins with `custom` so that it sorts before all dailies. A login reads only a limited number
/// of such levels, however many a player has tried.
const NUMBERED_ID: &str = "custom-freecell-";

pub struct FreeCell;
pub struct Klondike;

fn opening((deal, plan): (Deal, Vec<Shift>)) -> Opening {
    puzzle::opening::<Patience>(deal, plan.into_iter().map(CardAct::Shift))
}

fn level(variant: Variant) -> Level {
    let (family, id, title, blurb) = match variant {
        Variant::FreeCell => {
            (FREECELL, "freecell", "FreeCell", "Every card is face up, and every deal can be won.")
        }
        Variant::Klondike(Draw::One) => (
            KLONDIKE,
            "klondike-1",
            "Draw-one Klondike",
            "The stock turns a card at a time. Every deal can be won.",
        ),
        Variant::Klondike(Draw::Three) => (
            KLONDIKE,
            "klondike-3",
            "Draw-three Klondike",
            "The stock turns three cards at a time. Every deal can be won.",
        ),
    };
    family.level(id, title, blurb, move |dice: &mut Dice| {
        dealer::winnable(variant, dice).map(opening)
    })
}

fn numbered_level(number: u32) -> Level {
    let deal = move |_: &mut Dice| Some(opening(dealer::numbered(number)));
    let level = FREECELL.level(
        &format!("{NUMBERED_ID}{number}"),
        &format!("FreeCell deal {number}"),
        NUMBERED_BLURB,
        deal,
    );
    Level { leaderboards: Vec::new(), is_practice: true, ..level }
}

fn klondike_levels() -> Vec<Level> {
    [Draw::One, Draw::Three].map(Variant::Klondike).map(level).into()
}

impl Cabinet for FreeCell {
    fn label(&self) -> Label {
        FREECELL.cabinet
    }

    fn artwork(&self) -> Artwork {
        artwork!("art/freecell", Hue::Mint)
    }

    fn levels(&self) -> Vec<Level> {
        FREECELL.with_races(vec![level(Variant::FreeCell)])
    }

    fn unlisted_level(&self, id: &LevelId) -> Option<Level> {
        let number = read_number(id.0.strip_prefix(NUMBERED_ID)?).ok()?;
        Some(numbered_level(number)).filter(|level| level.id == *id)
    }

    fn help(&self) -> &'static str {
        concat!(include_str!("help/freecell.txt"), include_str!("help/controls.txt"))
    }

    fn arguments(&self, command: clap::Command) -> clap::Command {
        command.arg(
            Arg::new("NUMBER")
                .value_parser(read_number)
                .help("A deal by its customary number, as practice"),
        )
    }

    fn choose(&self, arguments: &ArgMatches) -> Result<Option<Level>, String> {
        Ok(Some(
            arguments
                .get_one("NUMBER")
                .copied()
                .map_or_else(|| level(Variant::FreeCell), numbered_level),
        ))
    }

    fn picker(&self) -> Option<Box<dyn Picker>> {
        let by_number = || -> Box<dyn Picker> { Box::new(NumberPicker::new(numbered_level)) };
        let list = LevelList::new(vec![level(Variant::FreeCell)], FREECELL_ABOUT);
        Some(Box::new(list.with_page("By number", NUMBERED_BLURB, by_number)))
    }

    fn dailies(&self) -> Option<Dailies> {
        Some(Dailies {
            series: "freecell-daily",
            level: |daily| level(Variant::FreeCell).as_daily(daily),
            about: "One deal for everybody, ranked by time.",
        })
    }

    fn badges(&self) -> &'static [Badge] {
        badges::FREECELL
    }

    fn choices(&self) -> &'static [Choice] {
        &[view::FREECELL_SWEEP]
    }

    fn actions(&self) -> &'static [Action] {
        &[
            view::TAKE,
            view::SEND,
            view::TO_CELL,
            view::GO_HOME,
            HINT,
            WINNABLE,
            UNDO,
            REDO,
            START_OVER,
        ]
    }

    fn tools(&self) -> Option<Tools> {
        Some(Tools::of::<FreeCellTool>())
    }
}

impl Cabinet for Klondike {
    fn label(&self) -> Label {
        KLONDIKE.cabinet
    }

    fn artwork(&self) -> Artwork {
        artwork!("art/klondike", Hue::Coral)
    }

    fn levels(&self) -> Vec<Level> {
        KLONDIKE.with_races(klondike_levels())
    }

    fn help(&self) -> &'static str {
        concat!(include_str!("help/klondike.txt"), include_str!("help/controls.txt"))
    }

    fn arguments(&self, command: clap::Command) -> clap::Command {
        let draw = Arg::new("draw").long("draw").value_name("CARDS").value_parser(["1", "3"]);
        command.arg(draw.help("How many cards a turn of the stock shows"))
    }

    fn choose(&self, arguments: &ArgMatches) -> Result<Option<Level>, String> {
        let draw = |cards: &String| if cards == "3" { Draw::Three } else { Draw::One };
        Ok(arguments.get_one("draw").map(draw).map(Variant::Klondike).map(level))
    }

    fn other_names(&self) -> &'static [&'static str] {
        &["solitaire", "patience"]
    }

    fn picker(&self) -> Option<Box<dyn Picker>> {
        Some(Box::new(LevelList::new(klondike_levels(), KLONDIKE_ABOUT)))
    }

    fn badges(&self) -> &'static [Badge] {
        badges::KLONDIKE
    }

    fn choices(&self) -> &'static [Choice] {
        &[view::KLONDIKE_SWEEP]
    }

    fn actions(&self) -> &'static [Action] {
        &[view::TAKE, view::SEND, view::TURN, view::GO_HOME, HINT, WINNABLE, UNDO, REDO, START_OVER]
    }
}
