//! Minesweeper in words.

use serde_json::{Value, json};

use super::{
    coach::{Findings, Sight, explain_loss},
    dealing,
    rules::{Cell, Cover, Face, Goal, Grid, Layout, Occasion, Round, Turn},
    words::{Describer, place, read_cell, row_line},
};
use crate::{
    cabinet::{Annotation, Meaning, Notation, Outcome, Reading, Refusal, Status, Viewer},
    ui::format,
};

/// A change of more cells than this is told by its rows.
const MOST_CELLS_TOLD: usize = 8;

pub struct MinesweeperNotation;

/// The mines show once the game has given them up.
fn face(round: &Round, layout: Option<&Layout>, cell: Cell) -> Face {
    match layout {
        Some(layout) if layout.is_mine(cell) && round.status() == Status::Over(Outcome::Won) => {
            Face::Flag
        }
        Some(layout) => round.true_face(layout, cell),
        None => round.field.face(cell),
    }
}

fn sign(round: &Round, face: Face, cell: Cell) -> char {
    match face {
        Face::Hidden if round.start == Some(cell) => '+',
        Face::Hidden => '.',
        Face::Flag => '#',
        Face::Question => '?',
        Face::Number(number) => char::from(b'0' + number),
        Face::Blown => 'X',
        Face::Mine => '*',
        Face::WrongFlag => 'x',
    }
}

fn word(face: Face) -> String {
    match face {
        Face::Hidden => "hidden".into(),
        Face::Flag => "flag".into(),
        Face::Question => "question mark".into(),
        Face::Number(number) => number.to_string(),
        Face::Blown => "exploded mine".into(),
        Face::Mine => "mine".into(),
        Face::WrongFlag => "wrong flag".into(),
    }
}

fn rows(round: &Round) -> Vec<String> {
    let grid = round.field.grid();
    let layout = round.disclosed();
    let signs: Vec<char> =
        grid.cells().map(|cell| sign(round, face(round, layout, cell), cell)).collect();
    signs.chunks(grid.width.into()).map(String::from_iter).collect()
}

/// Its words, and then each kind of mark with its rows and columns.
pub fn annotation_in_words(grid: Grid, annotation: &Annotation) -> String {
    let mut marks: Vec<(String, Vec<String>)> = Vec::new();
    for cell in grid.cells() {
        let label = match annotation.meaning_at(cell.0) {
            None => continue,
            Some(Meaning::Evidence) => "Look at".into(),
            Some(Meaning::Good) => "Safe".into(),
            Some(Meaning::Bad) => "Mines".into(),
            Some(Meaning::Doubtful) => "A guess".into(),
            Some(Meaning::Risk(percent)) => format!("Risk {percent}%"),
        };
        let place = place(grid, cell);
        match marks.iter_mut().find(|(own, _)| *own == label) {
            Some((_, places)) => places.push(place),
            None => marks.push((label, vec![place])),
        }
    }
    let marks = marks.iter().map(|(label, places)| format!(" {label}: {}.", places.join(", ")));
    annotation.words.clone() + &marks.collect::<String>()
}

/// A line for the verdict, and one for each finding with its time, row and column.
pub fn review_in_words(grid: Grid, findings: &Findings) -> String {
    let mut lines = vec![findings.verdict()];
    if !findings.list.is_empty() {
        lines.push("A cell is named by its row and its column.".into());
    }
    for finding in &findings.list {
        let told = annotation_in_words(grid, &finding.annotation);
        lines.push(format!(
            "{:>9} s  at {}: {told}",
            format::time(finding.at),
            place(grid, finding.cell)
        ));
    }
    lines.join("\n")
}

fn describer(round: &Round) -> Describer<impl Fn(Cell) -> String> {
    let layout = round.disclosed();
    Describer { grid: round.field.grid(), word: move |cell| word(face(round, layout, cell)) }
}

/// `None` if the words are no question.
fn answer(round: &Round, words: &[&str]) -> Result<Option<String>, Refusal> {
    match *words {
        ["edge"] => Ok(Some(edge(round))),
        ["mines"] => Ok(Some(counters(round))),
        _ => describer(round).answer(words),
    }
}

/// The numbers that still have a cell to open or flag beside them.
fn edge(round: &Round) -> String {
    const MOST_NUMBERS: usize = 30;
    let field = &round.field;
    let is_unsolved = |&cell: &Cell| field.is_unsolved_number(cell);
    let unsolved: Vec<Cell> = field.grid().cells().filter(is_unsolved).collect();
    let first = describer(round).cells(unsolved.iter().copied().take(MOST_NUMBERS));
    format!("{} with a hidden neighbour. {first}", format::plural(unsolved.len(), "number"))
}

fn counters(round: &Round) -> String {
    let mut sentences = Vec::new();
    if let Some((points, score)) = round.points_and_score() {
        sentences.push(format!("Points {points}, score {score}."));
    } else if round.setup.preset.shows_count {
        sentences.push(format!("Mines left to flag: {}.", round.flags_left()));
    } else {
        sentences.push("This level does not count the mines for you.".into());
    }
    if round.setup.occasion == Occasion::Coop {
        sentences.push(format!(
            "Lives: {}.",
            round.setup.lives().saturating_sub(round.field.blown().len())
        ));
    }
    sentences.join(" ")
}

fn why_lost(round: &Round) -> Result<Reading<Turn>, Refusal> {
    let fatal = round.field.blown().last().copied().filter(|_| round.setup.has_coach());
    let fatal =
        fatal.ok_or(Refusal::new("That is for after a mine has ended a game of your own."))?;
    let sight = Sight::before_last_opening(round);
    let wrong_flag = round.fatal_flag();
    Ok(Reading::SlowAnswer(Box::new(move || match explain_loss(&sight, fatal, wrong_flag) {
        Ok(pages) => pages
            .iter()
            .map(|page| annotation_in_words(sight.grid(), page))
            .collect::<Vec<_>>()
            .join("\n"),
        Err(_) => "That position is too tangled for the solver.".into(),
    })))
}

/// A line is never a wasted click: what would do nothing is refused with its reason.
fn read_turn(round: &Round, words: &[&str]) -> Result<Turn, Refusal> {
    let unknown = || Refusal::new("A move is open, flag or chord, then a row and a column.");
    let [verb, row, column] = *words else {
        return if words == ["submit"] { Ok(Turn::Submit) } else { Err(unknown()) };
    };
    let cell = || read_cell(round.field.grid(), row, column);
    let turn = match verb {
        "open" | "o" => Turn::Open(cell()?),
        "chord" | "c" => Turn::Chord(cell()?),
        "flag" | "f" if round.field.cover(cell()?) == Cover::Flag => Turn::Unmark(cell()?),
        "flag" | "f" => Turn::Flag(cell()?),
        "unflag" | "u" => Turn::Unmark(cell()?),
        "question" => Turn::Question(cell()?),
        _ => return Err(unknown()),
    };
    match turn {
        Turn::Open(cell) => round.field.check_open(cell)?,
        Turn::Chord(cell) => round.field.clone().chord(cell)?,
        Turn::Flag(cell) => round.field.clone().mark(cell, Cover::Flag)?,
        Turn::Question(cell) => round.field.clone().mark(cell, Cover::Question)?,
        Turn::Unmark(cell) => round.field.clone().mark(cell, Cover::Hidden)?,
        _ => {}
    }
    Ok(turn)
}

impl Notation<Round> for MinesweeperNotation {
    fn help(&self) -> String {
        "open R C: open the cell in row R, column C; the first letter is enough\n\
         flag R C: flag it, or take its flag off\n\
         chord R C: open the other neighbours of a number that has its flags\n\
         unflag R C, question R C: take a mark off; leave a question mark\n\
         submit: end a Survey\n\
         row R, column C, cell R C, around R C: say what is there\n\
         edge: list the numbers that touch a hidden cell\n\
         mines: say how many are left\n\
         why: after a loss, say why that cell was a mine\n\
         In rows, a dot is hidden, + the start, # a flag, * a mine, X one that went off, x a wrong flag.".into()
    }

    fn read(
        &self,
        round: &Round,
        _viewer: Viewer,
        words: &[&str],
    ) -> Result<Reading<Turn>, Refusal> {
        if let Some(answer) = answer(round, words)? {
            return Ok(Reading::Answer(answer));
        }
        if words == ["why"] {
            return why_lost(round);
        }
        if round.status().is_over() {
            return Err(Refusal::GAME_OVER);
        }
        let turn = read_turn(round, words)?;
        Ok(dealing::before(round, &turn)?.map_or(Reading::Move(turn), Reading::Work))
    }

    fn write(&self, round: &Round, turn: &Turn) -> Option<String> {
        let verb = match turn {
            Turn::Open(_) => "open",
            Turn::Chord(_) => "chord",
            Turn::Flag(_) => "flag",
            Turn::Question(_) => "question",
            Turn::Unmark(_) => "unflag",
            Turn::Submit => return Some("submit".into()),
            Turn::Deal { .. } | Turn::Give { .. } | Turn::Hint | Turn::ShowOdds(_) => return None,
        };
        let line = format!("{verb} {}", place(round.field.grid(), turn.cell()?));
        read_turn(round, &line.split(' ').collect::<Vec<_>>()).ok()?;
        Some(line)
    }

    fn position(&self, round: &Round, _viewer: Viewer) -> String {
        let grid = round.field.grid();
        let mut lines =
            vec![format!("{} rows and {} columns. {}", grid.height, grid.width, counters(round))];
        lines.extend(rows(round).iter().enumerate().map(|(index, signs)| row_line(index, signs)));
        if let Some(start) = round.start.filter(|_| round.moves == 0) {
            lines.push(format!("Start with: open {}", place(round.field.grid(), start)));
        }
        lines.join("\n")
    }

    fn change(&self, before: &Round, after: &Round, _viewer: Viewer) -> String {
        let grid = after.field.grid();
        let is_changed = |&cell: &Cell| before.field.face(cell) != after.field.face(cell);
        let changed: Vec<Cell> = grid.cells().filter(is_changed).collect();
        let mut lines = Vec::new();
        if changed.len() > MOST_CELLS_TOLD {
            lines.push(format!("{} cells changed.", changed.len()));
            let is_touched =
                |index: usize| changed.iter().any(|&cell| grid.xy(cell).1 as usize == index);
            let touched =
                rows(after).into_iter().enumerate().filter(|&(index, _)| is_touched(index));
            lines.extend(touched.map(|(index, signs)| row_line(index, &signs)));
        } else if !changed.is_empty() {
            lines.push(describer(after).cells(changed));
        }
        let has_counted =
            before.flags_left() != after.flags_left() && after.setup.preset.shows_count;
        if has_counted || after.points_and_score().is_some() {
            lines.push(counters(after));
        }
        if after.field.is_clear()
            && !before.field.is_clear()
            && after.setup.preset.goal != Goal::Clear
            && !after.status().is_over()
        {
            lines.push("Every safe cell is open. The rest are mines, and need flags.".into());
        }
        lines.join("\n")
    }

    fn read_cursor(&self, round: &Round, words: &[&str]) -> Result<u16, Refusal> {
        match *words {
            [row, column] => Ok(read_cell(round.field.grid(), row, column)?.0),
            _ => Err(Refusal::new("Name the cell by its row and its column.")),
        }
    }

    fn write_cursor(&self, round: &Round, at: u16) -> Option<String> {
        let grid = round.field.grid();
        let (x, y) = grid.contains(Cell(at)).then(|| grid.xy(Cell(at)))?;
        Some(format!("row {}, column {}", y + 1, x + 1))
    }

    fn state(&self, round: &Round, _viewer: Viewer) -> Value {
        let mines = round.setup.preset.shows_count.then_some(round.setup.shape.mines);
        json!({ "rows": rows(round), "mines": mines })
    }
}
