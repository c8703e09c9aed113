//! Solitaire on screen.

mod cards;
mod cursor;
mod hand;
mod layout;
pub mod picker;
mod scenery;
mod targets;

use ratatui::layout::{Rect, Size};

pub use self::hand::{GO_HOME, SEND, TAKE, TO_CELL, TURN};
use self::{cursor::PileCursor, hand::Hand, layout::Spread, scenery::Scenery};
use super::{
    card::{Card, DECK_SIZE},
    places,
    rules::{CardAct, HOPELESS, Patience},
    table::{Shift, Table, Variant, longest_move},
};
use crate::{
    cabinet::{
        Annotation, Dashboard, Intent, Scene,
        puzzle::{Puzzle, PuzzleView},
    },
    ui::{
        Canvas, Input, below, format, kit,
        settings::{Choice, Settings},
    },
};

const SWEEP_LABEL: &str = "Safe cards go home";
const SWEEP_ABOUT: &str = "After each move, cards that no other needs go home by themselves.";
pub const FREECELL_SWEEP: Choice = Choice::switch("freecell.sweep", SWEEP_LABEL, SWEEP_ABOUT, true);
pub const KLONDIKE_SWEEP: Choice = Choice::switch("klondike.sweep", SWEEP_LABEL, SWEEP_ABOUT, true);

#[derive(Clone, Default)]
pub struct PatienceView {
    hand: Hand,
}

fn as_act(table: &Table, shift: Shift, settings: &Settings) -> CardAct {
    let sweep = if table.variant == Variant::FreeCell { FREECELL_SWEEP } else { KLONDIKE_SWEEP };
    if settings.is_on(sweep) { CardAct::ShiftAndSweep(shift) } else { CardAct::Shift(shift) }
}

impl PatienceView {
    fn holding_in_words(&self, table: &Table) -> Option<String> {
        let cards = self.hand.held_cards(table);
        let first = cards::label(*cards.first()?);
        Some(match cards.len() {
            1 => format!("Holding {first}. Choose where it goes."),
            count => {
                format!("Holding {first}, {}. Choose where they go.", format::plural(count, "card"))
            }
        })
    }
}

impl PuzzleView<Patience> for PatienceView {
    const LEAST_SIZE: Size = Size::new(40, 13);
    const SIZE: Size = Size::new(56, 19);

    fn input(
        &mut self,
        Patience { table, .. }: &Patience,
        input: &Input,
        settings: &Settings,
    ) -> Intent<CardAct> {
        match self.hand.input(table, input, settings) {
            None => Intent::Ignored,
            Some(Ok(None)) => Intent::Handled,
            Some(Ok(Some(shift))) => Intent::Move(as_act(table, shift, settings)),
            Some(Err(why)) => Intent::Refused(why),
        }
    }

    fn as_own(patience: &Patience, own: CardAct, settings: &Settings) -> CardAct {
        own.shift().map_or(own, |shift| as_act(&patience.table, shift, settings))
    }

    /// A racer's own move comes back late, when they may hold the next card.
    fn follow(&mut self, Patience { table, .. }: &Patience, act: Option<&CardAct>) {
        self.hand.drop_unless(|card| act.is_some() && table.pick_up(card).is_some());
    }

    fn cursor(&self) -> Option<u16> {
        Some(places::place_of_pile(self.hand.cursor.pile))
    }

    fn point(&mut self, Patience { table, .. }: &Patience, cursor: u16) {
        // The cursor's number leaves out the depth in a run, so an echo of our own cursor must not
        // reset that.
        if self.cursor() == Some(cursor) {
            return;
        }
        let card = Card::deck().find(|&card| places::place_of_card(card) == cursor);
        let mut piles = table.column_piles().chain(layout::top_row(table));
        if let Some((card, (pile, _))) = card.and_then(|card| Some((card, table.pick_up(card)?))) {
            self.hand.cursor = PileCursor::at(table, pile, card);
        } else if let Some(pile) = piles.find(|&pile| places::place_of_pile(pile) == cursor) {
            self.hand.cursor = PileCursor::on(pile);
        }
    }

    fn draw(
        &mut self,
        Patience { table, .. }: &Patience,
        canvas: &mut Canvas,
        area: Rect,
        _scene: &Scene,
        marks: Option<&Annotation>,
    ) {
        let area = if table.is_won() { below(area, kit::headroom(area)) } else { area };
        self.hand.spread = Spread::new(area, table);
        let scenery = Scenery {
            table,
            spread: &self.hand.spread,
            cursor: Some(self.hand.cursor).filter(|_| !table.is_won()),
            held: self.hand.held_cards(table),
            drag: self.hand.drag(),
            marks,
        };
        scenery.draw(canvas, area);
        canvas.mark_board(area);
    }

    fn dashboard(&self, patience: &Patience, _scene: &Scene) -> Dashboard {
        let table = &patience.table;
        let mut counters = vec![
            ("Moves", patience.moves().to_string()),
            ("Home", format!("{}/{DECK_SIZE}", table.homes.count())),
        ];
        let own_key = match (table.variant, patience.number()) {
            (Variant::Klondike(_), _) => (TURN, "turn"),
            (Variant::FreeCell, number) => {
                let room = (
                    "Can move",
                    longest_move(table.free_cells(), table.empty_columns()).to_string(),
                );
                counters.push(number.map_or(room, |number| ("Deal", number.to_string())));
                (TO_CELL, "cell")
            }
        };
        let standing = match patience.moves() {
            _ if patience.is_hopeless => Some(HOPELESS),
            0 => Some("Build down in alternating colours, and bring each suit home."),
            _ => None,
        };
        let take = if self.hand.held_cards(table).is_empty() { "take" } else { "put" };
        Dashboard {
            counters,
            note: self.holding_in_words(table).or(standing.map(String::from)),
            hints: if self.hand.spread.is_smallest() {
                Vec::new()
            } else {
                vec![(TAKE, take), (SEND, "move"), own_key]
            },
            ..Dashboard::default()
        }
    }
}
