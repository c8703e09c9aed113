//! The players that a visitor is shown: those who are here, and those whom they follow.

use rustc_hash::FxHashSet;

use crate::{games::catalogue, players::Name, screens::screen::Context, ui::format};

pub struct Person<'a> {
    pub name: &'a Name,
    pub doing: String,
    pub percent: Option<u8>,
    pub whereabouts: Whereabouts,
    pub is_followed: bool,
    pub is_viewer: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Whereabouts {
    /// In a game that can be watched.
    Live,
    Here,
    Elsewhere,
}

impl Person<'_> {
    pub fn can_be_watched(&self) -> bool {
        self.whereabouts == Whereabouts::Live
    }

    /// What they are at, for a row of a list.
    pub fn in_a_line(&self) -> String {
        let mark = if self.can_be_watched() { "● " } else { "" };
        let relation = if self.is_followed { " · friend" } else { "" };
        format!("{mark}{}{relation}", self.doing)
    }
}

/// Each once, and nobody who is blocked. Friends who are here come first, then the others who are,
/// then the other friends, and the viewer last.
pub fn acquaintances(cx: &Context) -> Vec<Person<'_>> {
    let own = &cx.visitor.player.name;
    let circle = &cx.mailbox.circle;
    let person = |name, doing, whereabouts| Person {
        name,
        doing,
        percent: None,
        whereabouts,
        is_followed: circle.following.iter().any(|contact| contact.name == *name),
        is_viewer: name == own,
    };
    let playing = cx.crowd.games.iter().map(|(name, activity)| Person {
        percent: activity.percent,
        ..person(name, catalogue::title(&activity.level), Whereabouts::Live)
    });
    let others = cx.crowd.others.iter().filter(|(name, _)| name != own).map(|(name, level)| {
        let doing = level.as_ref().map_or("looking round".into(), catalogue::title);
        person(name, doing, Whereabouts::Here)
    });
    // A large crowd is not listed whole, and a friend may be in the rest of it.
    let absence = if cx.crowd.is_listed_whole() { "not here now" } else { "elsewhere" };
    let friends = circle
        .following
        .iter()
        .map(|friend| person(&friend.name, absence.into(), Whereabouts::Elsewhere));
    let viewer = person(own, "you".into(), Whereabouts::Here);

    let mut people: Vec<Person> = Vec::new();
    let mut listed: FxHashSet<&Name> = FxHashSet::default();
    for person in playing.chain(others).chain(friends).chain([viewer]) {
        let is_blocked = circle.blocked.iter().any(|contact| contact.name == *person.name);
        if !is_blocked && listed.insert(person.name) {
            people.push(person);
        }
    }
    people.sort_by_key(|person| {
        let is_idle_viewer = person.is_viewer && person.whereabouts != Whereabouts::Live;
        (is_idle_viewer, person.whereabouts == Whereabouts::Elsewhere, !person.is_followed)
    });
    people
}

/// Such as "otter, heron and 2 more"; `None` if none of the visitor's `people` is here.
pub fn company(people: &[Person], cx: &Context, width: usize) -> Option<String> {
    let is_here =
        |person: &&Person| !person.is_viewer && person.whereabouts != Whereabouts::Elsewhere;
    let names: Vec<&str> =
        people.iter().filter(is_here).map(|person| person.name.as_str()).collect();
    let all = if cx.crowd.is_listed_whole() { names.len() } else { cx.online.saturating_sub(1) };
    let naming = |count: usize| match (&names[..count], all.saturating_sub(count)) {
        (named, 0) => format::listed(named),
        (named, more) => format!("{} and {more} more", named.join(", ")),
    };
    if names.is_empty() {
        return None;
    }
    let mut ways = (1..=names.len().min(4)).rev().map(naming);
    Some(ways.find(|words| words.len() <= width).unwrap_or_else(|| naming(1)))
}
