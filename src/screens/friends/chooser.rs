//! Choosing a player: among friends and those who are here, or by typing any name.

use ratatui::{
    layout::{Alignment, Rect, Size},
    style::Style,
};

use crate::{
    players::Name,
    referee::GameId,
    screens::{
        chrome::Chrome,
        news::News,
        people::{acquaintances::acquaintances, watch::draw_person},
        requests::FriendEffect,
        screen::{Context, Effect, Screen},
    },
    term::{Hue, Key},
    ui::{Action, Canvas, Input, Menu, TextInput, below, centred, keys, kit, top},
};

const CHOOSE: Action = Action::new("chooser.choose", "Choose", &[Key::Enter]);

/// What the chosen player gets.
#[derive(Clone)]
pub enum ChosenFor {
    Profile,
    /// To beat this game.
    Dare(GameId),
    /// To the room or match with this code.
    Invitation(String),
}

impl ChosenFor {
    fn title(&self) -> &'static str {
        match self {
            Self::Profile => "Find a player",
            Self::Dare(_) => "Beat my run",
            Self::Invitation(_) => "Invite a player",
        }
    }

    fn about(&self) -> &'static str {
        match self {
            Self::Profile => "Anybody who has a name, whether or not they are here.",
            Self::Dare(_) => {
                "They get one try at the same game, with your run as a ghost, within a week."
            }
            Self::Invitation(_) => {
                "They hear of it at once if they are here, or if they come soon."
            }
        }
    }

    fn verb(&self) -> &'static str {
        match self {
            Self::Profile => "profile",
            Self::Dare(_) => "send the dare",
            Self::Invitation(_) => "invite",
        }
    }

    fn effect(self, name: Name) -> FriendEffect {
        match self {
            Self::Profile => FriendEffect::ShowProfile(Some(name)),
            Self::Dare(game) => FriendEffect::Dare(name, game),
            Self::Invitation(code) => FriendEffect::Invite(name, code),
        }
    }
}

pub struct Chooser {
    chosen_for: ChosenFor,
    field: TextInput,
    menu: Menu,
    /// The names of the latest picture, so that an arrival cannot change what Enter chooses.
    shown: Vec<Name>,
}

impl Chooser {
    pub fn new(chosen_for: ChosenFor) -> Self {
        let field = TextInput::new("", Name::LONGEST, Name::allows);
        Self { chosen_for, field, menu: Menu::default(), shown: Vec::new() }
    }

    /// Each with a few words. What has been typed is the last, unless it is among them.
    fn candidates(&self, cx: &Context) -> Vec<(Name, String)> {
        let typed = self.field.text().to_ascii_lowercase();
        let mut found: Vec<(Name, String)> = acquaintances(cx)
            .into_iter()
            .filter(|person| !person.is_viewer && person.name.folded().starts_with(&typed))
            .map(|person| (person.name.clone(), person.doing))
            .collect();
        if let Some(exact) = found.iter().position(|(name, _)| name.folded() == typed) {
            found[..=exact].rotate_right(1);
        } else if let Ok(name) = self.field.text().parse() {
            found.push((name, "as typed".into()));
        }
        found
    }

    /// Keeps the selection with its name.
    fn list(&mut self, cx: &Context) -> Vec<(Name, String)> {
        let candidates = self.candidates(cx);
        let selected = self.shown.get(self.menu.selected);
        let place = candidates.iter().position(|(name, _)| Some(name) == selected);
        self.menu.selected = place.unwrap_or(0);
        self.shown = candidates.iter().map(|(name, _)| name.clone()).collect();
        candidates
    }
}

impl Screen for Chooser {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        if self.field.input(input) {
            self.shown.clear();
            self.list(cx);
            return;
        }
        if cx.settings().asks(input, keys::BACK) {
            return cx.ask(Effect::Close);
        }
        if matches!(input, Input::Key(Key::Char(_))) || self.shown.is_empty() {
            return;
        }
        let clicked = cx.settings().asks(input, CHOOSE).then_some(self.menu.selected);
        let chosen = self.menu.input(input, cx.settings(), self.shown.len()).or(clicked);
        if let Some(name) = chosen.and_then(|chosen| self.shown.get(chosen)) {
            cx.ask(Effect::Friend(self.chosen_for.clone().effect(name.clone())));
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        let theme = canvas.theme;
        let page = centred(body, Size::new(body.width.saturating_sub(2).min(60), 19));
        let mut rest = kit::heading(canvas, page, self.chosen_for.title(), Hue::Pink, "");
        if page.height >= 12 {
            rest = kit::wrapped(canvas, rest, self.chosen_for.about(), theme.dim, Alignment::Left);
            rest = below(rest, 1);
        }
        canvas.fill(top(rest, 1), Style::new().bg(theme.bar));
        let field = canvas.text(rest, " Name: ", theme.dim);
        canvas.text(
            field,
            &format!("{}_", self.field.text()),
            Style::new().fg(theme.accent).bold(),
        );

        let candidates = self.list(cx);
        let list = below(rest, 2);
        if candidates.is_empty() {
            let words = "Type a name. Those whom you follow, and those who are here, are listed.";
            kit::wrapped(canvas, list, words, theme.dim, Alignment::Left);
        }
        self.menu.draw_rows(canvas, list, candidates.len(), |canvas, line, index, style| {
            let (name, words) = &candidates[index];
            draw_person(canvas, line, name, words, None, style);
        });
        let hints = [(CHOOSE, self.chosen_for.verb()), (keys::BACK, "back")];
        Chrome { has_text_field: true, ..Chrome::new(self.chosen_for.title(), hints) }
    }

    fn news(&mut self, news: &News, cx: &mut Context) {
        if matches!(news, News::Delivered) && !matches!(self.chosen_for, ChosenFor::Profile) {
            cx.ask(Effect::Close);
        }
    }

    fn gives_way_to_play(&self) -> bool {
        true
    }

    fn wants_crowd(&self) -> bool {
        true
    }
}
