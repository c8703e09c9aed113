//! The clickable bar of keys at the bottom of every screen.

use ratatui::{layout::Rect, style::Style};

use super::{
    action::{Action, Input, keys},
    area::row,
    canvas::Canvas,
    settings::Settings,
};
use crate::term::Key;

/// An entry in the bar of keys: an action, and what it does here.
pub type Hint = (Action, &'static str);

/// The first of the action's keys that reaches it: no letter where those are typed as text, and none
/// that an `earlier` entry has, since a game is asked before the screen round it.
fn key_to_show(
    settings: &Settings,
    action: Action,
    earlier: &[Hint],
    are_letters_taken: bool,
) -> String {
    let is_taken = |key: &Key| {
        let is_letter = matches!(key, Key::Char(typed) if typed.is_alphabetic());
        let has_it =
            |&(other, _): &Hint| settings.keys(other).any(|own| own == *key) && other != action;
        (are_letters_taken && is_letter) || earlier.iter().any(has_it)
    };
    let free = settings.keys(action).find(|key| !is_taken(key));
    free.map_or_else(|| settings.key_name(action), |key| key.to_string())
}

/// A key without a label shares the next one's. Where there is no room, keys are dropped from the
/// end, except the very last, which is the way out. In a game, help is dropped after all others.
pub fn draw_key_bar(canvas: &mut Canvas, area: Rect, hints: &[Hint], are_letters_taken: bool) {
    canvas.fill(area, Style::new().bg(canvas.theme.bar));
    let named: Vec<_> = hints
        .iter()
        .enumerate()
        .map(|(index, &(action, label))| {
            (
                action,
                key_to_show(canvas.settings, action, &hints[..index], are_letters_taken),
                label,
            )
        })
        .collect();
    let width = |group: &[(Action, String, &str)]| -> usize {
        2 + group.iter().map(|(_, key, label)| 1 + key.chars().count() + label.len()).sum::<usize>()
    };
    let mut groups: Vec<_> = named
        .split_inclusive(|(.., label)| !label.is_empty())
        .map(|group| (group, width(group)))
        .collect();
    let rows_needed = |groups: &[(_, usize)]| {
        let widths = groups.iter().map(|&(_, width)| width);
        let fill = |(rows, used), width| {
            if used + width > usize::from(area.width) + 1 {
                (rows + 1, width)
            } else {
                (rows, used + width)
            }
        };
        widths.fold((1, 0), fill).0
    };
    let is_in_game = hints.iter().any(|(action, _)| *action == keys::PAUSE);
    while groups.len() > 1 && rows_needed(&groups) > area.height {
        let before_last = &groups[..groups.len() - 1];
        let is_minor = |(group, _): &(&[(Action, String, &str)], usize)| {
            !is_in_game || group[0].0 != keys::HELP
        };
        groups.remove(before_last.iter().rposition(is_minor).unwrap_or(0));
    }
    let lines: Vec<u16> =
        (1..=groups.len()).map(|count| rows_needed(&groups[..count]) - 1).collect();
    let mut rest = row(area, 0);
    for ((group, _), line) in groups.into_iter().zip(lines) {
        if rest.y != area.y + line {
            rest = row(area, line);
        }
        for (action, key, label) in group {
            let start = rest;
            let style = Style::new().fg(canvas.theme.accent).bold();
            let after = if label.is_empty() { "" } else { " " };
            for (text, style) in [
                (" ", style),
                (key, style),
                (after, style),
                (label, canvas.theme.dim.into()),
                (after, style),
            ] {
                rest = canvas.text(rest, text, style);
            }
            canvas.button(Rect { width: start.width - rest.width, ..start }, Input::Act(*action));
        }
    }
}
