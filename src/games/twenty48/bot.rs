//! A player of 2048, for the lobby's demo.

use rand::Rng;

use super::rules::{SIDE, Tray, Turn};
use crate::{
    cabinet::{Bot, Strength},
    term::Direction,
};

/// Keeps the large tiles in order in a corner, and looks no further than its own slide.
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

impl Bot<Tray> for TrayBot {
    fn choose(&self, tray: &Tray, _strength: Strength, _rng: &mut dyn Rng) -> Option<Turn> {
        let slides = Direction::ALL.into_iter().filter_map(|way| Some((way, tray.slid(way)?)));
        slides.max_by_key(|(_, slid)| promise(slid)).map(|(way, _)| Turn::Slide(way))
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
