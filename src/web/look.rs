//! How a browser wants a game drawn.

use ratatui::layout::{Rect, Size};
use serde::Deserialize;

use crate::{
    term::{Background, Picture, Theme},
    ui::{
        Canvas,
        settings::{ANIMATIONS, Settings},
    },
};

/// Part of the query of a picture or of frames.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct Look {
    pub size: ScreenSize,
    theme: Scheme,
    /// Without animations.
    still: bool,
}

/// A game that needs more room gets it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ScreenSize {
    Narrow,
    Medium,
    #[default]
    Wide,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Scheme {
    #[default]
    Dark,
    Light,
}

impl ScreenSize {
    pub fn cells(self) -> Size {
        match self {
            Self::Narrow => Size::new(48, 26),
            Self::Medium => Size::new(78, 26),
            Self::Wide => Size::new(112, 34),
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Narrow => "narrow",
            Self::Medium => "medium",
            Self::Wide => "wide",
        }
    }
}

impl Look {
    fn theme(self) -> &'static Theme {
        Theme::suiting(match self.theme {
            Scheme::Dark => Background::Dark,
            Scheme::Light => Background::Light,
        })
    }

    pub fn without_animations(self) -> Self {
        Self { still: true, ..self }
    }

    /// A new picture, and what the drawing gives.
    pub fn draw<T>(self, size: Size, drawing: impl FnOnce(&mut Canvas, Rect) -> T) -> (Picture, T) {
        let mut picture = Picture::new(size);
        let settings = self.settings();
        let mut canvas = Canvas::new(&mut picture, self.theme(), &settings);
        let area = canvas.area();
        let result = drawing(&mut canvas, area);
        (picture, result)
    }

    fn settings(self) -> Settings {
        let mut settings = Settings::default();
        settings.set(ANIMATIONS, if self.still { "off" } else { "on" });
        settings
    }
}
