//! The roots that may vouch for a database.
//!
//! sqlx reads only the first certificate of a file, while hosts hand out bundles of many. So a
//! handshake of our own finds the one that signed the server's, and sqlx checks against that.

use std::pin::Pin;

use anyhow::{Context, ensure};
use openssl::{
    ssl::{SslConnector, SslMethod},
    x509::{X509, X509VerifyResult, store::X509StoreBuilder},
};
use sqlx::{Error, error::BoxDynError};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};
use tokio_openssl::SslStream;

/// The protocol's SSLRequest: its length, and the code 1234 5679.
const ASK_FOR_TLS: [u8; 8] = [0, 0, 0, 8, 0x04, 0xd2, 0x16, 0x2f];

pub struct TrustedRoots(SslConnector);

impl TrustedRoots {
    pub fn of_system() -> anyhow::Result<Self> {
        Ok(Self(SslConnector::builder(SslMethod::tls_client())?.build()))
    }

    /// These and no others.
    pub fn from_pem(pem: &[u8]) -> anyhow::Result<Self> {
        let roots = X509::stack_from_pem(pem).context("a certificate in it is damaged")?;
        ensure!(!roots.is_empty(), "it has no PEM certificate in it");
        let mut store = X509StoreBuilder::new()?;
        for root in roots {
            store.add_cert(root)?;
        }
        let mut connector = SslConnector::builder(SslMethod::tls_client())?;
        connector.set_cert_store(store.build());
        Ok(Self(connector.build()))
    }

    /// The root of this server's certificate, as PEM. Its name is left for sqlx to check.
    pub async fn signer_of(&self, mut socket: TcpStream, name: &str) -> sqlx::Result<Vec<u8>> {
        socket.write_all(&ASK_FOR_TLS).await?;
        if socket.read_u8().await? != b'S' {
            return Err(Error::Tls("server does not support TLS".into()));
        }
        let session = self.0.configure().map_err(tls_error)?.verify_hostname(false);
        let session = session.into_ssl(name).map_err(tls_error)?;
        let mut stream = SslStream::new(session, socket).map_err(tls_error)?;
        let handshake = Pin::new(&mut stream).connect().await;
        let verdict = stream.ssl().verify_result();
        if verdict != X509VerifyResult::OK {
            return Err(Error::Tls(format!("certificate verify failed: {verdict}").into()));
        }
        let chain = stream.ssl().verified_chain();
        // A server that wants our certificate may end the handshake, but only after showing its own.
        let Some(root) = chain.and_then(|chain| chain.iter().next_back()) else {
            return Err(handshake.map_or_else(tls_error, |()| Error::Tls("no certificate".into())));
        };
        let root = root.to_pem().map_err(tls_error)?;
        // Only so that the server logs no broken connection.
        stream.shutdown().await.ok();
        Ok(root)
    }
}

fn tls_error(cause: impl Into<BoxDynError>) -> Error {
    Error::Tls(cause.into())
}
