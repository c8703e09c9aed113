//! A picture in one byte a character, to be kept for each visitor.

use std::ops::Range;

use ratatui::layout::{Position, Rect, Size};

use super::picture::{Spot, are_equal};

const PALETTE: usize = 256;
const PALETTE_GROWTH: usize = 48;
/// A palette that is fuller than this would soon have to be made again.
const ROOMY_PALETTE: usize = 224;

#[derive(Default)]
pub struct PackedPicture {
    size: Size,
    spots: Packing,
}

enum Packing {
    /// The palette may have spots that are no longer in the picture.
    Indexed { palette: Vec<Spot>, indices: Vec<u8> },
    /// For a picture with too many different spots.
    Plain(Vec<Spot>),
}

impl Default for Packing {
    fn default() -> Self {
        Self::Plain(Vec::new())
    }
}

/// Adds the spot if it is new. `None` if the palette has `most` others.
fn index_in(palette: &mut Vec<Spot>, spot: Spot, most: usize) -> Option<u8> {
    let known = palette.iter().rposition(|&own| own == spot);
    if known.is_none() && palette.len() < most {
        if palette.len() == palette.capacity() {
            palette.reserve_exact(PALETTE_GROWTH);
        }
        palette.push(spot);
        return u8::try_from(palette.len() - 1).ok();
    }
    u8::try_from(known?).ok()
}

impl Packing {
    fn of(spots: Vec<Spot>) -> Self {
        let mut palette = Vec::new();
        let mut indices = Vec::with_capacity(spots.len());
        for run in spots.chunk_by(|a, b| a == b) {
            let Some(index) = index_in(&mut palette, run[0], ROOMY_PALETTE) else {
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
                    *spot = palette[usize::from(index)];
                }
            }
        }
    }

    /// `None` if the palette has filled up on the way.
    fn write(&mut self, place: Range<usize>, new: &[Spot]) -> Option<()> {
        match self {
            Self::Plain(spots) => spots[place].copy_from_slice(new),
            Self::Indexed { palette, indices } => {
                let mut latest = 0;
                for (index, &spot) in indices[place].iter_mut().zip(new) {
                    if palette[usize::from(*index)] == spot {
                        continue;
                    }
                    if palette[usize::from(latest)] != spot {
                        latest = index_in(palette, spot, PALETTE)?;
                    }
                    *index = latest;
                }
            }
        }
        Some(())
    }
}

impl PackedPicture {
    pub fn filled(size: Size, spot: Spot) -> Self {
        let indices = vec![0; usize::from(size.width) * usize::from(size.height)];
        Self { size, spots: Packing::Indexed { palette: vec![spot], indices } }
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

    /// Whether a row has these spots.
    pub fn has_row(&self, y: u16, row: &[Spot]) -> bool {
        let place = self.place_of(Position::new(0, y), row.len());
        match &self.spots {
            Packing::Plain(spots) => are_equal(&spots[place], row),
            Packing::Indexed { palette, indices } => {
                let spots = indices[place].iter().map(|&index| &palette[usize::from(index)]);
                spots.zip(row).all(|(own, other)| own == other)
            }
        }
    }

    /// Leaves out what is beyond the picture.
    pub fn write(&mut self, start: Position, spots: &[Spot]) {
        let place = self.place_of(start, spots.len());
        let spots = &spots[..place.len()];
        if self.spots.write(place.clone(), spots).is_none() {
            let mut all = vec![Spot::BLANK; self.area().area() as usize];
            self.spots.read(0..all.len(), &mut all);
            all[place].copy_from_slice(spots);
            self.spots = Packing::of(all);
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
                packed.write(Position::new(x, y), &spots);
                let span = picture.span(x, y, spots.len() as u16);
                span.copy_from_slice(&spots[..span.len()]);
                for y in 0..SIZE.height {
                    let mut row = [Spot::BLANK; 50];
                    prop_assert_eq!(&*packed.read(Position::new(0, y), &mut row), picture.row(y));
                    prop_assert!(packed.has_row(y, picture.row(y)));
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
                packed.write(Position::new(0, y), &row);
            }
            packed.pack_again();
            assert_eq!(matches!(packed.spots, Packing::Indexed { .. }), is_indexed);
        }
    }
}
