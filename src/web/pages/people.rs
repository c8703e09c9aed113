//! Who is here, and one player's live game.

use askama::Template;
use axum::extract::{Path, State};

use super::{
    art::Emblem,
    layout::{PageLayout, Rendered, render},
    screen::{ScreenFigure, ScreenSource},
};
use crate::{
    games::catalogue,
    players::Name,
    presence::Crowd,
    web::{
        look::ScreenSize,
        site::{SharedSite, Site, read_name},
    },
};

#[derive(Template)]
#[template(path = "crowd.html")]
pub struct CrowdList<'a> {
    root: &'a str,
    people: Vec<PersonHere>,
    /// Those who are not listed, or do not show that they are here.
    others: usize,
}

struct PersonHere {
    name: Name,
    emblem: Emblem,
    doing: String,
    can_be_watched: bool,
}

impl<'a> CrowdList<'a> {
    pub fn new(site: &'a Site, crowd: &Crowd, most: usize) -> Self {
        let live = crowd.games.iter().map(|(name, at)| (name, Some(&at.level), true));
        let rest = crowd.others.iter().map(|(name, level)| (name, level.as_ref(), false));
        let mut people: Vec<PersonHere> = Vec::new();
        let mut others = crowd.online;
        for (name, level, is_live) in live.chain(rest).take(most) {
            others = others.saturating_sub(1);
            // A player may have several windows.
            if people.iter().any(|listed| listed.name == *name) {
                continue;
            }
            let doing = level.and_then(catalogue::level).map(|level| level.path());
            people.push(PersonHere {
                name: name.clone(),
                emblem: Emblem::of_player(name.as_str()),
                doing: doing.unwrap_or("in the lobby".into()),
                can_be_watched: is_live && level.is_some_and(|level| site.may_show(level)),
            });
        }
        Self { root: site.root(), people, others }
    }
}

#[derive(Template)]
#[template(path = "people.html")]
struct PeoplePage<'a> {
    layout: PageLayout<'a>,
    crowd: CrowdList<'a>,
}

pub async fn people(State(site): SharedSite) -> Rendered {
    let overview = site.overview.get(&site.arcade).await;
    render(&PeoplePage {
        layout: PageLayout { section: "/watch", ..PageLayout::new(&site, "Here now") },
        crowd: CrowdList::new(&site, &overview.crowd, usize::MAX),
    })
}

pub fn live_screen(site: &Site, name: &Name, largest: ScreenSize) -> ScreenFigure {
    ScreenFigure {
        path: format!("{}/watch/{name}", site.root()),
        label: format!("The game that {name} is playing now"),
        source: ScreenSource::Live,
        largest,
    }
}

#[derive(Template)]
#[template(path = "watch.html")]
struct WatchPage<'a> {
    layout: PageLayout<'a>,
    name: Name,
    emblem: Emblem,
    screen: ScreenFigure,
}

/// It asks the store nothing: a player who has only just come is not there yet.
pub async fn watch(State(site): SharedSite, Path(name): Path<String>) -> Rendered {
    let name = read_name(&name)?;
    let layout = PageLayout::new(&site, format!("Watch {name} live"));
    render(&WatchPage {
        layout: PageLayout { section: "/watch", ..layout },
        emblem: Emblem::of_player(name.as_str()),
        screen: live_screen(&site, &name, ScreenSize::Wide),
        name,
    })
}
