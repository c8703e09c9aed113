//! One line of a grid: its cells, whatever stands between them, or else its words.

use std::ops::RangeInclusive;

use super::text::TextRow;

/// One more than a board may have, so that a long line costs no more than a short one.
pub const MOST_CELLS: usize = 256;
const DELIMITERS: [char; 4] = [',', ';', '|', '\t'];
/// The letters that stand for a cell in a board or a position.
const SIGN_LETTERS: &str = "xXmMbBoOfF";

pub struct SignRow {
    pub line: usize,
    pub signs: Vec<char>,
    /// A cell may have been left empty, and then is not among the signs.
    pub has_gap: bool,
}

impl SignRow {
    /// An error is the cause, for a line that has separators between only some of its cells.
    pub fn split(line: usize, text: &str) -> Result<Self, String> {
        let text = text.trim_matches('|').trim();
        let is_delimited = text.contains(DELIMITERS);
        let divides_cells =
            |c: char| if is_delimited { DELIMITERS.contains(&c) } else { c.is_whitespace() };
        let fields = text.split(divides_cells).map(|field| field.trim().trim_matches('"'));
        let cells: Vec<&str> =
            fields.clone().filter(|cell| !cell.is_empty()).take(MOST_CELLS).collect();
        let has_gap =
            if is_delimited { fields.clone().any(str::is_empty) } else { is_uneven(text) };
        if let [all] = cells[..] {
            return Ok(Self { line, signs: all.chars().take(MOST_CELLS).collect(), has_gap });
        }
        if let Some(index) = cells.iter().position(|cell| cell.chars().nth(1).is_some()) {
            let column = index + 1;
            return Err(format!(
                "column {column} has several signs; separate all cells or none, and leave none blank"
            ));
        }
        let signs = cells.iter().flat_map(|cell| cell.chars()).collect();
        Ok(Self { line, signs, has_gap })
    }
}

/// How many cells the line has; 0 if it is no row.
pub fn width((number, line): TextRow) -> usize {
    SignRow::split(number, line).map_or(0, |row| row.signs.len())
}

pub fn is_separator(c: char) -> bool {
    c.is_whitespace() || DELIMITERS.contains(&c)
}

/// Whether some spaces are wide enough, beside the others, to be a blank cell.
fn is_uneven(text: &str) -> bool {
    let spaces = text.split(|c: char| !c.is_whitespace()).filter(|space| !space.is_empty());
    let widths = spaces.map(|space| space.chars().count());
    widths.clone().max().zip(widths.min()).is_some_and(|(widest, least)| widest > 2 * least)
}

/// An empty row of a spreadsheet, a table's rule or an underline.
pub fn is_decoration(text: &str) -> bool {
    let is_made_of = |signs: &str| text.chars().all(|c| signs.contains(c));
    let is_rule = ["+", "=", "`", "--|", "|--", "-- |"].iter().any(|mark| text.contains(mark));
    is_made_of(",;\" \t") || is_rule && is_made_of("+=`-|: ")
}

/// Whether the line has a word in it, as a title, a caption or a comment has.
pub fn has_word(text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_alphabetic());
    words.any(|word| word.chars().nth(1).is_some() && !word.chars().all(is_sign))
}

/// Whether a line with a word in it is more likely a mistyped row of this width.
pub fn resembles_row(text: &str, width: usize) -> bool {
    let cells = text.chars().filter(|&c| !is_separator(c));
    let marks = cells.clone().filter(|&c| is_sign(c) && !c.is_ascii_digit()).count();
    // One letter throughout, as in HH1H, is a sign that we do not know, and not a word.
    let mut letters = cells.clone().filter(|&c| !is_sign(c));
    let first_letter = letters.next();
    let has_one_letter = letters.all(|letter| Some(letter) == first_letter);
    cells.count() == width && (2 * marks >= width || has_one_letter)
}

/// Whether the line begins or ends with a row of this width, and has words beside it.
pub fn is_row_with_note(text: &str, width: usize) -> bool {
    fn begins_with_row<'a>(fields: impl Iterator<Item = &'a str>, width: usize) -> bool {
        let mut cells = 0;
        let mut has_mark = false;
        for field in fields.take_while(|field| field.chars().all(is_sign)) {
            cells += field.chars().count();
            has_mark |= field.contains(['.', '*', '?']);
            if cells == width {
                return has_mark;
            }
        }
        false
    }
    let fields = text.split(is_separator);
    begins_with_row(fields.clone(), width) || begins_with_row(fields.rev(), width)
}

/// Whether a rule such as `|----|` is also a row of this width, with `-` for each cell.
pub fn is_rule_or_row(text: &str, width: usize) -> bool {
    let is_all_dashes = |row: SignRow| row.signs == vec!['-'; width];
    is_decoration(text) && SignRow::split(0, text).is_ok_and(is_all_dashes)
}

fn is_sign(c: char) -> bool {
    !c.is_alphabetic() || SIGN_LETTERS.contains(c)
}

/// Whether the line gives these sides in either order, as `30x16/99` or `16 30` does.
pub fn states_size(text: &str, width: usize, height: usize) -> bool {
    const NUMBERS: RangeInclusive<usize> = 2..=3;
    let words =
        text.split(['x', 'X', '×', '/', ' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    let numbers: Result<Vec<usize>, _> = words.take(4).map(str::parse).collect();
    numbers.is_ok_and(|numbers| {
        NUMBERS.contains(&numbers.len())
            && (numbers[..2] == [width, height] || numbers[..2] == [height, width])
    })
}
