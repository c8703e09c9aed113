//! A FIDO security key, played by software as OpenSSH's PROTOCOL.u2f describes it.

use std::sync::Arc;

use russh::{
    client,
    keys::{
        HashAlg, PublicKey,
        agent::AgentIdentity,
        signature::Signer as _,
        ssh_key::{
            Signature,
            public::{KeyData, SkEd25519},
        },
    },
};
use sha2::{Digest, Sha256};

use crate::support::{Client, Key, Server, Trusting, key, ssh_string};

const APPLICATION: &str = "ssh:";
/// The user was present, and this is the first signature.
const FLAGS_AND_COUNTER: [u8; 5] = [1, 0, 0, 0, 1];

struct Token(Key);

impl russh::Signer for Token {
    type Error = russh::SendError;

    async fn auth_sign(
        &mut self,
        _: &AgentIdentity,
        _: Option<HashAlg>,
        request: Vec<u8>,
    ) -> Result<Vec<u8>, Self::Error> {
        let signed =
            [&Sha256::digest(APPLICATION)[..], &FLAGS_AND_COUNTER, &Sha256::digest(&request)]
                .concat();
        let signature: Signature = self.0.key_data().sign(&signed);
        let blob = [
            ssh_string(b"sk-ssh-ed25519@openssh.com"),
            ssh_string(signature.as_bytes()),
            FLAGS_AND_COUNTER.into(),
        ]
        .concat();
        Ok([request, ssh_string(&blob)].concat())
    }
}

#[tokio::test]
async fn a_security_key_is_a_player_only_with_its_own_signature() {
    let server = Server::start();
    let inner = *key(1).public_key().key_data().ed25519().unwrap();
    let public = PublicKey::from(KeyData::SkEd25519(SkEd25519::new(inner, APPLICATION)));
    let mut connection =
        client::connect(Arc::default(), ("127.0.0.1", server.port), Trusting).await.unwrap();
    for (signer, is_accepted) in [(key(2), false), (key(1), true)] {
        let answer = connection
            .authenticate_publickey_with("play", public.clone(), None, &mut Token(signer))
            .await;
        assert_eq!(answer.unwrap().success(), is_accepted);
    }
    let me = Client(Arc::new(connection)).run("me --json", b"").await.json();
    assert_eq!(me["keys"][0], public.fingerprint(HashAlg::Sha256).to_string());
}
