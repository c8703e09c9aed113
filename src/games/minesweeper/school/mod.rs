//! The school: a first lesson, a course of patterns, and a player's own mistakes.
//!
//! A lesson is a game like any other. Chance poses its exercises, answers included, so the rules
//! need no solver and an old log replays whatever becomes of the coach.

mod attempt;
pub mod course;
pub mod drills;
mod exercise;
mod lesson;
mod mistakes;
mod notation;
#[cfg(test)]
mod tests;
mod tutorial;
mod view;

use self::{
    course::{COURSE, Syllabus, Topic},
    lesson::Lesson,
    notation::LessonNotation,
    view::LessonView,
};
use super::level::LABEL;
use crate::cabinet::{Assembly, LessonTerms, Level, LevelId, Measure};

fn id_of(topic: &Topic) -> LevelId {
    LevelId(format!("{}-school-{}", LABEL.command, topic.word))
}

/// In the order of the course.
pub fn levels() -> impl Iterator<Item = Level> {
    COURSE.iter().enumerate().map(|(index, topic)| {
        let is_taught = |next: &&Topic| !matches!(next.syllabus, Syllabus::Mistakes);
        let lesson = LessonTerms {
            word: topic.word,
            next: COURSE.get(index + 1).filter(is_taught).map(id_of),
            from_loss: (!is_taught(&topic)).then_some(mistakes::exercise_from),
        };
        let start = move || {
            let game = Assembly::new(Lesson::new(topic), LessonView::default());
            game.with_notation(&LessonNotation).boxed()
        };
        Level {
            title: format!("School · {}", topic.title),
            blurb: topic.blurb,
            lesson: Some(lesson),
            ..Level::new(LABEL, &id_of(topic).0, Measure::Time, start)
        }
    })
}
