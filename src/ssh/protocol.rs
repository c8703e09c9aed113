//! What the server offers a client: algorithms, host keys and ways to log in.

use std::{borrow::Cow, sync::Arc, time::Duration};

use russh::{
    MethodKind, Preferred, SshId, cipher, kex,
    keys::{Algorithm, HashAlg, PrivateKey},
    mac,
    server::Config,
};

use super::{hello::Hello, host_key::HostKey};
use crate::config::Limit;

/// The server's first line.
pub const GREETING: &str = "SSH-2.0-ssh-arcade\r\n";

const OLDER_EXCHANGES: [kex::Name; 3] =
    [kex::ECDH_SHA2_NISTP256, kex::ECDH_SHA2_NISTP384, kex::ECDH_SHA2_NISTP521];
const OLDER_CIPHERS: [cipher::Name; 1] = [cipher::AES_128_GCM];
const OLDER_MACS: [mac::Name; 2] = [mac::HMAC_SHA256, mac::HMAC_SHA512];

/// russh's configurations, which all connections share.
pub struct Protocol {
    usual: Arc<Config>,
    /// The same with the ECDSA host key as well.
    with_ecdsa: Option<Arc<Config>>,
}

impl Protocol {
    pub fn new(key: &HostKey, older_algorithms: bool, channels: Limit) -> Self {
        let algorithms = algorithms(older_algorithms);
        let ecdsa = if older_algorithms { key.ecdsa() } else { None };
        let with_ecdsa = ecdsa.map(|ecdsa| {
            let fingerprint = ecdsa.fingerprint(HashAlg::Sha256);
            tracing::info!(%fingerprint, "clients without ed25519 get an ECDSA host key");
            configure(vec![key.0.clone(), ecdsa], algorithms.clone(), channels)
        });
        Self { usual: configure(vec![key.0.clone()], algorithms, channels), with_ecdsa }
    }

    /// The client's order decides, and Go and libssh2 put ECDSA first. Offered both, they would
    /// take the server for an impostor of the one in their known_hosts.
    pub fn suiting(&self, hello: &Hello) -> Arc<Config> {
        match &self.with_ecdsa {
            Some(config) if hello.lacks_host_key(Algorithm::Ed25519.as_str()) => config.clone(),
            _ => self.usual.clone(),
        }
    }
}

fn algorithms(with_older: bool) -> Preferred {
    let mut algorithms = Preferred {
        // The MACs that authenticate the ciphertext.
        mac: Cow::Borrowed(&[mac::HMAC_SHA256_ETM, mac::HMAC_SHA512_ETM]),
        ..Preferred::default()
    };
    if with_older {
        algorithms.kex.to_mut().extend(OLDER_EXCHANGES);
        algorithms.cipher.to_mut().extend(OLDER_CIPHERS);
        algorithms.mac.to_mut().extend(OLDER_MACS);
    }
    algorithms
}

fn configure(keys: Vec<PrivateKey>, preferred: Preferred, channels: Limit) -> Arc<Config> {
    let methods = [MethodKind::PublicKey, MethodKind::KeyboardInteractive, MethodKind::Password];
    let mut config = Config::default();
    config.server_id = SshId::Standard(Cow::Borrowed(GREETING.trim_end()));
    config.keys = keys;
    config.preferred = preferred;
    config.methods = methods[..].into();
    // The default would add a second to every login, which begins with a rejected `none`.
    config.auth_rejection_time = Duration::ZERO;
    config.auth_rejection_time_initial = Some(Duration::ZERO);
    // These find dead links. Idleness is judged by the visit, since any traffic resets russh's timer.
    config.inactivity_timeout = None;
    config.keepalive_interval = Some(Duration::from_secs(60));
    config.event_buffer_size = 1;
    // The handler keeps the limit, and russh's own must not be lower.
    config.max_channels = config.max_channels.max(channels.count());
    Arc::new(config)
}
