//! What all connections share.

use std::sync::{Arc, Mutex};

use super::{admins::Admins, proxy::Funnel};
use crate::{config::Config, server::Arcade};

pub struct Server {
    pub arcade: Arc<Arcade>,
    pub config: Config,
    pub protocol: Arc<russh::server::Config>,
    pub admins: Admins,
    pub funnel: Mutex<Funnel>,
}
