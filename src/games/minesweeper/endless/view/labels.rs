//! The names beside other players' cursors. They go only over cells that nobody needs to see.

use ratatui::layout::Rect;

use crate::{
    cabinet::world::{Marker, Point, Region},
    games::minesweeper::view::scale::Scale,
    ui::Canvas,
};

const MOST_LABELS: usize = 8;
/// From the cursor, in the order in which they are tried.
const ROWS: [i32; 7] = [-1, 1, 0, -2, 2, -3, 3];
const COLUMNS_AWAY: i32 = 3;

#[derive(PartialEq, Eq)]
pub struct NameLabel {
    /// The one row of cells that it covers.
    pub cells: Region,
    text: String,
    colour: u8,
}

impl NameLabel {
    pub fn place_all(
        others: &[Marker],
        window: Region,
        scale: Scale,
        is_free: impl Fn(Point) -> bool,
    ) -> Vec<Self> {
        let mut labels = Vec::new();
        // The places that are tried overlap, and in a crowd nearly all of them are.
        let mut known = vec![None; usize::from(window.width) * usize::from(window.height)];
        let index_of = |at: Point| {
            let (x, y) = at.relative_to(window.corner);
            y as usize * usize::from(window.width) + x as usize
        };
        for other in others.iter().take(MOST_LABELS) {
            let width = (other.name.len() as u16 + 2).div_ceil(scale.width);
            let mut is_open = |at: Point| {
                window.contains(at) && *known[index_of(at)].get_or_insert_with(|| is_free(at))
            };
            let found = places_near(other.at, width).find(|cells| cells.points().all(&mut is_open));
            let Some(cells) = found else { continue };
            for at in cells.points() {
                known[index_of(at)] = Some(false);
            }
            labels.push(Self {
                cells,
                text: [" ", other.name, " "].concat(),
                colour: other.colour,
            });
        }
        labels
    }

    /// `first` is the place of its first cell.
    pub fn draw(&self, canvas: &mut Canvas, first: Rect) {
        let y = first.y + first.height / 2;
        let line = Rect::new(first.x, y, self.text.len() as u16, 1);
        let style = canvas.theme.player(self.colour.into());
        canvas.fill(line, style);
        canvas.text(line, &self.text, style);
    }
}

/// Above or below the cursor at best, and else further and further to either side.
fn places_near(cursor: Point, width: u16) -> impl Iterator<Item = Region> {
    let length = i32::from(width);
    let beside = (0..=COLUMNS_AWAY).flat_map(move |away| [away, 1 - length - away]);
    let columns = [-length / 2].into_iter().chain(beside);
    let corners = ROWS.into_iter().flat_map(move |dy| columns.clone().map(move |dx| (dx, dy)));
    corners.map(move |(dx, dy)| Region { corner: cursor.offset(dx, dy), width, height: 1 })
}
