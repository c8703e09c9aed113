//! The first lesson: one small board, played a move at a time.

use super::{
    course::Drawing,
    drills,
    exercise::{Exercise, Manner, Snapshot, Task, blank_round},
};
use crate::{
    cabinet::{Annotation, Meaning},
    games::minesweeper::{
        coach::{Reasoner, Sight},
        rules::{Cell, Layout, Round, Turn},
    },
};

const ROWS: &[&str] = &[
    ".........", //
    "........*",
    ".....*...",
    ".....*...",
    "..*......",
    "...**....",
];

/// A move to make, and the number that shows it.
struct Step {
    turn: Turn,
    number: Option<Cell>,
    words: &'static str,
}

const fn at(column: u16, row: u16) -> Cell {
    Cell(9 * row + column)
}

const STEPS: [Step; 5] = [
    Step {
        turn: Turn::Open(at(2, 1)),
        number: None,
        words: "Six mines hide under these cells, and you win by opening all the others. The \
                first cell is always safe. Open the marked one.",
    },
    Step {
        turn: Turn::Flag(at(5, 2)),
        number: Some(at(4, 1)),
        words: "A number counts the mines in the eight cells around it. This 1 touches just one \
                covered cell, so that is its mine. Flag it.",
    },
    Step {
        turn: Turn::Open(at(6, 2)),
        number: Some(at(5, 1)),
        words: "Good. The next 1 touches your flag, so it has its mine already. Its other \
                covered cell must be safe. Open it.",
    },
    Step {
        turn: Turn::Flag(at(5, 3)),
        number: Some(at(4, 2)),
        words: "This 2 has one flag, and needs one more mine. Only one cell is left for it. \
                Flag that too.",
    },
    Step {
        turn: Turn::Chord(at(6, 2)),
        number: Some(at(6, 2)),
        words: "This 2 has both its flags. Play the number itself, and all its other cells open \
                at once. That is a chord.",
    },
];

pub fn exercises() -> Vec<Exercise> {
    let drawing = Drawing::of(ROWS);
    let layout = Layout::new(drawing.grid, drawing.cells_with("*"));
    let mut round = blank_round(layout.clone());
    let mut exercises = Vec::new();
    for Step { turn, number, words } in &STEPS {
        let board = Snapshot::of(&layout, &round);
        let Some(cell) = turn.cell() else { continue };
        round.take(turn).ok();
        let prompt = Annotation::new(*words).marking(Meaning::Evidence, *number);
        let (task, safe, mines, prompt) = match turn {
            Turn::Flag(_) => (
                Task::Settle(vec![cell]),
                Vec::new(),
                vec![cell],
                prompt.marking(Meaning::Bad, [cell]),
            ),
            Turn::Chord(_) => (Task::Chord(cell), Vec::new(), Vec::new(), prompt),
            _ => (
                Task::Settle(vec![cell]),
                vec![cell],
                Vec::new(),
                prompt.marking(Meaning::Good, [cell]),
            ),
        };
        exercises.push(guided(board, task, safe, mines, prompt));
    }
    let rest: Vec<Cell> =
        drawing.cells_with(".").filter(|&cell| round.field.can_open(cell)).collect();
    let prompt = Annotation::new(
        "Now open the rest by yourself. Look for a number with just enough covered cells, or \
         with all its flags. No mine can hurt you here.",
    );
    let board = Snapshot::of(&layout, &round);
    let last = guided(board, Task::Settle(rest.clone()), rest, layout.mines().collect(), prompt);
    exercises.push(Exercise { solution: way_to_the_end(round), ..last });
    exercises
}

fn guided(
    board: Snapshot,
    task: Task,
    safe: Vec<Cell>,
    mines: Vec<Cell>,
    prompt: Annotation,
) -> Exercise {
    Exercise {
        board,
        manner: Manner::Guided,
        task,
        safe,
        mines,
        focus: at(2, 1),
        prompt,
        solution: Vec::new(),
        closing: Annotation::new(
            "Cleared! That is the whole game, and you are ready for a Beginner board. The other \
             lessons are for when one number is not enough.",
        ),
    }
}

/// A page for each step, by single numbers.
fn way_to_the_end(mut round: Round) -> Vec<Annotation> {
    let mut pages = Vec::new();
    while !round.status().is_over() {
        let found = Reasoner::trusting(&Sight::of(&round)).next(at(0, 0)).unwrap_or_default();
        let Some(step) = found.first() else { break };
        pages.push(step.marked_on(Annotation::new(step.words())));
        drills::play(&mut round, step);
    }
    pages
}
