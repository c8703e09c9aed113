//! Perfect play, for when few enough arrangements are left to try every line.

use rustc_hash::FxHashMap;

use super::knowledge::{Knowledge, Spot, State, bits};

/// A set of the unknown cells.
type Set = u64;

pub const MOST_ARRANGEMENTS: f64 = 1000.0;
/// In arrangements looked at.
const BUDGET: usize = 300_000;

/// The guess that wins most often; `None` if the search is too large.
pub fn best_guess(knowledge: &Knowledge) -> Option<Spot> {
    if knowledge.unknown > Set::BITS as usize {
        return None;
    }
    // Cells beside numbers go first, where they cut the enumeration short.
    let mut spots: Vec<Spot> = Vec::new();
    let beside_numbers = knowledge.clues().flat_map(|clue| knowledge.unknown_neighbours(clue));
    for spot in beside_numbers.chain(knowledge.spots(State::Unknown)) {
        if !spots.contains(&spot) {
            spots.push(spot);
        }
    }
    let around = |spot| {
        let places = knowledge
            .unknown_neighbours(spot)
            .filter_map(|near| spots.iter().position(|&s| s == near));
        places.fold(0, |set: Set, place| set | 1 << place)
    };
    let mut clues: Vec<(Set, u32)> =
        knowledge.clues().map(|clue| (around(clue), knowledge.facts[clue].need as u32)).collect();
    clues.push((Set::MAX >> (Set::BITS as usize - spots.len()), knowledge.mines as u32));
    let neighbours = spots.iter().map(|&spot| around(spot)).collect();
    let mut search = Search { neighbours, known: FxHashMap::default(), work: 0 };
    let mut arrangements = Vec::new();
    search.enumerate(&clues, 0, 0, &mut arrangements)?;
    search.best_guess(&arrangements).map(|(_, cell)| spots[cell])
}

struct Search {
    neighbours: Vec<Set>,
    known: FxHashMap<Vec<Set>, usize>,
    work: usize,
}

impl Search {
    fn spend(&mut self, work: usize) -> Option<()> {
        self.work += work;
        (self.work < BUDGET).then_some(())
    }

    fn enumerate(
        &mut self,
        clues: &[(Set, u32)],
        cell: usize,
        mines: Set,
        found: &mut Vec<Set>,
    ) -> Option<()> {
        self.spend(1)?;
        if cell == self.neighbours.len() {
            found.push(mines);
            return Some(());
        }
        let later = Set::MAX << cell << 1;
        for mines in [mines, mines | 1 << cell] {
            let fits = |&(cells, need): &(Set, u32)| {
                let placed = (cells & mines).count_ones();
                (placed..=placed + (cells & later).count_ones()).contains(&need)
            };
            if clues.iter().filter(|(cells, _)| cells >> cell & 1 != 0).all(fits) {
                self.enumerate(clues, cell + 1, mines, found)?;
            }
        }
        Some(())
    }

    fn number(&self, cell: usize, mines: Set) -> u32 {
        (self.neighbours[cell] & mines).count_ones()
    }

    /// Whether the cell's number, if it is safe, tells any arrangements apart.
    fn tells(&self, cell: usize, arrangements: &[Set]) -> bool {
        let safe = arrangements.iter().filter(|&&mines| mines >> cell & 1 == 0);
        let mut numbers = safe.map(|&mines| self.number(cell, mines));
        numbers.next().is_some_and(|first| numbers.any(|number| number != first))
    }

    /// In how many of the arrangements the best play wins.
    fn wins(&mut self, arrangements: &[Set]) -> Option<usize> {
        if arrangements.len() == 1 {
            return Some(1);
        }
        if let Some(&wins) = self.known.get(arrangements) {
            return Some(wins);
        }
        let ever_mine = arrangements.iter().fold(0, |set, mines| set | mines);
        let mut safe = bits(!ever_mine).take_while(|&cell| cell < self.neighbours.len());
        let wins = match safe.find(|&cell| self.tells(cell, arrangements)) {
            Some(free) => self.wins_after(free, arrangements, 0)?,
            None => self.best_guess(arrangements)?.0,
        };
        self.known.insert(arrangements.to_vec(), wins);
        Some(wins)
    }

    /// The wins, and the cell that gets them.
    fn best_guess(&mut self, arrangements: &[Set]) -> Option<(usize, usize)> {
        self.spend(arrangements.len())?;
        let (ever, always) = arrangements.iter().fold((0, Set::MAX), |(e, a), m| (e | m, a & m));
        let survivors = |cell: usize| arrangements.iter().filter(|&&m| m >> cell & 1 == 0).count();
        let mut cells: Vec<(usize, usize)> =
            bits(ever & !always).map(|cell| (survivors(cell), cell)).collect();
        cells.sort_unstable_by(|a, b| b.cmp(a));
        // If no guess gives information, play can only assume one arrangement, and wins in that
        // one.
        let mut best = (1, cells.first()?.1);
        for (survivors, cell) in cells {
            if survivors <= best.0 {
                break;
            }
            if self.tells(cell, arrangements) {
                let wins = self.wins_after(cell, arrangements, best.0)?;
                if wins > best.0 {
                    best = (wins, cell);
                }
            }
        }
        Some(best)
    }

    /// The wins after opening a cell; or, as soon as they cannot pass `to_beat`, fewer.
    fn wins_after(&mut self, cell: usize, arrangements: &[Set], to_beat: usize) -> Option<usize> {
        self.spend(arrangements.len())?;
        let mut safe: Vec<(u32, Set)> = (arrangements.iter().filter(|&&m| m >> cell & 1 == 0))
            .map(|&mines| (self.number(cell, mines), mines))
            .collect();
        safe.sort_unstable();
        let mut possible = safe.len();
        for alike in safe.chunk_by(|a, b| a.0 == b.0) {
            let alike: Vec<Set> = alike.iter().map(|&(_, mines)| mines).collect();
            possible -= alike.len() - self.wins(&alike)?;
            if possible <= to_beat {
                break;
            }
        }
        Some(possible)
    }
}
