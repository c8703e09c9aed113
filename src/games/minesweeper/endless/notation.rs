//! The endless minefield in words.

use super::{
    ground::Ground,
    rules::{FOR_A_MISTAKE, FREEZE, Verb},
};
use crate::{
    cabinet::world::{Gains, Plot, Point, WorldMove, WorldNotation},
    ui::format,
};

const HELP: &str = "\
open X Y: open a hidden cell beside an open one, for 1 point a cell
flag X Y: flag a mine, for 5 points. A mine or a wrong flag costs 25 and ten seconds
chord X Y: open all around a number whose mines are found
In the rows a dot is hidden, a digit is open, # is a flag and X a mine that went off.";

pub struct EndlessNotation;

impl WorldNotation for EndlessNotation {
    fn read(&self, verb: &str, at: Point) -> Option<WorldMove> {
        match verb {
            "open" | "o" => Some(Verb::Open.at(at)),
            "flag" | "f" => Some(Verb::Flag.at(at)),
            "chord" | "c" => Some(Verb::Chord.at(at)),
            _ => None,
        }
    }

    fn sign(&self, plot: Plot) -> char {
        match Ground::of(plot) {
            Ground::Hidden => '.',
            Ground::Open(number) | Ground::Misflagged(number) => char::from(b'0' + number),
            Ground::Flag(_) => '#',
            Ground::Blown => 'X',
        }
    }

    fn word(&self, plot: Plot) -> String {
        match Ground::of(plot) {
            Ground::Hidden => "hidden".into(),
            Ground::Open(number) | Ground::Misflagged(number) => number.to_string(),
            Ground::Flag(_) => "flag".into(),
            Ground::Blown => "mine".into(),
        }
    }

    fn tell(&self, plot: Plot, gains: Gains) -> String {
        let cost =
            format!("That costs {} points and {} seconds.", -FOR_A_MISTAKE, FREEZE.as_secs());
        match Ground::of(plot) {
            _ if gains.opened > 0 => {
                format!("Opened {}.", format::plural(gains.opened as usize, "cell"))
            }
            Ground::Flag(_) => "Flagged a mine.".into(),
            Ground::Blown => format!("A mine! {cost}"),
            _ => format!("That was no mine. {cost}"),
        }
    }

    fn help(&self) -> &'static str {
        HELP
    }
}
