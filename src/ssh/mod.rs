//! The SSH server: the only place that names russh.

mod channel;
mod connection;
mod handler;
mod host_key;
mod listener;

pub use host_key::HostKey;
pub use listener::{bind, serve};
