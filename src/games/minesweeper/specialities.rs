//! What a timed level's wins are ranked by besides their time.

use crate::{
    cabinet::{Column, Measure, Speciality},
    ui::format,
};

/// A figure is ranked as a whole number of these parts.
const PARTS: f64 = 10_000.0;

pub const RATE_COLUMN: Column =
    Column { title: "3BV/s", show: |_, game| format!("{:.2}", game.figure("bbbv_per_second")) };
const BBBV_COLUMN: Column =
    Column { title: "3BV", show: |_, game| game.figure("bbbv").to_string() };
const EFFICIENCY_COLUMN: Column =
    Column { title: "efficiency", show: |_, game| format::percent(game.figure("efficiency")) };

/// A win that took no time has no rate.
fn in_parts(figure: f64, _time: u32) -> Option<u32> {
    (figure > 0.0).then(|| (figure * PARTS).round() as u32)
}

const RATE: Speciality = Speciality {
    word: "3bvs",
    title: "3BV/s",
    measure: Measure::Score,
    figure: "bbbv_per_second",
    result: in_parts,
    show: |parts| format!("{:.2}", f64::from(parts) / PARTS),
    columns: &[RATE_COLUMN, BBBV_COLUMN, Column::TIME],
};

const EFFICIENCY: Speciality = Speciality {
    word: "efficiency",
    title: "efficiency",
    measure: Measure::Score,
    figure: "efficiency",
    result: in_parts,
    show: |parts| format::percent(f64::from(parts) / PARTS),
    columns: &[EFFICIENCY_COLUMN, BBBV_COLUMN, Column::TIME],
};

const NO_FLAGS: Speciality = Speciality {
    word: "nf",
    title: "NF",
    measure: Measure::Time,
    figure: "flags",
    result: |flags, time| (flags == 0.0).then_some(time),
    show: |time| Measure::Time.show(time),
    columns: &[Column::TIME, RATE_COLUMN],
};

pub const USUAL: &[Speciality] = &[NO_FLAGS, RATE, EFFICIENCY];
/// For a level that cannot be won without flags.
pub const WITH_FLAGS: &[Speciality] = &[RATE, EFFICIENCY];
