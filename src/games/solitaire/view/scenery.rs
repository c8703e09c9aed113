//! The table as one player sees it: with their cursor, what they hold, and a hint's marks.

use ratatui::layout::{Offset, Position, Rect};

use super::{
    cards::{self, Glow},
    cursor::PileCursor,
    layout::{Face, Placed, Spread},
    targets,
};
use crate::{
    cabinet::{Annotation, Meaning},
    games::solitaire::{
        card::Card,
        places,
        table::{Pile, Table},
    },
    ui::Canvas,
};

pub struct Scenery<'a> {
    pub table: &'a Table,
    pub spread: &'a Spread,
    pub cursor: Option<PileCursor>,
    pub held: Vec<Card>,
    /// Where a drag began, and where it is.
    pub drag: Option<(Position, Position)>,
    pub marks: Option<&'a Annotation>,
}

impl Scenery<'_> {
    fn is_held(&self, placed: &Placed) -> bool {
        matches!(placed.face, Face::Card(card) if self.held.contains(&card))
    }

    fn is_at_cursor(&self, placed: &Placed) -> bool {
        let Some(cursor) = self.cursor.filter(|cursor| cursor.pile == placed.pile) else {
            return false;
        };
        match placed.face {
            Face::Card(card)
                if self.held.is_empty() && cursor.cards(self.table).contains(&card) =>
            {
                true
            }
            Face::Card(card) => self.table.top(placed.pile) == Some(card),
            Face::Empty => true,
            Face::Backs(_) | Face::Folded(_) => placed.pile == Pile::Stock,
        }
    }

    fn glow(&self, placed: &Placed) -> Glow {
        let place = match placed.face {
            Face::Card(card) => places::place_of_card(card),
            _ => places::place_of_pile(placed.pile),
        };
        let is_covered =
            !matches!(placed.face, Face::Card(card) if self.table.top(placed.pile) == Some(card));
        let later = self
            .spread
            .placed
            .iter()
            .filter(|other| other.pile == placed.pile && other.area.y > placed.area.y);
        match self.marks.and_then(|marks| marks.meaning_at(place)) {
            _ if self.is_held(placed) => Glow::Held,
            Some(Meaning::Good) => Glow::Hinted,
            Some(_) => Glow::Aimed,
            None if self.is_at_cursor(placed) => Glow::Cursor,
            None if is_covered && later.count() % 2 == 1 => Glow::Striped,
            None => Glow::None,
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        canvas.fill(area, cards::felt(canvas));
        let (dragged, lying): (Vec<&Placed>, Vec<&Placed>) = self
            .spread
            .placed
            .iter()
            .partition(|placed| self.drag.is_some() && self.is_held(placed));
        for placed in lying {
            cards::draw(canvas, placed.area, placed.face, placed.pile, self.glow(placed));
        }
        self.draw_signs(canvas);
        let (from, now) = self.drag.unwrap_or_default();
        let offset = Offset {
            x: i32::from(now.x) - i32::from(from.x),
            y: i32::from(now.y) - i32::from(from.y),
        };
        for placed in dragged {
            cards::draw(
                canvas,
                placed.area.offset(offset).clamp(area),
                placed.face,
                placed.pile,
                Glow::Held,
            );
        }
    }

    /// The row above the columns has each one's key. It also says, without colour, where the cursor
    /// is and where the held cards fit.
    fn draw_signs(&self, canvas: &mut Canvas) {
        let Some(cursor) = self.cursor else { return };
        let above = super::layout::top_row(self.table);
        for (index, pile) in self.table.column_piles().enumerate() {
            let Some(first) = self.spread.placed.iter().find(|placed| placed.pile == pile) else {
                continue;
            };
            let fits =
                self.held.first().is_some_and(|&card| targets::put(self.table, card, pile).is_ok());
            let is_cursor_above = above.iter().position(|&own| own == cursor.pile) == Some(index);
            let arrow = match (cursor.pile == pile, is_cursor_above) {
                (true, _) => '▼',
                (_, true) => '▲',
                _ => ' ',
            };
            let sign = format!("{arrow}{}{}", index + 1, if fits { '✓' } else { ' ' });
            canvas.centre(
                Rect { y: first.area.y.saturating_sub(1), ..first.area },
                &sign,
                cards::felt(canvas),
            );
        }
    }
}
