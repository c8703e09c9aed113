//! The face between the meters.

use ratatui::layout::Rect;

use crate::{
    cabinet::{Outcome, Status},
    ui::{Canvas, Sprite, kit},
};

/// A face's small picture and its large one.
macro_rules! pictures {
    ($name:literal) => {
        const {
            [
                Sprite::new(include_str!(concat!("../art/faces/", $name, "-small.txt"))),
                Sprite::new(include_str!(concat!("../art/faces/", $name, ".txt"))),
            ]
        }
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Calm,
    Pressed,
    Won,
    Lost,
    /// The game has ended in some other way.
    Done,
}

impl Mood {
    pub fn of(status: Status, is_pressed: bool) -> Self {
        match status {
            Status::Over(Outcome::Won) => Self::Won,
            Status::Over(Outcome::Lost) => Self::Lost,
            Status::Over(_) => Self::Done,
            _ if is_pressed => Self::Pressed,
            _ => Self::Calm,
        }
    }

    /// In the middle of the area, as large as fits. Gives the place that it took.
    pub fn draw(self, canvas: &mut Canvas, area: Rect) -> Rect {
        let (text, [small, large]) = match self {
            Self::Calm => (" :) ", pictures!("calm")),
            Self::Pressed => (" :o ", pictures!("pressed")),
            Self::Won => (" B) ", pictures!("won")),
            Self::Lost => (" :( ", pictures!("lost")),
            Self::Done => (" :| ", pictures!("calm")),
        };
        kit::picture(canvas, area, large, 2)
            .or_else(|| kit::picture(canvas, area, small, 1))
            .unwrap_or_else(|| canvas.centre(area, text, canvas.theme.selected))
    }
}
