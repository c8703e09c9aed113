//! Remembers what a viewer has been told, so that they hear only what is new.

use serde_json::{Value, json};

use super::game::{ShownGame, Standing};
use crate::{
    cabinet::{Game, Refusal, Viewer},
    referee::GameId,
};

#[derive(Default)]
pub struct Narrator {
    /// The latest position that the viewer may know, with its game's id and the length of its log.
    told: Option<(GameId, usize, Box<dyn Game>)>,
    title: String,
    situation: String,
    link: Option<String>,
}

/// What has happened since the viewer was last told.
#[derive(Default)]
pub struct Narration {
    /// Too long for a program, which has `state` instead.
    pub position: String,
    pub title: String,
    pub situation: String,
}

impl Narration {
    pub fn is_empty(&self) -> bool {
        self.title.is_empty() && self.position.is_empty() && self.situation.is_empty()
    }
}

impl Narrator {
    /// The position as last told. Questions are answered from it, so that they give away no secret.
    pub fn game(&self) -> Option<&dyn Game> {
        self.told.as_ref().map(|(.., game)| &**game)
    }

    /// Makes the next report a whole one.
    pub fn start_over(&mut self) {
        self.title.clear();
    }

    /// A sentence with a finished game's link, unless that has been told.
    pub fn tell_link(&mut self, link: Option<String>) -> Option<String> {
        let link = link.filter(|link| self.link.as_ref() != Some(link))?;
        Some(format!("Its link: {}", self.link.insert(link)))
    }

    pub fn narrate(&mut self, standing: &Standing) -> Narration {
        let id = standing.position.as_ref().map(|position| position.id);
        let is_another_game = self.told.take_if(|(told, ..)| Some(*told) != id).is_some();
        let is_whole = is_another_game || self.title != standing.title;
        let mut narration = Narration::default();
        let mut has_moved = false;
        if let Some(ShownGame { id, game, length, is_withheld: false }) = standing.position
            && self.told.as_ref().is_none_or(|(_, told, _)| *told != length)
        {
            let before =
                self.told.replace((id, length, game.copy())).filter(|(_, told, _)| *told < length);
            has_moved = true;
            narration.position = match (game.notation(), before) {
                (Some(notation), Some((.., before))) => notation.change(&*before, standing.viewer),
                _ => self.position(standing.viewer),
            };
        }
        if is_whole {
            narration.title = standing.title.replace(" · ", ", ");
            narration.position = self.position(standing.viewer);
        }
        if is_whole || has_moved || self.situation != standing.situation {
            narration.situation =
                format!("{} {}", standing.situation, standing.clocks).trim().into();
        }
        if has_moved && narration.is_empty() {
            narration.position = "Done.".into();
        }
        self.title.clone_from(&standing.title);
        self.situation.clone_from(&standing.situation);
        narration
    }

    fn position(&self, viewer: Viewer) -> String {
        self.game()
            .and_then(Game::notation)
            .map(|notation| notation.position(viewer))
            .unwrap_or_default()
    }

    /// The object that a program is given.
    pub fn json(&self, standing: &Standing, error: Option<&Refusal>, message: &str) -> Value {
        let side = match standing.viewer {
            Viewer::Seat(seat) => Some(seat.name()),
            Viewer::Watcher => None,
        };
        json!({
            "id": standing.position.as_ref().map(|position| position.id.to_string()),
            "status": standing.status.name(),
            "your_turn": standing.is_own_turn,
            "error": error.map(Refusal::to_string),
            "state": self.game().and_then(Game::notation).map(|notation| notation.state(standing.viewer)),
            "side": side,
            "code": standing.code,
            "message": message,
        })
    }
}
