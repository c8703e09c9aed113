use std::time::Duration;

use rand::{SeedableRng, rngs::ChaCha8Rng};

use super::{
    course::{COURSE, Skill, Syllabus, Topic},
    drills,
    exercise::{Exercise, Task},
    lesson::{Lesson, LessonMove},
    mistakes, tutorial,
};
use crate::{
    cabinet::{Actor, Due, Entry, Move, Outcome, Rules, Status},
    games::minesweeper::{
        coach::{Pattern, Reasoner, Sight},
        level,
        rules::{Cell, Setup, Turn},
        testing,
    },
};

fn rng() -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(1)
}

fn take(lesson: &mut Lesson, step: LessonMove) -> Result<(), String> {
    let by = Lesson::made_by(&step).unwrap_or(Actor::PLAYER);
    lesson.apply(by, Duration::ZERO, &step).map(drop).map_err(|why| why.to_string())
}

fn begun(topic: &'static Topic) -> Lesson {
    let mut lesson = Lesson::new(topic);
    let Some(Due::Chance(pose)) = lesson.due(&mut rng()) else { panic!() };
    take(&mut lesson, pose).unwrap();
    lesson
}

/// Makes the moves that the exercise on show asks for.
fn solve(lesson: &mut Lesson) {
    let begun = lesson.begun;
    while let Some(attempt) =
        lesson.attempt.as_ref().filter(|own| !own.is_solved && lesson.begun == begun)
    {
        let Exercise { task, safe, .. } = &*attempt.exercise;
        let turn = match task {
            Task::Chord(cell) => Turn::Chord(*cell),
            Task::Settle(cells) => {
                let cell = *cells.iter().find(|&&cell| attempt.round.field.can_open(cell)).unwrap();
                if safe.contains(&cell) { Turn::Open(cell) } else { Turn::Flag(cell) }
            }
            Task::OpenAnySafe | Task::ChooseSafest => Turn::Open(safe[0]),
        };
        take(lesson, LessonMove::Play(turn)).unwrap();
    }
}

fn patterns_in(exercise: &Exercise) -> Vec<Pattern> {
    let sight = Sight::of(&exercise.round().unwrap());
    Reasoner::new(&sight).next(Cell(0)).unwrap().iter().map(|step| step.pattern()).collect()
}

fn fits_a_phone(exercise: &Exercise) -> bool {
    let pages = exercise.solution.iter().chain([&exercise.prompt, &exercise.closing]);
    pages.map(|page| crate::ui::kit::wrapped_rows(&page.words, 38)).all(|rows| rows <= 4)
}

#[test]
fn the_first_lesson_is_one_game_in_which_each_move_follows_from_one_number() {
    let mut lesson = begun(&COURSE[0]);
    assert_eq!(
        take(&mut lesson, LessonMove::Play(Turn::Open(Cell(17)))).unwrap_err(),
        "Play the marked cells first."
    );
    for (index, exercise) in tutorial::exercises().iter().enumerate() {
        assert!(fits_a_phone(exercise), "{index}");
        assert!(index == 0 || patterns_in(exercise)[0] == Pattern::OneNumber);
        solve(&mut lesson);
    }
    assert_eq!(lesson.status(), Status::Over(Outcome::Won));
    assert!(lesson.attempt.unwrap().round.field.is_clear());
}

#[test]
fn each_picture_shows_its_pattern_and_each_drill_needs_just_that() {
    for topic in &COURSE {
        let Syllabus::Drilled(skill, example) = topic.syllabus else { continue };
        let picture = example.exercise(skill).unwrap();
        let drills: Vec<Exercise> = {
            let mut rng = rng();
            (0..5).map(|_| drills::generate(skill, &mut rng).unwrap()).collect()
        };
        for exercise in drills.iter().chain([&picture]) {
            assert!(fits_a_phone(exercise), "{}", topic.word);
            let found = patterns_in(exercise);
            let Skill::Pattern(pattern) = skill else {
                assert_eq!(found, []);
                continue;
            };
            assert!(found.contains(&pattern), "{}: {found:?}", topic.word);
            assert!(*exercise == picture || found.iter().all(|&own| own == pattern));
            let odds = Sight::of(&exercise.round().unwrap()).odds().unwrap();
            assert!(exercise.safe.iter().all(|cell| odds[cell.index()] == Some(0.0)));
            assert!(exercise.mines.iter().all(|cell| odds[cell.index()] == Some(1.0)));
        }

        let mut lesson = begun(topic);
        solve(&mut lesson);
        assert!(lesson.drills_to_make().is_some());
        let stored = Move::of(&LessonMove::Pose(drills));
        take(&mut lesson, stored.read().unwrap()).unwrap();
        solve(&mut lesson);
        for _ in 1..5 {
            take(&mut lesson, LessonMove::Next).unwrap();
            solve(&mut lesson);
        }
        assert_eq!(lesson.status(), Status::Over(Outcome::Won), "{}", topic.word);
    }
}

fn lost(rows: &str, opened: [u16; 2]) -> Option<Move> {
    let layout = testing::layout(rows);
    let turns = [
        Turn::Deal { mines: layout.to_bits(), first: Cell(opened[0]) },
        Turn::Open(Cell(opened[1])),
    ];
    let log = turns.map(|turn| Entry::unsigned(Duration::ZERO, Move::of(&turn)));
    mistakes::exercise_from(&level::of(Setup::custom(layout.shape(), false)), &log)
}

#[test]
fn a_mistake_comes_back_until_it_is_solved_without_help_and_a_forced_guess_never_does() {
    assert_eq!(lost("..\n..\n*.", [0, 4]), None);
    let pose = lost(".*.*.\n.....\n.....", [12, 1]).unwrap();
    let mut lesson = Lesson::new(&COURSE[9]);
    take(&mut lesson, pose.read().unwrap()).unwrap();
    take(&mut lesson, LessonMove::Play(Turn::Open(Cell(1)))).unwrap();
    assert!(lesson.annotation().words.starts_with("That cell is a mine. "));
    solve(&mut lesson);
    assert_eq!((lesson.status(), lesson.misses), (Status::Playing, 1));
    take(&mut lesson, LessonMove::Next).unwrap();
    solve(&mut lesson);
    assert_eq!(lesson.status(), Status::Over(Outcome::Won));
}

#[test]
fn a_damaged_exercise_is_refused() {
    let mut exercise = tutorial::exercises().remove(0);
    exercise.task = Task::Settle(vec![Cell(54)]);
    let mut lesson = Lesson::new(&COURSE[9]);
    assert!(take(&mut lesson, LessonMove::Pose(vec![exercise])).is_err());
    assert!(lesson.attempt.is_none());
}
