//! The result of a game for one, as text.

use std::time::Instant;

use futures_util::future::BoxFuture;

use super::{game::outcome_in_words, visit::TextVisit};
use crate::{
    cabinet::{Measure, Tries},
    leaderboards::Placing,
    referee::Finished,
    store::{self, Error},
    support::sync::or_never,
    ui::format,
};

type PendingResult = BoxFuture<'static, store::Result<Option<Placing>>>;

pub struct TextEnding {
    pub game: Finished,
    /// `None` once the store has answered.
    recording: Option<PendingResult>,
    pub recorded_at: Option<Instant>,
    placing: Option<Placing>,
    /// Why the store did not take it.
    failure: Option<Error>,
}

impl TextEnding {
    /// `recording` is `None` for a game that never began, and so has no result to store.
    pub fn new(game: Finished, recording: Option<PendingResult>) -> Self {
        Self { game, recording, recorded_at: None, placing: None, failure: None }
    }

    pub fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    /// Never resolves a second time. Can be cancelled.
    pub async fn until_recorded(&mut self, visit: &TextVisit) {
        let placed = or_never(self.recording.as_mut()).await;
        self.recording = None;
        let placing = match placed {
            Ok(placing) => placing,
            Err(error) => {
                self.failure = Some(error);
                return;
            }
        };
        self.recorded_at = Some(Instant::now());
        self.placing = placing;
        visit.arcade.notices.announce_result(&visit.player, &self.game, placing);
    }

    pub fn in_words(&self) -> String {
        let Finished { summary, measure, marks, .. } = &self.game;
        let mut sentences: Vec<String> = vec![outcome_in_words(summary.outcome).into()];
        match (measure.of(summary), measure) {
            (Some(result), Measure::Time) => {
                sentences.push(format!("Time: {} seconds.", measure.show(result)))
            }
            (Some(result), Measure::Tries) => {
                let tries = Tries::unpacked(result).count_in_words();
                sentences
                    .push(format!("It took {tries} and {} seconds.", format::time(summary.time)))
            }
            (Some(result), _) => sentences.push(format!("Score: {}.", measure.show(result))),
            (None, _) => {}
        }
        if let Some(Placing { view, rank, is_best, .. }) = self.placing {
            let is_achievement =
                measure.of(summary).is_some_and(|result| measure.is_achievement(result));
            let best = if !is_achievement {
                "It ranks"
            } else if is_best {
                "Your best yet! It ranks"
            } else {
                "Your best still ranks"
            };
            sentences.push(format!("{best} {rank} among {}.", view.title()));
        } else if marks.hinted || marks.practice {
            sentences.push("A game with a hint, or for practice, does not rank.".into());
        }
        if let Some(error) = &self.failure {
            sentences.push(format!("This result was not saved: {}.", error.for_player()));
        } else if self.is_recording() {
            sentences.push(
                "This result is not saved yet: saving is delayed until the store is back.".into(),
            );
        }
        sentences.join(" ")
    }
}
