//! Why a line of a list of keys grants nothing. No message quotes the file, which may hold a secret.

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("not a public key")]
    NotAKey,
    #[error("the key is cut short or mistyped; copy it again")]
    Damaged,
    /// Ignoring `from=` or `cert-authority` would grant more than the file says.
    #[error("options are not supported, nor other text before a key")]
    Options,
    #[error("a key inside a comment is not used; give it a line of its own, or remove it")]
    InComment,
    #[error("this is a private key; remove it, and list its public key instead")]
    Private,
    #[error("this is a PuTTY private key; remove it, and list what puttygen -L prints for it")]
    PuttyPrivate,
    #[error("this is in PEM form; list what ssh-keygen -i -m PKCS8 -f FILE prints for it")]
    Pem,
    #[error("this is a certificate; list the public key that it was made for")]
    Certificate,
    #[error("this is a key's fingerprint; list the public key itself")]
    Fingerprint,
    #[error("the key lacks its kind, such as ssh-ed25519, or its BEGIN line")]
    Headless,
    #[error("the key has no END line")]
    Endless,
    #[error("there are NUL bytes, as when PowerShell's >> adds UTF-16; save all of it as UTF-8")]
    Nul,
}
