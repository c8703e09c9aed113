//! A list of public keys as people leave it: OpenSSH's lines and RFC 4716's blocks, which may be
//! wrapped or run together. A key is taken only where nothing else can have been meant.

mod flaw;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, VecDeque};

use russh::keys::{
    PublicKey,
    ssh_encoding::{Decode, Decoder},
    ssh_key::public::KeyData,
};

use self::flaw::Flaw;

const KINDS: [&str; 8] = [
    "ssh-ed25519",
    "ssh-rsa",
    "ssh-dss",
    "ecdsa-sha2-nistp256",
    "ecdsa-sha2-nistp384",
    "ecdsa-sha2-nistp521",
    "sk-ssh-ed25519@openssh.com",
    "sk-ecdsa-sha2-nistp256@openssh.com",
];
/// Every key starts with a small length, which is this in base64.
const BASE64_START: &str = "AAAA";
const BEGIN: &str = "---- BEGIN SSH2 PUBLIC KEY ----";
const END: &str = "---- END SSH2 PUBLIC KEY ----";
const PEM_BEGIN: &str = "-----BEGIN ";
const PUTTY_BEGIN: &str = "PuTTY-User-Key-File-";
/// Room for the largest RSA key, of 16,384 bits.
const LONGEST_KEY: usize = 4096;

#[derive(Default)]
pub struct KeyList {
    pub keys: Vec<KeyData>,
    /// The first flaw of each line, by its number.
    pub faults: BTreeMap<usize, Flaw>,
}

impl KeyList {
    pub fn parse(text: &str) -> Self {
        let mut reader = ListReader::default();
        // A file that was appended brings its own byte order mark.
        let text = text.replace('\u{feff}', "").replace("\r\n", "\n");
        for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
            reader.add_line(number, line);
        }
        while let Some((number, line)) = reader.lines.pop_front() {
            if let Err(flaw) = reader.entry(number, &line) {
                reader.list.faults.entry(number).or_insert(flaw);
            }
        }
        reader.list
    }
}

#[derive(Default)]
struct ListReader {
    /// What is still to be read, by number. None is empty, and words are one space apart.
    lines: VecDeque<(usize, String)>,
    list: KeyList,
}

impl ListReader {
    fn add_line(&mut self, number: usize, mut line: &str) {
        if let Some((before, _)) = line.split_once('\0') {
            self.list.faults.insert(number, Flaw::Nul);
            line = before;
        }
        let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
        // cmd.exe's echo keeps the quotes.
        let quoted = line.strip_prefix('"').and_then(|line| line.strip_suffix('"'));
        if !line.is_empty() {
            self.lines.push_back((number, quoted.unwrap_or(&line).into()));
        }
    }

    fn next_if(&mut self, is_wanted: impl Fn(&str) -> bool) -> Option<(usize, String)> {
        self.lines.pop_front_if(|(_, line)| is_wanted(line))
    }

    /// Has what follows a key on its line read next.
    fn put_back(&mut self, number: usize, rest: &str) {
        if !rest.trim().is_empty() {
            self.lines.push_front((number, rest.trim().into()));
        }
    }

    /// Reads the entry that starts with this line, to its end.
    fn entry(&mut self, number: usize, line: &str) -> Result<(), Flaw> {
        if line.starts_with('#') {
            check_comment(line)
        } else if line == BEGIN {
            self.block()
        } else if starts_with_kind(line) {
            self.openssh(number, line)
        } else {
            Err(self.skip_other(line))
        }
    }

    fn openssh(&mut self, mut number: usize, line: &str) -> Result<(), Flaw> {
        let mut text = line.to_owned();
        let (key, end) = loop {
            let end = next_entry(&text).unwrap_or(text.len());
            if let Ok(key) = PublicKey::from_openssh(&text[..end]) {
                break (key, end);
            }
            // A key states its own length, so lines can be joined until it is whole.
            let spaces = text.matches(' ').count();
            if spaces > 1 || text.len() > LONGEST_KEY {
                return Err(Flaw::Damaged);
            }
            let (next_number, more) = self.next_if(continues_key).ok_or(Flaw::Damaged)?;
            number = next_number;
            if spaces == 0 {
                text.push(' ');
            }
            text.push_str(&more);
        };
        self.list.keys.push(key.key_data().clone());
        let comment = key.comment().as_str_lossy();
        let (own, rest) = text.split_at(end);
        if rest.is_empty() && comment.is_empty() {
            self.next_if(|line| line.contains('@') && is_wrapped_comment(line));
        }
        if !rest.is_empty() && !comment.is_empty() && !was_appended_to(own) {
            return Err(Flaw::InComment);
        }
        self.put_back(number, rest);
        Ok(())
    }

    /// RFC 4716, after its first line. PuTTYgen saves public keys so.
    fn block(&mut self) -> Result<(), Flaw> {
        let mut has_command = false;
        while let Some((_, mut header)) = self.next_if(is_header) {
            has_command |= header.to_ascii_lowercase().starts_with("x-command:");
            while header.ends_with('\\') {
                header = self.lines.pop_front().ok_or(Flaw::Endless)?.1;
            }
        }
        let mut base64 = String::new();
        while let Some((_, line)) = self.next_if(is_base64) {
            base64.push_str(&line);
        }
        let (number, last) = self.next_if(|line| line.starts_with(END)).ok_or(Flaw::Endless)?;
        self.put_back(number, &last[END.len()..]);
        if has_command {
            return Err(Flaw::Options);
        }
        match decode(&base64).ok_or(Flaw::Damaged)? {
            KeyData::Certificate(_) => return Err(Flaw::Certificate),
            key => self.list.keys.push(key),
        }
        Ok(())
    }

    /// Says what this is instead of a public key, and passes over the lines that belong to it.
    fn skip_other(&mut self, line: &str) -> Flaw {
        let flaw = diagnose(line);
        let last = match flaw {
            Flaw::PuttyPrivate => "Private-MAC:",
            Flaw::Private | Flaw::Pem => "--",
            // Options that were wrapped onto a line of their own still belong to their key.
            Flaw::Options if next_entry(line).is_none() => {
                self.next_if(|line| starts_with_kind(line) || line == BEGIN);
                return flaw;
            }
            _ => return flaw,
        };
        while let Some((_, line)) = self.next_if(|line| !starts_with_kind(line) && line != BEGIN) {
            if line.starts_with(last) {
                break;
            }
        }
        flaw
    }
}

fn diagnose(line: &str) -> Flaw {
    let is_option = |word: &str| {
        let flags = ["restrict", "cert-authority", "verify-required"];
        word.contains("=\"") || word.starts_with("no-") || flags.contains(&word)
    };
    if line.starts_with(PUTTY_BEGIN) {
        Flaw::PuttyPrivate
    } else if line.contains("BEGIN") && line.contains("PRIVATE KEY") {
        Flaw::Private
    } else if line.starts_with(PEM_BEGIN) {
        Flaw::Pem
    } else if line.contains("-cert-v01@openssh.com") {
        Flaw::Certificate
    } else if next_entry(line).is_some() || line.split([',', ' ']).any(is_option) {
        Flaw::Options
    } else if line.contains("SHA256:") {
        Flaw::Fingerprint
    } else if line.starts_with(BASE64_START) {
        Flaw::Headless
    } else {
        Flaw::NotAKey
    }
}

/// A key after `#` or a space was commented out. One that touches the comment's text may have been
/// appended to it.
fn check_comment(line: &str) -> Result<(), Flaw> {
    let is_touching = entries(line).any(|start| !line[..start].ends_with(['#', ' ']));
    if is_touching { Err(Flaw::InComment) } else { Ok(()) }
}

/// Whether the key that follows this entry was appended where a newline was missing: it starts in
/// the middle of a word. After a space or a mark, the comment may only be mentioning it.
fn was_appended_to(entry: &str) -> bool {
    // A letter that was saved in a Windows code page is read as the replacement character.
    let is_letter = |c: char| c.is_alphanumeric() || c == char::REPLACEMENT_CHARACTER;
    let ends_in_word = entry.ends_with(is_letter);
    ends_in_word && !entry.contains(['#', '"'])
}

/// Where an entry starts after the line's first character.
fn next_entry(line: &str) -> Option<usize> {
    entries(line).next()
}

fn entries(line: &str) -> impl Iterator<Item = usize> {
    let is_start = |text: &str| {
        let mut after_kinds = KINDS.iter().filter_map(|kind| text.strip_prefix(kind));
        after_kinds.any(|rest| rest.starts_with(" AAAA"))
            || [BEGIN, PEM_BEGIN, PUTTY_BEGIN].iter().any(|start| text.starts_with(start))
    };
    let places = line.char_indices().skip(1).map(|(place, _)| place);
    places.filter(move |&place| is_start(&line[place..]))
}

fn first_word(line: &str) -> &str {
    line.split(' ').next().unwrap_or_default()
}

fn starts_with_kind(line: &str) -> bool {
    KINDS.contains(&first_word(line))
}

fn is_header(line: &str) -> bool {
    first_word(line).contains(':')
}

fn is_base64(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_alphanumeric() || "+/=".contains(c))
}

fn continues_key(line: &str) -> bool {
    is_base64(first_word(line))
}

fn is_wrapped_comment(line: &str) -> bool {
    !line.contains([' ', '=']) && !starts_with_kind(line)
}

fn decode(base64: &str) -> Option<KeyData> {
    let mut decoder = Decoder::from_base64(base64.as_bytes()).ok()?;
    let key = KeyData::decode(&mut decoder).ok()?;
    decoder.finish(key).ok()
}
