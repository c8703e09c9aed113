//! What every game in the catalogue must do, whoever plays it and however.

use proptest::prelude::*;
use ratatui::layout::{Position, Size};

use super::*;
use crate::{
    cabinet::Intent,
    games::catalogue,
    term::{Button, Direction, Key, Mouse, MouseAct, Picture, Theme},
    ui::{Canvas, Input, settings::Settings},
};

/// Each cabinet equally often, and each of its leaderboards.
fn levels() -> impl Strategy<Value = Level> {
    (0..catalogue::CABINETS.len(), any::<[prop::sample::Index; 2]>()).prop_map(
        |(cabinet, [board, level])| {
            let mut levels = catalogue::CABINETS[cabinet].levels();
            let family = |level: &Level| level.leaderboards.last().map(|board| board.id.clone());
            let mut families: Vec<_> = levels.iter().map(family).collect();
            families.dedup();
            levels.retain(|level| family(level) == *board.get(&families));
            level.get(&levels).clone()
        },
    )
}

fn inputs() -> impl Strategy<Value = Vec<Input>> {
    let button = prop::sample::select(vec![Button::Left, Button::Middle, Button::Right]);
    let mouse = |act, (x, y)| Input::Mouse(Mouse { act, at: Position::new(x, y) });
    let key = prop_oneof![
        4 => prop::sample::select(Direction::ALL.map(Key::Arrow).to_vec()),
        1 => prop::sample::select(vec![Key::Enter, Key::Tab, Key::Escape, Key::Far(Direction::Left)]),
        3 => prop::sample::select("  ffiom1234y".chars().map(Key::Char).collect::<Vec<_>>()),
    ];
    let click = (button, (0..62u16, 0..20u16)).prop_map(move |(button, at)| {
        vec![mouse(MouseAct::Press(button), at), mouse(MouseAct::Release(button), at)]
    });
    let one = prop_oneof![4 => key.prop_map(|key| vec![Input::Key(key)]), 1 => click];
    prop::collection::vec(one, 0..60).prop_map(|inputs| inputs.concat())
}

fn draw(game: &mut dyn Game, theme: &'static Theme, width: u16, height: u16) -> Picture {
    let mut picture = Picture::new(Size::new(width, height));
    let settings = Settings::default();
    let revealed = Some(Duration::MAX);
    let scene = Scene { since_move: Duration::MAX, revealed, ..Scene::default() };
    let mut canvas = Canvas::new(&mut picture, theme, &settings);
    let area = canvas.area();
    game.draw(&mut canvas, area, &scene);
    game.dashboard(&scene);
    picture
}

/// Everything that can be observed of a game's state, apart from what its cursor does.
fn state(game: &mut dyn Game) -> impl PartialEq + std::fmt::Debug + use<> {
    let signs = draw(game, Theme::ASCII, 220, 110).text();
    (game.status(), game.summary(Duration::ZERO), game.hinted(), signs)
}

fn rebuilt(play: &Play) -> Box<dyn Game> {
    let mut replay =
        Replay::new(ReplayLog::new(play.level.clone(), play.log.clone()).unwrap().into());
    replay.seek(Duration::MAX);
    replay.step(-1);
    replay.step(1);
    replay.game
}

fn feed(play: &mut Play, input: &Input, now: Instant) {
    draw(&mut *play.game, Theme::ASCII, 62, 20);
    if let Intent::Move(what) | Intent::Assist(what) = play.game.input(input, &Settings::default())
    {
        let before = play.game.summary(Duration::ZERO);
        if play.play(what, now).is_err() {
            assert_eq!(play.game.summary(Duration::ZERO), before);
        }
    }
    while let Some(work) = play.game.work() {
        if let Some(what) = work().unwrap() {
            play.play(what, now).unwrap();
        }
    }
    if let Some(what) = play.beat(now) {
        play.play(what, now).unwrap();
    }
}

impl std::fmt::Debug for Level {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.id.fmt(f)
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(150))]

    #[test]
    fn any_play_replays_resumes_and_draws(
        level in levels(),
        inputs in inputs(),
        break_at in 0..60usize,
        sizes in prop::collection::vec((0..100u16, 0..40u16, 0..Theme::ALL.len()), 8),
    ) {
        let mut play = Play::new(level.clone());
        let mut now = Instant::now();
        for (step, input) in inputs.iter().enumerate() {
            now += Duration::from_millis(170);
            feed(&mut play, input, now);
            if step == break_at && !play.status().is_over() {
                let save = play.save(now);
                let mut resumed = Play::resume(level.clone(), &save, play.log.clone()).unwrap();
                prop_assert!(resumed.is_paused());
                prop_assert_eq!(resumed.clock.read(now + Duration::from_secs(9)), play.clock.read(now));
                prop_assert_eq!(resumed.game.summary(save.clock), play.game.summary(save.clock));
                resumed.unpause(now);
                play = resumed;
            }
        }
        let mut replayed = rebuilt(&play);
        prop_assert_eq!(replayed.summary(Duration::ZERO), play.game.summary(Duration::ZERO));
        let mut resumed = Play::resume(level, &play.save(now), play.log.clone()).unwrap();
        prop_assert_eq!(state(&mut *replayed), state(&mut *resumed.game));
        for (width, height, theme) in sizes {
            draw(&mut *play.game, Theme::ALL[theme], width, height);
            draw(&mut *play.game, Theme::ALL[theme], width % 7, height % 5);
        }
    }

    #[test]
    fn damaged_moves_are_refused_or_played_without_a_panic(
        level in levels(),
        moves in prop::collection::vec(prop::collection::vec(prop_oneof![0..12u8, any::<u8>()], 0..4), 0..60),
    ) {
        let mut play = Play::new(level);
        for bytes in moves {
            let length = play.log.len();
            let refused = play.play(Move(bytes.into()), Instant::now()).is_err();
            prop_assert_eq!(refused, play.log.len() == length);
        }
        draw(&mut *play.game, Theme::ASCII, 80, 24);
    }
}

#[test]
fn every_level_is_found_by_its_id_and_fits_a_standard_terminal() {
    for level in catalogue::LEVELS.iter() {
        let words = level.id.words();
        assert_eq!(catalogue::parse(&words).unwrap().unwrap().id, level.id);
        let least = (level.start)().least_size();
        assert!(least.width <= 62 && least.height <= 19, "{}", level.id);
        assert!(!level.cabinet.help().is_empty() && level.blurb.len() <= 78);
    }
}

#[test]
fn the_clock_runs_from_the_first_move_and_not_in_a_pause() {
    let mut play = Play::new(catalogue::LEVELS[0].clone());
    let start = Instant::now();
    let after = |millis| start + Duration::from_millis(millis);
    feed(&mut play, &Input::Key(Key::Char('f')), after(5000));
    play.pause(after(5250));
    play.unpause(after(9000));
    let finished = play.finish(after(9001), 15);
    assert_eq!(finished.summary.time, Duration::from_millis(251));
    assert_eq!(
        (finished.summary.outcome, finished.marks.names()),
        (Outcome::Abandoned, vec!["paused"])
    );
}
