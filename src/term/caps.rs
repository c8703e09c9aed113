//! What a client's terminal can show, judged only by what the client sent.

use super::theme::Theme;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Colours {
    None,
    Sixteen,
    Indexed,
}

/// The colour that clearing the screen leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Erasing {
    ToDefault,
    /// terminfo's `bce`, which GNU screen lacks.
    ToPen,
}

/// A terminal's capabilities: its colours, and whether it shows Unicode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Caps {
    colours: Colours,
    pub unicode: bool,
    pub erasing: Erasing,
}

impl Caps {
    /// The environment variables that are worth keeping from a client.
    pub const VARIABLES: [&str; 5] = ["LC_ALL", "LC_CTYPE", "LANG", "COLORTERM", "NO_COLOR"];

    /// `None` for a terminal that cannot place its cursor.
    pub fn detect(term: &str, environment: &[(&str, String)]) -> Option<Self> {
        let variable = |name: &str| {
            let set = environment.iter().find(|(key, value)| *key == name && !value.is_empty());
            set.map(|(_, value)| value.to_ascii_lowercase())
        };
        let term = term.to_ascii_lowercase();
        if term == "dumb" {
            return None;
        }
        let antique = ["vt1", "vt2", "vt3", "vt4", "vt5"].iter().any(|vt| term.starts_with(vt));
        let sixteen = ["linux", "ansi", "cons25"].contains(&&*term) || term.ends_with("-16color");
        let colours = if antique || term.ends_with("-mono") || variable("NO_COLOR").is_some() {
            Colours::None
        } else if sixteen && variable("COLORTERM").is_none() {
            Colours::Sixteen
        } else {
            Colours::Indexed
        };
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
        // A locale that names no character set, such as `en_IN`, says nothing against UTF-8.
        let legacy = locale.is_some_and(|locale| {
            locale == "c" || locale == "posix" || locale.contains('.') && !locale.contains("utf")
        });
        let has_bce =
            ["xterm", "tmux", "putty", "rxvt-unicode"].iter().any(|name| term.starts_with(name));
        let erasing = if has_bce { Erasing::ToPen } else { Erasing::ToDefault };
        // The Linux console's fonts lack the flag and the rounded corners.
        Some(Self { colours, erasing, unicode: !(antique || legacy || term == "linux") })
    }

    /// Whether it may be sent an OSC sequence, such as the question of its background. Older
    /// terminals would print it.
    pub fn takes_requests(self) -> bool {
        self.colours == Colours::Indexed
    }

    /// The nearest thing to the wanted theme that this terminal can show.
    pub fn fit(self, wanted: &'static Theme) -> &'static Theme {
        match self.colours {
            Colours::None => Theme::ASCII,
            Colours::Sixteen if !wanted.plain => Theme::CONSOLE,
            _ => wanted,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn follows_what_the_client_says() {
        let cases = [
            ("xterm", None, "dark", true),
            ("", Some(("LANG", "en_GB.UTF-8")), "dark", true),
            ("xterm", Some(("LANG", "de_DE.ISO-8859-1")), "dark", false),
            ("xterm", Some(("LC_ALL", "C")), "dark", false),
            ("xterm", Some(("NO_COLOR", "1")), "ascii", true),
            ("xterm", Some(("NO_COLOR", "")), "dark", true),
            ("linux", None, "console", false),
            ("ansi", Some(("COLORTERM", "truecolor")), "dark", true),
            ("vt100", None, "ascii", false),
        ];
        for (term, variable, theme, unicode) in cases {
            let environment = Vec::from_iter(variable.map(|(key, value)| (key, value.into())));
            let caps = Caps::detect(term, &environment).unwrap();
            assert_eq!((caps.fit(Theme::ALL[0]).name, caps.unicode), (theme, unicode), "{term}");
        }
        assert_eq!(Caps::detect("dumb", &[]), None);
    }
}
