//! A board that is played on by click, drag, cursor and typing, and stepped back through.

use cozy_chess::{Board, Color as Side, Move, Square};
use ratatui::layout::Rect;

use super::{
    controls::{BACK, FLIP, FORWARD, LOOK, PIECES, PieceStyle, TYPE, TYPING},
    diagram::Diagram,
    hand::Hand,
    layout::BoardLayout,
    letters, pixels,
    typing::{Typed, Typing},
};
use crate::{
    cabinet::{Annotation, Dashboard, Intent},
    games::chess::{
        line::Line,
        moves::{PROMOTIONS, is_in_check, numbered, san},
        typed::{piece_of, read_move},
    },
    term::{Button, Direction, Key, Mouse, MouseAct},
    ui::{Canvas, Input, keys, settings::Settings},
};

/// The name of the list of moves, whose items are how many plies to show.
pub const MOVE_LIST: &str = "moves";

/// Where a viewer sits, and whether they may move.
#[derive(Clone, Copy)]
pub enum Stance {
    Playing(Side),
    Looking(Side),
}

/// What the left button has done since it went down.
#[derive(Clone, Copy, Default)]
enum Press {
    #[default]
    None,
    PickedUp,
    /// It came down on the piece that was held already, which it puts back unless it drags it.
    OnHeld,
}

#[derive(Clone, Default)]
pub struct BoardView {
    pub hand: Hand,
    typing: Typing,
    press: Press,
    /// How many plies are on show; `None` for all.
    earlier: Option<usize>,
    is_flipped: bool,
    /// Of the last picture.
    layout: Option<BoardLayout>,
    types_at_once: bool,
}

impl BoardView {
    /// After each move.
    pub fn follow(&mut self) {
        self.earlier = None;
    }

    pub fn plies_shown(&self, line: &Line) -> usize {
        self.earlier.unwrap_or(usize::MAX).min(line.plies().len())
    }

    pub fn show_plies(&mut self, line: &Line, plies: usize) {
        self.earlier = Some(plies).filter(|&plies| plies < line.plies().len());
    }

    /// Whether the viewer has stepped back, or is in the middle of a move.
    pub fn is_busy(&self) -> bool {
        self.earlier.is_some() || self.typing.text().is_some() || !self.hand.is_empty()
    }

    /// The side at the bottom.
    pub fn near(&self, stance: Stance) -> Side {
        let (Stance::Playing(side) | Stance::Looking(side)) = stance;
        if self.is_flipped { !side } else { side }
    }

    pub fn has_glyphs(&self) -> bool {
        self.layout.is_some_and(|layout| layout.style != PieceStyle::Letters)
    }

    pub fn input(
        &mut self,
        line: &Line,
        stance: Stance,
        input: &Input,
        settings: &Settings,
    ) -> Intent<Move> {
        let Stance::Playing(side) = stance else {
            return self.look_around(line, stance, input, settings);
        };
        let board = line.board();
        if self.hand.is_promoting()
            && let &Input::Key(Key::Char(letter)) = input
            && letter.is_alphabetic()
        {
            let piece = piece_of(settings.key_for(letter)).filter(|own| PROMOTIONS.contains(own));
            return piece.map_or(Intent::Handled, |piece| self.hand.promote(board, Some(piece)));
        }
        match self.typing.input(input, settings) {
            Typed::Nothing => {}
            Typed::More => {
                self.earlier = None;
                return Intent::Handled;
            }
            Typed::Line(text) => return self.hand.take_typed(board, side, &text),
        }
        match self.look_around(line, stance, input, settings) {
            Intent::Ignored => self.handle(board, side, input, settings),
            intent => intent,
        }
    }

    /// The inputs that move no piece.
    fn look_around(
        &mut self,
        line: &Line,
        stance: Stance,
        input: &Input,
        settings: &Settings,
    ) -> Intent<Move> {
        let shown = self.plies_shown(line);
        // The arrows are the cursor's during play.
        let is_wheel = matches!(input, Input::Mouse(_));
        let may_step = is_wheel || matches!(stance, Stance::Looking(_));
        let direction = settings.direction(input).filter(|_| may_step);
        let plies = match (settings.action(input, &[BACK, FORWARD, FLIP, LOOK]), direction, input) {
            (Some(FLIP), ..) => {
                self.is_flipped = !self.is_flipped;
                shown
            }
            (Some(LOOK), ..) => {
                let style = self.layout.map_or(PieceStyle::chosen(settings), |layout| layout.style);
                return Intent::Set(PIECES, style.next_value());
            }
            (Some(BACK), ..) | (_, Some(Direction::Left | Direction::Up), _) => {
                shown.saturating_sub(1)
            }
            (Some(_), ..) | (_, Some(_), _) => shown + 1,
            (.., Input::Key(Key::Far(Direction::Left | Direction::Up))) => 0,
            (.., Input::Key(Key::Far(_))) => usize::MAX,
            (.., &Input::PickIn(MOVE_LIST, plies)) => plies,
            _ => return Intent::Ignored,
        };
        self.show_plies(line, plies);
        Intent::Handled
    }

    /// The inputs of the hand. On an earlier position they only come back to the game.
    fn handle(
        &mut self,
        board: &Board,
        side: Side,
        input: &Input,
        settings: &Settings,
    ) -> Intent<Move> {
        let action = settings.action(input, &[keys::SELECT, keys::BACK]);
        let direction = settings.direction(input);
        let is_press = matches!(input, Input::Mouse(Mouse { act: MouseAct::Press(_), .. }));
        if (action.is_some() || direction.is_some() || is_press) && self.earlier.take().is_some() {
            return Intent::Handled;
        }
        match (action, direction, input) {
            (Some(keys::SELECT), ..) => return self.hand.touch_cursor(board, side),
            (Some(_), ..) | (.., Input::Key(Key::Backspace)) if !self.hand.is_empty() => {
                self.hand.let_go();
            }
            (_, Some(direction), _) => {
                self.hand.steer(direction, side, self.near(Stance::Playing(side)));
            }
            (.., &Input::Mouse(mouse)) => return self.click(board, side, mouse),
            _ => return Intent::Ignored,
        }
        Intent::Handled
    }

    fn click(&mut self, board: &Board, side: Side, mouse: Mouse) -> Intent<Move> {
        let square = self.layout.and_then(|layout| layout.square_at(mouse.at));
        let held = self.hand.held(board, side);
        match (mouse.act, square) {
            (MouseAct::Press(Button::Left), Some(square)) => {
                return self.press(board, side, square);
            }
            (MouseAct::Press(_), _) => self.hand.let_go(),
            (MouseAct::Drag, _) if !matches!(self.press, Press::None) => self.hand.point_at(square),
            (MouseAct::Release(_), _) => {
                let press = std::mem::take(&mut self.press);
                self.hand.point_at(None);
                match (press, square.filter(|_| held.is_some())) {
                    (Press::None, _) => {}
                    (Press::PickedUp, Some(square)) if Some(square) == held => {}
                    (_, Some(square)) => return self.hand.touch(board, side, square),
                    (_, None) => self.hand.let_go(),
                }
            }
            _ => return Intent::Ignored,
        }
        Intent::Handled
    }

    fn press(&mut self, board: &Board, side: Side, square: Square) -> Intent<Move> {
        self.hand.point_at(None);
        if self.hand.held(board, side) == Some(square) {
            self.press = Press::OnHeld;
            return Intent::Handled;
        }
        let intent = self.hand.touch(board, side, square);
        let is_held = self.hand.held(board, side).is_some();
        self.press = if is_held { Press::PickedUp } else { Press::None };
        intent
    }

    pub fn draw(
        &mut self,
        line: &Line,
        stance: Stance,
        marks: Option<&Annotation>,
        canvas: &mut Canvas,
        area: Rect,
    ) {
        let chosen = PieceStyle::chosen(canvas.settings);
        let style = if canvas.has_pixels { chosen } else { PieceStyle::Letters };
        self.types_at_once = canvas.settings.is_on(TYPING);
        self.layout = BoardLayout::fitting(area, style, self.near(stance));
        let Some(layout) = self.layout else { return };
        let shown = self.plies_shown(line);
        let mut diagram = Diagram::of(line.board_after(shown), line.plies()[..shown].last());
        if let Some(marks) = marks {
            diagram.annotate(marks);
        }
        if let (Stance::Playing(side), None) = (stance, self.earlier) {
            self.hand.show(line.board(), side, &mut diagram);
        }
        if layout.style == PieceStyle::Pixels {
            pixels::draw(canvas, &layout, &diagram);
        } else {
            letters::draw(canvas, &layout, &diagram);
        }
        letters::draw_coordinates(canvas, &layout);
        canvas.mark_board(layout.board);
    }

    /// The note and the keys.
    pub fn dashboard(&self, line: &Line, stance: Stance) -> Dashboard {
        let Stance::Playing(side) = stance else { return Dashboard::default() };
        let board = line.board();
        if let Some(question) = self.question(board, side) {
            let hints = vec![(keys::SELECT, "move")];
            let note = Some(question);
            return Dashboard {
                note,
                hints,
                asking: true,
                takes_letters: true,
                ..Dashboard::default()
            };
        }
        let note = match self.earlier {
            Some(0) => Some("Looking back at the start.".into()),
            Some(plies) => line
                .plies()
                .get(plies - 1)
                .map(|ply| format!("Looking back at {}.", numbered(&ply.before, ply.step))),
            None => self.hand.note(board, side).or(is_in_check(board).then(|| "Check!".into())),
        };
        let hints = vec![(TYPE, "type"), (BACK, ""), (FORWARD, "step"), (LOOK, "pieces")];
        Dashboard { note, hints, takes_letters: self.types_at_once, ..Dashboard::default() }
    }

    fn question(&self, board: &Board, side: Side) -> Option<String> {
        if self.hand.is_promoting() {
            return Some("What does the pawn become? Choose it, or press q, n, r or b.".into());
        }
        let text = self.typing.text()?;
        if board.side_to_move() != side {
            return Some(format!("Premove: {text}_"));
        }
        let meant =
            read_move(board, text).map(|step| format!("  Enter plays {}.", san(board, step)));
        Some(format!("Move: {text}_{}", meant.unwrap_or_default()))
    }
}
