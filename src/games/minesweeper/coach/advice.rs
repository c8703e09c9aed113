//! A hint, and the reason for a loss, as pages to go through.

use super::{
    deduction::Pattern,
    proof::{Proof, Wanted},
    sight::Sight,
};
use crate::{
    cabinet::{Annotation, Meaning},
    games::minesweeper::{rules::Cell, solver::Unsolved},
    ui::format,
};

/// A wrong flag comes first, since it misleads. Then a safe cell, a mine, or the best guess.
pub fn advise(sight: &Sight, cursor: Cell) -> Result<Vec<Annotation>, Unsolved> {
    let odds = sight.odds().unwrap_or_default();
    let is_wrong = |flag: &&Cell| odds.get(flag.index()) == Some(&Some(0.0));
    if let Some(&flag) = sight.flags.iter().find(is_wrong)
        && let Some(proof) = Proof::find(sight, Wanted::This(flag))?
    {
        let first = Annotation::new("The marked flag is wrong: its cell is certainly safe.");
        return Ok([vec![first.marking(Meaning::Good, [flag])], proof.pages()].concat());
    }
    for wanted in [Wanted::SafeNear(cursor), Wanted::MineNear(cursor)] {
        if let Some(proof) = Proof::find(sight, wanted)? {
            return Ok(proof.pages());
        }
    }
    // `best_guess` finds none if the mine count settles every cell, though the level may hide that
    // count.
    let (cell, risk) = sight.position.best_guess().or_else(|why| safest(&odds).ok_or(why))?;
    let words = if sight.knows_count {
        format!(
            "No cell is certain. The marked one is the best guess: a {} risk.",
            format::honest_percent(risk)
        )
    } else {
        "The numbers prove no cell. The marked one is the best guess.".into()
    };
    Ok(vec![Annotation::new(words).marking(Meaning::Doubtful, [cell])])
}

/// The first of the cells with the lowest risk.
pub(super) fn safest(odds: &[Option<f64>]) -> Option<(Cell, f64)> {
    let risks = (0..).map(Cell).zip(odds).filter_map(|(cell, risk)| Some((cell, (*risk)?)));
    risks.min_by(|(_, one), (_, other)| one.total_cmp(other))
}

/// First why the cell was a mine, and then what could have been opened. `sight` is from before the
/// last move, and `wrong_flag` the one that misled a chord.
pub fn explain_loss(
    sight: &Sight,
    fatal: Cell,
    wrong_flag: Option<Cell>,
) -> Result<Vec<Annotation>, Unsolved> {
    let odds = sight.odds()?;
    let risk = odds[fatal.index()].unwrap_or(1.0);
    let of_mine = if risk == 1.0 { Proof::find(sight, Wanted::This(fatal))? } else { None };
    let of_safe = Proof::find(sight, Wanted::SafeNear(fatal))?;
    let mut pages = Vec::new();
    if let Some(flag) = wrong_flag {
        let words = "The marked flag was wrong, so your chord set off a mine.";
        pages.push(Annotation::new(words).marking(Meaning::Evidence, [flag]));
    }
    match &of_mine {
        Some(proof) => {
            pages.push(proof.marked_on(Annotation::new(why_a_mine(proof))));
            if !proof.earlier.is_empty() || proof.last.pattern() != Pattern::OneNumber {
                pages.extend(proof.pages());
            }
        }
        None if of_safe.is_some() => pages.push(Annotation::new(format!(
            "That was a guess: the cell had a {} risk of being a mine.",
            format::honest_percent(risk)
        ))),
        None => pages.push(forced_guess(risk, &odds)),
    }
    if let Some(proof) = of_safe {
        let words = format!("The marked cell was certainly safe, by {}.", proof.hardest().name());
        pages.push(proof.marked_on(Annotation::new(words)));
        pages.extend(proof.pages());
    }
    Ok(pages)
}

fn why_a_mine(proof: &Proof) -> String {
    match (proof.hardest().pattern(), &proof.last.clues[..]) {
        (Pattern::OneNumber, [clue]) => {
            format!("That had to be a mine: the marked {} had no other room for it.", clue.shown)
        }
        _ => format!("That had to be a mine, by {}.", proof.hardest().name()),
    }
}

fn forced_guess(risk: f64, odds: &[Option<f64>]) -> Annotation {
    let own = format::honest_percent(risk);
    match safest(odds).map(|(cell, lowest)| (cell, format::honest_percent(lowest))) {
        Some((cell, lowest)) if lowest != own => {
            let words = format!(
                "A guess was forced. Yours had a {own} risk, and the marked cell {lowest}."
            );
            Annotation::new(words).marking(Meaning::Doubtful, [cell])
        }
        _ => Annotation::new(format!(
            "A guess was forced, and no cell had a lower risk than your {own}."
        )),
    }
}
