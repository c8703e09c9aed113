//! The front page: what the arcade is, how to get in, and what is going on there.

use askama::Template;
use axum::extract::{Query, State};
use jiff::Timestamp;

use super::{
    art::{self, Emblem},
    layout::{PageLayout, Rendered, render},
    people::{CrowdList, live_screen},
    score_rows::{ScoreLine, ScoreRows},
    scores::leaderboard_named,
    screen::{ScreenFigure, ScreenSource},
    today::{DailyCard, daily_boards},
};
use crate::{
    cabinet::{Label, Leaderboard},
    games::catalogue,
    referee::Stake,
    term::Background,
    ui::format,
    web::{
        look::ScreenSize,
        overview::Overview,
        paint::Svg,
        site::{LadderQuery, SharedSite, Site},
    },
};

const PEOPLE_SHOWN: usize = 8;

#[derive(Template)]
#[template(path = "front.html")]
struct FrontPage<'a> {
    layout: PageLayout<'a>,
    /// For a dark page and for a light one.
    logos: Option<(Svg, Svg)>,
    feature: Feature,
    cabinets: Vec<CabinetCard>,
    dailies: Vec<DailyCard<'a>>,
    world: Option<WorldCard<'a>>,
    online: usize,
    crowd: CrowdList<'a>,
    has_scores: bool,
}

/// What plays on the machine.
struct Feature {
    heading: &'static str,
    title: String,
    /// Of its own page.
    path: String,
    screen: ScreenFigure,
}

struct CabinetCard {
    cabinet: Label,
    emblem: Emblem,
    board: Leaderboard,
    leader: Option<ScoreLine>,
}

struct WorldCard<'a> {
    cabinet: Label,
    blurb: &'static str,
    emblem: Emblem,
    /// With the number of cells cleared. `None` until somebody has been there.
    map: Option<(Svg, String)>,
    table: ScoreRows<'a>,
}

/// Picks a different choice each minute.
fn in_turn<T>(choices: Vec<T>) -> Option<T> {
    let minute = Timestamp::now().as_second() as usize / 60;
    let index = minute.checked_rem(choices.len())?;
    choices.into_iter().nth(index)
}

fn replay_screen(site: &Site, path: &str, label: &str) -> ScreenFigure {
    ScreenFigure {
        path: format!("{}{path}", site.root()),
        label: label.into(),
        source: ScreenSource::Replay,
        largest: ScreenSize::Medium,
    }
}

/// A game that is paused, or has not begun, has nothing to show.
fn live_game(site: &Site, overview: &Overview) -> Option<Feature> {
    let games = overview.crowd.games.iter();
    let shown = games.filter(|(_, at)| site.may_show(&at.level) && at.stake == Stake::Running);
    let (name, at) = in_turn(shown.collect())?;
    Some(Feature {
        heading: "Live",
        title: format!("{name} · {}", catalogue::level(&at.level)?.path()),
        path: format!("/watch/{name}"),
        screen: live_screen(site, name, ScreenSize::Medium),
    })
}

fn record_run(site: &Site, overview: &Overview) -> Option<Feature> {
    let records = catalogue::listed_leaderboards().filter_map(|own| overview.leaders(&own).first());
    let shown = records.filter(|row| row.game.is_worth_showing() && site.may_show(&row.game.level));
    let record = in_turn(shown.collect())?;
    let title = format!("{} · {}", record.name, catalogue::level(&record.game.level)?.path());
    let path = format!("/games/{}", record.game.id);
    Some(Feature { heading: "Record", screen: replay_screen(site, &path, &title), title, path })
}

fn demo(site: &Site) -> Feature {
    let Label { command, name } = catalogue::CABINETS[0].label();
    let title = format!("the bot plays {name}");
    let screen = replay_screen(site, "/demo", &title);
    Feature { heading: "Demo", title, path: format!("/scores/{command}"), screen }
}

fn cabinet_card(cabinet: Label, overview: &Overview) -> Option<CabinetCard> {
    let board = overview.main_board(cabinet)?;
    let leader = overview.leaders(&board).first().map(|row| ScoreLine::of(&board, row));
    Some(CabinetCard { cabinet, emblem: Emblem::of_cabinet(Some(cabinet)), board, leader })
}

fn world_card<'a>(site: &'a Site, overview: &Overview) -> Option<WorldCard<'a>> {
    let level = catalogue::world_level()?;
    let board = level.leaderboards.first()?;
    let map = overview.world.as_ref();
    Some(WorldCard {
        cabinet: level.cabinet,
        blurb: level.blurb,
        emblem: Emblem::of_cabinet(Some(level.cabinet)),
        map: map.map(|map| (art::map(map), format::signed_count(map.totals.cleared() as i64))),
        table: ScoreRows::brief(site.root(), board, overview.leaders(board)),
    })
}

/// With a query it is a leaderboard's page, which the first release had here.
pub async fn front(State(site): SharedSite, Query(query): Query<LadderQuery>) -> Rendered {
    if query.board.is_some() || query.period.is_some() || query.view.is_some() {
        let board = query.board.as_deref().unwrap_or(catalogue::MAIN_LEADERBOARD);
        return leaderboard_named(&site, board, &query).await;
    }
    let overview = site.overview.get(&site.arcade).await;
    let name = &site.arcade.venue.title;
    let feature = live_game(&site, &overview).or_else(|| record_run(&site, &overview));
    let daily_card = |(cabinet, board): (Label, Leaderboard)| {
        let rows = overview.leaders(&board);
        DailyCard::new(site.root(), cabinet, board, rows)
    };
    let cabinets = catalogue::CABINETS.iter().map(|cabinet| cabinet.label());
    render(&FrontPage {
        layout: PageLayout::new(&site, "Games in your terminal"),
        logos: art::logo(name, Background::Dark).zip(art::logo(name, Background::Light)),
        feature: feature.unwrap_or_else(|| demo(&site)),
        cabinets: cabinets.filter_map(|cabinet| cabinet_card(cabinet, &overview)).collect(),
        dailies: daily_boards().into_iter().map(daily_card).collect(),
        world: world_card(&site, &overview),
        online: overview.crowd.online,
        crowd: CrowdList::new(&site, &overview.crowd, PEOPLE_SHOWN),
        has_scores: overview.has_scores(),
    })
}
