//! A lesson on screen: its words, over the usual board.

use ratatui::layout::{Alignment, Rect, Size};

use super::{
    attempt::Attempt,
    exercise::{Manner, Task},
    lesson::{Lesson, LessonMove},
};
use crate::{
    cabinet::{Dashboard, Intent, Pointer, Scene, Seat, View, Viewer},
    games::minesweeper::view::{MinesweeperView, controls},
    term::{Button, MouseAct},
    ui::{Canvas, Input, below, centred, kit, row, settings::Settings, top},
};

const WIDEST_WORDS: u16 = 70;

#[derive(Clone, Default)]
pub struct LessonView {
    board: Option<MinesweeperView>,
    /// `Lesson::begun`, when the board was set up.
    begun: usize,
}

impl View<Lesson> for LessonView {
    fn input(
        &mut self,
        lesson: &Lesson,
        seat: Seat,
        input: &Input,
        settings: &Settings,
    ) -> Intent<LessonMove> {
        let Some((attempt, board)) = lesson.attempt.as_ref().zip(self.board.as_mut()) else {
            return Intent::Ignored;
        };
        if attempt.is_solved {
            let is_click =
                matches!(input, Input::Mouse(mouse) if mouse.act == MouseAct::Press(Button::Left));
            if !lesson.is_between_exercises() || !is_click && !settings.asks(input, controls::OPEN)
            {
                return Intent::Ignored;
            }
            return lesson.drills_to_make().map_or(Intent::Move(LessonMove::Next), Intent::Work);
        }
        if settings.asks(input, controls::HINT) {
            return Intent::Move(LessonMove::Hint);
        }
        match board.input(&attempt.round, seat, input, settings) {
            Intent::Move(turn) => Intent::Move(LessonMove::Play(turn)),
            Intent::Refused(why) => Intent::Refused(why),
            Intent::Set(choice, value) => Intent::Set(choice, value),
            Intent::Handled => Intent::Handled,
            _ => Intent::Ignored,
        }
    }

    fn follow(&mut self, lesson: &Lesson, step: &LessonMove) {
        let Some(Attempt { exercise, round, .. }) = &lesson.attempt else { return };
        let cursor = match step {
            LessonMove::Play(turn) => turn.cell(),
            _ if self.begun != lesson.begun => {
                let flag_mode = self.board.as_ref().is_some_and(|board| board.flag_mode);
                let board = self.board.insert(MinesweeperView::new(round.setup));
                board.flag_mode = flag_mode;
                Some(exercise.focus)
            }
            _ => None,
        };
        self.begun = lesson.begun;
        if let Some(board) = &mut self.board {
            board.point(round, cursor.map(u16::from), Vec::new());
            board.mark(lesson.annotation());
        }
    }

    fn cursor(&self) -> Option<u16> {
        self.board.as_ref()?.cursor()
    }

    fn point(&mut self, lesson: &Lesson, cursor: Option<u16>, others: Vec<Pointer>) {
        if let Some((attempt, board)) = lesson.attempt.as_ref().zip(self.board.as_mut()) {
            board.point(&attempt.round, cursor, others);
        }
    }

    fn size(&self, _lesson: &Lesson) -> Size {
        Size::new(58, 16)
    }

    fn least_size(&self, _lesson: &Lesson) -> Size {
        Size::new(30, 12)
    }

    fn draw(&mut self, lesson: &Lesson, canvas: &mut Canvas, area: Rect, scene: &Scene) {
        let theme = canvas.theme;
        let page = below(area, area.height.saturating_sub(18).div_ceil(12));
        let width = area.width.saturating_sub(2).min(WIDEST_WORDS);
        let rows = if width >= 56 { 3 } else { 4 };
        let words = centred(top(page, rows + 1), Size::new(width, rows + 1));
        kit::wrapped(
            canvas,
            top(words, rows),
            &lesson.annotation().words,
            theme.text,
            Alignment::Left,
        );
        if let Some((attempt, board)) = lesson.attempt.as_ref().zip(self.board.as_mut()) {
            if scene.viewer != Viewer::Watcher {
                draw_instruction(lesson, attempt, canvas, row(words, rows));
            }
            let scene = Scene { revealed: None, ..*scene };
            board.draw(&attempt.round, canvas, below(page, rows + 1), &scene);
        }
        // All of it, so that no banner hides the last words.
        canvas.mark_board(area);
    }

    fn dashboard(&self, lesson: &Lesson, _scene: &Scene) -> Dashboard {
        let Some(attempt) = &lesson.attempt else { return Dashboard::default() };
        let mut counters = vec![("Done", format!("{}/{}", lesson.passed, lesson.length()))];
        let left = attempt.left_to_find().filter(|_| !attempt.is_solved);
        counters.extend(left.map(|left| ("To find", left.to_string())));
        counters.extend((lesson.misses > 0).then(|| ("Misses", lesson.misses.to_string())));
        let mut hints = Vec::new();
        if lesson.is_between_exercises() {
            hints.push((controls::OPEN, "next"));
        } else if !attempt.is_solved {
            hints.extend([(controls::OPEN, "open"), (controls::MARK, "flag")]);
            let label = if attempt.was_helped() { "next step" } else { "show me" };
            hints
                .extend((!attempt.exercise.solution.is_empty()).then_some((controls::HINT, label)));
        }
        let note = attempt.was_helped().then(|| "This one comes back at the end.".into());
        Dashboard { counters, hints, note, ..Dashboard::default() }
    }
}

/// Which key or button does what the words ask for.
fn draw_instruction(lesson: &Lesson, attempt: &Attempt, canvas: &mut Canvas, line: Rect) {
    let open = canvas.settings.key_name(controls::OPEN);
    let flag = canvas.settings.key_name(controls::MARK);
    let exercise = &attempt.exercise;
    if lesson.is_between_exercises() {
        return kit::button(canvas, line, "Next", Input::Act(controls::OPEN));
    }
    let instruction = match exercise.task {
        _ if attempt.is_solved || exercise.manner == Manner::Drill => return,
        Task::Chord(_) => format!("Click it, or press {open} on it."),
        _ if exercise.mines.is_empty() => format!("Click, or use the arrows and {open}."),
        _ if exercise.safe.is_empty() => format!("Right-click, or go there and press {flag}."),
        _ => format!("Open with {open}, and flag with {flag}."),
    };
    canvas.text(line, &instruction, canvas.theme.accent);
}
