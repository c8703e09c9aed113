//! Files of puzzles: the .non format, the game ids of Simon Tatham's Pattern, and our own JSON.

use anyhow::{Context, bail, ensure};

use super::{
    board::Clues,
    line::{Clue, LONGEST_LINE},
};
use crate::support::text;

/// The lines under `rows` or under `columns`.
struct Section {
    /// Where its keyword is.
    line_number: usize,
    entries: Vec<Entry>,
}

struct Entry {
    line_number: usize,
    /// `None` for a blank line, which some files have for an empty clue and others for a gap.
    clue: Option<Clue>,
}

/// A .non puzzle as far as it has been read.
#[derive(Default)]
struct Draft {
    width: Option<usize>,
    height: Option<usize>,
    rows: Option<Section>,
    columns: Option<Section>,
}

#[derive(Clone, Copy)]
enum Side {
    Rows,
    Columns,
}

#[derive(Default)]
struct Reader {
    puzzles: Vec<Clues>,
    draft: Draft,
    /// The section that a clue would belong to.
    open: Option<Side>,
}

pub fn read(text: &str) -> anyhow::Result<Vec<Clues>> {
    let mut reader = Reader::default();
    for (number, line) in text::numbered_lines(text) {
        let line = line.trim();
        let (keyword, value) = split_keyword(line);
        if reader.draft.has(&keyword) {
            reader.finish_draft()?;
        }
        reader.take(number, line, &keyword, value).with_context(|| format!("line {number}"))?;
    }
    reader.finish_draft()?;
    ensure!(
        !reader.puzzles.is_empty(),
        "there is no puzzle; a .non file has the sections rows and columns"
    );
    Ok(reader.puzzles)
}

pub fn write(clues: &Clues) -> String {
    let section = |clues: &[Clue]| {
        clues.iter().map(|clue| clue.to_string().replace(' ', ",") + "\n").collect::<String>()
    };
    let Clues { rows, columns } = clues;
    format!(
        "width {}\nheight {}\n\nrows\n{}\ncolumns\n{}",
        columns.len(),
        rows.len(),
        section(rows),
        section(columns)
    )
}

/// The keyword is empty if the line starts with none.
fn split_keyword(line: &str) -> (String, &str) {
    let (keyword, value) =
        line.split_at(line.find(|sign: char| !sign.is_alphabetic()).unwrap_or(line.len()));
    (keyword.to_lowercase(), without_comment(value).trim_matches([' ', '\t', ':', '=', '"']))
}

fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or_default()
}

fn read_number(word: &str) -> anyhow::Result<usize> {
    let shown: String = word.chars().take(20).collect();
    let number = word.parse().ok().filter(|&number| number <= LONGEST_LINE);
    number.with_context(|| format!("{shown:?} is not a number from 0 to {LONGEST_LINE}"))
}

fn read_clue(line: &str) -> anyhow::Result<Clue> {
    let words = line.split([',', ' ', '\t', ';', '.', '"']).filter(|word| !word.is_empty());
    let lengths: Vec<usize> = words.map(read_number).collect::<Result<_, _>>()?;
    Ok(Clue(lengths.into_iter().filter(|&length| length > 0).map(|length| length as u8).collect()))
}

/// `WxH:`, the columns' clues and then the rows'.
fn read_game_id(width: &str, height: &str, clues: &str) -> anyhow::Result<Clues> {
    let width = read_number(width)?;
    let lines = width + read_number(height)?;
    let mut columns: Vec<Clue> = clues.split('/').map(read_clue).collect::<Result<_, _>>()?;
    ensure!(columns.len() == lines, "{} clues, and its size needs {lines}", columns.len());
    let rows = columns.split_off(width);
    Ok(Clues { rows, columns })
}

impl Reader {
    fn take(
        &mut self,
        line_number: usize,
        line: &str,
        keyword: &str,
        value: &str,
    ) -> anyhow::Result<()> {
        let game_id =
            line.split_once(':').and_then(|(size, clues)| Some((size.split_once('x')?, clues)));
        let section = Some(Section { line_number, entries: Vec::new() });
        if !keyword.is_empty() {
            self.open = None;
        }
        match keyword {
            "width" => self.draft.width = Some(read_number(value)?),
            "height" => self.draft.height = Some(read_number(value)?),
            "rows" => {
                self.draft.rows = section;
                self.open = Some(Side::Rows);
            }
            "columns" | "cols" => {
                self.draft.columns = section;
                self.open = Some(Side::Columns);
            }
            "color" | "colour" => {
                bail!("this puzzle has colours, and only black and white can be solved")
            }
            "" if line.starts_with('#') => {}
            "" if line.starts_with('{') => self.add(serde_json::from_str(line)?)?,
            "" if let Some(((width, height), clues)) = game_id => {
                self.add(read_game_id(width, height, clues)?)?
            }
            "" => self.take_clue(line_number, without_comment(line))?,
            // A title, an author, a goal and the like.
            _ => {}
        }
        Ok(())
    }

    fn take_clue(&mut self, line_number: usize, line: &str) -> anyhow::Result<()> {
        let section = match self.open {
            Some(Side::Rows) => self.draft.rows.as_mut(),
            Some(Side::Columns) => self.draft.columns.as_mut(),
            None => None,
        };
        match section {
            Some(section) if line.is_empty() => {
                section.entries.push(Entry { line_number, clue: None })
            }
            Some(section) => {
                section.entries.push(Entry { line_number, clue: Some(read_clue(line)?) })
            }
            None => ensure!(
                !line.starts_with(|sign: char| sign.is_ascii_digit()),
                "a clue has to stand under rows or columns"
            ),
        }
        Ok(())
    }

    fn add(&mut self, clues: Clues) -> anyhow::Result<()> {
        clues.check()?;
        self.puzzles.push(clues);
        Ok(())
    }

    fn finish_draft(&mut self) -> anyhow::Result<()> {
        self.open = None;
        let Draft { width, height, rows, columns } = std::mem::take(&mut self.draft);
        let (rows, columns) = match (rows, columns) {
            (Some(rows), Some(columns)) => (rows, columns),
            (Some(only), None) => {
                bail!("line {}: there are rows, but no columns", only.line_number)
            }
            (None, Some(only)) => {
                bail!("line {}: there are columns, but no rows", only.line_number)
            }
            (None, None) => return Ok(()),
        };
        let height = height.unwrap_or_else(|| rows.written());
        let width = width.unwrap_or_else(|| columns.written());
        let clues =
            Clues { rows: rows.clues(height, width)?, columns: columns.clues(width, height)? };
        self.add(clues).with_context(|| format!("line {}", rows.line_number))
    }
}

impl Draft {
    /// A keyword that comes again starts the next puzzle.
    fn has(&self, keyword: &str) -> bool {
        match keyword {
            "width" => self.width.is_some(),
            "height" => self.height.is_some(),
            "rows" => self.rows.is_some(),
            "columns" | "cols" => self.columns.is_some(),
            _ => false,
        }
    }
}

impl Section {
    /// How many lines it has, without the blank ones at its end.
    fn written(&self) -> usize {
        self.entries.iter().rposition(|entry| entry.clue.is_some()).map_or(0, |last| last + 1)
    }

    /// So many, each for a line of this length.
    fn clues(&self, count: usize, length: usize) -> anyhow::Result<Vec<Clue>> {
        for Entry { line_number, clue } in &self.entries {
            let needed = clue.as_ref().map_or(0, Clue::least_length);
            ensure!(
                needed <= length,
                "line {line_number}: this clue needs {needed} cells, and there are {length}"
            );
        }
        let all = self.entries.iter().map(|entry| entry.clue.clone());
        let without_blanks: Vec<Clue> = all.clone().flatten().collect();
        if without_blanks.len() == count {
            return Ok(without_blanks);
        }
        ensure!(
            (self.written()..=self.entries.len()).contains(&count),
            "line {}: {} clues follow, and the size says {count}; write 0 for an empty one",
            self.line_number,
            without_blanks.len()
        );
        Ok(all.take(count).map(Option::unwrap_or_default).collect())
    }
}
