//! A player's name, sign-in code and keys.

use ratatui::layout::{Alignment, Rect, Size};

use super::{
    identity,
    secret::{self, Secret},
};
use crate::{
    players::{Code, KeyPrint},
    screens::{
        chrome::Chrome,
        naming::{Named, Naming},
        news::News,
        question::Question,
        requests::AccountEffect,
        screen::{Context, Effect, Screen},
    },
    term::Hue,
    ui::{Canvas, Input, Item, Menu, below, centred, format, inset, keys, kit, top},
};

pub struct Account {
    menu: Menu,
    naming: Option<Naming>,
    /// The code as it was when the screen opened, which is shown only on request. A new one is
    /// shown at once.
    earlier_code: Option<Code>,
}

enum Part {
    Name,
    ShowCode,
    Code,
    Key(KeyPrint),
    Delete,
}

fn parts(cx: &Context) -> Vec<Part> {
    let mut parts = vec![Part::Name, Part::Code];
    parts.extend(secret::line(cx).map(|_| Part::ShowCode));
    parts.extend(cx.visitor.player.keys.iter().cloned().map(Part::Key));
    parts.push(Part::Delete);
    parts
}

impl Part {
    fn item(&self, width: u16, cx: &Context) -> Item {
        let visitor = &cx.visitor;
        match self {
            Self::Name => {
                Item::new("Change your name", visitor.player.name.as_str()).under(Some("Name"))
            }
            Self::ShowCode => Item::new("Show your sign-in code", ""),
            Self::Code => {
                let has_code = visitor.is_enrolled && visitor.player.code.is_some();
                let label =
                    if has_code { "Replace your sign-in code" } else { "Make a sign-in code" };
                Item::new(label, "").under(Some("Signing in"))
            }
            Self::Key(key) => {
                let is_own = visitor.key.as_ref() == Some(key);
                let label = if is_own { "Unlink this key" } else { "Unlink key" };
                let room = usize::from(width).saturating_sub(label.len() + 3);
                let heading = (visitor.player.keys.first() == Some(key)).then_some("SSH keys");
                Item::new(label, format::shortened(&key.0, room)).under(heading)
            }
            Self::Delete => Item::new("Delete your account", "").under(Some("Leaving for good")),
        }
    }

    fn about(&self) -> &'static str {
        match self {
            Self::Name => "Everybody sees your name: on leaderboards, in rooms and in the lobby.",
            Self::ShowCode => "Whoever sees the code can play as you, so look round first.",
            Self::Code => {
                "A sign-in code makes you this player from any machine, and links that machine's \
                 key. Whoever has the code can play as you."
            }
            Self::Key(_) => "A linked key signs in as you without a code.",
            Self::Delete => "Deletes all that the arcade has of you. You are asked first.",
        }
    }
}

impl Account {
    pub fn new(cx: &Context) -> Self {
        Self { menu: Menu::default(), naming: None, earlier_code: cx.visitor.code.clone() }
    }

    fn choose(&mut self, part: Part, cx: &mut Context) {
        match part {
            _ if !cx.visitor.is_enrolled => {
                cx.tell("Play a game first: until then a guest leaves no trace here.")
            }
            Part::Name => self.naming = Some(Naming::new(cx)),
            Part::ShowCode => cx.open(Secret),
            Part::Code if cx.visitor.player.code.is_none() => {
                cx.ask_account(AccountEffect::NewCode)
            }
            Part::Code => {
                let text =
                    "A new sign-in code takes the place of your old one, which stops working.";
                cx.open(Question::new(
                    text,
                    "Keep the old code",
                    "Make a new code",
                    Effect::Account(AccountEffect::NewCode),
                ));
            }
            Part::Delete => {
                let text = format!(
                    "This deletes your name, keys, saves, games and scores, for good. To keep a copy first, run:\n\n{} export",
                    cx.venue.ssh("play")
                );
                cx.open(Question::new(
                    text,
                    "Keep my account",
                    "Delete everything",
                    Effect::Account(AccountEffect::Delete),
                ));
            }
            Part::Key(key) => {
                let text = format!("Once it is unlinked, this key is a new player:\n\n{key}");
                cx.open(Question::new(
                    text,
                    "Keep the key",
                    "Unlink it",
                    Effect::Account(AccountEffect::Unlink(key)),
                ));
            }
        }
    }
}

impl Screen for Account {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        if let Some(naming) = &mut self.naming {
            if naming.input(input, cx) != Named::NotYet {
                self.naming = None;
            }
            return;
        }
        let mut parts = parts(cx);
        if let Some(chosen) = self.menu.input(input, cx.settings(), parts.len()) {
            self.choose(parts.swap_remove(chosen), cx);
        } else if cx.settings().asks(input, keys::BACK) {
            cx.ask(Effect::Close);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        const TITLE: &str = "Profile · Name, code and keys";
        if let Some(naming) = &self.naming {
            naming.draw(canvas, body);
            let prompt = Some(naming.prompt("Your new name"));
            return Chrome { prompt, ..Chrome::new(TITLE, naming.hints("cancel")) };
        }
        let page = inset(centred(body, Size::new(80, 26)), 1, 0);
        let header_rows = if page.height >= 21 && canvas.has_pixels { 6 } else { 0 };
        identity::draw(canvas, inset(top(page, header_rows), 1, 1), 1, cx);
        let page = below(page, header_rows);
        let parts = parts(cx);
        let items: Vec<Item> = parts.iter().map(|part| part.item(page.width, cx)).collect();
        let rows = Menu::height(&items).min(page.height.saturating_sub(5).max(3));
        self.menu.draw(canvas, top(page, rows), &items);

        let under = inset(below(page, rows + 1), 1, 0);
        let theme = canvas.theme;
        match secret::line(cx).filter(|_| cx.visitor.code != self.earlier_code) {
            Some(line) => {
                let warning = "Write it down: it is shown in this visit only.";
                let rest = kit::heading(canvas, under, "Your new code", Hue::Amber, "");
                let rest = secret::draw_line(canvas, rest, &line);
                kit::wrapped(canvas, rest, warning, theme.text, Alignment::Center);
            }
            None => {
                let about = parts[self.menu.selected].about();
                kit::wrapped(canvas, under, about, theme.dim, Alignment::Left);
            }
        }
        let hints =
            [(keys::UP, ""), (keys::DOWN, "choose"), (keys::SELECT, "do it"), (keys::BACK, "back")];
        Chrome::new(TITLE, hints)
    }

    fn news(&mut self, news: &News, _cx: &mut Context) {
        if matches!(news, News::Renamed) {
            self.naming = None;
        }
    }
}
