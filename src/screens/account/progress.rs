//! Charts of a player's latest games at one level.

use ratatui::layout::{Constraint, Layout, Rect};

use crate::{
    cabinet::{Measure, Outcome, Tries},
    referee::Finished,
    screens::art,
    term::Hue,
    ui::{Canvas, Chart, format, kit},
};

/// Each bar of the win rate looks back over this many games.
const RATE_WINDOW: usize = 10;

/// The games are of one level, the earliest first. A chart without values is left out.
pub fn draw(canvas: &mut Canvas, area: Rect, games: &[&Finished]) {
    if area.is_empty() {
        return;
    }
    let measure = games.first().map_or(Measure::Time, |game| game.measure);
    // A rated game's own figure is its time; the rating is the leaderboard's.
    let measure = if measure == Measure::Rating { Measure::Time } else { measure };
    let results: Vec<u32> = games.iter().filter_map(|game| measure.of(&game.summary)).collect();
    let best = results.iter().copied().min_by_key(|&result| measure.order(result));
    let Some(best) = best.filter(|&best| measure.is_achievement(best)) else {
        let inside = kit::heading(canvas, area, "Progress", Hue::Mint, "");
        let words = if measure.is_timed() {
            "Your next win at this level starts its chart."
        } else {
            "Your next points at this level start its chart."
        };
        return kit::invitation(canvas, inside, art::STAR, words);
    };

    let has_rates = measure.is_timed() && area.width >= 60;
    let shares = [Constraint::Fill(1)].repeat(1 + usize::from(has_rates));
    let places = Layout::horizontal(shares).spacing(3).split(area);
    let title = match measure {
        Measure::Time => "Winning times",
        Measure::Tries => "Tries",
        Measure::Score | Measure::Rating => "Scores",
    };
    let note = format!("best {}", measure.show(best));
    let inside = kit::heading(canvas, places[0], title, Hue::Teal, &note);
    let label = |value: u32| match measure {
        Measure::Time => format!("{:.1} s", f64::from(value.max(100)) / 1000.0),
        Measure::Tries => Tries::unpacked(value).count.to_string(),
        _ => measure.show(value),
    };
    Chart { values: &results, most: None, label: &label, hue: Hue::Teal, best: Some(best) }
        .draw(canvas, inside);

    if let Some(&place) = places.get(1) {
        let wins: Vec<_> = games.iter().map(|game| game.summary.outcome == Outcome::Won).collect();
        let note = format!("over {}", format::plural(RATE_WINDOW.min(wins.len()), "game"));
        let inside = kit::heading(canvas, place, "Win rate", Hue::Mint, &note);
        let label = |percent: u32| format!("{percent}%");
        Chart {
            values: &win_rates(&wins),
            most: Some(100),
            label: &label,
            hue: Hue::Mint,
            best: None,
        }
        .draw(canvas, inside);
    }
}

/// In percent, as it stood after each game.
fn win_rates(wins: &[bool]) -> Vec<u32> {
    let rate = |end: usize| {
        let window = &wins[end.saturating_sub(RATE_WINDOW)..end];
        (100 * window.iter().filter(|&&is_won| is_won).count() / window.len()) as u32
    };
    (1..=wins.len()).map(rate).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_win_counts_for_ten_games() {
        let mut wins = [false; 11];
        wins[0] = true;
        assert_eq!(win_rates(&wins), [100, 50, 33, 25, 20, 16, 14, 12, 11, 10, 0]);
    }
}
