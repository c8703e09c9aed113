//! The leaderboards by game, and each one in full.

use askama::Template;
use axum::extract::{Path, Query, State};

use super::{
    art::Emblem,
    layout::{PageLayout, Rendered, render},
    score_rows::{ScoreLine, ScoreRows},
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
    table: ScoreRows<'a>,
}

/// A relative's title begins as the board's own does, so only its end is shown.
fn label_of_relative(board: &Leaderboard) -> &str {
    match board.speciality {
        Some(speciality) => speciality.title,
        None if !board.specialities.is_empty() => "time",
        None => board.title.rsplit(' ').next().unwrap_or_default(),
    }
}

fn tab_rows(board: &Leaderboard, cabinet: Option<Label>, current: &Ladder) -> Vec<TabRow> {
    let Ladder { period, view, .. } = *current;
    let tab = |board: &Leaderboard, period: Period, view: Category, label: &str| PageTab {
        path: format!("/scores/{}?period={}&view={}", board.id, period.word(), view.word()),
        label: label.into(),
        is_current: Ladder::new(board, period, view) == *current,
    };
    let relatives = |label: &'static str, of: &Leaderboard| {
        let boards = catalogue::related_leaderboards(of);
        let tabs = boards.iter().map(|own| tab(own, period, view, label_of_relative(own)));
        TabRow { label, tabs: tabs.collect() }
    };

    let levels = cabinet.into_iter().flat_map(catalogue::leaderboards_of);
    let levels = levels.map(|own| tab(&own, period, view, &own.title));
    let mut rows = vec![TabRow { label: "Level", tabs: levels.collect() }];
    let daily = catalogue::daily(&LevelId(board.id.0.clone()));
    if let Some(todays) = daily.and_then(|daily| catalogue::leaderboard(daily.series)) {
        // Always the last week: if each day led to earlier ones, a crawler would never be done.
        rows.push(relatives("Day", &todays));
    } else {
        rows.push(relatives("Ranking", board));
        let periods = Period::ALL.map(|own| tab(board, own, view, own.title()));
        rows.push(TabRow { label: "Period", tabs: periods.into() });
    }
    let views = Category::of(board).iter().map(|&own| tab(board, period, own, own.title()));
    rows.push(TabRow { label: "Games", tabs: views.collect() });
    rows.retain(|row| row.tabs.len() > 1);
    rows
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
        table: ScoreRows::whole(site.root(), &board, &page.rows),
    })
}

pub async fn leaderboard(
    State(site): SharedSite,
    Path(name): Path<String>,
    Query(query): Query<LadderQuery>,
) -> Rendered {
    leaderboard_named(&site, &name, &query).await
}
