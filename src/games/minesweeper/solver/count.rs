//! Exact odds: the frontier's components, weighted by the mines that they leave for the rest.

use super::{
    frontier::{Frontier, Unsolved, chance},
    knowledge::{Knowledge, Spot, State},
    wide::Wide,
};

/// Each unknown cell's chance of being a mine.
pub struct Odds {
    /// By spot; meaningful for unknown cells only.
    chances: Vec<f64>,
    /// The odds of a cell that touches no number.
    pub interior: f64,
    /// How many arrangements there are.
    pub total: Wide,
}

impl Odds {
    pub fn at(&self, knowledge: &Knowledge, spot: Spot) -> f64 {
        match knowledge.state(spot) {
            State::Unknown => self.chances[spot],
            State::Mine => 1.0,
            _ => 0.0,
        }
    }

    /// Passes the certainties on. False if there were none.
    pub fn conclude(&self, knowledge: &mut Knowledge) -> bool {
        let unknown = knowledge.unknown;
        for (spot, &chance) in self.chances.iter().enumerate() {
            if chance == 0.0 || chance == 1.0 {
                let state = if chance == 0.0 { State::Safe } else { State::Mine };
                knowledge.conclude(spot, state);
            }
        }
        knowledge.unknown < unknown
    }
}

/// Works the odds out, and keeps its memory from one count to the next.
pub struct Counter {
    /// In steps of a sweep, each some tens of nanoseconds.
    budget: usize,
    frontier: Frontier,
    odds: Odds,
}

impl Counter {
    /// For one answer that somebody waits for.
    pub const GENEROUS: usize = 2_000_000;
    /// For one count of thousands.
    pub const THRIFTY: usize = 100_000;

    pub fn new(budget: usize) -> Self {
        let odds = Odds { chances: Vec::new(), interior: 0.0, total: Wide::ZERO };
        Self { budget, frontier: Frontier::default(), odds }
    }

    pub fn count(&mut self, knowledge: &Knowledge) -> Result<&Odds, Unsolved> {
        self.frontier.sweep(knowledge, self.budget)?;
        self.weigh_ends(knowledge)?;
        Ok(self.finish(knowledge))
    }

    /// As if the mine count were not known. Only the certainties mean anything.
    pub fn count_locally(&mut self, knowledge: &Knowledge) -> Result<&Odds, Unsolved> {
        self.frontier.sweep(knowledge, self.budget)?;
        for component in &self.frontier.components {
            for end in &mut self.frontier.nodes[component.ends.clone()] {
                end.weight = 1.0;
            }
        }
        self.odds.interior = 0.5;
        Ok(self.finish(knowledge))
    }

    fn finish(&mut self, knowledge: &Knowledge) -> &Odds {
        let chances = &mut self.odds.chances;
        chances.clear();
        chances.resize(knowledge.facts.len(), self.odds.interior);
        self.frontier.weigh_back(|cells, odds| {
            for &cell in cells {
                chances[cell] = odds;
            }
        });
        &self.odds
    }

    /// Gives each component's ends the weight of everything else that goes with their mine count.
    fn weigh_ends(&mut self, knowledge: &Knowledge) -> Result<(), Unsolved> {
        let Frontier { components, nodes, cells, .. } = &mut self.frontier;
        // `before[c][t]`: the ways in which the components before `c` use `t` mines more than the
        // fewest that they can.
        let mut before = vec![vec![Wide::ONE]];
        let mut fewest = Vec::with_capacity(components.len());
        let mut steps = 0;
        for component in components.iter() {
            let ends = &nodes[component.ends.clone()];
            let earlier = &before[fewest.len()];
            let mines = || ends.iter().map(|end| end.mines());
            let least = mines().min().unwrap_or(0);
            let most = mines().max().unwrap_or(0);
            steps += ends.len() * earlier.len();
            if steps > self.budget {
                return Err(Unsolved::OverBudget);
            }
            let mut sums = vec![Wide::ZERO; earlier.len() + most - least];
            for end in ends {
                let ways = Wide::new(end.ways);
                let shifted = sums[end.mines() - least..].iter_mut().zip(earlier);
                for (sum, &earlier) in shifted {
                    *sum += earlier * ways;
                }
            }
            before.push(sums);
            fewest.push(least);
        }

        let all = &before[components.len()];
        let interior = knowledge.unknown - cells.len();
        let spare = knowledge.mines - fewest.iter().sum::<usize>() as i32;
        let mut after = interior_ways(interior, spare, all.len());
        let mut mine = Wide::ZERO;
        let mut safe = Wide::ZERO;
        let mut total = Wide::ZERO;
        for (used, ways) in (0..).zip(all.iter().zip(&after).map(|(&a, &b)| a * b)) {
            if !ways.is_zero() {
                total += ways;
                mine += ways * Wide::new((spare - used).into());
                safe += ways * Wide::new((interior as i32 - spare + used).into());
            }
        }
        if total.is_zero() {
            return Err(Unsolved::Contradiction(None));
        }
        self.odds.total = total;
        self.odds.interior = chance(mine.over(total), safe.over(total));

        for ((component, earlier), least) in components.iter().zip(&before).zip(fewest).rev() {
            let mut from_here = vec![Wide::ZERO; earlier.len()];
            for end in &mut nodes[component.ends.clone()] {
                let ways = Wide::new(end.ways);
                let mut rest = Wide::ZERO;
                for (used, &later) in
                    after[end.mines() - least..][..earlier.len()].iter().enumerate()
                {
                    rest += earlier[used] * later;
                    from_here[used] += ways * later;
                }
                end.weight = rest.over(total);
            }
            after = from_here;
        }
        Ok(())
    }
}

/// `C(cells, spare - used)` for each `used` below `length`.
fn interior_ways(cells: usize, spare: i32, length: usize) -> Vec<Wide> {
    let mut all = vec![Wide::ZERO; length];
    let mut ways = Wide::ONE;
    for mines in 0..=spare.min(cells as i32) {
        if let Some(entry) = all.get_mut((spare - mines) as usize) {
            *entry = ways;
        }
        ways = ways * Wide::new(f64::from(cells as i32 - mines) / f64::from(mines + 1));
    }
    all
}
