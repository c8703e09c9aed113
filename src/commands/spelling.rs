//! From the words that people type to the words that the grammar knows.

use super::grammar::grammar;
use crate::{
    cabinet::{Cabinet, LevelId},
    games::catalogue::{self, CABINETS},
};

/// Each command, with what else people type for it.
const SYNONYMS: [(&str, &[&str]); 10] = [
    ("coop", &["co-op", "co_op", "cooperative", "co-operative"]),
    (
        "scores",
        &[
            "score",
            "top",
            "leaderboard",
            "leaderboards",
            "highscore",
            "highscores",
            "high-scores",
            "hiscores",
            "topscores",
        ],
    ),
    ("school", &["learn", "lesson", "lessons", "tutorial"]),
    ("records", &["bests", "pb"]),
    ("me", &["stats", "whoami"]),
    ("name", &["rename", "nick"]),
    ("who", &["online", "players"]),
    ("watch", &["spectate"]),
    ("analyze", &["analyse"]),
    ("help", &["?", "commands"]),
];
/// These may come before a command, or stand for the lobby.
const LEAD_INS: [&str; 5] = ["play", "start", "open", "lobby", "menu"];
/// These take names and texts, whose letter case counts.
const KEEP_THEIR_CASE: [&str; 3] = ["name", "admin", "watch"];
/// These are about a game, which people name before them as often as after.
const ABOUT_A_GAME: [&str; 7] = ["school", "daily", "party", "race", "coop", "scores", "help"];
/// The flags that every command takes, with how many words each is.
const GLOBAL_FLAGS: [(&str, usize); 4] =
    [("--json", 1), ("--text", 1), ("--help", 1), ("--theme", 2)];
const MOST_WORDS_IN_A_NAME: usize = 4;

/// Rewrites the words, and gives the command's name; empty if there is none.
pub fn normalise(words: &mut Vec<String>) -> String {
    for word in words.iter_mut().filter(|word| is_global_flag(&word.to_lowercase())) {
        word.make_ascii_lowercase();
    }
    // To the front, so that it is never taken for part of a text.
    words.sort_by_key(|word| word != "--json");
    remove_lead_in(words);
    let mut command = words.split_off(leading_flags(words));
    spell(&mut command);
    let name = command.first().filter(|word| !word.starts_with('-')).cloned();
    words.append(&mut command);
    name.unwrap_or_default()
}

fn is_global_flag(word: &str) -> bool {
    word.starts_with("--theme=") || GLOBAL_FLAGS.iter().any(|(flag, _)| *flag == word)
}

/// How many words come before the command's name.
fn leading_flags(words: &[String]) -> usize {
    let mut count = 0;
    while let Some(word) = words.get(count).filter(|word| word.starts_with('-')) {
        count +=
            GLOBAL_FLAGS.iter().find(|(flag, _)| flag == word).map_or(1, |(_, length)| *length);
    }
    count.min(words.len())
}

fn remove_lead_in(words: &mut Vec<String>) {
    let at = leading_flags(words);
    if words.get(at).is_some_and(|word| LEAD_INS.contains(&&*word.to_lowercase())) {
        words.remove(at);
    }
}

fn spell(words: &mut Vec<String>) {
    join_command_name(words, 0);
    let Some(first) = words.first_mut() else { return };
    *first = command_for(&first.to_lowercase());
    if KEEP_THEIR_CASE.contains(&first.as_str()) {
        if let [admin, act, ..] = &mut words[..]
            && admin == "admin"
        {
            act.make_ascii_lowercase();
            if act == "help" {
                *words = vec!["help".into(), "admin".into()];
            }
        }
        return;
    }
    for word in words.iter_mut() {
        word.make_ascii_lowercase();
    }
    spell_out_game(words, 0);
    if catalogue::cabinet(&words[0]).is_some() {
        for at in 1..words.len() {
            join_command_name(words, at);
        }
        bring_command_forward(words);
    }
    match words[0].as_str() {
        // The player's name comes first, and may be a game's too.
        "challenge" => {
            let player_at = first_argument(words);
            join_game_name(words, player_at + 1);
        }
        "help" => spell_topic(words),
        name if ABOUT_A_GAME.contains(&name) => join_game_name(words, 1),
        _ => {}
    }
}

/// Where the command's first word is that is not a flag.
fn first_argument(words: &[String]) -> usize {
    1 + leading_flags(&words[1..])
}

/// Leaves `help` with one word for its topic.
fn spell_topic(words: &mut Vec<String>) {
    let at = first_argument(words);
    join_command_name(words, at);
    spell_out_game(words, at);
    words.truncate(at + 1);
    if let Some(topic) = words.get_mut(at) {
        *topic = command_for(topic);
    }
}

fn command_for(word: &str) -> String {
    let found = SYNONYMS.iter().find(|(_, others)| others.contains(&word));
    found.map_or(word, |(command, _)| command).into()
}

/// `co op` and `high scores` are one word each.
fn join_command_name(words: &mut Vec<String>, at: usize) {
    let Some(pair) = words.get(at..at + 2) else { return };
    let command = command_for(&pair.concat().to_lowercase());
    if SYNONYMS.iter().any(|(known, _)| *known == command) {
        words.splice(at..at + 2, [command]);
    }
}

/// Puts a cabinet's command in the place of its name, and before a level's name or a daily's id.
fn spell_out_game(words: &mut Vec<String>, at: usize) {
    join_game_name(words, at);
    let Some(word) = words.get(at).filter(|word| catalogue::cabinet(word).is_none()) else {
        return;
    };
    let daily = catalogue::daily(&LevelId(word.clone()));
    let has_series = |cabinet: &&&dyn Cabinet| {
        cabinet.dailies().zip(daily).is_some_and(|(own, daily)| own.series == daily.series)
    };
    // A name may begin with two words that mean nothing apart, as `no guess` does.
    let two_words = words.get(at..at + 2).unwrap_or_default().join("-");
    let has_shortcut =
        |cabinet: &&&dyn Cabinet| cabinet.has_shortcut(word) || cabinet.has_shortcut(&two_words);
    if let Some((cabinet, daily)) = CABINETS.iter().find(has_series).zip(daily) {
        let spelled =
            ["daily".into(), cabinet.label().command.into(), format!("--day={}", daily.day)];
        words.splice(at..=at, spelled);
    } else if let Some(cabinet) = CABINETS.iter().find(has_shortcut) {
        words.insert(at, cabinet.label().command.into());
    }
}

fn join_game_name(words: &mut Vec<String>, at: usize) {
    for end in (at + 1..=words.len().min(at + MOST_WORDS_IN_A_NAME)).rev() {
        if let Some(cabinet) = catalogue::cabinet_called(&words[at..end].concat()) {
            words.splice(at..end, [cabinet.label().command.into()]);
            return;
        }
    }
}

/// `minesweeper expert race` becomes `race minesweeper expert`.
fn bring_command_forward(words: &mut Vec<String>) {
    if let Some(at) = words.iter().position(|word| ABOUT_A_GAME.contains(&&*command_for(word))) {
        let command = command_for(&words.remove(at));
        words.insert(0, command);
    }
}

/// The command or level that a slip of the finger may have made this word from.
pub fn nearest_command(word: &str) -> Option<String> {
    let grammar = grammar();
    let commands = grammar.get_subcommands().filter(|command| !command.is_hide_set());
    let levels = catalogue::LEVELS.iter().map(|level| level.id.0.as_str());
    let known = commands.map(clap::Command::get_name).chain(levels);
    let distance = |name: &&str| strsim::damerau_levenshtein(word, name);
    known.min_by_key(distance).filter(|name| distance(name) <= name.len() / 4).map(String::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flag_among_the_words_does_not_change_what_they_mean() {
        let cases = [
            ("help --theme light", "help --theme light", "help"),
            ("help --text top", "help --text scores", "help"),
            ("--json High Scores hunt", "--json scores hunt", "scores"),
            ("admin Help", "help admin", "help"),
            ("help co op", "help coop", "help"),
            ("expert co op", "coop minesweeper expert", "coop"),
            ("play --text Snake", "--text snake", "snake"),
            ("challenge --text sweeper chess", "challenge --text sweeper chess", "challenge"),
        ];
        for (typed, spelled, name) in cases {
            let mut words = typed.split(' ').map(String::from).collect();
            assert_eq!(normalise(&mut words), name);
            assert_eq!(words.join(" "), spelled);
        }
    }
}
