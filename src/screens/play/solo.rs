//! Playing any game alone.

use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use super::{lessons, past_wins::PastWins, result::Ending, solo_panel::SoloPanel};
use crate::{
    cabinet::{Actor, Counters, Dashboard, Intent, Level, Move, Scene, Seat, Status},
    friends::Chase,
    games::catalogue,
    leaderboards::Ladder,
    referee::{Clock, GameId, Marks, NextBeat, Play, StallGuard},
    screens::{
        chrome::Chrome,
        help::Help,
        leaderboard,
        news::{Departure, News},
        screen::{Context, Effect, Screen},
        showing::Showing,
        stage::Stage,
    },
    store::{Autosave, Lease, Progress},
    term::{Key, Stroke},
    ui::{Canvas, Input, keys, settings},
};

/// Giving up a game older than this, or taking a hint in it, needs a second press.
const CONFIRM_AFTER: Duration = Duration::from_secs(10);
const SECOND_PRESS_WITHIN: Duration = Duration::from_secs(3);
const STALLED: &str = "Your connection stalled, so the game went back to what you saw, and paused.";

pub struct GameScreen {
    play: Play,
    autosave: Autosave,
    first_press: Option<(Input, Instant)>,
    ending: Option<Box<Ending>>,
    missed: Option<Box<MissedSecret>>,
    /// The dare that this game answers.
    chase: Option<Box<Chase>>,
    /// Once the player has a win at this level.
    past_wins: Option<Box<PastWins>>,
    /// Boxed, since only a real-time game has one.
    guard: Option<Box<StallGuard>>,
    /// Keys that the stall held up may still arrive, so Space must not end this pause.
    is_paused_by_stall: bool,
    /// The stage and the clock of the last full draw, for a retouch. `None` if it was paused.
    staged: Option<(Stage, Clock)>,
}

/// The secret of a game that was given up. It is told once that game's result is stored.
struct MissedSecret {
    game: GameId,
    words: String,
}

impl GameScreen {
    pub fn new(play: Play, lease: Lease) -> Self {
        Self {
            autosave: Autosave::new(&play, lease),
            guard: play.level.is_real_time.then(Box::default),
            play,
            first_press: None,
            ending: None,
            missed: None,
            chase: None,
            past_wins: None,
            is_paused_by_stall: false,
            staged: None,
        }
    }

    pub fn resumed(mut play: Play, lease: Lease) -> Self {
        // No pause is needed before the clock has started, or in a lesson, which is not timed.
        if !play.has_begun() || play.level.lesson.is_some() {
            play.unpause(Instant::now());
        }
        Self { autosave: Autosave::resumed(&play, lease), ..Self::new(play, lease) }
    }

    pub fn answering(self, chase: Option<Box<Chase>>) -> Self {
        Self { chase, ..self }
    }

    /// A dare has one try, which the player may end with the points so far. After it, they go on at
    /// the usual level.
    fn leave_dare(&mut self, input: &Input, cx: &mut Context) {
        let finished = self.play.finish(cx.now, cx.venue.max_pace);
        let verdict = self.chase.as_ref().map(|chase| chase.verdict_in_words(&finished));
        match (verdict, self.play.status()) {
            (Some(_), Status::Ready) => cx.tell("A dare has one try."),
            (Some(verdict), Status::Playing) => {
                if self.confirm(input, "end your one try here", cx) {
                    self.replace(Play::new(self.play.level.clone()), cx);
                    cx.ask(Effect::Close);
                    cx.tell(verdict);
                }
            }
            _ => {
                cx.ask(Effect::Close);
                let usual = catalogue::dared_level(&self.play.level.id);
                cx.effects.extend(usual.cloned().map(Effect::start));
            }
        }
    }

    fn is_daily(&self) -> bool {
        self.play.level.daily.is_some()
    }

    fn make(&mut self, by: Actor, what: Move, cx: &mut Context) {
        match self.play.play(by, what, cx.now) {
            Err(refusal) => return cx.tell(refusal),
            Ok(cue) => cx.effects.extend(cue.map(Effect::Sound)),
        }
        if self.play.status().is_over() {
            let finished = self.play.finish(cx.now, cx.venue.max_pace);
            let ending = Ending::new(finished.clone(), self.chase.as_deref(), cx.now);
            self.ending = Some(ending.into());
            cx.ask(Effect::Finish(finished, self.play.log().to_vec()));
        }
        self.autosave.save_soon(cx.now);
    }

    fn take_progress(&mut self, is_open: bool, cx: &Context) -> Option<Progress> {
        if !self.play.is_worth_saving(cx.visitor.is_enrolled) {
            self.autosave.cancel();
            return None;
        }
        if cx.is_unsaved {
            self.autosave.resend_whole_log();
        }
        let safe_length = self.guard.as_ref().and_then(|guard| guard.safe_length());
        let length = safe_length.unwrap_or(self.play.log().len());
        Some(Progress { is_open, ..self.autosave.take_progress(&self.play, length, cx.now) })
    }

    fn pause(&mut self, now: Instant) {
        if self.play.is_paused() {
            return;
        }
        match &mut self.guard {
            Some(guard) => guard.pause(&mut self.play, now),
            None => self.play.pause(now),
        }
        self.autosave.save_soon(now);
    }

    fn send_due_ping(&mut self, cx: &mut Context) {
        if self.guard.as_mut().is_some_and(|guard| guard.take_ping()) {
            cx.ask(Effect::Ping);
        }
    }

    /// Tells a real-time game's guard of the news, and does as it says.
    fn keep_time(&mut self, news: &News, cx: &mut Context) {
        let Some(guard) = &mut self.guard else { return };
        let next = match *news {
            News::Woken => guard.wake(&mut self.play, cx.now),
            News::Answered(took) => guard.note_answer(&self.play, took, cx.now),
            News::EscapeChanged => {
                guard.follow_escape(&self.play, cx.is_escape_in_doubt, cx.now);
                return self.send_due_ping(cx);
            }
            _ => return,
        };
        self.send_due_ping(cx);
        match next {
            NextBeat::Wait => {}
            NextBeat::Play(what) => self.make(Actor::Timer, what, cx),
            NextBeat::Stalled => {
                self.pause(cx.now);
                self.is_paused_by_stall = true;
                cx.tell(STALLED);
            }
        }
    }

    fn takes_moves(&self) -> bool {
        !self.play.is_paused() && !self.guard.as_ref().is_some_and(|guard| guard.holds_a_loss())
    }

    fn leave(&mut self, cx: &mut Context) {
        if let Some(guard) = &mut self.guard {
            guard.leave(&mut self.play, cx.now);
        }
        cx.ask(Effect::Close);
    }

    /// Gives this game up for another.
    fn replace(&mut self, next: Play, cx: &mut Context) {
        let mut missed = self.missed.take();
        if self.play.has_begun() {
            let has_conceded = self.play.concede(cx.now);
            let secret = if has_conceded { self.dashboard(cx).note } else { None };
            let finished = self.play.restart(cx.now, cx.venue.max_pace);
            // Or else a double press would tell the secret of a game that nobody has seen.
            if let Some(words) = secret.filter(|_| finished.summary.moves > 0) {
                missed = Some(MissedSecret { game: finished.id, words }.into());
            }
            cx.ask(Effect::Finish(finished, self.play.log().to_vec()));
        } else if self.play.status() == Status::Ready && self.autosave.has_save() {
            cx.ask(Effect::Discard(self.play.save(cx.now)));
        }
        let past_wins = self.past_wins.take();
        *self = Self { past_wins, missed, ..Self::new(next, self.autosave.lease) };
    }

    /// True to go ahead. Where a slip would cost much, it asks for a second press first.
    fn confirm(&mut self, input: &Input, to: &str, cx: &mut Context) -> bool {
        let is_long = self.play.has_begun() && self.play.clock.read(cx.now) > CONFIRM_AFTER;
        let is_only_try = self.chase.is_some() || self.is_daily() && !self.play.is_practice();
        let first_press = self.first_press.take();
        let is_second_press = first_press
            .is_some_and(|(first, at)| first == *input && cx.now - at < SECOND_PRESS_WITHIN);
        if is_second_press || !(is_long || is_only_try) {
            return true;
        }
        self.first_press = Some((input.clone(), cx.now));
        cx.tell(format!("Press again to {to}."));
        false
    }

    /// False if the game had no use for the input.
    fn offer(&mut self, input: &Input, cx: &mut Context) -> bool {
        match self.play.game.input(Seat::First, input, cx.settings()) {
            Intent::Ignored => return false,
            Intent::Handled => {}
            Intent::Refused(refusal) => cx.tell(refusal),
            Intent::Move(what) => {
                self.make(Actor::PLAYER, what, cx);
                if let Some(guard) = &mut self.guard {
                    guard.note_key(&self.play, cx.now);
                }
                self.send_due_ping(cx);
            }
            Intent::Work(work) => cx.ask(Effect::Work(work)),
            Intent::Assist(what) => {
                let cost = match self.chase {
                    Some(_) => "get help, which forfeits the dare",
                    None => "get help; the game will then not rank",
                };
                if self.play.game.conduct().is_hinted || self.confirm(input, cost, cx) {
                    self.make(Actor::PLAYER, what, cx);
                    // At once, so that the mark is stored even if this visit never saves again.
                    self.autosave.save_at_once(cx.now);
                }
            }
            Intent::Practise(_)
                if self.ending.as_ref().is_some_and(|ending| !ending.is_recorded()) => {}
            Intent::Practise(opening) => {
                let marks = Marks { practice: true, ..Marks::default() };
                match Play::given(self.play.level.clone(), &[opening], None, marks) {
                    Ok(next) => self.replace(next, cx),
                    Err(refusal) => cx.tell(refusal),
                }
            }
            Intent::Set(choice, value) => cx.change_settings(|all| all.set(choice, value)),
            Intent::Leave => {
                self.replace(Play::new(self.play.level.clone()), cx);
                cx.ask(Effect::Close);
            }
        }
        self.ask_for_work(cx);
        true
    }

    /// A result does not wait for what the view has to say about it.
    fn ask_for_work(&mut self, cx: &mut Context) {
        let effect = if self.ending.is_some() { Effect::WorkAside } else { Effect::Work };
        cx.effects.extend(self.play.game.work().map(effect));
    }

    fn panel(&self) -> SoloPanel<'_> {
        SoloPanel {
            play: &self.play,
            ending: self.ending.as_deref(),
            chase: self.chase.as_deref(),
            past_wins: self.past_wins.as_deref(),
        }
    }

    fn scene(&self, now: Instant) -> Scene {
        let revealed = self.ending.as_ref().and_then(|ending| ending.revealed(now));
        Scene { revealed, ..self.play.scene(now) }
    }

    fn dashboard(&self, cx: &Context) -> Dashboard {
        self.play.game.dashboard(&self.scene(cx.now))
    }

    fn draw_game(&mut self, canvas: &mut Canvas, stage: &Stage, scene: &Scene, now: Instant) {
        if !stage.holds(&*self.play.game) {
            self.pause(now);
            stage.ask_for_room(canvas, "Paused", &*self.play.game);
        } else if self.play.is_paused() {
            self.panel().draw_pause(canvas, stage, scene);
        } else {
            self.play.game.draw(canvas, stage.area, scene);
        }
    }
}

/// Whether a new game needs no second press. A function key is hard to hit by accident.
fn is_deliberate(input: &Input, cx: &Context) -> bool {
    matches!(input, Input::Key(Key::Function(_))) || !cx.settings().is_on(settings::SECOND_PRESS)
}

impl Screen for GameScreen {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        // In a game that takes letters, a letter ends the pause, so that it is not read as "new".
        let is_letter = matches!(input, Input::Key(Key::Char(typed)) if typed.is_alphabetic());
        if is_letter && self.play.is_paused() && self.dashboard(cx).takes_letters {
            self.play.unpause(cx.now);
        }
        let level = &self.play.level;
        let is_again = self.ending.as_ref().is_some_and(|ending| ending.asks_again(input, cx));
        if let Some(ending) = &mut self.ending
            && ending.input(input, level, cx)
        {
            return;
        }
        if self.takes_moves() && self.offer(input, cx) {
            return;
        }
        if let Some(lesson) = lessons::asked_for(&self.play, input, is_again, cx) {
            return lessons::switch_to(lesson, cx);
        }
        let own = [keys::PAUSE, keys::SELECT, keys::NEW, keys::HELP, keys::BACK];
        let action = if is_again { Some(keys::NEW) } else { cx.action(input, &own) };
        match action {
            Some(keys::SELECT)
                if self.is_paused_by_stall && *input == Input::Key(Key::Char(' ')) => {}
            Some(keys::PAUSE | keys::SELECT) if self.play.is_paused() => {
                self.is_paused_by_stall = false;
                self.play.unpause(cx.now);
                let work = self.play.missing_deal().or_else(|| self.play.game.work());
                cx.effects.extend(work.map(Effect::Work));
            }
            Some(keys::PAUSE) => self.pause(cx.now),
            Some(keys::NEW) if self.is_daily() => {
                cx.tell("There is one daily board, and a new one tomorrow.")
            }
            Some(keys::NEW) if self.play.level.is_dare() => self.leave_dare(input, cx),
            Some(keys::NEW)
                if is_deliberate(input, cx)
                    || self.confirm(input, "give this game up for a new one", cx) =>
            {
                self.replace(Play::new(self.play.level.clone()), cx);
                cx.effects.extend(self.play.missing_deal().map(Effect::Work));
                // Its exercises have to come from the store.
                if self.play.level.is_made_of_mistakes() {
                    lessons::switch_to(Level::clone(&self.play.level), cx);
                }
            }
            Some(keys::HELP) => {
                if self.play.is_running() {
                    self.pause(cx.now);
                }
                cx.open(Help::new(Some(self.play.level.cabinet)));
            }
            Some(keys::BACK) => self.leave(cx),
            _ => {}
        }
    }

    fn stroke(&mut self, stroke: Stroke, cx: &mut Context) -> bool {
        self.takes_moves() && self.offer(&Input::Stroke(stroke), cx)
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        let best = self.past_wins.as_ref().and_then(|past_wins| past_wins.best());
        // Once the game is over, the best may be this game itself.
        if let Some(best) = best.filter(|_| self.ending.is_none()) {
            self.play.game.compare_with(best);
        }
        let scene = self.scene(cx.now);
        let mut stage = Stage::set(body, &*self.play.game);
        self.draw_game(canvas, &stage, &scene, cx.now);
        self.staged = (!self.play.is_paused()).then_some((stage, self.play.clock));
        self.panel().draw(canvas, &mut stage, &scene, cx)
    }

    fn retouch(&mut self, canvas: &mut Canvas, cx: &Context) -> Option<()> {
        let (mut stage, _) =
            self.staged.filter(|(_, clock)| *clock == self.play.clock && !self.play.is_paused())?;
        let scene = self.scene(cx.now);
        let counters = self.play.game.retouch(canvas, stage.area, &scene)?;
        let panel = self.panel();
        if counters == Counters::Changed || panel.follows_clock(cx) {
            panel.draw_counters(canvas, &mut stage, &mut self.play.game.dashboard(&scene), cx);
        }
        Some(())
    }

    fn news(&mut self, news: &News, cx: &mut Context) {
        self.keep_time(news, cx);
        if let News::Recorded(recorded, _) = news
            && let Some(missed) = self.missed.take_if(|missed| missed.game == *recorded)
        {
            cx.tell(missed.words);
        }
        match news {
            News::SaveDue => {
                let progress = self.take_progress(true, cx);
                cx.effects.extend(progress.map(Effect::Save));
            }
            News::Worked(result) => {
                let moves = self.play.log().len();
                match result {
                    Ok(Some(what)) => self.make(Actor::Chance, what.clone(), cx),
                    Ok(None) => {}
                    Err(refusal) => cx.tell(refusal),
                }
                // After a refusal, asking again at once would only be refused again.
                if matches!(result, Ok(None)) || self.play.log().len() > moves {
                    self.ask_for_work(cx);
                }
            }
            News::Records(records, splits) if records.level == self.play.level.id => {
                self.past_wins = Some(PastWins::new(records, splits.clone()).into());
            }
            News::SaveFailed => self.autosave.retry_soon(cx.now),
            News::Closing(departure) => {
                self.pause(cx.now);
                self.autosave.resend_whole_log();
                let progress = self.take_progress(*departure == Departure::FromArcade, cx);
                cx.effects.extend(progress.map(Effect::LastSave));
            }
            news => {
                if let Some(ending) = &mut self.ending {
                    ending.news(news, &self.play.level, cx);
                }
            }
        }
    }

    fn can_retouch_after(&self, news: &News) -> bool {
        match news {
            News::Woken | News::Answered(_) => self.ending.is_none(),
            news => matches!(news, News::SaveDue),
        }
    }

    fn wake_at(&self) -> Option<Instant> {
        let beat = self.guard.as_ref().and_then(|guard| guard.wake_at(&self.play));
        let naming_at = self.ending.as_deref().and_then(Ending::wake_at);
        beat.into_iter().chain(naming_at).min()
    }

    fn save_at(&self) -> Option<Instant> {
        self.autosave.due()
    }

    fn wants_scores(&self, _cx: &Context) -> Option<(Ladder, usize)> {
        let board = self.play.level.leaderboards.first()?;
        Some((self.panel().ladder(board), leaderboard::TOP))
    }

    fn showing(&self) -> Option<Showing<'_>> {
        Some(Showing::Own(&self.play, self.ending.as_ref().and_then(|ending| ending.recorded_at)))
    }
}
