//! The computer's play. Five strengths play as people do, and the sixth proves what it can.

use std::cmp::{Ordering, Reverse};

use rand::{Rng, RngExt};

use super::{
    bits::{CENTRE_FIRST, RackBits, Slope},
    lookahead::Foresight,
    rules::{Rack, RackMove},
    score::ScoreRange,
    solver::{Precision, Prover},
};
use crate::cabinet::{Bot, Rules, Strength};

/// What the master may spend on a move. `cargo bench --bench four` shows the time that it takes.
const MASTER_NODES: u64 = 1_000_000;

/// What the master may spend on one column, in each round of looking for a win.
const ALLOWANCES: [u64; 4] = [10_000, 100_000, 400_000, MASTER_NODES];

/// How one strength plays.
struct Temperament {
    /// See [`Foresight`].
    plies: u8,
    counts_rows: bool,
    /// The chance, at each move, of overlooking the opponent's lines along a diagonal.
    carelessness: f64,
    /// The most that is added at random to a move's value.
    whim: i32,
}

const TEMPERAMENTS: [Temperament; 6] = [
    Temperament { plies: 2, counts_rows: false, carelessness: 0.6, whim: 14 },
    Temperament { plies: 3, counts_rows: false, carelessness: 0.3, whim: 9 },
    Temperament { plies: 4, counts_rows: false, carelessness: 0.1, whim: 6 },
    Temperament { plies: 6, counts_rows: true, carelessness: 0.04, whim: 5 },
    Temperament { plies: 9, counts_rows: true, carelessness: 0.005, whim: 2 },
    Temperament { plies: 9, counts_rows: true, carelessness: 0.0, whim: 2 },
];

impl Temperament {
    fn foresight(&self, rng: &mut dyn Rng) -> Foresight {
        let mut noticed = Slope::ALL.to_vec();
        noticed.retain(|slope| {
            let obscurity = match slope {
                Slope::Upright => 0.25,
                Slope::Flat => 0.5,
                Slope::Rising | Slope::Falling => 1.0,
            };
            !rng.random_bool(self.carelessness * obscurity)
        });
        Foresight { plies: self.plies, noticed, counts_rows: self.counts_rows }
    }

    /// The columns that have room, the one that looks best first.
    fn prospects(&self, bits: RackBits, rng: &mut dyn Rng) -> Vec<Prospect> {
        let foresight = self.foresight(rng);
        let mut prospects = Vec::new();
        for column in CENTRE_FIRST {
            if let Some(cell) = bits.landing(column) {
                let look = foresight.judge(bits, cell) + rng.random_range(0..=self.whim);
                let score = ScoreRange::UNKNOWN;
                prospects.push(Prospect { column, after: bits.after(cell), look, score });
            }
        }
        prospects.sort_by_key(|prospect| Reverse(prospect.look));
        prospects
    }
}

/// A move under consideration.
struct Prospect {
    column: usize,
    after: RackBits,
    look: i32,
    /// What has been proved of it, for the side that makes it.
    score: ScoreRange,
}

impl Prospect {
    fn study(&mut self, prover: &mut Prover, precision: Precision, allowance: u64) {
        self.score = -prover.narrow(self.after, -self.score, precision, allowance);
    }

    fn wins(&self) -> bool {
        self.score.least > 0
    }

    /// Greater is better: the quickest win, or the longest defence, and otherwise the best looking
    /// of the moves about which the best is known.
    fn merit(&self) -> (i8, i8, i32) {
        let ScoreRange { least, most } = self.score;
        let pace = match self.score.sign() {
            Some(Ordering::Greater) => least,
            Some(Ordering::Less) => least + most,
            _ => 0,
        };
        (least.signum() + most.signum(), pace, self.look)
    }
}

/// Solves the moves only as far as is needed to choose among them.
fn study(prospects: &mut [Prospect]) {
    let mut prover = Prover::new(MASTER_NODES);
    for allowance in ALLOWANCES {
        for prospect in prospects.iter_mut() {
            prospect.study(&mut prover, Precision::Sign, allowance);
            if prospect.wins() {
                break;
            }
        }
        if prospects.iter().any(Prospect::wins) {
            break;
        }
    }
    // What is left goes on how soon the game ends, which does not matter in a draw.
    let can_win = prospects.iter().any(Prospect::wins);
    let is_lost = prospects.iter().all(|prospect| prospect.score.most < 0);
    if can_win || is_lost {
        for allowance in &ALLOWANCES[..2] {
            for prospect in prospects.iter_mut() {
                prospect.study(&mut prover, Precision::Exact, *allowance);
            }
        }
    }
}

/// Plays at every strength.
pub struct RackBot;

impl Bot<Rack> for RackBot {
    fn choose(&self, rack: &Rack, strength: Strength, rng: &mut dyn Rng) -> Option<RackMove> {
        if rack.status().is_over() {
            return None;
        }
        let temperament = TEMPERAMENTS.get(usize::from(strength.number()) - 1)?;
        let mut prospects = temperament.prospects(rack.bits(), rng);
        if Strength::ALL.last() == Some(&strength) {
            study(&mut prospects);
        }
        let best = prospects.iter().min_by_key(|prospect| Reverse(prospect.merit()))?;
        Some(RackMove::into_column(best.column))
    }
}
