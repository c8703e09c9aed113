//! What each move of a game was worth, and where the game was lost.

use std::cmp::Ordering;

use super::{
    bits::{CENTRE_FIRST, COLUMNS, RackBits},
    rules::{Disc, Rack, letter},
    score::ScoreRange,
    solver::{Precision, Prover},
};

/// What one review may spend: a little over a second of one core.
pub const REVIEW_NODES: u64 = 12_000_000;

/// The columns that one pass over the game looks at.
#[derive(Clone, Copy)]
enum Sweep {
    Played,
    /// Those of a mistake, until a better one is found.
    Remedies,
    All,
}

/// What matters most comes first, each with the nodes that it may spend on one column, so that a
/// hard position cannot use up what many easy ones need.
const PASSES: [(Sweep, Precision, u64); 8] = [
    (Sweep::All, Precision::Exact, 20_000),
    (Sweep::Played, Precision::Sign, 6_000_000),
    (Sweep::Remedies, Precision::Sign, 500_000),
    (Sweep::Remedies, Precision::Sign, 4_000_000),
    (Sweep::Played, Precision::Exact, 2_000_000),
    (Sweep::All, Precision::Sign, 500_000),
    (Sweep::All, Precision::Exact, 500_000),
    (Sweep::All, Precision::Exact, REVIEW_NODES),
];

/// One move, beside the others that could have been made. Scores are for the side that made it.
#[derive(Clone, Debug)]
pub struct ReviewedMove {
    pub disc: Disc,
    before: RackBits,
    /// What the position was worth, going by the move before.
    inherited: ScoreRange,
    /// `None` for a full column.
    pub columns: [Option<ScoreRange>; COLUMNS],
}

impl ReviewedMove {
    fn new(before: RackBits, disc: Disc) -> Self {
        let unknown = |column| before.landing(column).map(|_| ScoreRange::UNKNOWN);
        Self { disc, before, inherited: ScoreRange::UNKNOWN, columns: std::array::from_fn(unknown) }
    }

    /// Of the column that was played.
    pub fn score(&self) -> ScoreRange {
        self.columns[self.disc.column].unwrap_or(ScoreRange::UNKNOWN)
    }

    /// The least that best play would have scored.
    fn attainable(&self) -> i8 {
        self.columns.iter().flatten().map(|score| score.least).fold(self.inherited.least, i8::max)
    }

    /// Whether it is proved to have turned a win into less, or a draw into a loss.
    pub fn is_mistake(&self) -> bool {
        self.score().most.signum() < self.attainable().signum()
    }

    /// The best column that is proved better than the one played, with its score.
    pub fn better(&self) -> Option<(usize, ScoreRange)> {
        // Of equals the last is taken, which is the one nearest the centre.
        let columns = CENTRE_FIRST.into_iter().rev();
        let scored = columns.filter_map(|column| Some((column, self.columns[column]?)));
        let best = scored.max_by_key(|(_, score)| score.least)?;
        (best.1.least > self.score().most).then_some(best)
    }

    /// Whether no column could have been better.
    pub fn is_best(&self) -> bool {
        let least = self.score().least;
        let mut others = (0..COLUMNS).filter(|&column| column != self.disc.column);
        least >= self.inherited.most
            || others.all(|column| self.columns[column].is_none_or(|other| other.most <= least))
    }

    /// A column's score in three characters at most, such as `W12`.
    pub fn tag(&self, score: ScoreRange) -> String {
        let letter = match score.sign() {
            Some(Ordering::Greater) => "W",
            Some(Ordering::Equal) => "D",
            Some(Ordering::Less) => "L",
            None => "?",
        };
        match score.discs_to_win(self.before.played()) {
            Some(discs) => format!("{letter}{discs}"),
            None => letter.into(),
        }
    }

    /// A column's score to follow its name, such as `wins in 12`.
    pub fn phrase(&self, score: ScoreRange) -> String {
        let verb = match score.sign() {
            Some(Ordering::Greater) => "wins",
            Some(Ordering::Equal) => "draws",
            Some(Ordering::Less) => "loses",
            None if score.least == 0 => "at least draws",
            None if score.most == 0 => "at best draws",
            None => "is too deep to judge",
        };
        match score.discs_to_win(self.before.played()) {
            Some(1) if score.least > 0 => "makes four".into(),
            Some(discs) => format!("{verb} in {discs}"),
            None => verb.into(),
        }
    }

    fn wants(&self, sweep: Sweep, column: usize) -> bool {
        match sweep {
            Sweep::Played => column == self.disc.column,
            Sweep::Remedies => {
                let found = self.better().map(|(_, score)| score.least.signum());
                self.is_mistake() && found != Some(self.attainable().signum())
            }
            Sweep::All => true,
        }
    }

    fn study(&mut self, column: usize, prover: &mut Prover, precision: Precision, allowance: u64) {
        if let (Some(cell), Some(score)) = (self.before.landing(column), &mut self.columns[column])
        {
            // No move is worth more than the position in which it is made.
            score.most = score.most.min(self.inherited.most);
            *score = -prover.narrow(self.before.after(cell), -*score, precision, allowance);
        }
    }
}

/// A whole game, judged move by move.
#[derive(Clone, Debug)]
pub struct RackReview {
    /// In the order of play.
    pub moves: Vec<ReviewedMove>,
}

impl RackReview {
    /// Slow: it searches up to `budget` nodes.
    pub fn of(rack: &Rack, budget: u64) -> Self {
        let mut moves = Vec::new();
        let mut bits = RackBits::default();
        for &disc in rack.discs() {
            moves.push(ReviewedMove::new(bits, disc));
            bits = bits.after(disc.cell());
        }
        let mut prover = Prover::new(budget);
        for (sweep, precision, allowance) in PASSES {
            // Late positions are the easiest, and what is proved of them shortens the earlier ones.
            for reviewed in moves.iter_mut().rev() {
                for column in CENTRE_FIRST {
                    if reviewed.wants(sweep, column) {
                        reviewed.study(column, &mut prover, precision, allowance);
                    }
                }
            }
            for index in 1..moves.len() {
                moves[index].inherited = -moves[index - 1].score();
            }
        }
        Self { moves }
    }

    /// The index of the mistake after which the side that ends up lost never had a way out.
    pub fn losing_move(&self) -> Option<usize> {
        let last = self.moves.last()?;
        let loser = match last.score().sign()? {
            Ordering::Greater => last.disc.seat.other(),
            Ordering::Less => last.disc.seat,
            Ordering::Equal => return None,
        };
        let own = self.moves.iter().enumerate().filter(|(_, own)| own.disc.seat == loser);
        let mut lost = own.rev().take_while(|(_, own)| own.score().most < 0);
        lost.find(|(_, own)| own.is_mistake()).map(|(index, _)| index)
    }

    /// Whether the first player, who can force a win, is proved to have kept it at every move.
    pub fn is_won_throughout(&self) -> bool {
        !self.moves.is_empty() && self.moves.iter().step_by(2).all(|own| own.score().least > 0)
    }

    /// A sentence on the game as a whole.
    pub fn verdict(&self) -> String {
        let is_played_out = self.moves.last().is_some_and(|last| {
            last.score().discs_to_win(last.before.played()) == Some(1) && last.score().least > 0
        });
        if let Some(index) = self.losing_move() {
            let name = letter(self.moves[index].disc.seat);
            return if is_played_out {
                format!("Move {} lost the game for {name}.", index + 1)
            } else {
                format!("After move {}, {name} was lost against best play.", index + 1)
            };
        }
        if self.is_won_throughout() {
            return if is_played_out {
                "X had a forced win from the first move, and never let it go.".into()
            } else {
                "On the board, X still had a forced win.".into()
            };
        }
        match self.moves.last().and_then(|last| last.score().sign()) {
            Some(Ordering::Equal) => "No move lost the game.".into(),
            _ => "The review found no losing move.".into(),
        }
    }

    /// A sentence on the move at this index.
    pub fn comment(&self, index: usize) -> Option<String> {
        let reviewed = self.moves.get(index)?;
        let column = reviewed.disc.column + 1;
        let mut text = format!("column {column} {}", reviewed.phrase(reviewed.score()));
        if let Some((better, score)) = reviewed.better() {
            text += &format!("; column {} {}", better + 1, reviewed.phrase(score));
        }
        let heading = if self.losing_move() == Some(index) {
            "The losing move"
        } else if reviewed.is_mistake() {
            "A mistake"
        } else if reviewed.is_best() {
            "Best"
        } else {
            "Playable"
        };
        Some(format!("{heading} for {}: {text}.", letter(reviewed.disc.seat)))
    }
}
