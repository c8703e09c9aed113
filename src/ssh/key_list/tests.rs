use proptest::prelude::*;
use russh::keys::ssh_key::private::Ed25519Keypair;

use super::*;

fn key(seed: u8) -> KeyData {
    Ed25519Keypair::from_seed(&[seed; 32]).public.into()
}

/// `{A}` is that key's kind and base64, `{a}` its base64 alone, and `{a/}` that on three lines.
fn fill(template: &str) -> String {
    let mut text = template.replace("{BEGIN}", BEGIN).replace("{END}", END);
    for name in ['a', 'b'] {
        let line = PublicKey::from(key(name as u8)).to_openssh().unwrap();
        let base64 = line.split(' ').nth(1).unwrap();
        let wrapped = [&base64[..30], &base64[30..61], &base64[61..]].join("\n");
        text = text.replace(&format!("{{{}}}", name.to_ascii_uppercase()), &line);
        text = text.replace(&format!("{{{name}}}"), base64);
        text = text.replace(&format!("{{{name}/}}"), &wrapped);
    }
    text
}

#[track_caller]
fn check(template: &str, names: &str, faults: &[(usize, Flaw)]) {
    let list = KeyList::parse(&fill(template));
    assert_eq!(list.keys, names.bytes().map(key).collect::<Vec<_>>(), "{template}");
    assert_eq!(Vec::from_iter(list.faults), faults, "{template}");
}

#[test]
fn each_form_is_read_as_it_was_meant() {
    for template in [
        "# us\r\n\r\n  {A}\tmika at home \r\n{B}",
        "{A} mika\r{B} noor\r",
        "\u{feff}{A} Ren\u{fffd}\n\u{feff}{B}",
        "\"{A} mika\" \r\n{B}",
        "{BEGIN}\r\nComment: \"eddsa-key\"\r\n{a/}\r\n{END}\r\n{B}",
        "{A}\n{BEGIN}\nSubject: me\nComment: a long \\\none \\\nindeed\nx-own: 1\n{b}\n{END}",
        "ssh-ed25519 {a/} mika\nssh-ed25519\n{b/}\nnoor@home",
    ] {
        check(template, "ab", &[]);
    }
}

#[test]
fn a_key_that_was_appended_without_a_newline_counts() {
    for template in [
        "{A} mika@home{B} noor",
        "{A} René{B}",
        "{A}{B}",
        "{A} {B}",
        "{A} Ren\u{fffd}\u{feff}{B}",
        "{A} mika{BEGIN}\n{b/}\n{END}",
        "{BEGIN}\n{a}\n{END}{B}",
        "{BEGIN}\n{a}\n{END}{BEGIN}\n{b}\n{END}",
        "ssh-ed25519 {a/} mika{B}",
    ] {
        check(template, "ab", &[]);
    }
}

#[test]
fn a_key_that_is_commented_out_or_only_mentioned_grants_nothing() {
    for template in ["{A}\n#{B}", "{A}\n# was: {B}", "{BEGIN}\nComment: not{B}\n{a}\n{END}"] {
        check(template, "a", &[]);
    }
    for template in [
        "{A} replaces {B}",
        "{A} was:{B}",
        "{A} replaces “{B}”",
        "{A} 旧：{B}",
        "{A} old→{B}",
        "{A} mika#{B}",
        "{A} mika# gone{B}",
        "{A} mikafrom=\"192.0.2.1\" {B}",
        "{A} mikarestrict {B}",
        "# admins{B}\n{A}",
        "# {B} noor{B}\n{A}",
    ] {
        check(template, "a", &[(1, Flaw::InComment)]);
    }
    check("#{BEGIN}\n{b}\n{END}\n{A}", "a", &[(2, Flaw::Headless), (3, Flaw::NotAKey)]);
}

#[test]
fn anything_else_is_named_once_and_spares_the_next_key() {
    let cases = [
        ("nonsense", Flaw::NotAKey),
        ("from=\"192.0.2.1\" {B}", Flaw::Options),
        ("cert-authority {B}", Flaw::Options),
        ("restrict,from=\"192.0.2.1\"\n{B}", Flaw::Options),
        ("{BEGIN}\nx-command: /bin/false\n{b}\n{END}", Flaw::Options),
        ("ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI", Flaw::Damaged),
        ("ssh-rsa {b} noor", Flaw::Damaged),
        ("{BEGIN}\n{b}AAAA\n{END}", Flaw::Damaged),
        ("{BEGIN}\n{b/}", Flaw::Endless),
        ("{b}", Flaw::Headless),
        ("256 SHA256:abc noor (ED25519)", Flaw::Fingerprint),
        ("ssh-ed25519-cert-v01@openssh.com AAAAIHNz", Flaw::Certificate),
        ("-----BEGIN RSA PRIVATE KEY-----\nMIIE\n-----END RSA PRIVATE KEY-----", Flaw::Private),
        ("-----BEGIN OPENSSH PRIVATE KEY-----\nb3Bl", Flaw::Private),
        ("PuTTY-User-Key-File-3: ssh-ed25519\n{b/}\nPrivate-MAC: 00", Flaw::PuttyPrivate),
        ("-----BEGIN PUBLIC KEY-----\nMCow\n-----END PUBLIC KEY-----", Flaw::Pem),
        ("s\0s\0h\0", Flaw::Nul),
    ];
    for (template, flaw) in cases {
        check(&format!("{template}\n{{A}}"), "a", &[(1, flaw)]);
    }
}

proptest! {
    #[test]
    fn nothing_around_a_restricted_or_commented_key_lets_it_in(
        pieces in prop::collection::vec(prop::sample::select(&[
            "{A}", "{a}", "{a/}", "ssh-ed25519", "{BEGIN}", "{END}", "\n", " ", "\\", "\"", "\u{e9}",
            "mika", "Comment: ", "\0", "#{B}", "# {B}", "restrict {B}", "from=\"x\" {B}",
        ][..]), 0..12)
    ) {
        let list = KeyList::parse(&fill(&pieces.concat()));
        prop_assert!(!list.keys.contains(&key(b'b')));
    }
}
