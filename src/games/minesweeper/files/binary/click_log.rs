//! What a binary replay holds, whatever its format, and the game that follows from it.

use std::time::Duration;

use super::{
    super::{
        file::{File, MOST_TURNS, Replay},
        player::{ClockStart, MouseEvent, MousePlayer, MouseRules},
    },
    mode::GameMode,
};
use crate::{cabinet::Outcome, games::minesweeper::rules::Layout, support::interrupt};

/// A chord takes four.
const MOST_CLICKS: usize = 4 * MOST_TURNS;
/// Programs stop their clocks a little after the last click. More than this is another game.
const CLOCK_SLACK: Duration = Duration::from_secs(1);
const UNWANTED: &str = "nobody is waiting for the rest";

/// A place on the screen, from the board's top left corner.
#[derive(Clone, Copy, Default)]
pub struct Pixel {
    x: i32,
    y: i32,
}

impl Pixel {
    pub fn new(x: i16, y: i16) -> Self {
        Self { x: x.into(), y: y.into() }
    }

    pub fn moved(self, x: i16, y: i16) -> Self {
        Self { x: self.x.saturating_add(x.into()), y: self.y.saturating_add(y.into()) }
    }
}

/// A button going down or up.
struct Click {
    millis: u32,
    act: MouseEvent,
    pixel: Pixel,
}

/// What the file says of the game's end.
#[derive(Clone, Copy, Default)]
pub struct Ending {
    pub millis: u32,
    /// It was won or lost, and cannot have been given up.
    pub is_decided: bool,
    /// Which of the two, if the file says.
    pub outcome: Option<Outcome>,
}

impl Ending {
    pub fn time(self) -> Duration {
        Duration::from_millis(self.millis.into())
    }
}

pub struct ClickLog {
    pub layout: Layout,
    pub question_marks: bool,
    pub ending: Ending,
    mode: GameMode,
    square_size: u8,
    clicks: Vec<Click>,
}

impl ClickLog {
    pub fn new(layout: Layout, square_size: u8, mode: GameMode) -> Result<Self, String> {
        mode.check()?;
        if square_size == 0 {
            return Err("its squares have a size of 0".into());
        }
        let ending = Ending::default();
        Ok(Self { layout, question_marks: false, ending, mode, square_size, clicks: Vec::new() })
    }

    /// A move changes nothing, since each click has its own place.
    pub fn add(&mut self, millis: u32, act: MouseEvent, pixel: Pixel) -> Result<(), String> {
        if interrupt::should_stop() {
            return Err(UNWANTED.into());
        }
        if self.clicks.len() == MOST_CLICKS {
            return Err(format!("the game has over {MOST_TURNS} clicks"));
        }
        if act != MouseEvent::Move {
            self.clicks.push(Click { millis, act, pixel });
        }
        Ok(())
    }

    /// A flag that was placed before the recording began.
    pub fn add_flag(&mut self, column: u8, row: u8) -> Result<(), String> {
        let off_board = || format!("the flag at x={column}, y={row} is off the board");
        self.layout.grid.at(column.into(), row.into()).ok_or_else(off_board)?;
        let pixels = |squares: u8| i32::from(squares) * i32::from(self.square_size);
        self.add(0, MouseEvent::Flag, Pixel { x: pixels(column), y: pixels(row) })
    }

    /// Runs the clicks through the rules, and holds the result against the file's ending.
    pub fn play(&self) -> Result<File, String> {
        let mut replay = self.follow_clicks()?;
        match &mut replay {
            Some(replay) if replay.round.status().is_over() => {
                self.check_time(replay.time)?;
                self.check_outcome(replay.round.status().outcome())?;
            }
            _ if self.ending.is_decided => {
                return Err(self.disagreement("the game is over, but its clicks do not end it"));
            }
            // The clock ran on until the game was given up.
            Some(replay) => replay.time = replay.time.max(self.ending.time()),
            None => {}
        }
        Ok(File { layout: self.layout.clone(), replay })
    }

    fn follow_clicks(&self) -> Result<Option<Replay>, String> {
        let rules = MouseRules { question_marks: self.question_marks, ..MouseRules::default() };
        let mut player = MousePlayer::new(&self.layout, rules, 1);
        let square = |pixels: i32| pixels.div_euclid(self.square_size.into());
        for click in &self.clicks {
            if interrupt::should_stop() {
                return Err(UNWANTED.into());
            }
            let cell = self.layout.grid.at(square(click.pixel.x), square(click.pixel.y));
            player.event(f64::from(click.millis) / 1000.0, click.act, cell)?;
        }
        Ok(player.finish(ClockStart::FirstOpen))
    }

    fn check_time(&self, played: Duration) -> Result<(), String> {
        let stated = self.ending.time();
        if played.abs_diff(stated) > CLOCK_SLACK {
            return Err(self.disagreement(&format!(
                "it lasts {:.2} s, but its clicks end the game at {:.2} s",
                stated.as_secs_f64(),
                played.as_secs_f64(),
            )));
        }
        Ok(())
    }

    fn check_outcome(&self, played: Outcome) -> Result<(), String> {
        match self.ending.outcome.filter(|&stated| stated != played) {
            Some(stated) => Err(self.disagreement(&format!(
                "it says {}, but by its clicks the game is {}",
                stated.name(),
                played.name()
            ))),
            None => Ok(()),
        }
    }

    fn disagreement(&self, fault: &str) -> String {
        let cause = self.mode.own_rules().unwrap_or("is the file damaged?".into());
        format!("{fault}: {cause}")
    }
}
