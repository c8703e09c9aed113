//! A player's side of a match, from waiting for an opponent to the rematch.

use std::time::Instant;

use ratatui::{
    layout::{Rect, Size},
    style::Style,
    text::Line,
};

use super::scoreboard::draw_scoreboard;
use crate::{
    cabinet::{Intent, Level, Outcome, Scene, Seat, Status, Viewer},
    leaderboards::Ladder,
    matches::{Act, Match, MatchEntrance, MatchPhase, Origin, Pace, PlayedBy, live, situation},
    referee::Replica,
    screens::{
        chrome::Chrome,
        help::Help,
        leaderboard,
        lobby::Scores,
        news::{Departure, News},
        requests::{AccountEffect, MatchEffect},
        screen::{Context, Effect, Screen},
        showing::Showing,
        stage::{self, Stage},
    },
    sound::Cue,
    term::Key,
    ui::{Action, Canvas, Hint, Input, centred, inset, keys, row},
};

const RESIGN: Action = Action::new("match.resign", "Resign", &[Key::Char('x')]);
const DRAW: Action = Action::new("match.draw", "Draw", &[Key::Char('e')]);
const REPLAY: Action = Action::new("replay", "Replay", &[Key::Char('v')]);
const SCORES: Action = Action::new("scores", "Scores", &[Key::Char('t')]);

pub struct MatchScreen {
    level: Level,
    current: Match,
    seat: Seat,
    replica: Option<Replica>,
    /// An action that has had one press, and needs a second.
    first_press: Option<Action>,
    /// The player asked on this screen, and so goes on to the rematch once there is one.
    wants_rematch: bool,
    is_working: bool,
}

impl MatchScreen {
    pub fn new(level: Level, current: Match, seat: Seat, now: Instant) -> Self {
        let mut replica = None;
        Replica::follow(&mut replica, Some(&live(&current, &level, None)), now);
        Self {
            level,
            current,
            seat,
            replica,
            first_press: None,
            wants_rematch: false,
            is_working: false,
        }
    }

    fn has_result(&self) -> bool {
        self.current.verdict().is_some_and(|verdict| !verdict.is_called_off())
    }

    fn update(&mut self, later: &Match, cx: &mut Context) {
        let earlier = std::mem::replace(&mut self.current, later.clone());
        let live = live(later, &self.level, self.replica.as_ref().map(|replica| &replica.live));
        let mut cue = Replica::follow(&mut self.replica, Some(&live), cx.now);
        // A refusal or a warning was about the position before.
        if later.revision > earlier.revision {
            cx.notice = None;
            self.first_press = None;
        }
        if later.phase != earlier.phase {
            cue = Some(match later.status(self.seat) {
                Status::Over(Outcome::Won) => Cue::Win,
                Status::Over(Outcome::Lost) => Cue::Loss,
                _ => Cue::Score,
            });
        }
        if self.has_result() && !earlier.is_over() {
            cx.ask(Effect::RefetchScores);
            cx.ask_account(AccountEffect::Reread);
        }
        cx.effects.extend(cue.map(Effect::Sound));
        if let Some(rematch) = later.rematch.filter(|_| self.wants_rematch) {
            self.wants_rematch = false;
            cx.ask_match(MatchEffect::Enter(MatchEntrance::Own(rematch)));
        }
        self.ask_for_work(cx);
    }

    /// Only once the match is over, since the work may tell the best move.
    fn ask_for_work(&mut self, cx: &mut Context) {
        if self.has_result()
            && !self.is_working
            && let Some(work) = self.replica.as_mut().and_then(|replica| replica.game.work())
        {
            self.is_working = true;
            cx.ask_match(MatchEffect::Work(work));
        }
    }

    /// False if the game had no use for the input.
    fn offer(&mut self, input: &Input, cx: &mut Context) -> bool {
        let Some(replica) = &mut self.replica else { return false };
        match replica.game.input(self.seat, input, cx.settings()) {
            Intent::Move(_) if self.current.is_over() => {}
            Intent::Move(what) => match self.current.check_turn(self.seat) {
                Ok(()) => {
                    let after = self.current.log.len();
                    cx.ask_match(MatchEffect::Act(Act::Move {
                        after,
                        what,
                        played_by: PlayedBy::Person,
                    }));
                }
                Err(refusal) => cx.tell(refusal),
            },
            Intent::Refused(refusal) => cx.tell(refusal),
            Intent::Handled => self.ask_for_work(cx),
            _ => return false,
        }
        true
    }

    /// What a second press of the action would do, if it needs one.
    fn warning(&self, action: Action) -> Option<String> {
        let is_live =
            matches!(self.current.pace, Pace::Live(_)) && self.current.phase == MatchPhase::Playing;
        match action {
            _ if self.current.is_over() => None,
            RESIGN => Some(format!("Press again to {}.", self.resigning())),
            keys::BACK
                if is_live
                    && (self.current.bot().is_none() || self.current.has_moved(self.seat)) =>
            {
                Some("Press again to leave. The match goes on, and so does your clock.".into())
            }
            _ => None,
        }
    }

    fn resigning(&self) -> &'static str {
        match self.current.challenger() {
            Some(seat) if seat != self.seat => "decline",
            _ if self.current.phase == MatchPhase::Waiting => "withdraw",
            _ => "resign",
        }
    }

    fn hints(&self, game_hints: Vec<Hint>) -> Vec<Hint> {
        let current = &self.current;
        let mut hints = Vec::new();
        if self.has_result() {
            hints.push((keys::NEW, "rematch"));
            hints.extend(game_hints);
            hints.extend([(REPLAY, "replay"), (SCORES, "ratings")]);
        } else if !current.is_over() {
            if current.draw_offer == Some(self.seat.other()) {
                hints.push((DRAW, "accept the draw"));
            }
            hints.extend(game_hints);
            hints.push((RESIGN, self.resigning()));
            if current.phase == MatchPhase::Playing
                && current.bot().is_none()
                && current.draw_offer.is_none()
            {
                hints.push((DRAW, "offer a draw"));
            }
        }
        hints.extend([(keys::HELP, "help"), (keys::BACK, "back")]);
        hints
    }

    fn title(&self) -> String {
        format!("{} · {}", self.level.path(), self.current.pace.title())
    }

    fn draw_waiting(&self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        let theme = canvas.theme;
        let inside = inset(canvas.panel(centred(body, Size::new(64, 11)), ""), 1, 0);
        if let Some(code) = self.current.invitation() {
            canvas.centre(row(inside, 1), &format!(" Code: {code} "), theme.selected);
            let command = format!("{} join {code}", cx.venue.ssh_with_terminal());
            let place = Rect { height: 2, ..row(inside, 3) }.intersection(inside);
            canvas.paragraph(place, Line::styled(command, theme.dim).centered());
        }
        let state =
            Line::styled(situation(&self.current, self.seat), Style::new().fg(theme.accent).bold());
        let is_invitation = matches!(self.current.origin, Origin::Invitation(_));
        let place = Rect { height: 2, ..row(inside, if is_invitation { 6 } else { 4 }) };
        canvas.paragraph(place.intersection(inside), state.centered());
        let rated =
            if cx.visitor.player.keys.is_empty() { "Unrated: you have no key." } else { "Rated." };
        let note = format!("{} {rated}", self.level.blurb);
        Chrome::new(self.title(), [(keys::HELP, "help"), (keys::BACK, "leave")]).noting(note)
    }
}

impl Screen for MatchScreen {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        // The release of a click must not come between two presses.
        let first_press = if matches!(input, Input::Mouse(_)) {
            self.first_press
        } else {
            self.first_press.take()
        };
        if !self.current.has_empty_seat() && self.offer(input, cx) {
            return;
        }
        let own = [keys::NEW, keys::HELP, keys::BACK, RESIGN, DRAW, REPLAY, SCORES];
        let Some(action) = cx.action(input, &own) else { return };
        if let Some(warning) = self.warning(action).filter(|_| first_press != Some(action)) {
            self.first_press = Some(action);
            return cx.tell(warning);
        }
        match action {
            keys::NEW => {
                self.wants_rematch = self.current.is_over();
                cx.ask_match(MatchEffect::Act(Act::Rematch));
            }
            keys::HELP => cx.open(Help::new(Some(self.level.cabinet))),
            keys::BACK => cx.ask(Effect::Close),
            RESIGN => cx.ask_match(MatchEffect::Act(Act::Resign)),
            DRAW => cx.ask_match(MatchEffect::Act(Act::Draw)),
            REPLAY if self.has_result() => cx.ask(Effect::Replay(self.current.id)),
            SCORES if self.current.is_over() => cx.open(Scores::new(Some(&self.level))),
            _ => {}
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        let has_opponent = !self.current.has_empty_seat();
        let Some(replica) = self.replica.as_mut().filter(|_| has_opponent) else {
            return self.draw_waiting(canvas, body, cx);
        };
        let body = match &replica.live.scoreboard {
            Some(scoreboard) => draw_scoreboard(canvas, body, scoreboard, &*replica.game, cx.now),
            None => body,
        };
        let scene = Scene { viewer: Viewer::Seat(self.seat), ..replica.scene(cx.now) };
        let mut stage = Stage::set(canvas, body, &*replica.game, cx);
        if stage.holds(&*replica.game) {
            replica.game.draw(canvas, stage.area, &scene);
        } else {
            stage.curtain(canvas, "Too small", "Please make the window larger.");
        }
        let mut dashboard = replica.game.dashboard(&scene);
        let headline = match self.current.status(self.seat) {
            Status::Over(Outcome::Abandoned) => Some(("Called off", canvas.theme.selected)),
            Status::Over(outcome) => Some(stage::headline(canvas, outcome, true)),
            _ => None,
        };
        if let Some((_, after)) = self.current.side(self.seat).rating {
            dashboard.counters.push(("Rating", after.to_string()));
        }
        let mut title = self.title();
        if let Some((words, _)) = headline.filter(|_| stage.side.is_empty()) {
            title = words.into();
        }
        stage.dashboard(canvas, "This game", headline, &dashboard, None);
        if let Some(ratings) = self.level.leaderboards.first() {
            let inside = stage.panel(canvas, "Top", u16::MAX);
            if let Some(page) = cx.page(&Ladder::records(ratings)) {
                leaderboard::draw_brief(canvas, inside, ratings, page);
            }
        }
        let mut note = situation(&self.current, self.seat);
        if let Some(own) = dashboard.note {
            note = format!("{note} {own}");
        }
        Chrome {
            shows_way_back: stage.shows_way_back,
            ..Chrome::new(title, self.hints(dashboard.hints)).noting(note)
        }
    }

    fn news(&mut self, news: &News, cx: &mut Context) {
        match news {
            News::Match(later)
                if later.id == self.current.id && later.revision >= self.current.revision =>
            {
                self.update(later, cx)
            }
            News::Worked(result) => {
                self.is_working = false;
                match result {
                    Ok(_) => self.ask_for_work(cx),
                    Err(refusal) => cx.tell(refusal),
                }
            }
            News::Closing(departure)
                if *departure == Departure::ToLobby || self.current.seeks_stranger() =>
            {
                cx.ask_match(MatchEffect::Act(Act::Leave));
            }
            _ => {}
        }
    }

    fn wants_scores(&self, _cx: &Context) -> Option<(Ladder, usize)> {
        leaderboard::records_of(&self.level)
    }

    fn showing(&self) -> Option<Showing<'_>> {
        Some(Showing::Shared(&self.level, self.replica.as_ref()))
    }
}
