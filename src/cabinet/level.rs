//! One way to play a game, and what it declares about itself. Shared code goes by these
//! declarations, never by a name.

use std::{sync::Arc, time::Duration};

use super::{
    game::Game,
    ids::{Daily, LeaderboardId, LevelId},
    leaderboard::{Column, Leaderboard, Measure},
    log::{Entry, Move},
    review::Review,
    time_control::{Tempo, TimeControl},
    world::WorldGame,
};

/// What a cabinet is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label {
    /// As it is typed, such as `four`.
    pub command: &'static str,
    pub name: &'static str,
}

impl Label {
    /// All of a cabinet's races share a rating.
    pub fn race_ratings(self) -> Leaderboard {
        Leaderboard::rated(&format!("{}-race", self.command), &format!("{} race", self.name))
    }

    fn ratings_at(self, tempo: Tempo) -> Leaderboard {
        let word = tempo.word();
        Leaderboard::rated(&format!("{}-{word}", self.command), &format!("{} {word}", self.name))
    }
}

#[derive(Clone)]
pub struct Level {
    pub id: LevelId,
    pub cabinet: Label,
    pub title: String,
    /// The level explained in a line.
    pub blurb: &'static str,
    pub measure: Measure,
    /// The leaderboards that it ranks on, its own first.
    pub leaderboards: Vec<Leaderboard>,
    pub clock_start: ClockStart,
    /// It moves by itself, so that pausing would be slow motion, and text could not keep up.
    pub is_real_time: bool,
    pub daily: Option<Daily>,
    pub daily_seed: DailySeed,
    /// Its player has chosen the deal, so that no game of it counts.
    pub is_practice: bool,
    /// How many times longer a person thinks over a move here than in a quick game. A bot that
    /// plays a known solution multiplies its pause by this.
    pub thought: u32,
    /// How it is shared, if it is played in a room.
    pub room: Option<Sharing>,
    /// Given for a game of two seats, which is played in matches.
    pub matches: Option<MatchTerms>,
    /// Given for a lesson of its cabinet's school. It is played as practice.
    pub lesson: Option<LessonTerms>,
    /// `Some` for the level that is played on the shared world. That level has no games, so its
    /// `start` is never called.
    pub world: Option<&'static WorldGame>,
    pub start: Arc<dyn Fn() -> Box<dyn Game> + Send + Sync>,
    /// Makes the opening of a puzzle, a daily or a room's game from a seed, and may be slow. A game
    /// that deals as it goes needs none, since its chance is drawn from that seed too.
    pub deal: Arc<dyn Fn(Seed) -> Option<Opening> + Send + Sync>,
    /// Goes through a finished game's log, which may be slow.
    pub review: Option<Reviewing>,
}

pub type Reviewing = Arc<dyn Fn(&[Entry]) -> Review + Send + Sync>;

pub type Seed = [u8; 32];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClockStart {
    FirstMove,
    /// For a puzzle, which can be solved by looking. Its deal is one move, and comes first.
    WhenShown,
}

/// What a daily's seed depends on, besides the store's secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DailySeed {
    OfDay,
    /// One seed for all days. The deal picks by the date, so that no puzzle returns too soon.
    OfSeries,
}

/// How the people in a room share a game for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sharing {
    /// A copy for each, from one seed, and places by who wins first.
    Race { penalty: Option<Penalty> },
    /// A race in which the games attack each other, with places by who lasts longest.
    Battle,
    /// One game for all.
    Coop,
}

/// What a mistake that the game forgives costs a racer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Penalty {
    pub freeze: Duration,
    /// Tells the racer what happened.
    pub cause: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MatchTerms {
    /// The clocks on offer for a live match, the usual one first.
    pub clocks: &'static [TimeControl],
    /// What its players call the two seats.
    pub sides: [&'static str; 2],
    pub ratings: Ratings,
    /// Whether the bot lets its opponent make the move that `Rules::takeback` gives.
    pub has_takebacks: bool,
    /// How long a player may be away on their turn in a live match, before the other can claim it.
    /// Without one, only the clock ends the wait.
    pub grace: Option<Duration>,
}

impl MatchTerms {
    pub const fn new(clocks: &'static [TimeControl]) -> Self {
        Self {
            clocks,
            sides: ["first", "second"],
            ratings: Ratings::One,
            has_takebacks: false,
            grace: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ratings {
    One,
    ForEachTempo,
}

#[derive(Clone)]
pub struct LessonTerms {
    /// What follows the command `school`.
    pub word: &'static str,
    pub next: Option<LevelId>,
    /// For the lesson that is made of the player's own mistakes.
    pub from_loss: Option<ExerciseFromLoss>,
}

/// Turns a lost game's level and log into the move that poses its mistake as an exercise. `None` if
/// it was not lost by a mistake. May be slow.
pub type ExerciseFromLoss = fn(&Level, &[Entry]) -> Option<Move>;

/// The start that several players get alike.
#[derive(Clone, Default)]
pub struct Opening {
    /// Chance's first moves.
    pub moves: Vec<Move>,
    /// The moves with which a race's bot goes on to win; empty if it has no bot.
    pub solution: Vec<Move>,
}

impl Level {
    /// A level for one player that declares nothing yet.
    pub fn new(
        cabinet: Label,
        id: &str,
        measure: Measure,
        start: impl Fn() -> Box<dyn Game> + Send + Sync + 'static,
    ) -> Self {
        Self {
            id: LevelId(id.into()),
            cabinet,
            title: cabinet.name.into(),
            blurb: "",
            measure,
            leaderboards: Vec::new(),
            clock_start: ClockStart::FirstMove,
            is_real_time: false,
            daily: None,
            daily_seed: DailySeed::OfDay,
            is_practice: false,
            thought: 1,
            room: None,
            matches: None,
            lesson: None,
            world: None,
            review: None,
            start: Arc::new(start),
            deal: Arc::new(|_| Some(Opening::default())),
        }
    }

    /// The only level of a cabinet, ranked by score.
    pub fn scored(
        cabinet: Label,
        blurb: &'static str,
        columns: &'static [Column],
        start: fn() -> Box<dyn Game>,
    ) -> Self {
        let leaderboard = Leaderboard::new(cabinet.command, cabinet.name, Measure::Score, columns);
        let level = Self::new(cabinet, cabinet.command, Measure::Score, start);
        Self { blurb, leaderboards: vec![leaderboard], ..level }
    }

    /// A cabinet's only level for two, ranked by rating.
    pub fn for_two(
        cabinet: Label,
        blurb: &'static str,
        terms: MatchTerms,
        start: fn() -> Box<dyn Game>,
    ) -> Self {
        let leaderboards = match terms.ratings {
            Ratings::One => vec![Leaderboard::rated(cabinet.command, cabinet.name)],
            Ratings::ForEachTempo => Tempo::ALL.map(|tempo| cabinet.ratings_at(tempo)).into(),
        };
        let level = Self::new(cabinet, cabinet.command, Measure::Rating, start);
        Self { blurb, leaderboards, matches: Some(terms), ..level }
    }

    /// With only the ratings that a match at this tempo counts for.
    pub fn at_tempo(mut self, tempo: Tempo) -> Self {
        if self.matches.is_some_and(|terms| terms.ratings == Ratings::ForEachTempo) {
            self.leaderboards = vec![self.cabinet.ratings_at(tempo)];
        }
        self
    }

    /// A cabinet's only race, rated on a leaderboard of its own. `goal` is in a word or two.
    pub fn race(
        cabinet: Label,
        goal: &str,
        blurb: &'static str,
        start: fn() -> Box<dyn Game>,
    ) -> Self {
        let id = format!("{}-race", cabinet.command);
        Self {
            title: format!("Race · {goal}"),
            blurb,
            leaderboards: vec![cabinet.race_ratings()],
            room: Some(Sharing::Race { penalty: None }),
            ..Self::new(cabinet, &id, Measure::Rating, start)
        }
    }

    pub fn in_real_time(mut self) -> Self {
        self.is_real_time = true;
        for leaderboard in &mut self.leaderboards {
            leaderboard.is_real_time = true;
        }
        self
    }

    /// This level as a day's puzzle, with a leaderboard of its own.
    pub fn as_daily(&self, daily: Daily) -> Self {
        self.as_daily_titled(daily, format!("{} daily {}", self.cabinet.name, daily.day))
    }

    pub fn as_daily_titled(&self, daily: Daily, title: String) -> Self {
        let id = daily.id();
        let own = |usual: &Leaderboard| Leaderboard {
            id: LeaderboardId(id.0.clone()),
            title: title.clone(),
            specialities: &[],
            ..usual.clone()
        };
        let leaderboards = self.leaderboards.first().map(own).into_iter().collect();
        Self { id, title, leaderboards, daily: Some(daily), ..self.clone() }
    }

    /// This level as it is played to answer a dare. It has no leaderboards.
    pub fn for_dares(&self) -> Self {
        Self {
            id: self.id.for_dares(),
            title: format!("Dare at {}", self.title),
            leaderboards: Vec::new(),
            ..self.clone()
        }
    }

    pub fn can_be_dared(&self) -> bool {
        self.is_free_play() && !self.leaderboards.is_empty()
    }

    pub fn is_dare(&self) -> bool {
        self.id.dared().is_some()
    }

    pub fn is_made_of_mistakes(&self) -> bool {
        self.lesson.as_ref().is_some_and(|lesson| lesson.from_loss.is_some())
    }

    pub fn is_race(&self) -> bool {
        matches!(self.room, Some(Sharing::Race { .. } | Sharing::Battle))
    }

    pub fn is_battle(&self) -> bool {
        self.room == Some(Sharing::Battle)
    }

    pub fn is_coop(&self) -> bool {
        self.room == Some(Sharing::Coop)
    }

    /// A race, a co-op or a match: what a room can play.
    pub fn is_for_party(&self) -> bool {
        self.room.is_some() || self.matches.is_some()
    }

    pub fn is_puzzle(&self) -> bool {
        self.clock_start == ClockStart::WhenShown
    }

    /// Whether no game of it counts.
    pub fn is_for_practice(&self) -> bool {
        self.is_practice || self.lesson.is_some()
    }

    /// Whether it is ordinary solo play: no daily, dare, lesson, practice, room, match or world.
    pub fn is_free_play(&self) -> bool {
        let is_alone = !self.is_for_party() && self.world.is_none();
        self.daily.is_none() && is_alone && !self.is_dare() && !self.is_for_practice()
    }

    /// Whether it is played for a personal best time, with a logbook of the wins.
    pub fn is_time_trial(&self) -> bool {
        self.is_free_play() && self.measure == Measure::Time
    }

    /// What a list of its wins shows of each.
    pub fn columns(&self) -> &'static [Column] {
        self.leaderboards.first().map_or(&[Column::TIME], |board| board.columns)
    }

    /// Whether a pause helps: a timed board can be solved from a screenshot, and a game that moves
    /// by itself can be played a step at a time.
    pub fn marks_pauses(&self) -> bool {
        self.is_free_play() && (self.measure.is_timed() || self.is_real_time)
    }

    /// The title without the details that follow its first dot.
    pub fn short_title(&self) -> &str {
        self.title.split(" · ").next().unwrap_or_default()
    }

    /// The part of the title after its first dot.
    pub fn details(&self) -> Option<&str> {
        self.title.split_once(" · ").map(|(_, details)| details)
    }

    /// The game and the way in which a room shares it, such as `Snake race`.
    pub fn kind_name(&self) -> String {
        match self.room {
            Some(_) => format!("{} {}", self.cabinet.name, self.short_title().to_lowercase()),
            None => self.cabinet.name.into(),
        }
    }

    /// `kind_name` and `details` together, such as `Snake race, 25 apples`.
    pub fn full_name(&self) -> String {
        match self.details() {
            Some(details) => format!("{}, {details}", self.kind_name()),
            None => self.kind_name(),
        }
    }

    /// The cabinet's name and then the level's, unless that has it already.
    pub fn path(&self) -> String {
        match self.cabinet.name {
            name if self.title.contains(name) => self.title.clone(),
            name => format!("{name} · {}", self.title),
        }
    }
}
