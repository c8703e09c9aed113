//! Snapshots of the screens at 80x24. `cargo insta review` shows what a change did to them.

use std::{sync::Arc, time::Duration};

use jiff::Timestamp;
use proptest::prelude::*;
use ratatui::layout::{Position, Size};

use super::*;
use crate::{
    games::{
        LevelId, Move, catalogue,
        minesweeper::{
            files,
            rules::{Cell, Turn},
        },
    },
    play::{Marks, Play},
    store::{Page, Placing, Player, Profile, Row, View},
    term::{Button, Direction, Event, Key, Mouse, MouseAct, Picture, Theme},
};

const BOARD: &str = "*.*......\n.........\n.........\n.......**\n.........\n.........\n*........\n**.....*.\n*.....*..";

/// The screens, with a store that agrees to everything at once.
struct Bench {
    screens: Stack,
    cx: Context,
}

impl Bench {
    fn new() -> Self {
        let player = Player { name: "mika".parse().unwrap(), ..Player::draft(None, None) };
        let (key, code, suggested_name) = (None, None, None);
        let visitor = Visitor {
            player,
            profile: Profile::default(),
            is_guest: false,
            is_enrolled: true,
            key,
            code,
            suggested_name,
        };
        let venue = Venue {
            ssh_line: ("ssh ".into(), "@host".into()),
            max_pace: 15,
            title: "ARCADE".into(),
            greeting: "Welcome!".into(),
        };
        Self { screens: Stack::new(), cx: Context::new(Arc::new(venue), visitor) }
    }

    fn at_board() -> Self {
        let mines = files::read(BOARD.as_bytes()).unwrap().layout.to_bits();
        let level = catalogue::level(&LevelId("beginner".into())).unwrap();
        let play =
            Play::given(level, Move::of(&Turn::Give { mines, start: Cell(40) }), Marks::default());
        let mut bench = Self::new();
        bench.screens.open(Box::new(GameScreen::new(play.unwrap())));
        bench
    }

    fn event(&mut self, event: Event) {
        self.screens.event(event, &mut self.cx);
        while !self.cx.effects.is_empty() {
            match self.cx.effects.remove(0) {
                Effect::Open(screen) => self.screens.open(screen),
                Effect::Close => self.screens.close(Departure::ToLobby, &mut self.cx),
                Effect::Start(level) => {
                    self.screens.open(Box::new(GameScreen::new(Play::new(level))))
                }
                Effect::Work(work) => self.screens.news(&News::Worked(work()), &mut self.cx),
                Effect::Finish(game, _) => self.record(game),
                _ => {}
            }
        }
    }

    fn record(&mut self, mut game: crate::play::Finished) {
        game.ended_at = Timestamp::UNIX_EPOCH;
        let placing = game.result().map(|_| Placing {
            view: View::Unbroken,
            rank: 1,
            is_best: true,
            before: Some((9000, 4)),
        });
        self.screens.news(&News::Recorded(game.id, placing), &mut self.cx);
        if let (Some((ladder, _)), Some(_)) = (self.screens.top().wants_scores(&self.cx), placing) {
            let player = &self.cx.visitor.player;
            let row = Row { rank: 1, player: player.id, name: player.name.clone(), game };
            self.cx.scores = Some(Page { ladder, rows: vec![row.clone()], own: Some(row) });
        }
    }

    /// A second passes with each key.
    fn keys(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.cx.now += Duration::from_secs(1);
            self.event(Event::Key(match key {
                '\r' => Key::Enter,
                '\x1b' => Key::Escape,
                key => Key::Char(key),
            }));
        }
        self
    }

    fn draw(&mut self, theme: &'static Theme, width: u16, height: u16) -> String {
        let mut picture = Picture::new(Size::new(width, height));
        self.screens.draw(&mut picture, theme, true, &self.cx);
        picture.text()
    }

    fn picture(&mut self) -> String {
        self.cx.now += Duration::from_secs(1);
        self.draw(Theme::ASCII, 80, 24)
    }
}

#[test]
fn the_lobby_and_its_forms() {
    let mut bench = Bench::new();
    insta::assert_snapshot!("lobby", bench.picture());
    insta::assert_snapshot!("levels", bench.keys("\r").picture());
    insta::assert_snapshot!("custom", bench.keys("kk\r30j24j667").picture());
    insta::assert_snapshot!("survey", bench.keys("\x1bk\r12\r").picture());
}

#[test]
fn a_game_from_start_to_win() {
    let mut bench = Bench::at_board();
    insta::assert_snapshot!("playing", bench.keys(" lllkf").picture());
    insta::assert_snapshot!("paused", bench.keys("p").picture());
    let mut bench = Bench::at_board();
    insta::assert_snapshot!("won", bench.keys(" kkkkhhh jjjjjjjj llllll l k ").picture());
}

#[test]
fn a_loss_by_a_wrong_flag() {
    insta::assert_snapshot!("lost", Bench::at_board().keys(" kkkkhhhfjl ").picture());
}

#[test]
fn a_long_run_is_not_spoiled_by_one_press() {
    let mut bench = Bench::at_board();
    bench.keys(" hlhlhlhlhlhl");
    assert!(bench.keys("i").picture().contains("Press again to get help"));
    assert!(bench.keys("r").picture().contains("Press again to give this game up"));
    assert!(bench.keys("r").picture().contains("Moves      0"));
}

#[test]
fn a_result_that_is_not_on_disk_shows_no_mines_and_no_rank() {
    let mut bench = Bench::at_board();
    bench.keys(" lllk");
    bench.screens.event(Event::Key(Key::Char(' ')), &mut bench.cx);
    let picture = bench.picture();
    assert!(
        picture.contains("You lose") && picture.contains("not saved yet") && !picture.contains('*')
    );
}

#[test]
fn the_clock_goes_past_999() {
    let mut bench = Bench::at_board();
    bench.keys(" ").cx.now += Duration::from_secs(1233);
    assert!(bench.picture().contains(" 1234 "));
}

proptest! {
    #![proptest_config(crate::testing::seeded(150))]
    #[test]
    fn any_input_at_any_size_draws(steps in prop::collection::vec((
        prop_oneof![
            prop::sample::select("\r\r\r\x1bjjjkhl gnvt?f9".chars().collect::<Vec<_>>()).prop_map(Ok),
            (0..80u16, 0..24u16).prop_map(Err),
        ],
        prop_oneof![Just((80, 24)), (0..120u16, 0..40u16), (20..30u16, 8..14u16)],
        0..Theme::ALL.len(),
    ), 0..60)) {
        let mut bench = Bench::new();
        for (input, (width, height), theme) in steps {
            match input {
                Ok(key) => _ = bench.keys(&key.to_string()),
                Err((x, y)) => [MouseAct::Press(Button::Left), MouseAct::Release(Button::Left), MouseAct::Scroll(Direction::Down)]
                    .into_iter()
                    .for_each(|act| bench.event(Event::Mouse(Mouse { act, at: Position::new(x, y) }))),
            }
            prop_assert!(bench.draw(Theme::ALL[theme], width, height).lines().count() <= height.into());
        }
    }
}
