//! The levels whose board is shared: the daily, races and co-op.

use std::sync::Arc;

use rand::{SeedableRng, rngs::ChaCha8Rng};

use super::{
    game::MinesweeperGame,
    level as alone,
    rules::{Cell, Field, Layout, PRESETS, Preset, Setup, Turn},
    solver::{self, Position},
};
use crate::{
    cabinet::{Column, Leaderboard, LeaderboardId, Level, LevelId, Measure, Mode, Move, Opening},
    games::catalogue,
};

const RATING_COLUMNS: &[Column] = &[Column { title: "rating", ..Column::SCORE }];
const INTERMEDIATE: &Preset = &PRESETS[1];
const EXPERT: &Preset = &PRESETS[2];

fn shared(preset: &'static Preset, mode: Mode) -> Setup {
    Setup { mode, ..Setup::new(preset, true) }
}

fn classics(mode: Mode) -> impl Iterator<Item = Setup> {
    PRESETS.iter().map(move |preset| shared(preset, mode)).filter(|setup| setup.no_guess)
}

pub fn fixed_setups() -> impl Iterator<Item = Setup> {
    let large = ["50x30/300", "100x100/1800"].into_iter().filter_map(|shape| shape.parse().ok());
    let large = large.map(|shape| Setup { shape, ..shared(Preset::CUSTOM, Mode::Coop) });
    classics(Mode::Race).chain(classics(Mode::Coop)).chain(large)
}

pub fn level(setup: Setup) -> Level {
    let alone = alone::of(Setup { mode: Mode::Solo, no_guess: false, ..setup });
    let (name, title) = match setup.is_custom() {
        true => (setup.shape.to_string(), setup.shape.to_string()),
        false => (setup.preset.id.into(), setup.preset.title.into()),
    };
    let start = Arc::new(move || Box::new(MinesweeperGame::new(setup)) as _);
    let level = Level { mode: setup.mode, start, ..alone };
    match setup.mode {
        Mode::Solo => level,
        Mode::Daily(day) => {
            let id = LevelId::daily(day);
            let title = format!("Daily {day}");
            let own = |board: &Leaderboard| Leaderboard {
                id: LeaderboardId(id.0.clone()),
                title: title.clone(),
                ..board.clone()
            };
            let blurb = "One board for everybody, one try, and a clock that does not stop.";
            Level {
                leaderboards: level.leaderboards.iter().map(own).collect(),
                id,
                title,
                blurb,
                ..level
            }
        }
        Mode::Race => {
            let measure = Measure::Rating;
            let columns = RATING_COLUMNS;
            let board = Leaderboard {
                id: LeaderboardId("race".into()),
                title: "Race".into(),
                measure,
                columns,
                listed: true,
                is_real_time: false,
            };
            let id = LevelId(format!("race {name}"));
            let title = format!("Race · {title}");
            let blurb = "The same board for each. A mine freezes you for ten seconds.";
            Level { id, title, blurb, measure, leaderboards: vec![board], ..level }
        }
        Mode::Coop => {
            let id = LevelId(format!("coop {name}"));
            let title = format!("Co-op · {title}");
            let blurb = "One board for all of you, and three lives between you.";
            Level { id, title, blurb, leaderboards: Vec::new(), ..level }
        }
    }
}

/// `None` if the first word is none of these levels'.
pub fn parse(words: &[&str]) -> Option<Result<Setup, String>> {
    let (&first, rest) = words.split_first()?;
    // Every shared board is dealt without a guess anyway.
    let rest: Vec<&str> =
        rest.iter().copied().filter(|word| !["--no-guess", "custom"].contains(word)).collect();
    let classic = |mode, name: &str| {
        let found = classics(mode).find(|setup| setup.preset.id == name.trim_end_matches("-ng"));
        found.ok_or(format!("{first} takes beginner, intermediate, expert or evil"))
    };
    Some(match (first, &rest[..]) {
        ("race", []) => Ok(shared(INTERMEDIATE, Mode::Race)),
        ("coop", []) => Ok(shared(EXPERT, Mode::Coop)),
        ("coop", [shape]) if shape.contains('/') => {
            shape.parse().map(|shape| Setup { shape, ..shared(Preset::CUSTOM, Mode::Coop) })
        }
        ("race", [name]) => classic(Mode::Race, name),
        ("coop", [name]) => classic(Mode::Coop, name).map_err(|why| why + ", or a board as WxH/M"),
        ("race" | "coop", _) => Err(format!("{first} takes one level")),
        _ => {
            let day =
                if first == "daily" { catalogue::today() } else { LevelId(first.into()).day()? };
            match () {
                () if !rest.is_empty() => Err("daily takes no options".into()),
                () if day > catalogue::today() => Err("that day has not come yet".into()),
                () => Ok(shared(INTERMEDIATE, Mode::Daily(day))),
            }
        }
    })
}

pub fn deal(setup: Setup, seed: [u8; 32]) -> Option<Opening> {
    let mut rng = ChaCha8Rng::from_seed(seed);
    let start = setup.shape.grid.middle();
    // Co-op promises no guess-free board, and has lives to spend where there is none.
    let any = Some(Setup { no_guess: false, ..setup }).filter(|_| setup.mode == Mode::Coop);
    let layout =
        solver::deal(setup, start, &mut rng).or_else(|| solver::deal(any?, start, &mut rng))?;
    let solution = if setup.mode == Mode::Race { solve(&layout, start) } else { Vec::new() };
    Some(Opening { first: Move::of(&Turn::Give { mines: layout.to_bits(), start }), solution })
}

/// Always the nearest cell that the numbers prove safe.
fn solve(layout: &Layout, start: Cell) -> Vec<Move> {
    let mut field = Field::new(layout.shape());
    let grid = layout.grid;
    field.lay(layout.clone());
    let open = |&cell: &Cell| {
        field.open(cell).ok()?;
        let odds = Position::of(&field).odds().ok()?;
        grid.cells()
            .filter(|next| odds[next.index()] == Some(0.0))
            .min_by_key(|&next| grid.distance(cell, next))
    };
    std::iter::successors(Some(start), open).map(|cell| Move::of(&Turn::Open(cell))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cabinet::{Outcome, Status};

    #[test]
    fn a_seed_always_gives_the_same_daily() {
        let setup = parse(&["daily-2026-01-01"]).unwrap().unwrap();
        let Turn::Give { mines, .. } = deal(setup, [7; 32]).unwrap().first.read().unwrap() else {
            panic!()
        };
        insta::assert_snapshot!(
            Layout::from_bits(setup.shape.grid, &mines).unwrap().rows('.').join("\n")
        );
        assert!(parse(&["daily-9999-01-01"]).unwrap().is_err());
    }

    #[test]
    fn the_bot_wins_without_touching_a_mine() {
        for setup in classics(Mode::Race) {
            let opening = deal(setup, [1; 32]).unwrap();
            let mut game = (level(setup).start)();
            [opening.first]
                .iter()
                .chain(&opening.solution)
                .for_each(|what| _ = game.apply(what).unwrap());
            assert_eq!((game.status(), game.mishaps()), (Status::Over(Outcome::Won), 0));
        }
    }
}
