use super::*;

fn load(file: impl AsRef<[u8]>, environment: &[(&str, &str)]) -> Result<Config, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.toml");
    std::fs::write(&path, file).unwrap();
    let environment = environment.iter().map(|&(name, value)| (name.into(), value.into()));
    Config::load(Some(&path), environment).map_err(|error| format!("{error:#}"))
}

#[test]
fn the_shipped_file_lists_every_key_with_its_default() {
    let file = include_str!("../../config/arcade.toml");
    assert_eq!(load(file, &[]), Ok(Config::default()));
    let table: toml::Table = file.parse().unwrap();
    for key in KEYS {
        let listed = match key.name.split_once('.') {
            Some((section, name)) => table[section].get(name),
            None => table.get(key.name),
        };
        assert!(listed.is_some(), "{}", key.name);
    }
}

#[test]
fn the_environment_wins_over_the_file() {
    let file = "\u{feff}listen = 22\r\npublic_address = '[::1]:23'\r\n[limits]\r\nsessions = 5\r\nchannels = 0";
    let config = load(file, &[("ARCADE_LIMITS__SESSIONS", "7"), ("PATH", "/")]).unwrap();
    assert_eq!(config.listen.to_string(), "[::]:22");
    assert_eq!(config.public_address, Some(PublicAddress { host: "::1".into(), port: 23 }));
    assert_eq!((config.limits.sessions.count(), config.limits.channels.count()), (7, usize::MAX));
}

#[test]
fn the_file_is_read_as_windows_saves_it() {
    let text = "\u{feff}# Ren\u{e9}'s\r\ntitle = 'Caf\u{e9}'\r\n";
    let files: [Vec<u8>; 4] = [
        text.into(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        b"# Ren\xe9\x92s\r\ntitle = \"Caf\\u00e9\"\r\n".into(),
    ];
    for file in files {
        assert_eq!(load(file, &[]).unwrap().title, "Caf\u{e9}");
    }
}

#[test]
fn a_mistake_gets_one_line_that_names_it() {
    let cases = [
        (load("lisen = 1", &[]), "a.toml: there is no key 'lisen'; the nearest is 'listen'"),
        (load("limits.sessions = -1", &[]), "limits.sessions must be a whole number"),
        (load("older_algorithms = 'some'", &[]), "older_algorithms must be true or false"),
        (load(b"title = 'Caf\xe9'", &[]), "title has a character that is not UTF-8"),
        (load("\nlisten\u{a0}= 1", &[]), "a no-break space"),
        (load("title = \u{201c}DEN\u{201d}", &[]), "a curly quote"),
        (load("\n\nlisten = ", &[]), "a.toml: line 3: "),
        (load("", &[("ARCADE_LISTEN", "1:2:3")]), "ARCADE_LISTEN: listen must be an address"),
        (load("store = 'mysql://me:secret@db'", &[]), "not 'mysql://...'"),
        (load("store = 'host=db password=secret'", &[]), "not 'host...'"),
        (load("store = 'postgres://me:12/secret@db/arcade'", &[]), "written as %2F"),
        (load("store = 'postgres://me:secret@db:port'", &[]), "USER:PASSWORD@HOST:PORT"),
        (load("store = 'postgres://db?sslmod=require&pass=secret'", &[]), "whose parameters are"),
        (load("store = 'postgres://me:secret@db?sslmode=yes'", &[]), "verify-full"),
    ];
    for (result, part) in cases {
        let error = result.unwrap_err();
        assert!(
            error.contains(part) && !error.contains('\n') && !error.contains("secret"),
            "{error}"
        );
    }
}

#[test]
fn a_database_is_shown_without_its_password() {
    let config =
        load("store = 'postgresql://me:secret@db:6432/games?password=secret'", &[]).unwrap();
    assert_eq!(format!("{:?}", config.store), "Postgres(the database games at db:6432)");
}

#[test]
fn the_pages_address_is_taken_as_people_write_it_and_can_hold_no_markup() {
    let url = |text: &str| load("", &[("ARCADE_PUBLIC_URL", text)]).map(|config| config.public_url);
    for (text, wanted) in [
        (" HTTPS://example.org/ ", "https://example.org"),
        ("http://[::1]:8080", "http://[::1]:8080"),
        ("https://example.org/games/arcade/", "https://example.org/games/arcade"),
    ] {
        assert_eq!(url(text).unwrap().unwrap().to_string(), wanted);
    }
    let bad = [
        "example.org",
        "https://",
        "ftp://example.org",
        "https://me:secret@example.org",
        "https://example.org/?a",
        "https://example.org//elsewhere.org",
        "https://example.org/\"><b>",
        "https://example.org:99999",
    ];
    for text in bad {
        let error = url(text).unwrap_err();
        assert!(error.contains("such as https://") && !error.contains("secret"), "{error}");
    }
}
