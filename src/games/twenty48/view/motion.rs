//! Where the tiles are in one picture: they slide, and then those that merged swell for a moment.

use std::time::Duration;

use ratatui::style::Color;

use crate::{
    games::twenty48::rules::{SIDE, Travel, Tray},
    term::Theme,
    ui::Canvas,
};

const SLIDE_AND_POP: Duration = Duration::from_millis(160);
/// The share of the animation in which the tiles slide.
const SLIDING_SHARE: f64 = 0.55;

/// A tile, which may be between two places.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShownTile {
    pub column: f64,
    pub row: f64,
    pub value: u32,
    /// In pixels on each side: more for a tile that has just merged, and less for a new one.
    pub swell: i32,
}

impl ShownTile {
    /// Its number takes the theme's `on_fill`.
    pub fn colour(&self, theme: &Theme) -> Color {
        theme.fills[(self.value.max(2).ilog2() as usize - 1) % theme.fills.len()]
    }

    fn on_its_way(Travel { from, to, value }: Travel, done: f64) -> Self {
        let between = |from: usize, to: usize| from as f64 + (to as f64 - from as f64) * done;
        let column = between(from % SIDE, to % SIDE);
        Self { column, row: between(from / SIDE, to / SIDE), value, swell: 0 }
    }
}

pub fn tiles(tray: &Tray, canvas: &mut Canvas, since_move: Duration) -> Vec<ShownTile> {
    let done = if tray.slides > 0 { canvas.animate(since_move, SLIDE_AND_POP) } else { None };
    if let Some(done) = done.filter(|&done| done < SLIDING_SHARE) {
        // The tiles have already moved in the first frame, so that a key shows an effect at once.
        let done = 0.3 + 0.7 * done / SLIDING_SHARE;
        return tray.travels.iter().map(|&travel| ShownTile::on_its_way(travel, done)).collect();
    }
    let at_rest = |(place, value): (usize, u32)| {
        let arrivals = tray.travels.iter().filter(|travel| travel.to == place).count();
        let swell = if done.is_some() { arrivals as i32 - 1 } else { 0 };
        ShownTile { swell, ..ShownTile::on_its_way(Travel { from: place, to: place, value }, 1.0) }
    };
    tray.tiles.into_iter().enumerate().filter(|&(_, value)| value > 0).map(at_rest).collect()
}
