//! Beside the board: what each side has taken, the moves, and after the game its graph.

use cozy_chess::{Board, Color as Side, Piece};
use ratatui::{
    layout::Rect,
    style::{Color, Style},
};

use super::{board::MOVE_LIST, letters::glyph};
use crate::{
    games::chess::{
        analysis::{Analysis, Fault},
        line::{Line, Ply},
        moves::{captured, material_lead, san, side_name},
        words::cased_letter,
    },
    term::{Hue, Theme},
    ui::{BalanceGraph, Canvas, Input, below, indented, kit, row, top},
};

const NARROWEST: u16 = 12;
/// The fewest rows that leave some for the moves, besides the captures; and besides the review.
const ROWS_FOR_CAPTURES: u16 = 6;
const ROWS_FOR_COUNTS: u16 = 16;
const ROWS_FOR_GRAPH: u16 = 10;

pub struct Panel<'a> {
    pub line: &'a Line,
    /// How many plies the board shows.
    pub shown: usize,
    /// The side at the bottom of the board.
    pub near: Side,
    pub has_glyphs: bool,
    pub analysis: Option<&'a Analysis>,
}

impl Panel<'_> {
    pub fn draw(&self, canvas: &mut Canvas, mut area: Rect) {
        if area.width < NARROWEST {
            return;
        }
        if let Some(analysis) = self.analysis.filter(|_| area.height >= ROWS_FOR_GRAPH) {
            area = self.draw_review(canvas, area, analysis);
        }
        if area.height >= ROWS_FOR_CAPTURES {
            self.draw_captures(canvas, area, !self.near);
            self.draw_captures(canvas, row(area, area.height - 1), self.near);
            area = top(below(area, 1), area.height - 2);
        }
        let inside = kit::heading(canvas, area, "Moves", Hue::Violet, "");
        self.draw_moves(canvas, inside);
    }

    /// Gives the area under it.
    fn draw_review(&self, canvas: &mut Canvas, area: Rect, analysis: &Analysis) -> Rect {
        let inside = kit::heading(canvas, area, "Review", Hue::Pink, "");
        let plot = top(inside, (area.height / 4).clamp(4, 9));
        let graph = BalanceGraph { shares: &analysis.chances(), current: self.shown };
        graph.draw(canvas, plot);
        for (x, column) in (0..).zip(plot.columns()) {
            canvas.button(column, Input::PickIn(MOVE_LIST, graph.index_at(x, plot.width)));
        }
        let rest = below(inside, plot.height);
        if area.height < ROWS_FOR_COUNTS {
            return rest;
        }
        draw_fault_counts(canvas, rest, analysis);
        below(rest, 4)
    }

    /// The pieces that a side has taken, the greatest first, and its lead in pawns.
    fn draw_captures(&self, canvas: &mut Canvas, area: Rect, side: Side) {
        let board: &Board = self.line.board_after(self.shown);
        let own =
            self.line.plies()[..self.shown].iter().filter(|ply| ply.before.side_to_move() == side);
        let taken: Vec<Piece> = own.filter_map(|ply| captured(&ply.before, ply.step)).collect();
        let mut signs = String::new();
        for piece in Piece::ALL.into_iter().rev() {
            let sign = if self.has_glyphs { glyph(piece) } else { cased_letter(!side, piece) };
            match taken.iter().filter(|&&own| own == piece).count() {
                count @ 0..=2 => signs.extend(std::iter::repeat_n(sign, count)),
                count => signs += &format!("{sign}×{count}"),
            }
        }
        let lead = material_lead(board, side);
        let lead = if lead > 0 { format!(" +{lead}") } else { String::new() };
        let rest = canvas.right(area, &lead, Style::new().fg(canvas.theme.good).bold());
        canvas.text(rest, &signs, canvas.theme.dim);
    }

    /// A move a row, scrolled to the one on show.
    fn draw_moves(&self, canvas: &mut Canvas, area: Rect) {
        let moves: Vec<&[Ply]> = self.line.plies().chunks(2).collect();
        let rows = usize::from(area.height);
        let current = self.shown.saturating_sub(1) / 2;
        let first = current.saturating_sub(rows / 2).min(moves.len().saturating_sub(rows));
        let number_width = moves.len().max(10).to_string().len() as u16;
        let width = ((area.width - number_width) / 2).min(10);
        for (line, (index, plies)) in area.rows().zip(moves.iter().enumerate().skip(first)) {
            canvas.right(
                Rect { width: number_width, ..line },
                &(index + 1).to_string(),
                canvas.theme.dim,
            );
            for (half, ply) in (0..).zip(*plies) {
                let place = indented(line, number_width + half * width);
                // Black's takes a column that is left over, so that the two do not run together.
                let place = Rect { width: place.width.min(width + half), ..place };
                self.draw_ply(canvas, place, 2 * index + usize::from(half), ply);
            }
        }
    }

    fn draw_ply(&self, canvas: &mut Canvas, place: Rect, index: usize, ply: &Ply) {
        let theme = canvas.theme;
        let fault = self.analysis.and_then(|analysis| analysis.fault(index));
        let mut name = san(&ply.before, ply.step);
        name += fault.map_or("", Fault::sign);
        let is_current = index + 1 == self.shown;
        let style: Style = match fault {
            _ if is_current => theme.selected,
            Some(fault) => colour_of(theme, fault).into(),
            None => theme.text.into(),
        };
        // A long name gives up its lesser signs, and then the gap before it.
        for sign in ['+', '=', 'x'] {
            if name.len() >= place.width.into() {
                name = name.replace(sign, "");
            }
        }
        let gap = u16::from(name.len() < place.width.into());
        canvas.text(indented(place, gap), &name, style);
        canvas.button(place, Input::PickIn(MOVE_LIST, index + 1));
    }
}

fn colour_of(theme: &Theme, fault: Fault) -> Color {
    match fault {
        Fault::Blunder => theme.bad,
        Fault::Mistake => theme.hue(Hue::Orange),
        Fault::Inaccuracy => theme.hue(Hue::Sky),
    }
}

/// A column for each kind of fault, under its sign, and a row for each side.
fn draw_fault_counts(canvas: &mut Canvas, area: Rect, analysis: &Analysis) {
    let theme = canvas.theme;
    let width = usize::from(area.width / 5).clamp(3, 6);
    let mut heading = row(area, 0);
    for fault in Fault::ALL.into_iter().rev() {
        heading =
            canvas.right(heading, &format!("{:>width$}", fault.sign()), colour_of(theme, fault));
    }
    for (line, side) in below(area, 1).rows().zip(Side::ALL) {
        let counts = Fault::ALL.map(|fault| format!("{:>width$}", analysis.count(side, fault)));
        let rest = canvas.right(line, &counts.concat(), Style::new().fg(theme.text).bold());
        canvas.text(rest, side_name(side), theme.dim);
    }
}
