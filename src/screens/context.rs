//! What screens can read, what they can ask for, and what they are told.

use std::sync::Arc;
use std::time::{Duration, Instant};

use jiff::Timestamp;

use super::screen::Screen;
use crate::cabinet::{Entry, Label, Level, Move, Refusal, Seat, Work};
use crate::games::catalogue;
use crate::leaderboards::{Ladder, Page, Placing};
use crate::matches::{Act, Match, MatchEntrance};
use crate::players::{Code, KeyPrint, Name, Player, PlayerId, Profile};
use crate::presence::Crowd;
use crate::referee::{Finished, GameId, Live, Save};
use crate::rooms::{Entrance, RoomCommand, RoomView};
use crate::sound::Cue;
use crate::store::Progress;
use crate::term::Theme;
use crate::ui::settings::Settings;
use crate::ui::{Action, Input, format};

/// What is the same for every visitor.
pub struct Venue {
    /// What comes before and after the user name in the `ssh` line.
    pub ssh_line: (String, String),
    pub title: String,
    pub greeting: String,
    pub max_pace: u32,
}

impl Venue {
    pub fn ssh(&self, user: impl std::fmt::Display) -> String {
        format!("{}{user}{}", self.ssh_line.0, self.ssh_line.1)
    }

    /// The line to which a command that opens a screen can be added.
    pub fn ssh_with_terminal(&self) -> String {
        self.ssh("play").replacen("ssh ", "ssh -t ", 1)
    }
}

#[derive(Clone)]
pub struct Visitor {
    pub player: Player,
    pub profile: Profile,
    /// Came with neither a key nor a code.
    pub is_guest: bool,
    /// The store has them, or is about to.
    pub is_enrolled: bool,
    /// The key of this connection.
    pub key: Option<KeyPrint>,
    /// A sign-in code made in this visit. Only its hash is stored.
    pub code: Option<Code>,
    /// Their user name, if it would do as a display name.
    pub suggested_name: Option<Name>,
}

/// A player's settings as they hold in a cabinet, or outside all of them.
pub fn settings_in(cabinet: Option<Label>, stored: &Settings) -> Settings {
    let command = cabinet.map(|label| label.command);
    let actions = command.and_then(catalogue::cabinet).map_or(&[][..], |cabinet| cabinet.actions());
    stored.within(command, actions)
}

/// What every screen of a visit can read, and where it leaves its effects.
pub struct Context {
    pub venue: Arc<Venue>,
    pub visitor: Visitor,
    pub now: Instant,
    /// A theme for this visit only.
    pub theme: Option<&'static Theme>,
    pub scores: Option<Page>,
    pub online: usize,
    pub crowd: Arc<Crowd>,
    pub watchers: usize,
    /// The player's unfinished matches with their seat in each, as last read.
    pub matches: Vec<(Match, Seat)>,
    /// Shown until the next key or click.
    pub notice: Option<String>,
    /// An admin's, with the moment until which it is shown.
    pub announcement: Option<(String, Instant)>,
    /// The store's latest write failed.
    pub is_unsaved: bool,
    pub declined_naming: bool,
    pub effects: Vec<Effect>,
    /// The cabinet whose keys hold, and the settings as they are there.
    in_force: (Option<Label>, Settings),
}

impl Context {
    pub fn new(venue: Arc<Venue>, visitor: Visitor) -> Self {
        Self {
            in_force: (None, settings_in(None, &visitor.player.settings)),
            venue,
            visitor,
            now: Instant::now(),
            theme: None,
            scores: None,
            online: 1,
            crowd: Arc::default(),
            watchers: 0,
            matches: Vec::new(),
            notice: None,
            announcement: None,
            is_unsaved: false,
            declined_naming: false,
            effects: Vec::new(),
        }
    }

    /// With the keys of the cabinet that is on show.
    pub fn settings(&self) -> &Settings {
        &self.in_force.1
    }

    pub fn use_keys_of(&mut self, cabinet: Option<Label>) {
        if self.in_force.0 != cabinet {
            self.in_force.0 = cabinet;
            self.reread_settings();
        }
    }

    /// For after the player's settings have been replaced.
    pub fn reread_settings(&mut self) {
        self.in_force.1 = settings_in(self.in_force.0, &self.visitor.player.settings);
    }

    pub fn change_settings<T>(&mut self, change: impl FnOnce(&mut Settings) -> T) -> T {
        let before = self.visitor.player.settings.clone();
        let result = change(&mut self.visitor.player.settings);
        if self.visitor.player.settings != before {
            self.reread_settings();
            self.ask_account(AccountEffect::KeepSettings);
        }
        result
    }

    pub fn action(&self, input: &Input, among: &[Action]) -> Option<Action> {
        self.settings().action(input, among)
    }

    pub fn ask(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub fn ask_account(&mut self, effect: AccountEffect) {
        self.ask(Effect::Account(effect));
    }

    pub fn ask_match(&mut self, effect: MatchEffect) {
        self.ask(Effect::Match(effect));
    }

    pub fn open(&mut self, screen: impl Screen + 'static) {
        self.ask(Effect::Open(Box::new(screen)));
    }

    pub fn tell(&mut self, notice: impl ToString) {
        self.notice = Some(notice.to_string());
    }

    pub fn page(&self, ladder: &Ladder) -> Option<&Page> {
        self.scores.as_ref().filter(|page| page.ladder == *ladder)
    }

    /// How a guest who has something to come back to can do so.
    pub fn way_back(&self) -> Option<String> {
        let visitor = &self.visitor;
        let code = visitor.code.as_ref().filter(|_| visitor.is_guest && visitor.is_enrolled)?;
        Some(self.venue.ssh(code))
    }

    pub fn best(&self, level: &Level) -> Option<String> {
        Some(level.measure.show(self.visitor.profile.levels.get(&level.id)?.best?))
    }

    /// The player's save or best at a level, in a few words.
    pub fn standing(&self, level: &Level) -> String {
        let save = self.visitor.profile.saves.iter().find(|save| save.level == level.id);
        let saved = save.map(|save| format!("saved, {} in", format::clock(save.clock)));
        saved.or_else(|| Some(format!("best {}", self.best(level)?))).unwrap_or_default()
    }
}

/// What a screen asks its visit to do.
pub enum Effect {
    Open(Box<dyn Screen>),
    Close,
    Quit,
    /// Opens a level, at its save if there is one.
    Start(Level),
    Work(Work),
    Sound(Cue),
    /// Asks the client to answer once it has had all that was drawn.
    Ping,
    Save(Progress),
    /// A save that no later one will make up for, so that it must be tried until it succeeds.
    LastSave(Progress),
    Discard(Save),
    Finish(Finished, Vec<Entry>),
    /// Reads the leaderboard on show again, without waiting for its turn.
    RefetchScores,
    Replay(GameId),
    Watch(Name),
    /// Enters the room or the match that has this code.
    Join(String),
    Enter(Entrance),
    RoomCommand(RoomCommand),
    Match(MatchEffect),
    Account(AccountEffect),
}

pub enum MatchEffect {
    Enter(MatchEntrance),
    /// In the match on show.
    Act(Act),
    /// For the match's view. Input goes on meanwhile.
    Work(Work),
    /// Brings `Context::matches` up to date.
    List,
}

pub enum AccountEffect {
    /// The next games of the history, older than this one.
    History(Option<(Timestamp, GameId)>),
    /// Reads the old dailies and custom boards that a login leaves out.
    WholeProfile,
    /// Reads the profile again, after a room or a match has written a result.
    Reread,
    KeepSettings,
    Rename(Name),
    NewCode,
    Unlink(KeyPrint),
    /// Takes over another player's games and keys.
    Merge(PlayerId),
    Delete,
}

/// What a visit tells its screens.
pub enum News {
    Woken,
    SaveDue,
    Worked(Result<Option<Move>, Refusal>),
    /// The result is on disk.
    Recorded(GameId, Option<Placing>),
    /// A save did not reach the disk, so the next must start from the first move.
    SaveFailed,
    History(Vec<Finished>),
    Renamed,
    /// The watched player's game, if they are in one.
    Live(Option<Live>),
    Room(Box<RoomView>),
    /// A reading of a match, which may be older than one before it.
    Match(Box<Match>),
    /// The client has answered a ping, after so long.
    Answered(Duration),
    /// The screen is about to be closed, or the visit to end.
    Closing(Departure),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Departure {
    ToLobby,
    FromArcade,
}
