//! A player of 2048, for races and the lobby's demo.

use rand::Rng;

use super::rules::{SIDE, Tray, Turn};
use crate::{
    cabinet::{Bot, Strength},
    term::Direction,
};

/// Keeps the large tiles in order in a corner, and looks past the next tile to its slide after that.
pub struct TrayBot;

/// Higher for more free places, for neighbours that are alike, and for large tiles at the bottom left.
fn promise(tray: &Tray) -> i32 {
    let ranks = tray.tiles.map(|tile| tile.max(1).ilog2() as i32);
    let worth = |place: usize| {
        let column = place % SIDE;
        let row = place / SIDE;
        let right = (column + 1 < SIDE).then(|| ranks[place + 1] - ranks[place]);
        let above = (row > 0).then(|| ranks[place - SIDE] - ranks[place]);
        let disorder: i32 = right.into_iter().chain(above).map(|rise| rise.max(0).pow(2)).sum();
        let free = if ranks[place] == 0 { 8 } else { 0 };
        free - disorder
    };
    (0..ranks.len()).map(worth).sum()
}

fn slides(tray: &Tray) -> impl Iterator<Item = (Direction, Tray)> {
    Direction::ALL.into_iter().filter_map(|way| Some((way, tray.slid(way)?)))
}

/// The mean, over the places where a 2 may come, of the best slide after it.
fn outlook(slid: &Tray) -> i32 {
    const STUCK: i32 = -1000;
    let best_after = |place: u8| {
        let mut tray = slid.clone();
        tray.take(Turn::Tile { place, is_four: false }).ok()?;
        Some(slides(&tray).map(|(_, next)| promise(&next)).max().unwrap_or(STUCK))
    };
    let promises: Vec<i32> = (0..(SIDE * SIDE) as u8).filter_map(best_after).collect();
    100 * promises.iter().sum::<i32>() / promises.len().max(1) as i32
}

impl Bot<Tray> for TrayBot {
    fn choose(&self, tray: &Tray, _strength: Strength, _rng: &mut dyn Rng) -> Option<Turn> {
        slides(tray).max_by_key(|(_, slid)| outlook(slid)).map(|(way, _)| Turn::Slide(way))
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use rand::{SeedableRng, rngs::ChaCha8Rng};

    use super::*;
    use crate::cabinet::{Actor, Due, Rules};

    #[test]
    fn it_makes_a_256() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut tray = Tray::default();
        while tray.largest() < 256 {
            let turn = match tray.due(&mut rng) {
                Some(Due::Chance(tile)) => tile,
                _ => TrayBot.choose(&tray, Strength::ALL[0], &mut rng).unwrap(),
            };
            tray.apply(Actor::PLAYER, Duration::ZERO, &turn).unwrap();
        }
    }
}
