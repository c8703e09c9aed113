//! The numbers or letters that some people write along a grid's top and side.

use super::{row, text::TextRow};

/// The lines without their labels, if they have any.
pub fn remove(lines: Vec<TextRow>) -> Vec<TextRow> {
    let first_plain = lines.iter().position(|(_, line)| !row::has_word(line)).unwrap_or_default();
    // Labels past Z look like words, and a size line has none.
    for header in first_plain.saturating_sub(1)..=first_plain + 1 {
        if let Some(rest) = lines.get(header..).and_then(under_header) {
            return [&lines[..header], &rest].concat();
        }
    }
    lines
}

/// What follows a line of column labels, less the rows' labels; `None` if the first line is not one.
/// Numbers on top could be cells, so they count only where the rows have labels too.
fn under_header<'a>(lines: &[TextRow<'a>]) -> Option<Vec<TextRow<'a>>> {
    let [(header_number, header), rest @ ..] = lines else { return None };
    let columns = column_labels(header);
    if counted(&columns) < columns.len().max(2) {
        return None;
    }
    let &(next_number, next) = rest.first()?;
    let is_underlined = next_number == header_number + 1 && is_rule(next);
    let rest = if is_underlined { &rest[1..] } else { rest };
    let fits = |&line: &TextRow| row::width(line) == columns.len();
    let (labels, mut rows): (Vec<&str>, Vec<TextRow>) =
        rest.iter().map(|&line| split_label(line)).unzip();
    rows.truncate(counted(&labels));
    if !rows.is_empty() {
        return rows.iter().all(fits).then(|| [&rows, &rest[rows.len()..]].concat());
    }
    let is_lettered = columns[0].eq_ignore_ascii_case("a");
    // Only a Markdown table is sure to have a rule there, and not a row of safe cells.
    let is_unclear = is_underlined && !header.contains('|');
    (is_lettered && !is_unclear && fits(rest.first()?)).then(|| rest.to_vec())
}

fn is_rule(line: &str) -> bool {
    line.chars().all(|c| "-_:| ".contains(c))
}

fn column_labels(header: &str) -> Vec<&str> {
    let fields = header.split(row::is_separator).map(|field| field.trim_matches('"'));
    let fields: Vec<&str> =
        fields.filter(|field| !field.is_empty()).take(row::MOST_CELLS).collect();
    match fields[..] {
        [packed] => packed.split_inclusive(|_| true).take(row::MOST_CELLS).collect(),
        // A word in the corner names the rows' labels.
        [corner, ref labels @ ..] if row::has_word(corner) => labels.to_vec(),
        _ => fields,
    }
}

fn split_label((number, line): TextRow<'_>) -> (&str, TextRow<'_>) {
    let line = line.trim_start_matches(row::is_separator);
    let (label, rest) = line.split_once(row::is_separator).unwrap_or((line, ""));
    (label.trim_matches(['"', ':']), (number, rest.trim()))
}

/// How many of the first labels go up in ones from 0, 1 or A, or down to it as on a chess board.
/// One alone is no count.
fn counted(labels: &[&str]) -> usize {
    let values: Vec<i32> = labels.iter().map_while(|label| value(label)).collect();
    let [first, second, ..] = values[..] else { return 0 };
    let step = second - first;
    let steps = values.windows(2).take_while(|pair| pair[1] - pair[0] == step).count();
    let lowest = first.min(values[steps]);
    if step.abs() == 1 && lowest <= 1 { steps + 1 } else { 0 }
}

/// A is 1, and AA follows Z, as in a spreadsheet.
fn value(label: &str) -> Option<i32> {
    if let Ok(number) = label.parse::<u8>() {
        return Some(number.into());
    }
    match *label.as_bytes() {
        [only] => place_in_alphabet(only),
        [high, low] => Some(26 * place_in_alphabet(high)? + place_in_alphabet(low)?),
        _ => None,
    }
}

fn place_in_alphabet(letter: u8) -> Option<i32> {
    letter.is_ascii_alphabetic().then(|| i32::from(letter.to_ascii_lowercase() - b'a' + 1))
}
