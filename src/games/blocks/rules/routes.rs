//! The fewest keys to each place that a piece can be dropped on. The bot plays by these, and a
//! player's finesse is measured against them.

use super::{
    control::Control,
    field::Field,
    piece::{Footprint, Piece, Way},
    shape::Turn,
};

/// Without the half turn, which the customary count of keys does not have.
const STEERING: [Control; 6] = [
    Control::Turn(Turn::Clockwise),
    Control::Turn(Turn::Anticlockwise),
    Control::Shift(Way::Left),
    Control::Shift(Way::Right),
    Control::Slide(Way::Left),
    Control::Slide(Way::Right),
];

#[derive(Clone, Copy)]
pub struct Route {
    pub end: Footprint,
    /// Not counting the drop.
    pub keys: u32,
    pub first_key: Control,
}

fn steered(piece: Piece, control: Control, field: &Field) -> Option<Piece> {
    match control {
        Control::Shift(way) => piece.stepped(way, field),
        Control::Slide(way) => Some(piece.slid(way, field)),
        Control::Turn(turn) => piece.turned(turn, field).map(|(turned, _)| turned),
        Control::Drop | Control::Hold => None,
    }
}

/// The shortest first.
pub fn routes(start: Piece, field: &Field) -> Vec<Route> {
    let mut routes: Vec<Route> = Vec::with_capacity(34);
    let mut reached = vec![(start, 0, Control::Drop)];
    let mut next = 0;
    while let Some(&(piece, keys, first_key)) = reached.get(next) {
        next += 1;
        let end = piece.slid(Way::Down, field).footprint();
        if routes.iter().all(|route| route.end != end) {
            routes.push(Route { end, keys, first_key });
        }
        for control in STEERING {
            let Some(moved) = steered(piece, control, field) else { continue };
            if reached.iter().all(|&(known, ..)| known != moved) {
                reached.push((moved, keys + 1, if keys == 0 { control } else { first_key }));
            }
        }
    }
    routes
}
