//! What the level picker says about each of its rows.

use ratatui::layout::{Alignment, Rect, Size};

use super::palette::Palette;
use crate::{
    games::minesweeper::rules::{Grid, PRESETS},
    term::Hue,
    ui::{Canvas, Patch, Pixels, below, centred, kit, top},
};

pub struct Entry {
    /// The heading of the group that it begins.
    pub group: Option<&'static str>,
    /// Beside its name in a narrow menu, and in a wide one.
    pub brief: &'static str,
    pub line: &'static str,
    /// Under the menu, while it is selected.
    pub about: &'static str,
}

/// The presets, and then Survey, Custom, the school and the choice of no guessing.
pub const ENTRIES: [Entry; PRESETS.len() + 4] = [
    Entry {
        group: Some("Classic"),
        brief: "Start here",
        line: "Start here: a game takes a minute",
        about: "A number says how many mines touch its cell. Work out where they are, and open \
                all the rest. Your first cell is always safe.",
    },
    Entry {
        group: None,
        brief: "The next step",
        line: "The next step, with more to work out",
        about: "Three times the cells, and the mines lie closer together. The daily board is \
                this size.",
    },
    Entry {
        group: None,
        brief: "For records",
        line: "The big one, where records are set",
        about: "One cell in five hides a mine. Clearing it at all is a feat, and in under 100 \
                seconds a great one.",
    },
    Entry {
        group: None,
        brief: "Harder still",
        line: "Harder still, but never a guess",
        about: "Larger than Expert, with the mines closer together. Logic alone can always \
                clear it.",
    },
    Entry {
        group: Some("With question marks"),
        brief: "Few mines",
        line: "Few mines, and wide open spaces",
        about: "Mark a flag again and it becomes a question mark, for a cell that you are not \
                sure of. A board may call for a guess.",
    },
    Entry {
        group: None,
        brief: "A fair test",
        line: "A fair test of what you have learnt",
        about: "A little tighter than Intermediate, with question marks for your doubts. A \
                board may call for a guess.",
    },
    Entry {
        group: None,
        brief: "No mine counter",
        line: "Nothing says how many mines are left",
        about: "The counter is blank, so only the numbers can tell you when you are done. There \
                are hints, but no odds.",
    },
    Entry {
        group: Some("Other ways to play"),
        brief: "Flag every mine",
        line: "Every mine must be flagged as well",
        about: "Opening the safe cells is not enough here: the clock runs until every mine has \
                its flag.",
    },
    Entry {
        group: None,
        brief: "Play for points",
        line: "Play for points, and take your time",
        about: "Open cells and correct flags earn points, and moves cost them. Stop when you \
                like: the time does not count.",
    },
    Entry {
        group: None,
        brief: "Your own board",
        line: "Your own board, of any size",
        about: "Choose the width, the height and the number of mines. These games are not ranked.",
    },
    Entry {
        group: None,
        brief: "Learn to play",
        line: "Learn to play, and then to play well",
        about: "A first lesson of two minutes, a course of patterns with drills, and the \
                positions in which you lost by mistake.",
    },
    Entry {
        group: Some("Option"),
        brief: "",
        line: "",
        about: "With this on, Beginner, Intermediate, Expert and Custom never leave you to \
                luck: some cell can always be worked out.",
    },
];

/// A section of words, with a picture of the board under them where there is room.
pub fn draw_about(canvas: &mut Canvas, area: Rect, title: &str, text: &str, grid: Option<Grid>) {
    if area.height < 3 {
        return;
    }
    let area = Rect { width: area.width.saturating_sub(1), ..area };
    let inside = kit::heading(canvas, area, title, Hue::Amber, "");
    let rest = kit::wrapped(canvas, inside, text, canvas.theme.text, Alignment::Left);
    if let Some(grid) = grid.filter(|_| canvas.has_pixels) {
        draw_miniature(canvas, below(rest, 1), grid);
    }
}

/// A pixel for each cell, so that boards can be compared by eye.
fn draw_miniature(canvas: &mut Canvas, area: Rect, grid: Grid) {
    let cells = Patch::new(1, 1, grid.width.into(), grid.height.into());
    let size = Size::new(u16::from(grid.width) + 2, (u16::from(grid.height) + 2).div_ceil(2));
    if size.width > area.width || size.height > area.height {
        return;
    }
    let theme = canvas.theme;
    let palette = Palette::of(theme);
    let mut pixels = Pixels::new(canvas, centred(top(area, size.height), size));
    pixels.outline(cells.inset(-1), palette.frame.face);
    for (x, y) in grid.cells().map(|cell| grid.xy(cell)) {
        // A game under way: a clearing in one corner, with numbers along its edge.
        let scatter = (x * x + 3 * y + x * y) as usize;
        let depth = (cells.width + cells.height) * 2 / 5 - x - y + (x / 3 + y / 2) % 2;
        let colour = match depth {
            1.. => theme.floor,
            0 => theme.inks[scatter % 5 / 2],
            _ if (x + y) % 2 == 0 => palette.covered.bevel.face,
            _ => palette.covered.bevel.light,
        };
        pixels.set(cells.x + x, cells.y + y, colour);
    }
}
