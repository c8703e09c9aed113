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

/// What is held down, for a release to carry out wherever it comes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Grip {
    /// The button that opens.
    Opening,
    Chording,
}

/// The state of the mouse's buttons between a press and its release.
#[derive(Clone, Default)]
pub struct Buttons {
    held: Option<Button>,
    grip: Option<Grip>,
    /// What a release would do where the pointer is.
    pressed: Option<(Gesture, Cell)>,
}

impl Buttons {
    pub fn pressed(&self) -> Option<(Gesture, Cell)> {
        self.pressed
    }

    /// Whether a release is still to act.
    pub fn is_held(&self) -> bool {
        self.grip.is_some()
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
            MouseAct::Press(button) => {
                let is_on_number = cell.is_some_and(|cell| field.number(cell).is_some());
                self.press(button, is_on_number, settings);
                self.pressed = self.release_on(cell, field, settings);
                cell.filter(|_| !self.is_held()).map(|cell| (Gesture::Mark, cell))
            }
            MouseAct::Drag => {
                self.pressed = self.release_on(cell, field, settings);
                None
            }
            // Any release lets go of everything, so that one which got lost cannot jam a button.
            MouseAct::Release(_) => std::mem::take(self).release_on(cell, field, settings),
            MouseAct::Hover => {
                *self = Self::default();
                None
            }
            MouseAct::Scroll(_) => None,
        }
    }

    fn press(&mut self, button: Button, is_on_number: bool, settings: &Settings) {
        let both = self.held.replace(button).is_some_and(|held| held != button);
        let opens = (button == Button::Left) != settings.is_on(SWAP_BUTTONS);
        self.grip = if both || button == Button::Middle || is_on_number && !opens {
            Some(Grip::Chording)
        } else {
            opens.then_some(Grip::Opening)
        };
    }

    fn release_on(
        &self,
        cell: Option<Cell>,
        field: &Field,
        settings: &Settings,
    ) -> Option<(Gesture, Cell)> {
        let cell = cell?;
        let clicks_number = field.number(cell).is_some() && settings.is_on(LEFT_CHORDS);
        let chords = self.grip? == Grip::Chording || clicks_number;
        Some((if chords { Gesture::Chord } else { Gesture::Open }, cell))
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
    fn a_release_opens_the_cell_under_the_pointer_and_only_one_off_the_board_cancels() {
        let field = round(Preset::CUSTOM, "*.\n..").field;
        let settings = Settings::default();
        let click = |from: Option<u16>, to: Option<u16>| {
            let mut pointer = Buttons::default();
            pointer.act(Press(Left), from.map(Cell), &field, &settings);
            pointer.act(Drag, to.map(Cell), &field, &settings);
            let shown = pointer.pressed();
            let done = pointer.act(Release(Left), to.map(Cell), &field, &settings);
            assert_eq!(shown, done);
            done
        };
        assert_eq!(click(Some(0), Some(1)), Some((Gesture::Open, Cell(1))));
        assert_eq!(click(None, Some(1)), Some((Gesture::Open, Cell(1))));
        assert_eq!(click(Some(0), None), None);
    }

    #[test]
    fn buttons_do_what_the_manual_says() {
        let click = |button, cell| vec![(Press(button), cell), (Release(button), cell)];
        let both = [Press(Left), Press(Right), Release(Left), Release(Right)];
        let cases = [
            (vec![(Press(Left), 0)], vec![]),
            (click(Left, 0), vec![Gesture::Open]),
            (vec![(Press(Left), 0), (Drag, NUMBER), (Release(Left), NUMBER)], vec![Gesture::Chord]),
            (vec![(Press(Right), 0), (Drag, 1), (Release(Right), 1)], vec![Gesture::Mark]),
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
