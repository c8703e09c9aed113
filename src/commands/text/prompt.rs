//! A text visit from start to end: the game that was asked for, or else a prompt for commands.

use super::{
    driver::{Driver, Stop},
    lines::{EndOfInput, LineReader, Typed},
    narrator::Narrator,
    notices::TextNotices,
    replay::TextReplay,
    room::TextRoom,
    solo::TextSolo,
    versus::TextMatch,
    visit::TextVisit,
    watch::TextWatch,
    world,
};
use crate::{
    cabinet::{Cabinet, Level},
    commands::{
        help,
        parse::{self, Command, Invocation, Service},
        reports,
        request::Terminal,
    },
    games::catalogue,
    matches::MatchEntrance,
    presence::Attendance,
    rooms::{Entrance, JoinError, RoomCode},
    screens::{Venue, Visitor},
    server::dares,
    session::{Destination, Failure, Output, farewell},
    store::with_timeout,
};

const NAMELESS: &str =
    "The others see a name that you did not choose. The command name NEW changes it.";

struct Prompt<'a> {
    visit: TextVisit,
    visitor: Visitor,
    output: &'a Output,
    lines: LineReader,
    attendance: Attendance,
    notices: TextNotices,
}

pub async fn run(
    visit: TextVisit,
    visitor: Visitor,
    destination: Destination,
    lines: LineReader,
    output: &Output,
) -> Result<(), Failure> {
    let attendance = visit.arcade.presence.arrive(&visitor.player);
    let notices = TextNotices::new(&visit.arcade, &visitor.player);
    let mut prompt = Prompt { visit, visitor, output, lines, attendance, notices };
    let left_at = match destination {
        Destination::Usual => Destination::left_at(&prompt.visit.arcade, &prompt.visitor).await,
        _ => None,
    };
    let mut left = match left_at {
        Some(left_at) => match prompt.play(left_at).await {
            Err(Failure::Failed(_) | Failure::WrongCall(_)) => {
                prompt.play_or_ask(destination).await?
            }
            played => played?,
        },
        None => prompt.play_or_ask(destination).await?,
    };
    while let (Stop::Menu, kept) = &left {
        if let Some(kept) = kept {
            output.print(kept).await?;
        }
        left = prompt.play_or_ask(Destination::Usual).await?;
    }
    let (stop, kept) = left;
    prompt.say_goodbye(stop, kept).await
}

/// Why play stopped, and what leaving the game had to say.
type Played = Result<(Stop, Option<String>), Failure>;

fn choices(level: &Level) -> String {
    let game = level.cabinet.command;
    let has_daily = catalogue::cabinet(game).is_some_and(|cabinet| cabinet.dailies().is_some());
    let daily = if has_daily { format!("\ndaily {game}: today's puzzle") } else { String::new() };
    format!(
        "{game} --bot 1: against the bot, from 1 to 6\n\
         {game} --quick: now, against a stranger\n\
         {game} --friend: now, against a friend who is given a code\n\
         challenge NAME {game}: at three days a move\n\
         matches, then match ID: go on with one of yours{daily}"
    )
}

/// What to say if the destination leaves a choice to the player.
fn question(destination: &Destination, venue: &Venue) -> Option<String> {
    match destination {
        Destination::Usual => {
            let is_playable = |cabinet: &&&dyn Cabinet| {
                catalogue::levels_of(cabinet.label()).any(|level| !level.is_real_time)
            };
            let games: Vec<&str> = catalogue::CABINETS
                .iter()
                .filter(is_playable)
                .map(|cabinet| cabinet.label().command)
                .collect();
            Some(format!(
                "{}, in text. Type a game: {}. Or type daily, party, scores, waiting, help or quit.",
                venue.title,
                games.join(", ")
            ))
        }
        Destination::Opponents(level, _) => {
            Some(format!("{}. Type one of these.\n{}", level.path(), choices(level)))
        }
        _ => None,
    }
}

impl Prompt<'_> {
    async fn play_or_ask(&mut self, destination: Destination) -> Played {
        let Some(question) = question(&destination, &self.visit.arcade.venue) else {
            return self.play(destination).await;
        };
        if self.visit.is_program() {
            return Err(Failure::WrongCall(
                "name a game, and for a game of two its opponent: --bot 1..6, --quick or --friend"
                    .into(),
            ));
        }
        self.output.print(&question).await?;
        loop {
            self.attendance.report(&self.notices.name, None);
            self.attendance.show(|_| None);
            tokio::select! {
                () = self.visit.arcade.closing.cancelled() => return Ok((Stop::Restart, None)),
                announcement = self.notices.next() => {
                    if let Some(text) = announcement {
                        self.output.print(&text).await?;
                    }
                    continue;
                }
                () = self.lines.ready() => {}
            }
            let played = match self.lines.take(self.output).await {
                None => Ok(None),
                Some(Typed::End(end)) => return Ok((Stop::Input(end), None)),
                Some(Typed::TooLong) => Err(Failure::WrongCall("that line is too long".into())),
                Some(Typed::Line(line)) => self.take_command(&line).await,
            };
            match played {
                Ok(Some(played)) => return Ok(played),
                Ok(None) => {}
                Err(Failure::Failed(why) | Failure::WrongCall(why)) => {
                    self.output.print(&format!("Sorry, {why}.")).await?;
                }
                Err(gone) => return Err(gone),
            }
        }
    }

    /// `None` if the prompt goes on.
    async fn take_command(
        &mut self,
        line: &str,
    ) -> Result<Option<(Stop, Option<String>)>, Failure> {
        if ["quit", "exit"].iter().any(|word| line.eq_ignore_ascii_case(word)) {
            return Ok(Some((Stop::Input(EndOfInput::Left), None)));
        }
        let arcade = self.visit.arcade.clone();
        // An earlier command or game may have changed the name, the tallies or the saves.
        if let Ok(Some((player, profile))) =
            with_timeout(arcade.store.profile(&self.visitor.player)).await
        {
            self.attendance.set_visible(player.settings.is_visible());
            self.notices.name = player.name.clone();
            self.visit.player = player.clone();
            self.visitor.player = player;
            self.visitor.profile = profile;
            self.visitor.is_enrolled = true;
        }
        let Invocation { command, json, .. } =
            parse::parse(line.as_bytes(), Terminal::Dumb, arcade.limits.command_bytes)?;
        match command {
            Command::Help(topic) => {
                self.output.print(&help::page(topic.as_deref(), &arcade.venue, false)).await?
            }
            Command::Player(Service::Report(report)) => {
                reports::print(
                    &arcade,
                    self.visitor.clone(),
                    self.visit.requester(),
                    report,
                    json,
                    self.output,
                )
                .await?;
            }
            Command::Player(Service::Text(destination)) => {
                match question(&destination, &arcade.venue) {
                    Some(question) => self.output.print(&question).await?,
                    None => return self.play(destination).await.map(Some),
                }
            }
            _ => {
                return Err(Failure::WrongCall(
                    "that command needs a connection of its own".into(),
                ));
            }
        }
        Ok(None)
    }

    async fn play(&mut self, destination: Destination) -> Played {
        let visit = &self.visit;
        let profile = &self.visitor.profile;
        let driver = Driver {
            visit,
            output: self.output,
            lines: &mut self.lines,
            attendance: &mut self.attendance,
            narrator: Narrator::default(),
            notices: &mut self.notices,
        };
        let is_nameless =
            !self.visitor.player.is_named && !self.visitor.is_guest && !visit.is_program();
        let naming = is_nameless.then_some(NAMELESS);
        let turned_away = |why: JoinError| Failure::Failed(why.to_string());
        let mut dare = None;
        let level = match destination {
            Destination::Level(level) => *level,
            Destination::Dare(id) => {
                let found = dares::find_dare(&visit.arcade.store, &visit.player, id).await;
                let (level, id) = found.map_err(Failure::Failed)?;
                dare = Some(id);
                level
            }
            Destination::School(cabinet) => profile
                .next_lesson(cabinet)
                .cloned()
                .ok_or(Failure::WrongCall("name a lesson".into()))?,
            Destination::Cabinet(cabinet) => profile
                .usual_level(cabinet.label())
                .ok_or(Failure::WrongCall("name a level".into()))?,
            Destination::Match(entrance) => {
                return Ok(driver.play(TextMatch::enter(visit, entrance).await?, None).await);
            }
            Destination::Room(entrance) => {
                entrance.level().map_or(Ok(()), check_is_for_text)?;
                let game = TextRoom::enter(visit, *entrance).await.map_err(turned_away)?;
                return Ok(driver.play(game, naming).await);
            }
            Destination::Code(code) => {
                let code: RoomCode = code.parse().map_err(turned_away)?;
                return Ok(match TextRoom::enter(visit, Entrance::Code(code)).await {
                    Err(JoinError::Unknown) => {
                        let invitation = MatchEntrance::Code(code.to_string());
                        let game = TextMatch::enter(visit, invitation).await?;
                        driver.play(game, None).await
                    }
                    entered => driver.play(entered.map_err(turned_away)?, naming).await,
                });
            }
            Destination::Watch(name) => {
                let game = TextWatch::open(visit, profile, &name).await.map_err(Failure::Failed)?;
                return Ok(driver.play(game, None).await);
            }
            Destination::Replay(id) => {
                let game = TextReplay::open(visit, profile, id).await.map_err(Failure::Failed)?;
                return Ok(driver.play(game, None).await);
            }
            Destination::Usual | Destination::Opponents(..) => {
                return Err(Failure::WrongCall("name a game".into()));
            }
        };
        check_is_for_text(&level)?;
        if let Some(game) = level.world {
            return world::play(driver, &level, game, naming).await;
        }
        if level.room.is_some() {
            let game = TextRoom::enter(visit, Entrance::New(level)).await.map_err(turned_away)?;
            return Ok(driver.play(game, naming).await);
        }
        let (game, warning) = TextSolo::open(visit, level, dare, self.visitor.is_enrolled)
            .await
            .map_err(Failure::Failed)?;
        Ok(driver.play(game, warning).await)
    }

    /// A program's output stays one object a line, so it is told only why it was cut short.
    async fn say_goodbye(&self, stop: Stop, kept: Option<String>) -> Result<(), Failure> {
        let cut_short = match stop {
            Stop::Input(EndOfInput::Gone) => return Err(Failure::Gone),
            Stop::Input(EndOfInput::Overflow) => {
                let why = format!(
                    "more than {} bytes were sent ahead of their answers, and the rest was not read",
                    LineReader::BYTES_AHEAD
                );
                return Err(Failure::Failed(why));
            }
            Stop::Input(EndOfInput::Left) | Stop::Menu => None,
            Stop::Input(EndOfInput::Idle) => Some(farewell::IDLE.into()),
            Stop::Restart => Some(farewell::RESTART.into()),
            Stop::Game(why) => Some(why),
        };
        let way_back = self.way_back().await;
        if self.visit.is_program() {
            for line in cut_short.into_iter().chain(way_back) {
                self.output.complain(&line).await;
            }
            return Ok(());
        }
        let first = cut_short.unwrap_or(farewell::LEFT.into());
        let lines: Vec<String> = [first].into_iter().chain(kept).chain(way_back).collect();
        Ok(self.output.print(&lines.join("\n")).await?)
    }

    /// For a guest who now has something to come back to.
    async fn way_back(&self) -> Option<String> {
        let arcade = &self.visit.arcade;
        let code = self.visitor.code.as_ref()?;
        let is_unknown =
            matches!(with_timeout(arcade.store.profile(&self.visitor.player)).await, Ok(None));
        (!is_unknown).then(|| format!("{} {}", farewell::WAY_BACK, arcade.venue.ssh(code)))
    }
}

fn check_is_for_text(level: &Level) -> Result<(), Failure> {
    if !level.is_real_time {
        return Ok(());
    }
    Err(Failure::WrongCall(format!(
        "{} moves by itself, so it cannot be played as text; it needs a terminal such as xterm",
        level.cabinet.name
    )))
}
