//! The server's identity: made once, and kept.

use std::{fs, io::ErrorKind, path::Path};

use anyhow::{Context, ensure};
use russh::keys::{
    Algorithm, HashAlg, PrivateKey,
    ssh_key::{LineEnding, private::EcdsaKeypair},
};
use sha2::{Digest, Sha256};

use crate::support::paths;

pub struct HostKey(pub(super) PrivateKey);

impl HostKey {
    /// Only a missing key is made. Replacing an unreadable one would alarm every player.
    pub fn load_or_create(path: &Path) -> anyhow::Result<Self> {
        if let Some(key) = Self::load(path)? {
            return Ok(key);
        }
        let cannot_make = || format!("cannot make the host key {}", path.display());
        // Nodes that share the folder may start together, and must end up with the same key.
        let _turn =
            paths::lock_folder_of(path).map_err(paths::explain).with_context(cannot_make)?;
        if let Some(key) = Self::load(path)? {
            return Ok(key);
        }
        let key = Self(PrivateKey::random(&mut rand::rng(), Algorithm::Ed25519)?);
        let written = paths::create(path, &key.to_bytes()?).map_err(paths::explain);
        written.map(|()| key).with_context(cannot_make)
    }

    pub fn to_bytes(&self) -> anyhow::Result<Vec<u8>> {
        Ok(self.0.to_openssh(LineEnding::LF)?.as_bytes().into())
    }

    pub fn load(path: &Path) -> anyhow::Result<Option<Self>> {
        let key = match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound && !path.is_symlink() => {
                return Ok(None);
            }
            read => read.map_err(paths::explain).and_then(|text| Self::parse(&text)),
        };
        key.map(Some).with_context(|| format!("cannot read the host key {}", path.display()))
    }

    pub fn parse(text: &[u8]) -> anyhow::Result<Self> {
        let remedy = "restore it, or remove it to have a new one made";
        let key = PrivateKey::from_openssh(text)
            .ok()
            .with_context(|| format!("it is not an OpenSSH private key; {remedy}"))?;
        ensure!(!key.is_encrypted(), "it has a passphrase; take that off with ssh-keygen -p");
        ensure!(key.algorithm() == Algorithm::Ed25519, "it is not an ed25519 key; {remedy}");
        Ok(Self(key))
    }

    pub fn fingerprint(&self) -> String {
        self.0.fingerprint(HashAlg::Sha256).to_string()
    }

    /// A P-256 key for clients that lack ed25519. It is derived from this one, so that every node
    /// and every restored backup has the same. `None` for the one digest in 2^32 that is no key.
    pub(super) fn ecdsa(&self) -> Option<PrivateKey> {
        let seed = self.0.key_data().ed25519()?.private.as_ref();
        let digest = Sha256::new_with_prefix("ssh-arcade ecdsa host key").chain_update(seed);
        let secret = p256::SecretKey::from_slice(&digest.finalize()).ok()?;
        let public = secret.public_key().into();
        Some(EcdsaKeypair::NistP256 { public, private: secret.into() }.into())
    }
}

#[cfg(test)]
mod tests {
    use russh::keys::ssh_key::private::Ed25519Keypair;

    use super::*;

    /// Players have it in their known_hosts.
    #[test]
    fn the_derived_key_never_changes() {
        let key = HostKey(Ed25519Keypair::from_seed(&[7; 32]).into());
        assert_eq!(
            key.ecdsa().unwrap().fingerprint(HashAlg::Sha256).to_string(),
            "SHA256:y8T1K9iMHakwWf0B2NEeeB6OWp79Pk4AEI2w3AHLxaw"
        );
    }
}
