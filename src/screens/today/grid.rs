//! The results of the player and those whom they follow, under the puzzles' cards.

use std::time::Duration;

use ratatui::{layout::Rect, style::Style};

use super::puzzles::PuzzleColumns;
use crate::{
    cabinet::{Measure, Tries},
    friends::{Attempt, DayCard, DayResults},
    players::Name,
    screens::avatar::Avatar,
    term::Hue,
    ui::{Canvas, Input, format, row},
};

/// The list whose items are the friends, in the order in which they were given.
pub const FRIENDS: &str = "friends of the day";

/// A friend's try at one puzzle. A node of another version may have had fewer puzzles.
fn attempt_at(friend: &DayResults, puzzle: usize) -> Attempt {
    friend.attempts.get(puzzle).copied().unwrap_or(Attempt::Untried)
}

/// The friend with the best result at a puzzle, and that result.
pub fn best_friend<'a>(
    day: &DayCard,
    friends: &'a [DayResults],
    puzzle: usize,
) -> Option<(&'a Name, u32)> {
    let measure = day.puzzles.get(puzzle)?.level.measure;
    let result =
        |friend: &'a DayResults| Some((&friend.player.name, attempt_at(friend, puzzle).result()?));
    friends.iter().filter_map(result).min_by_key(|&(_, result)| measure.order(result))
}

/// In as few characters as a narrow column has.
pub fn short_result(measure: Measure, result: u32) -> String {
    let time = Duration::from_millis(result.into());
    match measure {
        Measure::Time if time < Duration::from_secs(1000) => format::short_time(time),
        Measure::Time if time < Duration::from_secs(24 * 3600) => format::time_left(time),
        Measure::Time => "days".into(),
        Measure::Tries => Tries::unpacked(result).count_in_words(),
        _ => measure.show(result),
    }
}

struct Grid<'a> {
    columns: &'a PuzzleColumns,
    day: &'a DayCard,
    friends: &'a [DayResults],
}

impl Grid<'_> {
    /// Whether it is the best among two or more players.
    fn is_best(&self, puzzle: usize, result: u32) -> bool {
        let own = &self.day.puzzles[puzzle];
        let order = |result| own.level.measure.order(result);
        let all = self.friends.iter().map(|friend| attempt_at(friend, puzzle)).chain([own.attempt]);
        !self.friends.is_empty()
            && all.filter_map(Attempt::result).all(|other| order(result) <= order(other))
    }

    fn draw_row(
        &self,
        canvas: &mut Canvas,
        line: Rect,
        name: &str,
        hue: Hue,
        attempt: impl Fn(usize) -> Attempt,
    ) {
        let theme = canvas.theme;
        let name = format::shortened(name, self.columns.name_width.into());
        canvas.text(line, &name, Style::new().fg(theme.hue(hue)).bold());
        for puzzle in self.columns.shown.clone() {
            let measure = self.day.puzzles[puzzle].level.measure;
            let (text, style): (String, Style) = match attempt(puzzle) {
                Attempt::Won(Some(result)) if self.is_best(puzzle, result) => {
                    let star = Style::new().fg(theme.hue(Hue::Amber)).bold();
                    (format!("★ {}", short_result(measure, result)), star)
                }
                Attempt::Won(Some(result)) => (short_result(measure, result), theme.text.into()),
                Attempt::Won(None) => ("✓".into(), theme.text.into()),
                Attempt::Lost => ("missed".into(), theme.dim.into()),
                Attempt::Playing => ("playing".into(), theme.dim.into()),
                Attempt::Untried => ("·".into(), theme.dim.into()),
            };
            canvas.right(self.columns.place(line, puzzle), &text, style);
        }
    }
}

/// The player first, and then as many friends as fit, those who did best at the selected puzzle first.
pub fn draw(
    canvas: &mut Canvas,
    area: Rect,
    columns: &PuzzleColumns,
    day: &DayCard,
    friends: &[DayResults],
    selected: usize,
) {
    let theme = canvas.theme;
    let grid = Grid { columns, day, friends };
    canvas.fill(row(area, 0), Style::new().bg(theme.bar));
    grid.draw_row(canvas, row(area, 0), "you", Hue::Amber, |puzzle| day.puzzles[puzzle].attempt);

    let Some(measure) = day.puzzles.get(selected).map(|puzzle| puzzle.level.measure) else {
        return;
    };
    let mut listed: Vec<(usize, &DayResults)> = friends.iter().enumerate().collect();
    listed.sort_by_key(|(_, friend)| {
        let result = attempt_at(friend, selected).result();
        let has_come = friend.attempts.iter().any(|attempt| *attempt != Attempt::Untried);
        (result.map_or(u32::MAX, |result| measure.order(result)), !has_come)
    });
    let room = usize::from(area.height.saturating_sub(1));
    if listed.len() > room && room > 1 {
        let more = listed.len() - (room - 1);
        listed.truncate(room - 1);
        canvas.text(row(area, room as u16), &format!("and {more} more"), theme.dim);
    }
    for (y, (index, friend)) in (1..area.height).zip(listed) {
        let line = row(area, y);
        if y % 2 == 0 {
            canvas.fill(line, Style::new().bg(theme.panel));
        }
        let name = friend.player.name.as_str();
        grid.draw_row(canvas, line, name, Avatar::of(name).hue, |puzzle| {
            attempt_at(friend, puzzle)
        });
        canvas.button(line, Input::PickIn(FRIENDS, index));
    }
}
