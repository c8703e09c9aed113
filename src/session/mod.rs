//! One visit with a screen: its input, its effects and its frames.

mod destination;
mod effects;
mod failure;
mod identity;
mod inbox;
mod keyboard;
mod opening;
mod output;
mod painter;
mod pending_tasks;
mod scores;
mod social;
mod visit;
mod wire;
pub use destination::Destination;
pub use failure::Failure;
pub use identity::{Arrival, Credentials, identify};
pub use inbox::Inbox;
pub use output::{Output, table};
pub use painter::Painter;
pub use visit::Visit;
pub use wire::{Gone, Outlet, Wire};
