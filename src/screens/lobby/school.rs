//! A cabinet's lessons, with the player's progress and a look at the selected one.

use ratatui::layout::{Constraint, Layout, Rect, Size};

use crate::{
    cabinet::{Game, Label, Level, Scene, Viewer},
    games::catalogue,
    referee::Play,
    screens::{
        art,
        chrome::Chrome,
        screen::{Context, Effect, Screen},
    },
    term::Hue,
    ui::{Canvas, Input, Item, Menu, below, centred, inset, keys, kit, row},
};

const LIST_WIDTH: u16 = 32;

pub struct School {
    cabinet: Label,
    lessons: Vec<&'static Level>,
    menu: Menu,
    /// The selected lesson as it begins, unless it is made of the player's own games.
    preview: Option<Box<dyn Game>>,
}

fn standing(lesson: &Level, cx: &Context) -> &'static str {
    let profile = &cx.visitor.profile;
    if profile.games_under_way().any(|save| save.level == lesson.id) {
        "begun"
    } else if profile.has_won(&lesson.id) && !lesson.is_made_of_mistakes() {
        "★ passed"
    } else {
        ""
    }
}

impl School {
    /// Opens at the lesson that is next.
    pub fn new(cabinet: Label, cx: &Context) -> Self {
        let lessons: Vec<&Level> = catalogue::lessons_of(cabinet).collect();
        let next = cx.visitor.profile.next_lesson(cabinet);
        let mut school = Self { cabinet, lessons, menu: Menu::default(), preview: None };
        let is_next = |lesson: &&Level| next.is_some_and(|next| next.id == lesson.id);
        school.menu.selected = school.lessons.iter().position(is_next).unwrap_or(0);
        school.make_preview();
        school
    }

    fn selected(&self) -> Option<&'static Level> {
        self.lessons.get(self.menu.selected).copied()
    }

    fn make_preview(&mut self) {
        let lesson = self.selected().filter(|lesson| !lesson.is_made_of_mistakes());
        self.preview = lesson.map(|lesson| Play::new(lesson.clone()).game);
    }

    fn draw_list(&mut self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let course = self.lessons.iter().filter(|lesson| !lesson.is_made_of_mistakes());
        let length = course.clone().count();
        let passed = course.filter(|lesson| cx.visitor.profile.has_won(&lesson.id)).count();
        let note = format!("{passed} of {length} passed");
        let inside = kit::heading(canvas, inset(area, 1, 0), "Lessons", Hue::Mint, &note);
        canvas.progress(row(inside, 0), passed as f64 / length.max(1) as f64, canvas.theme.good);
        let item = |lesson: &&Level| {
            Item::new(lesson.details().unwrap_or(&lesson.title), standing(lesson, cx))
        };
        self.menu.draw(canvas, below(area, 3), &self.lessons.iter().map(item).collect::<Vec<_>>());
    }
}

impl Screen for School {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        let before = self.menu.selected;
        if let Some(chosen) = self.menu.input(input, cx.settings(), self.lessons.len()) {
            cx.ask(Effect::start(self.lessons[chosen].clone()));
        } else if cx.settings().asks(input, keys::BACK) {
            cx.ask(Effect::Close);
        }
        if self.menu.selected != before {
            self.make_preview();
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        let page = below(centred(body, Size::new(130, 40)), u16::from(body.height >= 18));
        let (list, right) = if page.width < 76 {
            (page, Rect::ZERO)
        } else {
            let columns = [Constraint::Length(LIST_WIDTH), Constraint::Fill(1)];
            Layout::horizontal(columns).spacing(1).areas::<2>(page).into()
        };
        self.draw_list(canvas, list, cx);
        let blurb = self.selected().map_or("", |lesson| lesson.blurb);
        if !right.is_empty() {
            let title = self.selected().and_then(Level::details).unwrap_or_default();
            let inside = kit::heading(canvas, inset(right, 1, 0), title, Hue::Amber, "");
            let scene = Scene { viewer: Viewer::Watcher, ..Scene::default() };
            match &mut self.preview {
                Some(game) => game.draw(canvas, below(right, 1), &scene),
                None => kit::invitation(canvas, inside, art::STAR, blurb),
            }
        }
        let hints =
            [(keys::UP, ""), (keys::DOWN, "choose"), (keys::SELECT, "learn"), (keys::BACK, "back")];
        Chrome::new(format!("{} · School", self.cabinet.name), hints).noting(blurb)
    }
}
