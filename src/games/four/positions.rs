//! A file of positions, a line each, as the columns played.

use anyhow::{Context, bail, ensure};
use serde::Deserialize;

use super::{rules::Rack, solver::Prover};
use crate::support::text;

/// What `four solve --json` prints for a position.
#[derive(Deserialize)]
struct SolvedLine {
    moves: String,
}

pub fn read(text: &str) -> anyhow::Result<Vec<Rack>> {
    let lines = || text::numbered_lines(text).map(|(number, line)| (number, without_comment(line)));
    let is_spaced = lines().any(|(_, line)| is_spaced_out(&words(line)));
    let mut racks = Vec::new();
    for (number, line) in lines() {
        if racks.is_empty() && is_title(line) {
            continue;
        }
        racks.extend(read_line(line, is_spaced).with_context(|| format!("line {number}"))?);
    }
    ensure!(!racks.is_empty(), "there is no position; write one a line, such as 4453");
    Ok(racks)
}

fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim()
}

/// A line that starts with a word. Columns written as the letters a to g are no title, nor is a
/// position with a label.
fn is_title(line: &str) -> bool {
    let line = line.trim_start_matches('"');
    let letters = line.chars().filter(|c| c.is_alphabetic());
    let are_all_columns = letters.clone().all(|letter| matches!(letter, 'a'..='g' | 'A'..='G'));
    let has_position =
        words(line).iter().any(|word| word.len() > 2 && Rack::from_digits(word).is_ok());
    !has_position
        && line.starts_with(char::is_alphabetic)
        && letters.count() > 1
        && !are_all_columns
}

/// At most one more than the longest game has moves.
fn words(line: &str) -> Vec<&str> {
    // After a separator, a hyphen is a score's sign.
    let is_hyphenated = line.split('-').all(is_column);
    let is_separator =
        |c: char| c.is_whitespace() || ",;|\"".contains(c) || is_hyphenated && c == '-';
    line.split(is_separator).filter(|word| !word.is_empty()).take(43).collect()
}

fn is_column(word: &str) -> bool {
    matches!(word.as_bytes(), [b'1'..=b'7'])
}

/// Three words are more than a position and its score.
fn is_spaced_out(words: &[&str]) -> bool {
    words.len() > 2 && words.iter().all(|word| word.len() == 1)
}

/// Whether the last digit has a separator that no other has, as in `4,4,5,3 2`.
fn is_last_set_apart(line: &str) -> bool {
    let digits = line.trim_matches(|c: char| !c.is_ascii_digit());
    let gaps = digits.split(|c: char| c.is_ascii_digit()).filter(|gap| !gap.is_empty());
    let separators: Vec<&str> = gaps.map(|gap| gap.trim_matches([' ', '"'])).collect();
    separators.split_last().is_some_and(|(last, others)| !others.contains(last))
}

/// `None` for a blank line. A score after the columns is passed over, since published test sets
/// have one, and so has this tool's own output.
fn read_line(line: &str, is_file_spaced: bool) -> anyhow::Result<Option<Rack>> {
    if line.starts_with('{') {
        let solved: SolvedLine = serde_json::from_str(line)
            .ok()
            .context(r#"write JSON as one object a line, such as {"moves":"4453"}"#)?;
        return Ok(Some(Rack::from_digits(&solved.moves)?));
    }
    let words = words(line);
    let is_score = |word: &str| word.parse::<i8>().is_ok_and(|score| (-21..=21).contains(&score));
    let rack = match words[..] {
        [] => return Ok(None),
        [digits] => Rack::from_digits(digits)?,
        [first, second] if is_column(first) && is_column(second) => {
            if is_file_spaced {
                Rack::from_digits(&words.concat())?
            } else {
                scored_opening(first, second)?
            }
        }
        [digits, score] if is_score(score) => Rack::from_digits(digits)?,
        [.., last] if is_spaced_out(&words) => {
            let rack = Rack::from_digits(&words.concat())?;
            ensure!(
                !is_last_set_apart(line),
                "the last {last} could be a column or a score; write the columns together, as in 4453"
            );
            rack
        }
        _ => bail!(
            "separate all the columns or none, as in 4 4 5 3 or 4453, and put # before any words"
        ),
    };
    Ok(Some(rack))
}

/// `1 2` is this tool's own output, while `4 4` is not. The opening book tells at once.
fn scored_opening(column: &str, score: &str) -> anyhow::Result<Rack> {
    let rack = Rack::from_digits(column)?;
    let true_score = Prover::new(u64::MAX).solve(rack.bits()).context("the search stopped")?;
    ensure!(
        true_score.to_string() == score,
        "this could be two columns, or a column and its score; write {column}{score} or {column}"
    );
    Ok(rack)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn digits(text: &str) -> Result<Vec<String>, String> {
        let racks = read(text).map_err(|why| format!("{why:#}"))?;
        Ok(racks.iter().map(Rack::digits).collect())
    }

    #[test]
    fn a_mistyped_first_position_is_no_title() {
        for first in ["x4453", "DDEC", "ddec"] {
            let error = digits(&format!("{first}\n44")).unwrap_err();
            assert!(error.starts_with("line 1: move 1"), "{first}: {error}");
        }
        assert!(digits("Game 1: 112233\n44").unwrap_err().starts_with("line 1"));
        assert_eq!(digits("A set of 2\n44").unwrap(), ["44"]);
    }

    #[test]
    fn a_score_after_separated_columns_is_not_played() {
        for line in ["4,4,5,3 2", "4 4 5 3, 2", "4 4 5 3\t2", "\"4 4 5 3\";2"] {
            let error = digits(line).unwrap_err();
            assert!(error.contains("a column or a score"), "{line}: {error}");
        }
        for line in ["4, 4, 5,3,", "4 4  5   3", "4,4 5,3", "\"4\";\"4\";\"5\";\"3\""] {
            assert_eq!(digits(line).unwrap(), ["4453"], "{line}");
        }
    }
}
