//! What somebody who waits for a quick match is told: of others who wait, and of the bot.

use std::time::{Duration, Instant};

use super::open_rooms;
use crate::{
    presence::OpenRoom,
    screens::screen::{Context, Effect},
    term::Key,
    ui::{Action, Canvas, Hint},
};

pub const SWITCH: Action = Action::new("search.switch", "Play them", &[Key::Char('g')]);
const BOT_AFTER: Duration = Duration::from_secs(15);

/// A wait for a stranger.
#[derive(Clone, Copy)]
pub struct Search {
    pub since: Instant,
}

impl Search {
    /// Long enough to offer the bot.
    pub fn is_long(self, now: Instant) -> bool {
        now >= self.since + BOT_AFTER
    }

    /// Like `is_long`, and asks for a redraw at the moment when it becomes true.
    pub fn shows_bot(self, canvas: &mut Canvas, now: Instant) -> bool {
        if !self.is_long(now) {
            canvas.stale_in(self.since + BOT_AFTER - now);
        }
        self.is_long(now)
    }
}

fn others(cx: &Context) -> impl Iterator<Item = &OpenRoom> {
    open_rooms::listed(cx).into_iter().filter(|room| room.seeks_rival())
}

/// Says what the others are waiting for, if anybody is.
pub fn note(cx: &Context) -> Option<String> {
    let first = others(cx).next()?;
    let more = match others(cx).count() - 1 {
        0 => String::new(),
        more => format!(", and {more} more at other games"),
    };
    Some(format!("{} is waiting at {}{more}.", first.host_name, first.game()))
}

pub fn hint(cx: &Context) -> Option<Hint> {
    others(cx).next().map(|_| (SWITCH, "play that instead"))
}

/// To the game that `note` names.
pub fn way_to_other(cx: &Context) -> Option<Effect> {
    others(cx).next().map(open_rooms::way_into)
}
