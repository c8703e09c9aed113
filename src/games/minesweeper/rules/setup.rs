//! The variants, as data.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use super::grid::Grid;

/// A board's size and its count of mines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub grid: Grid,
    pub mines: u16,
}

impl Shape {
    /// The widths and heights that a board may have.
    pub const SIDES: RangeInclusive<u32> = 2..=100;

    const fn fixed(width: u8, height: u8, mines: u16) -> Self {
        Self { grid: Grid { width, height }, mines }
    }

    pub fn new(width: u32, height: u32, mines: u32) -> Result<Self, String> {
        if !Self::SIDES.contains(&width) || !Self::SIDES.contains(&height) {
            return Err("width and height go from 2 to 100".into());
        }
        let most = width * height - 1;
        if !(1..=most).contains(&mines) {
            return Err(format!("a {width}x{height} board takes 1 to {most} mines"));
        }
        Ok(Self::fixed(width as u8, height as u8, mines as u16))
    }

    /// How many cells have no mine.
    pub fn safe(self) -> usize {
        self.grid.area() - usize::from(self.mines)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}/{}", self.grid.width, self.grid.height, self.mines)
    }
}

impl FromStr for Shape {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = || {
            let (sides, mines) = text.split_once('/')?;
            let (width, height) = sides.split_once(['x', 'X'])?;
            Some((width.parse().ok()?, height.parse().ok()?, mines.parse().ok()?))
        };
        let (width, height, mines) =
            numbers().ok_or("write the board as WxH/M, such as 30x16/99")?;
        Self::new(width, height, mines)
    }
}

/// How a game is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Clear,
    ClearAndFlag,
    /// Submit the flags, and score.
    Survey,
}

/// Whether a level's boards may call for a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guessing {
    Possible,
    PlayersChoice,
    Never,
}

/// A named kind of board, with the rules that go with it.
#[derive(Debug, PartialEq, Eq)]
pub struct Preset {
    pub id: &'static str,
    pub title: &'static str,
    pub blurb: &'static str,
    pub shape: Shape,
    /// Boards that are easier than this are not dealt.
    pub least_bbbv: u32,
    pub guessing: Guessing,
    pub goal: Goal,
    pub question_marks: bool,
    pub shows_count: bool,
}

const fn preset(
    id: &'static str,
    title: &'static str,
    shape: Shape,
    blurb: &'static str,
) -> Preset {
    let guessing = Guessing::Possible;
    let goal = Goal::Clear;
    let least_bbbv = 0;
    let question_marks = false;
    let shows_count = true;
    Preset { id, title, blurb, shape, least_bbbv, guessing, goal, question_marks, shows_count }
}

const fn classic(least_bbbv: u32, preset: Preset) -> Preset {
    Preset { least_bbbv, guessing: Guessing::PlayersChoice, ..preset }
}

const fn questioning(preset: Preset) -> Preset {
    Preset { question_marks: true, ..preset }
}

#[rustfmt::skip]
pub const PRESETS: [Preset; 8] = [
    classic(2, preset("beginner", "Beginner", Shape::fixed(9, 9, 10),
        "Open every cell that is not a mine. The place to start.")),
    classic(30, preset("intermediate", "Intermediate", Shape::fixed(16, 16, 40),
        "Open every safe cell, on a board with room for patterns.")),
    classic(100, preset("expert", "Expert", Shape::fixed(30, 16, 99),
        "Open every safe cell, on the board where records are set.")),
    Preset { guessing: Guessing::Never, ..preset("evil", "Evil", Shape::fixed(30, 20, 130),
        "Bigger and denser than Expert, and it never needs a guess.") },
    questioning(preset("easy", "Easy", Shape::fixed(10, 10, 10),
        "A gentle board. Mark a flag again for a question mark.")),
    questioning(preset("medium", "Medium", Shape::fixed(15, 15, 40),
        "A fair test, with question marks for your doubts.")),
    Preset { shows_count: false, ..questioning(preset("hard", "Hard", Shape::fixed(30, 20, 100),
        "A large board, and no counter to say how many mines are left.")) },
    Preset { goal: Goal::ClearAndFlag, ..preset("hunt", "Hazard Hunt", Shape::fixed(16, 16, 40),
        "Open every safe cell and flag every mine: you need both to win.") },
];

impl Preset {
    #[rustfmt::skip]
    pub const SURVEY: &Self = &Self { goal: Goal::Survey, ..preset("survey", "Survey",
        Shape::fixed(10, 10, 20), "Open and flag for points in few moves, then submit your flags.") };
    #[rustfmt::skip]
    pub const CUSTOM: &Self = &classic(0, preset("custom", "Custom", Shape::fixed(20, 12, 40),
        "Any board up to 100x100. Kept in your history, but not ranked."));
}

/// A named share of cells that are mines.
#[derive(Debug, PartialEq, Eq)]
pub struct Density {
    pub name: &'static str,
    pub percent: u16,
}

pub const DENSITIES: [Density; 4] = [
    Density { name: "beginner", percent: 10 },
    Density { name: "easy", percent: 20 },
    Density { name: "medium", percent: 25 },
    Density { name: "hardy", percent: 35 },
];

/// What a board is played for, which decides its lives and its help.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    Solo,
    Daily,
    Race,
    Coop,
    Lesson,
}

/// All that makes one level differ from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    pub preset: &'static Preset,
    pub shape: Shape,
    pub no_guess: bool,
    /// A Survey's.
    pub density: Option<&'static Density>,
    pub occasion: Occasion,
}

impl Setup {
    pub const SURVEY_SIZES: RangeInclusive<u8> = 5..=30;
    pub const SURVEY_SIZE: u8 = 10;
    pub const SURVEY_DENSITY: &Density = &DENSITIES[1];

    /// The wish for no guessing counts only where the level leaves the choice.
    pub fn new(preset: &'static Preset, wants_no_guess: bool) -> Self {
        let no_guess = match preset.guessing {
            Guessing::Possible => false,
            Guessing::PlayersChoice => wants_no_guess,
            Guessing::Never => true,
        };
        Self { preset, shape: preset.shape, no_guess, density: None, occasion: Occasion::Solo }
    }

    pub fn custom(shape: Shape, no_guess: bool) -> Self {
        Self { shape, ..Self::new(Preset::CUSTOM, no_guess) }
    }

    pub fn survey(size: u8, density: &'static Density) -> Self {
        let mines = u16::from(size).pow(2) * density.percent / 100;
        let shape = Shape::fixed(size, size, mines);
        Self { shape, density: Some(density), ..Self::new(Preset::SURVEY, false) }
    }

    pub fn is_custom(self) -> bool {
        self.preset == Preset::CUSTOM
    }

    pub fn is_survey(self) -> bool {
        self.preset.goal == Goal::Survey
    }

    /// How many mines end the game. A race punishes them with time instead.
    pub fn lives(self) -> usize {
        match self.occasion {
            Occasion::Solo | Occasion::Daily | Occasion::Lesson => 1,
            Occasion::Coop => 3,
            Occasion::Race => usize::MAX,
        }
    }

    /// Whether hints and odds may be asked for.
    pub fn has_coach(self) -> bool {
        self.occasion == Occasion::Solo
    }
}
