//! The next step in words: first where to look, then why, and then what follows.

use super::{
    grid::{Candidate, Digit, Grid},
    places::{CELL_COUNT, Cell, Cells, SIDE, Unit},
    sheet::{Sheet, Writing},
    solver::{
        deduction::{Deduction, Elimination, Pattern, Subset},
        possibilities::Possibilities,
        reasoning,
        search::{self, Solutions},
    },
};
use crate::{
    cabinet::{Annotation, Meaning, puzzle::Advice},
    ui::format::listed,
};

/// An annotation's places are the cells, and after them the candidates. They are stored.
pub fn place_of(candidate: Candidate) -> u16 {
    (CELL_COUNT + candidate.index()) as u16
}

pub fn cell_at(place: u16) -> Option<Cell> {
    let place = usize::from(place);
    Cell::all().nth(place.checked_sub(CELL_COUNT).map_or(place, |candidate| candidate / SIDE))
}

fn cell_places(cells: Cells) -> impl Iterator<Item = u16> {
    cells.iter().map(|cell| cell.index() as u16)
}

fn looking_at(words: String, cells: Cells) -> Annotation {
    Annotation::new(words).marking(Meaning::Evidence, cell_places(cells))
}

fn arguing_from(words: String, evidence: Grid) -> Annotation {
    looking_at(words, evidence.filled()).marking(Meaning::Good, evidence.iter().map(place_of))
}

pub fn advise(sheet: &Sheet) -> Advice<Writing> {
    let Solutions::One(solution) =
        search::solve(&sheet.digits.within(sheet.givens), search::BUDGET)
    else {
        return Advice::saying("This puzzle does not have one solution.");
    };
    if let Some(correction) = correct(sheet, &solution) {
        return correction;
    }
    let mut state = Possibilities::of(&sheet.digits);
    state.strike(&sheet.struck);
    match reasoning::next_step(&state) {
        Some(Deduction::HiddenSingle(single, unit)) => hidden_single(&state, single, unit),
        Some(Deduction::NakedSingle(single)) => naked_single(&state, single),
        Some(Deduction::Elimination(elimination)) => eliminate(&state, &elimination),
        None => Advice::saying("No technique that I know helps here."),
    }
}

/// A mistake is pointed out first, since deductions from it would be wrong.
fn correct(sheet: &Sheet, solution: &Grid) -> Option<Advice<Writing>> {
    if let Some(Candidate { cell, digit }) = sheet.digits.without(solution).iter().next() {
        let rival = (cell.peers() & sheet.digits.cells_of(digit)).first();
        let why = rival.map_or("the grid cannot be finished with it".into(), |rival| {
            format!("{rival} has it too")
        });
        let verdict = Annotation::new(format!("The {digit} in {cell} is wrong: {why}."))
            .marking(Meaning::Bad, cell_places(Cells::only(cell)));
        let pages = [Annotation::new("One of your digits is wrong."), verdict];
        return Some(Advice::new(pages).planning([Writing::Erase(cell)]));
    }
    let lost = solution.shared_with(&sheet.struck).outside(sheet.digits.filled()).iter().next()?;
    let words =
        format!("You struck {} out of {}, but nothing rules it out.", lost.digit, lost.cell);
    let pages = [
        Annotation::new("One of the notes that you struck out is still needed."),
        looking_at(words, Cells::only(lost.cell)),
    ];
    Some(Advice::new(pages).planning([Writing::Note(lost)]))
}

fn placing(pages: [Annotation; 2], single: Candidate) -> Advice<Writing> {
    let [nudge, mut reason] = pages;
    let cell = Annotation::default().marking(Meaning::Good, cell_places(Cells::only(single.cell)));
    reason.highlights.splice(..0, cell.highlights);
    Advice::new([nudge, reason]).planning([Writing::Put(single)])
}

fn hidden_single(state: &Possibilities, single: Candidate, unit: Unit) -> Advice<Writing> {
    let Candidate { cell, digit } = single;
    let others = (unit.cells() & state.open()) - Cells::only(cell);
    let placed = state.digits().cells_of(digit);
    let blockers: Cells = placed.iter().filter(|own| own.peers().meets(others)).collect();
    let why = if others.is_empty() {
        "it is the last empty cell".into()
    } else if others.iter().all(|other| other.peers().meets(blockers)) {
        format!("each other empty cell sees a {digit}")
    } else {
        "it is ruled out in the other cells".into()
    };
    let nudge = format!("Hidden single: in {unit}, a digit has only one place.");
    let reason = format!("In {unit}, {digit} must go in {cell}: {why}.");
    placing([looking_at(nudge, unit.cells()), looking_at(reason, blockers)], single)
}

fn naked_single(state: &Possibilities, single: Candidate) -> Advice<Writing> {
    let Candidate { cell, digit } = single;
    let seen = state.digits().within(cell.peers());
    let one_of_each: Cells =
        Digit::ALL.into_iter().filter_map(|own| seen.cells_of(own).first()).collect();
    let struck = if one_of_each.count() < SIDE - 1 { ", or is struck out" } else { "" };
    let nudge = format!("Naked single: only one digit fits {cell}.");
    let reason = format!("It is {digit}: each other is in its row, column or box{struck}.");
    placing([looking_at(nudge, Cells::only(cell)), looking_at(reason, one_of_each)], single)
}

fn eliminate(
    state: &Possibilities,
    Elimination { pattern, struck }: &Elimination,
) -> Advice<Writing> {
    let mut pages = explain(&state.candidates(), pattern);
    let of_digit = |digit: Digit| {
        let cells = struck.cells_of(digit);
        (!cells.is_empty()).then(|| format!("{digit} from {}", listed(cells.iter())))
    };
    let parts: Vec<String> = Digit::ALL.into_iter().filter_map(of_digit).collect();
    let mut conclusion = Annotation::new(format!("So strike {}.", parts.join("; ")))
        .marking(Meaning::Bad, struck.iter().map(place_of));
    conclusion.highlights.extend(pages.last().into_iter().flat_map(|page| &page.highlights));
    pages.push(conclusion);
    Advice::new(pages).planning([Writing::Strike(struck.iter().collect())])
}

fn explain(candidates: &Grid, pattern: &Pattern) -> Vec<Annotation> {
    let of_digit = |digit: Digit, cells: Cells| -> Grid {
        Candidate::in_cells(digit, candidates.cells_of(digit) & cells).collect()
    };
    let of_set = |set: &Subset| -> Grid {
        candidates.within(set.cells).iter().filter(|own| set.digits.contains(&own.digit)).collect()
    };
    let set_name = |set: &Subset| if set.digits.len() == 2 { "pair" } else { "triple" };
    let (nudge, area, reason, evidence) = match pattern {
        &Pattern::Locked { digit, base, cover } => (
            format!("Locked candidates: look at the {digit}s of {base}."),
            base.cells(),
            format!("They all lie in {cover}, so the rest of {cover} has no {digit}."),
            of_digit(digit, base.cells()),
        ),
        Pattern::NakedSet(set) => (
            format!("Naked {}: look at {}.", set_name(set), set.unit),
            set.unit.cells(),
            format!(
                "{} hold only {}, and so use them up.",
                listed(set.cells.iter()),
                listed(&set.digits)
            ),
            of_set(set),
        ),
        Pattern::HiddenSet(set) => (
            format!("Hidden {}: look at {}.", set_name(set), set.unit),
            set.unit.cells(),
            format!(
                "{} fit only {}, and so fill them.",
                listed(&set.digits),
                listed(set.cells.iter())
            ),
            of_set(set),
        ),
        Pattern::Fish { digit, bases, covers } => (
            format!(
                "{}: look at the {digit}s of {}.",
                if bases.len() == 2 { "X-wing" } else { "Swordfish" },
                listed(bases)
            ),
            Unit::cells_of_all(bases),
            format!("They all lie in {}, and take the {digit} of each.", listed(covers)),
            of_digit(*digit, Unit::cells_of_all(bases)),
        ),
        &Pattern::XyWing { pivot, wings: [one, other], digit } => (
            format!("XY-wing: look at {pivot}, and at two cells that it sees."),
            Cells::only(pivot),
            format!(
                "If {pivot} is {}, {} is {digit}. If it is {}, {} is {digit}. So no cell that sees both of those can be {digit}.",
                one.digit, one.cell, other.digit, other.cell
            ),
            candidates.within(Cells::from_iter([pivot, one.cell, other.cell])),
        ),
        Pattern::Chain(chain) => return explain_chain(candidates, chain),
    };
    vec![looking_at(nudge, area), arguing_from(reason, evidence)]
}

/// A page for each pair of links, with all those before it marked.
fn explain_chain(candidates: &Grid, chain: &[Candidate]) -> Vec<Annotation> {
    let [start, .., end] = *chain else { return Vec::new() };
    let marked = |words: String, links: &[Candidate]| {
        let every_other = |first| links.iter().skip(first).step_by(2).copied().map(place_of);
        looking_at(words, links.iter().map(|link| link.cell).collect())
            .marking(Meaning::Doubtful, every_other(0))
            .marking(Meaning::Good, every_other(1))
    };
    let opening = format!("Chain: suppose that {} is not {}.", start.cell, start.digit);
    let mut pages = vec![marked(opening, &[start])];
    for (pair, &[off, on]) in chain.as_chunks::<2>().0.iter().enumerate() {
        let both = Cells::from_iter([off.cell, on.cell]);
        let has_only_both = |unit: &Unit| unit.cells() & candidates.cells_of(on.digit) == both;
        let why = match on.cell.units().into_iter().find(has_only_both) {
            Some(unit) if off.cell != on.cell => format!("the last place for it in {unit}"),
            _ => "its last candidate".into(),
        };
        let premise = if pair == 0 {
            "Then".into()
        } else {
            format!("So {} is not {}, and", off.cell, off.digit)
        };
        let words = format!("{premise} {} is {}: {why}.", on.cell, on.digit);
        pages.push(marked(words, &chain[..2 * pair + 2]));
    }
    let either =
        format!("Either {} is {}, or {} is {}.", start.cell, start.digit, end.cell, end.digit);
    pages.push(marked(either, chain));
    pages
}
