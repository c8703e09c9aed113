//! What all connections share.

use std::sync::{Arc, Mutex};

use super::{admins::Admins, failure_log::FailureLog, protocol::Protocol, proxy::Funnel};
use crate::{config::Config, server::Arcade};

pub struct Server {
    pub arcade: Arc<Arcade>,
    pub config: Config,
    pub protocol: Protocol,
    pub admins: Admins,
    pub funnel: Mutex<Funnel>,
    pub failure_log: FailureLog,
}
