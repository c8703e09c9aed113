//! A player's name, sign-in code and keys.

use ratatui::{
    layout::{Constraint, Layout, Rect, Size},
    style::Stylize,
    text::Line,
};

use crate::{
    players::KeyPrint,
    screens::{
        chrome::Chrome,
        naming::{Named, Naming},
        news::News,
        question::Question,
        requests::AccountEffect,
        screen::{Context, Effect, Screen},
    },
    ui::{Canvas, Input, Item, Menu, centred, inset, keys},
};

#[derive(Default)]
pub struct Account {
    menu: Menu,
    naming: Option<Naming>,
}

enum Part {
    Name,
    Code,
    Key(KeyPrint),
    Delete,
}

fn parts(cx: &Context) -> Vec<Part> {
    let keys = cx.visitor.player.keys.iter().cloned().map(Part::Key);
    [Part::Name, Part::Code].into_iter().chain(keys).chain([Part::Delete]).collect()
}

impl Account {
    fn choose(&mut self, part: Part, cx: &mut Context) {
        match part {
            _ if !cx.visitor.is_enrolled => {
                cx.tell("Play a game first: until then a guest leaves no trace here.")
            }
            Part::Name => self.naming = Some(Naming::new(cx)),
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
        let visitor = &cx.visitor;
        let has_code = visitor.is_enrolled && visitor.player.code.is_some();
        let item = |part: Part| match part {
            Part::Name => Item::new("Change your name", visitor.player.name.as_str()),
            Part::Code => Item::new(
                if has_code { "Replace your sign-in code" } else { "Make a sign-in code" },
                "",
            ),
            Part::Delete => Item::new("Delete your account", "").under(Some("")),
            Part::Key(key) => {
                let heading = (visitor.player.keys.first() == Some(&key)).then_some("");
                let label = if visitor.key.as_ref() == Some(&key) {
                    "Unlink this key"
                } else {
                    "Unlink key"
                };
                Item::new(label, key.0).under(heading)
            }
        };
        let inside = canvas.panel(centred(body, Size::new(78, 24)), "");
        let [list, text] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(7)]).areas(inside);
        self.menu.draw(canvas, list, &parts(cx).into_iter().map(item).collect::<Vec<_>>());

        let about = "A sign-in code makes you this player from any machine, and links that machine's key. \
                     Whoever has the code can play as you.";
        let mut lines = vec![Line::from(about).fg(canvas.theme.dim), Line::default()];
        if let Some(code) = visitor.code.as_ref().filter(|_| has_code) {
            lines.push(Line::from(cx.venue.ssh(code)).fg(canvas.theme.accent).bold());
            lines
                .extend([Line::default(), "Write it down: it is shown in this visit only.".into()]);
        }
        canvas.paragraph(inset(text, 1, 0), lines);

        let title = "Profile · Name, code and keys";
        match &self.naming {
            Some(naming) => Chrome {
                prompt: Some(naming.prompt("Your new name")),
                ..Chrome::new(title, naming.hints("cancel"))
            },
            None => Chrome::new(
                title,
                [
                    (keys::UP, ""),
                    (keys::DOWN, "choose"),
                    (keys::SELECT, "do it"),
                    (keys::BACK, "back"),
                ],
            ),
        }
    }

    fn news(&mut self, news: &News, _cx: &mut Context) {
        if matches!(news, News::Renamed) {
            self.naming = None;
        }
    }
}
