//! One visit with a screen: its input, its effects and its frames.
//!
//! A [`Visit`] is the loop. Its `Client` has the input, its `Console` the screens, and its `Effects`
//! hand what the screens ask for to one part each: recorder, account, social, room, match, world, scores.

mod account;
mod attraction;
mod burst;
mod client;
mod console;
mod destination;
mod effects;
mod failure;
pub mod farewell;
mod frame_queue;
mod frame_schedule;
mod friend_link;
mod identity;
mod inbox;
mod key_queue;
mod keyboard;
mod match_link;
mod monitor;
mod output;
mod painter;
mod pending_tasks;
mod recorder;
mod room_link;
mod running_tasks;
mod scores;
mod social;
mod visit;
mod wire;
mod worker_load;
mod world_link;

pub use destination::Destination;
pub use failure::Failure;
pub use identity::{Arrival, Credentials, identify};
pub use inbox::Inbox;
pub use keyboard::InputPace;
pub use output::{Output, table};
pub use painter::Painter;
pub use recorder::TAKEN_OVER;
pub use visit::Visit;
pub use wire::{Gone, Outlet, Wire};
