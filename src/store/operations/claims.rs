//! Which node may write a save. The check is part of each write's own transaction, so a node that
//! was cut off finds out that it has been replaced before it can change anything.

use jiff::Timestamp;

use super::{keys::RecordKey, records::ClaimV1 as Claim, txn::Txn};
use crate::store::{
    Result,
    error::Error,
    lease::{Lease, NodeId},
};

/// What nobody has claimed belongs to a lone server, which therefore never writes a claim.
fn read_claim(txn: &mut Txn, of: &RecordKey) -> Result<Claim> {
    Ok(txn.get(&RecordKey::claim(of))?.unwrap_or(Claim {
        node: NodeId::ALONE.0,
        epoch: 0,
        taken_at_ms: 0,
    }))
}

pub fn find_holder(txn: &mut Txn, of: &RecordKey) -> Result<NodeId> {
    read_claim(txn, of).map(|claim| NodeId(claim.node))
}

pub fn is_held_elsewhere(txn: &mut Txn, of: &RecordKey, node: NodeId) -> Result<bool> {
    Ok(![NodeId::ALONE, node].contains(&find_holder(txn, of)?))
}

/// Each change of hands begins an epoch, and ends all leases of the one before.
pub fn take_claim(txn: &mut Txn, of: &RecordKey, node: NodeId, at: Timestamp) -> Result<Lease> {
    let old = read_claim(txn, of)?;
    let epoch = old.epoch.wrapping_add((old.node != node.0).into());
    if node != NodeId::ALONE {
        txn.put(
            RecordKey::claim(of),
            &Claim { node: node.0, epoch, taken_at_ms: at.as_millisecond() },
        );
    }
    Ok(Lease::Held(epoch))
}

/// A save that changes accounts stays with its node, so that its next owner knows whom to ask.
pub fn move_claim(txn: &mut Txn, from: &RecordKey, to: &RecordKey) -> Result<()> {
    let moved = read_claim(txn, from)?;
    if moved.node != NodeId::ALONE.0 {
        let epoch = read_claim(txn, to)?.epoch.wrapping_add(1);
        txn.put(RecordKey::claim(to), &Claim { epoch, ..moved });
    }
    Ok(())
}

/// Whether a game with this lease may write, given the game whose save is there now.
pub fn check_lease(
    txn: &mut Txn,
    of: &RecordKey,
    node: NodeId,
    lease: Lease,
    saved: Saved,
) -> Result<()> {
    let claim = read_claim(txn, of)?;
    let is_own = claim.node == node.0;
    match (lease, saved) {
        (Lease::Held(epoch), _) if is_own && claim.epoch == epoch => Ok(()),
        (Lease::Held(_), _) => Err(Error::Superseded),
        (Lease::Unclaimed(since), _) if is_own && claim.taken_at_ms == since.as_millisecond() => {
            Ok(())
        }
        (Lease::Unclaimed(since), _) if !is_own && claim.taken_at_ms > since.as_millisecond() => {
            Err(Error::Superseded)
        }
        (Lease::Unclaimed(_), Saved::Another) => Err(Error::Occupied),
        (Lease::Unclaimed(_), Saved::This) if is_own => Ok(()),
        (Lease::Unclaimed(_), Saved::This) => Err(Error::Superseded),
        (Lease::Unclaimed(since), Saved::Nothing) => take_claim(txn, of, node, since).map(drop),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Saved {
    Nothing,
    This,
    Another,
}
