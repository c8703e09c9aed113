//! Mouse buttons to gestures on cells.

use super::controls::{LEFT_CHORDS, SWAP_BUTTONS};
use crate::{
    games::minesweeper::rules::{Cell, Field},
    term::{Button, MouseAct},
    ui::settings::Settings,
};

/// What a click means for a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Open,
    Chord,
    Mark,
}

/// The state of the mouse's buttons between a press and its release.
#[derive(Clone, Default)]
pub struct Buttons {
    held: Option<Button>,
    /// What a release will do, if it comes on the same cell.
    armed: Option<(Gesture, Cell)>,
    /// The pointer has been dragged off the armed cell.
    strayed: bool,
}

impl Buttons {
    /// What a release would do now.
    pub fn pressed(&self) -> Option<(Gesture, Cell)> {
        self.armed.filter(|_| !self.strayed)
    }

    /// Follows the mouse. Returns the gesture that this completes.
    pub fn act(
        &mut self,
        act: MouseAct,
        cell: Option<Cell>,
        field: &Field,
        settings: &Settings,
    ) -> Option<(Gesture, Cell)> {
        match act {
            MouseAct::Press(button) => return self.press(button, cell, field, settings),
            MouseAct::Drag => self.strayed = self.armed.map(|(_, armed)| armed) != cell,
            // Any release lets go of everything, so that one which got lost cannot jam a button.
            MouseAct::Release(_) => {
                return std::mem::take(self).armed.filter(|&(_, armed)| Some(armed) == cell);
            }
            MouseAct::Scroll(_) => {}
        }
        None
    }

    fn press(
        &mut self,
        button: Button,
        cell: Option<Cell>,
        field: &Field,
        settings: &Settings,
    ) -> Option<(Gesture, Cell)> {
        let both = self.held.is_some_and(|held| held != button);
        *self = Self { held: Some(button), armed: None, strayed: false };
        let cell = cell?;
        let opens = (button == Button::Left) != settings.is_on(SWAP_BUTTONS);
        let on_number = field.number(cell).is_some();
        let chords_number = on_number && (!opens || settings.is_on(LEFT_CHORDS));
        let gesture = if both || button == Button::Middle || chords_number {
            Gesture::Chord
        } else if opens {
            Gesture::Open
        } else {
            return Some((Gesture::Mark, cell));
        };
        self.armed = Some((gesture, cell));
        None
    }
}

#[cfg(test)]
mod tests {
    use super::{Button::*, MouseAct::*, *};
    use crate::{
        games::minesweeper::{rules::Preset, testing::round},
        term::Direction,
    };

    const NUMBER: u16 = 3;

    fn gestures(acts: &[(MouseAct, u16)], settings: &Settings) -> Vec<Gesture> {
        let mut field = round(Preset::CUSTOM, "*.\n..").field;
        field.open(Cell(NUMBER)).unwrap();
        let mut pointer = Buttons::default();
        let act = |&(act, cell): &(_, u16)| pointer.act(act, Some(Cell(cell)), &field, settings);
        acts.iter().filter_map(act).map(|(gesture, _)| gesture).collect()
    }

    #[test]
    fn buttons_do_what_the_manual_says() {
        let click = |button, cell| vec![(Press(button), cell), (Release(button), cell)];
        let both = [Press(Left), Press(Right), Release(Left), Release(Right)];
        let cases = [
            (vec![(Press(Left), 0)], vec![]),
            (click(Left, 0), vec![Gesture::Open]),
            (vec![(Press(Left), 0), (Drag, 1), (Release(Left), 1)], vec![]),
            (vec![(Press(Right), 0)], vec![Gesture::Mark]),
            (click(Left, NUMBER), vec![Gesture::Chord]),
            (click(Right, NUMBER), vec![Gesture::Chord]),
            (click(Middle, NUMBER), vec![Gesture::Chord]),
            (both.map(|act| (act, NUMBER)).into(), vec![Gesture::Chord]),
        ];
        for (acts, expected) in cases {
            assert_eq!(gestures(&acts, &Settings::default()), expected, "{acts:?}");
        }

        let mut settings = Settings::default();
        settings.turn(LEFT_CHORDS, Direction::Right);
        assert_eq!(gestures(&click(Left, NUMBER), &settings), [Gesture::Open]);
        settings.turn(SWAP_BUTTONS, Direction::Right);
        assert_eq!(gestures(&click(Left, 0), &settings), [Gesture::Mark]);
        assert_eq!(gestures(&click(Right, 0), &settings), [Gesture::Open]);
    }
}
