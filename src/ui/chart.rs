//! A bar chart with its axes.

use ratatui::{
    layout::{Constraint, Layout, Rect},
    widgets::{Bar, BarChart},
};

use super::{area::row, canvas::Canvas};
use crate::term::Hue;

/// Values from zero upwards, the latest at the right. The earliest are left out if there is no room.
pub struct Chart<'a> {
    pub values: &'a [u32],
    /// The top of the scale; `None` for the highest value on show.
    pub most: Option<u32>,
    /// Writes a value for the axis.
    pub label: &'a dyn Fn(u32) -> String,
    pub hue: Hue,
    /// The value whose bars stand out.
    pub best: Option<u32>,
}

impl Chart<'_> {
    /// Draws nothing without values, or in under three rows.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let Some(highest) = self.values.iter().copied().max().filter(|_| area.height >= 3) else {
            return;
        };
        let theme = canvas.theme;
        let label_width = (self.label)(self.most.unwrap_or(highest)).len() as u16 + 1;
        let [labels, axis, right] = Layout::horizontal([
            Constraint::Length(label_width),
            Constraint::Length(1),
            Constraint::Fill(1),
        ])
        .areas(area);
        let plot = Rect { height: area.height - 1, ..right };
        let shown = &self.values[self.values.len().saturating_sub(plot.width.into())..];
        let most = self.most.or(shown.iter().copied().max()).unwrap_or(0).max(1);

        for line in axis.rows() {
            canvas.text(line, "│", theme.border);
        }
        let base = row(axis.union(right), plot.height);
        canvas.text(base, &format!("└{}", "─".repeat(plot.width.into())), theme.border);
        canvas.right(labels, &format!("{} ", (self.label)(most)), theme.dim);
        canvas.right(row(labels, plot.height), "0 ", theme.dim);
        canvas.right(row(right, plot.height), &format!(" last {}", shown.len()), theme.dim);

        let pitch = (plot.width / shown.len().max(1) as u16).clamp(1, 4);
        let gap = u16::from(pitch > 1);
        let eighths = u64::from(8 * plot.height);
        let bar = |&value: &u32| {
            let hue = if Some(value) == self.best { Hue::Amber } else { self.hue };
            // Even a zero gets a sliver, to show that there was a game.
            let height = (u64::from(value) * eighths / u64::from(most)).max(1);
            Bar::new(height).text_value("").style(theme.hue(hue))
        };
        let bars: Vec<Bar> = shown.iter().map(bar).collect();
        canvas.widget(plot, BarChart::new(bars).max(eighths).bar_width(pitch - gap).bar_gap(gap));
    }
}

#[cfg(test)]
mod tests {
    use ratatui::layout::Size;

    use super::*;
    use crate::{
        term::{Picture, Theme},
        ui::settings::Settings,
    };

    #[test]
    fn a_chart_has_a_scale_and_is_left_out_without_values() {
        let drawn = |values| {
            let mut picture = Picture::new(Size::new(16, 3));
            let settings = Settings::default();
            let mut canvas = Canvas::new(&mut picture, Theme::ASCII, &settings);
            let area = canvas.area();
            Chart {
                values,
                most: None,
                label: &|value| value.to_string(),
                hue: Hue::Sky,
                best: None,
            }
            .draw(&mut canvas, area);
            picture.text()
        };
        assert_eq!(drawn(&[20, 40]), "40 │    ███\n   │███ ███\n 0 └───── last 2");
        assert_eq!(drawn(&[]).trim(), "");
    }
}
