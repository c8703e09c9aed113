//! The loop of text play: read a line, have the game obey it, and say what is new.

use std::time::Duration;

use tokio::time::timeout;

use super::{
    game::{Instruction, Standing, TextGame},
    lines::{EndOfInput, LineReader, Typed},
    narrator::{Narration, Narrator},
    notices::TextNotices,
    visit::TextVisit,
};
use crate::{
    cabinet::{Game, Reading, Refusal, Viewer},
    presence::{Activity, Attendance},
    referee::Stake,
    session::{Gone, Output},
};

const PLAYERS_HELP: &str = "new: start another game\nresign: give this one up";
pub const COMMON_HELP: &str = "show: say the whole position again\nmenu: save, and go to the prompt for commands\nquit: save and leave";
/// How long the end of input waits for the bot.
const LAST_ANSWER_WITHIN: Duration = Duration::from_secs(5);

/// Plays one game for a text visit.
pub struct Driver<'a> {
    pub visit: &'a TextVisit,
    pub output: &'a Output,
    pub lines: &'a mut LineReader,
    pub attendance: &'a mut Attendance,
    pub narrator: Narrator,
    pub notices: &'a mut TextNotices,
}

/// Why play has stopped.
pub enum Stop {
    Input(EndOfInput),
    Restart,
    /// The player wants the prompt.
    Menu,
    /// The game cannot go on, for the reason in this sentence.
    Game(String),
}

impl From<Gone> for Stop {
    fn from(Gone: Gone) -> Self {
        Self::Input(EndOfInput::Gone)
    }
}

impl Driver<'_> {
    /// Plays until the player or the game stops. Gives what leaving it had to say, too.
    pub async fn play(
        mut self,
        mut game: impl TextGame,
        warning: Option<&str>,
    ) -> (Stop, Option<String>) {
        let opening = self.visit.opening(warning);
        let mut went_on = self.answer(&mut game, Ok(opening)).await;
        let stop = loop {
            match went_on {
                Ok(()) => went_on = self.step(&mut game).await,
                Err(stop) => break stop,
            }
        };
        (stop, game.leave().await)
    }

    async fn step<G: TextGame>(&mut self, game: &mut G) -> Result<(), Stop> {
        self.show_to_others(game);
        let broadcast = self.attendance.broadcast();
        tokio::select! {
            biased;
            () = self.visit.arcade.closing.cancelled() => Err(Stop::Restart),
            changed = game.changed() => self.tell_change(game, changed).await,
            announcement = self.notices.next() => self.announce(announcement).await,
            () = self.lines.ready() => match self.lines.take(self.output).await {
                None => Ok(()),
                Some(Typed::End(end)) => {
                    // So that a script which sends one move a visit gets on with its game.
                    while end == EndOfInput::Left && game.owes_answer() {
                        let Ok(changed) = timeout(LAST_ANSWER_WITHIN, game.changed()).await else { break };
                        self.tell_change(game, changed).await?;
                    }
                    Err(Stop::Input(end))
                }
                Some(Typed::TooLong) => self.answer(game, Err(Refusal::new("That line is too long."))).await,
                Some(Typed::Line(line)) => self.take_line(game, &line).await,
            },
            () = broadcast.audience_changed() => Ok(()),
        }
    }

    pub async fn announce(&self, announcement: Option<String>) -> Result<(), Stop> {
        match announcement {
            Some(text) if self.visit.is_program() => self.output.complain(&text).await,
            Some(text) => self.output.print(&text).await?,
            None => {}
        }
        Ok(())
    }

    async fn tell_change(
        &mut self,
        game: &mut impl TextGame,
        changed: Result<(), String>,
    ) -> Result<(), Stop> {
        changed.map_err(Stop::Game)?;
        self.lines.note_activity();
        let narration = self.narrate(game);
        if narration.is_empty() {
            Ok(())
        } else {
            self.say(game, narration, Ok(String::new())).await
        }
    }

    fn show_to_others(&mut self, game: &impl TextGame) {
        let player = &self.visit.player;
        let standing = game.standing();
        let position = standing.position.map(|position| position.game);
        let stake = if standing.status.is_over() { Stake::Over } else { Stake::of(position) };
        let activity =
            standing.playing.map(|level| Activity::new(level, position, stake, &player.settings));
        self.attendance.report(&self.notices.name, activity);
        self.attendance.show(|earlier| game.live(earlier));
    }

    /// A move comes before a room's own words, since "start" and "ready" are guesses too.
    fn is_move(&self, game: &impl TextGame, line: &str) -> bool {
        let Standing { viewer, is_own_turn, .. } = game.standing();
        let notation = self.narrator.game().and_then(Game::notation).filter(|_| is_own_turn);
        notation.is_some_and(|notation| matches!(notation.read(viewer, line), Ok(Reading::Move(_))))
    }

    async fn take_line<G: TextGame>(&mut self, game: &mut G, line: &str) -> Result<(), Stop> {
        let folded = line.to_lowercase();
        let words: Vec<&str> = folded.split([' ', ',']).filter(|word| !word.is_empty()).collect();
        let is_move = self.is_move(game, line);
        if !is_move && let Some(answer) = game.take_phrase(&words).await {
            return self.answer(game, answer).await;
        }
        let own_word = G::WORDS.iter().find(|(word, _)| !is_move && *word == folded);
        let answer = match (folded.as_str(), own_word) {
            ("menu", _) if !self.visit.is_program() => return Err(Stop::Menu),
            ("quit" | "exit", _) => {
                if self.visit.is_program() {
                    self.answer(game, Ok(String::new())).await?;
                }
                return Err(Stop::Input(EndOfInput::Left));
            }
            ("", _) => Ok(String::new()),
            ("help" | "?", _) => Ok(self.help(game)),
            ("show", _) => {
                self.narrator.start_over();
                Ok(String::new())
            }
            ("new", _) => obey(game, Instruction::New).await,
            ("resign", _) => obey(game, Instruction::Resign).await,
            (_, Some((word, _))) => obey(game, Instruction::Word(word)).await,
            _ => tokio::select! {
                biased;
                answer = self.take_notation(game, line) => answer,
                () = self.visit.arcade.closing.cancelled() => return Err(Stop::Restart),
                () = self.lines.inbox().closed() => return Err(Gone.into()),
            },
        };
        self.answer(game, answer).await
    }

    /// A move or a question in the game's own words.
    async fn take_notation(&self, game: &mut impl TextGame, line: &str) -> Result<String, Refusal> {
        let Standing { viewer, status, .. } = game.standing();
        let is_over_for_player = status.is_over() && viewer != Viewer::Watcher;
        let game_over = || Refusal::new("The game is over. Type new for another, or help.");
        let reading = match self.narrator.game().and_then(Game::notation) {
            Some(notation) => notation
                .read(viewer, line)
                .map_err(|why| if is_over_for_player { game_over() } else { why })?,
            None => return Err(Refusal::new("The game has not begun.")),
        };
        let pool = &self.visit.arcade.pool;
        match reading {
            Reading::Answer(answer) => Ok(answer),
            // It may tell the best move.
            Reading::SlowAnswer(_) if !game.is_finished() => {
                Err(Refusal::new("That has to wait until the game is over."))
            }
            Reading::SlowAnswer(work) => pool.run(self.visit.requester(), work).await,
            _ if viewer == Viewer::Watcher => Err(Refusal::new("You are only looking on.")),
            _ if is_over_for_player => Err(game_over()),
            Reading::Move(what) => obey(game, Instruction::Move(what)).await,
            Reading::Work(work) => match pool.run(self.visit.requester(), work).await?? {
                Some(what) => obey(game, Instruction::Chance(what)).await,
                None => Ok(String::new()),
            },
        }
    }

    fn help<G: TextGame>(&self, game: &G) -> String {
        let notation = self.narrator.game().and_then(Game::notation);
        let mut lines: Vec<String> = notation.map(|notation| notation.help()).into_iter().collect();
        let words = G::WORDS.iter().filter(|(word, _)| game.has_use_for(word));
        lines.extend(words.chain(G::PHRASES).map(|(word, help)| format!("{word}: {help}")));
        match game.standing().viewer {
            Viewer::Seat(_) => lines.push(PLAYERS_HELP.into()),
            Viewer::Watcher => {
                lines.insert(0, "You are looking on, so you can ask but not move.".into())
            }
        }
        lines.push(COMMON_HELP.into());
        lines.join("\n")
    }

    async fn answer(
        &mut self,
        game: &mut impl TextGame,
        answer: Result<String, Refusal>,
    ) -> Result<(), Stop> {
        let narration = self.narrate(game);
        self.say(game, narration, answer).await
    }

    fn narrate(&mut self, game: &mut impl TextGame) -> Narration {
        let mut narration = self.narrator.narrate(&game.standing());
        let mut sentences = game.take_news();
        sentences.extend(Some(narration.situation).filter(|situation| !situation.is_empty()));
        // A program gets the link in a field, and no extra object is sent just for it.
        let link = self.link(game).filter(|_| !self.visit.is_program());
        sentences.extend(self.narrator.tell_link(link));
        narration.situation = sentences.join("\n");
        narration
    }

    fn link(&self, game: &impl TextGame) -> Option<String> {
        self.visit.arcade.venue.link_to(game.stored_game()?)
    }

    async fn say(
        &mut self,
        game: &mut impl TextGame,
        narration: Narration,
        answer: Result<String, Refusal>,
    ) -> Result<(), Stop> {
        let in_lines = |parts: &[&str]| {
            parts.iter().copied().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
        };
        let text = if self.visit.is_program() {
            let message = in_lines(&[&narration.situation, answer.as_deref().unwrap_or_default()]);
            let mut object = self.narrator.json(&game.standing(), answer.as_ref().err(), &message);
            if let Some(party) = game.party() {
                object["party"] = party;
            }
            if let Some(link) = self.link(game) {
                object["link"] = link.into();
            }
            object.to_string()
        } else {
            let answer = answer.unwrap_or_else(|refusal| refusal.to_string());
            in_lines(&[&narration.title, &narration.position, &narration.situation, &answer])
        };
        if !text.is_empty() {
            self.output.print(&text).await?;
        }
        Ok(())
    }
}

/// What it changes is told by the narrator, so it has no answer of its own.
async fn obey(game: &mut impl TextGame, instruction: Instruction) -> Result<String, Refusal> {
    game.obey(instruction).await?;
    Ok(String::new())
}
