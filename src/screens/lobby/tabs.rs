//! The first screen: a page for each tab.

use std::time::Instant;

use ratatui::layout::Rect;

use super::{
    home::Home,
    leaving::{LEAVE, Leaving},
    scores::Scores,
};
use crate::{
    cabinet::Level,
    leaderboards::Ladder,
    players::HistoryFilter,
    screens::{
        account::ProfileScreen,
        chrome::{Chrome, Tab},
        friends::away,
        help::Help,
        news::News,
        people::PeopleScreen,
        requests::AccountEffect,
        screen::{Context, Effect, Screen},
        today::TodayScreen,
    },
    term::Key,
    ui::{Action, Canvas, Input, Menu, keys},
};

const NEXT_TAB: Action = Action::new("tab.next", "Next tab", &[Key::Tab]);

#[derive(Default)]
pub struct Lobby {
    tab: Tab,
    home: Home,
    /// That of any tab but the first. It is made afresh each time.
    page: Option<Box<dyn Screen>>,
    leaving: Leaving,
}

impl Lobby {
    fn page(&self) -> &dyn Screen {
        self.page.as_deref().unwrap_or(&self.home)
    }

    fn page_mut(&mut self) -> &mut dyn Screen {
        match &mut self.page {
            Some(page) => &mut **page,
            None => &mut self.home,
        }
    }

    fn go_to(&mut self, tab: Tab, cx: &mut Context) {
        self.tab = tab;
        self.page = match tab {
            Tab::Play => None,
            Tab::Today => Some(Box::new(TodayScreen::new(None, cx))),
            Tab::People => Some(Box::<PeopleScreen>::default()),
            Tab::Scores => Some(Box::new(Scores::new(self.home.featured(cx).as_ref()))),
            Tab::Profile => {
                cx.ask_account(AccountEffect::WholeProfile);
                cx.ask_account(AccountEffect::History(HistoryFilter::default(), None));
                Some(Box::<ProfileScreen>::default())
            }
        };
    }

    fn tab_asked_for(&self, input: &Input, cx: &Context) -> Option<Tab> {
        if cx.settings().asks(input, NEXT_TAB) {
            return Some(Tab::ALL[Menu::turn(self.tab as usize, Tab::ALL.len(), 1)]);
        }
        if cx.settings().asks(input, keys::BACK) && self.tab != Tab::Play {
            return Some(Tab::Play);
        }
        Tab::ALL.into_iter().find(|tab| cx.settings().asks(input, tab.action()))
    }
}

impl Screen for Lobby {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        if self.leaving.is_asked(input, cx.settings()) {
            return cx.ask(Effect::Quit);
        }
        if self.leaving.is_being_spelled() || away::input(input, cx) {
            return;
        }
        if let Some(tab) = self.tab_asked_for(input, cx) {
            self.go_to(tab, cx);
        } else if cx.settings().asks(input, keys::BACK) {
            cx.tell(format!("Press {} to leave.", cx.settings().key_name(LEAVE)));
        } else if cx.settings().asks(input, keys::HELP) {
            cx.open(Help::new(None));
        } else if let Some(page) = &mut self.page {
            page.input(input, cx);
        } else if let Some(tab) = self.home.choose(input, cx) {
            self.go_to(tab, cx);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        let mut chrome = self.page_mut().draw(canvas, body, cx);
        chrome.tab = Some(self.tab);
        if self.tab != Tab::Play && !cx.waiting().is_empty() {
            chrome.hints.push((away::GO, "next waiting"));
        }
        chrome.hints.retain(|(action, _)| *action != keys::BACK);
        chrome.hints.extend([(NEXT_TAB, "next tab"), (keys::HELP, "help"), (LEAVE, "leave")]);
        chrome
    }

    fn news(&mut self, news: &News, cx: &mut Context) {
        self.page_mut().news(news, cx);
    }

    fn wake_at(&self) -> Option<Instant> {
        self.page().wake_at()
    }

    fn wants_crowd(&self) -> bool {
        true
    }

    fn wants_scores(&self, cx: &Context) -> Option<(Ladder, usize)> {
        self.page().wants_scores(cx)
    }

    fn wants_attraction(&self, cx: &Context) -> Option<Level> {
        self.page().wants_attraction(cx)
    }
}
