//! Which node may write a save. The check is part of each write's own transaction, so a node that
//! was cut off finds out that it has been replaced before it can change anything.

use super::{Key, Txn, records::ClaimV1 as Claim};
use crate::store::{Error, Lease, NodeId, Result};

impl Txn<'_> {
    /// What nobody has claimed belongs to a lone server, which therefore never writes a claim.
    fn claim(&mut self, of: &Key) -> Result<Claim> {
        Ok(self.get(&Key::claim(of))?.unwrap_or(Claim { node: NodeId::ALONE.0, epoch: 0 }))
    }

    pub(super) fn holder(&mut self, of: &Key) -> Result<NodeId> {
        self.claim(of).map(|claim| NodeId(claim.node))
    }

    /// Each change of hands begins an epoch, and ends all leases of the one before.
    pub(super) fn take_claim(&mut self, of: &Key, NodeId(node): NodeId) -> Result<Lease> {
        let old = self.claim(of)?;
        if old.node == node {
            return Ok(Lease::Held(old.epoch));
        }
        let epoch = old.epoch.wrapping_add(1);
        self.put(Key::claim(of), &Claim { node, epoch });
        Ok(Lease::Held(epoch))
    }

    pub(super) fn check_epoch(&mut self, of: &Key, node: NodeId, epoch: u64) -> Result<()> {
        let is_current = self.claim(of)? == Claim { node: node.0, epoch };
        is_current.then_some(()).ok_or(Error::Superseded)
    }

    pub(super) fn is_held_elsewhere(&mut self, of: &Key, node: NodeId) -> Result<bool> {
        Ok(![NodeId::ALONE, node].contains(&self.holder(of)?))
    }
}
