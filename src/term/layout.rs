//! Where the letters of other alphabets are on the keyboard.

/// The three rows of letter keys, as they are on an English keyboard.
const ENGLISH: &str = "qwertyuiop[]asdfghjkl;'zxcvbnm,.";
/// Its first key is the Greek question mark; see [`GreekSemicolon`].
const GREEK: &str = "\u{37e}ςερτυθιοπ  ασδφγηξκλ  ζχψωβνμ";

/// The Cyrillic layouts put the same letter in different places, so a player has to choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CyrillicLayout {
    /// Also Ukrainian, Belarusian and Kazakh.
    Russian,
    Bulgarian,
    BulgarianPhonetic,
    Serbian,
    Macedonian,
}

impl CyrillicLayout {
    pub const ALL: [Self; 5] =
        [Self::Russian, Self::Bulgarian, Self::BulgarianPhonetic, Self::Serbian, Self::Macedonian];
    pub const NAMES: [&str; 5] =
        ["Russian", "Bulgarian", "Bulgarian phonetic", "Serbian", "Macedonian"];

    /// In the order of `ENGLISH`, with a space for a key that has no letter.
    fn variants(self) -> &'static [&'static str] {
        match self {
            Self::Russian => &["йцукенгшщзхъфывапролджэячсмитьбю", "        ў  ї і        є"],
            Self::Bulgarian => &[" уеишщксдзц ьяаожгтнвмчюйъэфхпрл"],
            Self::BulgarianPhonetic => &["явертъуиопшщасдфгхйкл  зьцжбнм"],
            Self::Serbian => &["љњертзуиопшђасдфгхјклчћжџцвбнм"],
            Self::Macedonian => &["љњертѕуиопшѓасдфгхјклчќзџцвбнм"],
        }
    }

    /// What an English keyboard has in the place of a small Cyrillic or Greek letter.
    pub fn english_key(self, letter: char) -> Option<char> {
        if letter.is_ascii() {
            return None;
        }
        let mut layouts = self.variants().iter().chain(&[GREEK]);
        let place = layouts.find_map(|keys| keys.chars().position(|own| own == letter))?;
        ENGLISH.chars().nth(place)
    }
}

/// A Greek keyboard sends `;` for the key of Q. Only the letters before it tell it from a semicolon.
#[derive(Default)]
pub struct GreekSemicolon {
    is_greek: bool,
}

impl GreekSemicolon {
    /// Gives the character back, or the Greek question mark for a Greek keyboard's semicolon.
    pub fn read(&mut self, typed: char) -> char {
        if typed.is_alphabetic() {
            self.is_greek = ('Ά'..='ώ').contains(&typed);
        }
        if typed == ';' && self.is_greek { '\u{37e}' } else { typed }
    }
}

#[cfg(test)]
mod tests {
    use super::{CyrillicLayout::*, *};

    #[test]
    fn a_letter_stands_for_the_key_in_its_place() {
        let cases = [
            (Russian, "цфыв ролд акзйшщьт", "wasd hjkl frpqiomn"),
            (Russian, "іўїє", "so]'"),
            (Russian, "ςασδ ηξκλ φρπιομν", "wasd hjkl frpiomn"),
            (Bulgarian, "уьяа гтнв оиз", "wasd hjkl frp"),
            (BulgarianPhonetic, "васд хйкл фрпя", "wasd hjkl frpq"),
            (Serbian, "њасд хјкл фрпљз", "wasd hjkl frpqy"),
            (Macedonian, "њасд хјкл фрпљз", "wasd hjkl frpqz"),
        ];
        for (layout, typed, english) in cases {
            let read: String = typed.chars().map(|c| layout.english_key(c).unwrap_or(c)).collect();
            assert_eq!(read, english, "{layout:?}");
        }
    }

    #[test]
    fn a_semicolon_is_q_only_among_greek_letters() {
        let mut semicolon = GreekSemicolon::default();
        let english = |c| Russian.english_key(c).unwrap_or(c);
        let read: String = ";ξ;j;".chars().map(|c| english(semicolon.read(c))).collect();
        assert_eq!(read, ";jqj;");
    }
}
