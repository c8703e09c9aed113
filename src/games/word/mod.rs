//! Word: six guesses at five letters.

pub mod analysis;
mod badges;
mod candidates;
pub mod clues;
pub mod letters;
pub mod lists;
mod notation;
mod rules;
pub mod solver;
#[cfg(test)]
mod tests;
mod view;

use std::sync::Arc;

use clap::{Arg, ArgAction, ArgMatches};

use self::{
    analysis::Verdict,
    clues::Mode,
    letters::Letters,
    lists::ANSWERS,
    notation::RiddleNotation,
    rules::{Keystroke, Riddle, Secret, TRIES},
    view::RiddleView,
};
use crate::{
    cabinet::{
        Annotation, Badge, Cabinet, Column, Credits, Dailies, Daily, DailySeed, Entry, Label,
        Level, Measure, Opening, Picker, Review, ReviewMoment,
        puzzle::{self, Dice, Family, LevelList},
    },
    term::Hue,
    ui::{Action, Artwork, artwork, format},
};

const FAMILY: Family = Family {
    cabinet: Label { command: "word", name: "Word" },
    start: puzzle::assemble::<Riddle, RiddleView, RiddleNotation>,
    measure: Measure::Tries,
    columns: &[Column::TRIES, Column::TIME],
    thought: 24,
};
const ABOUT: &str = "Find a word of five letters in six guesses. Each guess tells you which of its \
                     letters are in place, and which are in the word but elsewhere.";

pub struct Word;

/// `None` if the solver needs more guesses than there are.
fn opening(answer: Letters, mode: Mode) -> Option<Opening> {
    let solution = Some(solver::solve(mode, answer)).filter(|guesses| guesses.len() <= TRIES)?;
    Some(puzzle::opening::<Riddle>(
        Secret { answer, mode },
        solution.into_iter().map(Keystroke::Guess),
    ))
}

fn level(mode: Mode) -> Level {
    let (id, title, blurb) = match mode {
        Mode::Usual => ("word", "Word", "Six guesses at a word of five letters."),
        Mode::Strict => (
            "word-strict",
            "Strict Word",
            "Every guess has to use the letters that you have found.",
        ),
    };
    let deal = move |dice: &mut Dice| {
        (0..ANSWERS.len()).find_map(|_| opening(ANSWERS[dice.below(ANSWERS.len())], mode))
    };
    Level { review: Some(Arc::new(review)), ..FAMILY.level(id, title, blurb, deal) }
}

fn solo_levels() -> Vec<Level> {
    vec![level(Mode::Usual), level(Mode::Strict)]
}

fn daily(daily: Daily) -> Level {
    let answer = move |seed| lists::answer_of_day(&mut Dice::new(seed), daily.day);
    Level {
        daily_seed: DailySeed::OfSeries,
        deal: Arc::new(move |seed| opening(answer(seed), Mode::Usual)),
        ..level(Mode::Usual).as_daily(daily)
    }
}

/// Each with the length of the log up to its guess.
fn verdicts(log: &[Entry]) -> Vec<(usize, Verdict)> {
    let mut lengths = Vec::new();
    let last = puzzle::retrace::<Riddle>(log, |length, riddle| {
        if riddle.clues.len() > lengths.len() {
            lengths.push(length);
        }
    });
    let Some(riddle) = last else { return Vec::new() };
    lengths.into_iter().zip(riddle.verdicts()).collect()
}

fn review(log: &[Entry]) -> Review {
    let verdicts = verdicts(log);
    let best = verdicts.iter().filter(|(_, verdict)| verdict.is_best()).count();
    let moment = |(after_moves, verdict): &(usize, Verdict)| ReviewMoment {
        kind: usize::from(verdict.is_best()),
        after_moves: *after_moves,
        annotation: Annotation::new(verdict.sentence()),
    };
    Review {
        verdict: format!(
            "The solver has no better word for {best} of {}.",
            format::plural(verdicts.len(), "turn")
        ),
        kinds: vec![("Bettered", verdicts.len() - best), ("Best", best)],
        moments: verdicts.iter().map(moment).collect(),
        balance: Vec::new(),
    }
}

impl Cabinet for Word {
    fn label(&self) -> Label {
        FAMILY.cabinet
    }

    fn artwork(&self) -> Artwork {
        artwork!("art", Hue::Pink)
    }

    fn levels(&self) -> Vec<Level> {
        FAMILY.with_races(solo_levels())
    }

    fn help(&self) -> &'static str {
        include_str!("help.txt")
    }

    fn arguments(&self, command: clap::Command) -> clap::Command {
        let help = "Every guess has to use the letters that you have found";
        command.arg(
            Arg::new("strict").long("strict").alias("hard").action(ArgAction::SetTrue).help(help),
        )
    }

    fn choose(&self, arguments: &ArgMatches) -> Result<Option<Level>, String> {
        Ok(Some(level(if arguments.get_flag("strict") { Mode::Strict } else { Mode::Usual })))
    }

    fn other_names(&self) -> &'static [&'static str] {
        &["words"]
    }

    fn picker(&self) -> Option<Box<dyn Picker>> {
        Some(Box::new(LevelList::new(solo_levels(), ABOUT)))
    }

    fn dailies(&self) -> Option<Dailies> {
        Some(Dailies {
            series: "word-daily",
            level: daily,
            about: "One word for everybody, ranked by guesses and then by time.",
        })
    }

    fn badges(&self) -> &'static [Badge] {
        badges::BADGES
    }

    fn actions(&self) -> &'static [Action] {
        &[puzzle::HINT]
    }

    fn export(
        &self,
        _level: &Level,
        log: &[Entry],
        _credits: &Credits,
        format: &str,
    ) -> Result<String, String> {
        let verdicts: Vec<Verdict> =
            verdicts(log).into_iter().map(|(_, verdict)| verdict).collect();
        match format {
            "review" if verdicts.is_empty() => Err("that game was not played to its end".into()),
            "review" => Ok(notation::review_in_words(&verdicts)),
            _ => Err("the format for Word is review".into()),
        }
    }
}
