//! The player's wins by their tries, beside a result.

use ratatui::{layout::Rect, style::Style};

use crate::{
    players::TryCounts,
    screens::stage::Stage,
    term::Hue,
    ui::{Canvas, indented},
};

const LABEL_WIDTH: u16 = 5;

/// At the side, with the row of the latest game marked. Gives it as a note if there is no room there.
pub fn draw(
    canvas: &mut Canvas,
    stage: &mut Stage,
    counts: &TryCounts,
    latest: Option<usize>,
) -> Option<String> {
    let rows: Vec<(String, u32)> = counts.rows().collect();
    if usize::from(stage.side.height) <= rows.len() {
        let parts: Vec<String> =
            rows.iter().map(|(label, games)| format!("{label}:{games}")).collect();
        return Some(format!("Your games by tries: {}", parts.join(" ")));
    }
    let most = rows.iter().map(|(_, games)| *games).max().unwrap_or_default().max(1);
    let inside = stage.section(canvas, "Your tries", Hue::Mint, rows.len() as u16);
    let theme = canvas.theme;
    for (index, (line, (label, games))) in inside.rows().zip(rows).enumerate() {
        let is_latest = latest == Some(index);
        let colour = if is_latest { theme.accent } else { theme.hue(Hue::Mint) };
        let rest = canvas.text(line, &label, theme.dim);
        canvas.text(rest, if is_latest { "▸" } else { "" }, colour);
        let room: Rect = indented(line, LABEL_WIDTH);
        let longest = u32::from(room.width.saturating_sub(most.to_string().len() as u16 + 1));
        let bar = "■".repeat((games * longest).div_ceil(most) as usize);
        let rest = canvas.text(room, &bar, colour);
        let gap = if games > 0 { " " } else { "" };
        canvas.text(rest, &format!("{gap}{games}"), Style::new().fg(theme.text));
    }
    None
}
