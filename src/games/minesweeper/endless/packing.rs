//! A chunk as it is stored: only what was played, since the rest follows from the seed.
//!
//! First comes a bit for each cell, in reading order and from the lowest, which is set if the cell is
//! cleared. Then the count of wrong flags and each one's index, as little-endian u16s. Last comes half
//! a byte for each found mine, the lower half first: its finder's colour, or `BLOWN`.

use super::{ground::Ground, mines::Mines};
use crate::cabinet::world::{Chunk, ChunkId};

const BITMAP_BYTES: usize = ChunkId::CELLS / 8;
const BLOWN: u8 = 8;

pub fn pack(chunk: &Chunk) -> Vec<u8> {
    let mut packed = vec![0; BITMAP_BYTES];
    let mut wrong_flags: Vec<u16> = Vec::new();
    let mut found: Vec<u8> = Vec::new();
    for (index, &plot) in chunk.plots().iter().enumerate() {
        packed[index / 8] |= u8::from(plot.is_cleared()) << (index % 8);
        match Ground::of(plot) {
            Ground::Misflagged(_) => wrong_flags.push(index as u16),
            Ground::Flag(colour) => found.push(colour),
            Ground::Blown => found.push(BLOWN),
            Ground::Hidden | Ground::Open(_) => {}
        }
    }
    packed.extend((wrong_flags.len() as u16).to_le_bytes());
    packed.extend(wrong_flags.into_iter().flat_map(u16::to_le_bytes));
    packed.extend(found.chunks(2).map(|pair| pair[0] | pair.get(1).map_or(0, |upper| upper << 4)));
    packed
}

/// `None` if the bytes are cut short.
pub fn unpack(mines: &mut Mines, id: ChunkId, packed: &[u8]) -> Option<Chunk> {
    let (bitmap, rest) = packed.split_at_checked(BITMAP_BYTES)?;
    let (&count, rest) = rest.split_first_chunk()?;
    let (wrong_flags, found) = rest.split_at_checked(2 * usize::from(u16::from_le_bytes(count)))?;
    let (wrong_flags, _) = wrong_flags.as_chunks::<2>();
    let mut found = found.iter().flat_map(|byte| [byte & 15, byte >> 4]);

    let mut chunk = Chunk::untouched();
    let plots = chunk.plots_mut();
    for (index, at) in id.region().points().enumerate() {
        if bitmap[index / 8] & (1 << (index % 8)) == 0 {
            continue;
        }
        let ground = if mines.is_mine(at) {
            match found.next()? {
                BLOWN => Ground::Blown,
                colour => Ground::Flag(colour),
            }
        } else if wrong_flags.contains(&(index as u16).to_le_bytes()) {
            Ground::Misflagged(mines.number(at))
        } else {
            Ground::Open(mines.number(at))
        };
        plots[index] = ground.plot();
    }
    Some(chunk)
}
