//! What waits for the player: a panel on arriving, a line later, and one key that goes to the next.

use ratatui::{
    layout::{Alignment, Rect, Size},
    style::Style,
};

use crate::{
    friends::{Note, Subject, Waiting},
    games::catalogue,
    matches::MatchEntrance,
    screens::{
        avatar::Avatar,
        question::Question,
        requests::{FriendEffect, MatchEffect},
        screen::{Context, Effect},
    },
    term::{Hue, Key},
    ui::{Action, Canvas, Hint, Input, below, centred, indented, kit, top},
};

pub const GO: Action = Action::new("your_turn", "Next thing waiting", &[Key::Char('m')]);
const CLEAR: Action = Action::new("away.clear", "Clear", &[Key::Char('x')]);
const ITEMS: &str = "waiting";

/// In the order in which the key visits them: what the player has been to already comes last.
fn queue(cx: &Context) -> Vec<Waiting<'_>> {
    let mut all = cx.waiting();
    all.sort_by_key(|waiting| cx.away.visited.iter().position(|id| *id == waiting.id()));
    all
}

/// The panel stays until all that the player arrived to has been visited or cleared.
fn shows_panel(cx: &Context) -> bool {
    let is_unseen = |waiting: &Waiting| {
        cx.away.arrived_to.contains(&waiting.id()) && !cx.away.visited.contains(&waiting.id())
    };
    cx.waiting().iter().any(is_unseen)
}

/// What the key goes to next, unless the panel is there to say so.
pub fn line(cx: &Context) -> Option<String> {
    let all = queue(cx);
    let next = all.first().filter(|_| !shows_panel(cx))?.sentence();
    Some(match all.len() - 1 {
        0 => next,
        more => format!("{next} +{more}"),
    })
}

fn go_to(place: usize, cx: &mut Context) {
    let Some(&waiting) = queue(cx).get(place) else { return cx.tell("Nothing waits for you.") };
    let id = waiting.id();
    let effects = match waiting {
        Waiting::Turn(open, _) => {
            vec![Effect::Match(MatchEffect::Enter(MatchEntrance::Own(open.id)))]
        }
        Waiting::Dare(dare) => vec![Effect::Answer(dare.id)],
        Waiting::Note(note) => {
            vec![Effect::Friend(FriendEffect::Dismiss(vec![note.id])), answer_to(note)]
        }
    };
    let present: Vec<_> = cx.waiting().iter().map(|waiting| waiting.id()).collect();
    cx.away.visited.retain(|visited| *visited != id && present.contains(visited));
    cx.away.visited.push(id);
    cx.away.quiet_note = None;
    cx.effects.extend(effects);
}

/// Where a note leads. A player who was overtaken gets a new game at that level, if it can be
/// played again.
fn answer_to(note: &Note) -> Effect {
    let profile = Effect::Friend(FriendEffect::ShowProfile(Some(note.from.name.clone())));
    match &note.subject {
        Subject::Invitation(code) => Effect::Join(code.clone()),
        Subject::DareAnswered(_) => profile,
        Subject::Overtaken(contest) | Subject::RecordLost(contest) => {
            let level = catalogue::level(&contest.level).filter(|level| level.is_free_play());
            level.map_or(profile, Effect::start)
        }
    }
}

/// With the panel on show, dismisses all news. Without it, only the next item, and never a match.
fn clear(cx: &mut Context) {
    if shows_panel(cx) {
        cx.away.arrived_to.clear();
        let is_news = |note: &&Note| note.subject.contest().is_some();
        let ids = cx.mailbox.notes.iter().filter(is_news).map(|note| note.id).collect();
        return cx.ask(Effect::Friend(FriendEffect::Dismiss(ids)));
    }
    let effect = match queue(cx).first() {
        Some(Waiting::Note(note)) => Effect::Friend(FriendEffect::Dismiss(vec![note.id])),
        Some(Waiting::Dare(dare)) => {
            let text = format!(
                "Turn down {}'s dare to beat {}? It counts for neither of you.",
                dare.from.name,
                dare.target()
            );
            let decline = Effect::Friend(FriendEffect::Decline(dare.id));
            Effect::Open(Box::new(Question::new(text, "Keep it", "Turn it down", decline)))
        }
        Some(Waiting::Turn(..)) | None => return,
    };
    cx.away.quiet_note = None;
    cx.ask(effect);
}

/// Whether the input was for something that waits.
pub fn input(input: &Input, cx: &mut Context) -> bool {
    match (cx.action(input, &[GO, CLEAR]), input) {
        (Some(GO), _) => go_to(0, cx),
        (Some(_), _) => clear(cx),
        (None, &Input::PickIn(ITEMS, place)) => go_to(place, cx),
        (None, _) => return false,
    }
    true
}

pub fn hints(cx: &Context) -> Vec<Hint> {
    match queue(cx).first() {
        None => Vec::new(),
        Some(_) if shows_panel(cx) => vec![(GO, "go there"), (CLEAR, "clear")],
        Some(Waiting::Turn(..)) => vec![(GO, "your turn")],
        Some(Waiting::Dare(_)) => vec![(GO, "take the dare"), (CLEAR, "turn down")],
        Some(Waiting::Note(_)) => vec![(GO, "go there"), (CLEAR, "clear")],
    }
}

/// Where the panel's parts go on a page.
pub struct AwayPanel {
    pub area: Rect,
    /// It has a margin above it, and the animal of the first thing's sender.
    is_roomy: bool,
}

impl AwayPanel {
    const WIDEST: u16 = 78;
    const MOST_ROWS: u16 = 6;
    /// For the key, before each sentence.
    const MARK_WIDTH: u16 = 2;

    /// At the top of the page. Its area is empty if there is nothing to show.
    pub fn on(page: Rect, cx: &Context) -> Self {
        let width = page.width.saturating_sub(2).min(Self::WIDEST);
        let is_roomy = page.height >= 20 && width >= 70;
        let portrait = if is_roomy { Avatar::size(1) } else { Size::ZERO };
        let text_width = width.saturating_sub(portrait.width + 1 + Self::MARK_WIDTH);
        let rows_of = |waiting: &Waiting| kit::wrapped_rows(&waiting.sentence(), text_width);
        let text_rows: u16 = queue(cx).iter().take(Self::MOST_ROWS.into()).map(rows_of).sum();
        let rows = match text_rows.min(Self::MOST_ROWS) {
            _ if !shows_panel(cx) => 0,
            rows if is_roomy => rows.max(portrait.height) + 2,
            rows => (rows + 1).min(page.height / 3).max(2),
        };
        Self { area: centred(top(page, rows), Size::new(width, rows)), is_roomy }
    }

    pub fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let theme = canvas.theme;
        let all = queue(cx);
        let Some(next) = all.first().filter(|_| !self.area.is_empty()) else { return };
        let count = if all.len() > 1 { all.len().to_string() } else { String::new() };
        let area = below(self.area, self.is_roomy.into());
        let mut rest = kit::heading(canvas, area, "While you were away", Hue::Pink, &count);
        if self.is_roomy {
            rest = Avatar::of(next.other()).draw_at_left(canvas, rest, 1);
        }
        for (place, waiting) in all.iter().enumerate() {
            let (mark, style) = match place {
                0 => (cx.settings().key_name(GO), Style::new().fg(theme.hue(Hue::Pink)).bold()),
                _ => ("·".into(), theme.text.into()),
            };
            let words = indented(rest, Self::MARK_WIDTH);
            let sentence = waiting.sentence();
            let rows = kit::wrapped_rows(&sentence, words.width);
            if rows > rest.height && place > 0 {
                return;
            }
            canvas.text(rest, &mark, Style::new().fg(theme.accent).bold());
            kit::wrapped(canvas, words, &sentence, style, Alignment::Left);
            canvas.button(top(rest, rows), Input::PickIn(ITEMS, place));
            rest = below(rest, rows);
        }
    }
}
