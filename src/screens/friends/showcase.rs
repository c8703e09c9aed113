//! Anybody's profile.

use ratatui::{
    layout::{
        Alignment,
        Constraint::{Fill, Length},
        Layout, Rect, Size,
    },
    style::Style,
};

use super::{
    person_keys,
    trophies::{self, Trophy},
};
use crate::{
    friends::{CircleChange, Feats, Rivalry, Showcase},
    leaderboards::Medal,
    screens::{
        art,
        avatar::Avatar,
        chrome::Chrome,
        news::News,
        question::Question,
        requests::FriendEffect,
        screen::{Context, Effect, Screen},
    },
    term::{Hue, Key},
    ui::{Action, Canvas, Hint, Input, Menu, below, format, inset, keys, kit, row, top},
};

const WATCH: Action = Action::new("person.watch", "Watch", &[Key::Char('o')]);
const BLOCK: Action = Action::new("person.block", "Block", &[Key::Char('b')]);
/// The list whose items are those of the list that is not in focus.
const OTHER_LIST: &str = "other list";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Focus {
    Bests,
    Badges,
}

pub struct ShowcaseScreen {
    showcase: Showcase,
    focus: Focus,
    menu: Menu,
}

impl ShowcaseScreen {
    pub fn new(showcase: Showcase) -> Self {
        Self { showcase, focus: Focus::Bests, menu: Menu::default() }
    }

    fn is_own(&self, cx: &Context) -> bool {
        self.showcase.player.id == cx.visitor.player.id
    }

    fn is_live(&self, cx: &Context) -> bool {
        cx.crowd.games.iter().any(|(name, _)| *name == self.showcase.player.name)
    }

    fn turn_focus(&mut self) {
        self.focus = if self.focus == Focus::Bests { Focus::Badges } else { Focus::Bests };
        self.menu = Menu::default();
    }

    fn ask_to_block(&self, cx: &mut Context) {
        let name = self.showcase.player.name.clone();
        if self.showcase.is_blocked {
            return cx.ask(Effect::Friend(FriendEffect::ChangeCircle(CircleChange::Unblock, name)));
        }
        let text = format!(
            "Block {name}? Their invitations, challenges, dares and cheers stop, neither of you \
             follows the other, and they are not told."
        );
        let block = Effect::Friend(FriendEffect::ChangeCircle(CircleChange::Block, name));
        cx.open(Question::new(text, "No", "Block them", block));
    }

    fn relation(&self, cx: &Context) -> &'static str {
        match (self.showcase.is_followed, self.showcase.follows_viewer) {
            _ if self.is_own(cx) => "you",
            _ if self.showcase.is_blocked => "blocked",
            (true, true) => "you follow each other",
            (true, false) => "you follow them",
            (false, true) => "follows you",
            (false, false) => "",
        }
    }

    fn draw_identity(&self, canvas: &mut Canvas, area: Rect, zoom: u16, cx: &Context) {
        let theme = canvas.theme;
        let Showcase { player, feats, .. } = &self.showcase;
        let avatar = Avatar::of(player.name.as_str());
        let words = below(avatar.draw_at_left(canvas, area, zoom), 2 * (zoom - 1));
        let name = Medal::beside(&player.name, feats.as_ref().and_then(Feats::worn_medal));
        let rest = canvas.text(words, &name, Style::new().fg(theme.hue(avatar.hue)).bold());
        if self.is_live(cx) {
            canvas.link(rest, "  ● live", theme.hue(Hue::Coral), Input::Act(WATCH));
        }
        canvas.text(row(words, 1), self.relation(cx), theme.dim);
        let Some(Feats { overall, daily_streak, .. }) = feats else { return };
        canvas.text(row(words, 2), &overall.in_words(), theme.text);
        if *daily_streak > 0 {
            let days = format!("▲ {} in a row", format::plural(*daily_streak, "day"));
            canvas.text(row(words, 3), &days, Style::new().fg(theme.hue(Hue::Orange)).bold());
        }
    }

    fn draw_rivalry(&self, canvas: &mut Canvas, area: Rect) {
        let rivalry @ Rivalry { wins, losses, .. } = self.showcase.rivalry;
        if rivalry.is_empty() {
            let inside = kit::heading(canvas, area, "Head to head", Hue::Coral, "");
            let words = "Your matches, races and dares with them will count here.";
            kit::wrapped(canvas, inside, words, canvas.theme.dim, Alignment::Left);
            return;
        }
        let inside =
            kit::heading(canvas, area, "Head to head", Hue::Coral, &format!("you {rivalry}"));
        let hue = if wins < losses { Hue::Coral } else { Hue::Mint };
        kit::big(canvas, inside, &format!("{wins}:{losses}"), hue, Alignment::Center);
    }

    /// Gives the area under it.
    fn draw_header(&self, canvas: &mut Canvas, page: Rect, cx: &Context) -> Rect {
        let zoom = if page.height >= 30 && page.width >= 100 { 2 } else { 1 };
        let rows = 4 * zoom + 1;
        if self.is_own(cx) {
            self.draw_identity(canvas, top(page, rows), zoom, cx);
            return below(page, rows);
        }
        if page.width < 70 {
            self.draw_identity(canvas, top(page, rows - 1), zoom, cx);
            canvas.pair(row(page, rows - 1), "Head to head", &self.showcase.rivalry.to_string());
            return below(page, rows);
        }
        let [left, right] = Layout::horizontal([Fill(1); 2]).spacing(2).areas(top(page, rows));
        self.draw_identity(canvas, left, zoom, cx);
        self.draw_rivalry(canvas, right);
        below(page, rows + 1)
    }

    /// Gives a line about what is selected.
    fn draw_lists(&mut self, canvas: &mut Canvas, area: Rect, cx: &Context) -> String {
        let is_own = self.is_own(cx);
        let Some(feats) = &self.showcase.feats else {
            let words = format!("{} keeps their profile private.", self.showcase.player.name);
            let words = if self.showcase.is_blocked { "You have blocked them." } else { &words };
            kit::invitation(canvas, area, art::STAR, words);
            return String::new();
        };
        let [bests, badges] = match (area.width, self.focus) {
            (70.., _) => Layout::horizontal([Length((area.width * 3 / 5).min(48)), Fill(1)])
                .spacing(2)
                .areas(area),
            (_, Focus::Bests) => [area, Rect::ZERO],
            (_, Focus::Badges) => [Rect::ZERO, area],
        };
        let trophies = trophies_of(feats, is_own);
        let earned = Trophy::earned(feats).len().to_string();
        let bests = kit::heading(canvas, bests, "Bests and ratings", Hue::Amber, "");
        let badges = kit::heading(canvas, badges, "Badges", Hue::Violet, &earned);
        let menu = (self.focus == Focus::Bests).then_some(&mut self.menu);
        draw_list(canvas, bests, menu, feats.standings.len(), |canvas, line, index, style| {
            trophies::draw_standing(canvas, line, &feats.standings[index], style);
        });
        let menu = (self.focus == Focus::Badges).then_some(&mut self.menu);
        draw_list(canvas, badges, menu, trophies.len(), |canvas, line, index, style| {
            trophies[index].draw(canvas, line, style);
        });
        let selected = trophies.get(self.menu.selected).filter(|_| self.focus == Focus::Badges);
        selected.map(Trophy::about).unwrap_or_default()
    }

    fn hints(&self, cx: &Context) -> Vec<Hint> {
        let mut hints = Vec::new();
        if self.showcase.is_blocked {
            hints.push((BLOCK, "unblock"));
        } else if !self.is_own(cx) {
            hints.extend(self.is_live(cx).then_some((WATCH, "watch")));
            hints.extend(person_keys::hints(&self.showcase.player.name, cx));
            hints.push((BLOCK, "block"));
        }
        if let Some(feats) = &self.showcase.feats {
            let is_on_bests = self.focus == Focus::Bests;
            hints.push(if is_on_bests { (keys::RIGHT, "badges") } else { (keys::LEFT, "bests") });
            hints.extend(
                (is_on_bests && !feats.standings.is_empty()).then_some((keys::SELECT, "replay")),
            );
        }
        hints.push((keys::BACK, "back"));
        hints
    }
}

fn trophies_of(feats: &Feats, is_own: bool) -> Vec<Trophy<'_>> {
    let mut trophies = Trophy::earned(feats);
    if is_own {
        trophies.extend(Trophy::unearned(feats));
    }
    trophies
}

/// Only the list in focus has a menu.
fn draw_list(
    canvas: &mut Canvas,
    area: Rect,
    menu: Option<&mut Menu>,
    count: usize,
    draw_row: impl Fn(&mut Canvas, Rect, usize, Option<Style>),
) {
    if count == 0 {
        canvas.text(inset(area, 1, 0), "None yet.", canvas.theme.dim);
    } else if let Some(menu) = menu {
        menu.draw_rows(canvas, area, count, draw_row);
    } else {
        for (index, line) in (0..count).zip(inset(area, 1, 0).rows()) {
            draw_row(canvas, line, index, None);
            canvas.button(line, Input::PickIn(OTHER_LIST, index));
        }
    }
}

impl Screen for ShowcaseScreen {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        let name = &self.showcase.player.name;
        match (cx.action(input, &[WATCH, BLOCK, keys::LEFT, keys::RIGHT, keys::BACK]), input) {
            (Some(WATCH), _) => cx.ask(Effect::Watch(name.clone())),
            (Some(BLOCK), _) if self.is_own(cx) => {}
            (Some(BLOCK), _) => self.ask_to_block(cx),
            (Some(keys::BACK), _) => cx.ask(Effect::Close),
            (Some(_), _) => self.turn_focus(),
            (None, &Input::PickIn(OTHER_LIST, index)) => {
                self.turn_focus();
                self.menu.selected = index;
            }
            (None, _) if person_keys::input(input, name, cx) => {}
            (None, _) => {
                let Some(feats) = &self.showcase.feats else { return };
                if self.focus == Focus::Badges {
                    self.menu.input(
                        input,
                        cx.settings(),
                        trophies_of(feats, self.is_own(cx)).len(),
                    );
                } else if let Some(chosen) =
                    self.menu.input(input, cx.settings(), feats.standings.len())
                {
                    cx.effects
                        .extend(feats.standings.get(chosen).map(|best| Effect::Replay(best.game)));
                }
            }
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        let page = kit::page(body, Size::new(132, 36));
        let rest = self.draw_header(canvas, page, cx);
        let note = self.draw_lists(canvas, rest, cx);
        Chrome::new(format!("Profile · {}", self.showcase.player.name), self.hints(cx)).noting(note)
    }

    fn news(&mut self, news: &News, _cx: &mut Context) {
        if let News::Showcase(later) = news
            && later.player.id == self.showcase.player.id
        {
            self.showcase = (**later).clone();
        }
    }

    fn wants_crowd(&self) -> bool {
        true
    }
}
