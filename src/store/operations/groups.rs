//! The groups of records that a writer locks: a player's, a game's, a leaderboard's, and so on.
//!
//! Nodes of different versions run side by side, so a key must never change its group.

use std::ops::Range;

use sha2::{Digest, Sha256};

use super::keys::RecordKey;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordGroup {
    /// With the number of its lock.
    Locked(i64),
    /// Read by many writers and seldom written. Reading takes no lock, and writing the whole store's.
    Common,
    /// More than one group.
    Several,
}

/// The part of a key that names its group, and how long the key is up to the end of that part.
struct GroupName<'a> {
    family: u8,
    id: &'a [u8],
    prefix_length: usize,
}

impl<'a> GroupName<'a> {
    const COMMON: u8 = b'$';

    /// `None` if the key ends before its group is known.
    fn of(key: &'a [u8]) -> Option<Self> {
        let (&table, rest) = key.split_first()?;
        let (family, length) = match table {
            // A claim, a count, a block of ties or a damaged record goes on with another key.
            b'@' | b'#' | b'e' | b'?' => {
                let inner = Self::of(rest)?;
                return Some(Self { prefix_length: inner.prefix_length + 1, ..inner });
            }
            b'$' | b'A' | b'B' | b'x' => (Self::COMMON, 0),
            b'F' | b'O' | b'b' | b'd' | b'h' | b'm' | b'p' | b's' | b't' | b'v' | b'w' => (b'p', 8),
            b'M' | b'g' | b'l' => (b'g', 8),
            b'I' | b'Q' | b'k' | b'n' | b'o' | b'r' => {
                (table, rest.iter().position(|&byte| byte == 0)? + 1)
            }
            b'D' | b'c' => (table, 16),
            _ => (table, 0),
        };
        Some(Self { family, id: rest.get(..length)?, prefix_length: length + 1 })
    }

    fn group(&self) -> RecordGroup {
        if self.family == Self::COMMON {
            return RecordGroup::Common;
        }
        let hash = Sha256::new_with_prefix([self.family]).chain_update(self.id).finalize();
        RecordGroup::Locked(i64::from_be_bytes(std::array::from_fn(|index| hash[index])))
    }
}

impl RecordGroup {
    pub fn of(key: &RecordKey) -> Self {
        GroupName::of(&key.0).map_or(Self::Several, |name| name.group())
    }

    pub fn of_range(range: &Range<RecordKey>) -> Self {
        let Some(name) = GroupName::of(&range.start.0) else { return Self::Several };
        let prefix = RecordKey(range.start.0[..name.prefix_length].into());
        if range.end <= prefix.end() { name.group() } else { Self::Several }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        cabinet::{LeaderboardId, LevelId},
        leaderboards::{Category, Period},
        players::PlayerId,
        referee::GameId,
    };

    fn ladder(board: &str, period: Period) -> RecordKey {
        RecordKey::ladder(&LeaderboardId(board.into()), Category::Unbroken, period, 0)
    }

    #[test]
    fn a_key_keeps_the_number_of_its_lock() {
        let player = PlayerId(7);
        let save = RecordKey::save(player, &LevelId("expert".into()));
        let of_player = [RecordKey::player(player), RecordKey::claim(&save), save];
        let of_game = [RecordKey::game(GameId(7)), RecordKey::chunk(GameId(7), 512)];
        let of_board = [
            ladder("expert", Period::All),
            RecordKey::ties(&ladder("expert", Period::Today)),
            RecordKey::rung_count(&ladder("expert", Period::Month), 2, &[0, 1]),
        ];
        for (keys, number) in [
            (&of_player[..], 2007435273356854779),
            (&of_game, 9099071884421095856),
            (&of_board, -2866622926489373048),
        ] {
            for key in keys {
                assert_eq!(RecordGroup::of(key), RecordGroup::Locked(number), "{key:?}");
            }
        }
        assert_eq!(RecordGroup::of(&RecordKey::open_month()), RecordGroup::Common);
    }

    #[test]
    fn a_range_has_a_group_only_if_all_its_keys_have_that_one() {
        let last = PlayerId(u64::MAX);
        for family in [RecordKey::history(last), ladder("expert", Period::All)] {
            assert_eq!(RecordGroup::of_range(&family.family()), RecordGroup::of(&family));
        }
        let two_players = RecordKey::player(PlayerId(1))..RecordKey::player(PlayerId(2)).end();
        let two_boards = ladder("expert", Period::All)..ladder("expert-nf", Period::All);
        for range in [two_players, two_boards, RecordKey::rooms().family()] {
            assert_eq!(RecordGroup::of_range(&range), RecordGroup::Several);
        }
    }
}
