//! The two lists of a profile: bests and ratings, and medals and badges.

use ratatui::{layout::Rect, style::Style};

use crate::{
    cabinet::{Badge, Grade},
    friends::Feats,
    games::catalogue,
    leaderboards::{Medal, RankedBest},
    players::Award,
    term::Hue,
    ui::{Canvas, format},
};

pub fn draw_standing(
    canvas: &mut Canvas,
    line: Rect,
    standing: &RankedBest,
    selected: Option<Style>,
) {
    let theme = canvas.theme;
    let rank = format!("{:>6}", format!("#{}", standing.rank));
    let rank_colour = if standing.rank <= 3 { theme.hue(Hue::Amber) } else { theme.dim };
    let rest = canvas.right(line, &rank, selected.unwrap_or(rank_colour.into()));
    let result = format!(" {}", standing.board.measure.show(standing.result));
    let rest = canvas.right(rest, &result, selected.unwrap_or(Style::new().fg(theme.text).bold()));
    let title = format::shortened(&standing.board.title, rest.width.into());
    canvas.text(rest, &title, selected.unwrap_or(theme.text.into()));
}

pub enum Trophy<'a> {
    Medal(&'a Medal),
    Earned(&'static Badge, &'a Award),
    /// Listed for the player alone.
    Unearned(&'static Badge),
}

impl<'a> Trophy<'a> {
    /// Medals first, then the latest badges.
    pub fn earned(feats: &'a Feats) -> Vec<Self> {
        let earned = |award: &'a Award| Some(Self::Earned(award.known_badge()?, award));
        let badges = feats.awards.iter().rev().filter_map(earned);
        feats.medals.iter().map(Self::Medal).chain(badges).collect()
    }

    pub fn unearned(feats: &Feats) -> impl Iterator<Item = Self> {
        let is_held = |badge: &Badge| feats.awards.iter().any(|award| award.badge == badge.id);
        catalogue::badges().filter(move |badge| !is_held(badge)).map(Self::Unearned)
    }

    pub fn about(&self) -> String {
        match self {
            Self::Medal(medal) => format!("{}.", medal.in_words()),
            Self::Earned(badge, award) => {
                format!("{} Done on {}.", badge.about, format::day(award.at))
            }
            Self::Unearned(badge) => badge.about.into(),
        }
    }

    pub fn title(&self) -> String {
        match self {
            Self::Medal(medal) => medal.occasion(),
            Self::Earned(badge, _) | Self::Unearned(badge) => badge.title.into(),
        }
    }

    /// The sign before its title, which has no hue unless it is earned.
    pub fn mark(&self) -> (String, Option<Hue>) {
        match self {
            Self::Medal(medal) => (Medal::mark(medal.place), Some(Hue::Amber)),
            Self::Earned(badge, _) if badge.grade == Grade::Mastery => {
                ("★".into(), Some(Hue::Violet))
            }
            Self::Earned(..) => ("✓".into(), Some(Hue::Mint)),
            Self::Unearned(_) => ("○".into(), None),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, line: Rect, selected: Option<Style>) {
        let theme = canvas.theme;
        let (mark, hue) = self.mark();
        let colour = hue.map_or(theme.dim, |hue| theme.hue(hue));
        let rest = canvas.text(
            line,
            &format!("{mark} "),
            selected.unwrap_or(Style::new().fg(colour).bold()),
        );
        let (about, colour) = match self {
            Self::Medal(_) => ("", theme.text),
            Self::Earned(badge, _) => (badge.about, theme.text),
            Self::Unearned(badge) => (badge.about, theme.dim),
        };
        let title = self.title();
        let rest = canvas.text(rest, &format!("{title:16} "), selected.unwrap_or(colour.into()));
        if rest.width >= 30 {
            let about = format::shortened(about, rest.width.into());
            canvas.text(rest, &about, selected.unwrap_or(theme.dim.into()));
        }
    }
}
