use rand::seq::IndexedRandom;

use super::*;
use crate::{
    cabinet::{Bot, RivalState, Rules, Strength},
    games::blocks::{
        bot::BlocksBot,
        rules::{Control, Mode, Repeat, Shape, Turn, testing::Bench},
    },
    term::{Direction, Hue, Key, Picture, Spot, Stroke, Theme},
    ui::keys,
};

const STANDARD: Size = Size::new(62, 21);

fn picture(view: &mut BlocksView, bench: &Bench, theme: &'static Theme, size: Size) -> Picture {
    let mut picture = Picture::new(size);
    let settings = Settings::default();
    let mut canvas = Canvas::new(&mut picture, theme, &settings);
    let area = canvas.area();
    view.draw(&bench.run, &mut canvas, area, &scene(bench));
    picture
}

fn scene(bench: &Bench) -> Scene {
    Scene {
        clock: bench.now,
        clock_runs: true,
        since_move: bench.now - bench.run.now,
        ..Scene::default()
    }
}

fn spots(picture: &Picture) -> Vec<Spot> {
    (0..picture.area().height).flat_map(|y| picture.row(y).to_vec()).collect()
}

fn let_bot_move(bench: &mut Bench) {
    let step = BlocksBot.choose(&bench.run, Strength::ALL[3], &mut bench.rng).unwrap();
    bench.play(step);
}

fn rival(name: &str, pieces: u32) -> Rival {
    let mut bench = Bench::new(Mode::Battle, 5);
    while bench.run.tally.pieces < pieces {
        let_bot_move(&mut bench);
    }
    Rival {
        name: name.into(),
        hue: Hue::Sky,
        state: RivalState::Playing,
        glimpse: bench.run.glimpse().unwrap(),
    }
}

#[test]
fn a_sprint_and_a_phone_in_plain_signs() {
    let mut bench = Bench::new(Mode::Sprint, 3);
    while bench.run.tally.lines < 10 {
        bench.wait(110);
        let_bot_move(&mut bench);
    }
    bench.wait(300);
    let mut best = bench.run.summary(Seat::First, bench.now);
    best.figures.extend([(figure::split(10), 12_000.0), (figure::split(20), 23_450.0)]);
    let mut view = BlocksView::default();
    view.compare_with(&best);
    insta::assert_snapshot!("sprint", picture(&mut view, &bench, Theme::ASCII, STANDARD).text());
    insta::assert_snapshot!(
        "phone",
        picture(&mut view, &bench, Theme::ASCII, Size::new(40, 14)).text()
    );
}

#[test]
fn a_retouch_gives_what_a_whole_picture_would() {
    let settings = Settings::default();
    let sizes = [STANDARD, Size::new(40, 14), Size::new(96, 37), Size::new(128, 45)];
    for (size, theme) in
        sizes.into_iter().flat_map(|size| [Theme::ALL[0], Theme::ASCII].map(|theme| (size, theme)))
    {
        let mut bench = Bench::new(Mode::Sprint, 4);
        let_bot_move(&mut bench);
        let mut view = BlocksView::default();
        let mut shown = picture(&mut view, &bench, theme, size);
        while bench.run.tally.lines < 8 {
            let wait = *[0, 30, 70, 400].choose(&mut bench.rng).unwrap();
            bench.wait(wait);
            let_bot_move(&mut bench);
            let mut canvas = Canvas::over(None, &mut shown, theme, &settings);
            let area = canvas.area();
            view.retouch(&bench.run, &mut canvas, area, &scene(&bench)).unwrap();
            let whole = picture(&mut BlocksView::default(), &bench, theme, size);
            let are_alike =
                spots(&shown).into_iter().zip(spots(&whole)).all(|(a, b)| a.looks_like(b));
            assert!(are_alike, "{size}\n{}\n{}", shown.text(), whole.text());
        }
    }
}

#[test]
fn seven_rivals_are_in_view_in_a_standard_window_and_one_on_a_phone() {
    let bench = Bench::new(Mode::Battle, 5);
    let rivals: Vec<Rival> = (1..=15).map(|number| rival(&format!("r{number}x"), 3)).collect();
    for (size, most) in [(Size::new(80, 21), 7), (Size::new(40, 15), 1), (Size::new(160, 45), 15)] {
        for count in 1..=rivals.len() {
            let mut view = BlocksView::default();
            view.show_rivals(rivals[..count].to_vec());
            let text = picture(&mut view, &bench, Theme::ALL[0], size).text();
            let is_shown = |rival: &Rival| text.contains(&rival.name);
            assert!(rivals[..count.min(most)].iter().all(is_shown), "{count} in {size}:\n{text}");
        }
    }
}

#[test]
fn a_rival_shows_no_piece_in_play_that_the_viewer_has_not_been_shown() {
    let viewer = Bench::new(Mode::Battle, 5);
    let mut other = Bench::new(Mode::Battle, 5);
    for ahead in 0..8 {
        let shown = other.run.field_glimpse().piece_for(viewer.run.supply.dealt);
        assert_eq!(shown.is_some(), ahead <= 5);
        let glimpse = other.run.glimpse();
        let mut changed = other.run.clone();
        changed.supply.hold = Some(Shape::I);
        changed.supply.next.make_contiguous().reverse();
        assert_eq!(changed.glimpse(), glimpse);
        other.tap(&[Control::Drop]);
    }
}

#[test]
fn keys_and_strokes_become_moves() {
    let mut settings = Settings::default();
    settings.0.extend([("blocks.delay".into(), "100".into()), ("blocks.rate".into(), "0".into())]);
    let step = |input: Input, status, settings: &Settings| match controls::intent(
        &input, status, settings,
    ) {
        Intent::Move(step) => Some(step),
        _ => None,
    };
    let left = Key::Arrow(Direction::Left);
    let cases = [
        (Input::Key(left), Some(Step::Tap(Control::Shift(Way::Left)))),
        (Input::Key(Key::Char('a')), Some(Step::Tap(Control::Turn(Turn::Half)))),
        (Input::Key(Key::Far(Direction::Right)), Some(Step::Tap(Control::Slide(Way::Right)))),
        (
            Input::Stroke(Stroke::Down(left)),
            Some(Step::Press(Way::Left, Repeat { delay_ms: 100, every_ms: 0 })),
        ),
        (Input::Stroke(Stroke::Up(Key::Char('h'))), Some(Step::Release(Way::Left))),
        (Input::Stroke(Stroke::Repeat(Key::Char(' '))), None),
    ];
    for (input, expected) in cases {
        assert_eq!(step(input.clone(), Status::Playing, &settings), expected, "{input:?}");
    }
    assert_eq!(step(Input::Key(Key::Enter), Status::Ready, &settings), Some(Step::Start));
    assert_eq!(step(Input::Stroke(Stroke::Up(left)), Status::Ready, &settings), None);
    settings.bind(keys::LEFT, Key::Char('a'));
    let a = Input::Key(Key::Char('a'));
    assert_eq!(step(a, Status::Playing, &settings), Some(Step::Tap(Control::Shift(Way::Left))));
}

#[test]
fn the_flash_of_a_clear_hides_no_hole() {
    let mut bench = Bench::with(&["#.#.#.....", "######...."], Shape::I);
    bench.tap(&[Control::Slide(Way::Right), Control::Drop]);
    let text = picture(&mut BlocksView::default(), &bench, Theme::ASCII, STANDARD).text();
    assert!(text.lines().last().unwrap().contains("│== .== .=="), "{text}");
}
