//! The sizes that a cell can have.

use ratatui::layout::Size;

use crate::{games::minesweeper::rules::Grid, ui::Canvas};

/// A cell's size in pixels, which are one column wide and half a row high.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    pub width: u16,
    pub height: u16,
}

impl Default for Scale {
    fn default() -> Self {
        Self::SMALL
    }
}

impl Scale {
    /// Two characters.
    pub const SMALL: Self = Self::square(2);
    /// The largest whose digit is a character.
    pub const MEDIUM: Self = Self::square(4);
    /// Five pixels would leave a digit four high, which cannot be read at a glance.
    pub const WITH_PIXELS: [Self; 9] = [
        Self::SMALL,
        Self::MEDIUM,
        Self::square(6),
        Self::square(7),
        Self::square(8),
        Self::square(9),
        Self::square(11),
        Self::square(14),
        Self::square(18),
    ];
    /// An odd count of rows has a middle one for the digit.
    const WITHOUT_PIXELS: [Self; 3] =
        [Self::SMALL, Self { width: 5, height: 6 }, Self { width: 7, height: 6 }];

    const fn square(side: u16) -> Self {
        Self { width: side, height: side }
    }

    /// Those that the canvas can show, from the smallest.
    pub fn offered(canvas: &Canvas) -> &'static [Self] {
        if canvas.has_pixels {
            &Self::WITH_PIXELS
        } else if canvas.theme.plain {
            &[Self::SMALL]
        } else {
            &Self::WITHOUT_PIXELS
        }
    }

    /// The characters that so many cells take.
    pub fn of(self, cells: Size) -> Size {
        Size::new(cells.width * self.width, (cells.height * self.height).div_ceil(2))
    }

    pub fn of_grid(self, grid: Grid) -> Size {
        self.of(Size::new(grid.width.into(), grid.height.into()))
    }
}
