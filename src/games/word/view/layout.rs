//! Where the tiles, the keyboard and the analysis go.

use ratatui::layout::{Rect, Size};

use crate::{
    games::word::{letters::LENGTH, rules::TRIES},
    ui::{below, centred, kit},
};

/// A size of tile, and of key. Each includes the gap at its right, and any under it.
#[derive(Clone, Copy)]
pub struct Scale {
    pub tile: Size,
    pub key: Size,
}

const fn scale(tile: (u16, u16), key: (u16, u16)) -> Scale {
    Scale { tile: Size::new(tile.0, tile.1), key: Size::new(key.0, key.1) }
}

/// From the largest to the smallest.
const SCALES: [Scale; 8] = [
    scale((14, 7), (8, 4)),
    scale((12, 6), (6, 3)),
    scale((10, 5), (6, 2)),
    scale((8, 4), (6, 2)),
    scale((6, 3), (4, 2)),
    scale((6, 2), (4, 2)),
    scale((6, 2), (4, 1)),
    scale((6, 1), (4, 2)),
];
pub const KEY_ROWS: u16 = 3;
pub const KEYS_IN_A_ROW: u16 = 10;

#[derive(Clone, Copy)]
pub struct Layout {
    pub scale: Scale,
    pub board: Rect,
    /// The keyboard's place, and after the game the analysis's.
    pub foot: Rect,
}

impl Scale {
    fn board(self) -> Size {
        Size::new(LENGTH as u16 * self.tile.width - 1, TRIES as u16 * self.tile.height)
    }

    /// One-row tiles have no gap of their own under them.
    fn gap(self) -> u16 {
        u16::from(self.tile.height == 1)
    }

    fn whole(self, foot_rows: u16) -> Size {
        let width = (KEYS_IN_A_ROW * self.key.width).max(self.board().width);
        Size::new(width, self.board().height + self.gap() + foot_rows)
    }
}

impl Layout {
    /// Without pixels, a tile is one row of text.
    pub fn for_play(area: Rect, has_pixels: bool) -> Self {
        let foot_rows = |scale: Scale| KEY_ROWS * scale.key.height;
        Self::fitting(area, has_pixels, foot_rows)
    }

    /// With room for a banner, and for a table of so many rows.
    pub fn for_result(area: Rect, has_pixels: bool, table_rows: u16) -> Self {
        let spare = area.height.saturating_sub(TRIES as u16 + 1 + table_rows);
        Self::fitting(below(area, kit::headroom(area).min(spare)), has_pixels, |_| table_rows)
    }

    fn fitting(area: Rect, has_pixels: bool, foot_rows: impl Fn(Scale) -> u16) -> Self {
        let fits = |scale: &Scale| {
            let size = scale.whole(foot_rows(*scale));
            size.width <= area.width
                && size.height <= area.height
                && (has_pixels || scale.tile.height <= 2)
        };
        let scale = SCALES.into_iter().find(fits).unwrap_or(SCALES[SCALES.len() - 1]);
        let whole = centred(area, scale.whole(foot_rows(scale)));
        let board = Rect { y: whole.y, ..centred(whole, scale.board()) };
        Self { scale, board, foot: below(whole, board.height + scale.gap()) }
    }

    /// Without the gap at its right.
    pub fn tile(&self, row: usize, place: usize) -> Rect {
        let Size { width, height } = self.scale.tile;
        Rect::new(
            self.board.x + place as u16 * width,
            self.board.y + row as u16 * height,
            width - 1,
            height,
        )
    }
}
