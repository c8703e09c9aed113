//! The rules and controls, a page for each cabinet.

use ratatui::{
    layout::{Rect, Size},
    style::{Style, Stylize},
    text::Line,
};

use super::{
    chrome::Chrome,
    screen::{Context, Effect, Screen},
    visitor::settings_in,
};
use crate::{
    cabinet::Label,
    games::catalogue::{self, CABINETS},
    term::{Direction, Key},
    ui::{Canvas, Input, centred, inset, keys, row},
};

const ARCADE: &str = "\
# Getting around
arrows, enter, esc\tchoose, open, go back
the mouse\tclick an item, or a key in the bottom bar
ctrl-l, ctrl-c\trepaint; leave from anywhere

# Your games are kept
Leave whenever you like. Your game is saved, and comes back paused.

With an SSH key you are known by it. Without one you are a guest: once you have played, the screen shows an ssh line that makes you the same player again. Keep it to yourself. Profile makes such a line for any player, which also links the key of a second machine.

# Straight to a game
{ssh} -t {level}
{ssh} help
";

pub struct Help {
    /// The page after the last cabinet's is the arcade's own.
    page: usize,
    top: usize,
}

impl Help {
    pub fn new(cabinet: Option<Label>) -> Self {
        let page = cabinet.and_then(|wanted| CABINETS.iter().position(|one| one.label() == wanted));
        Self { page: page.unwrap_or(0), top: 0 }
    }

    fn lines(&self, canvas: &Canvas, width: usize, cx: &Context) -> Vec<Line<'static>> {
        const KEYS_WIDTH: usize = 24;
        let cabinet = CABINETS.get(self.page);
        let mut text = cabinet
            .map_or(ARCADE, |cabinet| cabinet.help())
            .replace("{ssh}", &cx.venue.ssh("play"))
            .replace("{level}", catalogue::MAIN_LEADERBOARD);
        let settings =
            settings_in(cabinet.map(|cabinet| cabinet.label()), &cx.visitor.player.settings);
        for &action in
            cabinet.map_or(&[][..], |cabinet| cabinet.actions()).iter().chain(&keys::REMAPPABLE)
        {
            text = text.replace(&format!("{{{}}}", action.id), &settings.key_name(action));
        }
        let theme = canvas.theme;
        let mut lines = Vec::new();
        for line in text.lines() {
            if let Some(heading) = line.strip_prefix("# ") {
                lines.push(Line::styled(heading.to_owned(), Style::new().fg(theme.accent).bold()));
            } else if let Some((keys, meaning)) = line.split_once('\t') {
                let keys = format!("{keys:KEYS_WIDTH$} ").bold();
                if keys.width() + meaning.len() <= width {
                    lines.push(keys + meaning.to_owned().into());
                } else {
                    lines.push(keys.into());
                    lines.extend(
                        wrap(meaning, width.saturating_sub(2))
                            .map(|line| format!("  {line}").into()),
                    );
                }
            } else {
                lines.extend(wrap(line, width).map(Line::from));
            }
        }
        lines
    }
}

fn wrap(text: &str, width: usize) -> impl Iterator<Item = String> {
    textwrap::wrap(text, width.max(1)).into_iter().map(String::from)
}

impl Screen for Help {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        let pages = CABINETS.len() + 1;
        let (direction, lines) = match (input, cx.settings().direction(input)) {
            (&Input::Pick(page), _) => {
                *self = Self { page, top: 0 };
                return;
            }
            (Input::Key(Key::Far(direction)), _) => (*direction, 15),
            (Input::Key(Key::Char(' ')), _) => (Direction::Down, 15),
            (Input::Mouse(_) | Input::Act(_), Some(direction)) => (direction, 5),
            (_, Some(direction)) => (direction, 1),
            _ if cx.action(input, &[keys::BACK, keys::HELP]).is_some() => {
                return cx.ask(Effect::Close);
            }
            _ => return,
        };
        match direction {
            Direction::Up => self.top = self.top.saturating_sub(lines),
            Direction::Down => self.top += lines,
            Direction::Left => *self = Self { page: (self.page + pages - 1) % pages, top: 0 },
            Direction::Right => *self = Self { page: (self.page + 1) % pages, top: 0 },
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        let frame = centred(body, Size::new(80, 48));
        let inside = inset(canvas.panel(frame, ""), 1, 0);
        let cabinets = CABINETS.iter().map(|cabinet| cabinet.label().name);
        let titles: Vec<&str> = cabinets.chain(["The arcade"]).collect();
        canvas.tabs(inset(frame, 2, 0), &titles, self.page);
        let lines = self.lines(canvas, inside.width.into(), cx);
        let hidden = lines.len().saturating_sub(inside.height.into());
        self.top = self.top.min(hidden);
        canvas.paragraph(inside, lines[self.top..].to_vec());
        if self.top < hidden {
            let more = canvas.centre(
                row(frame, frame.height.saturating_sub(1)),
                " ▾ more ▾ ",
                canvas.theme.accent,
            );
            canvas.button(more, Input::Key(Key::Far(Direction::Down)));
        }
        Chrome::new(
            "Help",
            [
                (keys::UP, ""),
                (keys::DOWN, "scroll"),
                (keys::LEFT, ""),
                (keys::RIGHT, "page"),
                (keys::BACK, "back"),
            ],
        )
    }
}
