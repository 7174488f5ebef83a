//! Disjoint sets, as a forest of parents.

/// The root of a member's tree, with path halving.
#[inline(always)]
pub(super) fn root(parents: &mut [u32], mut member: u32) -> u32 {
    loop {
        let parent = parents[member as usize];
        let grandparent = parents[parent as usize];
        if parent == grandparent {
            return parent;
        }
        parents[member as usize] = grandparent;
        member = grandparent;
    }
}

/// As [`root`], but with no branch to mispredict for a member that is at most two steps from its root.
#[inline(always)]
pub(super) fn near_root(parents: &mut [u32], member: u32) -> u32 {
    let mut found = parents[parents[member as usize] as usize];
    if parents[found as usize] != found {
        found = root(parents, found);
    }
    parents[member as usize] = found;
    found
}
