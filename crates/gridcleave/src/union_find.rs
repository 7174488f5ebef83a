//! Disjoint sets, as a forest in which a root is its own parent.

/// The root of a member's tree, with path halving.
#[inline(always)]
pub fn root(parents: &mut [u32], mut member: u32) -> u32 {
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
pub fn near_root(parents: &mut [u32], member: u32) -> u32 {
    let mut found = parents[parents[member as usize] as usize];
    if parents[found as usize] != found {
        found = root(parents, found);
    }
    parents[member as usize] = found;
    found
}

/// Merges two members' sets under the lesser root, and tells whether they were apart.
#[inline(always)]
pub fn join(parents: &mut [u32], one: u32, other: u32) -> bool {
    let (one, other) = (root(parents, one), root(parents, other));
    parents[one.max(other) as usize] = one.min(other);
    one != other
}
