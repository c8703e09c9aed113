//! A row of titles, one of them selected.

use ratatui::{layout::Rect, widgets::Tabs};

use super::{action::Input, area::row, canvas::Canvas};

/// `click` makes the input of a title's number. The first titles give way if the selected one would
/// not be seen.
pub fn draw_tabs(
    canvas: &mut Canvas,
    area: Rect,
    titles: &[&str],
    selected: usize,
    click: impl Fn(usize) -> Input,
) {
    let padded: Vec<String> = titles.iter().map(|title| format!(" {title} ")).collect();
    let widths: Vec<u16> = padded.iter().map(|title| title.chars().count() as u16).collect();
    let Some(up_to_selected) = widths.get(..=selected) else { return };
    let fits = |&first: &usize| up_to_selected[first..].iter().sum::<u16>() <= area.width;
    let first = (0..selected).find(fits).unwrap_or(selected);
    let width = widths[first..].iter().sum::<u16>().min(area.width);
    let area = Rect { width, ..row(area, 0) };
    let tabs = Tabs::new(padded.into_iter().skip(first))
        .select(selected - first)
        .padding("", "")
        .divider("")
        .style(canvas.theme.dim)
        .highlight_style(canvas.theme.selected);
    canvas.widget(area, tabs);
    let mut x = area.x;
    for (index, &width) in widths.iter().enumerate().skip(first) {
        canvas.button(Rect { x, width, ..area }.intersection(area), click(index));
        x = x.saturating_add(width);
    }
}

#[cfg(test)]
mod tests {
    use ratatui::layout::{Position, Size};

    use super::*;
    use crate::{
        term::{Picture, Theme},
        ui::settings::Settings,
    };

    #[test]
    fn the_selected_tab_stays_in_sight_and_a_click_picks_the_tab_under_it() {
        let mut picture = Picture::new(Size::new(13, 1));
        let settings = Settings::default();
        let mut canvas = Canvas::new(&mut picture, Theme::ASCII, &settings);
        let area = canvas.area();
        draw_tabs(&mut canvas, area, &["one", "two", "three"], 2, Input::Pick);
        let drawn = canvas.drawn;
        assert_eq!(picture.text(), " two  three");
        let picked = [0, 4, 5, 11, 12].map(|x| match drawn.button_at(Position::new(x, 0)) {
            Some(&Input::Pick(tab)) => Some(tab),
            _ => None,
        });
        assert_eq!(picked, [Some(1), Some(1), Some(2), Some(2), None]);
    }
}
