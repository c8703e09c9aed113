//! The formats that are not text, told apart by content.

mod avf;
mod click_log;
mod evf;
mod evf_events;
mod foreign;
mod mbf;
mod mine_list;
mod mode;
mod reader;
mod rmv;
#[cfg(test)]
mod tests;

use super::file::{File, FileError};

#[derive(Clone, Copy)]
pub enum BinaryFormat {
    Mbf,
    Avf,
    Rmv,
    Evf,
    /// One that is not read, by its name.
    Foreign(&'static str),
}

impl BinaryFormat {
    /// MBF, AVF and EVF have no signature, so the surest signs are tried first.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        if rmv::recognises(bytes) {
            return Some(Self::Rmv);
        }
        if mbf::is_whole(bytes) && has_control_bytes(bytes) {
            return Some(Self::Mbf);
        }
        if !is_binary(bytes) {
            return None;
        }
        if let Some(name) = foreign::name(bytes) {
            return Some(Self::Foreign(name));
        }
        if avf::recognises(bytes) {
            return Some(Self::Avf);
        }
        if mbf::has_sound_mines(bytes) {
            return Some(Self::Mbf);
        }
        if evf::recognises(bytes) {
            return Some(Self::Evf);
        }
        mbf::has_stated_length(bytes).then_some(Self::Mbf)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Mbf => "an MBF board",
            Self::Avf => "an AVF replay",
            Self::Rmv => "an RMV replay",
            Self::Evf => "an EVF replay",
            Self::Foreign(name) => name,
        }
    }

    pub fn read(self, bytes: &[u8]) -> Result<File, FileError> {
        let file = match self {
            Self::Mbf => mbf::read(bytes),
            Self::Avf => avf::read(bytes),
            Self::Rmv => rmv::read(bytes),
            Self::Evf => evf::read(bytes),
            Self::Foreign(name) => return Err(FileError::NotRead(name)),
        };
        file.map_err(|cause| FileError::Whole(format!("as {}, {cause}", self.name())))
    }
}

/// Text has no bytes below a tab, unless it is UTF-16.
pub fn is_binary(bytes: &[u8]) -> bool {
    let is_utf16 = matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    !is_utf16 && has_control_bytes(bytes)
}

fn has_control_bytes(bytes: &[u8]) -> bool {
    bytes.iter().any(|&byte| byte < b'\t')
}
