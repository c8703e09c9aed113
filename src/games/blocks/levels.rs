//! A level for each mode.

use super::{
    bot::BlocksBot,
    rules::{Mode, Run, figure},
    view::{BlocksView, way_of_play},
};
use crate::cabinet::{Assembly, Column, Game, Label, Leaderboard, Level, Measure, Sharing};

pub const LABEL: Label = Label { command: "blocks", name: "Blocks" };

const SPEED: Column =
    Column { title: "pps", show: |_, game| format!("{:.2}", game.figure(figure::PIECES_A_SECOND)) };
const KEYS: Column = Column {
    title: "keys",
    show: |_, game| way_of_play(game.figure(figure::HELD_KEYS) > 0.0).into(),
};

fn start(mode: Mode) -> Box<dyn Game> {
    Assembly::new(Run::new(mode), BlocksView::default()).with_bot(&BlocksBot).boxed()
}

fn alone(mode: Mode, word: &str, measure: Measure, blurb: &'static str) -> Level {
    let id = format!("blocks-{word}");
    let title = format!("Blocks {word}");
    let columns: &[Column] = match measure {
        Measure::Time => &[Column::TIME, SPEED, KEYS],
        _ => &[Column::SCORE, SPEED, KEYS],
    };
    let leaderboards =
        vec![Leaderboard { judges_pace: true, ..Leaderboard::new(&id, &title, measure, columns) }];
    let level = Level::new(LABEL, &id, measure, move || start(mode));
    Level { title, blurb, leaderboards, ..level }.in_real_time()
}

pub fn of(mode: Mode) -> Level {
    match mode {
        Mode::Sprint => alone(mode, "sprint", Measure::Time, "Clear 40 lines as fast as you can."),
        Mode::Marathon => alone(
            mode,
            "marathon",
            Measure::Score,
            "150 lines for points. It starts slowly, and speeds up every ten.",
        ),
        Mode::Ultra => {
            alone(mode, "ultra", Measure::Score, "As many points as you can make in two minutes.")
        }
        Mode::Dig => {
            alone(mode, "dig", Measure::Time, "Dig through ten rows of garbage as fast as you can.")
        }
        Mode::Battle => {
            let blurb = "The same pieces for each. Clears send garbage: outlast the rest.";
            let race = Level::race(LABEL, "survival", blurb, || start(Mode::Battle));
            Level { room: Some(Sharing::Battle), is_real_time: true, ..race }
        }
    }
}

pub fn solo() -> Vec<Level> {
    [Mode::Sprint, Mode::Marathon, Mode::Ultra, Mode::Dig].map(of).into()
}
