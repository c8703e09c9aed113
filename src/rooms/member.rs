//! Somebody with a seat in a room, or the bot.

use std::time::{Duration, Instant};

use tokio::sync::watch;

use super::view::{MemberView, RoomView};
use crate::players::{Player, PlayerId};

/// A room waits this long for somebody who has lost their link.
const GRACE: Duration = Duration::from_secs(60);

pub struct Member {
    pub seat: MemberView,
    /// `None` for the bot, and for somebody who has not been back since a restart.
    pub player: Option<Player>,
    /// Which of the round's games they play.
    pub game: Option<usize>,
    pub view: Option<watch::Sender<Option<RoomView>>>,
    /// When they lost their link; `None` if they are here, or left on purpose.
    pub away_since: Option<Instant>,
    /// False on a node of an earlier release, which cannot follow a change of game.
    pub knows_parties: bool,
    /// A program has moved for them in this round.
    pub is_machine: bool,
    /// When they last cheered or pinged.
    pub spoke_at: Option<Instant>,
}

impl Member {
    pub fn new(number: u32, player: Option<PlayerId>, name: String) -> Self {
        Self {
            seat: MemberView { number, player, name, ..MemberView::default() },
            player: None,
            game: None,
            view: None,
            away_since: None,
            knows_parties: true,
            is_machine: false,
            spoke_at: None,
        }
    }

    pub fn is_bot(&self) -> bool {
        self.seat.player.is_none()
    }

    pub fn is_here(&self) -> bool {
        self.view.is_some()
    }

    pub fn has_left(&self) -> bool {
        !self.is_here() && self.away_since.is_none()
    }

    /// Here, or likely to be back in a moment.
    pub fn is_expected(&self, now: Instant) -> bool {
        self.is_here() || self.away_since.is_some_and(|since| now < since + GRACE)
    }

    /// Forgets all that was about the round before.
    pub fn clear_round(&mut self) {
        self.is_machine = false;
        let MemberView { number, player, name, points, .. } = std::mem::take(&mut self.seat);
        self.seat = MemberView { number, player, name, points, ..MemberView::default() };
        self.game = None;
    }
}
