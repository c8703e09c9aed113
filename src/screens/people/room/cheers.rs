//! Choosing a cheer, and what the viewer is shown of the others' remarks.

use crate::{
    cabinet::Game,
    rooms::{Cheer, MemberView, Remark, RemarkKind, RoomState},
    screens::screen::Context,
    term::Key::Char,
    ui::{Action, Hint, Input},
};

/// In the order of `Cheer::ALL`.
const KEYS: [Action; Cheer::ALL.len()] = [
    Action::new("cheer.1", "Cheer 1", &[Char('1')]),
    Action::new("cheer.2", "Cheer 2", &[Char('2')]),
    Action::new("cheer.3", "Cheer 3", &[Char('3')]),
    Action::new("cheer.4", "Cheer 4", &[Char('4')]),
    Action::new("cheer.5", "Cheer 5", &[Char('5')]),
    Action::new("cheer.6", "Cheer 6", &[Char('6')]),
];
const MOST_IN_A_NOTE: usize = 2;

pub fn hints() -> Vec<Hint> {
    KEYS.into_iter().zip(Cheer::ALL.map(Cheer::words)).collect()
}

pub fn chosen(input: &Input, cx: &Context) -> Option<Cheer> {
    let key = cx.action(input, &KEYS)?;
    KEYS.into_iter().zip(Cheer::ALL).find(|(own, _)| *own == key).map(|(_, cheer)| cheer)
}

/// The newest first.
fn heard(state: &RoomState) -> impl Iterator<Item = &Remark> {
    state.remarks().iter().rev()
}

/// What a member is cheering just now.
pub fn of(seat: &MemberView, state: &RoomState) -> Option<&'static str> {
    heard(state).find_map(|remark| match remark.kind {
        RemarkKind::Cheer(cheer) if Some(remark.from) == seat.player => Some(cheer.words()),
        _ => None,
    })
}

/// Each ping's sender and place, the newest first.
pub fn pings(state: &RoomState) -> impl Iterator<Item = (&Remark, u16)> {
    heard(state).filter_map(|remark| match remark.kind {
        RemarkKind::Ping(at) => Some((remark, at)),
        _ => None,
    })
}

pub fn note(state: &RoomState, game: Option<&dyn Game>, cx: &Context) -> Option<String> {
    let is_news = |remark: &&Remark| {
        remark.kind != RemarkKind::Arrived || remark.from != cx.visitor.player.id
    };
    let latest = heard(state).filter(is_news).take(MOST_IN_A_NOTE);
    let sentences: Vec<String> = latest.map(|remark| remark.sentence(game)).collect();
    (!sentences.is_empty()).then(|| sentences.join("  "))
}
