//! The endless minefield as somebody knows it who has the store's secret, written apart from the game.

use std::collections::VecDeque;

use rand::{Rng, SeedableRng, rngs::ChaCha8Rng};
use rustc_hash::FxHashMap;
use sha2::{Digest, Sha256};

pub type Cell = (i32, i32);

#[derive(Clone)]
pub struct Minefield {
    seed: [u8; 32],
    /// For each cell of a chunk: whether it is a mine, and whether it is cleared.
    chunks: FxHashMap<Cell, Vec<(bool, bool)>>,
    /// The open numbers that may have hidden neighbours, the oldest first.
    pub edge: VecDeque<Cell>,
    pub cleared: usize,
}

fn around((x, y): Cell, reach: i32) -> impl Iterator<Item = Cell> {
    (-reach..=reach).flat_map(move |dy| (-reach..=reach).map(move |dx| (x + dx, y + dy)))
}

impl Minefield {
    /// With its first opening made.
    pub fn of_backup(backup: &[u8], world: u32) -> Self {
        const BEFORE_SECRET: &[u8] = b"\0\0\0\x01$\0\0\0\x21\x01";
        let at = backup.windows(BEFORE_SECRET.len()).position(|bytes| bytes == BEFORE_SECRET);
        let secret = &backup[at.unwrap() + BEFORE_SECRET.len()..][..32];
        let seed = Sha256::digest([secret, b"world", &world.to_be_bytes()].concat()).into();
        let mut field =
            Self { seed, chunks: FxHashMap::default(), edge: VecDeque::new(), cleared: 0 };
        field.play((0, 0));
        field
    }

    fn cell(&mut self, (x, y): Cell) -> &mut (bool, bool) {
        let chunk = self.chunks.entry((x >> 5, y >> 5)).or_insert_with(|| {
            let mut rng = ChaCha8Rng::from_seed(self.seed);
            rng.set_stream(u64::from((x >> 5) as u32) << 32 | u64::from((y >> 5) as u32));
            let mut bytes = [0; 1024];
            rng.fill_bytes(&mut bytes);
            bytes.map(|byte| (byte < 46, false)).into()
        });
        &mut chunk[((y & 31) * 32 + (x & 31)) as usize]
    }

    pub fn is_mine(&mut self, at: Cell) -> bool {
        self.cell(at).0 && at.0.abs().max(at.1.abs()) > 1
    }

    fn is_cleared(&mut self, at: Cell) -> bool {
        self.cell(at).1
    }

    /// Flags a mine, or opens a safe cell and on from every zero. Gives the line that does so.
    pub fn play(&mut self, at: Cell) -> String {
        self.clear(at, vec![at]);
        format!("{} {} {}", if self.is_mine(at) { "flag" } else { "open" }, at.0, at.1)
    }

    fn clear(&mut self, middle: Cell, mut waiting: Vec<Cell>) {
        while let Some(at) = waiting.pop() {
            if (at.0 - middle.0).abs().max((at.1 - middle.1).abs()) > 24 || self.is_cleared(at) {
                continue;
            }
            self.cell(at).1 = true;
            self.cleared += 1;
            if !self.is_mine(at) {
                self.edge.push_back(at);
            }
            if !around(at, 1).any(|near| self.is_mine(near)) {
                waiting.extend(around(at, 1));
            }
        }
    }

    /// The lines that clear outwards, without a mistake, until so many cells are cleared in all.
    pub fn dig(&mut self, cells: usize) -> Vec<String> {
        let mut lines = Vec::new();
        while self.cleared < cells {
            let number = self.edge.pop_front().unwrap();
            let hidden: Vec<Cell> = around(number, 1).filter(|&at| !self.is_cleared(at)).collect();
            let (mines, safe): (Vec<Cell>, _) =
                hidden.into_iter().partition(|&at| self.is_mine(at));
            lines.extend(mines.into_iter().map(|mine| self.play(mine)));
            if !safe.is_empty() {
                self.clear(number, safe);
                lines.push(format!("chord {} {}", number.0, number.1));
            }
        }
        lines
    }

    /// The nearest cell that can be played, and that is a mine or is none if that is given.
    pub fn playable(&mut self, near: Cell, is_mine: Option<bool>) -> Cell {
        let mut is_wanted = |&at: &Cell| {
            !self.is_cleared(at)
                && is_mine.is_none_or(|wanted| self.is_mine(at) == wanted)
                && around(at, 1).any(|near| self.is_cleared(near) && !self.is_mine(near))
        };
        (0..200).flat_map(|reach| around(near, reach)).find(&mut is_wanted).unwrap()
    }
}
