//! The shared world in text. It has no log to narrate, and says nothing unless it is asked, so it has
//! a loop of its own.

mod explorer;
mod report;

use self::{explorer::Explorer, report::Report};
use super::{
    driver::{Driver, Stop},
    lines::{EndOfInput, Typed},
};
use crate::{
    cabinet::{Level, Refusal, world::WorldGame},
    presence::Activity,
    referee::Stake,
    session::Failure,
    world::Medium,
};

struct TextWorld<'a> {
    driver: Driver<'a>,
    explorer: Explorer,
    report: Report,
}

pub async fn play(
    driver: Driver<'_>,
    level: &Level,
    game: &'static WorldGame,
    warning: Option<&str>,
) -> Result<(Stop, Option<String>), Failure> {
    let visit = driver.visit;
    let medium = if visit.is_program() { Medium::Json } else { Medium::Words };
    let stay =
        visit.arcade.enter_world(game, &visit.player, medium).await.map_err(Failure::Failed)?;
    let name = visit.player.settings.is_visible().then(|| driver.notices.name.clone());
    let explorer = Explorer::arrive(stay, game, name).await;
    let explorer = explorer.map_err(|why| Failure::Failed(why.to_string()))?;
    let activity = Activity::new(level, None, Stake::Waiting, &visit.player.settings);
    driver.attendance.report(&driver.notices.name, Some(activity));
    let mut world = TextWorld { driver, explorer, report: Report::new(level, game) };
    let mut went_on = world.say(Ok(visit.opening(warning))).await;
    loop {
        match went_on {
            Ok(()) => went_on = world.step().await,
            // A server that stops saves the world itself.
            Err(Stop::Restart) => return Ok((Stop::Restart, None)),
            Err(stop) => return Ok((stop, world.explorer.leave().await)),
        }
    }
}

impl TextWorld<'_> {
    async fn step(&mut self) -> Result<(), Stop> {
        let Driver { visit, output, lines, notices, .. } = &mut self.driver;
        tokio::select! {
            biased;
            () = visit.arcade.closing.cancelled() => return Err(Stop::Restart),
            announcement = notices.next() => return self.driver.announce(announcement).await,
            () = lines.ready() => {}
        }
        match lines.take(output).await {
            None => Ok(()),
            Some(Typed::End(end)) => Err(Stop::Input(end)),
            Some(Typed::TooLong) => self.say(Err(Refusal::new("That line is too long."))).await,
            Some(Typed::Line(line)) => self.take_line(&line.to_lowercase()).await,
        }
    }

    async fn take_line(&mut self, line: &str) -> Result<(), Stop> {
        let is_program = self.driver.visit.is_program();
        let is_gap = |letter: char| letter.is_whitespace() || ",()".contains(letter);
        let words: Vec<&str> = line.split(is_gap).filter(|word| !word.is_empty()).collect();
        let answer = match words[..] {
            ["menu"] if !is_program => return Err(Stop::Menu),
            ["quit" | "exit"] => {
                if is_program {
                    self.say(Ok(String::new())).await?;
                }
                return Err(Stop::Input(EndOfInput::Left));
            }
            ["show" | "look"] => {
                self.report.start_over();
                self.explorer.obey(&[]).await
            }
            _ => self.explorer.obey(&words).await,
        };
        self.say(answer).await
    }

    async fn say(&mut self, answer: Result<String, Refusal>) -> Result<(), Stop> {
        let text = if self.driver.visit.is_program() {
            self.report.json(&self.explorer, &answer).to_string()
        } else {
            self.report.words(&self.explorer, answer)
        };
        if !text.is_empty() {
            self.driver.output.print(&text).await?;
        }
        Ok(())
    }
}
