//! What waits for the player, and what the others are at.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    style::{Style, Stylize},
    text::{Line, Span},
};

use crate::{
    cabinet::Level,
    friends::DayCard,
    games::catalogue,
    screens::{
        art,
        friends::away,
        people::{open_rooms, watch::draw_activity},
        screen::{Context, Effect},
    },
    term::{Hue, Key},
    ui::{Action, Canvas, Input, Pixels, below, format, indented, kit, row, top},
};

pub const CONTINUE: Action = Action::new("continue", "Continue", &[Key::Char('c')]);
const LIVE_GAMES: &str = "live games";

/// The latest game that the player has left, with a line about it.
pub fn saved_game(cx: &Context) -> Option<(String, Level)> {
    let save = cx.visitor.profile.games_under_way().next()?;
    let level = catalogue::level(&save.level)?;
    let name = level.short_title();
    Some((format!("Continue {name}, {} in", format::clock(save.clock)), level))
}

/// Whether the input was for one of the things here.
pub fn input(input: &Input, cx: &mut Context) -> bool {
    let effect = match (cx.action(input, &[CONTINUE]), input) {
        (Some(_), _) => saved_game(cx).map(|(_, level)| Effect::start(level)),

        (_, &Input::PickIn(LIVE_GAMES, index)) => {
            cx.crowd.games.get(index).map(|(name, _)| Effect::Watch(name.clone()))
        }
        _ => return open_rooms::input(input, cx),
    };
    cx.effects.extend(effect);
    true
}

/// Two rows: what there is to go on with, or else `about`; and the player's day.
pub fn draw_standing(canvas: &mut Canvas, area: Rect, about: &str, cx: &Context) {
    let theme = canvas.theme;
    let saved = saved_game(cx).map(|(words, _)| (CONTINUE, words, theme.text));
    let waiting = away::line(cx).map(|words| (away::GO, words, theme.hue(Hue::Pink)));
    let mut lines = area.rows();
    let mut unused: Vec<Rect> = Vec::new();
    for ((action, words, colour), line) in saved.into_iter().chain(waiting).zip(&mut lines) {
        let key = format!("{} ", cx.settings().key_name(action));
        let rest =
            canvas.link(line, &key, Style::new().fg(theme.accent).bold(), Input::Act(action));
        let style = Style::new().fg(colour).bold();
        unused.push(canvas.link(rest, &words, style, Input::Act(action)));
    }
    if let Some(line) = lines.next() {
        unused.push(canvas.text(line, about, theme.dim));
    }
    unused.extend(lines);
    if cx.visitor.profile.has_played() {
        draw_day(canvas, &unused, &DayCard::of(&cx.visitor.profile, catalogue::today()));
    }
}

/// `Today ●○ 1/2  ▲ 12 days`, at the right of the first of the places that holds it.
fn draw_day(canvas: &mut Canvas, places: &[Rect], day: &DayCard) {
    const GAP: usize = 2;
    let theme = canvas.theme;
    let (done, all) = (day.done(), day.puzzles.len());
    let streak = match day.streak {
        0 => String::new(),
        days => format!("  ▲ {}", format::plural(days, "day")),
    };
    let words = Line::from(vec![
        Span::styled("Today ", theme.dim),
        Span::styled("●".repeat(done), theme.hue(Hue::Mint)),
        Span::styled("○".repeat(all - done), theme.dim),
        Span::styled(format!(" {done}/{all}"), theme.text).bold(),
        Span::styled(streak, theme.hue(Hue::Orange)).bold(),
    ]);
    if let Some(&place) = places.iter().find(|place| words.width() + GAP <= place.width.into()) {
        canvas.widget(place, words.right_aligned());
    }
}

/// The live games and the open rooms, as far as there is room.
pub fn draw_crowd(canvas: &mut Canvas, area: Rect, cx: &Context) {
    const ROOMS_ROWS: u16 = 6;
    if area.height < 4 {
        return;
    }
    let rooms_rows = match open_rooms::listed(cx).len() {
        _ if area.height >= 2 * ROOMS_ROWS => ROOMS_ROWS,
        0 => 0,
        // Open rooms take the space before live games do.
        _ => area.height,
    };
    let [live, rooms] = Layout::vertical([Fill(1), Length(rooms_rows)]).areas(area);
    if !live.is_empty() {
        draw_live_games(canvas, live, cx);
    }
    open_rooms::draw(canvas, rooms, cx);
}

fn draw_live_games(canvas: &mut Canvas, area: Rect, cx: &Context) {
    const TILE_WIDTH: u16 = 26;
    const TILE_ROWS: u16 = 4;
    let theme = canvas.theme;
    let games = &cx.crowd.games;
    let note = if games.is_empty() { "" } else { "click one to watch" };
    let inside = kit::heading(canvas, area, "Live now", Hue::Coral, note);
    if games.is_empty() {
        let lines = [
            "No game is live, and every record is there to be taken.".into(),
            cx.venue.invitation(),
        ];
        return draw_beside_picture(canvas, inside, &lines);
    }
    if !canvas.has_pixels || inside.height < TILE_ROWS {
        for (index, (line, game)) in inside.rows().zip(games).enumerate() {
            draw_activity(canvas, line, game, None);
            canvas.button(line, Input::PickIn(LIVE_GAMES, index));
        }
        return;
    }
    let columns = (inside.width / TILE_WIDTH).max(1);
    for (index, (name, activity)) in (0..columns * (inside.height / TILE_ROWS)).zip(games) {
        let Some(level) = catalogue::level(&activity.level) else { continue };
        let Some(cabinet) = catalogue::cabinet(level.cabinet.command) else { continue };
        let tile = Rect::new(
            inside.x + index % columns * TILE_WIDTH,
            inside.y + 1 + index / columns * TILE_ROWS,
            TILE_WIDTH - 1,
            3,
        );
        let icon = cabinet.artwork().icon;
        Pixels::new(canvas, tile).sprite((0, 0), icon, 1);
        let words = indented(tile, icon.size.width + 1);
        canvas.text(words, name.as_str(), Style::new().fg(theme.text).bold());
        canvas.text(row(words, 1), level.short_title(), theme.dim);
        if let Some(percent) = activity.percent {
            canvas.progress(row(words, 2), f64::from(percent) / 100.0, theme.good);
        }
        canvas.button(tile, Input::PickIn(LIVE_GAMES, index.into()));
    }
}

fn draw_beside_picture(canvas: &mut Canvas, area: Rect, lines: &[String; 2]) {
    let theme = canvas.theme;
    let area = top(area, 7);
    let picture = kit::picture(canvas, Rect { width: area.width.min(11), ..area }, art::TROPHY, 1);
    let indent = picture.map_or(0, |picture| picture.right() + 2 - area.x);
    let words = below(indented(area, indent), area.height.saturating_sub(2) / 2);
    canvas.text(words, &lines[0], theme.text);
    canvas.text(row(words, 1), &lines[1], theme.dim);
}

/// How to come straight to a game.
pub fn draw_way_in(canvas: &mut Canvas, area: Rect, cx: &Context) {
    let inside = kit::heading(canvas, area, "Straight to a game", Hue::Sky, "");
    let commands = [catalogue::MAIN_LEADERBOARD, "daily", "party"];
    for (line, command) in below(inside, 1).rows().zip(commands) {
        let rest =
            canvas.text(line, &format!("{} ", cx.venue.ssh_with_terminal()), canvas.theme.dim);
        canvas.text(rest, command, Style::new().fg(canvas.theme.text).bold());
    }
}
