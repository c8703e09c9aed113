//! The day's dailies and their standings.

use askama::Template;
use axum::extract::State;

use super::{
    art::Emblem,
    layout::{PageLayout, Rendered, render},
    score_rows::ScoreRows,
};
use crate::{
    cabinet::{Daily, Label, Leaderboard, Level},
    games::catalogue,
    leaderboards::{Ladder, Row},
    store::with_timeout,
    ui::format,
    web::site::SharedSite,
};

const ROWS: usize = 10;

/// One daily's standings.
#[derive(Template)]
#[template(path = "daily.html")]
pub struct DailyCard<'a> {
    root: &'a str,
    cabinet: Label,
    emblem: Emblem,
    board: Leaderboard,
    table: ScoreRows<'a>,
}

impl<'a> DailyCard<'a> {
    pub fn new(root: &'a str, cabinet: Label, board: Leaderboard, rows: &[Row]) -> Self {
        let table = ScoreRows::brief(root, &board, rows);
        Self { root, cabinet, emblem: Emblem::of_cabinet(Some(cabinet)), board, table }
    }
}

/// Of each of today's dailies.
pub fn daily_boards() -> Vec<(Label, Leaderboard)> {
    let board_of = |daily: Daily| {
        let Level { cabinet, leaderboards, .. } = catalogue::level(&daily.id())?;
        Some((cabinet, leaderboards.into_iter().next()?))
    };
    catalogue::dailies_on(catalogue::today()).filter_map(board_of).collect()
}

#[derive(Template)]
#[template(path = "today.html")]
struct TodayPage<'a> {
    layout: PageLayout<'a>,
    time_left: String,
    cards: Vec<DailyCard<'a>>,
}

pub async fn today(State(site): SharedSite) -> Rendered {
    let mut cards = Vec::new();
    for (cabinet, board) in daily_boards() {
        let read = site.arcade.store.scores(Ladder::records(&board), ROWS, None);
        let page = with_timeout(read).await?;
        cards.push(DailyCard::new(site.root(), cabinet, board, &page.rows));
    }
    let layout = PageLayout::new(&site, format!("Today, {}", catalogue::today()));
    let layout = PageLayout { section: "/today", ..layout };
    let time_left = format::time_left(catalogue::time_to_tomorrow());
    render(&TodayPage { layout, time_left, cards })
}
