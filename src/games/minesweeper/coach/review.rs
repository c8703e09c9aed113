//! Going through a finished game: its guesses, its hesitations and its wasted clicks.

use std::time::Duration;

use serde::Serialize;

use super::{
    advice::safest,
    proof::{Proof, Wanted},
    sight::Sight,
};
use crate::{
    cabinet::{Annotation, Meaning, Review, ReviewMoment},
    games::minesweeper::rules::{Cell, Cover, Round, Turn},
    support::interrupt,
    ui::format,
};

const LONGEST_HESITATIONS: usize = 3;
/// A shorter wait is only the hand moving. So is any wait under twice the median.
const LEAST_HESITATION: Duration = Duration::from_millis(500);
/// Of each kind. More are only counted.
const MOST_LISTED: usize = 100;
/// In cells of the positions that are solved: 4,000 of Expert, or 200 of the largest board.
const BUDGET: usize = 2_000_000;
const MOST_POSITIONS: usize = 4_000;
/// A position that is too tangled costs a whole count for nothing.
const MOST_UNSOLVED: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    NeedlessGuess,
    ForcedGuess,
    Hesitation,
    WastedClick,
}

/// One moment that is worth a look.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub kind: Kind,
    /// The place in the log of the turn that it is about.
    pub turn: usize,
    pub at: Duration,
    pub cell: Cell,
    /// A guess's.
    pub risk: Option<f64>,
    /// The lowest that there was for a guess.
    pub least_risk: Option<f64>,
    /// A hesitation's.
    pub waited: Option<Duration>,
    /// What would have proved a cell.
    pub pattern: Option<String>,
    pub annotation: Annotation,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Findings {
    /// In the order of the game.
    pub list: Vec<Finding>,
    counts: [usize; Kind::ALL.len()],
    /// The place in the log of the latest wasted click.
    last_waste: Option<usize>,
    /// Some moves were not judged, since the game is too large or too tangled.
    pub is_partial: bool,
}

impl Kind {
    pub const ALL: [Self; 4] =
        [Self::NeedlessGuess, Self::ForcedGuess, Self::Hesitation, Self::WastedClick];

    /// For a narrow column.
    fn label(self) -> &'static str {
        ["Needless", "Forced", "Hesitated", "Wasted"][self as usize]
    }

    fn counted(self, count: usize) -> String {
        match (self, count) {
            (Self::NeedlessGuess, 1) => "1 needless guess".into(),
            (Self::NeedlessGuess, _) => format!("{count} needless guesses"),
            (Self::ForcedGuess, _) => format!("{count} forced"),
            (Self::Hesitation, _) => format::plural(count, "hesitation"),
            (Self::WastedClick, _) => format::plural(count, "wasted click"),
        }
    }
}

impl Findings {
    /// `round` is the game before the first of the turns.
    pub fn of(round: Round, turns: &[(Duration, Turn)]) -> Self {
        let area = round.field.grid().area();
        let mut reviewer = Reviewer {
            findings: Self::default(),
            proved_safe: vec![false; area],
            positions_left: (BUDGET / area).min(MOST_POSITIONS),
            unsolved: 0,
            round,
        };
        let hesitations = longest_waits(turns);
        for (index, (at, turn)) in turns.iter().enumerate() {
            let waited = hesitations.iter().find(|(own, _)| *own == index).map(|(_, wait)| *wait);
            if interrupt::should_stop() || reviewer.follow(index, *at, turn, waited).is_none() {
                reviewer.findings.is_partial = true;
                break;
            }
        }
        reviewer.findings
    }

    pub fn count(&self, kind: Kind) -> usize {
        self.counts[kind as usize]
    }

    pub fn verdict(&self) -> String {
        let counts = Kind::ALL.map(|kind| kind.counted(self.count(kind))).join(", ");
        format!("{counts}{}.", if self.is_partial { " (in part)" } else { "" })
    }

    /// Wasted clicks teach the least, so they come last.
    pub fn into_review(self) -> Review {
        let verdict = self.verdict();
        let kinds = Kind::ALL.map(|kind| (kind.label(), self.count(kind))).into();
        let mut list = self.list;
        list.sort_by_key(|finding| finding.kind == Kind::WastedClick);
        let moment = |Finding { kind, turn, annotation, .. }| ReviewMoment {
            kind: kind as usize,
            after_moves: turn,
            annotation,
        };
        Review {
            verdict,
            kinds,
            moments: list.into_iter().map(moment).collect(),
            balance: Vec::new(),
        }
    }

    fn add(&mut self, finding: Finding) {
        self.counts[finding.kind as usize] += 1;
        // A run of wasted clicks is one moment.
        let mut goes_on = false;
        if finding.kind == Kind::WastedClick {
            goes_on = self.last_waste.is_some_and(|last| last + 1 == finding.turn);
            self.last_waste = Some(finding.turn);
        }
        let listed = self.list.iter().filter(|own| own.kind == finding.kind).count();
        if !goes_on && listed < MOST_LISTED {
            self.list.push(finding);
        }
    }
}

/// The turns that the player took longest over, with how long.
fn longest_waits(turns: &[(Duration, Turn)]) -> Vec<(usize, Duration)> {
    let waits = turns.windows(2).map(|pair| pair[1].0.saturating_sub(pair[0].0));
    let mut waits: Vec<(usize, Duration)> = (1..).zip(waits).collect();
    waits.sort_by_key(|&(_, wait)| std::cmp::Reverse(wait));
    let usual = waits.get(waits.len() / 2).map_or(Duration::ZERO, |&(_, wait)| wait);
    waits.retain(|&(_, wait)| wait >= LEAST_HESITATION.max(2 * usual));
    waits.truncate(LONGEST_HESITATIONS);
    waits
}

struct Reviewer {
    round: Round,
    findings: Findings,
    /// The cells that the latest odds proved safe. Opening one needs no new odds.
    proved_safe: Vec<bool>,
    positions_left: usize,
    unsolved: usize,
}

impl Reviewer {
    /// `None` if the rules refuse the turn.
    fn follow(
        &mut self,
        index: usize,
        at: Duration,
        turn: &Turn,
        waited: Option<Duration>,
    ) -> Option<()> {
        let field = &self.round.field;
        let grid = field.grid();
        let cell = turn.cell().filter(|&cell| grid.contains(cell));
        let has_begun = field.opened() > 0;
        let was_flag = cell.is_some_and(|cell| field.cover(cell) == Cover::Flag);
        let blank = Finding {
            kind: Kind::WastedClick,
            turn: index,
            at,
            cell: cell.unwrap_or(grid.middle()),
            risk: None,
            least_risk: None,
            waited: None,
            pattern: None,
            annotation: Annotation::default(),
        };
        if let Some(waited) = waited.filter(|_| has_begun) {
            self.findings.add(hesitation(&Sight::of(&self.round), waited, blank.clone()));
        }
        let has_effect = self.round.take(turn).ok()?;
        let waste = match turn {
            Turn::Chord(_) if !has_effect => "a chord that opened nothing",
            _ if !has_effect => "it changed nothing",
            Turn::Unmark(_) | Turn::Question(_) if was_flag => "a flag was taken off again",
            Turn::Open(_) | Turn::Chord(_) if has_begun => {
                self.judge_opening(blank);
                return Some(());
            }
            _ => return Some(()),
        };
        let words = format!("A wasted click: {waste}.");
        let annotation = Annotation::new(words).marking(Meaning::Evidence, [blank.cell]);
        self.findings.add(Finding { annotation, ..blank });
        Some(())
    }

    fn judge_opening(&mut self, blank: Finding) {
        let field = &self.round.field;
        // The rest were opened by zeros.
        let reach = u32::from(!field.uncovered().contains(&blank.cell));
        let is_aimed_at = |&cell: &Cell| field.grid().distance(cell, blank.cell) <= reach;
        let aimed_at: Vec<Cell> = field.uncovered().iter().copied().filter(is_aimed_at).collect();
        if aimed_at.iter().all(|cell| self.proved_safe[cell.index()]) {
            return;
        }
        if self.positions_left == 0 || self.unsolved == MOST_UNSOLVED {
            self.findings.is_partial = true;
            return;
        }
        self.positions_left -= 1;
        let sight = Sight::before_last_opening(&self.round);
        let Ok(odds) = sight.odds() else {
            self.unsolved += 1;
            self.findings.is_partial = true;
            return;
        };
        self.proved_safe = odds.iter().map(|&risk| risk == Some(0.0)).collect();
        let risks = aimed_at.iter().filter_map(|&cell| Some((cell, odds[cell.index()]?)));
        let riskiest = risks.max_by(|(_, one), (_, other)| one.total_cmp(other));
        let Some((cell, risk)) = riskiest.filter(|&(_, risk)| risk > 0.0) else { return };
        let (safest_cell, least) = safest(&odds).unwrap_or((cell, risk));
        let guess = Finding { cell, risk: Some(risk), least_risk: Some(least), ..blank };
        // Opening a certain mine is never a forced guess.
        if least > 0.0 && risk < 1.0 {
            return self.findings.add(forced_guess(risk, (safest_cell, least), guess));
        }
        let is_listed = self.findings.count(Kind::NeedlessGuess) < MOST_LISTED;
        let wanted = if least == 0.0 { Wanted::SafeNear(cell) } else { Wanted::This(cell) };
        let proof = if is_listed { Proof::find(&sight, wanted).unwrap_or_default() } else { None };
        self.findings.add(needless_guess(risk, proof, guess));
    }
}

fn forced_guess(risk: f64, (safest, least): (Cell, f64), guess: Finding) -> Finding {
    let own = format::honest_percent(risk);
    let lowest = format::honest_percent(least);
    let played = |words: String| Annotation::new(words).marking(Meaning::Doubtful, [guess.cell]);
    let annotation = if lowest == own {
        played(format!("A forced guess, at {own}: no cell had a lower risk."))
    } else {
        played(format!("A forced guess, at {own}. The safest cell had {lowest}."))
            .marking(Meaning::percent(least), [safest])
    };
    Finding { kind: Kind::ForcedGuess, annotation, ..guess }
}

/// The proof is of a safe cell or, where there was none, of the mine that was opened.
fn needless_guess(risk: f64, proof: Option<Proof>, guess: Finding) -> Finding {
    let (what, meaning) = if risk == 1.0 {
        ("You opened a certain mine".into(), Meaning::Bad)
    } else {
        (format!("A needless guess at {}", format::honest_percent(risk)), Meaning::Doubtful)
    };
    let played = |words: String| Annotation::new(words).marking(meaning, [guess.cell]);
    let pattern = proof.as_ref().map(|proof| proof.hardest().name());
    let annotation = match proof.zip(pattern.as_ref()) {
        None => played(format!("{what}.")),
        Some((proof, name)) if proof.cell == guess.cell => {
            proof.marked_on(played(format!("{what}, proved by {name}.")))
        }
        Some((proof, name)) => {
            proof.marked_on(played(format!("{what}. A cell was safe, by {name}.")))
        }
    };
    Finding { kind: Kind::NeedlessGuess, pattern, annotation, ..guess }
}

/// With the pattern behind the move that ended it, or else behind the nearest safe cell.
fn hesitation(sight: &Sight, waited: Duration, blank: Finding) -> Finding {
    let is_covered = sight.position.number(blank.cell).is_none();
    let of_move = if is_covered { Proof::find(sight, Wanted::This(blank.cell)) } else { Ok(None) };
    let found = match of_move {
        Ok(None) => Proof::find(sight, Wanted::SafeNear(blank.cell)),
        found => found,
    };
    let why_none =
        if found.is_ok() { "no cell was certainly safe" } else { "the numbers were a tangle" };
    let proof = found.unwrap_or_default();
    let pattern = proof.as_ref().map(|proof| proof.hardest().name());
    let wait = format!("A wait of {:.1} s", waited.as_secs_f64());
    let annotation = match proof.zip(pattern.as_ref()) {
        Some((proof, pattern)) => proof
            .marked_on(Annotation::new(format!("{wait}, with a cell to be found by {pattern}."))),
        None => Annotation::new(format!("{wait}, in which {why_none}.")),
    };
    Finding { kind: Kind::Hesitation, waited: Some(waited), pattern, annotation, ..blank }
}
