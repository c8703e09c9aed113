//! What is known about each cell, and the deductions that one or two numbers allow.

use crate::games::minesweeper::rules::{Cell, Grid, Layout, Shape};

/// A place on the grid with a margin of two around it, so that neighbours need no bounds checks.
pub type Spot = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Unknown,
    /// Proved safe, but its number has not been seen.
    Safe,
    Mine,
    Open,
    Margin,
}

/// What is known of one cell.
#[derive(Clone, Copy, Debug)]
pub struct Facts {
    pub state: State,
    /// The cell's number, once it is open, less the known mines around it.
    pub need: i8,
    /// Its unknown neighbours, a bit for each in reading order.
    pub unknown: u8,
    queued: u8,
}

const FOR_SINGLE: u8 = 1;
const FOR_PAIRS: u8 = 2;

const AROUND: [(isize, isize); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// Each set of neighbours, laid out in the corner of an 8x8 window where sets can be compared.
const WINDOW: [u64; 256] = {
    let mut windows = [0; 256];
    let mut set = 0u64;
    while set < 256 {
        windows[set as usize] = set & 7 | (set & 8) << 5 | (set & 16) << 6 | (set >> 5) << 16;
        set += 1;
    }
    windows
};

/// What is known of a whole board.
#[derive(Clone)]
pub struct Knowledge {
    pub grid: Grid,
    stride: usize,
    around: [isize; 8],
    pub facts: Vec<Facts>,
    pub unknown: usize,
    /// Mines that have not been located. Negative if the numbers contradict the count.
    pub mines: i32,
    singles: Vec<u32>,
    pairs: Vec<u32>,
    /// The cells that deductions have settled, in order. Callers drain it.
    pub trail: Vec<u32>,
}

impl Knowledge {
    pub fn new(shape: Shape) -> Self {
        let width = usize::from(shape.grid.width);
        let height = usize::from(shape.grid.height);
        let stride = width + 2;
        let margin = Facts { state: State::Margin, need: 0, unknown: 0, queued: 0 };
        let mut facts = vec![margin; stride * (height + 4) + 4];
        let unless = |edge: bool, side: u8| if edge { !side } else { u8::MAX };
        for y in 0..height {
            let vertical = unless(y == 0, 0b111) & unless(y == height - 1, 0b1110_0000);
            for (x, facts) in facts[(y + 2) * stride + 2..][..width].iter_mut().enumerate() {
                facts.state = State::Unknown;
                facts.unknown =
                    vertical & unless(x == 0, 0b10_1001) & unless(x == width - 1, 0b1001_0100);
            }
        }
        Self {
            grid: shape.grid,
            stride,
            around: AROUND.map(|(dx, dy)| dy * stride as isize + dx),
            facts,
            unknown: shape.grid.area(),
            mines: shape.mines.into(),
            singles: Vec::new(),
            pairs: Vec::new(),
            trail: Vec::new(),
        }
    }

    pub fn spot(&self, cell: Cell) -> Spot {
        let y = usize::from(cell.0 / u16::from(self.grid.width));
        cell.index() + 2 * y + 2 * self.stride + 2
    }

    pub fn cell(&self, spot: Spot) -> Cell {
        let inner = (spot - 2 * self.stride - 2) as u32;
        Cell((inner - 2 * (inner / self.stride as u32)) as u16)
    }

    pub fn state(&self, spot: Spot) -> State {
        self.facts[spot].state
    }

    pub fn spots(&self, state: State) -> impl Iterator<Item = Spot> {
        (0..self.facts.len()).filter(move |&spot| self.state(spot) == state)
    }

    /// The open cells that still have unknown neighbours.
    pub fn clues(&self) -> impl Iterator<Item = Spot> {
        self.spots(State::Open).filter(|&spot| self.facts[spot].unknown != 0)
    }

    pub fn neighbours(&self, spot: Spot) -> [Spot; 8] {
        self.around.map(|step| spot.wrapping_add_signed(step))
    }

    pub fn unknown_neighbours(&self, spot: Spot) -> impl Iterator<Item = Spot> + use<> {
        let around = self.around;
        bits(self.facts[spot].unknown.into()).map(move |bit| spot.wrapping_add_signed(around[bit]))
    }

    pub fn open(&mut self, spot: Spot, number: u8) {
        self.settle(spot, State::Safe);
        self.facts[spot].state = State::Open;
        self.facts[spot].need += number as i8;
        self.enqueue(spot);
    }

    /// Corrects the numbers around an unknown cell whose mine was added or taken away.
    pub fn renumber(&mut self, spot: Spot, change: i8) {
        for near in self.neighbours(spot) {
            if self.state(near) == State::Open {
                self.facts[near].need += change;
                self.enqueue(near);
            }
        }
    }

    /// Settles an unknown cell, and puts it on the trail.
    pub fn conclude(&mut self, spot: Spot, state: State) {
        if self.settle(spot, state) {
            self.trail.push(spot as u32);
        }
    }

    fn settle(&mut self, spot: Spot, state: State) -> bool {
        if self.state(spot) != State::Unknown {
            return false;
        }
        let is_mine = state == State::Mine;
        self.facts[spot].state = state;
        self.unknown -= 1;
        self.mines -= i32::from(is_mine);
        for (side, near) in self.neighbours(spot).into_iter().enumerate() {
            let facts = &mut self.facts[near];
            facts.unknown &= !(0x80 >> side);
            facts.need -= i8::from(is_mine);
            self.enqueue(near);
        }
        true
    }

    fn enqueue(&mut self, spot: Spot) {
        let facts = &mut self.facts[spot];
        if facts.state == State::Open && facts.unknown != 0 && facts.queued & FOR_SINGLE == 0 {
            facts.queued |= FOR_SINGLE;
            self.singles.push(spot as u32);
        }
    }

    /// Draws every conclusion that one number, or two together, allow.
    pub fn deduce(&mut self) {
        while self.step() {}
    }

    /// Opens all that simple deductions prove safe, and so on until they give out.
    pub fn advance(&mut self, layout: &Layout) {
        loop {
            while let Some(spot) = self.trail.pop() {
                let spot = spot as Spot;
                if self.state(spot) == State::Safe {
                    self.open(spot, layout.number(self.cell(spot)).unwrap_or_default());
                }
            }
            if !self.step() {
                return;
            }
        }
    }

    /// Looks at one number, alone if any is waiting for that. False when none is waiting.
    fn step(&mut self) -> bool {
        if let Some(spot) = self.singles.pop() {
            self.single(spot as Spot);
        } else if let Some(spot) = self.pairs.pop() {
            self.pair(spot as Spot);
        } else {
            return false;
        }
        true
    }

    fn single(&mut self, spot: Spot) {
        let facts = &mut self.facts[spot];
        facts.queued &= !FOR_SINGLE;
        let state = match facts.need {
            0 => State::Safe,
            need if need == facts.unknown.count_ones() as i8 => State::Mine,
            _ => {
                if facts.queued & FOR_PAIRS == 0 {
                    facts.queued |= FOR_PAIRS;
                    self.pairs.push(spot as u32);
                }
                return;
            }
        };
        for near in self.unknown_neighbours(spot) {
            self.conclude(near, state);
        }
    }

    fn pair(&mut self, spot: Spot) {
        self.facts[spot].queued &= !FOR_PAIRS;
        let own = self.facts[spot];
        if own.unknown == 0 {
            return;
        }
        let own_set = WINDOW[usize::from(own.unknown)] << (2 * 8 + 2);
        for (x, y) in (0..5).flat_map(|y| (0..5).map(move |x| (x, y))) {
            let other_spot = spot + y * self.stride + x - 2 * self.stride - 2;
            let other = self.facts[other_spot];
            let other_set = WINDOW[usize::from(other.unknown)] << (y * 8 + x);
            if other.state != State::Open || own_set & other_set == 0 || own_set == other_set {
                continue;
            }
            let only_own = own_set & !other_set;
            let only_other = other_set & !own_set;
            let (mines, safe) = match own.need - other.need {
                more if more == only_own.count_ones() as i8 => (only_own, only_other),
                more if -more == only_other.count_ones() as i8 => (only_other, only_own),
                _ => continue,
            };
            for (set, state) in [(mines, State::Mine), (safe, State::Safe)] {
                for bit in bits(set) {
                    let near = spot + bit / 8 * self.stride + bit % 8 - 3 * self.stride - 3;
                    self.conclude(near, state);
                }
            }
            // Its other pairs have not been looked at yet.
            return self.enqueue(spot);
        }
    }
}

/// The places of the set bits.
pub fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(bit)
    })
}
