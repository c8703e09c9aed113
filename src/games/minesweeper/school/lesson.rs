//! One sitting: exercises in a row, of which a missed one comes back at the end.

use std::{collections::VecDeque, sync::Arc, time::Duration};

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::{
    attempt::{Answer, Attempt},
    course::{Syllabus, Topic},
    drills,
    exercise::{Exercise, Manner},
    tutorial,
};
use crate::{
    cabinet::{
        Actor, Annotation, Due, Outcome, Refusal, Rules, Seat, Status, Summary, Viewer, Work,
    },
    games::minesweeper::rules::Turn,
    sound::Cue,
};

pub const DRILLS: usize = 5;
const MOST_WAITING: usize = 16;

/// Stored in saves and replays: add variants at the end only.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LessonMove {
    /// Adds exercises, and begins the first unless one is under way.
    Pose(Vec<Exercise>),
    Play(Turn),
    Hint,
    Next,
}

#[derive(Clone)]
pub struct Lesson {
    pub topic: &'static Topic,
    pub attempt: Option<Attempt>,
    waiting: VecDeque<Attempt>,
    /// How many attempts have been begun.
    pub begun: usize,
    /// The exercises that have been posed, and those of them that will not come back.
    pub posed: usize,
    pub passed: usize,
    /// The attempts at drills that needed help.
    pub misses: u32,
    moves: u32,
}

impl Lesson {
    pub fn new(topic: &'static Topic) -> Self {
        Self {
            topic,
            attempt: None,
            waiting: VecDeque::new(),
            begun: 0,
            posed: 0,
            passed: 0,
            misses: 0,
            moves: 0,
        }
    }

    /// With the drills that are still to be made.
    pub fn length(&self) -> usize {
        match self.topic.syllabus {
            Syllabus::Drilled(..) => 1 + DRILLS,
            Syllabus::Tutorial | Syllabus::Mistakes => self.posed,
        }
    }

    pub fn is_between_exercises(&self) -> bool {
        self.attempt.as_ref().is_some_and(|attempt| attempt.is_solved) && !self.status().is_over()
    }

    /// The drills, if they are what has to come next.
    pub fn drills_to_make(&self) -> Option<Work<LessonMove>> {
        let Syllabus::Drilled(skill, _) = self.topic.syllabus else { return None };
        if !self.is_between_exercises() || !self.waiting.is_empty() {
            return None;
        }
        Some(Box::new(move || {
            let drills: Option<_> =
                (0..DRILLS).map(|_| drills::generate(skill, &mut rand::rng())).collect();
            let drills =
                drills.ok_or(Refusal::new("No drills were found this time. Try again."))?;
            Ok(Some(LessonMove::Pose(drills)))
        }))
    }

    pub fn annotation(&self) -> Annotation {
        let nothing = "No mistakes are waiting. When you lose a game in which a cell was certainly safe, \
                       that position comes back here.";
        self.attempt.as_ref().map_or(Annotation::new(nothing), Attempt::annotation)
    }

    fn pose(&mut self, exercises: &[Exercise]) -> Result<(), Refusal> {
        let attempts: Option<Vec<Attempt>> =
            exercises.iter().map(|exercise| Attempt::at(Arc::new(exercise.clone()))).collect();
        let attempts = attempts
            .filter(|new| !new.is_empty() && self.waiting.len() + new.len() <= MOST_WAITING)
            .ok_or(Refusal::new("Those exercises do not fit this lesson."))?;
        self.posed += attempts.len();
        self.waiting.extend(attempts);
        if self.attempt.as_ref().is_none_or(|attempt| attempt.is_solved) {
            self.begin_next()?;
        }
        Ok(())
    }

    fn begin_next(&mut self) -> Result<(), Refusal> {
        let next = self.waiting.pop_front().ok_or(Refusal::new("No exercise is waiting."))?;
        self.attempt = Some(next);
        self.begun += 1;
        Ok(())
    }

    fn under_way(&mut self) -> Result<&mut Attempt, Refusal> {
        let attempt = self.attempt.as_mut().filter(|attempt| !attempt.is_solved);
        attempt.ok_or(Refusal::new("No exercise is under way."))
    }

    fn play(&mut self, turn: &Turn) -> Result<Cue, Refusal> {
        let attempt = self.under_way()?;
        if attempt.play(turn)? == Answer::Wrong {
            return Ok(Cue::Loss);
        }
        if !attempt.is_solved {
            return Ok(if matches!(turn, Turn::Flag(_)) { Cue::Flag } else { Cue::Open });
        }
        let exercise = attempt.exercise.clone();
        if attempt.was_helped() {
            self.misses += 1;
            self.waiting.extend(Attempt::at(exercise));
            return Ok(Cue::Score);
        }
        self.passed += 1;
        if exercise.manner == Manner::Guided && !self.waiting.is_empty() {
            self.begin_next()?;
        }
        Ok(Cue::Score)
    }
}

impl Rules for Lesson {
    type Move = LessonMove;

    fn made_by(step: &LessonMove) -> Option<Actor> {
        matches!(step, LessonMove::Pose(_)).then_some(Actor::Chance)
    }

    fn apply(
        &mut self,
        by: Actor,
        _at: Duration,
        step: &LessonMove,
    ) -> Result<Option<Cue>, Refusal> {
        let cue = match step {
            LessonMove::Pose(exercises) => self.pose(exercises).map(|()| None),
            LessonMove::Play(turn) => self.play(turn).map(Some),
            LessonMove::Hint => self.under_way()?.show_solution().map(|()| None),
            LessonMove::Next if self.is_between_exercises() => self.begin_next().map(|()| None),
            LessonMove::Next => Err(Refusal::new("Finish this exercise first.")),
        }?;
        self.moves += u32::from(by != Actor::Chance);
        Ok(cue)
    }

    fn due(&self, _rng: &mut dyn Rng) -> Option<Due<LessonMove>> {
        let first = match self.topic.syllabus {
            _ if self.posed > 0 => return None,
            Syllabus::Tutorial => tutorial::exercises(),
            Syllabus::Drilled(skill, example) => vec![example.exercise(skill)?],
            Syllabus::Mistakes => return None,
        };
        Some(Due::Chance(LessonMove::Pose(first)))
    }

    fn status(&self) -> Status {
        match self.moves {
            0 => Status::Ready,
            _ if self.passed >= self.length() => Status::Over(Outcome::Won),
            _ => Status::Playing,
        }
    }

    fn summary(&self, _seat: Seat, time: Duration) -> Summary {
        let mut summary = Summary::new(self.status(), time, self.moves);
        summary.figures.insert("misses".into(), self.misses.into());
        summary
    }

    fn progress(&self) -> Option<f64> {
        Some(self.passed as f64 / self.length().max(1) as f64)
    }

    fn disguised(&self, viewer: Viewer, rng: &mut dyn Rng) -> Self {
        let mut lesson = self.clone();
        if let Some(attempt) = &mut lesson.attempt {
            attempt.round = attempt.round.disguised(viewer, rng);
        }
        lesson
    }
}
