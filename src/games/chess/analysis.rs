//! A finished game, judged move by move.

use cozy_chess::{Color as Side, Move};

use super::{
    engine::{Limits, Score, Search, moves_to_mate},
    line::{Ending, Line, Ply},
    moves::{destination, numbered, san, side_name},
};
use crate::{
    cabinet::{Annotation, Meaning},
    support::interrupt,
    ui::format,
};

/// What one review may spend: about two seconds of one core.
const REVIEW_NODES: u64 = 4_000_000;
const MOST_NODES_A_POSITION: u64 = 120_000;
/// A lead of this many hundredths of a pawn makes a win `e` times as likely as a loss.
const ODDS_SCALE: f64 = 270.0;

/// By how much of the mover's chances it cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Blunder,
    Mistake,
    Inaccuracy,
}

impl Fault {
    pub const ALL: [Self; 3] = [Self::Blunder, Self::Mistake, Self::Inaccuracy];

    fn least_cost(self) -> f64 {
        [0.15, 0.10, 0.05][self as usize]
    }

    pub fn sign(self) -> &'static str {
        ["??", "?", "?!"][self as usize]
    }

    pub fn plural(self) -> &'static str {
        ["Blunders", "Mistakes", "Inaccuracies"][self as usize]
    }

    fn noun(self) -> &'static str {
        ["a blunder", "a mistake", "an inaccuracy"][self as usize]
    }
}

/// What the search made of one position.
#[derive(Clone, Copy, Debug)]
enum Judgement {
    /// The score is White's.
    Open {
        best: Move,
        score: Score,
    },
    Over(Ending),
}

impl Judgement {
    /// White's, from 0 to 1.
    fn chances(self) -> f64 {
        match self {
            Self::Open { score, .. } => 1.0 / (1.0 + (-f64::from(score) / ODDS_SCALE).exp()),
            Self::Over(Ending::Checkmate { winner }) => (winner == Side::White).into(),
            Self::Over(_) => 0.5,
        }
    }

    /// In pawns for White, such as `+1.2`, or the moves to a mate, such as `#-3` for Black's.
    fn figure(self) -> String {
        match self {
            Self::Open { score, .. } => match moves_to_mate(score) {
                Some(moves) => format!("#{}", moves * score.signum()),
                None => format!("{:+.1}", f64::from(score) / 100.0),
            },
            Self::Over(Ending::Checkmate { .. }) => "mate".into(),
            Self::Over(_) => "draw".into(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Analysis {
    plies: Vec<Ply>,
    /// Of the start, and of the position after each ply.
    judgements: Vec<Judgement>,
}

impl Analysis {
    /// Slow. It is empty if the pool has stopped it.
    pub fn of(line: &Line) -> Self {
        let plies = line.plies();
        let nodes = (REVIEW_NODES / (plies.len() as u64 + 1)).min(MOST_NODES_A_POSITION);
        let mut search = Search::new(Limits::nodes(nodes));
        let mut judgements: Vec<Judgement> =
            line.ending().map(Judgement::Over).into_iter().collect();
        // From the end, so that what is found of later positions deepens the earlier ones.
        for played in (0..=plies.len() - judgements.len().min(plies.len())).rev() {
            let board = line.board_after(played);
            let earlier = plies[..played].iter().map(|ply| &ply.before);
            let choice = search.choose(board, earlier, || 0).filter(|_| !interrupt::should_stop());
            let Some(choice) = choice else {
                return Self { plies: Vec::new(), judgements: Vec::new() };
            };
            let sign = if board.side_to_move() == Side::White { 1 } else { -1 };
            judgements.push(Judgement::Open { best: choice.step, score: sign * choice.score });
        }
        judgements.reverse();
        Self { plies: plies.to_vec(), judgements }
    }

    /// White's, at the start and after each ply.
    pub fn chances(&self) -> Vec<f64> {
        self.judgements.iter().map(|judgement| judgement.chances()).collect()
    }

    /// The search's move instead of the ply at this index, unless that is the one that was played.
    fn alternative(&self, index: usize) -> Option<Move> {
        let Judgement::Open { best, .. } = *self.judgements.get(index)? else { return None };
        (best != self.plies.get(index)?.step).then_some(best)
    }

    pub fn fault(&self, index: usize) -> Option<Fault> {
        self.alternative(index)?;
        let gain = self.judgements.get(index + 1)?.chances() - self.judgements[index].chances();
        let is_white = self.plies[index].before.side_to_move() == Side::White;
        let cost = if is_white { -gain } else { gain };
        Fault::ALL.into_iter().find(|fault| cost >= fault.least_cost())
    }

    /// Each with the index of its ply.
    pub fn faults(&self) -> impl Iterator<Item = (usize, Fault)> {
        (0..self.plies.len()).filter_map(|index| Some((index, self.fault(index)?)))
    }

    pub fn count(&self, side: Side, fault: Fault) -> usize {
        let is_own = |index: usize| self.plies[index].before.side_to_move() == side;
        self.faults().filter(|&(index, own)| own == fault && is_own(index)).count()
    }

    /// A sentence on the ply at this index, with the squares of a better move.
    pub fn comment(&self, index: usize) -> Option<Annotation> {
        let Ply { before, step } = self.plies.get(index)?;
        let name = numbered(before, *step);
        let was = self.judgements.get(index)?.figure();
        let now = self.judgements.get(index + 1)?.figure();
        Some(match (self.alternative(index), self.fault(index)) {
            (None, _) => Annotation::new(format!("{name} ({now}) is the best move found.")),
            (Some(best), None) => Annotation::new(format!(
                "{name} ({now}); the bot has {} ({was}).",
                san(before, best)
            )),
            (Some(best), Some(fault)) => {
                let better = san(before, best);
                let words =
                    format!("{name} ({now}) is {}. {better} ({was}) was better.", fault.noun());
                let squares = [best.from, destination(before, best)];
                Annotation::new(words).marking(Meaning::Good, squares.map(|square| square as u16))
            }
        })
    }

    /// A sentence on the game as a whole.
    pub fn verdict(&self) -> String {
        let of_side = |side: Side| {
            let blunders = format::plural(self.count(side, Fault::Blunder), "blunder");
            format!("{} made {blunders}", side_name(side))
        };
        format!("{}, and {}.", of_side(Side::White), of_side(Side::Black))
    }

    /// Each fault on a line, and then the verdict.
    pub fn in_words(&self) -> String {
        let comments = self.faults().filter_map(|(index, _)| self.comment(index));
        let mut lines: Vec<String> = comments.map(|comment| comment.words).collect();
        lines.push(self.verdict());
        lines.join("\n")
    }
}
