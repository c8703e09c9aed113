//! A picture in one byte a character, to be kept for each visitor.

use std::{hash::BuildHasher, ops::Range};

use ratatui::layout::{Position, Rect, Size};
use rustc_hash::FxBuildHasher;

use super::picture::Spot;

const PALETTE: usize = 256;
const GUESSES: usize = 64;
/// Enough for most screens. A palette that grows leaves a hole in the heap.
const USUAL_PALETTE: usize = 96;
const PALETTE_GROWTH: usize = 16;
/// A palette that is fuller than this would soon have to be made again.
const ROOMY_PALETTE: usize = 224;

#[derive(Default)]
pub struct PackedPicture {
    size: Size,
    spots: Packing,
}

enum Packing {
    Indexed {
        palette: Palette,
        indices: Vec<u8>,
    },
    /// For a picture with too many different spots.
    Plain(Vec<Spot>),
}

/// It may have spots that are no longer in the picture.
struct Palette {
    spots: Vec<Spot>,
    /// By a spot's hash, the index that was last found. It saves most searches.
    guesses: [u8; GUESSES],
}

/// A spot that is to be replaced.
#[derive(Clone, Copy)]
pub struct Difference {
    pub x: u16,
    pub old: Spot,
    pub new: Spot,
}

impl Difference {
    /// Whether it can be seen.
    pub fn shows(&self) -> bool {
        !self.old.looks_like(self.new)
    }
}

impl Default for Packing {
    fn default() -> Self {
        Self::Plain(Vec::new())
    }
}

impl Palette {
    fn of(spot: Spot) -> Self {
        let mut spots = Vec::with_capacity(USUAL_PALETTE);
        spots.push(spot);
        Self { spots, guesses: [0; GUESSES] }
    }

    fn spot(&self, index: u8) -> Spot {
        self.spots[usize::from(index)]
    }

    /// Adds the spot if it is new. `None` if there are `most` others.
    fn index_of(&mut self, spot: Spot, most: usize) -> Option<u8> {
        let hash = FxBuildHasher.hash_one(spot) as usize % GUESSES;
        if self.spot(self.guesses[hash]) != spot {
            let known = self.spots.iter().rposition(|&own| own == spot);
            self.guesses[hash] = u8::try_from(known.or_else(|| self.add(spot, most))?).ok()?;
        }
        Some(self.guesses[hash])
    }

    fn add(&mut self, spot: Spot, most: usize) -> Option<usize> {
        let count = self.spots.len();
        if count >= most {
            return None;
        }
        if count == self.spots.capacity() {
            self.spots.reserve_exact(PALETTE_GROWTH);
        }
        self.spots.push(spot);
        Some(count)
    }
}

impl Packing {
    fn of(spots: Vec<Spot>) -> Self {
        let mut palette = Palette::of(Spot::BLANK);
        let mut indices = Vec::with_capacity(spots.len());
        for run in spots.chunk_by(|a, b| a == b) {
            let Some(index) = palette.index_of(run[0], ROOMY_PALETTE) else {
                return Self::Plain(spots);
            };
            indices.resize(indices.len() + run.len(), index);
        }
        Self::Indexed { palette, indices }
    }

    fn read(&self, place: Range<usize>, out: &mut [Spot]) {
        match self {
            Self::Plain(spots) => out.copy_from_slice(&spots[place]),
            Self::Indexed { palette, indices } => {
                for (spot, &index) in out.iter_mut().zip(&indices[place]) {
                    *spot = palette.spot(index);
                }
            }
        }
    }

    /// `None` if the palette is full.
    fn set(&mut self, place: usize, spot: Spot) -> Option<()> {
        match self {
            Self::Plain(spots) => spots[place] = spot,
            Self::Indexed { palette, indices } => {
                indices[place] = palette.index_of(spot, PALETTE)?;
            }
        }
        Some(())
    }
}

impl PackedPicture {
    pub fn filled(size: Size, spot: Spot) -> Self {
        let indices = vec![0; usize::from(size.width) * usize::from(size.height)];
        Self { size, spots: Packing::Indexed { palette: Palette::of(spot), indices } }
    }

    pub fn area(&self) -> Rect {
        Rect::from((Position::ORIGIN, self.size))
    }

    /// Of the part of a row that is in the picture.
    fn place_of(&self, start: Position, width: usize) -> Range<usize> {
        if !self.area().contains(start) {
            return 0..0;
        }
        let first = usize::from(start.y) * usize::from(self.size.width) + usize::from(start.x);
        first..first + width.min(usize::from(self.size.width - start.x))
    }

    /// Fills as much of `out` as the row has from there on, and gives that part.
    pub fn read<'a>(&self, start: Position, out: &'a mut [Spot]) -> &'a mut [Spot] {
        let place = self.place_of(start, out.len());
        let out = &mut out[..place.len()];
        self.spots.read(place, out);
        out
    }

    /// Adds to `differences` where a row's spots, from `start` on, are not these.
    pub fn compare(&self, start: Position, spots: &[Spot], differences: &mut Vec<Difference>) {
        let place = self.place_of(start, spots.len());
        let mut note = |offset: usize, old: Spot, new: Spot| {
            if old != new {
                differences.push(Difference { x: start.x + offset as u16, old, new });
            }
        };
        match &self.spots {
            Packing::Plain(own) => {
                for (offset, (&old, &new)) in own[place].iter().zip(spots).enumerate() {
                    note(offset, old, new);
                }
            }
            Packing::Indexed { palette, indices } => {
                for (offset, (&index, &new)) in indices[place].iter().zip(spots).enumerate() {
                    note(offset, palette.spot(index), new);
                }
            }
        }
    }

    /// Makes the changes that `compare` has found in a row.
    pub fn apply(&mut self, y: u16, differences: &[Difference]) {
        let row = usize::from(y) * usize::from(self.size.width);
        for &Difference { x, new, .. } in differences {
            let place = row + usize::from(x);
            if self.spots.set(place, new).is_none() {
                let mut all = vec![Spot::BLANK; self.area().area() as usize];
                self.spots.read(0..all.len(), &mut all);
                all[place] = new;
                self.spots = Packing::of(all);
            }
        }
    }

    /// For when much has changed: a picture that had too many different spots may fit again.
    pub fn pack_again(&mut self) {
        if let Packing::Plain(spots) = &mut self.spots {
            self.spots = Packing::of(std::mem::take(spots));
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use ratatui::style::Color;

    use super::*;
    use crate::term::Picture;

    const SIZE: Size = Size::new(40, 12);

    fn spot(number: u16) -> Spot {
        let [glyph, colour] = number.to_be_bytes();
        Spot::BLANK.styled(Color::Indexed(colour).into()).showing(char::from(b'a' + glyph))
    }

    fn write(packed: &mut PackedPicture, start: Position, spots: &[Spot]) {
        let mut differences = Vec::new();
        packed.compare(start, spots, &mut differences);
        packed.apply(start.y, &differences);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(100))]
        #[test]
        fn it_holds_what_a_picture_would_however_many_spots_differ(
            variety in prop::sample::select(vec![5, 240, 300, 2000u16]),
            writes in prop::collection::vec((0..42u16, 0..13u16, prop::collection::vec(any::<u16>(), 0..45)), 60),
        ) {
            let mut packed = PackedPicture::filled(SIZE, Spot::BLANK);
            let mut picture = Picture::new(SIZE);
            for (x, y, numbers) in writes {
                let spots: Vec<Spot> = numbers.iter().map(|number| spot(number % variety)).collect();
                write(&mut packed, Position::new(x, y), &spots);
                let span = picture.span(x, y, spots.len() as u16);
                span.copy_from_slice(&spots[..span.len()]);
                for y in 0..SIZE.height {
                    let mut row = [Spot::BLANK; 50];
                    prop_assert_eq!(&*packed.read(Position::new(0, y), &mut row), picture.row(y));
                }
            }
        }
    }

    #[test]
    fn a_picture_that_has_become_simple_is_packed_again() {
        let mut packed = PackedPicture::filled(SIZE, Spot::BLANK);
        for (variety, is_indexed) in [(480, false), (9, true)] {
            for y in 0..SIZE.height {
                let row: Vec<Spot> = (0..40).map(|x| spot((y * 40 + x) % variety)).collect();
                write(&mut packed, Position::new(0, y), &row);
            }
            packed.pack_again();
            assert_eq!(matches!(packed.spots, Packing::Indexed { .. }), is_indexed);
        }
    }
}
