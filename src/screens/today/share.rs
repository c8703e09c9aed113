//! The card to share. It goes to the clipboard, and stays on show for a terminal that refuses that.

use jiff::civil::Date;
use ratatui::{
    layout::{Alignment, Rect, Size},
    style::Style,
};

use crate::{
    cabinet::Daily,
    friends::{Attempt, DayCard},
    players::Profile,
    screens::{
        art,
        chrome::Chrome,
        screen::{Context, Effect, Screen},
    },
    term::{Hue, Key},
    ui::{Action, Canvas, Input, below, centred, keys, kit, top},
};

pub(super) const SHARE: Action = Action::new("daily.share", "Share", &[Key::Char('s')]);

/// One daily's result, for the line of a note.
pub fn share_in_a_line(daily: Daily, profile: &Profile) -> Option<String> {
    let card = DayCard::of(profile, daily.day);
    let puzzle = card.puzzles.iter().find(|puzzle| puzzle.level.daily == Some(daily))?;
    let streak = match puzzle.attempt {
        Attempt::Won(_) => format!(", streak {}", card.streak),
        Attempt::Lost => String::new(),
        Attempt::Untried | Attempt::Playing => return None,
    };
    Some(format!(
        "To share: ssh-arcade {} {}: {}{streak}",
        daily.series,
        daily.day,
        puzzle.outcome()
    ))
}

/// Copies that day's card and shows it.
pub fn share(day: Date, cx: &mut Context) {
    match DayCard::of(&cx.visitor.profile, day).to_share(&cx.venue.ssh("play")) {
        Some(card) => {
            cx.ask(Effect::Copy(card.clone()));
            cx.open(ShareScreen { card });
        }
        None => cx.tell("Finish one of the day's puzzles, and there is a card to share."),
    }
}

struct ShareScreen {
    card: String,
}

impl Screen for ShareScreen {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        match cx.action(input, &[SHARE, keys::SELECT, keys::BACK]) {
            Some(SHARE) => cx.ask(Effect::Copy(self.card.clone())),
            Some(_) => cx.ask(Effect::Close),
            None => {}
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, _cx: &Context) -> Chrome {
        const ADVICE: &str = "It is on your clipboard, if your terminal allows that. If not, select \
                              it with Shift held, or print it with the command today.";
        let theme = canvas.theme;
        let width = body.width.saturating_sub(2).min(60);
        let card_rows: u16 = self.card.lines().map(|line| kit::wrapped_rows(line, width)).sum();
        let rows = 3 + card_rows + kit::wrapped_rows(ADVICE, width);
        let flame_rows = if canvas.has_pixels && body.height >= rows + 6 { 5 } else { 0 };
        let page = centred(body, Size::new(width, rows + flame_rows));
        kit::picture(canvas, top(page, flame_rows.saturating_sub(1)), art::FLAME, 1);
        let inside = kit::heading(canvas, below(page, flame_rows), "Your card", Hue::Orange, "");
        // Nothing else is on its rows, so that a selection takes only the card.
        let mut rest = below(inside, 1);
        for line in self.card.lines() {
            rest = kit::wrapped(
                canvas,
                rest,
                line,
                Style::new().fg(theme.text).bold(),
                Alignment::Left,
            );
        }
        kit::wrapped(canvas, below(rest, 1), ADVICE, theme.dim, Alignment::Left);
        Chrome::new("Share", [(SHARE, "copy again"), (keys::BACK, "back")])
    }
}
