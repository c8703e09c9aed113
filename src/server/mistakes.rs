//! A player's latest losses, posed again as a lesson.

use crate::{
    cabinet::{ExerciseFromLoss, Level, Move, Outcome},
    games::catalogue,
    players::Player,
    pool::Requester,
    referee::Finished,
    rooms::Services,
    store::{RECENT_REPLAYS, with_timeout},
};

/// For one sitting.
const MOST_EXERCISES: usize = 8;

/// The lesson's opening, from the losses that no sitting has passed, the latest first. A daily or a
/// shared board is left out, since its mines may still be a secret.
pub async fn pose(
    services: &Services,
    player: &Player,
    requester: Requester,
    lesson: &Level,
    from_loss: ExerciseFromLoss,
) -> Result<Vec<Move>, &'static str> {
    const NOT_NOW: &str = "your lost games cannot be read just now; try again in a moment";
    let Services { store, pool, .. } = services;
    let games =
        with_timeout(store.history(player, None, RECENT_REPLAYS)).await.map_err(|_| NOT_NOW)?;
    let log_of = async |game: &Finished| {
        with_timeout(store.finished_log(game.id)).await.map_err(|_| NOT_NOW)
    };
    // A sitting is later than its losses, so it comes first here.
    let mut passed: Vec<Move> = Vec::new();
    let mut opening = Vec::new();
    for game in &games {
        if game.level == lesson.id && game.summary.outcome == Outcome::Won {
            passed.extend(log_of(game).await?.into_iter().map(|entry| entry.what));
        }
        let is_own = |level: &Level| level.cabinet == lesson.cabinet && level.is_free_play();
        let level = catalogue::level(&game.level).filter(is_own);
        let Some(level) = level.filter(|_| game.summary.outcome == Outcome::Lost) else { continue };
        let log = log_of(game).await?;
        let exercise =
            pool.run(requester, move || from_loss(&level, &log)).await.map_err(|_| NOT_NOW)?;
        opening.extend(exercise.filter(|what| !passed.contains(what)));
        if opening.len() == MOST_EXERCISES {
            break;
        }
    }
    Ok(opening)
}
