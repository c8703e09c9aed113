//! What is taught, in its order, with a picture of each pattern.

use super::exercise::{Exercise, Manner, Snapshot, Task};
use crate::{
    cabinet::{Annotation, Meaning},
    games::minesweeper::{
        coach::{Pattern, Sight},
        rules::{Cell, Grid, Layout},
    },
};

pub struct Topic {
    /// As it is typed. It is a part of the level's id.
    pub word: &'static str,
    pub title: &'static str,
    pub blurb: &'static str,
    pub syllabus: Syllabus,
}

#[derive(Clone, Copy)]
pub enum Syllabus {
    Tutorial,
    /// An example, and then drills.
    Drilled(Skill, Example),
    Mistakes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skill {
    Pattern(Pattern),
    Guessing,
}

#[derive(Clone, Copy)]
pub struct Example {
    pub words: &'static str,
    /// Covered: `*` a mine, `.` safe, `!` a mine to flag, `o` a cell to open, `F` a flag.
    /// Open: `n` a number of the pattern, `_` any other.
    pub rows: &'static [&'static str],
}

const fn drilled(
    word: &'static str,
    title: &'static str,
    blurb: &'static str,
    skill: Skill,
    words: &'static str,
    rows: &'static [&'static str],
) -> Topic {
    Topic { word, title, blurb, syllabus: Syllabus::Drilled(skill, Example { words, rows }) }
}

pub const COURSE: [Topic; 10] = [
    Topic {
        word: "basics",
        title: "First steps",
        blurb: "Numbers, flags and chords, in two minutes of play.",
        syllabus: Syllabus::Tutorial,
    },
    drilled(
        "1-1",
        "1-1",
        "Two numbers that count the same mine leave a cell free.",
        Skill::Pattern(Pattern::OneOne),
        "The left 1 has its mine in one of two cells. The next 1 touches both, so that is its \
         mine too, and its third cell is safe.",
        &[".*o.*", "nn___", "_____"],
    ),
    drilled(
        "1-2",
        "1-2",
        "A 2 beside a 1 has a mine on its far side.",
        Skill::Pattern(Pattern::OneTwo),
        "The 1 and the 2 share one mine at most. So the 2's far cell is a mine, and then the \
         1's far cell is safe.",
        &["*o*.!*.", "__nn___", "_______"],
    ),
    drilled(
        "1-2-1",
        "1-2-1",
        "Along a wall, the mines face the two 1s.",
        Skill::Pattern(Pattern::OneTwoOne),
        "This is a 1-2 from each side. The mines face the two 1s, and every other cell that \
         the three numbers touch is safe.",
        &["o!o!o", "_nnn_", "_____"],
    ),
    drilled(
        "1-2-2-1",
        "1-2-2-1",
        "Along a wall, the mines face the two 2s.",
        Skill::Pattern(Pattern::OneTwoTwoOne),
        "Each 1-2 puts a mine on the far side of its 2. So the mines face the two 2s, and the \
         other cells are safe.",
        &["*oo!!oo*", "__nnnn__", "________"],
    ),
    drilled(
        "reduction",
        "Reduction",
        "Take the flags off a number, and a pattern that you know appears.",
        Skill::Pattern(Pattern::Reduction),
        "Take each flag off the numbers that touch it. Here 2-3-2 becomes 1-2-1, which you \
         know already.",
        &["o!o!o", "_nnn_", "__F__"],
    ),
    drilled(
        "corners",
        "Corners",
        "A number at a corner, squeezed by its neighbours on both sides.",
        Skill::Pattern(Pattern::Corner),
        "Each 1 can give the 3 only one mine, so the corner cell is the third. Both 1s are then \
         used up, and their far cells are safe.",
        &[".o*.!", "*_nn.", ".__n*", "*___o", "..*.."],
    ),
    drilled(
        "counting",
        "Counting the mines",
        "Near the end, the counter is one more number.",
        Skill::Pattern(Pattern::MineCount),
        "Two mines are left, and each marked 1 needs one of them. That leaves none for the \
         cells in the middle.",
        &["_n*oo.n_", "__.oo*__"],
    ),
    drilled(
        "guess",
        "The best guess",
        "When nothing is certain, take the lowest risk.",
        Skill::Guessing,
        "Two mines are left. The 1 hides one in two cells, and the other is among eight. Choose \
         a cell with the lowest risk.",
        &["_n*....", "__....*"],
    ),
    Topic {
        word: "mistakes",
        title: "Your mistakes",
        blurb: "The positions in which you lost, although a cell was safe.",
        syllabus: Syllabus::Mistakes,
    },
];

/// A board that is drawn with signs, a row a line.
pub struct Drawing {
    pub grid: Grid,
    signs: Vec<char>,
}

impl Drawing {
    pub fn of(rows: &[&str]) -> Self {
        let width = rows.first().map_or(0, |row| row.len());
        let grid = Grid { width: width as u8, height: rows.len() as u8 };
        Self { grid, signs: rows.concat().chars().collect() }
    }

    pub fn cells_with(&self, signs: &'static str) -> impl Iterator<Item = Cell> + '_ {
        self.grid.cells().filter(move |cell| signs.contains(self.signs[cell.index()]))
    }
}

impl Example {
    pub fn exercise(self, skill: Skill) -> Option<Exercise> {
        let drawing = Drawing::of(self.rows);
        let layout = Layout::new(drawing.grid, drawing.cells_with("*!F"));
        let board = Snapshot::new(&layout, drawing.cells_with("n_"), drawing.cells_with("F"));
        let prompt =
            Annotation::new(self.words).marking(Meaning::Evidence, drawing.cells_with("n"));
        let mut exercise = Exercise {
            board,
            manner: Manner::Guided,
            task: Task::Settle(drawing.cells_with("o!").collect()),
            safe: drawing.cells_with("o").collect(),
            mines: drawing.cells_with("!").collect(),
            focus: drawing.cells_with("_").last()?,
            prompt: prompt
                .marking(Meaning::Good, drawing.cells_with("o"))
                .marking(Meaning::Bad, drawing.cells_with("!")),
            solution: Vec::new(),
            closing: Annotation::new("That is all there is to it. Now five to find by yourself."),
        };
        if skill == Skill::Guessing {
            let risks = risks_of(&Sight::of(&exercise.round()?))?;
            exercise.task = Task::ChooseSafest;
            exercise.safe = safest_of(&risks);
            exercise.prompt = with_risks(exercise.prompt, &risks);
        }
        Some(exercise)
    }
}

/// Of the cells that are covered and have no flag, the lowest first.
pub fn risks_of(sight: &Sight) -> Option<Vec<(Cell, f64)>> {
    let odds = sight.odds().ok()?;
    let unflagged = sight.grid().cells().filter(|cell| !sight.flags.contains(cell));
    let mut risks: Vec<(Cell, f64)> =
        unflagged.filter_map(|cell| Some((cell, odds[cell.index()]?))).collect();
    risks.sort_by(|(_, one), (_, other)| one.total_cmp(other));
    Some(risks)
}

pub fn safest_of(risks: &[(Cell, f64)]) -> Vec<Cell> {
    const ROUNDING: f64 = 1e-9;
    let safest = risks.iter().take_while(|(_, risk)| risk - risks[0].1 < ROUNDING);
    safest.map(|&(cell, _)| cell).collect()
}

pub fn with_risks(annotation: Annotation, risks: &[(Cell, f64)]) -> Annotation {
    let mark = |marked: Annotation, &(cell, risk): &(Cell, f64)| {
        marked.marking(Meaning::percent(risk), [cell])
    };
    risks.iter().fold(annotation, mark)
}
