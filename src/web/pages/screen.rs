//! A game's screen in a page: a picture, which the script brings to life.

use askama::Template;

use crate::web::look::ScreenSize;

#[derive(Template)]
#[template(path = "screen.html")]
pub struct ScreenFigure {
    /// The path under which its `picture.svg` and `frames` are.
    pub path: String,
    /// What it shows, for somebody who cannot see it.
    pub label: String,
    pub source: ScreenSource,
    pub largest: ScreenSize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScreenSource {
    Live,
    Replay,
}

/// One of the pictures among which a browser chooses. The script asks for frames of the same look.
struct PictureChoice {
    media: String,
    query: String,
    width: u16,
    height: u16,
}

impl ScreenFigure {
    /// The first that suits is taken, and the last suits all.
    fn choices(&self) -> Vec<PictureChoice> {
        let sizes = [(ScreenSize::Wide, 60), (ScreenSize::Medium, 36), (ScreenSize::Narrow, 0)];
        let mut choices = Vec::new();
        for (size, least_width) in sizes.into_iter().filter(|(size, _)| *size <= self.largest) {
            for (theme, scheme) in [("light", " and (prefers-color-scheme: light)"), ("dark", "")] {
                choices.push(PictureChoice {
                    media: format!("(min-width: {least_width}rem){scheme}"),
                    query: format!("size={}&theme={theme}", size.word()),
                    width: size.cells().width,
                    height: 2 * size.cells().height,
                });
            }
        }
        choices
    }
}
