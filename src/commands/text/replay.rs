//! A finished game, a move at a time, as text.

use super::{
    game::{Instruction, ShownGame, Standing, TextGame},
    visit::TextVisit,
};
use crate::{
    cabinet::{Refusal, Status},
    players::Profile,
    referee::{GameId, Replay},
    store::Recording,
};

pub struct TextReplay {
    recording: Recording,
    replay: Replay,
}

impl TextReplay {
    pub async fn open(visit: &TextVisit, profile: &Profile, id: GameId) -> Result<Self, String> {
        let (recording, log) = visit.arcade.replays.open(id, profile, visit.requester()).await?;
        if log.level.is_real_time {
            return Err(format!("{} moves too fast for text", log.level.cabinet.name));
        }
        let mut replay = Replay::new(log);
        replay.seek_turn(0);
        Ok(Self { recording, replay })
    }
}

impl TextGame for TextReplay {
    const WORDS: &[(&str, &str)] = &[
        ("next", "go on a move"),
        ("back", "go back a move"),
        ("first", "go to the start"),
        ("last", "go to the end"),
    ];

    fn standing(&self) -> Standing<'_> {
        let Self { recording, replay } = self;
        let title =
            format!("Replay of {}, played by {}.", replay.log.level.path(), recording.players());
        let is_at_end = replay.next().is_none();
        let next = replay.log.entries.get(replay.shown());
        let written = next
            .zip(replay.game.notation())
            .and_then(|(next, notation)| notation.write(&next.what));
        let situation = match written {
            _ if is_at_end => format!("The end: {}", recording.verdict()),
            Some(line) => format!("Type next to see the move: {line}"),
            None => "Type next to go on.".into(),
        };
        let position = ShownGame {
            id: recording.game.public_id(),
            game: &*replay.game,
            length: replay.shown(),
            is_withheld: false,
        };
        let status = if is_at_end {
            Status::Over(recording.game.summary.outcome)
        } else {
            replay.game.status()
        };
        Standing { position: Some(position), status, ..Standing::onlooker(title, situation) }
    }

    fn is_finished(&self) -> bool {
        true
    }

    async fn obey(&mut self, instruction: Instruction) -> Result<(), Refusal> {
        let turn = self.replay.turn();
        match instruction {
            Instruction::Word("next") if self.replay.next().is_none() => {
                return Err(Refusal::new("That was the last move."));
            }
            Instruction::Word("back") if turn == 0 => {
                return Err(Refusal::new("This is the start."));
            }
            Instruction::Word("next") => self.replay.seek_turn(turn + 1),
            Instruction::Word("back") => self.replay.seek_turn(turn - 1),
            Instruction::Word("last") => self.replay.seek_turn(usize::MAX),
            Instruction::Word(_) | Instruction::New => self.replay.seek_turn(0),
            _ => return Err(Refusal::new("You are only looking on.")),
        }
        Ok(())
    }

    async fn changed(&mut self) -> Result<(), String> {
        std::future::pending().await
    }
}
