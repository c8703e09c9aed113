//! A puzzle as a game: waiting for its deal, and then played with undo and hints.

use std::{sync::Arc, time::Duration};

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::{
    advice::{Advice, Query},
    dice::Dice,
    rules::{Puzzle, UNDOS},
    timeline::Timeline,
};
use crate::{
    cabinet::{Actor, Conduct, Entry, Refusal, Rules, Seat, Status, Summary, Viewer, Work},
    sound::Cue,
};

/// Add variants at the end only.
#[derive(Serialize, Deserialize)]
pub enum Step<D, A> {
    Deal(D),
    Act(A),
    Undo,
    Redo,
    StartOver,
    Ask(Query),
    Advise(Query, Advice<A>),
}

pub type StepOf<P> = Step<<P as Puzzle>::Deal, <P as Puzzle>::Act>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HintRule {
    Offered,
    /// In a race.
    Barred,
}

/// The state of a hint for the current position.
#[derive(Clone)]
enum Assistance<A> {
    None,
    Asked(Query),
    Given(Query, Arc<Advice<A>>),
}

#[derive(Clone)]
pub struct PuzzleGame<P: Puzzle> {
    hints: HintRule,
    /// `None` until the deal.
    timeline: Option<Timeline<P>>,
    has_moved: bool,
    undos: u32,
    is_hinted: bool,
    assistance: Assistance<P::Act>,
    /// The plan of the latest advice that had one.
    last_plan: Arc<[P::Act]>,
}

impl<P: Puzzle> PuzzleGame<P> {
    pub fn new(hints: HintRule) -> Self {
        Self {
            hints,
            timeline: None,
            has_moved: false,
            undos: 0,
            is_hinted: false,
            assistance: Assistance::None,
            last_plan: Arc::default(),
        }
    }

    /// `None` until the deal.
    pub fn puzzle(&self) -> Option<&P> {
        self.timeline.as_ref().map(Timeline::now)
    }

    pub fn dealt_puzzle(&self) -> Result<&P, Refusal> {
        self.puzzle().ok_or_else(not_dealt)
    }

    pub fn advice(&self) -> Option<&Advice<P::Act>> {
        let Assistance::Given(_, advice) = &self.assistance else { return None };
        Some(advice)
    }

    pub fn has_answered(&self, query: Query) -> bool {
        matches!(self.assistance, Assistance::Given(own, _) if own == query)
    }

    pub fn open_query(&self) -> Option<Query> {
        let Assistance::Asked(query) = self.assistance else { return None };
        Some(query)
    }

    pub fn check_hints(&self) -> Result<(), Refusal> {
        match self.hints {
            HintRule::Offered => Ok(()),
            HintRule::Barred => Err(Refusal::new("A race has no hints.")),
        }
    }

    /// The work that answers the query on the pool.
    pub fn adviser(&self, query: Query) -> Result<Work<StepOf<P>>, Refusal> {
        self.check_hints()?;
        let puzzle = self.dealt_puzzle()?.clone();
        let last_plan = self.last_plan.clone();
        Ok(Box::new(move || Ok(Some(Step::Advise(query, puzzle.advise(query, &last_plan))))))
    }

    fn deal(&mut self, deal: &P::Deal) -> Result<(), Refusal> {
        if self.timeline.is_some() {
            return Err(Refusal::new("The puzzle has been dealt."));
        }
        self.timeline = Some(Timeline::new(P::dealt(deal)?));
        Ok(())
    }

    fn act(&mut self, act: &P::Act) -> Result<Option<Cue>, Refusal> {
        let timeline = self.timeline.as_mut().ok_or_else(not_dealt)?;
        let mut next = timeline.now().clone();
        let cue = next.act(act)?;
        if P::HAS_UNDO {
            timeline.go_to(next);
        } else {
            *timeline = Timeline::new(next);
        }
        self.note_change();
        Ok(cue)
    }

    fn travel(&mut self, way: fn(&mut Timeline<P>) -> Result<(), Refusal>) -> Result<(), Refusal> {
        if !P::HAS_UNDO {
            return Err(Refusal::new("Nothing can be taken back in this game."));
        }
        way(self.timeline.as_mut().ok_or_else(not_dealt)?)?;
        self.note_change();
        Ok(())
    }

    fn note_change(&mut self) {
        self.has_moved = true;
        self.assistance = Assistance::None;
    }

    fn take_help(&mut self) -> Result<(), Refusal> {
        self.check_hints()?;
        self.dealt_puzzle()?;
        self.note_change();
        self.is_hinted = true;
        Ok(())
    }
}

fn not_dealt() -> Refusal {
    Refusal::new("The puzzle has not been dealt yet.")
}

impl<P: Puzzle> Rules for PuzzleGame<P> {
    type Move = StepOf<P>;

    fn made_by(step: &StepOf<P>) -> Option<Actor> {
        matches!(step, Step::Deal(_) | Step::Advise(..)).then_some(Actor::Chance)
    }

    fn apply(&mut self, _: Actor, _: Duration, step: &StepOf<P>) -> Result<Option<Cue>, Refusal> {
        match step {
            Step::Deal(deal) => self.deal(deal)?,
            Step::Act(act) => return self.act(act),
            Step::Undo => {
                self.travel(Timeline::undo)?;
                self.undos += 1;
            }
            Step::Redo => self.travel(Timeline::redo)?,
            Step::StartOver => {
                self.travel(Timeline::start_over)?;
                self.undos += 1;
            }
            Step::Ask(query) => {
                self.take_help()?;
                self.assistance = Assistance::Asked(*query);
            }
            Step::Advise(query, advice) => {
                self.take_help()?;
                self.assistance = Assistance::Given(*query, advice.clone().into());
                if !advice.plan.is_empty() {
                    self.last_plan = advice.plan.as_slice().into();
                }
            }
        }
        Ok(None)
    }

    fn status(&self) -> Status {
        match self.puzzle().and_then(P::outcome) {
            Some(outcome) => Status::Over(outcome),
            None if self.has_moved => Status::Playing,
            None => Status::Ready,
        }
    }

    fn summary(&self, _seat: Seat, time: Duration) -> Summary {
        let mut summary = Summary::new(self.status(), time, self.puzzle().map_or(0, P::moves));
        let figures = self.puzzle().map(P::figures).unwrap_or_default();
        summary.figures.extend(figures.into_iter().map(|(name, value)| (name.into(), value)));
        if P::HAS_UNDO {
            summary.figures.insert(UNDOS.into(), self.undos.into());
        }
        summary
    }

    fn conduct(&self) -> Conduct {
        let effort = self.puzzle().map_or(0, P::effort);
        Conduct { is_hinted: self.is_hinted, effort, ..Conduct::default() }
    }

    fn concession(&self) -> Option<StepOf<P>> {
        P::CONCESSION.map(Step::Act)
    }

    fn progress(&self) -> Option<f64> {
        Some(self.puzzle().map_or(0.0, P::progress))
    }

    fn disguised(&self, _viewer: Viewer, rng: &mut dyn Rng) -> Self {
        let disguised = self.puzzle().map(|puzzle| puzzle.disguised(&mut Dice::drawn_from(rng)));
        Self { timeline: disguised.map(Timeline::new), ..self.clone() }
    }
}

/// Goes through a log, for a review. `visit` is given each position, with how many moves led to it.
pub fn retrace<P: Puzzle>(log: &[Entry], mut visit: impl FnMut(usize, &P)) -> Option<P> {
    let mut game = PuzzleGame::<P>::new(HintRule::Offered);
    for (length, entry) in (1..).zip(log) {
        game.apply(entry.by, entry.at, &entry.what.read().ok()?).ok()?;
        visit(length, game.puzzle()?);
    }
    game.puzzle().cloned()
}
