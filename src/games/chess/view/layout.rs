//! Where the squares go in the room that there is.

use cozy_chess::{Color as Side, File, Rank, Square};
use ratatui::layout::{Position, Rect, Size};

use super::controls::PieceStyle;
use crate::ui::{Patch, centred};

/// The columns for the ranks' numbers.
const GUTTER: u16 = 2;
/// With a row for the files' letters.
pub const LEAST_SIZE: Size = Size::new(8 * 3 + GUTTER, 9);
/// The least in which the pieces are pixels.
pub const SIZE: Size = Size::new(8 * PIXEL_SQUARES[0].width + GUTTER, 4 * PIXEL_SQUARES[0].height);
/// What a list of moves needs beside the board, in a window that has no side for it.
const PANEL_WIDTH: u16 = 14;

// A square's size in pixels, which are a column wide and half a row high.
const PIXEL_SQUARES: [Size; 10] = [
    Size::new(7, 5),
    Size::new(7, 6),
    Size::new(9, 6),
    Size::new(9, 7),
    Size::new(9, 8),
    Size::new(11, 9),
    Size::new(11, 10),
    Size::new(13, 11),
    Size::new(13, 12),
    Size::new(15, 13),
];
const TEXT_SQUARES: [Size; 3] = [Size::new(3, 2), Size::new(5, 4), Size::new(7, 6)];

#[derive(Clone, Copy, Debug)]
pub struct BoardLayout {
    pub style: PieceStyle,
    /// In pixels.
    pub square: Size,
    pub board: Rect,
    /// Empty where the board needs every row, and then its bottom squares hold the letters.
    pub files: Rect,
    /// The side at the bottom.
    pub near: Side,
}

impl BoardLayout {
    /// The largest that the area holds, in the wanted style or else a plainer one.
    pub fn fitting(area: Rect, wanted: PieceStyle, near: Side) -> Option<Self> {
        let fits = |square: &Size, spare_rows: u16| {
            8 * square.width + GUTTER <= area.width && 4 * square.height + spare_rows <= area.height
        };
        let in_pixels = PIXEL_SQUARES.into_iter().rfind(|square| fits(square, 0));
        let in_text = TEXT_SQUARES.into_iter().rfind(|square| fits(square, 1));
        let (style, square) = match (wanted, in_pixels) {
            (PieceStyle::Pixels, Some(square)) => (wanted, square),
            (PieceStyle::Pixels, None) => (PieceStyle::Glyphs, in_text?),
            _ => (wanted, in_text?),
        };
        let size = Size::new(8 * square.width, 4 * square.height);
        let whole = centred(area, Size::new(size.width + GUTTER, size.height + 1));
        let board = Rect::new(whole.x + GUTTER, whole.y, size.width, size.height);
        let files = Rect { y: board.bottom(), height: whole.height - size.height, ..board };
        Some(Self { style, square, board, files, near })
    }

    /// In pixels from the board's top left.
    pub fn patch(&self, square: Square) -> Patch {
        let seen = turned(square, self.near);
        let width = i32::from(self.square.width);
        let height = i32::from(self.square.height);
        Patch::new(seen.file() as i32 * width, seen.rank().flip() as i32 * height, width, height)
    }

    /// The characters that lie wholly in a square.
    pub fn cells(&self, square: Square) -> Rect {
        let Patch { x, y, height, .. } = self.patch(square);
        let top = (y as u16).div_ceil(2);
        let bottom = (y + height) as u16 / 2;
        Rect::new(self.board.x + x as u16, self.board.y + top, self.square.width, bottom - top)
    }

    pub fn square_at(&self, at: Position) -> Option<Square> {
        if !self.board.contains(at) {
            return None;
        }
        let file = File::try_index(((at.x - self.board.x) / self.square.width).into())?;
        // A row that two squares share goes to the upper, whose piece stands on it.
        let row = Rank::try_index((2 * (at.y - self.board.y) / self.square.height).into())?;
        Some(turned(Square::new(file, row.flip()), self.near))
    }
}

/// Where only the smallest board fits, it stands aside for a list of moves.
pub fn beside_panel(area: Rect) -> Rect {
    let spare = area.width.saturating_sub(LEAST_SIZE.width);
    let layout = BoardLayout::fitting(area, PieceStyle::Letters, Side::White);
    let is_least = layout.is_some_and(|layout| layout.square == TEXT_SQUARES[0]);
    if is_least && (PANEL_WIDTH..2 * PANEL_WIDTH).contains(&spare) {
        Rect { width: area.width - PANEL_WIDTH, ..area }
    } else {
        area
    }
}

/// The square that White would see in this one's place, if that side sits at the bottom.
pub fn turned(square: Square, near: Side) -> Square {
    if near == Side::White { square } else { square.flip_file().flip_rank() }
}
