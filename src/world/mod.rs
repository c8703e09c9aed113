//! The shared world while people are in it.
//!
//! One node's `Host` owns it: it holds the chunks near players, makes every move, and saves twice a
//! second. A visit has a [`Stay`], whose other end is attended by that host, here or across nodes.

mod attendant;
mod audience;
mod chunk_cache;
mod directory;
mod edges;
mod host;
mod messages;
mod pacer;
mod remote;
mod residents;
mod saver;
mod stay;
#[cfg(test)]
mod tests;
mod unsaved;

pub use attendant::WorldPaces;
pub use directory::Worlds;
pub use messages::{
    Medium, Neighbour, Sight, Viewpoint, WorldAnswer, WorldEntrant, WorldRequest, WorldScore,
    WorldTrouble,
};
pub use remote::WorldCall;
pub use stay::Stay;
