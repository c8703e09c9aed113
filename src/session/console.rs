//! A visit's screens, what they read, and the painter that sends them.

use std::{sync::Arc, time::Instant};

use super::painter::Painter;
use crate::{
    players::{Player, Profile},
    pool::Requester,
    screens::{Context, Departure, News, Screen, Showing, Stack},
    server::Arcade,
    store::{self, Error},
    support::limits::Address,
};

pub struct Console {
    pub arcade: Arc<Arcade>,
    pub address: Address,
    pub cx: Context,
    pub screens: Stack,
    pub painter: Painter,
}

impl Console {
    pub fn player(&self) -> &Player {
        &self.cx.visitor.player
    }

    pub fn requester(&self) -> Requester {
        Requester { player: self.player().id, address: self.address }
    }

    /// Opens a screen, and says how many screens deep it is.
    pub fn open(&mut self, screen: impl Screen + 'static) -> usize {
        self.screens.open(Box::new(screen));
        self.screens.depth()
    }

    pub fn news(&mut self, news: News) {
        self.cx.now = Instant::now();
        self.screens.news(&news, &mut self.cx);
        self.painter.is_stale = true;
    }

    /// For a change that the screens have not been told of.
    pub fn redraw(&mut self) {
        self.painter.is_stale = true;
        self.screens.may_retouch = false;
    }

    /// Shows a sentence until the next key.
    pub fn tell(&mut self, sentence: impl ToString) {
        self.cx.tell(sentence);
        self.redraw();
    }

    /// `why` is a clause in lower case.
    pub fn apologise(&mut self, why: &str) {
        self.tell(format!("Sorry, {why}."));
    }

    /// Closes the screen this deep, and those above it.
    pub fn close_from(&mut self, depth: usize, why: &str) {
        self.cx.now = Instant::now();
        while self.screens.depth() >= depth {
            self.screens.close(Departure::FromArcade, &mut self.cx);
        }
        self.cx.tell(why);
        self.redraw();
    }

    /// Takes in a later reading of the player. The visit's own list of saves may be ahead of it.
    pub fn refresh(&mut self, stored: Option<(Player, Profile)>) {
        let Some((player, profile)) = stored else { return };
        // An open game stays with the identity under which its lease was taken.
        if player.id == self.player().id
            || !matches!(self.screens.showing(), Some(Showing::Own(..)))
        {
            self.adopt(player);
        }
        self.cx.visitor.profile.update_tallies(profile);
    }

    /// Keeps the settings on screen, which may be ahead of the store's.
    pub fn adopt(&mut self, stored: Player) {
        let player = &mut self.cx.visitor.player;
        *player = Player { settings: std::mem::take(&mut player.settings), ..stored };
    }

    /// Shows or clears the warning that nothing is being saved.
    pub fn note_write<T>(&mut self, result: &store::Result<T>) {
        self.note_unsaved(matches!(result, Err(Error::Unavailable(_) | Error::Newer)));
    }

    pub fn note_unsaved(&mut self, has_failed: bool) {
        if self.cx.is_unsaved != has_failed {
            self.cx.is_unsaved = has_failed;
            self.redraw();
        }
    }

    /// The store has the visitor from now on, so that a guest is shown their way back.
    pub fn note_enrolled(&mut self) {
        if !self.cx.visitor.is_enrolled {
            self.cx.visitor.is_enrolled = true;
            self.redraw();
        }
    }
}
