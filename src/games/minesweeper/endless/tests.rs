use std::collections::HashSet;

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};
use ratatui::layout::{Position, Rect, Size};

use super::{
    ground::{Clue, Ground, is_playable},
    mines::Mines,
    rules::{EndlessRules, FREEZE, Verb},
    view::{CELL_SIZE, EndlessView},
};
use crate::{
    cabinet::world::{
        Chunk, Gains, Land, Marker, MoveEffect, Point, REACH, Region, WorldIntent, WorldRules,
        WorldScene, WorldView,
    },
    term::{Button, Direction, Key, Mouse, MouseAct, Picture, Theme},
    ui::{Canvas, Input, settings::Settings},
};

struct World {
    seed: [u8; 32],
    land: Land,
}

impl World {
    fn opened(seed: u8) -> Self {
        let mut world = Self { seed: [seed; 32], land: Land::default() };
        for id in Region::around(Point::ORIGIN, 100).chunks() {
            world.land.insert(id, Chunk::untouched());
        }
        world.play(Verb::Open, Point::ORIGIN).unwrap();
        world
    }

    /// After moves at random, of which some are mistakes.
    fn played(seed: u8, moves: usize) -> Self {
        let mut world = Self::opened(seed);
        let mut rng = ChaCha8Rng::seed_from_u64(seed.into());
        for _ in 0..moves {
            let at = *world.playable().choose(&mut rng).unwrap();
            let flags = world.is_mine(at) != rng.random_bool(0.1);
            world.play(if flags { Verb::Flag } else { Verb::Open }, at).unwrap();
        }
        world
    }

    fn play(&mut self, verb: Verb, at: Point) -> Result<MoveEffect, String> {
        let colour = at.x().rem_euclid(8) as u8;
        let effect = EndlessRules.play(&self.seed, &self.land, &verb.at(at), colour);
        let effect = effect.map_err(|why| why.to_string())?;
        assert_eq!(effect.changes.len() as u64, effect.gains.cleared());
        for &(changed, plot) in &effect.changes {
            assert!(!self.land.plot(changed).is_cleared() && plot.is_cleared());
            assert!(Region::around(at, REACH).contains(changed));
            self.land.set(changed, plot);
        }
        Ok(effect)
    }

    fn is_mine(&self, at: Point) -> bool {
        Mines::new(&self.seed).is_mine(at)
    }

    fn playable(&self) -> Vec<Point> {
        Region::around(Point::ORIGIN, 20)
            .points()
            .filter(|&at| is_playable(&self.land, at))
            .collect()
    }

    fn find(&self, is_mine: bool) -> Point {
        self.playable().into_iter().find(|&at| self.is_mine(at) == is_mine).unwrap()
    }
}

#[test]
fn a_seed_always_gives_the_same_mines_and_they_are_18_percent_of_the_cells() {
    let mut mines = Mines::new(&[7; 32]);
    let window = Region::centred(Point::ORIGIN, 72, 6);
    let mut row = |y| window.row(y).map(|at| if mines.is_mine(at) { '*' } else { '.' }).collect();
    insta::assert_snapshot!((0..6).map(&mut row).collect::<Vec<String>>().join("\n"));

    let far = Region::centred(Point::new(-999_000_000, 999_000_000), 300, 300);
    let count = far.points().filter(|&at| mines.is_mine(at)).count();
    assert!((15_800..16_600).contains(&count), "{count}");
    let mut others = Mines::new(&[8; 32]);
    let shared = far.points().filter(|&at| mines.is_mine(at) && others.is_mine(at)).count();
    assert!((2600..3200).contains(&shared), "{shared}");
}

#[test]
fn each_kind_of_move_earns_what_the_manual_says_and_stays_for_what_it_is() {
    let mut world = World::played(1, 20);
    let mistake = Gains { points: -25, mistakes: 1, ..Gains::default() };
    for (verb, is_mine) in
        [(Verb::Flag, true), (Verb::Open, true), (Verb::Flag, false), (Verb::Open, false)]
    {
        let at = world.find(is_mine);
        let MoveEffect { gains, freeze, .. } = world.play(verb, at).unwrap();
        let number = Mines::new(&world.seed).number(at);
        let (ground, earned) = match (verb, is_mine) {
            (Verb::Flag, true) => (
                Ground::Flag(at.x().rem_euclid(8) as u8),
                Gains { points: 5, flagged: 1, ..Gains::default() },
            ),
            (Verb::Flag, false) => (Ground::Misflagged(number), mistake),
            (_, true) => (Ground::Blown, mistake),
            (_, false) => (
                Ground::Open(number),
                Gains {
                    points: gains.opened as i64,
                    opened: gains.opened.max(1),
                    ..Gains::default()
                },
            ),
        };
        assert_eq!((Ground::at(&world.land, at), gains), (ground, earned));
        assert_eq!(freeze == FREEZE, earned == mistake);
        assert!(world.play(Verb::Open, at).is_err() && world.play(Verb::Flag, at).is_err());
    }
}

#[test]
fn a_refusal_is_the_same_whatever_is_hidden() {
    let world = World::played(2, 60);
    let mut refused = HashSet::new();
    for at in Region::around(Point::ORIGIN, 22).points() {
        for verb in [Verb::Open, Verb::Flag, Verb::Chord] {
            let refusal = |seed| EndlessRules.play(&seed, &world.land, &verb.at(at), 0).err();
            assert_eq!(refusal(world.seed), refusal([99; 32]));
            refused.extend(refusal(world.seed).map(|why| why.to_string()));
        }
    }
    assert_eq!(refused.len(), 6, "{refused:?}");
}

#[test]
fn a_chunk_comes_back_from_its_bytes_and_any_cut_is_found() {
    let world = World::played(3, 300);
    for (id, chunk) in world.land.chunks() {
        let packed = EndlessRules.pack(chunk);
        assert_eq!(EndlessRules.unpack(&world.seed, id, &packed).as_ref(), Some(chunk));
        for length in [0, 129, packed.len() - 1] {
            assert_eq!(EndlessRules.unpack(&world.seed, id, &packed[..length]), None);
        }
    }
}

/// The cells that are the same in every way of laying mines that fits these two numbers.
fn forced_by(land: &Land, clues: [Point; 2]) -> Vec<Point> {
    let mut hidden: Vec<Point> = clues.iter().flat_map(|clue| clue.neighbours()).collect();
    hidden.retain(|&at| !land.plot(at).is_cleared());
    hidden.sort();
    hidden.dedup();
    let masks = clues.map(|clue| {
        let near = (0..).zip(&hidden).filter(|(_, at)| Region::around(clue, 1).contains(**at));
        (near.map(|(bit, _)| 1u32 << bit).sum::<u32>(), Clue::at(land, clue).unwrap().missing_mines)
    });
    let fits = |mines: &u32| {
        masks.iter().all(|&(mask, count)| (mines & mask).count_ones() == u32::from(count))
    };
    let ways: Vec<u32> = (0..1 << hidden.len()).filter(fits).collect();
    let is_forced = |bit: u32| ways.iter().all(|way| (way ^ ways[0]) >> bit & 1 == 0);
    (0..).zip(&hidden).filter(|&(bit, _)| is_forced(bit)).map(|(_, &at)| at).collect()
}

#[test]
fn a_player_who_follows_the_edges_never_has_to_guess() {
    let mut by_two = 0;
    for seed in 0..4 {
        let mut world = World::opened(seed);
        let chunk = Point::ORIGIN.chunk();
        while let Some(edge) = EndlessRules.edge(&world.land, chunk, Point::ORIGIN) {
            let land = &world.land;
            let is_clue = |&at: &Point| Clue::at(land, at).is_some_and(|clue| clue.hidden > 0);
            let near = |at: Point| Region::around(at, 2).points().filter(is_clue);
            let pairs = near(edge).flat_map(|one| near(one).map(move |other| [one, other]));
            let mut forced =
                [[edge, edge]].into_iter().chain(pairs).flat_map(|two| forced_by(land, two));
            let at = forced.find(|&at| Region::around(edge, 1).contains(at));
            let at = at.unwrap_or_else(|| panic!("seed {seed}: nothing at {edge}"));
            by_two += usize::from(!Clue::at(land, edge).unwrap().is_decisive());
            world.play(if world.is_mine(at) { Verb::Flag } else { Verb::Open }, at).unwrap();
        }
    }
    assert!(by_two > 5, "{by_two}");
}

#[test]
fn a_gift_is_safe_and_the_first_is_the_origin() {
    let first = EndlessRules.gift(&[4; 32], &Land::default(), Point::ORIGIN);
    assert_eq!(first, Some(Verb::Open.at(Point::ORIGIN)));
    let mut world = World::opened(4);
    for _ in 0..30 {
        let gift = EndlessRules.gift(&world.seed, &world.land, Point::ORIGIN).unwrap();
        assert_eq!(world.play(Verb::Open, gift.at).unwrap().gains.mistakes, 0);
    }
}

struct Window {
    view: EndlessView,
    settings: Settings,
    theme: &'static Theme,
    size: Size,
}

impl Window {
    fn new(theme: &'static Theme, size: Size, scene: &WorldScene) -> Self {
        let mut window =
            Self { view: EndlessView::default(), settings: Settings::default(), theme, size };
        window.draw(scene);
        window
    }

    fn draw(&mut self, scene: &WorldScene) -> Picture {
        let mut picture = Picture::new(self.size);
        let area = Rect::from((Position::ORIGIN, self.size));
        self.view.draw(&mut Canvas::new(&mut picture, self.theme, &self.settings), area, scene);
        picture
    }

    /// In a window of 80x20, whose middle is the origin.
    fn mouse(&mut self, land: &Land, act: MouseAct, point: Point) -> Option<(Verb, Point)> {
        let at = Position::new((40 + 2 * point.x()) as u16, (10 + point.y()) as u16);
        match self.view.input(land, &Input::Mouse(Mouse { act, at }), &self.settings) {
            WorldIntent::Move(step) => Some((step.what.read().unwrap(), step.at)),
            _ => None,
        }
    }
}

#[test]
fn a_click_plays_even_if_it_slips_and_a_drag_only_pans() {
    use {Button::*, MouseAct::*};
    let world = World::opened(1);
    let land = &world.land;
    let mut window =
        Window::new(Theme::ASCII, Size::new(80, 20), &WorldScene { land, others: vec![] });
    let at = Point::new(12, 8);
    assert_eq!(window.mouse(land, Press(Right), at), None);
    assert_eq!(window.mouse(land, Release(Right), at), Some((Verb::Flag, at)));
    assert_eq!(window.mouse(land, Press(Left), at), None);
    assert_eq!(window.mouse(land, Release(Left), at.offset(1, 0)), Some((Verb::Open, at)));
    for act in [Press(Right), Press(Left), Release(Left), Release(Right)] {
        assert_eq!(window.mouse(land, act, at), None);
    }

    let corner = window.view.window().corner;
    window.mouse(land, Press(Left), at);
    window.mouse(land, Drag, at.offset(-2, 0));
    window.mouse(land, Drag, at.offset(-5, -3));
    assert_eq!(window.mouse(land, Release(Left), at.offset(-5, -3)), None);
    assert_eq!(window.view.window().corner, corner.offset(5, 3));
    window.mouse(land, Scroll(Direction::Up), at);
    assert_eq!(window.view.window().corner, corner.offset(5, 0));
}

#[test]
fn a_name_hides_no_cell_that_is_in_play() {
    let world = World::played(5, 40);
    let others = vec![Marker { at: world.find(true), name: "mika", colour: 1 }];
    let scene = WorldScene { land: &world.land, others };
    let mut window = Window::new(Theme::ALL[0], Size::new(80, 40), &scene);
    let text = window.draw(&scene).text();
    let (y, line) = text.lines().enumerate().find(|(_, line)| line.contains("mika")).unwrap();
    let x = line.split(" mika").next().unwrap().chars().count() / 2;
    let covered = Region {
        corner: window.view.window().corner.offset(x as i32, y as i32),
        width: 3,
        height: 1,
    };
    for at in covered.points() {
        assert!(!is_playable(&world.land, at));
        assert!(Clue::at(&world.land, at).is_none_or(|clue| clue.hidden == 0));
    }
}

#[test]
fn any_input_at_any_size_leaves_the_cursor_in_view_and_a_retouch_equal_to_a_redraw() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut retouches = 0;
    let sizes = [(1, 1), (3, 2), (40, 14), (80, 20), (131, 41)].map(|(x, y)| Size::new(x, y));
    for (theme, size) in Theme::ALL
        .into_iter()
        .chain([Theme::CONSOLE])
        .flat_map(|theme| sizes.map(|size| (theme, size)))
    {
        let mut world = World::opened(6);
        let mut window =
            Window::new(theme, size, &WorldScene { land: &world.land, others: vec![] });
        let mut shown = window.draw(&WorldScene { land: &world.land, others: vec![] });
        for _ in 0..25 {
            let way = *Direction::ALL.choose(&mut rng).unwrap();
            let at =
                Position::new(rng.random_range(0..size.width), rng.random_range(0..size.height));
            let acts = [MouseAct::Press(Button::Left), MouseAct::Drag, MouseAct::Scroll(way)];
            let keys = [Key::Arrow(way), Key::Far(way), Key::Enter, Key::Char('+'), Key::Char('-')];
            let input = match rng.random() {
                true => Input::Key(*keys.choose(&mut rng).unwrap()),
                false => Input::Mouse(Mouse { act: *acts.choose(&mut rng).unwrap(), at }),
            };
            let is_resized = match window.view.input(&world.land, &input, &window.settings) {
                WorldIntent::Set(_, value) => {
                    window.settings.set(CELL_SIZE, value);
                    true
                }
                _ => false,
            };
            let other = *world.playable().choose(&mut rng).unwrap();
            world.play(Verb::Flag, other).unwrap();
            let scene = WorldScene {
                land: &world.land,
                others: vec![Marker { at: other, name: "noor", colour: 2 }],
            };
            let mut retouched = Picture::new(size);
            let mut display = crate::term::Display::default();
            display.update(&shown, true, &mut Vec::new());
            let mut canvas =
                Canvas::over(Some(display.shown()), &mut retouched, theme, &window.settings);
            let is_retouched = !is_resized && window.view.retouch(&mut canvas, &scene).is_some();
            let rows = canvas.retouched;
            let whole = window.draw(&scene);
            for y in (0..size.height).filter(|_| is_retouched) {
                let row = if rows.contains(&y) { retouched.row(y) } else { shown.row(y) };
                assert!(row == whole.row(y), "{} {size}, row {y}", theme.name);
                retouches += 1;
            }
            assert!(window.view.window().contains(window.view.cursor()));
            shown = whole;
        }
    }
    assert!(retouches > 1000);
}
