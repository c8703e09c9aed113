//! What `sslmode` and the files of certificates mean together, by psql's rules.

use std::{
    env,
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use openssl::pkey::PKey;
use sqlx::postgres::{PgConnectOptions, PgSslMode};
use tracing::warn;

use super::{parameters::UrlParameters, roots::TrustedRoots};

/// The roots of every public authority take about 200 kB.
const LARGEST_FILE: u64 = 4 << 20;

pub struct TlsPolicy {
    mode: PgSslMode,
    /// Only if the server's certificate is checked.
    pub roots: Option<TrustedRoots>,
    identity: Option<ClientCertificate>,
}

/// Both parts are PEM.
struct ClientCertificate {
    chain: Vec<u8>,
    key: Vec<u8>,
}

impl TlsPolicy {
    /// `asked` is the mode from the URL or the environment, or else the default.
    pub fn new(asked: PgSslMode, parameters: &UrlParameters) -> anyhow::Result<Self> {
        let named_roots = file(&parameters.root_file, "PGSSLROOTCERT");
        if named_roots.as_deref() == Some(Path::new("system")) {
            let has_mode = parameters.has_ssl_mode || env::var_os("PGSSLMODE").is_some();
            ensure!(
                !has_mode || matches!(asked, PgSslMode::VerifyFull),
                "sslrootcert=system needs sslmode=verify-full, since anybody can get a public authority's certificate"
            );
            return Self::with(PgSslMode::VerifyFull, None, parameters);
        }
        let root_file = named_roots.or_else(usual_root_file);
        let mode = match asked {
            PgSslMode::Disable if parameters.requires_channel_binding => {
                bail!("channel_binding=require needs TLS, which sslmode=disable turns off")
            }
            PgSslMode::Allow | PgSslMode::Prefer if parameters.requires_channel_binding => {
                PgSslMode::Require
            }
            mode => mode,
        };
        let mode = match (mode, &root_file) {
            (PgSslMode::Require, Some(path)) if is_inline(path) || path.exists() => {
                PgSslMode::VerifyCa
            }
            (PgSslMode::Require, Some(path)) => {
                warn!("the database's certificate is not checked: there is no {}", path.display());
                mode
            }
            (PgSslMode::VerifyCa, None) => {
                warn!("with no sslrootcert, verify-ca takes a public certificate of any name");
                mode
            }
            _ => mode,
        };
        Self::with(mode, root_file, parameters)
    }

    fn with(
        mode: PgSslMode,
        root_file: Option<PathBuf>,
        parameters: &UrlParameters,
    ) -> anyhow::Result<Self> {
        if parameters.requires_channel_binding {
            warn!(
                "channel_binding=require is not supported, and only makes TLS a must; against an impostor use sslmode=verify-full"
            );
        }
        let is_checked = matches!(mode, PgSslMode::VerifyCa | PgSslMode::VerifyFull);
        let roots = match root_file {
            _ if !is_checked => None,
            Some(path) => Some(read_roots(&path).context("cannot use sslrootcert")?),
            None => Some(TrustedRoots::of_system()?),
        };
        let identity = match mode {
            PgSslMode::Disable => None,
            _ => ClientCertificate::read(parameters)?,
        };
        Ok(Self { mode, roots, identity })
    }

    pub fn apply(&self, options: PgConnectOptions) -> PgConnectOptions {
        // PostgreSQL has no TLS on a Unix socket, where psql passes over the mode.
        if is_unix_socket(&options) {
            return options.ssl_mode(PgSslMode::Disable);
        }
        let options = options.ssl_mode(self.mode);
        let Some(ClientCertificate { chain, key }) = &self.identity else { return options };
        options.ssl_client_cert_from_pem(chain).ssl_client_key_from_pem(key)
    }
}

impl ClientCertificate {
    fn read(parameters: &UrlParameters) -> anyhow::Result<Option<Self>> {
        let chain_file = file(&parameters.certificate_file, "PGSSLCERT");
        let key_file = file(&parameters.key_file, "PGSSLKEY");
        let (chain_file, key_file) = match (chain_file, key_file) {
            (Some(chain_file), Some(key_file)) => (chain_file, key_file),
            (None, None) => return Ok(None),
            _ => bail!("sslcert and sslkey must be given together"),
        };
        let chain = read_pem(&chain_file).context("cannot use sslcert")?;
        let key = read_pem(&key_file).context("cannot use sslkey")?;
        // With no passphrase given, OpenSSL would ask the terminal for one.
        let key = PKey::private_key_from_pem_passphrase(&key, b"");
        let key = key.ok().context("sslkey is not a PEM key without a passphrase")?;
        // sqlx takes no other form of key.
        let key = key.private_key_to_pem_pkcs8()?;
        Ok(Some(Self { chain, key }))
    }
}

fn is_unix_socket(options: &PgConnectOptions) -> bool {
    options.get_socket().is_some() || options.get_host().starts_with('/')
}

fn file(in_url: &Option<PathBuf>, variable: &str) -> Option<PathBuf> {
    let in_environment = env::var_os(variable).filter(|value| !value.is_empty());
    in_url.clone().or(in_environment.map(PathBuf::from))
}

fn usual_root_file() -> Option<PathBuf> {
    let path = env::home_dir()?.join(".postgresql/root.crt");
    path.exists().then_some(path)
}

/// sqlx lets a variable hold the PEM itself, in place of a path.
fn is_inline(path: &Path) -> bool {
    path.to_string_lossy().trim_start().starts_with("-----BEGIN")
}

fn read_pem(path: &Path) -> anyhow::Result<Vec<u8>> {
    if is_inline(path) {
        return Ok(path.to_string_lossy().trim().into());
    }
    let mut pem = Vec::new();
    let read = File::open(path).and_then(|file| file.take(LARGEST_FILE).read_to_end(&mut pem));
    read.with_context(|| path.display().to_string())?;
    Ok(pem)
}

fn read_roots(path: &Path) -> anyhow::Result<TrustedRoots> {
    TrustedRoots::from_pem(&read_pem(path)?)
}

/// What to do about a handshake that failed in these words, which are OpenSSL's or sqlx's.
pub fn remedy(said: &str) -> &'static str {
    if said.contains("does not support TLS") {
        "set ssl = on in the database, or check sslmode in the store's URL"
    } else if said.contains("hostname mismatch") {
        "use the name in its certificate as the host in the store's URL"
    } else if said.contains("IP address mismatch") {
        "use a name from its certificate as the host, or give it this address as a subjectAltName"
    } else if said.contains("expired") || said.contains("not yet valid") {
        "renew its certificate, or set this machine's clock"
    } else if said.contains("certificate verify failed") {
        "set sslrootcert in the store's URL to the root that signed its certificate, or to the certificate itself if that is self-signed"
    } else {
        "check sslcert and sslkey in the store's URL, and see the database's log"
    }
}
