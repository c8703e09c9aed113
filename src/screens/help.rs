//! The rules and controls, a page for each cabinet.

use ratatui::{
    layout::{Alignment, Constraint, Layout, Rect, Size},
    style::Style,
};

use super::{
    art,
    chrome::Chrome,
    screen::{Context, Effect, Screen},
    sign,
    visitor::settings_in,
};
use crate::{
    cabinet::Label,
    games::catalogue::{self, CABINETS},
    term::{Direction, Hue, Key},
    ui::{Canvas, Card, Input, below, centred, draw_tabs, inset, keys, kit, row, top},
};

const OWN_PAGE: &str = "The arcade";
const KEYS_WIDTH: usize = 24;

const ARCADE: &str = "\
# Getting around
arrows, enter, esc\tchoose, open, go back
1 to 5, tab\tthe tabs: Play, Today, People, Scores, Profile
the mouse\tclick an item, or a key in the bottom bar
ctrl-l, ctrl-c\trepaint; leave from anywhere
m, x\tin the lobby: go to the next thing that waits for you; clear it
r\tin the lobby: the rooms that anybody may enter

# Friends
Follow people under People, and their dailies stand beside yours under Today. After a game, c dares somebody to beat it: they get the same board, and your run as a ghost. Settings says who may see and invite you, and a profile has the key that blocks a player.

# Your games are kept
Leave whenever you like. Your game is saved, and comes back paused.

With an SSH key you are known by it. Without one you are a guest: with your first result, and when you leave, you get an ssh line that makes you the same player again. Keep it to yourself. Profile shows it when you ask, and makes such a line for any player, which also links the key of a second machine.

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

    /// With the player's own keys.
    fn text(&self, cx: &Context) -> String {
        let cabinet = CABINETS.get(self.page);
        let mut text = cabinet
            .map_or(ARCADE, |cabinet| cabinet.help())
            .replace("{ssh}", &cx.venue.ssh("play"))
            .replace("{level}", catalogue::MAIN_LEADERBOARD);
        let settings =
            settings_in(cabinet.map(|cabinet| cabinet.label()), &cx.visitor.player.settings);
        let own = cabinet.map_or(&[][..], |cabinet| cabinet.actions());
        for &action in own.iter().chain(&keys::REMAPPABLE) {
            text = text.replace(&format!("{{{}}}", action.id), &settings.key_name(action));
        }
        text
    }

    /// Gives the area that is left for the text.
    fn draw_sign(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let cabinet = CABINETS.get(self.page);
        let artwork = cabinet.map_or(art::HELP, |cabinet| cabinet.artwork());
        if area.width < 110 || area.height < 30 {
            return area;
        }
        let name = cabinet.map_or(OWN_PAGE, |cabinet| cabinet.label().name);
        let [poster, right] =
            Layout::horizontal([Constraint::Length(32), Constraint::Fill(1)]).areas(area);
        sign::poster(canvas, top(poster, 2 * Card::POSTER_ROWS), artwork);
        let rows = if canvas.has_pixels { 4 } else { 1 };
        kit::big(canvas, top(right, rows), name, artwork.hue, Alignment::Left);
        below(right, rows + 1)
    }
}

/// One row of a page.
#[derive(Debug, PartialEq, Eq)]
enum HelpRow {
    Heading(String, Hue),
    /// Keys or a term, which may be empty, and the words after them.
    Words(String, String),
}

impl HelpRow {
    fn all_of(text: &str, width: usize) -> Vec<Self> {
        let mut hues = kit::HEADING_HUES.into_iter().cycle();
        let mut rows = Vec::new();
        for line in text.lines() {
            if let Some(title) = line.strip_prefix("# ") {
                rows.extend(hues.next().map(|hue| Self::Heading(title.into(), hue)));
            } else if let Some((keys, meaning)) = line.split_once('\t') {
                let keys = format!("{keys:KEYS_WIDTH$} ");
                if keys.chars().count() + meaning.len() <= width {
                    rows.push(Self::Words(keys, meaning.into()));
                } else {
                    rows.push(Self::Words(keys, String::new()));
                    rows.extend(Self::wrapped(meaning, "  ", width));
                }
            } else {
                rows.extend(Self::wrapped(line, "", width));
            }
        }
        rows
    }

    fn wrapped(text: &str, indent: &str, width: usize) -> impl Iterator<Item = Self> {
        let lines = textwrap::wrap(text, width.saturating_sub(indent.len()).max(1));
        lines.into_iter().map(|line| Self::Words(indent.into(), line.into()))
    }

    fn draw(&self, canvas: &mut Canvas, line: Rect) {
        let theme = canvas.theme;
        match self {
            Self::Heading(title, hue) => {
                kit::heading(canvas, line, title, *hue, "");
            }
            Self::Words(keys, words) => {
                let rest = canvas.text(line, keys, Style::new().fg(theme.accent).bold());
                canvas.text(rest, words, theme.text);
            }
        }
    }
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
        let width = if body.width >= 116 && body.height >= 34 { 116 } else { 80 };
        let page = inset(centred(body, Size::new(width, body.height)), 1, 0);
        let gap = u16::from(page.height >= 18);
        let page = below(page, gap);
        let cabinets = CABINETS.iter().map(|cabinet| cabinet.label().name);
        let titles: Vec<&str> = cabinets.chain([OWN_PAGE]).collect();
        draw_tabs(canvas, page, &titles, self.page, Input::Pick);
        let area = self.draw_sign(canvas, below(page, 1 + gap));
        let inside = top(area, area.height.saturating_sub(1));
        let rows = HelpRow::all_of(&self.text(cx), inside.width.into());
        let hidden = rows.len().saturating_sub(inside.height.into());
        self.top = self.top.min(hidden);
        for (line, shown) in inside.rows().zip(&rows[self.top..]) {
            shown.draw(canvas, line);
        }
        if self.top < hidden {
            let more = canvas.centre(row(area, inside.height), " ▾ more ▾ ", canvas.theme.accent);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_meaning_goes_under_its_keys_where_it_does_not_fit_beside_them() {
        let keys = format!("{:25}", "f");
        let words = |keys: &str, words: &str| HelpRow::Words(keys.into(), words.into());
        let heading = || HelpRow::Heading("Keys".into(), Hue::Mint);
        let text = "# Keys\nf\tflag a cell";
        assert_eq!(HelpRow::all_of(text, 36), [heading(), words(&keys, "flag a cell")]);
        assert_eq!(
            HelpRow::all_of(text, 35),
            [heading(), words(&keys, ""), words("  ", "flag a cell")]
        );
    }
}
