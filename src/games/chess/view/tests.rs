use cozy_chess::{Color as Side, Square};
use ratatui::layout::{Position, Rect, Size};

use super::{
    LEAST_SIZE, MatchView, PIECES, TYPING,
    controls::PieceStyle,
    diagram::{BLACK, Diagram, Tint, WHITE},
    layout::BoardLayout,
};
use crate::{
    cabinet::{Intent, Rules, Scene, Seat, View, Viewer},
    games::chess::{
        moves::side_of,
        rules::{ChessGame, ChessMove},
        tests::{PROMOTING, ROOKS, SCHOLARS_MATE, START, game, play, typed},
        words::move_list,
    },
    term::{Button, Direction, Key, Mouse, MouseAct, Picture, Theme},
    testing::contrast,
    ui::{Canvas, Input, settings::Settings},
};

const SIZES: [Size; 6] = [
    LEAST_SIZE,
    Size::new(40, 14),
    Size::new(58, 20),
    Size::new(62, 27),
    Size::new(96, 37),
    Size::new(176, 57),
];

/// A game as one seat has it on screen.
struct Seated {
    game: ChessGame,
    view: MatchView,
    seat: Seat,
    settings: Settings,
    refusal: String,
}

impl Seated {
    fn new(fen: &str, moves: &str) -> Self {
        let game = game(fen, moves);
        let seat = game.turn();
        let settings = Settings::default();
        Self { game, view: MatchView::default(), seat, settings, refusal: String::new() }
    }

    fn scene(&self) -> Scene {
        Scene { viewer: Viewer::Seat(self.seat), ..Scene::default() }
    }

    fn draw(&mut self, theme: &'static Theme, size: Size) -> Picture {
        let mut picture = Picture::new(size);
        let mut canvas = Canvas::new(&mut picture, theme, &self.settings);
        let area = canvas.area();
        self.view.draw(&self.game, &mut canvas, area, &self.scene());
        picture
    }

    fn text(&mut self) -> String {
        self.draw(Theme::ASCII, LEAST_SIZE).text()
    }

    fn panel(&mut self) -> String {
        let mut picture = Picture::new(Size::new(22, 20));
        let mut canvas = Canvas::new(&mut picture, Theme::ASCII, &self.settings);
        let area = canvas.area();
        self.view.draw_panel(&self.game, &mut canvas, area, &self.scene());
        picture.text().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    fn note(&self) -> String {
        self.view.dashboard(&self.game, &self.scene()).note.unwrap_or_default()
    }

    fn moves(&self) -> String {
        move_list(self.game.line.plies())
    }

    fn carry_out(&mut self, intent: Intent<ChessMove>) {
        match intent {
            Intent::Move(step) => {
                play(&mut self.game, step);
                self.view.follow(&self.game, &step);
            }
            Intent::Refused(why) => self.refusal = why.to_string(),
            Intent::Set(choice, value) => self.settings.set(choice, value),
            _ => {}
        }
    }

    fn input(&mut self, input: Input) {
        self.text();
        let intent = self.view.input(&self.game, self.seat, &input, &self.settings);
        self.carry_out(intent);
    }

    fn keys(&mut self, keys: &str) {
        for key in keys.chars() {
            self.input(Input::Key(match key {
                '\n' => Key::Enter,
                '\x1b' => Key::Escape,
                '\x08' => Key::Backspace,
                '^' => Key::Arrow(Direction::Up),
                '<' => Key::Arrow(Direction::Left),
                _ => Key::Char(key),
            }));
        }
    }

    fn mouse(&mut self, act: MouseAct, square: &str) {
        let area = Rect::from((Position::ORIGIN, LEAST_SIZE));
        let layout = BoardLayout::fitting(area, PieceStyle::Letters, side_of(self.seat)).unwrap();
        let at = layout.cells(square.parse().unwrap()).as_position();
        self.input(Input::Mouse(Mouse { act, at }));
    }

    fn click(&mut self, squares: &str) {
        for square in squares.split(' ') {
            self.drag(square, square);
        }
    }

    fn drag(&mut self, from: &str, to: &str) {
        self.mouse(MouseAct::Press(Button::Left), from);
        self.mouse(MouseAct::Drag, to);
        self.mouse(MouseAct::Release(Button::Left), to);
    }

    /// The other side moves, and then any premove is played.
    fn answer(&mut self, text: &str) {
        self.carry_out(Intent::Move(typed(&self.game, text)));
        let premove = self.view.premove(&self.game, self.seat);
        self.carry_out(premove);
    }
}

#[test]
fn a_move_is_made_by_click_drag_cursor_or_typing_from_either_side() {
    for (start, from, to, end) in [("", "e2", "e4", "1. e4"), ("d4", "e7", "e5", "1. d4 e5")] {
        let ways: [&dyn Fn(&mut Seated); 5] = [
            &|seated| seated.click(&format!("{from} {to}")),
            &|seated| seated.drag(from, to),
            &|seated| seated.keys("^\n^^\n"),
            &|seated| seated.keys(&format!("{to}\n")),
            &|seated| seated.keys(&format!("nf\x1b/{from}-{to}x\x08\n")),
        ];
        for way in ways {
            let mut seated = Seated::new(START, start);
            way(&mut seated);
            assert_eq!(seated.moves(), end);
        }
    }
}

#[test]
fn targets_the_last_move_and_check_are_marked_without_colour() {
    let mut seated = Seated::new(START, "d4 e6 e4 Bb4");
    seated.click("b1");
    let text = seated.text();
    let rows: Vec<&str> = text.lines().collect();
    assert_eq!(
        rows[4..8],
        [
            "4    'b'    P  P  .     .",
            "3  .     •     .     .",
            "2  P  P  P  •     P  P  P",
            "1  R (N) B  Q +K+ B  N  R",
        ]
    );
    seated.click("a3");
    assert!(seated.refusal.starts_with("You are in check"));
}

#[test]
fn a_king_castles_onto_its_square_or_its_rook() {
    for (squares, castled) in [("e1 g1", "1. O-O"), ("e1 h1", "1. O-O"), ("a1 e1 a1", "1. O-O-O")] {
        let mut seated = Seated::new(ROOKS, "");
        seated.click(squares);
        assert_eq!(seated.moves(), castled);
    }
}

#[test]
fn a_promotion_is_chosen_by_click_or_letter_and_can_be_called_off() {
    for (square, keys, promoted) in [
        ("e8", "", "1. e8=Q"),
        ("e6", "", "1. e8=R"),
        ("", "kn", "1. e8=N"),
        ("", "^^\n", "1. e8=Q"),
        ("a1", "", ""),
        ("", "\x1bq", ""),
    ] {
        let mut seated = Seated::new(PROMOTING, "");
        seated.drag("e7", "e8");
        assert!(seated.note().starts_with("What does the pawn become?"));
        if !square.is_empty() {
            seated.click(square);
        }
        seated.keys(keys);
        assert_eq!(seated.moves(), promoted);
    }
}

#[test]
fn a_premove_is_played_when_it_is_legal_and_dropped_when_it_is_not() {
    let mut seated = Seated::new(START, "");
    seated.keys("e4\n");
    seated.click("e4 d5");
    assert_eq!(seated.note(), "Premove: e4-d5.");
    seated.answer("d5");
    seated.keys("nc3\n");
    seated.answer("Qxd5");
    assert_eq!(seated.moves(), "1. e4 d5 2. exd5 Qxd5 3. Nc3");
    seated.keys("a3\n");
    seated.answer("Qe5");
    assert!(seated.refusal.starts_with("No premove. You are in check"));
    seated.keys("be2\nd4\n\x1b");
    seated.answer("a6");
    assert!(seated.moves().ends_with("4. Be2 a6"));
}

#[test]
fn stepping_back_shows_earlier_positions_and_moves_nothing() {
    let mut seated = Seated::new(START, "e4 d5 exd5 Qxd5");
    let now = seated.text();
    seated.keys("[");
    assert_eq!(seated.note(), "Looking back at 2. exd5.");
    assert!(seated.panel().ends_with("1 e4 d5 2 exd5 Qxd5 p +1"));
    seated.keys("[[[[");
    assert_eq!(seated.text(), Seated::new(START, "").text());
    seated.click("e2");
    assert_eq!(seated.text(), now);
    seated.keys("z");
    assert!(seated.text().starts_with("1  R  N  B  K  Q"));
}

#[test]
fn letters_are_the_screens_keys_if_typing_at_once_is_off() {
    let mut seated = Seated::new(START, "");
    seated.settings.set(TYPING, "off");
    let input = Input::Key(Key::Char('e'));
    let intent = seated.view.input(&seated.game, Seat::First, &input, &seated.settings);
    assert!(matches!(intent, Intent::Ignored));
    seated.keys("/e4");
    assert_eq!(seated.note(), "Move: e4_  Enter plays e4.");
}

#[test]
fn the_review_steps_to_the_blunder() {
    let mut seated = Seated::new(START, SCHOLARS_MATE);
    assert_eq!(seated.view.work(&seated.game).unwrap()(), Ok(None));
    seated.keys("b");
    assert!(seated.note().starts_with("3... Nf6 (#1) is a blunder."));
    assert!(seated.text().contains('{') && seated.panel().contains("Nf6??"));
    seated.keys("<");
    assert!(seated.note().starts_with("3. Qh5 ("));
}

#[test]
fn a_click_finds_its_square_at_every_size_and_in_every_style() {
    for size in SIZES {
        for style in [PieceStyle::Pixels, PieceStyle::Glyphs] {
            for near in Side::ALL {
                let area = Rect::from((Position::new(3, 2), size));
                let layout = BoardLayout::fitting(area, style, near).unwrap();
                assert_eq!(area.union(layout.board), area);
                for square in Square::ALL {
                    let cells = layout.cells(square);
                    assert!(!cells.is_empty());
                    assert!(cells.positions().all(|at| layout.square_at(at) == Some(square)));
                }
            }
        }
    }
}

#[test]
fn the_pieces_are_the_players_choice_where_the_window_and_the_theme_allow() {
    let mut seated = Seated::new(START, "");
    for (choice, theme, size, sign) in [
        ("pixels", Theme::ALL[0], SIZES[2], '▄'),
        ("pixels", Theme::ALL[0], SIZES[1], '♞'),
        ("pixels", Theme::ASCII, SIZES[5], 'N'),
        ("glyphs", Theme::ALL[0], SIZES[5], '♞'),
        ("letters", Theme::ALL[0], SIZES[5], 'N'),
    ] {
        seated.settings.set(PIECES, choice);
        assert!(seated.draw(theme, size).text().contains(sign), "{choice} {size}");
    }
}

#[test]
fn both_sides_pieces_stand_out_on_every_square() {
    use Tint::*;
    let mut diagram = Diagram::of(&START.parse().unwrap(), None);
    for tint in
        [LastMove, Check, Held, Premove, Offer, Good, Bad].map(Some).into_iter().chain([None])
    {
        for square in [Square::A1, Square::B1] {
            let look = diagram.at(square);
            look.tint = tint;
            for ink in [WHITE, BLACK] {
                assert!(contrast(ink, look.ground()) >= 3.0, "{tint:?} {square} {ink}");
            }
        }
    }
}
