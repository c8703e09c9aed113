//! The kinds of file that are not read, so that the refusal can name them.

use super::{evf, mbf, reader::ByteReader};

const MVF: &str = "an MVF replay (Minesweeper Clone)";

/// Each with its place in the file.
const SIGNATURES: [(usize, &[u8], &str); 21] = [
    (0, b"*umf", "a UMF replay (early Viennasweeper)"),
    (0, b"PK\x03\x04", "a zip archive"),
    (0, b"PK\x05\x06", "a zip archive"),
    (0, b"\x1f\x8b\x08", "a gzip archive"),
    (0, b"7z\xbc\xaf", "a 7z archive"),
    (0, b"Rar!", "a RAR archive"),
    (0, b"\xfd7zXZ", "an xz archive"),
    (0, b"BZh", "a bzip2 archive"),
    (0, b"\x28\xb5\x2f\xfd", "a zstd archive"),
    (257, b"ustar", "a tar archive"),
    (0, b"\x89PNG", "a PNG image"),
    (0, b"\xff\xd8\xff", "a JPEG image"),
    (0, b"GIF8", "a GIF image"),
    (8, b"WEBP", "a WebP image"),
    (8, b"AVI ", "an AVI video"),
    (4, b"ftyp", "an MP4 video or a HEIF image"),
    (0, b"\x1a\x45\xdf\xa3", "a WebM or Matroska video"),
    (0, b"%PDF", "a PDF document"),
    (0, b"\xd0\xcf\x11\xe0", "an Office document"),
    (0, b"\x7fELF", "a program"),
    (0, b"MZ\x90\x00", "a program"),
];

pub fn name(bytes: &[u8]) -> Option<&'static str> {
    for (offset, signature, name) in SIGNATURES {
        if bytes.get(offset..).is_some_and(|rest| rest.starts_with(signature)) {
            return Some(name);
        }
    }
    if is_bmp(bytes) {
        return Some("a BMP image");
    }
    if is_evfs(bytes) {
        return Some("an EVFS set of replays (Metasweeper)");
    }
    (is_mvf(bytes) || is_early_mvf(bytes)).then_some(MVF)
}

/// Two letters alone could be a board's sides, so the reserved bytes count too.
fn is_bmp(bytes: &[u8]) -> bool {
    matches!(bytes, [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..])
}

/// A version and a checksum's length; then each replay has a name and a length before it.
fn is_evfs(bytes: &[u8]) -> bool {
    let [0, _, _, b' '..=u8::MAX, rest @ ..] = bytes else { return false };
    let mut reader = ByteReader::new(rest);
    reader.skip_strings(1).is_ok() && reader.skip(4).is_ok() && evf::recognises(reader.rest())
}

/// From Clone 0.97 on. One altered build has no signature, and then a month, a day and a year.
fn is_mvf(bytes: &[u8]) -> bool {
    matches!(bytes, [0x11, b'M', ..] | [0, 0, _, _, _, _, _, 1..=12, 0..=31, 0x07, 0xd0..=0xff, ..])
}

/// Before 0.97: one of the three standard boards as MBF has it, and then a game.
fn is_early_mvf(bytes: &[u8]) -> bool {
    /// Two bytes of settings, one event, the time and a checksum.
    const SHORTEST_GAME: usize = 2 + 8 + 3 + 10;
    let Some((shape, rest)) = mbf::split(bytes) else { return false };
    let sides = (shape.grid.width, shape.grid.height);
    let is_standard = matches!(sides, (8, 8) | (16, 16) | (30, 16));
    let has_game = rest.len() >= 2 * usize::from(shape.mines) + SHORTEST_GAME;
    is_standard && has_game && mbf::has_sound_mines(bytes)
}
