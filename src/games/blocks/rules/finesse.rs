//! Whether a piece was put in its place with the fewest keys.

use std::sync::LazyLock;

use super::{
    field::Field,
    piece::{Piece, Way},
    routes::{Route, routes},
    shape::Shape,
};

/// For each shape.
static OPEN_ROUTES: LazyLock<[Vec<Route>; 7]> =
    LazyLock::new(|| Shape::ALL.map(|shape| routes(Piece::above_field(shape), &Field::EMPTY)));

/// The steps, slides and turns that bring a piece to these columns in an empty field.
pub fn fewest_keys(piece: Piece) -> Option<u32> {
    let end = piece.slid(Way::Down, &Field::EMPTY).footprint();
    let route = OPEN_ROUTES[piece.shape as usize].iter().find(|route| route.end == end)?;
    Some(route.keys)
}
