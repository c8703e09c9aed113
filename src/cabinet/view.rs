//! A game on one viewer's screen.

use std::time::Duration;

use ratatui::{
    layout::{Rect, Size},
    style::Style,
};

use super::{
    actor::{Seat, Viewer},
    annotation::Annotation,
    battle::Rival,
    log::Move,
    outcome::Summary,
    refusal::Refusal,
    rules::{Rules, Work, map_work},
};
use crate::{
    term::Theme,
    ui::{
        Canvas, Hint, Input,
        settings::{Choice, Settings},
    },
};

/// Holds what belongs to the viewer and not to the game, such as a cursor.
pub trait View<R: Rules>: Clone + Send + Sync + 'static {
    /// Whether a match's screens leave their side to `draw_panel`.
    const HAS_PANEL: bool = false;

    /// Turns a seat's input into a move.
    fn input(
        &mut self,
        rules: &R,
        seat: Seat,
        input: &Input,
        settings: &Settings,
    ) -> Intent<R::Move>;

    /// Hears of each move, after the rules have taken it.
    fn follow(&mut self, _rules: &R, _step: &R::Move) {}

    /// In a match, when the seat's turn has come: the move that its player chose beforehand.
    fn premove(&mut self, _rules: &R, _seat: Seat) -> Intent<R::Move> {
        Intent::Ignored
    }

    /// Slow work that the picture is waiting for, such as a hint or a review.
    fn work(&mut self, _rules: &R) -> Option<Work<R::Move>> {
        None
    }

    /// Where the cursor is, as a number that means something to this game only.
    fn cursor(&self) -> Option<u16> {
        None
    }

    /// Moves the cursor, and shows other players' cursors.
    fn point(&mut self, _rules: &R, _cursor: Option<u16>, _others: Vec<Pointer>) {}

    /// Shows the places that a review speaks of, until the next move.
    fn annotate(&mut self, _rules: &R, _annotation: &Annotation) {}

    /// Shows the other games of a battle beside this one.
    fn show_rivals(&mut self, _rivals: Vec<Rival>) {}

    /// Gives it the player's best win at this level, to compare this game with.
    fn compare_with(&mut self, _best: &Summary) {}

    /// The room in which the game can be seen whole.
    fn size(&self, rules: &R) -> Size;

    /// The least room in which it can be played.
    fn least_size(&self, rules: &R) -> Size {
        self.size(rules)
    }

    /// Must cope with any area, however small, and tells `Canvas::mark_board` where its board is.
    fn draw(&mut self, rules: &R, canvas: &mut Canvas, area: Rect, scene: &Scene);

    /// Draws only what input and moves have changed since the last picture, in the same area.
    /// `None` if more has changed than it keeps track of, and then all is drawn afresh.
    fn retouch(
        &mut self,
        _rules: &R,
        _canvas: &mut Canvas,
        _area: Rect,
        _scene: &Scene,
    ) -> Option<Counters> {
        None
    }

    /// What stands beside the board, such as a list of the moves. It comes after `draw`.
    fn draw_panel(&mut self, _rules: &R, _canvas: &mut Canvas, _area: Rect, _scene: &Scene) {}

    fn dashboard(&self, rules: &R, scene: &Scene) -> Dashboard;

    /// A seat's piece or colour in three columns, to stand beside its player's name.
    fn badge(&self, theme: &Theme, seat: Seat) -> (&'static str, Style) {
        ("   ", theme.player(seat.index()))
    }
}

/// What a game makes of an input.
pub enum Intent<M = Move> {
    /// Not for this game: the screen may have a use for it.
    Ignored,
    Handled,
    Refused(Refusal),
    Move(M),
    /// A move that takes the game off the leaderboard, so the screen may ask for a second press.
    Assist(M),
    /// A move that has to be worked out first, such as a deal around the first click.
    Work(Work<M>),
    /// Starts a practice game that opens with this move of chance's.
    Practise(M),
    /// Gives one of the player's settings this value.
    Set(Choice, &'static str),
    Leave,
}

impl<M: 'static> Intent<M> {
    /// With its move turned into another type.
    pub fn map<N: 'static>(self, turn: fn(M) -> N) -> Intent<N> {
        match self {
            Self::Ignored => Intent::Ignored,
            Self::Handled => Intent::Handled,
            Self::Refused(why) => Intent::Refused(why),
            Self::Move(step) => Intent::Move(turn(step)),
            Self::Assist(step) => Intent::Assist(turn(step)),
            Self::Work(work) => Intent::Work(map_work(work, turn)),
            Self::Practise(step) => Intent::Practise(turn(step)),
            Self::Set(choice, value) => Intent::Set(choice, value),
            Self::Leave => Intent::Leave,
        }
    }
}

/// The values of a dashboard's counters after a retouch. The rest of it must be as it was.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Counters {
    Same,
    Changed,
}

/// What a picture depends on besides the game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scene {
    pub clock: Duration,
    pub clock_runs: bool,
    pub since_move: Duration,
    /// How long ago the game's secrets became safe to show.
    pub revealed: Option<Duration>,
    pub viewer: Viewer,
    /// The seat from whose side a watcher sees the board.
    pub followed: Seat,
}

/// What the screen shows around the game.
#[derive(Debug, Default)]
pub struct Dashboard {
    /// The one figure that a player goes by, which is drawn large, with its label.
    pub score: Option<(&'static str, String)>,
    /// In words that a newcomer knows, the most important first.
    pub counters: Vec<(&'static str, String)>,
    /// An ended game's expert figures, which are one key away.
    pub details: Vec<(&'static str, String)>,
    pub note: Option<String>,
    pub hints: Vec<Hint>,
    /// The game is asking something, so that the screen's own keys do not apply.
    pub asking: bool,
    /// The game takes every letter, so that the screen has to offer other keys for its own.
    pub takes_letters: bool,
}

/// Another player's cursor.
#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub at: u16,
    /// Which of the theme's colours for players.
    pub colour: usize,
    /// Its player wants the others to look there.
    pub is_ping: bool,
}
