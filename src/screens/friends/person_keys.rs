//! What can be done with another player, wherever they are listed.

use super::challenge::ChallengeScreen;
use crate::{
    friends::CircleChange,
    players::Name,
    screens::{
        requests::FriendEffect,
        screen::{Context, Effect},
    },
    term::Key,
    ui::{Action, Hint, Input},
};

pub const INVITE: Action = Action::new("person.invite", "Invite", &[Key::Char('i')]);
const CHALLENGE: Action = Action::new("person.challenge", "Challenge", &[Key::Char('v')]);
const FOLLOW: Action = Action::new("person.follow", "Follow", &[Key::Char('f')]);

fn is_followed(name: &Name, cx: &Context) -> bool {
    cx.mailbox.circle.following.iter().any(|contact| contact.name == *name)
}

/// Whether the input was for one of these things.
pub fn input(input: &Input, name: &Name, cx: &mut Context) -> bool {
    match cx.action(input, &[INVITE, CHALLENGE, FOLLOW]) {
        None => return false,
        Some(_) if *name == cx.visitor.player.name => cx.tell("That is you."),
        Some(INVITE) => cx.ask(Effect::InviteToParty(name.clone())),
        Some(CHALLENGE) => match cx.visitor.may_challenge() {
            Ok(()) => cx.open(ChallengeScreen::new(name.clone())),
            Err(why) => cx.tell(format!("Sorry, {why}.")),
        },
        Some(_) => {
            let change =
                if is_followed(name, cx) { CircleChange::Unfollow } else { CircleChange::Follow };
            cx.ask(Effect::Friend(FriendEffect::ChangeCircle(change, name.clone())));
        }
    }
    true
}

pub fn hints(name: &Name, cx: &Context) -> Vec<Hint> {
    if *name == cx.visitor.player.name {
        return Vec::new();
    }
    let follow = if is_followed(name, cx) { "unfollow" } else { "follow" };
    vec![(INVITE, "invite"), (CHALLENGE, "challenge"), (FOLLOW, follow)]
}
