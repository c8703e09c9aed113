//! Four in a Row on screen.

mod captions;
mod discs;
mod layout;
mod plain;
mod tableau;
#[cfg(test)]
mod tests;
mod walkthrough;

use std::time::Duration;

use ratatui::{
    layout::{Position, Rect, Size},
    style::Style,
};

use self::{
    layout::{LETTERS, RackLayout},
    tableau::{NextDisc, Tableau, lettered},
    walkthrough::Walkthrough,
};
use super::{
    bits::{COLUMNS, ROWS},
    review::RackReview,
    rules::{Rack, RackMove, column_of_digit},
};
use crate::{
    cabinet::{Dashboard, Intent, Pointer, Refusal, Rules, Scene, Seat, View, Viewer, Work},
    term::{Button, Direction, Key, Mouse, MouseAct, Theme},
    ui::{Action, Canvas, Input, keys, settings::Settings},
};

/// Goes to the move that lost, in the review.
pub const LOSING_MOVE: Action = Action::new("losing_move", "Losing move", &[Key::Char('m')]);

/// How long a disc takes to fall to the bottom row.
const LONGEST_FALL: Duration = Duration::from_millis(320);

#[derive(Clone)]
pub struct RackView {
    /// The column that the viewer has chosen.
    cursor: usize,
    /// The left button went down on the board, and drops a disc when it comes up there.
    is_aiming: bool,
    /// Of the last picture.
    layout: Option<RackLayout>,
    /// The last picture was of an ended game. The rules alone cannot tell, after a resignation or
    /// on time.
    has_ended: bool,
    walkthrough: Walkthrough,
}

impl Default for RackView {
    fn default() -> Self {
        Self {
            cursor: COLUMNS / 2,
            is_aiming: false,
            layout: None,
            has_ended: false,
            walkthrough: Walkthrough::default(),
        }
    }
}

fn has_ended(rack: &Rack, scene: &Scene) -> bool {
    scene.revealed.is_some() || rack.status().is_over()
}

/// While the last disc falls, the share of the way that it has come.
fn fallen(rack: &Rack, canvas: &mut Canvas, scene: &Scene) -> Option<f64> {
    let depth = (ROWS - rack.discs().last()?.height) as f64 / ROWS as f64;
    let time = canvas.animate(scene.since_move, LONGEST_FALL.mul_f64(depth.sqrt()))?;
    // The disc has already moved in the first frame, so that a key shows an effect at once.
    Some((0.25 + 0.75 * time).powi(2))
}

impl RackView {
    fn drop_into(&mut self, rack: &Rack, seat: Seat, column: usize) -> Intent<RackMove> {
        self.cursor = column;
        match rack.next_disc(column) {
            Ok(disc) if disc.seat == seat => Intent::Move(RackMove::into_column(column)),
            Ok(_) => Intent::Refused(Refusal::NOT_YOUR_TURN),
            Err(why) => Intent::Refused(why),
        }
    }

    /// A press chooses a column, a drag changes it, and letting go on the board drops the disc.
    fn aim(&mut self, rack: &Rack, seat: Seat, mouse: Mouse) -> Intent<RackMove> {
        let column = self.layout.and_then(|layout| layout.column_at(mouse.at));
        let was_aiming = self.is_aiming;
        self.is_aiming = match mouse.act {
            MouseAct::Press(Button::Left) => column.is_some(),
            MouseAct::Drag => was_aiming,
            _ => false,
        };
        let Some(column) = column.filter(|_| was_aiming || self.is_aiming) else {
            return Intent::Ignored;
        };
        if matches!(mouse.act, MouseAct::Release(_)) {
            return self.drop_into(rack, seat, column);
        }
        self.cursor = column;
        Intent::Handled
    }

    fn play(
        &mut self,
        rack: &Rack,
        seat: Seat,
        input: &Input,
        settings: &Settings,
    ) -> Intent<RackMove> {
        match (settings.action(input, &[keys::LEFT, keys::RIGHT, keys::SELECT]), input) {
            (Some(keys::LEFT), _) => self.cursor = self.cursor.saturating_sub(1),
            (Some(keys::RIGHT), _) => self.cursor = (self.cursor + 1).min(COLUMNS - 1),
            (Some(_), _) => return self.drop_into(rack, seat, self.cursor),
            (_, Input::Key(Key::Far(Direction::Left))) => self.cursor = 0,
            (_, Input::Key(Key::Far(Direction::Right))) => self.cursor = COLUMNS - 1,
            (_, &Input::Key(Key::Char(digit))) if let Some(column) = column_of_digit(digit) => {
                return self.drop_into(rack, seat, column);
            }
            (_, &Input::Mouse(mouse)) => return self.aim(rack, seat, mouse),
            _ => return Intent::Ignored,
        }
        Intent::Handled
    }

    /// The index of the move whose disc is at a point of the screen.
    fn move_at(&self, rack: &Rack, at: Position) -> Option<usize> {
        let layout = self.layout?;
        let column = layout.column_at(at)?;
        let height = layout.height_at(at)?;
        rack.discs().iter().position(|disc| disc.column == column && disc.height == height)
    }

    fn losing_move(&self) -> Option<usize> {
        self.walkthrough.review().and_then(RackReview::losing_move)
    }

    /// Steps through the game after its end.
    fn browse(&mut self, rack: &Rack, input: &Input, settings: &Settings) -> Intent<RackMove> {
        match (settings.direction(input), input) {
            _ if rack.discs().is_empty() => return Intent::Ignored,
            (Some(Direction::Left | Direction::Up), _) => self.walkthrough.step_back(rack),
            (Some(_), _) => self.walkthrough.step_on(rack),
            (_, Input::Key(Key::Far(Direction::Left))) => self.walkthrough.go_to(Some(0)),
            (_, Input::Key(Key::Far(Direction::Right))) => self.walkthrough.go_to(None),
            (_, &Input::Mouse(Mouse { act: MouseAct::Press(Button::Left), at }))
                if let Some(index) = self.move_at(rack, at) =>
            {
                self.walkthrough.go_to(Some(index));
            }
            _ if settings.asks(input, LOSING_MOVE) && self.losing_move().is_some() => {
                self.walkthrough.go_to(self.losing_move());
            }
            _ => return Intent::Ignored,
        }
        Intent::Handled
    }

    /// What the review says of the board as it is shown.
    fn draw_review(&self, shown: &Tableau, canvas: &mut Canvas, layout: &RackLayout) {
        let Some(review) = self.walkthrough.review() else { return };
        if let Some(reviewed) = self.walkthrough.stop().and_then(|index| review.moves.get(index)) {
            captions::draw_scores(canvas, layout, reviewed);
        }
        if let Some(&disc) = review.losing_move().and_then(|index| shown.resting().get(index)) {
            captions::draw_blunder(canvas, layout, disc);
        }
    }

    fn review_dashboard(&self, rack: &Rack) -> Dashboard {
        let moves = rack.discs().len();
        let counter = match self.walkthrough.stop() {
            Some(index) => ("Move", format!("{}/{moves}", index + 1)),
            None => ("Moves", moves.to_string()),
        };
        let mut hints = Vec::new();
        if moves > 0 {
            hints.extend([(keys::LEFT, ""), (keys::RIGHT, "review")]);
        }
        if self.losing_move().is_some() {
            hints.push((LOSING_MOVE, "losing move"));
        }
        Dashboard {
            counters: vec![counter],
            note: self.walkthrough.note(),
            hints,
            ..Dashboard::default()
        }
    }
}

impl View<Rack> for RackView {
    fn input(
        &mut self,
        rack: &Rack,
        seat: Seat,
        input: &Input,
        settings: &Settings,
    ) -> Intent<RackMove> {
        if self.has_ended || rack.status().is_over() {
            self.browse(rack, input, settings)
        } else {
            self.play(rack, seat, input, settings)
        }
    }

    fn follow(&mut self, _rack: &Rack, _step: &RackMove) {
        self.walkthrough = Walkthrough::default();
    }

    /// A match's screen asks only once the match is over, and no picture shows a review before that.
    fn work(&mut self, rack: &Rack) -> Option<Work<RackMove>> {
        self.walkthrough.work(rack)
    }

    fn cursor(&self) -> Option<u16> {
        u16::try_from(self.cursor).ok()
    }

    fn point(&mut self, _rack: &Rack, cursor: Option<u16>, _others: Vec<Pointer>) {
        if let Some(column) = cursor.map(usize::from).filter(|&column| column < COLUMNS) {
            self.cursor = column;
        }
    }

    fn size(&self, _rack: &Rack) -> Size {
        LETTERS.least_size()
    }

    fn draw(&mut self, rack: &Rack, canvas: &mut Canvas, area: Rect, scene: &Scene) {
        self.has_ended = has_ended(rack, scene);
        self.layout = RackLayout::fitting(area, canvas.has_pixels);
        let Some(layout) = self.layout else { return };
        let stop = self.walkthrough.stop().filter(|_| self.has_ended);
        let earlier = stop.map(|index| rack.rewound(index + 1));
        let waiting = match scene.viewer {
            Viewer::Seat(seat) if !self.has_ended => {
                Some(NextDisc { seat, column: self.cursor, may_drop: seat == rack.turn() })
            }
            _ => None,
        };
        let tableau = match &earlier {
            Some(rack) => Tableau { rack, fallen: None, waiting },
            None => Tableau { rack, fallen: fallen(rack, canvas, scene), waiting },
        };
        if layout.scale == LETTERS {
            plain::draw(canvas, &layout, &tableau);
        } else {
            discs::draw(canvas, &layout, &tableau);
        }
        captions::draw_numbers(canvas, &layout, waiting.map(|waiting| waiting.column));
        if self.has_ended {
            self.draw_review(&tableau, canvas, &layout);
        }
        // A banner may have the lane, unless the review has its scores there.
        let is_lane_free = self.has_ended && stop.is_none();
        canvas.mark_board(if is_lane_free { layout.rack() } else { layout.whole() });
    }

    fn dashboard(&self, rack: &Rack, scene: &Scene) -> Dashboard {
        if has_ended(rack, scene) {
            return self.review_dashboard(rack);
        }
        let moves = rack.discs().len();
        let mut dashboard =
            Dashboard { counters: vec![("Moves", moves.to_string())], ..Dashboard::default() };
        if scene.viewer != Viewer::Watcher {
            dashboard.hints = vec![(keys::LEFT, ""), (keys::RIGHT, "aim"), (keys::SELECT, "drop")];
        }
        if moves < 2 && scene.viewer == Viewer::Seat(rack.turn()) {
            dashboard.note = Some("Click a column, or press 1 to 7.".into());
        }
        dashboard
    }

    fn badge(&self, theme: &Theme, seat: Seat) -> (&'static str, Style) {
        let sign = match seat {
            Seat::First => " X ",
            Seat::Second => " O ",
        };
        (sign, lettered(theme, seat))
    }
}
