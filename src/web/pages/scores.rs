//! The leaderboards by game, and each one in full.

use askama::Template;
use axum::extract::{Path, Query, State};

use super::{
    art::Emblem,
    layout::{PageLayout, Rendered, render},
    score_table::{ScoreLine, ScoreTable},
};
use crate::{
    cabinet::{Label, Leaderboard, LevelId},
    games::catalogue,
    leaderboards::{Category, Ladder, Period},
    web::site::{LadderQuery, SharedSite, Site},
};

/// A cabinet's leaderboards, each with its leader.
struct CabinetBoards {
    cabinet: Label,
    emblem: Emblem,
    boards: Vec<(Leaderboard, Option<ScoreLine>)>,
}

#[derive(Template)]
#[template(path = "leaderboards.html")]
struct LeaderboardsPage<'a> {
    layout: PageLayout<'a>,
    cabinets: Vec<CabinetBoards>,
    has_scores: bool,
}

pub async fn leaderboards(State(site): SharedSite) -> Rendered {
    let overview = site.overview.get(&site.arcade).await;
    let with_leader = |board: Leaderboard| {
        let leader = overview.leaders(&board).first().map(|row| ScoreLine::of(&board, row));
        (board, leader)
    };
    let boards_of = |cabinet: Label| CabinetBoards {
        cabinet,
        emblem: Emblem::of_cabinet(Some(cabinet)),
        boards: catalogue::leaderboards_of(cabinet).map(with_leader).collect(),
    };
    render(&LeaderboardsPage {
        layout: PageLayout { section: "/scores", ..PageLayout::new(&site, "Scores") },
        cabinets: catalogue::CABINETS.iter().map(|own| boards_of(own.label())).collect(),
        has_scores: overview.has_scores(),
    })
}

/// Links of which one may be the page itself.
struct TabRow {
    label: &'static str,
    tabs: Vec<PageTab>,
}

struct PageTab {
    path: String,
    label: String,
    is_current: bool,
}

#[derive(Template)]
#[template(path = "leaderboard.html")]
struct LeaderboardPage<'a> {
    layout: PageLayout<'a>,
    emblem: Emblem,
    cabinet: Option<Label>,
    blurb: &'static str,
    tab_rows: Vec<TabRow>,
    table: ScoreTable<'a>,
}

fn tab_rows(board: &Leaderboard, cabinet: Option<Label>, current: &Ladder) -> Vec<TabRow> {
    let Ladder { period, view, .. } = *current;
    let tab = |board: &Leaderboard, period: Period, view: Category, label: &str| PageTab {
        path: format!("/scores/{}?period={}&view={}", board.id, period.word(), view.word()),
        label: label.into(),
        is_current: Ladder::new(board, period, view) == *current,
    };
    let level = |other: Leaderboard| tab(&other, period, view, &other.title);
    let related = |other: Leaderboard| {
        let last_word = other.title.rsplit(' ').next().unwrap_or_default();
        let label = other.speciality.map_or(last_word, |speciality| speciality.title);
        tab(&other, period, view, if other.specialities.is_empty() { label } else { "time" })
    };
    let daily = catalogue::daily(&LevelId(board.id.0.clone()));
    let periods = if daily.is_some() { &[][..] } else { &Period::ALL };
    // Always the last week: if each day led to earlier ones, a crawler would never be done.
    let todays = daily.and_then(|daily| catalogue::leaderboard(daily.series));
    let relatives = catalogue::related_leaderboards(todays.as_ref().unwrap_or(board));
    let rows: [(&str, Vec<PageTab>); 4] = [
        ("Level", cabinet.into_iter().flat_map(catalogue::leaderboards_of).map(level).collect()),
        (
            if daily.is_some() { "Day" } else { "Ranking" },
            relatives.into_iter().map(related).collect(),
        ),
        ("Period", periods.iter().map(|&own| tab(board, own, view, own.title())).collect()),
        (
            "Games",
            Category::of(board).iter().map(|&own| tab(board, period, own, own.title())).collect(),
        ),
    ];
    let choices = rows.into_iter().filter(|(_, tabs)| tabs.len() > 1);
    choices.map(|(label, tabs)| TabRow { label, tabs }).collect()
}

pub async fn leaderboard_named(site: &Site, name: &str, query: &LadderQuery) -> Rendered {
    let (board, page) = site.scores(name, query).await?;
    let cabinet = catalogue::cabinet_ranked_on(&board);
    let level = catalogue::level(&LevelId(board.id.0.clone()));
    let mut layout = PageLayout { section: "/scores", ..PageLayout::new(site, &board.title) };
    if let Some(cabinet) = cabinet {
        layout = layout.opening(cabinet.command);
    }
    render(&LeaderboardPage {
        layout,
        emblem: Emblem::of_cabinet(cabinet),
        cabinet,
        blurb: level.map_or("", |level| level.blurb),
        tab_rows: tab_rows(&board, cabinet, &page.ladder),
        table: ScoreTable::whole(site.root(), &board, &page.rows),
    })
}

pub async fn leaderboard(
    State(site): SharedSite,
    Path(name): Path<String>,
    Query(query): Query<LadderQuery>,
) -> Rendered {
    leaderboard_named(&site, &name, &query).await
}
