//! A lost game's last position, as a drill.

use super::{
    course::risks_of,
    drills::certain,
    exercise::{Exercise, Manner, Snapshot, Task},
    lesson::LessonMove,
};
use crate::{
    cabinet::{Annotation, Entry, Level, Move},
    games::minesweeper::{
        coach::{Proof, Sight, Wanted},
        naming,
        rules::{Round, Turn},
    },
};

/// The largest Survey. An exercise has to fit in one move.
const MOST_CELLS: usize = 900;

/// The move that poses it. `None` unless the game was lost while a cell was certainly safe.
pub fn exercise_from(level: &Level, log: &[Entry]) -> Option<Move> {
    let setup =
        naming::parse(&level.id.0).ok().filter(|setup| setup.shape.grid.area() <= MOST_CELLS)?;
    let mut round = Round::new(setup);
    for (_, turn) in Turn::all_of(log) {
        round.take(&turn).ok()?;
    }
    let fatal = *round.field.blown().last()?;
    let layout = round.disclosed()?;
    let before = Sight::before_last_opening(&round);
    Proof::find(&before, Wanted::SafeNear(fatal)).ok()??;

    // A flag that nothing proves would be a hint or a trap.
    let odds = before.odds().ok()?;
    let flags = before.flags.iter().copied().filter(|flag| odds[flag.index()] == Some(1.0));
    let open = before.grid().cells().filter(|&cell| before.position.number(cell).is_some());
    let board = Snapshot::new(layout, open, flags);
    let sight = Sight::of(&board.round()?);
    let proof = Proof::find(&sight, Wanted::SafeNear(fatal)).ok()??;
    let risks = risks_of(&sight)?;
    let exercise = Exercise {
        board,
        manner: Manner::Drill,
        task: Task::OpenAnySafe,
        safe: certain(&risks, 0.0),
        mines: certain(&risks, 1.0),
        focus: fatal,
        prompt: Annotation::new(format!(
            "You lost a game of {} here, at the cursor. Open a cell that is certainly safe.",
            level.short_title()
        )),
        solution: proof.pages(),
        closing: Annotation::new("Right! That cell was certainly safe."),
    };
    Some(Move::of(&LessonMove::Pose(vec![exercise])))
        .filter(|what| what.read::<LessonMove>().is_ok())
}
