//! A lesson in words.

use serde_json::{Value, json};

use super::lesson::{Lesson, LessonMove};
use crate::{
    cabinet::{Notation, Reading, Refusal, Viewer},
    games::minesweeper::notation::{MinesweeperNotation, annotation_in_words},
};

pub struct LessonNotation;

fn words(lesson: &Lesson) -> String {
    let annotation = lesson.annotation();
    let Some(attempt) = &lesson.attempt else { return annotation.words };
    let told = annotation_in_words(attempt.round.field.grid(), &annotation);
    if lesson.is_between_exercises() { format!("{told} Type next.") } else { told }
}

impl Notation<Lesson> for LessonNotation {
    fn help(&self) -> String {
        "open R C, flag R C, chord R C: play the cell in row R, column C\n\
         hint: show the answer, a step at a time\n\
         next: go on to the next exercise\n\
         row R, column C, cell R C, around R C: say what is there\n\
         edge: list the numbers that touch a hidden cell\n\
         mines: say how many are left\n\
         In rows, a dot is hidden and # a flag."
            .into()
    }

    fn read(
        &self,
        lesson: &Lesson,
        viewer: Viewer,
        words: &[&str],
    ) -> Result<Reading<LessonMove>, Refusal> {
        let attempt = lesson.attempt.as_ref().ok_or(Refusal::new("No exercise is under way."))?;
        Ok(match words {
            ["hint"] => Reading::Move(LessonMove::Hint),
            ["next"] => {
                lesson.drills_to_make().map_or(Reading::Move(LessonMove::Next), Reading::Work)
            }
            _ => match MinesweeperNotation.read(&attempt.round, viewer, words)? {
                Reading::Move(turn) => Reading::Move(LessonMove::Play(turn)),
                Reading::Answer(answer) => Reading::Answer(answer),
                Reading::Work(_) | Reading::SlowAnswer(_) => {
                    return Err(Refusal::new("That is not a move of a lesson."));
                }
            },
        })
    }

    fn write(&self, lesson: &Lesson, step: &LessonMove) -> Option<String> {
        match step {
            LessonMove::Pose(_) => None,
            LessonMove::Play(turn) => {
                MinesweeperNotation.write(&lesson.attempt.as_ref()?.round, turn)
            }
            LessonMove::Hint => Some("hint".into()),
            LessonMove::Next => Some("next".into()),
        }
    }

    fn position(&self, lesson: &Lesson, viewer: Viewer) -> String {
        match &lesson.attempt {
            Some(attempt) => format!(
                "{}\n{}",
                MinesweeperNotation.position(&attempt.round, viewer),
                words(lesson)
            ),
            None => words(lesson),
        }
    }

    fn change(&self, before: &Lesson, after: &Lesson, viewer: Viewer) -> String {
        let both = before.attempt.as_ref().zip(after.attempt.as_ref());
        let Some((old, new)) = both.filter(|_| before.begun == after.begun) else {
            return self.position(after, viewer);
        };
        let mut lines = vec![MinesweeperNotation.change(&old.round, &new.round, viewer)];
        if before.annotation().words != after.annotation().words {
            lines.push(words(after));
        } else if let Some(left) =
            new.left_to_find().filter(|&left| old.left_to_find() != Some(left))
        {
            lines.push(format!("Still to find: {left}."));
        }
        lines.retain(|line| !line.is_empty());
        lines.join("\n")
    }

    fn state(&self, lesson: &Lesson, viewer: Viewer) -> Value {
        let mut state = match &lesson.attempt {
            Some(attempt) => MinesweeperNotation.state(&attempt.round, viewer),
            None => json!({ "rows": [] }),
        };
        state["words"] = json!(words(lesson));
        state["passed"] = json!(lesson.passed);
        state["exercises"] = json!(lesson.length());
        state
    }
}
