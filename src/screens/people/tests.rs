//! The pages about people, the viewer's own among them.

use std::sync::Arc;

use ratatui::layout::Size;

use crate::{
    games::catalogue,
    players::{Code, Player, Profile, Tally},
    presence::{Activity, Crowd},
    referee::Stake,
    screens::{
        account::SettingsScreen,
        screen::{Context, Effect},
        stack::Stack,
        visitor::{Venue, Visitor},
    },
    term::{Event, Key, Picture, Theme},
};

pub fn context() -> Context {
    let player = Player { name: "mika".parse().unwrap(), ..Player::draft(None, None) };
    let visitor = Visitor {
        player,
        profile: Profile::default(),
        is_guest: false,
        is_enrolled: true,
        key: None,
        code: None,
        suggested_name: None,
    };
    let venue = Venue {
        ssh_line: ("ssh ".into(), "@host".into()),
        url: None,
        max_pace: 15,
        title: "ARCADE".into(),
        greeting: String::new(),
    };
    Context::new(Arc::new(venue), visitor)
}

/// A guest who has played every level, among so many others.
fn busy_context(others: usize) -> Context {
    let mut cx = context();
    let code = Code::random();
    cx.visitor.is_guest = true;
    cx.visitor.player.code = Some(code.hash());
    cx.visitor.code = Some(code);
    let tally = Tally { games: 12_345, wins: 678, ..Tally::default() };
    cx.visitor.profile.overall = tally;
    let levels = catalogue::LEVELS.iter().map(|level| (level.id.clone(), tally));
    cx.visitor.profile.levels = levels.collect();
    let activity = Activity::new(&catalogue::LEVELS[0], None, Stake::Waiting, cx.settings());
    let game = |number| (format!("player{number}").parse().unwrap(), activity.clone());
    cx.crowd = Arc::new(Crowd { games: (0..others).map(game).collect(), ..Crowd::default() });
    cx
}

/// Where these keys lead from the lobby.
fn after(keys: &str, cx: &mut Context) -> Stack {
    let mut screens = Stack::new();
    for key in keys.chars() {
        screens.event(Event::Key(Key::Char(key)), cx);
        for effect in std::mem::take(&mut cx.effects) {
            if let Effect::Open(screen) = effect {
                screens.open(screen);
            }
        }
    }
    screens
}

fn draw(screens: &mut Stack, theme: &'static Theme, size: Size, cx: &Context) -> String {
    let mut picture = Picture::new(size);
    screens.draw(&mut picture, theme, true, cx);
    picture.text()
}

#[test]
fn every_page_draws_at_any_size() {
    let widths = [0, 24, 40, 76, 80, 121, 160];
    let sizes = widths.map(|width| [10, 13, 20, 24, 40, 48].map(|height| Size::new(width, height)));
    for mut cx in [context(), busy_context(2), busy_context(40)] {
        let ways = ["3", "3r", "3c", "5", "5c", "5g", "5n", "5n ", "5nk ", "?"];
        let mut pages = Vec::from(ways.map(|keys| after(keys, &mut cx)));
        pages.push(Stack::new());
        pages[ways.len()].open(Box::<SettingsScreen>::default());
        for page in &mut pages {
            for &size in sizes.as_flattened() {
                for theme in [Theme::ALL[0], Theme::ASCII] {
                    assert!(draw(page, theme, size, &cx).lines().count() <= size.height.into());
                }
            }
        }
    }
}

#[test]
fn a_guest_with_games_has_a_button_for_their_code_and_no_code_until_they_ask() {
    let mut cx = busy_context(0);
    let code = cx.visitor.code.as_ref().unwrap().to_string();
    for size in [Size::new(40, 20), Size::new(80, 24), Size::new(160, 48)] {
        for theme in Theme::ALL {
            let mut page = |keys| draw(&mut after(keys, &mut cx), theme, size, &cx);
            assert!(page("5").contains("c show my code"), "{}", page("5"));
            assert!(!page("5").contains(&code) && !page("5n").contains(&code));
            assert!(page("5c").contains(&code) && page("5njj ").contains(&code));
        }
    }
}
