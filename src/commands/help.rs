//! The help for commands, all of it from their grammar.

use clap::Subcommand;

use super::grammar::{PlayCommand, grammar};
use crate::{games::catalogue, screens::Venue, session::table, sound::pipe_advice, term::Theme};

/// A command with its arguments, and what it does.
fn row(prefix: &str, command: &clap::Command) -> Vec<String> {
    let mut call = format!("  {prefix}{}", command.get_name());
    for argument in command.get_positionals().filter(|argument| !argument.is_hide_set()) {
        let name = argument
            .get_value_names()
            .map_or(argument.get_id().to_string(), |names| names.join(" "));
        call += &if argument.is_required_set() { format!(" {name}") } else { format!(" [{name}]") };
    }
    vec![format!("{call:30}"), command.get_about().map(ToString::to_string).unwrap_or_default()]
}

fn overview(venue: &Venue, is_admin: bool) -> String {
    let grammar = grammar();
    let mut games =
        vec![vec![format!("{:30}", "  (nothing)"), "The lobby, or the game that you left".into()]];
    let mut openings = Vec::new();
    let mut reports = Vec::new();
    for command in grammar.get_subcommands().filter(|command| !command.is_hide_set()) {
        let name = command.get_name();
        if catalogue::cabinet(name).is_some() {
            games.push(row("", command));
        } else if PlayCommand::has_subcommand(name) {
            openings.push(row("", command));
        } else if !command.has_subcommands() {
            reports.push(row("", command));
        } else if is_admin {
            reports.extend(command.get_subcommands().map(|act| row(&format!("{name} "), act)));
        }
    }
    games.extend(openings);
    format!(
        "To play: {} [COMMAND [--theme NAME]]\n\n{}\n\n  Themes: {}\n  In plain words, a line at a time: add --text; for a program, --text --json\n\n\
         To print: {} COMMAND [--json]\n\n{}",
        venue.ssh_with_terminal(),
        table(&games),
        Theme::NAMES.join("|"),
        venue.ssh("play"),
        table(&reports),
    )
}

/// One command's help, or else the list of all.
pub fn page(topic: Option<&str>, venue: &Venue, is_admin: bool) -> String {
    let mut grammar = grammar().bin_name(venue.ssh("play")).term_width(80);
    grammar.build();
    match topic.and_then(|name| grammar.find_subcommand(name)) {
        // Not wrapped, so that each line can be copied.
        Some(command) if command.get_name() == "sound" => {
            format!("{} sound\n\n{}", venue.ssh("play"), pipe_advice())
        }
        Some(command) => command.clone().term_width(80).render_help().to_string(),
        None => overview(venue, is_admin),
    }
}
