//! What a client has asked for.

use std::sync::Arc;

use crate::{session::Credentials, support::limits::Address, term::Caps};

pub struct Request {
    pub credentials: Arc<Credentials>,
    pub address: Address,
    pub command: Vec<u8>,
    pub terminal: Terminal,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Terminal {
    Absent,
    /// It cannot place its cursor.
    Dumb,
    Capable(Caps),
}
