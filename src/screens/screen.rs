//! What every screen does, what it can read, and what it can ask for.

use std::{sync::Arc, time::Instant};

use ratatui::layout::Rect;

use super::{
    chrome::Chrome,
    news::News,
    requests::{AccountEffect, FriendEffect, MatchEffect},
    showing::Showing,
    visitor::{Venue, Visitor, settings_in},
};
use crate::{
    cabinet::{Entry, Label, Level, PlayerRecords, Seat, Work},
    friends::{CircleChange, Mailbox, Waiting, WaitingId},
    leaderboards::{Ladder, Page},
    matches::{Match, MatchEntrance, Opponent},
    players::Name,
    presence::Crowd,
    referee::{Finished, GameId, Save, Stake},
    rooms::{Entrance, RoomCommand},
    sound::Cue,
    store::{MapRequest, Progress},
    term::{Stroke, Theme},
    ui::{Action, Canvas, Input, format, settings::Settings},
    world::{Viewpoint, WorldRequest},
};

pub trait Screen: Send {
    fn input(&mut self, input: &Input, cx: &mut Context);

    /// Gives a stroke to the game in play. False if there is none, or it had no use for it.
    fn stroke(&mut self, _stroke: Stroke, _cx: &mut Context) -> bool {
        false
    }

    /// Draws between the bars, and says what goes on them.
    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome;

    /// Draws only what input or a watched move has changed. `None` if all must be drawn.
    fn retouch(&mut self, _canvas: &mut Canvas, _cx: &Context) -> Option<()> {
        None
    }

    fn news(&mut self, _news: &News, _cx: &mut Context) {}

    /// Whether a retouch can show what this news has just changed.
    fn can_retouch_after(&self, news: &News) -> bool {
        matches!(news, News::SaveDue | News::Live(_))
    }

    /// When the screen next wants `News::Woken`.
    fn wake_at(&self) -> Option<Instant> {
        None
    }

    /// When the screen next wants `News::SaveDue`, which changes nothing on show.
    fn save_at(&self) -> Option<Instant> {
        None
    }

    /// The leaderboard to keep in `Context::scores`, and how many rows of it.
    fn wants_scores(&self, _cx: &Context) -> Option<(Ladder, usize)> {
        None
    }

    /// The level of which to send a game as `News::Attraction`.
    fn wants_attraction(&self, _cx: &Context) -> Option<Level> {
        None
    }

    /// Where the screen looks in the shared world, of which to send `News::Sight`.
    fn viewpoint(&self, _cx: &Context) -> Option<Viewpoint> {
        None
    }

    /// What to send as `News::WorldMap`.
    fn wants_map(&self) -> Option<MapRequest> {
        None
    }

    /// Whether to keep `Context::crowd` up to date.
    fn wants_crowd(&self) -> bool {
        false
    }

    /// Whether a clock is running, or others are playing with the visitor, so that nothing may interrupt.
    fn is_timed(&self, _cx: &Context) -> bool {
        self.showing().is_some_and(|showing| showing.is_timed())
    }

    /// What is at stake if half an arrow is taken for Esc.
    fn stake_of_escape(&self) -> Option<Stake> {
        self.showing().map(|showing| showing.stake())
    }

    /// Whether it closes when the screen under it becomes timed.
    fn gives_way_to_play(&self) -> bool {
        false
    }

    /// The match that is being played on this screen.
    fn match_on_show(&self) -> Option<GameId> {
        None
    }

    /// The cabinet whose keys hold on this screen.
    fn cabinet(&self) -> Option<Label> {
        self.showing().map(|showing| showing.level().cabinet)
    }

    fn showing(&self) -> Option<Showing<'_>> {
        None
    }
}

/// How far the visitor has come with what waits for them.
#[derive(Default)]
pub struct Arrivals {
    /// What was there when the visit began, until the visitor clears it.
    pub arrived_to: Vec<WaitingId>,
    /// What they have gone to, the latest last.
    pub visited: Vec<WaitingId>,
    /// Word of something new, with the moment until which it is shown.
    pub quiet_note: Option<(String, Instant)>,
}

/// What every screen of a visit can read, and where it leaves its effects.
pub struct Context {
    pub venue: Arc<Venue>,
    pub visitor: Visitor,
    pub now: Instant,
    /// When the visitor last pressed something, or saw a game move. Idleness counts from here.
    pub active_at: Instant,
    /// An ESC has come, and it is too early to say whether it is the Esc key.
    pub is_escape_in_doubt: bool,
    /// The thread that serves the visit has no time for animations.
    pub is_worker_busy: bool,
    /// A theme for this visit only.
    pub theme: Option<&'static Theme>,
    pub scores: Option<Box<Page>>,
    pub online: usize,
    pub crowd: Arc<Crowd>,
    pub watchers: usize,
    /// The player's unfinished matches with their seat in each, as last read.
    pub matches: Vec<(Match, Seat)>,
    pub mailbox: Mailbox,
    pub away: Arrivals,
    /// Shown until the next key or click.
    pub notice: Option<String>,
    /// An admin's, with the moment until which it is shown.
    pub announcement: Option<(String, Instant)>,
    /// The store's latest write failed.
    pub is_unsaved: bool,
    pub declined_naming: bool,
    /// They have been asked for a name on their way to other people.
    pub was_introduced: bool,
    /// A guest has had their code with a result.
    pub has_seen_code: bool,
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
            active_at: Instant::now(),
            is_escape_in_doubt: false,
            is_worker_busy: false,
            theme: None,
            scores: None,
            online: 1,
            crowd: Crowd::empty(),
            watchers: 0,
            matches: Vec::new(),
            mailbox: Mailbox::default(),
            away: Arrivals::default(),
            notice: None,
            announcement: None,
            is_unsaved: false,
            declined_naming: false,
            was_introduced: false,
            has_seen_code: false,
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

    /// The most pressing first.
    pub fn waiting(&self) -> Vec<Waiting<'_>> {
        Waiting::list(&self.mailbox, &self.matches)
    }

    /// Whether to ask for a name before carrying this out.
    pub fn needs_introduction(&self, effect: &Effect) -> bool {
        !self.visitor.player.is_named && !self.was_introduced && effect.meets_others()
    }

    pub fn page(&self, ladder: &Ladder) -> Option<&Page> {
        self.scores.as_deref().filter(|page| page.ladder == *ladder)
    }

    /// How a guest who has something to come back to can do so.
    pub fn way_back(&self) -> Option<String> {
        let visitor = &self.visitor;
        let code = visitor.code.as_ref().filter(|_| visitor.is_guest && visitor.is_enrolled)?;
        Some(self.venue.ssh(code))
    }

    pub fn best(&self, level: &Level) -> Option<String> {
        let best = self.visitor.profile.levels.get(&level.id)?.best?;
        level.measure.is_achievement(best).then(|| level.measure.show(best))
    }
}

impl PlayerRecords for Context {
    fn has_won(&self, level: &Level) -> bool {
        self.visitor.profile.has_won(&level.id)
    }

    fn standing(&self, level: &Level) -> String {
        let save = self.visitor.profile.games_under_way().find(|save| save.level == level.id);
        let saved = save.map(|save| format!("saved, {} in", format::clock(save.clock)));
        saved.or_else(|| Some(format!("best {}", self.best(level)?))).unwrap_or_default()
    }
}

/// What a screen asks its visit to do. The large ones are boxed, since every visit's future keeps
/// room for one.
pub enum Effect {
    Open(Box<dyn Screen>),
    Close,
    Quit,
    /// Opens a level, at its save if there is one.
    Start(Box<Level>),
    /// Opens the game that answers this dare.
    Answer(GameId),
    /// The visit waits for it, and takes no key meanwhile.
    Work(Work),
    /// Work that makes no move, such as a review. The visit goes on meanwhile.
    WorkAside(Work),
    Sound(Cue),
    /// Asks the terminal to put this on the clipboard.
    Copy(String),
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
    Enter(Box<Entrance>),
    /// In a room of its own, at this one of the bot's paces.
    RaceBot(Box<Level>, usize),
    /// Opens a party, and sends this player its code.
    InviteToParty(Name),
    RoomCommand(RoomCommand),
    /// For `News::WorldAnswer`.
    World(WorldRequest),
    Friend(FriendEffect),
    Match(MatchEffect),
    Account(AccountEffect),
}

impl Effect {
    pub fn start(level: Level) -> Self {
        Self::Start(level.into())
    }

    pub fn enter(entrance: Entrance) -> Self {
        Self::Enter(entrance.into())
    }

    /// Whether it puts the visitor's name before another player.
    fn meets_others(&self) -> bool {
        match self {
            Self::Start(level) => level.room.is_some() || level.world.is_some(),
            Self::Join(_) | Self::Enter(_) | Self::InviteToParty(_) => true,
            Self::Match(MatchEffect::Enter(MatchEntrance::New(proposal))) => {
                !matches!(proposal.opponent, Opponent::Bot(_))
            }
            Self::Friend(effect) => matches!(
                effect,
                FriendEffect::ChangeCircle(CircleChange::Follow, _)
                    | FriendEffect::Dare(..)
                    | FriendEffect::Invite(..)
            ),
            _ => false,
        }
    }
}
