//! A round's players on their steps, under a spotlight and confetti.

use std::time::Duration;

use ratatui::{
    layout::{Alignment, Margin, Rect, Size},
    style::{Color, Style},
};

use super::{cheers, seats};
use crate::{
    cabinet::Outcome,
    rooms::{MemberView, RoomView},
    screens::{art, avatar::Avatar, screen::Context},
    term::{Bevel, Hue},
    ui::{Canvas, Lettering, Patch, Pixels, below, centred, kit, row, top},
};

/// Gold, silver and bronze: a step's colours, that of its digit, and its height in tenths.
const METALS: [(Bevel, u8, u16); 3] =
    [(Bevel::GOLD, 94, 10), (Bevel::SILVER, 239, 7), (Bevel::BRONZE, 52, 5)];
/// A digit and a result.
const LEAST_STEP_ROWS: u16 = 4;
const LEAST_STEP_WIDTH: u16 = 12;

pub struct Podium<'a> {
    view: &'a RoomView,
    cx: &'a Context,
    /// The leader first.
    ranked: Vec<&'a MemberView>,
}

/// Where one racer stands.
struct Stand<'a> {
    seat: &'a MemberView,
    x: u16,
    width: u16,
}

impl<'a> Podium<'a> {
    pub fn new(view: &'a RoomView, cx: &'a Context) -> Self {
        let ranked = seats::ranked(&view.state).into_iter().map(|(_, seat)| seat).collect();
        Self { view, cx, ranked }
    }

    /// In a race that nobody finished, it is whoever came furthest.
    fn is_winner(&self, seat: &MemberView) -> bool {
        let state = &self.view.state;
        match &seat.pairing {
            _ if self.view.level.is_coop() => state.shared_outcome() == Some(Outcome::Won),
            Some(pairing) => pairing.outcome == Some(Outcome::Won),
            None if seat.finished_in.is_some() => state.place(seat) == 1,
            None if seat.has_given_up => false,
            None => state.place(seat) == 1 && seat.share > 0.0 && state.fault.is_none(),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, age: Duration) {
        let zoom = if canvas.has_pixels && area.height >= 36 && area.width >= 72 { 2 } else { 1 };
        let area = top(area, area.height - u16::from(area.height >= 21));
        let stands = self.stands(area, zoom);
        let is_cramped = stands.iter().any(|stand| stand.seat.name.len() > stand.width.into());
        let floor = below(area, area.height.saturating_sub(1 + u16::from(is_cramped)));
        let hall = top(area, area.height - floor.height);
        let title_rows = if zoom > 1 { 9 } else { 1 + u16::from(hall.height >= 17) };
        let figure_rows = if canvas.has_pixels { Avatar::size(zoom).height + 2 * zoom } else { 2 };
        let tallest = hall.height.saturating_sub(title_rows + figure_rows + 1).min(10 * zoom);

        let leader = self.ranked.first().filter(|seat| self.is_winner(seat));
        let winner = leader.and_then(|&seat| stands.iter().find(|stand| stand.seat == seat));
        if let Some(stand) = winner {
            draw_spotlight(canvas, hall, stand);
            kit::confetti(canvas, top(hall, hall.height - tallest / 2), age);
        }
        self.draw_title(canvas, top(hall, title_rows), winner);
        for stand in &stands {
            let column = Rect { x: stand.x, width: stand.width, ..hall };
            self.draw_racer(canvas, column, stand.seat, tallest, zoom);
        }
        self.draw_names(canvas, floor, &stands);
    }

    /// From the left: the second, the first, the third, and as many more as have room.
    fn stands(&self, area: Rect, zoom: u16) -> Vec<Stand<'a>> {
        let wanted = |seat: &MemberView| (seat.name.len() as u16 + 1).max(LEAST_STEP_WIDTH * zoom);
        let width_of =
            |count: usize| self.ranked[..count].iter().map(|seat| wanted(seat)).sum::<u16>();
        let on_steps = self.ranked.len().min(METALS.len());
        let margin = |count: usize| if count > on_steps { 2 } else { 0 };
        let fits = |&count: &usize| area.width >= width_of(count) + margin(count);
        let count = (on_steps..=self.ranked.len()).rfind(fits);
        let mut shown = self.ranked[..count.unwrap_or(on_steps)].to_vec();
        if shown.len() > 1 {
            shown.swap(0, 1);
        }
        let share = area.width / on_steps.max(1) as u16;
        let width = |seat| if count.is_some() { wanted(seat) } else { share };
        let mut x = area.x + (area.width - shown.iter().map(|seat| width(seat)).sum::<u16>()) / 2;
        let mut stands = Vec::new();
        for seat in shown {
            stands.push(Stand { seat, x, width: width(seat) });
            x += width(seat);
        }
        stands
    }

    fn title(&self) -> String {
        let winners: Vec<&MemberView> =
            self.ranked.iter().copied().filter(|seat| self.is_winner(seat)).collect();
        match winners[..] {
            _ if self.view.level.is_coop() && self.view.state.party.is_none() => "Shares".into(),
            [] if self.view.level.is_coop() => "Good try".into(),
            _ if self.view.level.is_coop() => "Teamwork".into(),
            [] if self.view.state.fault.is_some() => "No result".into(),
            [] if self.view.level.is_race() && !self.view.level.is_battle() => {
                "Nobody finished".into()
            }
            [] => "A draw".into(),
            [seat] if seats::is_own(seat, self.cx) => "You win".into(),
            [seat] if seat.player.is_none() => "The bot wins".into(),
            [seat] => format!("{} wins", seat.name),
            _ => format!("{} winners", winners.len()),
        }
    }

    fn draw_title(&self, canvas: &mut Canvas, area: Rect, winner: Option<&Stand>) {
        let words = self.title();
        let letters = area.inner(Margin::new(2, 1));
        if Lettering::fitting(&words, Size::new(letters.width, 2 * letters.height)).is_some() {
            // Drawn twice: first to learn its place, and again once that is cleared of confetti.
            let place = kit::big(canvas, letters, &words, Hue::Amber, Alignment::Center);
            canvas.fill(place.outer(Margin::new(2, 1)).intersection(area), Style::new());
            kit::big(canvas, letters, &words, Hue::Amber, Alignment::Center);
        } else {
            let label = format!(" {words} ");
            let over_winner = winner.map(|stand| Rect { x: stand.x, width: stand.width, ..area });
            let place = over_winner.filter(|place| label.len() <= place.width.into());
            let line = row(place.unwrap_or(area), area.height / 2);
            canvas.centre(line, &label, canvas.theme.selected);
        }
    }

    fn draw_racer(
        &self,
        canvas: &mut Canvas,
        column: Rect,
        seat: &MemberView,
        tallest: u16,
        zoom: u16,
    ) {
        let place = self.view.state.place(seat);
        let result = seats::result(seat, &self.view.level);
        let metal = self.view.state.shown_place(seat).and_then(|place| METALS.get(place - 1));
        let rows = metal.map_or(0, |(.., tenths)| (tallest * tenths / 10).max(LEAST_STEP_ROWS));
        let above = top(column, column.height.saturating_sub(rows));
        let step = below(column, above.height);
        let avatar_rows = if canvas.has_pixels { Avatar::size(zoom).height } else { 0 };
        let over_head = top(above, above.height.saturating_sub(avatar_rows));
        seats::avatar(seat).draw(canvas, above, zoom);
        if self.is_winner(seat) {
            let head = below(over_head, over_head.height.saturating_sub(2 * zoom));
            if kit::picture(canvas, head, art::CROWN, zoom).is_none() {
                canvas.centre(row(head, 1), "★ ★ ★", canvas.theme.accent);
            }
        }
        match metal {
            Some(&(bevel, ink, _)) => draw_step(canvas, step, place, bevel, ink, &result),
            None => {
                let line = below(over_head, over_head.height.saturating_sub(1));
                canvas.fill(line, Style::new());
                canvas.centre(line, &result, canvas.theme.dim);
            }
        }
        if let Some(words) = cheers::of(seat, &self.view.state) {
            let rows_taken = if self.is_winner(seat) { 2 * zoom } else { 1 };
            let bubble = below(over_head, over_head.height.saturating_sub(rows_taken + 1));
            canvas.centre(bubble, &format!(" {words} "), canvas.theme.safe);
        }
    }

    /// A name that is too long for its step goes on in a second row.
    fn draw_names(&self, canvas: &mut Canvas, floor: Rect, stands: &[Stand]) {
        let theme = canvas.theme;
        let width = stands.iter().map(|stand| stand.width).sum::<u16>() + 2;
        canvas.fill(centred(floor, Size::new(width, floor.height)), Style::new().bg(theme.bar));
        for stand in stands {
            // Names can touch, so each has its avatar's colour.
            let hue = Avatar::of(&stand.seat.name).hue;
            let colour =
                if seats::is_own(stand.seat, self.cx) { theme.accent } else { theme.hue(hue) };
            let room = usize::from(stand.width).saturating_sub(usize::from(floor.height > 1));
            let parts = textwrap::wrap(&stand.seat.name, room.max(1));
            let place = Rect { x: stand.x, width: stand.width, ..floor };
            for (line, part) in place.rows().zip(parts) {
                canvas.centre(line, &part, Style::new().fg(colour).bold());
            }
        }
    }
}

fn draw_spotlight(canvas: &mut Canvas, hall: Rect, stand: &Stand) {
    if !canvas.has_pixels {
        return;
    }
    let light = canvas.theme.panel;
    let mut pixels = Pixels::new(canvas, hall);
    let height = pixels.whole().height;
    let width = i32::from(stand.width);
    for y in 0..height {
        let spread = width * y / height / 2 - width / 6;
        let x = i32::from(stand.x - hall.x) - spread;
        pixels.fill(Patch::new(x, y, width + 2 * spread, 1), light);
    }
}

fn draw_step(canvas: &mut Canvas, step: Rect, place: usize, bevel: Bevel, ink: u8, result: &str) {
    let theme = canvas.theme;
    let digit = place.to_string();
    let foot = row(step, step.height.saturating_sub(1));
    if !canvas.has_pixels {
        canvas.fill(Rect { width: step.width.saturating_sub(1), ..step }, theme.selected);
        canvas.centre(row(step, 1), &digit, theme.selected);
        canvas.centre(foot, result, theme.selected);
        return;
    }
    let mut pixels = Pixels::new(canvas, step);
    let whole = pixels.whole();
    pixels.fill(whole, bevel.face);
    pixels.fill(Patch { x: whole.width - 1, width: 1, ..whole }, bevel.shade);
    pixels.fill(Patch { height: 1, ..whole }, bevel.light);
    let face = Patch::new(0, 1, whole.width - 1, (whole.height - 3).min(whole.width + 2));
    let room = Size::new(step.width / 2, (face.height - 2).max(5) as u16);
    if let Some(lettering) = Lettering::fitting(&digit, room) {
        pixels.write(
            face.centre(lettering.size(&digit)),
            &digit,
            lettering,
            &[Color::Indexed(ink)],
        );
    }
    let style = Style::new().fg(theme.on_fill).bg(bevel.face).bold();
    canvas.centre(foot, result, style);
}
