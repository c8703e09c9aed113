//! Which look each cell of a game has.

use std::cmp::Ordering;

use super::{
    coach::Coach,
    look::{Look, Sign, Tint},
    pointer::Gesture,
    scale::Scale,
};
use crate::{
    cabinet::{Meaning, Outcome, Pointer, Status},
    games::minesweeper::{
        rules::{Cell, Face, Layout, Round},
        solver::Judgement,
    },
    term::Theme,
    ui::format,
};

/// The end of a game: its mines, and a wave that spreads from its last move.
pub struct Finale<'a> {
    pub layout: &'a Layout,
    pub centre: Cell,
    /// How far the wave has come; `None` once it is over.
    pub reach: Option<u32>,
}

/// What a cell's look depends on, besides the game.
pub struct Appearance<'a> {
    pub scale: Scale,
    pub cursor: Cell,
    pub others: &'a [Pointer],
    /// What a release of the mouse's button would do.
    pub pressed: Option<(Gesture, Cell)>,
    pub coach: &'a Coach,
    /// Where the coach has last put the cursor.
    pub led_to: Option<Cell>,
}

impl Appearance<'_> {
    #[inline(never)]
    pub fn look(&self, round: &Round, theme: &Theme, cell: Cell, finale: Option<&Finale>) -> Look {
        let field = &round.field;
        let status = round.status();
        let is_won = status == Status::Over(Outcome::Won);
        // How the cell lies to the wave: `Less` once that has passed.
        let wave = finale.map(|finale| {
            let distance = field.grid().distance(finale.centre, cell);
            finale.reach.map_or(Ordering::Less, |reach| distance.cmp(&reach))
        });
        let reached = finale.filter(|_| wave != Some(Ordering::Greater));
        let face = reached.map_or(field.face(cell), |finale| round.true_face(finale.layout, cell));
        let (sign, tint) = match face {
            Face::Hidden if round.start == Some(cell) => (Sign::Start, Some(Tint::Safe)),
            Face::Hidden if reached.is_some() => (Sign::Covered, Some(Tint::Spent)),
            Face::Hidden => (Sign::Covered, None),
            Face::Question => (Sign::Question, reached.map(|_| Tint::Spent)),
            Face::Flag | Face::Mine if is_won => (Sign::Flag, reached.map(|_| Tint::Won)),
            Face::Flag => (Sign::Flag, None),
            Face::Mine => (Sign::Mine, None),
            Face::Blown => (Sign::Blown, None),
            Face::WrongFlag => (Sign::WrongFlag, None),
            Face::Number(0) => (Sign::Empty, None),
            Face::Number(number) => (Sign::Number(number), None),
        };
        let (mut sign, mut tint) = self.odds_at(round, cell).unwrap_or((sign, tint));

        if field.can_open(cell) && self.is_pressed(round, cell) {
            tint = Some(Tint::Pressed);
        } else if wave == Some(Ordering::Equal) && (is_won || face == Face::Mine) {
            tint = Some(if is_won { Tint::Safe } else { Tint::Danger });
        } else if let Some(meaning) = self.meaning_at(round, cell, finale.is_some()) {
            let is_covered = matches!(face, Face::Hidden | Face::Question | Face::Flag);
            // Scripts read the plain theme's signs, and do not turn the coach's pages.
            let keeps_signs = theme.plain && self.coach.is_at_first_page();
            sign = sign_for(meaning, theme).filter(|_| is_covered && !keeps_signs).unwrap_or(sign);
            let is_cursor = cell == self.cursor && !status.is_over();
            tint = Some(match meaning {
                // A cursor that the coach has moved would hide the colour of what it points at.
                _ if is_cursor && (self.led_to != Some(cell) || theme.plain) => Tint::Cursor,
                Meaning::Evidence => Tint::Proof,
                _ if keeps_signs && status.is_over() => Tint::Cursor,
                _ if keeps_signs => Tint::Safe,
                _ => tint_for(meaning),
            });
        } else if let Some(ping) =
            self.others.iter().find(|other| other.is_ping && other.at == cell.0)
        {
            tint = Some(Tint::Player(ping.colour));
            if sign == Sign::Covered && !theme.plain {
                sign = Sign::Ping;
            }
        } else if cell == self.cursor && !status.is_over() {
            tint = Some(Tint::Cursor);
        } else if let Some(other) = self.others.iter().find(|other| other.at == cell.0) {
            tint = Some(Tint::Player(other.colour));
        }
        let (x, y) = field.grid().xy(cell);
        Look { sign, tint, is_odd: (x + y) % 2 == 1 }
    }

    fn odds_at(&self, round: &Round, cell: Cell) -> Option<(Sign, Option<Tint>)> {
        let odds = self.coach.odds()?[cell.index()].filter(|_| round.field.can_open(cell))?;
        let percent = Sign::Odds(format::whole_percent(odds));
        if odds == 0.0 {
            Some((Sign::Verdict(Judgement::Safe), Some(Tint::Safe)))
        } else if odds == 1.0 {
            Some((Sign::Verdict(Judgement::Mine), Some(Tint::Danger)))
        } else if round.field.touches_number(cell) {
            Some((percent, Some(Tint::Heat((odds * 5.0) as usize))))
        } else {
            // Side by side, the odds of cells that touch no number would be a wall of digits, so
            // the note gives those.
            let stands_apart = self.scale.width > 2 || cell == self.cursor;
            stands_apart.then_some((percent, None))
        }
    }

    fn is_pressed(&self, round: &Round, cell: Cell) -> bool {
        self.pressed.is_some_and(|(gesture, pressed)| {
            round.field.grid().distance(pressed, cell) <= u32::from(gesture == Gesture::Chord)
        })
    }

    /// An ended game's page waits until its mines are shown.
    fn meaning_at(&self, round: &Round, cell: Cell, is_revealed: bool) -> Option<Meaning> {
        let page = self.coach.page().filter(|_| !round.status().is_over() || is_revealed)?;
        page.meaning_at(cell.0)
    }
}

/// For a covered cell. The plain theme keeps to its own signs.
fn sign_for(meaning: Meaning, theme: &Theme) -> Option<Sign> {
    Some(match meaning {
        Meaning::Evidence => return None,
        Meaning::Risk(percent) => Sign::Odds(percent),
        Meaning::Good if theme.plain => Sign::Start,
        Meaning::Bad if theme.plain => Sign::Mine,
        Meaning::Doubtful if theme.plain => Sign::Question,
        Meaning::Good => Sign::Verdict(Judgement::Safe),
        Meaning::Bad => Sign::Verdict(Judgement::Mine),
        Meaning::Doubtful => Sign::Verdict(Judgement::Guess),
    })
}

fn tint_for(meaning: Meaning) -> Tint {
    match meaning {
        Meaning::Evidence => Tint::Proof,
        Meaning::Good => Tint::Safe,
        Meaning::Bad => Tint::Danger,
        Meaning::Doubtful => Tint::Guess,
        Meaning::Risk(percent) => Tint::Heat(usize::from(percent.min(99) / 20)),
    }
}
