//! The levels whose board is shared: the daily, races and co-op.

use std::time::Duration;

use super::{
    level, naming,
    rules::{Occasion, PRESETS, Preset, Setup, Shape},
};
use crate::cabinet::{Daily, Leaderboard, Level, LevelId, Measure, Penalty, Sharing};

const INTERMEDIATE: &Preset = &PRESETS[1];
const EXPERT: &Preset = &PRESETS[2];
const PENALTY: Penalty = Penalty { freeze: Duration::from_secs(10), cause: "A mine!" };

fn shared(preset: &'static Preset, occasion: Occasion) -> Setup {
    Setup { occasion, ..Setup::new(preset, true) }
}

fn classics(occasion: Occasion) -> impl Iterator<Item = Setup> {
    PRESETS.iter().map(move |preset| shared(preset, occasion)).filter(|setup| setup.no_guess)
}

fn custom_coop(shape: Shape) -> Setup {
    Setup { shape, ..shared(Preset::CUSTOM, Occasion::Coop) }
}

pub fn fixed_setups() -> impl Iterator<Item = Setup> {
    let large = ["50x30/300", "100x100/1800"].into_iter().filter_map(|shape| shape.parse().ok());
    classics(Occasion::Race).chain(classics(Occasion::Coop)).chain(large.map(custom_coop))
}

pub fn daily_setup() -> Setup {
    shared(INTERMEDIATE, Occasion::Daily)
}

pub fn daily(daily: Daily) -> Level {
    let blurb = "One board for everybody, one try, and a clock that does not stop.";
    // The first release titled these before there were others.
    let title = format!("Daily {}", daily.day);
    Level { blurb, ..level::of(daily_setup()).as_daily_titled(daily, title) }
}

/// A race's or a co-op's.
pub fn level_in_room(setup: Setup) -> Level {
    let alone = level::of(setup);
    let name = if setup.is_custom() { setup.shape.to_string() } else { setup.preset.id.into() };
    let title = if setup.is_custom() { name.as_str() } else { setup.preset.title };
    if setup.occasion == Occasion::Race {
        return Level {
            id: LevelId(format!("race {name}")),
            title: format!("Race · {title}"),
            blurb: "The same board for each. A mine freezes you for ten seconds.",
            measure: Measure::Rating,
            leaderboards: vec![Leaderboard::rated("race", "Race")],
            room: Some(Sharing::Race { penalty: Some(PENALTY) }),
            ..alone
        };
    }
    Level {
        id: LevelId(format!("coop {name}")),
        title: format!("Co-op · {title}"),
        blurb: "One board for all of you, and three lives between you.",
        leaderboards: Vec::new(),
        room: Some(Sharing::Coop),
        ..alone
    }
}

/// The board that follows `race` or `coop`, in a command or in a level's id.
pub fn parse(occasion: Occasion, words: &[&str]) -> Result<Setup, String> {
    let is_race = occasion == Occasion::Race;
    if words.is_empty() {
        return Ok(shared(if is_race { INTERMEDIATE } else { EXPERT }, occasion));
    }
    let names = if is_race {
        "race takes beginner, intermediate, expert or evil"
    } else {
        "coop takes beginner, intermediate, expert or evil, or a board as WxH/M"
    };
    let name = words.join(" ");
    match naming::parse(&name) {
        Ok(named) if named.is_custom() && !is_race => Ok(custom_coop(named.shape)),
        Ok(named) => {
            classics(occasion).find(|setup| setup.preset == named.preset).ok_or(names.into())
        }
        Err(why) if !is_race && name.contains(|c: char| c.is_ascii_digit()) => Err(why),
        Err(_) => Err(names.into()),
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::{
        cabinet::{Entry, Outcome, Status},
        games::minesweeper::{
            dealing,
            rules::{Layout, Turn},
        },
    };

    #[test]
    fn a_seed_always_gives_the_same_daily() {
        let setup = daily_setup();
        let opening = dealing::shared(setup, [7; 32]).unwrap();
        let Turn::Give { mines, .. } = opening.moves[0].read().unwrap() else { panic!() };
        insta::assert_snapshot!(
            Layout::from_bits(setup.shape.grid, &mines).unwrap().rows('.').join("\n")
        );
    }

    #[test]
    fn the_bot_wins_without_touching_a_mine() {
        for level in classics(Occasion::Race).map(level_in_room) {
            let opening = (level.deal)([1; 32]).unwrap();
            let mut game = (level.start)();
            for what in opening.moves.into_iter().chain(opening.solution) {
                game.redo(&Entry::unsigned(Duration::ZERO, what)).unwrap();
            }
            assert_eq!((game.status(), game.conduct().mishaps), (Status::Over(Outcome::Won), 0));
        }
    }
}
