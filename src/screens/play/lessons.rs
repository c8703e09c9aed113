//! The ways from a game into a lesson, and from one lesson to the next.

use crate::{
    cabinet::{Level, Status},
    games::catalogue,
    referee::Play,
    screens::{
        chrome::Chrome,
        screen::{Context, Effect},
    },
    ui::{Input, keys},
};

/// To a newcomer, before their first move.
fn offered(play: &Play, cx: &Context) -> Option<&'static Level> {
    let may_offer = play.level.is_time_trial() && play.status() == Status::Ready;
    if may_offer { cx.visitor.profile.first_lesson(play.level.cabinet) } else { None }
}

pub fn offer(play: &Play, chrome: &mut Chrome, cx: &Context) {
    if offered(play, cx).is_some() {
        let key = cx.settings().key_name(keys::LESSON);
        let game = play.level.cabinet.name;
        chrome.note =
            Some(format!("New to {game}? Press {key} for a two-minute lesson, or just begin."));
        chrome.hints.insert(0, (keys::LESSON, "lesson"));
    }
}

/// `is_again` if the input asks for what follows an ended game.
pub fn asked_for(play: &Play, input: &Input, is_again: bool, cx: &Context) -> Option<Level> {
    match &play.level.lesson {
        Some(terms) if is_again && cx.settings().asks(input, keys::AGAIN) => {
            catalogue::level(terms.next.as_ref()?)
        }
        _ => offered(play, cx).filter(|_| cx.settings().asks(input, keys::LESSON)).cloned(),
    }
}

/// In the place of the game on show.
pub fn switch_to(lesson: Level, cx: &mut Context) {
    cx.ask(Effect::Close);
    cx.ask(Effect::start(lesson));
}
