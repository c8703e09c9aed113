//! An `Instant` on its way to another node, as microseconds from now: the nodes' clocks need not agree.

use std::time::{Duration, Instant};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

pub fn serialize<S: Serializer>(moment: &Instant, serializer: S) -> Result<S::Ok, S::Error> {
    let now = Instant::now();
    ((*moment - now).as_micros() as i64 - (now - *moment).as_micros() as i64).serialize(serializer)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Instant, D::Error> {
    let micros = i64::deserialize(deserializer)?;
    let now = Instant::now();
    let distance = Duration::from_micros(micros.unsigned_abs());
    let moment = if micros < 0 { now.checked_sub(distance) } else { now.checked_add(distance) };
    moment.ok_or_else(|| D::Error::custom("a moment out of range"))
}

pub mod optional {
    use super::*;

    #[derive(Serialize, Deserialize)]
    struct Moment(#[serde(with = "super")] Instant);

    pub fn serialize<S: Serializer>(
        moment: &Option<Instant>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        moment.map(Moment).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Option<Instant>, D::Error> {
        Ok(Option::deserialize(deserializer)?.map(|Moment(moment)| moment))
    }
}
