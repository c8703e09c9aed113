//! Where a visit that plays begins.

use crate::{
    cabinet::{Cabinet, Label, Level, TimeControl},
    games::catalogue,
    matches::{Match, MatchEntrance, Pace},
    players::Name,
    referee::GameId,
    rooms::Entrance,
    screens::Visitor,
    server::Arcade,
    store::{MatchExtent, with_timeout},
};

pub enum Destination {
    /// The lobby, or the game that the player left.
    Usual,
    /// Its choice of level or of opponent; of a puzzle, the player's usual level.
    Cabinet(&'static dyn Cabinet),
    Level(Box<Level>),
    /// Its list of lessons.
    School(Label),
    /// The choice of opponent, with a clock already chosen.
    Opponents(Box<Level>, Option<TimeControl>),
    Match(MatchEntrance),
    Room(Box<Entrance>),
    /// The game that answers this dare, or else the oldest.
    Dare(Option<GameId>),
    Replay(GameId),
    /// A room's or an invitation's code as it was typed: a wrong one is not a wrong call.
    Code(String),
    Watch(Name),
}

impl Destination {
    /// What the player was in when they left, if they should go back to it.
    pub async fn left_at(arcade: &Arcade, visitor: &Visitor) -> Option<Self> {
        let player = &visitor.player;
        let open_save =
            visitor.profile.saves.iter().find(|save| Some(&save.level) == player.at_game.as_ref());
        let level = player.at_game.as_ref().and_then(catalogue::level);
        if let Some(level) = level.as_ref().filter(|level| level.matches.is_some()) {
            let open = with_timeout(arcade.matches.list(player, MatchExtent::Open))
                .await
                .unwrap_or_default();
            let is_there = |own: &Match| own.level == level.id && own.pace != Pace::Correspondence;
            // A person who is waiting comes before the bot.
            let latest = open
                .into_iter()
                .map(|(own, _)| own)
                .filter(is_there)
                .max_by_key(|own| (own.bot().is_none(), own.since));
            if let Some(latest) = latest {
                return Some(Self::Match(MatchEntrance::Own(latest.id)));
            }
        }
        if !visitor.is_guest
            && let Some(code) = arcade.rooms.holding(player.id, open_save).await
        {
            return Some(Self::Code(code.to_string()));
        }
        open_save.and(level).map(|level| Self::Level(level.into()))
    }
}
