//! A rung's place among those with the very same result, without reading them all.
//!
//! A large group of equal rungs has a record that counts them in blocks. A node of the first release
//! changes rungs and not that record, so it is checked on each use, and made afresh if it is stale.

use super::{
    keys::RecordKey,
    records::{BestV1 as Best, TieBlockV1 as Block, TiesV1 as Ties},
    tree::Order,
    txn::Txn,
};
use crate::store::Result;

/// A block that has grown to twice this size is split. A group below that has no record.
const BLOCK: usize = 256;

/// What follows the result in a rung's key.
fn tail(best: &Best, rung: &RecordKey) -> Vec<u8> {
    rung.0.get(best.equals().0.len()..).unwrap_or_default().to_vec()
}

fn blocks_of(best: &Best, start: Vec<u8>, rungs: &[RecordKey]) -> Vec<Block> {
    let block =
        |rungs: &[RecordKey]| Block { start: tail(best, &rungs[0]), count: rungs.len() as u32 };
    let mut blocks: Vec<Block> = rungs.chunks(BLOCK).map(block).collect();
    if let Some(first) = blocks.first_mut() {
        first.start = start;
    }
    blocks
}

impl Ties {
    fn total(&self) -> u64 {
        self.blocks.iter().map(|block| u64::from(block.count)).sum()
    }

    fn block_of(&self, best: &Best) -> usize {
        let own = tail(best, &best.rung());
        self.blocks.partition_point(|block| block.start <= own).saturating_sub(1)
    }
}

pub fn earlier_ties(txn: &mut Txn, best: &Best) -> Result<u32> {
    let mut start = best.equals();
    let mut count: u32 = 0;
    if let Some(ties) = read_ties(txn, best)? {
        let own = ties.block_of(best);
        start = start.bytes(&ties.blocks[own].start).min(best.rung());
        count = ties.blocks[..own].iter().map(|block| block.count).sum();
    }
    let in_block = txn.keys(start..best.rung(), Order::Rising, usize::MAX)?;
    Ok(count.saturating_add(in_block.len() as u32))
}

/// `None` for a small group. Otherwise it has at least one block.
pub fn read_ties(txn: &mut Txn, best: &Best) -> Result<Option<Ties>> {
    let total: u32 = txn.get(&best.count_of_equals())?.unwrap_or(0);
    if (total as usize) < 2 * BLOCK {
        return Ok(None);
    }
    let key = RecordKey::ties(&best.equals());
    let last = last_tie(txn, best)?;
    if let Some(ties) = txn.get::<Ties>(&key)?
        && ties.total() == u64::from(total)
        && ties.last == last
    {
        return Ok(Some(ties));
    }
    let rungs = txn.keys(best.equals().family(), Order::Rising, usize::MAX)?;
    if rungs.is_empty() {
        return Ok(None);
    }
    let ties = Ties { blocks: blocks_of(best, Vec::new(), &rungs), last };
    txn.put(key, &ties);
    Ok(Some(ties))
}

/// Counts a rung that has just been put on or taken off. `ties` is from before that.
pub fn recount_ties(txn: &mut Txn, mut ties: Ties, best: &Best, change: i32) -> Result<()> {
    let own = ties.block_of(best);
    let count = ties.blocks[own].count.saturating_add_signed(change);
    ties.blocks[own].count = count;
    if count == 0 && own > 0 {
        ties.blocks.remove(own);
    } else if count as usize >= 2 * BLOCK {
        let start = ties.blocks[own].start.clone();
        let range = best.equals().bytes(&start)..best.equals().end();
        let rungs = txn.keys(range, Order::Rising, count as usize)?;
        ties.blocks.splice(own..=own, blocks_of(best, start, &rungs));
    }
    ties.last = last_tie(txn, best)?;
    txn.put(RecordKey::ties(&best.equals()), &ties);
    Ok(())
}

fn last_tie(txn: &mut Txn, best: &Best) -> Result<Vec<u8>> {
    let last = txn.keys(best.equals().family(), Order::Falling, 1)?;
    Ok(last.first().map(|rung| tail(best, rung)).unwrap_or_default())
}
