//! Opening the game that answers a dare.

use crate::{
    cabinet::{Level, Move},
    friends::Chase,
    games::catalogue,
    players::Player,
    pool::Requester,
    referee::{GameId, Ghost},
    rooms::Services,
    store::{Store, with_timeout},
};

pub const NO_SUCH_DARE: &str = "that dare has been answered, or has run out";

/// The level and the id of one of the player's dares; without an id, of the oldest.
pub async fn find_dare(
    store: &Store,
    player: &Player,
    id: Option<GameId>,
) -> Result<(Level, GameId), String> {
    let mailbox = with_timeout(store.mailbox(player)).await.map_err(|why| why.for_player())?;
    let found = mailbox.dares.iter().find(|dare| id.is_none_or(|id| dare.id == id));
    let dare = found.ok_or(if id.is_some() { NO_SUCH_DARE } else { "no dare waits for you" })?;
    let level = catalogue::level(&dare.level.for_dares());
    Ok((level.ok_or("this version does not have that game")?, dare.id))
}

/// With the opening that gives the sender's board. `None` if the dare is gone.
pub(super) async fn chase(
    services: &Services,
    player: &Player,
    requester: Requester,
    level: &Level,
    id: GameId,
) -> Result<Option<(Chase, Vec<Move>)>, String> {
    let found = with_timeout(services.store.dare(player, id)).await;
    let Some((dare, run)) = found.map_err(|why| why.for_player())? else { return Ok(None) };
    let opening = match catalogue::cabinet(level.cabinet.command) {
        Some(cabinet) if !level.is_puzzle() => cabinet.opening_of(&run),
        _ => run.first().map(|deal| deal.what.clone()).into_iter().collect(),
    };
    let level = level.clone();
    let ghost = services.pool.run(requester, move || Ghost::of(&level, &run)).await;
    let ghost = ghost.ok().and_then(Result::ok).ok_or("that dare cannot be opened just now")?;
    Ok(Some((Chase { dare, ghost }, opening)))
}
