//! The levels that are played alone: their ids, titles and leaderboards.

use std::sync::Arc;

use super::{
    coach::Findings,
    dealing,
    notation::MinesweeperNotation,
    rules::{DENSITIES, Density, Goal, Guessing, PRESETS, Round, Setup, Turn},
    specialities,
    view::MinesweeperView,
};
use crate::cabinet::{Assembly, Column, Entry, Game, Label, Leaderboard, Level, Measure};

pub const LABEL: Label = Label { command: "minesweeper", name: "Minesweeper" };

const TIMED_COLUMNS: &[Column] = &[Column::TIME, specialities::RATE_COLUMN];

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
        let has_choice = preset.guessing == Guessing::PlayersChoice;
        let no_guess = has_choice.then(|| Setup::new(preset, true));
        [Setup::new(preset, false)].into_iter().chain(no_guess)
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
        None if setup.preset.goal == Goal::ClearAndFlag => {
            vec![Leaderboard { specialities: specialities::WITH_FLAGS, ..ranked(&id, &title) }]
        }
        None => vec![Leaderboard { specialities: specialities::USUAL, ..ranked(&id, &title) }],
    };
    Level {
        title,
        blurb: setup.preset.blurb,
        leaderboards,
        deal: Arc::new(move |seed| dealing::shared(setup, seed)),
        review: Some(Arc::new(move |log| findings(setup, log).into_review())),
        ..Level::new(LABEL, &id, measure, move || start(setup))
    }
}

/// A new game, with no mines laid yet.
pub fn start(setup: Setup) -> Box<dyn Game> {
    let game = Assembly::new(Round::new(setup), MinesweeperView::new(setup));
    game.with_notation(&MinesweeperNotation).boxed()
}

/// The review of a game that was played with this setup.
pub fn findings(setup: Setup, log: &[Entry]) -> Findings {
    Findings::of(Round::new(setup), &Turn::all_of(log))
}
