//! What every level in the catalogue must do, whoever plays it and however.

use std::{
    collections::BTreeSet,
    time::{Duration, Instant},
};

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};
use ratatui::layout::{Position, Rect, Size};

use super::{
    play::Play,
    record::Marks,
    replay::{Replay, ReplayLog},
};
use crate::{
    cabinet::{
        Actor, Entry, Game, Intent, Level, LevelId, Move, Outcome, Reading, Scene, Seat, Seed,
        Status, Strength, Summary, Viewer, puzzle::testing::TestPlayer,
    },
    games::catalogue,
    term::{Button, Direction, Key, Mouse, MouseAct, Picture, Spot, Theme},
    ui::{Canvas, Input, settings::Settings},
};

const STEPS: usize = 60;
const VIEWERS: [Viewer; 3] =
    [Viewer::Seat(Seat::First), Viewer::Seat(Seat::Second), Viewer::Watcher];
const ACTORS: [Actor; 5] =
    [Actor::PLAYER, Actor::Seat(Seat::Second), Actor::Chance, Actor::Timer, Actor::Rival];

/// A game from a seeded deal, and a player who presses anything.
struct Trial {
    play: Play,
    rng: ChaCha8Rng,
    now: Instant,
    /// Of a puzzle, where few moves at random are legal. The last is left out, so that it goes on.
    solution: std::vec::IntoIter<Move>,
}

fn levels_with_games() -> impl Iterator<Item = &'static Level> {
    catalogue::LEVELS.iter().filter(|level| level.world.is_none())
}

/// Every fixed level and each cabinet's daily. A cabinet with few levels plays each more often.
fn trials() -> impl Iterator<Item = Trial> {
    let dailies = catalogue::dailies_on(catalogue::today())
        .map(|daily| catalogue::level(&daily.id()).unwrap());
    levels_with_games().cloned().chain(dailies).flat_map(|level| {
        let rounds = (12 / catalogue::levels_of(level.cabinet).count()).max(1);
        (0..rounds as u8).map(move |seed| Trial::new(level.clone(), [seed; 32]))
    })
}

impl Trial {
    fn new(level: Level, seed: Seed) -> Self {
        let opening = (level.deal)(seed).unwrap();
        let play = Play::given(level, &opening.moves, Some(seed), Marks::default()).unwrap();
        let mut solution = if play.level.is_puzzle() { opening.solution } else { Vec::new() };
        solution.pop();
        Self {
            play,
            rng: ChaCha8Rng::from_seed(seed),
            now: Instant::now(),
            solution: solution.into_iter(),
        }
    }

    fn inputs(&mut self) -> Vec<Input> {
        let rng = &mut self.rng;
        let key = match rng.random_range(0..10) {
            0..4 => Key::Arrow(*Direction::ALL.choose(rng).unwrap()),
            4 => {
                *[Key::Enter, Key::Tab, Key::Escape, Key::Far(Direction::Left)].choose(rng).unwrap()
            }
            5..8 => Key::Char(char::from(*b"  ffiom1234yu".choose(rng).unwrap())),
            _ => {
                let button = *[Button::Left, Button::Middle, Button::Right].choose(rng).unwrap();
                let at = Position::new(rng.random_range(0..62), rng.random_range(0..20));
                let acts = [MouseAct::Press(button), MouseAct::Release(button)];
                return acts.map(|act| Input::Mouse(Mouse { act, at })).into();
            }
        };
        vec![Input::Key(key)]
    }

    /// Plays a key or a click. `check` is given each player's move before it is made.
    fn step(&mut self, mut check: impl FnMut(&Play, Seat, &Move)) {
        self.now += Duration::from_millis(170);
        if self.solution.len() > 0
            && self.rng.random_ratio(1, 4)
            && let Some(what) = self.solution.next()
        {
            check(&self.play, Seat::First, &what);
            self.play.play(Actor::PLAYER, what, self.now).ok();
        }
        for input in self.inputs() {
            let play = &mut self.play;
            let seat = play.game.turn();
            draw(&mut *play.game, Viewer::Seat(seat), Theme::ASCII, Size::new(62, 20));
            if let Intent::Move(what) | Intent::Assist(what) =
                play.game.input(seat, &input, &Settings::default())
            {
                check(play, seat, &what);
                let before = summary(&*play.game);
                if play.play(Actor::Seat(seat), what, self.now).is_err() {
                    assert_eq!(summary(&*play.game), before, "{}", play.level.id);
                }
            }
            if let Some(what) = play.beat(self.now) {
                play.play(Actor::Timer, what, self.now).unwrap();
            }
        }
    }
}

fn summary(game: &dyn Game) -> Summary {
    game.summary(Seat::First, Duration::ZERO)
}

/// The picture's colours and signs, and the dashboard.
fn draw(
    game: &mut dyn Game,
    viewer: Viewer,
    theme: &'static Theme,
    size: Size,
) -> (Vec<Spot>, String) {
    let mut picture = Picture::new(size);
    let settings = Settings::default();
    let revealed = game.status().is_over().then_some(Duration::MAX);
    let scene = Scene { since_move: Duration::MAX, revealed, viewer, ..Scene::default() };
    let mut canvas = Canvas::new(&mut picture, theme, &settings);
    let area = canvas.area();
    game.draw(&mut canvas, area, &scene);
    let spots = (0..size.height).flat_map(|y| picture.row(y).to_vec()).collect();
    (spots, format!("{:?}", game.dashboard(&scene)))
}

fn in_words(game: &dyn Game, viewer: Viewer) -> Option<(String, serde_json::Value)> {
    let notation = game.notation()?;
    Some((notation.position(viewer), notation.state(viewer)))
}

/// What the notation says to each line that its help lists, with these numbers for its capitals.
fn answers(game: &dyn Game, viewer: Viewer, numbers: [u8; 2]) -> Vec<String> {
    let Some(notation) = game.notation() else { return Vec::new() };
    let help = notation.help();
    let forms = help
        .lines()
        .filter_map(|line| line.split_once(':'))
        .flat_map(|(forms, _)| forms.split(", "));
    let answer = |form: &str| {
        let mut numbers = numbers.iter().cycle().map(u8::to_string);
        let fill = |word: &str| {
            if word.chars().all(char::is_uppercase) { numbers.next().unwrap() } else { word.into() }
        };
        match notation.read(viewer, &form.split(' ').map(fill).collect::<Vec<_>>().join(" ")) {
            Ok(Reading::Answer(answer)) => answer,
            Ok(_) => "taken".into(),
            Err(refusal) => refusal.to_string(),
        }
    };
    forms.map(answer).collect()
}

/// All that can be observed of a game's state, apart from what its cursor does.
fn state(game: &dyn Game) -> impl PartialEq + std::fmt::Debug + use<> {
    (game.status(), game.turn(), summary(game), game.conduct(), in_words(game, Viewer::default()))
}

/// As the store gives it back.
fn stored(play: &Play) -> Vec<Entry> {
    let has_authors = play.level.matches.is_some();
    let store = |entry: &Entry| {
        if has_authors { entry.clone() } else { Entry::unsigned(entry.at, entry.what.clone()) }
    };
    play.log().iter().map(store).collect()
}

#[test]
fn every_level_resumes_and_replays_with_its_authors() {
    for mut trial in trials() {
        let level = Level::clone(&trial.play.level);
        let break_at = trial.rng.random_range(0..STEPS);
        for step in 0..STEPS {
            trial.step(|_, _, _| {});
            if step == break_at && !trial.play.status().is_over() {
                let Trial { play, now, .. } = &mut trial;
                let save = play.save(*now);
                let mut resumed = Play::resume(level.clone(), &save, stored(play)).unwrap();
                assert!(resumed.is_paused(), "{}", level.id);
                assert_eq!(resumed.log(), play.log(), "{}", level.id);
                assert_eq!(state(&*resumed.game), state(&*play.game), "{}", level.id);
                if level.daily.is_none() {
                    assert_eq!(resumed.clock.read(*now + Duration::from_secs(9)), save.clock);
                    assert!(save.clock - play.clock.read(*now) <= super::Save::BEGUN);
                }
                resumed.seed = play.seed;
                resumed.unpause(*now);
                *play = resumed;
            }
        }
        let mut replay =
            Replay::new(ReplayLog::new(level.clone(), stored(&trial.play)).unwrap().into());
        replay.seek(Duration::MAX);
        replay.step(-1);
        replay.step(1);
        assert_eq!(state(&*replay.game), state(&*trial.play.game), "{}", level.id);
    }
}

#[test]
fn the_same_seed_gives_the_same_game() {
    for (mut one, mut other) in
        trials().zip(trials()).filter(|(one, _)| one.play.level.room.is_none())
    {
        for _ in 0..STEPS / 4 {
            one.step(|_, _, _| {});
            other.step(|_, _, _| {});
        }
        let moves = |trial: &Trial| {
            trial.play.log().iter().map(|entry| entry.what.clone()).collect::<Vec<_>>()
        };
        assert_eq!(moves(&one), moves(&other), "{}", one.play.level.id);
    }
}

#[test]
fn no_move_is_taken_from_anybody_but_its_author() {
    let mut checked = 0;
    for mut trial in trials() {
        for _ in 0..STEPS {
            trial.step(|_, _, _| {});
        }
        let mut game = (trial.play.level.start)();
        for entry in trial.play.log() {
            for by in ACTORS.into_iter().filter(|&by| by != entry.by) {
                let refusal = game.apply(&Entry { by, ..entry.clone() });
                assert!(
                    refusal.is_err(),
                    "{}: {by:?} made a move of {:?}",
                    trial.play.level.id,
                    entry.by
                );
                checked += 1;
            }
            game.apply(entry).unwrap();
        }
    }
    assert!(checked > 1000);
}

#[test]
fn a_move_that_is_written_reads_back_the_same_and_all_text_is_plain() {
    let mut cabinets_checked = Vec::new();
    for mut trial in trials() {
        let level = trial.play.level.clone();
        assert_eq!(trial.play.game.notation().is_some(), !level.is_real_time, "{}", level.id);
        for _ in 0..STEPS {
            let before = trial.play.game.copy();
            trial.step(|play, seat, what| {
                let Some(notation) = play.game.notation() else { return };
                let Some(line) = notation.write(what) else { return };
                let entry = Entry { at: Duration::ZERO, by: Actor::Seat(seat), what: what.clone() };
                if play.game.copy().apply(&entry).is_ok() {
                    let read =
                        notation.read(Viewer::Seat(seat), &format!(" {} ", line.to_uppercase()));
                    assert!(
                        matches!(read, Ok(Reading::Move(read)) if read == *what),
                        "{}: {line}",
                        level.id
                    );
                    cabinets_checked.push(level.cabinet);
                }
            });
            if let Some(notation) = trial.play.game.notation() {
                let viewer = Viewer::default();
                let text =
                    [notation.change(&*before, viewer), notation.position(viewer), notation.help()];
                assert!(
                    text.concat().chars().all(|c| c == '\n' || c == ' ' || c.is_ascii_graphic()),
                    "{text:?}"
                );
            }
        }
    }
    for level in levels_with_games().filter(|level| !level.is_real_time) {
        assert!(cabinets_checked.contains(&level.cabinet), "{}", level.id);
    }
}

#[test]
fn nothing_that_a_viewer_is_given_depends_on_what_is_hidden_from_them() {
    for mut trial in trials() {
        let id = trial.play.level.id.clone();
        for _ in 0..3 {
            let before = trial.play.game.copy();
            for _ in 0..STEPS / 6 {
                trial.step(|_, _, _| {});
            }
            for viewer in VIEWERS {
                let real = trial.play.game.copy();
                let disguised = real.disguised(viewer, &mut trial.rng);
                // An ended game's figures may tell how hard its deal was.
                let has_figures = real.status().is_over();
                let numbers = [(); 2].map(|()| trial.rng.random_range(1..=4));
                let [real, disguised] = [real, disguised].map(|mut game| {
                    let (picture, dashboard) =
                        draw(&mut *game, viewer, Theme::ALL[0], Size::new(70, 34));
                    let change = game.notation().map(|notation| notation.change(&*before, viewer));
                    (
                        picture,
                        (!has_figures).then_some(dashboard),
                        in_words(&*game, viewer),
                        answers(&*game, viewer, numbers),
                        change,
                    )
                });
                assert!(real == disguised, "{id} gives {viewer:?} a secret");
            }
        }
    }
}

#[test]
fn no_bytes_no_line_and_no_window_make_a_game_panic() {
    const WORDS: [&str; 12] = [
        "open",
        "flag",
        "row",
        "column",
        "around",
        "0",
        "1",
        "7",
        "-1",
        "99999999999999999999",
        "é",
        "",
    ];
    for mut trial in trials() {
        for _ in 0..STEPS / 2 {
            trial.step(|_, _, _| {});
            let Trial { play, rng, now, .. } = &mut trial;
            let most = if rng.random() { 12 } else { u8::MAX };
            let bytes: Vec<u8> =
                (0..rng.random_range(0..4)).map(|_| rng.random_range(0..=most)).collect();
            let length = play.log().len();
            let is_refused =
                play.play(*ACTORS.choose(rng).unwrap(), Move(bytes.into()), *now).is_err();
            assert_eq!(is_refused, play.log().len() == length, "{}", play.level.id);

            let words: Vec<&str> =
                (0..rng.random_range(0..4)).map(|_| *WORDS.choose(rng).unwrap()).collect();
            if let Some(Err(refusal)) = play
                .game
                .notation()
                .map(|notation| notation.read(Viewer::Seat(Seat::First), &words.join(" ")))
            {
                assert!(
                    refusal.to_string().is_ascii() && refusal.to_string().ends_with('.'),
                    "{refusal}"
                );
            }
        }
        for theme in Theme::ALL {
            let size = Size::new(trial.rng.random_range(0..100), trial.rng.random_range(0..40));
            for size in [size, Size::new(size.width % 7, size.height % 5)] {
                draw(&mut *trial.play.game, Viewer::default(), theme, size);
            }
        }
    }
}

#[test]
fn every_level_is_found_by_its_id_and_fits_a_standard_terminal() {
    for level in catalogue::LEVELS.iter() {
        assert_eq!(catalogue::LEVELS.iter().filter(|other| other.id == level.id).count(), 1);
        let least = (level.start)().least_size();
        assert!(least.width <= 62 && least.height <= 19, "{}", level.id);
        let cabinet = catalogue::cabinet(level.cabinet.command).unwrap();
        assert!(
            !cabinet.help().is_empty() && (1..=78).contains(&level.blurb.len()),
            "{}",
            level.id
        );
    }
}

#[test]
fn every_level_fits_a_phone_and_marks_its_board() {
    // A window of 40x20 has a title, a strip of figures, and four rows for the note and the keys.
    const AREA: Rect = Rect::new(0, 2, 40, 14);
    let mut faults = BTreeSet::new();
    for mut trial in trials() {
        let name = trial.play.level.cabinet.name;
        for steps in [STEPS / 6, 0] {
            let game = &mut trial.play.game;
            let least = game.least_size();
            if least.width > AREA.width || least.height > AREA.height {
                faults.insert(format!("{name} needs {least}"));
            }
            for theme in [Theme::ALL[0], Theme::CONSOLE, Theme::ASCII] {
                let mut picture = Picture::new(Size::new(40, 20));
                let settings = Settings::default();
                let mut canvas = Canvas::new(&mut picture, theme, &settings);
                game.draw(&mut canvas, AREA, &Scene::default());
                let board = canvas.drawn.board;
                if !board.is_some_and(|board| !board.is_empty() && AREA.union(board) == AREA) {
                    faults.insert(format!("{name} marks {board:?} as its board"));
                }
                let blank = picture.row(0)[0];
                let mut outside = (0..AREA.y).chain(AREA.bottom()..20).flat_map(|y| picture.row(y));
                if outside.any(|spot| *spot != blank) {
                    faults.insert(format!("{name} draws outside its area"));
                }
            }
            for _ in 0..steps {
                trial.step(|_, _, _| {});
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn every_game_for_two_has_a_bot_that_plays_it_to_the_end() {
    for Trial { mut play, mut rng, now, .. } in
        trials().filter(|trial| trial.play.level.matches.is_some())
    {
        while !play.status().is_over() {
            let seat = play.game.turn();
            let seen = play.game.disguised(Viewer::Seat(seat), &mut rng);
            let what = seen.bot_move(Strength::ALL[seat.index()], &mut rng).unwrap();
            play.play(Actor::Seat(seat), what, now).unwrap();
        }
        let outcomes = Seat::BOTH.map(|seat| play.game.summary(seat, Duration::ZERO).outcome);
        assert_eq!(outcomes, Seat::BOTH.map(|seat| play.status().outcome().for_seat(seat)));
    }
}

#[test]
fn every_puzzle_is_won_by_its_solution_and_by_its_hints_alone() {
    for level in catalogue::LEVELS.iter().filter(|level| level.is_puzzle()) {
        let opening = (level.deal)([9; 32]).unwrap();
        let mut solver = TestPlayer::new(level, &opening);
        for what in opening.solution.clone() {
            solver.apply(Actor::PLAYER, what).unwrap();
        }
        assert_eq!(solver.game.status(), Status::Over(Outcome::Won), "{}", level.id);
        assert!(!solver.game.conduct().is_hinted);

        let mut learner = TestPlayer::new(level, &opening);
        if level.is_race() {
            assert_eq!(learner.say("hint"), Err("A race has no hints.".into()));
            continue;
        }
        assert!(learner.follow_hints().iter().all(|hint| hint.is_ascii()));
        assert_eq!(learner.game.status(), Status::Over(Outcome::Won), "{}", level.id);
        assert!(learner.game.conduct().is_hinted);
    }
}

/// Each line of the fixture is a level, and a won game's moves in hexadecimal. It is never made again.
#[test]
fn the_puzzle_games_that_were_stored_still_replay_to_their_wins() {
    let mut cabinets = BTreeSet::new();
    for line in include_str!("../../tests/puzzle-games.txt").lines() {
        let mut words = line.split(' ');
        let level = catalogue::level(&LevelId(words.next().unwrap().into())).unwrap();
        let entry = |hex: &str| {
            let bytes = (0..hex.len())
                .step_by(2)
                .map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap());
            Entry::unsigned(Duration::ZERO, Move(bytes.collect::<Vec<u8>>().into()))
        };
        cabinets.insert(level.cabinet.command);
        let mut replay =
            Replay::new(ReplayLog::new(level, words.map(entry).collect()).unwrap().into());
        replay.seek(Duration::MAX);
        assert_eq!(replay.game.status(), Status::Over(Outcome::Won), "{line:.20}");
    }
    let mut puzzles = catalogue::LEVELS.iter().filter(|level| level.is_puzzle());
    assert!(puzzles.all(|level| cabinets.contains(level.cabinet.command)));
}
