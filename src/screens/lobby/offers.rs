//! What the cards on the lobby's wall stand for.

use super::levels::Levels;
use crate::{
    cabinet::{Cabinet, Daily, Level, LevelId},
    friends::Attempt,
    games::catalogue,
    screens::{
        account::SettingsScreen,
        art,
        chrome::Tab,
        help::Help,
        people::{Together, open_rooms},
        screen::{Context, Effect},
        today,
    },
    term::Hue,
    ui::{Artwork, Card},
};

#[derive(Clone, Copy)]
pub enum Offer {
    Cabinet(&'static dyn Cabinet),
    Daily(Daily),
    Race,
    Party,
    Watch,
    Settings,
    Help,
}

/// A card's second line, with a hue if it calls for attention.
type OfferStatus = (String, Option<Hue>);

/// In the order of the wall.
pub fn offers() -> Vec<Offer> {
    let cabinets = catalogue::CABINETS.iter().map(|&cabinet| Offer::Cabinet(cabinet));
    let daily = catalogue::dailies_on(catalogue::today()).next().map(Offer::Daily);
    let rest = [Offer::Race, Offer::Party, Offer::Watch, Offer::Settings, Offer::Help];
    cabinets.chain(daily).chain(rest).collect()
}

/// The cabinet's level that the player has played most; for a newcomer, the one it offers first.
fn favourite(cabinet: &'static dyn Cabinet, cx: &Context) -> Option<Level> {
    let own = || {
        catalogue::levels_of(cabinet.label())
            .filter(|level| level.room.is_none() && level.lesson.is_none())
    };
    let played =
        |level: &'static Level| Some((cx.visitor.profile.levels.get(&level.id)?.games, level));
    let most_played = own().filter_map(played).max_by_key(|(games, _)| *games);
    (most_played.map(|(_, level)| level.clone()))
        .or_else(|| cabinet.picker()?.highlighted(cx.settings()))
        .or_else(|| own().next().cloned())
}

/// What choosing a cabinet leads to.
pub fn open_cabinet(cabinet: &'static dyn Cabinet, cx: &Context) -> Option<Effect> {
    match cabinet.picker() {
        Some(picker) => Some(Effect::Open(Box::new(Levels::new(cabinet, picker)))),
        // The choice of opponent also leads to the levels for one.
        None => {
            let for_two = catalogue::level_for_two(cabinet.label()).cloned();
            for_two.or_else(|| favourite(cabinet, cx)).map(Effect::start)
        }
    }
}

impl Offer {
    pub fn name(self) -> &'static str {
        match self {
            Self::Cabinet(cabinet) => cabinet.label().name,
            Self::Daily(_) => "Daily",
            Self::Race => "Race",
            Self::Party => "Party",
            Self::Watch => "Watch",
            Self::Settings => "Settings",
            Self::Help => "Help",
        }
    }

    pub fn artwork(self) -> Artwork {
        match self {
            Self::Cabinet(cabinet) => cabinet.artwork(),
            Self::Daily(_) => art::DAILY,
            Self::Race => art::RACE,
            Self::Party => art::PARTY,
            Self::Watch => art::WATCH,
            Self::Settings => art::SETTINGS,
            Self::Help => art::HELP,
        }
    }

    /// The level that stands for it, with its leaderboard.
    pub fn level(self, cx: &Context) -> Option<Level> {
        match self {
            Self::Cabinet(cabinet) => favourite(cabinet, cx),
            Self::Daily(daily) => catalogue::level(&daily.id()),
            Self::Race => catalogue::LEVELS.iter().find(|level| level.is_race()).cloned(),
            Self::Party | Self::Watch | Self::Settings | Self::Help => None,
        }
    }

    /// What it is, in a line.
    pub fn about(self, cx: &Context) -> &'static str {
        match self {
            Self::Party => "Races, co-op and matches with friends, under one code.",
            Self::Watch => "See others play, as it happens.",
            Self::Settings => "Themes, sound, and keys of your own.",
            Self::Help => "The rules and the keys of every game.",
            _ => self.level(cx).map_or("", |level| level.blurb),
        }
    }

    pub fn card(self, cx: &Context) -> Card {
        let (status, status_hue) = self.status(cx);
        Card { art: self.artwork(), name: self.name().into(), status, status_hue }
    }

    fn status(self, cx: &Context) -> OfferStatus {
        match self {
            Self::Cabinet(cabinet) => cabinet_status(cabinet, cx),
            Self::Daily(daily) => {
                let attempt = Attempt::in_profile(daily, &cx.visitor.profile);
                let (words, hue) = today::status(daily, attempt, Card::SIZE.width);
                (words.into(), hue)
            }
            Self::Race => Card::busy_status(cx.crowd.racers_waiting, "waiting", "be fastest"),
            Self::Party => Card::busy_status(open_rooms::listed(cx).len(), "open", "co-op, more"),
            Self::Watch => Card::busy_status(cx.crowd.live_games, "live", "live games"),
            Self::Settings => ("theme, keys".into(), None),
            Self::Help => ("how to play".into(), None),
        }
    }

    /// Opens its screen, or else gives the tab that it leads to.
    pub fn open(self, cx: &mut Context) -> Option<Tab> {
        match self {
            Self::Cabinet(cabinet) => cx.effects.extend(open_cabinet(cabinet, cx)),
            Self::Daily(_) => return Some(Tab::Today),
            Self::Watch => return Some(Tab::People),
            Self::Race => cx.open(Together::new(Level::is_race)),
            Self::Party => cx.open(Together::new(Level::is_for_party)),
            Self::Settings => cx.open(SettingsScreen::default()),
            Self::Help => cx.open(Help::new(None)),
        }
        None
    }
}

/// The most pressing thing that there is to say.
fn cabinet_status(cabinet: &'static dyn Cabinet, cx: &Context) -> OfferStatus {
    let label = cabinet.label();
    let is_own =
        |id: &LevelId| catalogue::fixed_level(id).is_some_and(|level| level.cabinet == label);
    match cx.matches.iter().filter(|(open, seat)| is_own(&open.level) && open.awaits(*seat)).count()
    {
        0 => {}
        1 => return ("▸ your turn".into(), Some(Hue::Pink)),
        waiting => return (format!("▸ {waiting} matches"), Some(Hue::Pink)),
    }
    let playing = cx.crowd.games.iter().filter(|(_, activity)| is_own(&activity.level)).count();
    if catalogue::world_level().is_some_and(|level| level.cabinet == label) {
        let others = cx.crowd.others.iter().filter_map(|(_, level)| level.as_ref());
        return Card::busy_status(others.filter(|id| is_own(id)).count(), "there", "one world");
    }
    if playing > 0 {
        return (format!("● {playing} playing"), Some(Hue::Mint));
    }
    if cx.visitor.profile.games_under_way().any(|save| is_own(&save.level)) {
        return ("paused".into(), None);
    }
    let status = match favourite(cabinet, cx).and_then(|level| cx.best(&level)) {
        Some(best) => format!("best {best}"),
        None if catalogue::level_for_two(cabinet.label()).is_some() => "for two".into(),
        None if cabinet.picker().is_some() => "any level".into(),
        None => "high score".into(),
    };
    (status, None)
}
