//! What a game has to provide, and what it declares about itself.
//!
//! A game is a level and a log of timed moves, each with its author. It implements [`Rules`],
//! [`View`], and where they apply [`Notation`] and [`Bot`], against its own type of move. An
//! [`Assembly`] joins those as a [`Game`], which is all that the rest of the arcade handles.

mod actor;
mod annotation;
mod assembly;
mod badge;
mod battle;
mod bot;
mod credits;
mod deferred;
mod definition;
mod game;
mod ids;
mod leaderboard;
mod level;
mod log;
mod notation;
mod outcome;
pub mod puzzle;
mod refusal;
mod review;
mod rules;
mod time_control;
pub mod tool;
mod tries;
mod view;
pub mod world;

pub use actor::{Actor, Seat, Viewer};
pub use annotation::{Annotation, Meaning};
pub use assembly::Assembly;
pub use badge::{Badge, Feat, Grade};
pub use battle::{Glimpse, Rival, RivalAct, RivalState};
pub use bot::{Bot, Strength};
pub use credits::{CreditedPlayer, Credits, Forfeit};
pub use deferred::Deferred;
pub use definition::{Cabinet, Dailies, Picked, Picker, PlayerRecords};
pub use game::Game;
pub use ids::{Daily, LeaderboardId, LevelId};
pub use leaderboard::{Column, Leaderboard, Measure, Speciality};
pub use level::{
    ClockStart, DailySeed, ExerciseFromLoss, Label, LessonTerms, Level, MatchTerms, Opening,
    Penalty, Ratings, Seed, Sharing,
};
pub use log::{Entry, Move};
pub use notation::{Notation, Reading, read_place};
pub use outcome::{Outcome, Status, Summary};
pub use refusal::Refusal;
pub use review::{Review, ReviewMoment};
pub use rules::{Conduct, Due, Rules, Work};
pub use time_control::{Tempo, TimeControl};
pub use tries::Tries;
pub use view::{Counters, Dashboard, Intent, Pointer, Scene, View};
