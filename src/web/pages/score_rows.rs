//! The rows of a leaderboard. Each name leads to its player, and each result to its replay.

use askama::Template;

use super::art::Emblem;
use crate::{
    cabinet::Leaderboard,
    leaderboards::{Medal, Row},
    referee::GameId,
};

#[derive(Template)]
#[template(path = "score_rows.html")]
pub struct ScoreRows<'a> {
    root: &'a str,
    title: String,
    headings: Vec<&'static str>,
    lines: Vec<ScoreLine>,
}

pub struct ScoreLine {
    pub rank: String,
    pub name: String,
    pub emblem: Emblem,
    pub medal: Option<String>,
    pub result: String,
    pub replay: Option<GameId>,
    /// The board's other columns.
    pub figures: Vec<String>,
}

impl ScoreLine {
    pub fn of(board: &Leaderboard, row: &Row) -> Self {
        let game = &row.game;
        let shown = board.columns.iter().map(|own| (own, (own.show)(&game.level, &game.summary)));
        let (result, figures): (Vec<_>, Vec<_>) = shown.partition(|(own, _)| board.ranks_by(own));
        Self {
            rank: row.rank_text(),
            name: row.name.to_string(),
            emblem: Emblem::of_player(row.name.as_str()),
            medal: row.medal.map(Medal::mark),
            result: result.into_iter().map(|(_, text)| text).collect(),
            replay: game.replay_id(),
            figures: figures.into_iter().map(|(_, text)| text).collect(),
        }
    }
}

impl<'a> ScoreRows<'a> {
    pub fn whole(root: &'a str, board: &Leaderboard, rows: &[Row]) -> Self {
        let mut columns: Vec<_> = board.columns.iter().collect();
        columns.sort_by_key(|column| !board.ranks_by(column));
        Self {
            root,
            title: board.title.clone(),
            headings: columns.into_iter().map(|column| column.title).collect(),
            lines: rows.iter().map(|row| ScoreLine::of(board, row)).collect(),
        }
    }

    /// With the results alone.
    pub fn brief(root: &'a str, board: &Leaderboard, rows: &[Row]) -> Self {
        let mut table = Self::whole(root, board, rows);
        table.headings.truncate(1);
        for line in &mut table.lines {
            line.figures.clear();
        }
        table
    }
}
