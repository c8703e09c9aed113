//! The glyphs that have to join their neighbours without a seam, as rectangles. No font does that.

use std::ops::RangeInclusive;

use crate::ui::Patch;

/// One character, in the units of all shapes.
pub const CELL: Patch = Patch::new(0, 0, 8, 16);
/// Every glyph that has a shape is among these.
pub const GLYPHS: RangeInclusive<char> = '\u{2500}'..='\u{259f}';

/// The glyphs with a light arm to each side, and those with a heavy one.
const LEFT: [&str; 2] = ["─┐┘┤┬┴┼╮╯┨╂", "━┓┛┫┳┻╋┯┷┿"];
const RIGHT: [&str; 2] = ["─┌└├┬┴┼╭╰┠╂", "━┏┗┣┳┻╋┯┷┿"];
const UP: [&str; 2] = ["│└┘├┤┴┼╰╯┷┿", "┃┗┛┣┫┻╋┠┨╂"];
const DOWN: [&str; 2] = ["│┌┐├┤┬┼╭╮┯┿", "┃┏┓┣┫┳╋┠┨╂"];

/// The glyphs that fill each quarter.
const QUARTERS: [(&str, Patch); 4] = [
    ("▘▙▚▛▜", Patch::new(0, 0, 4, 8)),
    ("▝▛▜▞▟", Patch::new(4, 0, 4, 8)),
    ("▖▙▛▞▟", Patch::new(0, 8, 4, 8)),
    ("▗▙▚▜▟", Patch::new(4, 8, 4, 8)),
];

/// `None` for a glyph that is left to a font.
pub fn of(glyph: char) -> Option<Vec<Patch>> {
    let patches = match glyph {
        '▀' => vec![Patch::new(0, 0, 8, 8)],
        '▁'..='█' => {
            let height = 2 * (glyph as i32 - '▀' as i32);
            vec![Patch::new(0, CELL.height - height, 8, height)]
        }
        '▌' => vec![Patch::new(0, 0, 4, 16)],
        '▐' => vec![Patch::new(4, 0, 4, 16)],
        '▖'..='▟' => {
            let filled = QUARTERS.iter().filter(|(glyphs, _)| glyphs.contains(glyph));
            filled.map(|&(_, patch)| patch).collect()
        }
        _ if GLYPHS.contains(&glyph) => arms(glyph),
        _ => Vec::new(),
    };
    Some(patches).filter(|patches| !patches.is_empty())
}

/// Each reaches across the middle, so that corners are closed.
fn arms(glyph: char) -> Vec<Patch> {
    let thickness = |[light, heavy]: [&str; 2]| {
        [(light, 1), (heavy, 2)].into_iter().find(|(own, _)| own.contains(glyph)).map(|(_, t)| t)
    };
    let arms = [
        thickness(LEFT).map(|thick| Patch::new(0, 9 - thick, 5, thick)),
        thickness(RIGHT).map(|thick| Patch::new(5 - thick, 9 - thick, 3 + thick, thick)),
        thickness(UP).map(|thick| Patch::new(5 - thick, 0, thick, 9)),
        thickness(DOWN).map(|thick| Patch::new(5 - thick, 9 - thick, thick, 7 + thick)),
    ];
    arms.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn covers(glyph: char, x: i32, y: i32) -> bool {
        let is_in = |patch: &Patch| {
            (patch.x..patch.x + patch.width).contains(&x)
                && (patch.y..patch.y + patch.height).contains(&y)
        };
        of(glyph).unwrap().iter().any(is_in)
    }

    #[test]
    fn lines_reach_the_edges_that_they_point_to_and_blocks_fill_their_part() {
        let edges = |glyph| [(0, 8), (7, 8), (4, 0), (4, 15)].map(|(x, y)| covers(glyph, x, y));
        assert_eq!(edges('─'), [true, true, false, false]);
        assert_eq!(edges('╭'), [false, true, false, true]);
        assert_eq!(edges('┛'), [true, false, true, false]);
        assert_eq!(edges('╂'), [true; 4]);
        assert_eq!(of('▄'), Some(vec![Patch::new(0, 8, 8, 8)]));
        assert_eq!(of('█'), Some(vec![CELL]));
        assert!(covers('▞', 7, 0) && covers('▞', 0, 15) && !covers('▞', 0, 0));
        assert_eq!([of('a'), of('♞'), of('═')], [None, None, None]);
    }
}
