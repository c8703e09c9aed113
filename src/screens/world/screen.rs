//! A player in the shared world: the land, their points, and the keys that take them elsewhere.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use ratatui::{layout::Rect, style::Style};

use super::map::{MapChoice, MapPane};
use crate::{
    cabinet::{
        Feat, Level,
        world::{self, Gains, Marker, Plot, Point, WorldGame, WorldIntent, WorldScene, WorldView},
    },
    games::catalogue,
    players::PlayerId,
    screens::{
        chrome::Chrome,
        help::Help,
        lobby::Scores,
        news::News,
        screen::{Context, Effect, Screen},
        showing::Showing,
    },
    sound::Cue,
    store::{MapRequest, WorldNumber},
    term::Hue,
    ui::{Canvas, Input, below, format, inset, keys, top},
    world::{Neighbour, Sight, Viewpoint, WorldAnswer, WorldRequest, WorldScore},
};

const ARRIVE_AGAIN_AFTER: Duration = Duration::from_secs(2);

pub struct WorldScreen {
    level: Level,
    game: &'static WorldGame,
    view: Box<dyn WorldView>,
    sight: Arc<Sight>,
    /// The world that the view's places are in.
    arrived_in: Option<WorldNumber>,
    asked_to_arrive_at: Option<Instant>,
    gains: Gains,
    frozen_until: Instant,
    /// Those whom the key for a friend has led to, so that it goes on to the next.
    visited: Vec<PlayerId>,
    map: Option<MapPane>,
    /// Where the latest picture had the points, if that picture can be retouched.
    strip: Option<Rect>,
    in_strip: StripContents,
}

/// Most changes of the land leave it as it is.
#[derive(PartialEq, Eq)]
struct StripContents {
    points: i64,
    cursor: Point,
    /// By the numbers of their stays.
    neighbours: Vec<u64>,
}

impl WorldScreen {
    pub fn new(level: Level, game: &'static WorldGame, now: Instant) -> Self {
        Self {
            level,
            game,
            view: (game.view)(),
            sight: Arc::default(),
            arrived_in: None,
            asked_to_arrive_at: None,
            gains: Gains::default(),
            frozen_until: now,
            visited: Vec::new(),
            map: None,
            strip: None,
            in_strip: StripContents { points: 0, cursor: Point::ORIGIN, neighbours: Vec::new() },
        }
    }

    fn has_arrived(&self) -> bool {
        self.arrived_in.is_some() && self.arrived_in == self.sight.world
    }

    fn ask_to_arrive(&mut self, cx: &mut Context) {
        self.asked_to_arrive_at = Some(cx.now);
        cx.ask(Effect::World(WorldRequest::Arrive));
    }

    fn take_sight(&mut self, sight: &Arc<Sight>, cx: &mut Context) {
        let before = std::mem::replace(&mut self.sight, sight.clone());
        if before.trouble != sight.trouble {
            self.strip = None;
        }
        if before.admission != sight.admission {
            self.strip = None;
            self.ask_to_arrive(cx);
        }
    }

    fn take_score(&mut self, score: WorldScore, now: Instant) {
        self.gains = score.gains;
        if !score.frozen_for.is_zero() {
            self.frozen_until = now + score.frozen_for;
            self.strip = None;
        }
    }

    fn take_answer(&mut self, answer: &WorldAnswer, cx: &mut Context) {
        match *answer {
            WorldAnswer::Arrived { world, at, score } => {
                self.asked_to_arrive_at = None;
                self.strip = None;
                self.take_score(score, cx.now);
                match self.arrived_in.replace(world) {
                    Some(known) if known == world => return,
                    Some(_) => cx.tell("A new world has begun. Your points stay yours."),
                    None => {}
                }
                self.map = None;
                self.view.go_to(at);
            }
            WorldAnswer::Played { plot, gains, score } => self.take_move(plot, gains, score, cx),
            WorldAnswer::Edge(at) => {
                self.view.go_to(at);
                cx.tell("A move is certain beside this number. It may take two numbers to see it.");
            }
            WorldAnswer::People(ref people) => self.go_to_next(people, cx),
            WorldAnswer::Saved => {}
            // The note says so, and counts down.
            WorldAnswer::Refused(_) if cx.now < self.frozen_until => {}
            WorldAnswer::Refused(ref why) => cx.tell(why),
        }
    }

    fn badges(&self) -> Vec<&'static str> {
        let summary = self.gains.summary();
        let feat = Feat::in_world(&self.level, &summary);
        catalogue::badges_earned(&feat).map(|badge| badge.title).collect()
    }

    fn take_move(&mut self, plot: Plot, gains: Gains, score: WorldScore, cx: &mut Context) {
        // A newcomer's note goes with their first move.
        if self.gains.cleared() == 0 {
            self.strip = None;
        }
        let held = self.badges();
        self.take_score(score, cx.now);
        let cue = if gains.mistakes > 0 {
            cx.tell(self.game.notation.tell(plot, gains));
            Cue::Loss
        } else if let Some(title) = self.badges().iter().find(|title| !held.contains(title)) {
            cx.tell(format!("A new badge: {title}."));
            Cue::Score
        } else if gains.flagged > 0 {
            Cue::Flag
        } else {
            Cue::Open
        };
        cx.ask(Effect::Sound(cue));
    }

    fn go_to_next(&mut self, people: &[Neighbour], cx: &mut Context) {
        if people.iter().all(|other| self.visited.contains(&other.player)) {
            self.visited.clear();
        }
        self.visited.retain(|&player| people.iter().any(|other| other.player == player));
        let Some(next) = people.iter().find(|other| !self.visited.contains(&other.player)) else {
            return cx.tell("Nobody else is here just now. The map shows what they have done.");
        };
        self.visited.push(next.player);
        self.view.go_to(next.at.offset(-1, 0));
        cx.tell(format!("You are beside {}.", next.name));
    }

    fn play(&mut self, input: &Input, cx: &mut Context) {
        match self.view.input(&self.sight.land, input, cx.settings()) {
            WorldIntent::Handled => return,
            WorldIntent::Move(step) => return cx.ask(Effect::World(WorldRequest::Play(step))),
            WorldIntent::Set(choice, value) => {
                self.strip = None;
                return cx.change_settings(|settings| settings.set(choice, value));
            }
            WorldIntent::Ignored => {}
        }
        let cursor = self.view.cursor();
        match cx.action(input, &world::keys::ALL) {
            Some(world::keys::EDGE) => cx.ask(Effect::World(WorldRequest::Edge(cursor))),
            Some(world::keys::FRIEND) => cx.ask(Effect::World(WorldRequest::People(cursor))),
            Some(world::keys::ORIGIN) => self.view.go_to(Point::ORIGIN),
            Some(world::keys::MAP) => {
                self.map = self.arrived_in.map(|world| MapPane::new(world, cursor))
            }
            Some(world::keys::SCORES) => cx.open(Scores::new(Some(&self.level))),
            _ => {}
        }
    }

    fn strip_contents(&self) -> StripContents {
        let neighbours = self.sight.neighbours.iter().map(|other| other.number).collect();
        StripContents { points: self.gains.points, cursor: self.view.cursor(), neighbours }
    }

    /// The points and the place, and the names of those in view.
    fn draw_strip(&mut self, canvas: &mut Canvas, strip: Rect) {
        self.in_strip = self.strip_contents();
        let theme = canvas.theme;
        canvas.fill(strip, Style::new());
        let line = inset(strip, 1, 0);
        let place = self.view.cursor().to_string();
        let line = canvas.right(line, &place, theme.text);
        let line = canvas.right(line, " at ", theme.dim);
        let line = canvas.text(line, "Points ", theme.dim);
        let points = format::signed_count(self.gains.points);
        let mut line = canvas.text(line, &points, Style::new().fg(theme.hue(Hue::Amber)).bold());
        for other in &self.sight.neighbours {
            let name = format!(" {} ", other.name);
            if name.len() + 2 > line.width.into() {
                break;
            }
            line = canvas.text(line, "  ", Style::new());
            line = canvas.text(line, &name, theme.player(other.player.colour().into()));
        }
    }

    fn note(&self, canvas: &mut Canvas, cx: &Context) -> String {
        let frozen_for = self.frozen_until.saturating_duration_since(cx.now);
        if let Some(trouble) = self.sight.trouble {
            trouble.sentence().into()
        } else if !frozen_for.is_zero() {
            canvas.stale_in(Duration::from_nanos(frozen_for.subsec_nanos().into()));
            format!("Frozen for {} s. You can still look around.", frozen_for.as_secs() + 1)
        } else if self.has_arrived() && self.gains.cleared() == 0 {
            let key = cx.settings().key_name(world::keys::EDGE);
            format!("Play beside the open land. Never guess: {key} finds a certain move.")
        } else {
            String::new()
        }
    }
}

fn scene(sight: &Sight) -> WorldScene<'_> {
    let others = sight.neighbours.iter().map(|other| Marker {
        at: other.at,
        name: other.name.as_str(),
        colour: other.player.colour(),
    });
    WorldScene { land: &sight.land, others: others.collect() }
}

impl Screen for WorldScreen {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        let choice = self.map.as_mut().map(|map| map.input(input, cx.settings()));
        match (choice, cx.action(input, &[keys::BACK, keys::HELP])) {
            (_, Some(keys::HELP)) => cx.open(Help::new(Some(self.level.cabinet))),
            (Some(MapChoice::Nothing), _) => {}
            (Some(MapChoice::Back), _) => self.map = None,
            (Some(MapChoice::Go(point)), _) => {
                self.map = None;
                self.view.go_to(point);
            }
            (None, Some(_)) => cx.ask(Effect::Close),
            (None, None) if self.has_arrived() => self.play(input, cx),
            (None, None) => {}
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        self.strip = None;
        let title = match self.arrived_in {
            Some(WorldNumber(number @ 2..)) => format!("{} · world {number}", self.level.title),
            _ => self.level.title.clone(),
        };
        if let Some(map) = &mut self.map {
            return Chrome {
                title: format!("{title} · map"),
                ..map.draw(canvas, body, self.view.cursor())
            };
        }
        if self.has_arrived() {
            self.view.draw(canvas, below(body, 1), &scene(&self.sight));
            self.draw_strip(canvas, top(body, 1));
            self.strip = Some(top(body, 1));
        }
        let mut hints = self.view.hints();
        hints.extend([
            (world::keys::EDGE, "edge"),
            (world::keys::MAP, "map"),
            (world::keys::FRIEND, "friend"),
            (keys::HELP, "help"),
            (world::keys::ORIGIN, "origin"),
            (world::keys::SCORES, "scores"),
            (keys::BACK, "leave"),
        ]);
        Chrome::new(title, hints).noting(self.note(canvas, cx))
    }

    fn retouch(&mut self, canvas: &mut Canvas, _cx: &Context) -> Option<()> {
        let strip = self.strip.filter(|_| self.map.is_none())?;
        self.view.retouch(canvas, &scene(&self.sight))?;
        if self.in_strip != self.strip_contents() {
            self.draw_strip(canvas, strip);
        }
        Some(())
    }

    fn news(&mut self, news: &News, cx: &mut Context) {
        match news {
            News::Sight(sight) => self.take_sight(sight, cx),
            News::WorldAnswer(answer) => self.take_answer(answer, cx),
            News::WorldMap(map, people) => {
                if let Some(pane) = &mut self.map {
                    pane.show(map.clone(), people.clone());
                }
            }
            News::Woken if self.wake_at().is_some_and(|due| due <= cx.now) => {
                self.ask_to_arrive(cx)
            }
            _ => {}
        }
    }

    fn can_retouch_after(&self, news: &News) -> bool {
        matches!(news, News::Sight(_) | News::WorldAnswer(_))
    }

    fn wake_at(&self) -> Option<Instant> {
        self.asked_to_arrive_at.map(|asked_at| asked_at + ARRIVE_AGAIN_AFTER)
    }

    fn viewpoint(&self, cx: &Context) -> Option<Viewpoint> {
        let name = cx.settings().is_visible().then(|| cx.visitor.player.name.clone());
        let world = self.arrived_in?;
        Some(Viewpoint { world, window: self.view.window(), cursor: self.view.cursor(), name })
    }

    fn wants_map(&self) -> Option<MapRequest> {
        self.map.as_ref()?.request()
    }

    fn showing(&self) -> Option<Showing<'_>> {
        Some(Showing::Shared(&self.level, None))
    }
}
