//! What a game in a battle shows its rivals: neither its previews nor its hold.

use serde::{Deserialize, Serialize};

use super::{piece::Piece, well::TileRow};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FieldGlimpse {
    /// From the bottom, as far as the stack goes.
    pub rows: Vec<TileRow>,
    pub piece: Option<Piece>,
    /// How many pieces it has taken from its previews.
    pub taken: u32,
    pub lines: u32,
    pub sent: u32,
}

impl FieldGlimpse {
    /// Everybody gets the same pieces, so the piece of a rival who is far ahead is hidden: it would
    /// be an extra preview.
    pub fn piece_for(&self, dealt_to_viewer: u32) -> Option<Piece> {
        self.piece.filter(|_| self.taken <= dealt_to_viewer)
    }
}
