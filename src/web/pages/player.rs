//! A player's profile, as a stranger may see it.

use askama::Template;
use axum::extract::{Path, State};

use super::{
    art::Emblem,
    layout::{PageLayout, Rendered, render},
};
use crate::{
    friends::Feats,
    games::catalogue,
    leaderboards::{Medal, RankedBest},
    referee::GameId,
    screens::Trophy,
    web::{assets::class_of, site::SharedSite},
};

#[derive(Template)]
#[template(path = "player.html")]
struct PlayerPage<'a> {
    layout: PageLayout<'a>,
    name: &'a str,
    emblem: Emblem,
    medal: Option<String>,
    is_live: bool,
    /// `None` if the profile is private.
    feats: Option<&'a Feats>,
    bests: Vec<BestLine<'a>>,
    trophies: Vec<TrophyLine>,
}

struct BestLine<'a> {
    best: &'a RankedBest,
    emblem: Emblem,
    result: String,
    replay: Option<GameId>,
}

struct TrophyLine {
    mark: String,
    hue: String,
    title: String,
    about: String,
}

fn best_line(best: &RankedBest) -> BestLine<'_> {
    let emblem = Emblem::of_cabinet(catalogue::cabinet_ranked_on(&best.board));
    BestLine { best, emblem, result: best.board.show(best.result), replay: best.replay_id() }
}

fn trophy_line(trophy: Trophy) -> TrophyLine {
    let (mark, hue) = trophy.mark();
    let hue = hue.map(class_of).unwrap_or_default();
    TrophyLine { mark, hue, title: trophy.title(), about: trophy.about() }
}

pub async fn player(State(site): SharedSite, Path(name): Path<String>) -> Rendered {
    let showcase = site.showcase(&name).await?;
    let name = &showcase.player.name;
    let feats = showcase.feats.as_ref();
    let mut layout = PageLayout::new(&site, name.as_str());
    layout.preview = format!("/players/{name}");
    if let Some(Feats { overall, .. }) = feats {
        layout.description = format!("{}. {}", overall.in_words(), layout.description);
    }
    let overview = site.overview.get(&site.arcade).await;
    let mut live_games = overview.crowd.games.iter();
    render(&PlayerPage {
        layout,
        name: name.as_str(),
        emblem: Emblem::of_player(name.as_str()),
        medal: feats.and_then(Feats::worn_medal).map(Medal::mark),
        is_live: live_games.any(|(own, at)| own == name && site.may_show(&at.level)),
        feats,
        bests: feats.iter().flat_map(|feats| &feats.standings).map(best_line).collect(),
        trophies: feats.into_iter().flat_map(Trophy::earned).map(trophy_line).collect(),
    })
}
